//! Reads custom properties from JSON.

use super::{damaged, schema::Raw};
use crate::Result;
use crate::game::level::map::{Properties, Property, budget::Budget};
use serde_json::Value;

pub fn parse(raw: &Raw, budget: &Budget) -> Result<Value> {
    let Some(text) = raw.as_ref().map(|raw| raw.get()) else { return Ok(Value::Null) };
    let values = text.bytes().filter(|byte| matches!(byte, b',' | b'[' | b'{')).count();
    budget.property_bytes.spend(text.len().saturating_add(values.saturating_mul(2 * size_of::<Value>())))?;
    serde_json::from_str(text).map_err(damaged)
}

/// Tiled lists each property with its type. Before version 1.2, it had only names and values.
pub fn properties(value: Value) -> Properties {
    match value {
        Value::Array(list) => list.into_iter().filter_map(|mut it| Some((text(&mut it, "name"), typed(it)?))).collect(),
        Value::Object(table) => table.into_iter().filter_map(|(name, it)| Some((name, untyped(it)?))).collect(),
        _ => Properties::new(),
    }
}

fn take(entry: &mut Value, field: &str) -> Option<Value> {
    entry.get_mut(field).map(Value::take)
}

fn text(entry: &mut Value, field: &str) -> String {
    match take(entry, field) {
        Some(Value::String(text)) => text,
        _ => String::new(),
    }
}

/// In XML every value is text, and members and items are elements of their own.
fn typed(mut entry: Value) -> Option<Property> {
    let (kind, value) = (text(&mut entry, "type"), take(&mut entry, "value").unwrap_or_default());
    let written = value.as_str().map(str::trim);
    let plain = match kind.as_str() {
        "class" => {
            let name = text(&mut entry, "propertytype") + &text(&mut entry, "propertyType");
            return Some(Property::Class {
                name,
                members: properties(take(&mut entry, "properties").unwrap_or(value)),
            });
        }
        "list" => {
            let Value::Array(items) = take(&mut entry, "items").unwrap_or(value) else {
                return Some(Property::List(Vec::new()));
            };
            return Some(Property::List(items.into_iter().filter_map(typed).collect()));
        }
        "bool" => written.and_then(|it| it.parse().ok()).map(Property::Bool),
        "int" => written.and_then(|it| it.parse().ok()).map(Property::Int),
        "float" => written.and_then(|it| it.parse().ok()).or(value.as_f64()).map(Property::Float),
        "object" => written
            .and_then(|it| it.parse().ok())
            .or(value.as_u64())
            .and_then(|id| id.try_into().ok())
            .map(Property::Object),
        _ => None,
    };
    plain.or_else(|| untyped(value))
}

/// `None` for a value that is not set.
pub fn untyped(value: Value) -> Option<Property> {
    Some(match value {
        Value::Null => return None,
        Value::Bool(flag) => Property::Bool(flag),
        Value::Number(number) => number.as_i64().map(Property::Int).or(number.as_f64().map(Property::Float))?,
        Value::String(text) => Property::Text(text),
        Value::Array(items) => Property::List(items.into_iter().filter_map(untyped).collect()),
        members @ Value::Object(_) => Property::Class { name: String::new(), members: properties(members) },
    })
}
