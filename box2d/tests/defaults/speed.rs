//! No hidden cap or threshold changes what a game asked for.

use crate::*;
use std::f64::consts::TAU;

#[test]
fn a_fast_round_keeps_its_speed() {
    for speed in [900.0, 30_000.0] {
        let mut world = space();
        let round = world.add(dynamic(0.0, 0.0).linear_velocity([speed, 0.0]), disc(0.01));
        world.run(60);
        assert_near(world.place(round).x, speed.into(), 1e-4 * f64::from(speed));
    }
}

#[test]
fn a_jointed_rocket_passes_400_and_a_fast_bat_doubles_its_speed() {
    let mut world = space();
    let [nose, tail] = [1.0, 0.0].map(|x| world.add(dynamic(x, 0.0), square(0.5)));
    world.create_joint(&WeldJointDef::new(nose, tail).anchor(at(0.5, 0.0))).unwrap();
    let bat = BodyDef::kinematic().position(at(0.0, 50.0)).linear_velocity([900.0, 0.0]);
    world.add_with(bat, ShapeDef::new().restitution(1.0), square(0.5));
    let ball = world.add(dynamic(1.0, 50.0), disc(0.5));
    for _ in 0..300 {
        world.body_mut(tail).unwrap().apply_force([400.0, 0.0]);
        world.run(1);
    }
    assert_near(velocity(&world, nose).x, 1000.0, 1.0);
    assert_near(velocity(&world, ball).x, 1800.0, 1.0);
}

#[test]
fn joints_that_blow_up_stay_in_bounds() {
    for (hertz, load) in [(200.0, 1.0), (2000.0, 1.0), (0.0, 1e6)] {
        let mut world = earth();
        let mut last = world.create_body(&BodyDef::fixed()).unwrap();
        for i in 0..6 {
            let shape = ShapeDef::new().density(if i == 5 { load } else { 1.0 });
            let link = world.add_with(dynamic(f64::from(i) + 0.5, 0.0), shape, plank(0.5, 0.125)).0;
            world
                .create_joint(&RevoluteJointDef::new(last, link).anchor(at(i.into(), 0.0)).spring(hertz, 1.0))
                .unwrap();
            last = link;
        }
        for _ in 0..1800 {
            world.run(1);
            let fastest = world.bodies().map(|body| body.linear_velocity().length()).fold(0.0, f32::max);
            assert!(fastest < 800.0 && world.events().out_of_range().is_empty(), "{fastest} m/s at {hertz} Hz");
        }
    }
}

#[test]
fn a_motor_turns_a_wheel_or_a_blade_as_fast_as_it_is_told() {
    for (rate, speed) in RATES.into_iter().zip([100.0, 100.0, -350.0, 3.0]) {
        for outline in [Geometry::from(disc(0.3)), plank(1.0, 0.05).into()] {
            let mut world = space();
            let (frame, wheel) = (world.create_body(&BodyDef::fixed()).unwrap(), world.add(dynamic(0.0, 0.0), outline));
            world.create_joint(&RevoluteJointDef::new(frame, wheel).motor(speed, 1e6)).unwrap();
            run_for(&mut world, 1.0, rate);
            let wheel = world.body(wheel).unwrap();
            assert_near(wheel.angular_velocity(), speed.into(), 1e-3);
            let angle = f64::from(wheel.rotation().sin()).atan2(wheel.rotation().cos().into());
            let off = (angle - f64::from(speed)) / TAU;
            assert_near(TAU * (off - off.round()), 0.0, 2e-3);
        }
    }
}

#[test]
fn a_car_goes_as_fast_as_its_wheels() {
    for rate in RATES {
        let mut world = earth();
        world.add(fixed(0.0, -0.5), plank(2000.0, 0.5));
        let [chassis, ..] = car(&mut world, -100.0, 1.0);
        run_for(&mut world, 20.0, rate);
        assert_near(velocity(&world, chassis).x, 30.0, 1.0);
    }
}

#[test]
fn a_small_ball_rolls_on_at_its_speed_and_height() {
    for rate in RATES {
        for (radius, speed) in [(0.1, 8.0), (0.1, 4.5), (0.1, 1.0), (0.03, 5.0), (0.5, 60.0)] {
            let mut world = earth();
            world.add(fixed(0.0, -0.5), plank(500.0, 0.5));
            let rolling = dynamic(0.0, radius.into()).linear_velocity([speed, 0.0]).angular_velocity(-speed / radius);
            let ball = world.add(rolling, disc(radius));
            run_for(&mut world, 3.0, rate);
            assert_near(velocity(&world, ball).x, speed.into(), 0.015 * f64::from(speed));
            assert_near(world.place(ball).y, radius.into(), 0.01);
        }
    }
}

#[test]
fn a_spinning_plank_does_not_get_through_a_thin_wall() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..300 {
        let mut world = space();
        world.add(fixed(3.0, 0.0), Segment::new([0.0, -5000.0], [0.0, 5000.0]).unwrap());
        let start = dynamic(random.f64(), 0.0).rotation(Rotation::from_radians(6.0 * random.f32()));
        let spin = if random.bool() { 300.0 } else { -300.0 };
        let thrown = start.linear_velocity([1.0 + 80.0 * random.f32(), 0.0]).angular_velocity(spin);
        let plank = world.add(thrown, plank(0.2 + random.f32(), 0.02 + 0.08 * random.f32()));
        world.run(240);
        assert!(world.place(plank).x < 3.0);
    }
}

#[test]
fn a_gentle_impact_bounces() {
    for approach in [0.8, 0.1, 0.02] {
        let mut world = space();
        world.floor();
        let start = dynamic(0.0, 0.5 + f64::from(approach) / 2.0).linear_velocity([5.0, -approach]);
        let ball = world.add_with(start, ShapeDef::new().restitution(1.0).friction(0.0), disc(0.5)).0;
        world.run(90);
        assert!((velocity(&world, ball) - Vec2::new(5.0, approach)).length() < 0.01 * approach);
    }
}

#[test]
fn a_push_against_damping_tops_out_alike_at_every_rate() {
    for rate in RATES {
        let mut world = space();
        // More than a group of lanes.
        let damped = |y: i32| dynamic(0.0, (3 * y).into()).linear_damping(10.0).angular_damping(10.0);
        let crates: Vec<_> = (0..11).map(|y| world.add(damped(y), square(0.5))).collect();
        for _ in 0..2 * rate {
            for &id in &crates {
                let mut body = world.body_mut(id).unwrap();
                body.apply_force([50.0, 0.0]);
                body.apply_torque(5.0);
            }
            world.step(1.0 / rate as f32, 4);
        }
        for id in crates {
            assert_near(velocity(&world, id).x, 5.0, 1e-3);
            assert_near(world.body(id).unwrap().angular_velocity(), 3.0, 1e-3);
        }
    }
}
