//! Vectors in double precision, which stiff springs on light bodies need.

use crate::raw::c::{b2Rot, b2Vec2};
use std::ops::{Add, Mul, Neg, Sub};

/// A number for each way in which a body can move: along x, along y, and round its centre.
pub type Triple = [f64; 3];

#[inline(always)]
pub fn dot(a: &Triple, b: &Triple) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

#[inline(always)]
pub fn add_scaled(sum: &mut Triple, scale: f64, term: &Triple) {
    sum[0] += scale * term[0];
    sum[1] += scale * term[1];
    sum[2] += scale * term[2];
}

/// As a row or the engine may keep it.
pub fn finite(number: f64) -> f32 {
    Some(number as f32).filter(|it| it.is_finite()).unwrap_or(0.0)
}

/// A vector, or a rotation as its cosine and sine.
#[derive(Clone, Copy, Default)]
pub struct Vector {
    pub x: f64,
    pub y: f64,
}

impl Vector {
    pub const X: Self = Self { x: 1.0, y: 0.0 };
    pub const Y: Self = Self { x: 0.0, y: 1.0 };

    #[inline(always)]
    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    #[inline(always)]
    pub fn cross(self, other: Self) -> f64 {
        self.x * other.y - self.y * other.x
    }

    #[inline(always)]
    pub fn perp(self) -> Self {
        Self { x: -self.y, y: self.x }
    }

    #[inline(always)]
    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    #[inline(always)]
    pub fn turned(self, by: Self) -> Self {
        Self { x: by.x * self.x - by.y * self.y, y: by.y * self.x + by.x * self.y }
    }

    #[inline(always)]
    pub fn turned_back(self, by: Self) -> Self {
        Self { x: by.dot(self), y: by.cross(self) }
    }
}

impl From<b2Vec2> for Vector {
    #[inline(always)]
    fn from(vector: b2Vec2) -> Self {
        Self { x: vector.x as f64, y: vector.y as f64 }
    }
}

impl From<b2Rot> for Vector {
    #[inline(always)]
    fn from(rotation: b2Rot) -> Self {
        Self { x: rotation.c as f64, y: rotation.s as f64 }
    }
}

impl Add for Vector {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl Sub for Vector {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}

impl Neg for Vector {
    type Output = Self;
    #[inline(always)]
    fn neg(self) -> Self {
        Self { x: -self.x, y: -self.y }
    }
}

impl Mul<f64> for Vector {
    type Output = Self;
    #[inline(always)]
    fn mul(self, scale: f64) -> Self {
        Self { x: scale * self.x, y: scale * self.y }
    }
}
