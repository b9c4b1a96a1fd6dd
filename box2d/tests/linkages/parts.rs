use crate::*;

/// Wheels of 1 kg and a radius of 1 m, each on its own axle.
fn wheels<const N: usize>(world: &mut World) -> [(BodyId, JointId<RevoluteJoint>); N] {
    let frame = ground(world);
    std::array::from_fn(|index| {
        let wheel = weighing(world, dynamic(3.0 * index as f64, 0.0), disc(1.0), 1.0);
        (wheel, world.create_joint(&RevoluteJointDef::new(frame, wheel)).unwrap())
    })
}

#[test]
fn a_train_of_gears_keeps_its_ratios_and_passes_torque_on() {
    for rate in RATES {
        let mut world = space();
        let [(_, first), (_, second), (output, third)] = wheels(&mut world);
        let gear = world.create_joint(&GearJointDef::new(first, second, 10.0)).unwrap();
        world.create_joint(&GearJointDef::new(second, third, -5.0)).unwrap();
        world.joint_mut(first).unwrap().set_motor(200.0, 1e3);
        world.joint_mut(first).unwrap().set_motor_enabled(true);
        for _ in 0..20 * rate {
            world.body_mut(output).unwrap().apply_torque(100.0);
            world.step(1.0 / rate as f32, 4);
        }
        let [a, b, c] = [first, second, third].map(|joint| f64::from(world.joint(joint).unwrap().angle()));
        assert!(a > 3980.0);
        assert_near(b, -a / 10.0, 1e-3);
        assert_near(c, -a / 50.0, 1e-3);
        assert_near(world.joint(first).unwrap().motor_torque(), 2.0, 0.05);
        assert_near(world.joint(gear).unwrap().torque(), -20.0, 0.3);
    }
}

#[test]
fn a_falling_rack_spins_its_pinion() {
    let mut world = earth();
    let [(_, axle)] = wheels(&mut world);
    let (rail, rack) = (ground(&mut world), weighing(&mut world, dynamic(1.0, 0.0), plank(0.1, 2.0), 2.0));
    let slider = world.create_joint(&PrismaticJointDef::new(rail, rack).axis([0.0, 1.0])).unwrap();
    let gear = world.create_joint(&GearJointDef::new(axle, slider, -1.0)).unwrap();
    world.run(60);
    // 20 N move 2 kg and the wheel's 0.5.
    assert_near(velocity(&world, rack).y, -8.0, 0.01);
    assert_near(world.joint(axle).unwrap().angle(), world.place(rack).y, 1e-3);
    assert_near(world.joint(gear).unwrap().force().y, 4.0, 0.01);
}

#[test]
fn gears_on_a_free_frame_make_no_angular_momentum() {
    let mut world = space();
    let frame = weighing(&mut world, dynamic(0.0, 0.0), plank(2.0, 0.2), 3.0);
    let [a, b] = [-1.0, 1.0].map(|x| weighing(&mut world, dynamic(x, 0.0), disc(0.8), 1.0));
    // The second has its bodies the other way round.
    let driven = world.create_joint(&RevoluteJointDef::new(frame, a).motor(10.0, 50.0)).unwrap();
    let idle = hinge(&mut world, b, frame, at(1.0, 0.0));
    world.create_joint(&GearJointDef::new(driven, idle, 2.0)).unwrap();
    world.run(300);
    let of = |body: Body<&World>| {
        let arm = body.center_of_mass() - Position::ORIGIN;
        body.inertia() * body.angular_velocity() + body.mass() * arm.cross(body.linear_velocity())
    };
    assert_near(moving(&world).map(of).sum::<f32>(), 0.0, 0.002);
    assert_near(world.joint(idle).unwrap().angle(), (-world.joint(driven).unwrap().angle() / 2.0).into(), 1e-3);
}

