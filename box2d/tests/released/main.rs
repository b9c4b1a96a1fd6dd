//! Files and hashes that commit 6582598 wrote, full of the situations which the default step has since put right.
//!
//! The hashes are of each situation by itself. The files `earth` and `space` hold all of their module's at once, and
//! `earth` also characters and a ramp, whose calls have changed in both steps and so are not made again.

mod earth;
mod space;
mod stage;
#[path = "../support/mod.rs"]
mod support;

use box2d::*;
use stage::{Stage, TICKS};
use std::fs;

/// The tick at which the snapshots and scenes were saved.
const SAVED_AT: u64 = 90;
/// Leaves out each value whose default has since changed.
const TYPED: &str = include_str!("../fixtures/released/typed_v2.json");

fn path(name: &str, extension: &str) -> String {
    let precision = if DOUBLE_PRECISION { "double" } else { "single" };
    format!("{}/tests/fixtures/released/{name}_{precision}.{extension}", env!("CARGO_MANIFEST_DIR"))
}

fn read(name: &str, extension: &str) -> Vec<u8> {
    fs::read(path(name, extension)).unwrap()
}

/// A line for each situation, played in a world of its own: its name, and its motion hash after each 50 ticks.
fn hashes() -> Result<String> {
    let on_earth = earth::SITUATIONS.iter().chain([&earth::LATE_FILTER]).map(|it| (earth::def(), *it));
    let in_space = space::SITUATIONS.iter().map(|it| (space::def(), *it));
    let mut lines = String::new();
    for (def, situation) in on_earth.chain(in_space) {
        let mut stage = Stage::new(&def, &[situation])?;
        lines += situation.0;
        for _ in 0..TICKS / 50 {
            stage.play(50)?;
            lines += &format!(" {:016x}", stage.world.motion_hash());
        }
        lines += "\n";
    }
    Ok(lines)
}

fn saved_world(name: &str) -> Result<World> {
    World::from_snapshot(&Snapshot::parse(&read(name, "snapshot"))?)
}

/// A line for each thing that both a snapshot and a scene keep.
fn contents(world: &World) -> Vec<String> {
    let mut lines = vec![format!("{:?}", (world.gravity(), world.max_linear_speed(), world.restitution_threshold()))];
    for body in world.bodies() {
        let motion = (body.transform(), body.linear_velocity(), body.angular_velocity());
        lines.push(format!("{:?}", (body.kind(), body.role(), body.mass_data(), motion)));
        for shape in body.shapes().into_iter().map(|id| world.shape(id).unwrap()) {
            // Whether moving sensors see the level is the step's rule in a snapshot, and a value in a scene.
            let is_level = body.kind() == BodyKind::Fixed && !shape.is_sensor();
            let sensing = (shape.is_sensor(), is_level || shape.is_visible_to_sensors());
            let surface = (shape.material(), shape.filter());
            lines.push(format!("{:?}", (shape.tag(), shape.geometry(), shape.density(), surface, sensing)));
        }
    }
    for joint in world.joints() {
        lines.push(format!("{:?}", (joint.kind(), joint.local_frame_a(), joint.local_frame_b())));
        if let Ok(rod) = world.downcast_joint::<DistanceJoint>(joint.id()).and_then(|id| world.joint(id)) {
            lines.push(format!("{:?}", (rod.length(), rod.is_spring_enabled(), rod.spring(), rod.limits())));
        }
        if let Ok(motor) = world.downcast_joint::<MotorJoint>(joint.id()).and_then(|id| world.joint(id)) {
            lines.push(format!("{:?}", (motor.max_spring_force(), motor.max_spring_torque())));
        }
    }
    lines.push(format!("{} fields, {} waters", world.gravity_fields().count(), world.waters().count()));
    lines
}

#[track_caller]
fn assert_same_contents(found: &World, right: &World) {
    let (found, right) = (contents(found), contents(right));
    assert_eq!(found.len(), right.len());
    for (found, right) in found.iter().zip(&right) {
        assert_eq!(found, right);
    }
}

