use box2d_sys::b2Vec2;
use std::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Sub, SubAssign};

/// A 2D vector: an offset, a velocity, a force or a point on a body. A point in world coordinates is a
/// [`Position`](crate::Position).
///
/// Functions that take `impl Into<Vec2>` also accept `[x, y]`. Conversions to and from `glam` and `mint` need the
/// features of those names.
///
/// # Examples
/// ```
/// # use box2d::Vec2;
/// assert_eq!((Vec2::new(1.0, 2.0) * 3.0 - Vec2::new(0.0, 2.0)).length(), 5.0);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Vec2 {
    /// The x component.
    pub x: f32,
    /// The y component.
    pub y: f32,
}

impl Vec2 {
    /// The zero vector, (0, 0).
    pub const ZERO: Self = Self::new(0.0, 0.0);
    /// The unit vector along the x axis, (1, 0).
    pub const X: Self = Self::new(1.0, 0.0);
    /// The unit vector along the y axis, (0, 1).
    pub const Y: Self = Self::new(0.0, 1.0);

    /// Creates the vector (x, y).
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    /// Whether both components are finite.
    pub fn is_valid(self) -> bool {
        self.x.is_finite() && self.y.is_finite()
    }

    /// The dot product.
    pub fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y
    }

    /// The cross product, positive when `other` is counter-clockwise of `self`.
    pub fn cross(self, other: Self) -> f32 {
        self.x * other.y - self.y * other.x
    }

    /// The vector's length.
    #[inline]
    pub fn length(self) -> f32 {
        self.length_squared().sqrt()
    }

    /// The square of the length.
    pub fn length_squared(self) -> f32 {
        self.dot(self)
    }

    /// The unit vector in this direction, or zero if the length is below `f32::EPSILON`.
    #[inline]
    pub fn normalize_or_zero(self) -> Self {
        let length = self.length();
        if length < f32::EPSILON { Self::ZERO } else { self * (1.0 / length) }
    }

    /// This vector rotated 90° counter-clockwise.
    pub fn perp(self) -> Self {
        Self::new(-self.y, self.x)
    }

    /// Interpolates linearly from this vector (`t` = 0) to `other` (`t` = 1).
    pub fn lerp(self, other: Self, t: f32) -> Self {
        self * (1.0 - t) + other * t
    }

    pub(crate) const fn raw(self) -> b2Vec2 {
        b2Vec2 { x: self.x, y: self.y }
    }

    pub(crate) const fn from_raw(raw: b2Vec2) -> Self {
        Self::new(raw.x, raw.y)
    }
}

impl From<[f32; 2]> for Vec2 {
    fn from([x, y]: [f32; 2]) -> Self {
        Self::new(x, y)
    }
}

impl From<Vec2> for [f32; 2] {
    fn from(v: Vec2) -> Self {
        [v.x, v.y]
    }
}

macro_rules! operator {
    ($trait:ident $method:ident, $assign_trait:ident $assign:ident, |$a:ident, $b:ident: $rhs:ty| $x:expr, $y:expr) => {
        impl $trait<$rhs> for Vec2 {
            type Output = Self;
            #[inline]
            fn $method(self, $b: $rhs) -> Self {
                let $a = self;
                Self::new($x, $y)
            }
        }

        impl $assign_trait<$rhs> for Vec2 {
            #[inline]
            fn $assign(&mut self, other: $rhs) {
                *self = self.$method(other);
            }
        }
    };
}
operator!(Add add, AddAssign add_assign, |a, b: Vec2| a.x + b.x, a.y + b.y);
operator!(Sub sub, SubAssign sub_assign, |a, b: Vec2| a.x - b.x, a.y - b.y);
operator!(Mul mul, MulAssign mul_assign, |v, scale: f32| v.x * scale, v.y * scale);
operator!(Div div, DivAssign div_assign, |v, divisor: f32| v.x / divisor, v.y / divisor);

impl Mul<Vec2> for f32 {
    type Output = Vec2;
    fn mul(self, v: Vec2) -> Vec2 {
        v * self
    }
}

impl Neg for Vec2 {
    type Output = Self;
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}
