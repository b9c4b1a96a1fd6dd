//! Collision between two geometries, without a world.
//!
//! Each geometry comes with a [`Transform`] that places it in a frame of your choice, and the results are in that
//! frame. It is all `f32`, so far from the origin take poses [`relative_to`](crate::WorldTransform::relative_to) a place
//! nearby. The functions panic on a number that is not finite or is past [`MAX_CAST`](crate::limits::MAX_CAST).
//!
//! ```
//! # use box2d::*;
//! let ball = Circle::new(1.0)?;
//! let gap = collision::distance(ball, Transform::IDENTITY, ball, Transform::from_translation([5.0, 0.0]));
//! assert_eq!((gap.distance, gap.point_a), (3.0, Vec2::X));
//! # Ok::<(), Error>(())
//! ```
#![allow(unsafe_code)]

use crate::check::{DERIVED_LOCAL, FRACTION, REACH};
use crate::error::OrPanic;
use crate::geometry::{Geometry, LocalHit};
use crate::math::{Transform, Vec2};
use crate::options::options;
use box2d_sys as sys;

/// Where two geometries come closest.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Distance {
    /// The gap in metres, or zero if they overlap.
    pub distance: f32,
    /// The point of A that is closest to B.
    pub point_a: Vec2,
    /// The point of B that is closest to A.
    pub point_b: Vec2,
    /// The direction from A to B. It means nothing if they overlap.
    pub normal: Vec2,
}

/// The closest points of two geometries.
#[doc(alias = "b2ShapeDistance")]
#[track_caller]
pub fn distance(a: impl Into<Geometry>, pose_a: Transform, b: impl Into<Geometry>, pose_b: Transform) -> Distance {
    let transform = b_in_a(pose_a, pose_b);
    let input = sys::b2DistanceInput { proxyA: a.into().proxy(), proxyB: b.into().proxy(), transform, useRadii: true };
    // SAFETY: the proxies come from valid geometry, an empty cache suits any, and no simplexes are asked for.
    let output = unsafe { sys::b2ShapeDistance(&input, &mut Default::default(), std::ptr::null_mut(), 0) };
    Distance {
        distance: output.distance,
        point_a: pose_a.transform_point(Vec2::from_raw(output.pointA)),
        point_b: pose_a.transform_point(Vec2::from_raw(output.pointB)),
        normal: pose_a.rotation * Vec2::from_raw(output.normal),
    }
}

/// Where two line segments come closest.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SegmentDistance {
    /// The gap, in metres.
    pub distance: f32,
    /// The point of A that is closest to B.
    pub point_a: Vec2,
    /// The point of B that is closest to A.
    pub point_b: Vec2,
    /// How far along A its point is, from 0 to 1.
    pub fraction_a: f32,
    /// How far along B its point is, from 0 to 1.
    pub fraction_b: f32,
}

/// The closest points of two line segments, each given by its ends, which may coincide.
#[doc(alias = "b2SegmentDistance")]
#[track_caller]
pub fn segment_distance(a: [impl Into<Vec2>; 2], b: [impl Into<Vec2>; 2]) -> SegmentDistance {
    let ([a1, a2], [b1, b2]) = (a, b);
    let (a1, a2) = (REACH.expect_vec("a", a1), REACH.expect_vec("a", a2));
    let (b1, b2) = (REACH.expect_vec("b", b1), REACH.expect_vec("b", b2));
    // SAFETY: it is arithmetic on values.
    let output = unsafe { sys::b2SegmentDistance(a1, a2, b1, b2) };
    SegmentDistance {
        distance: output.distanceSquared.sqrt(),
        point_a: Vec2::from_raw(output.closest1),
        point_b: Vec2::from_raw(output.closest2),
        fraction_a: output.fraction1,
        fraction_b: output.fraction2,
    }
}

/// Moves B by `translation`, in metres, and tells where it first touches A. The normal points out of A.
///
/// If they overlap from the start, the fraction and the normal are zero.
#[doc(alias = "b2ShapeCast")]
#[doc(alias("b2ShapeCastCircle", "b2ShapeCastCapsule", "b2ShapeCastSegment", "b2ShapeCastPolygon"))]
#[track_caller]
pub fn cast_shape(
    a: impl Into<Geometry>,
    pose_a: Transform,
    b: impl Into<Geometry>,
    pose_b: Transform,
    translation: impl Into<Vec2>,
) -> Option<LocalHit> {
    let input = sys::b2ShapeCastPairInput {
        proxyA: a.into().proxy(),
        proxyB: b.into().proxy(),
        transform: b_in_a(pose_a, pose_b),
        translationB: sys::b2InvRotateVector(pose_a.rotation.raw(), REACH.expect_vec("translation", translation)),
        maxFraction: 1.0,
        canEncroach: false,
    };
    // SAFETY: the proxies come from valid geometry.
    let hit = LocalHit::from_raw(unsafe { sys::b2ShapeCast(&input) })?;
    Some(LocalHit { point: pose_a.transform_point(hit.point), normal: pose_a.rotation * hit.normal, ..hit })
}

