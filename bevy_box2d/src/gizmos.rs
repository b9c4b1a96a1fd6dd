//! Debug drawing with Bevy's gizmos.

use crate::{physics::Physics, time::Clock};
use bevy_ecs::prelude::*;
use bevy_gizmos::gizmos::Gizmos;
use bevy_math::Vec2;
use bevy_time::{Fixed, Time};
use box2d::{Color, DebugDraw, DrawOptions};

/// While this resource exists, the world is drawn with Bevy's default gizmos, at the poses that `Transform`s have.
/// It needs the feature `gizmos` and Bevy's `GizmoPlugin`.
#[derive(Resource, Clone, Debug, Default)]
pub struct DebugGizmos(pub DrawOptions);

struct Lines<'w, 's> {
    gizmos: Gizmos<'w, 's>,
    pixels_per_meter: f32,
}

impl DebugDraw for Lines<'_, '_> {
    fn line(&mut self, a: box2d::Vec2, b: box2d::Vec2, color: Color) {
        let [a, b] = [a, b].map(|point| Vec2::from(point) * self.pixels_per_meter);
        self.gizmos.line_2d(a, b, bevy_color::Color::srgb_u8(color.r, color.g, color.b));
    }
}

pub(crate) fn draw(
    mut physics: ResMut<Physics>,
    options: Res<DebugGizmos>,
    (clock, time): (Res<Clock>, Res<Time<Fixed>>),
    gizmos: Gizmos,
) {
    let (origin, pixels_per_meter) = (physics.origin(), physics.pixels_per_meter());
    let options = options.0.clone().alpha(clock.alpha(&time));
    physics.world.debug_draw(origin, &options, &mut Lines { gizmos, pixels_per_meter });
}
