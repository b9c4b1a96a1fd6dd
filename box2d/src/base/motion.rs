//! What decides how a body moves.

use super::math::Vec2;
use box2d_sys as sys;

/// How a body moves: not at all, at a velocity that you set, or under forces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub enum BodyKind {
    /// A static body, such as the ground or a wall. It moves only if you teleport it.
    #[default]
    #[cfg_attr(feature = "serde", serde(alias = "static"))]
    Fixed,
    /// A body that moves at the velocity you give it, such as a lift. It pushes dynamic bodies, and nothing pushes it.
    Kinematic,
    /// A fully simulated body, moved by forces, contacts and joints.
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

/// The ways in which a body may not move. By default nothing is locked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct MotionLocks {
    /// Whether movement along the world's x axis is locked.
    pub x: bool,
    /// Whether movement along the world's y axis is locked.
    pub y: bool,
    /// Whether rotation is locked.
    pub rotation: bool,
}

impl MotionLocks {
    /// Locks only rotation, which keeps a body upright, as characters usually need.
    pub const ROTATION: Self = Self { x: false, y: false, rotation: true };

    pub(crate) fn raw(self) -> sys::b2MotionLocks {
        sys::b2MotionLocks { linearX: self.x, linearY: self.y, angularZ: self.rotation }
    }

    pub(crate) fn from_raw(raw: sys::b2MotionLocks) -> Self {
        Self { x: raw.linearX, y: raw.linearY, rotation: raw.angularZ }
    }
}

/// The mass, centre of mass and rotational inertia of a body or a shape.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MassData {
    /// The mass, in kilograms.
    pub mass: f32,
    /// The centre of mass, in metres from the body's origin.
    pub center: Vec2,
    /// The rotational inertia about the centre of mass, in kg·m².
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
