//! Geometry, which comes back only through the constructors that check it.

use crate::base::check::{self, LOCAL};
use crate::base::stored::record::{record, refuse_rest};
use crate::base::stored::{plain, required, stored_as};
use crate::base::{Result, Rotation, Transform, Vec2};
use crate::geometry::primitives::{Capsule, ChainSegment, Circle, Segment};
use crate::geometry::{Geometry, polygon::Polygon};

/// How far a stored normal or centroid may be from the one that the points give.
const ROUNDING: f32 = 1e-4;

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Circle,
    Box,
    Polygon,
    Capsule,
    Segment,
    ChainSegment,
}
plain!(Kind);

record! {
    /// A [`Geometry`], not yet checked.
    Outline {
        kind: Option<Kind>, half_extents: Option<Vec2>, points: Option<Vec<Vec2>>, a: Option<Vec2>, b: Option<Vec2>,
        radius: Option<f32>, center: Option<Vec2>, rotation: Option<Rotation>, ghosts: Option<[Vec2; 2]>,
        normals: Option<Vec<Vec2>>, centroid: Option<Vec2>
    }
}

impl Outline {
    pub fn of(geometry: Geometry) -> Self {
        let of_kind = |kind| Self { kind: Some(kind), ..Self::default() };
        let line = |kind, a, b| Self { a: Some(a), b: Some(b), ..of_kind(kind) };
        let off_center = |center| Some(center).filter(|center| *center != Vec2::ZERO);
        match geometry {
            Geometry::Circle(circle) => {
                Self { radius: Some(circle.radius()), center: off_center(circle.center()), ..of_kind(Kind::Circle) }
            }
            Geometry::Capsule(it) => Self { radius: Some(it.radius()), ..line(Kind::Capsule, it.a(), it.b()) },
            Geometry::Segment(segment) => line(Kind::Segment, segment.a(), segment.b()),
            Geometry::ChainSegment(link) => {
                Self { ghosts: Some(link.ghosts()), ..line(Kind::ChainSegment, link.segment().a(), link.segment().b()) }
            }
            Geometry::Polygon(polygon) => {
                // The shortest form that gives the same bits back.
                let exact = |outline: &Self| outline.geometry() == Ok(geometry);
                let (radius, centroid) = (Some(polygon.radius()).filter(|radius| *radius != 0.0), polygon.centroid());
                let half_extents = Some(polygon.vertices()[2] - centroid);
                let as_box = Self { half_extents, center: off_center(centroid), radius, ..of_kind(Kind::Box) };
                if exact(&as_box) {
                    return as_box;
                }
                let points = Self { points: Some(polygon.vertices().to_vec()), radius, ..of_kind(Kind::Polygon) };
                if exact(&points) {
                    return points;
                }
                Self { normals: Some(polygon.normals().to_vec()), centroid: Some(centroid), ..points }
            }
        }
    }

    pub fn geometry(&self) -> Result<Geometry> {
        let mut rest = self.clone();
        let kind = required("kind", rest.kind.take())?;
        let geometry = rest.take(kind)?;
        refuse_rest(&rest, kind, "shape").map(|()| geometry)
    }

    fn take(&mut self, kind: Kind) -> Result<Geometry> {
        Ok(match kind {
            Kind::Circle => {
                Circle::at(self.center.take().unwrap_or_default(), required("radius", self.radius.take())?)?.into()
            }
            Kind::Box => {
                let half =
                    check::SIZE.check_vec("half_extents", required("half_extents", self.half_extents.take())?)?;
                let center = LOCAL.check_vec("center", self.center.take().unwrap_or_default())?;
                let frame = Transform::new(center, self.rotation.take().unwrap_or_default());
                let centered = Polygon::from_half_extents(half.x, half.y)?;
                let placed = if frame == Transform::IDENTITY { centered } else { centered.transformed(frame)? };
                placed.rounded(self.radius.take().unwrap_or(0.0))?.into()
            }
            Kind::Polygon => {
                let points = required("points", self.points.take())?;
                let polygon = Polygon::new(&points)?.rounded(self.radius.take().unwrap_or(0.0))?;
                let hints = self.normals.take().zip(self.centroid.take());
                let exact = hints.and_then(|(normals, centroid)| as_saved(&polygon, &points, &normals, centroid));
                exact.unwrap_or(polygon).into()
            }
            Kind::Capsule => {
                let axis = self.take_segment()?;
                Capsule::new(axis.a(), axis.b(), required("radius", self.radius.take())?)?.into()
            }
            Kind::Segment => self.take_segment()?.into(),
            Kind::ChainSegment => {
                let [before, after] = required("ghosts", self.ghosts.take())?;
                let check = |ghost| check::DERIVED_LOCAL.check_vec("ghosts", ghost);
                ChainSegment::new(check(before)?, self.take_segment()?, check(after)?)?.into()
            }
        })
    }

    fn take_segment(&mut self) -> Result<Segment> {
        let [a, b] =
            [("a", self.a.take()), ("b", self.b.take())].map(|(name, end)| LOCAL.check_vec(name, required(name, end)?));
        Segment::new(a?, b?).map_err(|fault| invalid!("`a` and `b`: {fault}"))
    }
}

/// `polygon` with the first corner and the last bits that it was saved with, unless its points were edited since.
fn as_saved(polygon: &Polygon, points: &[Vec2], normals: &[Vec2], centroid: Vec2) -> Option<Polygon> {
    let (count, mut raw) = (polygon.vertices().len(), polygon.raw());
    let first = polygon.vertices().iter().position(|corner| *corner == points[0])?;
    let near = |a: Vec2, b: Vec2| (a - b).length() < ROUNDING;
    let agrees = |i: usize| {
        let j = (first + i) % count;
        points[i] == polygon.vertices()[j] && near(normals[i], polygon.normals()[j])
    };
    if [points.len(), normals.len()] != [count; 2] || !(0..count).all(agrees) || !near(centroid, polygon.centroid()) {
        return None;
    }
    for i in 0..count {
        (raw.vertices[i], raw.normals[i]) = (points[i].raw(), normals[i].raw());
    }
    raw.centroid = centroid.raw();
    Some(Polygon::from_raw(raw))
}

stored_as!(Geometry, Outline, |geometry| Outline::of(*geometry), |outline| outline.geometry());

macro_rules! kinds {
    ($($kind:ident)*) => {$(
        stored_as!($kind, Geometry, |it| Geometry::$kind(*it), |geometry| match geometry {
            Geometry::$kind(it) => Ok(it),
            _ => Err(invalid!("`kind` must be that of a {}", stringify!($kind))),
        });
    )*};
}
kinds!(Circle Capsule Segment Polygon ChainSegment);