#[test]
fn a_gear_changes_its_ratio_from_where_it_stands_and_sleeps_as_one() {
    let mut world = space();
    let [(first, a), (second, b)] = wheels(&mut world);
    let gear = world.create_joint(&GearJointDef::new(a, b, 1.0)).unwrap();
    world.joint_mut(a).unwrap().set_servo(true);
    world.joint_mut(a).unwrap().set_motor(20.0, 100.0);
    world.joint_mut(a).unwrap().set_motor_enabled(true);
    for (ratio, target, angle) in [(1.0, 10.0, -10.0), (4.0, 18.0, -12.0)] {
        world.joint_mut(gear).unwrap().set_ratio(ratio);
        world.joint_mut(a).unwrap().set_target_angle(target);
        world.run(180);
        assert_near(world.joint(b).unwrap().angle(), angle, 1e-3);
        assert!([first, second].iter().all(|&wheel| !world.body(wheel).unwrap().is_awake()));
    }
}

#[test]
fn a_gear_goes_with_any_of_its_joints_or_bodies() {
    for what in 0..4 {
        let mut world = space();
        let [(wheel, a), (_, b)] = wheels(&mut world);
        let gears = [2.0, 2.0].map(|ratio| world.create_joint(&GearJointDef::new(a, b, ratio)).unwrap());
        world.run(2);
        match what {
            0 => world.destroy_joint(b).unwrap(),
            1 => world.destroy_body(wheel).unwrap(),
            2 => world.destroy_body(world.joint(a).unwrap().body_a()).unwrap(),
            _ => {
                world.joint_mut(a).unwrap().set_break_force(1.0);
                world.body_mut(wheel).unwrap().set_linear_velocity([5.0, 0.0]);
            }
        }
        world.run(2);
        assert!(gears.iter().all(|&gear| world.joint(gear).is_err()));
        assert_eq!(world.counters().joints, usize::from(what != 2));
    }
}

#[test]
fn bad_arguments_are_refused_by_name() {
    let mut world = space();
    let [(first, a), (second, b)] = wheels(&mut world);
    let welded = weld(&mut world, first, second, at(0.0, 0.0));
    let before = world.state_hash();
    let pulley = PulleyJointDef::new(first, second);
    let over = pulley.clone().over(at(0.0, 1.0), at(3.0, 1.0));
    let errors = [
        (world.create_joint(&GearJointDef::new(a, b, 0.0)).err(), "`ratio`"),
        (world.create_joint(&GearJointDef::new(a, b, f32::NAN)).err(), "`ratio`"),
        (world.create_joint(&GearJointDef::new(a, a, 1.0)).err(), "different joints"),
        (world.create_joint(&GearJointDef::new(a, welded, 1.0)).err(), "`joint_b` is of the kind Weld"),
        (world.create_joint(&pulley).err(), "`over`"),
        (world.create_joint(&pulley.clone().over(at(f64::NAN, 0.0), at(0.0, 0.0))).err(), "`over`"),
        (world.create_joint(&over.clone().ratio(-1.0)).err(), "`ratio`"),
        (world.create_joint(&over.clone().length(-1.0)).err(), "`length`"),
        (world.create_joint(&over.break_force(-1.0)).err(), "`break_force`"),
        (world.create_joint(&FrictionJointDef::new(first, second).max_side_force(-1.0)).err(), "`max_side_force`"),
        (world.create_joint(&DistanceJointDef::new(first, second).stiffness(1.0, -1.0)).err(), "`damping`"),
        (world.create_joint(&DistanceJointDef::new(first, second).winch(1.0, -1.0)).err(), "`winch.max_force`"),
        (world.create_joint(&RevoluteJointDef::new(first, second).servo(0.0, 1.0, -1.0)).err(), "`servo.max_effort`"),
    ];
    for (error, name) in errors {
        let message = error.expect(name).to_string();
        assert!(message.contains(name), "{message}");
    }
    assert_eq!(world.state_hash(), before);
}

#[test]
fn a_block_and_tackle_follows_newton_and_its_rope_only_pulls() {
    for (ratio, mass, site) in [(1.0_f32, 3.0_f32, 0), (2.0, 2.0, 1), (4.0, 1000.0, 0)] {
        let (mut world, site) = (earth(), sites()[site]);
        let [left, right] = [-1.0, 1.0].map(|x| site.translated(x, 0.0));
        let [a, b] = [(left, 1.0), (right, mass)]
            .map(|(place, mass)| weighing(&mut world, BodyDef::dynamic().position(place), disc(0.2), mass));
        let def = PulleyJointDef::new(a, b).over(left.translated(0.0, 30.0), right.translated(0.0, 30.0)).ratio(ratio);
        let rope = world.create_joint(&def).unwrap();
        world.run(30);
        let fall = 10.0 * (mass - ratio) / (mass + ratio * ratio);
        assert_near(velocity(&world, b).y, (-0.5 * fall).into(), 0.005);
        assert_near(velocity(&world, a).y, (0.5 * fall * ratio).into(), 0.02);
        assert_near(world.joint(rope).unwrap().force().y / mass, (10.0 - fall).into(), 0.01);
        world.body_mut(b).unwrap().set_linear_velocity([0.0, 20.0]);
        let before = velocity(&world, a).y;
        world.run(6);
        assert_near(velocity(&world, a).y, f64::from(before) - 1.0, 0.001);
    }
}

