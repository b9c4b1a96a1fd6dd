//! One joint of a linkage, between `N` bodies.

use super::Overload;
use super::body::Body;
use super::bracing::Review;
use super::geometry::{Coordinate, Geometry};
use super::matrix::Matrix;
use super::term::{Axis, Law, Moves, Pass, Term};
use crate::physics::vector::{Triple, add_scaled, dot};
use crate::raw::{LinkageStep, c::b2xJointOutcome};

pub struct Row<const N: usize> {
    pub axis: Axis,
    pub coordinate: Coordinate<N>,
}

impl<const N: usize> Row<N> {
    #[inline(always)]
    fn acts(&self) -> bool {
        self.axis.terms.start < self.axis.terms.end
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Health {
    Sound,
    Overloaded,
    /// In this pass, under this many times the load that it can bear.
    Breaking(f64),
    Broken,
}

pub struct Link<G, const N: usize> {
    pub id: i32,
    pub geometry: G,
    pub ends: [usize; N],
    /// Those of the matrix that couple each end to each other.
    pub blocks: [[Option<u32>; N]; N],
    pub rows: [Row<N>; 3],
    /// Whether the first two rows are two parts of one vector, whose length is what is bounded.
    pub is_round: bool,
    /// The force and the torque for each unit of the first row's impulse.
    pub first_loads: [f64; 2],
    /// These two are a linear and an angular impulse.
    pub thresholds: [f64; 2],
    pub break_limits: [f64; 2],
    pub health: Health,
}

impl<G: Geometry<N>, const N: usize> Link<G, N> {
    #[inline]
    pub fn measure(&mut self, bodies: &[Body], h: f64) {
        let coordinates = self.geometry.measure(bodies, h);
        for (row, coordinate) in self.rows.iter_mut().zip(coordinates) {
            let axis = &mut row.axis;
            axis.value = coordinate.value;
            axis.set_drift(coordinate.curvature, h);
            if axis.winch != 0.0 {
                axis.wind(h);
            }
            row.coordinate = coordinate;
        }
    }

    /// Works the drifts out again for the expected velocities, and gives the greatest change.
    pub fn correct_drifts(&mut self, bodies: &[Body], h: f64) -> f64 {
        let mut most = 0.0_f64;
        for (Row { axis, .. }, coordinate) in self.rows.iter_mut().zip(self.geometry.measure(bodies, h)) {
            let before = axis.drift;
            axis.set_drift(coordinate.curvature, h);
            most = if axis.terms.is_empty() { most } else { most.max((axis.drift - before).abs()) };
        }
        most
    }

    #[inline]
    pub fn warm_start(&self, bodies: &mut [Body], terms: &[Term]) {
        for row in self.rows.iter().filter(|row| row.acts()) {
            let impulse = total(&row.axis, terms);
            for end in 0..N {
                bodies[self.ends[end]].push(impulse, &row.coordinate.jacobian[end]);
            }
        }
    }

    #[inline]
    pub fn add_tension(&self, bodies: &mut [Body], terms: &[Term]) {
        for row in &self.rows[..2] {
            let impulse = total(&row.axis, terms);
            for end in 0..N {
                bodies[self.ends[end]].tension += impulse * row.coordinate.levers[end];
            }
        }
    }

    /// Tells whether its tension had leapt.
    #[inline]
    pub fn brace(&self, terms: &mut [Term], h: f64, review: Review) -> bool {
        let mut has_leapt = false;
        for Row { axis, coordinate } in self.rows[1..].iter().filter(|row| row.coordinate.bend > 0.0) {
            let tension = -total(&self.rows[0].axis, terms);
            if let [Term { law: Law::Brace(bracing), .. }] = &mut terms[axis.terms.clone()] {
                has_leapt |= bracing.review((h * tension * coordinate.bend).min(axis.rigid), review);
            }
        }
        has_leapt
    }

    #[inline]
    pub fn aim(&mut self, bodies: &[Body], terms: &mut [Term], pass: Pass) {
        for Row { axis, coordinate } in self.rows.iter_mut().filter(|row| row.acts()) {
            axis.speed = speed(coordinate, |end| &bodies[self.ends[end]].velocities);
            for term in &mut terms[axis.terms.clone()] {
                term.aim(axis, pass, || speed(coordinate, |end| &bodies[self.ends[end]].earlier));
            }
        }
        if self.is_round {
            self.share_bounds(terms);
        }
    }

    /// Splits each pair's bounds by the direction that its impulse is heading for.
    fn share_bounds(&self, terms: &mut [Term]) {
        let axes = [&self.rows[0].axis, &self.rows[1].axis];
        let give = axes[0].give.max(axes[1].give);
        for pair in axes[0].terms.clone().zip(axes[1].terms.clone()).map(<[usize; 2]>::from) {
            let widest = terms[pair[0]].bounds[1].max(terms[pair[1]].bounds[1]);
            // In units of each bound, so that an ellipse is a circle.
            let [x, y] = [0, 1].map(|side| {
                let (term, bound) = (&terms[pair[side]], terms[pair[side]].bounds[1]);
                let wish = term.wish(axes[side].speed, give) * bound / (widest * widest);
                if bound > 0.0 { term.impulse / bound + wish } else { 0.0 }
            });
            let scale = 1.0 / (x * x + y * y).max(1.0);
            terms[pair[0]].share = (1.0 - y * y * scale).max(0.0).sqrt();
            terms[pair[1]].share = (1.0 - x * x * scale).max(0.0).sqrt();
        }
    }

    /// Adds what the terms would give at the present speeds, and tells whether the matrix lacks their weights.
    #[inline]
    pub fn add_impulses(&mut self, terms: &[Term], impulses: &mut [Triple]) -> bool {
        let mut is_stale = false;
        for Row { axis, coordinate } in self.rows.iter_mut().filter(|row| row.acts()) {
            let (mut added, mut weight) = (0.0, 0.0);
            for term in &terms[axis.terms.clone()] {
                let (impulse, slope) = term.at(axis.speed);
                added += impulse - term.impulse;
                weight += slope;
            }
            is_stale |= weight != axis.factored;
            axis.factored = weight;
            for end in 0..N {
                add_scaled(&mut impulses[self.ends[end]], added, &coordinate.jacobian[end]);
            }
        }
        is_stale
    }

    #[inline]
    pub fn add_weights(&self, matrix: &mut Matrix) {
        for a in 0..N {
            for b in 0..N {
                let Some(block) = self.blocks[a][b] else { continue };
                for Row { axis, coordinate } in &self.rows {
                    if axis.factored > 0.0 {
                        matrix.add(block as usize, axis.factored, &coordinate.jacobian[a], &coordinate.jacobian[b]);
                    }
                }
            }
        }
    }

    /// Takes the changes of velocity that a solve has led to, and tells whether they call for another.
    #[inline]
    pub fn settle(&self, terms: &mut [Term], changes: &[Triple], moves: Moves) -> bool {
        let mut is_changed = false;
        for Row { axis, coordinate } in self.rows.iter().filter(|row| row.acts()) {
            let speed = axis.speed + speed(coordinate, |end| &changes[self.ends[end]]);
            for term in &mut terms[axis.terms.clone()] {
                is_changed |= term.settle(speed, moves);
            }
        }
        is_changed
    }

    /// Its linear and its angular impulse.
    fn loads(&self, terms: &[Term]) -> [f64; 2] {
        let load = |row: &Row<N>| if row.coordinate.bend > 0.0 { 0.0 } else { total(&row.axis, terms) };
        let [first, second, turning] = self.rows.each_ref().map(load);
        let along = first * self.first_loads[0];
        [(along * along + second * second).sqrt(), (turning + first * self.first_loads[1]).abs()]
    }

    pub fn heed_thresholds(&mut self, terms: &[Term]) {
        let loads = self.loads(terms);
        if self.health == Health::Sound && (loads[0] >= self.thresholds[0] || loads[1] >= self.thresholds[1]) {
            self.health = Health::Overloaded;
        }
    }

    /// How many times the load that it can bear it has, if that is more than one.
    pub fn excess(&self, terms: &[Term]) -> Option<f64> {
        let ([force, torque], limits) = (self.loads(terms), self.break_limits);
        let is_whole = matches!(self.health, Health::Sound | Health::Overloaded);
        (is_whole && (force > limits[0] || torque > limits[1])).then(|| (force / limits[0]).max(torque / limits[1]))
    }

    /// Has it pass on nothing for now.
    pub fn begin_breaking(&mut self, terms: &mut [Term], excess: f64) {
        (self.health, self.is_round) = (Health::Breaking(excess), false);
        for term in &mut terms[self.rows[0].axis.terms.start..self.rows[2].axis.terms.end] {
            term.law = Law::Broken { load: term.next };
            term.switch_off();
        }
    }

    /// Has it resist as friction does, with as much as it could bear, in this sub-step only.
    pub fn end_breaking(&mut self, terms: &mut [Term]) {
        let Health::Breaking(excess) = self.health else { return };
        self.health = Health::Broken;
        for term in &mut terms[self.rows[0].axis.terms.start..self.rows[2].axis.terms.end] {
            if let Law::Broken { load } = term.law {
                term.bounds = [load.min(0.0) / excess, load.max(0.0) / excess];
            }
        }
    }

    pub fn give_back(&self, step: &mut LinkageStep, terms: &[Term], angle: f64, overloads: &mut Vec<Overload>) {
        let rope = &self.rows[0].axis;
        let mut outcome = b2xJointOutcome {
            angle,
            impulses: Default::default(),
            ropeLength: rope.limits[1] as f32,
            hasWinch: rope.winch != 0.0,
        };
        for (row, impulses) in self.rows.iter().zip(&mut outcome.impulses) {
            for term in terms[row.axis.terms.clone()].iter().filter(|term| !matches!(term.law, Law::Brace(_))) {
                let impulse = term.impulse as f32;
                impulses[term.slot as usize] = if impulse.is_finite() { impulse } else { 0.0 };
            }
        }
        step.give_back(self.id, &outcome);
        if self.health != Health::Sound {
            overloads.push(Overload { joint: self.id as usize, has_broken: self.health == Health::Broken });
        }
    }
}

#[inline(always)]
fn total(axis: &Axis, terms: &[Term]) -> f64 {
    let mut sum = 0.0;
    for term in &terms[axis.terms.clone()] {
        sum += term.next;
    }
    sum
}

#[inline(always)]
fn speed<'a, const N: usize>(coordinate: &Coordinate<N>, velocities: impl Fn(usize) -> &'a Triple) -> f64 {
    let mut sum = 0.0;
    for end in 0..N {
        sum += dot(&coordinate.jacobian[end], velocities(end));
    }
    sum
}
