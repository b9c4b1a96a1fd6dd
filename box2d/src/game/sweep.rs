//! Finding where two fast bodies met.

use crate::collision::{Sweep, TimeOfImpact};
use crate::limits::{MAX_CAST, MIN_EDGE};
use crate::{
    Aabb, Body, BodyId, DynamicTree, Geometry, LocalHit, Position, Result, Shape, ShapeId, Transform, Vec2, World,
    collision,
};
use std::ops::ControlFlow;

/// In metres, and as a share of a distance: more than the gap at which shapes count as touching.
const SLACK: f32 = 0.05;
const ROUNDING: f32 = 1e-5;
/// In metres. Boxes are cut off here, which keeps every overlap.
const FARTHEST: f32 = 4e4;

/// Where two bodies first touched during a step, from [`World::sweep_bodies`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SweepHit {
    /// The shape of the first body.
    pub shape_a: ShapeId,
    /// The shape of the second body.
    pub shape_b: ShapeId,
    /// The world position at which the shapes touched.
    pub point: Position,
    /// The unit normal from the first shape to the second. It is zero if they overlapped deeply from the start.
    pub normal: Vec2,
    /// How far into the step they touched, from 0 to 1. Pass it to [`Body::interpolated`] for their poses at that time.
    pub fraction: f32,
}

pub fn sweep_bodies(world: &World, a: BodyId, b: BodyId) -> Result<Option<SweepHit>> {
    let (body_a, body_b) = (world.body(a)?, world.body(b)?);
    if a == b {
        return Err(invalid!("a sweep needs two different bodies, but both are {a:?}"));
    }
    let mut joints = body_a.joints().into_iter().flat_map(|id| world.joint(id));
    if joints.any(|joint| !joint.collide_connected() && [joint.body_a(), joint.body_b()].contains(&b)) {
        return Ok(None);
    }
    let origin = body_a.interpolated(0.0).position;
    let (sweep_a, sweep_b) = (last_motion(&body_a, origin), last_motion(&body_b, origin));
    let mut first: Option<SweepHit> = None;
    let poses = [&body_a, &body_b].map(|body| [body.interpolated(0.0), body.transform()]);
    if poses.as_flattened().iter().any(|pose| pose.position.distance(origin) > 0.5 * f64::from(MAX_CAST)) {
        return Ok(None);
    }
    let frames = poses.map(|poses| poses.map(|pose| pose.relative_to(origin)));
    let [[start_a, end_a], [start_b, end_b]] = [(&body_a, frames[0]), (&body_b, frames[1])]
        .map(|(body, poses)| poses.map(|pose| pose.transform_point(body.mass_data().center)));
    let nearest = collision::segment_distance([start_b - start_a, end_b - end_a], [Vec2::ZERO; 2]).point_a;
    if nearest.length() > (body_a.reach() + body_b.reach()) * (1.0 + ROUNDING) + SLACK {
        return Ok(collision_between(&body_a, b));
    }
    let (shapes_b, common, mut tree) = (solid_shapes(world, &body_b), end_a - start_a, DynamicTree::new());
    for (index, shape) in (0..).zip(&shapes_b) {
        tree.create_proxy(swept_bounds(shape, &body_b, frames[1], common), 1, index)?;
    }
    for shape_a in solid_shapes(world, &body_a) {
        let mut near = Vec::new();
        tree.overlap_all(swept_bounds(&shape_a, &body_a, frames[0], common), |_, index| {
            near.push(index as usize);
            ControlFlow::Continue(())
        });
        near.sort_unstable();
        for shape_b in near.into_iter().map(|index| &shapes_b[index]).filter(|it| shape_a.filter().meets(it.filter())) {
            let hit = first_touch(shape_a.geometry(), sweep_a, shape_b.geometry(), sweep_b);
            if let Some(Meeting { point, normal, fraction }) = hit
                && first.is_none_or(|first| fraction < first.fraction)
                && holds(&body_a, &shape_a, &body_b, normal, fraction)
                && holds(&body_b, shape_b, &body_a, -normal, fraction)
                && world.ask_filter(shape_a.id(), shape_b.id())?
                && world.ask_pre_solve(shape_a.id(), shape_b.id(), origin + point, normal)?
            {
                let (shape_a, shape_b) = (shape_a.id(), shape_b.id());
                first = Some(SweepHit { shape_a, shape_b, point: origin + point, normal, fraction });
            }
        }
    }
    Ok(first.or_else(|| collision_between(&body_a, b)))
}

