//! Machines work with rollback, files, scenes, replays, workers and drawing.

use crate::*;

/// One of each part in motion, a weld that breaks at about tick 90, and a wheel that the engine solves.
fn workshop(def: WorldDef) -> World {
    let mut world = World::new(&def.id_space(1)).unwrap();
    let frame = world.floor();
    let [small, large, idle] =
        [0.0, 3.0, 6.0].map(|x| world.add(dynamic(x, 5.0).angular_velocity(x as f32), disc(1.0)));
    let rack = world.add(dynamic(9.0, 5.0), plank(0.1, 1.0));
    // This leaves the first id to a gear, ahead of its joints.
    let spare = hinge(&mut world, frame, rack, at(9.0, 5.0));
    let input = world.create_joint(&RevoluteJointDef::new(frame, small).servo(100.0, 12.0, 500.0)).unwrap();
    let output = world.create_joint(&RevoluteJointDef::new(frame, large).stiffness(2.0, 0.5)).unwrap();
    let slider = world.create_joint(&PrismaticJointDef::new(frame, rack).axis([0.0, 1.0])).unwrap();
    hinge(&mut world, frame, idle, at(6.0, 5.0));
    world.destroy_joint(spare).unwrap();
    world.create_joint(&GearJointDef::new(input, output, 3.0).tag(1)).unwrap();
    world.create_joint(&GearJointDef::new(output, slider, 8.0).break_torque(1e5)).unwrap();

    let [a, b, hook, puck, stub] = [-3.0, -5.0, -8.0, -12.0, -16.0].map(|x| world.add(dynamic(x, 3.0), square(0.5)));
    world.create_joint(&PulleyJointDef::new(a, b).over(at(-3.0, 20.0), at(-5.0, 20.0)).ratio(1.1)).unwrap();
    world
        .create_joint(&DistanceJointDef::new(frame, hook).anchors(at(-9.0, 9.0), at(-8.0, 3.0)).winch(-0.5, 99.0))
        .unwrap();
    world.create_joint(&FrictionJointDef::new(frame, puck).max_force(1.0).max_side_force(9.5).max_torque(1.0)).unwrap();
    world.create_joint(&WeldJointDef::new(frame, stub).break_force(50.0)).unwrap();
    world.add(dynamic(-16.0, 15.0), disc(0.5));
    world
}

fn hashes(world: &mut World, ticks: usize) -> Vec<u64> {
    (0..ticks).map(|_| (world.step(DT, 4), world.state_hash()).1).collect()
}

#[test]
fn rewinds_files_and_workers_change_nothing() {
    let mut world = workshop(WorldDef::new());
    world.run(70);
    let (saved, joints) = (world.snapshot(), world.counters().joints);
    let first = hashes(&mut world, 60);
    assert_eq!(world.counters().joints, joints - 1);
    world.restore(&saved).unwrap();
    assert_eq!(hashes(&mut world, 60), first);

    let mut copy = space();
    copy.restore(&Snapshot::parse(&saved.to_bytes()).unwrap()).unwrap();
    assert_eq!(copy.joints().filter(|joint| joint.kind() == JointKind::Gear).count(), 2);
    assert_eq!(hashes(&mut copy, 60), first);

    let mut threaded = workshop(WorldDef::new().workers(3));
    threaded.run(70);
    assert_eq!(hashes(&mut threaded, 60), first);
}

#[test]
fn a_replay_follows_new_parts_and_breaks() {
    let mut world = workshop(WorldDef::new());
    world.start_recording().unwrap();
    world.run(20);
    let (post, wound) = (ground(&mut world), world.add(dynamic(20.0, 5.0), disc(0.5)));
    let spring = world.create_joint(&RevoluteJointDef::new(post, wound).turns(2).spring(0.2, 0.1)).unwrap();
    world.run(20);
    world.joint_mut(spring).unwrap().set_stiffness(1.0, 0.0);
    world.run(100);
    let mut replay = Replay::new(&world.stop_recording().unwrap()).unwrap();
    replay.seek(140);
    assert_eq!((replay.diverged_at(), replay.world().state_hash()), (None, world.state_hash()));
}

#[cfg(feature = "serde")]
#[test]
fn a_scene_goes_on_as_its_world_does_wherever_it_is_put() {
    let mut world = workshop(WorldDef::new());
    world.run(75);
    let bodies: Vec<_> = world.bodies().map(|body| body.id()).collect();
    let text = serde_json::to_string(&world.scene_of(&bodies, at(1.0, 2.0)).unwrap()).unwrap();
    let mut copy = earth();
    let ids = copy.add_scene_at(&serde_json::from_str(&text).unwrap(), at(11.0, 2.0)).unwrap();
    [&mut world, &mut copy].into_iter().for_each(|world| world.run(40));
    for (&body, &copied) in bodies.iter().zip(&ids.bodies) {
        assert!(world.place(body).translated(10.0, 0.0).distance(copy.place(copied)) < 0.01, "{body:?}");
    }
    let angles = |world: &World| -> Vec<_> {
        world.joints().filter_map(|joint| Some(joint.downcast::<RevoluteJoint>()?.angle())).collect()
    };
    angles(&world).into_iter().zip(angles(&copy)).for_each(|(angle, copied)| assert_near(copied, angle.into(), 0.01));
    assert_eq!(copy.counters().joints, world.counters().joints);
}

