//! The outlines of shapes. Each is valid by construction, so the engine can be handed any of them.

pub mod collision;
mod polygon;
mod primitives;
mod scale;
#[cfg(feature = "serde")]
pub mod stored;
mod tree;
mod wire;

pub use polygon::Polygon;
pub use primitives::{Capsule, ChainSegment, Circle, Segment};
pub use tree::*;

use crate::base::{Aabb, MassData, OrPanic, Result, Transform, Vec2, check};
use crate::raw::{RawGeometry, c};

/// The outline of a shape, in metres from its body's origin.
///
/// Each primitive, such as [`Circle`], converts into it, so you can pass one straight to
/// [`World::create_shape`](crate::World::create_shape).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Geometry {
    /// A solid circle.
    Circle(Circle),
    /// A rectangle with two semicircular ends.
    Capsule(Capsule),
    /// A line segment that collides on both sides.
    Segment(Segment),
    /// A convex polygon.
    Polygon(Polygon),
    /// One edge of a chain, which collides on one side only.
    ChainSegment(ChainSegment),
}

macro_rules! into_geometry {
    ($($kind:ident)*) => {$(
        impl From<$kind> for Geometry {
            #[inline]
            fn from(geometry: $kind) -> Self {
                Self::$kind(geometry)
            }
        }
    )*};
}
into_geometry!(Circle Capsule Segment Polygon ChainSegment);

/// The first hit of a ray cast or a shape cast against a geometry, without a world.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct LocalHit {
    /// The point of contact, in metres.
    pub point: Vec2,
    /// The unit normal of what was hit, or zero if the cast began in overlap.
    pub normal: Vec2,
    /// The fraction of the cast's motion that was covered before the hit, from 0 to 1.
    pub fraction: f32,
}

impl LocalHit {
    pub(crate) fn from_raw(raw: c::b2CastOutput) -> Option<Self> {
        let (point, normal) = (Vec2::from_raw(raw.point), Vec2::from_raw(raw.normal));
        raw.hit.then_some(Self { point, normal, fraction: raw.fraction })
    }
}

impl Geometry {
    /// Computes the mass, centre of mass and inertia at `density` kg/m². Segments and chain segments have no mass.
    ///
    /// # Panics
    /// Unless `density` is zero or from 1e-9 to 1e9.
    #[doc(alias("b2ComputeCircleMass", "b2ComputeCapsuleMass", "b2ComputePolygonMass"))]
    #[track_caller]
    pub fn mass_data(&self, density: f32) -> MassData {
        self.raw().mass_data(check::DENSITY.expect("density", density))
    }

    /// The smallest axis-aligned box around the geometry when it is placed by `transform`.
    #[doc(alias("b2ComputeCircleAABB", "b2ComputeCapsuleAABB", "b2ComputePolygonAABB", "b2ComputeSegmentAABB"))]
    pub fn bounds(&self, transform: Transform) -> Aabb {
        let [(left, right), (bottom, top)] = [Vec2::X, Vec2::Y].map(|axis| self.span(transform, axis));
        Aabb::new([left, bottom], [right, top])
    }

    /// Whether a local point, in metres, is inside the geometry. Segments and chain segments contain no points.
    ///
    /// # Panics
    /// If `point` is not finite.
    #[doc(alias("b2PointInCircle", "b2PointInCapsule", "b2PointInPolygon"))]
    #[track_caller]
    pub fn contains(&self, point: impl Into<Vec2>) -> bool {
        let point = check::FINITE.check_vec("point", point).or_panic();
        self.bounds(Transform::IDENTITY).contains(point) && self.raw().contains(point)
    }

    /// Casts a ray from `origin` to `origin + translation`, in local metres. Returns the first hit, or `None` on a
    /// miss.
    ///
    /// # Panics
    /// If a component of either vector is NaN or beyond ±[`MAX_CAST`](crate::limits::MAX_CAST).
    #[doc(alias = "b2RayCastSegment")]
    #[doc(alias("b2RayCastCircle", "b2RayCastCapsule", "b2RayCastPolygon"))]
    #[track_caller]
    pub fn cast_ray(&self, origin: impl Into<Vec2>, translation: impl Into<Vec2>) -> Option<LocalHit> {
        let origin = check::REACH.expect_vec("origin", origin);
        let translation = check::REACH.expect_vec("translation", translation);
        LocalHit::from_raw(self.raw().cast_ray(origin, translation))
    }

