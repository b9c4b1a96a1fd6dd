//! Keeps the poses of bodies and Bevy's transforms in sync.

use crate::systems::{Any, report};
use crate::{components::RigidBody, physics::Physics};
use bevy_ecs::prelude::*;
use bevy_math::{Quat, Vec2, Vec3, ops};
use bevy_time::{Fixed, Time};
use bevy_transform::components::Transform;
use box2d::{Error, Rotation, WorldTransform, limits::MAX_POSITION};

pub(crate) type Parents<'w, 's> = Query<'w, 's, &'static ChildOf, Any>;
pub(crate) type Transforms<'w, 's> = Query<'w, 's, &'static Transform, Any>;

/// An entity and its ancestors, nearest first.
pub(crate) fn lineage(entity: Entity, parents: &Parents) -> impl Iterator<Item = Entity> {
    std::iter::once(entity).chain(parents.iter_ancestors(entity))
}

/// Composes the transforms of an entity and its ancestors. `GlobalTransform` would be a frame late.
pub(crate) fn compose(lineage: impl Iterator<Item = Entity>, transforms: &Query<&Transform, Any>) -> Transform {
    let each = lineage.filter_map(|entity| transforms.get(entity).ok().copied());
    each.reduce(|inner, outer| outer * inner).unwrap_or_default()
}

/// The transform's rotation about the z axis.
pub(crate) fn rotation_of(transform: &Transform) -> Result<Rotation, Error> {
    Rotation::from_direction((transform.rotation * Vec3::X).truncate())
        .ok_or_else(|| Error::Invalid(format!("`rotation` is {}, but must be a turn about z", transform.rotation)))
}

/// The part of a transform that a body owns.
pub(crate) fn planar(transform: &Transform) -> (Vec2, Quat) {
    (transform.translation.truncate(), transform.rotation)
}

/// Moves each body whose `Transform` the game has changed.
pub(crate) fn teleport(
    mut physics: ResMut<Physics>,
    changed: Query<(Entity, &Transform), (Changed<Transform>, With<RigidBody>, Any)>,
    parents: Parents,
    transforms: Transforms,
    mut commands: Commands,
) {
    for (entity, transform) in &changed {
        let Some(made) = physics.bodies.get_mut(&entity) else { continue };
        let (translation, rotation) = planar(transform);
        let (moved, turned) = (translation != made.shown.0, rotation != made.shown.1);
        if moved || turned {
            made.shown = (translation, rotation);
            let global = compose(lineage(entity, &parents), &transforms);
            report(&mut commands, entity, "Transform", place(&mut physics, entity, &global, moved, turned));
        }
    }
}

/// Teleports a body. If the game changed only the position or only the rotation, the other comes from the body, since
/// the transform lags it by part of a step.
fn place(physics: &mut Physics, entity: Entity, global: &Transform, moved: bool, turned: bool) -> Result<(), Error> {
    let target = physics.to_position(global.translation.truncate());
    let Some(mut body) = physics.body_of_mut(entity) else { return Ok(()) };
    let position = if moved { target } else { body.position() };
    if !position.is_valid() {
        let (x, y) = (position.x, position.y);
        return Err(Error::Invalid(format!("it leads to ({x:?}, {y:?}), but the world ends at {MAX_POSITION:e} m")));
    }
    let rotation = if turned { rotation_of(global)? } else { body.rotation() };
    body.wake_touching();
    body.set_transform(position, rotation);
    body.set_awake(true);
    Ok(())
}

/// Sets each body's `Transform` to its pose interpolated between the last two steps.
pub(crate) fn write(
    mut physics: ResMut<Physics>,
    time: Res<Time<Fixed>>,
    bodies: Query<(Entity, Has<ChildOf>), (With<RigidBody>, Any)>,
    parents: Parents,
    mut transforms: Query<&mut Transform, Any>,
    mut order: Local<Vec<(usize, Entity)>>,
) {
    // A body below another is placed relative to it, so it must come later.
    let depth = |entity, nested| if nested { parents.iter_ancestors(entity).count() } else { 0 };
    order.extend(bodies.iter().map(|(entity, nested)| (depth(entity, nested), entity)));
    order.sort_unstable_by_key(|&(depth, _)| depth);

    let alpha = time.overstep_fraction();
    for (depth, entity) in order.drain(..) {
        let Some(body) = physics.body_of(entity) else { continue };
        let WorldTransform { position, rotation } = body.interpolated(alpha);
        let mut translation = physics.to_translation(position);
        let mut rotation = Quat::from_rotation_z(ops::atan2(rotation.sin(), rotation.cos()));
        if depth > 0 {
            let parent = compose(parents.iter_ancestors(entity), &transforms.as_readonly());
            let undo = parent.rotation.inverse();
            translation =
                (undo * (translation.extend(parent.translation.z) - parent.translation) / parent.scale).truncate();
            rotation = undo * rotation;
        }
        let Ok(mut transform) = transforms.get_mut(entity) else { continue };
        // Under a parent that is scaled to nothing, no transform is right.
        if planar(&transform) != (translation, rotation) && translation.is_finite() && rotation.is_finite() {
            (transform.translation, transform.rotation) = (translation.extend(transform.translation.z), rotation);
            physics.bodies.entry(entity).and_modify(|made| made.shown = (translation, rotation));
        }
    }
}
