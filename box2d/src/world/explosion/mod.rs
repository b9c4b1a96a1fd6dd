//! Explosions, and what they strike.

mod cover;

use crate::base::check::{self, DISTANCE, FINITE};
use crate::base::{BodyKind, Position, ShapeId, Transform, Vec2};
use crate::world::query::{QueryFilter, box_around, nearest_point};
use crate::{geometry::Geometry, raw::c, world::World, world::shape::Shape};
use cover::Cover;

/// A blast that pushes dynamic bodies away from a point. Set it off with [`World::explode`].
///
/// # Examples
/// ```
/// # use box2d::*;
/// # let mut world = World::new(&WorldDef::new())?;
/// let beside = BodyDef::dynamic().position(Position::new(2.0, 0.0));
/// let block = world.spawn(&beside, &ShapeDef::new().density(2.0), Polygon::from_half_extents(0.5, 0.5)?)?;
/// world.explode(&Explosion::new(Position::ORIGIN, 5.0, 6.0));
/// // The block's 1 m face takes 6 N·s, and its mass is 2 kg.
/// assert!((world.body(block)?.linear_velocity().x - 3.0).abs() < 1e-3);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Explosion {
    center: Position,
    radius: f32,
    impulse_per_length: f32,
    falloff: f32,
    mask: u64,
    blockers: Option<QueryFilter>,
}

impl Explosion {
    /// Defines a blast that strikes every shape of a dynamic body within `radius` metres of `center`.
    ///
    /// Each shape gets an impulse of `impulse_per_length` N·s for each metre of its width as seen from the centre. A
    /// negative impulse pulls inwards.
    #[doc(alias = "b2DefaultExplosionDef")]
    pub fn new(center: Position, radius: f32, impulse_per_length: f32) -> Self {
        Self { center, radius, impulse_per_length, falloff: 0.0, mask: c::B2_DEFAULT_MASK_BITS, blockers: None }
    }

    options! {
        /// The distance past the radius over which the impulse fades to nothing, in metres: 0 by default.
        falloff(f32);
        /// The categories of shapes that the blast strikes: all by default.
        mask(u64);
        /// The shapes that shelter others from the blast: none by default.
        ///
        /// Eight rays are spread across each shape, and it takes an eighth of its impulse for each one that arrives,
        /// in the middle of the part that they reach. Chains block from their solid side only, as they do rays. A blast
        /// on or inside a blocker comes out at the nearest open side, if one is within its reach. So if dynamic bodies
        /// block, [leave out](QueryFilter::exclude_body) the bomb itself.
        blocked_by(blockers: QueryFilter) => blockers = Some(blockers);
    }

    #[track_caller]
    fn checked(&self) -> c::b2ExplosionDef {
        c::b2ExplosionDef {
            maskBits: self.mask,
            position: check::expect_point("center", self.center).raw(),
            radius: DISTANCE.expect("radius", self.radius),
            falloff: DISTANCE.expect("falloff", self.falloff),
            impulsePerLength: FINITE.expect("impulse_per_length", self.impulse_per_length),
        }
    }

    /// What the blast does to one shape. In the open, this is the rule of `b2World_Explode`.
    fn strike(&self, center: Position, shape: Shape<&World>, cover: Option<&Cover>) -> Option<ExplosionHit> {
        let (pose, geometry, reach) = (shape.pose(), shape.geometry(), self.radius + self.falloff);
        let from = pose.inverse_transform_point(center);
        let (nearest, distance) = Some(nearest_point(&geometry, from)).filter(|&(_, distance)| distance <= reach)?;
        let away = |point: Vec2| match point - from {
            offset if offset.length() > 10.0 * f32::EPSILON => offset.normalize_or_zero(),
            _ => Vec2::X,
        };
        let mut point = if distance == 0.0 { centroid(&geometry) } else { nearest };
        let (right, left) = geometry.span(Transform::IDENTITY, away(point).perp());
        let mut share = if distance > self.radius { ((reach - distance) / self.falloff).min(1.0) } else { 1.0 };
        if let Some(cover) = cover.filter(|_| distance > 0.0) {
            let (exposed, middle) = cover.exposed(shape)?;
            if exposed < 1.0 {
                (share, point) = (share * exposed, middle);
            }
        }
        let size = (self.impulse_per_length * ((left - right) * share)).clamp(0.5 * f32::MIN, 0.5 * f32::MAX);
        let impulse = pose.rotation * away(point) * size;
        Some(ExplosionHit { shape: shape.id(), point: pose.transform_point(point), impulse })
    }
}

