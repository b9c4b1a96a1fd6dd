//! The measurements. A job prints lines of a name and a series of numbers; times are in seconds.

use crate::host::{print_line, seconds};
use crate::{Engine, Scene};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::{fs, hint::black_box};

/// Runs the job that the arguments describe: job, scene, size, workers, distance from the origin on both axes.
pub fn run_job<E: Engine>(arguments: &[String]) {
    let [job, name, size, workers, offset] = arguments else { panic!("run `cargo run -p bench` instead") };
    let size = size.parse().expect("a size");
    let offset = offset.parse().expect("a distance");
    let scene = Scene { workers: workers.parse().expect("a count"), ..Scene::named(name, size).moved_by([offset; 2]) };
    match job.as_str() {
        "play" => play::<E>(&scene),
        "calls" => calls::<E>(&scene),
        "snapshot" => snapshot::<E>(&scene),
        "clear" => clear::<E>(&scene),
        "far" => far::<E>(&scene, &Scene::named(name, size), offset),
        _ => panic!("no job is called `{job}`"),
    }
}

/// Prints a series for the runner to read.
pub fn print(name: &str, series: impl IntoIterator<Item = f64>) {
    print_line(&format!("{name}{}", series.into_iter().map(|value| format!(" {value:e}")).collect::<String>()));
}

/// The time for each item in the fastest of many passes over them.
fn seconds_each<T: Copy, R>(items: &[T], mut work: impl FnMut(T) -> R) -> [f64; 1] {
    let passes = (0..100).map(|_| seconds(|| items.iter().for_each(|&item| drop(black_box(work(black_box(item)))))));
    [passes.fold(f64::INFINITY, f64::min) / items.len() as f64]
}

/// Linux only.
fn resident_bytes(key: &str) -> f64 {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let kilobytes = status.lines().find_map(|line| line.strip_prefix(key)?.split_whitespace().next()?.parse().ok());
    1024.0 * kilobytes.unwrap_or(f64::NAN)
}

fn build<E: Engine>(scene: &Scene) -> (E, Vec<E::Id>) {
    let mut world = E::new(scene);
    let ids: Vec<_> = scene.bodies.iter().map(|body| world.add(body)).collect();
    for ([a, b], joint) in &scene.joints {
        world.join(ids[*a], ids[*b], joint);
    }
    (world, ids)
}

/// Builds a scene and steps it. Returns the bodies' ids too.
pub fn warmed_up<E: Engine>(scene: &Scene, steps: usize) -> (E, Vec<E::Id>) {
    let (mut world, ids) = build::<E>(scene);
    (0..steps).for_each(|_| world.step());
    (world, ids)
}

/// Rays of about 10 m, down from above the lowest bodies.
fn rays(count: usize, offset: f64) -> Vec<([f64; 2], [f32; 2])> {
    let mut random = fastrand::Rng::with_seed(1);
    (0..count).map(|_| ([offset + 36.0 * random.f64() - 18.0, offset + 7.0], [random.f32() - 0.5, -10.0])).collect()
}

pub(crate) fn distance(a: [f64; 2], b: [f64; 2]) -> f64 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

/// The velocity of a walk from one place towards another.
fn walk(from: [f64; 2], to: [f64; 2]) -> [f32; 2] {
    const SPEED: f32 = 3.0;
    let [x, y] = [0, 1].map(|axis| (to[axis] - from[axis]) as f32);
    let scale = SPEED / (x * x + y * y).sqrt().max(1.0);
    [scale * x, scale * y]
}

