use crate::*;

/// A chain of 5 m from the origin, at an angle from straight down, with links of 1 kg. Gives its load.
fn chain(world: &mut World, links: u32, load: f32, degrees: f64, of_rods: bool) -> BodyId {
    let (sin, cos) = degrees.to_radians().sin_cos();
    let point = |part: f64| at(5.0 * sin * part / f64::from(links), -5.0 * cos * part / f64::from(links));
    let turn = Rotation::from_radians(degrees.to_radians() as f32);
    let mut last = ground(world);
    for link in (0..links).map(f64::from) {
        let (place, half) = (point(link + if of_rods { 1.0 } else { 0.5 }), 2.5 / links as f32);
        let body = weighing(world, BodyDef::dynamic().position(place).rotation(turn), plank(0.02, half), 1.0);
        match of_rods {
            true => _ = rod(world, last, body),
            false => _ = hinge(world, last, body, point(link)),
        }
        last = body;
    }
    let end = point(links.into());
    let weight = weighing(world, BodyDef::dynamic().position(end), disc(0.3), load);
    hinge(world, last, weight, end);
    weight
}

fn stretch(world: &World) -> f64 {
    world.joints().map(|joint| f64::from(joint.linear_separation())).sum::<f64>() / 5.0
}

#[test]
fn a_chain_holds_a_heavy_load_and_swings_on() {
    for (links, load, rate, of_rods) in [
        (20, 100.0, 60, false),
        (20, 1e3, 60, false),
        (20, 1e3, 30, false),
        (20, 1e3, 144, false),
        (100, 1e3, 60, false),
        (3, 1e3, 60, false),
        (20, 1e4, 60, false),
        (20, 1e3, 60, true),
        (20, 1e3, 30, true),
    ] {
        let mut world = earth();
        let weight = chain(&mut world, links, load, 37.0, of_rods);
        let (_, worst) = range_over(&mut world, 15.0, rate, stretch);
        let (_, swing) = range_over(&mut world, 5.0, rate, |world| world.place(weight).x.abs());
        assert!(worst < 0.01, "{links} links, {load} kg, {rate} Hz: {worst}");
        assert_near(swing, 3.0, 0.3);
    }
}

#[test]
fn a_chain_that_is_let_go_level_holds() {
    for (links, load, rate, of_rods) in [
        (20, 1.0, 60, false),
        (20, 100.0, 60, false),
        (20, 1e3, 60, false),
        (20, 1e3, 30, false),
        (100, 1e3, 60, false),
        (20, 1e3, 60, true),
    ] {
        let mut world = earth();
        chain(&mut world, links, load, 90.0, of_rods);
        let most = 0.01 * 50.0 * f64::from(load + links as f32);
        let (_, worst) = range_over(&mut world, 20.0, rate, |world| {
            assert!(energy(world) < most, "{links} links, {load} kg, {rate} Hz");
            stretch(world)
        });
        assert!(worst < 0.03, "{links} links, {load} kg, {rate} Hz: {worst}");
    }
}

#[test]
fn a_slack_chain_catches_a_heavy_load() {
    for load in [100.0, 1e3] {
        let mut world = earth();
        let weight = chain(&mut world, 20, load, 150.0, false);
        let had = energy(&world);
        let (_, worst) = range_over(&mut world, 6.0, 60, |world| {
            assert!(energy(world) < 1.02 * had);
            world.place(weight).distance(Position::ORIGIN)
        });
        assert!(worst < 5.15, "{worst}");
    }
}

#[test]
fn a_pendulum_keeps_its_swing() {
    for (links, rate) in [(1, 30), (1, 60), (2, 60)] {
        let mut world = earth();
        chain(&mut world, links, 1.0, 60.0, false);
        let had = energy(&world);
        run_for(&mut world, 30.0, rate);
        assert_near(energy(&world), had, 0.05 * had.abs());
    }
}

