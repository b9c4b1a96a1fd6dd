//! Reads a soft body from the engine, and takes its contacts away from it.

use super::SoftTables;
use super::mover::Mover;
use super::skin::{Core, Point, Skin};
use super::system::Block;
use super::touch::{Other, Solution, Touch};
use crate::base::Key;
use crate::physics::vector::Vector;
use crate::raw::c::{B2_NULL_INDEX, b2xLinkBody};
use crate::raw::{LinkageStep, SoftBodyRow};

/// In units of the skin's mass: that of a part which cannot be moved, and the most that a touch takes the other side to have.
const IMMOVABLE: f64 = 1e15;
const HEAVIEST: f64 = 1e5;
/// On the level, as a part of its size. Without it, one that is too stiff to be kneaded would roll or rock for ever.
const ROLLING_RESISTANCE: f32 = 0.005;
/// In m/s², and in metres. Two skins sink into each other by the square of the sub-step, so they meet that much sooner.
const CUSHION: f64 = 220.0;
const MOST_CUSHION: f64 = 0.015;
/// The sine of the angle by which a push must lead outwards to come from inside.
const INSIDE: f64 = 0.1;
/// The cosine of the angle between a normal and an edge.
const ASLANT: f64 = 0.3;
/// The cosine of the angle between a normal and the way in which two skins must part.
const STEEP: f64 = 0.85;

pub fn is_awake(step: &LinkageStep, tables: SoftTables, place: usize) -> bool {
    let mut bodies = tables.points_of(&tables.bodies[place]).map(|point| step.body(point as i32));
    bodies.find(|body| body.state >= 0 || body.isAsleep).is_some_and(|body| !body.isAsleep)
}

fn vector([x, y]: [f32; 2]) -> Vector {
    Vector { x: x.into(), y: y.into() }
}

fn offset(from: &b2xLinkBody, to: &b2xLinkBody) -> Vector {
    Vector { x: to.x - from.x, y: to.y - from.y }
}

/// How far along an edge the end of `arm` is, from 0 to 1.
fn along(edge: Vector, arm: Vector) -> f64 {
    (edge.dot(arm) / edge.dot(edge).max(f64::MIN_POSITIVE)).clamp(0.0, 1.0)
}

/// Whether this push on an edge comes from within a balloon or a jelly.
fn is_from_inside(row: &SoftBodyRow, edge: Vector, push: Vector) -> bool {
    row.core != 0 && push.dot(outwards(row, edge)) > INSIDE
}

fn outwards(row: &SoftBodyRow, edge: Vector) -> Vector {
    edge.perp() * (-f64::from(row.area.signum()) / edge.length().max(f64::MIN_POSITIVE))
}

