//! The impulses of one bounce.
//!
//! The two bodies first press together until they no longer approach, and so do whatever holds them: joints, and
//! contacts that bear a load or do not bounce. The restitution then gives back its share of all those impulses. That cannot add energy.

use super::approach::{Meeting, points_of};
use super::flight::{Flight, Flights, Motion};
use crate::base::Vec2;
use crate::raw::{ImpactStep, c};

/// A heap is followed this far. The solver passes the blow on from there.
const MOST_BODIES: usize = 24;
const MOST_ROWS: usize = 96;
const MOST_ROUNDS: usize = 64;
/// In metres. Points that are this near take part.
const NEAR: f32 = 1e-3;
const NONE: i32 = c::B2_NULL_INDEX;

/// One way in which two bodies push each other.
#[derive(Clone, Copy)]
struct Row {
    /// Places in [`Bounce::members`].
    ends: [usize; 2],
    axis: Vec2,
    arms: [f32; 2],
    /// The speed along it that is to be undone. It is negative where the bodies approach.
    speed: f32,
    least_impulse: f32,
    most_impulse: f32,
    impulse: f32,
}

pub struct Member {
    /// A place in [`Flights::all`].
    pub place: usize,
    pub change: Motion,
    motion: Motion,
    inverse_mass: Vec2,
    inverse_inertia: f32,
    is_held: bool,
}

#[derive(Default)]
pub struct Bounce {
    /// The two that meet, then those that hold them.
    pub members: Vec<Member>,
    rows: Vec<Row>,
    is_cut_short: bool,
}

impl Row {
    fn at(ends: [usize; 2], axis: Vec2, point: &c::b2xGapPoint) -> Self {
        let arms = point.arms.map(|arm| Vec2::from_raw(arm).cross(axis));
        Self { ends, axis, arms, speed: 0.0, least_impulse: 0.0, most_impulse: f32::INFINITY, impulse: 0.0 }
    }

    fn along(&self, members: &[Member], motion: impl Fn(&Member) -> Motion) -> f32 {
        let (a, b) = (motion(&members[self.ends[0]]), motion(&members[self.ends[1]]));
        (b.velocity - a.velocity).dot(self.axis) + b.spin * self.arms[1] - a.spin * self.arms[0]
    }

    /// What a unit of impulse does to one end.
    fn response(&self, members: &[Member], side: usize) -> Motion {
        let Member { inverse_mass, inverse_inertia, .. } = members[self.ends[side]];
        let velocity = Vec2::new(inverse_mass.x * self.axis.x, inverse_mass.y * self.axis.y);
        Motion { velocity, spin: inverse_inertia * self.arms[side] }
    }

    /// Brings its speed to zero, as far as these limits on its impulse allow. Returns how much the speed changed.
    fn relax(&mut self, members: &mut [Member], least: f32, most: f32) -> f32 {
        let responses = [self.response(members, 0), self.response(members, 1)];
        let give = (responses[0].velocity + responses[1].velocity).dot(self.axis)
            + responses[0].spin * self.arms[0]
            + responses[1].spin * self.arms[1];
        if give <= 0.0 {
            return 0.0;
        }
        let wanted = self.impulse - (self.speed + self.along(members, |it| it.change)) / give;
        let gain = wanted.max(least).min(most) - self.impulse;
        self.impulse += gain;
        for (side, gain) in [-gain, gain].into_iter().enumerate() {
            let change = &mut members[self.ends[side]].change;
            change.velocity += responses[side].velocity * gain;
            change.spin += responses[side].spin * gain;
        }
        (gain * give).abs()
    }
}

