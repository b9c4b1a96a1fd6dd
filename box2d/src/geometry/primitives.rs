use crate::base::check::{DERIVED_LOCAL, LOCAL, SIZE};
use crate::base::{Result, Vec2, limits::MIN_EDGE};
use crate::raw::c;

/// A solid circle.
///
/// # Examples
/// ```
/// # use box2d::*;
/// // At a density of 1 kg/m², the mass equals the area, πr².
/// let ball = Geometry::from(Circle::new(2.0)?);
/// assert!((ball.mass_data(1.0).mass - 4.0 * std::f32::consts::PI).abs() < 1e-4);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Circle {
    center: Vec2,
    radius: f32,
}

impl Circle {
    /// Creates a circle of `radius` metres, centred on the body's origin.
    ///
    /// # Errors
    /// Unless `radius` is from [`MIN_SIZE`](crate::limits::MIN_SIZE) to [`MAX_LOCAL`](crate::limits::MAX_LOCAL).
    pub fn new(radius: f32) -> Result<Self> {
        Self::at(Vec2::ZERO, radius)
    }

    /// Creates a circle of `radius` metres around `center`, which is in metres from the body's origin.
    ///
    /// # Errors
    /// If a coordinate of `center` is NaN or beyond ±[`MAX_LOCAL`](crate::limits::MAX_LOCAL), or if [`new`](Self::new)
    /// would refuse `radius`.
    pub fn at(center: impl Into<Vec2>, radius: f32) -> Result<Self> {
        Ok(Self { center: LOCAL.check_vec("center", center)?, radius: SIZE.check("radius", radius)? })
    }

    /// The centre, in metres from the body's origin.
    pub fn center(&self) -> Vec2 {
        self.center
    }

    /// The radius, in metres.
    pub fn radius(&self) -> f32 {
        self.radius
    }

    pub(crate) fn raw(&self) -> c::b2Circle {
        c::b2Circle { center: self.center.raw(), radius: self.radius }
    }

    pub(crate) fn from_raw(raw: c::b2Circle) -> Self {
        Self { center: Vec2::from_raw(raw.center), radius: raw.radius }
    }
}

/// A line segment with no thickness and no mass, which collides on both sides.
///
/// # Examples
/// ```
/// # use box2d::*;
/// // A ray 4 m long, cast down from 1 m above the floor, hits after a quarter of its length.
/// let floor = Geometry::from(Segment::new([-2.0, 0.0], [2.0, 0.0])?);
/// let hit = floor.cast_ray([0.0, 1.0], [0.0, -4.0]).unwrap();
/// assert_eq!((hit.fraction, hit.normal), (0.25, Vec2::Y));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Segment {
    a: Vec2,
    b: Vec2,
}

impl Segment {
    /// Creates the segment from `a` to `b`, in metres from the body's origin.
    ///
    /// # Errors
    /// If a coordinate is NaN or beyond ±[`MAX_LOCAL`](crate::limits::MAX_LOCAL), or if the points are no more than
    /// [`MIN_EDGE`] apart.
    pub fn new(a: impl Into<Vec2>, b: impl Into<Vec2>) -> Result<Self> {
        let (a, b) = (LOCAL.check_vec("a", a)?, LOCAL.check_vec("b", b)?);
        if (b - a).length_squared() <= MIN_EDGE * MIN_EDGE {
            return Err(invalid!("the ends are {:?} m apart, but must be more than {MIN_EDGE} m", (b - a).length()));
        }
        Ok(Self { a, b })
    }

    /// The start point, in metres from the body's origin.
    pub fn a(&self) -> Vec2 {
        self.a
    }

    /// The end point, in metres from the body's origin.
    pub fn b(&self) -> Vec2 {
        self.b
    }

    pub(crate) fn raw(&self) -> c::b2Segment {
        c::b2Segment { point1: self.a.raw(), point2: self.b.raw() }
    }

    pub(crate) fn from_raw(raw: c::b2Segment) -> Self {
        Self { a: Vec2::from_raw(raw.point1), b: Vec2::from_raw(raw.point2) }
    }
}

