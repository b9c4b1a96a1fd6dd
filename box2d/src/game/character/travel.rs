//! One move from end to end: out of overlaps, its own way, and then with whatever moves it.

use super::blocker::{Kind, SKIN};
use super::contact::{self, Contact, clip_by};
use super::sense::{BlockerFilter, Senses};
use super::walk::{MAX_SLIDES, TINY, Walker};
use super::{handle::Character, movement::Movement, push::mobility, rope::Rope, vessel::TREMBLING};
use crate::{Aabb, Body, BodyId, BodyKind, BodyRole, Joint, QueryFilter, RevoluteJoint, Vec2, WheelJoint, World};

/// Any faster upwards, in m/s, and it leaves the ground.
pub const RISING: f32 = 1e-3;
/// Ground this near, in metres, is still underfoot. It stands in for a memory of the last move.
const GRIP: f32 = 0.03;
/// It is left this deep in the skin of a fixed shape, in metres, so that rounding never moves it.
const SETTLED: f32 = 2e-4;

/// In radians per second.
pub const TUMBLING: f32 = 2.0;
/// A body that is this many times as hard to move as the character turns regardless of it.
const MASSIVE: f32 = 10.0;
/// In m/s, straight up or down.
const BOBBING: f32 = 0.25;

pub struct Journey<'a> {
    pub senses: Senses<'a>,
    /// In metres from the start, as seen from the vessel.
    pub end: Vec2,
    /// The same, in the world.
    pub motion: Vec2,
    pub was_standing: bool,
    /// The drift that it lost in this move, as by landing, in m/s.
    pub lost_drift: Vec2,
    pub movement: Movement,
}

pub fn travel<'a>(mut senses: Senses<'a>, velocity: Vec2, ropes: &[Rope]) -> Journey<'a> {
    let (up, dt) = (senses.up, senses.dt);
    senses.look_along(Vec2::ZERO, velocity * dt);
    let (contacts, rising) = (senses.contacts(Vec2::ZERO), velocity.dot(up) > RISING);
    let mut walker = Walker { senses, at: Vec2::ZERO, contacts, touched: Vec::new(), velocity, rising };
    if walker.senses.slip != Vec2::ZERO {
        walker.advance(walker.senses.slip, &|kind, _, _| kind == Kind::Fixed);
    }
    walker.leave_level();
    walker.dig_out();
    walker.regain_footing();
    walker.part();

    // Its velocity leaves out that of a lift, which would pull away from under a drop and catch it again.
    let mut motion = (velocity - up * walker.senses.sinking_of_drop()) * dt;
    if let Some(ground) = walker.ground() {
        let belt = walker.senses.world.shape(ground.shape).map_or(0.0, |shape| shape.material().tangent_speed);
        motion -= up.perp() * (belt.clamp(-1e6, 1e6) * dt);
    }
    let rope = ropes.iter().filter(|rope| rope.restrain(&mut walker, &mut motion)).last();
    let was_standing = walker.ground().is_some();
    walker.slide(motion);
    if was_standing {
        walker.snap_down(walker.senses.abilities.snap_distance, walker.senses.sideways(motion));
    }
    walker.note_touches();

    walker.change_vessel();
    let (ground, walked_to, drift) = (walker.ground(), walker.at, walker.senses.drift);
    if let Some(ground) = &ground {
        walker.velocity = walker.senses.sideways(walker.velocity);
        walker.senses.drift = Vec2::ZERO;
        walker.ride(ground);
    } else {
        walker.drift();
    }
    walker.make_way(walked_to, ground.map(|ground| ground.body));
    let carried = walker.go_with_vessel(walked_to);
    if ground.is_none() {
        walker.stop_drifting_into_walls(velocity);
        walker.hand_over_drift();
    }

    let Walker { senses, at: motion, velocity, mut touched, .. } = walker;
    // The last touch of each shape is kept.
    touched.reverse();
    contact::sort(&mut touched, |a, b| a.shape.cmp(&b.shape));
    touched.dedup_by_key(|contact| contact.shape);
    let movement = Movement {
        velocity,
        carried: senses.vessel_velocity(senses.foot()) + senses.drift,
        ground: ground.and_then(|ground| senses.touch(&ground)),
        touches: touched.iter().filter_map(|contact| senses.touch(contact)).collect(),
        knockback: Vec2::ZERO,
        rope: rope.map(|rope| rope.id),
    };
    let lost_drift = drift - senses.drift;
    Journey { senses, end: motion - carried, motion, was_standing, lost_drift, movement }
}

