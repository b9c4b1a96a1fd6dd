//! Takes the contacts of a soft body's edges from the engine, and makes touches of those that are to count.

use super::SoftTables;
use super::blows::{Blow, LEVEL_ALLOWANCE, Striker};
use super::guards::Guard;
use super::joins::NEAR;
use super::mover::Mover;
use super::skin::{Point, Skin};
use super::take::{holder_of, offset, vector};
use super::touch::{Other, Solution, Touch};
use crate::physics::vector::Vector;
use crate::raw::c::B2_NULL_INDEX;
use crate::raw::{LinkageStep, SoftBodyRow};

/// On the level, as a part of its size. Without it, one that is too stiff to be kneaded would roll or rock for ever.
const ROLLING_RESISTANCE: f32 = 0.005;
/// In m/s², and in metres. Two skins sink into each other by the square of the sub-step, so they meet that much sooner.
const CUSHION: f64 = 220.0;
const MOST_CUSHION: f64 = 0.015;
/// In m/s. What moves faster against a skin may need a blow or a guard.
const FAST: f64 = 2.0;
/// The sine of the angle by which a push must lead outwards to come from inside.
const INSIDE: f64 = 0.1;
/// The cosine of the angle between a normal and an edge.
const ASLANT: f64 = 0.3;
/// The cosine of the angle between a normal and the way in which two skins must part.
const STEEP: f64 = 0.85;

/// An edge of a soft body.
#[derive(Clone, Copy)]
struct Edge<'a> {
    row: &'a SoftBodyRow,
    /// From its point to the next, or zero if it is open.
    span: Vector,
}

impl Edge<'_> {
    /// How far along it the end of `arm` is, from 0 to 1.
    fn along(self, arm: Vector) -> f64 {
        (self.span.dot(arm) / self.span.dot(self.span).max(f64::MIN_POSITIVE)).clamp(0.0, 1.0)
    }

    fn outwards(self) -> Vector {
        self.span.perp() * (-f64::from(self.row.area.signum()) / self.span.length().max(f64::MIN_POSITIVE))
    }

    fn is_pushed_from_inside(self, push: Vector) -> bool {
        self.row.core != 0 && push.dot(self.outwards()) > INSIDE
    }
}

/// How a contact pushes an edge.
#[derive(Clone, Copy)]
struct Push {
    normal: Vector,
    gaps: [f32; 2],
    friction: f32,
}

impl Push {
    /// What has got inside is let out.
    fn by_dynamic_body(self, own: Edge) -> Option<Self> {
        let out = Self { normal: -self.normal, gaps: [-own.row.thickness; 2], friction: 0.0 };
        // A shot is foreseen to meet the far side too.
        if own.is_pushed_from_inside(self.normal) { (self.gaps[0] < NEAR).then_some(out) } else { Some(self) }
    }

    /// Two skins that have crossed are drawn back. `depth` is the overlap of their edges. `None` if it is not to count.
    fn by_edge(mut self, own: Edge, far: Edge, depth: f32) -> Option<Self> {
        let insides = [own.is_pushed_from_inside(self.normal), far.is_pushed_from_inside(-self.normal)];
        if own.row.core == 0 || far.row.core == 0 {
            return (insides == [false; 2]).then_some(self);
        }
        let (radii, way) = (0.5 * (own.row.thickness + far.row.thickness), far.outwards() - own.outwards());
        if insides == [true; 2] {
            (self.normal, self.gaps) = (-self.normal, self.gaps.map(|gap| (-gap - 2.0 * radii).min(-radii)));
        }
        // Edges that cross steeply would only slide along each other.
        if depth > 0.9 * radii && way.length() > INSIDE && self.normal.dot(way) < STEEP * way.length() {
            return Some(Self { normal: way * (1.0 / way.length()), gaps: [-2.0 * radii; 2], friction: 0.0 });
        }
        // Two ends that are apart have edges beside them that are nearer.
        let is_aslant = |edge: Edge| self.normal.dot(edge.span).abs() > ASLANT * edge.span.length();
        let is_needless = depth == 0.0 && is_aslant(own) && is_aslant(far);
        (insides[0] == insides[1] && !is_needless).then_some(self)
    }
}

impl Skin {
    /// For the edge between the points `ends`, whose contacts begin at `key`.
    pub fn take_contacts(
        &mut self,
        step: &mut LinkageStep,
        tables: SoftTables,
        ends: [usize; 2],
        span: Vector,
        mut key: i32,
    ) {
        let own = Edge { row: &tables.bodies[self.place], span };
        while key != B2_NULL_INDEX {
            let (links, side) = (step.contact_ends(key >> 1), key as usize & 1);
            if links.acts {
                self.take_contact(step, tables, key, links.bodies[1 - side], ends, own);
            }
            key = links.nextContacts[side];
        }
    }

