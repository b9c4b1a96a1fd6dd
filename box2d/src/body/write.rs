use super::{Body, BodyKind, MotionLocks, def::terminated};
use crate::changes::{OVERLAPPING, let_fall};
use crate::check::{self, DERIVED_LOCAL, FINITE, MASS, NON_NEGATIVE, TIME_STEP};
use crate::error::{OrPanic, Result};
use crate::math::{Position, Rotation, Vec2, WorldTransform};
use crate::state::{BodyRow, ShapeRow};
use crate::{engine::Live, geometry::MassData, id::RawId, world::World};
use box2d_sys as sys;
use std::iter::once_with;

/// Forces and impulses wake the body, and move only a dynamic one. Forces last for the next step.
///
/// A setter that changes how the body moves wakes it, unless it was made asleep since the last step.
impl Body<&mut World> {
    /// Sets your number for it.
    #[doc(alias = "b2Body_SetUserData")]
    pub fn set_tag(&mut self, tag: u64) {
        self.world.state.bodies[self.raw.0.index()].tag = tag;
    }

    /// Sets its label for debug drawing. One over [`MAX_NAME_BYTES`](crate::limits::MAX_NAME_BYTES) is an error.
    #[doc(alias = "b2Body_SetName")]
    pub fn set_name(&mut self, name: &str) -> Result<()> {
        let name = terminated(name)?;
        self.raw.set(sys::b2Body_SetName, name.as_ptr().cast());
        Ok(())
    }

    /// Changes what moves it. Its contacts begin anew, and its mass is taken from its shapes again.
    #[doc(alias = "b2Body_SetType")]
    pub fn set_kind(&mut self, kind: BodyKind) {
        if kind == self.kind() {
            return;
        }
        let held = self.world.held_by(self.raw, self.raw_shapes());
        self.move_center(Vec2::ZERO, |body| body.set(sys::b2Body_SetType, kind.raw()));
        if kind == BodyKind::Fixed {
            self.clear_forces();
        }
        held.into_iter().chain([self.raw]).for_each(|body| self.world.rouse(body));
        for mut shape in self.raw_shapes() {
            if self.world.state.shapes[shape.0.index()].has(ShapeRow::SEEN_IF_MOVING) {
                shape.set(sys::b2Shape_EnableSensorEvents, kind != BodyKind::Fixed);
            }
        }
    }

    /// Teleports it. It keeps its velocity, is not drawn in between, and does not wake. A fixed body wakes what it
    /// held, and what it now overlaps.
    #[doc(alias = "b2Body_SetTransform")]
    #[track_caller]
    pub fn set_transform(&mut self, position: Position, rotation: Rotation) {
        let pose = checked_pose(WorldTransform::new(position, rotation)).or_panic();
        let (kind, before) = (self.kind(), self.transform());
        let moves = before != WorldTransform::from_raw(pose);
        let held =
            if moves { self.world.held_by(self.raw, once_with(|| self.raw_shapes()).flatten()) } else { Vec::new() };

        self.raw.set2(sys::b2Body_SetTransform, pose.p, pose.q);
        let state = &mut self.world.state;
        let row = &mut state.bodies[self.raw.0.index()];
        *row = match row.is_being_built(state.tick) {
            true => BodyRow::new(row.tag, pose, state.tick),
            false => BodyRow::at_rest(row.tag, pose),
        };

        // A recycled contact would keep its normal, so a ball would stay on a floor that was tilted a little.
        if kind != BodyKind::Dynamic && before.rotation != rotation {
            self.raw.set(sys::b2xRefreshBodyContacts, true);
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
            let (from, to) = (self.transform(), WorldTransform::from_raw(target));
            let turn = (to.rotation.x_axis() - from.rotation.x_axis()).length();
            if from.position != to.position || turn > 2.0 * f32::EPSILON {
                self.set_awake(true);
            }
        }
        self.raw.set3(sys::b2Body_SetTargetTransform, target, dt, true);
    }

    /// Sets the velocity of its centre of mass, in m/s. Any but zero wakes it.
    #[doc(alias = "b2Body_SetLinearVelocity")]
    #[inline]
    #[track_caller]
    pub fn set_linear_velocity(&mut self, velocity: impl Into<Vec2>) {
        self.raw.set(sys::b2Body_SetLinearVelocity, FINITE.expect_vec("velocity", velocity));
    }

    /// Sets its spin, in radians a second. Any but zero wakes it.
    #[doc(alias = "b2Body_SetAngularVelocity")]
    #[inline]
    #[track_caller]
    pub fn set_angular_velocity(&mut self, velocity: f32) {
        self.raw.set(sys::b2Body_SetAngularVelocity, FINITE.expect("velocity", velocity));
    }

