//! Regions, terrain and maps.

mod ldtk;
mod map_conventions;
mod map_files;
mod map_geometry;
mod map_limits;
mod maps;
mod regions;
#[path = "../support/mod.rs"]
mod support;
mod terrain;

use box2d::{Vec2, level::Region};

fn rectangle([left, bottom]: [f32; 2], [right, top]: [f32; 2]) -> Region {
    Region::new(&[[left, bottom], [right, bottom], [right, top], [left, top]].map(Vec2::from)).unwrap()
}
