use super::QueryFilter;
use crate::base::{Position, ShapeId, Vec2, check};
use crate::raw::{Onward, RawHit, c};
use crate::{geometry::Geometry, world::World, world::shape::Shape};
use std::ops::Deref;

/// What a cast's visitor returns to say how the cast goes on after a hit. Hits come in no particular order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cast {
    /// Keep looking, as far as before.
    Continue,
    /// Keep looking, but only for hits no farther than this one.
    Clip,
    /// End the cast.
    Stop,
}

/// Where a ray or a moving shape hit a shape in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CastHit {
    /// The shape that was hit.
    pub shape: ShapeId,
    /// The world position of the hit, on that shape.
    pub point: Position,
    /// The shape's unit surface normal at the hit, or zero if the cast began inside the shape.
    pub normal: Vec2,
    /// The fraction of the translation covered before the hit, from 0 to 1. It is 0 only if the cast began inside
    /// the shape. One that began in touch, and moved into it, has the least positive fraction.
    pub fraction: f32,
}

impl CastHit {
    pub(super) fn of(shape: ShapeId, raw: c::b2WorldCastOutput) -> Option<Self> {
        let (point, normal) = (Position::from_raw(raw.point), Vec2::from_raw(raw.normal));
        raw.hit.then_some(Self { shape, point, normal, fraction: raw.fraction })
    }
}

