//! Turns Tiled's XML into the form of its JSON. What has no bearing on physics or on the game's data is left out.

use super::damaged;
use crate::game::level::map::budget::{Budget, MAX_DEPTH};
use crate::{Error, Result};
use encoding_rs::Encoding;
use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};
use serde_json::{Map, Number, Value};

const NUMBERS: [&str; 19] = [
    "firstgid",
    "gid",
    "height",
    "hexsidelength",
    "id",
    "nextlayerid",
    "nextobjectid",
    "offsetx",
    "offsety",
    "parallaxx",
    "parallaxy",
    "rotation",
    "skewx",
    "skewy",
    "tileheight",
    "tilewidth",
    "width",
    "x",
    "y",
];
const TEXTS: [&str; 17] = [
    "class",
    "compression",
    "default",
    "encoding",
    "fillmode",
    "name",
    "objectalignment",
    "orientation",
    "points",
    "propertytype",
    "source",
    "staggeraxis",
    "staggerindex",
    "template",
    "tilerendersize",
    "type",
    "value",
];

#[derive(Default)]
struct Element {
    tag: String,
    fields: Map<String, Value>,
    text: String,
}

/// An editor that writes 16 bits to a character starts with a byte order mark, which wins over this.
pub fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    let Ok(Event::Decl(declaration)) = Reader::from_reader(&bytes[..bytes.len().min(200)]).read_event() else {
        return None;
    };
    Encoding::for_label(&declaration.encoding()?.ok()?).map(Encoding::output_encoding)
}

pub fn to_json(text: &str, budget: &Budget) -> Result<Value> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    read_root(&mut reader, budget).map_err(|error| match error {
        Error::Invalid(cause) => {
            let read = &text.as_bytes()[..text.len().min(reader.buffer_position() as usize)];
            damaged(format!("{cause}, in line {}", read.iter().filter(|&&byte| byte == b'\n').count() + 1))
        }
        other => other,
    })
}

fn fault(error: impl std::fmt::Display) -> Error {
    invalid!("{error}")
}

fn read_root(reader: &mut Reader<&[u8]>, budget: &Budget) -> Result<Value> {
    let mut open: Vec<Element> = Vec::new();
    loop {
        let depth = open.len();
        match (reader.read_event().map_err(fault)?, open.last_mut()) {
            (Event::Start(_), _) if depth == MAX_DEPTH => {
                return Err(Error::too_many("levels of nesting in a map", MAX_DEPTH));
            }
            // The oldest form of tile data has an element for each cell. It is read as if it were comma-separated.
            (Event::Start(cell), Some(data))
                if cell.name().as_ref() == b"tile" && matches!(&*data.tag, "data" | "chunk") =>
            {
                let gid = cell.try_get_attribute("gid").map_err(fault)?;
                data.text += &gid.as_ref().map_or("0".into(), |gid| String::from_utf8_lossy(&gid.value));
                data.text.push(',');
                reader.read_to_end(cell.name()).map_err(fault)?;
            }
            (Event::Start(start), _) => {
                budget.xml_elements.spend(1)?;
                open.push(Element::new(&start, reader)?);
            }
            (Event::Text(text), Some(element)) => element.text += &text.unescape().map_err(fault)?,
            (Event::CData(text), Some(element)) => element.text += &String::from_utf8_lossy(&text),
            (Event::End(_), _) => match (open.pop().unwrap_or_default(), open.last_mut()) {
                (child, Some(parent)) => parent.adopt(child),
                (mut root, None) if root.tag == "objecttypes" => {
                    return Ok(root.fields.remove("types").unwrap_or(Value::Array(Vec::new())));
                }
                (Element { tag, mut fields, .. }, None) => {
                    fields.insert("type".into(), tag.into());
                    return Ok(fields.into());
                }
            },
            (Event::Eof, _) => return Err(invalid!("it is cut short")),
            _ => {}
        }
    }
}

impl Element {
    fn new(start: &BytesStart, reader: &Reader<&[u8]>) -> Result<Self> {
        let mut fields = Map::new();
        // The check for repeated attributes takes time by the square of their number.
        for attribute in start.attributes().with_checks(false) {
            let attribute = attribute.map_err(fault)?;
            let is_named = |name: &&&str| name.as_bytes() == attribute.key.as_ref();
            let text = || attribute.decode_and_unescape_value(reader.decoder()).map_err(fault);
            if let Some(&name) = TEXTS.iter().find(is_named) {
                fields.insert(if name == "default" { "value" } else { name }.into(), text()?.into());
            } else if let Some(&name) = NUMBERS.iter().find(is_named).filter(|_| !attribute.value.is_empty()) {
                let text = text()?;
                let whole = text.trim().parse::<i64>().ok().map(Number::from);
                let number = whole.or_else(|| Number::from_f64(text.trim().parse().ok()?));
                let wrong = || invalid!("`{name}` is \"{text:.50}\", but must be a finite number");
                fields.insert(name.into(), number.ok_or_else(wrong)?.into());
            }
        }
        Ok(Self { tag: String::from_utf8_lossy(start.name().as_ref()).into(), fields, text: String::new() })
    }

    fn adopt(&mut self, Element { tag, mut fields, text }: Element) {
        match (self.tag.as_str(), tag.as_str()) {
            ("map" | "group", "layer" | "objectgroup" | "group") => {
                fields.insert("type".into(), if tag == "layer" { "tilelayer" } else { &tag }.into());
                self.push("layers", fields);
            }
            ("map", "tileset") => self.push("tilesets", fields),
            ("tileset", "tile") => self.push("tiles", fields),
            ("objectgroup", "object") => self.push("objects", fields),
            ("objecttypes", "objecttype") => self.push("types", fields),
            ("template", "tileset" | "object") | ("tile", "objectgroup") | ("tileset", "tileoffset" | "grid") => {
                self.fields.insert(tag, fields.into());
            }
            ("tile", "image") => {
                let size = ["width", "height"].map(|side| Some((format!("image{side}"), fields.remove(side)?)));
                self.fields.extend(size.into_iter().flatten());
            }
            ("layer", "data") | ("data", "chunk") => {
                fields.insert("data".into(), text.into());
                if tag == "data" { self.fields.extend(fields) } else { self.push("chunks", fields) }
            }
            ("object", "ellipse" | "capsule" | "point") => _ = self.fields.insert(tag, true.into()),
            ("object", "polygon" | "polyline") => {
                _ = self.fields.insert(tag, fields.remove("points").unwrap_or("".into()))
            }
            ("object", "text") => _ = self.fields.insert(tag, serde_json::json!({ "text": text })),
            (_, "properties") => self.fields.extend(fields.remove_entry("properties")),
            (_, "property" | "item") => {
                // A string of several lines is the element's text.
                fields.entry("value").or_insert(text.into());
                self.push(if tag == "item" { "items" } else { "properties" }, fields);
            }
            _ => {}
        }
    }

    fn push(&mut self, list: &str, fields: Map<String, Value>) {
        if let Value::Array(items) = self.fields.entry(list).or_insert(Value::Array(Vec::new())) {
            items.push(fields.into());
        }
    }
}
