//! Random geometry, and its distances by brute force.

use box2d::*;
use fastrand::Rng;

type Point = [f64; 2];

pub fn between(rng: &mut Rng, low: f32, high: f32) -> f32 {
    low + (high - low) * rng.f32()
}

/// A random angle, or often none, so that faces are parallel.
pub fn any_turn(rng: &mut Rng) -> Rotation {
    if rng.u8(..4) == 0 { Rotation::IDENTITY } else { Rotation::from_radians(between(rng, -3.1, 3.1)) }
}

/// From 1 mm to 2 m thick.
pub fn any_geometry(rng: &mut Rng) -> Geometry {
    let (long, thin) = (between(rng, 0.01, 1.0), [0.0005, 0.0015, 0.01, 0.2, 1.0][rng.usize(..5)]);
    let plank = Polygon::from_half_extents(long, thin).unwrap();
    match rng.u8(..7) {
        0 => Circle::new(thin).unwrap().into(),
        1 => Capsule::new([-long, 0.0], [long, 0.0], thin).unwrap().into(),
        2 => Segment::new([-long, 0.0], [long, 0.0]).unwrap().into(),
        3 => plank.rounded(0.1 * long).unwrap().into(),
        4 => Polygon::new(&[[0.0, 0.0], [0.2 + long, 0.1], [0.1, 0.3 + thin], [-0.2, 0.2]].map(Vec2::from))
            .unwrap()
            .into(),
        _ => plank.into(),
    }
}

/// The corners of a geometry's core at a pose, and its radius.
pub struct Outline(Vec<Point>, f64);

impl Outline {
    pub fn new(geometry: Geometry, pose: Transform) -> Self {
        let corners = match geometry {
            Geometry::Circle(it) => vec![it.center()],
            Geometry::Capsule(it) => vec![it.a(), it.b()],
            Geometry::Segment(it) => vec![it.a(), it.b()],
            Geometry::Polygon(it) => it.vertices().to_vec(),
            _ => unreachable!(),
        };
        let ([cos, sin], [x, y]) = (wide(pose.rotation.x_axis()), wide(pose.translation));
        let place = |[u, v]: Point| [x + cos * u - sin * v, y + sin * u + cos * v];
        Self(corners.into_iter().map(wide).map(place).collect(), geometry.radius().into())
    }

    pub fn point(point: Vec2) -> Self {
        Self(vec![wide(point)], 0.0)
    }

    /// All that it covers as it moves by `way`. Its edges are those between any two corners.
    pub fn swept(&self, way: Vec2) -> Self {
        let moved = self.0.iter().map(|[x, y]| [x + f64::from(way.x), y + f64::from(way.y)]);
        Self(self.0.iter().copied().chain(moved).collect(), self.1)
    }

    /// The widest gap along any axis that could part the two. It is negative where they overlap.
    pub fn gap(&self, other: &Self) -> f64 {
        let all = || self.0.iter().chain(&other.0);
        let links = all().flat_map(|a| all().map(move |b| [b[0] - a[0], b[1] - a[1]])).filter(|&it| it != [0.0; 2]);
        let gap_along = |[x, y]: Point| {
            let height = |it: &Point| (it[0] * x + it[1] * y) / x.hypot(y);
            other.0.iter().map(height).fold(f64::MAX, f64::min) - self.0.iter().map(height).fold(f64::MIN, f64::max)
        };
        links.flat_map(|[x, y]| [[x, y], [-y, x]]).map(gap_along).fold(f64::MIN, f64::max) - self.1 - other.1
    }
}

fn wide(point: Vec2) -> Point {
    [point.x.into(), point.y.into()]
}
