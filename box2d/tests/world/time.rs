//! The driver, and what is drawn between ticks.

use crate::support::*;
use box2d::*;

use std::time::Duration;

fn ticks(driver: &mut Driver, frame: Duration) -> usize {
    driver.advance(frame);
    std::iter::from_fn(|| driver.next_tick()).count()
}

#[test]
fn an_hour_of_uneven_frames_is_exactly_216000_ticks() {
    let (mut driver, mut random) = (Driver::new(60).unwrap(), fastrand::Rng::with_seed(1));
    let (mut left, mut total) = (Duration::from_secs(3600), 0);
    while !left.is_zero() {
        let frame = Duration::from_nanos(random.u64(1..100_000_000)).min(left);
        left -= frame;
        total += ticks(&mut driver, frame);
    }
    assert_eq!((total, driver.alpha()), (216_000, 0.0));
}

#[test]
fn frame_rate_and_time_scale_change_neither_events_nor_state() {
    let outcome = |(frames_a_second, scale): (u32, f64)| {
        let mut world = space();
        world.add(dynamic(0.0, 0.0).linear_velocity([10.0, 0.0]), disc(0.25));
        for i in 1..=10 {
            world.add_with(fixed(f64::from(i) * 2.0, 0.0), ShapeDef::new().sensor(true), disc(0.25));
        }
        let (mut driver, mut begins) = (Driver::new(60).unwrap(), 0);
        driver.set_time_scale(scale);
        loop {
            driver.advance(Duration::from_secs(1) / frames_a_second);
            while let Some(tick) = driver.next_tick() {
                world.step(tick.dt(), 4);
                begins += world.events().sensor_begins().len();
                if tick.index() == 150 {
                    return (begins, world.state_hash());
                }
            }
        }
    };
    let outcomes = [(20, 1.0), (60, 1.0), (240, 1.0), (60, 0.1), (60, 2.0)].map(outcome);
    assert_eq!(outcomes, [(10, outcomes[0].1); 5]);
}

#[test]
fn a_long_frame_is_clamped_and_a_pause_saves_nothing_up() {
    let (mut driver, long) = (Driver::new(60).unwrap(), Duration::from_secs(300));
    assert_eq!(ticks(&mut driver, long), 6);
    driver.advance(long);
    driver.set_paused(true);
    assert_eq!(ticks(&mut driver, long), 0);
    driver.single_step();
    assert_eq!(ticks(&mut driver, long), 1);
    driver.set_paused(false);
    assert_eq!(ticks(&mut driver, Duration::from_millis(17)), 1);
    driver.set_time_scale(2.0);
    assert_eq!(ticks(&mut driver, Duration::MAX), 12);
    assert!(panic_of(|| driver.set_time_scale(f64::NAN)).contains("`scale` is NaN"));
    assert!(Driver::new(0).is_err() && driver.set_hertz(0).is_err());
    driver.set_hertz(120).unwrap();
    assert_eq!((ticks(&mut driver, long), driver.dt()), (24, 1.0 / 120.0));
}

fn assert_drawn_in_place(world: &World, id: BodyId) {
    let body = world.body(id).unwrap();
    assert_eq!([0.0, 0.3, 1.0].map(|alpha| body.interpolated(alpha)), [body.transform(); 3]);
}

#[test]
fn a_moving_body_is_drawn_between_its_last_two_poses() {
    let mut world = space();
    let id = world.add(dynamic(5.0, 0.0).linear_velocity([60.0, 0.0]).angular_velocity(6.0), disc(0.5));
    world.run(2);
    let half_way = world.body(id).unwrap().interpolated(0.5);
    assert_near(half_way.position.x, 6.5, 1e-5);
    assert_near(half_way.rotation.radians(), 0.15, 1e-3);
}

