//! Flat objects: an omitted field keeps its default, a default is not written, and an unknown field is an error.

use super::{Path, Value, Write};
use crate::error::{Result, invalid};
use serde::de::{self, Deserializer, MapAccess};
use serde::ser::{SerializeMap, SerializeStruct, Serializer};
use std::{convert::Infallible, fmt, marker::PhantomData};

/// Written by [`fields!`].
pub trait Record: PartialEq + Sized {
    const NAME: &str;
    /// The most of these that a list may hold.
    const MOST: usize;

    fn names() -> &'static [&'static str];
    /// Passes on each field that differs from that of `blank`.
    fn changes<K: Sink>(&self, blank: &Self, sink: &mut K) -> Result<(), K::Error>;
    /// `name` is one of [`names`](Self::names).
    fn read_field<'de, A: MapAccess<'de>>(&mut self, name: &str, map: &mut A, at: Path) -> Result<(), A::Error>;
}

/// Lists the fields of a type with a `Default`: `name`, `name = place.in.it`, or `..part` for all the fields of a part.
macro_rules! fields {
    ($type:ident $(at most $most:ident)? {
        $($name:ident $(= $($place:tt).+)?),* $(; $(..$part:ident: $part_type:ty),+)?
    }) => {
        const _: () = {
            use crate::interop::serde::{Path, record::{Record, Sink, place}};
            use std::{result::Result, sync::LazyLock};

            impl Record for $type {
                const NAME: &str = stringify!($type);
                const MOST: usize = [$(crate::limits::$most,)? crate::limits::MAX_SHAPES][0];

                fn names() -> &'static [&'static str] {
                    static NAMES: LazyLock<Vec<&str>> =
                        LazyLock::new(|| [&[$(stringify!($name)),*][..] $($(, <$part_type>::names())+)?].concat());
                    &NAMES
                }

                fn changes<K: Sink>(&self, blank: &Self, sink: &mut K) -> Result<(), K::Error> {
                    $(if place!(self, $name $(= $($place).+)?) != place!(blank, $name $(= $($place).+)?) {
                        sink.put(stringify!($name), &place!(self, $name $(= $($place).+)?))?;
                    })*
                    $($(self.$part.changes(&blank.$part, sink)?;)+)?
                    Ok(())
                }

                fn read_field<'de, A>(&mut self, name: &str, map: &mut A, at: Path) -> Result<(), A::Error>
                where
                    A: serde::de::MapAccess<'de>,
                {
                    match name {
                        $(stringify!($name) => {
                            place!(self, $name $(= $($place).+)?) = map.next_value_seed(at.read())?;
                        })*
                        $($(_ if <$part_type>::names().contains(&name) => self.$part.read_field(name, map, at)?,)+)?
                        _ => unreachable!("the name was found in the list"),
                    }
                    Ok(())
                }
            }
        };
    };
}
macro_rules! place {
    ($this:ident, $name:ident) => { $this.$name };
    ($this:ident, $name:ident = $($place:tt).+) => { $this.$($place).+ };
}

