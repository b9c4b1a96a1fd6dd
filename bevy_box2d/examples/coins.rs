//! A ball falls through a column of coins and lands. The level hears of every coin, since events rise to it.

use bevy_app::prelude::*;
use bevy_box2d::box2d::{QueryFilter, ShapeDef};
use bevy_box2d::{Box2dPlugin, Collider, ContactHit, Physics, RigidBody, SensorEntered};
use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use bevy_transform::prelude::*;
use std::time::Duration;

fn main() -> Result {
    let mut app = App::new();
    app.add_plugins((TimePlugin, Box2dPlugin::default().pixels_per_meter(50.0)))
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(1) / 144))
        .add_systems(Startup, spawn);
    for _ in 0..5 * 144 {
        app.update();
    }

    let physics = app.world().resource::<Physics>();
    let sky = physics.to_position(Vec2::new(0.0, 500.0));
    let hit = physics.ray_hit(sky, Vec2::new(0.0, -20.0), QueryFilter::new()).ok_or("the ray met nothing")?;
    let (name, transform) = app.world().entity(hit.part.body).components::<(&Name, &Transform)>();
    println!("a ray from above finds the {name}, at y = {:.0} px", transform.translation.y);
    Ok(())
}

fn spawn(mut commands: Commands) {
    let floor = Collider::rectangle(20.0, 1.0);
    let level = commands.spawn((Name::new("level"), floor)).observe(collect).id();
    for y in [150.0, 250.0, 350.0] {
        let coin = Collider::circle(0.2).with(ShapeDef::new().sensor(true));
        commands.spawn((coin, Transform::from_xyz(0.0, y, 0.0), ChildOf(level)));
    }

    let ball = Collider::circle(0.5).with(ShapeDef::new().restitution(0.3).hit_events(true));
    commands
        .spawn((Name::new("ball"), RigidBody::dynamic(), ball, Transform::from_xyz(0.0, 450.0, 0.0)))
        .observe(|hit: On<ContactHit>| println!("the ball lands at {:.1} m/s", hit.speed));
}

fn collect(entered: On<SensorEntered>, physics: Res<Physics>, mut commands: Commands) {
    println!("a coin is collected in step {}", physics.tick());
    commands.entity(entered.sensor.collider).despawn();
}
