use super::{Body, def::check_name};
use crate::base::check::{self, DERIVED_LOCAL, FINITE, MASS, NON_NEGATIVE, TIME_STEP};
use crate::base::{BodyKind, MotionLocks};
use crate::base::{MassData, OrPanic, Position, Result, Rotation, Vec2, WorldTransform};
use crate::raw::{ShapeRow, Writer, c};
use crate::world::World;

/// Forces and impulses wake the body, and move only an enabled, dynamic one. A force acts during the next step only, so
/// apply it before every step to keep pushing.
///
/// A setter that changes how the body moves wakes it, unless the body was created asleep since the last step.
impl Body<&mut World> {
    /// Sets the body's tag: a number of yours, such as an entity id, that events carry.
    #[doc(alias = "b2Body_SetUserData")]
    pub fn set_tag(&mut self, tag: u64) {
        let _call = log!(self, body::set_tag(tag));
        self.world.state.bodies[self.id.0.index()].tag = tag;
    }

    /// Sets the body's name in debug drawing.
    ///
    /// # Errors
    /// If `name` has more than [`MAX_NAME_BYTES`](crate::limits::MAX_NAME_BYTES) bytes, or contains a NUL character.
    #[doc(alias = "b2Body_SetName")]
    pub fn set_name(&mut self, name: &str) -> Result<()> {
        let _call = log!(self, body::set_name(*name));
        check_name(name)?;
        self.writer().set_name(name);
        Ok(())
    }

    /// Makes the body fixed, kinematic or dynamic. If the kind changes, the body's contacts begin anew. Only a dynamic
    /// body has mass, but one [set by hand](Self::set_mass_data) comes back when it is dynamic again.
    #[doc(alias = "b2Body_SetType")]
    pub fn set_kind(&mut self, kind: BodyKind) {
        let _call = log!(self, body::set_kind(kind));
        if kind == self.kind() {
            return;
        }
        self.world.note_change(self.id);
        let held = self.world.held_by(self.id, self.shape_ids());
        self.world.shelve_mass(self.id);
        self.move_center(Vec2::ZERO, |body| body.set_kind(kind));
        if kind == BodyKind::Dynamic {
            let by_hand = self.world.take_shelved_mass(self.id);
            self.world.settle_mass(self.id, by_hand);
        }
        if kind == BodyKind::Fixed {
            self.clear_forces();
            self.world.forget_velocity(self.id);
        }
        held.into_iter().chain([self.id]).for_each(|body| self.world.wake(body));
        for shape in self.shapes() {
            let row = &self.world.state.shapes[shape.0.index()];
            if row.has(ShapeRow::SEEN_IF_MOVING) && !row.has(ShapeRow::SENSOR) {
                self.world.engine.write(shape).enable_sensor_events(kind != BodyKind::Fixed);
            }
        }
    }

    /// Teleports the body to a position and rotation.
    ///
    /// The body keeps its velocity and is not interpolated from its old place. It wakes, and so do the bodies that it
    /// held up and those that it now overlaps.
    ///
    /// Joined bodies that it leaves over 10 cm behind come along at the next step, explosion or new joint, unless you
    /// have teleported them too or the level holds them back. A rope holds them only if it is too short. Turning a turret
    /// on its hinge does not turn the tank.
    ///
    /// # Panics
    /// If `position` is not within [`MAX_POSITION`](crate::limits::MAX_POSITION) of the origin along each axis, or
    /// `rotation` was made from NaN or infinity.
    #[doc(alias = "b2Body_SetTransform")]
    #[track_caller]
    pub fn set_transform(&mut self, position: Position, rotation: Rotation) {
        let _call = log!(self, body::set_transform(position, rotation));
        self.world.teleport(self.id, checked_pose(WorldTransform::new(position, rotation)).or_panic());
    }

    /// Sets the body's velocities so that it reaches `target` in a step of `dt` seconds. Use this to drive a kinematic
    /// body. A `dt` of zero does nothing.
    ///
    /// # Panics
    /// If `target` is one that [`set_transform`](Self::set_transform) would refuse, or `dt` is neither zero nor from
    /// 1e-9 to 1,000.
    #[doc(alias = "b2Body_SetTargetTransform")]
    #[track_caller]
    pub fn set_target_transform(&mut self, target: WorldTransform, dt: f32) {
        let _call = log!(self, body::set_target_transform(target, dt));
        let (target, dt) = (checked_pose(target).or_panic(), TIME_STEP.expect("dt", dt));
        // The engine would let it sleep through a target that it can reach below its sleep threshold.
        if !self.is_awake() && self.kind() == BodyKind::Kinematic && dt > 0.0 {
            let (from, to) = (self.transform(), WorldTransform::from_raw(target.raw()));
            let turn = (to.rotation.x_axis() - from.rotation.x_axis()).length();
            if from.position != to.position || turn > 2.0 * f32::EPSILON {
                self.set_awake(true);
            }
        }
        self.writer().set_target_transform(target, dt, true);
        self.world.scratch.aims.insert(self.id, (self.linear_velocity(), self.angular_velocity(), dt));
    }

