//! Friction against the ground.

use super::def::JointDefOf;
use super::view::Joint;
use crate::base::check::NON_NEGATIVE;
use crate::base::{FrictionJoint, Vec2};
use crate::world::World;
use std::ops::Deref;

/// The settings for a new [`FrictionJoint`]. Body A is the ground, which may move, and body B slides on it.
///
/// The friction acts at body B's anchor, which by default is its centre of mass when the joint is created. A car can
/// have one for each tyre.
pub type FrictionJointDef = JointDefOf<FrictionJoint>;

impl FrictionJointDef {
    options! {
        /// The greatest force against sliding, in newtons: none by default. On Earth it is about 10 × the body's mass
        /// × the coefficient of friction.
        max_force(force: f32) => settings.max_force = force;
        /// The greatest force against sliding across the [`axis`](Self::axis), in newtons, as for a tyre or a skate.
        /// [`max_force`](Self::max_force) then holds along the axis. By default the two are equal.
        max_side_force(force: f32) => settings.max_side_force = Some(force);
        /// The greatest torque against turning, in newton metres: none by default.
        max_torque(torque: f32) => settings.max_torque = torque;
        /// The direction in which a tyre rolls, in world coordinates when the joint is created: body B's x axis by
        /// default. It must not be zero. To steer, turn it with [`set_local_frame_b`](Joint::set_local_frame_b).
        axis(axis: impl Into<Vec2>) => settings.axis = Some(axis.into());
    }
}

impl<W: Deref<Target = World>> Joint<W, FrictionJoint> {
    /// The greatest force along the joint's axis and across it, in newtons.
    pub fn max_forces(&self) -> (f32, f32) {
        let [along, across, _] = self.extras().grips;
        (along, across)
    }

    /// The greatest torque, in newton metres.
    pub fn max_torque(&self) -> f32 {
        self.extras().grips[2]
    }
}

impl Joint<&mut World, FrictionJoint> {
    /// Sets the greatest force along the joint's axis and across it, in newtons.
    ///
    /// # Panics
    /// If either is negative or not finite.
    #[track_caller]
    pub fn set_max_forces(&mut self, along: f32, across: f32) {
        let _call = log!(self, friction::set_max_forces(along, across));
        let forces = [NON_NEGATIVE.expect("along", along), NON_NEGATIVE.expect("across", across)];
        self.change_extras("`max_force`", |extras| extras.grips[..2].copy_from_slice(&forces));
    }

    /// Sets the greatest torque, in newton metres.
    ///
    /// # Panics
    /// If `torque` is negative or not finite.
    #[track_caller]
    pub fn set_max_torque(&mut self, torque: f32) {
        let _call = log!(self, friction::set_max_torque(torque));
        NON_NEGATIVE.expect("max_torque", torque);
        self.change_extras("`max_torque`", |extras| extras.grips[2] = torque);
    }
}
