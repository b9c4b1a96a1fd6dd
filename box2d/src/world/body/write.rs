use super::{Body, def::checked_name};
use crate::base::check::{self, DERIVED_LOCAL, FINITE, MASS, NON_NEGATIVE, TIME_STEP};
use crate::base::{BodyKind, MotionLocks};
use crate::base::{MassData, OrPanic, Position, Result, Rotation, Vec2, WorldTransform};
use crate::raw::{BodyRow, ShapeRow, Writer, c};
use crate::world::World;
use crate::world::changes::OVERLAPPING;
use std::iter::once_with;

/// Forces and impulses wake the body, and move only a dynamic one. Forces last for the next step.
///
/// A setter that changes how the body moves wakes it, unless it was made asleep since the last step.
impl Body<&mut World> {
    /// Sets your number for it.
    #[doc(alias = "b2Body_SetUserData")]
    pub fn set_tag(&mut self, tag: u64) {
        self.world.state.bodies[self.id.0.index()].tag = tag;
    }

    /// Sets its label for debug drawing. One over [`MAX_NAME_BYTES`](crate::limits::MAX_NAME_BYTES) is an error.
    #[doc(alias = "b2Body_SetName")]
    pub fn set_name(&mut self, name: &str) -> Result<()> {
        self.writer().set_name(&checked_name(name)?);
        Ok(())
    }

    /// Changes what moves it. Its contacts begin anew, and its mass is taken from its shapes again.
    #[doc(alias = "b2Body_SetType")]
    pub fn set_kind(&mut self, kind: BodyKind) {
        if kind == self.kind() {
            return;
        }
        let held = self.world.held_by(self.id, self.shape_ids());
        self.move_center(Vec2::ZERO, |body| body.set_kind(kind));
        if kind == BodyKind::Fixed {
            self.clear_forces();
        }
        held.into_iter().chain([self.id]).for_each(|body| self.world.rouse(body));
        for shape in self.shapes() {
            if self.world.state.shapes[shape.0.index()].has(ShapeRow::SEEN_IF_MOVING) {
                self.world.engine.write(shape).enable_sensor_events(kind != BodyKind::Fixed);
            }
        }
    }

    /// Teleports it. It keeps its velocity, is not drawn in between, and does not wake. A fixed body wakes what it
    /// held, and what it now overlaps.
    #[doc(alias = "b2Body_SetTransform")]
    #[track_caller]
    pub fn set_transform(&mut self, position: Position, rotation: Rotation) {
        let pose = checked_pose(WorldTransform::new(position, rotation)).or_panic().raw();
        let (kind, before) = (self.kind(), self.transform());
        let moves = before != WorldTransform::from_raw(pose);
        let held =
            if moves { self.world.held_by(self.id, once_with(|| self.shape_ids()).flatten()) } else { Vec::new() };

        self.writer().set_transform(position, rotation);
        let state = &mut self.world.state;
        let row = &mut state.bodies[self.id.0.index()];
        *row = match row.is_being_built(state.tick) {
            true => BodyRow::new(row.tag, pose, state.tick),
            false => BodyRow::at_rest(row.tag, pose),
        };

        // A recycled contact would keep its normal, so a ball would stay on a floor that was tilted a little.
        if kind != BodyKind::Dynamic && before.rotation != rotation {
            self.writer().refresh_contacts(true);
        }
        held.into_iter().for_each(|body| self.world.rouse(body));
        if moves && kind == BodyKind::Fixed {
            self.rouse_newly_met();
        }
    }

    /// Gives it the velocities that bring it to `target` in a step of `dt` seconds: the way to drive a kinematic body.
    #[doc(alias = "b2Body_SetTargetTransform")]
    #[track_caller]
    pub fn set_target_transform(&mut self, target: WorldTransform, dt: f32) {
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
    }

    /// Sets the velocity of its centre of mass, in m/s. Any but zero wakes it.
    #[doc(alias = "b2Body_SetLinearVelocity")]
    #[inline]
    #[track_caller]
    pub fn set_linear_velocity(&mut self, velocity: impl Into<Vec2>) {
        self.writer().set_linear_velocity(FINITE.expect_vec("velocity", velocity));
    }

