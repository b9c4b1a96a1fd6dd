//! What a blast can see past the shapes that block it.

use crate::base::{Position, Rotation, Vec2, check::REACH, limits::MAX_CAST};
use crate::world::query::{Cast, QueryFilter};
use crate::{geometry::Geometry, raw::c, world::World, world::shape::Shape};
use std::f32::consts::TAU;

/// How many rays are spread across a shape.
const RAYS: usize = 8;
/// How many directions are tried for a way out of a wall.
const WAYS_OUT: usize = 16;
/// A point this near a surface, in metres, is on it.
const SKIN: f32 = c::B2_LINEAR_SLOP;

pub struct Cover<'a> {
    world: &'a World,
    blockers: QueryFilter,
    /// Where the rays start, unless the blast is buried.
    eye: Option<Position>,
}

impl<'a> Cover<'a> {
    pub fn new(world: &'a World, blockers: QueryFilter, center: Position, reach: f32) -> Self {
        let mut cover = Self { world, blockers, eye: Some(center) };
        if world.nearest_shape(center, SKIN, blockers).is_some() {
            cover.eye = cover.way_out(center, reach);
        }
        cover
    }

    /// The clearest point on the smallest ring around `center` that has one in the open. The nearest face of the shape
    /// that holds the blast would not do: it may be a seam between two tiles.
    fn way_out(&self, center: Position, reach: f32) -> Option<Position> {
        let reach = reach.min(0.5 * MAX_CAST);
        let mut radii =
            std::iter::successors(Some(2.0 * SKIN), |&last| (last < reach).then(|| (2.0 * last).min(reach)));
        radii.find_map(|radius| {
            let ring = (0..WAYS_OUT).map(|i| Rotation::precise(TAU * i as f32 / WAYS_OUT as f32).x_axis() * radius);
            let points = ring.map(|offset| Position::from_raw((center + offset).raw()));
            let open = points.map(|point| (point, self.clearance(point, radius + SKIN))).filter(|&(_, gap)| gap > SKIN);
            open.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(point, _)| point)
        })
    }

    /// The distance to the nearest blocker, up to `most`. Behind a chain is underground, which has none.
    fn clearance(&self, point: Position, most: f32) -> f32 {
        let Some(nearest) = self.world.nearest_shape(point, most, self.blockers) else { return most };
        let is_behind = |shape: Shape<&World>| {
            let Geometry::ChainSegment(link) = shape.geometry() else { return false };
            let (a, b) = (link.segment().a(), link.segment().b());
            (shape.pose().inverse_transform_point(point) - a).cross(b - a) < 0.0
        };
        // Under a crevice two edges are equally near, and the point may be behind only one.
        let above = self.world.nearest_shape_where(point, nearest.distance + 0.1 * SKIN, self.blockers, is_behind);
        if above.is_some() { 0.0 } else { nearest.distance }
    }

    /// The share of a shape's width that is in view, and the middle of that part in its body's frame.
    pub fn exposed(&self, shape: Shape<&World>) -> Option<(f32, Vec2)> {
        let (eye, pose, geometry) = (self.eye?, shape.pose(), shape.geometry());
        let from = pose.inverse_transform_point(eye);
        let [right, left] = outermost(&geometry, from);
        let (mut count, mut sum) = (0, Vec2::ZERO);
        for ray in 0..RAYS {
            let aim = right.lerp(left, (ray as f32 + 0.5) / RAYS as f32);
            let entry = geometry.raw().cast_ray(from, aim - from);
            let point = if entry.hit { Vec2::from_raw(entry.point) } else { aim };
            if self.is_clear(eye, pose.rotation * (point - from), shape) {
                (count, sum) = (count + 1, sum + point);
            }
        }
        (count > 0).then(|| (count as f32 / RAYS as f32, sum / count as f32))
    }

    fn is_clear(&self, eye: Position, way: Vec2, target: Shape<&World>) -> bool {
        // It stops short, so that a surface which is flush with the target's does not hide it.
        let Ok(way) = REACH.check_vec("way", way - way.normalize_or_zero() * SKIN) else { return false };
        let mut is_clear = true;
        self.world.cast_ray(eye, way, self.blockers, |hit| {
            is_clear = hit.shape == target.id();
            if is_clear { Cast::Continue } else { Cast::Stop }
        });
        is_clear
    }
}

/// The points of a convex geometry that lie farthest to the right and to the left as seen from `eye`.
fn outermost(geometry: &Geometry, eye: Vec2) -> [Vec2; 2] {
    let proxy = geometry.proxy();
    [-1.0, 1.0].map(|side: f32| {
        let corners = proxy.points[..proxy.count as usize].iter().map(|&corner| Vec2::from_raw(corner));
        let rims = corners.map(|corner| corner + (corner - eye).normalize_or_zero().perp() * (side * proxy.radius));
        rims.reduce(|best, rim| if side * (best - eye).cross(rim - eye) > 0.0 { rim } else { best }).unwrap_or(eye)
    })
}
