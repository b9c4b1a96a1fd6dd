//! What only one kind of joint has.

use super::settings::{LENGTH, Spring};
use super::view::Joint;
use crate::base::check::{FINITE, NON_NEGATIVE};
use crate::base::{DistanceJoint, MotorJoint, OrPanic, PrismaticJoint, RevoluteJoint, Vec2, WeldJoint, WheelJoint};
use crate::base::{exact_angle, nearest_turn};
use crate::{raw::JointExtras, world::World};
use std::ops::Deref;

impl<W: Deref<Target = World>> Joint<W, RevoluteJoint> {
    /// The joint's angle: how far frame B is rotated from frame A, in radians. Whole turns count, except with
    /// [upstream's step](crate::WorldDef::upstream_step), where it is from -π to π.
    #[doc(alias = "b2RevoluteJoint_GetAngle")]
    pub fn angle(&self) -> f32 {
        self.exact_angle() as f32
    }

    pub(crate) fn exact_angle(&self) -> f64 {
        let rough = if self.world.is_upstream_step() { 0.0 } else { self.reader().revolute_rough_angle() };
        let turn = self.b_in_a().rotation.raw();
        nearest_turn(exact_angle(turn.c.into(), turn.s.into()), rough)
    }

    /// Whether the motor is a [servo](crate::RevoluteJointDef::servo).
    pub fn is_servo(&self) -> bool {
        self.extras().has(JointExtras::SERVO)
    }

    /// The angle that the spring or the servo heads for, in radians.
    #[doc(alias = "b2RevoluteJoint_GetTargetAngle")]
    pub fn target_angle(&self) -> f32 {
        self.reader().revolute_target_angle()
    }

    /// The torque that the motor exerted in the last step, in newton metres.
    #[doc(alias = "b2RevoluteJoint_GetMotorTorque")]
    pub fn motor_torque(&self) -> f32 {
        self.reader().revolute_motor_torque()
    }
}

impl Joint<&mut World, RevoluteJoint> {
    /// Makes the motor a [servo](crate::RevoluteJointDef::servo), whose greatest speed is the motor's speed, or a plain
    /// motor again. This does not turn the motor on or off.
    ///
    /// # Panics
    /// If it is to be a servo, and the world has upstream's step.
    #[track_caller]
    pub fn set_servo(&mut self, is_servo: bool) {
        let _call = log!(self, revolute::set_servo(is_servo));
        self.change_extras("`servo`", |extras| extras.set(JointExtras::SERVO, is_servo));
    }

    /// Sets the angle that the spring or the servo heads for, in radians.
    ///
    /// # Panics
    /// If `radians` is not finite.
    #[doc(alias = "b2RevoluteJoint_SetTargetAngle")]
    #[track_caller]
    pub fn set_target_angle(&mut self, radians: f32) {
        let _call = log!(self, revolute::set_target_angle(radians));
        FINITE.expect("target_angle", radians);
        self.change(Self::target_angle, |joint| joint.revolute_set_target_angle(radians));
    }
}

impl<W: Deref<Target = World>> Joint<W, PrismaticJoint> {
    /// The joint's translation: how far body B's anchor is from body A's along the axis, in metres.
    #[doc(alias = "b2PrismaticJoint_GetTranslation")]
    pub fn translation(&self) -> f32 {
        self.reader().prismatic_translation()
    }

    /// Whether the motor is a [servo](crate::PrismaticJointDef::servo).
    pub fn is_servo(&self) -> bool {
        self.extras().has(JointExtras::SERVO)
    }

    /// The rate at which the translation changes, in metres a second.
    #[doc(alias = "b2PrismaticJoint_GetSpeed")]
    pub fn speed(&self) -> f32 {
        self.reader().prismatic_speed()
    }

    /// The translation that the spring or the servo heads for, in metres.
    #[doc(alias = "b2PrismaticJoint_GetTargetTranslation")]
    pub fn target_translation(&self) -> f32 {
        self.reader().prismatic_target_translation()
    }

    /// The force that the motor exerted in the last step, in newtons.
    #[doc(alias = "b2PrismaticJoint_GetMotorForce")]
    pub fn motor_force(&self) -> f32 {
        self.reader().prismatic_motor_force()
    }
}

