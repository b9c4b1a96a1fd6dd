//! Geometry in a recording. It comes back only through the checks that keep it valid.

use super::{Capsule, ChainSegment, Circle, Geometry, Polygon, Segment};
use crate::base::Vec2;
use crate::base::wire::{Put, Take};
use crate::raw::c;

wire_as! {
    Circle: (Vec2, f32) = |it| (it.center(), it.radius()), |(center, radius)| Circle::at(center, radius).ok();
    Segment: [Vec2; 2] = |it| [it.a(), it.b()], |[a, b]| Segment::new(a, b).ok();
    Capsule: ([Vec2; 2], f32) = |it| ([it.a(), it.b()], it.radius()), |([a, b], radius)| Capsule::new(a, b, radius).ok();
    ChainSegment: (Segment, [Vec2; 2]) = |it| (it.segment(), it.ghosts()), |(segment, [before, after])| ChainSegment::new(before, segment, after).ok();
}

/// The state hash covers the corners that are not in use too, so they are stored as far as any is not zero.
impl Put for Polygon {
    fn put(&self, out: &mut Vec<u8>) {
        let raw = self.raw();
        let corners: [_; 8] =
            std::array::from_fn(|index| [raw.vertices[index], raw.normals[index]].map(Vec2::from_raw));
        let is_set = |corner: &[Vec2; 2]| corner.iter().any(|it| it.x.to_bits() | it.y.to_bits() != 0);
        corners[..corners.iter().rposition(is_set).map_or(0, |last| last + 1)].put(out);
        (raw.count as u8, (self.centroid(), self.radius())).put(out);
    }
}

impl Take for Polygon {
    fn take(input: &mut &[u8]) -> Option<Self> {
        let corners: Vec<[Vec2; 2]> = Take::take(input)?;
        let (count, (centroid, radius)): (u8, (Vec2, f32)) = Take::take(input)?;
        let mut raw = c::b2Polygon { count: count.into(), centroid: centroid.raw(), ..Default::default() };
        for (index, [vertex, normal]) in corners.into_iter().enumerate() {
            (*raw.vertices.get_mut(index)?, raw.normals[index]) = (vertex.raw(), normal.raw());
        }
        let polygon = Self::from_raw(raw);
        polygon.verify().ok()?;
        polygon.rounded(radius).ok()
    }
}

impl Put for Geometry {
    fn put(&self, out: &mut Vec<u8>) {
        match *self {
            Self::Circle(it) => (0u8, it).put(out),
            Self::Capsule(it) => (1u8, it).put(out),
            Self::Segment(it) => (2u8, it).put(out),
            Self::Polygon(it) => (3u8, it).put(out),
            Self::ChainSegment(it) => (4u8, it).put(out),
        }
    }
}

impl Take for Geometry {
    fn take(input: &mut &[u8]) -> Option<Self> {
        match u8::take(input)? {
            0 => Take::take(input).map(Self::Circle),
            1 => Take::take(input).map(Self::Capsule),
            2 => Take::take(input).map(Self::Segment),
            3 => Take::take(input).map(Self::Polygon),
            4 => Take::take(input).map(Self::ChainSegment),
            _ => None,
        }
    }
}