    /// Sets the velocity of the body's centre of mass, in m/s. A non-zero velocity wakes the body.
    ///
    /// # Panics
    /// If `velocity` is not finite.
    #[doc(alias = "b2Body_SetLinearVelocity")]
    #[inline]
    #[track_caller]
    pub fn set_linear_velocity(&mut self, velocity: impl Into<Vec2>) {
        let velocity = velocity.into();
        let _call = log!(self, body::set_linear_velocity(velocity));
        let velocity = FINITE.expect_vec("velocity", velocity);
        if self.is_enabled() {
            self.writer().set_linear_velocity(velocity);
        } else {
            self.keep_velocity(velocity, self.angular_velocity());
        }
    }

    /// Sets the body's angular velocity, in radians a second, counter-clockwise. A non-zero velocity wakes the body.
    ///
    /// # Panics
    /// If `velocity` is not finite.
    #[doc(alias = "b2Body_SetAngularVelocity")]
    #[inline]
    #[track_caller]
    pub fn set_angular_velocity(&mut self, velocity: f32) {
        let _call = log!(self, body::set_angular_velocity(velocity));
        let velocity = FINITE.expect("velocity", velocity);
        if self.is_enabled() {
            self.writer().set_angular_velocity(velocity);
        } else {
            self.keep_velocity(self.linear_velocity(), velocity);
        }
    }

    /// Applies a force, in newtons, at the body's centre of mass during the next step.
    ///
    /// # Panics
    /// If `force` is not finite.
    #[doc(alias = "b2Body_ApplyForceToCenter")]
    #[inline]
    #[track_caller]
    pub fn apply_force(&mut self, force: impl Into<Vec2>) {
        let force = force.into();
        if self.world.recorder.is_some() {
            self.log_force(force);
        }
        self.world.engine.apply_force_to_center(self.id, FINITE.expect_vec("force", force));
    }

    /// Out of line, because the call that it logs takes only two nanoseconds.
    #[cold]
    fn log_force(&mut self, force: Vec2) {
        let _call = log!(self, body::apply_force(force));
    }

    /// Applies a force, in newtons, at the world position `point` during the next step. Off the centre of mass, it also
    /// turns the body.
    ///
    /// # Panics
    /// If `force` or `point` is not finite.
    #[doc(alias = "b2Body_ApplyForce")]
    #[inline]
    #[track_caller]
    pub fn apply_force_at(&mut self, force: impl Into<Vec2>, point: Position) {
        let force = force.into();
        let _call = log!(self, body::apply_force_at(force, point));
        self.writer().apply_force(FINITE.expect_vec("force", force), check::expect_point("point", point), true);
    }

    /// Applies a torque, in N·m, to the body during the next step.
    ///
    /// # Panics
    /// If `torque` is not finite.
    #[doc(alias = "b2Body_ApplyTorque")]
    #[inline]
    #[track_caller]
    pub fn apply_torque(&mut self, torque: f32) {
        let _call = log!(self, body::apply_torque(torque));
        self.writer().apply_torque(FINITE.expect("torque", torque), true);
    }

    /// Removes the forces and torques applied to the body since the last step.
    #[doc(alias = "b2Body_ClearForces")]
    pub fn clear_forces(&mut self) {
        let _call = log!(self, body::clear_forces());
        self.writer().clear_forces();
        self.world.clear_winds(self.id);
    }

    /// Applies an impulse, in N·s, at the body's centre of mass, which changes its velocity at once.
    ///
    /// # Panics
    /// If `impulse` is not finite.
    #[doc(alias = "b2Body_ApplyLinearImpulseToCenter")]
    #[inline]
    #[track_caller]
    pub fn apply_impulse(&mut self, impulse: impl Into<Vec2>) {
        let impulse = impulse.into();
        let _call = log!(self, body::apply_impulse(impulse));
        self.writer().apply_linear_impulse_to_center(FINITE.expect_vec("impulse", impulse), true);
    }

    /// Applies an impulse, in N·s, at the world position `point`, which changes the body's velocity at once. Off the
    /// centre of mass, it also changes the angular velocity.
    ///
    /// # Panics
    /// If `impulse` or `point` is not finite.
    #[doc(alias = "b2Body_ApplyLinearImpulse")]
    #[inline]
    #[track_caller]
    pub fn apply_impulse_at(&mut self, impulse: impl Into<Vec2>, point: Position) {
        let impulse = impulse.into();
        let _call = log!(self, body::apply_impulse_at(impulse, point));
        self.writer().apply_linear_impulse(
            FINITE.expect_vec("impulse", impulse),
            check::expect_point("point", point),
            true,
        );
    }

