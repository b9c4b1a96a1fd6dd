//! What carries a character, from one move to the next: its vessel, and its drift within that.
//!
//! The velocity that a game gives is measured from the two together. On the ground they are the ground's velocity. In
//! the air they stay as they were, until the character has left behind all that moves with it.

use super::blocker::Kind;
use super::contact::Contact;
use super::sense::{LOOKOUT, RESTING, Senses};
use super::travel::stays_put;
use super::vessel::{ALL_AROUND, Vessel};
use super::walk::Walker;
use crate::{Aabb, Body, BodyId, BodyKind, BodyRole, CharacterState, Shape, Vec2, World};

/// Its surroundings reach this many of its heights to each side and up, and this many down.
const BESIDE: f32 = 1.5;
const BELOW: f32 = 10.0;
/// A vessel that is farther than this, in metres, from where it was heading has been teleported.
const TELEPORTED: f32 = 1.0;

impl<'a> Senses<'a> {
    /// Takes up what carried it in its last move, or finds what carries it now.
    pub fn board(&mut self, last: &CharacterState) {
        if !last.is_settled {
            let fits = |it: &Vessel| {
                let difference = it.velocity_at(self, self.foot()) - last.carried;
                it.encloses || last.carried == Vec2::ZERO || 2.0 * difference.length() < last.carried.length()
            };
            self.vessel = self.find_vessel().filter(fits);
            self.drift = if self.vessel.is_some() { Vec2::ZERO } else { last.carried };
        } else {
            self.vessel = last.vessel.and_then(|id| Vessel::of(self, id));
            self.drift = last.carried - self.vessel_velocity(self.foot());
            if let (Some(vessel), Some(berth)) = (&self.vessel, last.berth) {
                let change = vessel.shared_velocity(self, last.is_standing) - last.vessel_velocity;
                let slip = berth - (self.origin + self.foot());
                let has_moved = !vessel.is_still || change != Vec2::ZERO;
                if slip.length() < TELEPORTED + change.length() * self.dt {
                    self.slip = if has_moved { slip } else { Vec2::ZERO };
                    (self.drift, self.vessel_change) = (self.drift + change, Some(change));
                }
            }
        }
        if !(0.0..1e6).contains(&self.drift.length()) {
            self.drift = Vec2::ZERO;
        }
    }

    /// Writes down what carries it, after a move that ended `end` metres from its start as seen from the vessel.
    pub fn remember(&self, state: &mut CharacterState, end: Vec2, is_on_ground: bool) {
        state.is_standing = is_on_ground || (self.abilities.top_down && self.is_enclosed());
        state.carried = self.vessel_velocity(self.foot()) + self.drift;
        state.foot = self.local_foot;
        let Some(vessel) = &self.vessel else { return };
        state.vessel = Some(vessel.body.id());
        state.vessel_velocity = vessel.shared_velocity(self, state.is_standing);
        state.own_velocity = if self.dt > 0.0 { (end - self.slip) * (1.0 / self.dt) } else { Vec2::ZERO };
        state.berth = (is_on_ground || vessel.encloses).then(|| self.origin + self.foot() + end);
    }

    /// The bodies that it could land on or grab, other than characters.
    fn surroundings(&self) -> Vec<Body<&'a World>> {
        let [beside, below] = [BESIDE, BELOW].map(|heights| heights * self.height());
        let depth = if self.abilities.top_down { Vec2::ZERO } else { self.up * (beside - below) };
        let area = Aabb::new(Vec2::ZERO, Vec2::ZERO).union(Aabb::new(depth, depth)).widened(beside);
        let center = self.origin + self.center();
        let shapes = self.world.overlap_aabb_all(center, area, self.query()).into_iter();
        let shapes = shapes.flat_map(|id| self.world.shape(id)).filter(|it| it.bounds(center).overlaps(area));
        let bodies = shapes.filter(|it| self.meets(it)).flat_map(|it| self.world.body(it.body()));
        bodies.filter(|it| it.role() != BodyRole::Character).collect()
    }
}

impl<'a> Walker<'a> {
    /// After its own way: boards what it has landed on or flown into, and leaves what it has left.
    pub fn change_vessel(&mut self) {
        let (senses, ground) = (&self.senses, self.ground());
        let vessel = match ground {
            Some(ground) if ground.kind == Kind::Fixed => None,
            Some(ground) if senses.vessel.as_ref().is_some_and(|it| it.body.id() == ground.body) => return,
            _ => match ground.map_or_else(|| self.vessel_entered(), |ground| self.vessel_under(&ground)) {
                Some(vessel) => Some(vessel),
                None if senses.vessel.is_none() || senses.is_enclosed() => return,
                None if senses.surroundings().iter().any(|it| senses.is_vessel(it.id())) => return,
                None => None,
            },
        };
        if vessel.is_some() || senses.vessel.is_some() {
            let (foot, is_same) = (senses.foot(), vessel.as_ref().is_some_and(|it| senses.is_vessel(it.body.id())));
            let before = senses.vessel_velocity(foot);
            self.senses.vessel = vessel;
            self.senses.drift += before - self.senses.vessel_velocity(foot);
            self.senses.vessel_change = self.senses.vessel_change.filter(|_| is_same);
            self.senses.look_anew();
            self.contacts = self.senses.contacts(self.at);
        }
    }

