//! Calls on a joint. Those that begin with the name of a kind are only for joints of that kind.

use super::engine::Engine;
use super::handle::{Reader, Writer};
use crate::base::{Transform, Vec2};
use box2d_sys::*;

writes!(Engine {
    create_distance_joint(def: &b2DistanceJointDef) -> b2JointId = b2CreateDistanceJoint;
    create_filter_joint(def: &b2FilterJointDef) -> b2JointId = b2CreateFilterJoint;
    create_motor_joint(def: &b2MotorJointDef) -> b2JointId = b2CreateMotorJoint;
    create_prismatic_joint(def: &b2PrismaticJointDef) -> b2JointId = b2CreatePrismaticJoint;
    create_revolute_joint(def: &b2RevoluteJointDef) -> b2JointId = b2CreateRevoluteJoint;
    create_weld_joint(def: &b2WeldJointDef) -> b2JointId = b2CreateWeldJoint;
    create_wheel_joint(def: &b2WheelJointDef) -> b2JointId = b2CreateWheelJoint;
});

reads!(Reader<'_, b2JointId> {
    body_a() -> b2BodyId = b2Joint_GetBodyA;
    body_b() -> b2BodyId = b2Joint_GetBodyB;
    local_frame_a() -> Transform = b2Joint_GetLocalFrameA;
    local_frame_b() -> Transform = b2Joint_GetLocalFrameB;
    collide_connected() -> bool = b2Joint_GetCollideConnected;
    constraint_force() -> Vec2 = b2Joint_GetConstraintForce;
    constraint_torque() -> f32 = b2Joint_GetConstraintTorque;
    linear_separation() -> f32 = b2Joint_GetLinearSeparation;
    force_threshold() -> f32 = b2Joint_GetForceThreshold;
    torque_threshold() -> f32 = b2Joint_GetTorqueThreshold;
    distance_length() -> f32 = b2DistanceJoint_GetLength;
    distance_current_length() -> f32 = b2DistanceJoint_GetCurrentLength;
    distance_motor_force() -> f32 = b2DistanceJoint_GetMotorForce;
    motor_linear_velocity() -> Vec2 = b2MotorJoint_GetLinearVelocity;
    motor_angular_velocity() -> f32 = b2MotorJoint_GetAngularVelocity;
    motor_max_velocity_force() -> f32 = b2MotorJoint_GetMaxVelocityForce;
    motor_max_velocity_torque() -> f32 = b2MotorJoint_GetMaxVelocityTorque;
    motor_linear_hertz() -> f32 = b2MotorJoint_GetLinearHertz;
    motor_linear_damping_ratio() -> f32 = b2MotorJoint_GetLinearDampingRatio;
    motor_angular_hertz() -> f32 = b2MotorJoint_GetAngularHertz;
    motor_angular_damping_ratio() -> f32 = b2MotorJoint_GetAngularDampingRatio;
    motor_max_spring_force() -> f32 = b2MotorJoint_GetMaxSpringForce;
    motor_max_spring_torque() -> f32 = b2MotorJoint_GetMaxSpringTorque;
    prismatic_target_translation() -> f32 = b2PrismaticJoint_GetTargetTranslation;
    prismatic_motor_force() -> f32 = b2PrismaticJoint_GetMotorForce;
    prismatic_translation() -> f32 = b2PrismaticJoint_GetTranslation;
    prismatic_speed() -> f32 = b2PrismaticJoint_GetSpeed;
    revolute_target_angle() -> f32 = b2RevoluteJoint_GetTargetAngle;
    revolute_motor_torque() -> f32 = b2RevoluteJoint_GetMotorTorque;
    weld_linear_hertz() -> f32 = b2WeldJoint_GetLinearHertz;
    weld_linear_damping_ratio() -> f32 = b2WeldJoint_GetLinearDampingRatio;
    weld_angular_hertz() -> f32 = b2WeldJoint_GetAngularHertz;
    weld_angular_damping_ratio() -> f32 = b2WeldJoint_GetAngularDampingRatio;
    wheel_motor_torque() -> f32 = b2WheelJoint_GetMotorTorque;
    revolute_rough_angle() -> f64 = b2xGetRoughAngle;
    draw_scale() -> f32 = b2xGetJointDrawScale;
    hides_pair() -> bool = b2xJointHidesPair;
    is_solved() -> bool = b2xIsJointSolved;
});

