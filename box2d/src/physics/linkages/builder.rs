//! Gives each joint and each point of a contact its rows and terms.

use super::body::Body;
use super::bracing::Bracing;
use super::geometry::{Coordinate, Form, Gear, Geometry, Pair};
use super::inertia::{self, Branches, Welded};
use super::link::{Health, Link, Row};
use super::survey::Survey;
use super::term::{Axis, CLOSING, Law, Term};
use super::touch::Touch;
use crate::base::JointKind;
use crate::raw::JointExtras;
use crate::raw::c::{self, b2xFreedom, b2xLinkContact, b2xLinkJoint};
use std::f64::consts::TAU;

/// The weight of a rigid row, in masses of the whole linkage. Joints that hold a body twice over never quite agree, and
/// if they were stiffer, rounding would make them fight.
const STIFFNESS: f64 = 2000.0;
/// The greatest weight, in masses of the row's own bodies. It leaves those six digits.
const MOST_STIFFNESS: f64 = 1e10;
/// In radians: the most that closing an error turns a body in a sub-step.
const MOST_TURN: f64 = 0.2;
/// In metres: the least that an arm counts as.
const LEAST_ARM: f64 = 0.1;
/// In metres or radians: how far any motor can push a joint past its limit.
const MOST_OVERRUN: f64 = 0.002;

/// In metres: how far a contact gives under a steady load.
const DEEPEST: f64 = 0.002;

const MAIN: u8 = c::B2X_MAIN_IMPULSE as u8;
const MOTOR: u8 = c::B2X_MOTOR_IMPULSE as u8;
const LOWER: u8 = c::B2X_LOWER_IMPULSE as u8;
const UPPER: u8 = c::B2X_UPPER_IMPULSE as u8;

/// What all the joints of a linkage are built with.
pub struct Builder<'a> {
    pub h: f64,
    pub is_alone: bool,
    /// The linkage's mass and inertia.
    pub whole: [f64; 2],
    pub bodies: &'a [Body],
    pub terms: &'a mut Vec<Term>,
}

pub fn kind_of(joint: &b2xLinkJoint, extras: &JointExtras) -> JointKind {
    JointKind::from_row(if extras.kind == 0 { joint.type_ as u64 } else { extras.kind.into() })
}

/// What springs and servos need to know of the rest of their linkage.
pub struct Loads<'a> {
    pub survey: &'a Survey,
    pub welded: &'a mut Welded,
    pub branches: &'a mut Branches,
}

impl Loads<'_> {
    fn spring_give(&mut self, pair: &Pair, joint: &b2xLinkJoint, row: usize) -> f64 {
        let sides = self.welded.sides(&self.survey.members, pair);
        match row {
            2 if joint.freedoms[0].isHeld => inertia::hinge_give(pair, sides, joint.freedoms[2].target),
            2 => inertia::turning_give(sides),
            _ => inertia::linear_give(pair, sides, joint.freedoms[2].isHeld),
        }
    }
}

