//! Writes the poses of bodies to their `Transform`s.

use crate::hierarchy::{FLIP, Parents, is_flipped, planar, seen_through, stack, to_quat};
use crate::{pending::Pending, physics::Physics, systems::Any, time::Clock};
use bevy_ecs::{prelude::*, system::SystemChangeTick};
use bevy_time::{Fixed, Time};
use bevy_transform::components::Transform;

/// Sets each stale `Transform` to its body's pose, interpolated between the last two steps. No system of the game's may
/// run between the reading of the entities and this.
pub(crate) fn write(
    (mut physics, mut pending): (ResMut<Physics>, ResMut<Pending>),
    (clock, time, ticks): (Res<Clock>, Res<Time<Fixed>>, SystemChangeTick),
    (parents, children): (Parents, Query<&Children, Any>),
    mut transforms: Query<(&mut Transform, Has<ChildOf>, Has<Children>), Any>,
) {
    let (physics, alpha) = (&mut *physics, clock.alpha(&time));
    pending.seen = ticks.this_run();
    physics.stale.catch_up(&physics.world);
    let mut due = std::mem::take(&mut physics.stale.once);
    if std::mem::take(&mut physics.stale.everything) {
        due.extend(physics.links.bodies.keys());
    } else if physics.stale.drawn_at != Some(alpha) {
        due.extend(&physics.stale.moving);
    }
    physics.stale.drawn_at = Some(alpha);

    let mut nested = Vec::new();
    for entity in due.drain(..) {
        let Ok((transform, has_parent, has_children)) = transforms.get_mut(entity) else { continue };
        if has_children {
            nested.extend(children.iter_descendants(entity).filter(|it| physics.links.bodies.contains_key(it)));
        }
        match has_parent {
            true => nested.push(entity),
            false => _ = show(physics, entity, transform, alpha, None),
        }
    }
    physics.stale.once = due;

    // A body below another is placed relative to it, so it must come later.
    let mut nested: Vec<_> = nested.into_iter().map(|it| (parents.iter_ancestors(it).count(), it)).collect();
    nested.sort_unstable();
    nested.dedup();
    for (_, entity) in nested {
        let ancestors = parents.iter_ancestors(entity).filter_map(|it| Some(*transforms.get(it).ok()?.0));
        let parent = stack(ancestors);
        if let Ok((transform, ..)) = transforms.get_mut(entity) {
            show(physics, entity, transform, alpha, Some(&parent));
        }
    }
}

#[inline(always)]
fn show(
    physics: &mut Physics,
    entity: Entity,
    mut transform: Mut<Transform>,
    alpha: f32,
    parent: Option<&Transform>,
) -> Option<()> {
    let to_translation = physics.projection();
    let made = physics.links.bodies.get_mut(&entity)?;
    let body = physics.world.body(made.id?).ok()?;
    let pose = body.interpolated(alpha);
    let (mut translation, mut rotation) = (to_translation(pose.position), to_quat(pose.rotation.x_axis()));
    if is_flipped(parent.map_or(transform.rotation, |parent| parent.rotation * transform.rotation)) {
        rotation *= FLIP;
    }
    if let Some(parent) = parent {
        let undo = parent.rotation.inverse();
        translation =
            (undo * (translation.extend(parent.translation.z) - parent.translation) / parent.scale).truncate();
        rotation = seen_through(parent, undo * rotation);
    }
    // Under a parent that is scaled to nothing, no transform is right.
    if planar(&transform) != (translation, rotation) && translation.is_finite() && rotation.is_finite() {
        let transform = &mut *transform;
        (transform.translation, transform.rotation) = (translation.extend(transform.translation.z), rotation);
        made.shown = (translation, rotation);
    }
    Some(())
}
