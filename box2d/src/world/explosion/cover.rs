//! What a blast can see past the shapes that block it.

use super::front::Target;
use crate::base::{
    DOUBLE_PRECISION, Position, Rotation, ShapeId, Vec2, WorldTransform, check::REACH, limits::MAX_CAST,
};
use crate::geometry::{ChainSegment, Geometry, Segment, collision::one_way_holds};
use crate::world::query::{Cast, NearestShape, QueryFilter, nearest_point};
use crate::{raw::c, raw::geometry::RawGeometry, world::World, world::shape::Shape};
use std::f32::consts::TAU;

/// How many rays are spread across a front.
const RAYS: usize = 8;
/// How many directions are tried for a way out of a wall.
const WAYS_OUT: usize = 16;
/// A point this near a surface, in metres, is on it.
const SKIN: f32 = c::B2_LINEAR_SLOP;

pub struct Cover<'a> {
    world: &'a World,
    blockers: QueryFilter,
    /// Where the rays start: nowhere if the blast is buried, and on both sides if it is right on a line.
    eyes: Vec<Position>,
}

impl<'a> Cover<'a> {
    pub fn new(world: &'a World, blockers: QueryFilter, center: Position, reach: f32) -> Self {
        let mut cover = Self { world, blockers, eyes: vec![center] };
        // Behind an open chain may be open air, as under a ledge.
        let chain_of = |id| world.shape(id).ok()?.chain().and_then(|chain| world.chain(chain).ok());
        let is_buried = |&nearest: &NearestShape| {
            nearest.distance <= SKIN
                || cover.is_underground(center, nearest) && chain_of(nearest.shape).is_none_or(|it| it.is_closed())
        };
        let reach = reach.min(0.25 * MAX_CAST);
        if let Some(surface) = world.nearest_shape(center, reach.max(SKIN), blockers).filter(is_buried) {
            let eye = cover.way_out(center, surface.distance, reach);
            cover.eyes = eye.map_or(Vec::new(), |eye| cover.sides(center, surface, eye));
        }
        cover
    }

    /// The open sides that a blast at `center` is on, one of which has `eye`. On a line, rounding must not choose.
    fn sides(&self, center: Position, surface: NearestShape, eye: Position) -> Vec<Position> {
        let Ok(shape) = self.world.shape(surface.shape) else { return vec![eye] };
        let line = match shape.geometry() {
            Geometry::Segment(line) => line,
            Geometry::ChainSegment(link) => link.segment(),
            _ => return vec![eye],
        };
        if self.world.is_upstream_step() || surface.distance > rounding_at(center, line) {
            return vec![eye];
        }
        let pose = shape.pose();
        let normal = pose.rotation * (line.b() - line.a()).perp().normalize_or_zero();
        let mirrored = Position::from_raw((eye + normal * (-2.0 * normal.dot(eye - center))).raw());
        let mut sides = vec![eye];
        sides.extend((self.clearance(mirrored, 2.0 * SKIN) > SKIN).then_some(mirrored));
        // As on an open chain, it counts as on top.
        if let Some(solid_side) = shape.one_way() {
            let height = |it: &Position| (pose.rotation * solid_side).dot(*it - center);
            sides = Vec::from_iter(sides.into_iter().max_by(|a, b| height(a).total_cmp(&height(b))));
        }
        sides
    }