impl Builder<'_> {
    /// A link with no terms yet, which closes errors at no more than these speeds.
    fn link<G: Geometry<N>, const N: usize>(
        &self,
        id: i32,
        geometry: G,
        ends: [usize; N],
        top_speeds: [f64; 3],
    ) -> Link<G, N> {
        let rows = top_speeds
            .map(|top_speed| Row { axis: Axis { top_speed, ..Axis::default() }, coordinate: Coordinate::NONE });
        let mut link = Link {
            id,
            geometry,
            ends,
            blocks: [[None; N]; N],
            rows,
            is_round: false,
            first_loads: [1.0, 0.0],
            thresholds: [f64::INFINITY; 2],
            break_limits: [f64::INFINITY; 2],
            health: Health::Sound,
        };
        link.measure(self.bodies, self.h);
        for (Row { axis, coordinate }, whole) in link.rows.iter_mut().zip([0, 0, 1].map(|kind| self.whole[kind])) {
            for (entries, end) in coordinate.jacobian.iter().zip(ends) {
                let inverses = &self.bodies[end].inverse_masses;
                axis.give += (0..3).map(|way| entries[way] * entries[way] * inverses[way]).sum::<f64>();
            }
            // A gear's row has no one unit.
            let whole = if N == 2 { whole } else { STIFFNESS / axis.give };
            axis.rigid = (STIFFNESS * whole.max(1.0 / axis.give)).min(MOST_STIFFNESS / axis.give);
        }
        link
    }

    /// A joint's link with no terms yet. `arm` is the length that its errors are measured against.
    fn joint<G: Geometry<N>, const N: usize>(
        &self,
        id: i32,
        geometry: G,
        ends: [usize; N],
        joint: &b2xLinkJoint,
        extras: &JointExtras,
        arm: f64,
    ) -> Link<G, N> {
        let mut link = self.link(id, geometry, ends, [arm, arm, 1.0].map(|length| MOST_TURN * length / self.h));
        let impulse = |effort: f32| if effort < f32::MAX { self.h * f64::from(effort) } else { f64::INFINITY };
        (link.thresholds, link.break_limits) = (joint.thresholds.map(impulse), extras.breaks_at().map(impulse));
        link.rows.iter_mut().for_each(|row| self.tune(&mut row.axis, joint));
        link
    }

    pub fn touch(&mut self, id: i32, contact: &b2xLinkContact, point: usize, ends: [usize; 2]) -> Link<Touch, 2> {
        let mut link = self.link(id, Touch::new(contact, point, ends), ends, [contact.topSpeed.into(); 3]);
        let bearing = f64::from(contact.impulses.pushes[point]) / (f64::from(contact.rate) * DEEPEST);
        for (Row { axis, .. }, term) in link.rows.iter_mut().zip(Touch::terms(contact, point)) {
            // As stiff as the engine's would be, if the whole linkage were one body, and stiffer under a motor's force.
            let soft = axis.rigid * f64::from(contact.weight) / STIFFNESS;
            axis.rigid = soft.max(bearing).min(axis.rigid);
            (axis.rate, axis.tuned) = (contact.rate.into(), axis.rigid);
            self.fill(axis, |it, _| it.terms.extend(term));
        }
        link
    }

    fn tune(&self, axis: &mut Axis, joint: &b2xLinkJoint) {
        let is_default = (joint.hertz, joint.dampingRatio) == (c::B2X_RIGID_HERTZ as f32, c::B2X_RIGID_DAMPING as f32);
        (axis.rate, axis.tuned) = (CLOSING / self.h, axis.rigid);
        if joint.hertz == 0.0 {
            axis.rate = 0.0;
        } else if !is_default || self.is_alone {
            // Among joints that are solved one by one, a stiffer one would be unstable.
            let hertz = f64::from(joint.hertz).min(if self.is_alone { 0.25 / self.h } else { f64::INFINITY });
            let (swing, damping) = (TAU * hertz * self.h, 2.0 * f64::from(joint.dampingRatio));
            axis.rate = (swing / (damping + swing)).min(CLOSING) / self.h;
            axis.tuned = (swing * swing / (axis.rate * self.h * axis.give)).min(MOST_STIFFNESS / axis.give);
            axis.top_speed *= (axis.rigid / axis.tuned).max(1.0);
        }
    }

    /// Gives the axis the terms that `add` makes, unless its bodies cannot move that way.
    fn fill(&mut self, axis: &mut Axis, add: impl FnOnce(&mut Self, &mut Axis)) {
        let start = self.terms.len();
        if axis.give > 0.0 {
            add(self, axis);
        }
        axis.terms = start..self.terms.len();
    }

    fn add(&mut self, law: Law, slot: u8, bounds: [f64; 2], freedom: &b2xFreedom) {
        self.terms.push(Term::new(law, slot, bounds, freedom.impulses[slot as usize]));
    }

    pub fn gear(&mut self, id: i32, gear: Gear, joint: &b2xLinkJoint, extras: &JointExtras) -> Link<Gear, 4> {
        let [[a, b], [c, d]] = gear.joints.each_ref().map(|joint| joint.ends);
        let mut first_loads = [0.0_f64; 2];
        for (geared, share) in gear.joints.iter().zip([1.0, gear.ratio.abs()]) {
            let load = &mut first_loads[usize::from(matches!(geared.form, Form::Pivot { .. }))];
            *load = load.max(share);
        }
        let reach = gear.ratio.abs().min(1.0);
        let mut link = Link { first_loads, ..self.joint(id, gear, [a, b, c, d], joint, extras, reach) };
        for Row { axis, .. } in &mut link.rows {
            self.fill(axis, |it, _| it.add(Law::Hold { at: 0.0 }, MAIN, Term::UNBOUNDED, &joint.freedoms[0]));
        }
        link
    }

    pub fn pair(
        &mut self,
        id: i32,
        pair: Pair,
        joint: &b2xLinkJoint,
        extras: &JointExtras,
        mut loads: Loads,
    ) -> Link<Pair, 2> {
        let (form, ends, h) = (pair.form, pair.ends, self.h);
        let arm =
            |side: usize| if self.bodies[ends[side]].inverse_masses[2] > 0.0 { pair.arms[side].length() } else { 0.0 };
        let length = if matches!(form, Form::Rod) { joint.freedoms[0].target.min(1.0).into() } else { 0.0 };
        let arm = arm(0).max(arm(1)).max(length).max(LEAST_ARM);
        let mut link = self.joint(id, pair, ends, joint, extras, arm);
        link.is_round = matches!(kind_of(joint, extras), JointKind::Motor | JointKind::Friction);
        if let Form::Pulley { ratio, .. } = form {
            link.first_loads[0] = ratio.max(1.0);
        }
        let pair = &link.geometry;
        for (row, (Row { axis, .. }, freedom)) in link.rows.iter_mut().zip(&joint.freedoms).enumerate() {
            self.fill(axis, |it, axis| match (form, row) {
                (Form::Pulley { .. }, 0) => {
                    axis.limits[1] = extras.sum;
                    it.add(Law::Upper, MAIN, [f64::NEG_INFINITY, 0.0], freedom);
                }
                (Form::Rod | Form::Pulley { .. }, 1..) => {
                    it.add(Law::Brace(Bracing::new(0.25 / axis.give)), UPPER, Term::UNBOUNDED, freedom)
                }
                (Form::Grip { .. }, _) => {
                    let most = h * f64::from(extras.grips[row]);
                    it.add(Law::Motor { speed: 0.0 }, MOTOR, [-most, most], freedom);
                }
                _ if freedom.isHeld => it.add(Law::Hold { at: freedom.target.into() }, MAIN, Term::UNBOUNDED, freedom),
                _ => {
                    if freedom.hasSpring && (freedom.hertz > 0.0 || extras.has(JointExtras::STIFFNESS)) {
                        it.add_spring(freedom, extras, loads.spring_give(pair, joint, row));
                    }
                    if freedom.maxEffort > 0.0 || extras.has(JointExtras::WINCH) {
                        it.add_motor(axis, freedom, extras, || loads.branches.servo_load(loads.survey, pair));
                    }
                    if freedom.hasLimits {
                        axis.limits = freedom.limits.map(f64::from);
                        it.add(Law::Lower, LOWER, [0.0, f64::INFINITY], freedom);
                        it.add(Law::Upper, UPPER, [f64::NEG_INFINITY, 0.0], freedom);
                    }
                }
            });
        }
        link
    }

    fn add_spring(&mut self, freedom: &b2xFreedom, extras: &JointExtras, give: f64) {
        let [stiffness, damping] = if extras.has(JointExtras::STIFFNESS) {
            extras.spring.map(f64::from)
        } else {
            let rate = TAU * f64::from(freedom.hertz);
            // Makes up for the sub-steps, which slow a fast spring down.
            let swing = (rate * self.h).min(1.0);
            let quickened = rate * (1.0 + swing * swing / 12.0);
            [quickened * quickened / give, 2.0 * f64::from(freedom.dampingRatio) * rate / give]
        };
        if stiffness + damping > 0.0 && give > 0.0 {
            let law = Law::spring(stiffness, damping, freedom.target.into(), self.h * (stiffness * give).sqrt());
            self.add(law, MAIN, freedom.springRange.map(|force| self.h * f64::from(force)), freedom);
        }
    }

    fn add_motor(&mut self, axis: &mut Axis, freedom: &b2xFreedom, extras: &JointExtras, load: impl FnOnce() -> f64) {
        let (speed, mut most) = (f64::from(freedom.speed), self.h * f64::from(freedom.maxEffort));
        if freedom.hasLimits {
            most = most.min(axis.rigid * MOST_OVERRUN * CLOSING / self.h);
        }
        if extras.has(JointExtras::WINCH) {
            axis.winch = if freedom.hasLimits { speed } else { 0.0 };
            if axis.winch < 0.0 {
                self.add(Law::Winch, MOTOR, [-most, 0.0], freedom);
            }
        } else if extras.has(JointExtras::SERVO) {
            // The other half of its effort is left for its load's weight.
            let braking = 0.5 * most / (self.h * load());
            let law = Law::Servo { target: freedom.target.into(), speed: speed.abs(), braking };
            self.add(law, MOTOR, [-most, most], freedom);
        } else {
            self.add(Law::Motor { speed }, MOTOR, [-most, most], freedom);
        }
    }
}
