use super::{position::Position, rotation::Rotation, vec2::Vec2};
use box2d_sys::{b2Transform, b2WorldTransform};
use std::ops::Mul;

/// One frame within another: a joint's on its body, or a body's as seen from a camera.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Transform {
    /// Where the frame's origin is, in metres.
    pub translation: Vec2,
    /// How the frame is turned.
    pub rotation: Rotation,
}

impl Transform {
    /// No translation and no turn.
    pub const IDENTITY: Self = Self { translation: Vec2::ZERO, rotation: Rotation::IDENTITY };

    /// The frame at `translation`, in metres, turned by `rotation`.
    pub fn new(translation: impl Into<Vec2>, rotation: Rotation) -> Self {
        Self { translation: translation.into(), rotation }
    }

    /// The frame at `translation`, in metres, not turned.
    pub fn from_translation(translation: impl Into<Vec2>) -> Self {
        Self::new(translation, Rotation::IDENTITY)
    }

    /// A point of this frame, in the frame around it.
    pub fn transform_point(self, point: impl Into<Vec2>) -> Vec2 {
        self.rotation * point.into() + self.translation
    }

    /// A point of the frame around, in this one.
    pub fn inverse_transform_point(self, point: impl Into<Vec2>) -> Vec2 {
        self.rotation.inverse() * (point.into() - self.translation)
    }

    /// Whether both parts are valid.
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
    /// The frame `inner`, given within `self`, in the frame around `self`.
    fn mul(self, inner: Self) -> Self {
        Self::new(self.transform_point(inner.translation), self.rotation * inner.rotation)
    }
}

/// A pose in the world.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WorldTransform {
    /// Where the origin of the pose is.
    pub position: Position,
    /// How the pose is turned.
    pub rotation: Rotation,
}

impl WorldTransform {
    /// The pose at `position`, turned by `rotation`.
    pub const fn new(position: Position, rotation: Rotation) -> Self {
        Self { position, rotation }
    }

    /// This pose as seen from `origin`, such as a camera. The subtraction is done in `f64`.
    pub fn relative_to(self, origin: Position) -> Transform {
        Transform::new(self.position - origin, self.rotation)
    }

    /// A local point, in the world.
    pub fn transform_point(self, point: impl Into<Vec2>) -> Position {
        self.position + self.rotation * point.into()
    }

    /// A place in the world, as a local point.
    pub fn inverse_transform_point(self, position: Position) -> Vec2 {
        self.rotation.inverse() * (position - self.position)
    }

    /// The pose a fraction `t` of the way to `other`.
    pub fn lerp(self, other: Self, t: f32) -> Self {
        Self::new(self.position.lerp(other.position, t), self.rotation.lerp(other.rotation, t))
    }

    /// Whether a body may have this pose.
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
