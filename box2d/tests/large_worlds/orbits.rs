//! Orbits of the Earth, at their real size, from the speed that a textbook gives.

use crate::{deep_space, ship, support::*};
use box2d::*;
use std::f64::consts::TAU;

const EARTH: f64 = 3.986e14;
/// In metres from its centre: 400 km up.
const LOW: f64 = 6.771e6;

/// Ships on a circle, which start `behind` metres along it.
fn launch<const N: usize>(radius: f64, behind: [f64; N]) -> (World, [BodyId; N]) {
    let mut world = deep_space();
    world.add_gravity_field(GravityField::inverse_square(Position::ORIGIN, EARTH)).unwrap();
    let speed = (EARTH / radius).sqrt();
    let ships = behind.map(|arc| {
        let (sin, cos) = (-arc / radius).sin_cos();
        ship(&mut world, at(radius * cos, radius * sin), [-speed * sin, speed * cos].map(|part| part as f32))
    });
    (world, ships)
}

/// The most that `measure` gives during this many turns.
fn worst(world: &mut World, radius: f64, turns: f64, dt: f32, measure: impl Fn(&World) -> f64) -> f64 {
    let seconds = turns * TAU * radius / (EARTH / radius).sqrt();
    let step = |_| {
        world.step(dt, 4);
        measure(world).abs()
    };
    (0..(seconds / f64::from(dt)) as usize).map(step).fold(0.0, f64::max)
}

fn straying(radius: f64, turns: f64, dt: f32) -> f64 {
    let (mut world, [ship]) = launch(radius, [0.0]);
    worst(&mut world, radius, turns, dt, |world| world.place(ship).distance(Position::ORIGIN) - radius)
}

#[test]
fn a_geostationary_orbit_keeps_its_radius_for_an_hour() {
    assert_near(straying(4.2164e7, 1.0 / 24.0, DT), 0.0, 1.0);
}

#[test]
#[ignore = "takes five million steps"]
fn a_geostationary_orbit_keeps_its_radius_for_a_day() {
    assert_near(straying(4.2164e7, 1.0, DT), 0.0, 15.0);
}

/// These are the figures under "Orbits" in `docs/contributing/benchmarks.md`.
#[test]
fn a_low_orbit_stays_round_under_time_warp() {
    for (warp, limit) in [(1.0, 3.0), (10.0, 3.0), (100.0, 15.0), (1000.0, 1300.0)] {
        let strayed = straying(LOW, 1.0, warp * DT);
        println!("{warp}: {strayed} m");
        assert!(strayed < limit);
    }
}

#[test]
fn two_ships_in_a_low_orbit_keep_their_gap() {
    let (mut world, [a, b]) = launch(LOW, [0.0, 20.0]);
    assert_near(worst(&mut world, LOW, 1.0, DT, |world| world.place(a).distance(world.place(b)) - 20.0), 0.0, 0.2);
}

#[test]
fn a_welded_ship_keeps_its_orbit_and_does_not_spin_up() {
    let (mut world, [a, b]) = launch(LOW, [0.0, 1.0]);
    world.create_joint(&WeldJointDef::new(a, b)).unwrap();
    let strayed = worst(&mut world, LOW, 1.0, DT, |world| {
        assert_near(world.body(a).unwrap().angular_velocity(), 0.0, 0.004);
        world.place(a).distance(Position::ORIGIN) - LOW
    });
    println!("welded {strayed} m");
    assert!(strayed < 3.0);
}

#[test]
fn a_spinning_ship_keeps_its_angle_under_time_warp() {
    for (is_welded, arm, spin) in [(false, 25.0, 0.5), (true, 0.5, 0.5), (true, 3.0, -0.5), (true, 1.0, 0.2)] {
        let (mut world, parts) = launch(LOW, [-arm, arm]);
        if is_welded {
            world.create_joint(&WeldJointDef::new(parts[0], parts[1])).unwrap();
        }
        for (part, side) in parts.into_iter().zip([-spin * arm as f32, spin * arm as f32]) {
            let mut part = world.body_mut(part).unwrap();
            part.set_angular_velocity(spin);
            part.set_linear_velocity([side, part.linear_velocity().y]);
        }
        (0..10).for_each(|_| world.step(1.6, 4));
        let turned = f64::from(world.body(parts[0]).unwrap().rotation().radians());
        assert_near((turned - 16.0 * f64::from(spin) + 0.5 * TAU).rem_euclid(TAU), 0.5 * TAU, 0.002);
    }
}

#[test]
fn a_rocket_hovers_on_a_thrust_that_equals_its_weight() {
    let (mut world, [ship]) = launch(LOW, [0.0]);
    world.body_mut(ship).unwrap().set_linear_velocity(Vec2::ZERO);
    for _ in 0..600 {
        world.body_mut(ship).unwrap().apply_force([(1000.0 * EARTH / (LOW * LOW)) as f32, 0.0]);
        world.run(1);
    }
    assert_near(world.place(ship).distance(at(LOW, 0.0)), 0.0, 0.001);
}