impl Bounce {
    /// Leaves the outcome in `members`, and returns the impulse between the two shapes, in N·s. It is 0 if none is fit.
    pub fn solve(
        &mut self,
        step: &ImpactStep,
        flights: &mut Flights,
        contact: i32,
        meeting: &Meeting,
        speed: f32,
    ) -> f32 {
        let (pair, Meeting { time, gap }) = (step.pair(contact), *meeting);
        self.members.clear();
        self.rows.clear();
        self.is_cut_short = false;
        for body in pair.bodies {
            self.member(step, flights, body, time);
        }
        let normal = Vec2::from_raw(gap.normal);
        let near = || points_of(&gap).iter().filter(|point| point.separation < NEAR);
        for point in near() {
            let mut row = Row::at([0, 1], normal, point);
            row.speed = row.along(&self.members, |it| it.motion);
            self.rows.push(row);
        }
        let own_rows = self.rows.len();
        let mut next = 0;
        while next < self.members.len() {
            self.add_holds(step, flights, next, contact, time);
            next += 1;
        }

        self.press(speed);
        self.give_back(pair.restitution);
        for (index, point) in near().enumerate().filter(|_| pair.friction > 0.0) {
            let limit = pair.friction * self.rows[index].impulse;
            let mut row = Row::at([0, 1], -normal.perp(), point);
            row.speed = row.along(&self.members, |it| it.motion) - pair.tangentSpeed;
            row.relax(&mut self.members, -limit, limit);
            self.rows.push(row);
        }
        if pair.friction > 0.0 && self.rows.len() > 2 {
            self.rub(own_rows, near().count(), pair.friction, speed);
        }
        for Member { motion, change, .. } in &mut self.members {
            let speed = (motion.velocity + change.velocity).length();
            if !(speed.is_finite() && change.spin.abs() < c::B2_HUGE) {
                return 0.0;
            }
            if speed > step.speed_limit && *change != Motion::default() {
                change.velocity = (motion.velocity + change.velocity) * (step.speed_limit / speed) - motion.velocity;
            }
        }
        self.rows[..own_rows].iter().map(|row| row.impulse).sum()
    }

    /// Whether the member's new way is known. One that leans on what was left out is stopped by the solver.
    pub fn knows_way_of(&self, member: &Member) -> bool {
        !(self.is_cut_short && member.is_held)
    }

    fn member(&mut self, step: &ImpactStep, flights: &mut Flights, body: i32, time: f32) -> Option<usize> {
        let place = flights.place(step, body);
        if let Some(index) = self.members.iter().position(|member| member.place == place) {
            return Some(index);
        }
        let flight: &Flight = &flights.all[place];
        if self.members.len() == MOST_BODIES || flight.bounces >= super::MOST_BOUNCES {
            return None;
        }
        self.members.push(Member {
            place,
            change: Motion::default(),
            motion: flight.motion(time),
            inverse_mass: Vec2::from_raw(flight.start.inverseMass),
            inverse_inertia: flight.start.inverseInertia,
            is_held: false,
        });
        Some(self.members.len() - 1)
    }

    /// The ends of a joint or a contact of the member `own`, unless its rows have been added or there is no room for them.
    fn ends(
        &mut self,
        step: &ImpactStep,
        flights: &mut Flights,
        own: usize,
        bodies: [i32; 2],
        time: f32,
    ) -> Option<[usize; 2]> {
        self.members[own].is_held = true;
        let (Some(a), Some(b), true) = (
            self.member(step, flights, bodies[0], time),
            self.member(step, flights, bodies[1], time),
            self.rows.len() < MOST_ROWS,
        ) else {
            self.is_cut_short = true;
            return None;
        };
        let other = a + b - own;
        (other > own || !flights.all[self.members[other].place].start.isDynamic).then_some([a, b])
    }

