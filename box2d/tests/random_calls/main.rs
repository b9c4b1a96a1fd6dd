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
mod forged;
mod game;
mod helpers;
mod joints;
mod one_result;
mod queries;
mod rollback;
mod soft;
mod tools;
mod watch;
mod water;
mod worlds;

use box2d::{Error, FileError, Simd};
use game::Effect::{Reads, Writes};
use game::{Game, Tally};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Mutex;

const SEQUENCE: usize = 1500;

/// The panic hook, the SIMD path and the count of the engine's memory belong to the whole process.
static ALONE: Mutex<()> = Mutex::new(());

fn sequence(seed: u64, tally: &mut Tally) {
    let (mut game, mut archive, mut tree) = (Game::new(seed), rollback::Archive::new(), tools::Tree::default());
    let end = tally.calls + SEQUENCE as u64;
    if game.dice.one_in(8) {
        joints::create_rope(&mut game.world, &mut game.dice).unwrap();
    }
    if game.dice.one_in(16) {
        bodies::create_pile(&mut game.world, &mut game.dice).unwrap();
    }
    // A wild terrain can have so many edges that each step takes seconds.
    while tally.calls < end && game.world.counters().shapes < 10_000 {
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
    let _turn = ALONE.lock();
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

#[test]
fn random_calls_give_one_result_on_every_simd_path() {
    let _turn = ALONE.lock();
    let games = setting("RANDOM_CALLS", 30_000).div_ceil(one_result::CALLS_IN_A_GAME as u64);
    let (first_seed, harness) = (setting("RANDOM_CALLS_SEED", 0), std::panic::take_hook());
    watch::start();
    let differs = |seed| {
        let script = one_result::write_script(seed..seed + 1);
        Simd::force_baseline(true);
        let outcome = one_result::follow_script(&script);
        Simd::force_baseline(false);
        outcome.err()
    };
    let failures: Vec<_> = (first_seed..first_seed + games).filter_map(differs).collect();
    std::panic::set_hook(harness);
    assert!(failures.is_empty(), "{} of {games} differ:\n{}", failures.len(), failures.join("\n"));
    assert_eq!(watch::broken_assertion(), None);
}

#[test]
fn a_forged_file_is_refused_by_name_or_is_safe_to_use() {
    let _turn = ALONE.lock();
    let (seed, harness) = (setting("RANDOM_CALLS_SEED", 0), std::panic::take_hook());
    let (mut rng, mut used, mut causes) = (fastrand::Rng::with_seed(seed), 0, std::collections::BTreeSet::new());
    watch::start();
    let outcome = catch_unwind(AssertUnwindSafe(|| {
        for file in (seed..seed + 24).map(forged::honest_file) {
            assert!(forged::file_of(&file, &forged::numbers_of(&file).unwrap()) == file);
            for _ in 0..40 {
                match forged::use_file(&forged::forge(&file, &mut rng).unwrap()) {
                    Ok(()) => used += 1,
                    Err(Error::File(FileError::Impossible { object, field, .. })) => _ = causes.insert((object, field)),
                    Err(error) => assert_eq!(error, Error::File(FileError::Truncated)),
                }
                // The engine's assertions also ask for numbers that make sense.
                watch::broken_assertion();
            }
        }
    }));
    std::panic::set_hook(harness);
    assert!(outcome.is_ok(), "{}", watch::last_panic());
    assert!(used > 100 && causes.len() > 30, "{used} were used, and the others refused for {causes:?}");
}

#[test]
fn a_forged_recording_is_refused_or_is_safe_to_play() {
    let _turn = ALONE.lock();
    let (seed, harness) = (setting("RANDOM_CALLS_SEED", 0), std::panic::take_hook());
    let (mut rng, mut diverged) = (fastrand::Rng::with_seed(seed), 0);
    watch::start();
    let outcome = catch_unwind(AssertUnwindSafe(|| {
        for file in (seed..seed + 20).map(forged::honest_recording) {
            assert_eq!(forged::use_recording(&file), Ok(true));
            for _ in 0..25 {
                diverged +=
                    usize::from(forged::use_recording(&forged::forge_recording(&file, &mut rng).unwrap()) == Ok(false));
                watch::broken_assertion();
            }
        }
    }));
    std::panic::set_hook(harness);
    assert!(outcome.is_ok(), "{}", watch::last_panic());
    assert!(diverged > 100, "only {diverged} forgeries changed what happens");
}
