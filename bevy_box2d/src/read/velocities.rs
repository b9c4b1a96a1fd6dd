//! Adds what the game has changed in each `Velocity` to its body's.

use super::bodies::{set_speeds, speeds_of};
use crate::pending::{Pending, Serial, put_in_order};
use crate::systems::{Any, check_finite, report};
use crate::{components::Velocity, physics::Physics};
use bevy_ecs::prelude::*;
use bevy_math::Vec2;

pub(super) fn steer(
    (mut physics, mut pending): (ResMut<Physics>, ResMut<Pending>),
    (velocities, serials): (Query<&Velocity, Any>, Query<&Serial, Any>),
    mut commands: Commands,
) {
    let Physics { world, links, stale, .. } = &mut *physics;
    put_in_order(&mut pending.steered, &serials);
    for entity in pending.steered.drain(..) {
        let (Some(made), Ok(velocity)) = (links.bodies.get_mut(&entity), velocities.get(entity)) else { continue };
        let Some(mut body) = made.id.and_then(|id| world.body_mut(id).ok()) else { continue };
        let wanted = (velocity.linear, velocity.angular);
        let shown = made.shown_speeds.replace(wanted);
        if shown == Some(wanted) || made.character().is_some() {
            continue;
        }
        // The body may refuse it, as a fixed one does, and the component must then say so.
        stale.once.push(entity);
        if report(&mut commands, entity, "Velocity", check_finite("velocity", wanted)).is_none() {
            made.shown_speeds = None;
            continue;
        }
        let actual = made.parked().map_or_else(|| speeds_of(&body), |(speeds, _)| speeds);
        let shown = shown.unwrap_or(actual);
        let linear = Vec2::new(merge(actual.0.x, shown.0.x, wanted.0.x), merge(actual.0.y, shown.0.y, wanted.0.y));
        let merged = (linear, merge(actual.1, shown.1, wanted.1));
        match made.parked() {
            Some((_, was_enabled)) => made.rare_mut().parked = Some((merged, was_enabled)),
            None => {
                set_speeds(&mut body, merged);
                #[cfg(feature = "soft-bodies")]
                made.id.into_iter().for_each(|id| crate::soft::steer_along(world, id, actual, merged));
            }
        }
    }
}

/// The game has changed a number from `shown` to `wanted` in the component, and to `actual` through `Physics`.
fn merge(actual: f32, shown: f32, wanted: f32) -> f32 {
    let is_stopped_twice = actual == 0.0 && wanted == 0.0;
    if actual == shown || is_stopped_twice { wanted } else { actual + (wanted - shown) }
}
