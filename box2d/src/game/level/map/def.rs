//! How a game wants its maps loaded.

use super::Properties;
use crate::Position;
use std::{fmt, path::PathBuf, sync::Arc};

type Rule = dyn Fn(&Subject) -> Role + Send + Sync;

/// Where a map goes, how large it is, and what is solid in it. Needs the feature `maps`.
#[derive(Clone, Default)]
#[must_use]
pub struct MapDef {
    pub(super) origin: Position,
    pub(super) metres_per_pixel: Option<f32>,
    pub(super) project: Option<PathBuf>,
    pub(super) room: Option<String>,
    pub(super) rule: Option<Arc<Rule>>,
}

impl MapDef {
    /// A map at the world's origin, whose tiles are a metre wide.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the world position of the map's upper left corner.
    pub fn origin(self, origin: Position) -> Self {
        Self { origin, ..self }
    }

    /// Sets how many metres wide a pixel is, from 1e-6 to 1,000. By default a tile is one metre wide.
    pub fn metres_per_pixel(self, metres_per_pixel: f32) -> Self {
        Self { metres_per_pixel: Some(metres_per_pixel), ..self }
    }

    /// Sets the path of the Tiled project that defines the map's classes.
    ///
    /// By default a map on disk takes the projects in the nearest folder that has any, and one from bytes has none.
    pub fn project(self, path: impl Into<PathBuf>) -> Self {
        Self { project: Some(path.into()), ..self }
    }

    /// Loads only the [room](super::TiledRoom) with this name, at its place among the others.
    pub fn room(self, name: impl Into<String>) -> Self {
        Self { room: Some(name.into()), ..self }
    }

    /// Sets a rule that says what each object, and each kind of tile in each layer, becomes. It has the last word.
    ///
    /// ```
    /// # use box2d::level::*;
    /// let def = MapDef::new().rule(|it| match (it.layer, it.class) {
    ///     (_, "Coin") => Role::Sensor,
    ///     ("Rocks", _) => Role::Solid,
    ///     _ => Role::Usual,
    /// });
    /// ```
    pub fn rule(self, rule: impl Fn(&Subject) -> Role + Send + Sync + 'static) -> Self {
        Self { rule: Some(Arc::new(rule)), ..self }
    }
}

impl fmt::Debug for MapDef {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self { origin, metres_per_pixel, project, room, rule } = self;
        let mut fields = formatter.debug_struct("MapDef");
        fields.field("origin", origin).field("metres_per_pixel", metres_per_pixel).field("project", project);
        fields.field("room", room).field("has_rule", &rule.is_some()).finish()
    }
}

/// A tile or an object that a [rule](MapDef::rule) is asked about.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Subject<'a> {
    /// The name of its layer.
    pub layer: &'a str,
    /// The object's id, or `None` for a tile in a tile layer.
    pub object: Option<u32>,
    /// The object's name. It is empty for a tile.
    pub name: &'a str,
    /// Its class, which may be empty. In LDtk it is the name of the entity, or of the integer grid's value.
    pub class: &'a str,
    /// The name of its tileset and its id there, if it is or shows a tile. In an integer grid the id is the value.
    pub tile: Option<(&'a str, u32)>,
    /// Its properties, with those of its class, template and tile.
    pub properties: &'a Properties,
}

/// What a tile or an object becomes. A tile with no collision shapes gets its whole cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Role {
    /// What its properties and the conventions say.
    #[default]
    Usual,
    /// Nothing in the world. It is still listed in the level.
    Nothing,
    /// Fixed ground.
    Solid,
    /// Fixed ground that is solid only from above.
    OneWay,
    /// A fixed sensor.
    Sensor,
    /// Water.
    Water,
    /// A dynamic body. The tiles of one layer make one body.
    Dynamic,
    /// A kinematic body. The tiles of one layer make one body.
    Kinematic,
}
