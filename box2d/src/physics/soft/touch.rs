//! A point of a contact, or a pin. The soft body's side of it is solved exactly, and the other side is a free mass.

use super::mover::Mover;
use super::skin::Point;
use super::system::{Block, LOAD, Node};
use crate::physics::vector::{Vector, finite};
use crate::raw::{LinkageStep, States, c::b2xContactImpulses};

/// The part of an overlap that closes in a sub-step.
const CLOSING: f64 = 0.2;
/// In metres. A smaller overlap is left, since to close each would keep a stiff body rocking.
const SLOP: f64 = 5e-4;
/// In m/s, for a contact and for a pin.
pub const PARTING_SPEED: f64 = 2.0;
const REJOINING_SPEED: f64 = 20.0;
/// The part of its impulse that a push lets go of in each sub-step. It makes the push a damped spring, which stays
/// calm although the other side may be heavier than it seems.
const YIELD: f64 = 0.1;
/// Each round guesses which contacts push, and how they slip. Friction that is off by this part is solved again.
const CHANGE: f64 = 0.3;
const FRICTION_ROUNDS: usize = 3;
const FREE_ROUNDS: usize = 10;
/// In m/s. A wrong guess that changes a point's speed by less is put right in the next sub-step.
const TOLERANCE: f64 = 0.02;

/// In metres: a gap that nothing closes.
const HIDDEN: f64 = 1e12;

/// The other side: a place on a rigid body, or between two points of another soft body.
#[derive(Clone, Copy)]
pub enum Other {
    Rigid { mover: Mover, arm: Vector },
    Edge { movers: [Mover; 2], along: f64 },
}

impl Other {
    /// The place of the awake body that it mostly moves.
    pub fn state(&self) -> Option<u32> {
        match self {
            Self::Rigid { mover, .. } => mover.state(),
            Self::Edge { movers, along } => movers[usize::from(*along > 0.5)].state(),
        }
    }

    pub fn give(&self, direction: Vector) -> f64 {
        match *self {
            Self::Rigid { mover, arm } => mover.give(arm, direction),
            Self::Edge { movers: [a, b], along } => {
                (1.0 - along) * a.give(Vector::default(), direction) + along * b.give(Vector::default(), direction)
            }
        }
    }

    /// Its velocity, and how far it has come in this step.
    #[inline(always)]
    fn read(&self, states: &States, is_pin: bool) -> (Vector, Vector) {
        match self {
            Self::Rigid { mover, arm } => {
                let motion = mover.read(states);
                let turned = arm.turned(motion.turn);
                // A contact's place slides over a body that turns, as on a wheel.
                let swing = if is_pin { turned - *arm } else { arm.perp() * motion.turn.y };
                (motion.velocity + arm.perp() * motion.spin, motion.offset + swing)
            }
            Self::Edge { movers: [a, b], along } => {
                let (a, b) = (a.read(states), b.read(states));
                (between(a.velocity, b.velocity, *along), between(a.offset, b.offset, *along))
            }
        }
    }

    #[inline(always)]
    fn push(&self, states: &mut States, impulse: Vector) {
        match self {
            Self::Rigid { mover, arm } => mover.push(states, impulse, arm.cross(impulse)),
            Self::Edge { movers: [a, b], along } => {
                a.push(states, impulse * (1.0 - along), 0.0);
                b.push(states, impulse * *along, 0.0);
            }
        }
    }
}

/// Its gaps, masses and impulses are in its own axes: along the normal, and across it.
pub struct Touch {
    /// The engine's contact, or none for a pin.
    pub contact: Option<i32>,
    /// The points that it lies between, and how far it is from the first to the second.
    pub ends: [usize; 2],
    pub along: f64,
    pub other: Other,
    /// From the other side to the skin.
    pub normal: Vector,
    /// At the start of the step.
    pub gaps: Vector,
    pub friction: f64,
    pub belt_speed: f64,
    /// In metres: the torque against rolling for each newton of its push.
    pub rolling_resistance: f64,
    /// Its share of the other side's mass.
    pub masses: Vector,
    /// While it pushes: the part that it gives of the impulse that would stop its slip. Friction is thus a drag, which a
    /// wrong guess cannot turn into a kick.
    pub grip: Option<f64>,
    /// Whether it slipped in the last step, and its grip is still to be found.
    pub was_slipping: bool,
    /// What the other side has been given in this sub-step.
    pub impulses: Vector,
    pub solution: Solution,
}

