//! Random sequences of calls over the whole safe API.
//!
//! | variable | meaning |
//! | --- | --- |
//! | `RANDOM_CALLS` | How many calls to make, at least. |
//! | `RANDOM_CALLS_SEED` | The seed of the first sequence. Each later one takes the next number. |
//! | `RANDOM_CALLS_TRACE` | If set, each call is printed before it is made. |
//!
//! Each seed is printed as its sequence begins, so after a crash or a hang the last one is the culprit.

#[macro_use]
mod dice;
mod audit;
mod bodies;
mod helpers;
mod joints;
mod queries;
mod rollback;
mod tools;
mod watch;
mod worlds;

use box2d::*;
use dice::{Dice, Sabotage};
use std::panic::{AssertUnwindSafe, catch_unwind};

const SEQUENCE: usize = 1500;

#[derive(Clone, Copy, PartialEq)]
enum Effect {
    Reads,
    Writes,
}
use Effect::{Reads, Writes};

/// How often a kind of call is made, what it may do to the world, and the function that makes it.
type Call = (usize, Effect, fn(&mut World, &mut Dice) -> Result<()>);

const CALLS: &[Call] = &[
    (28, Writes, worlds::step),
    (3, Writes, worlds::set),
    (2, Writes, worlds::change_fields),
    (1, Writes, worlds::explode),
    (10, Writes, bodies::create_body),
    (20, Writes, bodies::create_shape),
    (2, Writes, bodies::create_chain),
    (8, Writes, bodies::destroy),
    (30, Writes, bodies::set_body),
    (14, Writes, bodies::set_shape),
    (1, Writes, bodies::set_chain),
    (7, Writes, joints::create),
    (12, Writes, joints::set),
    (2, Writes, helpers::create),
    (5, Writes, helpers::steer),
    (2, Writes, bodies::overload),
    (1, Writes, helpers::reload_scene),
    (1, Reads, helpers::sweep),
    (1, Reads, helpers::build_level),
    (2, Reads, worlds::read),
    (5, Reads, bodies::read_body),
    (5, Reads, bodies::read_shape),
    (4, Reads, joints::read),
    (10, Reads, queries::ask_world),
    (2, Reads, queries::move_capsule),
    (1, Reads, queries::draw),
    (4, Reads, tools::collide),
    (1, Reads, tools::keep_time),
];

/// What the run has done, to show that it reaches more than refusals.
#[derive(Debug, Default)]
struct Tally {
    calls: u64,
    errors: u64,
    refusals: u64,
    callback_panics: u64,
    touches: u64,
    sensings: u64,
    sleeps: u64,
    out_of_range: u64,
    copies: u64,
    replayed_ticks: u64,
}

/// A world, and all that decides which calls it gets next.
struct Game {
    world: World,
    dice: Dice,
    /// One call in this many may have wild arguments.
    calm: usize,
}

impl Game {
    fn new(seed: u64) -> Self {
        let mut stranger = World::new(&WorldDef::new().id_space(1)).unwrap();
        let old_ids = (0..32).map(|_| stranger.create_body(&BodyDef::fixed()).unwrap().to_bits()).collect();
        let rng = fastrand::Rng::with_seed(seed);
        let mut dice = Dice { rng, wildness: 0, site: Position::ORIGIN, old_ids, character: None, drag: None };
        dice.site.x = dice.pick(&[0.0, 0.0, 0.0, 0.01, -0.999_95]) * limits::MAX_POSITION;
        let mut world = World::new(&worlds::def(&mut dice).id_space(2)).unwrap();
        let ground = world.create_body(&BodyDef::fixed().position(dice.site + [0.0, -5.0])).unwrap();
        world.create_shape(ground, &ShapeDef::new(), Polygon::from_half_extents(40.0, 1.0).unwrap()).unwrap();
        Self { world, calm: dice.pick(&[2, 4, 10, 50, 1000]), dice }
    }

    fn play(&mut self, calls: usize, tally: &mut Tally) {
        for _ in 0..calls {
            let mut left = self.dice.below(CALLS.iter().map(|call| call.0).sum());
            let mut calls = CALLS.iter();
            let (_, effect, call) =
                calls.find(|call| left.checked_sub(call.0).map(|rest| left = rest).is_none()).unwrap();
            self.attempt(*effect, tally, call);
        }
    }