#[test]
fn a_spinning_body_is_drawn_turning_about_its_centre_of_mass() {
    for (spin, hertz) in [(2.0, 60.0), (20.0, 60.0), (100.0, 30.0), (-300.0, 60.0), (300.0, 30.0), (300.0, 240.0)] {
        let mut world = space();
        let id = world.add(dynamic(0.0, 0.0).fast_rotation(true), Circle::at([2.0, 0.0], 0.5).unwrap());
        world.body_mut(id).unwrap().set_angular_velocity(spin);
        world.step(1.0 / hertz, 64);
        let loaded = World::from_snapshot(&Snapshot::parse(&world.snapshot().to_bytes()).unwrap()).unwrap();
        for alpha in [0.1, 0.5, 0.8] {
            let pose = world.body(id).unwrap().interpolated(alpha);
            assert_near(pose.transform_point([2.0, 0.0]).distance(at(2.0, 0.0)), 0.0, 1e-4);
            let turn = alpha * spin / hertz;
            let error = (Rotation::from_radians(-turn) * pose.rotation).radians();
            assert_near(error, 0.0, 0.01 * f64::from(turn.abs()));
            assert_eq!(loaded.body(id).unwrap().interpolated(alpha), pose);
        }
    }
}

#[test]
fn an_angle_reads_back_as_it_was_given() {
    let mut world = space();
    let [post, door] = [fixed(0.0, 0.0), dynamic(0.0, 0.0)].map(|def| world.add(def, disc(0.5)));
    let hinge = world.create_joint(&RevoluteJointDef::new(post, door)).unwrap();
    for angle in (-1000..=1000).map(|i| i as f32 / 1000.0 * std::f32::consts::PI) {
        assert_near(Rotation::from_radians(angle).radians(), angle.into(), 1e-6);
        world.body_mut(door).unwrap().set_transform(Position::ORIGIN, Rotation::from_radians(angle));
        assert_near(world.joint(hinge).unwrap().angle(), angle.into(), 1e-6);
    }
}

#[test]
fn a_new_or_teleported_body_is_not_drawn_in_between() {
    let mut world = earth();
    let old = world.add(dynamic(0.0, 0.0), disc(0.5));
    world.run(5);
    world.body_mut(old).unwrap().set_transform(at(100.0, 0.0), Rotation::from_radians(1.0));
    assert_drawn_in_place(&world, old);
    world.run(1);
    assert_eq!(world.body(old).unwrap().interpolated(0.0).position, at(100.0, 0.0));

    world.destroy_body(old).unwrap();
    let in_the_same_slot = world.add(dynamic(30.0, 40.0), disc(0.5));
    assert_drawn_in_place(&world, in_the_same_slot);
}

#[test]
fn a_body_that_falls_asleep_or_is_put_to_sleep_does_not_jitter() {
    let mut world = space();
    let slow = world.add(dynamic(0.0, 0.0).linear_velocity([0.04, 0.0]).linear_damping(2.0), disc(0.5));
    let fast = world.add(dynamic(0.0, 5.0).linear_velocity([9.0, 0.0]), disc(0.5));
    while world.body(slow).unwrap().is_awake() && world.tick() < 600 {
        world.run(1);
    }
    assert!(world.events().moves().iter().any(|event| event.body == slow && event.fell_asleep));
    assert_drawn_in_place(&world, slow);
    world.body_mut(fast).unwrap().set_awake(false);
    world.run(1);
    assert_drawn_in_place(&world, slow);
    assert_drawn_in_place(&world, fast);
}

#[test]
fn a_pixel_survives_the_trip_to_a_far_world_and_back() {
    let camera = at(1.0e7 + 0.3, -1.0e7);
    let view = Viewport::new(camera, 100.0, [1920.0, 1080.0]).unwrap().y_down(true);
    for pixel in [[0.0, 0.0], [123.45, 678.9], [1919.0, 1079.0]].map(Vec2::from) {
        assert!((view.to_screen(view.to_world(pixel)) - pixel).length() < 0.01);
    }
    let pose = view.pose_to_screen(WorldTransform::new(camera + [0.0, 1.0], Rotation::from_radians(0.5)));
    assert_eq!(pose.translation, Vec2::new(960.0, 440.0));
    assert_near(pose.rotation.radians(), -0.5, 0.002);
}
