use crate::*;

/// How often in a second `read` swings, over ten swings.
fn frequency(world: &mut World, rate: u32, read: impl Fn(&World) -> f32) -> f64 {
    let (mut crossings, mut last) = (Vec::new(), read(world));
    for tick in 0..100 * rate {
        world.step(1.0 / rate as f32, 4);
        let now = read(world);
        if last > 0.0 && now <= 0.0 {
            crossings.push((f64::from(tick) + f64::from(last / (last - now))) / f64::from(rate));
        }
        if let [first, _, _, _, _, _, _, _, _, _, last] = crossings[..] {
            return 10.0 / (last - first);
        }
        last = now;
    }
    panic!("it has stopped swinging");
}

#[test]
fn a_door_swings_at_its_springs_frequency() {
    for (hertz, has_handle, rate) in [(1.0, false, 60), (1.0, true, 60), (5.0, false, 30), (0.3, true, 144)] {
        let mut world = space();
        let (frame, door) = (ground(&mut world), world.add(dynamic(1.0, 0.0), plank(1.0, 0.05)));
        if has_handle {
            let handle = weighing(&mut world, dynamic(2.0, 0.0), disc(0.1), 3.0);
            weld(&mut world, handle, door, at(2.0, 0.0));
        }
        let def = RevoluteJointDef::new(frame, door).anchor(at(0.0, 0.0)).spring(hertz, 0.0).target_angle(0.5);
        let joint = world.create_joint(&def).unwrap();
        let found = frequency(&mut world, rate, |world| world.joint(joint).unwrap().angle() - 0.5);
        assert_near(found, hertz.into(), 0.01 * f64::from(hertz));
    }
}

/// The engine solves this one, since it is damped.
#[test]
fn a_damped_limb_sags_as_its_frequency_says() {
    let mut world = earth();
    let (frame, limb) = (ground(&mut world), world.add(dynamic(0.5, 0.0), plank(0.5, 0.05)));
    let joint = world.create_joint(&RevoluteJointDef::new(frame, limb).anchor(at(0.0, 0.0)).spring(3.0, 0.7)).unwrap();
    world.run(120);
    let sag = 10.0 * 0.5 / (1.0 / 3.0 * (3.0 * std::f64::consts::TAU).powi(2));
    assert_near(world.joint(joint).unwrap().angle(), -sag, 0.03 * sag);
}

#[test]
fn two_free_halves_swing_at_their_springs_frequency() {
    let mut world = space();
    let [a, b] = [(-1.0, 1.0), (0.5, 0.5)].map(|(x, half)| world.add(dynamic(x, 0.0), plank(half, 0.1)));
    let def = RevoluteJointDef::new(a, b).anchor(at(0.0, 0.0)).spring(2.0, 0.0).target_angle(0.1);
    let joint = world.create_joint(&def).unwrap();
    assert_near(frequency(&mut world, 60, |world| world.joint(joint).unwrap().angle() - 0.1), 2.0, 0.02);
}

#[test]
fn a_slider_swings_at_its_springs_frequency_wherever_it_is_anchored() {
    let mut world = space();
    let (rail, block) = (ground(&mut world), world.add(dynamic(0.0, 2.0), square(0.5)));
    let def = PrismaticJointDef::new(rail, block).anchor(at(0.0, 0.0)).spring(2.0, 0.0).target_translation(0.5);
    let joint = world.create_joint(&def).unwrap();
    assert_near(frequency(&mut world, 60, |world| world.joint(joint).unwrap().translation() - 0.5), 2.0, 0.02);
}

#[test]
fn an_undamped_spring_keeps_its_swing() {
    for (hertz, rate) in [(2.0, 30), (2.0, 60), (2.0, 144), (7.0, 60)] {
        let mut world = space();
        let (wall, bob) = (ground(&mut world), world.add(dynamic(2.5, 0.0), disc(0.2)));
        world.create_joint(&DistanceJointDef::new(wall, bob).length(2.0).spring(hertz, 0.0)).unwrap();
        run_for(&mut world, 20.0, rate);
        let (least, most) = range_over(&mut world, 3.0, rate, |world| world.place(bob).x);
        assert_near(least, 1.5, 0.02);
        assert_near(most, 2.5, 0.02);
    }
}

#[test]
fn a_stiffness_is_in_newtons_a_metre_whatever_hangs_from_it() {
    for (mass, rate) in [(2.0, 60), (50.0, 30)] {
        let mut world = earth();
        let (hook, bob) = (ground(&mut world), weighing(&mut world, dynamic(0.0, -1.0), disc(0.2), mass));
        let spring = world.create_joint(&DistanceJointDef::new(hook, bob).stiffness(400.0, 0.0)).unwrap();
        let (sag, hertz) = (mass * 10.0 / 400.0, f64::from(400.0 / mass).sqrt() / std::f64::consts::TAU);
        assert_near(frequency(&mut world, rate, |world| world.place(bob).y as f32 + 1.0 + sag), hertz, 0.01 * hertz);
        world.joint_mut(spring).unwrap().set_stiffness(800.0, 2.0 * (800.0 * mass).sqrt());
        run_for(&mut world, 5.0, rate);
        assert_near(world.place(bob).y, -1.0 - f64::from(sag) / 2.0, 0.005);
        world.joint_mut(spring).unwrap().set_spring(1.0, 1.0);
        assert_eq!(world.joint(spring).unwrap().stiffness(), None);
    }
}

#[test]
fn a_damper_lets_a_load_down_at_a_steady_speed() {
    let mut world = earth();
    let (rail, block) = (ground(&mut world), weighing(&mut world, dynamic(0.0, 0.0), square(0.5), 4.0));
    let damper =
        world.create_joint(&PrismaticJointDef::new(rail, block).axis([0.0, 1.0]).stiffness(0.0, 80.0)).unwrap();
    world.run(120);
    assert_near(velocity(&world, block).y, -0.5, 0.005);
    assert_near(world.joint(damper).unwrap().force().y, 40.0, 0.4);
}
