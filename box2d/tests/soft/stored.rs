//! Soft bodies work with rollback, files, scenes, replays and workers.

use crate::*;

/// A jelly dents, a balloon bursts and a rope tears, all between ticks 40 and 100.
fn fill(world: &mut World) {
    let floor = world.floor();
    soft(world, SoftBodyDef::jelly(&rectangle(0.5, 0.5)).spacing(0.25).elastic_limit(0.08).position(at(0.0, 6.0)));
    soft(world, SoftBodyDef::balloon(&circle(0.5, 16)).position(at(0.2, 0.6)).density(5.0));
    soft(world, SoftBodyDef::balloon(&circle(0.5, 16)).tear_force(30.0).position(at(4.0, 6.0)));
    let rope = soft(world, SoftBodyDef::rope(&line([-8.0, 3.0], [-4.0, 3.0])).spacing(0.25).tear_force(200.0));
    [0, 16].into_iter().for_each(|end| _ = rope.pin(world, end, floor).unwrap());
    load(world, dynamic(-6.0, 8.0), disc(0.4), 50.0);
}

fn yard(def: WorldDef) -> World {
    let mut world = World::new(&def.id_space(1)).unwrap();
    fill(&mut world);
    world
}

fn hashes(world: &mut World, ticks: usize) -> Vec<u64> {
    (0..ticks).map(|_| (world.step(DT, 4), world.state_hash()).1).collect()
}

fn outlines(world: &World) -> Vec<Position> {
    SoftBody::all(world).flat_map(|it| it.outline(world).unwrap()).collect()
}

#[test]
fn rewinds_files_and_workers_change_nothing() {
    let mut world = yard(WorldDef::new());
    let edges = |world: &World| SoftBody::all(world).map(|it| it.edges(world).unwrap().len()).sum::<usize>();
    world.run(30);
    let (saved, whole) = (world.snapshot(), edges(&world));
    let first = hashes(&mut world, 90);
    assert!(edges(&world) <= whole - 2);
    let later = Snapshot::parse(&world.snapshot().to_bytes()).unwrap();
    let last = hashes(&mut world, 30);
    world.restore(&saved).unwrap();
    assert_eq!(hashes(&mut world, 90), first);

    let mut copy = space();
    copy.restore(&later).unwrap();
    assert_eq!(hashes(&mut copy, 30), last);
    assert_eq!(hashes(&mut yard(WorldDef::new().workers(3)), 120)[30..], first);
}

#[test]
fn a_replay_makes_them_again() {
    let mut world = earth();
    world.start_recording().unwrap();
    fill(&mut world);
    world.run(120);
    let mut replay = Replay::new(&Recording::parse(&world.stop_recording().unwrap().to_bytes()).unwrap()).unwrap();
    replay.seek(120);
    assert_eq!((replay.diverged_at(), replay.world().state_hash()), (None, world.state_hash()));
}

#[test]
fn a_scene_keeps_forms_dents_tears_and_pins() {
    let mut world = yard(WorldDef::new());
    world.run(1200);
    let text = serde_json::to_string(&world.to_scene()).unwrap();
    let (mut copy, _) = World::from_scene(&serde_json::from_str(&text).unwrap()).unwrap();
    let soft_part = |world: &World| serde_json::to_value(world.to_scene()).unwrap()["soft_bodies"].take();
    assert_eq!(soft_part(&copy), soft_part(&world));
    for world in [&mut world, &mut copy] {
        world.set_gravity([0.0, -11.0]);
        world.run(20);
    }
    assert_near(distortion(&outlines(&copy), &outlines(&world)), 0.0, 0.03);

    let twice = text.replace(r#""points":[{"body":1,"#, r#""points":[{"body":2,"#);
    let fault = World::from_scene(&serde_json::from_str(&twice).unwrap()).unwrap_err().to_string();
    assert!(fault.contains("soft_bodies[0]: points[1]: `body` is a part of a soft body already"), "{fault}");
}

#[test]
fn two_copies_of_a_piece_collide() {
    let mut world = floored();
    let jelly = soft(&mut world, SoftBodyDef::jelly(&rectangle(0.5, 0.5)).spacing(0.25).position(at(0.0, 0.51)));
    let parts = [jelly.points(&world).unwrap(), Vec::from_iter(jelly.core(&world).unwrap())].concat();
    let ids = world.add_scene_at(&world.scene_of(&parts, at(0.0, 0.0)).unwrap(), at(0.0, 1.1)).unwrap();
    world.run(200);
    assert!(heights(&world, SoftBody::of(&world, ids.bodies[0]).unwrap()).0 > 0.8);
}
