//! Snapshots and recordings that someone has changed on purpose, and has given a matching checksum.

use crate::game::{Game, Tally};
use box2d::*;
use std::panic::{AssertUnwindSafe, catch_unwind};

#[path = "../support/forgery.rs"]
mod forgery;

pub use forgery::*;

/// The file of a small world, after a random game.
pub fn honest_file(seed: u64) -> Vec<u8> {
    let mut game = Game::new(seed);
    game.play(30 + seed as usize % 8 * 40, &mut Tally::default());
    if seed.is_multiple_of(3) {
        crate::worlds::settle(&mut game, &mut Tally::default());
    }
    game.world.snapshot().to_bytes()
}

pub fn forge(file: &[u8], rng: &mut fastrand::Rng) -> Option<Vec<u8>> {
    let mut numbers = numbers_of(file).filter(|numbers| !numbers.is_empty())?;
    let odd_floats = [f32::NAN, f32::INFINITY, f32::MAX, -f32::MAX, 1e-40, 1e-20, 1e9, -1.0];
    for _ in 0..rng.usize(1..=2) {
        let (at, other) = (rng.usize(..numbers.len()), rng.usize(..numbers.len()));
        match rng.u8(..12) {
            0..=3 => numbers[at] = numbers[at].wrapping_add(rng.i64(-3..=3)),
            4..=5 => numbers[at] ^= 1 << rng.u32(..32),
            6 => numbers[at] = rng.i64(..) >> rng.u32(..64),
            7..=8 => numbers[at] = rng.choice(odd_floats)?.to_bits().rotate_left(1).into(),
            9 => numbers[at] = 0,
            10 => numbers.swap(at, other),
            // One field grows or shrinks by as much as the same field of a later object then takes back.
            _ => {
                let (change, later) = (rng.i64(-2..=2), (at + rng.usize(1..100)) % numbers.len());
                numbers[at] = numbers[at].wrapping_add(change);
                numbers[later] = numbers[later].wrapping_sub(change);
            }
        }
    }
    Some(file_of(file, &numbers))
}

/// A random game. All but its start is in one tick, since a replay stops at the first tick that has been changed.
pub fn honest_recording(seed: u64) -> Vec<u8> {
    let mut game = Game::new(seed);
    game.play(seed as usize % 4 * 40, &mut Tally::default());
    game.world.set_callbacks(Callbacks::new()).unwrap();
    game.world.start_recording().unwrap();
    for &(_, _, call) in (0..150).map(|_| game.dice.call()).collect::<Vec<_>>() {
        let is_step = std::ptr::fn_addr_eq(call, crate::worlds::step as fn(&mut World, &mut crate::dice::Dice) -> _);
        if !is_step || seed.is_multiple_of(5) {
            drop(catch_unwind(AssertUnwindSafe(|| call(&mut game.world, &mut game.dice))));
        }
    }
    game.world.step(1.0 / 60.0, 2);
    game.world.stop_recording().unwrap().to_bytes()
}

/// Changes a number or two among the calls, and moves nothing.
pub fn forge_recording(file: &[u8], rng: &mut fastrand::Rng) -> Option<Vec<u8>> {
    let mut file = file.to_vec();
    let end = file.len().checked_sub(16)?;
    let start = start_of_log(&file).filter(|&start| start < end)?;
    let odd = [f64::NAN, f64::INFINITY, 3e38, -3e38, 1e-40, 1e-20, 1e9, 1e12, -1.0, 0.0];
    for _ in 0..rng.usize(1..=3) {
        let (at, other) = (rng.usize(start..end), rng.usize(start..end));
        match rng.u8(..6) {
            0 => file[at] = rng.u8(..40),
            1 => file[at] ^= 1 << rng.u8(..8),
            2 => file.copy_within(other..other + 8, at),
            3 => file[at..at + 8].copy_from_slice(&rng.choice(odd)?.to_le_bytes()),
            _ => file[at..at + 4].copy_from_slice(&(rng.choice(odd)? as f32).to_le_bytes()),
        }
    }
    seal(&mut file);
    Some(file)
}

/// Plays a file if it can, and uses the world that it ends with. Says whether all its ticks were as recorded.
pub fn use_recording(file: &[u8]) -> Result<bool> {
    let mut replay = Replay::with_callbacks(&Recording::parse(file)?, Callbacks::new()).unwrap();
    replay.seek(50);
    use_world(&replay.world().snapshot(), file);
    replay.seek(0);
    Ok(replay.diverged_at().is_none())
}

/// Loads a file if it can, and uses the world.
pub fn use_file(file: &[u8]) -> Result<()> {
    Snapshot::parse(file).map(|snapshot| use_world(&snapshot, file))
}

fn use_world(snapshot: &Snapshot, file: &[u8]) {
    let mut game = Game::new(file.len() as u64 % 64);
    game.world.restore(snapshot).unwrap();
    game.world.set_workers(2);
    query(&game.world);
    (0..3).for_each(|_| game.world.step(1.0 / 60.0, 2));
    query(&game.world);

    // These calls also check that results make sense, which those of a forged world need not.
    game.world.restore(snapshot).unwrap();
    for _ in 0..25 {
        let (_, _, call) = game.dice.call();
        drop(catch_unwind(AssertUnwindSafe(|| call(&mut game.world, &mut game.dice))));
    }
    destroy_everything(&mut game.world, file.len().is_multiple_of(2));
}

fn query(world: &World) {
    let everything = QueryFilter::new().category(u64::MAX);
    for body in world.bodies() {
        let origin = body.position();
        world.overlap_aabb_all(origin, Aabb::new([-3.0, -3.0], [3.0, 3.0]), everything);
        world.cast_ray_closest(origin + [0.3, 9.0], [-0.5, -20.0], everything);
        body.contacts();
    }
    world.state_hash();
}

fn destroy_everything(world: &mut World, piece_by_piece: bool) {
    if piece_by_piece {
        for joint in world.joints().map(|joint| joint.id()).collect::<Vec<_>>() {
            // A gear goes with its hinges.
            if world.joint(joint).is_ok() {
                world.destroy_joint(joint).unwrap();
            }
        }
        // A segment of a chain is refused.
        world
            .shapes()
            .map(|shape| shape.id())
            .collect::<Vec<_>>()
            .into_iter()
            .for_each(|id| drop(world.destroy_shape(id)));
        world.step(1.0 / 60.0, 1);
    }
    for body in world.bodies().map(|body| body.id()).collect::<Vec<_>>() {
        world.destroy_body(body).unwrap();
    }
    world.step(1.0 / 60.0, 1);
    assert_eq!([world.bodies().count(), world.shapes().count(), world.joints().count()], [0; 3]);
}
