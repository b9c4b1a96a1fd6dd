//! The calls that read a map's files.

use super::formats::{self, Files};
use super::{MapDef, MapPlan, TiledLevel, budget::Budget, survey, within};
use crate::{Result, World};
use std::{io, path::Path};

/// Reads a file of Tiled or LDtk, with the files that it names, and puts it into a world. Needs the feature `maps`.
///
/// The map's upper left corner goes to the definition's origin, so the level lies to the right of it and below. Each
/// layer's solid tiles are joined into a [`Terrain`](super::super::Terrain), and each solid object becomes a body. The manual's page on levels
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

impl MapPlan {
    /// Reads a map, a world of maps, or an LDtk project. The format is told from the content.
    ///
    /// # Errors
    /// If a file that is needed is missing or damaged, if the map is past one of the manual's limits, if `def` is not
    /// valid, or if a tile or an object cannot be made as its properties say. The message names the limit, the file, or
    /// the layer and the object.
    pub fn read(path: impl AsRef<Path>, def: &MapDef) -> Result<Self> {
        let (path, budget, mut read) = (path.as_ref(), Budget::new(), formats::read_from_disk);
        let projects_of = |map: &Path| def.project.clone().map_or_else(|| formats::projects_near(map), |it| vec![it]);
        let mut files = Files::new(&mut read, &projects_of, &budget);
        let plan = files
            .bytes(path)
            .and_then(|bytes| survey::plan(formats::read(&bytes, path, def, &mut files)?, def, &budget));
        plan.map_err(within(|| path.display()))
    }

    /// Like [`read`](Self::read), from the bytes of a file. `read` is as for [`load_map_bytes`].
    ///
    /// # Errors
    /// As for [`read`](Self::read).
    pub fn from_bytes(bytes: &[u8], def: &MapDef, mut read: impl FnMut(&Path) -> io::Result<Vec<u8>>) -> Result<Self> {
        let budget = Budget::new();
        budget.bytes.spend(bytes.len())?;
        let projects_of = |_: &Path| Vec::from_iter(def.project.clone());
        let mut files = Files::new(&mut read, &projects_of, &budget);
        survey::plan(formats::read(bytes, Path::new(""), def, &mut files)?, def, &budget)
    }
}
