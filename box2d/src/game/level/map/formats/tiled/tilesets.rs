//! Tilesets, and the global ids by which a file names their tiles.

use super::super::files::beside;
use super::super::schema::{self, Listed};
use super::Reader;
use crate::game::level::map::source::{Flips, Placed, Tile, Tileset, anchor_of};
use crate::game::level::map::within;
use crate::{Result, Vec2};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

pub type Shared = Rc<Result<Rc<Tileset>>>;

/// What the paths and tile ids in a file refer to.
pub struct Scope<'a> {
    pub path: &'a Path,
    /// By their first global id.
    tilesets: BTreeMap<u32, Shared>,
}

impl Scope<'_> {
    /// The upper four bits of a global id are flags.
    pub fn placed(&self, gid: u32) -> Result<Placed> {
        let [across, down, diagonal, third] = [31, 30, 29, 28].map(|bit| gid >> bit & 1 == 1);
        let gid = gid & u32::MAX >> 4;
        let (first, tileset) =
            self.tilesets.range(..=gid).next_back().ok_or_else(|| invalid!("no tileset has the tile {gid}"))?;
        let flips = Flips { across, down, diagonal, third };
        Ok(Placed { tileset: Result::clone(tileset)?, id: gid - first, flips, nudge: Vec2::ZERO })
    }
}

impl Reader<'_, '_> {
    pub(super) fn scope<'p>(&mut self, tilesets: Vec<schema::Tileset>, path: &'p Path) -> Result<Scope<'p>> {
        self.budget.objects.spend(tilesets.len())?;
        let mut scope = Scope { path, tilesets: BTreeMap::new() };
        for tileset in tilesets {
            let first = tileset.firstgid.max(1);
            let shared = match tileset.source.as_str() {
                "" => Rc::new(Ok(self.tileset(tileset, path)?)),
                // Tiled has these built in, for the rules of its automapping.
                name if name.starts_with(":/") || name.starts_with("qrc:") => Rc::new(Ok(Rc::default())),
                name => self.external_tileset(beside(path, name)),
            };
            scope.tilesets.insert(first, shared);
        }
        Ok(scope)
    }

    fn external_tileset(&mut self, path: PathBuf) -> Shared {
        if !self.tilesets.contains_key(&path) {
            let tileset = self.read_file(&path, |reader, tileset| reader.tileset(tileset, &path));
            self.tilesets.insert(path.clone(), Rc::new(tileset));
        }
        self.tilesets[&path].clone()
    }

    fn tileset(&mut self, mut set: schema::Tileset, path: &Path) -> Result<Rc<Tileset>> {
        if let Some(kind) = set.kind.filter(|kind| kind != "tileset") {
            return Err(invalid!("this is no tileset, but a file of the kind \"{kind:.50}\""));
        }
        self.budget.objects.spend(set.tileproperties.len())?;
        let mut listed = match set.tiles {
            Some(Listed::Items(tiles)) => tiles.into_iter().map(|tile| (tile.id, tile)).collect(),
            Some(Listed::ById(tiles)) => tiles,
            _ => BTreeMap::new(),
        };
        while let Some((id, properties)) = set.tileproperties.pop_first() {
            listed.entry(id).or_default().properties = properties;
        }
        let (mut tiles, scope) = (BTreeMap::new(), Scope { path, tilesets: BTreeMap::new() });
        for (id, tile) in listed {
            tiles.insert(id, self.tile(tile, &scope).map_err(within(|| format!("tile {id} of {:?}", set.name)))?);
        }
        let diamond = Vec2::new(set.grid.width, set.grid.height);
        Ok(Rc::new(Tileset {
            properties: self.properties(&set.properties, &set.class)?,
            name: set.name,
            tile_size: Vec2::new(set.tilewidth, set.tileheight),
            offset: Vec2::new(set.tileoffset.x, set.tileoffset.y),
            fits_cell: set.tilerendersize == "grid",
            keeps_aspect: set.fillmode == "preserve-aspect-fit",
            anchor: anchor_of(&set.objectalignment),
            diamond: (set.grid.orientation == "isometric" && diamond.x > 0.0 && diamond.y > 0.0).then_some(diamond),
            tiles,
            bare: Tile::default(),
        }))
    }

    fn tile(&mut self, tile: schema::Tile, scope: &Scope) -> Result<Tile> {
        let class = if tile.kind.is_empty() { tile.class } else { tile.kind };
        let size = tile.width.zip(tile.height).or(tile.imagewidth.zip(tile.imageheight));
        let group = tile.objectgroup.unwrap_or_default();
        Ok(Tile {
            properties: self.properties(&tile.properties, &class)?,
            class,
            size: size.map(|(x, y)| Vec2::new(x, y)).filter(|size| size.x > 0.0 && size.y > 0.0),
            shape_properties: self.properties(&group.properties, &group.class)?,
            shapes: self.objects(group.objects, scope)?,
            ..Tile::default()
        })
    }
}
