use super::actuated::ActuatedJoint;
use super::settings::{Interval, LinearMotor, Motor, Settings, Spring, Stiffness};
use crate::base::{
    BodyId, DistanceJoint, FilterJoint, FrictionJoint, GearJoint, JointKind, JointMarker, MotorJoint, Position,
    PrismaticJoint, PulleyJoint, RevoluteJoint, Transform, Vec2, WeldJoint, WheelJoint,
};
use std::marker::PhantomData;

/// The settings for a new joint of the kind `K`. Use it through its aliases, such as [`RevoluteJointDef`].
///
/// A joint ties a frame (an anchor point and a rotation) on body A to a frame on body B. Give the two frames in the
/// bodies' local coordinates, or give one [`anchor`](Self::anchor) in the world and have them worked out. With no
/// anchor at all, a revolute, prismatic, wheel, weld or motor joint is anchored at body B's origin, as the bodies stand.
///
/// [`World::create_joint`](crate::World::create_joint) checks the values. Every number must be finite. Frequencies,
/// damping ratios, thresholds, maximum forces and torques, lengths and the draw scale must not be negative. A lower
/// bound must not exceed its upper bound, and each anchor must be within [`MAX_LOCAL`](crate::limits::MAX_LOCAL) of its
/// body's origin along each axis.
///
/// # Examples
/// ```
/// # use box2d::*;
/// # let mut world = World::new(&WorldDef::new())?;
/// let ceiling = world.create_body(&BodyDef::fixed())?;
/// let below = BodyDef::dynamic().position(Position::new(0.0, -2.0));
/// let lamp = world.spawn(&below, &ShapeDef::new().density(3.0), Polygon::from_half_extents(0.5, 0.5)?)?;
/// let hook = world.create_joint(&RevoluteJointDef::new(ceiling, lamp).anchor(Position::ORIGIN))?;
/// (0..20).for_each(|_| world.step(1.0 / 60.0, 4));
/// // The joint carries the lamp's weight: 3 kg at 10 m/s².
/// assert!((world.joint(hook)?.force().y - 30.0).abs() < 0.1);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct JointDefOf<K> {
    pub(crate) bodies: [BodyId; 2],
    pub(crate) settings: Settings,
    kind: PhantomData<K>,
}

/// The settings for a new [`DistanceJoint`]. It is a rigid rod by default, a rope with `.limits(0.0, length)`, a ram
/// with a motor, and a spring with a spring. The limits and the motor act only while the spring is on, so either turns
/// it on, at 0 Hz. Turning either on later does so too, if the spring is still at 0 Hz. It then stays on until you turn
/// it off.
#[doc(alias = "b2DefaultDistanceJointDef")]
pub type DistanceJointDef = JointDefOf<DistanceJoint>;
/// The settings for a new [`FilterJoint`].
#[doc(alias = "b2DefaultFilterJointDef")]
pub type FilterJointDef = JointDefOf<FilterJoint>;
/// The settings for a new [`MotorJoint`]. The joint does nothing until it is given a motor or a spring.
#[doc(alias = "b2DefaultMotorJointDef")]
pub type MotorJointDef = JointDefOf<MotorJoint>;
/// The settings for a new [`PrismaticJoint`].
#[doc(alias = "b2DefaultPrismaticJointDef")]
pub type PrismaticJointDef = JointDefOf<PrismaticJoint>;
/// The settings for a new [`RevoluteJoint`].
#[doc(alias = "b2DefaultRevoluteJointDef")]
pub type RevoluteJointDef = JointDefOf<RevoluteJoint>;
/// The settings for a new [`WeldJoint`].
#[doc(alias = "b2DefaultWeldJointDef")]
pub type WeldJointDef = JointDefOf<WeldJoint>;
/// The settings for a new [`WheelJoint`]. The joint's spring is on by default, at 1 Hz with a damping ratio of 0.7.
/// With no axis, the suspension runs along body A's own y axis.
#[doc(alias = "b2DefaultWheelJointDef")]
pub type WheelJointDef = JointDefOf<WheelJoint>;

pub trait HasSettings {
    fn parts(&self) -> (JointKind, [BodyId; 2], &Settings);
}

/// The definition of any kind of joint, as [`World::create_joint`](crate::World::create_joint) takes it. The trait is
/// sealed: other crates cannot implement it.
pub trait JointDef: HasSettings {
    /// The kind of joint that the definition creates.
    type Kind: JointMarker;
}

impl<K> JointDefOf<K> {
    pub(crate) fn of(bodies: [BodyId; 2], settings: Settings) -> Self {
        Self { bodies, settings, kind: PhantomData }
    }
}

