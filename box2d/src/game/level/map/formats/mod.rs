//! Reads the files of Tiled and LDtk into a `source::Map`.

mod classes;
mod files;
mod ldtk;
mod schema;
mod tiled;
mod values;
mod xml;

pub use files::{Files, projects_near, read_from_disk};

use super::budget::Budget;
use super::{MapDef, source::Map};
use crate::Result;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Deserializer};
use std::{borrow::Cow, fmt::Display, path::Path};

/// What tells the kinds of file apart.
#[derive(Deserialize)]
struct Head {
    #[serde(rename = "type")]
    kind: Option<String>,
    layers: Option<IgnoredAny>,
    maps: Option<IgnoredAny>,
    defs: Option<IgnoredAny>,
    #[serde(rename = "layerInstances")]
    layer_instances: Option<IgnoredAny>,
}

/// `path` is that of the bytes.
pub fn read(bytes: &[u8], path: &Path, def: &MapDef, files: &mut Files) -> Result<Map> {
    let document = Document::new(bytes, files.budget)?;
    let head: Head = document.parse()?;
    match head.kind.as_deref() {
        _ if head.defs.is_some() => ldtk::read(document.parse()?, path, def, files),
        _ if head.layer_instances.is_some() => Err(invalid!("this is one level of LDtk: load its project instead")),
        _ if head.maps.is_some() => tiled::Reader::new(files).world(document.parse()?, path, def),
        Some("map") => tiled::Reader::new(files).map(document.parse()?, path),
        None if head.layers.is_some() => tiled::Reader::new(files).map(document.parse()?, path),
        Some(kind) => Err(invalid!("this is no map, but a file of the kind {kind:?}")),
        None => Err(invalid!("this is no map of Tiled and no project of LDtk")),
    }
}

/// A file in Tiled's XML is read as if it were in Tiled's JSON.
enum Document<'a> {
    Json(Cow<'a, str>),
    Xml(serde_json::Value),
}

impl<'a> Document<'a> {
    fn new(bytes: &'a [u8], budget: &Budget) -> Result<Self> {
        let (text, ..) = xml::declared_encoding(bytes).unwrap_or(encoding_rs::UTF_8).decode(bytes);
        match text.trim_start().chars().next() {
            Some('<') => xml::to_json(&text, budget).map(Self::Xml),
            Some('{' | '[') => budget.json_objects.spend(count_records(&text)).map(|()| Self::Json(text)),
            Some(_) => Err(invalid!("the file is neither XML nor JSON")),
            None => Err(invalid!("the file is empty")),
        }
    }

    fn parse<T: DeserializeOwned>(&self) -> Result<T> {
        match self {
            Self::Json(text) => parse(&mut serde_json::Deserializer::from_str(text)),
            Self::Xml(tree) => parse(tree),
        }
    }
}

/// Serde takes a list for a record too, so each list counts that is not the value of a field.
fn count_records(json: &str) -> usize {
    let is_item = |(at, _): &(usize, _)| !json[..*at].trim_ascii_end().ends_with(':');
    json.matches('{').count() + json.match_indices('[').filter(is_item).count()
}

fn parse<'de, T: Deserialize<'de>>(from: impl Deserializer<'de>) -> Result<T> {
    serde_path_to_error::deserialize(from).map_err(damaged)
}

/// A parser may quote what it refuses, however long that is.
fn damaged(cause: impl Display) -> crate::Error {
    invalid!("the file is damaged: {:.1000}", cause.to_string())
}
