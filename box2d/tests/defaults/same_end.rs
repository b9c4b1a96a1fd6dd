//! A scene without chaos ends in the same place with sleep as without.

use crate::*;
use fastrand::Rng;

/// From `low` to `high`, with each power of ten as likely as the next.
fn between(random: &mut Rng, low: f32, high: f32) -> f32 {
    low * (high / low).powf(random.f32())
}

/// Adds one thing at `x`, too far from the others to meet them.
fn add_toy(world: &mut World, random: &mut Rng, x: f64) {
    let speed = between(random, 0.003, 0.5) * if random.bool() { 1.0 } else { -1.0 };
    let weightless = dynamic(x, 50.0).gravity_scale(0.0);
    let mut ground = |def: ShapeDef, tilt: f32| {
        world.add_with(fixed(x, -0.5).rotation(Rotation::from_radians(tilt)), def, plank(30.0, 0.5)).0
    };
    match random.u8(0..9) {
        0 => {
            ground(ShapeDef::new().tangent_speed(speed), 0.0);
            (0..random.u8(1..4)).for_each(|y| _ = world.add(dynamic(x, 0.5 + f64::from(y)), square(0.5)));
        }
        1 => {
            ground(ShapeDef::new(), between(random, 0.002, 0.02));
            world.add(dynamic(x, 0.5).linear_velocity([speed, 0.0]), disc(0.5));
        }
        2 => {
            ground(ShapeDef::new().friction(between(random, 1e-6, 1.0)), 0.0);
            world.add(dynamic(x, 0.5).linear_velocity([speed, 0.0]), square(0.5));
        }
        3 => {
            let frame = ground(ShapeDef::new(), 0.0);
            let arm = world.add(dynamic(x + 1.0, 5.0), plank(1.0, 0.1));
            let hinge = RevoluteJointDef::new(frame, arm).anchor(at(x, 5.0)).limits(-0.5, 0.5);
            world.create_joint(&hinge.motor(speed, 100.0)).unwrap();
        }
        4 => {
            let frame = ground(ShapeDef::new(), 0.0);
            let length = f64::from(between(random, 0.5, 20.0));
            let bob = world.add(dynamic(x, 2.0).linear_velocity([speed, 0.0]), disc(0.2));
            world.create_joint(&RevoluteJointDef::new(frame, bob).anchor(at(x, 2.0 + length))).unwrap();
        }
        5 => _ = world.add(weightless.linear_velocity([0.0, speed]).angular_velocity(speed), square(0.5)),
        6 => {
            _ = world
                .add(weightless.linear_velocity([0.0, speed]).linear_damping(between(random, 0.01, 10.0)), disc(0.5))
        }
        7 => {
            _ = world
                .add(weightless.gravity_scale(between(random, 1e-4, 0.01)).linear_velocity([0.0, speed]), disc(0.5))
        }
        _ => {
            ground(ShapeDef::new(), 0.0);
            world.add_with(dynamic(x, 1.0), ShapeDef::new().restitution(0.7 * random.f32()), disc(0.5));
        }
    }
}

/// The poses at the end, and how many bodies slept then.
fn play_out(seed: u64, sleep: bool) -> (Vec<WorldTransform>, usize) {
    let (random, mut world) = (&mut Rng::with_seed(seed), World::new(&WorldDef::new().sleep(sleep)).unwrap());
    (-1..=1).for_each(|i| add_toy(&mut world, random, 70.0 * f64::from(i)));
    let rate = RATES[random.usize(..3)];
    run_for(&mut world, 4.0, rate);
    let last = world.bodies().last().unwrap().id();
    match random.u8(0..4) {
        0 => world.set_gravity([0.0, -3.0]),
        1 => world.body_mut(last).unwrap().apply_impulse([0.0, 0.01]),
        2 => {
            let mut body = world.body_mut(last).unwrap();
            body.set_transform(body.position() + [0.0, 0.05], body.rotation());
        }
        _ => {}
    }
    run_for(&mut world, 8.0, rate);
    let sleepers = world.bodies().filter(|body| body.kind() == BodyKind::Dynamic && !body.is_awake()).count();
    (world.bodies().map(|body| body.transform()).collect(), sleepers)
}

#[test]
fn a_random_scene_ends_in_the_same_place_with_and_without_sleep() {
    let (seeds, mut sleepers) = (std::env::var("SEEDS").map_or(150, |seeds| seeds.parse().unwrap()), 0);
    for seed in 0..seeds {
        let ((with, slept), (without, _)) = (play_out(seed, true), play_out(seed, false));
        sleepers += slept as u64;
        for (index, (a, b)) in with.into_iter().zip(without).enumerate() {
            let apart = a.transform_point([0.5, 0.0]).distance(b.transform_point([0.5, 0.0]));
            // Damping may be cut short by a second's travel at the threshold.
            assert!(apart < 0.055, "seed {seed}: body {index} ends {apart} m from where it would without sleep");
        }
    }
    assert!(sleepers > seeds / 2, "only {sleepers} bodies slept");
}