impl Joint<&mut World, PrismaticJoint> {
    /// Makes the motor a [servo](crate::PrismaticJointDef::servo), whose greatest speed is the motor's speed, or a plain
    /// motor again. This does not turn the motor on or off.
    ///
    /// # Panics
    /// If it is to be a servo, and the world has upstream's step.
    #[track_caller]
    pub fn set_servo(&mut self, is_servo: bool) {
        let _call = log!(self, prismatic::set_servo(is_servo));
        self.change_extras("`servo`", |extras| extras.set(JointExtras::SERVO, is_servo));
    }

    /// Sets the translation that the spring or the servo heads for, in metres.
    ///
    /// # Panics
    /// If `translation` is not finite.
    #[doc(alias = "b2PrismaticJoint_SetTargetTranslation")]
    #[track_caller]
    pub fn set_target_translation(&mut self, translation: f32) {
        let _call = log!(self, prismatic::set_target_translation(translation));
        FINITE.expect("target_translation", translation);
        self.change(Self::target_translation, |joint| joint.prismatic_set_target_translation(translation));
    }
}

impl<W: Deref<Target = World>> Joint<W, WheelJoint> {
    /// The suspension's travel: how far body B's anchor is from body A's along the axis, in metres.
    pub fn translation(&self) -> f32 {
        self.b_in_a().translation.x
    }

    /// The torque that the motor exerted in the last step, in newton metres.
    #[doc(alias = "b2WheelJoint_GetMotorTorque")]
    pub fn motor_torque(&self) -> f32 {
        self.reader().wheel_motor_torque()
    }
}

impl<W: Deref<Target = World>> Joint<W, DistanceJoint> {
    /// The joint's rest length, in metres.
    #[doc(alias = "b2DistanceJoint_GetLength")]
    pub fn length(&self) -> f32 {
        self.reader().distance_length()
    }

    /// Whether the motor is a [winch](crate::DistanceJointDef::winch).
    pub fn is_winch(&self) -> bool {
        self.extras().has(JointExtras::WINCH)
    }

    /// The current distance between the anchors, in metres.
    #[doc(alias = "b2DistanceJoint_GetCurrentLength")]
    pub fn current_length(&self) -> f32 {
        self.reader().distance_current_length()
    }

    /// The minimum and maximum force of the spring, in newtons. Tension is negative.
    #[doc(alias = "b2DistanceJoint_GetSpringForceRange")]
    pub fn spring_force_range(&self) -> (f32, f32) {
        self.reader().distance_spring_force_range()
    }

    /// The force that the motor exerted in the last step, in newtons.
    #[doc(alias = "b2DistanceJoint_GetMotorForce")]
    pub fn motor_force(&self) -> f32 {
        self.reader().distance_motor_force()
    }
}

impl Joint<&mut World, DistanceJoint> {
    /// Sets the joint's rest length, in metres. Under 5 mm counts as 5 mm.
    ///
    /// # Panics
    /// If `length` is not from 0 to [`MAX_LENGTH`](crate::limits::MAX_LENGTH).
    #[doc(alias = "b2DistanceJoint_SetLength")]
    #[track_caller]
    pub fn set_length(&mut self, length: f32) {
        let _call = log!(self, distance::set_length(length));
        LENGTH.expect("length", length);
        self.change(Self::length, |joint| joint.distance_set_length(length));
    }

    /// Sets the minimum and maximum force of the spring, in newtons. Tension is negative.
    ///
    /// # Panics
    /// If `lower` or `upper` is not finite, or `lower` exceeds `upper`.
    #[doc(alias = "b2DistanceJoint_SetSpringForceRange")]
    #[track_caller]
    pub fn set_spring_force_range(&mut self, lower: f32, upper: f32) {
        let _call = log!(self, distance::set_spring_force_range(lower, upper));
        FINITE.check_interval("spring_force_range", lower, upper).or_panic();
        self.change(Self::spring_force_range, |joint| joint.distance_set_spring_force_range(lower, upper));
    }
}

impl<W: Deref<Target = World>> Joint<W, WeldJoint> {
    /// The linear spring's frequency in hertz, and its damping ratio.
    #[doc(alias("b2WeldJoint_GetLinearHertz", "b2WeldJoint_GetLinearDampingRatio"))]
    pub fn linear_spring(&self) -> (f32, f32) {
        (self.reader().weld_linear_hertz(), self.reader().weld_linear_damping_ratio())
    }