    /// Sets its spin, in radians a second. Any but zero wakes it.
    #[doc(alias = "b2Body_SetAngularVelocity")]
    #[inline]
    #[track_caller]
    pub fn set_angular_velocity(&mut self, velocity: f32) {
        self.writer().set_angular_velocity(FINITE.expect("velocity", velocity));
    }

    /// Adds a force at its centre of mass, in newtons.
    #[doc(alias = "b2Body_ApplyForceToCenter")]
    #[inline]
    #[track_caller]
    pub fn apply_force(&mut self, force: impl Into<Vec2>) {
        self.writer().apply_force_to_center(FINITE.expect_vec("force", force), true);
    }

    /// Adds a force at `point`, in newtons.
    #[doc(alias = "b2Body_ApplyForce")]
    #[inline]
    #[track_caller]
    pub fn apply_force_at(&mut self, force: impl Into<Vec2>, point: Position) {
        self.writer().apply_force(FINITE.expect_vec("force", force), check::expect_point("point", point), true);
    }

    /// Adds a torque, in N·m.
    #[doc(alias = "b2Body_ApplyTorque")]
    #[inline]
    #[track_caller]
    pub fn apply_torque(&mut self, torque: f32) {
        self.writer().apply_torque(FINITE.expect("torque", torque), true);
    }

    /// Drops the forces and torques added since the last step.
    #[doc(alias = "b2Body_ClearForces")]
    pub fn clear_forces(&mut self) {
        self.writer().clear_forces();
    }

    /// Strikes its centre of mass, in N·s.
    #[doc(alias = "b2Body_ApplyLinearImpulseToCenter")]
    #[inline]
    #[track_caller]
    pub fn apply_impulse(&mut self, impulse: impl Into<Vec2>) {
        self.writer().apply_linear_impulse_to_center(FINITE.expect_vec("impulse", impulse), true);
    }

    /// Strikes it at `point`, in N·s.
    #[doc(alias = "b2Body_ApplyLinearImpulse")]
    #[inline]
    #[track_caller]
    pub fn apply_impulse_at(&mut self, impulse: impl Into<Vec2>, point: Position) {
        self.writer().apply_linear_impulse(
            FINITE.expect_vec("impulse", impulse),
            check::expect_point("point", point),
            true,
        );
    }

    /// Changes its spin by an impulse in N·m·s.
    #[doc(alias = "b2Body_ApplyAngularImpulse")]
    #[inline]
    #[track_caller]
    pub fn apply_angular_impulse(&mut self, impulse: f32) {
        self.writer().apply_angular_impulse(FINITE.expect("impulse", impulse), true);
    }

    /// Takes its mass from its shapes again.
    #[doc(alias = "b2Body_ApplyMassFromShapes")]
    pub fn reset_mass(&mut self) {
        let id = self.id;
        self.world.change_mass(id, |world| world.engine.write(id).apply_mass_from_shapes());
    }

    /// Wakes it, or puts it to sleep, with all that it touches or is jointed to.
    #[doc(alias = "b2Body_SetAwake")]
    pub fn set_awake(&mut self, awake: bool) {
        self.writer().set_awake(awake);
    }

    /// Wakes the bodies near it.
    #[doc(alias = "b2Body_WakeTouching")]
    pub fn wake_touching(&mut self) {
        self.writer().wake_touching();
    }

    /// Allows sleep, or wakes it and forbids it.
    #[doc(alias = "b2Body_EnableSleep")]
    pub fn set_sleep_enabled(&mut self, enabled: bool) {
        self.writer().enable_sleep(enabled);
    }

    /// Sets whether it is kept from passing through moving bodies.
    #[doc(alias = "b2Body_SetBullet")]
    pub fn set_bullet(&mut self, bullet: bool) {
        self.writer().set_bullet(bullet);
    }

    /// Turns begin and end events on or off for all its shapes, for touches that begin from now on.
    #[doc(alias = "b2Body_EnableContactEvents")]
    pub fn set_contact_events(&mut self, enabled: bool) {
        self.writer().enable_contact_events(enabled);
    }

    /// Turns hit events on or off for all its shapes.
    #[doc(alias = "b2Body_EnableHitEvents")]
    pub fn set_hit_events(&mut self, enabled: bool) {
        self.writer().enable_hit_events(enabled);
        self.writer().refresh_contacts(false);
    }

