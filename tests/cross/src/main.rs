//! Runs the scene for `.ci/cross`, and prints the kind of step that ran and the hashes that it reached.
//!
//! `run FILE` also writes snapshots from several ticks, each to `FILE.TICK`, and a recording to `FILE.0`. Its
//! line ends with the hash of upstream's step. `resume FILE` starts from one of those.
//! `write FILE` writes the script of some random calls, as many games of them as `GAMES` says, and `follow FILE` makes
//! the same calls. `WORKERS` sets the number of workers, which is otherwise two.
#![allow(dead_code, reason = "the modules of the random calls hold more than is used here")]

#[macro_use]
#[path = "../../../box2d/tests/random_calls/dice.rs"]
mod dice;
#[path = "../../../box2d/tests/random_calls/audit.rs"]
mod audit;
#[path = "../../../box2d/tests/random_calls/bodies.rs"]
mod bodies;
#[path = "../../../box2d/tests/random_calls/game.rs"]
mod game;
#[path = "../../../box2d/tests/random_calls/helpers.rs"]
mod helpers;
#[path = "../../../box2d/tests/random_calls/joints.rs"]
mod joints;
#[path = "../../../box2d/tests/random_calls/one_result.rs"]
mod one_result;
#[path = "../../../box2d/tests/random_calls/queries.rs"]
mod queries;
mod scene;
#[path = "../../../box2d/tests/random_calls/soft.rs"]
mod soft;
#[path = "../../../box2d/tests/random_calls/tools.rs"]
mod tools;
#[cfg(target_family = "wasm")]
mod wasm;
#[path = "../../../box2d/tests/random_calls/watch.rs"]
mod watch;
#[path = "../../../box2d/tests/random_calls/water.rs"]
mod water;
#[path = "../../../box2d/tests/random_calls/worlds.rs"]
mod worlds;

use box2d::{Character, Recording, Replay, Simd, Snapshot, World};
use std::{env, error::Error, fs};

const SAVED_TICKS: [u64; 4] = [1, 60, 120, 180];

fn main() -> Result<(), Box<dyn Error>> {
    let report = match &env::args().skip(1).collect::<Vec<_>>()[..] {
        [command, file] if command == "run" => {
            let (report, files) = run()?;
            for (tick, bytes) in files {
                fs::write(format!("{file}.{tick}"), bytes)?;
            }
            report
        }
        [command, file] if command == "resume" => resume(&fs::read(file)?)?,
        [command, file] if command == "write" => {
            watch::start();
            let games = env::var("GAMES").map_or(Ok(20), |count| count.parse())?;
            return Ok(fs::write(file, one_result::write_script(0..games))?);
        }
        [command, file] if command == "follow" => follow(&fs::read(file)?),
        _ => return Err("usage: cross-scene run|resume|write|follow FILE".into()),
    };
    println!("{report}");
    Ok(())
}

/// Each with its tick.
type Files = Vec<(u64, Vec<u8>)>;

fn run() -> box2d::Result<(String, Files)> {
    let (mut world, hero) = scene::build(false)?;
    let mut snapshots = Vec::new();
    world.start_recording()?;
    scene::play(&mut world, hero, |world| {
        if SAVED_TICKS.contains(&world.tick()) {
            snapshots.push(world.snapshot());
        }
    })?;
    let mut files: Files = snapshots.iter().map(|it| (it.tick(), it.to_bytes())).collect();
    files.push((0, world.stop_recording()?.to_bytes()));
    let first = report(&mut world);
    let half_way = &snapshots[snapshots.len() / 2];
    assert_eq!(finish_from(half_way, &mut world, hero)?, first, "a rollback changed the result");

    let (mut world, hero) = scene::build(true)?;
    scene::play(&mut world, hero, |_| {})?;
    Ok((format!("{first} upstream={:016x}", world.state_hash()), files))
}

fn resume(file: &[u8]) -> box2d::Result<String> {
    if let Ok(recording) = Recording::parse(file) {
        let mut replay = Replay::with_callbacks(&recording, scene::callbacks())?;
        replay.seek(u64::MAX);
        return Ok(report(&mut World::from_snapshot(&replay.world().snapshot())?));
    }
    match Snapshot::parse(file) {
        Ok(snapshot) => {
            let (mut world, hero) = scene::build(false)?;
            finish_from(&snapshot, &mut world, hero)
        }
        Err(error) => Ok(format!("refused: {error:?}")),
    }
}

fn follow(script: &[u8]) -> String {
    one_result::follow_script(script).map_or_else(|fault| fault, |steps| format!("agrees after each of {steps} steps"))
}

fn finish_from(snapshot: &Snapshot, world: &mut World, hero: Character) -> box2d::Result<String> {
    world.restore(snapshot)?;
    scene::play(world, hero, |_| {})?;
    Ok(report(world))
}

fn report(world: &mut World) -> String {
    format!("{:?} state={:016x} labels={:016x}", Simd::current(), world.state_hash(), scene::label_hash(world))
}
