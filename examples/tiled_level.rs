//! Loads a map from the Tiled editor, prints what was made of it, and drops boxes on it.
//!
//! `cargo run --example tiled_level -- examples/cave.tmx`

use box2d::level::{TiledLevel, add_tiled_map, tiled};
use box2d::{BodyDef, BodyId, Polygon, Position, ShapeDef, World, WorldDef};
use std::{error::Error, path::Path, process::ExitCode};

const BOXES: usize = 20;

fn main() -> ExitCode {
    let Some(path) = std::env::args_os().nth(1) else {
        eprintln!("usage: tiled_level MAP.tmx");
        return ExitCode::FAILURE;
    };
    if let Err(error) = run(path.as_ref()) {
        eprintln!("{}: {error}", path.display());
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn run(path: &Path) -> Result<(), Box<dyn Error>> {
    let map = tiled::Loader::new().load_tmx_map(path).map_err(|error| match error {
        tiled::Error::InvalidEncodingFormat { encoding: None, .. } => {
            "its tile layer format is XML, which Tiled has deprecated: choose CSV or Base64 in Map Properties".into()
        }
        other => other.to_string(),
    })?;
    let mut world = World::new(&WorldDef::new())?;
    let level = add_tiled_map(&mut world, &map, Position::ORIGIN, 1.0 / map.tile_width.max(1) as f32)?;
    describe(&world, &level)?;

    let Some(bounds) = world.bounds(Position::ORIGIN) else {
        println!("nothing collides: give tiles collision shapes, or give a layer the property `solid`");
        return Ok(());
    };
    let mut boxes = Vec::new();
    for index in 0..BOXES {
        let x = bounds.lower.x + (bounds.upper.x - bounds.lower.x) * (index as f32 + 0.5) / BOXES as f32;
        let def = BodyDef::dynamic().position(Position::ORIGIN + [x, bounds.upper.y + 1.0 + (index % 2) as f32]);
        boxes.push(world.spawn(&def, &ShapeDef::new(), Polygon::from_half_extents(0.3, 0.3)?)?);
    }
    (0..900).for_each(|_| world.step(1.0 / 60.0, 4));
    let is_held = |&id: &BodyId| world.body(id).is_ok_and(|body| body.position().y > bounds.lower.y.into());
    let held = boxes.into_iter().filter(is_held).count();
    println!("after 15 s the level holds {held} of {BOXES} boxes, and {} have fallen past it", BOXES - held);
    Ok(())
}

fn describe(world: &World, level: &TiledLevel) -> box2d::Result<()> {
    let made = |body: Option<BodyId>, waters: usize| -> box2d::Result<String> {
        Ok(match (body.map(|id| world.body(id)).transpose()?, waters) {
            (None, 0) => "nothing".into(),
            (None, _) => format!("water in {waters} pieces"),
            (Some(body), 0) => format!("a {:?} body with {} shapes", body.kind(), body.shapes().len()),
            (Some(body), _) => format!("a body with {} shapes, and water in {waters} pieces", body.shapes().len()),
        })
    };
    for layer in &level.layers {
        println!("layer {} {:?}", layer.id, layer.name);
        if let Some(terrain) = &layer.terrain {
            println!("  solid tiles: a terrain with {} edges", world.body(terrain.body())?.shapes().len());
        }
        if layer.body.is_some() || !layer.waters.is_empty() {
            println!("  other tiles: {}", made(layer.body, layer.waters.len())?);
        }
        for object in &layer.objects {
            let (Position { x, y }, made) = (object.position, made(object.body, object.waters.len())?);
            println!("  object {} {:?} at ({x:.2}, {y:.2}): {made}", object.id, object.name);
        }
    }
    Ok(())
}
