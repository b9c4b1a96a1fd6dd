//! Loads a level written in JSON, RON or TOML, runs it for two seconds and prints where its bodies are.
//!
//! `cargo run --example level_file -- box2d/tests/fixtures/level_v1.toml`

use box2d::{Scene, World};
use std::{error::Error, path::Path, process::ExitCode};

fn read(path: &Path) -> Result<Scene, Box<dyn Error>> {
    let text = std::fs::read_to_string(path)?;
    // Some Windows editors begin a file with a byte order mark.
    let text = text.trim_start_matches('\u{feff}');
    Ok(match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("json") => serde_json::from_str(text)?,
        Some("ron") => ron::from_str(text)?,
        Some("toml") => toml::from_str(text)?,
        _ => return Err("the name must end in .json, .ron or .toml".into()),
    })
}

fn run(path: &Path) -> Result<(), Box<dyn Error>> {
    let (mut world, ids) = World::from_scene(&read(path)?)?;
    for _ in 0..120 {
        world.step(1.0 / 60.0, 4);
    }
    for (index, &id) in ids.bodies.iter().enumerate() {
        let body = world.body(id)?;
        println!("body {index}: {:?} at ({:.3}, {:.3})", body.kind(), body.position().x, body.position().y);
    }
    println!("state hash {:016x}", world.state_hash());
    Ok(())
}

fn main() -> ExitCode {
    let Some(path) = std::env::args_os().nth(1) else {
        eprintln!("usage: level_file FILE");
        return ExitCode::FAILURE;
    };
    if let Err(error) = run(path.as_ref()) {
        eprintln!("{}: {error}", path.display());
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
