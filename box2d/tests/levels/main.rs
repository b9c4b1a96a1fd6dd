//! Regions, terrain and Tiled maps.

mod maps;
mod regions;
#[path = "../support/mod.rs"]
mod support;
mod terrain;

use box2d::{Vec2, level::Region};

fn rectangle([left, bottom]: [f32; 2], [right, top]: [f32; 2]) -> Region {
    Region::new(&[[left, bottom], [right, bottom], [right, top], [left, top]].map(Vec2::from)).unwrap()
}
