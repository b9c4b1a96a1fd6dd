//! Small gains on fast bodies add up as Newton's second law says.

use crate::{deep_space, ship, support::*};
use box2d::*;

/// What a ship at `speed` gains along x in `ticks`, when `push` acts before each step.
fn gain(precise: bool, speed: f32, ticks: usize, push: impl Fn(&mut World, BodyId)) -> f32 {
    let mut world = deep_space(precise);
    let ship = ship(&mut world, Position::ORIGIN, [speed, 0.0]);
    for _ in 0..ticks {
        // This keeps it within the range of single precision.
        world.body_mut(ship).unwrap().set_transform(Position::ORIGIN, Rotation::IDENTITY);
        push(&mut world, ship);
        world.run(1);
    }
    world.body(ship).unwrap().linear_velocity().x - speed
}

/// For a `push` that is worth 1 m/s in 100 s.
#[track_caller]
fn assert_needs_the_option(speed: f32, push: impl Fn(&mut World, BodyId)) {
    let [precise, plain] = [true, false].map(|precise| gain(precise, speed, 6000, &push));
    println!("at {speed} m/s it gains {precise} m/s, and {plain} m/s without the option");
    assert_near(precise, 1.0, 0.01);
    assert!((plain - 1.0).abs() > 0.2);
}

#[test]
fn a_weak_force_adds_up() {
    for speed in [300.0, 2246.0] {
        assert_needs_the_option(speed, |world, ship| world.body_mut(ship).unwrap().apply_force([10.0, 0.0]));
    }
}

#[test]
fn weak_impulses_add_up() {
    assert_needs_the_option(5000.0, |world, ship| world.body_mut(ship).unwrap().apply_impulse([10.0 * DT, 0.0]));
    assert_needs_the_option(5000.0, |world, ship| {
        world.body_mut(ship).unwrap().apply_impulse_at([10.0 * DT, 0.0], Position::ORIGIN);
    });
}

#[test]
fn weak_explosions_add_up() {
    // The ship shows the blast a side of 1 m.
    assert_needs_the_option(5000.0, |world, _| _ = world.explode(&Explosion::new(at(-2.0, 0.0), 5.0, 10.0 * DT)));
}

#[test]
fn weak_uniform_gravity_adds_up() {
    assert_needs_the_option(2246.0, |world, _| world.set_gravity([0.01, 0.0]));
}

#[test]
fn a_kick_beyond_the_speed_limit_leaves_the_body_at_the_limit() {
    let kicks: [fn(&mut Body<&mut World>, f32); 2] =
        [|ship, size| ship.apply_impulse([size, 0.0]), |ship, size| ship.apply_force([size, 0.0])];
    for (kick, size) in kicks.into_iter().flat_map(|kick| (1..10).map(move |i| (kick, i as f32 * 1.37e14))) {
        let mut world = deep_space(true);
        let ship = ship(&mut world, Position::ORIGIN, [0.0, 0.0]);
        kick(&mut world.body_mut(ship).unwrap(), size);
        world.run(3);
        assert_near(world.body(ship).unwrap().linear_velocity().x, 1e4, 0.01);
    }
}

#[test]
fn a_body_that_was_stopped_stays_still() {
    let stops: [fn(&mut Body<&mut World>); 5] = [
        |ship| ship.set_linear_velocity(Vec2::ZERO),
        |ship| ship.set_target_transform(ship.transform(), DT),
        |ship| [false, true].into_iter().for_each(|awake| ship.set_awake(awake)),
        |ship| {
            ship.set_enabled(false);
            ship.set_linear_velocity(Vec2::ZERO);
            ship.set_enabled(true);
        },
        |ship| [BodyKind::Fixed, BodyKind::Dynamic].into_iter().for_each(|kind| ship.set_kind(kind)),
    ];
    let speeds = stops.map(|stop| {
        let mut world = deep_space(true);
        let id = ship(&mut world, Position::ORIGIN, [5000.0, 0.0]);
        let mut ship = world.body_mut(id).unwrap();
        ship.apply_impulse([0.2, 0.0]);
        stop(&mut ship);
        world.run(1);
        world.body(id).unwrap().linear_velocity().x
    });
    assert_eq!(speeds, [0.0; 5]);
}