    /// Makes one call, and holds it to the rules for refusals.
    fn attempt(&mut self, effect: Effect, tally: &mut Tally, call: impl FnOnce(&mut World, &mut Dice) -> Result<()>) {
        let Self { world, dice, calm } = self;
        let wild = dice.one_in(*calm);
        dice.wildness = if wild { dice.pick(&[1, 2, 4, 12]) } else { 0 };
        // Hashing costs more than most calls, so ordinary ones are only sampled.
        let (tick, hash) = (world.tick(), (wild || dice.one_in(10)).then(|| world.state_hash()));
        let outcome = catch_unwind(AssertUnwindSafe(|| call(world, dice)));
        dice.wildness = 0;
        tally.calls += 1;
        match &outcome {
            Ok(Ok(())) => {}
            Ok(Err(_)) => tally.errors += 1,
            Err(panic) if panic.is::<Sabotage>() => tally.callback_panics += 1,
            Err(_) => {
                // A refusal names the argument, and blames the caller's line.
                let message = watch::last_panic();
                let refusal =
                    message.contains("random_calls") && message.contains(":\n`") && !message.contains("\n  left");
                assert!(wild && refusal, "{message}");
                tally.refusals += 1;
            }
        }
        if let Some(assertion) = watch::broken_assertion() {
            panic!("{assertion}");
        }
        if let Some(hash) = hash.filter(|_| effect == Reads || !matches!(outcome, Ok(Ok(())))) {
            assert_eq!(world.state_hash(), hash, "a read or a refused call changed the world");
        }
        if world.tick() == tick + 1 {
            audit::events(world, tally);
        }
    }
}

fn sequence(seed: u64, tally: &mut Tally) {
    let (mut game, mut archive, mut tree) = (Game::new(seed), rollback::Archive::new(), tools::Tree::default());
    let end = tally.calls + SEQUENCE as u64;
    if game.dice.one_in(8) {
        joints::create_rope(&mut game.world, &mut game.dice).unwrap();
    }
    if game.dice.one_in(16) {
        bodies::create_pile(&mut game.world, &mut game.dice).unwrap();
    }
    while tally.calls < end {
        let calls = game.dice.below(40);
        game.play(calls, tally);
        match game.dice.below(16) {
            0 => rollback::compare_with_copy(&mut game, tally),
            1 => rollback::record_and_replay(&mut game, tally),
            2 => worlds::step_with_panicking_callbacks(&mut game, tally),
            3 => worlds::settle(&mut game, tally),
            4 => (0..20).for_each(|_| game.attempt(Reads, tally, |_, dice| tree.call(dice))),
            5 => game.attempt(Writes, tally, |world, dice| world.set_callbacks(worlds::callbacks(dice))),
            6 => audit::tables(&game.world),
            _ => game.attempt(Writes, tally, |world, dice| archive.call(world, dice)),
        }
    }
    audit::tables(&game.world);
    audit::setters_accept_getters(&mut game.world).unwrap();
    assert_eq!(watch::broken_assertion(), None);
}

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |text| text.parse().unwrap_or_else(|_| panic!("{name} is not a whole number")))
}

#[test]
fn random_calls_keep_every_promise() {
    let (calls, mut seed) = (setting("RANDOM_CALLS", 30_000), setting("RANDOM_CALLS_SEED", 0));
    let (mut tally, mut failures, harness) = (Tally::default(), Vec::new(), std::panic::take_hook());
    watch::start();
    watch::say("seeds:");
    while tally.calls < calls && failures.len() < 20 {
        watch::say(&format!(" {seed}"));
        if catch_unwind(AssertUnwindSafe(|| sequence(seed, &mut tally))).is_err() {
            failures.push(format!("RANDOM_CALLS=1 RANDOM_CALLS_SEED={seed}: {}", watch::last_panic()));
        }
        seed = seed.wrapping_add(1);
    }
    std::panic::set_hook(harness);
    watch::say(&format!("\n{tally:?}\n"));
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    // SAFETY: this reads an atomic counter.
    assert_eq!(unsafe { box2d_sys::b2GetByteCount() }, 0, "the engine still holds memory");

    let Tally { errors, refusals, callback_panics, touches, sensings, sleeps, copies, replayed_ticks, .. } = tally;
    let reached = [errors, refusals, callback_panics, touches, sensings, sleeps, copies, replayed_ticks];
    assert!(calls < 20_000 || !reached.contains(&0), "the run missed a kind of outcome");
}
