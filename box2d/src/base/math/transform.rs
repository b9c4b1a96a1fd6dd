use super::{position::Position, rotation::Rotation, vec2::Vec2};
use box2d_sys::{b2Transform, b2WorldTransform};
use std::ops::Mul;

/// A translation and a rotation that place a local frame within a parent frame, such as a joint's frame on its body, or
/// a body as seen from a camera. For world coordinates, see [`WorldTransform`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Transform {
    /// The local frame's origin in the parent frame, in metres.
    pub translation: Vec2,
    /// The local frame's rotation relative to the parent frame.
    pub rotation: Rotation,
}

impl Transform {
    /// The transform with no translation and no rotation.
    pub const IDENTITY: Self = Self { translation: Vec2::ZERO, rotation: Rotation::IDENTITY };

    /// Creates a transform that rotates by `rotation` and then moves by `translation`, in metres.
    pub fn new(translation: impl Into<Vec2>, rotation: Rotation) -> Self {
        Self { translation: translation.into(), rotation }
    }

    /// Creates a transform that moves by `translation`, in metres, without rotating.
    pub fn from_translation(translation: impl Into<Vec2>) -> Self {
        Self::new(translation, Rotation::IDENTITY)
    }

    /// Converts a point from the local frame to the parent frame.
    pub fn transform_point(self, point: impl Into<Vec2>) -> Vec2 {
        self.rotation * point.into() + self.translation
    }

    /// Converts a point from the parent frame to the local frame.
    pub fn inverse_transform_point(self, point: impl Into<Vec2>) -> Vec2 {
        self.rotation.inverse() * (point.into() - self.translation)
    }

    /// Whether the translation is finite and the rotation is [valid](Rotation::is_valid).
    pub fn is_valid(self) -> bool {
        self.translation.is_valid() && self.rotation.is_valid()
    }

    pub(crate) fn raw(self) -> b2Transform {
        b2Transform { p: self.translation.raw(), q: self.rotation.raw() }
    }

    pub(crate) fn from_raw(raw: b2Transform) -> Self {
        Self::new(Vec2::from_raw(raw.p), Rotation::from_raw(raw.q))
    }
}

impl Mul for Transform {
    type Output = Self;
    /// Combines two transforms. The result applies `inner` first and then `self`.
    fn mul(self, inner: Self) -> Self {
        Self::new(self.transform_point(inner.translation), self.rotation * inner.rotation)
    }
}

/// A position and a rotation in world coordinates, such as a body's. These docs also call it a pose.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WorldTransform {
    /// The world position of the local origin.
    pub position: Position,
    /// The rotation relative to the world's axes.
    pub rotation: Rotation,
}

impl WorldTransform {
    /// Creates a pose from a world position and a rotation.
    pub const fn new(position: Position, rotation: Rotation) -> Self {
        Self { position, rotation }
    }

    /// This pose as seen from `origin`, such as a camera. The subtraction is done in `f64`.
    pub fn relative_to(self, origin: Position) -> Transform {
        Transform::new(self.position - origin, self.rotation)
    }

    /// Converts a local point, in metres, to world coordinates.
    pub fn transform_point(self, point: impl Into<Vec2>) -> Position {
        self.position + self.rotation * point.into()
    }

    /// Converts a world position to a local point, in metres.
    pub fn inverse_transform_point(self, position: Position) -> Vec2 {
        self.rotation.inverse() * (position - self.position)
    }

    /// Interpolates position and rotation from this pose (`t` = 0) to `other` (`t` = 1).
    #[inline]
    pub fn lerp(self, other: Self, t: f32) -> Self {
        Self::new(self.position.lerp(other.position, t), self.rotation.lerp(other.rotation, t))
    }

    /// Whether a body may have this pose: the position is [in range](Position::is_valid) and the rotation is valid.
    #[inline]
    pub fn is_valid(self) -> bool {
        self.position.is_valid() & self.rotation.is_valid()
    }

    pub(crate) fn raw(self) -> b2WorldTransform {
        b2WorldTransform { p: self.position.raw(), q: self.rotation.raw() }
    }

    pub(crate) fn from_raw(raw: b2WorldTransform) -> Self {
        Self::new(Position::from_raw(raw.p), Rotation::from_raw(raw.q))
    }
}
