//! Each surprise that the guide lists is real, and its remedy works.

use crate::support::*;
use box2d::*;

#[test]
fn a_locked_body_rebounds_fully_once_it_has_no_inertia() {
    let rebound = |remedy: bool| {
        let mut world = space();
        world.add(fixed(2.0, 0.45), disc(0.02));
        let body = dynamic(0.0, 0.0).linear_velocity([5.0, 0.0]).motion_locks(MotionLocks::ROTATION);
        let id = world.add_with(body, ShapeDef::new().restitution(1.0).friction(0.0), square(0.5)).0;
        if remedy {
            let mut body = world.body_mut(id).unwrap();
            body.set_mass_data(MassData { inertia: 0.0, ..body.mass_data() });
        }
        world.run(60);
        -world.body(id).unwrap().linear_velocity().x
    };
    assert!(rebound(false) < 2.5);
    assert_near(rebound(true), 5.0, 0.01);
}

/// The highest that a perfectly bouncy body gets in the last five of so many seconds.
fn peak(floor: Polygon, geometry: Geometry, height: f64, seconds: usize, remedy: bool) -> f64 {
    let mut world = earth();
    world.add(fixed(0.0, -0.5), floor);
    let id = world.add_with(dynamic(0.0, height), ShapeDef::new().restitution(1.0).hit_events(true), geometry).0;
    let tick = |_| {
        world.run(1);
        if remedy && !world.events().hits().is_empty() {
            let mut body = world.body_mut(id).unwrap();
            let speed = (2.0 * 10.0 * (height - body.position().y)).sqrt() as f32;
            body.set_linear_velocity([0.0, speed]);
            body.set_angular_velocity(0.0);
        }
        world.place(id).y
    };
    (0..60 * seconds).map(tick).skip(60 * (seconds - 5)).fold(0.0, f64::max)
}

#[test]
fn a_perfect_bounce_keeps_its_height_if_the_speed_is_set_at_each_hit() {
    let [wide, narrow] = [5.0, 0.25].map(|half| Polygon::from_half_extents(half, 0.5).unwrap());
    for (floor, geometry, height, seconds) in [(narrow, square(0.5).into(), 5.5, 5), (wide, disc(0.5).into(), 3.0, 60)]
    {
        assert!((peak(floor, geometry, height, seconds, false) - height).abs() > 0.3);
        assert_near(peak(floor, geometry, height, seconds, true), height, 0.05);
    }
}

#[test]
fn a_ball_passes_a_corner_undisturbed_with_over_two_centimetres_to_spare() {
    let deflection = |clearance: f64| {
        let pass = |phase: i32| {
            let mut world = space();
            world.add(fixed(0.0, -0.5), square(0.5));
            let start = dynamic(-2.0 + 0.004 * f64::from(phase), 0.1 + clearance).linear_velocity([5.0, 0.0]);
            let ball = world.add(start, disc(0.1));
            world.run(60);
            world.body(ball).unwrap().linear_velocity().y
        };
        (0..20).map(pass).fold(0.0, f32::max)
    };
    assert!(deflection(0.005) > 0.5);
    assert_eq!(deflection(0.021), 0.0);
}

#[test]
fn a_fast_hinge_keeps_limits_that_stay_clear_of_half_a_turn() {
    let holds = |limit: f32| {
        let mut world = space();
        let (post, arm) = (world.create_body(&BodyDef::fixed()).unwrap(), world.add(dynamic(0.0, 0.0), square(0.5)));
        let hinge = RevoluteJointDef::new(post, arm).limits(-limit, limit).motor(20.0, 1000.0);
        let hinge = world.create_joint(&hinge).unwrap();
        (0..120).all(|_| (world.run(1), world.joint(hinge).unwrap().angle() >= 0.0).1)
    };
    assert!(!holds(3.1) && holds(3.0));
}

#[test]
fn a_ball_follows_a_slowly_tilting_table_without_contact_recycling() {
    let roll = |recycling: bool| {
        let mut world = earth();
        let table = BodyDef::kinematic().position(at(0.0, -0.1)).angular_velocity(-0.01).contact_recycling(recycling);
        world.add(table, Polygon::from_half_extents(1.0, 0.1).unwrap());
        let ball = world.add(dynamic(0.0, 0.5), disc(0.5));
        world.run(120);
        world.body(ball).unwrap().linear_velocity().x
    };
    assert!(roll(true) < 0.02);
    // Two thirds of g times the angle, summed over two seconds.
    assert_near(roll(false), 2.0 / 3.0 * 10.0 * 0.01 * 2.0, 0.01);
}

#[test]
fn a_slow_far_kinematic_body_keeps_pace_with_a_target() {
    let lag = |remedy: bool| {
        let mut world = space();
        let start = at(20_000.0, 0.0);
        let lift = world.add(BodyDef::kinematic().position(start).linear_velocity([0.04, 0.0]), square(0.5));
        for tick in 1..=600 {
            if remedy {
                let target = WorldTransform::new(start + [0.04 * DT * tick as f32, 0.0], Rotation::IDENTITY);
                world.body_mut(lift).unwrap().set_target_transform(target, DT);
            }
            world.run(1);
        }
        0.4 - world.place(lift).distance(start)
    };
    assert_eq!(lag(false) > 0.1, !DOUBLE_PRECISION);
    assert_near(lag(true), 0.0, 0.002);
}
