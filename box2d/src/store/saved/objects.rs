//! The engine's part of a file: each object's own fields and its places in the lists that steer the simulation.
//!
//! The order of the fields here is the format. Whatever is not passed is derived by `Records::link`, and so must
//! never serve as a guess.

use super::codec::{Codec, Result};
use super::joints::{pass_ends, pass_impulses, pass_joint};
use crate::base::limits::{MAX_BODIES, MAX_CONTACTS, MAX_JOINTS, MAX_SHAPES};
use crate::raw::records::*;

pub fn pass_records(codec: &mut Codec, records: &mut Records) -> Result {
    let Records { settings, sets, islands, bodies, shapes, contacts, joints, chains, sensors, trees } = records;
    pass_settings(codec, settings)?;
    // A set has no field of its own, but each must take some room.
    pass_pool(codec, sets, "set", MAX_SLOTS, 1, |codec, _, _, _| {
        codec.count(0);
        Ok(())
    })?;
    pass_pool(codec, islands, "island", MAX_SLOTS, 3, |codec, _, island, last| {
        fields!(codec, island, last; set, set_place, lost_links);
        Ok(())
    })?;
    pass_pool(codec, bodies, "body", MAX_BODIES, 40, |codec, _, body, last| {
        pass_body(codec, body, last, &islands.items, settings.precise_velocities.on);
        Ok(())
    })?;
    let mut fat_bounds = Vec::with_capacity(shapes.count());
    pass_pool(codec, shapes, "shape", MAX_SHAPES, 30, |codec, id, shape, last| {
        pass_shape(codec, id, shape, last)?;
        fat_bounds.resize(id, Bounds::default());
        fat_bounds.push(shape.fat_bounds);
        Ok(())
    })?;
    pass_pool(codec, chains, "chain", MAX_SHAPES, 3, |codec, _, chain, last| {
        fields!(codec, chain, last; body, next);
        codec.ids(&mut chain.shapes)
    })?;
    pass_pool(codec, joints, "joint", MAX_JOINTS, 25, pass_joint)?;
    pass_pool(codec, contacts, "contact", MAX_CONTACTS, 30, pass_contact)?;
    // A free contact keeps its generation.
    let mut generation = 0;
    codec.at("list", 0);
    contacts.walk("contact", &mut |_, contact, _| {
        field!(codec, contact.generation, &generation);
        generation = contact.generation;
        Ok(())
    })?;
    codec.list_of("sensor", sensors, 2, |codec, sensor, last| {
        fields!(codec, sensor, last; shape);
        codec.list(&mut sensor.visitors, 2, |codec, visitor, last| {
            fields!(codec, visitor, last; shape, generation);
            Ok(())
        })
    })?;
    trees.iter_mut().try_for_each(|nodes| pass_tree(codec, nodes, &fat_bounds))
}

/// Passes the free ids, and then each object that is in use, which takes at least `least` numbers.
fn pass_pool<T: Plain + Default>(
    codec: &mut Codec,
    pool: &mut Pool<T>,
    object: &'static str,
    limit: usize,
    least: u64,
    mut pass: impl FnMut(&mut Codec, usize, &mut T, &T) -> Result,
) -> Result {
    codec.at("list", 0);
    let used = pool.count().saturating_sub(pool.free.len());
    let count = pass_ids(codec, &mut pool.free, used, least)?;
    require(count <= limit as u64, object, limit, "index")?;
    pool.grow(count as usize);
    pool.walk(object, &mut |id, item, last| {
        codec.at(object, id);
        last.map_or(Ok(()), |last| pass(codec, id, item, last))
    })
}

/// Passes a pool's free ids and the number that are in use. Returns how many it has in all.
fn pass_ids(codec: &mut Codec, free: &mut Vec<i32>, used: usize, least: u64) -> Result<u64> {
    // This guess is never right, so that each free id takes a byte, and a small file cannot claim much memory.
    codec.list(free, 1, |codec, id, last| {
        field!(codec, *id, last);
        Ok(())
    })?;
    let used = codec.count(used);
    codec.expect(used.saturating_mul(least))?;
    Ok(free.len() as u64 + used)
}

/// What format 3 adds.
pub fn pass_later_fields(codec: &mut Codec, Records { settings, bodies, .. }: &mut Records) -> Result {
    codec.at("world", 0);
    field!(codec, settings.corrected.on, &true);
    let zero = Settings::default();
    fields!(codec, settings, zero; lowest_place, highest_place, shape_reaches, spread.on, first_contact_generation);
    bodies.walk("body", &mut |id, body, last| {
        codec.at("body", id);
        if last.is_some() && settings.corrected.on {
            field!(codec, body.lost_velocity, &[0.0; 2]);
            field!(codec, body.lost_place, &[0.0; 2]);
        }
        Ok(())
    })
}

fn pass_settings(codec: &mut Codec, settings: &mut Settings) -> Result {
    let zero = Settings::default();
    fields!(codec, settings, zero;
        focus, step_index, island_to_split, gravity, hit_threshold, restitution_threshold, max_linear_speed, push_speed,
        contact_hertz, contact_damping_ratio, recycle_distance, sub_step_rate, step_rate, peak_capacity, warm_starting,
        contact_softening, continuous, speculative, sleep.on, precise_velocities.on,
    );
    codec.at("list", 0);
    codec.ids(&mut settings.moved_proxies)?;
    codec.list(&mut settings.sensor_ends, 4, |codec, event, last| {
        (0..2).for_each(|side| fields!(codec, event.shapes[side], last.shapes[side]; index1, generation));
        Ok(())
    })?;
    codec.list(&mut settings.contact_ends, 6, |codec, event, last| {
        (0..2).for_each(|side| fields!(codec, event.shapes[side], last.shapes[side]; index1, generation));
        fields!(codec, event, last; index1, generation);
        Ok(())
    })
}

