//! What the world does for a character that travels in or on another body, between its moves.

use super::{Body, BodyRole};
use crate::base::{Aabb, BodyId, BodyKind, JointKind, Position, Transform, Vec2, WorldTransform, check::REACH};
use crate::raw::CharacterRow;
use crate::world::{Shape, World, query::QueryFilter};
use std::collections::BTreeSet;
use std::ops::Deref;

/// A jump of more than this, in metres, is to another place. A smaller one only corrects a position.
const FAR: f32 = 1.0;
/// The sine of the greatest turn that only keeps a character upright.
const RIGHTING: f32 = 0.2;
/// How far short of a fixed shape an idle character stops, in metres.
const GAP: f32 = 0.01;
/// A game that gives it a velocity within this share of its vessel's means that one.
const ALIKE: f32 = 1e-4;
/// An idle character stands still on a dynamic body that is slower than this, in m/s, so that both may sleep.
const TREMBLING: f32 = 1e-3;

impl<W: Deref<Target = World>> Body<W> {
    /// This body and all that weld joints hold to it, directly or through each other, in the order of their ids. Fixed
    /// bodies and characters are no parts, and link none.
    pub fn welded_parts(&self) -> Vec<BodyId> {
        let world = &*self.world;
        let is_part = |it: &Body<&World>| it.kind() != BodyKind::Fixed && it.role() != BodyRole::Character;
        let (mut parts, mut open) = (BTreeSet::from([self.id]), vec![self.id]);
        while let Some(id) = open.pop() {
            let joints = world.body(id).ok().filter(is_part).map_or(Vec::new(), |body| body.joints());
            for weld in joints.into_iter().flat_map(|id| world.joint(id)).filter(|it| it.kind() == JointKind::Weld) {
                let other = if weld.body_a() == id { weld.body_b() } else { weld.body_a() };
                if world.body(other).is_ok_and(|it| is_part(&it)) && parts.insert(other) {
                    open.push(other);
                }
            }
        }
        parts.into_iter().collect()
    }
}

/// In `f64`, since the surface of a moon is far from its origin.
pub(super) fn to_local(pose: WorldTransform, point: Position) -> [f64; 2] {
    let (cos, sin) = (f64::from(pose.rotation.cos()), f64::from(pose.rotation.sin()));
    let (x, y) = (point.x - pose.position.x, point.y - pose.position.y);
    // A rotation is not quite of unit length, and the way there and back must end where it began.
    [cos * x + sin * y, cos * y - sin * x].map(|it| it / (cos * cos + sin * sin))
}

pub(super) fn from_local(pose: WorldTransform, [x, y]: [f64; 2]) -> Position {
    let (cos, sin) = (f64::from(pose.rotation.cos()), f64::from(pose.rotation.sin()));
    pose.position.translated(cos * x - sin * y, sin * x + cos * y)
}

impl World {
    fn body_of_key(&self, key: u64) -> Option<Body<&World>> {
        self.body(BodyId::from_bits(key).filter(|_| key != 0)?).ok()
    }

    pub(super) fn vessel_of(&self, row: &CharacterRow) -> Option<Body<&World>> {
        self.body_of_key(row.vessel).filter(|it| it.is_enabled() && it.kind() != BodyKind::Fixed)
    }

    /// The parts of a character's vessel that the solver could move.
    fn loose_parts(&self, row: &CharacterRow) -> Vec<BodyId> {
        let mut parts = self.vessel_of(row).map_or(Vec::new(), |vessel| vessel.welded_parts());
        parts.retain(|&id| self.body(id).is_ok_and(|part| part.kind() == BodyKind::Dynamic));
        parts
    }

    /// The solver takes a character for infinitely heavy, so one that brushed a corner would shove a whole ship.
    pub(crate) fn excuse_from_vessel(&mut self, row: &CharacterRow) {
        let Some(body) = self.body_of_key(row.body).filter(|_| !self.loose_parts(row).is_empty()) else { return };
        for shape in body.shapes() {
            self.shape_mut(shape).into_iter().for_each(|mut shape| shape.mark_as_passenger());
        }
    }

    /// Each character's body with each part of its vessel, in order.
    pub(in crate::world) fn passengers(&self) -> Vec<[BodyId; 2]> {
        let mut pairs = Vec::new();
        for row in self.state.characters.rows.iter().filter(|row| row.vessel != 0) {
            if let Some(body) = self.body_of_key(row.body) {
                pairs.extend(self.loose_parts(row).into_iter().map(|part| [body.id(), part]));
            }
        }
        pairs.sort_unstable();
        pairs
    }

    /// After a teleport of any body.
    pub(in crate::world) fn displace_character(&mut self, body: BodyId, from: WorldTransform, to: WorldTransform) {
        let Ok(index) = self.find_character(body) else { return };
        let mut row = self.state.characters.rows[index];
        let (shift, turn) = (to.position - from.position, from.rotation.inverse() * to.rotation);
        // Then its foot goes back to its berth, so that it turns about that.
        let is_righted = shift == Vec2::ZERO && turn.cos() > 0.0 && turn.sin().abs() < RIGHTING;
        if shift.length() > FAR {
            row.set(CharacterRow::IS_SETTLED | CharacterRow::HAS_BERTH, false);
            row.carried = [0.0; 2];
        } else if let Some(vessel) = self.vessel_of(&row).filter(|_| !is_righted).map(|it| it.transform()) {
            let foot = Vec2::from(row.foot);
            let berth = from_local(vessel, row.berth) + (shift + to.rotation * foot - from.rotation * foot);
            row.berth = if berth.is_valid() { to_local(vessel, berth) } else { row.berth };
        }
        self.state.characters.rows[index] = row;
    }

