use super::actuated::ActuatedJoint;
use super::settings::{Interval, LinearMotor, Motor, Settings, Spring};
use crate::base::{
    BodyId, DistanceJoint, FilterJoint, JointKind, JointMarker, MotorJoint, Position, PrismaticJoint, RevoluteJoint,
    Transform, Vec2, WeldJoint, WheelJoint,
};
use std::marker::PhantomData;

/// How to make a joint of the kind `K`. It goes by its aliases, such as [`RevoluteJointDef`].
///
/// A joint ties a frame on body A to a frame on body B. Give the two frames, or give one [`anchor`](Self::anchor) in
/// the world and have them worked out. Values are checked by [`World::create_joint`](crate::World::create_joint).
#[derive(Clone, Debug, PartialEq)]
pub struct JointDefOf<K> {
    pub(crate) bodies: [BodyId; 2],
    pub(crate) settings: Settings,
    kind: PhantomData<K>,
}

/// How to make a [`DistanceJoint`]. Its limits and its motor act only while its spring is on, so a rope is
/// `.spring(0.0, 0.0).limits(0.0, length)`.
#[doc(alias = "b2DefaultDistanceJointDef")]
pub type DistanceJointDef = JointDefOf<DistanceJoint>;
/// How to make a [`FilterJoint`].
#[doc(alias = "b2DefaultFilterJointDef")]
pub type FilterJointDef = JointDefOf<FilterJoint>;
/// How to make a [`MotorJoint`]. It does nothing until it is given a greatest force or torque.
#[doc(alias = "b2DefaultMotorJointDef")]
pub type MotorJointDef = JointDefOf<MotorJoint>;
/// How to make a [`PrismaticJoint`].
#[doc(alias = "b2DefaultPrismaticJointDef")]
pub type PrismaticJointDef = JointDefOf<PrismaticJoint>;
/// How to make a [`RevoluteJoint`].
#[doc(alias = "b2DefaultRevoluteJointDef")]
pub type RevoluteJointDef = JointDefOf<RevoluteJoint>;
/// How to make a [`WeldJoint`].
#[doc(alias = "b2DefaultWeldJointDef")]
pub type WeldJointDef = JointDefOf<WeldJoint>;
/// How to make a [`WheelJoint`]. Its spring is on by default, at 1 Hz with a damping ratio of 0.7.
#[doc(alias = "b2DefaultWheelJointDef")]
pub type WheelJointDef = JointDefOf<WheelJoint>;

pub trait HasSettings {
    fn parts(&self) -> (JointKind, [BodyId; 2], &Settings);
}

/// The definition of any kind of joint. It is sealed.
pub trait JointDef: HasSettings {
    /// The kind of joint that it makes.
    type Kind: JointMarker;
}

macro_rules! defs {
    ($($marker:ident $kind:ident)*) => {$(
        impl JointDefOf<$marker> {
            /// A joint between the origins of two different bodies.
            pub fn new(a: BodyId, b: BodyId) -> Self {
                Self { bodies: [a, b], settings: Settings::new(JointKind::$kind), kind: PhantomData }
            }
        }

        impl HasSettings for JointDefOf<$marker> {
            fn parts(&self) -> (JointKind, [BodyId; 2], &Settings) {
                (JointKind::$kind, self.bodies, &self.settings)
            }
        }

        impl JointDef for JointDefOf<$marker> {
            type Kind = $marker;
        }
    )*};
}
defs! {
    DistanceJoint Distance FilterJoint Filter MotorJoint Motor PrismaticJoint Prismatic
    RevoluteJoint Revolute WeldJoint Weld WheelJoint Wheel
}

impl<K> JointDefOf<K> {
    options! {
        /// Puts both anchors at this place in the world, so that the joint is at rest as the bodies stand when it is
        /// made. It must be within [`MAX_LOCAL`](crate::limits::MAX_LOCAL) of both bodies.
        anchor(anchor: Position) => settings.anchor_a = Some(anchor), settings.anchor_b = Some(anchor);
        /// The anchor on body A, in metres in its frame.
        local_anchor_a(anchor: impl Into<Vec2>) => settings.frame_a.translation = anchor.into(), settings.anchor_a = None;
        /// The anchor on body B, in metres in its frame.
        local_anchor_b(anchor: impl Into<Vec2>) => settings.frame_b.translation = anchor.into(), settings.anchor_b = None;
        /// The joint's frame on body A. Prismatic and wheel joints slide along its x axis.
        local_frame_a(frame: Transform) => settings.frame_a = frame, settings.anchor_a = None, settings.axis = None;
        /// The joint's frame on body B.
        local_frame_b(frame: Transform) => settings.frame_b = frame, settings.anchor_b = None;
        /// A number of your own, which comes back in events.
        tag(tag: u64) => settings.tag = tag;
        /// Whether the two bodies collide with each other. By default they do not.
        collide_connected(collide: bool) => settings.collide_connected = collide;
        /// The force, in newtons, from which the joint shows in a step's events. Destroy it then to make it break.
        force_threshold(force: f32) => settings.force_threshold = force;
        /// The torque, in newton metres, from which the joint shows in a step's events.
        torque_threshold(torque: f32) => settings.torque_threshold = torque;
        /// How stiffly the joint closes a gap: by default 60 Hz, with a damping ratio of 2.
        constraint_tuning(hertz: f32, damping_ratio: f32) => settings.constraint_tuning = Spring { hertz, damping_ratio };
        /// How large debug drawing shows the joint: 1 by default.
        draw_scale(scale: f32) => settings.draw_scale = scale;
    }
}

