//! Small gains on fast bodies add up as Newton's second law says.

use crate::{deep_space, ship, support::*};
use box2d::*;

/// What a ship at `speed` gains along x in `ticks`, when `push` acts before each step.
fn gain(speed: f32, ticks: usize, push: impl Fn(&mut World, BodyId)) -> f32 {
    let mut world = deep_space();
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
fn assert_adds_up(speed: f32, push: impl Fn(&mut World, BodyId)) {
    assert_near(gain(speed, 6000, push), 1.0, 0.002);
}

#[test]
fn a_weak_force_adds_up() {
    for speed in [20.0, 300.0, 2246.0] {
        assert_adds_up(speed, |world, ship| world.body_mut(ship).unwrap().apply_force([10.0, 0.0]));
    }
}

#[test]
fn a_weak_engine_drives_a_ship_of_welded_parts() {
    for speed in [25.0, 300.0, if DOUBLE_PRECISION { 1e4 } else { 900.0 }] {
        let mut world = deep_space();
        let parts = [0.0, 1.0, 2.0].map(|x| ship(&mut world, at(x, 0.0), [speed, 0.0]));
        for pair in parts.windows(2) {
            world.create_joint(&WeldJointDef::new(pair[0], pair[1])).unwrap();
        }
        for _ in 0..6000 {
            world.body_mut(parts[0]).unwrap().apply_force([9.0, 0.0]);
            world.run(1);
        }
        parts.iter().for_each(|&part| assert_near(velocity(&world, part).x - speed, 0.3, 0.003));
    }
}

#[test]
fn weak_damping_slows_a_fast_ship() {
    let gain = gain(5000.0, 6000, |world, ship| world.body_mut(ship).unwrap().set_linear_damping(1e-6));
    assert_near(gain, 5000.0 * (-1e-4_f64).exp_m1(), 0.002);
}

#[test]
fn weak_impulses_add_up() {
    assert_adds_up(5000.0, |world, ship| world.body_mut(ship).unwrap().apply_impulse([10.0 * DT, 0.0]));
    assert_adds_up(5000.0, |world, ship| {
        world.body_mut(ship).unwrap().apply_impulse_at([10.0 * DT, 0.0], Position::ORIGIN);
    });
}

#[test]
fn weak_explosions_add_up() {
    // The ship shows the blast a side of 1 m.
    assert_adds_up(5000.0, |world, _| _ = world.explode(&Explosion::new(at(-2.0, 0.0), 5.0, 10.0 * DT)));
}

#[test]
fn weak_uniform_gravity_adds_up() {
    assert_adds_up(2246.0, |world, _| world.set_gravity([0.01, 0.0]));
}

#[test]
fn a_kick_beyond_the_speed_limit_leaves_the_body_at_the_limit() {
    let kicks: [fn(&mut Body<&mut World>, f32); 2] =
        [|ship, size| ship.apply_impulse([size, 0.0]), |ship, size| ship.apply_force([size, 0.0])];
    for (kick, size) in kicks.into_iter().flat_map(|kick| (1..10).map(move |i| (kick, i as f32 * 1.37e14))) {
        let mut world = World::new(&WorldDef::new().gravity(Vec2::ZERO).max_linear_speed(1e4)).unwrap();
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
        let mut world = deep_space();
        let id = ship(&mut world, Position::ORIGIN, [5000.0, 0.0]);
        let mut ship = world.body_mut(id).unwrap();
        ship.apply_impulse([0.2, 0.0]);
        stop(&mut ship);
        world.run(1);
        world.body(id).unwrap().linear_velocity().x
    });
    assert_eq!(speeds, [0.0; 5]);
}
