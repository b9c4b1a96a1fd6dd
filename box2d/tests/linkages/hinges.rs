use crate::*;

fn arm(def: impl Fn(RevoluteJointDef) -> RevoluteJointDef) -> (World, JointId<RevoluteJoint>) {
    let mut world = space();
    let (post, arm) = (ground(&mut world), world.add(dynamic(0.5, 0.0), plank(0.5, 0.1)));
    let joint = world.create_joint(&def(RevoluteJointDef::new(post, arm).anchor(at(0.0, 0.0)))).unwrap();
    (world, joint)
}

#[test]
fn limits_hold_at_any_angle_against_any_motor() {
    for (limit, speed, torque) in [(3.1, 20.0, 1e3), (3.1, -20.0, f32::MAX), (20.0, 20.0, 1e9), (1.0, 300.0, 1e6)] {
        let (mut world, joint) = arm(|def| def.limits(-limit, limit).motor(speed, torque));
        let (_, most) = range_over(&mut world, 3.0, 60, |world| world.joint(joint).unwrap().angle().abs().into());
        assert_near(most, limit.into(), 0.01);
        assert_near(world.joint(joint).unwrap().angle(), limit.copysign(speed).into(), 0.01);
    }
}

#[test]
fn a_spring_goes_the_true_way_to_its_target() {
    let (mut world, joint) = arm(|def| def.limits(-2.0, 2.0).spring(2.0, 1.0).target_angle(-1.6));
    world.run(120);
    world.joint_mut(joint).unwrap().set_target_angle(1.6);
    world.run(120);
    assert_near(world.joint(joint).unwrap().angle(), 1.6, 0.01);

    let (mut world, joint) = arm(|def| def.spring(1.0, 1.0).turns(3).target_angle(-4.0));
    assert_near(world.joint(joint).unwrap().angle(), 3.0 * std::f64::consts::TAU, 1e-5);
    world.run(240);
    assert_near(world.joint(joint).unwrap().angle(), -4.0, 0.01);
}

#[test]
fn a_hinge_counts_its_turns_at_any_speed() {
    for (speed, rate) in [(5.0, 60), (-40.0, 60), (60.0, 30), (500.0, 60), (-2000.0, 30)] {
        for is_driven in [false, true] {
            let mut world = space();
            let start = dynamic(0.0, 0.0).angular_velocity(if is_driven { 0.0 } else { speed });
            let (post, wheel) = (ground(&mut world), world.add(start, disc(0.1)));
            let def = RevoluteJointDef::new(post, wheel).motor(speed, 1e6).motor_enabled(is_driven);
            let joint = world.create_joint(&def).unwrap();
            run_for(&mut world, 4.0, rate);
            assert_near(world.joint(joint).unwrap().angle(), 4.0 * f64::from(speed), 0.05);
            world.joint_mut(joint).unwrap().set_motor(0.0, 1e6);
            world.joint_mut(joint).unwrap().set_motor_enabled(true);
            run_for(&mut world, 2.0, rate);
            assert_near(world.joint(joint).unwrap().angle(), 4.0 * f64::from(speed), 0.05);
        }
    }
}
