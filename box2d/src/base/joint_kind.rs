use crate::base::id::{AnyJoint, JointId};
use box2d_sys as sys;
use std::{fmt::Debug, hash::Hash};

pub trait Sealed {
    /// `None` stands for any.
    const KIND: Option<JointKind>;
}

/// A type that names a kind of joint, or [`AnyJoint`]. It is sealed.
pub trait JointMarker: Sealed + Copy + Debug + Ord + Hash + Send + Sync + 'static {}

impl Sealed for AnyJoint {
    const KIND: Option<JointKind> = None;
}
impl JointMarker for AnyJoint {}

macro_rules! kinds {
    ($($(#[$doc:meta])* $kind:ident $marker:ident $raw:ident)*) => {
        /// The kind of a joint, as a value.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
        pub enum JointKind {
            $($(#[$doc])* $kind = sys::$raw as isize,)*
        }

        impl JointKind {
            pub(crate) fn from_row(kind: u64) -> Self {
                let known = [$(Self::$kind),*].into_iter().find(|known| *known as u64 == kind);
                known.expect("a row holds the kind that its joint was made with")
            }
        }

        $(
            $(#[$doc])*
            #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
            pub enum $marker {}

            impl Sealed for $marker {
                const KIND: Option<JointKind> = Some(JointKind::$kind);
            }
            impl JointMarker for $marker {}

            impl From<JointId<$marker>> for JointId {
                fn from(id: JointId<$marker>) -> Self {
                    id.untyped()
                }
            }
        )*
    };
}
kinds! {
    /// A rod, a spring or a rope between two anchors.
    Distance DistanceJoint b2_distanceJoint
    /// Holds nothing, and only keeps two bodies from colliding.
    Filter FilterJoint b2_filterJoint
    /// Steers one body relative to another, with limited force.
    Motor MotorJoint b2_motorJoint
    /// A slider: motion along one axis, with no turning.
    Prismatic PrismaticJoint b2_prismaticJoint
    /// A hinge: the anchors stay together and the bodies turn freely.
    Revolute RevoluteJoint b2_revoluteJoint
    /// Fixes two bodies to each other, rigidly or with springs.
    Weld WeldJoint b2_weldJoint
    /// A suspension: body B turns freely, and slides on a spring along an axis of body A.
    Wheel WheelJoint b2_wheelJoint
}
