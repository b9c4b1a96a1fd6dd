//! The names of what a world owns.

use box2d_sys as sys;
use std::hash::{Hash, Hasher};
use std::{fmt, marker::PhantomData, num::NonZeroU64};

/// From the top: the slot's index plus one (22 bits), its generation (25), a bit that only an empty slot has, and
/// the world's id space (16). A look-up is then one comparison with the slot's own key.
///
/// The engine counts a slot's generations as we do, so its own is the low 16 bits of ours.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Key(NonZeroU64);

impl Key {
    pub const EMPTY: u64 = 1 << 16;
    const GENERATIONS: u64 = (1 << 25) - 1;

    pub fn new(index: usize, generation: u32, space: u16) -> Self {
        Self::in_slot((index as u64 + 1) << 42 | (u64::from(generation) & Self::GENERATIONS) << 17 | u64::from(space))
    }

    /// The key of what is, or last was, in a slot that holds these bits.
    #[inline]
    pub fn in_slot(bits: u64) -> Self {
        Self(NonZeroU64::new(bits & !Self::EMPTY).unwrap_or(NonZeroU64::MAX))
    }

    fn from_bits(bits: u64) -> Option<Self> {
        (bits >> 42 != 0 && bits & Self::EMPTY == 0).then(|| Self::in_slot(bits))
    }

    #[inline]
    pub fn bits(self) -> u64 {
        self.0.get()
    }

    #[inline]
    pub fn index(self) -> usize {
        ((self.bits() >> 42) as usize).wrapping_sub(1)
    }

    #[inline]
    pub fn generation(self) -> u32 {
        (self.bits() >> 17 & Self::GENERATIONS) as u32
    }

    #[inline]
    pub fn space(self) -> u16 {
        self.bits() as u16
    }
}

/// The bits of a key or a slot that do not depend on the id space.
pub(crate) fn without_space(bits: u64) -> u64 {
    bits >> 16
}

impl Hash for Key {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(without_space(self.bits()));
    }
}

impl fmt::Debug for Key {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}v{}", self.index(), self.generation())
    }
}

/// The engine's ids, which all have the same fields.
pub(crate) trait RawId: Copy {
    fn of(key: Key, world_slot: u16) -> Self;
    fn index(self) -> usize;
}

macro_rules! raw_ids {
    ($($raw:ident)*) => {$(
        impl RawId for sys::$raw {
            #[inline]
            fn of(key: Key, world0: u16) -> Self {
                Self { index1: key.index() as i32 + 1, world0, generation: key.generation() as u16 }
            }

            #[inline]
            fn index(self) -> usize {
                (self.index1 as usize).wrapping_sub(1)
            }
        }
    )*};
}
raw_ids!(b2BodyId b2ShapeId b2ChainId b2JointId);

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub(crate) Key);

        impl $name {
            /// The id as a number, for storing or sending. It is never zero.
            pub fn to_bits(self) -> u64 {
                self.0.bits()
            }

            /// The id that gave these bits, or `None` if no id could have.
            pub fn from_bits(bits: u64) -> Option<Self> {
                Key::from_bits(bits).map(Self)
            }
        }
    )*};
}
ids! {
    /// Names a body. Like every id it is checked on use: once its object is gone, or in an unrelated world, it gives
    /// an error. It stays stale for 33 million reuses of its slot.
    BodyId
    /// Names a shape.
    ShapeId
    /// Names a chain.
    ChainId
    /// Names a gravity field.
    GravityFieldId
}

/// Stands for a joint of any kind, in [`JointId`] and [`Joint`](crate::Joint).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum AnyJoint {}

/// Names a joint of the kind `K`. [`untyped`](Self::untyped) forgets the kind, and
/// [`World::downcast_joint`](crate::World::downcast_joint) checks it back.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct JointId<K = AnyJoint>(pub(crate) Key, PhantomData<K>);

impl<K> JointId<K> {
    pub(crate) fn new(key: Key) -> Self {
        Self(key, PhantomData)
    }

    /// The same joint, whatever its kind.
    pub fn untyped(self) -> JointId {
        JointId::new(self.0)
    }

    /// The id as a number, for storing or sending. It is never zero.
    pub fn to_bits(self) -> u64 {
        self.0.bits()
    }

    /// The id that gave these bits, or `None` if no id could have. Its kind is checked when it is used.
    pub fn from_bits(bits: u64) -> Option<Self> {
        Key::from_bits(bits).map(Self::new)
    }
}

impl<K> fmt::Debug for JointId<K> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("JointId").field(&self.0).finish()
    }
}

/// Names a contact between two shapes. The engine makes and ends contacts by itself, in any step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ContactId {
    pub(crate) index1: i32,
    pub(crate) generation: u32,
    pub(crate) space: u16,
}

impl Hash for ContactId {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.index1, self.generation).hash(state);
    }
}

/// A shape and its body, with their tags as they were at the time, so that it can be told after it is destroyed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct TaggedShape {
    /// The shape.
    pub id: ShapeId,
    /// The shape's tag.
    pub tag: u64,
    /// The shape's body.
    pub body: BodyId,
    /// The body's tag.
    pub body_tag: u64,
}
