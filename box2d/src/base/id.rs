//! The ids of the objects that a world owns.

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

            /// Rebuilds an id from the result of [`to_bits`](Self::to_bits), or returns `None` if no id has these bits.
            pub fn from_bits(bits: u64) -> Option<Self> {
                Key::from_bits(bits).map(Self)
            }
        }
    )*};
}
ids! {
    /// The id of a body. Pass it to [`World::body`](crate::World::body) to read the body.
    ///
    /// Like every id, it is checked on use: it gives an error once its object is destroyed, or in an unrelated world. A
    /// stale id is detected until its storage slot has been reused 33 million times.
    BodyId
    /// The id of a shape. Pass it to [`World::shape`](crate::World::shape) to read the shape.
    ShapeId
    /// The id of a chain. Pass it to [`World::chain`](crate::World::chain) to read the chain.
    ChainId
    /// The id of a [`GravityField`](crate::GravityField) in a world.
    GravityFieldId
    /// The id of a region of [`Water`](crate::Water) in a world.
    WaterId
}

/// Stands for a joint of any kind, in [`JointId`] and [`Joint`](crate::Joint).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum AnyJoint {}

/// The id of a joint of the kind `K`. Pass it to [`World::joint`](crate::World::joint) to read the joint.
///
/// [`untyped`](Self::untyped) drops the kind from the type, and [`World::downcast_joint`](crate::World::downcast_joint)
/// checks and restores it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct JointId<K = AnyJoint>(pub(crate) Key, PhantomData<K>);

impl<K> JointId<K> {
    pub(crate) fn new(key: Key) -> Self {
        Self(key, PhantomData)
    }

    /// The same id without the kind in its type, so that joints of different kinds fit in one collection.
    pub fn untyped(self) -> JointId {
        JointId::new(self.0)
    }

    /// The id as a number, for storing or sending. It is never zero.
    pub fn to_bits(self) -> u64 {
        self.0.bits()
    }

    /// Rebuilds an id from the result of [`to_bits`](Self::to_bits), or returns `None` if no id has these bits. The
    /// joint's kind is checked when the id is used.
    pub fn from_bits(bits: u64) -> Option<Self> {
        Key::from_bits(bits).map(Self::new)
    }
}

impl<K> fmt::Debug for JointId<K> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("JointId").field(&self.0).finish()
    }
}

/// The id of a contact between two shapes. Pass it to [`World::contact`](crate::World::contact) to read the contact.
///
/// The engine creates and destroys contacts by itself, so the id can go stale in any step.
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

/// The ids and tags of a shape and its body. A tag is a number of yours, such as an entity id.
///
/// The tags are copies, so they still identify the shape after it is destroyed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct TaggedShape {
    /// The shape's id.
    pub id: ShapeId,
    /// The shape's tag.
    pub tag: u64,
    /// The id of the body that the shape is attached to.
    pub body: BodyId,
    /// The body's tag.
    pub body_tag: u64,
}
