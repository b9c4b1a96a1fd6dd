//! What a blast does to one body, however that is cut into shapes.
//!
//! A **front** is a body's nearest shape together with all that lies beyond it, and is struck as one outline. A convex
//! body has one front. One that reaches round the blast has several, which push against each other.

use super::{Explosion, ExplosionHit, cover::Cover};
use crate::base::{Position, ShapeId, Transform, Vec2};
use crate::world::{World, body::Body, query::nearest_point, shape::Shape};
use crate::{geometry::Geometry, raw::c};
use std::slice;

/// A shape, in its body's frame.
pub struct Target {
    pub id: ShapeId,
    pub geometry: Geometry,
    /// From the blast, in metres.
    pub distance: f32,
    nearest: Vec2,
    /// Where it begins and ends across the direction of its front.
    span: (f32, f32),
}

impl Target {
    pub fn new(shape: Shape<&World>, center: Position) -> Self {
        let geometry = shape.geometry();
        let center = shape.pose().inverse_transform_point(center);
        let (nearest, distance) = if shape.world.is_upstream_step() {
            let gap = crate::raw::geometry::engines_distance(geometry.proxy(), center);
            (Vec2::from_raw(gap.pointA), gap.distance)
        } else {
            nearest_point(&geometry, center)
        };
        Self { id: shape.id(), geometry, distance, nearest, span: (0.0, 0.0) }
    }

    fn centroid(&self) -> Vec2 {
        match self.geometry {
            Geometry::Circle(circle) => circle.center(),
            Geometry::Capsule(capsule) => capsule.a().lerp(capsule.b(), 0.5),
            Geometry::Polygon(polygon) => polygon.centroid(),
            Geometry::Segment(segment) => segment.a().lerp(segment.b(), 0.5),
            Geometry::ChainSegment(link) => link.segment().a().lerp(link.segment().b(), 0.5),
        }
    }
}

pub struct Blast<'a> {
    pub explosion: &'a Explosion,
    pub center: Position,
    /// How far to each side a body's width counts, in metres.
    pub half_width: f32,
    pub cover: Option<Cover<'a>>,
    pub hits: Vec<ExplosionHit>,
}

impl Blast<'_> {
    /// Adds the hits on these shapes of `body`.
    pub fn strike(&mut self, body: &Body<&World>, mut targets: &mut [Target]) {
        let from = body.local_point(self.center);
        targets.sort_by(|a, b| a.distance.total_cmp(&b.distance));
        while let Some(first) = targets.first().filter(|first| first.distance <= self.reach()) {
            let (id, nearest, is_inside) = (first.id, first.nearest, first.distance == 0.0);
            let mut count = targets.len();
            if count > 1 && !is_inside {
                let outward = away(from, nearest);
                let is_beyond =
                    |it: &Target| it.id == id || (it.centroid() - nearest).dot(outward) > -c::B2_LINEAR_SLOP;
                targets.sort_by_key(|it| !is_beyond(it));
                count = targets.partition_point(is_beyond);
            }
            let front;
            (front, targets) = targets.split_at_mut(count);
            self.strike_front(body, from, front);
        }
    }

    fn reach(&self) -> f32 {
        self.explosion.radius + self.explosion.falloff
    }

    /// The share of the impulse that is left at a distance within reach.
    fn strength_at(&self, distance: f32) -> f32 {
        let Explosion { radius, falloff, .. } = *self.explosion;
        if distance > radius { ((self.reach() - distance) / falloff).min(1.0) } else { 1.0 }
    }

    /// The nearest shape comes first. `from` is the blast's centre in the body's frame.
    fn strike_front(&mut self, body: &Body<&World>, from: Vec2, front: &mut [Target]) {
        let (pose, distance) = (body.transform(), front[0].distance);
        let mut point = match &*front {
            [first, ..] if distance > 0.0 => first.nearest,
            [_, _, ..] if body.mass() > 0.0 => body.mass_data().center,
            _ => front[0].centroid(),
        };
        let width = self.width_of(front, from, away(from, point).perp());
        let mut share = self.strength_at(distance);
        if let Some(cover) = self.cover.as_ref().filter(|_| distance > 0.0) {
            let Some((exposed, middle)) = cover.exposed(pose, front) else { return };
            if exposed < 1.0 {
                (share, point) = (share * exposed, middle);
            }
        }
        let size = (self.explosion.impulse_per_length * (width * share)).clamp(0.5 * f32::MIN, 0.5 * f32::MAX);
        let (point, impulse) = (pose.transform_point(point), pose.rotation * away(from, point) * size);
        if let [only] = front {
            return self.hits.push(ExplosionHit { shape: only.id, point, impulse });
        }

        // The shapes in reach share the impulse by what each would take alone.
        let weigh = |it: &Target| {
            let exposed = match self.cover.as_ref().filter(|_| it.distance > 0.0) {
                Some(cover) => cover.exposed(pose, slice::from_ref(it))?.0,
                None => 1.0,
            };
            Some((it.id, ((it.span.1 - it.span.0) * self.strength_at(it.distance) * exposed).max(f32::EPSILON)))
        };
        let weights: Vec<_> = front.iter().filter(|it| it.distance <= self.reach()).filter_map(weigh).collect();
        let total: f32 = weights.iter().map(|&(_, weight)| weight).sum();
        for (shape, weight) in weights {
            self.hits.push(ExplosionHit { shape, point, impulse: impulse * (weight / total) });
        }
    }

    /// The length along `across` that the shapes cover together. It leaves them in their order along it.
    fn width_of(&self, front: &mut [Target], from: Vec2, across: Vec2) -> f32 {
        for target in &mut *front {
            target.span = target.geometry.span(Transform::IDENTITY, across);
        }
        front.sort_by(|a, b| a.span.0.total_cmp(&b.span.0));
        let (mut covered_to, limit) = (from.dot(across) - self.half_width, from.dot(across) + self.half_width);
        let mut width = 0.0;
        for target in front {
            let (start, end) = (target.span.0.max(covered_to), target.span.1.min(limit));
            if end > start {
                width += end - start;
                covered_to = end;
            }
        }
        width
    }
}

/// The direction in which a blast at `from` pushes `point`.
fn away(from: Vec2, point: Vec2) -> Vec2 {
    let offset = point - from;
    if offset.length() > 10.0 * f32::EPSILON { offset.normalize_or_zero() } else { Vec2::X }
}
