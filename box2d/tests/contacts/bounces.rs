//! A bounce returns what its restitution says, and never adds energy.

use crate::*;

#[test]
fn a_cut_of_thirty_degrees_comes_out_at_thirty() {
    const RADIUS: f32 = 0.0286;
    for (rate, start) in RATES.into_iter().flat_map(|rate| (0..20).map(move |start| (rate, start))) {
        let mut world = space();
        let cue = dynamic(-0.3 - 0.005 * f64::from(start), f64::from(-RADIUS)).linear_velocity([3.0, 0.0]);
        let [_, object] = [cue, dynamic(0.0, 0.0)].map(|def| world.add_with(def, slippery(0.95), disc(RADIUS)).0);
        run_for(&mut world, 0.3, rate);
        let Vec2 { x, y } = velocity(&world, object);
        assert_near(y.atan2(x).to_degrees(), 30.0, 0.1);
    }
}

#[test]
fn a_blow_passes_through_a_row_in_space_on_a_floor_and_on_strings() {
    for (count, setting) in [(5, "space"), (40, "space"), (5, "floor"), (5, "strings")] {
        let mut world = if setting == "space" { space() } else { earth() };
        let frame =
            world.add_with(fixed(0.0, if setting == "floor" { -1.0 } else { -9.0 }), slippery(0.0), plank(99.0, 0.5)).0;
        let mut balls = Vec::new();
        for i in 0..count {
            let x = f64::from(i) - if i == 0 { 0.31 } else { 0.0 };
            balls.push(
                world
                    .add_with(
                        dynamic(x, 0.0).linear_velocity([if i == 0 { 2.0 } else { 0.0 }, 0.0]),
                        slippery(1.0),
                        disc(0.5),
                    )
                    .0,
            );
            if setting == "strings" {
                world.create_joint(&RevoluteJointDef::new(frame, balls[i as usize]).anchor(at(x, 50.0))).unwrap();
            }
        }
        world.run(20);
        for (i, &ball) in balls.iter().enumerate() {
            assert_near(velocity(&world, ball).x, if i + 1 == balls.len() { 2.0 } else { 0.0 }, 0.03);
        }
    }
}

/// The height of the last peak within `seconds`, and of the highest after the first bounce.
fn peaks(world: &mut World, body: BodyId, seconds: u32, rate: u32) -> (f64, f64) {
    let (mut last, mut highest) = (0.0, 0.0_f64);
    for _ in 0..seconds * rate {
        let was_rising = velocity(world, body).y > 0.0;
        world.step(1.0 / rate as f32, 4);
        if was_rising && velocity(world, body).y <= 0.0 {
            last = world.place(body).y;
            highest = highest.max(last);
        }
    }
    (last, highest)
}

#[test]
fn a_perfect_ball_or_crate_keeps_its_height() {
    for rate in RATES {
        for (outline, height) in [(Geometry::from(disc(0.5)), 3.0), (square(0.5).into(), 5.5)] {
            let mut world = earth();
            world.add(fixed(0.0, -0.5), plank(0.3, 0.5));
            let body = world.add_with(dynamic(0.0, height), ShapeDef::new().restitution(1.0), outline).0;
            // A crate is not stable, and tips in the end.
            let (last, highest) = peaks(&mut world, body, if height == 3.0 { 60 } else { 5 }, rate);
            assert_near(last, height, 0.02);
            assert!(highest < height + 0.005, "{highest} m at {rate} Hz");
        }
    }
}

#[test]
fn a_ball_bounces_off_what_the_floor_or_a_joint_holds_as_off_the_floor() {
    for setting in ["floor", "crates", "weld"] {
        let mut world = earth();
        let floor = world.floor();
        let top = match setting {
            "floor" => 0.0,
            "crates" => [0.5, 1.5].map(|y| world.add(dynamic(0.0, y), square(0.5))).len() as f64,
            _ => {
                let shelf = world.add(dynamic(0.0, 1.5), square(0.5));
                world.create_joint(&WeldJointDef::new(floor, shelf).anchor(at(0.0, 1.0))).unwrap();
                2.0
            }
        };
        world.run(60);
        let ball = world.add_with(dynamic(0.0, top + 2.5), ShapeDef::new().restitution(0.8), disc(0.5)).0;
        assert_near(peaks(&mut world, ball, 2, 60).1 - top - 0.5, 0.64 * 2.0, 0.02);
    }
}

