//! Distance, cast and contact queries between two geometries, without a world.
//!
//! Each geometry comes with a [`Transform`], its pose, that places it in a frame of your choice, and the results are in
//! that frame. Everything is `f32`, so far from the origin take poses
//! [`relative_to`](crate::WorldTransform::relative_to) a nearby position.
//!
//! A vector is *out of range* if a component is NaN or beyond ±[`MAX_CAST`](crate::limits::MAX_CAST). A pose is out of
//! range if its translation is, or if its rotation is invalid.
//!
//! # Examples
//! ```
//! # use box2d::*;
//! let ball = Circle::new(1.0)?;
//! let gap = collision::distance(ball, Transform::IDENTITY, ball, Transform::from_translation([5.0, 0.0]));
//! assert_eq!((gap.distance, gap.point_a), (3.0, Vec2::X));
//! # Ok::<(), Error>(())
//! ```

use crate::base::check::{DERIVED_LOCAL, FRACTION, REACH};
use crate::base::{OrPanic, Transform, Vec2};
use crate::geometry::{Geometry, LocalHit};
use crate::raw::{self, c};

/// The gap and the closest points between two geometries, from [`distance`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Distance {
    /// The gap in metres, or zero if they overlap.
    pub distance: f32,
    /// The point of A that is closest to B.
    pub point_a: Vec2,
    /// The point of B that is closest to A.
    pub point_b: Vec2,
    /// The unit vector from A to B. It is meaningless if they overlap.
    pub normal: Vec2,
}

/// Finds the distance and the closest points between two geometries.
///
/// # Panics
/// If a pose is [out of range](self).
///
/// # Examples
/// ```
/// # use box2d::*;
/// let (block, ball) = (Polygon::from_half_extents(1.0, 1.0)?, Circle::new(0.5)?);
/// let gap = collision::distance(block, Transform::IDENTITY, ball, Transform::from_translation([4.0, 0.0]));
/// assert!((gap.distance - 2.5).abs() < 1e-5);
/// # Ok::<(), Error>(())
/// ```
#[doc(alias = "b2ShapeDistance")]
#[track_caller]
pub fn distance(a: impl Into<Geometry>, pose_a: Transform, b: impl Into<Geometry>, pose_b: Transform) -> Distance {
    let output = raw::geometry::distance(a.into().proxy(), b.into().proxy(), b_in_a(pose_a, pose_b));
    Distance {
        distance: output.distance,
        point_a: pose_a.transform_point(Vec2::from_raw(output.pointA)),
        point_b: pose_a.transform_point(Vec2::from_raw(output.pointB)),
        normal: pose_a.rotation * Vec2::from_raw(output.normal),
    }
}

/// The gap and the closest points between two line segments, from [`segment_distance`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SegmentDistance {
    /// The gap, in metres.
    pub distance: f32,
    /// The point of A that is closest to B.
    pub point_a: Vec2,
    /// The point of B that is closest to A.
    pub point_b: Vec2,
    /// How far along segment A `point_a` is, from 0 at the start to 1 at the end.
    pub fraction_a: f32,
    /// How far along segment B `point_b` is, from 0 at the start to 1 at the end.
    pub fraction_b: f32,
}

/// Finds the closest points of two line segments. Each is given by its two ends, in metres, which may coincide.
///
/// # Panics
/// If an end is [out of range](self).
///
/// # Examples
/// ```
/// # use box2d::*;
/// // An upright segment that starts 2 m above a level one.
/// let gap = collision::segment_distance([[0.0, 0.0], [4.0, 0.0]], [[1.0, 2.0], [1.0, 5.0]]);
/// assert_eq!((gap.distance, gap.fraction_a, gap.fraction_b), (2.0, 0.25, 0.0));
/// ```
#[doc(alias = "b2SegmentDistance")]
#[track_caller]
pub fn segment_distance(a: [impl Into<Vec2>; 2], b: [impl Into<Vec2>; 2]) -> SegmentDistance {
    let ([a1, a2], [b1, b2]) = (a, b);
    let (a1, a2) = (REACH.expect_vec("a", a1), REACH.expect_vec("a", a2));
    let (b1, b2) = (REACH.expect_vec("b", b1), REACH.expect_vec("b", b2));
    let output = raw::geometry::segment_distance([a1, a2], [b1, b2]);
    SegmentDistance {
        distance: output.distanceSquared.sqrt(),
        point_a: Vec2::from_raw(output.closest1),
        point_b: Vec2::from_raw(output.closest2),
        fraction_a: output.fraction1,
        fraction_b: output.fraction2,
    }
}

