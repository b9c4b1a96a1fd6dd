//! The spring, the limits and the motor, which four kinds of joint share.

use super::kind::{DistanceJoint, JointMarker, PrismaticJoint, RevoluteJoint, WheelJoint};
use super::ranges::{ANGLE_LIMIT, check_spring};
use super::view::{Getter, Joint, Setter};
use crate::check::{FINITE, NON_NEGATIVE, Range};
use crate::error::OrPanic;
use crate::world::World;
use box2d_sys as sys;
use std::ops::Deref;

/// The kinds of joint that have a spring, limits and a motor. It is sealed.
///
/// | kind | limits | motor's speed | motor's effort |
/// | --- | --- | --- | --- |
/// | [`RevoluteJoint`] | radians, within ±0.99π | radians a second | newton metres |
/// | [`WheelJoint`] | metres | radians a second | newton metres |
/// | [`PrismaticJoint`] | metres | metres a second | newtons |
/// | [`DistanceJoint`] | metres; under 5 mm counts as 5 mm | metres a second | newtons |
pub trait ActuatedJoint: JointMarker + HasCalls {}

pub trait HasCalls {
    const CALLS: Calls;
}

pub struct Calls {
    spring_enabled: (Getter<bool>, Setter<bool>),
    limits_enabled: (Getter<bool>, Setter<bool>),
    motor_enabled: (Getter<bool>, Setter<bool>),
    spring: [Getter<f32>; 2],
    set_spring: [Setter<f32>; 2],
    limits: [Getter<f32>; 2],
    set_limits: unsafe extern "C" fn(sys::b2JointId, f32, f32),
    limit_range: Range,
    motor: [Getter<f32>; 2],
    set_motor: [Setter<f32>; 2],
}

impl<W: Deref<Target = World>, K: ActuatedJoint> Joint<W, K> {
    /// Whether the spring acts.
    #[doc(alias("b2DistanceJoint_IsSpringEnabled", "b2PrismaticJoint_IsSpringEnabled"))]
    #[doc(alias("b2RevoluteJoint_IsSpringEnabled", "b2WheelJoint_IsSpringEnabled"))]
    pub fn is_spring_enabled(&self) -> bool {
        self.raw.get(K::CALLS.spring_enabled.0)
    }

    /// The spring's frequency in hertz, and its damping ratio.
    #[doc(alias("b2DistanceJoint_GetSpringHertz", "b2PrismaticJoint_GetSpringHertz"))]
    #[doc(alias("b2RevoluteJoint_GetSpringHertz", "b2WheelJoint_GetSpringHertz"))]
    #[doc(alias("b2DistanceJoint_GetSpringDampingRatio", "b2PrismaticJoint_GetSpringDampingRatio"))]
    #[doc(alias("b2RevoluteJoint_GetSpringDampingRatio", "b2WheelJoint_GetSpringDampingRatio"))]
    pub fn spring(&self) -> (f32, f32) {
        K::CALLS.spring.map(|getter| self.raw.get(getter)).into()
    }

    /// Whether the limits act.
    #[doc(alias("b2DistanceJoint_IsLimitEnabled", "b2PrismaticJoint_IsLimitEnabled"))]
    #[doc(alias("b2RevoluteJoint_IsLimitEnabled", "b2WheelJoint_IsLimitEnabled"))]
    pub fn are_limits_enabled(&self) -> bool {
        self.raw.get(K::CALLS.limits_enabled.0)
    }

    /// The lower and the upper limit, in the units of [`ActuatedJoint`].
    #[doc(alias("b2DistanceJoint_GetMinLength", "b2PrismaticJoint_GetLowerLimit"))]
    #[doc(alias("b2RevoluteJoint_GetLowerLimit", "b2WheelJoint_GetLowerLimit"))]
    #[doc(alias("b2DistanceJoint_GetMaxLength", "b2PrismaticJoint_GetUpperLimit"))]
    #[doc(alias("b2RevoluteJoint_GetUpperLimit", "b2WheelJoint_GetUpperLimit"))]
    pub fn limits(&self) -> (f32, f32) {
        K::CALLS.limits.map(|getter| self.raw.get(getter)).into()
    }

    /// Whether the motor acts.
    #[doc(alias("b2DistanceJoint_IsMotorEnabled", "b2PrismaticJoint_IsMotorEnabled"))]
    #[doc(alias("b2RevoluteJoint_IsMotorEnabled", "b2WheelJoint_IsMotorEnabled"))]
    pub fn is_motor_enabled(&self) -> bool {
        self.raw.get(K::CALLS.motor_enabled.0)
    }

    /// The speed that the motor aims for and the most that it exerts, in the units of [`ActuatedJoint`].
    #[doc(alias("b2DistanceJoint_GetMaxMotorForce", "b2PrismaticJoint_GetMaxMotorForce"))]
    #[doc(alias("b2RevoluteJoint_GetMaxMotorTorque", "b2WheelJoint_GetMaxMotorTorque"))]
    pub fn motor(&self) -> (f32, f32) {
        K::CALLS.motor.map(|getter| self.raw.get(getter)).into()
    }

