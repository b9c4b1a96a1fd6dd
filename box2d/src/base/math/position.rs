use super::vec2::Vec2;
use crate::base::limits::MAX_POSITION;
use box2d_sys::b2Pos;
use std::ops::{Add, AddAssign, Sub, SubAssign};

/// A point in world coordinates, in metres. Subtracting two positions gives a [`Vec2`].
///
/// It holds `f64` with or without the feature `double-precision`, and no `f32` vector converts to it implicitly.
/// Conversions to and from `glam` and `mint` need the features of those names.
///
/// # Examples
/// ```
/// # use box2d::{Position, Vec2};
/// let site = Position::new(1.0e7, 0.0);
/// assert_eq!((site + [0.125, 0.0]) - site, Vec2::new(0.125, 0.0));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Position {
    /// Metres along the x axis.
    pub x: f64,
    /// Metres along the y axis.
    pub y: f64,
}

impl Position {
    /// The world's origin, (0, 0).
    pub const ORIGIN: Self = Self::new(0.0, 0.0);

    /// Creates the position (x, y), in metres.
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    /// Whether a body may be at this position: within [`MAX_POSITION`] of the origin along both axes.
    #[inline]
    pub fn is_valid(self) -> bool {
        (self.x.abs() <= MAX_POSITION) & (self.y.abs() <= MAX_POSITION)
    }

    /// The distance to `other`, in metres, at full precision however far apart they are.
    pub fn distance(self, other: Self) -> f64 {
        let (dx, dy) = (self.x - other.x, self.y - other.y);
        (dx * dx + dy * dy).sqrt()
    }

    /// This position moved by (dx, dy) metres, at full precision.
    pub fn translated(self, dx: f64, dy: f64) -> Self {
        Self::new(self.x + dx, self.y + dy)
    }

    /// Interpolates linearly from this position (`t` = 0) to `other` (`t` = 1).
    pub fn lerp(self, other: Self, t: f32) -> Self {
        self.translated((other.x - self.x) * f64::from(t), (other.y - self.y) * f64::from(t))
    }

    pub(crate) fn raw(self) -> b2Pos {
        b2Pos { x: self.x as _, y: self.y as _ }
    }

    pub(crate) fn from_raw(raw: b2Pos) -> Self {
        Self::new(raw.x as _, raw.y as _)
    }
}

impl Sub for Position {
    type Output = Vec2;
    fn sub(self, other: Self) -> Vec2 {
        Vec2::new((self.x - other.x) as f32, (self.y - other.y) as f32)
    }
}

impl<V: Into<Vec2>> Add<V> for Position {
    type Output = Self;
    fn add(self, offset: V) -> Self {
        let offset = offset.into();
        self.translated(offset.x.into(), offset.y.into())
    }
}

impl<V: Into<Vec2>> Sub<V> for Position {
    type Output = Self;
    fn sub(self, offset: V) -> Self {
        self + -offset.into()
    }
}

impl<V: Into<Vec2>> AddAssign<V> for Position {
    fn add_assign(&mut self, offset: V) {
        *self = *self + offset;
    }
}

impl<V: Into<Vec2>> SubAssign<V> for Position {
    fn sub_assign(&mut self, offset: V) {
        *self = *self - offset;
    }
}