    fn add_holds(&mut self, step: &ImpactStep, flights: &mut Flights, own: usize, skipped: i32, time: f32) {
        let Flight { body, start, .. } = flights.all[self.members[own].place];
        if !start.isDynamic {
            return;
        }
        let mut key = start.firstJoint;
        while key != NONE {
            let (joint, [force, torque]) = (step.joint_rows(key >> 1), step.bearable_impulses(key >> 1));
            key = joint.nextJoints[key as usize & 1];
            if joint.rowCount > 0
                && let Some(ends) = self.ends(step, flights, own, joint.bodies, time)
            {
                self.rows.extend(joint.rows[..joint.rowCount as usize].iter().map(|row| {
                    let most_impulse = if Vec2::from_raw(row.axis) == Vec2::ZERO { torque } else { force };
                    let least_impulse = if row.isOneSided { 0.0 } else { -most_impulse };
                    let (axis, arms) = (Vec2::from_raw(row.axis), row.arms);
                    let mut row = Row { ends, axis, arms, speed: 0.0, least_impulse, most_impulse, impulse: 0.0 };
                    // An earlier blow may have broken it, or have been followed only as far as one of its bodies.
                    row.speed = row.along(&self.members, |it| it.motion);
                    row.speed = if least_impulse < 0.0 { row.speed } else { row.speed.max(0.0) };
                    row
                }));
            }
        }
        let mut key = step.first_contact(body);
        while key != NONE {
            let (contact, pair) = (key >> 1, step.pair(key >> 1));
            key = pair.nextContacts[key as usize & 1];
            if contact == skipped || !pair.isTouching || (pair.restitution > 0.0 && !pair.isLoaded) {
                continue;
            }
            let gap = step.present_gap(contact);
            let near = || points_of(&gap).iter().filter(|point| pair.isLoaded || point.separation < NEAR);
            if near().next().is_some()
                && let Some(ends) = self.ends(step, flights, own, pair.bodies, time)
            {
                for point in near() {
                    let mut row = Row::at(ends, Vec2::from_raw(gap.normal), point);
                    row.speed = row.along(&self.members, |it| it.motion).max(0.0);
                    self.rows.push(row);
                }
            }
        }
    }

    fn press(&mut self, speed: f32) {
        for _ in 0..MOST_ROUNDS {
            let change: f32 =
                self.rows.iter_mut().map(|row| row.relax(&mut self.members, row.least_impulse, row.most_impulse)).sum();
            if self.rows.len() == 1 || change <= 1e-6 * speed {
                return;
            }
        }
    }

    /// Twice the impulses that take the most energy leave it as it was, even if the pressing has not quite come to an end.
    fn give_back(&mut self, restitution: f32) {
        let (mut work, mut energy) = (0.0, 0.0);
        for row in &self.rows {
            work -= row.impulse * row.speed;
            energy += row.impulse * row.along(&self.members, |it| it.change);
        }
        // More would overload the joints that are giving way.
        let factor = if energy > 0.0 { (1.0 + restitution) * (work / energy).clamp(0.0, 1.0) } else { 0.0 };
        self.rows.iter_mut().for_each(|row| row.impulse *= factor);
        for Member { change, .. } in &mut self.members {
            *change = Motion { velocity: change.velocity * factor, spin: change.spin * factor };
        }
    }

    /// Lets the last rows, which are friction, settle together with each other and with the joints.
    fn rub(&mut self, own_rows: usize, friction_rows: usize, friction: f32, speed: f32) {
        let first = self.rows.len() - friction_rows;
        for _ in 0..MOST_ROUNDS {
            let mut change = 0.0;
            for index in own_rows..self.rows.len() {
                let row = &self.rows[index];
                let (least, most) = match index.checked_sub(first) {
                    Some(point) => (-friction * self.rows[point].impulse, friction * self.rows[point].impulse),
                    None if row.least_impulse < 0.0 => (row.least_impulse, row.most_impulse),
                    None => (row.impulse, row.most_impulse),
                };
                // To be forced back within its bounds would add energy.
                let (least, most) = (least.min(row.impulse), most.max(row.impulse));
                change += self.rows[index].relax(&mut self.members, least, most);
            }
            if change <= 1e-4 * speed {
                return;
            }
        }
    }
}
