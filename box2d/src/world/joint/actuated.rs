//! The spring, the limits and the motor, which four kinds of joint share.

use super::settings::{ANGLE_LIMIT, Spring, Stiffness};
use super::view::Joint;
use crate::base::check::{FINITE, NON_NEGATIVE, Range};
use crate::base::{DistanceJoint, JointKind, JointMarker, OrPanic, PrismaticJoint, RevoluteJoint, WheelJoint};
use crate::raw::{Actuator, JointExtras};
use crate::world::World;
use std::ops::Deref;

/// The kinds of joint that have a spring, limits and a motor. The trait is sealed: other crates cannot implement it.
///
/// | kind | limits | motor speed | motor effort (force or torque) |
/// | --- | --- | --- | --- |
/// | [`RevoluteJoint`] | radians | radians a second | newton metres |
/// | [`WheelJoint`] | metres | radians a second | newton metres |
/// | [`PrismaticJoint`] | metres | metres a second | newtons |
/// | [`DistanceJoint`] | metres; under 5 mm counts as 5 mm | metres a second | newtons |
pub trait ActuatedJoint: JointMarker + HasCalls {}

pub trait HasCalls {
    const CALLS: Actuator;
    const LIMIT_RANGE: Range;
}

impl<W: Deref<Target = World>, K: ActuatedJoint> Joint<W, K> {
    /// Whether the joint's spring is on.
    #[doc(alias("b2DistanceJoint_IsSpringEnabled", "b2PrismaticJoint_IsSpringEnabled"))]
    #[doc(alias("b2RevoluteJoint_IsSpringEnabled", "b2WheelJoint_IsSpringEnabled"))]
    pub fn is_spring_enabled(&self) -> bool {
        self.reader().get(K::CALLS.spring_enabled)
    }

    /// The spring's frequency in hertz, and its damping ratio.
    #[doc(alias("b2DistanceJoint_GetSpringHertz", "b2PrismaticJoint_GetSpringHertz"))]
    #[doc(alias("b2RevoluteJoint_GetSpringHertz", "b2WheelJoint_GetSpringHertz"))]
    #[doc(alias("b2DistanceJoint_GetSpringDampingRatio", "b2PrismaticJoint_GetSpringDampingRatio"))]
    #[doc(alias("b2RevoluteJoint_GetSpringDampingRatio", "b2WheelJoint_GetSpringDampingRatio"))]
    pub fn spring(&self) -> (f32, f32) {
        (self.reader().get(K::CALLS.hertz), self.reader().get(K::CALLS.damping_ratio))
    }

    /// The spring's stiffness and damping, if it was given [those](crate::JointDefOf::stiffness) and no frequency.
    pub fn stiffness(&self) -> Option<(f32, f32)> {
        let extras = self.extras();
        extras.has(JointExtras::STIFFNESS).then(|| extras.spring.into())
    }

    /// Whether the joint's limits are on.
    #[doc(alias("b2DistanceJoint_IsLimitEnabled", "b2PrismaticJoint_IsLimitEnabled"))]
    #[doc(alias("b2RevoluteJoint_IsLimitEnabled", "b2WheelJoint_IsLimitEnabled"))]
    pub fn are_limits_enabled(&self) -> bool {
        self.reader().get(K::CALLS.limits_enabled)
    }

    /// The lower and the upper limit, in the units of [`ActuatedJoint`].
    #[doc(alias("b2DistanceJoint_GetMinLength", "b2PrismaticJoint_GetLowerLimit"))]
    #[doc(alias("b2RevoluteJoint_GetLowerLimit", "b2WheelJoint_GetLowerLimit"))]
    #[doc(alias("b2DistanceJoint_GetMaxLength", "b2PrismaticJoint_GetUpperLimit"))]
    #[doc(alias("b2RevoluteJoint_GetUpperLimit", "b2WheelJoint_GetUpperLimit"))]
    pub fn limits(&self) -> (f32, f32) {
        self.reader().limits(K::CALLS.limits)
    }

    /// Whether the joint's motor is on.
    #[doc(alias("b2DistanceJoint_IsMotorEnabled", "b2PrismaticJoint_IsMotorEnabled"))]
    #[doc(alias("b2RevoluteJoint_IsMotorEnabled", "b2WheelJoint_IsMotorEnabled"))]
    pub fn is_motor_enabled(&self) -> bool {
        self.reader().get(K::CALLS.motor_enabled)
    }

    /// The motor's target speed and its maximum force or torque, in the units of [`ActuatedJoint`].
    #[doc(alias("b2DistanceJoint_GetMaxMotorForce", "b2PrismaticJoint_GetMaxMotorForce"))]
    #[doc(alias("b2RevoluteJoint_GetMaxMotorTorque", "b2WheelJoint_GetMaxMotorTorque"))]
    pub fn motor(&self) -> (f32, f32) {
        (self.motor_speed(), self.reader().get(K::CALLS.max_effort))
    }