    /// The speed that the motor aims for.
    #[doc(alias("b2DistanceJoint_GetMotorSpeed", "b2PrismaticJoint_GetMotorSpeed"))]
    #[doc(alias("b2RevoluteJoint_GetMotorSpeed", "b2WheelJoint_GetMotorSpeed"))]
    pub fn motor_speed(&self) -> f32 {
        self.raw.get(K::CALLS.motor[0])
    }
}

impl<K: ActuatedJoint> Joint<&mut World, K> {
    /// Turns the spring on or off.
    #[doc(alias("b2DistanceJoint_EnableSpring", "b2PrismaticJoint_EnableSpring"))]
    #[doc(alias("b2RevoluteJoint_EnableSpring", "b2WheelJoint_EnableSpring"))]
    pub fn set_spring_enabled(&mut self, enabled: bool) {
        self.change(Self::is_spring_enabled, |raw| raw.set(K::CALLS.spring_enabled.1, enabled));
    }

    /// Sets the spring's frequency in hertz and its damping ratio. It stays on or off as it was.
    #[doc(alias("b2DistanceJoint_SetSpringHertz", "b2PrismaticJoint_SetSpringHertz"))]
    #[doc(alias("b2RevoluteJoint_SetSpringHertz", "b2WheelJoint_SetSpringHertz"))]
    #[doc(alias("b2DistanceJoint_SetSpringDampingRatio", "b2PrismaticJoint_SetSpringDampingRatio"))]
    #[doc(alias("b2RevoluteJoint_SetSpringDampingRatio", "b2WheelJoint_SetSpringDampingRatio"))]
    #[track_caller]
    pub fn set_spring(&mut self, hertz: f32, damping_ratio: f32) {
        self.change_pair(Self::spring, K::CALLS.set_spring, check_spring("spring", (hertz, damping_ratio)).or_panic());
    }

    /// Turns the limits on or off.
    #[doc(alias("b2DistanceJoint_EnableLimit", "b2PrismaticJoint_EnableLimit"))]
    #[doc(alias("b2RevoluteJoint_EnableLimit", "b2WheelJoint_EnableLimit"))]
    pub fn set_limits_enabled(&mut self, enabled: bool) {
        self.change(Self::are_limits_enabled, |raw| raw.set(K::CALLS.limits_enabled.1, enabled));
    }

    /// Sets the limits, in the units of [`ActuatedJoint`]. They stay on or off as they were.
    #[doc(alias("b2DistanceJoint_SetLengthRange", "b2PrismaticJoint_SetLimits"))]
    #[doc(alias("b2RevoluteJoint_SetLimits", "b2WheelJoint_SetLimits"))]
    #[track_caller]
    pub fn set_limits(&mut self, lower: f32, upper: f32) {
        K::CALLS.limit_range.check_interval("limits", lower, upper).or_panic();
        self.change(Self::limits, |raw| raw.set2(K::CALLS.set_limits, lower, upper));
    }

    /// Turns the motor on or off.
    #[doc(alias("b2DistanceJoint_EnableMotor", "b2PrismaticJoint_EnableMotor"))]
    #[doc(alias("b2RevoluteJoint_EnableMotor", "b2WheelJoint_EnableMotor"))]
    pub fn set_motor_enabled(&mut self, enabled: bool) {
        self.change(Self::is_motor_enabled, |raw| raw.set(K::CALLS.motor_enabled.1, enabled));
    }

    /// Sets the motor's speed and the most that it exerts, in the units of [`ActuatedJoint`]. It stays on or off as it
    /// was.
    #[doc(alias("b2DistanceJoint_SetMaxMotorForce", "b2PrismaticJoint_SetMaxMotorForce"))]
    #[doc(alias("b2RevoluteJoint_SetMaxMotorTorque", "b2WheelJoint_SetMaxMotorTorque"))]
    #[track_caller]
    pub fn set_motor(&mut self, speed: f32, max_effort: f32) {
        let motor = (FINITE.expect("speed", speed), NON_NEGATIVE.expect("max_effort", max_effort));
        self.change_pair(Self::motor, K::CALLS.set_motor, motor);
    }

    /// Sets the speed that the motor aims for.
    #[doc(alias("b2DistanceJoint_SetMotorSpeed", "b2PrismaticJoint_SetMotorSpeed"))]
    #[doc(alias("b2RevoluteJoint_SetMotorSpeed", "b2WheelJoint_SetMotorSpeed"))]
    #[track_caller]
    pub fn set_motor_speed(&mut self, speed: f32) {
        FINITE.expect("speed", speed);
        self.change(Self::motor_speed, |raw| raw.set(K::CALLS.set_motor[0], speed));
    }
}

