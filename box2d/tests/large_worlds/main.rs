//! Worlds that are wide, fast or mostly quiet.

#[path = "../support/mod.rs"]
mod support;

mod focus_answers;
mod focus_state;
mod history_values;
mod motion_hash;
#[cfg(feature = "double-precision")]
mod orbits;
mod precise_state;
mod precise_velocities;
mod streaming;

use box2d::*;

/// A world without gravity, in a fixed id space, whose bodies may go as fast as ships in orbit.
fn deep_space(precise: bool) -> World {
    let def = WorldDef::new().gravity(Vec2::ZERO).max_linear_speed(1e4).id_space(1);
    World::new(&def.precise_velocities(precise)).unwrap()
}

/// A ship of 1,000 kg.
fn ship(world: &mut World, position: Position, velocity: [f32; 2]) -> BodyId {
    let def = BodyDef::dynamic().position(position).linear_velocity(velocity);
    world.spawn(&def, &ShapeDef::new().density(1000.0), support::square(0.5)).unwrap()
}

fn through_bytes(world: &World) -> World {
    // SAFETY: the bytes were just written.
    World::from_snapshot(&unsafe { Snapshot::from_bytes(&world.snapshot().to_bytes()) }.unwrap()).unwrap()
}

fn through_json(scene: &Scene) -> Scene {
    serde_json::from_str(&serde_json::to_string(scene).unwrap()).unwrap()
}

/// Ends the recording, and plays it to its end from its bytes.
fn replayed(world: &mut World) -> Replay {
    let bytes = world.stop_recording().unwrap().to_bytes();
    // SAFETY: the bytes were just written.
    let mut replay = Replay::new(&unsafe { Recording::from_bytes(&bytes) }.unwrap()).unwrap();
    while replay.step() {}
    assert_eq!(replay.diverged_at(), None);
    replay
}
