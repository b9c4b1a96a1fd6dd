//! Our own tables in a file. Free slots are kept whole, because the patches in a recording of format 2 build on what they hold.

use super::codec::{Codec, Result};
use crate::base::check::{DERIVED_LOCAL, MASS};
use crate::base::limits::{MAX_GRAVITY_FIELDS, MAX_WATERS};
use crate::base::{Key, WorldTransform};
use crate::raw::records::{Form, Linked, NONE, Plain, Pool, Records, fault, require};
use crate::raw::{BodyRow, CharacterRow, MassRow, ShapeRow, Slot, c};
use crate::world::{BodyRole, GravityField, Rows, Water};
use bytemuck::Zeroable;

/// No game gets there, and the count cannot overflow from here.
const MAX_TICK: u64 = 1 << 62;

pub fn pass_rows(codec: &mut Codec, rows: &mut Rows, records: &mut Records) -> Result {
    let Rows { tick, space, bodies, shapes, chains, joints, fields, retired, dropping, roles, waters, .. } = rows;
    codec.at("world", 0);
    field!(codec, *tick, &0);
    field!(codec, *space, &0);
    let space = *space;

    pass_slots(codec, "body", bodies, &mut records.bodies, space, |codec, row, last, body| {
        fields!(codec, row, last; tag, moved_at);
        let mut pose = c::b2WorldTransform::default();
        if let Some(body) = body {
            pose.p = body.position.0;
            [pose.q.c, pose.q.s] = body.rotation;
        }
        fields!(codec, row.pose, pose; p.x, p.y, q.c, q.s);
        fields!(codec, row.previous, row.pose; p.x, p.y, q.c, q.s);
    })?;
    let owner = |body: i32| bodies.get(body as usize).map_or(0, |slot| slot.key);
    pass_slots(codec, "shape", shapes, &mut records.shapes, space, |codec, row, last, shape| {
        fields!(codec, row, last; tag, one_way.x, one_way.y, born_at, flags);
        match shape {
            Some(shape) => row.body = owner(shape.body),
            None => fields!(codec, row, last; body),
        }
    })?;
    pass_slots(codec, "chain", chains, &mut records.chains, space, |codec, row, last, chain| {
        fields!(codec, row, last; closed);
        match chain {
            Some(chain) => row.body = owner(chain.body),
            None => fields!(codec, row, last; body),
        }
    })?;
    pass_slots(codec, "joint", joints, &mut records.joints, space, |codec, row, last, joint| {
        fields!(codec, row, last; tag);
        match joint {
            Some(joint) => row.kind = joint.law.number().into(),
            None => fields!(codec, row, last; kind),
        }
    })?;
    // The engine keeps the low bits of each generation.
    let generation = |key: u64| Key::in_slot(key).generation() as u16;
    records.bodies.items.iter_mut().zip(&*bodies).for_each(|(it, slot)| it.head.generation = generation(slot.key));
    records.shapes.items.iter_mut().zip(&*shapes).for_each(|(it, slot)| it.generation = generation(slot.key));
    records.chains.items.iter_mut().zip(&*chains).for_each(|(it, slot)| it.generation = generation(slot.key).into());
    records.joints.items.iter_mut().zip(&*joints).for_each(|(it, slot)| it.head.generation = generation(slot.key));

    codec.list_of("gravity field", fields, 8, |codec, slot, last| {
        codec.imply("exists", slot.is_live());
        fields!(codec, slot, last; key);
        fields!(codec, slot.data, last.data; center, strength, core_radius, range, inverse_square, carrier);
        Ok(())
    })?;
    codec.list_of("list", retired, 8, |codec, record, last| {
        fields!(codec, record, last; body_tag, shape.key);
        fields!(codec, record.shape.data, last.shape.data; tag, body, one_way.x, one_way.y, born_at, flags);
        Ok(())
    })?;
    codec.list_of("drop", dropping, 2, |codec, pair, last| {
        field!(codec, *pair, last);
        Ok(())
    })?;
    codec.list_of("body", roles, 1, |codec, role, _| {
        field!(codec, *role, &0);
        Ok(())
    })?;
    codec.list_of("water", waters, 43, |codec, slot, last| {
        codec.imply("exists", slot.is_live());
        fields!(codec, slot, last; key);
        fields!(codec, slot.data, last.data; position, mask, count, corners, normals, centroid, current, density, drag);
        Ok(())
    })
}

/// Passes what format 2 lacks.
pub fn pass_later_rows(codec: &mut Codec, rows: &mut Rows) -> Result {
    codec.at("world", 0);
    field!(codec, rows.had_callbacks, &false);
    field!(codec, rows.first_generation, &0);
    codec.list_of("teleport", &mut rows.teleports, 5, |codec, row, last| {
        fields!(codec, row, last; body, from.p.x, from.p.y, from.q.c, from.q.s);
        Ok(())
    })?;
    codec.list_of("wind", &mut rows.winds, 5, |codec, row, last| {
        fields!(codec, row, last; shape, velocity, drag, lift);
        Ok(())
    })?;
    codec.list_of("body", &mut rows.characters, 23, |codec, row, last| {
        codec.at("body", Key::in_slot(row.body).index());
        fields!(codec, row, last; body, ground, ground_point, ground_velocity, impulse, velocity, load, flags);
        fields!(codec, row, last; vessel, berth, foot, carried, vessel_velocity, own_velocity);
        Ok(())
    })?;
    codec.list_of("body", &mut rows.masses, 5, |codec, row, last| {
        codec.at("body", Key::in_slot(row.body).index());
        fields!(codec, row, last; body, mass, center, inertia);
        Ok(())
    })?;
    codec.list_of("body", &mut rows.velocities, 5, |codec, row, last| {
        fields!(codec, row, last; linear, angular, center);
        Ok(())
    })?;
    codec.list_of("list", &mut rows.changes, 1, |codec, changed_at, last| {
        field!(codec, *changed_at, last);
        Ok(())
    })
}

