//! What only one kind of joint has.

use super::kind::{DistanceJoint, MotorJoint, PrismaticJoint, RevoluteJoint, WeldJoint, WheelJoint};
use super::ranges::{LENGTH, check_spring};
use super::view::Joint;
use crate::check::{FINITE, NON_NEGATIVE};
use crate::error::OrPanic;
use crate::math::Vec2;
use crate::world::World;
use box2d_sys as sys;
use std::ops::Deref;

impl<W: Deref<Target = World>> Joint<W, RevoluteJoint> {
    /// How far frame B is turned from frame A, in radians from -π to π.
    #[doc(alias = "b2RevoluteJoint_GetAngle")]
    pub fn angle(&self) -> f32 {
        self.raw.get(sys::b2RevoluteJoint_GetAngle)
    }

    /// The angle that the spring pulls towards, in radians.
    #[doc(alias = "b2RevoluteJoint_GetTargetAngle")]
    pub fn target_angle(&self) -> f32 {
        self.raw.get(sys::b2RevoluteJoint_GetTargetAngle)
    }

    /// The torque that the motor exerted in the last step, in newton metres.
    #[doc(alias = "b2RevoluteJoint_GetMotorTorque")]
    pub fn motor_torque(&self) -> f32 {
        self.raw.get(sys::b2RevoluteJoint_GetMotorTorque)
    }
}

impl Joint<&mut World, RevoluteJoint> {
    /// Sets the angle that the spring pulls towards, in radians.
    #[doc(alias = "b2RevoluteJoint_SetTargetAngle")]
    #[track_caller]
    pub fn set_target_angle(&mut self, radians: f32) {
        FINITE.expect("target_angle", radians);
        self.change(Self::target_angle, |raw| raw.set(sys::b2RevoluteJoint_SetTargetAngle, radians));
    }
}

impl<W: Deref<Target = World>> Joint<W, PrismaticJoint> {
    /// How far B's anchor is along the axis from A's, in metres.
    #[doc(alias = "b2PrismaticJoint_GetTranslation")]
    pub fn translation(&self) -> f32 {
        self.raw.get(sys::b2PrismaticJoint_GetTranslation)
    }

    /// How fast the translation grows, in metres a second.
    #[doc(alias = "b2PrismaticJoint_GetSpeed")]
    pub fn speed(&self) -> f32 {
        self.raw.get(sys::b2PrismaticJoint_GetSpeed)
    }

    /// The translation that the spring pulls towards, in metres.
    #[doc(alias = "b2PrismaticJoint_GetTargetTranslation")]
    pub fn target_translation(&self) -> f32 {
        self.raw.get(sys::b2PrismaticJoint_GetTargetTranslation)
    }

    /// The force that the motor exerted in the last step, in newtons.
    #[doc(alias = "b2PrismaticJoint_GetMotorForce")]
    pub fn motor_force(&self) -> f32 {
        self.raw.get(sys::b2PrismaticJoint_GetMotorForce)
    }
}

impl Joint<&mut World, PrismaticJoint> {
    /// Sets the translation that the spring pulls towards, in metres.
    #[doc(alias = "b2PrismaticJoint_SetTargetTranslation")]
    #[track_caller]
    pub fn set_target_translation(&mut self, translation: f32) {
        FINITE.expect("target_translation", translation);
        self.change(Self::target_translation, |raw| raw.set(sys::b2PrismaticJoint_SetTargetTranslation, translation));
    }
}

impl<W: Deref<Target = World>> Joint<W, WheelJoint> {
    /// How far B's anchor is along the axis from A's, in metres.
    pub fn translation(&self) -> f32 {
        self.b_in_a().translation.x
    }

    /// The torque that the motor exerted in the last step, in newton metres.
    #[doc(alias = "b2WheelJoint_GetMotorTorque")]
    pub fn motor_torque(&self) -> f32 {
        self.raw.get(sys::b2WheelJoint_GetMotorTorque)
    }
}

impl<W: Deref<Target = World>> Joint<W, DistanceJoint> {
    /// The length at rest, in metres.
    #[doc(alias = "b2DistanceJoint_GetLength")]
    pub fn length(&self) -> f32 {
        self.raw.get(sys::b2DistanceJoint_GetLength)
    }

    /// The distance between the anchors, in metres.
    #[doc(alias = "b2DistanceJoint_GetCurrentLength")]
    pub fn current_length(&self) -> f32 {
        self.raw.get(sys::b2DistanceJoint_GetCurrentLength)
    }

    /// The least and the greatest force of the spring, in newtons. Tension is negative.
    #[doc(alias = "b2DistanceJoint_GetSpringForceRange")]
    pub fn spring_force_range(&self) -> (f32, f32) {
        self.raw.get_pair(sys::b2DistanceJoint_GetSpringForceRange)
    }