/// A motion from one pose to another: in a straight line, while turning the short way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sweep {
    start: Transform,
    end: Transform,
    local_center: Vec2,
}

impl Sweep {
    /// The motion from `start` to `end`, which should differ by well under half a turn.
    pub fn new(start: Transform, end: Transform) -> Self {
        Self { start, end, local_center: Vec2::ZERO }
    }

    options! {
        /// The point that goes straight while the rest turns about it, such as a centre of mass. By default the origin.
        local_center(impl Into<Vec2>);
    }

    /// The pose at a fraction of the motion, from 0 to 1.
    #[doc(alias = "b2GetSweepTransform")]
    #[track_caller]
    pub fn at(self, fraction: f32) -> Transform {
        let (raw, fraction) = (self.raw(), FRACTION.expect("fraction", fraction));
        // SAFETY: it is arithmetic on what the reference points at.
        let pose = Transform::from_raw(unsafe { sys::b2GetSweepTransform(&raw, fraction) });
        // Midway through half a turn, the blend of the two rotations is nothing.
        if pose.is_valid() {
            pose
        } else {
            Self { end: Transform { rotation: self.start.rotation, ..self.end }, ..self }.at(fraction)
        }
    }

    #[track_caller]
    fn raw(self) -> sys::b2Sweep {
        let start = REACH.check_frame("start", self.start).or_panic();
        let end = REACH.check_frame("end", self.end).or_panic();
        sys::b2Sweep {
            localCenter: DERIVED_LOCAL.expect_vec("local_center", self.local_center),
            c1: start.transform_point(self.local_center).raw(),
            c2: end.transform_point(self.local_center).raw(),
            q1: start.rotation.raw(),
            q2: end.rotation.raw(),
        }
    }
}

/// What [`time_of_impact`] found.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum TimeOfImpact {
    /// They stay apart.
    Separated,
    /// They overlap deeply from the start.
    Overlapped,
    /// They touch, to within 5 mm. The normal points from A to B.
    Hit(LocalHit),
    /// The search gave up. They are apart until this fraction of the motion.
    Unresolved(f32),
}

/// When two geometries that both move and turn first touch. A graze in the middle of a turn can be missed.
#[doc(alias = "b2TimeOfImpact")]
#[track_caller]
pub fn time_of_impact(a: impl Into<Geometry>, sweep_a: Sweep, b: impl Into<Geometry>, sweep_b: Sweep) -> TimeOfImpact {
    let input = sys::b2TOIInput {
        proxyA: a.into().proxy(),
        proxyB: b.into().proxy(),
        sweepA: sweep_a.raw(),
        sweepB: sweep_b.raw(),
        maxFraction: 1.0,
    };
    // SAFETY: the proxies come from valid geometry, and the sweeps are checked.
    let sys::b2TOIOutput { state, point, normal, fraction } = unsafe { sys::b2TimeOfImpact(&input) };
    match state {
        sys::b2_toiStateSeparated => TimeOfImpact::Separated,
        sys::b2_toiStateOverlapped => TimeOfImpact::Overlapped,
        sys::b2_toiStateHit => {
            TimeOfImpact::Hit(LocalHit { point: Vec2::from_raw(point), normal: Vec2::from_raw(normal), fraction })
        }
        _ => TimeOfImpact::Unresolved(fraction),
    }
}

/// How two geometries touch: a normal and up to two points.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct LocalManifold {
    normal: Vec2,
    points: [LocalManifoldPoint; 2],
    count: usize,
}

impl LocalManifold {
    /// The direction from A to B, if there are points.
    pub fn normal(&self) -> Vec2 {
        self.normal
    }

    /// The points of contact. There are none once the gap is above about 2 cm.
    pub fn points(&self) -> &[LocalManifoldPoint] {
        &self.points[..self.count]
    }
}

/// A point of a [`LocalManifold`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct LocalManifoldPoint {
    /// Midway between the two surfaces.
    pub point: Vec2,
    /// The gap in metres, negative where they overlap.
    pub separation: f32,
    /// Stays the same while the same corners and edges meet.
    pub id: u16,
}

