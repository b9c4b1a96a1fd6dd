//! Borrowed access to one object of an engine.

use super::engine::Engine;
use crate::base::{BodyId, ChainId, JointId, Key, RawId, ShapeId};
use box2d_sys::{b2BodyId, b2ChainId, b2JointId, b2ShapeId};
use std::marker::PhantomData;

/// Reads the object that the engine's id `R` names.
#[derive(Clone, Copy)]
pub struct Reader<'a, R> {
    pub(super) raw: R,
    engine: PhantomData<&'a Engine>,
}

/// Changes the object that the engine's id `R` names.
pub struct Writer<'a, R> {
    pub(super) raw: R,
    engine: PhantomData<&'a mut Engine>,
}

impl<R> Reader<'_, R> {
    pub(super) fn new(raw: R) -> Self {
        Self { raw, engine: PhantomData }
    }

    pub fn c_id(self) -> R {
        self.raw
    }
}

/// One of our ids that has a counterpart in the engine.
pub trait Id {
    type Raw: RawId;
    fn key(self) -> Key;
}

macro_rules! ids {
    ($($ours:ty = $theirs:ty),*) => {$(
        impl Id for $ours {
            type Raw = $theirs;
            #[inline]
            fn key(self) -> Key {
                self.0
            }
        }
    )*};
}
ids!(BodyId = b2BodyId, ShapeId = b2ShapeId, ChainId = b2ChainId, JointId = b2JointId);

impl Engine {
    #[inline]
    pub fn read<I: Id>(&self, id: I) -> Reader<'_, I::Raw> {
        Reader::new(RawId::of(id.key(), self.slot()))
    }

    #[inline]
    pub fn write<I: Id>(&mut self, id: I) -> Writer<'_, I::Raw> {
        Writer { raw: RawId::of(id.key(), self.slot()), engine: PhantomData }
    }
}