/// # Casts
/// A cast moves a point (a ray) or a piece of geometry from `origin` by `translation`, and finds the shapes in its way.
/// The translation is in metres, and may reach [`MAX_CAST`](crate::limits::MAX_CAST) along each axis. A cast stops
/// where it first touches. No ray slips between shapes that share a corner or an edge.
///
/// Geometry that starts in touch with a shape, as a resting body does, hits it only if it moves into it: at once, with
/// the surface's normal. It slides along that surface, and over others that are flush with it. Geometry that is more
/// than 1 cm deep in a shape (less, if it is only a few centimetres thick) starts *inside*: whichever way it moves, it
/// hits with a fraction and a normal of zero.
impl World {
    /// Casts a ray from `origin` to `origin + translation`, and calls `visit` for each shape that it hits, in no
    /// particular order. The [`Cast`] that `visit` returns decides how the cast goes on.
    ///
    /// # Panics
    /// If `origin` is not finite, or `translation` is not finite or exceeds [`MAX_CAST`](crate::limits::MAX_CAST) along
    /// an axis.
    ///
    /// # Examples
    /// ```
    /// # use box2d::*;
    /// # let mut world = World::new(&WorldDef::new())?;
    /// world.spawn(&BodyDef::fixed().position(Position::new(5.0, 0.0)), &ShapeDef::new(), Circle::new(1.0)?)?;
    /// let mut blocked_at = None;
    /// world.cast_ray(Position::ORIGIN, [10.0, 0.0], QueryFilter::new(), |hit| {
    ///     blocked_at = Some(hit.fraction);
    ///     Cast::Stop // any hit blocks a line of sight
    /// });
    /// // The circle's near side is 4 m along the 10 m ray.
    /// assert!((blocked_at.unwrap() - 0.4).abs() < 1e-5);
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias = "b2World_CastRay")]
    #[inline]
    #[track_caller]
    pub fn cast_ray(
        &self,
        origin: Position,
        translation: impl Into<Vec2>,
        filter: QueryFilter,
        visit: impl FnMut(CastHit) -> Cast,
    ) {
        let (origin, translation) = check::expect_cast(origin, translation);
        self.engine.cast_ray(origin, translation, filter.raw(), self.filtered(filter, visit));
    }

    /// Casts a ray from `origin` to `origin + translation`, and returns the nearest hit, if any. Shapes that the ray
    /// starts inside are ignored.
    ///
    /// # Panics
    /// If `origin` is not finite, or `translation` is not finite or exceeds [`MAX_CAST`](crate::limits::MAX_CAST) along
    /// an axis.
    ///
    /// # Examples
    /// ```
    /// # use box2d::*;
    /// # let mut world = World::new(&WorldDef::new())?;
    /// # let ground = world.create_body(&BodyDef::fixed())?;
    /// world.create_shape(ground, &ShapeDef::new(), Polygon::from_half_extents(20.0, 0.5)?)?;
    /// let hit = world.cast_ray_closest(Position::new(3.0, 8.5), [0.0, -16.0], QueryFilter::new());
    /// assert_eq!(hit.map(|hit| hit.point), Some(Position::new(3.0, 0.5)));
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias = "b2World_CastRayClosest")]
    #[track_caller]
    pub fn cast_ray_closest(
        &self,
        origin: Position,
        translation: impl Into<Vec2>,
        filter: QueryFilter,
    ) -> Option<CastHit> {
        let mut found = None;
        self.cast_ray(origin, translation, filter, closest(&mut found));
        found
    }

    /// Like [`cast_ray_closest`](Self::cast_ray_closest), but passes through shapes for which `accept` returns `false`.
    ///
    /// # Panics
    /// If `origin` is not finite, or `translation` is not finite or exceeds [`MAX_CAST`](crate::limits::MAX_CAST) along
    /// an axis.
    ///
    /// # Examples
    /// ```
    /// # use box2d::*;
    /// # let mut world = World::new(&WorldDef::new())?;
    /// const GLASS: u64 = 1;
    /// world.spawn(&BodyDef::fixed(), &ShapeDef::new().tag(GLASS), Circle::at([3.0, 0.0], 1.0)?)?;
    /// world.spawn(&BodyDef::fixed(), &ShapeDef::new(), Circle::at([8.0, 0.0], 1.0)?)?;
    /// let opaque = |shape: Shape<&World>| shape.tag() != GLASS;
    /// let hit = world.cast_ray_closest_where(Position::ORIGIN, [10.0, 0.0], QueryFilter::new(), opaque);
    /// assert!((hit.unwrap().point.x - 7.0).abs() < 1e-4);
    /// # Ok::<(), Error>(())
    /// ```
    #[track_caller]
    pub fn cast_ray_closest_where(
        &self,
        origin: Position,
        translation: impl Into<Vec2>,
        filter: QueryFilter,
        accept: impl FnMut(Shape<&World>) -> bool,
    ) -> Option<CastHit> {
        let mut found = None;
        self.cast_ray(origin, translation, filter, self.accepted(accept, closest(&mut found)));
        found
    }

    /// Casts a ray from `origin` to `origin + translation`, and returns every hit, nearest first.
    ///
    /// # Panics
    /// If `origin` is not finite, or `translation` is not finite or exceeds [`MAX_CAST`](crate::limits::MAX_CAST) along
    /// an axis.
    ///
    /// # Examples
    /// ```
    /// # use box2d::*;
    /// # let mut world = World::new(&WorldDef::new())?;
    /// for x in [8.0, 3.0] {
    ///     world.spawn(&BodyDef::fixed().position(Position::new(x, 0.0)), &ShapeDef::new(), Circle::new(1.0)?)?;
    /// }
    /// let hits = world.cast_ray_all(Position::ORIGIN, [10.0, 0.0], QueryFilter::new());
    /// // The ray enters each circle one radius before its centre.
    /// assert_eq!(hits.iter().map(|hit| hit.point.x.round()).collect::<Vec<_>>(), [2.0, 7.0]);
    /// # Ok::<(), Error>(())
    /// ```
    #[track_caller]
    pub fn cast_ray_all(&self, origin: Position, translation: impl Into<Vec2>, filter: QueryFilter) -> Vec<CastHit> {
        let mut found = Vec::new();
        self.cast_ray(origin, translation, filter, collect(&mut found));
        nearest_first(found)
    }

    /// Moves `geometry`, given in metres from `origin`, by `translation`, and calls `visit` for each shape that it
    /// hits, in no particular order. The [`Cast`] that `visit` returns decides how the cast goes on.
    ///
    /// # Panics
    /// If `origin` is not finite, or `translation` is not finite or exceeds [`MAX_CAST`](crate::limits::MAX_CAST) along
    /// an axis.
    ///
    /// # Examples
    /// ```
    /// # use box2d::*;
    /// # let mut world = World::new(&WorldDef::new())?;
    /// world.spawn(&BodyDef::fixed(), &ShapeDef::new(), Polygon::from_half_extents(20.0, 0.5)?)?;
    /// let mut fall = 10.0;
    /// world.cast_shape(Position::new(0.0, 5.0), Circle::new(0.5)?, [0.0, -10.0], QueryFilter::new(), |hit| {
    ///     fall = 10.0 * hit.fraction;
    ///     Cast::Clip // look only for nearer hits
    /// });
    /// // The circle's bottom starts at y = 4.5, and the ground's top is at y = 0.5.
    /// assert!((fall - 4.0).abs() < 0.01);
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias = "b2World_CastShape")]
    #[track_caller]
    pub fn cast_shape(
        &self,
        origin: Position,
        geometry: impl Into<Geometry>,
        translation: impl Into<Vec2>,
        filter: QueryFilter,
        visit: impl FnMut(CastHit) -> Cast,
    ) {
        let (origin, translation) = check::expect_cast(origin, translation);
        self.cast_input(origin, &cast_of(geometry.into(), translation), filter, visit);
    }

    /// Moves `geometry`, given in metres from `origin`, by `translation`, and returns the nearest hit, if any. Shapes
    /// that it starts inside are ignored.
    ///
    /// # Panics
    /// If `origin` is not finite, or `translation` is not finite or exceeds [`MAX_CAST`](crate::limits::MAX_CAST) along
    /// an axis.
    #[track_caller]
    pub fn cast_shape_closest(
        &self,
        origin: Position,
        geometry: impl Into<Geometry>,
        translation: impl Into<Vec2>,
        filter: QueryFilter,
    ) -> Option<CastHit> {
        let mut found = None;
        self.cast_shape(origin, geometry, translation, filter, closest(&mut found));
        found
    }

    /// Like [`cast_shape_closest`](Self::cast_shape_closest), but passes through shapes for which `accept` returns
    /// `false`.
    ///
    /// # Panics
    /// If `origin` is not finite, or `translation` is not finite or exceeds [`MAX_CAST`](crate::limits::MAX_CAST) along
    /// an axis.
    #[track_caller]
    pub fn cast_shape_closest_where(
        &self,
        origin: Position,
        geometry: impl Into<Geometry>,
        translation: impl Into<Vec2>,
        filter: QueryFilter,
        accept: impl FnMut(Shape<&World>) -> bool,
    ) -> Option<CastHit> {
        let mut found = None;
        self.cast_shape(origin, geometry, translation, filter, self.accepted(accept, closest(&mut found)));
        found
    }

    /// Moves `geometry`, given in metres from `origin`, by `translation`, and returns every hit, nearest first.
    ///
    /// # Panics
    /// If `origin` is not finite, or `translation` is not finite or exceeds [`MAX_CAST`](crate::limits::MAX_CAST) along
    /// an axis.
    #[track_caller]
    pub fn cast_shape_all(
        &self,
        origin: Position,
        geometry: impl Into<Geometry>,
        translation: impl Into<Vec2>,
        filter: QueryFilter,
    ) -> Vec<CastHit> {
        let mut found = Vec::new();
        self.cast_shape(origin, geometry, translation, filter, collect(&mut found));
        nearest_first(found)
    }

    pub(super) fn cast_input(
        &self,
        origin: Position,
        input: &c::b2ShapeCastInput,
        filter: QueryFilter,
        visit: impl FnMut(CastHit) -> Cast,
    ) {
        self.engine.cast_shape(origin, input, filter.raw(), self.filtered(filter, visit));
    }

    /// Passes `visit` the hits on shapes that `accept` takes.
    fn accepted(
        &self,
        mut accept: impl FnMut(Shape<&World>) -> bool,
        mut visit: impl FnMut(CastHit) -> Cast,
    ) -> impl FnMut(CastHit) -> Cast {
        move |hit| if accept(Shape { world: self, id: hit.shape }) { visit(hit) } else { Cast::Continue }
    }

    /// Passes `visit` those of the engine's hits that the filter admits.
    #[inline]
    fn filtered(&self, filter: QueryFilter, mut visit: impl FnMut(CastHit) -> Cast) -> impl FnMut(RawHit) -> Onward {
        move |RawHit { shape, point, normal, fraction }| {
            let hit = filter.admit(self, shape).map(|shape| CastHit { shape, point, normal, fraction });
            match hit.map_or(Cast::Continue, &mut visit) {
                Cast::Continue => Onward::Continue,
                Cast::Clip => Onward::ClipTo(fraction),
                Cast::Stop => Onward::Stop,
            }
        }
    }
}