impl Walker<'_> {
    /// Goes out to a skin's width from all that is fixed. Only a teleport or a new shape can have put it deeper.
    fn leave_level(&mut self) {
        for _ in 0..4 {
            if !self.contacts.iter().any(|contact| contact.kind == Kind::Fixed && contact.gap < SKIN - SETTLED) {
                return;
            }
            let mut fixed = self.contacts.clone();
            fixed.retain(|contact| contact.kind == Kind::Fixed);
            let way = self.way_out(&fixed).or_else(|| {
                // Where two shapes leave no room between them, it stays on the lower.
                fixed.retain(|contact| contact.normal.dot(self.senses.up) > 0.0);
                self.way_out(&fixed)
            });
            let Some(way) = way else { return };
            if way.length() < TINY || self.advance(way, &|kind, _, _| kind == Kind::Fixed) == 1.0 {
                return;
            }
        }
    }

    /// The shortest way to a skin's width from all these surfaces, if it is not much longer than they are deep.
    fn way_out(&self, contacts: &[Contact]) -> Option<Vec2> {
        let depth = |contact: &Contact| SKIN - contact.gap;
        let (deepest, others) = contacts.split_first()?;
        // Out along a slope's normal, it would creep down it.
        let straight = if self.senses.is_walkable(deepest.normal) { self.senses.up } else { deepest.normal };
        let along_other = |other: &Contact| {
            let (a, b) = (deepest.normal, other.normal);
            (a.perp() * depth(other) - b.perp() * depth(deepest)) * (1.0 / a.cross(b))
        };
        let clears = |way: &Vec2| {
            way.length() < 8.0 * depth(deepest)
                && contacts.iter().all(|it| way.dot(it.normal) > depth(it) - SETTLED / 2.0)
        };
        let first = straight * (depth(deepest) / straight.dot(deepest.normal));
        let corners = others.iter().map(along_other).filter(clears);
        Some(first).filter(clears).or_else(|| corners.min_by(|a, b| a.length_squared().total_cmp(&b.length_squared())))
    }

    /// Closes the gap to ground that has only just left its feet, as a dynamic body does that sinks.
    fn regain_footing(&mut self) {
        if self.rising || self.senses.dt == 0.0 || self.ground().is_some() {
            return;
        }
        let sunk = |walker: &Self, body, kind| match kind {
            Kind::Dynamic => {
                let Senses { drift, up, dt, .. } = walker.senses;
                ((drift - walker.senses.velocity_at(body, walker.at)).dot(up) * dt).max(0.0)
            }
            _ => 0.0,
        };
        let most = self.senses.blockers.iter().map(|it| sunk(self, it.body, it.kind)).fold(0.0, f32::max);
        let start = self.at;
        self.try_out(|walker| {
            walker.snap_down(GRIP - SKIN + most, Vec2::ZERO);
            walker.ground().is_some_and(|it| (walker.at - start).length() <= GRIP + sunk(walker, it.body, it.kind))
        });
    }

    /// Rises out of moving ground that it has sunk into, and parts from the other moving bodies that it overlaps.
    /// Together these stay within [`Character::PARTING_SPEED`].
    fn part(&mut self) {
        let (mut lift, mut push, mut jostle, mut people) = (0.0f32, Vec2::ZERO, Vec2::ZERO, 1.0);
        for contact in &self.contacts {
            let depth = SKIN - contact.gap;
            match contact.kind {
                Kind::Fixed | Kind::Debris | Kind::Claim => {}
                _ if self.senses.is_walkable(contact.normal) && depth > SETTLED => lift = lift.max(depth),
                // Each takes a share, or a crowd would overshoot and shake.
                Kind::Character if depth > SKIN / 2.0 => {
                    (jostle, people) = (jostle + contact.normal * (depth - SKIN / 2.0), people + 1.0);
                }
                Kind::Kinematic if depth > SKIN / 2.0 => push += contact.normal * depth,
                // What leans on the character is the solver's to hold off, unless it is wedged there.
                Kind::Dynamic
                    if depth > 1.5 * SKIN && self.senses.velocity_at(contact.body, contact.point).length() < 0.1 =>
                {
                    push += contact.normal * depth;
                }
                _ => {}
            }
        }
        let most = Character::PARTING_SPEED * self.senses.dt;
        let lift = lift.min(most);
        if lift > 0.0 {
            // One who stands on its head rises in turn.
            self.advance(self.senses.up * lift, &|kind, _, _| !matches!(kind, Kind::Character | Kind::Claim));
        }
        let is_only_jostled = push == Vec2::ZERO;
        push += jostle * (1.0 / people);
        if push.length() <= SETTLED {
            return;
        }
        let (push, before) = (push.normalize_or_zero() * push.length().min(most - lift), self.crowding());
        // The ground can turn a push so that it makes matters worse, and the next one would take it back.
        for share in [1.0, 0.25] {
            let eases = |walker: &mut Self| {
                walker.squeeze(push * share);
                !is_only_jostled || walker.crowding() < before
            };
            if self.try_out(eases) {
                return;
            }
        }
    }

    /// The sum of the squares of its overlaps with other characters.
    fn crowding(&self) -> f32 {
        let others = self.contacts.iter().filter(|contact| contact.kind == Kind::Character);
        others.map(|contact| (SKIN / 2.0 - contact.gap).max(0.0)).map(|depth| depth * depth).sum()
    }

    /// A slide into other characters, who pass the push on. Otherwise the edge of a crowd would wall its middle in.
    fn squeeze(&mut self, mut motion: Vec2) {
        let (velocity, was_standing) = (self.velocity, self.ground().is_some());
        self.senses.is_squeezing = true;
        self.contacts = self.senses.contacts(self.at);
        if let Some(slope) = self.ground().filter(|ground| ground.is_ground) {
            // Only its part along the slope eases the overlap. The character's own walk would undo the rest.
            motion = self.senses.up.perp() * slope.normal.perp().dot(motion);
        }
        self.slide(motion);
        self.senses.is_squeezing = false;
        (self.contacts, self.velocity) = (self.senses.contacts(self.at), velocity);
        if was_standing {
            self.snap_down(motion.length() * 2.0, self.senses.sideways(motion));
        }
    }

    /// Follows the ground to where the step will take it.
    fn ride(&mut self, ground: &Contact) {
        let Senses { up, dt, .. } = self.senses;
        let is_on_head = ground.kind == Kind::Character && ground.is_ground && !self.senses.is_in_crowd(self.at);
        let carries = ground.is_moving && (is_on_head || matches!(ground.kind, Kind::Kinematic | Kind::Dynamic));
        let Some(body) = self.senses.world.body(ground.body).ok().filter(|_| carries) else { return };
        // A flat surface turns the foot with it. A round one only slips by under it.
        let reach = if ground.is_corner { 0.0 } else { self.senses.capsule.radius() + SKIN };
        let spin = self.senses.spin_of(&body);
        let (foot, turn) = (ground.point + ground.normal * reach, (spin * dt).clamp(-1.0, 1.0));
        let arm = self.senses.origin + foot - body.center_of_mass();
        let mut motion = self.senses.velocity_at(ground.body, foot) * dt - arm * (0.5 * turn * turn);
        if ground.kind == Kind::Dynamic && motion.length() < TREMBLING * dt {
            return;
        }
        // It follows a head that only bobs by keeping its footing, which does not pass a tremble up the pile.
        if is_on_head && self.senses.sideways(motion).length() < TINY && motion.length() < BOBBING * dt {
            return;
        }
        if ground.kind == Kind::Dynamic && spin.abs() > TUMBLING && !self.turns_regardless(&body, ground) {
            // What tumbles spins away underfoot, and would fling it.
            motion = ground.normal * (self.senses.velocity_at(ground.body, ground.point).dot(ground.normal) * dt);
        }
        let sinking = motion.dot(up).max(motion.dot(ground.normal));
        if ground.kind == Kind::Dynamic && sinking < 0.0 && may_land(self.senses.world, &body, motion) {
            // If it is stopped in mid-step, the character must not stamp on it.
            motion -= up * sinking;
        }
        // In a crowd, a speed that passed from head to head would grow without end.
        if dt > 0.0 && !is_on_head {
            self.senses.drift = motion * (1.0 / dt);
        }
        self.be_moved(motion, &|kind, is_moving, body| body != ground.body && stays_put(kind, is_moving));
    }

    /// Whether a motor or its own mass keeps a dynamic body turning under the character's feet.
    fn turns_regardless(&self, body: &Body<&World>, ground: &Contact) -> bool {
        let (world, mass) = (self.senses.world, self.senses.abilities.mass);
        let is_driven = |joint: Joint<&World>| {
            joint.downcast::<RevoluteJoint>().is_some_and(|it| it.is_motor_enabled() && it.motor().1 > 0.0)
                || joint.downcast::<WheelJoint>().is_some_and(|it| it.is_motor_enabled() && it.motor().1 > 0.0)
        };
        let give = mass * mobility(body, self.senses.origin + ground.point, ground.normal.perp());
        (mass > 0.0 && MASSIVE * give < 1.0) || body.joints().into_iter().flat_map(|id| world.joint(id)).any(is_driven)
    }

    /// Gets out of the places that the step will take kinematic bodies to. It got to `walked_to` among them as they are.
    fn make_way(&mut self, walked_to: Vec2, carrier: Option<BodyId>) {
        let moving = self.senses.blockers.iter().filter(|it| it.kind == Kind::Kinematic && it.is_moving);
        for blocker in moving.filter(|it| Some(it.body) != carrier).cloned().collect::<Vec<_>>() {
            let point = blocker.obstacle.nearest(walked_to).point;
            let relative = self.at - walked_to - self.senses.velocity_at(blocker.body, point) * self.senses.dt;
            let Some((free, normal)) = blocker.cast(walked_to, relative) else { continue };
            let (shape, body, kind) = (blocker.shape, blocker.body, blocker.kind);
            let (is_moving, is_corner, is_ground, supports) = (true, false, false, false);
            self.touched.push(Contact {
                shape,
                body,
                kind,
                is_moving,
                point,
                normal,
                gap: SKIN,
                is_corner,
                is_ground,
                supports,
            });
            self.be_moved(normal * ((free - 1.0) * relative.dot(normal)), &|kind, is_moving, _| {
                stays_put(kind, is_moving)
            });
        }
    }

    /// A slide that is not of its own doing, and leaves its velocity alone.
    pub fn be_moved(&mut self, mut motion: Vec2, counts: BlockerFilter) {
        for _ in 0..MAX_SLIDES {
            let is_counted = |it: &Contact| counts(it.kind, it.is_moving, it.body);
            self.touched.extend(self.contacts.iter().filter(|it| is_counted(it)));
            let slide = clip_by(motion, &self.contacts, &|it| is_counted(it).then_some(it.normal));
            if slide.length() < TINY {
                break;
            }
            motion *= self.advance(slide, counts);
        }
    }
}

