//! Loading a large map, and carving a terrain.

use box2d::level::{MapDef, MapPlan, Region, Terrain};
use box2d::{Circle, Position, ShapeDef, Vec2, World, WorldDef};
use std::{error::Error, time::Instant};

type Result = std::result::Result<(), Box<dyn Error>>;

pub fn run(scene: &str, size: usize) -> Result {
    if scene == "map" { load(size) } else { carve(size) }
}

/// Winding caves, half rock, with a slope on every step of their floors.
fn map_text(side: usize) -> String {
    let is_rock = |x: usize, y: usize| {
        let (x, y) = (x as f32, y as f32);
        (x / 11.0 + 2.0 * (y / 17.0).sin()).sin() + (y / 7.0 + 2.0 * (x / 23.0).sin()).sin() > 0.0
    };
    let tile =
        |x: usize, y: usize| match (is_rock(x, y), is_rock(x, y + 1), is_rock(x + 1, y), is_rock(x.max(1) - 1, y)) {
            (true, ..) => "1",
            (false, true, true, false) => "2",
            (false, true, false, true) => "2147483650",
            _ => "0",
        };
    let tiles: Vec<_> = (0..side * side).map(|cell| tile(cell % side, cell / side)).collect();
    format!(
        r#"<map version="1.10" orientation="orthogonal" width="{side}" height="{side}" tilewidth="16" tileheight="16">
        <tileset firstgid="1" name="rock" tilewidth="16" tileheight="16" tilecount="2" columns="0">
        <tile id="0"><objectgroup><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
        <tile id="1"><objectgroup><object id="1" x="0" y="16"><polygon points="0,0 16,-16 16,0"/></object></objectgroup></tile>
        </tileset><layer id="1" name="rock" width="{side}" height="{side}"><data encoding="csv">{}</data></layer></map>"#,
        tiles.join(",")
    )
}

fn load(side: usize) -> Result {
    let (text, mut world) = (map_text(side), World::new(&WorldDef::new())?);
    let start = Instant::now();
    let plan = MapPlan::from_bytes(text.as_bytes(), &MapDef::new(), |path| std::fs::read(path))?;
    let reading = start.elapsed();
    plan.add_to(&mut world)?;
    println!("read {:e}\nadd {:e}", reading.as_secs_f64(), (start.elapsed() - reading).as_secs_f64());
    println!("edges {}", world.counters().shapes);
    Ok(())
}

/// Craters of radius 2 m in hills whose edges are 0.4 m long.
fn carve(edges: usize) -> Result {
    let surface = |index: usize| Vec2::new(0.4 * index as f32, 3.0 * (0.1 * index as f32).sin());
    let hills: Vec<_> =
        (0..edges).map(surface).chain([[0.4 * edges as f32, -20.0], [0.0, -20.0]].map(Vec2::from)).collect();
    let mut world = World::new(&WorldDef::new())?;
    let terrain = Terrain::new(&mut world, Position::ORIGIN, &ShapeDef::new(), &Region::new(&hills)?)?;
    world.step(1.0 / 60.0, 4);
    let (crater, start) = (Region::from_geometry(Circle::new(2.0)?)?, Instant::now());
    for index in 0..50 {
        terrain.carve(&mut world, Position::ORIGIN + surface(index * edges / 50), &crater)?;
    }
    println!("carve {:e}", start.elapsed().as_secs_f64() / 50.0);
    Ok(())
}
