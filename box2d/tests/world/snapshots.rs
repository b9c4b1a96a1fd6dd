//! Rollback is exact, and the hash sees what it should.

use crate::support::*;
use box2d::*;

/// Everything that a game could see of some ticks.
fn observe(world: &mut World, ticks: usize) -> Vec<String> {
    let see = |_| {
        play(world);
        let bodies: Vec<_> =
            world.bodies().map(|body| (body.id().to_bits(), body.tag(), body.interpolated(0.5))).collect();
        format!("{} {:?} {bodies:?}", world.state_hash(), world.events())
    };
    (0..ticks).map(see).collect()
}

#[test]
fn a_restored_or_copied_world_repeats_ids_tags_events_and_bits() {
    let mut world = busy(20);
    observe(&mut world, 50);
    let (snapshot, drawn) = (world.snapshot(), world.bodies().map(|body| body.interpolated(0.25)).collect::<Vec<_>>());
    let first = observe(&mut world, 30);
    world.restore(&snapshot).unwrap();
    assert!(world.events().moves().is_empty() && world.bodies().map(|body| body.interpolated(0.25)).eq(drawn));
    assert_eq!(world.joints().next().unwrap().tag(), 102);
    assert_eq!(observe(&mut world, 30), first);
    assert_eq!(observe(&mut World::from_snapshot(&snapshot).unwrap(), 30), first);

    let mut unrelated = World::new(&WorldDef::new().workers(2)).unwrap();
    unrelated.floor();
    unrelated.restore(&snapshot).unwrap();
    assert_eq!((observe(&mut unrelated, 30), unrelated.workers()), (first, 2));
}

#[test]
fn end_events_that_are_due_travel_with_the_snapshot() {
    let mut world = space();
    world.add(fixed(0.0, 0.0), square(0.5));
    let (sensor, _) = world.add_with(fixed(0.0, 1.0), ShapeDef::new().sensor(true).tag(4), square(0.5));
    let (body, _) = world.add_with(dynamic(0.0, 1.0).tag(5), ShapeDef::new().contact_events(true), square(0.5));
    world.run(1);
    [sensor, body].into_iter().for_each(|id| world.destroy_body(id).unwrap());
    let snapshot = world.snapshot();
    world.run(2);
    world.restore(&snapshot).unwrap();
    for mut world in [World::from_snapshot(&snapshot).unwrap(), world] {
        assert_eq!(world.snapshot().to_bytes(), snapshot.to_bytes());
        world.run(1);
        let events = world.events();
        let ([sensed], [touched]) = (events.sensor_ends(), events.contact_ends()) else { panic!("{events:?}") };
        assert_eq!((sensed.sensor.tag, sensed.visitor.body_tag, touched.a.body_tag + touched.b.body_tag), (4, 5, 5));
    }
}

#[test]
fn a_history_rewinds_only_as_far_as_it_reaches() {
    let (mut world, mut history) = (busy(6), History::new(8).unwrap());
    let mut hashes = Vec::new();
    for _ in 0..20 {
        history.save(&world);
        hashes.push(world.state_hash());
        play(&mut world);
    }
    assert!(history.rewind(&mut world, 11).unwrap_err().to_string().contains("12..=19"));
    assert_eq!(world.tick(), 20);
    history.rewind(&mut world, 14).unwrap();
    play(&mut world);
    history.save(&world);
    assert_eq!((world.state_hash(), history.ticks()), (hashes[15], Some(12..=15)));
}

#[test]
fn a_preview_is_what_then_happens_bounces_and_callbacks_included() {
    let mut world = busy(12);
    world.set_callbacks(Callbacks::new().restitution(|_| 0.9)).unwrap();
    let ball = world.add(dynamic(6.0, 10.0), disc(0.3));
    world.run(5);
    let before = world.snapshot().to_bytes();
    let path = Preview::new().unwrap().trajectory(&world, ball, [3.0, -3.0], 120, DT, 4).unwrap();
    assert_eq!(world.snapshot().to_bytes(), before);
    assert!(path.windows(2).any(|pair| pair[1].position.x < pair[0].position.x), "it never bounced");
    world.body_mut(ball).unwrap().apply_impulse([3.0, -3.0]);
    for pose in path {
        world.run(1);
        assert_eq!(world.body(ball).unwrap().transform(), pose);
    }
}

fn poses_after(mut world: World, ticks: usize) -> Vec<WorldTransform> {
    world.run(ticks);
    world.bodies().map(|body| body.transform()).collect()
}

