//! The fields of LDtk's JSON, of all versions. Those that start with two underscores repeat the definitions.

use super::super::schema::Raw;
use serde::Deserialize;

/// Declares structs whose fields are in camel case and may be missing.
macro_rules! records {
    ($($record:item)*) => {
        $(#[derive(Deserialize, Default)] #[serde(default, rename_all = "camelCase")] $record)*
    };
}

records! {
    pub struct Project {
        pub defs: Definitions,
        pub default_grid_size: Option<f32>,
        pub world_layout: Option<String>,
        pub levels: Vec<Level>,
        pub worlds: Vec<World>,
    }

    pub struct World {
        pub world_layout: Option<String>,
        pub levels: Vec<Level>,
    }

    pub struct Definitions {
        pub layers: Vec<LayerDefinition>,
        pub tilesets: Vec<Tileset>,
    }

    pub struct LayerDefinition {
        pub uid: i64,
        pub identifier: String,
        pub grid_size: f32,
        pub parallax_factor_x: f64,
        pub parallax_factor_y: f64,
        pub int_grid_values: Vec<GridValue>,
        pub int_grid_values_groups: Vec<ValueGroup>,
    }

    pub struct GridValue {
        pub value: Option<u32>,
        pub identifier: Option<String>,
        pub group_uid: i64,
    }

    pub struct ValueGroup {
        pub uid: i64,
        pub identifier: Option<String>,
    }

    pub struct Tileset {
        pub uid: i64,
        pub identifier: String,
        pub tile_grid_size: f32,
        pub enum_tags: Vec<Tag>,
        pub custom_data: Vec<CustomData>,
    }

    pub struct Tag {
        pub enum_value_id: String,
        pub tile_ids: Vec<u32>,
    }

    pub struct CustomData {
        pub tile_id: u32,
        pub data: String,
    }

    pub struct Level {
        pub identifier: String,
        pub world_x: f64,
        pub world_y: f64,
        pub world_depth: i64,
        pub px_wid: f32,
        pub px_hei: f32,
        pub external_rel_path: Option<String>,
        pub field_instances: Vec<Field>,
        /// From the highest.
        pub layer_instances: Option<Vec<Layer>>,
    }

    pub struct Layer {
        #[serde(rename = "__identifier")]
        pub identifier: String,
        #[serde(rename = "__type")]
        pub kind: String,
        #[serde(rename = "__cWid")]
        pub width: usize,
        #[serde(rename = "__cHei")]
        pub height: usize,
        #[serde(rename = "__gridSize")]
        pub grid_size: f32,
        #[serde(rename = "__pxTotalOffsetX")]
        pub offset_x: f64,
        #[serde(rename = "__pxTotalOffsetY")]
        pub offset_y: f64,
        #[serde(rename = "__tilesetDefUid")]
        pub tileset: Option<i64>,
        pub layer_def_uid: i64,
        pub int_grid_csv: Option<Vec<u32>>,
        pub int_grid: Vec<GridCell>,
        pub grid_tiles: Vec<Tile>,
        pub auto_layer_tiles: Vec<Tile>,
        pub entity_instances: Vec<Entity>,
    }

    pub struct GridCell {
        pub coord_id: usize,
        pub v: u32,
    }

    pub struct Tile {
        pub px: [i32; 2],
        /// Its id.
        pub t: u32,
        /// Its flips.
        pub f: u8,
    }

    pub struct Entity {
        #[serde(rename = "__identifier")]
        pub identifier: String,
        #[serde(rename = "__pivot")]
        pub pivot: [f32; 2],
        #[serde(rename = "__tags")]
        pub tags: Raw,
        pub iid: Option<String>,
        pub px: [f64; 2],
        pub width: f32,
        pub height: f32,
        pub field_instances: Vec<Field>,
    }

    pub struct Field {
        #[serde(rename = "__identifier")]
        pub identifier: String,
        #[serde(rename = "__type")]
        pub kind: String,
        #[serde(rename = "__value")]
        pub value: Raw,
    }
}
