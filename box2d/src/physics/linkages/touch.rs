//! A point of a contact, solved together with the joints behind it.

use super::body::Body;
use super::geometry::{Coordinate, Geometry, along};
use super::link::Link;
use super::term::{Law, Term};
use crate::physics::vector::{Vector, finite};
use crate::raw::LinkageStep;
use crate::raw::c::{b2xContactImpulses, b2xLinkContact};

/// A push that changes by this factor has its friction solved again.
const CHANGE: f64 = 1.5;

/// Its coordinates are the separation, the slip and the rolling.
pub struct Touch {
    ends: [usize; 2],
    normal: Vector,
    arms: [Vector; 2],
    separation: f64,
    /// Its impulses along the normal, over the sub-steps so far.
    total: f64,
}

impl Geometry<2> for Touch {
    /// As in the engine, the arms only tell how far the bodies have come, and the impulses keep their places.
    fn measure(&self, bodies: &[Body], _: f64) -> [Coordinate<2>; 3] {
        let way = |side: usize| {
            let (body, arm) = (&bodies[self.ends[side]], self.arms[side]);
            body.offset + arm.turned(body.turn) - arm
        };
        let separation = self.separation + self.normal.dot(way(1) - way(0));
        let slip = along(-self.normal.perp(), self.arms, 0.0, 0.0);
        [along(self.normal, self.arms, separation, 0.0), slip, Coordinate::TURNING]
    }
}

impl Touch {
    pub fn new(contact: &b2xLinkContact, point: usize, ends: [usize; 2]) -> Self {
        let (normal, arms) = (contact.normal.into(), contact.arms[point].map(Vector::from));
        Self { ends, normal, arms, separation: contact.separations[point].into(), total: 0.0 }
    }

    /// A point's term for each coordinate, if it has one.
    pub fn terms(contact: &b2xLinkContact, point: usize) -> [Option<Term>; 3] {
        let impulses = &contact.impulses;
        let push = Term::new(Law::Lower, 0, [0.0, f64::INFINITY], impulses.pushes[point]);
        let rubbing = |coefficient: f32, speed: f32, impulse: f32| {
            let (most, law) = (f64::from(coefficient), Law::Motor { speed: speed.into() });
            let mut term = Term::new(law, 0, [-most * push.impulse, most * push.impulse], impulse);
            term.bounds = [-most, most];
            (most > 0.0).then_some(term)
        };
        let slip = rubbing(contact.friction, contact.tangentSpeed, impulses.frictions[point]);
        let rolling = rubbing(contact.rollingResistance, 0.0, impulses.rolling / contact.pointCount as f32);
        [Some(push), slip, rolling]
    }
}

impl Link<Touch, 2> {
    fn impulse(&self, terms: &[Term], row: usize) -> f64 {
        terms[self.rows[row].axis.terms.clone()].first().map_or(0.0, |term| term.next)
    }

    /// Bounds its friction by its latest push, and tells whether that has changed by much.
    pub fn grip(&self, terms: &mut [Term]) -> bool {
        let (push, mut has_changed) = (self.impulse(terms, 0).max(0.0), false);
        for term in &mut terms[self.rows[1].axis.terms.start..self.rows[2].axis.terms.end] {
            has_changed |=
                term.next.abs() > CHANGE * push * term.bounds[1] || (term.is_at_bound() && push > CHANGE * term.share);
            term.share = push;
        }
        has_changed
    }

    pub fn end_sub_step(&mut self, terms: &[Term]) {
        self.geometry.total += self.impulse(terms, 0).max(0.0);
    }
}

/// The points of a contact follow each other.
pub fn give_back(step: &mut LinkageStep, touches: &[Link<Touch, 2>], terms: &[Term]) {
    for points in touches.chunk_by(|a, b| a.id == b.id) {
        let mut impulses = b2xContactImpulses::default();
        for (index, point) in points.iter().enumerate() {
            impulses.pushes[index] = finite(point.impulse(terms, 0).max(0.0));
            impulses.frictions[index] = finite(point.impulse(terms, 1));
            impulses.totals[index] = finite(point.geometry.total);
            impulses.rolling += finite(point.impulse(terms, 2));
        }
        step.give_contact_back(points[0].id, &impulses);
    }
}