/// A solid capsule: two circles of the same radius and the rectangle between them.
///
/// # Examples
/// ```
/// # use box2d::*;
/// // An upright capsule, 2 m tall and 1 m wide, that stands on its body's origin.
/// let figure = Geometry::from(Capsule::new([0.0, 0.5], [0.0, 1.5], 0.5)?);
/// assert_eq!(figure.bounds(Transform::IDENTITY), Aabb::new([-0.5, 0.0], [0.5, 2.0]));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Capsule {
    axis: Segment,
    radius: f32,
}

impl Capsule {
    /// Creates a capsule from the centres of its two circles and their radius, all in metres.
    ///
    /// # Errors
    /// If a coordinate is NaN or beyond ±[`MAX_LOCAL`](crate::limits::MAX_LOCAL), if `a` and `b` are no more than
    /// [`MIN_EDGE`] apart, or unless `radius` is from [`MIN_SIZE`](crate::limits::MIN_SIZE) to `MAX_LOCAL`.
    pub fn new(a: impl Into<Vec2>, b: impl Into<Vec2>, radius: f32) -> Result<Self> {
        Ok(Self { axis: Segment::new(a, b)?, radius: SIZE.check("radius", radius)? })
    }

    /// The centre of the first circle, in metres from the body's origin.
    pub fn a(&self) -> Vec2 {
        self.axis.a
    }

    /// The centre of the second circle, in metres from the body's origin.
    pub fn b(&self) -> Vec2 {
        self.axis.b
    }

    /// The radius, in metres.
    pub fn radius(&self) -> f32 {
        self.radius
    }

    pub(crate) fn raw(&self) -> c::b2Capsule {
        c::b2Capsule { center1: self.axis.a.raw(), center2: self.axis.b.raw(), radius: self.radius }
    }

    pub(crate) fn from_raw(raw: c::b2Capsule) -> Self {
        Self { axis: Segment { a: Vec2::from_raw(raw.center1), b: Vec2::from_raw(raw.center2) }, radius: raw.radius }
    }
}

/// One edge of a chain. It collides only on its right side, looking from its start to its end.
///
/// Its two ghost points are the far ends of the neighbouring edges, and keep shapes from snagging on the joins. To
/// create a whole chain, use [`ChainDef`](crate::ChainDef).
///
/// # Examples
/// ```
/// # use box2d::*;
/// // An edge that runs from right to left is solid from above only.
/// let edge = Segment::new([1.0, 0.0], [-1.0, 0.0])?;
/// let ground = Geometry::from(ChainSegment::new([2.0, 0.0], edge, [-2.0, 0.0])?);
/// assert!(ground.cast_ray([0.0, 1.0], [0.0, -2.0]).is_some());
/// assert!(ground.cast_ray([0.0, -1.0], [0.0, 2.0]).is_none());
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ChainSegment {
    segment: Segment,
    ghosts: [Vec2; 2],
}

impl ChainSegment {
    /// Creates a chain segment from its edge and the ghost points `before` and `after` it, in metres.
    ///
    /// # Errors
    /// If a coordinate of a ghost point is NaN or beyond four times ±[`MAX_LOCAL`](crate::limits::MAX_LOCAL).
    pub fn new(before: impl Into<Vec2>, segment: Segment, after: impl Into<Vec2>) -> Result<Self> {
        let ghosts = [DERIVED_LOCAL.check_vec("before", before)?, DERIVED_LOCAL.check_vec("after", after)?];
        Ok(Self { segment, ghosts })
    }

    /// The edge that collides, without its ghost points.
    pub fn segment(&self) -> Segment {
        self.segment
    }

    /// The ghost points before and after the edge, in metres.
    pub fn ghosts(&self) -> [Vec2; 2] {
        self.ghosts
    }

    pub(crate) fn raw(&self) -> c::b2ChainSegment {
        let [ghost1, ghost2] = self.ghosts.map(Vec2::raw);
        c::b2ChainSegment { ghost1, segment: self.segment.raw(), ghost2, chainId: c::B2_NULL_INDEX }
    }

    pub(crate) fn from_raw(raw: c::b2ChainSegment) -> Self {
        Self { segment: Segment::from_raw(raw.segment), ghosts: [raw.ghost1, raw.ghost2].map(Vec2::from_raw) }
    }
}