    /// The motor's target speed, in the units of [`ActuatedJoint`].
    #[doc(alias("b2DistanceJoint_GetMotorSpeed", "b2PrismaticJoint_GetMotorSpeed"))]
    #[doc(alias("b2RevoluteJoint_GetMotorSpeed", "b2WheelJoint_GetMotorSpeed"))]
    pub fn motor_speed(&self) -> f32 {
        self.reader().get(K::CALLS.motor_speed)
    }
}

impl<K: ActuatedJoint> Joint<&mut World, K> {
    /// Turns the spring on or off.
    #[doc(alias("b2DistanceJoint_EnableSpring", "b2PrismaticJoint_EnableSpring"))]
    #[doc(alias("b2RevoluteJoint_EnableSpring", "b2WheelJoint_EnableSpring"))]
    pub fn set_spring_enabled(&mut self, enabled: bool) {
        let _call = log!(self, actuated::set_spring_enabled(enabled));
        self.change(Self::is_spring_enabled, |joint| joint.set(K::CALLS.spring_enabled, enabled));
    }

    /// Sets the spring's frequency in hertz and its damping ratio. This does not turn the spring on or off.
    ///
    /// # Panics
    /// If `hertz` or `damping_ratio` is negative or not finite.
    #[doc(alias("b2DistanceJoint_SetSpringHertz", "b2PrismaticJoint_SetSpringHertz"))]
    #[doc(alias("b2RevoluteJoint_SetSpringHertz", "b2WheelJoint_SetSpringHertz"))]
    #[doc(alias("b2DistanceJoint_SetSpringDampingRatio", "b2PrismaticJoint_SetSpringDampingRatio"))]
    #[doc(alias("b2RevoluteJoint_SetSpringDampingRatio", "b2WheelJoint_SetSpringDampingRatio"))]
    #[track_caller]
    pub fn set_spring(&mut self, hertz: f32, damping_ratio: f32) {
        let _call = log!(self, actuated::set_spring(hertz, damping_ratio));
        Spring { hertz, damping_ratio }.check("spring").or_panic();
        self.change_extras("`spring`", |extras| extras.set_stiffness(None));
        self.set_frequency(hertz, damping_ratio);
    }

    /// Sets the spring's [stiffness and damping](crate::JointDefOf::stiffness), in place of its frequency. This does
    /// not turn the spring on or off.
    ///
    /// # Panics
    /// If `stiffness` or `damping` is negative or not finite, or the world has upstream's step.
    #[track_caller]
    pub fn set_stiffness(&mut self, stiffness: f32, damping: f32) {
        let _call = log!(self, actuated::set_stiffness(stiffness, damping));
        Stiffness { stiffness, damping }.check().or_panic();
        self.change_extras("`stiffness`", |extras| extras.set_stiffness(Some([stiffness, damping])));
        self.set_frequency(0.0, 0.0);
    }

    pub(crate) fn limit_range(&self) -> Range {
        let wraps = self.kind() == JointKind::Revolute && self.world.is_upstream_step();
        if wraps { ANGLE_LIMIT } else { K::LIMIT_RANGE }
    }

    fn set_frequency(&mut self, hertz: f32, damping_ratio: f32) {
        self.change(Self::spring, |joint| {
            joint.set(K::CALLS.hertz, hertz);
            joint.set(K::CALLS.damping_ratio, damping_ratio);
        });
    }

    /// Turns the limits on or off. They make a [distance joint](crate::DistanceJointDef) a rope, as in its definition.
    #[doc(alias("b2DistanceJoint_EnableLimit", "b2PrismaticJoint_EnableLimit"))]
    #[doc(alias("b2RevoluteJoint_EnableLimit", "b2WheelJoint_EnableLimit"))]
    pub fn set_limits_enabled(&mut self, enabled: bool) {
        let _call = log!(self, actuated::set_limits_enabled(enabled));
        if enabled && !self.are_limits_enabled() {
            self.let_rod_give();
        }
        self.change(Self::are_limits_enabled, |joint| joint.set(K::CALLS.limits_enabled, enabled));
        self.heed_equal_limits();
    }

    /// Sets the lower and the upper limit, in the units of [`ActuatedJoint`]. This does not turn the limits on or off.
    ///
    /// # Panics
    /// If a limit is not finite, or `lower` exceeds `upper`. Also if a distance joint's limit is negative, or with
    /// upstream's step a revolute joint's is beyond ±0.99π.
    #[doc(alias("b2DistanceJoint_SetLengthRange", "b2PrismaticJoint_SetLimits"))]
    #[doc(alias("b2RevoluteJoint_SetLimits", "b2WheelJoint_SetLimits"))]
    #[track_caller]
    pub fn set_limits(&mut self, lower: f32, upper: f32) {
        let _call = log!(self, actuated::set_limits(lower, upper));
        self.limit_range().check_interval("limits", lower, upper).or_panic();
        self.change(Self::limits, |joint| joint.set_limits(K::CALLS.limits, lower, upper));
        self.heed_equal_limits();
    }

