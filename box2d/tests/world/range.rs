//! The edge of the world.

use crate::support::*;
use box2d::*;

#[test]
fn a_body_out_of_range_is_an_error_that_gives_the_limit() {
    let message = space().create_body(&dynamic(limits::MAX_POSITION * 10.0, 0.0)).unwrap_err().to_string();
    assert!(message.contains(if DOUBLE_PRECISION { "1e12 m" } else { "1e5 m" }), "{message}");
    assert_eq!(message.contains("double-precision"), !DOUBLE_PRECISION);
}

#[test]
fn a_player_who_falls_for_ever_is_reported_once() {
    let mut world = earth();
    let player = world.add(dynamic(0.0, 1e5 - limits::MAX_POSITION).tag(3), disc(0.5));
    let mut reports = Vec::new();
    for _ in 0..10 * 60 * 60 {
        world.run(1);
        reports.extend(world.events().out_of_range().iter().map(|event| (event.body, event.tag)));
        assert_eq!(world.cast_ray_closest(world.place(player), [0.0, -2.0], all()), None);
    }
    assert_eq!(reports, [(player, 3)]);
    let mut body = world.body_mut(player).unwrap();
    assert!(!body.is_enabled());
    body.set_transform(body.position(), body.rotation());
    body.set_transform(at(0.0, 0.0), Rotation::IDENTITY);
    body.set_enabled(true);
    world.run(1);
    assert_near(world.place(player).y, 0.0, 0.01);
}

#[test]
fn a_diverging_wheel_is_parked_and_can_be_used_again() {
    if sys::ENGINE_ASSERTS {
        return; // one of them is that this does not happen
    }
    let mut world = World::new(&WorldDef::new().upstream_step(true)).unwrap();
    let ground = world.create_body(&BodyDef::fixed()).unwrap();
    let wheel = world.add(dynamic(1.0, 0.0).angular_velocity(10.0), square(0.05));
    world.create_joint(&WheelJointDef::new(ground, wheel).local_anchor_b([-1.0, 0.0])).unwrap();
    let bystander = world.add(dynamic(0.0, 500.0), disc(0.5));
    world.run(200);
    assert!(world.body(bystander).unwrap().is_enabled());
    let mut body = world.body_mut(wheel).unwrap();
    assert!(!body.is_enabled() && body.transform().is_valid());
    body.set_transform(at(1.0, 0.0), Rotation::IDENTITY);
    body.set_enabled(true);
    world.run(2);
    assert!(world.body(wheel).unwrap().is_enabled() && world.place(wheel).distance(at(1.0, 0.0)) < 0.1);
}

#[test]
fn a_slow_drift_is_not_lost_far_out() {
    let far = if DOUBLE_PRECISION { 1.0e7 } else { 0.0 };
    let mut world = space();
    let id = world.add(dynamic(far, far).sleep(false).linear_velocity([0.001, 0.0]), disc(0.5));
    world.run(600);
    assert_near(world.place(id).x - far, 0.01, 1e-4);
}
