use super::vec2::Vec2;
use box2d_sys::b2AABB;

/// An axis-aligned bounding box (AABB), in metres.
///
/// The corners are relative to an origin, which each function that takes or returns a box names.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Aabb {
    /// The corner with the least x and y, in metres.
    pub lower: Vec2,
    /// The corner with the greatest x and y, in metres.
    pub upper: Vec2,
}

impl Aabb {
    /// Creates a box from its lower-left and upper-right corners, in metres.
    pub fn new(lower: impl Into<Vec2>, upper: impl Into<Vec2>) -> Self {
        Self { lower: lower.into(), upper: upper.into() }
    }

    /// The middle of the box.
    pub fn center(self) -> Vec2 {
        self.lower.lerp(self.upper, 0.5)
    }

    /// Half the width and half the height, in metres.
    pub fn half_extents(self) -> Vec2 {
        (self.upper - self.lower) * 0.5
    }

    /// Whether `point` is inside or on the edge.
    pub fn contains(self, point: impl Into<Vec2>) -> bool {
        let point = point.into();
        self.overlaps(Self::new(point, point))
    }

    /// Whether the two boxes share a point.
    pub fn overlaps(self, other: Self) -> bool {
        Self::new(self.lower, other.upper).is_ordered() && Self::new(other.lower, self.upper).is_ordered()
    }

    /// The smallest box that contains both boxes.
    pub fn union(self, other: Self) -> Self {
        let lower = [self.lower.x.min(other.lower.x), self.lower.y.min(other.lower.y)];
        Self::new(lower, [self.upper.x.max(other.upper.x), self.upper.y.max(other.upper.y)])
    }

    /// This box with `margin` metres more on every side.
    pub fn widened(self, margin: f32) -> Self {
        Self::new(self.lower - Vec2::new(margin, margin), self.upper + Vec2::new(margin, margin))
    }

    /// Whether both corners are finite, and `lower` does not exceed `upper` on either axis.
    pub fn is_valid(self) -> bool {
        self.lower.is_valid() && self.upper.is_valid() && self.is_ordered()
    }

    fn is_ordered(self) -> bool {
        self.lower.x <= self.upper.x && self.lower.y <= self.upper.y
    }

    pub(crate) fn raw(self) -> b2AABB {
        b2AABB { lowerBound: self.lower.raw(), upperBound: self.upper.raw() }
    }

    pub(crate) fn from_raw(raw: b2AABB) -> Self {
        Self::new(Vec2::from_raw(raw.lowerBound), Vec2::from_raw(raw.upperBound))
    }
}