/// How two geometries touch, as the simulation would find it, or `None` if both are segments, which never collide.
#[doc(alias(
    "b2CollideCircles",
    "b2CollideCapsuleAndCircle",
    "b2CollideSegmentAndCircle",
    "b2CollidePolygonAndCircle"
))]
#[doc(alias("b2CollideCapsules", "b2CollideSegmentAndCapsule", "b2CollidePolygonAndCapsule", "b2CollidePolygons"))]
#[doc(alias("b2CollideSegmentAndPolygon", "b2CollideChainSegmentAndCircle", "b2CollideChainSegmentAndCapsule"))]
#[doc(alias = "b2CollideChainSegmentAndPolygon")]
#[track_caller]
pub fn manifold(
    a: impl Into<Geometry>,
    pose_a: Transform,
    b: impl Into<Geometry>,
    pose_b: Transform,
) -> Option<LocalManifold> {
    let (a, b) = (a.into(), b.into());
    let (forward, backward) = (b_in_a(pose_a, pose_b), b_in_a(pose_b, pose_a));
    let (raw, pose, sign) = match collide(&a, &b, forward) {
        Some(raw) => (raw, pose_a, 1.0),
        None => (collide(&b, &a, backward)?, pose_b, -1.0),
    };
    let points = raw.points.map(|sys::b2LocalManifoldPoint { point, separation, id }| LocalManifoldPoint {
        point: pose.transform_point(Vec2::from_raw(point)),
        separation,
        id,
    });
    Some(LocalManifold {
        normal: pose.rotation * Vec2::from_raw(raw.normal) * sign,
        points,
        count: raw.pointCount as usize,
    })
}

/// The engine's manifold, if it has one for the pair in this order.
fn collide(a: &Geometry, b: &Geometry, pose: sys::b2Transform) -> Option<sys::b2LocalManifold> {
    use Geometry::{Capsule, ChainSegment, Circle, Polygon, Segment};
    // The engine expects the pair to be near. From far away, rounding would shrink B's edges to nothing.
    let out_of_reach = Vec2::from_raw(pose.p).length() > reach(a) + reach(b) + 1.0;
    let cache = &mut sys::b2SimplexCache::default();
    // SAFETY: the geometry is valid, the pose is checked, and an empty cache suits any pair.
    Some(unsafe {
        match (a, b) {
            (_, Segment(_) | ChainSegment(_)) => return None,
            _ if out_of_reach => sys::b2LocalManifold::default(),
            (Circle(a), Circle(b)) => sys::b2CollideCircles(&a.raw(), &b.raw(), pose),
            (Capsule(a), Circle(b)) => sys::b2CollideCapsuleAndCircle(&a.raw(), &b.raw(), pose),
            (Capsule(a), Capsule(b)) => sys::b2CollideCapsules(&a.raw(), &b.raw(), pose),
            (Polygon(a), Circle(b)) => sys::b2CollidePolygonAndCircle(&a.raw(), &b.raw(), pose),
            (Polygon(a), Capsule(b)) => sys::b2CollidePolygonAndCapsule(&a.raw(), &b.raw(), pose),
            (Polygon(a), Polygon(b)) => sys::b2CollidePolygons(&a.raw(), &b.raw(), pose),
            (Segment(a), Circle(b)) => sys::b2CollideSegmentAndCircle(&a.raw(), &b.raw(), pose),
            (Segment(a), Capsule(b)) => sys::b2CollideSegmentAndCapsule(&a.raw(), &b.raw(), pose),
            (Segment(a), Polygon(b)) => sys::b2CollideSegmentAndPolygon(&a.raw(), &b.raw(), pose),
            (ChainSegment(a), Circle(b)) => sys::b2CollideChainSegmentAndCircle(&a.raw(), &b.raw(), pose),
            (ChainSegment(a), Capsule(b)) => sys::b2CollideChainSegmentAndCapsule(&a.raw(), &b.raw(), pose, cache),
            (ChainSegment(a), Polygon(b)) => sys::b2CollideChainSegmentAndPolygon(&a.raw(), &b.raw(), pose, cache),
            (Circle(_), Capsule(_) | Polygon(_)) | (Capsule(_), Polygon(_)) => return None,
        }
    })
}

/// How far a geometry extends from its origin.
fn reach(geometry: &Geometry) -> f32 {
    let proxy = geometry.proxy();
    let points = proxy.points[..proxy.count as usize].iter();
    points.map(|&point| Vec2::from_raw(point).length_squared()).fold(0.0, f32::max).sqrt() + proxy.radius
}

#[track_caller]
fn b_in_a(pose_a: Transform, pose_b: Transform) -> sys::b2Transform {
    let pose_a = REACH.check_frame("pose_a", pose_a).or_panic();
    let pose_b = REACH.check_frame("pose_b", pose_b).or_panic();
    let rotation = sys::b2InvMulRot(pose_a.rotation.raw(), pose_b.rotation.raw());
    sys::b2Transform { p: pose_a.inverse_transform_point(pose_b.translation).raw(), q: rotation }
}
