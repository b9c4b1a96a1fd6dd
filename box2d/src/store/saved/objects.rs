//! The engine's part of a file: each object's own fields and its places in the lists that steer the simulation.
//!
//! The order of the fields here is the format. Whatever is not passed is derived by `Parts::link`, and so must
//! never serve as a guess.

use super::joints::{pass_ends, pass_impulses, pass_joint};
use super::tape::{Result, Tape};
use crate::base::limits::{MAX_BODIES, MAX_CONTACTS, MAX_JOINTS, MAX_SHAPES};
use crate::raw::parts::*;

pub fn pass_parts(tape: &mut Tape, parts: &mut Parts) -> Result {
    let Parts { settings, sets, islands, bodies, shapes, contacts, joints, chains, sensors, trees } = parts;
    pass_settings(tape, settings)?;
    // A set has no field of its own, but each must take some room.
    pass_pool(tape, sets, "set", MAX_SLOTS, 1, |tape, _, _, _| {
        tape.count(0);
        Ok(())
    })?;
    pass_pool(tape, islands, "island", MAX_SLOTS, 3, |tape, _, island, last| {
        fields!(tape, island, last; set, set_place, lost_links);
        Ok(())
    })?;
    pass_pool(tape, bodies, "body", MAX_BODIES, 40, |tape, _, body, last| {
        pass_body(tape, body, last, &islands.items, settings.precise_velocities.on);
        Ok(())
    })?;
    let mut fat_bounds = Vec::with_capacity(shapes.count());
    pass_pool(tape, shapes, "shape", MAX_SHAPES, 30, |tape, id, shape, last| {
        pass_shape(tape, id, shape, last)?;
        fat_bounds.resize(id, Bounds::default());
        fat_bounds.push(shape.fat_bounds);
        Ok(())
    })?;
    pass_pool(tape, chains, "chain", MAX_SHAPES, 3, |tape, _, chain, last| {
        fields!(tape, chain, last; body, next);
        tape.ids(&mut chain.shapes)
    })?;
    pass_pool(tape, joints, "joint", MAX_JOINTS, 25, pass_joint)?;
    pass_pool(tape, contacts, "contact", MAX_CONTACTS, 30, pass_contact)?;
    // A free contact keeps its generation.
    let mut generation = 0;
    contacts.walk("contact", &mut |_, contact, _| {
        tape.pass(&mut contact.generation, &generation);
        generation = contact.generation;
        Ok(())
    })?;
    tape.list(sensors, 2, |tape, sensor, last| {
        fields!(tape, sensor, last; shape);
        tape.list(&mut sensor.visitors, 2, |tape, visitor, last| {
            fields!(tape, visitor, last; shape, generation);
            Ok(())
        })
    })?;
    trees.iter_mut().try_for_each(|nodes| pass_tree(tape, nodes, &fat_bounds))
}

/// Passes the free ids, and then each object that is in use, which takes at least `least` numbers.
fn pass_pool<T: Plain + Default>(
    tape: &mut Tape,
    pool: &mut Pool<T>,
    object: &'static str,
    limit: usize,
    least: u64,
    mut pass: impl FnMut(&mut Tape, usize, &mut T, &T) -> Result,
) -> Result {
    let used = pool.count().saturating_sub(pool.free.len());
    let count = pass_ids(tape, &mut pool.free, used, least)?;
    require(count <= limit as u64, object, limit, "index")?;
    pool.grow(count as usize);
    pool.walk(object, &mut |id, item, last| last.map_or(Ok(()), |last| pass(tape, id, item, last)))
}

/// Passes a pool's free ids and the number that are in use. Returns how many it has in all.
fn pass_ids(tape: &mut Tape, free: &mut Vec<i32>, used: usize, least: u64) -> Result<u64> {
    // This guess is never right, so that each free id takes a byte, and a small file cannot claim much memory.
    tape.list(free, 1, |tape, id, last| {
        tape.pass(id, last);
        Ok(())
    })?;
    let used = tape.count(used);
    tape.expect(used.saturating_mul(least))?;
    Ok(free.len() as u64 + used)
}

fn pass_settings(tape: &mut Tape, settings: &mut Settings) -> Result {
    let zero = Settings::default();
    fields!(tape, settings, zero;
        focus, step_index, island_to_split, gravity, hit_threshold, restitution_threshold, max_linear_speed, push_speed,
        contact_hertz, contact_damping_ratio, recycle_distance, sub_step_rate, step_rate, peak_capacity, warm_starting,
        contact_softening, continuous, speculative, sleep.on, precise_velocities.on,
    );
    tape.ids(&mut settings.moved_proxies)?;
    tape.list(&mut settings.sensor_ends, 4, |tape, event, last| {
        (0..2).for_each(|side| fields!(tape, event.shapes[side], last.shapes[side]; index1, generation));
        Ok(())
    })?;
    tape.list(&mut settings.contact_ends, 6, |tape, event, last| {
        (0..2).for_each(|side| fields!(tape, event.shapes[side], last.shapes[side]; index1, generation));
        fields!(tape, event, last; index1, generation);
        Ok(())
    })
}