#[derive(Default)]
pub struct Solution {
    /// The impulses fall from these by the weights, times the skin's change of velocity.
    offsets: Vector,
    weights: Vector,
    impulses: Vector,
    /// Of the pushes over the sub-steps so far.
    total: f64,
}

#[inline(always)]
fn between(a: Vector, b: Vector, along: f64) -> Vector {
    a + (b - a) * along
}

impl Touch {
    /// One at the first of its `ends`, with no gap, friction or impulse.
    pub fn new(contact: Option<i32>, ends: [usize; 2], other: Other, normal: Vector) -> Self {
        Self {
            contact,
            ends,
            along: 0.0,
            other,
            normal,
            gaps: Vector::default(),
            friction: 0.0,
            belt_speed: 0.0,
            rolling_resistance: 0.0,
            masses: Vector::default(),
            grip: None,
            was_slipping: false,
            impulses: Vector::default(),
            solution: Solution::default(),
        }
    }

    pub fn effort(&self) -> f64 {
        if self.contact.is_some() { self.impulses.x.max(0.0) } else { self.impulses.length() }
    }

    /// Has it do nothing in this step.
    pub fn hide(&mut self) {
        (self.gaps.x, self.grip, self.was_slipping, self.impulses) = (HIDDEN, None, false, Vector::default());
    }

    pub fn is_hidden(&self) -> bool {
        self.gaps.x == HIDDEN
    }

    /// Counts an impulse that went to the whole soft body.
    pub fn take_blow(&mut self, impulse: f64) {
        self.solution.total += impulse;
    }

    #[inline]
    pub fn warm_start(&self, states: &mut States) {
        if self.impulses.x != 0.0 || self.impulses.y != 0.0 {
            self.other.push(states, -self.impulses.turned(self.normal));
        }
    }

    #[inline]
    pub fn aim(&mut self, points: &[Point], states: &States, h: f64) {
        let ([a, b], is_pin) = ([&points[self.ends[0]], &points[self.ends[1]]], self.contact.is_none());
        let (velocity, way) = self.other.read(states, is_pin);
        let speeds = (between(a.velocity, b.velocity, self.along) - velocity).turned_back(self.normal);
        let own_way = between(a.position - a.start, b.position - b.start, self.along);
        let gaps = self.gaps + (own_way - way).turned_back(self.normal);
        // The wanted speed, and the yield. Past its top speed it yields less, and so stays as stiff.
        let closing = |gap: f64, top: f64| {
            let share = (top * h / (CLOSING * gap.abs())).min(1.0);
            (-gap * share * CLOSING / h, share * YIELD)
        };
        let [along, across] = match is_pin {
            true => [closing(gaps.x, REJOINING_SPEED), closing(gaps.y, REJOINING_SPEED)],
            false if gaps.x > 0.0 => [(-gaps.x / h, YIELD), (self.belt_speed, 0.0)],
            false => [closing((gaps.x + SLOP).min(0.0), PARTING_SPEED), (self.belt_speed, 0.0)],
        };
        let line = |(wanted, yields): (f64, f64), mass: f64, speed: f64, impulse: f64| {
            let kept = 1.0 / (1.0 + yields);
            (kept * (impulse + mass * (wanted - speed)), kept * mass)
        };
        let Solution { offsets, weights, .. } = &mut self.solution;
        (offsets.x, weights.x) = line(along, self.masses.x, speeds.x, self.impulses.x);
        (offsets.y, weights.y) = line(across, self.masses.y, speeds.y, self.impulses.y);
        if std::mem::take(&mut self.was_slipping) {
            self.grip = Some((self.impulses.y.abs() / offsets.y.abs().max(f64::MIN_POSITIVE)).min(1.0));
        }
    }

