use super::{trigonometry, vec2::Vec2};
use box2d_sys::b2Rot;
use std::ops::Mul;

/// A turn counter-clockwise, held as its cosine and sine.
///
/// Each way to and from an angle gives the same bits on every platform.
///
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
    /// No turn.
    pub const IDENTITY: Self = Self { cos: 1.0, sin: 0.0 };

    /// The turn by an angle in radians, through the engine's own sine and cosine, which are right to about 0.002.
    /// Where that error would show or add up, use [`precise`](Self::precise).
    #[doc(alias = "b2ComputeCosSin")]
    pub fn from_radians(radians: f32) -> Self {
        let (cos, sin) = trigonometry::rough_cos_sin(radians);
        Self::normalized(cos, sin)
    }

    /// The turn by an angle in radians, right to within 1e-6.
    ///
    /// ```
    /// # use box2d::Rotation;
    /// let mut turn = Rotation::precise(0.3);
    /// for _ in 0..600 {
    ///     turn = Rotation::precise(turn.radians());
    /// }
    /// assert!((turn.radians() - 0.3).abs() < 1e-6);
    /// ```
    pub fn precise(radians: f32) -> Self {
        let (cos, sin) = trigonometry::cos_sin(radians);
        Self { cos, sin }
    }

    /// The turn that takes the x axis to `direction`, unless that is zero or not finite.
    #[doc(alias = "b2ComputeRotationBetweenUnitVectors")]
    pub fn from_direction(direction: impl Into<Vec2>) -> Option<Self> {
        let direction = direction.into();
        let (x, y) = (f64::from(direction.x), f64::from(direction.y));
        let length = (x * x + y * y).sqrt();
        Some(Self { cos: (x / length) as f32, sin: (y / length) as f32 }).filter(|turn| turn.is_valid())
    }

    /// The angle, in radians from -π to π, right to within 1e-6.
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

    /// Where the turn takes the x axis.
    pub fn x_axis(self) -> Vec2 {
        Vec2::new(self.cos, self.sin)
    }

    /// Where the turn takes the y axis.
    pub fn y_axis(self) -> Vec2 {
        self.x_axis().perp()
    }

    /// The opposite turn.
    pub fn inverse(self) -> Self {
        Self { sin: -self.sin, ..self }
    }

    /// The turn about a fraction `t` of the short way to `other`.
    pub fn lerp(self, other: Self, t: f32) -> Self {
        Self::from_direction(self.x_axis().lerp(other.x_axis(), t)).unwrap_or(other)
    }

    /// Whether this is a turn at all. One made from NaN or infinity is not.
    #[inline]
    pub fn is_valid(self) -> bool {
        (self.x_axis().length_squared() - 1.0).abs() < 5e-4
    }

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
    /// Both turns together, renormalised so that a long product stays valid.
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