    /// Adds a force at its centre of mass, in newtons.
    #[doc(alias = "b2Body_ApplyForceToCenter")]
    #[inline]
    #[track_caller]
    pub fn apply_force(&mut self, force: impl Into<Vec2>) {
        self.raw.set2(sys::b2Body_ApplyForceToCenter, FINITE.expect_vec("force", force), true);
    }

    /// Adds a force at `point`, in newtons.
    #[doc(alias = "b2Body_ApplyForce")]
    #[inline]
    #[track_caller]
    pub fn apply_force_at(&mut self, force: impl Into<Vec2>, point: Position) {
        self.raw.set3(
            sys::b2Body_ApplyForce,
            FINITE.expect_vec("force", force),
            check::expect_point("point", point),
            true,
        );
    }

    /// Adds a torque, in N·m.
    #[doc(alias = "b2Body_ApplyTorque")]
    #[inline]
    #[track_caller]
    pub fn apply_torque(&mut self, torque: f32) {
        self.raw.set2(sys::b2Body_ApplyTorque, FINITE.expect("torque", torque), true);
    }

    /// Drops the forces and torques added since the last step.
    #[doc(alias = "b2Body_ClearForces")]
    pub fn clear_forces(&mut self) {
        self.raw.set0(sys::b2Body_ClearForces);
    }

    /// Strikes its centre of mass, in N·s.
    #[doc(alias = "b2Body_ApplyLinearImpulseToCenter")]
    #[inline]
    #[track_caller]
    pub fn apply_impulse(&mut self, impulse: impl Into<Vec2>) {
        self.raw.set2(sys::b2Body_ApplyLinearImpulseToCenter, FINITE.expect_vec("impulse", impulse), true);
    }