#[test]
fn a_body_that_no_step_sees_changes_no_other() {
    let [plain, visited] = [false, true].map(|visited| {
        let mut world = busy(40);
        world.run(60);
        if visited {
            let id = world.add(dynamic(0.0, 1.0), square(2.0));
            world.destroy_body(id).unwrap();
        }
        poses_after(world, 200)
    });
    assert_eq!(plain, visited);
}

#[test]
fn the_result_depends_on_step_order_and_place_but_not_on_space_or_capacity() {
    let outcome = |def: WorldDef, site: f64, reversed: bool, (dt, sub_steps)| {
        let mut world = World::new(&def).unwrap();
        world.add(fixed(site, -0.5), Polygon::from_half_extents(50.0, 0.5).unwrap());
        for i in (0..40).map(|i| if reversed { 39 - i } else { i }) {
            world.add(dynamic(site + f64::from(i % 3) * 0.25, 1.0 + f64::from(i)).tag(i as u64), square(0.4));
        }
        (0..(2.0 / dt) as usize).for_each(|_| world.step(dt, sub_steps));
        let top = world.bodies().find(|body| body.tag() == 9).unwrap().linear_velocity();
        (top, world.state_hash())
    };
    let mut capacity = Capacity::default();
    (capacity.moving_bodies, capacity.moving_shapes, capacity.contacts) = (500, 500, 5000);
    let usual = outcome(WorldDef::new(), 0.0, false, (DT, 4));
    assert_eq!(outcome(WorldDef::new().id_space(9).capacity(capacity).workers(3), 0.0, false, (DT, 4)), usual);
    for (site, reversed, step) in [
        (0.0, false, (DT / 2.0, 4)),
        (0.0, false, (DT, 5)),
        (0.0, true, (DT, 4)),
        (limits::MAX_POSITION / 10.0, false, (DT, 4)),
    ] {
        assert_ne!(outcome(WorldDef::new(), site, reversed, step).0, usual.0);
    }
}

#[test]
fn the_hash_sees_every_change_that_could_lead_peers_apart() {
    let mut world = busy(6);
    world.run(40);
    let (body, joint) = (world.bodies().last().unwrap().id(), world.joints().next().unwrap().id());
    let (shape, joint) = (world.body(body).unwrap().shapes()[0], world.downcast_joint::<RevoluteJoint>(joint).unwrap());
    let field = world.gravity_fields().next().unwrap().0;
    let changes: [&dyn Fn(&mut World); 14] = [
        &|_| {},
        &|world| world.set_gravity([0.0, -9.0]),
        &|world| world.set_continuous_enabled(false),
        &|world| world.body_mut(body).unwrap().apply_force([1e-3, 0.0]),
        &|world| world.body_mut(body).unwrap().set_tag(77),
        &|world| world.body_mut(body).unwrap().set_sleep_threshold(1.0),
        &|world| world.body_mut(body).unwrap().set_bullet(true),
        &|world| world.shape_mut(shape).unwrap().set_friction(0.5),
        &|world| world.shape_mut(shape).unwrap().set_hit_events(false),
        &|world| world.shape_mut(shape).unwrap().set_filter(Filter::new(1 << 31 | 1, u64::MAX)),
        &|world| world.shape_mut(shape).unwrap().set_filter(Filter::new(1, u64::MAX - 2)),
        &|world| world.joint_mut(joint).unwrap().set_motor_speed(2.5),
        &|world| world.remove_gravity_field(field).unwrap(),
        &|world| world.create_body(&BodyDef::fixed()).and_then(|id| world.destroy_body(id)).unwrap(),
    ];
    let snapshot = world.snapshot();
    let hashes = changes.map(|change| {
        world.restore(&snapshot).unwrap();
        change(&mut world);
        world.state_hash()
    });
    assert_eq!(std::collections::BTreeSet::from(hashes).len(), hashes.len());
}

#[test]
fn the_untagged_hash_sees_everything_but_tags() -> Result<()> {
    let build = |tag: u64, friction: f32| -> Result<World> {
        let mut world = World::new(&WorldDef::new())?;
        let shape = ShapeDef::new().tag(tag).friction(friction);
        let [a, b] =
            [(); 2].map(|()| world.spawn(&BodyDef::dynamic().tag(tag), &shape, Circle::new(1.0).unwrap()).unwrap());
        world.create_joint(&WeldJointDef::new(a, b).tag(tag))?;
        Ok(world)
    };
    assert_eq!(build(7, 0.5)?.untagged_hash(), build(0, 0.5)?.state_hash());
    assert_ne!(build(7, 0.5)?.untagged_hash(), build(7, 0.6)?.untagged_hash());
    assert_ne!(build(7, 0.5)?.state_hash(), build(0, 0.5)?.state_hash());
    Ok(())
}