    /// The force that the motor exerted in the last step, in newtons.
    #[doc(alias = "b2DistanceJoint_GetMotorForce")]
    pub fn motor_force(&self) -> f32 {
        self.raw.get(sys::b2DistanceJoint_GetMotorForce)
    }
}

impl Joint<&mut World, DistanceJoint> {
    /// Sets the length at rest, in metres. Under 5 mm counts as 5 mm.
    #[doc(alias = "b2DistanceJoint_SetLength")]
    #[track_caller]
    pub fn set_length(&mut self, length: f32) {
        LENGTH.expect("length", length);
        self.change(Self::length, |raw| raw.set(sys::b2DistanceJoint_SetLength, length));
    }

    /// Sets the least and the greatest force of the spring, in newtons.
    #[doc(alias = "b2DistanceJoint_SetSpringForceRange")]
    #[track_caller]
    pub fn set_spring_force_range(&mut self, lower: f32, upper: f32) {
        FINITE.check_interval("spring_force_range", lower, upper).or_panic();
        self.change(Self::spring_force_range, |raw| raw.set2(sys::b2DistanceJoint_SetSpringForceRange, lower, upper));
    }
}

impl<W: Deref<Target = World>> Joint<W, WeldJoint> {
    /// The linear spring's frequency in hertz, and its damping ratio.
    #[doc(alias("b2WeldJoint_GetLinearHertz", "b2WeldJoint_GetLinearDampingRatio"))]
    pub fn linear_spring(&self) -> (f32, f32) {
        (self.raw.get(sys::b2WeldJoint_GetLinearHertz), self.raw.get(sys::b2WeldJoint_GetLinearDampingRatio))
    }

    /// The angular spring's frequency in hertz, and its damping ratio.
    #[doc(alias("b2WeldJoint_GetAngularHertz", "b2WeldJoint_GetAngularDampingRatio"))]
    pub fn angular_spring(&self) -> (f32, f32) {
        (self.raw.get(sys::b2WeldJoint_GetAngularHertz), self.raw.get(sys::b2WeldJoint_GetAngularDampingRatio))
    }
}

impl Joint<&mut World, WeldJoint> {
    /// Sets the linear spring's frequency in hertz and its damping ratio. At 0 Hz it is rigid.
    #[doc(alias("b2WeldJoint_SetLinearHertz", "b2WeldJoint_SetLinearDampingRatio"))]
    #[track_caller]
    pub fn set_linear_spring(&mut self, hertz: f32, damping_ratio: f32) {
        let spring = check_spring("linear_spring", (hertz, damping_ratio)).or_panic();
        self.change_pair(
            Self::linear_spring,
            [sys::b2WeldJoint_SetLinearHertz, sys::b2WeldJoint_SetLinearDampingRatio],
            spring,
        );
    }

    /// Sets the angular spring's frequency in hertz and its damping ratio. At 0 Hz it is rigid.
    #[doc(alias("b2WeldJoint_SetAngularHertz", "b2WeldJoint_SetAngularDampingRatio"))]
    #[track_caller]
    pub fn set_angular_spring(&mut self, hertz: f32, damping_ratio: f32) {
        let spring = check_spring("angular_spring", (hertz, damping_ratio)).or_panic();
        self.change_pair(
            Self::angular_spring,
            [sys::b2WeldJoint_SetAngularHertz, sys::b2WeldJoint_SetAngularDampingRatio],
            spring,
        );
    }
}

impl<W: Deref<Target = World>> Joint<W, MotorJoint> {
    /// The relative velocity that the joint aims for, in metres a second, and the most newtons that it uses.
    #[doc(alias("b2MotorJoint_GetLinearVelocity", "b2MotorJoint_GetMaxVelocityForce"))]
    pub fn linear_motor(&self) -> (Vec2, f32) {
        let velocity = self.raw.get(sys::b2MotorJoint_GetLinearVelocity);
        (Vec2::from_raw(velocity), self.raw.get(sys::b2MotorJoint_GetMaxVelocityForce))
    }

    /// The relative spin that the joint aims for, in radians a second, and the most newton metres that it uses.
    #[doc(alias("b2MotorJoint_GetAngularVelocity", "b2MotorJoint_GetMaxVelocityTorque"))]
    pub fn angular_motor(&self) -> (f32, f32) {
        (self.raw.get(sys::b2MotorJoint_GetAngularVelocity), self.raw.get(sys::b2MotorJoint_GetMaxVelocityTorque))
    }

    /// The linear spring's frequency in hertz, and its damping ratio.
    #[doc(alias("b2MotorJoint_GetLinearHertz", "b2MotorJoint_GetLinearDampingRatio"))]
    pub fn linear_spring(&self) -> (f32, f32) {
        (self.raw.get(sys::b2MotorJoint_GetLinearHertz), self.raw.get(sys::b2MotorJoint_GetLinearDampingRatio))
    }

