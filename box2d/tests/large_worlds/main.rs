//! Worlds that are wide, fast or mostly quiet.

#[path = "../support/mod.rs"]
mod support;

#[cfg(feature = "double-precision")]
mod any_speed;
mod history_values;
mod motion_hash;
#[cfg(feature = "double-precision")]
mod orbits;
mod places;
#[cfg(feature = "double-precision")]
mod relativity;
mod remainders;
#[cfg(feature = "double-precision")]
mod spread;
mod streaming;
mod weak_forces;

use box2d::*;

/// In metres: where the central cell of the search trees ends, and its size.
const BORDER: f64 = 65_550.685;
const CELL: f64 = 2.0 * BORDER;

/// A world without gravity, in a fixed id space.
fn deep_space() -> World {
    World::new(&WorldDef::new().gravity(Vec2::ZERO).id_space(1)).unwrap()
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
    let mut replay = Replay::new(&Recording::parse(&bytes).unwrap()).unwrap();
    while replay.step() {}
    assert_eq!(replay.diverged_at(), None);
    replay
}
