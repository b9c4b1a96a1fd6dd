//! Runs the scene for `.ci/cross`, and prints the kind of step that ran and the hashes that it reached.
//!
//! `run FILE` also writes a snapshot from half way, and `resume FILE` starts from one.

mod scene;
#[cfg(target_family = "wasm")]
mod wasm;

use box2d::{Character, Simd, Snapshot, World};
use std::{env, error::Error, fs};

fn main() -> Result<(), Box<dyn Error>> {
    let report = match &env::args().skip(1).collect::<Vec<_>>()[..] {
        [command, file] if command == "run" => {
            let (report, snapshot) = run()?;
            fs::write(file, snapshot)?;
            report
        }
        [command, file] if command == "resume" => resume(&fs::read(file)?)?,
        _ => return Err("usage: cross-scene run|resume FILE".into()),
    };
    println!("{report}");
    Ok(())
}

fn run() -> box2d::Result<(String, Vec<u8>)> {
    let (mut world, hero) = scene::build()?;
    scene::play_until(&mut world, hero, scene::TICKS / 2)?;
    let snapshot = world.snapshot();
    let first = finish(&mut world, hero)?;
    world.restore(&snapshot)?;
    assert_eq!(finish(&mut world, hero)?, first, "a rollback changed the result");
    Ok((first, snapshot.to_bytes()))
}

fn resume(file: &[u8]) -> box2d::Result<String> {
    // SAFETY: another build of this program wrote the file.
    match unsafe { Snapshot::from_bytes(file) } {
        Ok(snapshot) => {
            let (mut world, hero) = scene::build()?;
            world.restore(&snapshot)?;
            finish(&mut world, hero)
        }
        Err(error) => Ok(format!("refused: {error}")),
    }
}

fn finish(world: &mut World, hero: Character) -> box2d::Result<String> {
    scene::play_until(world, hero, scene::TICKS)?;
    Ok(format!("{:?} state={:016x} labels={:016x}", Simd::current(), world.state_hash(), scene::label_hash(world)))
}