    /// The angular spring's frequency in hertz, and its damping ratio.
    #[doc(alias("b2WeldJoint_GetAngularHertz", "b2WeldJoint_GetAngularDampingRatio"))]
    pub fn angular_spring(&self) -> (f32, f32) {
        (self.reader().weld_angular_hertz(), self.reader().weld_angular_damping_ratio())
    }
}

impl Joint<&mut World, WeldJoint> {
    /// Sets the linear spring's frequency in hertz and its damping ratio. At 0 Hz the anchors are held rigidly.
    ///
    /// # Panics
    /// If `hertz` or `damping_ratio` is negative or not finite.
    #[doc(alias("b2WeldJoint_SetLinearHertz", "b2WeldJoint_SetLinearDampingRatio"))]
    #[track_caller]
    pub fn set_linear_spring(&mut self, hertz: f32, damping_ratio: f32) {
        let _call = log!(self, weld::set_linear_spring(hertz, damping_ratio));
        Spring { hertz, damping_ratio }.check("linear_spring").or_panic();
        self.change(Self::linear_spring, |joint| {
            joint.weld_set_linear_hertz(hertz);
            joint.weld_set_linear_damping_ratio(damping_ratio);
        });
    }

    /// Sets the angular spring's frequency in hertz and its damping ratio. At 0 Hz the angle is held rigidly.
    ///
    /// # Panics
    /// If `hertz` or `damping_ratio` is negative or not finite.
    #[doc(alias("b2WeldJoint_SetAngularHertz", "b2WeldJoint_SetAngularDampingRatio"))]
    #[track_caller]
    pub fn set_angular_spring(&mut self, hertz: f32, damping_ratio: f32) {
        let _call = log!(self, weld::set_angular_spring(hertz, damping_ratio));
        Spring { hertz, damping_ratio }.check("angular_spring").or_panic();
        self.change(Self::angular_spring, |joint| {
            joint.weld_set_angular_hertz(hertz);
            joint.weld_set_angular_damping_ratio(damping_ratio);
        });
    }
}

impl<W: Deref<Target = World>> Joint<W, MotorJoint> {
    /// The linear motor's target relative velocity, in metres a second, and its maximum force, in newtons.
    #[doc(alias("b2MotorJoint_GetLinearVelocity", "b2MotorJoint_GetMaxVelocityForce"))]
    pub fn linear_motor(&self) -> (Vec2, f32) {
        let velocity = self.reader().motor_linear_velocity();
        (velocity, self.reader().motor_max_velocity_force())
    }

    /// The angular motor's target relative velocity, in radians a second, and its maximum torque, in newton metres.
    #[doc(alias("b2MotorJoint_GetAngularVelocity", "b2MotorJoint_GetMaxVelocityTorque"))]
    pub fn angular_motor(&self) -> (f32, f32) {
        (self.reader().motor_angular_velocity(), self.reader().motor_max_velocity_torque())
    }

    /// The linear spring's frequency in hertz, and its damping ratio.
    #[doc(alias("b2MotorJoint_GetLinearHertz", "b2MotorJoint_GetLinearDampingRatio"))]
    pub fn linear_spring(&self) -> (f32, f32) {
        (self.reader().motor_linear_hertz(), self.reader().motor_linear_damping_ratio())
    }

    /// The angular spring's frequency in hertz, and its damping ratio.
    #[doc(alias("b2MotorJoint_GetAngularHertz", "b2MotorJoint_GetAngularDampingRatio"))]
    pub fn angular_spring(&self) -> (f32, f32) {
        (self.reader().motor_angular_hertz(), self.reader().motor_angular_damping_ratio())
    }

    /// The maximum force of the linear spring, in newtons.
    #[doc(alias = "b2MotorJoint_GetMaxSpringForce")]
    pub fn max_spring_force(&self) -> f32 {
        self.reader().motor_max_spring_force()
    }

    /// The maximum torque of the angular spring, in newton metres.
    #[doc(alias = "b2MotorJoint_GetMaxSpringTorque")]
    pub fn max_spring_torque(&self) -> f32 {
        self.reader().motor_max_spring_torque()
    }
}

