//! The coordinates of each kind of joint, and how they change as its bodies move.

use super::body::Body;
use crate::base::{JointKind, exact_angle, nearest_turn};
use crate::physics::vector::{Triple, Vector};
use crate::raw::c::{b2xLinkBody, b2xLinkJoint};

/// In metres. A rod that is shorter has no direction.
const NO_LENGTH: f64 = 1e-9;

/// In metres. A joint with a wider gap has been torn open.
const CLOSED: f64 = 0.1;

/// In radians a sub-step.
const WINDING: f64 = 0.5;

/// One way in which `N` bodies can move against each other.
#[derive(Clone, Copy)]
pub struct Coordinate<const N: usize> {
    pub value: f64,
    /// Its rate of change for each unit of each body's velocities.
    pub jacobian: [Triple; N],
    /// Its second derivative over a sub-step at the expected velocities.
    pub curvature: f64,
    /// How far an impulse along it pulls outwards from each body's centre.
    pub levers: [f64; N],
    /// For the swing of a rope or a rod: the rate at which its tension turns with it.
    pub bend: f64,
}

impl<const N: usize> Coordinate<N> {
    pub const NONE: Self = Self { value: 0.0, jacobian: [[0.0; 3]; N], curvature: 0.0, levers: [0.0; N], bend: 0.0 };
}

impl Coordinate<2> {
    pub const TURNING: Self = Self { jacobian: [[0.0, 0.0, -1.0], [0.0, 0.0, 1.0]], ..Self::NONE };
}

pub trait Geometry<const N: usize> {
    /// `h` is the length of a sub-step.
    fn measure(&self, bodies: &[Body], h: f64) -> [Coordinate<N>; 3];
}

#[derive(Clone, Copy)]
pub enum Form {
    /// The gap between the anchors along x and y, and the angle.
    Pivot { is_held: bool },
    /// The gap along and across an axis of body A, and the angle.
    Slider,
    /// The length, and the swing.
    Rod,
    /// The slip at body B's anchor along x and y, or along and across a tyre, and the angle.
    Grip { is_tyre: bool },
    /// The length of the rope, and the swing of each end. `drops` lead from the wheels to the bodies' centres.
    Pulley { drops: [Vector; 2], ratio: f64 },
}

/// Two joined bodies as they stood at the start of the step.
pub struct Pair {
    pub form: Form,
    pub ends: [usize; 2],
    /// From each body's centre to its anchor.
    pub arms: [Vector; 2],
    /// The x axis of each frame.
    pub axes: [Vector; 2],
    /// From body A's centre to body B's.
    pub span: Vector,
    pub angle: f64,
}

impl Pair {
    pub fn new(form: Form, joint: &b2xLinkJoint, ends: [usize; 2], [a, b]: [&b2xLinkBody; 2]) -> Self {
        let arm = |side: usize, body: &b2xLinkBody| {
            (Vector::from(joint.frames[side].p) - body.localCenter.into()).turned(body.rotation.into())
        };
        let axis = |side: usize, body: &b2xLinkBody| Vector::from(joint.frames[side].q).turned(body.rotation.into());
        let axes = [axis(0, a), axis(1, b)];
        let has_angle = matches!(form, Form::Pivot { .. } | Form::Slider) && joint.type_ != JointKind::Wheel as u32;
        let turn = axes[1].turned_back(axes[0]);
        let angle = if has_angle { exact_angle(turn.x, turn.y) } else { 0.0 };
        let span = Vector { x: b.x - a.x, y: b.y - a.y };
        Self { form, ends, arms: [arm(0, a), arm(1, b)], axes, span, angle: nearest_turn(angle, joint.roughAngle) }
    }

    #[inline]
    pub fn angle(&self, bodies: &[Body]) -> f64 {
        self.angle + bodies[self.ends[1]].angle - bodies[self.ends[0]].angle
    }
}

/// An anchor as it is now.
#[derive(Clone, Copy)]
struct Anchor {
    arm: Vector,
    /// From where the centre was at the start of the step.
    place: Vector,
    velocity: Vector,
    /// The steady one that would take it as far round in a sub-step.
    acceleration: Vector,
}

impl Anchor {
    #[inline(always)]
    fn new(body: &Body, arm: Vector, h: f64) -> Self {
        let (arm, [x, y, spin]) = (arm.turned(body.turn), body.expected);
        let velocity = Vector { x, y } + arm.perp() * spin;
        let turn = h * spin;
        let inwards = 1.0 - (turn * turn).min(1.0) * (1.0 / 12.0);
        let acceleration = (arm * inwards + arm.perp() * (turn * (1.0 / 3.0))) * (-spin * spin);
        Self { arm, place: body.offset + arm, velocity, acceleration }
    }
}

#[inline(always)]
fn pushing(direction: Vector, arm: Vector) -> Triple {
    [direction.x, direction.y, arm.cross(direction)]
}

/// A coordinate that an impulse on body B in this direction raises.
#[inline(always)]
pub fn along(direction: Vector, arms: [Vector; 2], value: f64, curvature: f64) -> Coordinate<2> {
    let jacobian = [pushing(-direction, arms[0]), pushing(direction, arms[1])];
    Coordinate { value, jacobian, curvature, levers: [-direction.dot(arms[0]), direction.dot(arms[1])], bend: 0.0 }
}

