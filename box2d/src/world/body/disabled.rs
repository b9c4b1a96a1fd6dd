//! The velocity of a disabled body, for which the engine has no place.

use super::Body;
use crate::base::{BodyId, BodyKind, Vec2};
use crate::{raw::VelocityRow, world::World};
use std::ops::Deref;

impl<W: Deref<Target = World>> Body<W> {
    /// `None` unless the body is disabled, and will move once it is enabled.
    #[inline]
    pub(super) fn kept_velocity(&self) -> Option<VelocityRow> {
        self.world.state.velocities.get(self.id.0.index()).copied().filter(|row| *row != VelocityRow::default())
    }

    /// The velocity that `kept` gives a point in the body's coordinates.
    pub(super) fn kept_velocity_at(&self, kept: VelocityRow, local: Vec2) -> Vec2 {
        Vec2::from(kept.linear) + self.world_vector(local - Vec2::from(kept.center)).perp() * kept.angular
    }
}

impl Body<&mut World> {
    /// For a disabled body. `linear` is the velocity of its centre of mass.
    pub(super) fn keep_velocity(&mut self, linear: Vec2, angular: f32) {
        self.world.note_change(self.id);
        let angular = if self.motion_locks().rotation { 0.0 } else { angular };
        if self.kind() == BodyKind::Fixed || self.world.is_upstream_step() || (linear, angular) == (Vec2::ZERO, 0.0) {
            return self.world.forget_velocity(self.id);
        }
        let row = VelocityRow { linear: linear.into(), angular, center: self.mass_data().center.into() };
        *self.world.state.velocities.write_or_add(self.id.0.index()) = row;
    }

    /// For a body that the engine has just enabled, at rest.
    pub(super) fn resume_velocity(&mut self) {
        if self.kept_velocity().is_some() {
            let (linear, angular) = (self.linear_velocity(), self.angular_velocity());
            self.world.forget_velocity(self.id);
            self.set_linear_velocity(linear);
            self.set_angular_velocity(angular);
        }
    }
}

impl World {
    #[inline]
    pub(super) fn forget_velocity(&mut self, body: BodyId) {
        if body.0.index() < self.state.velocities.len() {
            *self.state.velocities.write(body.0.index()) = VelocityRow::default();
        }
    }
}