/// Moves B by `translation`, in metres, and returns where it first touches A, or `None` if it misses.
///
/// The normal points out of A. If they start in touch, B hits only if it moves into A. If it starts
/// [inside](crate::World#casts), the fraction and the normal are zero.
///
/// # Panics
/// If a pose or `translation` is [out of range](self).
///
/// # Examples
/// ```
/// # use box2d::*;
/// // The gap is 3 m, so the balls touch halfway through a move of 6 m.
/// let (ball, start) = (Circle::new(1.0)?, Transform::from_translation([5.0, 0.0]));
/// let hit = collision::cast_shape(ball, Transform::IDENTITY, ball, start, [-6.0, 0.0]).unwrap();
/// assert!((hit.fraction - 0.5).abs() < 0.01);
/// # Ok::<(), Error>(())
/// ```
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
    let input = c::b2ShapeCastPairInput {
        proxyA: a.into().proxy(),
        proxyB: b.into().proxy(),
        transform: b_in_a(pose_a, pose_b).raw(),
        translationB: (pose_a.rotation.inverse() * REACH.expect_vec("translation", translation)).raw(),
        maxFraction: 1.0,
        canEncroach: false,
    };
    let hit = LocalHit::from_raw(raw::geometry::cast_shape(&input))?;
    Some(LocalHit { point: pose_a.transform_point(hit.point), normal: pose_a.rotation * hit.normal, ..hit })
}

/// A motion from one pose to another, for [`time_of_impact`]: in a straight line, while rotating the short way round.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sweep {
    start: Transform,
    end: Transform,
    local_center: Vec2,
}

impl Sweep {
    /// Creates the motion from `start` to `end`, whose rotations should differ by well under 180°.
    pub fn new(start: Transform, end: Transform) -> Self {
        Self { start, end, local_center: Vec2::ZERO }
    }

    options! {
        /// The local point, in metres, that moves in a straight line while the geometry rotates about it, such as the
        /// centre of mass. By default it is the origin.
        local_center(impl Into<Vec2>);
    }

    /// The pose at a fraction of the motion, from 0 at the start to 1 at the end.
    ///
    /// # Panics
    /// Unless `fraction` is from 0 to 1. Also if either pose is [out of range](self), or if a coordinate of the local
    /// centre is NaN or beyond four times ±[`MAX_LOCAL`](crate::limits::MAX_LOCAL).
    #[doc(alias = "b2GetSweepTransform")]
    #[track_caller]
    pub fn at(self, fraction: f32) -> Transform {
        let pose = raw::geometry::pose_in_sweep(&self.raw(), FRACTION.expect("fraction", fraction));
        // Midway through half a turn, the blend of the two rotations is nothing.
        if pose.is_valid() {
            pose
        } else {
            Self { end: Transform { rotation: self.start.rotation, ..self.end }, ..self }.at(fraction)
        }
    }

    /// How the local centre moves.
    fn way(self) -> Vec2 {
        self.end.transform_point(self.local_center) - self.start.transform_point(self.local_center)
    }

    /// The greatest speed that the rotation gives a point of `geometry`, in metres for the whole motion.
    fn swing(self, geometry: &Geometry) -> f32 {
        // The blend of two rotations turns fastest midway, at twice the tangent of half their angle.
        let (from, to) = (self.start.rotation.x_axis(), self.end.rotation.x_axis());
        let rate = 2.0 * (to - from).length() / (to + from).length().max(f32::EPSILON);
        rate * (reach(geometry) + self.local_center.length())
    }