impl ActuatedJoint for DistanceJoint {}
impl HasCalls for DistanceJoint {
    const CALLS: Calls = Calls {
        spring_enabled: (sys::b2DistanceJoint_IsSpringEnabled, sys::b2DistanceJoint_EnableSpring),
        limits_enabled: (sys::b2DistanceJoint_IsLimitEnabled, sys::b2DistanceJoint_EnableLimit),
        motor_enabled: (sys::b2DistanceJoint_IsMotorEnabled, sys::b2DistanceJoint_EnableMotor),
        spring: [sys::b2DistanceJoint_GetSpringHertz, sys::b2DistanceJoint_GetSpringDampingRatio],
        set_spring: [sys::b2DistanceJoint_SetSpringHertz, sys::b2DistanceJoint_SetSpringDampingRatio],
        limits: [sys::b2DistanceJoint_GetMinLength, sys::b2DistanceJoint_GetMaxLength],
        set_limits: sys::b2DistanceJoint_SetLengthRange,
        limit_range: NON_NEGATIVE,
        motor: [sys::b2DistanceJoint_GetMotorSpeed, sys::b2DistanceJoint_GetMaxMotorForce],
        set_motor: [sys::b2DistanceJoint_SetMotorSpeed, sys::b2DistanceJoint_SetMaxMotorForce],
    };
}

impl ActuatedJoint for PrismaticJoint {}
impl HasCalls for PrismaticJoint {
    const CALLS: Calls = Calls {
        spring_enabled: (sys::b2PrismaticJoint_IsSpringEnabled, sys::b2PrismaticJoint_EnableSpring),
        limits_enabled: (sys::b2PrismaticJoint_IsLimitEnabled, sys::b2PrismaticJoint_EnableLimit),
        motor_enabled: (sys::b2PrismaticJoint_IsMotorEnabled, sys::b2PrismaticJoint_EnableMotor),
        spring: [sys::b2PrismaticJoint_GetSpringHertz, sys::b2PrismaticJoint_GetSpringDampingRatio],
        set_spring: [sys::b2PrismaticJoint_SetSpringHertz, sys::b2PrismaticJoint_SetSpringDampingRatio],
        limits: [sys::b2PrismaticJoint_GetLowerLimit, sys::b2PrismaticJoint_GetUpperLimit],
        set_limits: sys::b2PrismaticJoint_SetLimits,
        limit_range: FINITE,
        motor: [sys::b2PrismaticJoint_GetMotorSpeed, sys::b2PrismaticJoint_GetMaxMotorForce],
        set_motor: [sys::b2PrismaticJoint_SetMotorSpeed, sys::b2PrismaticJoint_SetMaxMotorForce],
    };
}

impl ActuatedJoint for RevoluteJoint {}
impl HasCalls for RevoluteJoint {
    const CALLS: Calls = Calls {
        spring_enabled: (sys::b2RevoluteJoint_IsSpringEnabled, sys::b2RevoluteJoint_EnableSpring),
        limits_enabled: (sys::b2RevoluteJoint_IsLimitEnabled, sys::b2RevoluteJoint_EnableLimit),
        motor_enabled: (sys::b2RevoluteJoint_IsMotorEnabled, sys::b2RevoluteJoint_EnableMotor),
        spring: [sys::b2RevoluteJoint_GetSpringHertz, sys::b2RevoluteJoint_GetSpringDampingRatio],
        set_spring: [sys::b2RevoluteJoint_SetSpringHertz, sys::b2RevoluteJoint_SetSpringDampingRatio],
        limits: [sys::b2RevoluteJoint_GetLowerLimit, sys::b2RevoluteJoint_GetUpperLimit],
        set_limits: sys::b2RevoluteJoint_SetLimits,
        limit_range: ANGLE_LIMIT,
        motor: [sys::b2RevoluteJoint_GetMotorSpeed, sys::b2RevoluteJoint_GetMaxMotorTorque],
        set_motor: [sys::b2RevoluteJoint_SetMotorSpeed, sys::b2RevoluteJoint_SetMaxMotorTorque],
    };
}

impl ActuatedJoint for WheelJoint {}
impl HasCalls for WheelJoint {
    const CALLS: Calls = Calls {
        spring_enabled: (sys::b2WheelJoint_IsSpringEnabled, sys::b2WheelJoint_EnableSpring),
        limits_enabled: (sys::b2WheelJoint_IsLimitEnabled, sys::b2WheelJoint_EnableLimit),
        motor_enabled: (sys::b2WheelJoint_IsMotorEnabled, sys::b2WheelJoint_EnableMotor),
        spring: [sys::b2WheelJoint_GetSpringHertz, sys::b2WheelJoint_GetSpringDampingRatio],
        set_spring: [sys::b2WheelJoint_SetSpringHertz, sys::b2WheelJoint_SetSpringDampingRatio],
        limits: [sys::b2WheelJoint_GetLowerLimit, sys::b2WheelJoint_GetUpperLimit],
        set_limits: sys::b2WheelJoint_SetLimits,
        limit_range: FINITE,
        motor: [sys::b2WheelJoint_GetMotorSpeed, sys::b2WheelJoint_GetMaxMotorTorque],
        set_motor: [sys::b2WheelJoint_SetMotorSpeed, sys::b2WheelJoint_SetMaxMotorTorque],
    };
}