#[test]
fn a_welded_beam_does_not_droop() {
    for (planks, sub_steps) in [(10, 4), (10, 16), (10, 1), (50, 4)] {
        let mut world = earth();
        let (mut last, mut welds) = (ground(&mut world), Vec::new());
        for index in (0..planks).map(f64::from) {
            let body = world.add(dynamic(index + 0.5, 0.0), plank(0.5, 0.1));
            welds.push(weld(&mut world, last, body, at(index, 0.0)));
            last = body;
        }
        (0..120).for_each(|_| world.step(DT, sub_steps));
        assert_near(world.place(last).y, 0.0, 0.02);
        let (root, weight) = (world.joint(welds[0]).unwrap(), 2.0 * f64::from(planks));
        assert_near(root.force().y, weight, 0.01 * weight);
        assert_near(root.torque(), weight * f64::from(planks) / 2.0, 0.01 * weight * f64::from(planks));
    }
}

#[test]
fn a_truss_carries_its_load_with_the_forces_of_statics() {
    for (rate, is_braced_twice) in [(30, false), (60, false), (144, false), (60, true)] {
        let mut world = earth();
        let land = ground(&mut world);
        let mut node = |x: f64, y: f64, mass| weighing(&mut world, dynamic(x, y), disc(0.1), mass);
        let lower: Vec<_> =
            (0..=10).map(|i| node(2.0 * f64::from(i), 0.0, if i == 5 { 1010.0 } else { 10.0 })).collect();
        let upper: Vec<_> = (0..10).map(|i| node(2.0 * f64::from(i) + 1.0, 1.5, 10.0)).collect();
        hinge(&mut world, land, lower[0], at(0.0, 0.0));
        let roller = WheelJointDef::new(land, lower[10]).axis([1.0, 0.0]).spring_enabled(false);
        world.create_joint(&roller).unwrap();
        let chords: Vec<_> = upper.windows(2).map(|pair| rod(&mut world, pair[0], pair[1])).collect();
        let mut diagonals = Vec::new();
        for bay in 0..10 {
            rod(&mut world, lower[bay], lower[bay + 1]);
            diagonals.push(rod(&mut world, lower[bay], upper[bay]));
            rod(&mut world, upper[bay], lower[bay + 1]);
        }
        if is_braced_twice {
            rod(&mut world, upper[4], upper[5]);
        }
        let (lowest, _) = range_over(&mut world, 3.0, rate, |world| world.place(lower[5]).y);
        assert!(lowest > -0.03, "{lowest}");
        // By sections. Each end bears half of all but the two nodes on the supports.
        let bearing = (1000.0 + 190.0) * 10.0 / 2.0;
        let moment = bearing * 10.0 - 100.0 * (1..=9).map(f64::from).sum::<f64>();
        let (chord, diagonal) =
            (moment / 1.5 / if is_braced_twice { 2.0 } else { 1.0 }, bearing * 3.25_f64.sqrt() / 1.5);
        assert_near(world.joint(chords[4]).unwrap().force().x, chord, 0.01 * chord);
        assert_near(world.joint(diagonals[0]).unwrap().force().length(), diagonal, 0.01 * diagonal);
    }
}

#[test]
fn a_welded_station_keeps_its_energy() {
    for rate in RATES {
        let mut world = space();
        let hub = world.add(dynamic(0.0, 0.0), disc(5.0));
        let mut last = hub;
        for (x, y) in [(1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0)] {
            let def = dynamic(10.0 * x, 10.0 * y).rotation(Rotation::from_radians(f64::atan2(y, x) as f32));
            last = weighing(&mut world, def, plank(5.0, 4.0), 80.0);
            weld(&mut world, hub, last, at(5.0 * x, 5.0 * y));
        }
        world.body_mut(last).unwrap().set_linear_velocity([20.0, 3.0]);
        run_for(&mut world, 0.1, rate);
        let had = energy(&world);
        let (least, most) = range_over(&mut world, 60.0, rate, energy);
        assert!(most < 1.001 * had && least > 0.99 * had, "{had} {least} {most}");
    }
}

