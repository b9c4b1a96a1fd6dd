//! A map as its editor holds it, whatever its format. Lengths are in pixels, and y runs down.

use super::{Properties, Role, grid::Grid};
use crate::Vec2;
use std::{collections::BTreeMap, rc::Rc};

#[derive(Default)]
pub struct Map {
    pub class: String,
    pub properties: Properties,
    pub tile_width: f32,
    pub layers: Vec<Layer>,
    pub notes: Vec<String>,
}

pub struct Layer {
    pub id: u32,
    pub name: String,
    pub class: String,
    pub properties: Properties,
    pub offset: [f64; 2],
    /// How fast it scrolls, against the group that it is in.
    pub parallax: [f64; 2],
    pub content: Content,
}

pub enum Content {
    Tiles(Tiles),
    Objects(Grid, Vec<Object>),
    Group(Vec<Layer>),
    /// With its size. Its properties are not handed down.
    Room(Vec2, Vec<Layer>),
}

impl Layer {
    pub fn new(name: String, content: Content) -> Self {
        let (class, properties) = Default::default();
        Self { id: 0, name, class, properties, offset: [0.0; 2], parallax: [1.0; 2], content }
    }
}

pub struct Tiles {
    pub grid: Grid,
    pub palette: Vec<Placed>,
    /// Row by row.
    pub runs: Vec<Run>,
}

/// Cells in a row that hold the same tile.
#[derive(Clone, Copy)]
pub struct Run {
    pub x: i32,
    pub y: i32,
    pub length: u32,
    /// An index into the palette.
    pub tile: u32,
}

impl Run {
    /// The column after its last.
    pub fn end(&self) -> i64 {
        i64::from(self.x) + i64::from(self.length)
    }
}

/// A tile, as a cell or an object shows it.
#[derive(Clone)]
pub struct Placed {
    pub tileset: Rc<Tileset>,
    pub id: u32,
    pub flips: Flips,
    /// How far it lies off its cell.
    pub nudge: Vec2,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Flips {
    pub across: bool,
    pub down: bool,
    /// In a hexagonal map, this turns the tile by 60° instead.
    pub diagonal: bool,
    /// In a hexagonal map, this turns the tile by 120°.
    pub third: bool,
}

impl Placed {
    /// A tile that its tileset does not list is a bare one.
    pub fn tile(&self) -> &Tile {
        self.tileset.tiles.get(&self.id).unwrap_or(&self.tileset.bare)
    }

    pub fn size(&self) -> Vec2 {
        self.tile().size.unwrap_or(self.tileset.tile_size)
    }
}

#[derive(Default)]
pub struct Tileset {
    pub name: String,
    pub properties: Properties,
    pub tile_size: Vec2,
    pub offset: Vec2,
    /// Whether a tile in a layer is drawn at the size of its cell.
    pub fits_cell: bool,
    pub keeps_aspect: bool,
    /// The point of a tile object's box, from (0, 0) to (1, 1), that lies at its position.
    pub anchor: Option<Vec2>,
    /// The size of the diamond on which collision shapes are drawn, if they are isometric.
    pub diamond: Option<Vec2>,
    pub tiles: BTreeMap<u32, Tile>,
    pub bare: Tile,
}

#[derive(Default)]
pub struct Tile {
    pub class: String,
    pub properties: Properties,
    pub size: Option<Vec2>,
    /// What it is unless a property says otherwise.
    pub role: Role,
    pub shapes: Vec<Object>,
    /// The properties of all its shapes.
    pub shape_properties: Properties,
}

#[derive(Clone, Default)]
pub struct Object {
    pub id: u32,
    pub name: String,
    pub class: String,
    pub properties: Properties,
    pub position: [f64; 2],
    pub size: Vec2,
    /// Clockwise.
    pub degrees: f32,
    pub form: Form,
}

#[derive(Clone, Default)]
pub enum Form {
    #[default]
    Point,
    /// With the point of it, from (0, 0) to (1, 1), that lies at the position.
    Rectangle(Vec2),
    Ellipse,
    Capsule,
    Polygon(Rc<[Vec2]>),
    Polyline(Rc<[Vec2]>),
    Tile(Placed),
}

/// A tileset's anchor, by a name such as `bottomleft`.
pub fn anchor_of(name: &str) -> Option<Vec2> {
    let along = |low: bool, high: bool| 0.5 + 0.5 * (f32::from(high) - f32::from(low));
    let x = along(name.ends_with("left"), name.ends_with("right"));
    let y = along(name.starts_with("top"), name.starts_with("bottom"));
    (name == "center" || (x, y) != (0.5, 0.5)).then_some(Vec2::new(x, y))
}
