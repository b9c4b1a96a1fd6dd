//! The springs of a balloon or a jelly. All are measured in the frame of its core, so that turning strains none.
//!
//! A spoke draws each point to its home, an edge keeps the way from one point to the next, and pressure keeps the area.

use super::TOP_SPEED;
use super::skin::{Point, Skin};
use super::system::{Block, CORE_SPIN, CORE_X, CORE_Y, LOAD, PRESSURE, System};
use crate::base::limits::MAX_LOCAL;
use crate::physics::vector::{Vector, finite};
use crate::raw::{SoftBodyRow, States};
use std::f64::consts::TAU;

/// The part of the stiffness against wobbling that the spokes give, and the stiffness of the area in units of the whole.
const JELLY: (f64, f64) = (0.8, 2.5);
const BALLOON: (f64, f64) = (0.3, 100.0);
/// A point that is further from its home than this part of the body's size makes all the springs stiffer: steeply at first, or a
/// heavy shot would push one side through the other.
const HARDENING: f64 = 0.25;
const STEEPEST_HARDENING: f64 = 16.0;
/// In radians a second.
const SLOWEST_ROLL: f64 = 1e-3;

impl Skin {
    pub fn put_filling(&mut self, system: &mut System, states: &States) {
        let Some(core) = &self.core else { return };
        let (motion, masses, h) = (core.mover.read(states), core.masses, self.h);
        let (rotation, given) = (core.start_rotation.turned(motion.turn), core.impulses);
        if self.row.elastic_limit < f32::MAX {
            self.dent(motion.offset, rotation);
        }
        let (mut area, mut furthest) = (0.0, 0.0_f64);
        for (index, point) in self.points.iter().enumerate() {
            let arm = point.position - motion.offset;
            area += 0.5 * arm.cross(self.points[self.after(index)].position - motion.offset);
            let error = arm - point.home.turned(rotation);
            furthest = furthest.max(error.dot(error));
        }
        let (rest_area, furthest) = (f64::from(self.row.area), furthest.sqrt());
        let (size, swelling) = (rest_area.abs().sqrt(), area - rest_area);

        let rate = TAU * f64::from(self.row.hertz);
        let strain = (furthest / (HARDENING * size)).max(1.0);
        let stiffness = f64::from(self.row.mass) * rate * rate * strain * (strain * strain).min(STEEPEST_HARDENING);
        let (spokes, bulk) = if self.row.has(SoftBodyRow::JELLY) { JELLY } else { BALLOON };
        let tension = (1.0 - spokes) * stiffness / (TAU * TAU);
        // Each spring answers to its stretch this far ahead, which damps it. Less than a sub-step would not be stable,
        // and under a pressure that the skin alone could not hold, it takes more.
        let lead = (2.0 * f64::from(self.row.damping_ratio) / rate)
            .max(h * (f64::from(self.row.pressure).abs() / (TAU * tension)).max(1.0))
            .max(furthest.max(swelling.abs() / size) / TOP_SPEED);

        let (per_spoke, per_edge) = (0.5 * h * spokes * stiffness / self.length, h * tension * self.length);
        let (mut total, mut moment, mut inertia) = (0.0, Vector::default(), 0.0);
        let (mut load, mut twist, mut growth) = (Vector::default(), 0.0, 0.0);
        let mut last = self.points.len() - 1;
        for (index, point) in self.points.iter().enumerate() {
            let (before, after) = (&self.points[last], &self.points[self.after(index)]);
            let node = &mut system.nodes[index];

            let (arm, spring) = (point.position - motion.offset, per_spoke * (before.length + point.length));
            let slip = point.velocity - motion.velocity - arm.perp() * motion.spin;
            let (pull, weight) = ((point.home.turned(rotation) - arm - slip * lead) * spring, spring * lead);
            node.own.add(weight, Block::diagonal(1.0, 1.0));
            node.add(CORE_X, Vector::X * -weight);
            node.add(CORE_Y, Vector::Y * -weight);
            node.add(CORE_SPIN, arm.perp() * -weight);
            node.add(LOAD, pull);
            (total, moment, inertia) = (total + weight, moment + arm.perp() * weight, inertia + weight * arm.dot(arm));
            (load, twist) = (load - pull, twist - arm.cross(pull));

            let outward = (before.position - after.position).perp() * 0.5;
            node.add(PRESSURE, outward);
            growth += outward.dot(point.velocity - motion.velocity);

            let (edge, spring) = (point.position - before.position, per_edge / before.length);
            let slip = point.velocity - before.velocity - edge.perp() * motion.spin;
            let (pull, weight) =
                (((point.home - before.home).turned(rotation) - edge - slip * lead) * spring, spring * lead);
            system.nodes[last].next = Block::diagonal(-weight, -weight);
            for (end, side) in [(index, 1.0), (last, -1.0)] {
                let node = &mut system.nodes[end];
                node.own.add(weight, Block::diagonal(1.0, 1.0));
                node.add(CORE_SPIN, edge.perp() * (-side * weight));
                node.add(LOAD, pull * side);
            }
            (inertia, twist) = (inertia + weight * edge.dot(edge), twist - edge.cross(pull));
            last = index;
        }

        let resistance: f64 = self.touches.iter().map(|touch| touch.rolling_resistance * touch.effort()).sum();
        let drag = resistance / (motion.spin - given[2] / masses[2]).abs().max(SLOWEST_ROLL);
        (inertia, twist) = (inertia + drag, twist - drag * motion.spin);

        let [_, _, x, y, spin, pressure] = &mut system.corner;
        (x[CORE_X], x[CORE_SPIN], x[LOAD]) = (masses[0] + total, moment.x, load.x - given[0]);
        (y[CORE_Y], y[CORE_SPIN], y[LOAD]) = (masses[1] + total, moment.y, load.y - given[1]);
        (spin[CORE_SPIN], spin[LOAD]) = (masses[2] + inertia, twist - given[2]);
        pressure[PRESSURE] = -rest_area.abs() / (bulk * stiffness * h * lead);
        pressure[LOAD] = -swelling / lead - growth;
    }

    /// Moves the home of each point that is too far from it.
    fn dent(&mut self, center: Vector, rotation: Vector) {
        let error = |point: &Point| (point.position - center).turned_back(rotation) - point.home;
        // What all the points share only means that the core has swung.
        let sum = self.points.iter().fold(Vector::default(), |sum, point| sum + error(point) * point.length);
        for (index, point) in self.points.iter_mut().enumerate() {
            let error = error(point) - sum * (1.0 / self.length);
            let excess = error.length() - f64::from(self.row.elastic_limit);
            if excess > 0.0 {
                let shift = error * (excess / error.length());
                let [x, y] = point.row.dent.map(f64::from);
                point.row.dent = [x + shift.x, y + shift.y].map(|part| finite(part).clamp(-MAX_LOCAL, MAX_LOCAL));
                point.home = point.home + shift;
                if self.deepest_dent.is_none_or(|(_, deepest)| excess > deepest) {
                    self.deepest_dent = Some((index, excess));
                }
            }
        }
    }

    /// It bursts where it bears most.
    pub fn burst_if_overloaded(&mut self) {
        if self.row.tear_force == f32::MAX || !self.tears.is_empty() {
            return;
        }
        // A squeeze has two sides.
        let squeeze = 0.5 * self.touches.iter().map(|touch| touch.effort()).sum::<f64>();
        if squeeze > self.h * f64::from(self.row.tear_force) {
            let hardest = self.touches.iter().max_by(|a, b| a.effort().total_cmp(&b.effort()));
            self.tears.extend(hardest.map(|touch| touch.ends[0]));
        }
    }
}
