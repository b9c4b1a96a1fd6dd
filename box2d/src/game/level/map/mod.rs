//! Maps from the editors Tiled and LDtk.
//!
//! `formats` reads the files into a `source::Map`. `survey` decides what each tile and object becomes, and counts it.
//! Only then does `draft` do the slow work of clipping, so that a map past a limit is refused quickly.

#![cfg_attr(
    not(feature = "maps"),
    allow(dead_code, reason = "the crate `tiled` reads only a part of what a map can be")
)]

mod budget;
mod cells;
mod def;
mod draft;
mod figure;
#[cfg(feature = "maps")]
mod formats;
#[cfg(feature = "tiled")]
mod from_crate;
mod grid;
#[cfg(feature = "maps")]
mod load;
mod loaded;
mod names;
mod objects;
mod property;
mod sides;
mod source;
mod stamp;
mod survey;
mod tiles;
mod traits;

pub use def::{MapDef, Role, Subject};
#[cfg(feature = "tiled")]
pub use from_crate::add_tiled_map;
#[cfg(feature = "maps")]
pub use load::{load_map, load_map_bytes};
pub use loaded::{TiledLayer, TiledLevel, TiledObject, TiledRoom, TiledTile};
pub use property::{Properties, Property};

use super::Terrain;
use crate::game::check;
use crate::limits::{MAX_BODIES, MAX_SHAPES, MAX_WATERS};
use crate::{BodyDef, BodyId, Error, Geometry, Result, ShapeDef, Water, World, WorldTransform};

/// A map that is read, checked and cut into shapes, but in no world yet. Needs the feature `maps`.
///
/// Most of the time of loading goes into making it, which any thread can do. It can be added to a world many times.
#[derive(Clone, Debug)]
pub struct MapPlan {
    level: TiledLevel,
    parts: Vec<MapPart>,
}

/// At most one body of a [`MapPlan`], and the water beside it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MapPart {
    /// The index of its layer in the level.
    pub layer: usize,
    /// What it stands for in that layer.
    pub origin: PartOrigin,
    /// Where it is in the world.
    pub pose: WorldTransform,
    /// Its body, which is created only if there are shapes.
    pub body: BodyDef,
    /// Its shapes, in metres from the body, gathered by their settings.
    pub shapes: Vec<(ShapeDef, Vec<Geometry>)>,
    /// Its water, in convex pieces.
    pub waters: Vec<Water>,
}

/// What a [`MapPart`] stands for in its layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PartOrigin {
    /// The solid tiles, which become a [`Terrain`]. Edges that are carved later get the first shapes' settings.
    Terrain,
    /// All other tiles.
    Tiles,
    /// The object at this index.
    Object(usize),
}

impl MapPlan {
    /// The level, with no terrain, bodies or waters in it.
    pub fn level(&self) -> &TiledLevel {
        &self.level
    }

    /// What will be created, for a game that would rather do that itself.
    pub fn parts(&self) -> &[MapPart] {
        &self.parts
    }

    /// Creates the terrain, bodies and waters.
    ///
    /// # Errors
    /// If the world has no room for them. It is then unchanged.
    pub fn add_to(&self, world: &mut World) -> Result<TiledLevel> {
        let total = |count: fn(&MapPart) -> usize| self.parts.iter().map(count).sum::<usize>();
        let shapes = total(|part| part.shapes.iter().map(|(_, geometries)| geometries.len()).sum());
        check::count("shapes", world.counters().shapes + shapes, MAX_SHAPES)?;
        check::count("bodies", world.counters().bodies + total(|part| part.shapes.len().min(1)), MAX_BODIES)?;
        check::count("waters", world.waters().count() + total(|part| part.waters.len()), MAX_WATERS)?;

        let mut level = self.level.clone();
        for part in &self.parts {
            let waters = part.waters.iter().map(|&water| world.add_water(water)).collect::<Result<_>>()?;
            let (body, layer) = (part.create_body(world)?, &mut level.layers[part.layer]);
            match part.origin {
                PartOrigin::Terrain => layer.terrain = body.map(|body| Terrain { body, def: part.shapes[0].0.clone() }),
                PartOrigin::Tiles => (layer.body, layer.waters) = (body, waters),
                PartOrigin::Object(index) => (layer.objects[index].body, layer.objects[index].waters) = (body, waters),
            }
        }
        Ok(level)
    }
}

impl MapPart {
    fn create_body(&self, world: &mut World) -> Result<Option<BodyId>> {
        if self.shapes.is_empty() {
            return Ok(None);
        }
        let body = world.create_body(&self.body)?;
        for (def, geometries) in &self.shapes {
            world.create_shapes(body, def, geometries.iter().copied())?;
        }
        Ok(Some(body))
    }
}

/// Puts the place of a fault before its message.
fn within<T: std::fmt::Display>(place: impl FnOnce() -> T) -> impl FnOnce(Error) -> Error {
    |error| match error {
        Error::Invalid(message) => invalid!("{}: {message}", place()),
        other => other,
    }
}