#[cfg(feature = "serde")]
#[test]
fn a_typed_gear_names_its_joints() {
    let load = |gear: &str| {
        let wheel = r#"{"kind": "dynamic", "shapes": [{"kind": "circle", "radius": 1}]}"#;
        let text = format!(
            r#"{{"version": 3, "bodies": [{{}}, {wheel}, {wheel}], "joints": [{{"kind": "gear", {gear}}},
                {{"label": "in", "kind": "revolute", "body_a": 0, "body_b": 1}},
                {{"kind": "revolute", "body_a": 0, "body_b": 2}}]}}"#
        );
        World::from_scene(&serde_json::from_str(&text).unwrap())
    };
    let (world, ids) = load(r#""joint_a": "in", "joint_b": 2, "ratio": -2"#).unwrap();
    let gear = world.joint(ids.joints[0]).unwrap().downcast::<GearJoint>().unwrap();
    assert_eq!((gear.joints(), gear.ratio()), ([ids.joints[1], ids.joints[2]], -2.0));
    for (gear, cause) in [
        (r#""joint_a": "out", "joint_b": 2"#, "no joint has that `label`"),
        (r#""joint_a": 0, "joint_b": 2"#, "`joint_a` is of the kind Gear"),
        (r#""joint_a": 1, "joint_b": 3"#, "there are 3 joints"),
        (r#""joint_a": 1"#, "`joint_b`"),
        (r#""body_a": 1, "body_b": 2"#, "in place of"),
        (r#""joint_a": 1, "joint_b": 2, "ratio": 0"#, "`ratio`"),
    ] {
        let message = load(gear).expect_err(cause).to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[cfg(feature = "serde")]
#[test]
fn an_old_scenes_spring_still_takes_the_short_way() {
    let text = r#"{"version": 2, "bodies": [{}, {"kind": "dynamic", "shapes": [{"kind": "circle", "radius": 1}]}],
        "joints": [{"kind": "revolute", "body_a": 0, "body_b": 1, "spring": [2, 1], "target_angle": 6}]}"#;
    let (mut world, ids) = World::from_scene(&serde_json::from_str(text).unwrap()).unwrap();
    let (least, most) =
        range_over(&mut world, 2.0, 60, |world| world.body(ids.bodies[1]).unwrap().rotation().radians().into());
    assert_near(least, 6.0 - std::f64::consts::TAU, 0.01);
    assert!(most <= 0.0);
}

#[test]
fn a_pulleys_rope_is_drawn_over_its_wheels() {
    struct Lines(Vec<[Vec2; 2]>);
    impl DebugDraw for Lines {
        fn line(&mut self, a: Vec2, b: Vec2, _: Color) {
            self.0.push([a, b]);
        }
    }
    let mut world = space();
    let [a, b] = [1.0, 3.0].map(|x| world.add(dynamic(x, 0.0), disc(0.5)));
    world.create_joint(&PulleyJointDef::new(a, b).over(at(1.0, 5.0), at(3.0, 5.0))).unwrap();
    let mut lines = Lines(Vec::new());
    world.debug_draw(at(1.0, 0.0), &DrawOptions::new().shapes(false).joints(true), &mut lines);
    let [a, over_a, over_b, b] = [[0.0, 0.0], [0.0, 5.0], [2.0, 5.0], [2.0, 0.0]].map(Vec2::from);
    assert_eq!(lines.0, [[a, over_a], [over_a, over_b], [over_b, b]]);
}

/// Which solver has an assembly is remembered, and worked out again after a rewind.
#[test]
fn a_chain_that_was_cut_or_weighed_anew_rewinds_exactly() {
    for (cut, is_weighed) in [(3, false), (10, false), (17, false), (17, true)] {
        let mut world = earth();
        let (mut last, mut hinges) = (ground(&mut world), Vec::new());
        for x in (0..20).map(f64::from) {
            let link = world.add(dynamic(x + 0.5, 0.0), plank(0.5, 0.1));
            let def = RevoluteJointDef::new(last, link).anchor(at(x, 0.0)).limits(-1.0, 1.0);
            hinges.push(world.create_joint(&def).unwrap());
            last = link;
        }
        world.run(5);
        world.destroy_joint(hinges[cut]).unwrap();
        if is_weighed {
            world.run(5);
            world.body_mut(last).unwrap().set_mass_data(MassData::default());
        }
        let saved = world.snapshot();
        let first = hashes(&mut world, 20);
        world.restore(&saved).unwrap();
        assert_eq!(hashes(&mut world, 20), first);
    }
}
