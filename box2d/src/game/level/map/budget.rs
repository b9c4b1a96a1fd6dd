//! What one map may ask for. A small file can stand for a vast level, so each kind of work is paid for before it is done.

use crate::Result;
use crate::game::check;
use crate::limits::{MAX_MAP_BYTES, MAX_MAP_CORNERS, MAX_MAP_OBJECTS, MAX_SHAPES, MAX_TILES, MAX_WATERS};
use std::cell::Cell;

/// How deep groups, templates, classes and XML elements may be nested.
pub const MAX_DEPTH: usize = 64;

pub struct Allowance {
    what: &'static str,
    limit: usize,
    spent: Cell<usize>,
}

impl Allowance {
    pub fn spend(&self, count: usize) -> Result<()> {
        self.spent.set(self.spent.get().saturating_add(count));
        check::count(self.what, self.spent.get(), self.limit)
    }
}

pub struct Budget {
    pub bytes: Allowance,
    pub files: Allowance,
    pub xml_elements: Allowance,
    pub json_objects: Allowance,
    pub tiles: Allowance,
    pub objects: Allowance,
    /// Each copy counts, since a class, a tile or a template hands its properties to many objects.
    pub property_bytes: Allowance,
    pub corners: Allowance,
    pub water_corners: Allowance,
    pub crossings: Allowance,
    pub near_sides: Allowance,
    pub shapes: Allowance,
    pub waters: Allowance,
}

impl Budget {
    pub fn new() -> Self {
        let of = |what, limit| Allowance { what, limit, spent: Cell::new(0) };
        Self {
            bytes: of("bytes in a map's files", MAX_MAP_BYTES),
            files: of("files for a map", 1 << 16),
            xml_elements: of("XML elements in a map", 1 << 20),
            json_objects: of("JSON objects in a map", 1 << 21),
            tiles: of("cells in a map's tile layers", MAX_TILES),
            objects: of("objects, layers and kinds of tile in a map", MAX_MAP_OBJECTS),
            property_bytes: of("bytes of names and properties in a map", 1 << 29),
            corners: of("corners in a map's outlines", MAX_MAP_CORNERS),
            water_corners: of("corners in a map's water", 1 << 17),
            crossings: of("places where a map's outlines cross", 1 << 17),
            near_sides: of("pairs of overlapping sides in a map's outlines", 1 << 25),
            shapes: of("shapes", MAX_SHAPES),
            waters: of("waters", MAX_WATERS),
        }
    }

    /// A copy of a name, once it is paid for.
    pub fn text(&self, text: &str) -> Result<String> {
        self.property_bytes.spend(text.len())?;
        Ok(text.into())
    }
}
