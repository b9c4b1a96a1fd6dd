//! The engine's pure functions of geometry. They touch no world.

use crate::base::{MassData, Transform, Vec2};
use box2d_sys::*;

pub enum RawGeometry {
    Circle(b2Circle),
    Capsule(b2Capsule),
    Segment(b2Segment),
    Polygon(b2Polygon),
    ChainSegment(b2ChainSegment),
}

impl RawGeometry {
    pub fn mass_data(&self, density: f32) -> MassData {
        // SAFETY: pure functions of valid geometry.
        MassData::from_raw(unsafe {
            match self {
                Self::Circle(circle) => b2ComputeCircleMass(circle, density),
                Self::Capsule(capsule) => b2ComputeCapsuleMass(capsule, density),
                Self::Polygon(polygon) => b2xComputePolygonMass(polygon, density),
                Self::Segment(_) | Self::ChainSegment(_) => b2MassData::default(),
            }
        })
    }

    /// Upstream weighs a rounded polygon as a sharp one whose corners lie farther out.
    #[cfg(feature = "serde")]
    pub fn upstream_mass_data(&self, density: f32) -> MassData {
        let Self::Polygon(polygon) = self else { return self.mass_data(density) };
        // SAFETY: a pure function of valid geometry.
        MassData::from_raw(unsafe { b2ComputePolygonMass(polygon, density) })
    }

    pub fn contains(&self, point: Vec2) -> bool {
        // SAFETY: pure functions of valid geometry.
        unsafe {
            match self {
                Self::Circle(circle) => b2PointInCircle(circle, point.raw()),
                Self::Capsule(capsule) => b2PointInCapsule(capsule, point.raw()),
                Self::Polygon(polygon) => b2xPolygonContains(polygon, point.raw()),
                Self::Segment(_) | Self::ChainSegment(_) => false,
            }
        }
    }

    /// Where upstream's blasts strike depends on the last bits of the engine's own ray.
    pub fn cast_engines_ray(&self, origin: Vec2, translation: Vec2) -> b2CastOutput {
        let ray = &b2RayCastInput { origin: origin.raw(), translation: translation.raw(), maxFraction: 1.0 };
        // SAFETY: pure functions of valid geometry and a checked ray.
        unsafe {
            match self {
                Self::Polygon(polygon) => b2RayCastPolygon(polygon, ray),
                Self::Segment(segment) => b2RayCastSegment(segment, ray, false),
                _ => self.cast_ray(origin, translation),
            }
        }
    }

    pub fn cast_ray(&self, origin: Vec2, translation: Vec2) -> b2CastOutput {
        let ray = &b2RayCastInput { origin: origin.raw(), translation: translation.raw(), maxFraction: 1.0 };
        // SAFETY: pure functions of valid geometry and a checked ray.
        unsafe {
            match self {
                Self::Circle(circle) => b2RayCastCircle(circle, ray),
                Self::Capsule(capsule) => b2RayCastCapsule(capsule, ray),
                Self::Polygon(polygon) => b2xCastRayAtPolygon(polygon, ray),
                Self::Segment(segment) => b2xCastRayAtSegment(segment, ray, false),
                Self::ChainSegment(link) => b2xCastRayAtSegment(&link.segment, ray, true),
            }
        }
    }