macro_rules! defs {
    ($($marker:ident $kind:ident)*) => {$(
        impl JointDefOf<$marker> {
            /// Defines a joint between two different bodies.
            pub fn new(a: BodyId, b: BodyId) -> Self {
                Self::of([a, b], Settings::new(JointKind::$kind))
            }
        }

        defs!(@traits $marker $kind);
    )*};
    (@traits $marker:ident $kind:ident) => {
        impl HasSettings for JointDefOf<$marker> {
            fn parts(&self) -> (JointKind, [BodyId; 2], &Settings) {
                (JointKind::$kind, self.bodies, &self.settings)
            }
        }

        impl JointDef for JointDefOf<$marker> {
            type Kind = $marker;
        }
    };
}
defs! {
    DistanceJoint Distance FilterJoint Filter MotorJoint Motor PrismaticJoint Prismatic
    RevoluteJoint Revolute WeldJoint Weld WheelJoint Wheel PulleyJoint Pulley FrictionJoint Friction
}
defs!(@traits GearJoint Gear);

impl<K> JointDefOf<K> {
    options! {
        /// Puts both anchors at this world position, so that the joint is at rest as the bodies stand when it is
        /// created. The position must be within [`MAX_LOCAL`](crate::limits::MAX_LOCAL) of both bodies.
        anchor(anchor: Position) => settings.anchor_a = Some(anchor), settings.anchor_b = Some(anchor);
        /// The anchor on body A, in metres in that body's local coordinates.
        local_anchor_a(anchor: impl Into<Vec2>) => settings.local_anchor_a = Some(anchor.into()), settings.anchor_a = None;
        /// The anchor on body B, in metres in that body's local coordinates.
        local_anchor_b(anchor: impl Into<Vec2>) => settings.local_anchor_b = Some(anchor.into()), settings.anchor_b = None;
        /// The joint's frame in body A's local coordinates. Prismatic and wheel joints slide along this frame's x axis.
        local_frame_a(frame: Transform) => settings.local_anchor_a = Some(frame.translation),
            settings.local_rotation_a = Some(frame.rotation), settings.anchor_a = None, settings.axis = None;
        /// The joint's frame in body B's local coordinates.
        local_frame_b(frame: Transform) => settings.local_anchor_b = Some(frame.translation),
            settings.local_rotation_b = Some(frame.rotation), settings.anchor_b = None;
        /// The joint's tag: a number of yours, such as an entity id, that events carry. It is 0 by default.
        tag(tag: u64) => settings.tag = tag;
        /// Whether the two bodies collide with each other. By default they do not, but for pulleys and friction.
        collide_connected(collide: bool) => settings.collide_connected = collide;
        /// The force, in newtons, at which the joint breaks: never by default. It passes on no more than this, and the
        /// step then destroys it and reports a [`JointEvent`](crate::JointEvent).
        break_force(force: f32) => settings.break_force = force;
        /// The torque, in newton metres, at which the joint breaks, as at its [`break_force`](Self::break_force).
        break_torque(torque: f32) => settings.break_torque = torque;
        /// The force, in newtons, from which the joint reports a [`JointEvent`](crate::JointEvent) and holds on: never
        /// by default.
        force_threshold(force: f32) => settings.force_threshold = force;
        /// The torque, in newton metres, from which the joint reports a [`JointEvent`](crate::JointEvent): never by
        /// default.
        torque_threshold(torque: f32) => settings.torque_threshold = torque;
        /// Lets the joint give under a load, like a spring with this frequency and damping ratio. The default, 60 Hz
        /// and 2, stands for rigid, except with [upstream's step](crate::WorldDef::upstream_step).
        constraint_tuning(hertz: f32, damping_ratio: f32) => settings.constraint_tuning = Spring { hertz, damping_ratio };
        /// The scale of the joint in debug drawing: 1 by default.
        draw_scale(scale: f32) => settings.draw_scale = scale;
    }
}

impl<K: ActuatedJoint> JointDefOf<K> {
    options! {
        /// Turns the spring on, with its frequency in hertz and its damping ratio (1 just avoids overshooting).
        spring(hertz: f32, damping_ratio: f32) => settings.spring = Spring { hertz, damping_ratio }, settings.spring_enabled = Some(true),
            settings.stiffness = None;
        /// Turns the spring on, with a stiffness in newtons a metre and a damping in newton seconds a metre. For a
        /// revolute joint, these are newton metres a radian and newton metre seconds a radian. Either may be zero.
        stiffness(stiffness: f32, damping: f32) => settings.stiffness = Some(Stiffness { stiffness, damping }),
            settings.spring = Spring::default(), settings.spring_enabled = Some(true);
        /// Turns the limits on: in metres, or for a revolute joint in radians, which may span many turns.
        limits(lower: f32, upper: f32) => settings.limits = Interval { lower, upper }, settings.limits_enabled = true;
        /// Turns the motor on, with its target speed and its maximum torque or force: radians a second and newton
        /// metres for revolute and wheel joints, metres a second and newtons for the others.
        motor(speed: f32, max_effort: f32) => settings.motor = Motor { speed, max_effort }, settings.motor_enabled = true,
            settings.servo = false, settings.winch = false;
        /// Turns the spring on or off, keeping its values.
        spring_enabled(enabled: bool) => settings.spring_enabled = Some(enabled);
        /// Turns the limits on or off, keeping their values.
        limits_enabled(enabled: bool) => settings.limits_enabled = enabled;
        /// Turns the motor on or off, keeping its values.
        motor_enabled(enabled: bool) => settings.motor_enabled = enabled;
    }
}