pub(super) fn cast_of(geometry: Geometry, way: Vec2) -> c::b2ShapeCastInput {
    c::b2ShapeCastInput { proxy: geometry.proxy(), translation: way.raw(), maxFraction: 1.0, canEncroach: false }
}

#[inline]
pub(super) fn closest(found: &mut Option<CastHit>) -> impl FnMut(CastHit) -> Cast {
    |hit| {
        if hit.fraction == 0.0 {
            return Cast::Continue;
        }
        // Of hits that are equally near, the lowest id wins, in whatever order the search meets them.
        if found.is_none_or(|best| (hit.fraction, hit.shape) < (best.fraction, best.shape)) {
            *found = Some(hit);
        }
        Cast::Clip
    }
}

fn collect(found: &mut Vec<CastHit>) -> impl FnMut(CastHit) -> Cast {
    |hit| {
        found.push(hit);
        Cast::Continue
    }
}

fn nearest_first(mut hits: Vec<CastHit>) -> Vec<CastHit> {
    hits.sort_unstable_by(|a, b| a.fraction.total_cmp(&b.fraction).then(a.shape.cmp(&b.shape)));
    hits
}

impl<W: Deref<Target = World>> Shape<W> {
    /// Casts a ray from `origin` to `origin + translation` against this shape alone, and returns the hit, if any.
    ///
    /// # Panics
    /// If `origin` is not finite, or `translation` is not finite or exceeds [`MAX_CAST`](crate::limits::MAX_CAST) along
    /// an axis.
    #[doc(alias = "b2Shape_RayCast")]
    #[track_caller]
    pub fn cast_ray(&self, origin: Position, translation: impl Into<Vec2>) -> Option<CastHit> {
        let (origin, translation) = check::expect_cast(origin, translation);
        CastHit::of(self.id(), self.reader().ray_cast(origin, translation))
    }

    /// Moves `geometry`, given in metres from `origin`, by `translation` metres against this shape alone, and returns
    /// the hit, if any.
    ///
    /// # Panics
    /// If `origin` is not finite, or `translation` is not finite or exceeds [`MAX_CAST`](crate::limits::MAX_CAST) along
    /// an axis.
    #[doc(alias("b2ShapeCastCircle", "b2ShapeCastCapsule", "b2ShapeCastSegment", "b2ShapeCastPolygon"))]
    #[track_caller]
    pub fn cast_shape(
        &self,
        origin: Position,
        geometry: impl Into<Geometry>,
        translation: impl Into<Vec2>,
    ) -> Option<CastHit> {
        let (origin, translation) = check::expect_cast(origin, translation);
        CastHit::of(self.id, self.reader().shape_cast(origin, &cast_of(geometry.into(), translation)))
    }
}
