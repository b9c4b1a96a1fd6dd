//! Numbers, lists, and the plain values of this layer.

use super::{Path, Value, Write, plain, record::fields, stored_as};
use crate::base::id::{BodyId, ChainId, GravityFieldId, JointId, ShapeId, WaterId};
use crate::base::material::{Filter, Material};
use crate::base::math::{Aabb, Position, Rotation, Transform, Vec2, WorldTransform};
use crate::base::motion::{BodyKind, MassData, MotionLocks};
use crate::base::{JointKind, check, error::Result};
use serde::de::{self, Deserializer, IgnoredAny, SeqAccess, Visitor};
use serde::{Serialize, Serializer, ser::SerializeSeq};
use std::{fmt, marker::PhantomData};

plain!(bool, f32, f64, String);
plain!(BodyKind, JointKind);

/// `None` is the default of every optional field, so it is left out and `Some` needs no mark.
impl<T: Value> Value for Option<T> {
    fn write<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self {
            Some(value) => value.write(out),
            None => out.serialize_none(),
        }
    }

    fn read<'de, D: Deserializer<'de>>(input: D, at: Path) -> Result<Self, D::Error> {
        T::read(input, at).map(Some)
    }
}

/// The visitor of a `T`.
struct Reader<'a, T>(Path<'a>, PhantomData<T>);

impl<T: Value> Value for Vec<T> {
    fn write<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_seq(self.iter().map(Write))
    }

    fn read<'de, D: Deserializer<'de>>(input: D, at: Path) -> Result<Self, D::Error> {
        input.deserialize_seq(Reader::<Self>(at, PhantomData))
    }
}

impl<'de, T: Value> Visitor<'de> for Reader<'_, Vec<T>> {
    type Value = Vec<T>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.expect(f, "a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Vec<T>, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = list.next_element_seed(Path::Item(&self.0, items.len()).read())? {
            check::count("items", items.len() + 1, T::MOST).map_err(|fault| self.0.blame(fault))?;
            let total = T::RECORD.map_or(0, |record| self.0.count(record));
            check::count("in all such lists together", total, T::MOST).map_err(|fault| self.0.blame(fault))?;
            items.push(item);
        }
        // A list of one shape would keep room for four.
        items.shrink_to_fit();
        Ok(items)
    }
}

/// As text it is a list, which RON also writes `[a, b]`.
impl<A: Value, B: Value> Value for (A, B) {
    fn write<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        if !out.is_human_readable() {
            return (Write(&self.0), Write(&self.1)).serialize(out);
        }
        let mut list = out.serialize_seq(Some(2))?;
        list.serialize_element(&Write(&self.0))?;
        list.serialize_element(&Write(&self.1))?;
        list.end()
    }

    fn read<'de, D: Deserializer<'de>>(input: D, at: Path) -> Result<Self, D::Error> {
        let reader = Reader::<Self>(at, PhantomData);
        if input.is_human_readable() { input.deserialize_any(reader) } else { input.deserialize_tuple(2, reader) }
    }
}

impl<'de, A: Value, B: Value> Visitor<'de> for Reader<'_, (A, B)> {
    type Value = (A, B);

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.expect(f, "a list of two")
    }

    fn visit_seq<L: SeqAccess<'de>>(self, mut list: L) -> Result<(A, B), L::Error> {
        let first = list.next_element_seed(self.0.read())?.ok_or_else(|| de::Error::invalid_length(0, &self))?;
        let second = list.next_element_seed(self.0.read())?.ok_or_else(|| de::Error::invalid_length(1, &self))?;
        match list.next_element::<IgnoredAny>()? {
            Some(_) => Err(self.0.blame("the list has more than two items")),
            None => Ok((first, second)),
        }
    }
}

/// The integer that a float stands for, unless it has a fraction or is too large to be exact.
pub fn whole(number: f64) -> Option<i64> {
    (number.fract() == 0.0 && number.abs() <= (1u64 << 53) as f64).then_some(number as i64)
}

/// Many tools write every number with a decimal point.
macro_rules! integers {
    ($($type:ty),*) => {$(
        impl Value for $type {
            fn write<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
                self.serialize(out)
            }

            fn read<'de, D: Deserializer<'de>>(input: D, at: Path) -> Result<Self, D::Error> {
                if !input.is_human_readable() {
                    return serde::Deserialize::deserialize(input).map_err(|fault| at.blame(fault));
                }
                let number = input.deserialize_any(Reader::<i128>(at, PhantomData))?;
                let (least, most) = (Self::MIN, Self::MAX);
                number.try_into().map_err(|_| at.blame(format_args!("{number} is not from {least} to {most}")))
            }
        }
    )*};
}
integers!(u16, u32, i32, usize);