fn centroid(geometry: &Geometry) -> Vec2 {
    match geometry {
        Geometry::Circle(circle) => circle.center(),
        Geometry::Capsule(capsule) => capsule.a().lerp(capsule.b(), 0.5),
        Geometry::Polygon(polygon) => polygon.centroid(),
        Geometry::Segment(segment) => segment.a().lerp(segment.b(), 0.5),
        Geometry::ChainSegment(link) => centroid(&link.segment().into()),
    }
}

/// A shape that an explosion struck, from [`World::explode_with_hits`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ExplosionHit {
    /// The shape that was struck.
    pub shape: ShapeId,
    /// The world position at which the impulse acted.
    pub point: Position,
    /// The impulse, in N·s.
    pub impulse: Vec2,
}

impl World {
    /// Applies an explosion's impulses at once, and wakes the bodies that it strikes.
    ///
    /// # Panics
    /// If the explosion's centre or impulse is not finite, or its radius or falloff is not from 0 to
    /// [`MAX_CAST`](crate::limits::MAX_CAST).
    #[doc(alias = "b2World_Explode")]
    #[track_caller]
    pub fn explode(&mut self, explosion: &Explosion) {
        match explosion.blockers {
            None => self.engine.explode(&explosion.checked()),
            Some(_) => drop(self.explode_with_hits(explosion)),
        }
    }

    /// Does what [`explode`](Self::explode) does, and returns the shapes that were struck, in the order of their ids.
    ///
    /// # Panics
    /// If the explosion's centre or impulse is not finite, or its radius or falloff is not from 0 to
    /// [`MAX_CAST`](crate::limits::MAX_CAST).
    ///
    /// # Examples
    /// ```
    /// # use box2d::*;
    /// # let mut world = World::new(&WorldDef::new())?;
    /// world.spawn(&BodyDef::fixed(), &ShapeDef::new(), Segment::new([1.0, -5.0], [1.0, 5.0])?)?;
    /// world.spawn(&BodyDef::dynamic(), &ShapeDef::new(), Circle::at([2.0, 0.0], 0.5)?)?;
    /// let exposed = world.spawn(&BodyDef::dynamic(), &ShapeDef::new(), Circle::at([-2.0, 0.0], 0.5)?)?;
    ///
    /// let walls = QueryFilter::new().only_kind(BodyKind::Fixed);
    /// let hits = world.explode_with_hits(&Explosion::new(Position::ORIGIN, 5.0, 6.0).blocked_by(walls));
    /// assert_eq!((hits.len(), world.shape(hits[0].shape)?.body()), (1, exposed));
    /// assert!((hits[0].impulse.x + 6.0).abs() < 1e-4);
    /// # Ok::<(), Error>(())
    /// ```
    #[track_caller]
    pub fn explode_with_hits(&mut self, explosion: &Explosion) -> Vec<ExplosionHit> {
        let checked = explosion.checked();
        let (center, reach) = (Position::from_raw(checked.position), checked.radius + checked.falloff);
        let cover = explosion.blockers.map(|blockers| Cover::new(self, blockers, center, reach));
        let shapes = self.shapes_in_blast(center, reach, explosion.mask).into_iter();
        let hits: Vec<_> =
            shapes.filter_map(|id| explosion.strike(center, Shape { world: self, id }, cover.as_ref())).collect();
        if explosion.blockers.is_none() {
            self.engine.explode(&checked);
            return hits;
        }
        for hit in &hits {
            let body = self.state.shapes[hit.shape.0.index()].body();
            self.engine.write(body).apply_linear_impulse(hit.impulse, hit.point, true);
        }
        hits
    }

    /// The shapes that a blast may strike, in the order of their ids.
    fn shapes_in_blast(&self, center: Position, reach: f32, mask: u64) -> Vec<ShapeId> {
        let filter = QueryFilter::new().category(u64::MAX).mask(mask).sensors(true).only_kind(BodyKind::Dynamic);
        let mut shapes = self.overlap_aabb_all(center, box_around(reach), filter);
        // No query finds a shape whose own mask is empty, but the engine's blast strikes it.
        let unseen = self.shapes().filter(|shape| {
            let (filter, body) = (shape.filter(), self.engine.read(shape.body()));
            filter.mask == 0 && filter.category & mask != 0 && body.kind() == BodyKind::Dynamic && body.is_enabled()
        });
        let is_near = |shape: &Shape<&World>| shape.bounds(center).overlaps(box_around(reach));
        shapes.extend(unseen.filter(is_near).map(|shape| shape.id()));
        shapes.sort_unstable();
        shapes
    }
}