#[test]
fn a_welded_rotor_keeps_spinning() {
    for (spin, rate) in [(10.0, 30), (10.0, 60), (60.0, 60)] {
        let mut world = space();
        let arm = |x: f32| dynamic(x.into(), 0.0).linear_velocity([0.0, spin * x]).angular_velocity(spin);
        let [a, b] = [-1.0, 1.0].map(|x| world.add(arm(x), plank(1.0, 0.1)));
        weld(&mut world, a, b, at(0.0, 0.0));
        run_for(&mut world, 20.0, rate);
        assert_near(world.body(a).unwrap().angular_velocity(), spin.into(), 0.02 * f64::from(spin));
        assert!(widest_gap(&world) < 0.005);
    }
}

#[test]
fn a_rocket_of_welded_parts_stays_straight() {
    let mut world = earth();
    let masses = (0..40).map(|part| if part % 2 == 0 { 10.0 } else { 100.0 });
    let parts: Vec<_> =
        masses.zip(0..).map(|(mass, y)| weighing(&mut world, dynamic(0.0, f64::from(y)), square(0.5), mass)).collect();
    for (pair, y) in parts.windows(2).zip(0..) {
        weld(&mut world, pair[0], pair[1], at(0.0, f64::from(y) + 0.5));
    }
    for _ in 0..600 {
        let mut engine = world.body_mut(parts[0]).unwrap();
        engine.apply_force(engine.rotation() * Vec2::new(0.001, 1.0) * 66_000.0);
        world.step(DT, 4);
        let nose = world.body(parts[0]).unwrap().local_point(world.place(parts[39]));
        assert!((nose - Vec2::new(0.0, 39.0)).length() < 0.05, "{nose:?}");
    }
    assert_near(velocity(&world, parts[20]).y, 200.0, 2.0);
}

#[test]
fn a_stiff_arm_rests() {
    for (uses_motors, rate) in [(false, 60), (true, 60), (false, 30), (true, 30)] {
        let mut world = earth();
        let (mut last, mut joints) = (ground(&mut world), Vec::new());
        for x in [0.0, 1.0, 2.0] {
            let link = world.add(dynamic(x + 0.5, 0.0), plank(0.5, 0.125));
            let def = RevoluteJointDef::new(last, link).anchor(at(x, 0.0));
            joints.push(
                world.create_joint(&if uses_motors { def.motor(0.0, 1e4) } else { def.spring(200.0, 1.0) }).unwrap(),
            );
            last = link;
        }
        for _ in 0..600 {
            for &joint in joints.iter().filter(|_| uses_motors) {
                let mut joint = world.joint_mut(joint).unwrap();
                joint.set_motor_speed(-10.0 * joint.angle());
            }
            world.step(1.0 / rate as f32, 4);
            assert!(world.place(last).distance(at(2.5, 0.0)) < 0.04);
        }
        assert!(velocity(&world, last).length() < 0.001);
    }
}

#[test]
fn a_locked_axis_holds_against_any_joint() {
    for load in [2.0, 1000.0] {
        let mut world = earth();
        let locks = MotionLocks { y: true, ..MotionLocks::default() };
        let trolley = weighing(&mut world, dynamic(0.0, 0.0).motion_locks(locks), square(0.2), 1.0);
        let weight = weighing(&mut world, dynamic(0.0, -2.0), disc(0.2), load);
        let cable = rod(&mut world, trolley, weight);
        let (lowest, _) = range_over(&mut world, 2.0, 60, |world| world.place(weight).y);
        assert_near(lowest, -2.0, 0.001);
        assert_near(world.joint(cable).unwrap().force().y, 10.0 * f64::from(load), 0.1 * f64::from(load));
    }
}

#[test]
fn each_constraint_tuning_takes_effect() {
    for hertz in [10.0, 200.0, 1000.0] {
        let mut world = World::new(&WorldDef::new().gravity([0.0, -1e4])).unwrap();
        let (hook, bob) = (ground(&mut world), world.add(dynamic(0.0, 0.0), disc(0.5)));
        world.create_joint(&RevoluteJointDef::new(hook, bob).constraint_tuning(hertz, 2.0)).unwrap();
        world.run(60);
        let sag = 1e4 / (std::f64::consts::TAU * f64::from(hertz)).powi(2);
        assert_near(-world.place(bob).y, sag, 0.05 * sag);
    }
}
