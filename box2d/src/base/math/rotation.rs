use super::{trigonometry, vec2::Vec2};
use box2d_sys::b2Rot;
use std::f32::consts::{PI, TAU};
use std::ops::Mul;

/// A 2D rotation, stored as a cosine and a sine. Positive angles are counter-clockwise.
///
/// Multiply it by a [`Vec2`] to rotate the vector. Conversions to and from angles are bit-identical on every platform.
///
/// # Examples
/// ```
/// # use box2d::{Rotation, Vec2};
/// let quarter = Rotation::from_radians(std::f32::consts::FRAC_PI_2);
/// assert!((quarter * Vec2::X - Vec2::Y).length() < 1e-6);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rotation {
    cos: f32,
    sin: f32,
}

impl Rotation {
    /// The rotation by an angle of zero.
    pub const IDENTITY: Self = Self { cos: 1.0, sin: 0.0 };

    /// Creates a rotation from an angle in radians, accurate to within 1e-6.
    ///
    /// # Examples
    /// ```
    /// # use box2d::Rotation;
    /// let mut turn = Rotation::from_radians(0.3);
    /// for _ in 0..600 {
    ///     turn = Rotation::from_radians(turn.radians());
    /// }
    /// assert!((turn.radians() - 0.3).abs() < 1e-6);
    /// ```
    #[doc(alias = "b2ComputeCosSin")]
    pub fn from_radians(radians: f32) -> Self {
        let (cos, sin) = trigonometry::cos_sin(radians);
        Self { cos, sin }
    }

    /// The rotation that points the x axis along `direction`, or `None` if `direction` is zero or not finite.
    #[doc(alias = "b2ComputeRotationBetweenUnitVectors")]
    pub fn from_direction(direction: impl Into<Vec2>) -> Option<Self> {
        let direction = direction.into();
        let (x, y) = (f64::from(direction.x), f64::from(direction.y));
        let length = (x * x + y * y).sqrt();
        Some(Self { cos: (x / length) as f32, sin: (y / length) as f32 }).filter(|turn| turn.is_valid())
    }

    /// The angle, in radians from -π to π, accurate to within 1e-6.
    #[doc(alias = "b2Atan2")]
    pub fn radians(self) -> f32 {
        trigonometry::angle(self.cos, self.sin)
    }

    /// The cosine of the angle.
    pub fn cos(self) -> f32 {
        self.cos
    }

    /// The sine of the angle.
    pub fn sin(self) -> f32 {
        self.sin
    }

    /// The rotated x axis, as a unit vector.
    pub fn x_axis(self) -> Vec2 {
        Vec2::new(self.cos, self.sin)
    }

    /// The rotated y axis, as a unit vector.
    pub fn y_axis(self) -> Vec2 {
        self.x_axis().perp()
    }

    /// The rotation that undoes this one.
    pub fn inverse(self) -> Self {
        Self { sin: -self.sin, ..self }
    }

    /// Interpolates from this rotation (`t` = 0) to `other` (`t` = 1), the short way round. The angle is only roughly
    /// linear in `t`.
    #[inline]
    pub fn lerp(self, other: Self, t: f32) -> Self {
        Self::from_direction(self.x_axis().lerp(other.x_axis(), t)).unwrap_or(other)
    }

    /// Turns evenly towards `other`, with the number of whole turns that makes the angle nearest to `about` radians.
    #[inline]
    pub(crate) fn turned_towards(self, other: Self, about: f32, t: f32) -> Self {
        // That of 0.2 rad, up to which a straight blend is off by at most 1.3e-4 rad.
        const SMALL_TURN_COS: f32 = 0.98;
        if self.x_axis().dot(other.x_axis()) > SMALL_TURN_COS && about.abs() < PI {
            let Vec2 { x, y } = self.x_axis().lerp(other.x_axis(), t);
            return Self::normalized(x, y);
        }
        self.turned_far_towards(other, about, t)
    }

    fn turned_far_towards(self, other: Self, about: f32, t: f32) -> Self {
        let shortest = self.turn_to(other).radians();
        let angle = shortest + TAU * ((about - shortest) / TAU).round();
        self * Self::from_radians(t * if angle.is_finite() { angle } else { shortest })
    }

    /// Whether the cosine and sine form a unit vector. A rotation made from NaN or infinity is not valid.
    #[inline]
    pub fn is_valid(self) -> bool {
        (self.x_axis().length_squared() - 1.0).abs() < 5e-4
    }

    #[inline]
    fn normalized(cos: f32, sin: f32) -> Self {
        let length = (sin * sin + cos * cos).sqrt();
        let scale = if length > 0.0 { 1.0 / length } else { 0.0 };
        Self { cos: cos * scale, sin: sin * scale }
    }

    /// The turn from this one to `other`, not renormalised.
    pub(crate) fn turn_to(self, other: Self) -> Self {
        let Vec2 { x: cos, y: sin } = self.inverse() * other.x_axis();
        Self { cos, sin }
    }

    pub(crate) const fn raw(self) -> b2Rot {
        b2Rot { c: self.cos, s: self.sin }
    }

    pub(crate) const fn from_raw(raw: b2Rot) -> Self {
        Self { cos: raw.c, sin: raw.s }
    }
}

impl Default for Rotation {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl Mul for Rotation {
    type Output = Self;
    /// Combines two rotations. The result is renormalised, so a long product stays valid.
    fn mul(self, other: Self) -> Self {
        let Vec2 { x, y } = self * other.x_axis();
        Self::normalized(x, y)
    }
}

impl Mul<Vec2> for Rotation {
    type Output = Vec2;
    #[inline]
    fn mul(self, v: Vec2) -> Vec2 {
        Vec2::new(self.cos * v.x - self.sin * v.y, self.sin * v.x + self.cos * v.y)
    }
}
