//! What decides how a body moves.

use super::math::Vec2;
use box2d_sys as sys;

/// What moves a body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub enum BodyKind {
    /// Nothing but a teleport. The engine calls it static.
    #[default]
    #[cfg_attr(feature = "serde", serde(alias = "static"))]
    Fixed,
    /// The velocity that you give it. It pushes dynamic bodies, and nothing pushes it.
    Kinematic,
    /// Forces, contacts and joints.
    Dynamic,
}

impl BodyKind {
    pub(crate) fn raw(self) -> sys::b2BodyType {
        match self {
            Self::Fixed => sys::b2_staticBody,
            Self::Kinematic => sys::b2_kinematicBody,
            Self::Dynamic => sys::b2_dynamicBody,
        }
    }

    pub(crate) fn from_raw(raw: sys::b2BodyType) -> Self {
        match raw {
            sys::b2_staticBody => Self::Fixed,
            sys::b2_kinematicBody => Self::Kinematic,
            _ => Self::Dynamic,
        }
    }
}

/// The ways in which a body may not move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct MotionLocks {
    /// Along the world's x axis.
    pub x: bool,
    /// Along the world's y axis.
    pub y: bool,
    /// Turning.
    pub rotation: bool,
}

impl MotionLocks {
    /// Free to move but not to turn, as characters usually are.
    pub const ROTATION: Self = Self { x: false, y: false, rotation: true };

    pub(crate) fn raw(self) -> sys::b2MotionLocks {
        sys::b2MotionLocks { linearX: self.x, linearY: self.y, angularZ: self.rotation }
    }

    pub(crate) fn from_raw(raw: sys::b2MotionLocks) -> Self {
        Self { x: raw.linearX, y: raw.linearY, rotation: raw.angularZ }
    }
}

/// How heavy something is, and where.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MassData {
    /// The mass, in kilograms.
    pub mass: f32,
    /// The centre of mass, in metres from the body's origin.
    pub center: Vec2,
    /// The rotational inertia about that centre, in kg·m².
    pub inertia: f32,
}

impl MassData {
    pub(crate) fn raw(self) -> sys::b2MassData {
        sys::b2MassData { mass: self.mass, center: self.center.raw(), rotationalInertia: self.inertia }
    }

    pub(crate) fn from_raw(raw: sys::b2MassData) -> Self {
        Self { mass: raw.mass, center: Vec2::from_raw(raw.center), inertia: raw.rotationalInertia }
    }
}
