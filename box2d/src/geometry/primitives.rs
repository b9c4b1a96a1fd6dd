use crate::base::check::{DERIVED_LOCAL, LOCAL, SIZE};
use crate::base::limits::MIN_EDGE;
use crate::base::{Result, Vec2};
use crate::raw::c;

/// A disc.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Circle {
    center: Vec2,
    radius: f32,
}

impl Circle {
    /// A disc of `radius` metres around the body's origin.
    pub fn new(radius: f32) -> Result<Self> {
        Self::at(Vec2::ZERO, radius)
    }

    /// A disc of `radius` metres around `center`.
    pub fn at(center: impl Into<Vec2>, radius: f32) -> Result<Self> {
        Ok(Self { center: LOCAL.check_vec("center", center)?, radius: SIZE.check("radius", radius)? })
    }

    /// The centre, in metres.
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

/// A line with no thickness and no mass, which collides on both sides.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Segment {
    a: Vec2,
    b: Vec2,
}

impl Segment {
    /// The line between two points, in metres, which must be more than [`MIN_EDGE`] apart.
    pub fn new(a: impl Into<Vec2>, b: impl Into<Vec2>) -> Result<Self> {
        let (a, b) = (LOCAL.check_vec("a", a)?, LOCAL.check_vec("b", b)?);
        if (b - a).length_squared() <= MIN_EDGE * MIN_EDGE {
            return Err(invalid!("the ends are {:?} m apart, but must be more than {MIN_EDGE} m", (b - a).length()));
        }
        Ok(Self { a, b })
    }

    /// The start, in metres.
    pub fn a(&self) -> Vec2 {
        self.a
    }

    /// The end, in metres.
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

/// Two discs and the rectangle between them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Capsule {
    axis: Segment,
    radius: f32,
}

impl Capsule {
    /// All within `radius` metres of the line from `a` to `b`, which must be more than [`MIN_EDGE`] apart.
    pub fn new(a: impl Into<Vec2>, b: impl Into<Vec2>, radius: f32) -> Result<Self> {
        Ok(Self { axis: Segment::new(a, b)?, radius: SIZE.check("radius", radius)? })
    }

    /// The centre of the first disc, in metres.
    pub fn a(&self) -> Vec2 {
        self.axis.a
    }

    /// The centre of the second disc, in metres.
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

/// One edge of a chain. It collides on its right, looking from its start to its end, and its ghost points say where
/// the edges before and after it lead, so that nothing snags on the joins.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ChainSegment {
    segment: Segment,
    ghosts: [Vec2; 2],
}

impl ChainSegment {
    /// The edge `segment`, between the ghost points `before` and `after`, in metres.
    pub fn new(before: impl Into<Vec2>, segment: Segment, after: impl Into<Vec2>) -> Result<Self> {
        let ghosts = [DERIVED_LOCAL.check_vec("before", before)?, DERIVED_LOCAL.check_vec("after", after)?];
        Ok(Self { segment, ghosts })
    }

    /// The edge itself.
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
