use super::QueryFilter;
use crate::check;
use crate::engine::{Live, Visitor};
use crate::math::{Position, Vec2};
use crate::{geometry::Geometry, id::ShapeId, shape::Shape, world::World};
use box2d_sys::{self as sys, b2Pos, b2ShapeId, b2Vec2};
use std::{ffi::c_void, ops::Deref};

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
    #[inline]
    fn new(shape: ShapeId, point: b2Pos, normal: b2Vec2, fraction: f32) -> Self {
        Self { shape, point: Position::from_raw(point), normal: Vec2::from_raw(normal), fraction }
    }

    pub(super) fn of(shape: ShapeId, raw: sys::b2WorldCastOutput) -> Option<Self> {
        raw.hit.then(|| Self::new(shape, raw.point, raw.normal, raw.fraction))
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
        self.cast(filter, visit, |callback, context| {
            // SAFETY: a read-only call with checked numbers, and the callback with its own context.
            unsafe { sys::b2World_CastRay(self.raw.0, origin, translation, filter.raw(), callback, context) }
        });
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
        self.cast(filter, visit, |callback, context| {
            // SAFETY: a read-only call with valid geometry and checked numbers, and the callback with its own context.
            unsafe { sys::b2World_CastShape(self.raw.0, origin, &proxy, translation, filter.raw(), callback, context) }
        });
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

    #[inline]
    fn cast<F: FnMut(CastHit) -> Cast, R>(
        &self,
        filter: QueryFilter,
        mut visit: F,
        query: impl FnOnce(sys::b2CastResultFcn, *mut c_void) -> R,
    ) {
        unsafe extern "C" fn callback<F: FnMut(CastHit) -> Cast>(
            shape: b2ShapeId,
            point: b2Pos,
            normal: b2Vec2,
            fraction: f32,
            context: *mut c_void,
        ) -> f32 {
            let body = |(world, filter, visit): &mut (&World, QueryFilter, &mut F)| {
                let hit = filter.admit(&world.state, shape).map(|id| CastHit::new(id, point, normal, fraction));
                match hit.map_or(Cast::Continue, visit) {
                    Cast::Continue => Some(-1.0),
                    Cast::Clip => Some(fraction),
                    Cast::Stop => None,
                }
            };
            // SAFETY: the engine passes back the context of the `run` below, which has this type.
            unsafe { Visitor::visit(context, body) }.unwrap_or(0.0)
        }
        Visitor::run((self, filter, &mut visit), |context| query(Some(callback::<F>), context));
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

pub(super) fn cast_at(
    shape: Live<b2ShapeId>,
    origin: b2Pos,
    geometry: Geometry,
    translation: b2Vec2,
    encroach: bool,
) -> sys::b2WorldCastOutput {
    let input = sys::b2ShapeCastInput { proxy: geometry.proxy(), translation, maxFraction: 1.0, canEncroach: encroach };
    shape.get2(sys::b2xCastAtShape, origin, &raw const input)
}

impl<W: Deref<Target = World>> Shape<W> {
    /// Where a ray of `translation` metres meets it.
    #[doc(alias = "b2Shape_RayCast")]
    #[track_caller]
    pub fn cast_ray(&self, origin: Position, translation: impl Into<Vec2>) -> Option<CastHit> {
        let (origin, translation) = check::expect_cast(origin, translation);
        CastHit::of(self.id(), self.raw.get2(sys::b2Shape_RayCast, origin, translation))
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
        CastHit::of(self.id(), cast_at(self.raw, origin, geometry.into(), translation, false))
    }
}
