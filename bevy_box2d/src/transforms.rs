//! Writes the poses of bodies to their `Transform`s.

use crate::hierarchy::{Layer, Parents, is_flipped, planar, stack, to_quat};
use crate::{pending::Pending, physics::Physics, stale::Stale, systems::Any, time::Clock};
use bevy_ecs::{prelude::*, system::SystemChangeTick};
use bevy_math::{Quat, Vec2};
use bevy_time::{Fixed, Time};
use bevy_transform::components::Transform;
use box2d::{Body, BodyKind, WorldTransform};

/// Sets each stale `Transform` to its body's pose, interpolated over the last tick. No system of the game's may run
/// between the reading of the entities and this.
pub(crate) fn write(
    (mut physics, mut pending): (ResMut<Physics>, ResMut<Pending>),
    (clock, time, ticks): (Res<Clock>, Res<Time<Fixed>>, SystemChangeTick),
    (parents, children): (Parents, Query<&Children, Any>),
    mut transforms: Query<(&mut Transform, Has<ChildOf>, Has<Children>), Any>,
) {
    let (physics, alpha) = (&mut *physics, clock.alpha(&time));
    pending.seen = ticks.this_run();
    let stale = &mut physics.stale;
    stale.catch_up(&physics.world);
    let mut due = std::mem::take(&mut stale.once);
    if std::mem::take(&mut stale.everything) {
        due.extend(physics.links.bodies.keys());
    }
    let may_be_fixed = due.len();
    if stale.drawn_at != Some(alpha) {
        due.extend(stale.moving.iter().filter(|entity| !stale.trails.contains_key(*entity)));
        due.extend(stale.trails.keys());
    }
    (stale.drawn_at, stale.has_new_origin) = (Some(alpha), false);

    let mut nested = Vec::new();
    for (index, entity) in due.drain(..).enumerate() {
        let Ok((transform, has_parent, has_children)) = transforms.get_mut(entity) else { continue };
        if has_children {
            nested.extend(children.iter_descendants(entity).filter(|it| physics.links.bodies.contains_key(it)));
        }
        if has_parent {
            nested.push(entity);
        } else if index < may_be_fixed {
            show_with_care(physics, entity, transform, alpha, &[]);
        } else {
            show(physics, entity, transform, alpha);
        }
    }
    physics.stale.once = due;

    // A body below another is placed relative to it, so it must come later.
    let mut nested: Vec<_> = nested.into_iter().map(|it| (parents.iter_ancestors(it).count(), it)).collect();
    nested.sort_unstable();
    nested.dedup();
    let (mut above, mut last_parent) = (Ok(Vec::new()), None);
    for (_, entity) in nested {
        let parent = parents.get(entity).ok();
        if std::mem::replace(&mut last_parent, parent) != parent {
            above =
                parents.iter_ancestors(entity).flat_map(|it| transforms.get(it)).map(|it| Layer::of(it.0)).collect();
        }
        if let (Ok((transform, ..)), Ok(above)) = (transforms.get_mut(entity), &above) {
            show_with_care(physics, entity, transform, alpha, above);
        }
    }
}

#[inline(always)]
fn drawn_pose(stale: &Stale, entity: Entity, body: &Body<&box2d::World>, alpha: f32) -> WorldTransform {
    stale.trails.get(&entity).map_or_else(|| body.interpolated(alpha), |trail| trail.pose_at(body, alpha))
}

/// For a body that moves and has no parent.
#[inline(always)]
fn show(physics: &mut Physics, entity: Entity, mut transform: Mut<Transform>, alpha: f32) -> Option<()> {
    let to_pixels = physics.projection();
    let made = physics.links.bodies.get_mut(&entity)?;
    let pose = drawn_pose(&physics.stale, entity, &physics.world.body(made.id?).ok()?, alpha);
    let shown = (to_pixels(pose.position).as_vec2(), to_quat(pose.rotation, is_flipped(transform.rotation)));
    set(&mut transform, shown);
    made.shown = Some(shown);
    Some(())
}

/// For any body. `above` holds its ancestors, nearest first.
pub(crate) fn show_with_care(
    physics: &mut Physics,
    entity: Entity,
    mut transform: Mut<Transform>,
    alpha: f32,
    above: &[Layer],
) -> Option<()> {
    let body = physics.body_of(entity)?;
    let global =
        |transform: &Transform| Some(above.iter().fold(Layer::of(transform).ok()?, |it, outer| it.within(outer)));
    // Rounding would wear away the `Transform` of a wall whose level keeps moving.
    let is_in_place = body.kind() == BodyKind::Fixed
        && global(&transform).is_some_and(|it| physics.is_drawn_at(body.transform(), &it, stack(above).translation));
    if !is_in_place {
        let pose = drawn_pose(&physics.stale, entity, &body, alpha);
        let drawn = Layer { translation: physics.projection()(pose.position), turn: pose.rotation, scale: Vec2::ONE };
        let local = above.iter().rfold(drawn, |it, outer| it.relative_to(outer));
        let shown = (local.translation.as_vec2(), to_quat(local.turn, is_flipped(transform.rotation)));
        // Under a parent that is scaled to nothing, no transform is right.
        if shown.0.is_finite() && shown.1.is_finite() {
            set(&mut transform, shown);
        }
    }
    let made = physics.links.bodies.get_mut(&entity)?;
    made.shown = Some(planar(&transform));
    made.show_globally(if above.is_empty() { None } else { global(&transform).map(|it| it.pose()) });
    Some(())
}

#[inline(always)]
fn set(transform: &mut Mut<Transform>, (translation, rotation): (Vec2, Quat)) {
    if planar(transform) != (translation, rotation) {
        let transform = &mut **transform;
        (transform.translation, transform.rotation) = (translation.extend(transform.translation.z), rotation);
    }
}