    fn take_contact(
        &mut self,
        step: &mut LinkageStep,
        tables: SoftTables,
        key: i32,
        other_id: i32,
        ends: [usize; 2],
        own: Edge,
    ) {
        let (id, side) = (key >> 1, key as usize & 1);
        let (contact, other) = (step.contact(id), step.body(other_id));
        step.take_contact(id);
        let gaps = &contact.separations[..contact.pointCount as usize];
        let depth = gaps.iter().fold(0.0_f32, |depth, gap| depth.max(-gap));
        let owner = tables.owner_of(other_id as usize).filter(|_| tables.points[other_id as usize].is_point());
        if owner == Some(self.place)
            || self.is_tied_to(step, tables, ends[0], other_id, depth > 0.4 * own.row.thickness)
        {
            return;
        }
        let far = owner.map(|owner| {
            let (row, point) = (&tables.bodies[owner], &tables.points[other_id as usize]);
            let next = if point.is_open() { other } else { step.body(point.next as i32) };
            (Edge { row, span: offset(&other, &next) }, [Mover::new(&other), Mover::jointed(&next)])
        });
        let normal = Vector::from(contact.normal) * if side == 0 { -1.0 } else { 1.0 };
        let push = Push { normal, gaps: contact.separations, friction: contact.friction };
        let push = match far {
            Some((far, _)) => push.by_edge(own, far, depth),
            None if other.isDynamic => push.by_dynamic_body(own),
            // The level holds from either side.
            None => Some(push),
        };
        let Some(push) = push else { return };

        let rolling =
            ROLLING_RESISTANCE * own.row.area.abs().sqrt() * push.friction.min(1.0) + contact.rollingResistance;
        let cushion = if far.is_some() { (CUSHION * self.h * self.h).min(MOST_CUSHION) } else { 0.0 };
        let is_struck = push.normal.dot(normal) > 0.0;
        let velocity = Vector::from(other.velocity);
        let is_blow = is_struck
            && (velocity - self.velocity).dot(normal) > if other.isDynamic { FAST } else { LEVEL_ALLOWANCE * FAST }
            && !self.is_tied_to(step, tables, ends[0], other_id, true);
        let Point { body, start, length, velocity: own_velocity, .. } = self.points[ends[0]];
        // A larger one has contacts with the edges that it could slide to.
        let is_small = other.isDynamic
            && owner.is_none()
            && other.innerRadius > 0.0
            && f64::from(other.innerRadius) < 2.0 * length;
        if is_struck && is_small && [self.velocity, own_velocity].iter().any(|&own| (velocity - own).length() > FAST) {
            let side = if own.row.core == 0 { own.span.cross(normal) } else { own.row.area.into() };
            self.guards.push(Guard {
                contact: id,
                mover: Mover::new(&other),
                start: start + offset(&step.body(body as i32), &other),
                radius: (other.innerRadius + 0.5 * own.row.thickness).into(),
                edge: ends[0],
                side: -side.signum(),
            });
        }
        for (point, &gap) in push.gaps.iter().enumerate().take(gaps.len()) {
            let [arm, far_arm] = [side, 1 - side].map(|side| Vector::from(contact.arms[point][side]));
            let impulses = vector([contact.impulses.pushes[point], -contact.impulses.frictions[point]]);
            let (friction, pushes) = (f64::from(push.friction), impulses.x > 0.0);
            if is_blow {
                let striker = match owner.zip(far.and_then(|(far, _)| far.row.core_index())) {
                    Some((place, core)) => {
                        Striker::Soft { place, arm: offset(&step.body(core as i32), &other) + far_arm }
                    }
                    None => Striker::Rigid { mover: Mover::new(&other), arm: far_arm },
                };
                self.blows.push(Blow { striker, touch: self.touches.len(), arm: start + arm });
            }
            self.touches.push(Touch {
                contact: Some(id),
                ends,
                along: own.along(arm),
                other: match far {
                    Some((far, movers)) => Other::Edge { movers, along: far.along(far_arm) },
                    None => Other::Rigid { mover: Mover::new(&other), arm: far_arm },
                },
                normal: push.normal,
                gaps: Vector { x: f64::from(gap) - cushion, y: 0.0 },
                friction,
                belt_speed: -f64::from(contact.tangentSpeed),
                rolling_resistance: if other.state < 0 { rolling.into() } else { 0.0 },
                masses: Vector::default(),
                grip: pushes.then_some(1.0),
                was_slipping: pushes && impulses.y.abs() >= 0.9 * friction * impulses.x,
                impulses: if pushes { impulses } else { Vector::default() },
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
}