#[test]
fn the_same_calls_give_the_released_hashes() -> Result<()> {
    let released = String::from_utf8(read("hashes", "txt")).unwrap();
    let today = hashes()?;
    let changed: Vec<_> = today.lines().filter(|line| !released.contains(line)).collect();
    assert!(changed.is_empty(), "{changed:#?}");
    assert_eq!(today.lines().count(), released.lines().count());
    Ok(())
}

#[test]
#[cfg(target_pointer_width = "64")]
fn recordings_play_to_the_end_through_what_the_snapshots_hold() -> Result<()> {
    for name in ["earth", "space"] {
        // SAFETY: a release wrote this file.
        let mut replay = Replay::new(&unsafe { Recording::from_bytes(&read(name, "recording")) }?)?;
        replay.seek(TICKS);
        assert_eq!((replay.ticks_played(), replay.diverged_at()), (TICKS, None), "{name}");
        replay.seek(SAVED_AT);
        assert_same_contents(&saved_world(name)?, replay.world());
    }
    Ok(())
}

#[test]
fn scenes_hold_what_the_snapshots_hold() -> Result<()> {
    let scenes: [(_, Scene); 5] = [
        ("typed", serde_json::from_str(TYPED).unwrap()),
        ("earth", serde_json::from_slice(&read("earth", "json")).unwrap()),
        ("space", toml::from_slice(&read("space", "toml")).unwrap()),
        ("earth", postcard::from_bytes(&read("earth", "postcard")).unwrap()),
        ("space", postcard::from_bytes(&read("space", "postcard")).unwrap()),
    ];
    for (name, scene) in scenes {
        let (saved, (loaded, _)) = (saved_world(name)?, World::from_scene(&scene)?);
        let written_again: Scene = serde_json::from_str(&serde_json::to_string(&scene).unwrap()).unwrap();
        for scene in [scene, written_again, loaded.to_scene(), saved.to_scene()] {
            assert_same_contents(&World::from_scene(&scene)?.0, &saved);
        }
    }
    Ok(())
}

#[test]
fn saved_worlds_go_on() -> Result<()> {
    for name in ["earth", "space"] {
        let mut world = saved_world(name)?;
        assert_eq!(world.tick(), SAVED_AT);
        for _ in 0..60 {
            world.step(support::DT, 4);
            assert!(world.events().out_of_range().is_empty());
        }
    }
    Ok(())
}

#[test]
fn an_old_scene_has_the_default_step_and_the_defaults_of_its_day() -> Result<()> {
    let scene: Scene = serde_json::from_str(TYPED).unwrap();
    let written_again: Scene = toml::from_str(&toml::to_string(&scene).unwrap()).unwrap();
    for scene in [World::from_scene(&scene)?.0.to_scene(), written_again, scene] {
        let (mut world, ids) = World::from_scene(&scene)?;
        assert!(!world.is_upstream_step());
        assert_eq!((world.max_linear_speed(), world.restitution_threshold()), (400.0, 1.0));
        let radar = ids.shapes[2][1];
        assert_eq!(world.shape(radar)?.density(), 1.0);
        world.step(0.0, 1);
        assert_eq!(world.shape(radar)?.visitors().iter().map(|it| it.body).collect::<Vec<_>>(), [ids.bodies[3]]);
        let visible_edges = world.shapes().filter(|shape| shape.chain().is_some() && shape.is_visible_to_sensors());
        assert_eq!(visible_edges.count(), 1);
    }
    Ok(())
}

#[test]
fn an_old_scene_means_the_same_in_a_world_of_either_step() -> Result<()> {
    for upstream_step in [false, true] {
        let def = WorldDef::new().upstream_step(upstream_step).max_linear_speed(400.0).restitution_threshold(1.0);
        let mut world = World::new(&def)?;
        world.add_scene(&serde_json::from_str(TYPED).unwrap())?;
        assert_same_contents(&world, &saved_world("typed")?);
    }
    Ok(())
}