    /// Applies an angular impulse, in N·m·s, which changes the body's angular velocity at once.
    ///
    /// # Panics
    /// If `impulse` is not finite.
    #[doc(alias = "b2Body_ApplyAngularImpulse")]
    #[inline]
    #[track_caller]
    pub fn apply_angular_impulse(&mut self, impulse: f32) {
        let _call = log!(self, body::apply_angular_impulse(impulse));
        self.writer().apply_angular_impulse(FINITE.expect("impulse", impulse), true);
    }

    /// Recomputes the body's mass from its shapes, which undoes [`set_mass_data`](Self::set_mass_data).
    #[doc(alias = "b2Body_ApplyMassFromShapes")]
    pub fn reset_mass(&mut self) {
        let _call = log!(self, body::reset_mass());
        let id = self.id;
        self.world.reweigh(id, true, |world| world.engine.write(id).apply_mass_from_shapes());
    }

    /// Wakes the body or puts it to sleep, together with the bodies that it touches or is jointed to. It stays awake if
    /// one of those may not sleep, or is a kinematic body that moves.
    #[doc(alias = "b2Body_SetAwake")]
    pub fn set_awake(&mut self, awake: bool) {
        let _call = log!(self, body::set_awake(awake));
        self.writer().set_awake(awake);
    }

    /// Wakes the bodies that touch this body or are near enough to have a contact with it.
    #[doc(alias = "b2Body_WakeTouching")]
    pub fn wake_touching(&mut self) {
        let _call = log!(self, body::wake_touching());
        self.writer().wake_touching();
    }

    /// Sets whether the body may fall asleep. Turning sleep off wakes it.
    #[doc(alias = "b2Body_EnableSleep")]
    pub fn set_sleep_enabled(&mut self, enabled: bool) {
        let _call = log!(self, body::set_sleep_enabled(enabled));
        self.writer().enable_sleep(enabled);
    }

    /// Sets whether the body is a [bullet](crate::BodyDef::bullet), which is kept from passing through moving bodies.
    #[doc(alias = "b2Body_SetBullet")]
    pub fn set_bullet(&mut self, bullet: bool) {
        let _call = log!(self, body::set_bullet(bullet));
        self.writer().set_bullet(bullet);
    }

    /// Turns contact begin and end events on or off for all the body's shapes, for contacts that begin from now on.
    #[doc(alias = "b2Body_EnableContactEvents")]
    pub fn set_contact_events(&mut self, enabled: bool) {
        let _call = log!(self, body::set_contact_events(enabled));
        self.writer().enable_contact_events(enabled);
    }

    /// Turns hit events on or off for all the body's shapes.
    #[doc(alias = "b2Body_EnableHitEvents")]
    pub fn set_hit_events(&mut self, enabled: bool) {
        let _call = log!(self, body::set_hit_events(enabled));
        self.writer().enable_hit_events(enabled);
        self.writer().refresh_contacts(false);
    }

    /// Sets the rate at which the body loses linear velocity, in 1/s.
    ///
    /// # Panics
    /// If `damping` is negative or not finite.
    #[doc(alias = "b2Body_SetLinearDamping")]
    #[track_caller]
    pub fn set_linear_damping(&mut self, damping: f32) {
        let _call = log!(self, body::set_linear_damping(damping));
        NON_NEGATIVE.expect("damping", damping);
        self.change(Self::linear_damping, |body| body.set_linear_damping(damping));
    }

    /// Sets the rate at which the body loses angular velocity, in 1/s.
    ///
    /// # Panics
    /// If `damping` is negative or not finite.
    #[doc(alias = "b2Body_SetAngularDamping")]
    #[track_caller]
    pub fn set_angular_damping(&mut self, damping: f32) {
        let _call = log!(self, body::set_angular_damping(damping));
        NON_NEGATIVE.expect("damping", damping);
        self.change(Self::angular_damping, |body| body.set_angular_damping(damping));
    }

    /// Sets the factor by which uniform gravity and gravity fields are multiplied for this body.
    ///
    /// # Panics
    /// If `scale` is not finite.
    #[doc(alias = "b2Body_SetGravityScale")]
    #[track_caller]
    pub fn set_gravity_scale(&mut self, scale: f32) {
        let _call = log!(self, body::set_gravity_scale(scale));
        FINITE.expect("scale", scale);
        self.change(Self::gravity_scale, |body| body.set_gravity_scale(scale));
    }

    /// Sets the speed below which the body counts as at rest and may fall asleep, in m/s.
    ///
    /// # Panics
    /// If `speed` is negative or not finite.
    #[doc(alias = "b2Body_SetSleepThreshold")]
    #[track_caller]
    pub fn set_sleep_threshold(&mut self, speed: f32) {
        let _call = log!(self, body::set_sleep_threshold(speed));
        NON_NEGATIVE.expect("speed", speed);
        self.change(Self::sleep_threshold, |body| body.set_sleep_threshold(speed));
    }

