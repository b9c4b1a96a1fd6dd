//! Wakes the bodies that a gravity field begins or ceases to pull.

use crate::base::{Aabb, BodyId, BodyKind, Position, Vec2, limits::MAX_LOCAL};
use crate::raw::{FieldRow, c, sample_gravity};
use crate::world::{QueryFilter, World};

/// The sleepers near a moving field are looked at once in this many ticks.
const PERIOD: u64 = 8;
/// A moving field that gives less than this share of a body's weight lets it sleep, as a moon does.
const FELT_SHARE: f32 = 0.1;

impl World {
    pub(super) fn wake_in_field(&mut self, row: &FieldRow) {
        if let Some((field, near)) = self.sleepers_near(row) {
            self.wake_weights(near, |place| sample_gravity(&[field], place) != Vec2::ZERO);
        }
    }

    /// For a body that is about to vanish from its place, or has just appeared there.
    #[inline]
    pub(super) fn wake_in_fields_of(&mut self, carrier: BodyId) {
        if !self.carries_fields(carrier) {
            return;
        }
        for index in 0..self.state.fields.slots.len() {
            let slot = self.state.fields.slots[index];
            if slot.is_live() && slot.data.carrier == carrier.to_bits() {
                self.wake_in_field(&slot.data);
            }
        }
    }

    #[inline]
    pub(super) fn carries_fields(&mut self, body: BodyId) -> bool {
        let fields = &self.state.fields;
        let list = || {
            let mut carriers: Vec<_> = fields.live().map(|slot| slot.data.carrier).filter(|&it| it != 0).collect();
            carriers.sort_unstable();
            carriers
        };
        !fields.slots.is_empty()
            && self.scratch.carriers.get_or_insert_with(list).binary_search(&body.to_bits()).is_ok()
    }

    pub(super) fn wake_near_moving_fields(&mut self) {
        if self.state.fields.slots.is_empty() || !self.state.tick.is_multiple_of(PERIOD) {
            return;
        }
        let is_moving = |row: &FieldRow| {
            BodyId::from_bits(row.carrier).and_then(|id| self.body(id).ok()).is_some_and(|body| body.is_awake())
        };
        let moving = self.state.fields.live().filter(|slot| is_moving(&slot.data));
        let affected: Vec<_> = moving.filter_map(|slot| self.sleepers_near(&slot.data)).collect();
        if affected.is_empty() {
            return;
        }
        let (uniform, mut all) = (self.gravity(), Vec::new());
        self.place_gravity_fields(&mut all);
        for (field, near) in affected {
            self.wake_weights(near, |place| {
                sample_gravity(&[field], place).length() > FELT_SHARE * (uniform + sample_gravity(&all, place)).length()
            });
        }
    }

    /// The field where it is now, and a list that includes each sleeping body in its range.
    fn sleepers_near(&self, row: &FieldRow) -> Option<(c::b2xGravityField, Vec<BodyId>)> {
        if self.is_upstream_step() || !self.engine.has_sleepers() {
            return None;
        }
        let field = self.place_field(row)?;
        let (center, range) = (Position::new(field.x, field.y), field.range as f32);
        if !(0.0..=MAX_LOCAL).contains(&range) || !center.is_valid() {
            return Some((field, self.sleeping_bodies()));
        }
        let filter = QueryFilter::new().only_kind(BodyKind::Dynamic).sensors(true);
        let shapes = self.overlap_aabb_all(center, Aabb::new([-range; 2], [range; 2]), filter);
        Some((field, shapes.into_iter().map(|shape| self.state.shapes[shape.0.index()].body()).collect()))
    }
}
