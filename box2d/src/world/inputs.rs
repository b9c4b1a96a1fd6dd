//! What a game asks of one step, for a tick that takes several.

use crate::base::{BodyId, ShapeId, Vec2, check::NON_NEGATIVE};
use crate::{raw::WindRow, world::World};

/// The forces, torques and winds of one step, from [`World::hold_inputs`].
#[derive(Clone, Default)]
pub struct HeldInputs {
    forces: Vec<(BodyId, Vec2, f32)>,
    winds: Vec<WindRow>,
}

/// The velocities that take a body to its target, and the seconds in which they do.
pub(crate) type Aim = (Vec2, f32, f32);

impl World {
    /// Makes what you have asked of the next step last for several, which take `seconds` together. A body that would
    /// reach its [target](crate::Body::set_target_transform) sooner is slowed to arrive then. Call
    /// [`HeldInputs::apply`] before each step but the first.
    ///
    /// # Panics
    /// If `seconds` is negative or not finite.
    ///
    /// # Examples
    /// ```
    /// # use box2d::*;
    /// # let mut world = World::new(&WorldDef::new().gravity(Vec2::ZERO))?;
    /// let kilogram = world.spawn(&BodyDef::dynamic(), &ShapeDef::new(), Polygon::from_half_extents(0.5, 0.5)?)?;
    /// world.body_mut(kilogram)?.apply_force([10.0, 0.0]);
    /// let held = world.hold_inputs(0.2);
    /// world.step(0.1, 4);
    /// held.apply(&mut world);
    /// world.step(0.1, 4);
    /// assert!((world.body(kilogram)?.linear_velocity().x - 2.0).abs() < 1e-5);
    /// # Ok::<(), Error>(())
    /// ```
    #[track_caller]
    pub fn hold_inputs(&mut self, seconds: f32) -> HeldInputs {
        NON_NEGATIVE.expect("seconds", seconds);
        for (id, (linear, angular, dt)) in std::mem::take(&mut self.scratch.aims) {
            let Ok(mut body) = self.body_mut(id) else { continue };
            let is_aimed = (body.linear_velocity(), body.angular_velocity()) == (linear, angular);
            if is_aimed && 0.0 < dt && dt < seconds && linear.is_valid() && angular.is_finite() {
                body.set_linear_velocity(linear * (dt / seconds));
                body.set_angular_velocity(angular * (dt / seconds));
            }
        }
        let push_on = |id| {
            let (force, torque) = self.engine.pending_force(id).filter(|&push| push != (Vec2::ZERO, 0.0))?;
            (force.is_valid() && torque.is_finite()).then_some((id, force, torque))
        };
        let forces = self.bodies().filter_map(|body| push_on(body.id())).collect();
        HeldInputs { forces, winds: self.state.winds.rows.clone() }
    }
}

impl HeldInputs {
    /// Applies them to the next step of `world`. Bodies and shapes that are gone are left out.
    pub fn apply(&self, world: &mut World) {
        for &(id, force, torque) in &self.forces {
            if let Ok(mut body) = world.body_mut(id) {
                body.apply_force(force);
                body.apply_torque(torque);
            }
        }
        for wind in &self.winds {
            if let Some(mut shape) = ShapeId::from_bits(wind.shape).and_then(|id| world.shape_mut(id).ok()) {
                shape.apply_wind(wind.velocity, wind.drag, wind.lift);
            }
        }
    }
}

impl std::fmt::Debug for HeldInputs {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("HeldInputs").field("forces", &self.forces).finish_non_exhaustive()
    }
}
