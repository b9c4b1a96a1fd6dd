//! What the headers define inline, and so has no symbol. Each rounds exactly as its C twin does.
// `b2Pos` holds `f32` or `f64` as the feature says, so one of the two builds converts for nothing.
#![allow(clippy::useless_conversion, clippy::unnecessary_cast)]

use crate::bindings::*;

/// Half a turn, in radians.
pub const B2_PI: f32 = std::f32::consts::PI;
/// The collision tolerance, in metres, at the default length unit.
pub const B2_LINEAR_SLOP: f32 = 0.005;
/// How far from the origin a body may be, in metres, at the default length unit.
pub const B2_HUGE: f32 = if crate::DOUBLE_PRECISION { 1.0e9 } else { 1.0e5 };
/// The category of a shape that names none.
pub const B2_DEFAULT_CATEGORY_BITS: u64 = 1;
/// The mask that accepts every category.
pub const B2_DEFAULT_MASK_BITS: u64 = u64::MAX;
/// The zero vector.
pub const b2Vec2_zero: b2Vec2 = b2Vec2 { x: 0.0, y: 0.0 };
/// The world's origin.
pub const b2Pos_zero: b2Pos = b2Pos { x: 0.0, y: 0.0 };
/// No rotation.
pub const b2Rot_identity: b2Rot = b2Rot { c: 1.0, s: 0.0 };
/// No translation and no rotation.
pub const b2Transform_identity: b2Transform = b2Transform { p: b2Vec2_zero, q: b2Rot_identity };
/// The pose at the world's origin.
pub const b2WorldTransform_identity: b2WorldTransform = b2WorldTransform { p: b2Pos_zero, q: b2Rot_identity };

/// `a + b`.
#[inline]
pub fn b2Add(a: b2Vec2, b: b2Vec2) -> b2Vec2 {
    b2Vec2 { x: a.x + b.x, y: a.y + b.y }
}

/// `a - b`.
#[inline]
pub fn b2Sub(a: b2Vec2, b: b2Vec2) -> b2Vec2 {
    b2Vec2 { x: a.x - b.x, y: a.y - b.y }
}

/// `v` times a number.
#[inline]
pub fn b2MulSV(scale: f32, v: b2Vec2) -> b2Vec2 {
    b2Vec2 { x: scale * v.x, y: scale * v.y }
}

/// The dot product.
#[inline]
pub fn b2Dot(a: b2Vec2, b: b2Vec2) -> f32 {
    a.x * b.x + a.y * b.y
}

/// The cross product, positive when `b` is counter-clockwise of `a`.
#[inline]
pub fn b2Cross(a: b2Vec2, b: b2Vec2) -> f32 {
    a.x * b.y - a.y * b.x
}

/// The length of `v`.
#[inline]
pub fn b2Length(v: b2Vec2) -> f32 {
    b2Dot(v, v).sqrt()
}

/// `v` at unit length, or zero if it is too short to have a direction.
#[inline]
pub fn b2Normalize(v: b2Vec2) -> b2Vec2 {
    let length = b2Length(v);
    if length < f32::EPSILON { b2Vec2_zero } else { b2MulSV(1.0 / length, v) }
}

/// The rotation by an angle in radians, from the engine's portable approximations.
#[inline]
pub fn b2MakeRot(radians: f32) -> b2Rot {
    // SAFETY: a pure function of any float.
    let b2CosSin { cosine, sine } = unsafe { b2ComputeCosSin(radians) };
    b2Rot { c: cosine, s: sine }
}

/// The angle of `q`, in radians from -π to π.
#[inline]
pub fn b2Rot_GetAngle(q: b2Rot) -> f32 {
    // SAFETY: a pure function of any two floats.
    unsafe { b2Atan2(q.s, q.c) }
}

/// `q` scaled back onto the unit circle.
#[inline]
pub fn b2NormalizeRot(q: b2Rot) -> b2Rot {
    let length = (q.s * q.s + q.c * q.c).sqrt();
    let scale = if length > 0.0 { 1.0 / length } else { 0.0 };
    b2Rot { c: q.c * scale, s: q.s * scale }
}

/// The sum of two rotations.
#[inline]
pub fn b2MulRot(a: b2Rot, b: b2Rot) -> b2Rot {
    let b2Vec2 { x, y } = b2RotateVector(a, b2Vec2 { x: b.c, y: b.s });
    b2Rot { c: x, s: y }
}

/// The rotation from `a` to `b`.
#[inline]
pub fn b2InvMulRot(a: b2Rot, b: b2Rot) -> b2Rot {
    b2MulRot(b2Rot { c: a.c, s: -a.s }, b)
}

/// `v` turned by `q`.
#[inline]
pub fn b2RotateVector(q: b2Rot, v: b2Vec2) -> b2Vec2 {
    b2Vec2 { x: q.c * v.x - q.s * v.y, y: q.s * v.x + q.c * v.y }
}

/// `v` turned back by `q`.
#[inline]
pub fn b2InvRotateVector(q: b2Rot, v: b2Vec2) -> b2Vec2 {
    b2RotateVector(b2Rot { c: q.c, s: -q.s }, v)
}

/// A point of the frame `t`, in the frame around it.
#[inline]
pub fn b2TransformPoint(t: b2Transform, point: b2Vec2) -> b2Vec2 {
    b2Add(b2RotateVector(t.q, point), t.p)
}

/// A point of the frame around `t`, in `t`.
#[inline]
pub fn b2InvTransformPoint(t: b2Transform, point: b2Vec2) -> b2Vec2 {
    b2InvRotateVector(t.q, b2Sub(point, t.p))
}

/// The offset from `b` to `a`, subtracted at full precision.
#[inline]
pub fn b2SubPos(a: b2Pos, b: b2Pos) -> b2Vec2 {
    b2Vec2 { x: (a.x - b.x) as f32, y: (a.y - b.y) as f32 }
}

/// `position` moved by `offset`.
#[inline]
pub fn b2OffsetPos(position: b2Pos, offset: b2Vec2) -> b2Pos {
    let wide = b2Pos { x: offset.x.into(), y: offset.y.into() };
    b2Pos { x: position.x + wide.x, y: position.y + wide.y }
}

/// A point of the pose `t`, in the world.
#[inline]
pub fn b2TransformWorldPoint(t: b2WorldTransform, point: b2Vec2) -> b2Pos {
    b2OffsetPos(t.p, b2RotateVector(t.q, point))
}

/// A world position, in the frame of the pose `t`.
#[inline]
pub fn b2InvTransformWorldPoint(t: b2WorldTransform, position: b2Pos) -> b2Vec2 {
    b2InvRotateVector(t.q, b2SubPos(position, t.p))
}
