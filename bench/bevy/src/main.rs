//! Times the frames of one headless Bevy app: on `bevy_box2d`, on avian2d, or with entities that have no physics.

use avian2d::prelude as avian;
use bench::{Body, Scene, Shape};
use bevy::{prelude::*, time::TimeUpdateStrategy};
use bevy_box2d::prelude as ours;
use std::time::{Duration, Instant};

const FRAMES: usize = 60;

fn main() -> Result {
    let [engine, _job, name, size, workers, _offset] = &bench::arguments()[..] else {
        return Err("run `cargo run -p bench -- bevy` instead".into());
    };
    let (scene, workers) = (Scene::named(name, size.parse()?), workers.parse()?);
    // Each frame takes one step.
    let tick = Duration::from_secs_f32(bench::DT);
    let mut app = App::new();
    app.add_plugins(MinimalPlugins.set(TaskPoolPlugin { task_pool_options: compute_threads(workers) }))
        .add_plugins(TransformPlugin)
        .insert_resource(Time::<Fixed>::from_duration(tick))
        .insert_resource(TimeUpdateStrategy::ManualDuration(tick));
    match engine.as_str() {
        "ours" => app.add_plugins(ours::Box2dPlugin::new(ours::WorldDef::new().sleep(scene.sleep).workers(workers))),
        "avian2d" => app
            .add_plugins(avian::PhysicsPlugins::default())
            .insert_resource(avian::Gravity(Vec2::NEG_Y * 10.0))
            .insert_resource(avian::SubstepCount(bench::SUB_STEPS)),
        _ => &mut app,
    };
    time_the_plugin(&mut app);
    app.finish();
    for body in &scene.bodies {
        spawn(app.world_mut(), engine, body, scene.sleep)?;
    }

    let wanted = if scene.sleep || engine == "plain" { 0 } else { size.parse()? };
    let is_settled = (0..600).any(|frame| {
        app.update();
        frame >= 20 && awake_count(app.world_mut()) == wanted
    });
    assert!(is_settled, "{engine} does not have {wanted} bodies awake");
    app.insert_resource(Stopwatch::default());
    let time_frame = |_| {
        let start = Instant::now();
        app.update();
        let step = app.world().get_resource::<ours::Physics>().map_or(0.0, |physics| physics.profile().step);
        let inside = std::mem::take(&mut app.world_mut().resource_mut::<Stopwatch>().total);
        (start.elapsed().as_secs_f64(), inside.as_secs_f64() - f64::from(step) / 1000.0)
    };
    let (frames, shares): (Vec<_>, Vec<_>) = (0..FRAMES).map(time_frame).unzip();
    let in_box2d = app.world_mut().get_resource_mut().map_or(0.0, |mut physics| step_beyond_the_engine(&mut physics));
    bench::print("plugin", shares.into_iter().map(|share| share - in_box2d));
    bench::print("time", frames);
    bench::print("ticks", [FRAMES as f64]);
    Ok(())
}

/// The least time that `World::step` adds to the engine's own, which a game pays with or without the plugin.
fn step_beyond_the_engine(physics: &mut ours::Physics) -> f64 {
    let time_step = |_| {
        let start = Instant::now();
        physics.step(bench::DT, bench::SUB_STEPS);
        start.elapsed().as_secs_f64() - f64::from(physics.profile().step) / 1000.0
    };
    (0..FRAMES).map(time_step).fold(f64::INFINITY, f64::min)
}

#[derive(Resource, Default)]
struct Stopwatch {
    start: Option<Instant>,
    total: Duration,
}

/// Times all of Bevy's fixed loop, and our systems in `PostUpdate`. Every contestant pays for the stopwatch.
fn time_the_plugin(app: &mut App) {
    let start = |world: &mut World| world.resource_mut::<Stopwatch>().start = Some(Instant::now());
    let stop = |world: &mut World| {
        let watch = &mut *world.resource_mut::<Stopwatch>();
        watch.total += watch.start.take().map_or(Duration::ZERO, |start| start.elapsed());
    };
    let (first, last) = (RunFixedMainLoopSystems::BeforeFixedMainLoop, RunFixedMainLoopSystems::AfterFixedMainLoop);
    let write = ours::PhysicsSystems::WriteTransforms;
    app.init_resource::<Stopwatch>()
        .add_systems(RunFixedMainLoop, (start.before(first), stop.after(last)))
        .add_systems(PostUpdate, (start.before(write), stop.after(write)).chain().before(TransformSystems::Propagate));
}

fn compute_threads(count: usize) -> TaskPoolOptions {
    let mut options = TaskPoolOptions::default();
    (options.compute.min_threads, options.compute.max_threads) = (count, count);
    options
}

fn spawn(world: &mut World, engine: &str, body: &Body, may_sleep: bool) -> Result {
    let [Shape::Box([x, y], _)] = body.shapes[..] else { return Err("only boxes are supported".into()) };
    let mut entity = world.spawn(Transform::from_xyz(body.position[0] as f32, body.position[1] as f32, 0.0));
    if engine == "ours" {
        let kind = if body.dynamic { ours::RigidBody::dynamic() } else { ours::RigidBody::fixed() };
        entity.insert((kind, ours::Collider::rectangle(2.0 * x, 2.0 * y)));
    } else if engine == "avian2d" {
        let kind = if body.dynamic { avian::RigidBody::Dynamic } else { avian::RigidBody::Static };
        entity.insert((kind, avian::Collider::rectangle(2.0 * x, 2.0 * y)));
        if !may_sleep {
            entity.insert(avian::SleepingDisabled);
        }
    }
    Ok(())
}

fn awake_count(world: &mut World) -> usize {
    let mut theirs = world.query_filtered::<&avian::RigidBody, Without<avian::Sleeping>>();
    let ours = world.get_resource::<ours::Physics>().map_or(0, |physics| physics.awake_body_count());
    ours + theirs.iter(world).filter(|kind| kind.is_dynamic()).count()
}