/// A box round all that a shape passes through between two poses, as seen from what has moved by `common`.
fn swept_bounds(shape: &Shape<&World>, body: &Body<&World>, [start, end]: [Transform; 2], common: Vec2) -> Aabb {
    let geometry = shape.geometry();
    let own = geometry.bounds(Transform::from_translation(-body.mass_data().center));
    let arm = own.center().length() + own.half_extents().length();
    // No point of an arc is further from the line between its ends than they are from each other.
    let bulge = arm * (end.rotation.x_axis() - start.rotation.x_axis()).length();
    let bounds = geometry.bounds(start).union(geometry.bounds(Transform::new(end.translation - common, end.rotation)));
    let bounds = bounds.widened(bulge + SLACK + ROUNDING * (common.length() + bounds.center().length()));
    let within = |corner: Vec2| Vec2::new(corner.x.clamp(-FARTHEST, FARTHEST), corner.y.clamp(-FARTHEST, FARTHEST));
    Aabb::new(within(bounds.lower), within(bounds.upper))
}

/// Whether a shape of `body` is solid to `other`, which lies towards `normal`. Only a one-way platform may not be.
fn holds(body: &Body<&World>, shape: &Shape<&World>, other: &Body<&World>, normal: Vec2, fraction: f32) -> bool {
    shape.one_way().is_none_or(|side| {
        collision::one_way_holds(body.interpolated(fraction).rotation * side, normal, 0.0, 0.0)
            && !other.dropping_through().contains(&shape.id())
    })
}

/// Bodies that bounced off each other did not move in straight lines.
fn collision_between(a: &Body<&World>, b: BodyId) -> Option<SweepHit> {
    a.contacts().into_iter().find_map(|contact| {
        let point = contact.points().iter().find(|point| point.total_normal_impulse > 0.0)?.position;
        let (own, other, normal) = match contact.a.body == a.id() {
            true => (contact.a, contact.b, contact.normal),
            false => (contact.b, contact.a, -contact.normal),
        };
        (other.body == b).then_some(SweepHit { shape_a: own.id, shape_b: other.id, point, normal, fraction: 1.0 })
    })
}

fn solid_shapes<'a>(world: &'a World, body: &Body<&World>) -> Vec<Shape<&'a World>> {
    let shapes = body.shapes().into_iter().filter_map(|id| world.shape(id).ok());
    shapes.filter(|shape| body.is_enabled() && !shape.is_sensor()).collect()
}

fn last_motion(body: &Body<&World>, origin: Position) -> Sweep {
    let [start, end] = [body.interpolated(0.0), body.transform()].map(|pose| pose.relative_to(origin));
    Sweep::new(start, end).local_center(body.mass_data().center)
}

struct Meeting {
    point: Vec2,
    normal: Vec2,
    fraction: f32,
}

fn first_touch(a: Geometry, sweep_a: Sweep, b: Geometry, sweep_b: Sweep) -> Option<Meeting> {
    let touch_at = |fraction| {
        let gap = collision::distance(a, sweep_a.at(fraction), b, sweep_b.at(fraction));
        let hit = Meeting { point: gap.point_a.lerp(gap.point_b, 0.5), normal: gap.normal, fraction };
        (gap.distance <= 4.0 * MIN_EDGE).then_some(hit)
    };
    match collision::time_of_impact(a, sweep_a, b, sweep_b) {
        TimeOfImpact::Hit(LocalHit { point, normal, fraction, .. }) => Some(Meeting { point, normal, fraction }),
        TimeOfImpact::Overlapped => touch_at(0.0),
        TimeOfImpact::Unresolved(fraction) => touch_at(fraction),
        _ => None,
    }
}
