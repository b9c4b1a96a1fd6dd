//! Loads a map from the editor Tiled or LDtk, prints what was made of it, and drops boxes on it.
//!
//! `cargo run --example tiled_level -- examples/cave.tmx`

use box2d::level::{MapDef, TiledLevel, load_map};
use box2d::{BodyDef, BodyId, Polygon, Position, ShapeDef, World, WorldDef};
use std::io::{BufWriter, Write};
use std::{error::Error, path::Path, process::ExitCode};

const BOXES: usize = 20;

fn main() -> ExitCode {
    let Some(path) = std::env::args_os().nth(1) else {
        eprintln!("usage: tiled_level FILE");
        return ExitCode::FAILURE;
    };
    if let Err(error) = run(path.as_ref()) {
        eprintln!("cannot load the map: {error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn run(path: &Path) -> Result<(), Box<dyn Error>> {
    let mut world = World::new(&WorldDef::new())?;
    let level = load_map(&mut world, path, &MapDef::new())?;
    let out = &mut BufWriter::new(std::io::stdout());
    describe(&world, &level, out)?;
    out.flush()?;

    let Some(bounds) = world.bounds(Position::ORIGIN) else { return Ok(()) };
    let mut boxes = Vec::new();
    for index in 0..BOXES {
        let x = bounds.lower.x + (bounds.upper.x - bounds.lower.x) * (index as f32 + 0.5) / BOXES as f32;
        let def = BodyDef::dynamic().position(Position::ORIGIN + [x, bounds.upper.y + 1.0 + (index % 2) as f32]);
        boxes.push(world.spawn(&def, &ShapeDef::new(), Polygon::from_half_extents(0.3, 0.3)?)?);
    }
    (0..900).for_each(|_| world.step(1.0 / 60.0, 4));
    let is_held = |&id: &BodyId| world.body(id).is_ok_and(|body| body.position().y > bounds.lower.y.into());
    let held = boxes.into_iter().filter(is_held).count();
    writeln!(out, "after 15 s the level holds {held} of {BOXES} boxes, and {} have fallen past it", BOXES - held)?;
    Ok(out.flush()?)
}

fn describe(world: &World, level: &TiledLevel, out: &mut impl Write) -> Result<(), Box<dyn Error>> {
    let made = |body: Option<BodyId>, waters: usize| -> box2d::Result<String> {
        Ok(match (body.map(|id| world.body(id)).transpose()?, waters) {
            (None, 0) => "nothing".into(),
            (None, _) => format!("water in {waters} pieces"),
            (Some(body), 0) => format!("a {:?} body with {} shapes", body.kind(), body.shapes().len()),
            (Some(body), _) => format!("a body with {} shapes, and water in {waters} pieces", body.shapes().len()),
        })
    };
    for room in &level.rooms {
        let Position { x, y } = room.position;
        writeln!(out, "room {:?} at ({x:.2}, {y:.2}): {} layers loaded", room.name, room.layers.len())?;
    }
    for layer in &level.layers {
        writeln!(out, "layer {} {:?}", layer.id, layer.name)?;
        if let Some(terrain) = &layer.terrain {
            writeln!(out, "  solid tiles: a terrain with {} edges", world.body(terrain.body())?.shapes().len())?;
        }
        if layer.body.is_some() || !layer.waters.is_empty() {
            writeln!(out, "  other tiles: {}", made(layer.body, layer.waters.len())?)?;
        }
        for tile in layer.tiles.iter().filter(|tile| !tile.class.is_empty()) {
            writeln!(out, "  {} tiles of the class {:?}", tile.positions.len(), tile.class)?;
        }
        for object in &layer.objects {
            let (Position { x, y }, made) = (object.position, made(object.body, object.waters.len())?);
            writeln!(out, "  object {} {:?} at ({x:.2}, {y:.2}): {made}", object.id, object.name)?;
        }
    }
    for note in &level.notes {
        writeln!(out, "note: {note}")?;
    }
    Ok(())
}