/// Passes a slot for each of a pool's ids. `pass` is given the engine's record, if the id is in use.
fn pass_slots<R: Copy, T: Plain + Default>(
    codec: &mut Codec,
    object: &'static str,
    slots: &mut Vec<Slot<R>>,
    pool: &mut Pool<T>,
    space: u16,
    mut pass: impl FnMut(&mut Codec, &mut R, &R, Option<&T>),
) -> Result
where
    Slot<R>: Zeroable,
{
    codec.expect(2 * pool.count() as u64)?;
    slots.resize(pool.count(), Slot::zeroed());
    let mut last = Slot::zeroed();
    pool.walk("row", &mut |index, record, before| {
        let (slot, record) = (&mut slots[index], before.and(Some(&*record)));
        codec.at(object, index);
        codec.imply("exists", record.is_some());
        let mut generation = slot.key().generation();
        field!(codec, generation, &1);
        slot.key = Key::new(index, generation, space).bits() | if record.is_some() { 0 } else { Key::EMPTY };
        pass(codec, &mut slot.data, &last.data, record);
        last = *slot;
        Ok(())
    })
}

pub fn check_rows(rows: &Rows, records: &Linked) -> Result {
    let Rows {
        tick,
        space,
        had_callbacks: _,
        first_generation: _,
        bodies,
        shapes,
        chains: _,
        joints: _,
        fields,
        retired: _,
        dropping,
        roles,
        waters,
        teleports,
        winds,
        characters,
        masses,
        velocities,
        extras: _,
        changes,
        soft_bodies: _,
        soft_points: _,
        remains: _,
    } = rows;
    require(*tick <= MAX_TICK, "world", 0, "tick")?;
    for (index, Slot { data: BodyRow { pose, previous, .. }, .. }) in bodies.iter().enumerate() {
        require(WorldTransform::from_raw(*pose).is_valid(), "body", index, "pose")?;
        require(WorldTransform::from_raw(*previous).is_valid(), "body", index, "previous")?;
    }
    for (index, (slot, shape)) in shapes.iter().zip(&records.shapes.items).enumerate() {
        let row = &slot.data;
        // An event may name a shape that is gone, and then looks up its body's tag.
        require(row.body().0.index() < bodies.len().max(1), "shape", index, "body")?;
        require(row.one_way.length_squared() < 1.01, "shape", index, "one_way")?;
        let is_in_chain = matches!(&shape.form, Form::ChainSegment(segment) if segment.chain != NONE);
        let agrees = row.has(ShapeRow::IN_CHAIN) == is_in_chain && row.has(ShapeRow::SENSOR) == (shape.sensor != NONE);
        require(agrees || !slot.is_live(), "shape", index, "flags")?;
    }
    for (index, slot) in fields.iter().enumerate() {
        let is_own_key = slot.key() == Key::new(index, slot.key().generation(), *space);
        require(index < MAX_GRAVITY_FIELDS && is_own_key, "gravity field", index, "id")?;
        GravityField::from_row(&slot.data).checked().map_err(|_| fault("gravity field", index, "numbers"))?;
    }
    for (index, slot) in waters.iter().enumerate() {
        let is_own_key = slot.key() == Key::new(index, slot.key().generation(), *space);
        require(index < MAX_WATERS && is_own_key, "water", index, "id")?;
        Water::from_row(&slot.data).checked().map_err(|_| fault("water", index, "numbers"))?;
    }
    require(teleports.iter().all(|row| WorldTransform::from_raw(row.from).is_valid()), "world", 0, "teleports")?;
    let is_finite = |numbers: &[[f32; 2]]| numbers.as_flattened().iter().all(|it| it.is_finite());
    require(winds.iter().all(|it| is_finite(&[it.velocity, [it.drag, it.lift]])), "world", 0, "winds")?;
    let is_sound = |it: &CharacterRow| {
        is_finite(&[it.ground_point, it.ground_velocity, it.impulse, it.velocity, [it.load, 0.0]])
            && is_finite(&[it.foot, it.carried, it.vessel_velocity, it.own_velocity, it.berth.map(|it| it as f32)])
    };
    require(
        characters.is_sorted_by(|a, b| a.body < b.body) && characters.iter().all(is_sound),
        "world",
        0,
        "characters",
    )?;
    let is_mass = |it: &MassRow| {
        MASS.check_vec("mass", [it.mass, it.inertia]).is_ok() && DERIVED_LOCAL.check_vec("center", it.center).is_ok()
    };
    require(masses.is_sorted_by(|a, b| a.body < b.body) && masses.iter().all(is_mass), "world", 0, "masses")?;
    let are_finite = velocities.iter().all(|it| is_finite(&[it.linear, it.center, [it.angular, 0.0]]));
    require(velocities.len() <= bodies.len() && are_finite, "world", 0, "velocities")?;
    require(changes.len() <= bodies.len(), "body", bodies.len(), "changes")?;
    require(dropping.is_sorted_by(|a, b| a < b), "world", 0, "drops")?;
    require(roles.len() <= bodies.len(), "body", bodies.len(), "role")?;
    (0..roles.len()).try_for_each(|index| require(roles[index] <= BodyRole::DragHand as u8, "body", index, "role"))
}
