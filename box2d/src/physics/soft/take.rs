//! Reads a soft body and its pins from the engine.

use super::SoftTables;
use super::mover::Mover;
use super::skin::{Core, Point, Skin};
use super::system::Block;
use super::touch::{Other, Touch};
use crate::base::Key;
use crate::physics::vector::Vector;
use crate::raw::LinkageStep;
use crate::raw::c::b2xLinkBody;

/// In units of the skin's mass: that of a part which cannot be moved, and the most that a touch takes the other side to have.
const IMMOVABLE: f64 = 1e15;
const HEAVIEST: f64 = 1e5;

pub fn is_awake(step: &LinkageStep, tables: SoftTables, place: usize) -> bool {
    let mut bodies = tables.points_of(&tables.bodies[place]).map(|point| step.body(point as i32));
    bodies.find(|body| body.state >= 0 || body.isAsleep).is_some_and(|body| !body.isAsleep)
}

pub fn vector([x, y]: [f32; 2]) -> Vector {
    Vector { x: x.into(), y: y.into() }
}

pub fn offset(from: &b2xLinkBody, to: &b2xLinkBody) -> Vector {
    Vector { x: to.x - from.x, y: to.y - from.y }
}

impl Skin {
    pub fn take(&mut self, step: &mut LinkageStep, tables: SoftTables, place: usize, h: f64) {
        let row = tables.bodies[place];
        (self.place, self.row, self.h, self.length, self.deepest_dent) = (place, row, h, 0.0, None);
        self.tears.clear();
        self.touches.clear();
        self.blows.clear();
        self.guards.clear();
        self.points.clear();
        let immovable = IMMOVABLE * f64::from(row.mass);
        let origin = step.body(row.core_index().unwrap_or(row.first_index()) as i32);
        self.velocity = origin.velocity.into();
        self.core = row.core_index().map(|_| {
            let (mover, impulses) = (Mover::jointed(&origin), row.core_load.map(|load| h * f64::from(load)));
            Core { mover, masses: mover.masses(immovable), start_rotation: origin.rotation.into(), impulses }
        });

        let mut body = step.body(row.first_index() as i32);
        for (index, id) in tables.points_of(&row).enumerate() {
            let (own, mover, start) = (tables.points[id], Mover::jointed(&body), offset(&origin, &body));
            let next = step.body(own.next as i32);
            let length = (vector(tables.points[own.next as usize].form) - vector(own.form)).length();
            let [x, y, _] = mover.masses(immovable);
            self.points.push(Point {
                body: id,
                row: own,
                mover,
                masses: Block::diagonal(x, y),
                start,
                start_rotation: body.rotation.into(),
                home: vector(own.form) + vector(own.dent),
                length,
                position: start,
                velocity: body.velocity.into(),
                rotation: Vector::X,
            });
            let edge = if own.is_open() { Vector::default() } else { offset(&body, &next) };
            self.length += if own.is_open() { 0.0 } else { length };
            if mover.state().is_some() {
                let ends = [index, if index + 1 == row.count as usize { 0 } else { index + 1 }];
                self.take_pin(step, tables, ends, &body);
                self.take_contacts(step, tables, ends, edge, body.firstContact);
            }
            body = next;
        }
        self.hide_covered_ends();
        self.hide_second_ends();
        self.slip_nooses();
        self.thin_guards();
        self.share_masses();
    }

    fn take_pin(&mut self, step: &LinkageStep, tables: SoftTables, ends: [usize; 2], body: &b2xLinkBody) {
        let point = &self.points[ends[0]];
        let Some(holder) = holder_of(step, tables, point.body).map(|id| step.body(id)) else { return };
        let arm = (vector(point.row.pin_anchor) - holder.localCenter.into()).turned(holder.rotation.into());
        // Along the arm and across it, the holder answers to each impulse by itself.
        let normal = if arm.length() > 0.0 { arm * (1.0 / arm.length()) } else { Vector::X };
        self.touches.push(Touch {
            gaps: (offset(&holder, body) - arm).turned_back(normal),
            grip: Some(1.0),
            impulses: (vector(point.row.pin_force) * self.h).turned_back(normal),
            ..Touch::new(None, ends, Other::Rigid { mover: Mover::new(&holder), arm }, normal)
        });
    }

    pub fn heaviest(&self) -> f64 {
        HEAVIEST * f64::from(self.row.mass)
    }

    /// Touches that push the same body at once each get a part of its mass, so that together they do not overdo it.
    fn share_masses(&mut self) {
        let mut states = std::mem::take(&mut self.pushed);
        states.clear();
        states.extend(self.touches.iter().filter(|touch| !touch.is_hidden()).filter_map(|touch| touch.other.state()));
        states.sort_unstable();
        let least_give = 1.0 / self.heaviest();
        for touch in &mut self.touches {
            let sharers = |own: u32| states.partition_point(|&it| it <= own) - states.partition_point(|&it| it < own);
            let parts = touch.other.state().map_or(1, sharers).max(1) as f64;
            let mass = |direction| 1.0 / (parts * touch.other.give(direction)).max(least_give);
            touch.masses = Vector { x: mass(touch.normal), y: mass(touch.normal.perp()) };
        }
        self.pushed = states;
    }
}

/// The body that a point is pinned to, if the pin still holds.
pub fn holder_of(step: &LinkageStep, tables: SoftTables, point: usize) -> Option<i32> {
    let key = Some(tables.points[point].pin).filter(|&key| key != 0)?;
    let joint =
        Some(Key::in_slot(key).index()).filter(|&it| tables.joints.get(it).is_some_and(|slot| slot.key == key))?;
    let joint = step.joint(joint as i32);
    joint.isEnabled.then_some(joint.ends.bodies[1])
}