fn pass_body(codec: &mut Codec, body: &mut Body, last: &Body, islands: &[Island], is_precise: bool) {
    let head = &mut body.head;
    // What follows the end of a name is left from an older one.
    head.name.iter_mut().skip_while(|byte| **byte != 0).for_each(|byte| *byte = 0);
    fields!(codec, head, last.head; kind, name, flags, mass, inertia, sleep_threshold, sleep_time, island, set_place);
    match head.island {
        NONE => field!(codec, head.set, &0),
        _ => field!(codec, head.island_place, &0),
    }
    fields!(codec, body, last;
        position, rotation, local_center, force, torque, inverse_mass, inverse_inertia, min_extent, max_extent,
        linear_damping, angular_damping, gravity_scale,
    );
    field!(codec, body.center, &body.position);
    field!(codec, body.sweep_center, &body.center);
    field!(codec, body.sweep_rotation, &body.rotation);
    field!(codec, body.step_flags, &body.head.flags);
    let is_awake = islands.get(body.head.island as usize).is_some_and(|island| island.set == AWAKE_SET);
    codec.imply("is_awake", is_awake);
    codec.imply("is_enabled", body.head.island != NONE || body.head.set != DISABLED_SET);
    if is_awake {
        field!(codec, body.solver_flags, &body.head.flags);
        fields!(codec, body, last; linear_velocity, angular_velocity);
    }
    if is_precise {
        fields!(codec, body, last; lost_velocity);
    }
}

fn pass_shape(codec: &mut Codec, id: usize, shape: &mut Shape, last: &Shape) -> Result {
    fields!(codec, shape, last;
        body, next, friction, restitution, rolling_resistance, tangent_speed, material_id, color, density, margin,
        centroid, category, mask, group, sensor_events, contact_events, custom_filter, hit_events, pre_solve, bounds,
    );
    field!(codec, shape.fat_bounds, &shape.bounds);

    let mut kind = shape.form.number();
    field!(codec, kind, &last.form.number());
    let blank = Form::blank(kind).ok_or(fault("shape", id, "kind"))?;
    if kind != shape.form.number() {
        shape.form = blank.clone();
    }
    match (&mut shape.form, if kind == last.form.number() { &last.form } else { &blank }) {
        (Form::Circle(it), Form::Circle(last)) => fields!(codec, it, last; center, radius),
        (Form::Capsule(it), Form::Capsule(last)) => fields!(codec, it, last; ends, radius),
        (Form::Segment(it), Form::Segment(last)) => fields!(codec, it, last; ends),
        (Form::ChainSegment(it), Form::ChainSegment(last)) => {
            let [_, before, start, end] = last.points;
            field!(codec, it.points, &[before, start, end, end]);
        }
        (Form::Polygon(it), Form::Polygon(last)) => {
            fields!(codec, it, last; count, centroid, radius);
            // The state hash covers the corners that are not in use too.
            fields!(codec, it, last; vertices, normals);
        }
        _ => unreachable!("the two are of one kind"),
    }
    Ok(())
}

fn pass_contact(codec: &mut Codec, id: usize, contact: &mut Contact, last: &Contact) -> Result {
    fields!(codec, contact, last;
        shapes, set_place, flags, step_flags, friction, restitution, rolling_resistance, tangent_speed, simplex_count,
        simplex, last_rotations, last_relative_pose, normal, point_count,
    );
    pass_ends(codec, id, &mut contact.ends);
    pass_impulses(codec, std::array::from_mut(&mut contact.rolling_impulse), &[0.0]);
    let points = contact.points.get_mut(..contact.point_count as usize).ok_or(fault("contact", id, "point_count"))?;
    if !points.is_empty() {
        field!(codec, contact.color, &0);
        field!(codec, contact.island_place, &contact.set_place);
    }
    let blank = ContactPoint::default();
    let mut last = if last.point_count > 0 { &last.points[0] } else { &blank };
    for point in points {
        fields!(codec, point, last; anchors, feature, persisted, separation, normal_velocity);
        field!(codec, point.base_separation, &point.separation);
        let mut impulses = [point.normal_impulse, point.tangent_impulse, point.total_impulse];
        pass_impulses(codec, &mut impulses, &[last.normal_impulse, last.tangent_impulse, last.total_impulse]);
        [point.normal_impulse, point.tangent_impulse, point.total_impulse] = impulses;
        last = point;
    }
    Ok(())
}

fn pass_tree(codec: &mut Codec, nodes: &mut Vec<Node>, fat_bounds: &[Bounds]) -> Result {
    codec.at("search tree", 0);
    let count = codec.count(nodes.len());
    codec.expect(count.saturating_mul(2))?;
    require(count <= MAX_SLOTS as u64, "node", MAX_SLOTS, "index")?;
    nodes.resize_with(count as usize, Node::default);
    let (mut last_shape, mut last_bounds) = (0, Bounds::default());
    for (id, node) in (0i32..).zip(nodes) {
        field!(codec, node.flags, &0);
        if node.flags == 0 {
            field!(codec, node.parent, &id.wrapping_add(1));
            continue;
        }
        if node.flags & Node::LEAF == 0 {
            field!(codec, node.children, &[id, id]);
        } else {
            field!(codec, node.children[0], &last_shape);
            last_shape = node.children[0];
            last_bounds = *fat_bounds.get(last_shape as usize).unwrap_or(&last_bounds);
        }
        field!(codec, node.bounds, &last_bounds);
        last_bounds = node.bounds;
    }
    Ok(())
}