    /// The manifold with `other`, which is at `pose` in this one's frame, if the engine has one for this order.
    pub fn collide(&self, other: &Self, pose: Transform) -> Option<b2LocalManifold> {
        use RawGeometry::{Capsule, ChainSegment, Circle, Polygon, Segment};
        let (pose, cache) = (pose.raw(), &mut b2SimplexCache::default());
        // SAFETY: the geometry is valid, the pose is checked, and an empty cache suits any pair.
        Some(unsafe {
            match (self, other) {
                (Circle(a), Circle(b)) => b2CollideCircles(a, b, pose),
                (Capsule(a), Circle(b)) => b2CollideCapsuleAndCircle(a, b, pose),
                (Capsule(a), Capsule(b)) => b2CollideCapsules(a, b, pose),
                (Polygon(a), Circle(b)) => b2CollidePolygonAndCircle(a, b, pose),
                (Polygon(a), Capsule(b)) => b2CollidePolygonAndCapsule(a, b, pose),
                (Polygon(a), Polygon(b)) => b2CollidePolygons(a, b, pose),
                (Segment(a), Circle(b)) => b2CollideSegmentAndCircle(a, b, pose),
                (Segment(a), Capsule(b)) => b2CollideSegmentAndCapsule(a, b, pose),
                (Segment(a), Polygon(b)) => b2CollideSegmentAndPolygon(a, b, pose),
                (ChainSegment(a), Circle(b)) => b2CollideChainSegmentAndCircle(a, b, pose),
                (ChainSegment(a), Capsule(b)) => b2CollideChainSegmentAndCapsule(a, b, pose, cache),
                (ChainSegment(a), Polygon(b)) => b2CollideChainSegmentAndPolygon(a, b, pose, cache),
                _ => return None,
            }
        })
    }
}

/// The points must be close enough together for the engine's recursion to end.
pub fn hull(points: &[b2Vec2]) -> b2Hull {
    // SAFETY: a pure function of that many points. It gives an empty hull for too many.
    unsafe { b2ComputeHull(points.as_ptr(), points.len() as i32) }
}

pub fn polygon_from_hull(hull: &b2Hull) -> Option<b2Polygon> {
    // SAFETY: the check takes any hull, and the polygon is made only of one that passed it.
    unsafe { b2ValidateHull(hull).then(|| b2MakePolygon(hull, 0.0)) }
}

pub fn transform_polygon(polygon: &b2Polygon, transform: Transform) -> b2Polygon {
    // SAFETY: a pure function of a valid polygon.
    unsafe { b2TransformPolygon(transform.raw(), polygon) }
}

/// Upstream's blasts depend on the last bits of the engine's own distance.
pub fn engines_distance(shape: b2ShapeProxy, point: Vec2) -> b2DistanceOutput {
    let mut probe = b2ShapeProxy { count: 1, ..Default::default() };
    probe.points[0] = point.raw();
    let input = b2DistanceInput { proxyA: shape, proxyB: probe, transform: Transform::IDENTITY.raw(), useRadii: true };
    // SAFETY: the proxy comes from valid geometry, an empty cache suits any, and no simplexes are asked for.
    unsafe { b2ShapeDistance(&input, &mut b2SimplexCache::default(), std::ptr::null_mut(), 0) }
}

/// `b_in_a` places B in A's frame, which the result is in too.
pub fn distance(a: b2ShapeProxy, b: b2ShapeProxy, b_in_a: Transform) -> b2DistanceOutput {
    // SAFETY: the proxies come from valid geometry.
    unsafe { b2xGetDistance(&a, &b, b_in_a.raw()) }
}

pub fn segment_distance([a1, a2]: [Vec2; 2], [b1, b2]: [Vec2; 2]) -> b2SegmentDistanceResult {
    // SAFETY: it is arithmetic on values.
    unsafe { b2SegmentDistance(a1.raw(), a2.raw(), b1.raw(), b2.raw()) }
}

pub fn cast_shape(input: &b2ShapeCastPairInput) -> b2CastOutput {
    // SAFETY: the proxies come from valid geometry.
    unsafe { b2xCastPair(input) }
}

pub fn pose_in_sweep(sweep: &b2Sweep, fraction: f32) -> Transform {
    // SAFETY: it is arithmetic on what the reference points at.
    Transform::from_raw(unsafe { b2GetSweepTransform(sweep, fraction) })
}

pub fn time_of_impact(input: &b2TOIInput) -> b2TOIOutput {
    // SAFETY: the proxies come from valid geometry, and the sweeps are checked.
    unsafe { b2TimeOfImpact(input) }
}