writes!(Writer<'_, b2JointId> {
    destroy(wake_attached: bool) = b2DestroyJoint;
    set_local_frame_a(local_frame: Transform) = b2Joint_SetLocalFrameA;
    set_local_frame_b(local_frame: Transform) = b2Joint_SetLocalFrameB;
    set_collide_connected(should_collide: bool) = b2Joint_SetCollideConnected;
    wake_bodies() = b2Joint_WakeBodies;
    set_constraint_tuning(hertz: f32, damping_ratio: f32) = b2Joint_SetConstraintTuning;
    set_force_threshold(threshold: f32) = b2Joint_SetForceThreshold;
    set_torque_threshold(threshold: f32) = b2Joint_SetTorqueThreshold;
    distance_set_length(length: f32) = b2DistanceJoint_SetLength;
    distance_set_spring_force_range(lower_force: f32, upper_force: f32) = b2DistanceJoint_SetSpringForceRange;
    motor_set_linear_velocity(velocity: Vec2) = b2MotorJoint_SetLinearVelocity;
    motor_set_angular_velocity(velocity: f32) = b2MotorJoint_SetAngularVelocity;
    motor_set_max_velocity_force(max_force: f32) = b2MotorJoint_SetMaxVelocityForce;
    motor_set_max_velocity_torque(max_torque: f32) = b2MotorJoint_SetMaxVelocityTorque;
    motor_set_linear_hertz(hertz: f32) = b2MotorJoint_SetLinearHertz;
    motor_set_linear_damping_ratio(damping: f32) = b2MotorJoint_SetLinearDampingRatio;
    motor_set_angular_hertz(hertz: f32) = b2MotorJoint_SetAngularHertz;
    motor_set_angular_damping_ratio(damping: f32) = b2MotorJoint_SetAngularDampingRatio;
    motor_set_max_spring_force(max_force: f32) = b2MotorJoint_SetMaxSpringForce;
    motor_set_max_spring_torque(max_torque: f32) = b2MotorJoint_SetMaxSpringTorque;
    prismatic_set_target_translation(translation: f32) = b2PrismaticJoint_SetTargetTranslation;
    revolute_set_target_angle(angle: f32) = b2RevoluteJoint_SetTargetAngle;
    weld_set_linear_hertz(hertz: f32) = b2WeldJoint_SetLinearHertz;
    weld_set_linear_damping_ratio(damping_ratio: f32) = b2WeldJoint_SetLinearDampingRatio;
    weld_set_angular_hertz(hertz: f32) = b2WeldJoint_SetAngularHertz;
    weld_set_angular_damping_ratio(damping_ratio: f32) = b2WeldJoint_SetAngularDampingRatio;
    revolute_set_rough_angle(turns: i32, rest: f32) = b2xSetRoughAngle;
    drop_idle_impulses() = b2xDropIdleImpulses;
});

type Getter<T> = unsafe extern "C" fn(b2JointId) -> T;

/// A pair of the engine's calls. Only this file can make one.
pub struct Setting<T> {
    get: Getter<T>,
    set: unsafe extern "C" fn(b2JointId, T),
}

/// Like a [`Setting`], for two numbers that are set together.
pub struct Limits {
    lower: Getter<f32>,
    upper: Getter<f32>,
    set: unsafe extern "C" fn(b2JointId, f32, f32),
}

/// The spring, the limits and the motor of one kind of joint.
pub struct Actuator {
    pub(crate) spring_enabled: Setting<bool>,
    pub(crate) limits_enabled: Setting<bool>,
    pub(crate) motor_enabled: Setting<bool>,
    pub(crate) hertz: Setting<f32>,
    pub(crate) damping_ratio: Setting<f32>,
    pub(crate) motor_speed: Setting<f32>,
    pub(crate) max_effort: Setting<f32>,
    pub(crate) limits: Limits,
}

