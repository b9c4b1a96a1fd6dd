//! The parts from which a character controller is made.

use super::cast::{Cast, CastHit, cast_at, closest};
use super::filter::QueryFilter;
use crate::check::{self, FINITE, NON_NEGATIVE};
use crate::engine::{Live, Visitor};
use crate::geometry::{Capsule, Geometry};
use crate::math::{Position, Vec2};
use crate::{id::ShapeId, world::World};
use box2d_sys as sys;
use std::{ffi::c_void, ops::ControlFlow};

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
fn checked(planes: &[CollisionPlane]) -> Vec<sys::b2CollisionPlane> {
    assert!(planes.len() <= crate::limits::MAX_SHAPES, "there are more planes than a world has shapes");
    let mut raw = Vec::with_capacity(planes.len());
    for plane in planes {
        raw.push(sys::b2CollisionPlane {
            plane: sys::b2Plane {
                normal: FINITE.expect_vec("normal", plane.normal),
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
    // SAFETY: a function of that many planes and of nothing else.
    let solved = unsafe { sys::b2SolvePlanes(translation, raw.as_mut_ptr(), raw.len() as i32) };
    planes.iter_mut().zip(raw).for_each(|(plane, raw)| plane.push = raw.push);
    Vec2::from_raw(solved.translation)
}

/// A velocity, in m/s, without the parts that lead into the planes that pushed in [`solve_planes`].
#[doc(alias = "b2ClipVector")]
#[track_caller]
pub fn clip_velocity(velocity: impl Into<Vec2>, planes: &[CollisionPlane]) -> Vec2 {
    let (velocity, raw) = (FINITE.expect_vec("velocity", velocity), checked(planes));
    // SAFETY: a pure function of that many planes.
    Vec2::from_raw(unsafe { sys::b2ClipVector(velocity, raw.as_ptr(), raw.len() as i32) })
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
        type Target<'a> = &'a mut dyn FnMut(sys::b2ShapeId, sys::b2PlaneResult) -> Option<()>;
        unsafe extern "C" fn callback(
            shape: sys::b2ShapeId,
            found: *const sys::b2PlaneResult,
            context: *mut c_void,
        ) -> bool {
            // SAFETY: the engine lends the result for this call, and passes back the context of the `run` below.
            unsafe { Visitor::<Target>::visit(context, |target| target(shape, *found)) }.is_some()
        }
        let origin = check::expect_point("origin", origin);
        let mut target = |raw, found: sys::b2PlaneResult| {
            let Some(shape) = filter.admit(&self.state, raw) else { return Some(()) };
            let normal = Vec2::from_raw(found.plane.normal);
            // The engine gives the point on the body, and on the shape's core rather than its surface.
            let core = self.state.pose_of(raw).transform_point(Vec2::from_raw(found.point));
            let point = core + normal * Geometry::of(Live(raw)).radius();
            visit(MoverHit { shape, point, normal, depth: found.plane.offset }).continue_value()
        };
        Visitor::<Target>::run(&mut target, |context| {
            // SAFETY: a read-only call with valid geometry, and the callback with its own context.
            unsafe {
                sys::b2World_CollideMover(self.raw.0, origin, &mover.raw(), filter.raw(), Some(callback), context)
            }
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
            let again = || CastHit::of(first.shape, cast_at(self.live(first.shape.0), start, mover.into(), way, true));
            let hit = if first.fraction == 0.0 { again() } else { Some(first) };
            if let Some(hit) = hit.filter(|hit| found.is_none_or(|best| hit.fraction < best.fraction)) {
                closest(&mut found)(hit);
            }
            if first.fraction == 0.0 { Cast::Continue } else { Cast::Clip }
        });
        found
    }
}
