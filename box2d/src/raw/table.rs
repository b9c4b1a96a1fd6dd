//! Declares plain calls of the engine, one on each line: `our_name(arguments) -> result = its_name;`.
//!
//! Each becomes a method that passes `self.raw` first, and converts the rest with [`Convert`].

use crate::base::{
    Aabb, BodyKind, Filter, MassData, Material, MotionLocks, Position, Rotation, Transform, Vec2, WorldTransform,
};
use box2d_sys::*;

/// For calls that change nothing, so that threads may make them at once.
macro_rules! reads {
    ($handle:ty { $($(#[$doc:meta])* $name:ident($($argument:ident: $type:ty),*) -> $result:ty = $call:ident;)* }) => {
        impl $handle {$(
            $(#[$doc])*
            #[inline]
            pub fn $name(&self $(, $argument: $type)*) -> $result {
                use super::table::Convert;
                // SAFETY: the call only reads, the handle shares the engine, and the rules in `raw` hold.
                Convert::from_c(unsafe { box2d_sys::$call(self.raw $(, $argument.into_c())*) })
            }
        )*}
    };
}

/// For calls that change something.
macro_rules! writes {
    ($handle:ty { $($(#[$doc:meta])* $name:ident($($argument:ident: $type:ty),*) $(-> $result:ty)? = $call:ident;)* }) => {
        impl $handle {$(
            $(#[$doc])*
            #[inline]
            pub fn $name(&mut self $(, $argument: $type)*) $(-> $result)? {
                use super::table::Convert;
                // SAFETY: the handle has the engine to itself, and the rules in `raw` hold.
                Convert::from_c(unsafe { box2d_sys::$call(self.raw $(, $argument.into_c())*) })
            }
        )*}
    };
}

/// For lists, which the engine gives through two calls: one for the greatest length, and one for the items.
macro_rules! lists {
    ($handle:ty { $($name:ident -> $item:ty = $capacity:ident, $fill:ident;)* }) => {
        impl $handle {$(
            /// Reuses the memory of `buffer`.
            #[inline]
            pub fn $name(&self, mut buffer: Vec<$item>) -> Vec<$item> {
                // SAFETY: both calls only read, and the second fills no more items than there are in the buffer.
                unsafe {
                    let capacity = box2d_sys::$capacity(self.raw);
                    buffer.resize(capacity as usize, <$item>::default());
                    let count = box2d_sys::$fill(self.raw, buffer.as_mut_ptr(), capacity);
                    buffer.truncate(count as usize);
                }
                buffer
            }
        )*}
    };
}

/// A value that can be an argument or a result in a table.
pub trait Convert {
    type C;
    fn into_c(self) -> Self::C;
    fn from_c(value: Self::C) -> Self;
}

macro_rules! converted {
    ($($ours:ty = $theirs:ty),* $(,)?) => {$(
        impl Convert for $ours {
            type C = $theirs;
            #[inline]
            fn into_c(self) -> $theirs {
                self.raw()
            }
            #[inline]
            fn from_c(value: $theirs) -> Self {
                Self::from_raw(value)
            }
        }
    )*};
}
converted! {
    Aabb = b2AABB, BodyKind = b2BodyType, Filter = b2Filter, MassData = b2MassData, Material = b2SurfaceMaterial,
    MotionLocks = b2MotionLocks, Position = b2Pos, Rotation = b2Rot, Transform = b2Transform, Vec2 = b2Vec2,
    WorldTransform = b2WorldTransform,
}

/// A value that both sides know as it is. None of these holds a function, or a pointer that the engine follows.
trait Plain {}

impl<T: Plain> Convert for T {
    type C = T;
    fn into_c(self) -> T {
        self
    }
    fn from_c(value: T) -> T {
        value
    }
}

impl<T: Plain> Plain for &T {}

macro_rules! plain {
    ($($type:ty),* $(,)?) => { $(impl Plain for $type {})* };
}
plain! {
    (), bool, i32, u64, f32, b2BodyId, b2ChainId, b2JointId, b2ShapeId, b2Capacity, b2Counters, b2Profile, b2xSettings, b2xFlight, b2xPair, b2xJointRows, b2xGap, b2xTravel, b2xObstacle, b2xWay, b2xBounce,
    b2ExplosionDef, b2ShapeCastInput, b2SurfaceMaterial, b2WorldCastOutput, b2DistanceJointDef, b2FilterJointDef,
    b2MotorJointDef, b2PrismaticJointDef, b2RevoluteJointDef, b2WeldJointDef, b2WheelJointDef, b2xTurning,
    f64, b2xLinkBody, b2xJointEnds, b2xLinkJoint, b2xJointOutcome, b2xContactEnds, b2xLinkContact, b2xContactImpulses,
}