impl Actuator {
    pub(crate) const DISTANCE: Self = Self {
        spring_enabled: Setting { get: b2DistanceJoint_IsSpringEnabled, set: b2DistanceJoint_EnableSpring },
        limits_enabled: Setting { get: b2DistanceJoint_IsLimitEnabled, set: b2DistanceJoint_EnableLimit },
        motor_enabled: Setting { get: b2DistanceJoint_IsMotorEnabled, set: b2DistanceJoint_EnableMotor },
        hertz: Setting { get: b2DistanceJoint_GetSpringHertz, set: b2DistanceJoint_SetSpringHertz },
        damping_ratio: Setting {
            get: b2DistanceJoint_GetSpringDampingRatio,
            set: b2DistanceJoint_SetSpringDampingRatio,
        },
        motor_speed: Setting { get: b2DistanceJoint_GetMotorSpeed, set: b2DistanceJoint_SetMotorSpeed },
        max_effort: Setting { get: b2DistanceJoint_GetMaxMotorForce, set: b2DistanceJoint_SetMaxMotorForce },
        limits: Limits {
            lower: b2DistanceJoint_GetMinLength,
            upper: b2DistanceJoint_GetMaxLength,
            set: b2DistanceJoint_SetLengthRange,
        },
    };
    pub(crate) const PRISMATIC: Self = Self {
        spring_enabled: Setting { get: b2PrismaticJoint_IsSpringEnabled, set: b2PrismaticJoint_EnableSpring },
        limits_enabled: Setting { get: b2PrismaticJoint_IsLimitEnabled, set: b2PrismaticJoint_EnableLimit },
        motor_enabled: Setting { get: b2PrismaticJoint_IsMotorEnabled, set: b2PrismaticJoint_EnableMotor },
        hertz: Setting { get: b2PrismaticJoint_GetSpringHertz, set: b2PrismaticJoint_SetSpringHertz },
        damping_ratio: Setting {
            get: b2PrismaticJoint_GetSpringDampingRatio,
            set: b2PrismaticJoint_SetSpringDampingRatio,
        },
        motor_speed: Setting { get: b2PrismaticJoint_GetMotorSpeed, set: b2PrismaticJoint_SetMotorSpeed },
        max_effort: Setting { get: b2PrismaticJoint_GetMaxMotorForce, set: b2PrismaticJoint_SetMaxMotorForce },
        limits: Limits {
            lower: b2PrismaticJoint_GetLowerLimit,
            upper: b2PrismaticJoint_GetUpperLimit,
            set: b2PrismaticJoint_SetLimits,
        },
    };
    pub(crate) const REVOLUTE: Self = Self {
        spring_enabled: Setting { get: b2RevoluteJoint_IsSpringEnabled, set: b2RevoluteJoint_EnableSpring },
        limits_enabled: Setting { get: b2RevoluteJoint_IsLimitEnabled, set: b2RevoluteJoint_EnableLimit },
        motor_enabled: Setting { get: b2RevoluteJoint_IsMotorEnabled, set: b2RevoluteJoint_EnableMotor },
        hertz: Setting { get: b2RevoluteJoint_GetSpringHertz, set: b2RevoluteJoint_SetSpringHertz },
        damping_ratio: Setting {
            get: b2RevoluteJoint_GetSpringDampingRatio,
            set: b2RevoluteJoint_SetSpringDampingRatio,
        },
        motor_speed: Setting { get: b2RevoluteJoint_GetMotorSpeed, set: b2RevoluteJoint_SetMotorSpeed },
        max_effort: Setting { get: b2RevoluteJoint_GetMaxMotorTorque, set: b2RevoluteJoint_SetMaxMotorTorque },
        limits: Limits {
            lower: b2RevoluteJoint_GetLowerLimit,
            upper: b2RevoluteJoint_GetUpperLimit,
            set: b2RevoluteJoint_SetLimits,
        },
    };
    pub(crate) const WHEEL: Self = Self {
        spring_enabled: Setting { get: b2WheelJoint_IsSpringEnabled, set: b2WheelJoint_EnableSpring },
        limits_enabled: Setting { get: b2WheelJoint_IsLimitEnabled, set: b2WheelJoint_EnableLimit },
        motor_enabled: Setting { get: b2WheelJoint_IsMotorEnabled, set: b2WheelJoint_EnableMotor },
        hertz: Setting { get: b2WheelJoint_GetSpringHertz, set: b2WheelJoint_SetSpringHertz },
        damping_ratio: Setting { get: b2WheelJoint_GetSpringDampingRatio, set: b2WheelJoint_SetSpringDampingRatio },
        motor_speed: Setting { get: b2WheelJoint_GetMotorSpeed, set: b2WheelJoint_SetMotorSpeed },
        max_effort: Setting { get: b2WheelJoint_GetMaxMotorTorque, set: b2WheelJoint_SetMaxMotorTorque },
        limits: Limits {
            lower: b2WheelJoint_GetLowerLimit,
            upper: b2WheelJoint_GetUpperLimit,
            set: b2WheelJoint_SetLimits,
        },
    };
}

impl Reader<'_, b2JointId> {
    #[inline]
    pub fn get<T>(&self, setting: Setting<T>) -> T {
        // SAFETY: it is one of the getters above, which only read, and the rules in `raw` hold.
        unsafe { (setting.get)(self.raw) }
    }

    pub fn limits(&self, limits: Limits) -> (f32, f32) {
        // SAFETY: as in `get`.
        unsafe { ((limits.lower)(self.raw), (limits.upper)(self.raw)) }
    }

    pub fn constraint_tuning(&self) -> (f32, f32) {
        let (mut hertz, mut damping_ratio) = (0.0, 0.0);
        // SAFETY: the call writes only these two numbers.
        unsafe { b2Joint_GetConstraintTuning(self.raw, &mut hertz, &mut damping_ratio) };
        (hertz, damping_ratio)
    }

    pub fn distance_spring_force_range(&self) -> (f32, f32) {
        let (mut lower, mut upper) = (0.0, 0.0);
        // SAFETY: the call writes only these two numbers.
        unsafe { b2DistanceJoint_GetSpringForceRange(self.raw, &mut lower, &mut upper) };
        (lower, upper)
    }
}

impl Writer<'_, b2JointId> {
    #[inline]
    pub fn set<T>(&mut self, setting: Setting<T>, value: T) {
        // SAFETY: it is one of the setters above, and the rules in `raw` hold.
        unsafe { (setting.set)(self.raw, value) }
    }

    pub fn set_limits(&mut self, limits: Limits, lower: f32, upper: f32) {
        // SAFETY: as in `set`.
        unsafe { (limits.set)(self.raw, lower, upper) }
    }
}