/// Declares a type that exists only to be stored, with its list of fields.
macro_rules! record {
    ($(#[$doc:meta])* $type:ident $(at most $most:ident)? {
        $($(#[$field_doc:meta])* $name:ident: $field:ty),* $(; $(..$part:ident: $part_type:ty),+)?
    }) => {
        $(#[$doc])*
        #[derive(Clone, Debug, Default, PartialEq)]
        pub struct $type {
            $($(#[$field_doc])* pub $name: $field,)*
            $($(pub $part: $part_type,)+)?
        }
        crate::interop::serde::record::fields!($type $(at most $most)? { $($name),* $(; $(..$part: $part_type),+)? });
    };
}
pub(crate) use {fields, place, record};

pub trait Sink {
    type Error;
    fn put(&mut self, name: &'static str, value: &impl Value) -> Result<(), Self::Error>;
}

impl Sink for Vec<&'static str> {
    type Error = Infallible;
    fn put(&mut self, name: &'static str, _: &impl Value) -> Result<(), Infallible> {
        self.push(name);
        Ok(())
    }
}

struct AsStruct<S>(S);

impl<S: SerializeStruct> Sink for AsStruct<S> {
    type Error = S::Error;
    fn put(&mut self, name: &'static str, value: &impl Value) -> Result<(), S::Error> {
        self.0.serialize_field(name, &Write(value))
    }
}

/// Binary formats tell a struct's fields by their order, so only a map can leave some out.
struct AsMap<S>(S);

impl<S: SerializeMap> Sink for AsMap<S> {
    type Error = S::Error;
    fn put(&mut self, name: &'static str, value: &impl Value) -> Result<(), S::Error> {
        self.0.serialize_entry(name, &Write(value))
    }
}

fn given<T: Record + Default>(record: &T) -> Vec<&'static str> {
    let mut names = Vec::new();
    let Ok(()) = record.changes(&T::default(), &mut names);
    names
}

/// Refuses a record in which a field is still set after those that its kind has were taken.
pub fn refuse_rest(rest: &(impl Record + Default), kind: impl fmt::Debug, noun: &str) -> Result<()> {
    given(rest).first().map_or(Ok(()), |name| Err(invalid!("`{name}` does not apply to a {noun} of the kind {kind:?}")))
}

impl<T: Record + Default> Value for T {
    const MOST: usize = <T as Record>::MOST;
    const RECORD: Option<&'static str> = Some(T::NAME);

    fn write<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let count = given(self).len();
        if out.is_human_readable() {
            let mut sink = AsStruct(out.serialize_struct(T::NAME, count)?);
            self.changes(&T::default(), &mut sink)?;
            sink.0.end()
        } else {
            let mut sink = AsMap(out.serialize_map(Some(count))?);
            self.changes(&T::default(), &mut sink)?;
            sink.0.end()
        }
    }

    fn read<'de, D: Deserializer<'de>>(input: D, at: Path) -> Result<Self, D::Error> {
        let text = input.is_human_readable();
        let reader = Reader(Name { names: T::names(), text, at }, PhantomData);
        if text { input.deserialize_struct(T::NAME, T::names(), reader) } else { input.deserialize_map(reader) }
    }
}

struct Reader<'a, T>(Name<'a>, PhantomData<T>);

impl<'de, T: Record + Default> de::Visitor<'de> for Reader<'_, T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.at.expect(f, "an object with named fields")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<T, A::Error> {
        let Name { names, text, at } = self.0;
        let (mut record, mut seen) = (T::default(), Vec::new());
        let mut read_all = || {
            while let Some(name) = map.next_key_seed(self.0)? {
                if seen.contains(&name) {
                    return Err(at.blame(format_args!("`{name}` is given twice")));
                }
                seen.push(name);
                record.read_field(name, &mut map, Path::Field(&at, name))?;
            }
            Ok(())
        };
        let is_scene = names.contains(&"version");
        let fault = match read_all() {
            // An empty file is valid TOML, but it is what a failed export leaves.
            Ok(()) if is_scene && seen.is_empty() => return Err(at.blame(crate::FileError::Truncated)),
            Ok(()) => return Ok(record),
            Err(fault) => fault,
        };
        // Some readers sort the keys, so a later version's new fields may come before the version that explains them.
        if text && is_scene && !seen.contains(&"version") {
            while let Ok(Some(key)) = map.next_key::<String>() {
                if key == "version" {
                    let newer = map.next_value().ok().filter(|&version| version > crate::Scene::VERSION);
                    return Err(newer.map_or(fault, |version| at.blame(crate::FileError::NewerVersion(version))));
                }
            }
        }
        Err(fault)
    }
}

/// Reads the name of a field.
#[derive(Clone, Copy)]
struct Name<'a> {
    names: &'static [&'static str],
    text: bool,
    at: Path<'a>,
}

impl<'de> de::DeserializeSeed<'de> for Name<'_> {
    type Value = &'static str;
    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<Self::Value, D::Error> {
        if self.text { input.deserialize_identifier(self) } else { input.deserialize_str(self) }
    }
}

impl de::Visitor<'_> for Name<'_> {
    type Value = &'static str;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.at.expect(f, "the name of a field")
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<Self::Value, E> {
        let known = self.names.iter().copied().find(|known| *known == name);
        known.ok_or_else(|| self.at.blame(format!("unknown field `{name}`; the fields are {}", self.names.join(", "))))
    }
}
