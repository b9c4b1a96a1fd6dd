//! Snapshot files that someone has changed on purpose, and has given a matching checksum.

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

/// Loads a file if it can, and uses the world in every way.
pub fn use_file(file: &[u8]) -> Result<()> {
    let snapshot = Snapshot::parse(file)?;
    let mut game = Game::new(file.len() as u64 % 64);
    game.world.restore(&snapshot).unwrap();
    game.world.set_workers(2);
    query(&game.world);
    (0..3).for_each(|_| game.world.step(1.0 / 60.0, 2));
    query(&game.world);

    // These calls also check that results make sense, which those of a forged world need not.
    game.world.restore(&snapshot).unwrap();
    for _ in 0..25 {
        let (_, _, call) = game.dice.call();
        drop(catch_unwind(AssertUnwindSafe(|| call(&mut game.world, &mut game.dice))));
    }
    destroy_everything(&mut game.world, file.len().is_multiple_of(2));
    Ok(())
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
            world.destroy_joint(joint).unwrap();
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