    /// Turns the motor on or off. It makes a [distance joint](crate::DistanceJointDef) a ram, as in its definition.
    #[doc(alias("b2DistanceJoint_EnableMotor", "b2PrismaticJoint_EnableMotor"))]
    #[doc(alias("b2RevoluteJoint_EnableMotor", "b2WheelJoint_EnableMotor"))]
    pub fn set_motor_enabled(&mut self, enabled: bool) {
        let _call = log!(self, actuated::set_motor_enabled(enabled));
        if enabled && !self.is_motor_enabled() {
            self.let_rod_give();
        }
        self.change(Self::is_motor_enabled, |joint| joint.set(K::CALLS.motor_enabled, enabled));
    }

    /// Sets the motor's target speed and its maximum force or torque, in the units of [`ActuatedJoint`]. This does not
    /// turn the motor on or off.
    ///
    /// # Panics
    /// If `speed` is not finite, or `max_effort` is negative or not finite.
    #[doc(alias("b2DistanceJoint_SetMaxMotorForce", "b2PrismaticJoint_SetMaxMotorForce"))]
    #[doc(alias("b2RevoluteJoint_SetMaxMotorTorque", "b2WheelJoint_SetMaxMotorTorque"))]
    #[track_caller]
    pub fn set_motor(&mut self, speed: f32, max_effort: f32) {
        let _call = log!(self, actuated::set_motor(speed, max_effort));
        FINITE.expect("speed", speed);
        NON_NEGATIVE.expect("max_effort", max_effort);
        self.change(Self::motor, |joint| {
            joint.set(K::CALLS.motor_speed, speed);
            joint.set(K::CALLS.max_effort, max_effort);
        });
    }

    /// Sets the motor's target speed, in the units of [`ActuatedJoint`].
    ///
    /// # Panics
    /// If `speed` is not finite.
    #[doc(alias("b2DistanceJoint_SetMotorSpeed", "b2PrismaticJoint_SetMotorSpeed"))]
    #[doc(alias("b2RevoluteJoint_SetMotorSpeed", "b2WheelJoint_SetMotorSpeed"))]
    #[track_caller]
    pub fn set_motor_speed(&mut self, speed: f32) {
        let _call = log!(self, actuated::set_motor_speed(speed));
        FINITE.expect("speed", speed);
        self.change(Self::motor_speed, |joint| joint.set(K::CALLS.motor_speed, speed));
    }

    /// This joint, if it is a distance joint of the default step that was given no spring.
    fn springless_rod(&mut self) -> Option<Joint<&mut World, DistanceJoint>> {
        let rod = Joint { world: &mut *self.world, id: self.id }.downcast::<DistanceJoint>()?;
        (!rod.world.is_upstream_step() && rod.spring().0 == 0.0 && rod.stiffness().is_none()).then_some(rod)
    }

    /// With its spring off, a distance joint heeds neither limits nor motor. One of 0 Hz has no force.
    fn let_rod_give(&mut self) {
        if let Some(mut rod) = self.springless_rod() {
            rod.set_spring_enabled(true);
        }
    }

    /// Between equal limits the engine holds a distance joint at its length.
    fn heed_equal_limits(&mut self) {
        let Some(mut rod) = self.springless_rod() else { return };
        let (lower, upper) = rod.limits();
        if lower == upper && rod.are_limits_enabled() && rod.is_spring_enabled() {
            rod.set_length(lower);
        }
    }
}

impl ActuatedJoint for DistanceJoint {}
impl HasCalls for DistanceJoint {
    const CALLS: Actuator = Actuator::DISTANCE;
    const LIMIT_RANGE: Range = NON_NEGATIVE;
}

impl ActuatedJoint for PrismaticJoint {}
impl HasCalls for PrismaticJoint {
    const CALLS: Actuator = Actuator::PRISMATIC;
    const LIMIT_RANGE: Range = FINITE;
}

impl ActuatedJoint for RevoluteJoint {}
impl HasCalls for RevoluteJoint {
    const CALLS: Actuator = Actuator::REVOLUTE;
    const LIMIT_RANGE: Range = FINITE;
}

impl ActuatedJoint for WheelJoint {}
impl HasCalls for WheelJoint {
    const CALLS: Actuator = Actuator::WHEEL;
    const LIMIT_RANGE: Range = FINITE;
}
