//! The options of joints, and the values that they take in definitions and setters alike.

use crate::base::check::{self, FINITE, LOCAL, NON_NEGATIVE, Range};
use crate::base::limits::MAX_LOCAL;
use crate::base::{Error, JointId, JointKind, Position, Result, Rotation, Transform, Vec2, WorldTransform};
use crate::raw::{JointExtras, c, defaults};

const MAX_ANGLE: f32 = 0.99 * c::B2_PI;
/// With upstream's step, whose hinges count no turns.
pub(super) const ANGLE_LIMIT: Range = Range::new(-MAX_ANGLE, MAX_ANGLE);
pub const LENGTH: Range = Range::new(0.0, c::B2_HUGE);
/// Of a pulley, and of a gear but for its sign.
pub const RATIO: Range = Range::new(1e-6, 1e6);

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
pub struct Stiffness {
    pub stiffness: f32,
    pub damping: f32,
}

impl Stiffness {
    pub fn check(self) -> Result<()> {
        NON_NEGATIVE.check("stiffness", self.stiffness)?;
        NON_NEGATIVE.check("damping", self.damping).map(drop)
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
    Stiffness { stiffness: f32, damping }
    Interval { lower: f32, upper }
    Motor { speed: f32, max_effort }
    LinearMotor { velocity: Vec2, max_force }
}

/// The options of all kinds together. Each kind's methods reach only those that it has.
///
/// What is `None` was not given, and its default depends on the rest.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Settings {
    pub(crate) tag: u64,
    pub(crate) local_anchor_a: Option<Vec2>,
    pub(crate) local_anchor_b: Option<Vec2>,
    pub(crate) local_rotation_a: Option<Rotation>,
    pub(crate) local_rotation_b: Option<Rotation>,
    pub(crate) anchor_a: Option<Position>,
    pub(crate) anchor_b: Option<Position>,
    pub(crate) axis: Option<Vec2>,
    pub(crate) collide_connected: bool,
    pub(crate) force_threshold: f32,
    pub(crate) torque_threshold: f32,
    pub(crate) constraint_tuning: Spring,
    pub(crate) draw_scale: f32,
    pub(crate) spring_enabled: Option<bool>,
    /// The linear one, where there are two.
    pub(crate) spring: Spring,
    pub(crate) angular_spring: Spring,
    pub(crate) target: f32,
    pub(crate) length: Option<f32>,
    pub(crate) spring_force_range: Interval,
    pub(crate) max_spring_force: Option<f32>,
    pub(crate) max_spring_torque: Option<f32>,
    pub(crate) limits_enabled: bool,
    pub(crate) limits: Interval,
    pub(crate) motor_enabled: bool,
    /// The angular one, where there are two.
    pub(crate) motor: Motor,
    pub(crate) linear_motor: LinearMotor,
    pub(crate) break_force: f32,
    pub(crate) break_torque: f32,
    /// In place of `spring`.
    pub(crate) stiffness: Option<Stiffness>,
    /// Whether the motor is one.
    pub(crate) servo: bool,
    pub(crate) winch: bool,
    pub(crate) turns: i32,
    pub(crate) ratio: f32,
    pub(crate) joint_a: Option<JointId>,
    pub(crate) joint_b: Option<JointId>,
    pub(crate) over_a: Option<Position>,
    pub(crate) over_b: Option<Position>,
    pub(crate) max_force: f32,
    pub(crate) max_side_force: Option<f32>,
    pub(crate) max_torque: f32,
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
            break_force: f32::MAX,
            break_torque: f32::MAX,
            ratio: 1.0,
            // The ground may have walls, and the two ends of a rope may meet.
            collide_connected: matches!(kind, JointKind::Pulley | JointKind::Friction),
            ..Self::default()
        };
        match kind {
            JointKind::Distance => {
                Self { limits: Interval { lower: distance.minLength, upper: distance.maxLength }, ..common }
            }
            JointKind::Wheel => {
                let wheel = defaults::wheel_joint();
                let spring = Spring { hertz: wheel.hertz, damping_ratio: wheel.dampingRatio };
                Self { spring, ..common }
            }
            _ => common,
        }
    }

    /// Gives upstream's default to each option whose default differs from it.
    pub(crate) fn take_upstream_defaults(&mut self, kind: JointKind) {
        if self.lacks_anchor(kind) {
            self.local_anchor_a = Some(Vec2::ZERO);
        }
        match kind {
            JointKind::Wheel if self.axis.is_none() => _ = self.local_rotation_a.get_or_insert_default(),
            JointKind::Distance => {
                self.spring_enabled.get_or_insert(false);
                if self.anchor_a.or(self.anchor_b).is_none() {
                    self.length.get_or_insert(defaults::distance_joint().length);
                }
            }
            JointKind::Motor => {
                self.max_spring_force.get_or_insert(0.0);
                self.max_spring_torque.get_or_insert(0.0);
            }
            _ => {}
        }
    }

    /// Whether the joint holds two anchors together, and was given neither.
    pub(crate) fn lacks_anchor(&self, kind: JointKind) -> bool {
        kind.holds_together()
            && kind != JointKind::Distance
            && self.anchor_a.or(self.anchor_b).is_none()
            && self.local_anchor_a.or(self.local_anchor_b).is_none()
    }

    pub(crate) fn has_spring(&self, kind: JointKind) -> bool {
        // With its spring off, a distance joint is a rod that heeds neither limits nor motor. One of 0 Hz has no force.
        let must_give = kind == JointKind::Distance && (self.limits_enabled || self.motor_enabled);
        self.spring_enabled.unwrap_or(must_give || kind == JointKind::Wheel)
    }

    /// The greatest force and torque of a motor joint's springs.
    pub(crate) fn spring_efforts(&self) -> [f32; 2] {
        let unlimited = |spring: Spring| if spring.hertz > 0.0 { f32::MAX } else { 0.0 };
        [
            self.max_spring_force.unwrap_or(unlimited(self.spring)),
            self.max_spring_torque.unwrap_or(unlimited(self.angular_spring)),
        ]
    }

    /// Checks every option, and gives the joint's frames and length for bodies with these poses.
    pub(crate) fn placed(&self, kind: JointKind, poses: [WorldTransform; 2]) -> Result<([Transform; 2], f32)> {
        self.check(kind)?;
        let frames = self.frames(kind, poses)?;
        let length =
            if kind == JointKind::Pulley { self.rope_length(poses, frames)? } else { self.length(poses, frames) };
        if matches!(kind, JointKind::Distance | JointKind::Pulley) {
            LENGTH.check("length", length)?;
        }
        Ok((frames, length))
    }

    /// Refuses what only the default step can do.
    pub(crate) fn check_for_upstream(&self, kind: JointKind) -> Result<()> {
        if kind == JointKind::Revolute {
            ANGLE_LIMIT.check_interval("limits", self.limits.lower, self.limits.upper)?;
        }
        let options = [
            ("a gear joint", kind == JointKind::Gear),
            ("a pulley joint", kind == JointKind::Pulley),
            ("a friction joint", kind == JointKind::Friction),
            ("`break_force`", self.break_force != f32::MAX),
            ("`break_torque`", self.break_torque != f32::MAX),
            ("`stiffness`", self.stiffness.is_some()),
            ("`servo`", self.servo),
            ("`winch`", self.winch),
            ("`turns`", self.turns != 0),
        ];
        options.into_iter().find(|(_, is_used)| *is_used).map_or(Ok(()), |(what, _)| Err(needs_default_step(what)))
    }

    /// Of a joint whose `length` is this. A gear's joints and sum are left out.
    pub(super) fn extras(&self, kind: JointKind, length: f32) -> JointExtras {
        let mut extras = JointExtras::default();
        extras.set_breaks_at([self.break_force, self.break_torque]);
        extras.set_stiffness(self.stiffness.map(|it| [it.stiffness, it.damping]));
        extras.set(JointExtras::SERVO, self.servo);
        extras.set(JointExtras::WINCH, self.winch);
        let wheels = [self.over_a, self.over_b].map(|wheel| wheel.map_or([0.0; 2], |Position { x, y }| [x, y]));
        let grips = [self.max_force, self.max_side_force.unwrap_or(self.max_force), self.max_torque];
        let part = JointExtras { kind: kind as u32, ..extras };
        match kind {
            JointKind::Gear => JointExtras { ratio: self.ratio, ..part },
            JointKind::Pulley => JointExtras { ratio: self.ratio, sum: length.into(), wheels, ..part },
            JointKind::Friction => JointExtras { grips, ..part },
            _ => extras,
        }
    }

    fn check(&self, kind: JointKind) -> Result<()> {
        let has_two_springs = matches!(kind, JointKind::Weld | JointKind::Motor);
        let (limits, target) = match kind {
            JointKind::Revolute => (FINITE, "target_angle"),
            JointKind::Distance => (NON_NEGATIVE, "length"),
            _ => (FINITE, "target_translation"),
        };
        let (speed, max_effort) = match kind {
            JointKind::Motor => ("angular_motor.velocity", "angular_motor.max_torque"),
            _ if self.servo => ("servo.max_speed", "servo.max_effort"),
            _ if self.winch => ("winch.speed", "winch.max_force"),
            _ => ("motor.speed", "motor.max_effort"),
        };
        self.constraint_tuning.check("constraint_tuning")?;
        self.spring.check(if has_two_springs { "linear_spring" } else { "spring" })?;
        self.angular_spring.check("angular_spring")?;
        limits.check_interval("limits", self.limits.lower, self.limits.upper)?;
        FINITE.check_interval("spring_force_range", self.spring_force_range.lower, self.spring_force_range.upper)?;
        FINITE.check(target, self.target)?;
        FINITE.check(speed, self.motor.speed)?;
        self.stiffness.map_or(Ok(()), Stiffness::check)?;
        if !RATIO.contains(if kind == JointKind::Gear { self.ratio.abs() } else { self.ratio }) {
            let sign = if kind == JointKind::Gear { ", or the negative of that" } else { "" };
            return Err(invalid!("`ratio` is {:?}, but must be from 1e-6 to 1e6{sign}", self.ratio));
        }
        FINITE.check_vec("linear_motor.velocity", self.linear_motor.velocity)?;
        let [max_spring_force, max_spring_torque] = self.spring_efforts();
        let amounts = [
            ("force_threshold", self.force_threshold),
            ("torque_threshold", self.torque_threshold),
            ("break_force", self.break_force),
            ("break_torque", self.break_torque),
            ("max_force", self.max_force),
            ("max_side_force", self.max_side_force.unwrap_or_default()),
            ("max_torque", self.max_torque),
            ("draw_scale", self.draw_scale),
            ("max_spring_force", max_spring_force),
            ("max_spring_torque", max_spring_torque),
            ("linear_motor.max_force", self.linear_motor.max_force),
            (max_effort, self.motor.max_effort),
        ];
        amounts.into_iter().try_for_each(|(field, amount)| NON_NEGATIVE.check(field, amount).map(drop))
    }

    /// The local frames, with what was given in the world worked in.
    fn frames(&self, kind: JointKind, [pose_a, pose_b]: [WorldTransform; 2]) -> Result<[Transform; 2]> {
        let along_y = check::direction("axis", Vec2::Y)?;
        let rotation_a =
            self.local_rotation_a.unwrap_or(if kind == JointKind::Wheel { along_y } else { Rotation::IDENTITY });
        let a = Transform::new(self.local_anchor_a.unwrap_or_default(), rotation_a);
        let b = Transform::new(self.local_anchor_b.unwrap_or_default(), self.local_rotation_b.unwrap_or_default());
        let (mut a, mut b) = (LOCAL.check_frame("local_frame_a", a)?, LOCAL.check_frame("local_frame_b", b)?);
        if kind == JointKind::Friction {
            // It acts on the ground wherever body B is.
            if let Some(axis) = self.axis {
                b.rotation = pose_b.rotation.inverse() * check::direction("axis", axis)?;
            }
            b.translation = self.anchor_b.map_or(Ok(b.translation), |anchor| local_anchor(anchor, pose_b, 'B'))?;
            return Ok([a, b]);
        }
        if let Some(axis) = self.axis {
            a.rotation = pose_a.rotation.inverse() * check::direction("axis", axis)?;
        }
        let lacks_anchor = self.lacks_anchor(kind);
        if let Some(anchor) = self.anchor_a.or(lacks_anchor.then_some(pose_b.position)) {
            a.translation = local_anchor(anchor, pose_a, 'A')?;
        }
        if let Some(anchor) = self.anchor_b {
            b.translation = local_anchor(anchor, pose_b, 'B')?;
        }
        if self.anchor_b.is_some() || self.axis.is_some() || (lacks_anchor && self.local_rotation_b.is_none()) {
            b.rotation = pose_b.rotation.inverse() * pose_a.rotation * a.rotation;
        }
        Ok([a, b])
    }

    fn rope_length(&self, poses: [WorldTransform; 2], frames: [Transform; 2]) -> Result<f32> {
        let Some(wheels) = self.over_a.zip(self.over_b) else {
            return Err(invalid!("a pulley needs `over`, the places of its two wheels"));
        };
        let wheels = [check::position("over", wheels.0)?, check::position("over", wheels.1)?];
        let [a, b] = [0, 1].map(|side| poses[side].transform_point(frames[side].translation).distance(wheels[side]));
        Ok(self.length.unwrap_or((a + f64::from(self.ratio) * b) as f32))
    }

    fn length(&self, poses: [WorldTransform; 2], frames: [Transform; 2]) -> f32 {
        if let Some(length) = self.length {
            return length;
        }
        let [a, b] = [0, 1].map(|side| poses[side].transform_point(frames[side].translation));
        // Bodies that lie on one spot have yet to be placed.
        let is_placed = a != b || self.anchor_a.or(self.anchor_b).is_some();
        let length = if is_placed { a.distance(b) as f32 } else { defaults::distance_joint().length };
        // Between equal limits the engine holds the joint at its length.
        let is_rope = self.limits_enabled && self.spring_enabled.is_none();
        if is_rope { length.clamp(self.limits.lower, self.limits.upper).min(c::B2_HUGE) } else { length }
    }
}

pub(super) fn needs_default_step(what: &str) -> Error {
    invalid!("{what} needs the default step, but this world has `upstream_step`")
}

fn local_anchor(anchor: Position, pose: WorldTransform, side: char) -> Result<Vec2> {
    let local = pose.inverse_transform_point(check::point("anchor", anchor)?);
    LOCAL.check_vec("anchor", local).map_err(|_| {
        let (Position { x, y }, away) = (anchor, anchor.distance(pose.position));
        invalid!("`anchor` is ({x:?}, {y:?}), {away:.0} m from body {side}, but must be within {MAX_LOCAL} m of it")
    })
}
