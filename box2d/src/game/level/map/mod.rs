//! Maps from the editors Tiled and LDtk.
//!
//! `formats` reads the files into a `source::Map`. `survey` decides what each tile and object becomes, and counts it.
//! Only then does `draft` do the slow work of clipping, so that a map past a limit is refused quickly.

mod budget;
mod def;
mod draft;
mod figure;
mod formats;
mod grid;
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
pub use loaded::{TiledLayer, TiledLevel, TiledObject, TiledRoom, TiledTile};
pub use property::{Properties, Property};

use super::Terrain;
use crate::game::check;
use crate::limits::{MAX_BODIES, MAX_SHAPES, MAX_WATERS};
use crate::{BodyDef, BodyId, Error, Geometry, Result, ShapeDef, Water, World, WorldTransform};
use budget::Budget;
use formats::Files;
use std::{io, path::Path};

/// Reads a file of Tiled or LDtk, with the files that it names, and puts it into a world. Needs the feature `maps`.
///
/// The map's upper left corner goes to the definition's origin, so the level lies to the right of it and below. Each
/// layer's solid tiles are joined into a [`Terrain`], and each solid object becomes a body. The manual's page on levels
/// says what is solid.
///
/// # Errors
/// As for [`MapPlan::read`] and [`MapPlan::add_to`]. The world is then unchanged.
///
/// # Examples
/// ```no_run
/// # use box2d::{level::*, *};
/// # let mut world = World::new(&WorldDef::new())?;
/// let cave = load_map(&mut world, "assets/cave.tmx", &MapDef::new())?;
/// let start = cave.object_named("start").map(|object| object.position);
/// # Ok::<(), Error>(())
/// ```
pub fn load_map(world: &mut World, path: impl AsRef<Path>, def: &MapDef) -> Result<TiledLevel> {
    MapPlan::read(path, def)?.add_to(world)
}

/// Like [`load_map`], for a game with no file system. Needs the feature `maps`.
///
/// `read` gives the bytes of each tileset, template, project or level file, by its path from the map's folder.
///
/// # Errors
/// As for [`load_map`], and if `read` fails for a file that the map needs.
pub fn load_map_bytes(
    world: &mut World,
    bytes: &[u8],
    def: &MapDef,
    read: impl FnMut(&Path) -> io::Result<Vec<u8>>,
) -> Result<TiledLevel> {
    MapPlan::from_bytes(bytes, def, read)?.add_to(world)
}

/// Like [`load_map`], for a map that the game has read with the crate `tiled`, as to draw it. Needs the feature `tiled`.
///
/// # Errors
/// As for [`load_map`].
#[cfg(feature = "tiled")]
pub fn add_tiled_map(
    world: &mut World,
    map: &tiled::Map,
    origin: crate::Position,
    metres_per_pixel: f32,
) -> Result<TiledLevel> {
    let (def, budget) = (MapDef::new().origin(origin).metres_per_pixel(metres_per_pixel), Budget::new());
    survey::plan(formats::from_crate(map, &budget)?, &def, &budget)?.add_to(world)
}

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
    /// Reads a map, a world of maps, or an LDtk project. The format is told from the content.
    ///
    /// # Errors
    /// If a file that is needed is missing or damaged, if the map is past one of the manual's limits, if `def` is not
    /// valid, or if a tile or an object cannot be made as its properties say. The message names the file, or the layer
    /// and the object.
    pub fn read(path: impl AsRef<Path>, def: &MapDef) -> Result<Self> {
        let (path, budget, mut read) = (path.as_ref(), Budget::new(), formats::read_from_disk);
        let project = def.project.clone().or_else(|| formats::project_near(path));
        let mut files = Files::new(&mut read, &budget);
        let plan = files.bytes(path).and_then(|bytes| {
            survey::plan(formats::read(&bytes, path, project.as_deref(), def, &mut files)?, def, &budget)
        });
        plan.map_err(within(|| path.display()))
    }

    /// Like [`read`](Self::read), from the bytes of a file. `read` is as for [`load_map_bytes`].
    ///
    /// # Errors
    /// As for [`read`](Self::read).
    pub fn from_bytes(bytes: &[u8], def: &MapDef, mut read: impl FnMut(&Path) -> io::Result<Vec<u8>>) -> Result<Self> {
        let budget = Budget::new();
        budget.bytes.spend(bytes.len())?;
        let mut files = Files::new(&mut read, &budget);
        survey::plan(formats::read(bytes, Path::new(""), def.project.as_deref(), def, &mut files)?, def, &budget)
    }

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
