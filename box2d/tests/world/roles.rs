//! Characters and drags in the files of every format version.

use crate::support::*;
use box2d::*;
use std::{fs, path::PathBuf};

fn person() -> CharacterDef {
    CharacterDef::new(Capsule::new([0.0, 0.3], [0.0, 1.5], 0.3).unwrap()).tag(1)
}

/// A character, and a crate that is being dragged.
fn crew() -> World {
    let mut world = World::new(&WorldDef::new().id_space(1)).unwrap();
    world.floor();
    Character::new(&mut world, &person().position(at(0.0, 0.01))).unwrap();
    let load = world.add(dynamic(-3.0, 0.5).tag(2), square(0.5));
    let _held = Drag::grab(&mut world, load, at(-3.0, 0.5)).unwrap();
    world.run(2);
    world
}

fn paths(version: u32) -> [PathBuf; 2] {
    let precision = if DOUBLE_PRECISION { "double" } else { "single" };
    [format!("snapshot_v{version}_crew_{precision}.bin"), format!("crew_v{version}.json")]
        .map(|name| format!("{}/tests/fixtures/{name}", env!("CARGO_MANIFEST_DIR")).into())
}

/// Run once for a new format version. The files of older versions stay as they are.
#[test]
#[ignore = "writes into the repository"]
fn write_fixtures() {
    let [snapshot, scene] = paths(Scene::VERSION);
    fs::write(snapshot, crew().snapshot().to_bytes()).unwrap();
    fs::write(scene, serde_json::to_string(&crew().to_scene()).unwrap() + "\n").unwrap();
}

#[track_caller]
fn assert_crew_works(mut world: World) {
    let body = world.bodies().find(|body| body.tag() == 1).unwrap().id();
    world.body_mut(body).unwrap().set_name("Ada").unwrap();
    let hero = Character::from_body(&world, body, &person()).unwrap();
    for _ in 0..60 {
        assert!(hero.move_and_slide(&mut world, [2.0, -1.0], DT).unwrap().ground.is_some());
        world.run(1);
    }
    assert_near(world.place(body).x, 2.0, 1e-3);
    let roles = serde_json::to_string(&world.to_scene()).unwrap();
    assert!(roles.contains(r#""role":"character""#) && roles.contains(r#""role":"drag_hand""#), "{roles}");
}

#[test]
#[cfg(target_pointer_width = "64")]
fn characters_and_drags_of_every_version_work() {
    for [snapshot, scene] in [1, 2].map(paths) {
        // SAFETY: a release wrote this file.
        let load = |bytes: &[u8]| unsafe { Snapshot::from_bytes(bytes) }.unwrap();
        let snapshot = load(&fs::read(snapshot).unwrap());
        assert_crew_works(World::from_snapshot(&snapshot).unwrap());
        assert_crew_works(World::from_snapshot(&load(&snapshot.to_bytes())).unwrap());
        let scene: Scene = serde_json::from_slice(&fs::read(scene).unwrap()).unwrap();
        assert_crew_works(World::from_scene(&scene).unwrap().0);
    }
}

#[test]
fn a_movement_is_saved_whole() {
    let mut world = crew();
    let body = world.bodies().find(|body| body.tag() == 1).unwrap().id();
    let hero = Character::from_body(&world, body, &person()).unwrap();
    let movement = hero.move_and_slide(&mut world, [2.0, -1.0], DT).unwrap();
    assert!(movement.ground.is_some() && !movement.touches.is_empty());
    assert_eq!(serde_json::from_str::<Movement>(&serde_json::to_string(&movement).unwrap()).unwrap(), movement);
    assert_eq!(postcard::from_bytes::<Movement>(&postcard::to_allocvec(&movement).unwrap()).unwrap(), movement);
}