fn play<E: Engine>(scene: &Scene) {
    let memory_before = resident_bytes("VmRSS:");
    let (mut world, mut ids) = warmed_up::<E>(scene, 1);
    let rays = rays(scene.rays, scene.bodies[0].position[0]);
    let (mut times, mut outside, mut events) = (Vec::new(), Vec::new(), 0);
    for tick in 0..scene.ticks {
        let game = seconds(|| {
            for turn in tick * scene.respawns..(tick + 1) * scene.respawns {
                let index = ids.len() - 1 - turn % scene.respawning;
                world.remove(ids[index]);
                ids[index] = world.add(&scene.bodies[index]);
            }
            for &id in &ids[ids.len() - scene.steered..] {
                let velocity = walk(world.position(id), scene.bodies[0].position);
                world.steer(id, velocity);
            }
            for &(origin, translation) in &rays {
                black_box(world.ray(origin, translation));
            }
        });
        let step = seconds(|| world.step());
        let report = world.report();
        times.push(game + step);
        outside.push(step - report.seconds);
        events += report.sensor_events;
    }
    print("memory", [resident_bytes("VmHWM:") - memory_before]);
    print("time", times);
    print("outside", outside);
    print("ticks", [scene.ticks as f64]);
    print("events", [events as f64]);

    let positions: Vec<_> = ids.iter().map(|&id| world.position(id)).collect();
    assert!(positions.as_flattened().iter().all(|coordinate| coordinate.is_finite()), "the scene blew up");
    let shifts = positions.iter().zip(&scene.bodies).map(|(&now, body)| distance(now, body.position));
    print("shift", [shifts.fold(0.0, f64::max)]);
    let mut hasher = DefaultHasher::new();
    positions.as_flattened().iter().for_each(|coordinate| coordinate.to_bits().hash(&mut hasher));
    print("state", [(hasher.finish() >> 11) as f64]);
}

fn calls<E: Engine>(scene: &Scene) {
    let (mut world, ids) = warmed_up::<E>(scene, 10);
    let moving: Vec<_> = ids.iter().zip(&scene.bodies).filter(|(_, body)| body.dynamic).map(|(&id, _)| id).collect();
    print("position", seconds_each(&moving, |id| world.position(id)));
    print("force", seconds_each(&moving, |id| world.push(id, black_box([0.0, 1.0]))));
    // Clear of the shelf above, because the contestants treat an overlap at the start differently.
    let casts: Vec<_> = rays(200, 0.0).into_iter().map(|([x, y], way)| ([x, y - 0.5], way)).collect();
    print("ray", seconds_each(&casts, |(origin, translation)| world.ray(origin, translation)));
    if E::CASTS_SHAPES {
        print("cast", seconds_each(&casts, |(origin, translation)| world.cast_circle(origin, translation)));
    }
    let centres: Vec<_> = rays(200, 0.0).into_iter().map(|([x, _], _)| [x, 2.75]).collect();
    print("overlap", seconds_each(&centres, |centre| world.overlap_box(centre)));
    let bodies: Vec<_> = scene.bodies.iter().rev().take(200).collect();
    let create_and_destroy = |body| {
        let id = world.add(body);
        world.remove(id);
    };
    print("create", seconds_each(&bodies, create_and_destroy));
}

fn snapshot<E: Engine>(scene: &Scene) {
    let (mut world, _) = warmed_up::<E>(scene, 10);
    let (mut save, mut restore) = (f64::INFINITY, f64::INFINITY);
    for _ in 0..15 {
        save = save.min(seconds(|| world.save()));
        world.step();
        restore = restore.min(seconds(|| world.restore()));
    }
    print("save", [save]);
    print("restore", [restore]);
}

/// Destroys every body before the first step, newest first.
fn clear<E: Engine>(scene: &Scene) {
    let (mut world, ids) = build::<E>(scene);
    print("time", ids.rchunks(100).map(|ids| seconds(|| ids.iter().rev().for_each(|&id| world.remove(id)))));
    print("ticks", [1.0]);
}

fn far<E: Engine>(scene: &Scene, at_origin: &Scene, offset: f64) {
    let (mut world, ids) = warmed_up::<E>(scene, 1);
    print("step", (0..scene.ticks).map(|_| seconds(|| world.step()) / scene.ticks as f64));
    print("contacts", [world.report().contacts as f64]);
    let rays: Vec<_> = rays(200, offset).into_iter().map(|([x, y], [dx, _])| ([x, y + 15.0], [dx, -25.0])).collect();
    print("ray", seconds_each(&rays, |(origin, translation)| world.ray(origin, translation)));

    let (mut reference, reference_ids) = warmed_up::<E>(at_origin, 1 + scene.ticks);
    let errors = ids.iter().zip(reference_ids).map(|(&id, reference_id)| {
        distance(world.position(id).map(|coordinate| coordinate - offset), reference.position(reference_id))
    });
    print("error", [errors.fold(0.0, f64::max)]);
}