impl Joint<&mut World, MotorJoint> {
    /// Sets the linear motor's target relative velocity, in metres a second, and its maximum force, in newtons.
    ///
    /// # Panics
    /// If `velocity` is not finite, or `max_force` is negative or not finite.
    #[doc(alias("b2MotorJoint_SetLinearVelocity", "b2MotorJoint_SetMaxVelocityForce"))]
    #[track_caller]
    pub fn set_linear_motor(&mut self, velocity: impl Into<Vec2>, max_force: f32) {
        let velocity = velocity.into();
        let _call = log!(self, motor::set_linear_motor(velocity, max_force));
        let velocity = FINITE.expect_vec("velocity", velocity);
        NON_NEGATIVE.expect("max_force", max_force);
        self.change(Self::linear_motor, |joint| {
            joint.motor_set_linear_velocity(velocity);
            joint.motor_set_max_velocity_force(max_force);
        });
    }

    /// Sets the angular motor's target relative velocity, in radians a second, and its maximum torque, in newton
    /// metres.
    ///
    /// # Panics
    /// If `velocity` is not finite, or `max_torque` is negative or not finite.
    #[doc(alias("b2MotorJoint_SetAngularVelocity", "b2MotorJoint_SetMaxVelocityTorque"))]
    #[track_caller]
    pub fn set_angular_motor(&mut self, velocity: f32, max_torque: f32) {
        let _call = log!(self, motor::set_angular_motor(velocity, max_torque));
        FINITE.expect("velocity", velocity);
        NON_NEGATIVE.expect("max_torque", max_torque);
        self.change(Self::angular_motor, |joint| {
            joint.motor_set_angular_velocity(velocity);
            joint.motor_set_max_velocity_torque(max_torque);
        });
    }

    /// Sets the linear spring's frequency in hertz and its damping ratio. At 0 Hz the spring is off.
    ///
    /// # Panics
    /// If `hertz` or `damping_ratio` is negative or not finite.
    #[doc(alias("b2MotorJoint_SetLinearHertz", "b2MotorJoint_SetLinearDampingRatio"))]
    #[track_caller]
    pub fn set_linear_spring(&mut self, hertz: f32, damping_ratio: f32) {
        let _call = log!(self, motor::set_linear_spring(hertz, damping_ratio));
        Spring { hertz, damping_ratio }.check("linear_spring").or_panic();
        self.change(Self::linear_spring, |joint| {
            joint.motor_set_linear_hertz(hertz);
            joint.motor_set_linear_damping_ratio(damping_ratio);
        });
    }

    /// Sets the angular spring's frequency in hertz and its damping ratio. At 0 Hz the spring is off.
    ///
    /// # Panics
    /// If `hertz` or `damping_ratio` is negative or not finite.
    #[doc(alias("b2MotorJoint_SetAngularHertz", "b2MotorJoint_SetAngularDampingRatio"))]
    #[track_caller]
    pub fn set_angular_spring(&mut self, hertz: f32, damping_ratio: f32) {
        let _call = log!(self, motor::set_angular_spring(hertz, damping_ratio));
        Spring { hertz, damping_ratio }.check("angular_spring").or_panic();
        self.change(Self::angular_spring, |joint| {
            joint.motor_set_angular_hertz(hertz);
            joint.motor_set_angular_damping_ratio(damping_ratio);
        });
    }

    /// Sets the maximum force of the linear spring, in newtons.
    ///
    /// # Panics
    /// If `force` is negative or not finite.
    #[doc(alias = "b2MotorJoint_SetMaxSpringForce")]
    #[track_caller]
    pub fn set_max_spring_force(&mut self, force: f32) {
        let _call = log!(self, motor::set_max_spring_force(force));
        NON_NEGATIVE.expect("max_spring_force", force);
        self.change(Self::max_spring_force, |joint| joint.motor_set_max_spring_force(force));
    }

    /// Sets the maximum torque of the angular spring, in newton metres.
    ///
    /// # Panics
    /// If `torque` is negative or not finite.
    #[doc(alias = "b2MotorJoint_SetMaxSpringTorque")]
    #[track_caller]
    pub fn set_max_spring_torque(&mut self, torque: f32) {
        let _call = log!(self, motor::set_max_spring_torque(torque));
        NON_NEGATIVE.expect("max_spring_torque", torque);
        self.change(Self::max_spring_torque, |joint| joint.motor_set_max_spring_torque(torque));
    }
}
