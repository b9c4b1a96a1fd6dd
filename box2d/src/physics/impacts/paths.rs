//! Finds the fast bodies whose ways cross. The search trees hold each only where it began the step.

use super::flight::Flight;
use crate::base::Vec2;

/// Keeps a dense swarm from costing the square of its size. Past these counts, two of its bodies may miss each other.
const MOST_LOOKED_AT: usize = 512;
const MOST_CROSSED: usize = 16;

/// A box round what is left of a body's way.
#[derive(Clone, Copy)]
struct Path {
    lower: [f64; 2],
    upper: [f64; 2],
    /// Of its flight.
    place: usize,
    bounces: u32,
}

#[derive(Default)]
pub struct Paths {
    /// Boxes are measured in a frame that moves at this, so that those of a fleet stay small.
    drift: Vec2,
    /// Those of the start of the step, from left to right.
    first: Vec<Path>,
    widest: f64,
    /// Those that bounces have begun.
    later: Vec<Path>,
}

impl Path {
    fn overlaps(&self, other: &Self) -> bool {
        (0..2).all(|axis| self.lower[axis] <= other.upper[axis] && other.lower[axis] <= self.upper[axis])
    }
}

impl Paths {
    fn path(&self, flights: &[Flight], place: usize, time: f32, dt: f32) -> Path {
        let (flight, way) = (&flights[place], flights[place].way(time, dt));
        let (start, end) = (Vec2::from_raw(way.start) - self.drift * time, Vec2::from_raw(way.end) - self.drift * dt);
        let (center, reach) = ([flight.start.x, flight.start.y], flight.start.reach + way.bulge);
        let ends = [[start.x, end.x], [start.y, end.y]];
        Path {
            lower: [0, 1].map(|axis| center[axis] + f64::from(ends[axis][0].min(ends[axis][1]) - reach)),
            upper: [0, 1].map(|axis| center[axis] + f64::from(ends[axis][0].max(ends[axis][1]) + reach)),
            place,
            bounces: flight.bounces,
        }
    }

    /// Starts a step with the flights at these places, and lists the pairs of them that may meet.
    pub fn begin(&mut self, flights: &[Flight], places: &[usize], dt: f32, pairs: &mut Vec<[usize; 2]>) {
        self.first.clear();
        self.later.clear();
        let total = places.iter().fold(Vec2::ZERO, |sum, &place| sum + flights[place].motion(0.0).velocity);
        self.drift = total * (1.0 / places.len().max(1) as f32);
        for &place in places {
            self.first.push(self.path(flights, place, 0.0, dt));
        }
        // Processors order what is not a number differently.
        self.first.retain(|path| path.overlaps(path));
        self.first.sort_unstable_by(|a, b| a.lower[0].total_cmp(&b.lower[0]).then(a.place.cmp(&b.place)));
        self.widest = self.first.iter().fold(0.0, |widest, path| (path.upper[0] - path.lower[0]).max(widest));
        for (index, path) in self.first.iter().enumerate() {
            let beside = self.first[index + 1..].iter().take_while(|other| other.lower[0] <= path.upper[0]);
            let crossed = beside.take(MOST_LOOKED_AT).filter(|other| path.overlaps(other));
            pairs.extend(crossed.take(MOST_CROSSED).map(|other| [path.place, other.place]));
        }
    }

    /// Adds the new way of a body that has bounced, and lists the pairs that it may make.
    pub fn turn(&mut self, flights: &[Flight], place: usize, time: f32, dt: f32, pairs: &mut Vec<[usize; 2]>) {
        let path = self.path(flights, place, time, dt);
        let from = self.first.partition_point(|other| other.lower[0] < path.lower[0] - self.widest);
        let beside = self.first[from..].iter().take_while(|other| other.lower[0] <= path.upper[0]);
        let crossed = beside
            .take(MOST_LOOKED_AT)
            .chain(self.later.iter().rev().take(MOST_LOOKED_AT))
            .filter(|other| path.overlaps(other) && flights[other.place].bounces == other.bounces);
        pairs.extend(crossed.take(MOST_CROSSED).map(|other| [place, other.place]));
        self.later.push(path);
    }
}
