//! The parts from which a character controller is made.

use super::cast::{CastHit, cast_of, closest};
use super::filter::QueryFilter;
use crate::base::check::{self, FINITE, NON_NEGATIVE};
use crate::base::{Position, ShapeId, Vec2};
use crate::{base::limits::MAX_SHAPES, geometry::Capsule, geometry::Geometry, raw::c, world::World};
use std::ops::ControlFlow;

/// A shape that a mover touches, as [`World::collide_mover`] reports it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MoverHit {
    /// The shape that the mover touches.
    pub shape: ShapeId,
    /// The world position of the point on the shape's surface that is nearest to the mover.
    pub point: Position,
    /// The unit normal, pointing from the shape to the mover.
    pub normal: Vec2,
    /// How far the mover overlaps the shape, in metres.
    pub depth: f32,
}

/// A flat surface that blocks a mover, for [`solve_planes`] and [`clip_velocity`]. A [`MoverHit`] converts into one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CollisionPlane {
    /// The plane's unit normal, pointing towards the mover.
    pub normal: Vec2,
    /// How far the mover overlaps the plane, in metres.
    pub depth: f32,
    /// The farthest that the plane may push the mover, in metres. Less than the default of `f32::MAX` makes the plane
    /// soft.
    pub push_limit: f32,
    /// Whether [`clip_velocity`] uses this plane: yes by default.
    pub clips_velocity: bool,
    /// How far the plane pushed the mover in the last [`solve_planes`], in metres.
    pub push: f32,
}

impl CollisionPlane {
    /// Creates a rigid plane with the unit `normal`, which the mover overlaps by `depth` metres.
    pub fn new(normal: impl Into<Vec2>, depth: f32) -> Self {
        Self { normal: normal.into(), depth, push_limit: f32::MAX, clips_velocity: true, push: 0.0 }
    }
}

impl From<MoverHit> for CollisionPlane {
    fn from(hit: MoverHit) -> Self {
        Self::new(hit.normal, hit.depth)
    }
}

#[track_caller]
fn checked(planes: &[CollisionPlane]) -> Vec<c::b2CollisionPlane> {
    assert!(planes.len() <= MAX_SHAPES, "there are more planes than a world has shapes");
    let mut raw = Vec::with_capacity(planes.len());
    for plane in planes {
        raw.push(c::b2CollisionPlane {
            plane: c::b2Plane {
                normal: FINITE.expect_vec("normal", plane.normal).raw(),
                offset: FINITE.expect("depth", plane.depth),
            },
            pushLimit: NON_NEGATIVE.expect("push_limit", plane.push_limit),
            push: plane.push,
            clipVelocity: plane.clips_velocity,
        });
    }
    raw
}

/// Returns the translation nearest to the wanted `translation` that the planes allow, in metres, and sets each plane's
/// `push`.
///
/// It leaves the mover up to 5 mm inside a rigid plane. [`World::collide_mover`] finds the planes, and has an example.
///
/// # Panics
/// If `translation` or a plane's `normal` or `depth` is not finite, a `push_limit` is negative or not finite, or there
/// are more than [`MAX_SHAPES`] planes.
#[doc(alias = "b2SolvePlanes")]
#[track_caller]
pub fn solve_planes(translation: impl Into<Vec2>, planes: &mut [CollisionPlane]) -> Vec2 {
    let (translation, mut raw) = (FINITE.expect_vec("translation", translation), checked(planes));
    let solved = crate::raw::solve_planes(translation, &mut raw);
    planes.iter_mut().zip(raw).for_each(|(plane, raw)| plane.push = raw.push);
    solved
}

/// Returns `velocity`, in m/s, without the components that point into the planes that pushed in [`solve_planes`].
///
/// # Panics
/// If `velocity` or a plane's `normal` or `depth` is not finite, a `push_limit` is negative or not finite, or there are
/// more than [`MAX_SHAPES`] planes.
#[doc(alias = "b2ClipVector")]
#[track_caller]
pub fn clip_velocity(velocity: impl Into<Vec2>, planes: &[CollisionPlane]) -> Vec2 {
    let (velocity, raw) = (FINITE.expect_vec("velocity", velocity), checked(planes));
    crate::raw::clip_vector(velocity, &raw)
}

