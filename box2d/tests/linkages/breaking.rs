use crate::*;

/// Steps, and gives the joints that broke.
fn breaks(world: &mut World, ticks: u32) -> Vec<JointId> {
    let mut broken = Vec::new();
    for _ in 0..ticks {
        world.step(DT, 4);
        broken.extend(world.events().joints().iter().filter(|event| event.broke).map(|event| event.joint));
    }
    broken
}

/// The speeds of a ball of 100 kg at 10 m/s, and of the welded plank of 10 kg that it has hit.
fn wreck(break_force: f32, restitution: f32) -> ([f32; 2], usize) {
    let mut world = space();
    let wall = ground(&mut world);
    let board = world.add_with(dynamic(0.0, 0.0), ShapeDef::new().density(25.0), plank(0.1, 1.0)).0;
    world.create_joint(&WeldJointDef::new(wall, board).break_force(break_force)).unwrap();
    let iron = ShapeDef::new().density(100.0 / (0.25 * std::f32::consts::PI)).restitution(restitution);
    let ball = world.add_with(dynamic(-3.0, 0.0).linear_velocity([10.0, 0.0]), iron, disc(0.5)).0;
    let broken = breaks(&mut world, 40).len();
    assert_eq!(world.joints().count(), 1 - broken);
    ([ball, board].map(|body| velocity(&world, body).x), broken)
}

#[test]
fn a_weak_weld_does_not_stop_a_wrecking_ball() {
    let ([ball, board], broken) = wreck(100.0, 0.0);
    assert_eq!(broken, 1);
    assert_near(ball, 1000.0 / 110.0, 0.1);
    assert_near(100.0 * ball + 10.0 * board, 1000.0, 100.0 / 60.0);

    let ([ball, board], broken) = wreck(100.0, 0.5);
    assert_eq!(broken, 1);
    assert_near(ball, (1000.0 - 50.0) / 110.0, 0.05);
    assert_near(board, 1500.0 / 110.0, 0.1);
}

#[test]
fn a_strong_weld_does() {
    for restitution in [0.0, 0.5] {
        let ([ball, _], broken) = wreck(1e7, restitution);
        assert_eq!(broken, 0);
        assert_near(ball, -10.0 * f64::from(restitution), 0.3);
    }
}

#[test]
fn each_kind_breaks_just_above_its_limit_and_passes_on_no_more() {
    fn make<K>(world: &mut World, def: JointDefOf<K>, limit: f32) -> JointId
    where
        JointDefOf<K>: JointDef,
    {
        world.create_joint(&def.break_force(limit).tag(7)).unwrap().untyped()
    }
    for kind in 0..8 {
        for limit in [5.0, 9.9, 10.1] {
            let mut world = earth();
            let (a, b) = (ground(&mut world), weighing(&mut world, dynamic(0.0, -1.0), disc(0.2), 1.0));
            let joint = match kind {
                0 => make(&mut world, DistanceJointDef::new(a, b), limit),
                1 => make(&mut world, RevoluteJointDef::new(a, b), limit),
                2 => make(&mut world, WeldJointDef::new(a, b), limit),
                3 => make(&mut world, PrismaticJointDef::new(a, b), limit),
                4 => make(&mut world, WheelJointDef::new(a, b).axis([1.0, 0.0]), limit),
                5 => make(&mut world, MotorJointDef::new(a, b).linear_motor([0.0, 0.0], 1e3), limit),
                6 => make(&mut world, PulleyJointDef::new(a, b).over(at(3.0, 0.0), at(0.0, 2.0)), limit),
                _ => make(&mut world, FrictionJointDef::new(a, b).max_force(1e3), limit),
            };
            let broken = breaks(&mut world, 1);
            if limit > 10.0 {
                assert_eq!((broken, breaks(&mut world, 60)), (vec![], vec![]), "kind {kind}");
                continue;
            }
            assert_eq!((broken, world.events().joints()[0].tag), (vec![joint], 7), "kind {kind}");
            assert!(world.joint(joint).is_err());
            assert_near(-velocity(&world, b).y, f64::from(10.0 * DT - limit * DT / 4.0), 1e-3);
        }
    }
}

#[test]
fn a_beam_breaks_where_its_torque_is_greatest() {
    let mut world = earth();
    let (mut last, mut welds) = (ground(&mut world), Vec::new());
    for x in (0..10).map(f64::from) {
        let body = world.add(dynamic(x + 0.5, 0.0), plank(0.5, 0.1));
        welds.push(weld(&mut world, last, body, at(x, 0.0)));
        last = body;
    }
    world.run(120);
    welds.iter().for_each(|&joint| world.joint_mut(joint).unwrap().set_break_torque(50.0));
    assert_eq!(breaks(&mut world, 60), [welds[0].untyped()]);
}

#[test]
fn a_jerk_does_not_shatter_a_chain() {
    let mut world = earth();
    let mut last = ground(&mut world);
    for y in (0..30).map(f64::from) {
        let link = weighing(&mut world, dynamic(0.0, -y - 0.5), plank(0.05, 0.5), if y < 29.0 { 0.1 } else { 20.0 });
        world.create_joint(&RevoluteJointDef::new(last, link).anchor(at(0.0, -y)).break_force(1000.0)).unwrap();
        last = link;
    }
    assert_eq!(breaks(&mut world, 10), []);
    world.body_mut(last).unwrap().set_linear_velocity([0.0, -10.0]);
    // The top bears the most. The chain's own inertia may then break the bottom.
    assert!((1..=2).contains(&breaks(&mut world, 30).len()));
}

#[test]
fn a_net_tears_only_where_it_is_pulled() {
    let mut world = earth();
    let (rail, size) = (ground(&mut world), 30);
    let place = |index: usize| at((index % size) as f64, -((index / size) as f64));
    let knots: Vec<_> =
        (0..size * size).map(|i| weighing(&mut world, BodyDef::dynamic().position(place(i)), disc(0.2), 0.1)).collect();
    for (index, &knot) in knots.iter().enumerate() {
        let above = if index < size { rail } else { knots[index - size] };
        let up = place(index).translated(0.0, 1.0);
        world.create_joint(&DistanceJointDef::new(above, knot).anchors(up, place(index)).break_force(200.0)).unwrap();
        if index % size > 0 {
            world.create_joint(&DistanceJointDef::new(knots[index - 1], knot).break_force(200.0)).unwrap();
        }
    }
    assert_eq!(breaks(&mut world, 30), []);
    let corner = knots[size * size - 1];
    world.body_mut(corner).unwrap().set_linear_velocity([100.0, -100.0]);
    let torn = breaks(&mut world, 10).len();
    assert!((2..=4).contains(&torn), "{torn}");
    assert_eq!(world.body(corner).unwrap().joints(), []);
}

#[test]
fn a_threshold_reports_and_holds() {
    let mut world = earth();
    let (a, b) = (ground(&mut world), world.add(dynamic(0.0, 0.0), square(0.5)));
    let joint = world.create_joint(&WeldJointDef::new(a, b).force_threshold(9.0)).unwrap();
    world.run(2);
    assert!(matches!(world.events().joints(), [event] if event.joint == joint.untyped() && !event.broke));
}
