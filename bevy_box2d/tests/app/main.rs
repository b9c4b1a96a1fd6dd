//! Headless apps. One program holds them all, since each links much of Bevy.

mod characters;
mod colliders;
mod events;
#[cfg(feature = "gizmos")]
mod gizmos;
mod hooks;
mod lifecycle;
mod motion;
mod origin;
mod peers;
mod queries;
#[cfg(feature = "reflect")]
mod scenes;
mod time;
mod transforms;

use bevy_app::prelude::*;
use bevy_box2d::box2d::{self, BodyDef, Circle, Polygon, Position, QueryFilter, ShapeDef, WorldDef};
use bevy_box2d::*;
use bevy_ecs::prelude::*;
use bevy_math::{Quat, Vec2, Vec3};
use bevy_time::{Fixed, Time, TimePlugin, TimeUpdateStrategy};
use bevy_transform::prelude::*;
use std::{f32::consts::FRAC_PI_2, time::Duration};

const STEP: Duration = Duration::from_micros(15_625);

/// An app that takes one step an update, and in which a refusal panics.
fn app_with(plugin: Box2dPlugin) -> App {
    let mut app = App::new();
    app.set_error_handler(bevy_ecs::error::panic)
        .add_plugins((TaskPoolPlugin::default(), TimePlugin, TransformPlugin, plugin))
        .insert_resource(Time::<Fixed>::from_duration(STEP))
        .insert_resource(TimeUpdateStrategy::ManualDuration(STEP))
        .update();
    app
}

/// Runs a test at frame rates below, near, at and above that of the steps.
fn at_each_rate(plugin: Box2dPlugin, test: impl Fn(&mut App, u32)) {
    for rate in [30, 60, 64, 144] {
        println!("at {rate} frames a second");
        let frame = Duration::from_nanos(1_000_000_000_u64.div_ceil(rate.into()));
        test(app_with(plugin.clone()).insert_resource(TimeUpdateStrategy::ManualDuration(frame)), rate);
    }
}

fn app() -> App {
    app_with(Box2dPlugin::default())
}

fn weightless() -> Box2dPlugin {
    Box2dPlugin::new(WorldDef::new().gravity([0.0, 0.0]))
}

fn run(app: &mut App, frames: u32) {
    (0..frames).for_each(|_| app.update());
}

fn spawn(app: &mut App, bundle: impl Bundle) -> Entity {
    app.world_mut().spawn(bundle).id()
}

fn physics(app: &mut App) -> Mut<'_, Physics> {
    app.world_mut().resource_mut()
}

fn transform(app: &mut App, entity: Entity) -> Mut<'_, Transform> {
    app.world_mut().get_mut(entity).unwrap()
}

fn position(app: &mut App, entity: Entity) -> Position {
    physics(app).body_of(entity).unwrap().position()
}

fn at(x: f32, y: f32) -> Transform {
    Transform::from_xyz(x, y, 0.0)
}

fn fixed() -> RigidBody {
    RigidBody::new(BodyDef::fixed())
}

fn dynamic() -> RigidBody {
    RigidBody::new(BodyDef::dynamic())
}

fn disc(def: ShapeDef) -> Collider {
    Collider::new(def, Circle::new(0.5).unwrap())
}

fn ball() -> Collider {
    disc(ShapeDef::new())
}

/// Its top is at y = 0.5.
fn slab() -> Collider {
    Collider::new(ShapeDef::new(), Polygon::from_half_extents(10.0, 0.5).unwrap())
}

fn colliders_at(app: &mut App, x: f64, y: f64) -> Vec<(Entity, Entity)> {
    let parts = physics(app).parts_at(Position::new(x, y), QueryFilter::new());
    parts.iter().map(|part| (part.collider, part.body)).collect()
}

fn get<C: Component + Clone>(app: &App, entity: Entity) -> C {
    app.world().get::<C>(entity).unwrap().clone()
}

fn insert(app: &mut App, entity: Entity, bundle: impl Bundle) {
    app.world_mut().entity_mut(entity).insert(bundle);
}

fn velocity(app: &mut App, entity: Entity) -> Vec2 {
    physics(app).body_of(entity).unwrap().linear_velocity().into()
}

/// The messages that a system in `Update` has read.
#[derive(Resource)]
struct Read<M: Message>(Vec<M>);

fn read<M: Message + Copy>(app: &mut App) -> impl Fn(&App) -> Vec<M> + use<M> {
    let reader = |mut messages: MessageReader<M>, mut read: ResMut<Read<M>>| read.0.extend(messages.read());
    app.insert_resource(Read::<M>(Vec::new())).add_systems(Update, reader);
    |app| app.world().resource::<Read<M>>().0.clone()
}

/// The errors that the next frames report.
fn errors_in(app: &mut App, frames: u32) -> Vec<String> {
    thread_local!(static ERRORS: std::cell::RefCell<Vec<String>> = Default::default());
    app.insert_resource(bevy_ecs::error::FallbackErrorHandler(|error, _| {
        ERRORS.with_borrow_mut(|errors| errors.push(error.to_string()))
    }));
    run(app, frames);
    ERRORS.take()
}
