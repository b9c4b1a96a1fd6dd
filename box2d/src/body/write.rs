use super::{Body, BodyKind, MotionLocks, def::terminated};
use crate::check::{self, DERIVED_LOCAL, FINITE, MASS, NON_NEGATIVE, TIME_STEP};
use crate::error::{OrPanic, Result};
use crate::math::{Position, Rotation, Vec2, WorldTransform};
use crate::state::{BodyRow, ShapeRow};
use crate::{geometry::MassData, id::RawId, world::World};
use box2d_sys as sys;

/// Forces and impulses wake the body, and move only a dynamic one. Forces last for the next step.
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
        self.raw.set(sys::b2Body_SetType, kind.raw());
        for mut shape in self.raw_shapes() {
            if self.world.state.shapes[shape.0.index()].has(ShapeRow::SEEN_IF_MOVING) {
                shape.set(sys::b2Shape_EnableSensorEvents, kind != BodyKind::Fixed);
            }
        }
    }

    /// Teleports it. It keeps its velocity, is not drawn in between, and does not wake.
    #[doc(alias = "b2Body_SetTransform")]
    #[track_caller]
    pub fn set_transform(&mut self, position: Position, rotation: Rotation) {
        let pose = checked_pose(WorldTransform::new(position, rotation)).or_panic();
        self.raw.set2(sys::b2Body_SetTransform, pose.p, pose.q);
        self.world.state.bodies[self.raw.0.index()] = BodyRow::at_rest(self.tag(), pose);
    }

    /// Gives it the velocities that bring it to `target` in a step of `dt` seconds: the way to drive a kinematic body.
    #[doc(alias = "b2Body_SetTargetTransform")]
    #[track_caller]
    pub fn set_target_transform(&mut self, target: WorldTransform, dt: f32) {
        self.raw.set3(
            sys::b2Body_SetTargetTransform,
            checked_pose(target).or_panic(),
            TIME_STEP.expect("dt", dt),
            true,
        );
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
        self.raw.set0(sys::b2Body_ApplyMassFromShapes);
    }

    /// Wakes it, or puts it to sleep, with all that it touches or is jointed to.
    #[doc(alias = "b2Body_SetAwake")]
    pub fn set_awake(&mut self, awake: bool) {
        self.raw.set(sys::b2Body_SetAwake, awake);
    }

    /// Wakes the bodies near it, as after teleporting a fixed body from under them.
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

    /// Turns begin and end events on or off for all its shapes, for contacts made from now on.
    #[doc(alias = "b2Body_EnableContactEvents")]
    pub fn set_contact_events(&mut self, enabled: bool) {
        self.raw.set(sys::b2Body_EnableContactEvents, enabled);
    }

    /// Turns hit events on or off for all its shapes.
    #[doc(alias = "b2Body_EnableHitEvents")]
    pub fn set_hit_events(&mut self, enabled: bool) {
        self.raw.set(sys::b2Body_EnableHitEvents, enabled);
    }

    /// Sets the rate at which it loses speed, in 1/s.
    #[doc(alias = "b2Body_SetLinearDamping")]
    #[track_caller]
    pub fn set_linear_damping(&mut self, damping: f32) {
        self.raw.set(sys::b2Body_SetLinearDamping, NON_NEGATIVE.expect("damping", damping));
    }

    /// Sets the rate at which it loses spin, in 1/s.
    #[doc(alias = "b2Body_SetAngularDamping")]
    #[track_caller]
    pub fn set_angular_damping(&mut self, damping: f32) {
        self.raw.set(sys::b2Body_SetAngularDamping, NON_NEGATIVE.expect("damping", damping));
    }

    /// Sets the factor on uniform gravity and on gravity fields.
    #[doc(alias = "b2Body_SetGravityScale")]
    #[track_caller]
    pub fn set_gravity_scale(&mut self, scale: f32) {
        self.raw.set(sys::b2Body_SetGravityScale, FINITE.expect("scale", scale));
    }

    /// Sets the speed below which it counts as at rest, in m/s.
    #[doc(alias = "b2Body_SetSleepThreshold")]
    #[track_caller]
    pub fn set_sleep_threshold(&mut self, speed: f32) {
        self.raw.set(sys::b2Body_SetSleepThreshold, NON_NEGATIVE.expect("speed", speed));
    }

    /// Overrides the mass of a dynamic body, until its shapes or its kind next change.
    #[doc(alias = "b2Body_SetMassData")]
    #[track_caller]
    pub fn set_mass_data(&mut self, data: MassData) {
        let mass = MASS.expect("mass", data.mass);
        let center = DERIVED_LOCAL.expect_vec("center", data.center);
        let raw = sys::b2MassData { mass, center, rotationalInertia: MASS.expect("inertia", data.inertia) };
        if self.kind() == BodyKind::Dynamic {
            self.raw.set(sys::b2Body_SetMassData, raw);
        }
    }

    /// Sets the ways in which it may not move.
    #[doc(alias = "b2Body_SetMotionLocks")]
    pub fn set_motion_locks(&mut self, locks: MotionLocks) {
        self.raw.set(sys::b2Body_SetMotionLocks, locks.raw());
    }

    /// Takes it out of the simulation and out of queries, or puts it back at rest.
    #[doc(alias("b2Body_Enable", "b2Body_Disable"))]
    pub fn set_enabled(&mut self, enabled: bool) {
        if enabled {
            self.raw.set0(sys::b2Body_Enable);
        } else {
            // Disabled in its sleep, it would leave an empty set behind, and what it held up hanging in the air.
            self.set_awake(true);
            self.raw.set0(sys::b2Body_Disable);
        }
    }

    /// Sets whether contacts made from now on are reused while they barely move. It stays off while a shape of the
    /// body is one-way or has pre-solve, which a reused contact would skip.
    #[doc(alias = "b2Body_EnableContactRecycling")]
    pub fn set_contact_recycling_enabled(&mut self, enabled: bool) {
        let skippable = self.raw_shapes().all(|shape| !self.world.state.shapes[shape.0.index()].needs_pre_solve());
        self.raw.set(sys::b2Body_EnableContactRecycling, enabled && skippable);
    }
}

fn checked_pose(pose: WorldTransform) -> Result<sys::b2WorldTransform> {
    Ok(WorldTransform::new(check::position("position", pose.position)?, check::rotation("rotation", pose.rotation)?)
        .raw())
}