    /// Before a step of `dt` seconds. A character that kept the velocity of its last move would pass through walls.
    pub(in crate::world) fn carry_idle_characters(&mut self, dt: f32) {
        let mut rows = std::mem::take(&mut self.state.characters.rows);
        rows.retain_mut(|row| {
            let Some(body) = self.body_of_key(row.body) else { return false };
            if dt == 0.0 || !row.has(CharacterRow::HAS_MOVED) {
                return true;
            }
            if row.has(CharacterRow::HAS_ARRIVED) && body.is_enabled() {
                let (id, now, wanted) = (body.id(), body.linear_velocity(), self.idle_velocity(&body, row, dt));
                // Any other velocity is one that the game has set since, to take the body elsewhere.
                if now == row.velocity.into() || now == Vec2::ZERO || (now - wanted).length() < ALIKE * now.length() {
                    let velocity = self.short_of_level(&body, wanted, dt);
                    (row.velocity, row.own_velocity) = (velocity.into(), [0.0; 2]);
                    if velocity != wanted {
                        row.set(CharacterRow::HAS_BERTH, false);
                        row.carried = [0.0; 2];
                    }
                    if velocity != now {
                        self.body_mut(id).into_iter().for_each(|mut body| body.set_linear_velocity(velocity));
                    }
                }
            }
            row.set(CharacterRow::HAS_ARRIVED, true);
            let is_driven = self.body_of_key(row.body).is_some_and(|it| it.linear_velocity() == row.velocity.into());
            row.set(CharacterRow::IS_DRIVEN, is_driven);
            true
        });
        self.state.characters.rows = rows;
    }

    /// After a step. A velocity that a speed limit, a lock or sleep has changed must not be taken for the game's.
    pub(in crate::world) fn note_character_velocities(&mut self) {
        let mut rows = std::mem::take(&mut self.state.characters.rows);
        for row in rows.iter_mut().filter(|row| row.has(CharacterRow::IS_DRIVEN)) {
            let velocity = self.body_of_key(row.body).map(|body| body.linear_velocity());
            row.velocity = velocity.filter(|it| it.is_valid()).unwrap_or_default().into();
            row.set(CharacterRow::IS_DRIVEN, false);
        }
        self.state.characters.rows = rows;
    }

    /// The velocity with which a character stands still on whatever carries it.
    fn idle_velocity(&self, body: &Body<&World>, row: &CharacterRow, dt: f32) -> Vec2 {
        let foot = body.position() + body.world_vector(row.foot);
        let is_settled = row.has(CharacterRow::IS_SETTLED);
        let holds_foot = |vessel: &Body<&World>| {
            let bounds = vessel.welded_parts().into_iter().filter_map(|part| self.body(part).ok()?.bounds(foot));
            bounds.reduce(Aabb::union).is_some_and(|it| it.widened(FAR).contains(Vec2::ZERO))
        };
        let is_aboard = |vessel: &Body<&World>| row.has(CharacterRow::HAS_BERTH) || (!is_settled && holds_foot(vessel));
        let ground = || self.body_of_key(row.ground).filter(|_| is_settled);
        let Some(carrier) = self.vessel_of(row).filter(is_aboard).or_else(ground) else { return row.carried.into() };
        let velocity = carrier.velocity_at(foot);
        if velocity == Vec2::ZERO || (carrier.kind() == BodyKind::Dynamic && velocity.length() < TREMBLING) {
            return Vec2::ZERO;
        }
        // The last step may have taken the vessel elsewhere than its velocity said.
        let slip = from_local(carrier.transform(), row.berth) - foot;
        let has_slipped = row.has(CharacterRow::HAS_BERTH)
            && carrier.id().to_bits() == row.vessel
            && slip.length() < FAR + (velocity - Vec2::from(row.velocity)).length() * dt;
        if has_slipped { velocity + slip * (1.0 / dt) } else { velocity }
    }

    /// `velocity`, or as much of it as keeps a character out of the fixed shapes for `dt` seconds.
    fn short_of_level(&self, body: &Body<&World>, velocity: Vec2, dt: f32) -> Vec2 {
        let Some(motion) = REACH.check_vec("motion", velocity * dt).ok().filter(|it| it.length() > 0.0) else {
            return Vec2::ZERO;
        };
        let fixed = QueryFilter::new().exclude_kind(BodyKind::Kinematic).exclude_kind(BodyKind::Dynamic);
        let mut share = 1.0f32;
        for own in body.shapes().into_iter().flat_map(|id| self.shape(id)).filter(|it| !it.is_sensor()) {
            let Ok(outline) = own.geometry().transformed(Transform::new(Vec2::ZERO, body.rotation())) else { continue };
            let blocks = |it: Shape<&World>| it.one_way().is_none() && own.filter().meets(it.filter());
            if let Some(hit) = self.cast_shape_closest_where(body.position(), outline, motion, fixed, blocks) {
                share = share.min(hit.fraction - GAP / motion.length());
            }
        }
        velocity * share.max(0.0)
    }
}