    /// Overrides the mass, centre of mass and inertia of the body, until a shape with mass changes.
    /// Each point of the body keeps its velocity. A fixed or kinematic body has no mass until it is made dynamic.
    ///
    /// # Panics
    /// If the mass or the inertia is not finite, or is neither zero nor at least 1e-30, or if the centre is not within
    /// four times [`MAX_LOCAL`](crate::limits::MAX_LOCAL) of the body's origin along each axis.
    #[doc(alias = "b2Body_SetMassData")]
    #[track_caller]
    pub fn set_mass_data(&mut self, data: MassData) {
        let _call = log!(self, body::set_mass_data(data));
        MASS.expect("mass", data.mass);
        DERIVED_LOCAL.expect_vec("center", data.center);
        MASS.expect("inertia", data.inertia);
        if self.kind() == BodyKind::Dynamic {
            self.move_center(data.center, |body| body.set_mass_data(data));
        } else if !self.world.is_upstream_step() {
            self.world.put_shelved_mass(self.id, data);
        }
    }

    /// Sets the axes along which the body may not move, and whether it may not rotate.
    #[doc(alias = "b2Body_SetMotionLocks")]
    pub fn set_motion_locks(&mut self, locks: MotionLocks) {
        let _call = log!(self, body::set_motion_locks(locks));
        self.change(Self::motion_locks, |body| body.set_motion_locks(locks));
    }

    /// Enables or disables the body. A disabled body takes no part in the simulation or in queries. It keeps its
    /// velocity, which you can still set, and goes on with it once it is enabled.
    #[doc(alias("b2Body_Enable", "b2Body_Disable"))]
    pub fn set_enabled(&mut self, enabled: bool) {
        let _call = log!(self, body::set_enabled(enabled));
        match self.world.state.soft_row(self.id).map(|row| self.world.state.soft_parts_of(row)) {
            Some(parts) => parts.into_iter().for_each(|id| Body { world: &mut *self.world, id }.switch(enabled)),
            None => self.switch(enabled),
        }
    }

    fn switch(&mut self, enabled: bool) {
        if enabled == self.is_enabled() {
            return;
        }
        self.world.note_change(self.id);
        if enabled {
            self.writer().enable();
            self.resume_velocity();
            self.world.wake_newly_met(self.id);
            self.world.wake_in_fields_of(self.id);
        } else {
            let held = self.world.held_by(self.id, self.shape_ids());
            self.world.wake_in_fields_of(self.id);
            // Disabled in its sleep, it would leave an empty set behind, and what it held up hanging in the air.
            self.set_awake(true);
            let (linear, angular) = (self.linear_velocity(), self.angular_velocity());
            self.writer().disable();
            self.keep_velocity(linear, angular);
            self.clear_forces();
            self.world.let_fall(held);
            self.world.wake_jointed(self.id);
        }
    }

    /// Sets whether the body's contacts are reused while its shapes barely move. Recycling stays off while one of its
    /// shapes is one-way or uses pre-solve, which a reused contact would skip.
    #[doc(alias = "b2Body_EnableContactRecycling")]
    pub fn set_contact_recycling_enabled(&mut self, enabled: bool) {
        let _call = log!(self, body::set_contact_recycling_enabled(enabled));
        let skippable = self.shape_ids().all(|shape| !self.world.state.shapes[shape.0.index()].needs_pre_solve());
        self.writer().enable_contact_recycling(enabled && skippable);
        self.writer().refresh_contacts(false);
    }

    /// Runs `write`, and wakes the body if `read` then tells of a difference.
    fn change<T: PartialEq>(&mut self, read: fn(&Self) -> T, write: impl FnOnce(&mut Writer<c::b2BodyId>)) {
        let before = read(self);
        write(&mut self.writer());
        if read(self) != before {
            self.world.wake(self.id);
        }
    }

    /// Runs a `write` with which the engine moves the centre of mass to `center`, but leaves its velocity as it was.
    fn move_center(&mut self, center: Vec2, write: impl FnOnce(&mut Writer<c::b2BodyId>)) {
        let id = self.id;
        let is_swung = self.angular_velocity() != 0.0 && self.mass_data().center != center;
        let velocity = self.velocity_at_local(center);
        self.world.change_mass(id, |world| write(&mut world.engine.write(id)));
        if is_swung {
            self.writer().set_linear_velocity(velocity);
        }
    }
}

fn checked_pose(pose: WorldTransform) -> Result<WorldTransform> {
    Ok(WorldTransform::new(check::position("position", pose.position)?, check::rotation("rotation", pose.rotation)?))
}
