//! Bevy's three-dimensional, nested transforms as poses in the plane.
//!
//! `glam` multiplies quaternions with SIMD where it can, so this module has arithmetic of its own, which gives every
//! platform the same bits.

use crate::systems::Any;
use bevy_ecs::{prelude::*, system::SystemParam};
use bevy_math::{DVec2, Quat, Vec2};
use bevy_transform::components::Transform;
use box2d::{Error, Rotation};

pub(crate) type Parents<'w, 's> = Query<'w, 's, &'static ChildOf, Any>;

/// A `Transform` in the plane: a scale, then a turn, then a move in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Layer {
    pub translation: DVec2,
    pub turn: Rotation,
    pub scale: Vec2,
}

impl Layer {
    pub const IDENTITY: Self = Self { translation: DVec2::ZERO, turn: Rotation::IDENTITY, scale: Vec2::ONE };

    /// A flip counts as a mirror.
    pub fn of(transform: &Transform) -> Result<Self, Error> {
        let [x, y, z, w] = transform.rotation.to_array();
        let side = if is_flipped(transform.rotation) { -1.0 } else { 1.0 };
        let x_axis = Vec2::new(w * w + x * x - y * y - z * z, 2.0 * (x * y + w * z));
        let refusal = || Error::Invalid(format!("`rotation` is {}, but must be a turn about z", transform.rotation));
        let turn = Rotation::from_direction(x_axis * side).ok_or_else(refusal)?;
        let scale = transform.scale.truncate() * Vec2::new(side, 1.0);
        if !scale.is_finite() {
            return Err(Error::Invalid(format!("`scale` is {}, but must be finite", transform.scale)));
        }
        Ok(Self { translation: transform.translation.truncate().as_dvec2(), turn, scale })
    }

    /// This layer as seen from outside `outer`.
    pub fn within(self, outer: &Self) -> Self {
        Self {
            translation: outer.translation + outer.x_axis().rotate(self.translation * outer.scale.as_dvec2()),
            turn: outer.turn * outer.seen(self.turn),
            scale: outer.scale * self.scale,
        }
    }

    /// The opposite of [`within`](Self::within).
    pub fn relative_to(self, outer: &Self) -> Self {
        let back = outer.x_axis() * DVec2::new(1.0, -1.0) / outer.x_axis().length_squared();
        Self {
            translation: back.rotate(self.translation - outer.translation) / outer.scale.as_dvec2(),
            turn: outer.seen(outer.turn.inverse() * self.turn),
            scale: self.scale / outer.scale,
        }
    }

    pub fn x_axis(&self) -> DVec2 {
        Vec2::from(self.turn.x_axis()).as_dvec2()
    }

    pub fn pose(&self) -> (DVec2, Rotation) {
        (self.translation, self.turn)
    }

    /// In a mirror, a child turns the other way.
    fn seen(&self, turn: Rotation) -> Rotation {
        if self.scale.x * self.scale.y < 0.0 { turn.inverse() } else { turn }
    }
}

/// Composes layers, the innermost first.
pub(crate) fn stack(layers: &[Layer]) -> Layer {
    layers.iter().copied().reduce(|inner, outer| inner.within(&outer)).unwrap_or(Layer::IDENTITY)
}

/// The entities' places. `GlobalTransform` would be a frame late.
#[derive(SystemParam)]
pub(crate) struct Tree<'w, 's> {
    pub parents: Parents<'w, 's>,
    pub transforms: Query<'w, 's, &'static Transform, Any>,
}

impl Tree<'_, '_> {
    pub fn lineage(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        lineage(entity, &self.parents)
    }

    pub fn layers(&self, entities: impl Iterator<Item = Entity>) -> Result<Vec<Layer>, Error> {
        entities.flat_map(|entity| self.transforms.get(entity)).map(Layer::of).collect()
    }

    pub fn global(&self, entity: Entity) -> Result<Layer, Error> {
        Ok(stack(&self.layers(self.lineage(entity))?))
    }
}

/// An entity and its ancestors, nearest first.
pub(crate) fn lineage(entity: Entity, parents: &Parents) -> impl Iterator<Item = Entity> {
    std::iter::once(entity).chain(parents.iter_ancestors(entity))
}

/// Whether a rotation shows the back of a sprite. It then counts as half a turn about y, followed by a turn about z.
#[inline]
pub(crate) fn is_flipped(rotation: Quat) -> bool {
    rotation.x * rotation.x + rotation.y * rotation.y > 0.5
}

/// Half angles are quicker than the angle, and the same on every platform.
#[inline]
pub(crate) fn to_quat(turn: Rotation, is_flipped: bool) -> Quat {
    let box2d::Vec2 { x, y } = turn.x_axis();
    let radius = (x * x + y * y).sqrt();
    let (z, w) = if x >= 0.0 { (y, radius + x) } else { ((radius - x).copysign(y), y.abs()) };
    let length = (z * z + w * w).sqrt();
    let (z, w) = (z / length, w / length);
    if is_flipped { Quat::from_xyzw(-z, w, 0.0, 0.0) } else { Quat::from_xyzw(0.0, 0.0, z, w) }
}

/// Whether two turns differ by no more than a trip through a `Quat` makes them.
pub(crate) fn is_same_turn(a: Rotation, b: Rotation) -> bool {
    (a.x_axis() - b.x_axis()).length() < 1e-6
}

/// The part of a transform that a body owns.
#[inline]
pub(crate) fn planar(transform: &Transform) -> (Vec2, Quat) {
    (transform.translation.truncate(), transform.rotation)
}