impl RevoluteJointDef {
    options! {
        /// The angle that the spring or the servo heads for, in radians. Whole turns count.
        target_angle(radians: f32) => settings.target = radians;
        /// Turns the motor on as a servo, which goes to the angle `target` and stays there. It turns at up to
        /// `max_speed` radians a second, with up to `max_torque` newton metres, and slows down in time.
        servo(target: f32, max_speed: f32, max_torque: f32) => settings.target = target, settings.servo = true,
            settings.motor = Motor { speed: max_speed, max_effort: max_torque }, settings.motor_enabled = true;
        /// The whole turns that the joint has made when it is created, as a wound spring has: none by default.
        turns(turns: i32) => settings.turns = turns;
    }
}

impl PrismaticJointDef {
    options! {
        /// The direction of sliding, in world coordinates when the joint is created: body A's x axis by default. It
        /// must not be zero, and it sets the rotations of both frames.
        axis(axis: impl Into<Vec2>) => settings.axis = Some(axis.into());
        /// The translation that the spring or the servo heads for, in metres.
        target_translation(translation: f32) => settings.target = translation;
        /// Turns the motor on as a servo, which goes to the translation `target` and stays there. It moves at up to
        /// `max_speed` metres a second, with up to `max_force` newtons, and slows down in time.
        servo(target: f32, max_speed: f32, max_force: f32) => settings.target = target, settings.servo = true,
            settings.motor = Motor { speed: max_speed, max_effort: max_force }, settings.motor_enabled = true;
    }
}

impl WheelJointDef {
    options! {
        /// The direction of the suspension, in world coordinates when the joint is created: body A's y axis by default.
        /// It must not be zero, and it sets the rotations of both frames.
        axis(axis: impl Into<Vec2>) => settings.axis = Some(axis.into());
    }
}

impl DistanceJointDef {
    options! {
        /// The anchors on body A and on body B, as world positions when the joint is created.
        anchors(a: Position, b: Position) => settings.anchor_a = Some(a), settings.anchor_b = Some(b);
        /// The joint's rest length, in metres, up to [`MAX_LENGTH`](crate::limits::MAX_LENGTH). Under 5 mm counts
        /// as 5 mm. By default it is the distance between the anchors when the joint is created, or 1 if they are
        /// local anchors that coincide.
        length(length: f32) => settings.length = Some(length);
        /// Makes it a rope on a winch, which lets rope out at `speed` metres a second, or takes it in if that is
        /// negative. It pulls with up to `max_force` newtons, holds a load that it cannot lift, and never pushes.
        ///
        /// The winch is the joint's motor, and the rope's length is its upper limit. With no [`limits`](Self::limits),
        /// the rope starts taut.
        winch(speed: f32, max_force: f32) => settings.motor = Motor { speed, max_effort: max_force },
            settings.motor_enabled = true, settings.winch = true;
        /// The minimum and maximum force of the spring, in newtons. Tension is negative.
        spring_force_range(lower: f32, upper: f32) => settings.spring_force_range = Interval { lower, upper };
    }
}

impl WeldJointDef {
    options! {
        /// Lets the anchors move apart on a spring with this frequency and damping ratio. At 0 Hz, the default, they
        /// are held rigidly.
        linear_spring(hertz: f32, damping_ratio: f32) => settings.spring = Spring { hertz, damping_ratio };
        /// Lets the bodies rotate against each other on a spring with this frequency and damping ratio. At 0 Hz, the
        /// default, they are held rigidly.
        angular_spring(hertz: f32, damping_ratio: f32) => settings.angular_spring = Spring { hertz, damping_ratio };
    }
}

impl MotorJointDef {
    options! {
        /// Drives body B at `velocity` metres a second relative to body A, with at most `max_force` newtons.
        linear_motor(velocity: impl Into<Vec2>, max_force: f32) => settings.linear_motor = LinearMotor { velocity: velocity.into(), max_force };
        /// Rotates body B at `velocity` radians a second relative to body A, with at most `max_torque` newton metres.
        angular_motor(velocity: f32, max_torque: f32) => settings.motor = Motor { speed: velocity, max_effort: max_torque };
        /// The spring that pulls the anchors together.
        linear_spring(hertz: f32, damping_ratio: f32) => settings.spring = Spring { hertz, damping_ratio };
        /// The spring that lines the frames up.
        angular_spring(hertz: f32, damping_ratio: f32) => settings.angular_spring = Spring { hertz, damping_ratio };
        /// The maximum force of the linear spring, in newtons: unlimited by default, if the spring is given.
        max_spring_force(force: f32) => settings.max_spring_force = Some(force);
        /// The maximum torque of the angular spring, in newton metres: unlimited by default, if the spring is given.
        max_spring_torque(torque: f32) => settings.max_spring_torque = Some(torque);
    }
}
