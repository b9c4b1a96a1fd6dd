//! The fields of Tiled's JSON, of all versions. Any of them may be missing.

use serde::Deserialize;
use serde::de::{self, Deserializer, value};
use serde_json::value::RawValue;
use std::{collections::BTreeMap, fmt, marker::PhantomData};

/// Left as text until it has been paid for.
pub type Raw = Option<Box<RawValue>>;

#[derive(Deserialize, Default)]
#[serde(default)]
pub struct Map {
    pub class: String,
    pub properties: Raw,
    pub orientation: String,
    pub width: u32,
    pub height: u32,
    pub tilewidth: f32,
    pub tileheight: f32,
    pub hexsidelength: f32,
    pub staggeraxis: String,
    pub staggerindex: String,
    pub skewx: f32,
    pub skewy: f32,
    pub nextlayerid: u32,
    pub nextobjectid: u32,
    pub tilesets: Vec<Tileset>,
    pub layers: Vec<Layer>,
}

#[derive(Deserialize, Default)]
#[serde(default)]
pub struct Layer {
    #[serde(rename = "type")]
    pub kind: String,
    pub id: u32,
    pub name: String,
    pub class: String,
    pub properties: Raw,
    pub offsetx: f64,
    pub offsety: f64,
    pub parallaxx: Option<f64>,
    pub parallaxy: Option<f64>,
    /// In tiles.
    pub x: f64,
    pub y: f64,
    pub width: Option<f64>,
    pub height: Option<f64>,
    pub encoding: String,
    pub compression: String,
    pub data: Option<Listed<u32>>,
    pub chunks: Option<Vec<Chunk>>,
    pub objects: Vec<Object>,
    pub layers: Vec<Layer>,
}

#[derive(Deserialize, Default)]
#[serde(default)]
pub struct Chunk {
    pub x: i32,
    pub y: i32,
    pub width: u32,
    pub height: u32,
    pub data: Option<Listed<u32>>,
}

#[derive(Deserialize, Default)]
#[serde(default)]
pub struct Object {
    pub id: u32,
    pub name: String,
    /// Tiled 1.9 calls this `class`.
    #[serde(rename = "type")]
    pub kind: String,
    pub class: String,
    pub properties: Raw,
    pub template: String,
    pub gid: u32,
    pub x: f64,
    pub y: f64,
    pub width: f32,
    pub height: f32,
    pub rotation: Option<f32>,
    pub point: bool,
    pub ellipse: bool,
    pub capsule: bool,
    pub polygon: Option<Listed<Point>>,
    pub polyline: Option<Listed<Point>>,
    pub text: Option<Text>,
}

#[derive(Deserialize, Default)]
#[serde(default)]
pub struct Text {
    pub text: String,
}

#[derive(Deserialize, Default, Clone, Copy)]
#[serde(default)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

#[derive(Deserialize, Default)]
#[serde(default)]
pub struct Tileset {
    pub firstgid: u32,
    pub source: String,
    /// What kind of file it is, if it is one.
    #[serde(rename = "type")]
    pub kind: Option<String>,
    pub name: String,
    pub class: String,
    pub properties: Raw,
    pub tilewidth: f32,
    pub tileheight: f32,
    pub tileoffset: Point,
    pub tilerendersize: String,
    pub fillmode: String,
    pub objectalignment: String,
    pub grid: TileGrid,
    pub tiles: Option<Listed<Tile>>,
    /// Before Tiled 1.2, by the tile's id.
    pub tileproperties: BTreeMap<u32, Raw>,
}

#[derive(Deserialize, Default)]
#[serde(default)]
pub struct TileGrid {
    pub orientation: String,
    pub width: f32,
    pub height: f32,
}

#[derive(Deserialize, Default)]
#[serde(default)]
pub struct Tile {
    pub id: u32,
    #[serde(rename = "type")]
    pub kind: String,
    pub class: String,
    pub properties: Raw,
    /// The part of its own image that it shows.
    pub width: Option<f32>,
    pub height: Option<f32>,
    pub imagewidth: Option<f32>,
    pub imageheight: Option<f32>,
    pub objectgroup: Option<Box<Layer>>,
}

#[derive(Deserialize)]
pub struct Template {
    pub tileset: Option<Tileset>,
    pub object: Object,
}

#[derive(Deserialize)]
pub struct World {
    pub maps: Vec<WorldMap>,
    #[serde(default)]
    pub patterns: Vec<de::IgnoredAny>,
}

#[derive(Deserialize, Default)]
#[serde(default, rename_all = "camelCase")]
pub struct WorldMap {
    pub file_name: String,
    pub x: f64,
    pub y: f64,
    pub width: f32,
    pub height: f32,
}

#[derive(Deserialize, Default)]
#[serde(default, rename_all = "camelCase")]
pub struct Project {
    pub property_types: Vec<Class>,
    /// Where the classes were before Tiled 1.9.
    pub object_types_file: String,
}

#[derive(Deserialize, Default)]
#[serde(default)]
pub struct Class {
    pub name: String,
    #[serde(alias = "properties")]
    pub members: Raw,
}

/// A list in any of its forms. Serde's untagged enums would first copy it, at 32 bytes for each cell.
pub enum Listed<T> {
    Items(Vec<T>),
    Text(String),
    ById(BTreeMap<u32, T>),
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Listed<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(AnyList(PhantomData))
    }
}

struct AnyList<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> de::Visitor<'de> for AnyList<T> {
    type Value = Listed<T>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a list")
    }

    fn visit_str<E>(self, text: &str) -> Result<Listed<T>, E> {
        Ok(Listed::Text(text.into()))
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, items: A) -> Result<Listed<T>, A::Error> {
        Vec::deserialize(value::SeqAccessDeserializer::new(items)).map(Listed::Items)
    }

    fn visit_map<A: de::MapAccess<'de>>(self, items: A) -> Result<Listed<T>, A::Error> {
        BTreeMap::deserialize(value::MapAccessDeserializer::new(items)).map(Listed::ById)
    }
}
