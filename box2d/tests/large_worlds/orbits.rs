//! Circular orbits of the Earth, at their real size.

use crate::{deep_space, ship, support::*};
use box2d::*;
use std::f64::consts::TAU;

const EARTH: f64 = 3.986e14;

/// Flies ships, which start `behind` metres along the circle, through `turns` orbits. Shows `watch` where they are.
fn orbit<const N: usize>(
    precise: bool,
    radius: f64,
    turns: f64,
    behind: [f64; N],
    mut watch: impl FnMut([Position; N]),
) {
    let mut world = deep_space(precise);
    world.add_gravity_field(GravityField::inverse_square(Position::ORIGIN, EARTH)).unwrap();
    let speed = (EARTH / radius).sqrt();
    let ships = behind.map(|arc| {
        let (sin, cos) = (-arc / radius).sin_cos();
        ship(&mut world, at(radius * cos, radius * sin), [-speed * sin, speed * cos].map(|part| part as f32))
    });
    for _ in 0..(turns * TAU * radius / speed) as usize {
        world.run(60);
        watch(ships.map(|ship| world.place(ship)));
    }
}

fn assert_geostationary_only_with_the_option(turns: f64) {
    let [precise, plain] = [true, false].map(|precise| {
        let (radius, mut worst) = (4.2164e7, 0.0_f64);
        orbit(precise, radius, turns, [0.0], |[ship]| worst = worst.max((ship.x.hypot(ship.y) - radius).abs()));
        worst
    });
    println!("the radius is off by {precise} m, and by {plain} m without the option");
    assert!(precise < 25.0 && plain > 250.0);
}

#[test]
fn a_geostationary_orbit_keeps_its_radius_for_an_hour() {
    assert_geostationary_only_with_the_option(1.0 / 24.0);
}

#[test]
#[ignore = "takes ten million steps"]
fn a_geostationary_orbit_keeps_its_radius_for_a_day() {
    assert_geostationary_only_with_the_option(1.0);
}

#[test]
fn two_ships_in_a_low_orbit_keep_their_gap_only_with_the_option() {
    let [precise, plain] = [true, false].map(|precise| {
        let mut worst = 0.0_f64;
        orbit(precise, 6.771e6, 1.0, [0.0, 20.0], |[a, b]| {
            worst = worst.max(((a.x - b.x).hypot(a.y - b.y) - 20.0).abs())
        });
        worst
    });
    println!("the gap is off by {precise} m, and by {plain} m without the option");
    assert!(precise < 0.2 && plain > 2.0);
}