fn pass_body(tape: &mut Tape, body: &mut Body, last: &Body, islands: &[Island], is_precise: bool) {
    let head = &mut body.head;
    // What follows the end of a name is left from an older one.
    head.name.iter_mut().skip_while(|byte| **byte != 0).for_each(|byte| *byte = 0);
    fields!(tape, head, last.head; kind, name, flags, mass, inertia, sleep_threshold, sleep_time, island, set_place);
    match head.island {
        NONE => tape.pass(&mut head.set, &0),
        _ => tape.pass(&mut head.island_place, &0),
    }
    fields!(tape, body, last;
        position, rotation, local_center, force, torque, inverse_mass, inverse_inertia, min_extent, max_extent,
        linear_damping, angular_damping, gravity_scale,
    );
    tape.pass(&mut body.center, &body.position);
    tape.pass(&mut body.sweep_center, &body.center);
    tape.pass(&mut body.sweep_rotation, &body.rotation);
    tape.pass(&mut body.step_flags, &body.head.flags);
    if islands.get(body.head.island as usize).is_some_and(|island| island.set == AWAKE_SET) {
        tape.pass(&mut body.solver_flags, &body.head.flags);
        fields!(tape, body, last; linear_velocity, angular_velocity);
    }
    if is_precise {
        fields!(tape, body, last; lost_velocity);
    }
}

fn pass_shape(tape: &mut Tape, id: usize, shape: &mut Shape, last: &Shape) -> Result {
    fields!(tape, shape, last;
        body, next, friction, restitution, rolling_resistance, tangent_speed, material_id, color, density, margin,
        centroid, category, mask, group, sensor_events, contact_events, custom_filter, hit_events, pre_solve, bounds,
    );
    tape.pass(&mut shape.fat_bounds, &shape.bounds);

    let mut kind = shape.form.number();
    tape.pass(&mut kind, &last.form.number());
    let blank = Form::blank(kind).ok_or(fault("shape", id, "kind"))?;
    if kind != shape.form.number() {
        shape.form = blank.clone();
    }
    match (&mut shape.form, if kind == last.form.number() { &last.form } else { &blank }) {
        (Form::Circle(it), Form::Circle(last)) => fields!(tape, it, last; center, radius),
        (Form::Capsule(it), Form::Capsule(last)) => fields!(tape, it, last; ends, radius),
        (Form::Segment(it), Form::Segment(last)) => fields!(tape, it, last; ends),
        (Form::ChainSegment(it), Form::ChainSegment(last)) => {
            let [_, before, start, end] = last.points;
            tape.pass(&mut it.points, &[before, start, end, end]);
        }
        (Form::Polygon(it), Form::Polygon(last)) => {
            fields!(tape, it, last; count, centroid, radius);
            // The state hash covers the corners that are not in use too.
            fields!(tape, it, last; vertices, normals);
        }
        _ => unreachable!("the two are of one kind"),
    }
    Ok(())
}

fn pass_contact(tape: &mut Tape, id: usize, contact: &mut Contact, last: &Contact) -> Result {
    fields!(tape, contact, last;
        shapes, set_place, flags, step_flags, friction, restitution, rolling_resistance, tangent_speed, simplex_count,
        simplex, last_rotations, last_relative_pose, normal, point_count,
    );
    pass_ends(tape, id, &mut contact.ends);
    pass_impulses(tape, std::array::from_mut(&mut contact.rolling_impulse), &[0.0]);
    let points = contact.points.get_mut(..contact.point_count as usize).ok_or(fault("contact", id, "point_count"))?;
    if !points.is_empty() {
        tape.pass(&mut contact.color, &0);
        tape.pass(&mut contact.island_place, &contact.set_place);
    }
    let blank = ContactPoint::default();
    let mut last = if last.point_count > 0 { &last.points[0] } else { &blank };
    for point in points {
        fields!(tape, point, last; anchors, feature, persisted, separation, normal_velocity);
        tape.pass(&mut point.base_separation, &point.separation);
        let mut impulses = [point.normal_impulse, point.tangent_impulse, point.total_impulse];
        pass_impulses(tape, &mut impulses, &[last.normal_impulse, last.tangent_impulse, last.total_impulse]);
        [point.normal_impulse, point.tangent_impulse, point.total_impulse] = impulses;
        last = point;
    }
    Ok(())
}

fn pass_tree(tape: &mut Tape, nodes: &mut Vec<Node>, fat_bounds: &[Bounds]) -> Result {
    let count = tape.count(nodes.len());
    tape.expect(count.saturating_mul(2))?;
    require(count <= MAX_SLOTS as u64, "node", MAX_SLOTS, "index")?;
    nodes.resize_with(count as usize, Node::default);
    let (mut last_shape, mut last_bounds) = (0, Bounds::default());
    for (id, node) in (0i32..).zip(nodes) {
        tape.pass(&mut node.flags, &0);
        if node.flags == 0 {
            tape.pass(&mut node.parent, &id.wrapping_add(1));
            continue;
        }
        if node.flags & Node::LEAF == 0 {
            tape.pass(&mut node.children, &[id, id]);
        } else {
            tape.pass(&mut node.children[0], &last_shape);
            last_shape = node.children[0];
            last_bounds = *fat_bounds.get(last_shape as usize).unwrap_or(&last_bounds);
        }
        tape.pass(&mut node.bounds, &last_bounds);
        last_bounds = node.bounds;
    }
    Ok(())
}