#[test]
fn friction_stops_a_puck_in_a_straight_line_whichever_way_it_goes() {
    for (degrees, rate) in [(0.0_f32, 60), (20.0, 30), (45.0, 60), (200.0, 144)] {
        let (mut world, way) = (space(), Rotation::from_radians(degrees.to_radians()) * Vec2::X);
        let thrown = dynamic(0.0, 0.0).linear_velocity(way * 10.0).angular_velocity(2.0);
        let (ice, puck) = (ground(&mut world), weighing(&mut world, thrown, disc(1.0), 2.0));
        let joint = world.create_joint(&FrictionJointDef::new(ice, puck).max_force(10.0).max_torque(1.0)).unwrap();
        run_for(&mut world, 1.0, rate);
        assert!((world.joint(joint).unwrap().force() + way * 10.0).length() < 0.1);
        run_for(&mut world, 3.0, rate);
        assert!((world.place(puck) - Position::ORIGIN - way * 10.0).length() < 0.06, "{:?}", world.place(puck));
        assert_near(world.body(puck).unwrap().rotation().radians(), 2.0, 0.02);
        assert!(!world.body(puck).unwrap().is_awake());
    }
}

#[test]
fn friction_carries_a_crate_round_on_a_turntable() {
    let mut world = space();
    let table = world.create_body(&BodyDef::kinematic().angular_velocity(1.0)).unwrap();
    let load = world.add(dynamic(3.0, 0.0).linear_velocity([0.0, 3.0]), square(0.5));
    world.create_joint(&FrictionJointDef::new(table, load).max_force(4.0).max_torque(5.0)).unwrap();
    world.run(600);
    let place = world.body(table).unwrap().local_point(world.place(load));
    assert!((place - Vec2::new(3.0, 0.0)).length() < 0.02, "{place:?}");
}

#[test]
fn a_car_on_tyres_follows_its_steering_until_it_is_too_fast() {
    for (speed, grips) in [(5.0, true), (30.0, false)] {
        let mut world = space();
        let start = dynamic(0.0, 0.0).linear_velocity([speed, 0.0]);
        let (road, car) = (ground(&mut world), weighing(&mut world, start, plank(2.0, 1.0), 1000.0));
        for (x, steering) in [(-1.5, 0.0), (1.5, 0.3)] {
            let tyre = FrictionJointDef::new(road, car).anchor(at(x, 0.0)).max_force(20.0).max_side_force(5000.0);
            world.create_joint(&tyre.axis(Rotation::from_radians(steering) * Vec2::X)).unwrap();
        }
        world.run(120);
        let car = world.body(car).unwrap();
        let forward = car.linear_velocity().dot(car.rotation() * Vec2::X);
        assert_eq!((car.angular_velocity() * 3.0 / forward - 0.3_f32.tan()).abs() < 0.01, grips);
        assert!(car.linear_velocity().length() > 0.5 * speed);
    }
}

#[test]
fn a_fast_motor_on_a_free_body_makes_no_angular_momentum() {
    let mut world = space();
    let hull = weighing(&mut world, dynamic(0.0, 0.0), plank(1.5, 0.3), 200.0);
    let rotor = weighing(&mut world, dynamic(0.0, 0.0), disc(0.1), 1.0);
    world.create_joint(&RevoluteJointDef::new(hull, rotor).motor(500.0, 20.0)).unwrap();
    world.run(160);
    assert_near(world.body(rotor).unwrap().angular_velocity(), 500.0, 0.1);
    assert_near(moving(&world).map(|body| body.inertia() * body.angular_velocity()).sum::<f32>(), 0.0, 0.01);
}