    /// Sets the rate at which it loses speed, in 1/s.
    #[doc(alias = "b2Body_SetLinearDamping")]
    #[track_caller]
    pub fn set_linear_damping(&mut self, damping: f32) {
        NON_NEGATIVE.expect("damping", damping);
        self.change(Self::linear_damping, |body| body.set_linear_damping(damping));
    }

    /// Sets the rate at which it loses spin, in 1/s.
    #[doc(alias = "b2Body_SetAngularDamping")]
    #[track_caller]
    pub fn set_angular_damping(&mut self, damping: f32) {
        NON_NEGATIVE.expect("damping", damping);
        self.change(Self::angular_damping, |body| body.set_angular_damping(damping));
    }

    /// Sets the factor on uniform gravity and on gravity fields.
    #[doc(alias = "b2Body_SetGravityScale")]
    #[track_caller]
    pub fn set_gravity_scale(&mut self, scale: f32) {
        FINITE.expect("scale", scale);
        self.change(Self::gravity_scale, |body| body.set_gravity_scale(scale));
    }

    /// Sets the speed below which it counts as at rest, in m/s.
    #[doc(alias = "b2Body_SetSleepThreshold")]
    #[track_caller]
    pub fn set_sleep_threshold(&mut self, speed: f32) {
        NON_NEGATIVE.expect("speed", speed);
        self.change(Self::sleep_threshold, |body| body.set_sleep_threshold(speed));
    }

    /// Overrides the mass of a dynamic body, until its shapes or its kind next change. Each point of the body keeps
    /// its velocity.
    #[doc(alias = "b2Body_SetMassData")]
    #[track_caller]
    pub fn set_mass_data(&mut self, data: MassData) {
        MASS.expect("mass", data.mass);
        DERIVED_LOCAL.expect_vec("center", data.center);
        MASS.expect("inertia", data.inertia);
        if self.kind() == BodyKind::Dynamic {
            self.move_center(data.center, |body| body.set_mass_data(data));
        }
    }

    /// Sets the ways in which it may not move.
    #[doc(alias = "b2Body_SetMotionLocks")]
    pub fn set_motion_locks(&mut self, locks: MotionLocks) {
        self.change(Self::motion_locks, |body| body.set_motion_locks(locks));
    }

    /// Takes it out of the simulation and out of queries, or puts it back at rest.
    #[doc(alias("b2Body_Enable", "b2Body_Disable"))]
    pub fn set_enabled(&mut self, enabled: bool) {
        if enabled == self.is_enabled() {
            return;
        }
        if enabled {
            self.writer().enable();
            self.rouse_newly_met();
        } else {
            let held = self.world.held_by(self.id, self.shape_ids());
            // Disabled in its sleep, it would leave an empty set behind, and what it held up hanging in the air.
            self.set_awake(true);
            self.writer().disable();
            self.clear_forces();
            self.world.let_fall(held);
            self.world.rouse_jointed(self.id);
        }
    }

    /// Sets whether its contacts are reused while they barely move. It stays off while a shape of the body is one-way
    /// or has pre-solve, which a reused contact would skip.
    #[doc(alias = "b2Body_EnableContactRecycling")]
    pub fn set_contact_recycling_enabled(&mut self, enabled: bool) {
        let skippable = self.shape_ids().all(|shape| !self.world.state.shapes[shape.0.index()].needs_pre_solve());
        self.writer().enable_contact_recycling(enabled && skippable);
        self.writer().refresh_contacts(false);
    }

    /// Runs `write`, and rouses the body if `read` then tells of a difference.
    fn change<T: PartialEq>(&mut self, read: fn(&Self) -> T, write: impl FnOnce(&mut Writer<c::b2BodyId>)) {
        let before = read(self);
        write(&mut self.writer());
        if read(self) != before {
            self.world.rouse(self.id);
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

    /// Rouses it, what it overlaps and what it is jointed to, once it has appeared somewhere.
    fn rouse_newly_met(&mut self) {
        self.shapes().into_iter().for_each(|shape| self.world.rouse_at(shape, OVERLAPPING));
        self.world.rouse_jointed(self.id);
    }
}

fn checked_pose(pose: WorldTransform) -> Result<WorldTransform> {
    Ok(WorldTransform::new(check::position("position", pose.position)?, check::rotation("rotation", pose.rotation)?))
}