    /// Strikes it at `point`, in N·s.
    #[doc(alias = "b2Body_ApplyLinearImpulse")]
    #[inline]
    #[track_caller]
    pub fn apply_impulse_at(&mut self, impulse: impl Into<Vec2>, point: Position) {
        self.raw.set3(
            sys::b2Body_ApplyLinearImpulse,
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
        self.raw.set2(sys::b2Body_ApplyAngularImpulse, FINITE.expect("impulse", impulse), true);
    }

    /// Takes its mass from its shapes again.
    #[doc(alias = "b2Body_ApplyMassFromShapes")]
    pub fn reset_mass(&mut self) {
        let mut body = self.raw;
        self.world.change_mass(body, |_| body.set0(sys::b2Body_ApplyMassFromShapes));
    }

    /// Wakes it, or puts it to sleep, with all that it touches or is jointed to.
    #[doc(alias = "b2Body_SetAwake")]
    pub fn set_awake(&mut self, awake: bool) {
        self.raw.set(sys::b2Body_SetAwake, awake);
    }

    /// Wakes the bodies near it.
    #[doc(alias = "b2Body_WakeTouching")]
    pub fn wake_touching(&mut self) {
        self.raw.set0(sys::b2Body_WakeTouching);
    }

    /// Allows sleep, or wakes it and forbids it.
    #[doc(alias = "b2Body_EnableSleep")]
    pub fn set_sleep_enabled(&mut self, enabled: bool) {
        self.raw.set(sys::b2Body_EnableSleep, enabled);
    }

    /// Sets whether it is kept from passing through moving bodies.
    #[doc(alias = "b2Body_SetBullet")]
    pub fn set_bullet(&mut self, bullet: bool) {
        self.raw.set(sys::b2Body_SetBullet, bullet);
    }

    /// Turns begin and end events on or off for all its shapes, for touches that begin from now on.
    #[doc(alias = "b2Body_EnableContactEvents")]
    pub fn set_contact_events(&mut self, enabled: bool) {
        self.raw.set(sys::b2Body_EnableContactEvents, enabled);
    }

    /// Turns hit events on or off for all its shapes.
    #[doc(alias = "b2Body_EnableHitEvents")]
    pub fn set_hit_events(&mut self, enabled: bool) {
        self.raw.set(sys::b2Body_EnableHitEvents, enabled);
        self.raw.set(sys::b2xRefreshBodyContacts, false);
    }

    /// Sets the rate at which it loses speed, in 1/s.
    #[doc(alias = "b2Body_SetLinearDamping")]
    #[track_caller]
    pub fn set_linear_damping(&mut self, damping: f32) {
        NON_NEGATIVE.expect("damping", damping);
        self.change(Self::linear_damping, |body| body.set(sys::b2Body_SetLinearDamping, damping));
    }

    /// Sets the rate at which it loses spin, in 1/s.
    #[doc(alias = "b2Body_SetAngularDamping")]
    #[track_caller]
    pub fn set_angular_damping(&mut self, damping: f32) {
        NON_NEGATIVE.expect("damping", damping);
        self.change(Self::angular_damping, |body| body.set(sys::b2Body_SetAngularDamping, damping));
    }

    /// Sets the factor on uniform gravity and on gravity fields.
    #[doc(alias = "b2Body_SetGravityScale")]
    #[track_caller]
    pub fn set_gravity_scale(&mut self, scale: f32) {
        FINITE.expect("scale", scale);
        self.change(Self::gravity_scale, |body| body.set(sys::b2Body_SetGravityScale, scale));
    }

    /// Sets the speed below which it counts as at rest, in m/s.
    #[doc(alias = "b2Body_SetSleepThreshold")]
    #[track_caller]
    pub fn set_sleep_threshold(&mut self, speed: f32) {
        NON_NEGATIVE.expect("speed", speed);
        self.change(Self::sleep_threshold, |body| body.set(sys::b2Body_SetSleepThreshold, speed));
    }

    /// Overrides the mass of a dynamic body, until its shapes or its kind next change. Each point of the body keeps
    /// its velocity.
    #[doc(alias = "b2Body_SetMassData")]
    #[track_caller]
    pub fn set_mass_data(&mut self, data: MassData) {
        let mass = MASS.expect("mass", data.mass);
        let center = DERIVED_LOCAL.expect_vec("center", data.center);
        let raw = sys::b2MassData { mass, center, rotationalInertia: MASS.expect("inertia", data.inertia) };
        if self.kind() == BodyKind::Dynamic {
            self.move_center(data.center, |body| body.set(sys::b2Body_SetMassData, raw));
        }
    }

    /// Sets the ways in which it may not move.
    #[doc(alias = "b2Body_SetMotionLocks")]
    pub fn set_motion_locks(&mut self, locks: MotionLocks) {
        self.change(Self::motion_locks, |body| body.set(sys::b2Body_SetMotionLocks, locks.raw()));
    }

    /// Takes it out of the simulation and out of queries, or puts it back at rest.
    #[doc(alias("b2Body_Enable", "b2Body_Disable"))]
    pub fn set_enabled(&mut self, enabled: bool) {
        if enabled == self.is_enabled() {
            return;
        }
        if enabled {
            self.raw.set0(sys::b2Body_Enable);
            self.rouse_newly_met();
        } else {
            let held = self.world.held_by(self.raw, self.raw_shapes());
            // Disabled in its sleep, it would leave an empty set behind, and what it held up hanging in the air.
            self.set_awake(true);
            self.raw.set0(sys::b2Body_Disable);
            self.clear_forces();
            let_fall(held);
            self.world.rouse_jointed(self.raw);
        }
    }

    /// Sets whether its contacts are reused while they barely move. It stays off while a shape of the body is one-way
    /// or has pre-solve, which a reused contact would skip.
    #[doc(alias = "b2Body_EnableContactRecycling")]
    pub fn set_contact_recycling_enabled(&mut self, enabled: bool) {
        let skippable = self.raw_shapes().all(|shape| !self.world.state.shapes[shape.0.index()].needs_pre_solve());
        self.raw.set(sys::b2Body_EnableContactRecycling, enabled && skippable);
        self.raw.set(sys::b2xRefreshBodyContacts, false);
    }

    /// Runs `write`, and rouses the body if `read` then tells of a difference.
    fn change<T: PartialEq>(&mut self, read: fn(&Self) -> T, write: impl FnOnce(&mut Live<sys::b2BodyId>)) {
        let before = read(self);
        write(&mut self.raw);
        if read(self) != before {
            self.world.rouse(self.raw);
        }
    }

    /// Runs a `write` with which the engine moves the centre of mass to `center`, but leaves its velocity as it was.
    fn move_center(&mut self, center: Vec2, write: impl FnOnce(&mut Live<sys::b2BodyId>)) {
        let mut body = self.raw;
        let is_swung = self.angular_velocity() != 0.0 && self.mass_data().center != center;
        let velocity = self.velocity_at_local(center);
        self.world.change_mass(body, |_| write(&mut body));
        if is_swung {
            body.set(sys::b2Body_SetLinearVelocity, velocity.raw());
        }
    }

    /// Rouses it, what it overlaps and what it is jointed to, once it has appeared somewhere.
    fn rouse_newly_met(&mut self) {
        self.raw_shapes().for_each(|shape| self.world.rouse_at(shape, OVERLAPPING));
        self.world.rouse_jointed(self.raw);
    }
}

fn checked_pose(pose: WorldTransform) -> Result<sys::b2WorldTransform> {
    Ok(WorldTransform::new(check::position("position", pose.position)?, check::rotation("rotation", pose.rotation)?)
        .raw())
}
