//! The springs of a rope, a cloth or a burst skin: each edge keeps its length, and bends freely.

use super::TOP_SPEED;
use super::skin::{Point, Skin};
use super::system::{Block, LOAD, System};
use crate::physics::vector::{Vector, finite};
use crate::raw::SoftPointRow;
use std::f64::consts::TAU;

/// In m/s². The damping ratio is that of a swing under this gravity.
const GRAVITY: f64 = 10.0;
/// In sub-steps. An edge that turns also grows, and to take that back at once would shake it.
const LEAST_LEAD: f64 = 3.0;
/// A tension that grows by this factor has the sub-step solved again.
const LEAP: f64 = 2.0;

/// An edge as a sub-step sees it.
struct Edge {
    direction: Vector,
    length: f64,
    /// The impulse that draws its ends together if their velocities stay, and what each m/s of parting adds.
    pull: f64,
    weight: f64,
}

impl Skin {
    #[inline(always)]
    fn edge(&self, from: &Point, to: &Point) -> Edge {
        let (span, rate) = (to.position - from.position, TAU * f64::from(self.row.hertz));
        let length = span.length().max(0.01 * from.length);
        let direction = if span.length() < length { from.rotation } else { span * (1.0 / length) };
        let (stretch, parts) = (length - from.length, self.length / from.length);
        let lead = (2.0 * f64::from(self.row.damping_ratio) / rate)
            .max(LEAST_LEAD * self.h)
            .max(stretch.abs() * parts / TOP_SPEED);
        let spring = self.h * f64::from(self.row.mass) * rate * rate * parts;
        let pull = spring * (stretch + lead * direction.dot(to.velocity - from.velocity));
        Edge { direction, length, pull, weight: spring * lead }
    }

    pub fn put_strip(&self, system: &mut System) {
        // A taut edge resists being turned. Without that weight it would flutter faster than the sub-steps.
        let sway = self.h * (2.0 * f64::from(self.row.damping_ratio) * (self.length / GRAVITY).sqrt()).max(self.h);
        for (index, point) in self.points.iter().enumerate().filter(|(_, point)| !point.row.is_open()) {
            let next = &self.points[self.after(index)];
            let Edge { direction, length, pull, weight } = self.edge(point, next);
            let across = (sway * f64::from(point.row.tension) / length).min(weight);
            let turning = direction.perp() * (across * direction.cross(next.velocity - point.velocity));
            let block = Block::oriented(direction, weight, across);
            system.nodes[index].next.add(-1.0, block);
            for (end, side) in [(index, 1.0), (self.after(index), -1.0)] {
                system.nodes[end].own.add(1.0, block);
                system.nodes[end].add(LOAD, (direction * pull + turning) * side);
            }
        }
    }

    /// Notes the tensions that a round has led to, and tears the edge that is most overloaded. Tells whether the springs
    /// must be put again.
    pub fn review_tensions(&mut self, changes: &[Vector]) -> bool {
        let (mut has_leapt, mut worst) = (false, (None, f64::from(self.row.tear_force)));
        for index in 0..self.points.len() {
            let (point, after) = (&self.points[index], self.after(index));
            if point.row.is_open() {
                continue;
            }
            let Edge { direction, length, pull, weight } = self.edge(point, &self.points[after]);
            let tension = ((pull + weight * direction.dot(changes[after] - changes[index])) / self.h).max(0.0);
            let held_by_mass = point.masses.xx.min(self.points[after].masses.xx) * length / (self.h * self.h);
            has_leapt |= tension > LEAP * f64::from(point.row.tension) + 0.5 * held_by_mass;
            if tension > worst.1 && self.row.tear_force < f32::MAX {
                worst = (Some(index), tension);
            }
            self.points[index].row.tension = finite(tension);
        }
        // A tension that has leapt was found with too little bracing, and is not to be trusted yet.
        let Some(torn) = worst.0.filter(|_| !has_leapt) else { return has_leapt };
        self.points[torn].row.flags |= SoftPointRow::OPEN;
        self.points.iter_mut().for_each(|point| point.row.tension = 0.0);
        self.tears.push(torn);
        true
    }
}
