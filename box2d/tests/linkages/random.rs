//! Random linkages. `SEEDS` in the environment sets how many.

use crate::*;
use fastrand::Rng;

fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("SEEDS").map_or(60, |count| count.parse().unwrap())
}

fn between(random: &mut Rng, least: f32, most: f32) -> f32 {
    least + (most - least) * random.f32()
}

/// A tree of bodies with masses from 1 to 1,000 kg, in which some branches are tied together by rods.
fn linkage(world: &mut World, random: &mut Rng, is_hung: bool) -> Vec<BodyId> {
    let spread = [1.0_f32, 10.0, 1000.0][random.usize(..3)];
    let mut bodies = vec![weighing(world, dynamic(0.0, 0.0), square(0.3), spread.powf(random.f32()))];
    if is_hung {
        let hook = ground(world);
        hinge(world, hook, bodies[0], at(0.0, 0.3));
    }
    let (kinds, count) = (random.usize(1..=8), {
        let most = [4, 8, 24][random.usize(..3)];
        random.usize(1..most)
    });
    for _ in 0..count {
        let parent = bodies[bodies.len() - 1 - random.usize(..bodies.len().min(3))];
        let turn = Rotation::from_radians(between(random, -3.1, 3.1));
        let (way, half) = (turn * Vec2::X, between(random, 0.2, 0.8));
        let anchor = world.place(parent) + way * 0.3;
        let def = BodyDef::dynamic().position(anchor + way * half).rotation(turn);
        let body = weighing(world, def, plank(half, 0.1), spread.powf(random.f32()));
        let (hinge, hertz) = (RevoluteJointDef::new(parent, body).anchor(anchor), between(random, 0.5, 4.0));
        let made = match random.usize(..kinds) {
            0 => world.create_joint(&hinge).map(drop),
            1 => world.create_joint(&hinge.limits(-1.0, 0.5)).map(drop),
            2 => world.create_joint(&hinge.spring(hertz, random.f32()).motor(0.0, 0.1)).map(drop),
            3 => world.create_joint(&WeldJointDef::new(parent, body).anchor(anchor)).map(drop),
            4 => world.create_joint(&DistanceJointDef::new(parent, body).local_anchor_b([-half, 0.0])).map(drop),
            5 => world.create_joint(&DistanceJointDef::new(parent, body).limits(0.0, half + 0.5)).map(drop),
            6 => world.create_joint(&DistanceJointDef::new(parent, body).spring(hertz, 0.0)).map(drop),
            _ => {
                let slider = PrismaticJointDef::new(parent, body).anchor(anchor).axis(way);
                world.create_joint(&slider.limits(-0.3, 0.3).spring(hertz, 0.0)).map(drop)
            }
        };
        made.unwrap();
        bodies.push(body);
    }
    for _ in 0..random.usize(..3) * random.usize(..2) {
        let [a, b] = [(); 2].map(|()| bodies[random.usize(..bodies.len())]);
        if world.place(a).distance(world.place(b)) > 0.3 {
            rod(world, a, b);
        }
    }
    bodies
}

/// The linear momentum, and the angular about the origin.
fn momenta(world: &World) -> (Vec2, f32) {
    moving(world).fold((Vec2::ZERO, 0.0), |(linear, angular), body| {
        let momentum = body.linear_velocity() * body.mass();
        let arm = body.center_of_mass() - Position::ORIGIN;
        (linear + momentum, angular + arm.cross(momentum) + body.inertia() * body.angular_velocity())
    })
}

fn check(what: &str, seed: u64, value: f64, most: f64) {
    assert!(value <= most, "seed {seed}: the {what} is {value}");
}

