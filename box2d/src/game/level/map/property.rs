//! The custom data on maps, layers, tiles and objects.

use super::budget::Budget;
use crate::Result;
use std::collections::BTreeMap;

/// Tiled's custom properties, or LDtk's fields and tags, by name.
pub type Properties = BTreeMap<String, Property>;

/// The value of a custom property.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Property {
    /// A flag. A tag in LDtk is one that is true.
    Bool(bool),
    /// A whole number.
    Int(i64),
    /// Any other number.
    Float(f64),
    /// A string, a colour, the path of a file, or the value of an enum.
    Text(String),
    /// The id of an object in the same map.
    Object(u32),
    /// A list.
    List(Vec<Property>),
    /// A value with members, such as a class of Tiled or a point of LDtk.
    Class {
        /// The name of its class, or empty if the files do not give it.
        name: String,
        /// Its members.
        members: Properties,
    },
}

// A new property in Tiled is a string until its type is changed, so strings are read too.
impl Property {
    /// The value, if it is a flag, 0 or 1, or the text `true` or `false`.
    pub fn as_bool(&self) -> Option<bool> {
        match self {
            Self::Bool(flag) => Some(*flag),
            Self::Int(number @ (0 | 1)) => Some(*number == 1),
            Self::Text(text) => text.trim().to_lowercase().parse().ok(),
            _ => None,
        }
    }

    /// The value, if it is a finite number or the text of one.
    pub fn as_number(&self) -> Option<f64> {
        let number = match self {
            Self::Float(number) => Some(*number),
            Self::Int(number) => Some(*number as f64),
            Self::Text(text) => text.trim().parse().ok(),
            _ => None,
        };
        number.filter(|number| number.is_finite())
    }

    /// The value, if it is text.
    pub fn as_text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            _ => None,
        }
    }

    /// Roughly the bytes that it takes.
    fn weight(&self) -> usize {
        size_of::<[u64; 12]>()
            + match self {
                Self::Text(text) => text.len(),
                Self::List(items) => items.iter().map(Self::weight).sum(),
                Self::Class { name, members } => name.len() + weight(members),
                _ => 0,
            }
    }
}

/// Roughly the bytes that they take.
pub fn weight(properties: &Properties) -> usize {
    const TABLE: usize = 256;
    properties.iter().map(|(name, value)| name.len() + value.weight()).sum::<usize>() + TABLE * properties.len().min(1)
}

/// `own`, and whatever `defaults` has that it lacks, also among the members of classes.
pub fn inherit(own: &mut Properties, defaults: &Properties, budget: &Budget) -> Result<()> {
    budget.property_bytes.spend(weight(defaults))?;
    for (name, default) in defaults {
        match (own.get_mut(name), default) {
            (None, _) => _ = own.insert(name.clone(), default.clone()),
            (Some(Property::Class { name, members }), Property::Class { name: class, members: defaults }) => {
                if name.is_empty() {
                    name.clone_from(class);
                }
                if name == class {
                    inherit(members, defaults, budget)?;
                }
            }
            _ => {}
        }
    }
    Ok(())
}