#[test]
fn a_tumbling_crate_never_gains_energy() {
    for (seed, mut random) in seeds(40) {
        let mut world = earth();
        world.floor();
        let start =
            dynamic(0.0, 5.5).rotation(Rotation::from_radians(random.f32())).angular_velocity(5.0 * random.f32());
        world.add_with(
            start,
            ShapeDef::new().restitution(1.0).friction(random.f32()),
            plank(0.5, 0.1 + 0.4 * random.f32()),
        );
        let first = energy(&world, 10.0);
        for _ in 0..600 {
            world.run(1);
            assert!(energy(&world, 10.0) < 1.01 * first, "seed {seed}");
        }
    }
}

#[test]
fn a_locked_axis_is_an_infinite_mass() {
    let mut world = space();
    world.add(fixed(2.0, 0.45), disc(0.02));
    let start = dynamic(0.0, 0.0).linear_velocity([5.0, 0.0]).motion_locks(MotionLocks::ROTATION);
    let body = world.add_with(start, slippery(1.0), square(0.5)).0;
    world.run(40);
    assert_near(velocity(&world, body).x, -5.0, 1e-3);

    world.body_mut(body).unwrap().set_motion_locks(MotionLocks::default());
    world.body_mut(body).unwrap().apply_angular_impulse(1.0);
    assert_near(world.body(body).unwrap().angular_velocity(), 6.0, 1e-3);

    for restitution in [0.0, 1.0] {
        let mut world = space();
        world.add(dynamic(2.0, 0.0).motion_locks(MotionLocks { x: true, ..MotionLocks::default() }), square(0.5));
        let ball = world
            .add_with(dynamic(0.0, 0.0).linear_velocity([5.0, 0.0]), slippery(restitution).density(50.0), disc(0.5))
            .0;
        world.run(14);
        assert_near(velocity(&world, ball).x, -5.0 * f64::from(restitution), 1e-3);
    }
}

#[test]
fn a_locked_rotation_holds_a_load_on_a_joint() {
    let mut world = earth();
    let frame = world.create_body(&BodyDef::fixed()).unwrap();
    let arm = world.add(dynamic(2.0, 0.0).motion_locks(MotionLocks::ROTATION), disc(0.1));
    world.create_joint(&RevoluteJointDef::new(frame, arm).anchor(Position::ORIGIN)).unwrap();
    world.run(60);
    assert_near(world.place(arm).y, 0.0, 1e-3);
}

#[test]
fn a_bounce_keeps_to_the_speed_limit() {
    for restitution in [1.5, 1e30] {
        let mut world = World::new(&WorldDef::new().gravity([0.0, 0.0]).max_linear_speed(20.0)).unwrap();
        for x in [-0.8, 0.8] {
            world.add_with(fixed(x, 0.0), slippery(restitution), square(0.5));
        }
        let ball = world.add(dynamic(0.0, 0.0).linear_velocity([5.0, 0.0]), disc(0.25));
        for _ in 0..120 {
            world.run(1);
            assert!(world.place(ball).x.abs() < 0.07 && velocity(&world, ball).length() < 20.01, "{restitution}");
        }
    }
}

#[test]
fn a_box_that_spins_very_fast_bounces_like_any_other() {
    for (seed, mut random) in seeds(100) {
        let mut world = space();
        world.add_with(fixed(0.0, -1.0), slippery(1.0), plank(50.0, 1.0));
        let place = dynamic(0.0, 0.2 + 0.2 * random.f64()).linear_velocity([0.0, -1.0 - 4.0 * random.f32()]);
        world.add_with(place.angular_velocity(400.0 + 500.0 * random.f32()), slippery(1.0), square(0.1));
        let first = energy(&world, 0.0);
        run_for(&mut world, 0.5, 30);
        let share = energy(&world, 0.0) / first;
        assert!((share - 1.0).abs() < 0.01, "seed {seed}: {share}");
    }
}

#[test]
fn a_ball_beside_a_spinning_box_is_struck_without_loss() {
    for (seed, mut random) in seeds(4000) {
        let mut world = space();
        world.add_with(dynamic(0.0, 0.0).angular_velocity(30.0 + 90.0 * random.f32()), slippery(1.0), square(0.2));
        let off_corner = Rotation::from_radians(1.57 * random.f32()).x_axis() * (0.301 + 0.018 * random.f32());
        let place = BodyDef::dynamic().position(at(0.2, 0.2) + off_corner);
        let drift = Vec2::new(random.f32() - 0.5, random.f32() - 0.5) * 60.0;
        world.add_with(place.linear_velocity(drift), slippery(1.0), disc(0.3));
        let first = energy(&world, 0.0);
        world.run(5);
        let share = energy(&world, 0.0) / first;
        assert!((share - 1.0).abs() < 0.002, "seed {seed}: {share}");
    }
}