#[test]
fn in_space_none_gains_energy_or_momentum() {
    for seed in seeds() {
        let (mut world, random) = (space(), &mut Rng::with_seed(seed));
        let rate = RATES[random.usize(..3)];
        for body in linkage(&mut world, random, false) {
            let mut body = world.body_mut(body).unwrap();
            body.set_linear_velocity([between(random, -3.0, 3.0), between(random, -3.0, 3.0)]);
            body.set_angular_velocity(between(random, -3.0, 3.0));
        }
        let (had, (linear, angular)) = (energy(&world), momenta(&world));
        let scale = (2.0 * had * f64::from(moving(&world).map(|body| body.mass()).sum::<f32>())).sqrt();
        let (_, gap) = range_over(&mut world, 5.0, rate, |world| widest_gap(world).into());
        let (_, most) = range_over(&mut world, 1.0, rate, energy);
        check("widest gap", seed, gap, 0.01);
        check("share of the energy", seed, most / had, 1.01);
        check("gain of momentum", seed, f64::from((momenta(&world).0 - linear).length()) / scale, 1e-4);
        check("gain of angular momentum", seed, f64::from((momenta(&world).1 - angular).abs()) / scale, 0.01);
    }
}

#[test]
fn hanging_none_stretches_or_gains_energy() {
    for seed in seeds() {
        let (mut world, random) = (earth(), &mut Rng::with_seed(seed));
        let rate = RATES[random.usize(..3)];
        linkage(&mut world, random, true);
        let (had, weight) = (energy(&world), 10.0 * f64::from(moving(&world).map(|body| body.mass()).sum::<f32>()));
        let most = std::cell::Cell::new(had);
        let (_, gap) = range_over(&mut world, 6.0, rate, |world| {
            most.set(most.get().max(energy(world)));
            widest_gap(world).into()
        });
        // The ends of a long one crack like a whip.
        check("widest gap", seed, gap, if rate == 30 { 0.15 } else { 0.03 });
        check("gain of energy, as a height", seed, (most.get() - had) / weight, 0.1);
    }
}

#[test]
fn the_hook_reports_the_force_that_holds_and_moves_the_rest() {
    for seed in seeds() {
        let (mut world, random) = (earth(), &mut Rng::with_seed(seed));
        let bodies = linkage(&mut world, random, true);
        let weight = 10.0 * moving(&world).map(|body| body.mass()).sum::<f32>();
        world.run(60);
        let before = momenta(&world).0;
        world.step(DT / 4.0, 1);
        let borne = (momenta(&world).0 - before) / (DT / 4.0) + Vec2::new(0.0, weight);
        let hook =
            world.joints().find(|joint| joint.body_b() == bodies[0] && !bodies.contains(&joint.body_a())).unwrap();
        check("error of the force", seed, f64::from((hook.force() - borne).length() / weight), 0.01);
    }
}

/// Small ones at rest are the engine's to solve, unless it would shake them.
#[test]
fn a_nudge_never_grows() {
    for seed in seeds() {
        let (mut world, random) = (space(), &mut Rng::with_seed(seed));
        let (rate, size) = (RATES[random.usize(..3)], between(random, 0.2, 5.0));
        let mut bodies = vec![ground(&mut world)];
        for _ in 0..random.usize(2..8) {
            let parent = bodies[random.usize(..bodies.len())];
            let turn = Rotation::from_radians(between(random, -3.1, 3.1));
            let (way, half) = (turn * Vec2::X * size, between(random, 0.5, 1.0));
            let anchor = world.place(parent) + way * random.f32();
            let def = BodyDef::dynamic().position(anchor + way * half).rotation(turn).sleep(false);
            let body = weighing(
                &mut world,
                def,
                plank(half * size, size * between(random, 0.1, 1.0)),
                between(random, 1.0, 8.0),
            );
            match random.usize(..5) {
                _ if parent == bodies[0] && random.bool() => {
                    world.create_joint(&PrismaticJointDef::new(parent, body).axis(way)).unwrap();
                }
                2 => {
                    _ = world
                        .create_joint(&WeldJointDef::new(parent, body).anchor(anchor).angular_spring(4.0, 0.3))
                        .unwrap()
                }
                0 => {
                    _ = world
                        .create_joint(&RevoluteJointDef::new(parent, body).anchor(anchor).limits(-0.5, 0.5))
                        .unwrap()
                }
                1 => _ = rod(&mut world, parent, body),
                _ => _ = weld(&mut world, parent, body, anchor),
            }
            bodies.push(body);
        }
        let mut last = world.body_mut(bodies[bodies.len() - 1]).unwrap();
        last.set_linear_velocity([0.01, 0.02]);
        let had = energy(&world);
        let (_, most) = range_over(&mut world, 30.0, rate, energy);
        check("share of the energy", seed, most / had, 1.01);
    }
}
