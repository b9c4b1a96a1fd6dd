//! What is read from a world's tables, and what the state hash digests of them.

use super::State;
use crate::base::{BodyId, ChainId, ContactId, JointId, RawId, ShapeId, TaggedShape, WorldTransform, without_space};
use crate::raw::{CharacterRow, JointExtras, ShapeRecord, Slot, TeleportRow, VelocityRow, c};

impl State {
    /// Feeds `put` what the state hash digests. The engine has the poses. Only the bits of tags in `tag_mask` count.
    pub fn visit(&self, tag_mask: u64, mut put: impl FnMut(&[u64])) {
        // Retired shapes only label events. Roles would change the hashes in recordings of format 1.
        let Self {
            tick: _,
            space: _,
            had_callbacks: _,
            first_generation,
            bodies,
            shapes,
            chains,
            joints,
            fields,
            retired: _,
            dropping,
            roles: _,
            waters,
            teleports,
            winds,
            characters,
            masses,
            velocities,
            extras,
            changes: _,
            soft_bodies,
            soft_points,
            remains,
        } = self;
        put(&[bodies.bytes(), shapes.bytes(), chains.bytes(), joints.bytes(), fields.bytes()]);
        if *first_generation != 0 {
            put(&[(*first_generation).into()]);
        }
        for Slot { key, data } in bodies.slots.iter() {
            put(&[without_space(*key), data.tag & tag_mask]);
        }
        for Slot { key, data } in shapes.slots.iter() {
            let [x, y] = [data.one_way.x, data.one_way.y].map(|part| part.to_bits().into());
            put(&[without_space(*key), data.tag & tag_mask, data.flags.into(), x, y]);
        }
        for Slot { key, .. } in chains.slots.iter() {
            put(&[without_space(*key)]);
        }
        for Slot { key, data } in joints.slots.iter() {
            put(&[without_space(*key), data.tag & tag_mask]);
        }
        for Slot { key, data } in fields.slots.iter() {
            put(&[data.center[0], data.center[1], data.strength, data.core_radius, data.range].map(f64::to_bits));
            put(&[without_space(*key), data.inverse_square, without_space(data.carrier)]);
        }
        for pair in dropping.pairs().iter() {
            put(&pair.map(without_space));
        }
        // Not even the table's size counts without water, or the hashes in recordings of format 1 would change.
        for slot in waters.slots.iter() {
            let [_key, row @ ..]: [u64; 24] = bytemuck::cast(*slot);
            put(&[without_space(slot.key)]);
            put(&row);
        }
        for row in &winds.rows {
            let [shape, numbers @ ..]: [u64; 3] = bytemuck::cast(*row);
            put(&[without_space(shape)]);
            put(&numbers);
        }
        for row in &characters.rows {
            let [body, ground, numbers @ ..]: [u64; 14] =
                bytemuck::cast(CharacterRow { vessel: without_space(row.vessel), ..*row });
            put(&[without_space(body), without_space(ground)]);
            put(&numbers);
        }
        for row in &masses.rows {
            let [body, numbers @ ..]: [u64; 3] = bytemuck::cast(*row);
            put(&[without_space(body)]);
            put(&numbers);
        }
        for (index, row) in (0..).zip(velocities.iter()).filter(|(_, row)| **row != VelocityRow::default()) {
            put(&[index]);
            put(&bytemuck::cast::<_, [u32; 5]>(*row).map(u64::from));
        }
        for (index, row) in extras.iter().enumerate().filter(|(_, row)| **row != JointExtras::default()) {
            put(&[index as u64]);
            put(&bytemuck::cast::<_, [u64; 12]>(JointExtras { geared: row.geared.map(without_space), ..*row }));
        }
        for row in &soft_bodies.rows {
            let [first, core, numbers @ ..]: [u64; 9] = bytemuck::cast(*row);
            put(&[first, core].map(without_space));
            put(&numbers);
        }
        for row in soft_points.iter().filter(|row| row.first != 0) {
            let [first, pin, numbers @ ..]: [u64; 8] = bytemuck::cast(*row);
            put(&[first, pin].map(without_space));
            put(&numbers);
        }
        remains.rows.iter().for_each(|&body| put(&[without_space(body)]));
        for TeleportRow { body, from } in &teleports.rows {
            let WorldTransform { position, .. } = WorldTransform::from_raw(*from);
            put(&[without_space(*body)]);
            put(&[position.x, position.y, from.q.c.into(), from.q.s.into()].map(f64::to_bits));
        }
    }

    #[inline]
    pub fn shape_id(&self, raw: c::b2ShapeId) -> ShapeId {
        ShapeId(self.shapes.key(raw.index()))
    }

    #[inline]
    pub fn body_id(&self, raw: c::b2BodyId) -> BodyId {
        BodyId(self.bodies.key(raw.index()))
    }

    pub fn joint_id(&self, raw: c::b2JointId) -> JointId {
        JointId::new(self.joints.key(raw.index()))
    }

    pub fn chain_id(&self, raw: c::b2ChainId) -> ChainId {
        ChainId(self.chains.key(raw.index()))
    }

    pub fn contact_id(&self, raw: c::b2ContactId) -> ContactId {
        ContactId { index1: raw.index1, generation: raw.generation, space: self.space }
    }

    /// The pose of a shape's body. During a step, that is the one it began with.
    pub fn pose_of(&self, shape: c::b2ShapeId) -> WorldTransform {
        self.bodies[self.shapes[shape.index()].body().0.index()].pose()
    }

    pub fn record_of(&self, index: usize) -> ShapeRecord {
        let shape = self.shapes.slots[index];
        ShapeRecord { shape, body_tag: self.bodies[shape.data.body().0.index()].tag }
    }

    pub fn tagged(&self, raw: c::b2ShapeId) -> TaggedShape {
        self.record_of(raw.index()).tagged()
    }

    /// Empties a shape's slot, while its body's is still filled.
    pub fn retire_shape(&mut self, index: usize) {
        // A shape that no step has seen is in no event, so each slot retires at most once between steps.
        if self.shapes[index].born_at != self.tick as u32 {
            self.retired.rows.push(self.record_of(index));
        }
        self.shapes.remove(index);
    }
}
