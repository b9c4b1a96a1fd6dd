//! Picks the bodies of a chunk, so that a grid's chunks share none and cut no joint.

use super::check;
use crate::{Aabb, Body, BodyId, BodyKind, BodyRole, Position, QueryFilter, Result, Vec2, World, limits::MAX_POSITION};
use std::collections::BTreeSet;

pub fn bodies_joined_to(world: &World, body: BodyId) -> Result<Vec<BodyId>> {
    let (mut found, mut open) = (BTreeSet::from([body]), vec![world.body(body)?]);
    while let Some(body) = open.pop() {
        for id in body.joints() {
            let joint = world.joint(id)?;
            let other = world.body(if joint.body_a() == body.id() { joint.body_b() } else { joint.body_a() })?;
            if other.role() != BodyRole::DragHand && found.insert(other.id()) {
                open.push(other);
            }
        }
    }
    Ok(found.into_iter().collect())
}

pub fn bodies_in(world: &World, lower: Position, upper: Position) -> Result<Vec<BodyId>> {
    check::finite("lower", lower)?;
    check::finite("upper", upper)?;
    if lower.x > upper.x || lower.y > upper.y {
        return Err(invalid!("`lower` is {lower:?}, but must not exceed `upper`, {upper:?}, on either axis"));
    }
    let holds = |it: Position| (lower.x..upper.x).contains(&it.x) && (lower.y..upper.y).contains(&it.y);
    let (mut seen, mut chunk) = (BTreeSet::new(), Vec::new());
    let (middle, area) = box_around(lower, upper);
    for shape in world.overlap_aabb_all(middle, area, QueryFilter::new().sensors(true)) {
        let body = world.shape(shape)?.body();
        if !seen.contains(&body) {
            let group = bodies_joined_to(world, body)?;
            seen.extend(group.iter().copied());
            if place_of_group(world, &group).is_some_and(holds) {
                chunk.extend(group);
            }
        }
    }
    chunk.sort_unstable();
    Ok(chunk)
}

/// A query's box, which is in `f32`, with room for its rounding.
fn box_around(lower: Position, upper: Position) -> (Position, Aabb) {
    let clamp = |it: f64| it.clamp(-2.0 * MAX_POSITION, 2.0 * MAX_POSITION);
    let [lower, upper] = [lower, upper].map(|it| Position::new(clamp(it.x), clamp(it.y)));
    let middle = lower.lerp(upper, 0.5);
    let half = (upper - middle) * 1.001 + Vec2::new(0.1, 0.1);
    (middle, Aabb::new(-half, half))
}

/// Ground stays in its own chunk whatever hangs from it. Ids play no part, since a chunk comes back with new ones.
fn place_of_group(world: &World, group: &[BodyId]) -> Option<Position> {
    let bodies = group.iter().flat_map(|&id| world.body(id));
    let places = bodies.filter_map(|body| Some((body.kind() != BodyKind::Fixed, place_of(world, &body)?)));
    let first = places
        .min_by(|(a_moves, a), (b_moves, b)| a_moves.cmp(b_moves).then(a.x.total_cmp(&b.x)).then(a.y.total_cmp(&b.y)));
    first.map(|(_, place)| place)
}

/// Unlike its origin, this is a place at which a query finds the body.
fn place_of(world: &World, body: &Body<&World>) -> Option<Position> {
    let mut shapes = body.shapes().into_iter().flat_map(|id| world.shape(id));
    let shape = shapes.find(|it| body.is_enabled() && it.filter().category != 0 && it.filter().mask != 0)?;
    Some(body.position() + shape.bounds(body.position()).center())
}
