//! Snapshot files that someone has changed on purpose, and has given a matching checksum.

use crate::game::{Game, Tally};
use box2d::*;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// The magic bytes and five numbers.
const HEADER: usize = 48;

/// The file of a small world, after a random game.
pub fn honest_file(seed: u64) -> Vec<u8> {
    let mut game = Game::new(seed);
    game.play(30 + seed as usize % 8 * 40, &mut Tally::default());
    if seed.is_multiple_of(3) {
        crate::worlds::settle(&mut game, &mut Tally::default());
    }
    game.world.snapshot().to_bytes()
}

/// Mends a file's length and checksum.
pub fn seal(file: &mut [u8]) {
    let length = file.len() as u64;
    if let Some((covered, checksum)) = file.split_last_chunk_mut().filter(|(covered, _)| covered.len() >= 16) {
        covered[8..16].copy_from_slice(&length.to_le_bytes());
        *checksum = xxhash_rust::xxh64::xxh64(covered, 0).to_le_bytes();
    }
}

/// The differences that a file holds, as `docs/files.md` describes them.
pub fn numbers_of(file: &[u8]) -> Option<Vec<i64>> {
    let mut rest = file.get(HEADER..)?;
    let mut block = || {
        let length = u64::from_le_bytes(rest.split_off(..8)?.try_into().ok()?);
        rest.split_off(..length.try_into().ok()?)
    };
    let (marks, mut varints) = (block()?, block()?.split_inclusive(|byte| *byte < 0x80));
    let number = |index: usize| {
        if marks[index / 8] >> (index % 8) & 1 == 0 {
            return Some(0);
        }
        let bits = varints.next()?.iter().rfold(0, |bits: u64, byte| bits << 7 | u64::from(byte & 0x7F));
        Some((bits >> 1) as i64 ^ -((bits & 1) as i64))
    };
    (0..8 * marks.len()).map(number).collect()
}

/// A file with the header of `original`.
pub fn file_of(original: &[u8], numbers: &[i64]) -> Vec<u8> {
    let mark = |eight: &[i64]| eight.iter().rfold(0, |marks, &number| marks << 1 | u8::from(number != 0));
    let (marks, mut varints): (Vec<u8>, _) = (numbers.chunks(8).map(mark).collect(), Vec::new());
    for number in numbers {
        let mut rest = (number << 1 ^ number >> 63) as u64;
        while rest != 0 {
            varints.push(rest as u8 & 0x7F | u8::from(rest > 0x7F) << 7);
            rest >>= 7;
        }
    }
    let length = |block: &[u8]| (block.len() as u64).to_le_bytes();
    let mut file = [&original[..HEADER], &length(&marks), &marks, &length(&varints), &varints, &[0; 8]].concat();
    seal(&mut file);
    file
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
