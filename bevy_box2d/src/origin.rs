//! Keeps the origin near a chosen entity.

use crate::hierarchy::{Layer, Parents, lineage, stack};
use crate::{physics::Physics, systems::Any};
use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use bevy_transform::components::Transform;

/// Makes [`Physics::origin`] follow its entity, such as the player or the camera. Put it on one entity.
///
/// Once the entity is too far from the origin, the origin jumps to it, and every `Transform` without a parent is shifted
/// to match, before the frame is drawn. An [`OriginShifted`] message tells by how much.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(Transform)]
#[cfg_attr(
    feature = "reflect",
    derive(bevy_reflect::Reflect),
    reflect(no_auto_register, Clone, Debug),
    type_path = "bevy_box2d"
)]
pub struct FloatingOrigin {
    reach: f32,
}

impl FloatingOrigin {
    /// One that lets its entity get `reach` metres from the origin. The default is 500.
    pub fn new(reach: f32) -> Self {
        Self { reach }
    }
}

impl Default for FloatingOrigin {
    fn default() -> Self {
        Self { reach: 500.0 }
    }
}

/// Keeps [`FloatingOrigin`] from shifting its entity's `Transform`, as for a camera that draws an overlay.
#[derive(Component, Clone, Copy, Debug, Default)]
#[cfg_attr(
    feature = "reflect",
    derive(bevy_reflect::Reflect),
    reflect(no_auto_register, Clone, Debug),
    type_path = "bevy_box2d"
)]
pub struct IgnoreOriginShift;

/// [`FloatingOrigin`] has moved the origin. Add `by` to the points in Bevy's coordinates that your game keeps.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct OriginShifted {
    /// What was added to each translation, in pixels.
    pub by: Vec2,
}

pub(crate) fn follow(
    mut physics: ResMut<Physics>,
    leaders: Query<(Entity, &FloatingOrigin)>,
    parents: Parents,
    mut transforms: Query<(Entity, &mut Transform, Has<ChildOf>, Has<IgnoreOriginShift>), Any>,
    mut shifts: MessageWriter<OriginShifted>,
) {
    let Some((leader, &FloatingOrigin { reach })) = leaders.iter().next() else { return };
    let global = || {
        let layers = lineage(leader, &parents).flat_map(|it| transforms.get(it)).flat_map(|it| Layer::of(it.1));
        stack(&layers.collect::<Vec<_>>()).translation.as_vec2()
    };
    // By whole pixels, so that tiles stay on their grid.
    let offset = physics.body_of(leader).map_or_else(global, |body| physics.to_translation(body.position())).round();
    let origin = physics.to_position(offset);
    if !origin.is_valid() {
        return;
    }
    if offset.length() > reach.max(0.0) * physics.pixels_per_meter() {
        physics.set_origin(origin);
        for (entity, mut transform, has_parent, is_exempt) in &mut transforms {
            if !(has_parent || is_exempt) && physics.links.bodies.get(&entity).is_none_or(|made| made.id.is_none()) {
                transform.translation -= offset.extend(0.0);
            }
        }
        shifts.write(OriginShifted { by: -offset });
    }
}