impl<K: ActuatedJoint> JointDefOf<K> {
    options! {
        /// Turns the spring on, with its frequency in hertz and its damping ratio (1 just avoids overshooting).
        spring(hertz: f32, damping_ratio: f32) => settings.spring = Spring { hertz, damping_ratio }, settings.spring_enabled = true;
        /// Turns the limits on: in radians within ±0.99π for a revolute joint, and in metres for the others.
        limits(lower: f32, upper: f32) => settings.limits = Interval { lower, upper }, settings.limits_enabled = true;
        /// Turns the motor on, with its speed and the most it exerts: radians a second and newton metres for revolute
        /// and wheel joints, metres a second and newtons for the others.
        motor(speed: f32, max_effort: f32) => settings.motor = Motor { speed, max_effort }, settings.motor_enabled = true;
        /// Turns the spring on or off, keeping its values.
        spring_enabled(enabled: bool) => settings.spring_enabled = enabled;
        /// Turns the limits on or off, keeping their values.
        limits_enabled(enabled: bool) => settings.limits_enabled = enabled;
        /// Turns the motor on or off, keeping its values.
        motor_enabled(enabled: bool) => settings.motor_enabled = enabled;
    }
}

impl RevoluteJointDef {
    options! {
        /// The angle that the spring pulls towards, in radians.
        target_angle(radians: f32) => settings.target = radians;
    }
}

impl PrismaticJointDef {
    options! {
        /// The direction of sliding, in the world as it stands when the joint is made. It sets both frames' rotations.
        axis(axis: impl Into<Vec2>) => settings.axis = Some(axis.into());
        /// The translation that the spring pulls towards, in metres.
        target_translation(translation: f32) => settings.target = translation;
    }
}

impl WheelJointDef {
    options! {
        /// The direction of the suspension, in the world as it stands when the joint is made. It sets both frames'
        /// rotations.
        axis(axis: impl Into<Vec2>) => settings.axis = Some(axis.into());
    }
}

impl DistanceJointDef {
    options! {
        /// The anchor of each body, in the world as it stands when the joint is made.
        anchors(a: Position, b: Position) => settings.anchor_a = Some(a), settings.anchor_b = Some(b);
        /// The length at rest, in metres; under 5 mm counts as 5 mm. By default it is the distance between the anchors
        /// if one was given in the world, and otherwise 1.
        length(length: f32) => settings.length = Some(length);
        /// The least and the greatest force of the spring, in newtons. Tension is negative.
        spring_force_range(lower: f32, upper: f32) => settings.spring_force_range = Interval { lower, upper };
    }
}

impl WeldJointDef {
    options! {
        /// Lets the anchors part on a spring. At 0 Hz, the default, they are held rigidly.
        linear_spring(hertz: f32, damping_ratio: f32) => settings.spring = Spring { hertz, damping_ratio };
        /// Lets the bodies turn on a spring. At 0 Hz, the default, they are held rigidly.
        angular_spring(hertz: f32, damping_ratio: f32) => settings.angular_spring = Spring { hertz, damping_ratio };
    }
}

impl MotorJointDef {
    options! {
        /// Drives B's velocity relative to A's, in metres a second, with at most this many newtons.
        linear_motor(velocity: impl Into<Vec2>, max_force: f32) => settings.linear_motor = LinearMotor { velocity: velocity.into(), max_force };
        /// Drives B's spin relative to A's, in radians a second, with at most this many newton metres.
        angular_motor(velocity: f32, max_torque: f32) => settings.motor = Motor { speed: velocity, max_effort: max_torque };
        /// The spring that pulls the anchors together. It needs a [`max_spring_force`](Self::max_spring_force).
        linear_spring(hertz: f32, damping_ratio: f32) => settings.spring = Spring { hertz, damping_ratio };
        /// The spring that lines the frames up. It needs a [`max_spring_torque`](Self::max_spring_torque).
        angular_spring(hertz: f32, damping_ratio: f32) => settings.angular_spring = Spring { hertz, damping_ratio };
        /// The most that the linear spring exerts, in newtons: 0 by default.
        max_spring_force(force: f32) => settings.max_spring_force = force;
        /// The most that the angular spring exerts, in newton metres: 0 by default.
        max_spring_torque(torque: f32) => settings.max_spring_torque = torque;
    }
}
