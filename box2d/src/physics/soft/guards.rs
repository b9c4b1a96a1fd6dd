//! A contact is a plane on one edge, and a small body that comes fast slides off that within a step. So it also gets a guard,
//! which keeps the circle inside it off the nearest edge in each sub-step.

use super::TOP_SPEED;
use super::joins::SAME_WAY;
use super::mover::Mover;
use super::skin::Skin;
use super::touch::{Other, PARTING_SPEED, Touch};
use crate::physics::vector::Vector;
use crate::raw::States;

#[derive(Clone, Copy)]
pub struct Guard {
    pub contact: i32,
    pub mover: Mover,
    /// Where its centre began the step, seen as the skin's points are.
    pub start: Vector,
    /// With half the skin's thickness.
    pub radius: f64,
    /// The first point of the nearest edge.
    pub edge: usize,
    /// 1 if it belongs on the left of the edges, -1 on the right, and 0 once it has gone round the end of a rope.
    pub side: f64,
}

/// The place on an edge that is nearest to a point.
#[derive(Clone, Copy)]
struct Foot {
    ends: [usize; 2],
    along: f64,
    /// From there to the point.
    way: Vector,
}

/// A guarded body against the skin. The normal leads away from the skin.
struct Clearance {
    foot: Foot,
    normal: Vector,
    gap: f64,
}

/// The skin as it will be after some time, at its present velocities.
#[derive(Clone, Copy)]
struct Outlook<'a> {
    skin: &'a Skin,
    time: f64,
}

impl Outlook<'_> {
    fn place(self, point: usize) -> Vector {
        self.skin.points[point].position + self.skin.points[point].velocity * self.time
    }

    fn left_of(self, edge: usize) -> Vector {
        let span = self.place(self.skin.after(edge)) - self.place(edge);
        span.perp() * (1.0 / span.length().max(f64::MIN_POSITIVE))
    }

    fn foot(self, edge: usize, point: Vector) -> Foot {
        let ends = [edge, self.skin.after(edge)];
        let [start, end] = ends.map(|end| self.place(end));
        let span = end - start;
        let along = (span.dot(point - start) / span.dot(span).max(f64::MIN_POSITIVE)).clamp(0.0, 1.0);
        Foot { ends, along, way: point - start - span * along }
    }

    /// Goes along the skin from `edge` for as long as that leads nearer.
    fn nearest_foot(self, edge: usize, point: Vector) -> Foot {
        let mut best = self.foot(edge, point);
        for step in [Skin::after, Skin::before] {
            let mut next = self.foot(step(self.skin, edge), point);
            while !self.skin.points[next.ends[0]].row.is_open() && next.way.dot(next.way) < best.way.dot(best.way) {
                (best, next) = (next, self.foot(step(self.skin, next.ends[0]), point));
            }
        }
        best
    }

    /// Moves the guard to the nearest edge. `None` if it guards no longer.
    fn follow(self, guard: &mut Guard, states: &States) -> Option<Clearance> {
        let motion = guard.mover.read(states);
        let foot = self.nearest_foot(guard.edge, guard.start + motion.offset + motion.velocity * self.time);
        guard.edge = foot.ends[0];
        let beside = [(0.0, self.skin.before(guard.edge)), (1.0, foot.ends[1])];
        let corner = beside.into_iter().find_map(|(end, edge)| (foot.along == end).then_some(edge));
        if corner.is_some_and(|edge| self.skin.points[edge].row.is_open()) {
            guard.side = 0.0;
        }
        let front = self.left_of(guard.edge) * guard.side;
        let outwards = corner.map_or(front, |edge| front + self.left_of(edge) * guard.side);
        let distance = foot.way.length().copysign(foot.way.dot(outwards));
        let normal = if distance.abs() > 1e-6 { foot.way * (1.0 / distance) } else { front };
        (guard.side != 0.0).then_some(Clearance { foot, normal, gap: distance - guard.radius })
    }
}

impl Skin {
    /// Each body keeps its first.
    pub fn thin_guards(&mut self) {
        self.guards.sort_by_key(|guard| guard.mover.state());
        self.guards.dedup_by_key(|guard| guard.mover.state());
    }

    fn follow_guard(&mut self, index: usize, time: f64, states: &States) -> Option<Clearance> {
        let mut guard = self.guards[index];
        let clearance = Outlook { skin: self, time }.follow(&mut guard, states);
        self.guards[index] = guard;
        clearance
    }

    /// Adds a touch, for this sub-step, for each guarded body that has come to an edge with which it has none.
    pub fn add_guards_touches(&mut self, states: &States) {
        for index in 0..self.guards.len() {
            let Some(Clearance { foot, normal, gap }) = self.follow_guard(index, 0.0, states) else { continue };
            let Guard { contact, mover, .. } = self.guards[index];
            let is_same = |touch: &Touch| {
                !touch.is_hidden() && touch.other.state() == mover.state() && touch.normal.dot(normal) < -SAME_WAY
            };
            if self.touches.iter().any(|touch| touch.ends == foot.ends && is_same(touch)) {
                continue;
            }
            // A touch's gap is that at the start of the step.
            let [a, b] = foot.ends.map(|end| self.points[end].position - self.points[end].start);
            let opened = normal.dot(mover.read(states).offset - a - (b - a) * foot.along);
            let mass = (1.0 / mover.give(Vector::default(), normal)).min(self.heaviest());
            self.touches.push(Touch {
                along: foot.along,
                gaps: Vector { x: gap - opened, y: 0.0 },
                masses: Vector { x: mass, y: 0.0 },
                ..Touch::new(Some(contact), foot.ends, Other::Rigid { mover, arm: Vector::default() }, -normal)
            });
        }
    }

    /// Parts what would still overlap after this sub-step, by pushing only the body and the edge.
    pub fn apply_guards(&mut self, states: &mut States) {
        for index in 0..self.guards.len() {
            let Some(Clearance { foot, normal, gap }) = self.follow_guard(index, self.h, states) else { continue };
            let Guard { mover, radius, .. } = self.guards[index];
            let shares = [(foot.ends[0], 1.0 - foot.along), (foot.ends[1], foot.along)];
            let mut closing = -normal.dot(mover.read(states).velocity);
            let mut give = mover.give(Vector::default(), normal);
            for (end, share) in shares {
                closing += share * normal.dot(self.points[end].velocity);
                give += share * share * self.points[end].mover.give(Vector::default(), normal);
            }
            // It is pushed out gently, until its centre is about to cross.
            let parting = ((-gap - 0.5 * radius) / self.h).clamp(PARTING_SPEED, TOP_SPEED);
            let push = (-gap / self.h).min(closing + parting) / give;
            if push > 0.0 && push < f64::from(f32::MAX) {
                mover.push(states, normal * push, 0.0);
                for (end, share) in shares {
                    let point = &mut self.points[end];
                    point.velocity = point.velocity + point.mover.change_for(normal * (-share * push));
                }
            }
        }
    }
}
