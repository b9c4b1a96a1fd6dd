//! Flat objects: an omitted or null field keeps its default, a default is not written, and an unknown field is an error.

use super::{Path, Value, Write};
use crate::base::error::{FileError, Result};
use crate::base::limits::MAX_SHAPES;
use serde::de::{self, Deserializer, MapAccess};
use serde::ser::{SerializeMap, SerializeStruct, Serializer};
use std::{convert::Infallible, fmt, marker::PhantomData};

/// Written by [`fields!`].
pub trait Record: PartialEq + Sized {
    const NAME: &str;
    /// The most of these that a list may hold.
    const MOST: usize = MAX_SHAPES;
    /// Set for the root of a file, which has a field `version`.
    const NEWEST_VERSION: Option<u32> = None;

    fn names() -> &'static [&'static str];
    /// Passes on each field that differs from that of `blank`.
    fn changes<K: Sink>(&self, blank: &Self, sink: &mut K) -> Result<(), K::Error>;
    /// `name` is one of [`names`](Self::names).
    fn read_field<'de, A: MapAccess<'de>>(&mut self, name: &str, map: &mut A, at: Path) -> Result<(), A::Error>;
}

/// Makes a [`Record`] of a struct that has a `Default`. It is an error to leave a field out.
///
/// The first list holds its own fields. One that files call something else is written `field as "name"`. After
/// `flatten` come the records whose fields are stored as if they were its own, and last any constants of the trait.
macro_rules! fields {
    (
        $type:ident { $($field:ident $(as $name:literal)?),* $(,)? }
        $(flatten { $($part:ident: $part_type:ty),+ })?
        $(const $constant:ident: $constant_type:ty = $value:expr;)*
    ) => {
        const _: () = {
            use $crate::base::stored::{Path, record::{InPlace, Record, Sink, stored_name}};
            use std::{result::Result, sync::LazyLock};

            impl Record for $type {
                const NAME: &str = stringify!($type);
                $(const $constant: $constant_type = $value;)*

                fn names() -> &'static [&'static str] {
                    static NAMES: LazyLock<Vec<&str>> = LazyLock::new(|| {
                        let own: &[&str] = &[$(stored_name!($field $($name)?)),*];
                        [own, $($(<$part_type>::names()),+)?].concat()
                    });
                    &NAMES
                }

                fn changes<K: Sink>(&self, blank: &Self, sink: &mut K) -> Result<(), K::Error> {
                    let Self { $($field,)* $($($part,)+)? } = self;
                    $(if *$field != blank.$field {
                        sink.put(stored_name!($field $($name)?), $field)?;
                    })*
                    $($($part.changes(&blank.$part, sink)?;)+)?
                    Ok(())
                }

                fn read_field<'de, A>(&mut self, name: &str, map: &mut A, at: Path) -> Result<(), A::Error>
                where
                    A: serde::de::MapAccess<'de>,
                {
                    match name {
                        $(stored_name!($field $($name)?) => map.next_value_seed(InPlace(&mut self.$field, at))?,)*
                        $($(_ if <$part_type>::names().contains(&name) => self.$part.read_field(name, map, at)?,)+)?
                        _ => unreachable!("the name was found in the list"),
                    }
                    Ok(())
                }
            }
        };
    };
}

macro_rules! stored_name {
    ($field:ident) => {
        stringify!($field)
    };
    ($field:ident $name:literal) => {
        $name
    };
}

/// Declares a struct that exists only to be stored. It takes what [`fields!`] does, with a type for each field.
macro_rules! record {
    (
        $(#[$doc:meta])* $type:ident { $($field:ident: $field_type:ty),* }
        $(flatten { $($part:ident: $part_type:ty),+ })?
        $(const $constant:ident: $constant_type:ty = $value:expr;)*
    ) => {
        $(#[$doc])*
        #[derive(Clone, Debug, Default, PartialEq)]
        pub struct $type { $(pub $field: $field_type,)* $($(pub $part: $part_type,)+)? }
        $crate::base::stored::record::fields! {
            $type { $($field),* } $(flatten { $($part: $part_type),+ })? $(const $constant: $constant_type = $value;)*
        }
    };
}
pub(crate) use {fields, record, stored_name};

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
        let Name { text, at, .. } = self.0;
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
        let fault = match read_all() {
            // An empty file is valid TOML, but it is what a failed export leaves.
            Ok(()) if T::NEWEST_VERSION.is_some() && seen.is_empty() => return Err(at.blame(FileError::Truncated)),
            Ok(()) => return Ok(record),
            Err(fault) => fault,
        };
        // Some readers sort the keys, so a later version's new fields may come before the version that explains them.
        if let Some(newest) = T::NEWEST_VERSION
            && text
            && !seen.contains(&"version")
        {
            while let Ok(Some(key)) = map.next_key::<String>() {
                if key == "version" {
                    let newer = map.next_value().ok().filter(|&version| version > newest);
                    return Err(newer.map_or(fault, |version| at.blame(FileError::NewerVersion(version))));
                }
            }
        }
        Err(fault)
    }
}

/// Reads the value of a field, in place of its default.
pub struct InPlace<'a, T>(pub &'a mut T, pub Path<'a>);

impl<'de, T: Value> de::DeserializeSeed<'de> for InPlace<'_, T> {
    type Value = ();
    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<(), D::Error> {
        if input.is_human_readable() && self.1.has_null::<D::Error>() {
            return input.deserialize_option(self);
        }
        de::Visitor::visit_some(self, input)
    }
}

impl<'de, T: Value> de::Visitor<'de> for InPlace<'_, T> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.1.expect(f, "a value or null")
    }

    fn visit_none<E>(self) -> Result<(), E> {
        Ok(())
    }

    fn visit_unit<E>(self) -> Result<(), E> {
        Ok(())
    }

    fn visit_some<D: Deserializer<'de>>(self, input: D) -> Result<(), D::Error> {
        *self.0 = T::read(input, self.1)?;
        Ok(())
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
