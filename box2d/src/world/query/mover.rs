//! The parts from which a character controller is made.

use super::cast::{Cast, CastHit, closest};
use super::filter::QueryFilter;
use crate::base::check::{self, FINITE, NON_NEGATIVE};
use crate::base::limits::MAX_SHAPES;
use crate::base::{Position, ShapeId, Vec2};
use crate::geometry::Capsule;
use crate::raw::c;
use crate::world::World;
use std::ops::ControlFlow;

/// A shape that a mover touches.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MoverHit {
    /// The shape.
    pub shape: ShapeId,
    /// The point of its surface nearest to the mover.
    pub point: Position,
    /// The unit normal from it to the mover.
    pub normal: Vec2,
    /// How deep the mover is in it, in metres.
    pub depth: f32,
}

/// A wall for [`solve_planes`] and [`clip_velocity`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CollisionPlane {
    /// The unit normal, towards the mover.
    pub normal: Vec2,
    /// How deep the mover is in it, in metres.
    pub depth: f32,
    /// The most that it may push, in metres. Less than the default of `f32::MAX` makes it soft.
    pub push_limit: f32,
    /// Whether [`clip_velocity`] heeds it: yes by default.
    pub clips_velocity: bool,
    /// How far the last [`solve_planes`] had it push, in metres.
    pub push: f32,
}

impl CollisionPlane {
    /// A rigid wall with a unit `normal`, which the mover is `depth` metres into.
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

/// The move nearest to `translation` that the planes allow, in metres. It sets the `push` of each.
#[doc(alias = "b2SolvePlanes")]
#[track_caller]
pub fn solve_planes(translation: impl Into<Vec2>, planes: &mut [CollisionPlane]) -> Vec2 {
    let (translation, mut raw) = (FINITE.expect_vec("translation", translation), checked(planes));
    let solved = crate::raw::solve_planes(translation, &mut raw);
    planes.iter_mut().zip(raw).for_each(|(plane, raw)| plane.push = raw.push);
    solved
}

/// A velocity, in m/s, without the parts that lead into the planes that pushed in [`solve_planes`].
#[doc(alias = "b2ClipVector")]
#[track_caller]
pub fn clip_velocity(velocity: impl Into<Vec2>, planes: &[CollisionPlane]) -> Vec2 {
    let (velocity, raw) = (FINITE.expect_vec("velocity", velocity), checked(planes));
    crate::raw::clip_vector(velocity, &raw)
}

/// # Movers
/// A mover is a capsule that is moved by queries, not by the solver.
impl World {
    /// Visits the shapes that a mover touches, from either side of a chain. One that its axis crosses is not found.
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
        self.engine.collide_mover(origin, &mover.raw(), filter.raw(), &mut |raw, found| {
            let Some(shape) = filter.admit(&self.state, raw) else { return ControlFlow::Continue(()) };
            let normal = Vec2::from_raw(found.plane.normal);
            // The engine gives the point on the body, and on the shape's core rather than its surface.
            let core = self.state.pose_of(raw).transform_point(Vec2::from_raw(found.point));
            let point = core + normal * self.geometry_of(shape).radius();
            visit(MoverHit { shape, point, normal, depth: found.plane.offset })
        });
    }

    /// The first shape that stops a mover on its way of `translation` metres. Unlike a shape cast, it may slide along
    /// what it already touches, and is stopped if it presses into it.
    #[doc(alias = "b2World_CastMover")]
    #[track_caller]
    pub fn cast_mover(
        &self,
        origin: Position,
        mover: Capsule,
        translation: impl Into<Vec2>,
        filter: QueryFilter,
    ) -> Option<CastHit> {
        let translation = translation.into();
        let (start, way) = check::expect_cast(origin, translation);
        let mut found: Option<CastHit> = None;
        self.cast_shape(origin, mover, translation, filter, |first| {
            let again = || self.cast_at(first.shape, start, mover.into(), way, true);
            let hit = if first.fraction == 0.0 { again() } else { Some(first) };
            if let Some(hit) = hit.filter(|hit| found.is_none_or(|best| hit.fraction < best.fraction)) {
                closest(&mut found)(hit);
            }
            if first.fraction == 0.0 { Cast::Continue } else { Cast::Clip }
        });
        found
    }
}