/// Whether a blocker will be where it is now after the step, as seen from the vessel.
pub fn stays_put(kind: Kind, is_moving: bool) -> bool {
    !is_moving && !matches!(kind, Kind::Debris | Kind::Claim)
}

/// Whether a dynamic body rests on something, or is within two steps of `motion` metres of meeting something.
fn may_land(world: &World, body: &Body<&World>, motion: Vec2) -> bool {
    let is_other = |id| world.body(id).is_ok_and(|other| id != body.id() && other.role() != BodyRole::Character);
    let is_level = |id| is_other(id) && world.body(id).is_ok_and(|other| other.kind() != BodyKind::Dynamic);
    if body.contacts().iter().any(|contact| is_level(contact.a.body) || is_level(contact.b.body)) {
        return true;
    }
    // What is inside its bounds is taken to be cargo, unless that is part of the level.
    let Some(bounds) =
        (body.shape_count() <= super::vessel::FEW_SHAPES).then(|| body.bounds(body.position())).flatten()
    else {
        return false;
    };
    let ahead = Aabb::new(bounds.lower + motion * 2.0, bounds.upper + motion * 2.0);
    let shapes = world.overlap_aabb_all(body.position(), ahead, QueryFilter::new().category(u64::MAX));
    shapes.iter().filter_map(|&id| world.shape(id).ok()).any(|shape| {
        let its = shape.bounds(body.position());
        let is_cargo = !is_level(shape.body()) && bounds.contains(its.center());
        is_other(shape.body()) && its.overlaps(ahead) && !is_cargo
    })
}
