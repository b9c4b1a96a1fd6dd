//! The options of joints, and the values that they take in definitions and setters alike.

use crate::base::check::{self, FINITE, LOCAL, NON_NEGATIVE, Range};
use crate::base::limits::MAX_LOCAL;
use crate::base::{JointKind, Position, Result, Transform, Vec2, WorldTransform};
use crate::raw::{c, defaults};

const MAX_ANGLE: f32 = 0.99 * c::B2_PI;
pub(super) const ANGLE_LIMIT: Range = Range::new(-MAX_ANGLE, MAX_ANGLE);
pub(super) const LENGTH: Range = Range::new(0.0, c::B2_HUGE);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Spring {
    pub hertz: f32,
    pub damping_ratio: f32,
}

impl Spring {
    pub fn check(self, field: &str) -> Result<()> {
        NON_NEGATIVE.check_vec(field, [self.hertz, self.damping_ratio]).map(drop)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Interval {
    pub lower: f32,
    pub upper: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Motor {
    pub speed: f32,
    /// A force or a torque.
    pub max_effort: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct LinearMotor {
    pub velocity: Vec2,
    pub max_force: f32,
}

/// The public getters and scene files give each of these as a pair.
macro_rules! pairs {
    ($($name:ident { $a:ident: $first:ty, $b:ident })*) => {$(
        impl From<($first, f32)> for $name {
            fn from(($a, $b): ($first, f32)) -> Self {
                Self { $a, $b }
            }
        }

        impl $name {
            #[cfg(feature = "serde")]
            pub fn pair(self) -> ($first, f32) {
                (self.$a, self.$b)
            }
        }
    )*};
}
pairs! {
    Spring { hertz: f32, damping_ratio }
    Interval { lower: f32, upper }
    Motor { speed: f32, max_effort }
    LinearMotor { velocity: Vec2, max_force }
}

/// The options of all kinds together. Each kind's methods reach only those that it has.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Settings {
    pub(crate) tag: u64,
    pub(crate) frame_a: Transform,
    pub(crate) frame_b: Transform,
    pub(crate) anchor_a: Option<Position>,
    pub(crate) anchor_b: Option<Position>,
    pub(crate) axis: Option<Vec2>,
    pub(crate) collide_connected: bool,
    pub(crate) force_threshold: f32,
    pub(crate) torque_threshold: f32,
    pub(crate) constraint_tuning: Spring,
    pub(crate) draw_scale: f32,
    pub(crate) spring_enabled: bool,
    /// The linear one, where there are two.
    pub(crate) spring: Spring,
    pub(crate) angular_spring: Spring,
    pub(crate) target: f32,
    pub(crate) length: Option<f32>,
    pub(crate) spring_force_range: Interval,
    pub(crate) max_spring_force: f32,
    pub(crate) max_spring_torque: f32,
    pub(crate) limits_enabled: bool,
    pub(crate) limits: Interval,
    pub(crate) motor_enabled: bool,
    /// The angular one, where there are two.
    pub(crate) motor: Motor,
    pub(crate) linear_motor: LinearMotor,
}

impl Settings {
    pub(crate) fn new(kind: JointKind) -> Self {
        let distance = defaults::distance_joint();
        let base = distance.base;
        let common = Self {
            force_threshold: base.forceThreshold,
            torque_threshold: base.torqueThreshold,
            constraint_tuning: Spring { hertz: base.constraintHertz, damping_ratio: base.constraintDampingRatio },
            draw_scale: base.drawScale,
            spring_force_range: Interval { lower: distance.lowerSpringForce, upper: distance.upperSpringForce },
            ..Self::default()
        };
        match kind {
            JointKind::Distance => {
                Self { limits: Interval { lower: distance.minLength, upper: distance.maxLength }, ..common }
            }
            JointKind::Wheel => {
                let wheel = defaults::wheel_joint();
                let spring = Spring { hertz: wheel.hertz, damping_ratio: wheel.dampingRatio };
                Self { spring_enabled: wheel.enableSpring, spring, ..common }
            }
            _ => common,
        }
    }

    /// Checks every option, and gives the joint's frames and length for bodies with these poses.
    pub(crate) fn placed(&self, kind: JointKind, poses: [WorldTransform; 2]) -> Result<([Transform; 2], f32)> {
        self.check(kind)?;
        let frames = self.frames(poses)?;
        let length = self.length(poses, frames);
        if kind == JointKind::Distance {
            LENGTH.check("length", length)?;
        }
        Ok((frames, length))
    }

    fn check(&self, kind: JointKind) -> Result<()> {
        let has_two_springs = matches!(kind, JointKind::Weld | JointKind::Motor);
        let (limits, target) = match kind {
            JointKind::Revolute => (ANGLE_LIMIT, "target_angle"),
            JointKind::Distance => (NON_NEGATIVE, "length"),
            _ => (FINITE, "target_translation"),
        };
        let (speed, max_effort) = match kind {
            JointKind::Motor => ("angular_motor.velocity", "angular_motor.max_torque"),
            _ => ("motor.speed", "motor.max_effort"),
        };
        self.constraint_tuning.check("constraint_tuning")?;
        self.spring.check(if has_two_springs { "linear_spring" } else { "spring" })?;
        self.angular_spring.check("angular_spring")?;
        limits.check_interval("limits", self.limits.lower, self.limits.upper)?;
        FINITE.check_interval("spring_force_range", self.spring_force_range.lower, self.spring_force_range.upper)?;
        FINITE.check(target, self.target)?;
        FINITE.check(speed, self.motor.speed)?;
        FINITE.check_vec("linear_motor.velocity", self.linear_motor.velocity)?;
        let amounts = [
            ("force_threshold", self.force_threshold),
            ("torque_threshold", self.torque_threshold),
            ("draw_scale", self.draw_scale),
            ("max_spring_force", self.max_spring_force),
            ("max_spring_torque", self.max_spring_torque),
            ("linear_motor.max_force", self.linear_motor.max_force),
            (max_effort, self.motor.max_effort),
        ];
        amounts.into_iter().try_for_each(|(field, amount)| NON_NEGATIVE.check(field, amount).map(drop))
    }

    /// The local frames, with what was given in the world worked in.
    fn frames(&self, [pose_a, pose_b]: [WorldTransform; 2]) -> Result<[Transform; 2]> {
        let mut a = LOCAL.check_frame("local_frame_a", self.frame_a)?;
        let mut b = LOCAL.check_frame("local_frame_b", self.frame_b)?;
        if let Some(axis) = self.axis {
            a.rotation = pose_a.rotation.inverse() * check::direction("axis", axis)?;
        }
        if let Some(anchor) = self.anchor_a {
            a.translation = local_anchor(anchor, pose_a, 'A')?;
        }
        if let Some(anchor) = self.anchor_b {
            b.translation = local_anchor(anchor, pose_b, 'B')?;
        }
        if self.anchor_b.is_some() || self.axis.is_some() {
            b.rotation = pose_b.rotation.inverse() * pose_a.rotation * a.rotation;
        }
        Ok([a, b])
    }

    fn length(&self, poses: [WorldTransform; 2], frames: [Transform; 2]) -> f32 {
        self.length.unwrap_or_else(|| {
            let [a, b] = [0, 1].map(|side| poses[side].transform_point(frames[side].translation));
            let in_world = self.anchor_a.or(self.anchor_b).is_some();
            if in_world { a.distance(b) as f32 } else { defaults::distance_joint().length }
        })
    }
}

fn local_anchor(anchor: Position, pose: WorldTransform, side: char) -> Result<Vec2> {
    let local = pose.inverse_transform_point(check::point("anchor", anchor)?);
    LOCAL.check_vec("anchor", local).map_err(|_| {
        let (Position { x, y }, away) = (anchor, anchor.distance(pose.position));
        invalid!("`anchor` is ({x:?}, {y:?}), {away:.0} m from body {side}, but must be within {MAX_LOCAL} m of it")
    })
}
