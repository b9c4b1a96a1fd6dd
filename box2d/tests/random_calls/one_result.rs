//! The same random calls, extreme numbers among them, give the same hash after every step on every platform.
//!
//! One platform writes a script and the others follow it. The script says which calls end in a panic, so that
//! WebAssembly, where that cannot be caught, can leave them out.

use crate::game::{Effect, Game};
use crate::{joints, worlds};
use box2d::{BodyDef, Circle, ShapeDef};
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};

pub const CALLS_IN_A_GAME: usize = 1000;
/// In a script, in place of the hash after a call.
const PANICKED: u64 = 0;
const NO_STEP: u64 = 1;

/// A game whose contacts fill whole groups of lanes, and mix materials in them.
fn start(seed: u64) -> Game {
    let mut game = Game::new(seed);
    let Game { world, dice, .. } = &mut game;
    world.set_callbacks(worlds::callbacks(dice)).unwrap();
    for index in 0..dice.pick(&[0, 12, 24, 48]) {
        let place = dice.site + [(index % 12) as f32 * 0.9 - 5.0, (index / 12) as f32 * 0.9 - 3.6];
        let body = BodyDef::dynamic().position(place).linear_velocity([dice.signed(2.0), 0.0]);
        world.spawn(&body, &ShapeDef::new().material(dice.material()), Circle::new(0.4).unwrap()).unwrap();
    }
    if dice.one_in(4) {
        joints::create_rope(world, dice).unwrap();
    }
    game
}

/// Each call has a seed of its own, so that leaving one out changes no other.
fn make_call(game: &mut Game, seed: u64, index: usize) -> u64 {
    let (mut dice, tick) = (game.dice.clone(), game.world.tick());
    dice.rng.seed(seed << 16 | index as u64);
    dice.wildness = if dice.one_in(game.calm) { dice.pick(&[1, 2, 4, 12]) } else { 0 };
    if dice.one_in(10) {
        // What a contact is made of decides which parts of the solver its group goes through.
        let (shape, material) = (dice.shape(&game.world), dice.material());
        game.world.shape_mut(shape).map(|mut shape| shape.set_material(material)).ok();
    } else if let (_, Effect::Writes, call) = dice.call() {
        call(&mut game.world, &mut dice).ok();
    }
    game.dice = dice;
    if game.world.tick() == tick { NO_STEP } else { game.world.state_hash() }
}

/// For each seed: the seed, and a number for each of its calls.
pub fn write_script(seeds: Range<u64>) -> Vec<u8> {
    let mut script = Vec::new();
    for seed in seeds {
        let mut game = start(seed);
        script.extend(seed.to_le_bytes());
        for index in 0..CALLS_IN_A_GAME {
            let outcome = catch_unwind(AssertUnwindSafe(|| make_call(&mut game, seed, index)));
            script.extend(outcome.unwrap_or(PANICKED).to_le_bytes());
        }
    }
    script
}

/// Gives the number of steps that were compared.
pub fn follow_script(script: &[u8]) -> Result<usize, String> {
    let numbers: Vec<_> = script.as_chunks().0.iter().map(|bytes| u64::from_le_bytes(*bytes)).collect();
    let mut steps = 0;
    for part in numbers.chunks(1 + CALLS_IN_A_GAME) {
        let (seed, mut game) = (part[0], start(part[0]));
        for (index, &expected) in part[1..].iter().enumerate().filter(|(_, expected)| **expected != PANICKED) {
            if make_call(&mut game, seed, index) != expected {
                return Err(format!("seed {seed} differs at call {index}, in tick {}", game.world.tick()));
            }
            steps += usize::from(expected != NO_STEP);
        }
    }
    Ok(steps)
}
