//! How values are written and read with `serde`.
//!
//! Derived code cannot be flat and refuse misspelt fields at once, nor say where in a document a fault is. So each
//! type is a [`Value`], most of them through a list of fields, and `serde`'s traits are written once over that.

pub mod record;
mod value;

pub use value::whole;

use crate::base::{error::Result, limits::MAX_SHAPES};
use serde::{Deserializer, Serializer, de};
use std::cell::{OnceCell, RefCell};
use std::{collections::BTreeMap, fmt};

/// Like `serde`'s two traits, but a reader knows where it is.
pub trait Value: Sized + PartialEq {
    /// The most of these that a list may hold.
    const MOST: usize = MAX_SHAPES;
    /// Set for records, which are large however short their text. [`Self::MOST`] then holds for a whole document.
    const RECORD: Option<&'static str> = None;

    fn write<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error>;
    fn read<'de, D: Deserializer<'de>>(input: D, at: Path) -> Result<Self, D::Error>;
}

/// Lets `serde` write a [`Value`].
pub struct Write<'a, T>(pub &'a T);

impl<T: Value> serde::Serialize for Write<'_, T> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        self.0.write(out)
    }
}

/// Lets `serde` read a [`Value`].
pub struct Read<'a, T>(Path<'a>, std::marker::PhantomData<T>);

impl<'de, T: Value> de::DeserializeSeed<'de> for Read<'_, T> {
    type Value = T;
    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<T, D::Error> {
        T::read(input, self.0)
    }
}

/// What has been learnt of a document so far.
#[derive(Default)]
pub struct Document {
    /// How many records of each type its lists have held.
    totals: RefCell<BTreeMap<&'static str, usize>>,
    has_null: OnceCell<bool>,
}

/// A place in a document, such as `bodies[2].shapes[0].radius`.
#[derive(Clone, Copy)]
pub enum Path<'a> {
    Root(&'a Document),
    Field(&'a Path<'a>, &'static str),
    Item(&'a Path<'a>, usize),
}

impl<'a> Path<'a> {
    pub fn read<T>(self) -> Read<'a, T> {
        Read(self, std::marker::PhantomData)
    }

    fn document(self) -> &'a Document {
        match self {
            Self::Root(document) => document,
            Self::Field(parent, _) | Self::Item(parent, _) => parent.document(),
        }
    }

    /// Counts one more record of this type, and gives the document's total.
    fn count(self, record: &'static str) -> usize {
        *self.document().totals.borrow_mut().entry(record).and_modify(|total| *total += 1).or_insert(1)
    }

    /// Whether any value may be `null`, as in JSON. Only a format's errors tell: asking RON for an option would make it
    /// demand `Some(..)`, and asking it for any value would turn a stray word into a unit.
    fn has_null<E: de::Error>(self) -> bool {
        *self
            .document()
            .has_null
            .get_or_init(|| E::invalid_type(de::Unexpected::Unit, &"").to_string().contains("null"))
    }

    pub fn blame<E: de::Error>(self, fault: impl fmt::Display) -> E {
        match self {
            Self::Root(_) => E::custom(fault),
            _ => E::custom(format_args!("{self}: {}", fault.to_string().trim_end())),
        }
    }

    /// Ends a sentence that `serde` begins with "expected".
    fn expect(self, f: &mut fmt::Formatter, what: &str) -> fmt::Result {
        if matches!(self, Self::Root(_)) { f.write_str(what) } else { write!(f, "{what} for {self}") }
    }
}

impl fmt::Display for Path<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Root(_) => Ok(()),
            Self::Field(Self::Root(_), name) => f.write_str(name),
            Self::Field(parent, name) => write!(f, "{parent}.{name}"),
            Self::Item(parent, index) => write!(f, "{parent}[{index}]"),
        }
    }
}

pub fn required<T>(name: &str, value: Option<T>) -> Result<T> {
    value.ok_or_else(|| invalid!("`{name}` is missing"))
}

/// Gives public [`Value`]s the traits of `serde`.
macro_rules! expose {
    ($($type:ty $(where $parameter:ident)?),*) => {$(
        impl$(<$parameter: $crate::base::JointMarker>)? serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, out: S) -> std::result::Result<S::Ok, S::Error> {
                $crate::base::stored::Value::write(self, out)
            }
        }

        impl<'de $(, $parameter: $crate::base::JointMarker)?> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(input: D) -> std::result::Result<Self, D::Error> {
                $crate::base::stored::Value::read(input, $crate::base::stored::Path::Root(&Default::default()))
            }
        }
    )*};
}
pub(crate) use expose;

/// Makes [`Value`]s of types that have the traits of `serde`.
macro_rules! plain {
    ($($type:ty),*) => {$(
        impl $crate::base::stored::Value for $type {
            fn write<S: serde::Serializer>(&self, out: S) -> std::result::Result<S::Ok, S::Error> {
                serde::Serialize::serialize(self, out)
            }

            fn read<'de, D>(input: D, at: $crate::base::stored::Path) -> std::result::Result<Self, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                serde::Deserialize::deserialize(input).map_err(|fault| at.blame(fault))
            }
        }
    )*};
}
pub(crate) use plain;

/// Stores a type as another, from which it is made again by a call that can refuse.
macro_rules! stored_as {
    ($type:ty $(where $parameter:ident)?, $stored:ty, $store:expr, $make:expr) => {
        impl$(<$parameter: $crate::base::JointMarker>)? $crate::base::stored::Value for $type {
            fn write<S: serde::Serializer>(&self, out: S) -> std::result::Result<S::Ok, S::Error> {
                let store: fn(&Self) -> $stored = $store;
                store(self).write(out)
            }

            fn read<'de, D>(input: D, at: $crate::base::stored::Path) -> std::result::Result<Self, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                let make: fn($stored) -> $crate::base::Result<Self> = $make;
                make(<$stored>::read(input, at)?).map_err(|fault| at.blame(fault))
            }
        }
    };
}
pub(crate) use stored_as;
