//! A small platformer. The arrow keys walk, space jumps, and a click drops a crate.

use bevy::prelude::*;
use bevy_box2d::prelude::*;

const PIXELS_PER_METER: f32 = 50.0;

#[derive(Component)]
struct Coin;

fn main() {
    let physics = Box2dPlugin::new(WorldDef::new().gravity([0.0, -20.0])).pixels_per_meter(PIXELS_PER_METER);
    App::new()
        .add_plugins((DefaultPlugins, physics))
        .insert_resource(ClearColor(Color::srgb(0.6, 0.8, 0.95)))
        .add_systems(Startup, spawn_level)
        .add_systems(FixedUpdate, walk)
        .add_systems(Update, (drop_crate, collect_coins))
        .run();
}

/// Sprites and transforms are in pixels, and all physics is in metres.
fn sprite(color: Color, size: Vec2) -> Sprite {
    Sprite::from_color(color, size * PIXELS_PER_METER)
}

fn at(x: f32, y: f32) -> Transform {
    Transform::from_xyz(x * PIXELS_PER_METER, y * PIXELS_PER_METER, 0.0)
}

/// A coloured box that collides. It is fixed unless its entity has a `RigidBody`.
fn block(color: Color, width: f32, height: f32) -> (Sprite, Collider) {
    (sprite(color, Vec2::new(width, height)), Collider::rectangle(width, height))
}

fn wooden_crate() -> impl Bundle {
    let face = (sprite(Color::srgb(0.8, 0.6, 0.35), Vec2::splat(0.65)), Transform::from_xyz(0.0, 0.0, 0.1));
    (RigidBody::dynamic(), block(Color::srgb(0.5, 0.33, 0.15), 0.8, 0.8), children![face])
}

fn spawn_level(mut commands: Commands) -> Result {
    commands.spawn(Camera2d);

    let grass = Color::srgb(0.25, 0.55, 0.25);
    commands.spawn((block(grass, 26.0, 2.0), at(0.0, -6.2)));
    commands.spawn((block(grass, 1.0, 14.0), at(-12.8, 0.0)));
    commands.spawn((block(grass, 1.0, 14.0), at(12.8, 0.0)));
    commands.spawn((block(grass, 6.0, 0.4), at(-5.0, -4.3).with_rotation(Quat::from_rotation_z(0.35))));

    for row in 0..4 {
        for column in 0..4 - row {
            commands
                .spawn((wooden_crate(), at(6.0 + 0.9 * column as f32 + 0.45 * row as f32, -4.8 + 0.8 * row as f32)));
        }
    }

    let post = commands.spawn((block(Color::BLACK, 0.2, 1.6), at(1.5, -5.2))).id();
    let plank = block(Color::srgb(0.7, 0.25, 0.2), 5.0, 0.2);
    let plank = commands.spawn((RigidBody::dynamic(), plank, at(1.5, -4.4))).id();
    commands.spawn(Joint::new(post, plank, |a, b| RevoluteJointDef::new(a, b).local_anchor_a([0.0, 0.8])));

    for (x, y) in [(-6.0, -3.7), (-4.0, -3.0), (-1.0, -1.0), (1.5, -1.0), (7.3, -1.0)] {
        let sensor = Collider::circle(0.25).with(ShapeDef::new().sensor(true));
        commands.spawn((Coin, sensor, sprite(Color::srgb(1.0, 0.8, 0.0), Vec2::splat(0.4)), at(x, y)));
    }

    let hero = CharacterController::new(CharacterDef::new(Capsule::new([0.0, -0.4], [0.0, 0.4], 0.3)?));
    commands.spawn((hero, sprite(Color::srgb(0.2, 0.3, 0.8), Vec2::new(0.6, 1.4)), at(-10.0, -4.0)));
    Ok(())
}

fn walk(keys: Res<ButtonInput<KeyCode>>, hero: Single<(&mut Velocity, &CharacterMovement)>) {
    let (mut velocity, movement) = hero.into_inner();
    velocity.linear.x =
        6.0 * (f32::from(keys.pressed(KeyCode::ArrowRight)) - f32::from(keys.pressed(KeyCode::ArrowLeft)));
    if keys.pressed(KeyCode::Space) && movement.is_grounded() {
        velocity.linear.y = 10.0;
    }
}

fn drop_crate(
    buttons: Res<ButtonInput<MouseButton>>,
    window: Single<&Window>,
    camera: Single<(&Camera, &GlobalTransform)>,
    mut commands: Commands,
) -> Result {
    if let Some(cursor) = window.cursor_position().filter(|_| buttons.just_pressed(MouseButton::Left)) {
        let point = camera.0.viewport_to_world_2d(camera.1, cursor)?;
        commands.spawn((wooden_crate(), Transform::from_translation(point.extend(0.0))));
    }
    Ok(())
}

fn collect_coins(
    mut entered: MessageReader<SensorEntered>,
    coins: Query<(), With<Coin>>,
    heroes: Query<(), With<CharacterController>>,
    mut commands: Commands,
) {
    for event in entered.read() {
        if coins.contains(event.sensor.collider) && heroes.contains(event.visitor.body) {
            commands.entity(event.sensor.collider).try_despawn();
        }
    }
}
