//! Joints that come and go, and the loads that they report.

use crate::support::*;
use box2d::*;

/// A post, and a crate of 1 kg at the origin that never sleeps.
fn post_and_crate() -> (World, BodyId, BodyId) {
    let mut world = earth();
    let (post, load) =
        (world.create_body(&BodyDef::fixed()).unwrap(), world.add(dynamic(0.0, 0.0).sleep(false), square(0.5)));
    (world, post, load)
}

#[test]
fn bodies_collide_again_once_their_joint_is_destroyed() {
    let mut world = space();
    let [a, b] = [0.0, 0.5].map(|x| world.add(dynamic(x, 0.0), square(0.5)));
    let joint = world.create_joint(&FilterJointDef::new(a, b)).unwrap();
    world.run(60);
    world.destroy_joint(joint).unwrap();
    world.run(1);
    assert_eq!(world.body(a).unwrap().contacts().len(), 1);
    world.run(120);
    assert!(world.place(a).distance(world.place(b)) > 0.99);
}

#[test]
fn a_sleeper_falls_when_the_body_that_it_hangs_from_is_disabled() {
    let (mut world, post, load) = post_and_crate();
    world.body_mut(load).unwrap().set_sleep_enabled(true);
    let joint = world.create_joint(&RevoluteJointDef::new(post, load)).unwrap();
    world.run(60);
    world.body_mut(post).unwrap().set_enabled(false);
    world.run(60);
    assert_near(world.place(load).y, -5.0, 0.05);
    assert_eq!(world.joint(joint).unwrap().force(), Vec2::ZERO);
}

#[test]
fn a_spring_counts_in_the_load_and_trips_a_threshold() {
    let (mut world, post, load) = post_and_crate();
    let slider = PrismaticJointDef::new(post, load).axis(Vec2::Y).spring(2.0, 1.0);
    let slider = world.create_joint(&slider.force_threshold(9.0)).unwrap();
    world.run(180);
    assert_near(world.joint(slider).unwrap().force().y, 10.0, 0.01);
    assert_eq!(world.events().joints().len(), 1);

    let (mut world, post, load) = post_and_crate();
    let hinge = RevoluteJointDef::new(post, load).anchor(at(-0.5, 0.0)).spring(10.0, 1.0);
    let hinge = world.create_joint(&hinge.torque_threshold(4.5)).unwrap();
    world.run(180);
    assert_near(world.joint(hinge).unwrap().torque(), 5.0, 0.01);
    assert_eq!(world.events().joints().len(), 1);
}

#[test]
fn every_joint_of_a_hub_trips_its_threshold() {
    let mut world = earth();
    let hub = world.add_with(dynamic(0.0, 0.0).gravity_scale(0.0), ShapeDef::new().density(1e9), square(0.5)).0;
    for i in 1..=40 {
        let spoke = world.add(dynamic(2.0 * f64::from(i), 0.0), square(0.5));
        let hinge = RevoluteJointDef::new(hub, spoke).anchor(world.place(spoke));
        world.create_joint(&hinge.force_threshold(5.0)).unwrap();
    }
    world.run(5);
    assert_eq!(world.events().joints().len(), 40);
}

#[test]
fn a_part_of_a_joint_that_is_turned_off_stops_carrying() {
    #[track_caller]
    fn falls_freely<D: JointDef>(def: fn(BodyId, BodyId) -> D, turn_off: fn(&mut Joint<&mut World, D::Kind>)) {
        let (mut world, post, load) = post_and_crate();
        let joint = world.create_joint(&def(post, load)).unwrap();
        world.run(180);
        assert_near(world.joint(joint).unwrap().force().y, 10.0, 0.05);
        turn_off(&mut world.joint_mut(joint).unwrap());
        world.run(30);
        assert_near(world.body(load).unwrap().linear_velocity().y, -5.0, 0.01);
    }
    fn hanging(a: BodyId, b: BodyId) -> DistanceJointDef {
        DistanceJointDef::new(a, b).local_anchor_a([0.0, 1.0]).length(1.0)
    }
    falls_freely(|a, b| hanging(a, b).spring(0.0, 0.0).limits(0.0, 1.0), |rope| rope.set_limits_enabled(false));
    falls_freely(|a, b| hanging(a, b).spring(2.0, 1.0), |spring| spring.set_spring(0.0, 0.0));
    falls_freely(hanging, |rod| rod.set_spring_enabled(true));
    falls_freely(|a, b| PrismaticJointDef::new(a, b).axis(Vec2::Y).spring(2.0, 1.0), |it| it.set_spring(0.0, 0.0));
    falls_freely(|a, b| WheelJointDef::new(a, b).axis(Vec2::Y), |it| it.set_spring(0.0, 0.0));
    falls_freely(
        |a, b| MotorJointDef::new(a, b).linear_motor(Vec2::ZERO, 50.0),
        |it| it.set_linear_motor(Vec2::ZERO, 0.0),
    );
    falls_freely(
        |a, b| MotorJointDef::new(a, b).linear_spring(2.0, 1.0).max_spring_force(50.0),
        |it| it.set_max_spring_force(0.0),
    );
}

#[test]
fn a_sleeping_joint_keeps_its_load_through_steps_of_other_lengths() {
    let (mut world, post, load) = post_and_crate();
    world.body_mut(load).unwrap().set_sleep_enabled(true);
    let weld = world.create_joint(&WeldJointDef::new(post, load).anchor(at(-0.5, 0.0))).unwrap();
    world.run(60);
    for (dt, sub_steps) in [(DT, 4), (1.0 / 30.0, 4), (0.0, 4), (DT, 1)] {
        world.step(dt, sub_steps);
        assert_near(world.joint(weld).unwrap().force().y, 10.0, 0.01);
        assert_near(world.joint(weld).unwrap().torque(), 5.0, 0.01);
    }
}
