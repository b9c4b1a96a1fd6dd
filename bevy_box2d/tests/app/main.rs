//! Headless apps. One program holds them all, since each links much of Bevy.

mod adding_up;
mod afresh;
mod characters;
mod colliders;
mod drawn;
mod events;
#[cfg(feature = "gizmos")]
mod gizmos;
mod hooks;
mod joints;
#[cfg(feature = "maps")]
mod levels;
mod lifecycle;
mod meetings;
mod motion;
mod origin;
mod peers;
mod queries;
mod repeats;
mod saves;
#[cfg(feature = "reflect")]
mod scenes;
#[cfg(feature = "soft-bodies")]
mod soft;
mod time;
mod transforms;

use bevy_app::prelude::*;
use bevy_box2d::box2d::{self, BodyDef, Circle, Polygon, Position, QueryFilter, ShapeDef, WorldDef};
use bevy_box2d::*;
use bevy_ecs::{entity_disabling::Disabled, prelude::*};
use bevy_math::{Quat, Vec2, Vec3};
use bevy_time::{Fixed, Time, TimePlugin, TimeUpdateStrategy};
use bevy_transform::prelude::*;
use std::f32::consts::{FRAC_PI_2, PI};
use std::time::Duration;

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

/// Runs a test at each frame rate, with the physics slower than the game, as fast, and faster.
fn at_each_pace(plugin: Box2dPlugin, test: impl Fn(&mut App, u32, f32)) {
    for speed in [0.5, 1.0, 1.01, 2.0, 4.0] {
        println!("at speed {speed}");
        at_each_rate(plugin.clone(), |app, rate| {
            app.world_mut().resource_mut::<PhysicsTime>().set_speed(speed);
            test(app, rate, speed);
        });
    }
}

/// Runs the frames in which so many seconds of physics pass.
fn run_for(app: &mut App, seconds: f32) {
    let TimeUpdateStrategy::ManualDuration(frame) = app.world().resource() else { unreachable!() };
    let frames = seconds / app.world().resource::<PhysicsTime>().speed() / frame.as_secs_f32();
    run(app, frames.round() as u32);
}

#[track_caller]
fn assert_near(found: impl Into<f64>, expected: impl Into<f64>, tolerance: f64) {
    let (found, expected) = (found.into(), expected.into());
    assert!((found - expected).abs() <= tolerance, "{found} is not {expected}");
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
    RigidBody::fixed()
}

fn dynamic() -> RigidBody {
    RigidBody::dynamic()
}

fn disc(def: ShapeDef) -> Collider {
    Collider::circle(0.5).with(def)
}

fn ball() -> Collider {
    disc(ShapeDef::new())
}

fn flying(x: f32, y: f32) -> RigidBody {
    RigidBody::new(BodyDef::dynamic().linear_velocity([x, y]))
}

/// It is 2 m wide, weighs 4 kg, and has an inertia of 8/3 kg·m².
fn block() -> Collider {
    Collider::rectangle(2.0, 2.0)
}

fn covers(app: &mut App, x: f64, y: f64) -> bool {
    !colliders_at(app, x, y).is_empty()
}

/// Its top is at y = 0.5.
fn slab() -> Collider {
    Collider::rectangle(20.0, 1.0)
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