/// The length and the swing of a line, whose end has this velocity and acceleration against its start.
#[inline(always)]
fn strand(line: Vector, velocity: Vector, acceleration: Vector, arms: [Vector; 2]) -> [Coordinate<2>; 2] {
    let length = line.length();
    let (direction, bend) = if length > NO_LENGTH { (line * (1.0 / length), 1.0 / length) } else { (Vector::X, 0.0) };
    let swing = direction.cross(velocity);
    let curvature = direction.dot(acceleration) + swing * swing * bend;
    [along(direction, arms, length, curvature), Coordinate { bend, ..along(direction.perp(), arms, 0.0, 0.0) }]
}

impl Geometry<2> for Pair {
    #[inline(always)]
    fn measure(&self, bodies: &[Body], h: f64) -> [Coordinate<2>; 3] {
        let (body_a, body_b) = (&bodies[self.ends[0]], &bodies[self.ends[1]]);
        let (a, b) = (Anchor::new(body_a, self.arms[0], h), Anchor::new(body_b, self.arms[1], h));
        let (gap, velocity) = (self.span + (b.place - a.place), b.velocity - a.velocity);
        let (arms, acceleration) = ([a.arm, b.arm], b.acceleration - a.acceleration);
        let angle = Coordinate { value: self.angle(bodies), ..Coordinate::TURNING };
        match self.form {
            Form::Pivot { is_held } => {
                // Pushing both at one point keeps their angular momentum, despite the least gap.
                // The gap would wind round with a fast body, so it goes into the slower one's arm.
                let [spin_a, spin_b] = [body_a.expected[2].abs(), body_b.expected[2].abs()];
                let is_closed = is_held && gap.dot(gap) < CLOSED * CLOSED && spin_a.min(spin_b) * h < WINDING;
                let arms = match (is_closed && body_a.is_dynamic && body_b.is_dynamic, spin_a < spin_b) {
                    (false, _) => arms,
                    (true, true) => [a.arm + gap, b.arm],
                    (true, false) => [a.arm, b.arm - gap],
                };
                [along(Vector::X, arms, gap.x, acceleration.x), along(Vector::Y, arms, gap.y, acceleration.y), angle]
            }
            Form::Slider => {
                let (axis, spin) = (self.axes[0].turned(body_a.turn), body_a.expected[2]);
                let slide = |way: Vector| {
                    let turning = 2.0 * spin * way.cross(velocity) - spin * spin * way.dot(gap);
                    along(way, [a.arm + gap, b.arm], way.dot(gap), way.dot(acceleration) + turning)
                };
                [slide(axis), slide(axis.perp()), angle]
            }
            Form::Rod => {
                let [length, swing] = strand(gap, velocity, acceleration, arms);
                [length, swing, Coordinate::NONE]
            }
            Form::Grip { is_tyre } => {
                let axis = if is_tyre { self.axes[1].turned(body_b.turn) } else { Vector::X };
                let (arms, spin) = ([a.arm + gap, b.arm], body_a.expected[2]);
                let slip = |way: Vector| along(way, arms, 0.0, way.dot(b.acceleration + arms[0] * (spin * spin)));
                [slip(axis), slip(axis.perp()), angle]
            }
            Form::Pulley { drops, ratio } => pulley([a, b], drops, ratio),
        }
    }
}

fn pulley(anchors: [Anchor; 2], drops: [Vector; 2], ratio: f64) -> [Coordinate<2>; 3] {
    let mut coordinates = [Coordinate::NONE; 3];
    for (side, share) in [(0, 1.0), (1, ratio)] {
        let Anchor { arm, place, velocity, acceleration } = anchors[side];
        let [length, swing] = strand(drops[side] + place, velocity, acceleration, [arm; 2]);
        let rope = &mut coordinates[0];
        rope.value += share * length.value;
        rope.curvature += share * length.curvature;
        rope.jacobian[side] = length.jacobian[1].map(|entry| share * entry);
        rope.levers[side] = share * length.levers[1];
        coordinates[1 + side].jacobian[side] = swing.jacobian[1];
        coordinates[1 + side].bend = share * swing.bend;
    }
    coordinates
}

/// Two hinges or sliders, whose coordinates keep a sum.
pub struct Gear {
    pub joints: [Pair; 2],
    pub ratio: f64,
    pub sum: f64,
}

impl Geometry<4> for Gear {
    fn measure(&self, bodies: &[Body], h: f64) -> [Coordinate<4>; 3] {
        let mut sum = Coordinate { value: -self.sum, ..Coordinate::NONE };
        for (side, share) in [(0, 1.0), (1, self.ratio)] {
            let joint = &self.joints[side];
            let [slide, _, angle] = joint.measure(bodies, h);
            let part = if matches!(joint.form, Form::Slider) { slide } else { angle };
            sum.value += share * part.value;
            sum.curvature += share * part.curvature;
            for end in 0..2 {
                sum.jacobian[2 * side + end] = part.jacobian[end].map(|entry| share * entry);
            }
        }
        [sum, Coordinate::NONE, Coordinate::NONE]
    }
}
