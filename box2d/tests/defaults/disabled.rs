//! A disabled body waits as it was, and can be made ready before it is enabled.

use crate::*;

fn motion(world: &World, body: BodyId) -> (Vec2, f32) {
    (velocity(world, body), world.body(body).unwrap().angular_velocity())
}

fn enable(world: &mut World, body: BodyId, enabled: bool) {
    world.body_mut(body).unwrap().set_enabled(enabled);
}

#[test]
fn it_keeps_its_velocity_through_files_scenes_and_replays() {
    for def in [BodyDef::dynamic(), BodyDef::kinematic()] {
        let mut world = space();
        let id = world.add(def.linear_velocity([3.0, -1.0]).angular_velocity(2.0), disc(0.5));
        world.start_recording().unwrap();
        enable(&mut world, id, false);
        world.run(10);
        assert_eq!((world.place(id), motion(&world, id)), (Position::ORIGIN, (Vec2::new(3.0, -1.0), 2.0)));
        let mut loaded = World::from_snapshot(&Snapshot::parse(&world.snapshot().to_bytes()).unwrap()).unwrap();
        let (mut staged, ids) = World::from_scene(&world.to_scene()).unwrap();
        for (world, id) in [(&mut world, id), (&mut loaded, id), (&mut staged, ids.bodies[0])] {
            enable(world, id, true);
            world.run(60);
            assert!(world.place(id).distance(at(3.0, -1.0)) < 1e-4);
            assert_near(world.body(id).unwrap().rotation().radians(), 2.0, 1e-3);
        }
        let mut replay = Replay::new(&world.stop_recording().unwrap()).unwrap();
        replay.seek(5);
        assert_eq!(motion(replay.world(), id), (Vec2::new(3.0, -1.0), 2.0));
        replay.seek(70);
        assert_eq!([loaded.state_hash(), replay.world().state_hash()], [world.state_hash(); 2]);
    }
}

#[test]
fn it_takes_a_velocity_from_its_definition_or_a_setter() {
    let mut world = space();
    let id = world.add(BodyDef::dynamic().enabled(false).linear_velocity([1.0, 0.0]).angular_velocity(4.0), disc(0.5));
    let (before, hash) = (world.snapshot(), world.state_hash());
    world.body_mut(id).unwrap().set_linear_velocity([0.0, 30.0]);
    assert_ne!(world.state_hash(), hash);
    assert_eq!(world.body(id).unwrap().velocity_at(at(1.0, 0.0)), Vec2::new(0.0, 34.0));
    enable(&mut world, id, true);
    assert_eq!(motion(&world, id), (Vec2::new(0.0, 30.0), 4.0));

    world.restore(&before).unwrap();
    world.body_mut(id).unwrap().set_angular_velocity(0.0);
    enable(&mut world, id, true);
    assert_eq!(motion(&world, id), (Vec2::X, 0.0));
}

#[test]
fn each_point_keeps_its_velocity_when_the_centre_of_mass_moves() {
    let mut world = space();
    let id = world.add(BodyDef::dynamic().angular_velocity(2.0), disc(0.5));
    enable(&mut world, id, false);
    world.create_shape(id, &ShapeDef::new(), Circle::at([2.0, 0.0], 0.5).unwrap()).unwrap();
    enable(&mut world, id, true);
    assert_near((velocity(&world, id) - Vec2::new(0.0, 2.0)).length(), 0.0, 1e-5);
}

#[test]
fn a_velocity_outlasts_neither_its_body_nor_a_spell_as_a_fixed_one() {
    let mut world = space();
    let waiting = BodyDef::dynamic().enabled(false);
    let [gone, pinned] = [(); 2].map(|()| world.add(waiting.clone().linear_velocity([5.0, 0.0]), disc(0.5)));
    world.destroy_body(gone).unwrap();
    let next = world.add(waiting, disc(0.5));
    [BodyKind::Fixed, BodyKind::Dynamic].into_iter().for_each(|kind| world.body_mut(pinned).unwrap().set_kind(kind));
    assert_eq!([next, pinned].map(|id| velocity(&world, id)), [Vec2::ZERO; 2]);
}