    /// The clearest point on the smallest ring around `center` that has one in the open. The nearest face of the shape
    /// that holds the blast would not do: it may be a seam between two tiles.
    fn way_out(&self, center: Position, depth: f32, reach: f32) -> Option<Position> {
        let mut radii =
            std::iter::successors(Some(2.0 * SKIN), |&last| (last < reach).then(|| (2.0 * last).min(reach)));
        radii.find_map(|radius| {
            let ring =
                (0..WAYS_OUT).map(|i| Rotation::from_radians(TAU * i as f32 / WAYS_OUT as f32).x_axis() * radius);
            let points = ring.map(|offset| Position::from_raw((center + offset).raw()));
            let open = points
                .map(|point| (point, self.clearance(point, radius + depth + SKIN)))
                .filter(|&(_, gap)| gap > SKIN);
            open.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(point, _)| point)
        })
    }

    /// The distance to the nearest blocker, up to `most`. Behind a chain is underground, which has none.
    fn clearance(&self, point: Position, most: f32) -> f32 {
        let Some(nearest) = self.world.nearest_shape(point, most, self.blockers) else { return most };
        if self.is_underground(point, nearest) { 0.0 } else { nearest.distance }
    }

    fn is_underground(&self, point: Position, nearest: NearestShape) -> bool {
        let Ok(shape) = self.world.shape(nearest.shape) else { return false };
        let Geometry::ChainSegment(link) = shape.geometry() else { return false };
        // An edge with a twin that faces the other way is a line, which has no inside.
        let is_twin = |other: Shape<&World>| match other.geometry() {
            Geometry::ChainSegment(it) => {
                [it.segment().b(), it.segment().a()] == [link.segment().a(), link.segment().b()]
            }
            _ => false,
        };
        is_behind(&link, shape.pose().inverse_transform_point(point))
            && self.world.nearest_shape_where(point, nearest.distance + SKIN, self.blockers, is_twin).is_none()
    }

    /// The share of a front's width that is in view, and the middle of that part in the frame of its body's `pose`.
    pub fn exposed(&self, pose: WorldTransform, front: &[Target]) -> Option<(f32, Vec2)> {
        self.eyes.iter().filter_map(|&eye| self.exposed_to(eye, pose, front)).max_by(|a, b| a.0.total_cmp(&b.0))
    }

    fn exposed_to(&self, eye: Position, pose: WorldTransform, front: &[Target]) -> Option<(f32, Vec2)> {
        let from = pose.inverse_transform_point(eye);
        let [right, left] = outermost(front, from);
        let cast = if self.world.is_upstream_step() { RawGeometry::cast_engines_ray } else { RawGeometry::cast_ray };
        let (mut aimed, mut count, mut sum) = (0, 0, Vec2::ZERO);
        for ray in 0..RAYS {
            let aim = right.lerp(left, (ray as f32 + 0.5) / RAYS as f32);
            let entries = front.iter().map(|it| (it.id, cast(&it.geometry.raw(), from, aim - from)));
            let first = entries.filter(|(_, entry)| entry.hit).min_by(|a, b| a.1.fraction.total_cmp(&b.1.fraction));
            // The aim lies within a convex outline, or else the ray has passed through a gap.
            let holds_aim = |it: &&Target| front.len() == 1 || nearest_point(&it.geometry, aim).1 <= SKIN;
            let entry = first.map(|(id, entry)| (id, Vec2::from_raw(entry.point)));
            let Some((id, point)) = entry.or_else(|| Some((front.iter().find(holds_aim)?.id, aim))) else { continue };
            aimed += 1;
            if self.is_clear(eye, pose.rotation * (point - from), id) {
                (count, sum) = (count + 1, sum + point);
            }
        }
        if aimed == 0 {
            return front.iter().find_map(|it| self.exposed_to(eye, pose, std::slice::from_ref(it)));
        }
        (count > 0).then(|| (count as f32 / aimed as f32, sum / count as f32))
    }

    fn is_clear(&self, eye: Position, way: Vec2, target: ShapeId) -> bool {
        // It stops short, so that a surface which is flush with the target's does not hide it.
        let Ok(way) = REACH.check_vec("way", way - way.normalize_or_zero() * SKIN) else { return false };
        let mut is_clear = true;
        self.world.cast_ray(eye, way, self.blockers, |hit| {
            is_clear = hit.shape == target || self.lets_pass(hit.shape, hit.normal);
            if is_clear { Cast::Continue } else { Cast::Stop }
        });
        is_clear
    }

    /// Whether a ray that meets a shape at this normal has come at a one-way platform from an open side.
    fn lets_pass(&self, shape: ShapeId, normal: Vec2) -> bool {
        let solid_side = self.world.shape(shape).ok().and_then(|it| Some(it.pose().rotation * it.one_way()?));
        !self.world.is_upstream_step() && solid_side.is_some_and(|side| !one_way_holds(side, normal, 0.0, 0.0))
    }
}

/// How far from `line`, in metres, rounding can put a point that was worked out to lie on it.
fn rounding_at(point: Position, line: Segment) -> f32 {
    let far = if DOUBLE_PRECISION { 0.0 } else { (point - Position::ORIGIN).length() };
    (2.0 * f32::EPSILON * (far + line.a().length().max(line.b().length()))).max(0.02 * SKIN)
}

/// Whether a point lies on the solid side of the edge that is nearest to it. Past an end, the next edge has a say.
fn is_behind(link: &ChainSegment, point: Vec2) -> bool {
    let ([before, after], a, b) = (link.ghosts(), link.segment().a(), link.segment().b());
    let is_left = |from: Vec2, to: Vec2, it: Vec2| (to - from).cross(it - from) > 0.0;
    let [first, corner, last] = match ((point - a).dot(b - a) < 0.0, (point - b).dot(b - a) > 0.0) {
        (true, _) => [before, a, b],
        (_, true) => [a, b, after],
        _ => return is_left(a, b, point),
    };
    let (behind_first, behind_last) = (is_left(first, corner, point), is_left(corner, last, point));
    if is_left(first, corner, last) { behind_first && behind_last } else { behind_first || behind_last }
}

/// The points of a front that lie farthest to the right and to the left as seen from `eye`.
fn outermost(front: &[Target], eye: Vec2) -> [Vec2; 2] {
    [-1.0, 1.0].map(|side: f32| {
        let rims = front.iter().flat_map(|target| {
            let proxy = target.geometry.proxy();
            let corners = proxy.points.into_iter().take(proxy.count as usize).map(Vec2::from_raw);
            corners.map(move |corner| corner + (corner - eye).normalize_or_zero().perp() * (side * proxy.radius))
        });
        rims.reduce(|best, rim| if side * (best - eye).cross(rim - eye) > 0.0 { rim } else { best }).unwrap_or(eye)
    })
}
