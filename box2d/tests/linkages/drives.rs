use crate::*;

#[test]
fn a_servo_reaches_its_target_without_overshooting() {
    for (load, torque, rate) in [(1.0, 100.0, 60), (50.0, 100.0, 60), (50.0, 1e9, 30), (1000.0, 2000.0, 144)] {
        let mut world = space();
        let (post, arm) = (ground(&mut world), weighing(&mut world, dynamic(0.5, 0.0), plank(0.5, 0.1), 1.0));
        let weight = weighing(&mut world, dynamic(1.0, 0.0), disc(0.2), load);
        weld(&mut world, arm, weight, at(1.0, 0.0));
        let servo = world.create_joint(&RevoluteJointDef::new(post, arm).anchor(at(0.0, 0.0)).servo(7.0, 3.0, torque));
        let servo = servo.unwrap();
        let (_, most) = range_over(&mut world, 6.0, rate, |world| {
            assert!(world.body(arm).unwrap().angular_velocity().abs() < 3.01);
            assert!(world.joint(servo).unwrap().motor_torque().abs() < 1.001 * torque);
            world.joint(servo).unwrap().angle().into()
        });
        assert_near(most, 7.0, 0.01);
        assert_near(world.joint(servo).unwrap().angle(), 7.0, 0.001);
        assert!(!world.body(arm).unwrap().is_awake());
        world.joint_mut(servo).unwrap().set_target_angle(6.0);
        run_for(&mut world, 3.0, rate);
        assert_near(world.joint(servo).unwrap().angle(), 6.0, 0.001);
    }
}

#[test]
fn a_servo_holds_a_weight_up_to_its_greatest_effort() {
    for (force, height) in [(150.0, 2.0), (90.0, -0.5 * 1.0 * 9.0)] {
        let mut world = earth();
        let (shaft, lift) = (ground(&mut world), weighing(&mut world, dynamic(0.0, 0.0), square(0.5), 10.0));
        world.create_joint(&PrismaticJointDef::new(shaft, lift).axis([0.0, 1.0]).servo(2.0, 5.0, force)).unwrap();
        world.run(180);
        assert_near(world.place(lift).y, height, 0.01);
    }
}

fn crane(speed: f32, max_force: f32) -> (World, BodyId, JointId<DistanceJoint>) {
    let mut world = earth();
    let (jib, load) = (ground(&mut world), weighing(&mut world, dynamic(0.0, -5.0), disc(0.2), 100.0));
    let winch = world.create_joint(&DistanceJointDef::new(jib, load).winch(speed, max_force)).unwrap();
    (world, load, winch)
}

#[test]
fn a_winch_lifts_lowers_and_stalls() {
    for (speed, max_force, height) in [(-1.0, 1e4, -3.0), (1.0, 0.0, -7.0), (-1.0, 900.0, -5.0), (-9.0, 1100.0, -3.0)] {
        let (mut world, load, winch) = crane(speed, max_force);
        world.run(120);
        assert_near(world.place(load).y, height, 0.01);
        assert_near(world.joint(winch).unwrap().limits().1, -height, 0.06);
    }
}

#[test]
fn a_winchs_rope_never_pushes() {
    let (mut world, load, winch) = crane(0.5, 1e4);
    world.body_mut(load).unwrap().set_linear_velocity([0.0, 5.0]);
    world.run(30);
    assert_near(world.place(load).y, -5.0 + 1.25, 0.02);
    assert_eq!(world.joint(winch).unwrap().force(), Vec2::ZERO);
}

#[test]
fn a_winch_takes_in_slack_while_its_load_rests_and_stops_at_its_lower_limit() {
    let mut world = earth();
    let (floor, load) =
        (world.floor(), world.add(dynamic(0.0, 0.5).linear_damping(1.0).angular_damping(1.0), square(0.5)));
    let rope = DistanceJointDef::new(floor, load).anchors(at(0.0, 5.5), at(0.0, 0.5)).collide_connected(true);
    let winch = world.create_joint(&rope.limits(2.0, 9.0).winch(-1.0, 100.0)).unwrap();
    world.run(300);
    assert_near(world.place(load).y, 1.5, 0.01);
    world.run(900);
    assert_near(world.place(load).y, 3.5, 0.01);
    assert!(!world.body(load).unwrap().is_awake());
    world.joint_mut(winch).unwrap().set_motor_speed(1.0);
    world.run(240);
    assert_near(world.place(load).y, 0.5, 0.01);
}

#[test]
fn upstreams_step_refuses_what_it_lacks_by_name() {
    let mut world = upstream(WorldDef::new());
    let (a, b) = (ground(&mut world), world.add(dynamic(0.0, 0.0), disc(0.5)));
    let def = RevoluteJointDef::new(a, b);
    for (def, name) in [
        (def.clone().break_force(1.0), "`break_force`"),
        (def.clone().servo(1.0, 1.0, 1.0), "`servo`"),
        (def.clone().stiffness(1.0, 1.0), "`stiffness`"),
        (def.clone().limits(0.0, 4.0), "limits"),
    ] {
        assert!(world.create_joint(&def).unwrap_err().to_string().contains(name));
    }
    assert!(world.create_joint(&FrictionJointDef::new(a, b)).unwrap_err().to_string().contains("upstream_step"));
    let joint = world.create_joint(&def).unwrap();
    assert!(panic_of(|| world.joint_mut(joint).unwrap().set_break_torque(1.0)).contains("upstream_step"));
    assert_eq!((world.joints().count(), world.joint(joint).unwrap().break_torque()), (1, f32::MAX));
}