    #[inline]
    pub fn add_to(&self, nodes: &mut [Node]) {
        let (Solution { offsets, weights, .. }, Some(grip)) = (&self.solution, self.grip) else { return };
        let block = Block::oriented(self.normal, weights.x, grip * weights.y);
        let load = Vector { x: offsets.x, y: grip * offsets.y }.turned(self.normal);
        let shares = [1.0 - self.along, self.along];
        nodes[self.ends[0]].next.add(shares[0] * shares[1], block);
        for (end, share) in self.ends.into_iter().zip(shares) {
            nodes[end].own.add(share * share, block);
            nodes[end].add(LOAD, load * share);
        }
    }

    /// Takes a round's changes of velocity, and mends its guess. Tells whether that was far off.
    #[inline]
    pub fn settle(&mut self, changes: &[Vector], round: usize, point_mass: f64) -> bool {
        let Solution { offsets, weights, impulses, .. } = &mut self.solution;
        let change = between(changes[self.ends[0]], changes[self.ends[1]], self.along).turned_back(self.normal);
        let (push, rub) = (offsets.x - weights.x * change.x, offsets.y - weights.y * change.y);
        let Some(grip) = self.grip else {
            *impulses = Vector::default();
            // A contact that held on at the end would pull its sides together, so the last rounds only let go.
            if push > 0.0 && round < FREE_ROUNDS {
                // Both impulses are as if the skin were immovable, so one that slips must scale its friction down.
                let (most, lightness) = (self.friction * push, point_mass / (point_mass + weights.x));
                self.grip =
                    Some(if rub.abs() < most { 1.0 } else { lightness * most / rub.abs().max(f64::MIN_POSITIVE) });
            }
            return self.grip.is_some() && push > weights.x * TOLERANCE;
        };
        *impulses = Vector { x: push, y: grip * rub };
        if self.contact.is_none() {
            return false;
        }
        if push <= 0.0 {
            self.grip = None;
            return impulses.length() > point_mass * TOLERANCE;
        }
        // What would stop it, once the friction that it cannot have has let it slip.
        let most = self.friction * push;
        let stopping =
            rub.abs() + (impulses.y.abs() - most).max(0.0) * if grip == 1.0 { weights.y / point_mass } else { 0.0 };
        self.grip = Some(if stopping > most { most / stopping } else { 1.0 });
        let error = (impulses.y.abs() - most.min(rub.abs())).abs();
        round < FRICTION_ROUNDS && error > CHANGE * most + point_mass * TOLERANCE
    }

    #[inline]
    pub fn apply(&mut self, states: &mut States) {
        let more = self.solution.impulses - self.impulses;
        if more.x != 0.0 || more.y != 0.0 {
            self.other.push(states, -more.turned(self.normal));
        }
        self.impulses = self.solution.impulses;
        self.solution.total += self.impulses.x.max(0.0);
    }
}

/// The points of a contact follow each other.
pub fn give_back(step: &mut LinkageStep, touches: &[Touch], points: &mut [Point], h: f64) {
    for touches in touches.chunk_by(|a, b| a.contact.is_some() && a.contact == b.contact) {
        let Some(contact) = touches[0].contact else {
            let force = touches[0].impulses.turned(touches[0].normal) * (1.0 / h);
            points[touches[0].ends[0]].row.pin_force = [finite(force.x), finite(force.y)];
            continue;
        };
        let mut impulses = b2xContactImpulses::default();
        for (index, touch) in touches.iter().enumerate() {
            impulses.pushes[index] = finite(touch.effort());
            // The engine's tangent is on the other side of the normal.
            impulses.frictions[index] = finite(-touch.impulses.y);
            impulses.totals[index] = finite(touch.solution.total);
        }
        step.give_contact_back(contact, &impulses);
    }
}