    /// A copy of the geometry, rotated and then moved by `transform`.
    ///
    /// # Errors
    /// If `transform` is invalid or moves more than 200 km along an axis, or if the primitive's constructor would
    /// refuse the result, as when a point ends up beyond [`MAX_LOCAL`](crate::limits::MAX_LOCAL).
    ///
    /// # Examples
    /// ```
    /// # use box2d::*;
    /// let half_turn = Transform::new([0.0, 3.0], Rotation::from_direction([-1.0, 0.0]).unwrap());
    /// let rod = Geometry::from(Capsule::new([0.0, 0.0], [2.0, 0.0], 0.5)?);
    /// assert_eq!(rod.transformed(half_turn)?, Capsule::new([0.0, 3.0], [-2.0, 3.0], 0.5)?.into());
    /// assert!(rod.transformed(Transform::from_translation([1.0e9, 0.0])).is_err());
    /// # Ok::<(), Error>(())
    /// ```
    pub fn transformed(self, transform: Transform) -> Result<Self> {
        let transform = check::DERIVED_LOCAL.check_frame("transform", transform)?;
        let at = |point: Vec2| transform.transform_point(point);
        let line = |segment: Segment| Segment::new(at(segment.a()), at(segment.b()));
        Ok(match self {
            Self::Circle(circle) => Circle::at(at(circle.center()), circle.radius())?.into(),
            Self::Capsule(capsule) => Capsule::new(at(capsule.a()), at(capsule.b()), capsule.radius())?.into(),
            Self::Polygon(polygon) => polygon.transformed(transform)?.into(),
            Self::Segment(segment) => line(segment)?.into(),
            Self::ChainSegment(link) => {
                let [before, after] = link.ghosts().map(at);
                ChainSegment::new(before, line(link.segment())?, after)?.into()
            }
        })
    }

    /// The radius of a circle or a capsule, or the rounding of a polygon, in metres. It is zero for segments.
    pub fn radius(&self) -> f32 {
        self.proxy().radius
    }

    /// The least and the greatest distance along the unit vector `direction` that the geometry covers.
    pub(crate) fn span(&self, transform: Transform, direction: Vec2) -> (f32, f32) {
        let proxy = self.proxy();
        let points = proxy.points[..proxy.count as usize].iter();
        let along = points.map(|&point| transform.transform_point(Vec2::from_raw(point)).dot(direction));
        let (least, greatest) = along.fold((f32::MAX, f32::MIN), |(low, high), d| (low.min(d), high.max(d)));
        (least - proxy.radius, greatest + proxy.radius)
    }

    /// The points and radius by which the engine's distance routines know any convex shape.
    pub(crate) fn proxy(&self) -> c::b2ShapeProxy {
        match self {
            Self::Circle(circle) => proxy(&[circle.center()], circle.radius()),
            Self::Capsule(capsule) => proxy(&[capsule.a(), capsule.b()], capsule.radius()),
            Self::Polygon(polygon) => proxy(polygon.vertices(), polygon.radius()),
            Self::Segment(segment) => proxy(&[segment.a(), segment.b()], 0.0),
            Self::ChainSegment(link) => Self::Segment(link.segment()).proxy(),
        }
    }

    #[inline]
    pub(crate) fn raw(&self) -> RawGeometry {
        match self {
            Self::Circle(circle) => RawGeometry::Circle(circle.raw()),
            Self::Capsule(capsule) => RawGeometry::Capsule(capsule.raw()),
            Self::Segment(segment) => RawGeometry::Segment(segment.raw()),
            Self::Polygon(polygon) => RawGeometry::Polygon(polygon.raw()),
            Self::ChainSegment(link) => RawGeometry::ChainSegment(link.raw()),
        }
    }

    #[inline]
    pub(crate) fn from_raw(raw: RawGeometry) -> Self {
        match raw {
            RawGeometry::Circle(circle) => Circle::from_raw(circle).into(),
            RawGeometry::Capsule(capsule) => Capsule::from_raw(capsule).into(),
            RawGeometry::Segment(segment) => Segment::from_raw(segment).into(),
            RawGeometry::Polygon(polygon) => Polygon::from_raw(polygon).into(),
            RawGeometry::ChainSegment(link) => ChainSegment::from_raw(link).into(),
        }
    }
}

fn proxy(points: &[Vec2], radius: f32) -> c::b2ShapeProxy {
    let mut proxy = c::b2ShapeProxy { count: points.len() as i32, radius, ..Default::default() };
    for (to, from) in proxy.points.iter_mut().zip(points) {
        *to = from.raw();
    }
    proxy
}
