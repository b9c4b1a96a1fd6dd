//! Values as the bytes of a recording, which are the same on every platform. Numbers are little-endian, a list starts
//! with its length, and an option or a kind with one byte.

use super::{BodyId, BodyKind, ChainId, Filter, GravityFieldId, JointId, JointKind, MassData, Material, MotionLocks};
use super::{Position, Rotation, ShapeId, Transform, Vec2, WaterId, WorldTransform};

pub trait Put {
    fn put(&self, out: &mut Vec<u8>);
}

/// Gives `None` if the bytes end early, or hold a value that no program could have made.
pub trait Take: Sized {
    fn take(input: &mut &[u8]) -> Option<Self>;
}

/// Stores structs by their fields. With `..rest`, only those listed are stored.
macro_rules! wire {
    ($($type:ty { $($field:ident),* $(, ..$rest:expr)? })*) => {$(
        impl $crate::base::wire::Put for $type {
            fn put(&self, out: &mut Vec<u8>) {
                $($crate::base::wire::Put::put(&self.$field, out);)*
            }
        }

        impl $crate::base::wire::Take for $type {
            fn take(input: &mut &[u8]) -> Option<Self> {
                Some(Self { $($field: $crate::base::wire::Take::take(input)?,)* $(..$rest)? })
            }
        }
    )*};
}

/// Stores a type as another, from which it may fail to come back.
macro_rules! wire_as {
    ($($type:ty: $form:ty = $store:expr, $load:expr;)*) => {$(
        impl $crate::base::wire::Put for $type {
            fn put(&self, out: &mut Vec<u8>) {
                let store: fn(&Self) -> $form = $store;
                $crate::base::wire::Put::put(&store(self), out);
            }
        }

        impl $crate::base::wire::Take for $type {
            fn take(input: &mut &[u8]) -> Option<Self> {
                let load: fn($form) -> Option<Self> = $load;
                load($crate::base::wire::Take::take(input)?)
            }
        }
    )*};
}

macro_rules! numbers {
    ($($type:ty)*) => {$(
        impl Put for $type {
            #[inline]
            fn put(&self, out: &mut Vec<u8>) {
                out.extend_from_slice(&self.to_le_bytes());
            }
        }

        impl Take for $type {
            #[inline]
            fn take(input: &mut &[u8]) -> Option<Self> {
                Some(Self::from_le_bytes(input.split_off(..size_of::<Self>())?.try_into().ok()?))
            }
        }
    )*};
}
numbers!(u8 i32 u32 u64 f32 f64);

impl<T: Put> Put for [T] {
    fn put(&self, out: &mut Vec<u8>) {
        (self.len() as u32).put(out);
        self.iter().for_each(|item| item.put(out));
    }
}

impl<T: Put> Put for Vec<T> {
    fn put(&self, out: &mut Vec<u8>) {
        self[..].put(out);
    }
}

impl<T: Take> Take for Vec<T> {
    fn take(input: &mut &[u8]) -> Option<Self> {
        (0..u32::take(input)?).map(|_| T::take(input)).collect()
    }
}

impl Put for str {
    fn put(&self, out: &mut Vec<u8>) {
        self.as_bytes().put(out);
    }
}

impl Put for String {
    fn put(&self, out: &mut Vec<u8>) {
        self[..].put(out);
    }
}

impl Take for String {
    fn take(input: &mut &[u8]) -> Option<Self> {
        Self::from_utf8(Take::take(input)?).ok()
    }
}

impl<T: Put> Put for Option<T> {
    fn put(&self, out: &mut Vec<u8>) {
        self.is_some().put(out);
        self.iter().for_each(|value| value.put(out));
    }
}

impl<T: Take> Take for Option<T> {
    fn take(input: &mut &[u8]) -> Option<Self> {
        if bool::take(input)? { T::take(input).map(Some) } else { Some(None) }
    }
}

impl<A: Put, B: Put> Put for (A, B) {
    fn put(&self, out: &mut Vec<u8>) {
        self.0.put(out);
        self.1.put(out);
    }
}

impl<A: Take, B: Take> Take for (A, B) {
    fn take(input: &mut &[u8]) -> Option<Self> {
        Some((A::take(input)?, B::take(input)?))
    }
}

wire_as! {
    bool: u8 = |&it| it.into(), |it| (it < 2).then_some(it == 1);
    [Vec2; 2]: (Vec2, Vec2) = |&it| it.into(), |it| Some(it.into());
    Rotation: (f32, f32) = |it| (it.cos(), it.sin()), |(c, s)| Some(Rotation::from_raw(box2d_sys::b2Rot { c, s }));
    BodyKind: u8 = |&it| it as u8, |it| [BodyKind::Fixed, BodyKind::Kinematic, BodyKind::Dynamic].into_iter().find(|&kind| kind as u8 == it);
    JointKind: u8 = |&it| it as u8, |it| JointKind::numbered(it.into());
    BodyId: u64 = |it| it.to_bits(), BodyId::from_bits;
    ShapeId: u64 = |it| it.to_bits(), ShapeId::from_bits;
    ChainId: u64 = |it| it.to_bits(), ChainId::from_bits;
    JointId: u64 = |it| it.to_bits(), JointId::from_bits;
    GravityFieldId: u64 = |it| it.to_bits(), GravityFieldId::from_bits;
    WaterId: u64 = |it| it.to_bits(), WaterId::from_bits;
}

wire! {
    Vec2 { x, y }
    Position { x, y }
    Transform { translation, rotation }
    WorldTransform { position, rotation }
    MotionLocks { x, y, rotation }
    MassData { mass, center, inertia }
    Material { friction, restitution, rolling_resistance, tangent_speed, id, color }
    Filter { category, mask, group }
}
