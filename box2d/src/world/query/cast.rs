use super::QueryFilter;
use crate::base::check;
use crate::base::{Position, ShapeId, Vec2};
use crate::geometry::Geometry;
use crate::raw::{Onward, RawHit, c};
use crate::world::World;
use crate::world::shape::Shape;
use std::ops::Deref;

/// How a cast goes on after a hit. Hits come in no particular order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cast {
    /// As far as before.
    Continue,
    /// Only as far as this hit.
    Clip,
    /// No further.
    Stop,
}

/// Where a cast met a shape.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CastHit {
    /// The shape.
    pub shape: ShapeId,
    /// The point on it.
    pub point: Position,
    /// Its unit normal there, or zero if the cast began inside it.
    pub normal: Vec2,
    /// How much of the way the cast had gone, from 0 to 1. It is 0 if the cast began inside.
    pub fraction: f32,
}

impl CastHit {
    pub(super) fn of(shape: ShapeId, raw: c::b2WorldCastOutput) -> Option<Self> {
        let (point, normal) = (Position::from_raw(raw.point), Vec2::from_raw(raw.normal));
        raw.hit.then_some(Self { shape, point, normal, fraction: raw.fraction })
    }
}

/// # Casts
/// A translation is in metres, and may reach [`MAX_CAST`](crate::limits::MAX_CAST) along each axis. A shape cast stops
/// within 5 mm of touching.
impl World {
    /// Visits each shape that a ray meets.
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

    /// The first shape that a ray meets, other than any that it starts inside.
    ///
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

    /// Every shape that a ray meets, nearest first.
    #[track_caller]
    pub fn cast_ray_all(&self, origin: Position, translation: impl Into<Vec2>, filter: QueryFilter) -> Vec<CastHit> {
        let mut found = Vec::new();
        self.cast_ray(origin, translation, filter, collect(&mut found));
        nearest_first(found)
    }

    /// Visits each shape that `geometry` meets as it moves.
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
        let proxy = geometry.into().proxy();
        self.engine.cast_shape(origin, &proxy, translation, filter.raw(), self.filtered(filter, visit));
    }

    /// The first shape that `geometry` meets as it moves, other than any that it starts in.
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

    /// Every shape that `geometry` meets as it moves, nearest first.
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

    /// Passes `visit` those of the engine's hits that the filter admits.
    #[inline]
    fn filtered(&self, filter: QueryFilter, mut visit: impl FnMut(CastHit) -> Cast) -> impl FnMut(RawHit) -> Onward {
        move |RawHit { shape, point, normal, fraction }| {
            let hit = filter.admit(&self.state, shape).map(|shape| CastHit { shape, point, normal, fraction });
            match hit.map_or(Cast::Continue, &mut visit) {
                Cast::Continue => Onward::Continue,
                Cast::Clip => Onward::ClipTo(fraction),
                Cast::Stop => Onward::Stop,
            }
        }
    }

    /// With `encroach`, it may move along a shape that it already touches.
    pub(super) fn cast_at(
        &self,
        shape: ShapeId,
        origin: Position,
        geometry: Geometry,
        translation: Vec2,
        encroach: bool,
    ) -> Option<CastHit> {
        let (proxy, translation) = (geometry.proxy(), translation.raw());
        let input = c::b2ShapeCastInput { proxy, translation, maxFraction: 1.0, canEncroach: encroach };
        CastHit::of(shape, self.engine.read(shape).shape_cast(origin, &input))
    }
}

#[inline]
pub(super) fn closest(found: &mut Option<CastHit>) -> impl FnMut(CastHit) -> Cast {
    |hit| {
        if hit.fraction == 0.0 {
            return Cast::Continue;
        }
        *found = Some(hit);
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
    /// Where a ray of `translation` metres meets it.
    #[doc(alias = "b2Shape_RayCast")]
    #[track_caller]
    pub fn cast_ray(&self, origin: Position, translation: impl Into<Vec2>) -> Option<CastHit> {
        let (origin, translation) = check::expect_cast(origin, translation);
        CastHit::of(self.id(), self.reader().ray_cast(origin, translation))
    }

    /// Where `geometry`, given in metres from `origin`, meets it when moved by `translation` metres.
    #[doc(alias("b2ShapeCastCircle", "b2ShapeCastCapsule", "b2ShapeCastSegment", "b2ShapeCastPolygon"))]
    #[track_caller]
    pub fn cast_shape(
        &self,
        origin: Position,
        geometry: impl Into<Geometry>,
        translation: impl Into<Vec2>,
    ) -> Option<CastHit> {
        let (origin, translation) = check::expect_cast(origin, translation);
        self.world.cast_at(self.id, origin, geometry.into(), translation, false)
    }
}