impl Skin {
    pub fn take(&mut self, step: &mut LinkageStep, tables: SoftTables, place: usize, h: f64) {
        let row = tables.bodies[place];
        (self.place, self.row, self.h, self.length, self.deepest_dent) = (place, row, h, 0.0, None);
        self.tears.clear();
        self.touches.clear();
        self.points.clear();
        let immovable = IMMOVABLE * f64::from(row.mass);
        let origin = step.body(row.core_index().unwrap_or(row.first_index()) as i32);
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
                velocity: Vector::default(),
                rotation: Vector::X,
            });
            let edge = if own.is_open() { Vector::default() } else { offset(&body, &next) };
            self.length += if own.is_open() { 0.0 } else { length };
            if mover.state().is_some() {
                let ends = [index, if index + 1 == row.count as usize { 0 } else { index + 1 }];
                self.take_pin(step, tables, ends, &body);
                self.take_contacts(step, tables, ends, &body, edge);
            }
            body = next;
        }
        self.share_masses();
    }

    fn take_pin(&mut self, step: &LinkageStep, tables: SoftTables, ends: [usize; 2], body: &b2xLinkBody) {
        let point = &self.points[ends[0]];
        let Some(holder) = holder_of(step, tables, point.body).map(|id| step.body(id)) else { return };
        let arm = (vector(point.row.pin_anchor) - holder.localCenter.into()).turned(holder.rotation.into());
        // Along the arm and across it, the holder answers to each impulse by itself.
        let normal = if arm.length() > 0.0 { arm * (1.0 / arm.length()) } else { Vector::X };
        self.touches.push(Touch {
            contact: None,
            ends,
            along: 0.0,
            other: Other::Rigid { mover: Mover::new(&holder), arm },
            normal,
            gaps: (offset(&holder, body) - arm).turned_back(normal),
            friction: 0.0,
            belt_speed: 0.0,
            rolling_resistance: 0.0,
            masses: Vector::default(),
            grip: Some(1.0),
            was_slipping: false,
            impulses: (vector(point.row.pin_force) * self.h).turned_back(normal),
            solution: Solution::default(),
        });
    }

    fn take_contacts(
        &mut self,
        step: &mut LinkageStep,
        tables: SoftTables,
        ends: [usize; 2],
        body: &b2xLinkBody,
        edge: Vector,
    ) {
        let mut key = body.firstContact;
        while key != B2_NULL_INDEX {
            let (id, side) = (key >> 1, key as usize & 1);
            let links = step.contact_ends(id);
            key = links.nextContacts[side];
            if links.acts {
                self.take_contact(step, tables, (id, side, links.bodies[1 - side]), ends, edge);
            }
        }
    }

    /// The contact comes with the side of it that the skin is on, and the body on the other.
    fn take_contact(
        &mut self,
        step: &mut LinkageStep,
        tables: SoftTables,
        contact: (i32, usize, i32),
        ends: [usize; 2],
        edge: Vector,
    ) {
        let (id, side, other_id) = contact;
        let (mut contact, other) = (step.contact(id), step.body(other_id));
        step.take_contact(id);
        let mut normal = Vector::from(contact.normal) * if side == 0 { -1.0 } else { 1.0 };
        let owner = tables.owner_of(other_id as usize).filter(|_| tables.points[other_id as usize].is_point());
        let (mut far_edge, mut far_end) = (Vector::default(), Mover::default());
        if let Some(point) = owner.map(|_| &tables.points[other_id as usize]).filter(|point| !point.is_open()) {
            let next = step.body(point.next as i32);
            (far_edge, far_end) = (offset(&other, &next), Mover::jointed(&next));
        }
        // What has got inside is let out, and two skins that have crossed are drawn back. The level always holds.
        let is_inside = other.isDynamic && is_from_inside(&self.row, edge, normal);
        let is_within = owner.is_some_and(|owner| is_from_inside(&tables.bodies[owner], far_edge, -normal));
        let mut gaps = contact.separations;
        let deepest = gaps[..contact.pointCount as usize].iter().fold(0.0_f32, |a, &b| a.min(b));
        let mut is_ignored = is_inside || is_within;
        if is_inside && owner.is_none() {
            (normal, is_ignored, contact.friction) = (-normal, false, 0.0);
            gaps = [-self.row.thickness; 2];
        }
        if let Some(row) = owner.map(|it| &tables.bodies[it]).filter(|it| it.core != 0 && self.row.core != 0) {
            let (radii, way) =
                (0.5 * (self.row.thickness + row.thickness), outwards(row, far_edge) - outwards(&self.row, edge));
            if is_inside && is_within {
                (normal, is_ignored) = (-normal, false);
                gaps = gaps.map(|gap| (-gap - 2.0 * radii).min(-radii));
            }
            // Two ends that are apart have edges beside them that are nearer.
            let is_aslant = |edge: Vector| normal.dot(edge).abs() > ASLANT * edge.length();
            is_ignored |= deepest >= 0.0 && is_aslant(edge) && is_aslant(far_edge);
            // Edges that cross steeply would only slide along each other.
            if deepest < -0.9 * radii && way.length() > INSIDE && normal.dot(way) < STEEP * way.length() {
                (normal, gaps, is_ignored) = (way * (1.0 / way.length()), [-2.0 * radii; 2], false);
                contact.friction = 0.0;
            }
        }
        let is_deep = deepest < -0.4 * self.row.thickness;
        if is_ignored || owner == Some(self.place) || self.is_tied_to(step, tables, ends[0], other_id, is_deep) {
            return;
        }
        let own = ROLLING_RESISTANCE * self.row.area.abs().sqrt() * contact.friction.min(1.0);
        let rolling_resistance = if other.state < 0 { f64::from(own + contact.rollingResistance) } else { 0.0 };
        let cushion = if owner.is_some() { (CUSHION * self.h * self.h).min(MOST_CUSHION) } else { 0.0 };
        for point in 0..contact.pointCount as usize {
            let [arm, far_arm] = [side, 1 - side].map(|side| Vector::from(contact.arms[point][side]));
            let (gap, friction) = (f64::from(gaps[point]), f64::from(contact.friction));
            let impulses = vector([contact.impulses.pushes[point], -contact.impulses.frictions[point]]);
            self.touches.push(Touch {
                contact: Some(id),
                ends,
                along: along(edge, arm),
                other: match owner {
                    Some(_) => Other::Edge { movers: [Mover::new(&other), far_end], along: along(far_edge, far_arm) },
                    None => Other::Rigid { mover: Mover::new(&other), arm: far_arm },
                },
                normal,
                gaps: Vector { x: gap - cushion, y: 0.0 },
                friction,
                belt_speed: -f64::from(contact.tangentSpeed),
                rolling_resistance,
                masses: Vector::default(),
                grip: (impulses.x > 0.0).then_some(1.0),
                was_slipping: impulses.x > 0.0 && impulses.y.abs() >= 0.9 * friction * impulses.x,
                impulses: if impulses.x > 0.0 { impulses } else { Vector::default() },
                solution: Solution::default(),
            });
        }
    }

    /// A pin may lie within its holder, which must not push out the edges that lead there.
    fn is_tied_to(&self, step: &LinkageStep, tables: SoftTables, point: usize, other: i32, is_deep: bool) -> bool {
        let holds = |point: usize| holder_of(step, tables, point) == Some(other);
        let Point { body, row, .. } = &self.points[point];
        match (self.row.has(SoftBodyRow::WAS_PINNED), is_deep) {
            (false, _) => false,
            (true, false) => holds(*body) || (!row.is_open() && holds(row.next as usize)),
            (true, true) => tables.points_of(&self.row).any(holds),
        }
    }

    /// Touches that push the same body at once each get a part of its mass, so that together they do not overdo it.
    fn share_masses(&mut self) {
        let mut states = std::mem::take(&mut self.pushed);
        states.clear();
        states.extend(self.touches.iter().filter_map(|touch| touch.other.state()));
        states.sort_unstable();
        let least_give = 1.0 / (HEAVIEST * f64::from(self.row.mass));
        for touch in &mut self.touches {
            let sharers = |own: u32| states.partition_point(|&it| it <= own) - states.partition_point(|&it| it < own);
            let parts = touch.other.state().map_or(1, sharers) as f64;
            let mass = |direction| 1.0 / (parts * touch.other.give(direction)).max(least_give);
            touch.masses = Vector { x: mass(touch.normal), y: mass(touch.normal.perp()) };
        }
        self.pushed = states;
    }
}

/// The body that a point is pinned to, if the pin still holds.
fn holder_of(step: &LinkageStep, tables: SoftTables, point: usize) -> Option<i32> {
    let key = Some(tables.points[point].pin).filter(|&key| key != 0)?;
    let joint =
        Some(Key::in_slot(key).index()).filter(|&it| tables.joints.get(it).is_some_and(|slot| slot.key == key))?;
    let joint = step.joint(joint as i32);
    joint.isEnabled.then_some(joint.ends.bodies[1])
}