    #[track_caller]
    fn raw(self) -> c::b2Sweep {
        let start = REACH.check_frame("start", self.start).or_panic();
        let end = REACH.check_frame("end", self.end).or_panic();
        c::b2Sweep {
            localCenter: DERIVED_LOCAL.expect_vec("local_center", self.local_center).raw(),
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
    /// The geometries stay apart for the whole motion.
    Separated,
    /// The geometries overlap deeply from the start.
    Overlapped,
    /// The geometries touch, to within 5 mm. The normal points from A to B.
    Hit(LocalHit),
    /// The search gave up. The geometries are apart until this fraction of the motion.
    Unresolved(f32),
}

/// Finds when two moving and rotating geometries first touch. A graze in the middle of a rotation can be missed.
///
/// # Panics
/// If either sweep has a pose or a local centre on which [`Sweep::at`] would panic.
///
/// # Examples
/// ```
/// # use box2d::*;
/// use box2d::collision::{Sweep, TimeOfImpact};
///
/// // Two balls 8 m apart, centre to centre, swap places. They touch when each has gone 3 m.
/// let ball = Circle::new(1.0)?;
/// let [left, right] = [-4.0, 4.0].map(|x| Transform::from_translation([x, 0.0]));
/// let impact = collision::time_of_impact(ball, Sweep::new(left, right), ball, Sweep::new(right, left));
/// assert!(matches!(impact, TimeOfImpact::Hit(hit) if (hit.fraction - 3.0 / 8.0).abs() < 0.01));
/// # Ok::<(), Error>(())
/// ```
#[doc(alias = "b2TimeOfImpact")]
#[track_caller]
pub fn time_of_impact(a: impl Into<Geometry>, sweep_a: Sweep, b: impl Into<Geometry>, sweep_b: Sweep) -> TimeOfImpact {
    let (a, b) = (a.into(), b.into());
    let input = c::b2TOIInput {
        proxyA: a.proxy(),
        proxyB: b.proxy(),
        sweepA: sweep_a.raw(),
        sweepB: sweep_b.raw(),
        maxFraction: 1.0,
    };
    let c::b2TOIOutput { state, point, normal, fraction } = raw::geometry::time_of_impact(&input);
    match state {
        c::b2_toiStateSeparated => TimeOfImpact::Separated,
        // The engine also says so of a short edge that is only near.
        c::b2_toiStateOverlapped => advance(a, sweep_a, b, sweep_b),
        c::b2_toiStateHit => {
            TimeOfImpact::Hit(LocalHit { point: Vec2::from_raw(point), normal: Vec2::from_raw(normal), fraction })
        }
        _ => TimeOfImpact::Unresolved(fraction),
    }
}

/// Finds the impact by steps that are each too short to close the gap.
fn advance(a: Geometry, sweep_a: Sweep, b: Geometry, sweep_b: Sweep) -> TimeOfImpact {
    const MOST_STEPS: usize = 200;
    let way = sweep_b.way() - sweep_a.way();
    let swing = sweep_a.swing(&a) + sweep_b.swing(&b);
    let mut fraction = 0.0;
    for _ in 0..MOST_STEPS {
        let (pose_a, pose_b) = (sweep_a.at(fraction), sweep_b.at(fraction));
        let gap = raw::geometry::distance(a.proxy(), b.proxy(), relative(pose_a, pose_b));
        let normal = pose_a.rotation * Vec2::from_raw(gap.normal);
        if normal == Vec2::ZERO {
            return if fraction == 0.0 { TimeOfImpact::Overlapped } else { TimeOfImpact::Unresolved(fraction) };
        }
        if gap.distance <= 0.2 * c::B2_LINEAR_SLOP {
            let point = pose_a.transform_point(Vec2::from_raw(gap.pointA));
            return TimeOfImpact::Hit(LocalHit { point, normal, fraction });
        }
        // It stops a little short, where there is still a normal.
        let (room, closing) = (gap.distance - 0.1 * c::B2_LINEAR_SLOP, swing - way.dot(normal));
        if closing * (1.0 - fraction) <= room {
            return TimeOfImpact::Separated;
        }
        fraction = (fraction + room / closing).min(1.0);
    }
    TimeOfImpact::Unresolved(fraction)
}

/// The contact manifold of two geometries, from [`manifold`]: a normal and up to two contact points.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct LocalManifold {
    normal: Vec2,
    points: [LocalManifoldPoint; 2],
    count: usize,
}

impl LocalManifold {
    /// The unit normal from A to B. It is meaningful only if there are contact points.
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
    /// The contact point, midway between the two surfaces.
    pub point: Vec2,
    /// The gap in metres, negative where they overlap.
    pub separation: f32,
    /// An id for the contact point, which stays the same while the same vertices and edges touch.
    pub id: u16,
}

/// Computes the contact manifold of two geometries, as the simulation would.
///
/// Geometries that are apart give a manifold with no points. The result is `None` if both are segments or chain
/// segments, which never collide with each other.
///
/// # Panics
/// If a pose is [out of range](self).
///
/// # Examples
/// ```
/// # use box2d::*;
/// // Two balls of radius 1 m, with centres 1.5 m apart, overlap by 0.5 m.
/// let ball = Circle::new(1.0)?;
/// let beside = Transform::from_translation([1.5, 0.0]);
/// let contact = collision::manifold(ball, Transform::IDENTITY, ball, beside).unwrap();
/// assert!((contact.normal() - Vec2::X).length() < 1e-5);
/// assert!((contact.points()[0].separation + 0.5).abs() < 1e-5);
/// # Ok::<(), Error>(())
/// ```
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
    let points = raw.points.map(|c::b2LocalManifoldPoint { point, separation, id }| LocalManifoldPoint {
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
fn collide(a: &Geometry, b: &Geometry, pose: Transform) -> Option<c::b2LocalManifold> {
    if matches!(b, Geometry::Segment(_) | Geometry::ChainSegment(_)) {
        return None;
    }
    // The engine expects the pair to be near. From far away, rounding would shrink B's edges to nothing.
    let out_of_reach = pose.translation.length() > reach(a) + reach(b) + 1.0;
    if out_of_reach { Some(c::b2LocalManifold::default()) } else { a.raw().collide(&b.raw(), pose) }
}

/// How far a geometry extends from its origin.
fn reach(geometry: &Geometry) -> f32 {
    let proxy = geometry.proxy();
    let points = proxy.points[..proxy.count as usize].iter();
    points.map(|&point| Vec2::from_raw(point).length_squared()).fold(0.0, f32::max).sqrt() + proxy.radius
}

#[track_caller]
fn b_in_a(pose_a: Transform, pose_b: Transform) -> Transform {
    let pose_a = REACH.check_frame("pose_a", pose_a).or_panic();
    let pose_b = REACH.check_frame("pose_b", pose_b).or_panic();
    relative(pose_a, pose_b)
}

fn relative(pose_a: Transform, pose_b: Transform) -> Transform {
    Transform::new(pose_a.inverse_transform_point(pose_b.translation), pose_a.rotation.turn_to(pose_b.rotation))
}

/// Whether a [one-way platform](crate::ShapeDef::one_way) blocks an object. The simulation and characters use this
/// rule, and a controller of your own can too.
///
/// `solid_side` is the direction that the platform's solid side faces, and `normal` points from the platform to the
/// object. Both are unit vectors along the world's axes. The object is `depth` metres into the platform, and
/// `thickness` metres thick along the normal.
///
/// # Examples
/// ```
/// # use box2d::*;
/// assert!(collision::one_way_holds(Vec2::Y, Vec2::Y, 0.01, 1.0)); // landing on top
/// assert!(!collision::one_way_holds(Vec2::Y, -Vec2::Y, 0.01, 1.0)); // jumping up from below
/// assert!(!collision::one_way_holds(Vec2::Y, Vec2::Y, 0.5, 1.0)); // halfway through
/// ```
pub fn one_way_holds(solid_side: Vec2, normal: Vec2, depth: f32, thickness: f32) -> bool {
    // A body that lands sinks in by at most a quarter of its thickness, or continuous collision stops it.
    // One that is deeper is on its way through.
    solid_side.dot(normal) >= 0.5 && depth < 0.3 * thickness + 0.02
}