    /// The angular spring's frequency in hertz, and its damping ratio.
    #[doc(alias("b2MotorJoint_GetAngularHertz", "b2MotorJoint_GetAngularDampingRatio"))]
    pub fn angular_spring(&self) -> (f32, f32) {
        (self.raw.get(sys::b2MotorJoint_GetAngularHertz), self.raw.get(sys::b2MotorJoint_GetAngularDampingRatio))
    }

    /// The most that the linear spring exerts, in newtons.
    #[doc(alias = "b2MotorJoint_GetMaxSpringForce")]
    pub fn max_spring_force(&self) -> f32 {
        self.raw.get(sys::b2MotorJoint_GetMaxSpringForce)
    }

    /// The most that the angular spring exerts, in newton metres.
    #[doc(alias = "b2MotorJoint_GetMaxSpringTorque")]
    pub fn max_spring_torque(&self) -> f32 {
        self.raw.get(sys::b2MotorJoint_GetMaxSpringTorque)
    }
}

impl Joint<&mut World, MotorJoint> {
    /// Sets the relative velocity that the joint aims for, in metres a second, and the most newtons that it uses.
    #[doc(alias("b2MotorJoint_SetLinearVelocity", "b2MotorJoint_SetMaxVelocityForce"))]
    #[track_caller]
    pub fn set_linear_motor(&mut self, velocity: impl Into<Vec2>, max_force: f32) {
        let velocity = FINITE.expect_vec("velocity", velocity);
        NON_NEGATIVE.expect("max_force", max_force);
        self.change(Self::linear_motor, |raw| {
            raw.set(sys::b2MotorJoint_SetLinearVelocity, velocity);
            raw.set(sys::b2MotorJoint_SetMaxVelocityForce, max_force);
        });
    }

    /// Sets the relative spin that the joint aims for, in radians a second, and the most newton metres that it uses.
    #[doc(alias("b2MotorJoint_SetAngularVelocity", "b2MotorJoint_SetMaxVelocityTorque"))]
    #[track_caller]
    pub fn set_angular_motor(&mut self, velocity: f32, max_torque: f32) {
        let motor = (FINITE.expect("velocity", velocity), NON_NEGATIVE.expect("max_torque", max_torque));
        self.change_pair(
            Self::angular_motor,
            [sys::b2MotorJoint_SetAngularVelocity, sys::b2MotorJoint_SetMaxVelocityTorque],
            motor,
        );
    }

    /// Sets the linear spring's frequency in hertz and its damping ratio. At 0 Hz it is off.
    #[doc(alias("b2MotorJoint_SetLinearHertz", "b2MotorJoint_SetLinearDampingRatio"))]
    #[track_caller]
    pub fn set_linear_spring(&mut self, hertz: f32, damping_ratio: f32) {
        let spring = check_spring("linear_spring", (hertz, damping_ratio)).or_panic();
        self.change_pair(
            Self::linear_spring,
            [sys::b2MotorJoint_SetLinearHertz, sys::b2MotorJoint_SetLinearDampingRatio],
            spring,
        );
    }

    /// Sets the angular spring's frequency in hertz and its damping ratio. At 0 Hz it is off.
    #[doc(alias("b2MotorJoint_SetAngularHertz", "b2MotorJoint_SetAngularDampingRatio"))]
    #[track_caller]
    pub fn set_angular_spring(&mut self, hertz: f32, damping_ratio: f32) {
        let spring = check_spring("angular_spring", (hertz, damping_ratio)).or_panic();
        self.change_pair(
            Self::angular_spring,
            [sys::b2MotorJoint_SetAngularHertz, sys::b2MotorJoint_SetAngularDampingRatio],
            spring,
        );
    }

    /// Sets the most that the linear spring exerts, in newtons.
    #[doc(alias = "b2MotorJoint_SetMaxSpringForce")]
    #[track_caller]
    pub fn set_max_spring_force(&mut self, force: f32) {
        NON_NEGATIVE.expect("max_spring_force", force);
        self.change(Self::max_spring_force, |raw| raw.set(sys::b2MotorJoint_SetMaxSpringForce, force));
    }

    /// Sets the most that the angular spring exerts, in newton metres.
    #[doc(alias = "b2MotorJoint_SetMaxSpringTorque")]
    #[track_caller]
    pub fn set_max_spring_torque(&mut self, torque: f32) {
        NON_NEGATIVE.expect("max_spring_torque", torque);
        self.change(Self::max_spring_torque, |raw| raw.set(sys::b2MotorJoint_SetMaxSpringTorque, torque));
    }
}
