//! Bevy's three-dimensional, nested transforms as poses in the plane.

use crate::systems::Any;
use bevy_ecs::prelude::*;
use bevy_math::{Quat, Vec2, Vec3};
use bevy_transform::components::Transform;
use box2d::{Error, Rotation};

pub(crate) type Parents<'w, 's> = Query<'w, 's, &'static ChildOf, Any>;
pub(crate) type Transforms<'w, 's> = Query<'w, 's, &'static Transform, Any>;

/// Half a turn about y.
pub(crate) const FLIP: Quat = Quat::from_xyzw(0.0, 1.0, 0.0, 0.0);

/// An entity and its ancestors, nearest first.
pub(crate) fn lineage(entity: Entity, parents: &Parents) -> impl Iterator<Item = Entity> {
    std::iter::once(entity).chain(parents.iter_ancestors(entity))
}

/// Composes the transforms of an entity and its ancestors. `GlobalTransform` would be a frame late.
pub(crate) fn compose(lineage: impl Iterator<Item = Entity>, transforms: &Query<&Transform, Any>) -> Transform {
    stack(lineage.filter_map(|entity| transforms.get(entity).ok().copied()))
}

/// Composes transforms, the innermost first.
pub(crate) fn stack(each: impl Iterator<Item = Transform>) -> Transform {
    each.reduce(|inner, outer| outer * inner.with_rotation(seen_through(&outer, inner.rotation))).unwrap_or_default()
}

/// Under a parent whose scale mirrors it, a child turns the other way.
pub(crate) fn seen_through(parent: &Transform, turn: Quat) -> Quat {
    if parent.scale.x * parent.scale.y < 0.0 { Quat::from_xyzw(turn.x, -turn.y, -turn.z, turn.w) } else { turn }
}

/// Whether a rotation shows the back of a sprite. It then counts as [`FLIP`] followed by a turn about z.
pub(crate) fn is_flipped(rotation: Quat) -> bool {
    rotation.x * rotation.x + rotation.y * rotation.y > 0.5
}

/// The direction of the transform's x axis.
pub(crate) fn heading_of(transform: &Transform) -> Result<Rotation, Error> {
    Rotation::from_direction((transform.rotation * Vec3::X).truncate())
        .ok_or_else(|| Error::Invalid(format!("`rotation` is {}, but must be a turn about z", transform.rotation)))
}

/// The transform's turn about the z axis, apart from a flip.
pub(crate) fn rotation_of(transform: &Transform) -> Result<Rotation, Error> {
    let upright = if is_flipped(transform.rotation) { transform.rotation * FLIP } else { transform.rotation };
    heading_of(&transform.with_rotation(upright))
}

/// The transform's scale, with a flip as a mirror.
pub(crate) fn scale_of(transform: &Transform) -> Vec2 {
    transform.scale.truncate() * Vec2::new(if is_flipped(transform.rotation) { -1.0 } else { 1.0 }, 1.0)
}

/// The turn to a direction of any length. Half angles are quicker than the angle, and the same on every platform.
#[inline]
pub(crate) fn to_quat(box2d::Vec2 { x, y }: box2d::Vec2) -> Quat {
    let radius = (x * x + y * y).sqrt();
    let (z, w) = if x >= 0.0 { (y, radius + x) } else { ((radius - x).copysign(y), y.abs()) };
    let length = (z * z + w * w).sqrt();
    Quat::from_xyzw(0.0, 0.0, z / length, w / length)
}

/// The part of a transform that a body owns.
pub(crate) fn planar(transform: &Transform) -> (Vec2, Quat) {
    (transform.translation.truncate(), transform.rotation)
}
