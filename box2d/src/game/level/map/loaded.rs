//! What a game gets back from loading a map.

use super::super::Terrain;
use super::Properties;
use crate::{BodyId, Position, Rotation, Vec2, WaterId};
use std::ops::Range;

/// What was made of a map, and all in it that is the game's own.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct TiledLevel {
    /// The tile layers and the object layers, from the lowest, also those within groups and rooms.
    pub layers: Vec<TiledLayer>,
    /// The levels of an LDtk project, or the maps of a Tiled world. A single map has none.
    pub rooms: Vec<TiledRoom>,
    /// The map's class, which may be empty.
    pub class: String,
    /// The map's properties.
    pub properties: Properties,
    /// How many metres wide a pixel is.
    pub metres_per_pixel: f32,
    /// What the map's author may not have meant, such as that nothing is solid. Show these while you develop.
    pub notes: Vec<String>,
}

/// A level of an LDtk project, or a map of a Tiled world.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TiledRoom {
    /// The level's name, or the path of the map's file as the world gives it.
    pub name: String,
    /// The world position of its upper left corner.
    pub position: Position,
    /// Its width and height, in metres.
    pub size: Vec2,
    /// Its properties.
    pub properties: Properties,
    /// The indices of its layers in the level. There are none if it was not loaded.
    pub layers: Range<usize>,
}

/// What was made of a layer of a map.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct TiledLayer {
    /// The layer's id in the map.
    pub id: u32,
    /// The layer's name.
    pub name: String,
    /// The layer's class, which may be empty.
    pub class: String,
    /// Its properties, with those of the groups round it.
    pub properties: Properties,
    /// The solid tiles, if there are any.
    pub terrain: Option<Terrain>,
    /// The body of the other tiles: sensors, one-way ledges and polylines, or all those of a layer that moves.
    pub body: Option<BodyId>,
    /// The water that its tiles hold.
    pub waters: Vec<WaterId>,
    /// The kinds of tile in it that have a class or properties.
    pub tiles: Vec<TiledTile>,
    /// The layer's objects, in the map's order.
    pub objects: Vec<TiledObject>,
}

/// A kind of tile, and where a layer has it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TiledTile {
    /// The name of its tileset.
    pub tileset: String,
    /// Its id in the tileset, or the value in an integer grid.
    pub id: u32,
    /// Its class, or the name of that value. It may be empty.
    pub class: String,
    /// Its properties.
    pub properties: Properties,
    /// The world position of the middle of each cell that has it, row by row.
    pub positions: Vec<Position>,
}

/// What was made of an object of a map, or of an entity of LDtk.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TiledObject {
    /// The object's id in the map. Unless a property sets a `tag`, this is also the tag of its body and shapes.
    /// Entities are counted from 1, and have LDtk's own id in the property `iid`.
    pub id: u32,
    /// The object's name, which may be empty. An entity has that of its kind.
    pub name: String,
    /// The object's class, or else its tile's. It may be empty. An entity has the name of its kind.
    pub class: String,
    /// Its properties, with those of its class, template and tile. A text has its words in `text`.
    pub properties: Properties,
    /// The world position of the object's x and y in the editor, which is where its body's origin starts.
    pub position: Position,
    /// How the object is turned in the world.
    pub rotation: Rotation,
    /// The points of its polyline, or round its area, in metres from `position` and before `rotation`.
    pub outline: Vec<Vec2>,
    /// Its body. A point, a text, water and an object that is not solid have none.
    pub body: Option<BodyId>,
    /// Its water, in convex pieces.
    pub waters: Vec<WaterId>,
}

impl TiledLevel {
    /// The first layer with this name.
    pub fn layer(&self, name: &str) -> Option<&TiledLayer> {
        self.layers.iter().find(|layer| layer.name == name)
    }

    /// Iterates over the objects of all layers.
    pub fn objects(&self) -> impl Iterator<Item = &TiledObject> {
        self.layers.iter().flat_map(|layer| &layer.objects)
    }

    /// The first object with this id in the map.
    pub fn object(&self, id: u32) -> Option<&TiledObject> {
        self.objects().find(|object| object.id == id)
    }

    /// The first object with this name.
    pub fn object_named(&self, name: &str) -> Option<&TiledObject> {
        self.objects().find(|object| object.name == name)
    }
}