/// # Movers
/// A mover is a capsule that you move with queries, instead of a body that the solver moves. These are the parts for a
/// character controller of your own. [`Character`](crate::Character) is a ready-made one.
impl World {
    /// Calls `visit` for each shape that the capsule `mover`, given in metres from `origin`, touches. Pass the hits to
    /// [`solve_planes`] to find where the mover can go.
    ///
    /// Chains are found from either side. A shape that the capsule's axis crosses is not found.
    ///
    /// # Panics
    /// If `origin` is not finite.
    ///
    /// # Examples
    /// ```
    /// # use box2d::*;
    /// # let mut world = World::new(&WorldDef::new())?;
    /// # use std::ops::ControlFlow;
    /// world.spawn(&BodyDef::fixed(), &ShapeDef::new(), Polygon::from_half_extents(20.0, 0.5)?)?;
    /// let mover = Capsule::new([0.0, 0.5], [0.0, 1.5], 0.5)?; // its feet are at its origin
    ///
    /// // The ground's top is at y = 0.5, so at y = 0.4 the mover is 0.1 m into it.
    /// let mut planes = Vec::new();
    /// world.collide_mover(Position::new(0.0, 0.4), mover, QueryFilter::new(), |hit| {
    ///     planes.push(CollisionPlane::from(hit));
    ///     ControlFlow::Continue(())
    /// });
    /// // A move forwards and down becomes one forwards and up out of the ground.
    /// let allowed = solve_planes([1.0, -1.0], &mut planes);
    /// assert!((allowed - Vec2::new(1.0, 0.1)).length() < 0.01);
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias = "b2World_CollideMover")]
    #[track_caller]
    pub fn collide_mover(
        &self,
        origin: Position,
        mover: Capsule,
        filter: QueryFilter,
        mut visit: impl FnMut(MoverHit) -> ControlFlow<()>,
    ) {
        let origin = check::expect_point("origin", origin);
        self.engine.collide_mover(origin, &Geometry::from(mover).proxy(), filter.raw(), &mut |raw, found| {
            let Some(shape) = filter.admit(self, raw) else { return ControlFlow::Continue(()) };
            let (point, normal) = (origin + Vec2::from_raw(found.point), Vec2::from_raw(found.plane.normal));
            visit(MoverHit { shape, point, normal, depth: found.plane.offset })
        });
    }

    /// Moves the capsule `mover`, given in metres from `origin`, by `translation` metres, and returns the first hit
    /// that stops it, if any.
    ///
    /// Unlike in a shape cast, the mover may make a move that ends 5 mm deep in a shape that it already touches, as
    /// [`solve_planes`] gives. However deep it starts, it may slide along that shape or leave it. A shape that the
    /// capsule's axis crosses is ignored.
    ///
    /// # Panics
    /// If `origin` is not finite, or `translation` is not finite or exceeds [`MAX_CAST`](crate::limits::MAX_CAST) along
    /// an axis.
    ///
    /// # Examples
    /// ```
    /// # use box2d::*;
    /// # let mut world = World::new(&WorldDef::new())?;
    /// let wall = BodyDef::fixed().position(Position::new(5.0, 0.0));
    /// world.spawn(&wall, &ShapeDef::new(), Polygon::from_half_extents(0.5, 5.0)?)?;
    /// let mover = Capsule::new([0.0, 0.5], [0.0, 1.5], 0.5)?;
    /// let hit = world.cast_mover(Position::ORIGIN, mover, [10.0, 0.0], QueryFilter::new()).unwrap();
    /// // The capsule's side starts at x = 0.5, and the wall's face is at x = 4.5.
    /// assert!((10.0 * hit.fraction - 4.0).abs() < 0.01);
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias = "b2World_CastMover")]
    #[track_caller]
    pub fn cast_mover(
        &self,
        origin: Position,
        mover: Capsule,
        translation: impl Into<Vec2>,
        filter: QueryFilter,
    ) -> Option<CastHit> {
        let (origin, translation) = check::expect_cast(origin, translation);
        let input = c::b2ShapeCastInput { canEncroach: true, ..cast_of(mover.into(), translation) };
        let mut found = None;
        self.cast_input(origin, &input, filter, closest(&mut found));
        found
    }
}