impl Visitor<'_> for Reader<'_, i128> {
    type Value = i128;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.expect(f, "a whole number")
    }

    fn visit_u64<E>(self, number: u64) -> Result<i128, E> {
        Ok(number.into())
    }

    fn visit_i64<E>(self, number: i64) -> Result<i128, E> {
        Ok(number.into())
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<i128, E> {
        whole(number).map(i128::from).ok_or_else(|| E::invalid_value(de::Unexpected::Float(number), &self))
    }
}

/// TOML's integers end at 2⁶³, and those of many JSON tools at 2⁵³, so a larger one is written as a string.
impl Value for u64 {
    fn write<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match out.is_human_readable() && *self > 1 << 53 {
            true => out.collect_str(&format_args!("{self:#x}")),
            false => out.serialize_u64(*self),
        }
    }

    fn read<'de, D: Deserializer<'de>>(input: D, at: Path) -> Result<Self, D::Error> {
        let reader = Reader::<Self>(at, PhantomData);
        if input.is_human_readable() { input.deserialize_any(reader) } else { input.deserialize_u64(reader) }
    }
}

impl Visitor<'_> for Reader<'_, u64> {
    type Value = u64;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.expect(f, "a 64-bit integer, or one in a string such as \"0xff\",")
    }

    fn visit_u64<E>(self, bits: u64) -> Result<u64, E> {
        Ok(bits)
    }

    /// In two's complement, so that a mask of -1 has every bit.
    fn visit_i64<E>(self, bits: i64) -> Result<u64, E> {
        Ok(bits as u64)
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<u64, E> {
        whole(number).map(|bits| bits as u64).ok_or_else(|| E::invalid_value(de::Unexpected::Float(number), &self))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<u64, E> {
        let bits = text.strip_prefix("0x").map_or_else(|| text.parse(), |hex| u64::from_str_radix(hex, 16));
        bits.map_err(|_| E::invalid_value(de::Unexpected::Str(text), &self))
    }
}

/// An angle would not bring back the same bits, so it is read but never written.
impl Value for Rotation {
    fn write<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        self.x_axis().write(out)
    }

    fn read<'de, D: Deserializer<'de>>(input: D, at: Path) -> Result<Self, D::Error> {
        let reader = Reader::<Self>(at, PhantomData);
        if input.is_human_readable() { input.deserialize_any(reader) } else { input.deserialize_tuple(2, reader) }
    }
}

impl<'de> Visitor<'de> for Reader<'_, Rotation> {
    type Value = Rotation;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.expect(f, "an angle in radians, or [cos, sin],")
    }

    fn visit_f64<E: de::Error>(self, radians: f64) -> Result<Rotation, E> {
        let rotation = Some(Rotation::from_radians(radians as f32)).filter(|rotation| rotation.is_valid());
        rotation.ok_or_else(|| E::invalid_value(de::Unexpected::Float(radians), &self))
    }

    fn visit_i64<E: de::Error>(self, radians: i64) -> Result<Rotation, E> {
        self.visit_f64(radians as f64)
    }

    fn visit_u64<E: de::Error>(self, radians: u64) -> Result<Rotation, E> {
        self.visit_f64(radians as f64)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Rotation, A::Error> {
        let (c, s) = Reader::<(f32, f32)>(self.0, PhantomData).visit_seq(list)?;
        match (c * c + s * s - 1.0).abs() < 1e-5 {
            true => Ok(Rotation::from_raw(box2d_sys::b2Rot { c, s })),
            false => check::direction("rotation", Vec2::new(c, s)).map_err(|fault| self.0.blame(fault)),
        }
    }
}

stored_as!(Vec2, (f32, f32), |v| (v.x, v.y), |(x, y)| Ok(Vec2::new(x, y)));
stored_as!([Vec2; 2], (Vec2, Vec2), |&pair| pair.into(), |pair| Ok(pair.into()));
stored_as!(Position, (f64, f64), |p| (p.x, p.y), |(x, y)| Ok(Position::new(x, y)));
fields!(Transform { translation, rotation });
fields!(WorldTransform { position, rotation });
fields!(Aabb { lower, upper });
fields!(MassData { mass, center, inertia });
fields!(MotionLocks { x, y, rotation });
fields!(Material { friction, restitution, rolling_resistance, tangent_speed, id as "material_id", color });
fields!(Filter { category, mask, group });

macro_rules! ids {
    ($($id:ty $(where $parameter:ident)?),*) => {$(
        stored_as!($id $(where $parameter)?, u64, |id| id.to_bits(), |bits| {
            Self::from_bits(bits).ok_or_else(|| invalid!("no id has the bits {bits:#x}"))
        });
    )*};
}
ids!(BodyId, ShapeId, ChainId, GravityFieldId, WaterId, JointId<K> where K);