    fn vessel_under(&self, ground: &Contact) -> Option<Vessel<'a>> {
        let senses = &self.senses;
        let vessel = Vessel::of(senses, ground.body).filter(|_| ground.kind != Kind::Debris)?;
        let is_open_vessel = || !senses.is_enclosed() && (vessel.is_roomy(senses) || senses.is_racing(&vessel));
        (vessel.encloses || senses.is_vessel(ground.body) || is_open_vessel()).then_some(vessel)
    }

    /// With no ground to tell, a vessel is whatever lies all around it.
    fn vessel_entered(&self) -> Option<Vessel<'a>> {
        let senses = &self.senses;
        if senses.is_enclosed() {
            return None;
        }
        let near = senses.blockers.iter().filter(|it| matches!(it.kind, Kind::Kinematic | Kind::Dynamic));
        let near = near.filter(|it| senses.abilities.top_down || self.touched.iter().any(|met| met.shape == it.shape));
        let mut bodies: Vec<_> = near.map(|it| it.body).collect();
        bodies.dedup();
        let mut vessels = bodies.into_iter().filter_map(|id| Vessel::of(senses, id));
        vessels.find(|it| it.encloses && it.is_seen(senses, ALL_AROUND))
    }

    /// Goes on through the air with the velocity of what it left.
    pub fn drift(&mut self) {
        if self.senses.abilities.top_down && self.senses.is_enclosed() {
            self.senses.drift = Vec2::ZERO;
        }
        if self.senses.drift != Vec2::ZERO {
            self.be_carried(self.senses.drift * self.senses.dt, &|kind, is_moving, _| stays_put(kind, is_moving));
        }
    }

    /// Goes with the vessel from `walked_to`, as far as the level around it allows. Returns how far the vessel goes.
    pub fn go_with_vessel(&mut self, walked_to: Vec2) -> Vec2 {
        let (senses, world, is_enclosed) = (&self.senses, self.senses.world, self.senses.is_enclosed());
        let Some(vessel) = senses.vessel.as_ref().filter(|it| !it.is_still) else { return Vec2::ZERO };
        let (carried, own) = (vessel.motion_at(senses, senses.foot() + self.at), self.at - walked_to);
        let rests = |it: Body<&World>| it.linear_velocity() == Vec2::ZERO && it.angular_velocity() == 0.0;
        let is_passed = |kind, is_moving: bool, body: BodyId| {
            kind == Kind::Fixed || (is_moving && !is_enclosed && stays_put(kind, !world.body(body).is_ok_and(rests)))
        };
        if own != Vec2::ZERO {
            (self.at, self.contacts) = (walked_to, self.senses.contacts(walked_to));
        }
        self.be_carried(own + carried, &is_passed);
        carried
    }

    /// As [`Self::be_moved`], at a cost that does not grow with the way. On a long one only fixed shapes count.
    fn be_carried(&mut self, motion: Vec2, counts: &dyn Fn(Kind, bool, BodyId) -> bool) {
        let senses = &self.senses;
        if motion.length() < LOOKOUT {
            return self.be_moved(motion, counts);
        }
        let fixed = senses.query().exclude_kind(BodyKind::Kinematic).exclude_kind(BodyKind::Dynamic);
        let meets = |it: Shape<&World>| senses.meets(&it);
        match senses.world.cast_shape_closest_where(senses.origin + self.at, senses.capsule, motion, fixed, meets) {
            Some(_) => self.be_moved(motion, &|kind, _, _| kind == Kind::Fixed),
            None => self.at += motion,
        }
    }

    /// After a move through the air at `wanted`: a wall that it ran into takes its drift, as it does its own velocity.
    pub fn stop_drifting_into_walls(&mut self, wanted: Vec2) {
        for wall in self.touched.iter().filter(|it| it.kind == Kind::Fixed || stays_put(it.kind, it.is_moving)) {
            let drift = (self.senses.drift - self.senses.velocity_at(wall.body, wall.point)).dot(wall.normal);
            if drift.abs() > RESTING && drift + wanted.dot(wall.normal) < 0.0 {
                self.senses.drift -= wall.normal * drift;
                self.velocity -= wall.normal * self.velocity.dot(wall.normal);
            }
        }
    }

    /// Once nothing near it moves with it, what carried it through the air becomes its own velocity, which the game may
    /// brake or overwrite. In open space there is nothing else to measure from.
    pub fn hand_over_drift(&mut self) {
        let (senses, foot) = (&self.senses, self.senses.foot());
        let home = if senses.is_enclosed() { senses.vessel_velocity(foot) } else { Vec2::ZERO };
        let excess = senses.vessel_velocity(foot) - home + senses.drift;
        if excess.length() <= RESTING {
            return;
        }
        let around = senses.surroundings();
        let moves_with_it = |it: &Body<&World>| {
            let velocity = it.velocity_at(senses.origin + foot) - home;
            (velocity - excess).length() < velocity.length()
        };
        let has_home = senses.is_enclosed() || around.iter().any(|it| it.kind() == BodyKind::Fixed);
        // A pool on deck goes with the vessel.
        let is_over_deck =
            || senses.bodies_along(senses.up * -(BELOW * senses.height())).into_iter().any(|it| senses.is_vessel(it));
        let swims = senses.world.water_at(senses.origin + senses.center()).is_some() && !is_over_deck();
        if swims || (has_home && !around.iter().any(moves_with_it)) {
            self.velocity += excess;
            self.senses.drift -= excess;
        }
    }
}
