//! Every number passes one of these checks on its way into the engine.

use crate::base::error::{Error, OrPanic, Result};
use crate::base::limits::{MAX_CAST, MAX_LOCAL, MAX_POSITION, MAX_SUB_STEPS, MIN_SIZE};
use crate::base::math::{Aabb, Position, Rotation, Transform, Vec2};

/// Farther out than any shape or cast reaches, in metres.
const FAR: f64 = 2e12;

/// The values that a number may take. NaN is never one. Checks borrow it, or each would copy it for its message.
#[derive(Clone, Copy)]
pub struct Range {
    min: f32,
    max: f32,
    or_zero: bool,
}

pub const FINITE: Range = Range::new(f32::MIN, f32::MAX);
pub const NON_NEGATIVE: Range = Range::new(0.0, f32::MAX);
pub const POSITIVE: Range = Range::new(1e-9, f32::MAX);
pub const FRACTION: Range = Range::new(0.0, 1.0);
pub const LOCAL: Range = Range::new(-MAX_LOCAL, MAX_LOCAL);
/// For points that follow from local ones and may lie beyond them: ghost points and centres of mass.
pub const DERIVED_LOCAL: Range = Range::new(-4.0 * MAX_LOCAL, 4.0 * MAX_LOCAL);
pub const SIZE: Range = Range::new(MIN_SIZE, MAX_LOCAL);
pub const REACH: Range = Range::new(-MAX_CAST, MAX_CAST);
pub const DISTANCE: Range = Range::new(0.0, MAX_CAST);
// The engine divides by these three.
pub const TIME_STEP: Range = Range::new(1e-9, 1e3).or_zero();
pub const DENSITY: Range = Range::new(1e-9, 1e9).or_zero();
pub const MASS: Range = Range::new(1e-30, f32::MAX).or_zero();

impl Range {
    pub const fn new(min: f32, max: f32) -> Self {
        Self { min, max, or_zero: false }
    }

    pub const fn or_zero(self) -> Self {
        Self { or_zero: true, ..self }
    }

    #[inline]
    pub fn contains(&self, value: f32) -> bool {
        (self.min <= value) & (value <= self.max) | (self.or_zero & (value == 0.0))
    }

    /// The allowed value that is nearest to one which follows from others. NaN counts as zero.
    #[cfg(feature = "serde")]
    pub fn nearest(&self, value: f32) -> f32 {
        let value = if value.is_nan() { 0.0 } else { value };
        if self.contains(value) { value } else { value.clamp(self.min, self.max) }
    }

    #[inline]
    pub fn check(&self, field: &str, value: f32) -> Result<f32> {
        if self.contains(value) { Ok(value) } else { Err(self.refuse(field, value)) }
    }

    #[inline]
    pub fn check_vec(&self, field: &str, value: impl Into<Vec2>) -> Result<Vec2> {
        let Vec2 { x, y } = value.into();
        if self.contains(x) & self.contains(y) { Ok(Vec2 { x, y }) } else { Err(self.refuse(field, (x, y))) }
    }

    pub fn check_frame(&self, field: &str, frame: Transform) -> Result<Transform> {
        Ok(Transform::new(self.check_vec(field, frame.translation)?, rotation(field, frame.rotation)?))
    }

    pub fn check_interval(&self, field: &str, lower: f32, upper: f32) -> Result<()> {
        if self.check(field, lower)? > self.check(field, upper)? {
            return Err(invalid!("`{field}` is ({lower:?}, {upper:?}), but the first must not exceed the second"));
        }
        Ok(())
    }

    #[inline]
    #[track_caller]
    pub fn expect(&self, field: &str, value: f32) -> f32 {
        self.check(field, value).or_panic()
    }

    #[inline]
    #[track_caller]
    pub fn expect_vec(&self, field: &str, value: impl Into<Vec2>) -> Vec2 {
        // Not through `check_vec`: its `Result` goes by way of the stack, which doubled the cost of a setter.
        let value = value.into();
        if !(self.contains(value.x) & self.contains(value.y)) {
            self.refuse_by_panic(field, value);
        }
        value
    }

    #[cold]
    #[track_caller]
    fn refuse_by_panic(&self, field: &str, Vec2 { x, y }: Vec2) -> ! {
        panic!("{}", self.refuse(field, (x, y)))
    }

    #[cold]
    fn refuse(&self, field: &str, value: impl std::fmt::Debug) -> Error {
        let allowed = match (self.min, self.max) {
            (f32::MIN, f32::MAX) => "finite".to_owned(),
            (min, f32::MAX) => format!("finite and at least {min:?}"),
            (min, max) => format!("from {min:?} to {max:?}"),
        };
        invalid!("`{field}` is {value:?}, but must be {}{allowed}", if self.or_zero { "zero, or " } else { "" })
    }
}

/// A place where a body may be.
#[inline]
pub fn position(field: &str, position: Position) -> Result<Position> {
    if position.is_valid() {
        return Ok(position);
    }
    let wider = if box2d_sys::DOUBLE_PRECISION { "" } else { " (1e12 m with the feature `double-precision`)" };
    let Position { x, y } = position;
    Err(invalid!("`{field}` is ({x:?}, {y:?}), but must be within {MAX_POSITION:e} m of the origin{wider}"))
}

/// What to measure a box near this point from, so that the engine can hold both.
#[inline]
pub fn box_origin(point: Position) -> Position {
    if box2d_sys::DOUBLE_PRECISION { point } else { Position::ORIGIN }
}

/// Any finite point, brought in to where the engine's arithmetic holds.
#[inline]
pub fn point(field: &str, Position { x, y }: Position) -> Result<Position> {
    if x.is_finite() && y.is_finite() {
        Ok(Position::new(x.clamp(-FAR, FAR), y.clamp(-FAR, FAR)))
    } else {
        Err(invalid!("`{field}` is ({x:?}, {y:?}), but must be finite"))
    }
}

#[inline]
#[track_caller]
pub fn expect_point(field: &str, position: Position) -> Position {
    point(field, position).or_panic()
}

#[inline]
#[track_caller]
pub fn expect_cast(origin: Position, translation: impl Into<Vec2>) -> (Position, Vec2) {
    (expect_point("origin", origin), REACH.expect_vec("translation", translation))
}

/// A box relative to `origin`, as one relative to `frame` that holds it.
#[track_caller]
pub fn expect_box_in(frame: Position, field: &str, origin: Position, aabb: Aabb) -> Aabb {
    point("origin", origin).or_panic();
    assert!(aabb.is_valid(), "`{field}` is {aabb:?}, but must be finite, with `lower` not above `upper`");
    let corner = |offset: Vec2, outward: fn(f32) -> f32| {
        let Position { x, y } = origin.translated(-frame.x, -frame.y) + offset;
        [x, y].map(|exact| outward(exact.clamp(-FAR, FAR) as f32))
    };
    Aabb::new(corner(aabb.lower, f32::next_down), corner(aabb.upper, f32::next_up))
}

#[inline]
pub fn rotation(field: &str, rotation: Rotation) -> Result<Rotation> {
    if rotation.is_valid() { Ok(rotation) } else { Err(invalid!("`{field}` has a rotation that is not a number")) }
}

/// A direction, as the turn that takes the x axis to it.
pub fn direction(field: &str, direction: Vec2) -> Result<Rotation> {
    Rotation::from_direction(direction)
        .ok_or_else(|| invalid!("`{field}` is {direction:?}, but must be finite and not zero"))
}

pub fn count(what: &'static str, count: usize, limit: usize) -> Result<()> {
    if count <= limit { Ok(()) } else { Err(Error::TooMany { what, limit }) }
}

pub fn step(dt: f32, sub_steps: u32) -> Result<()> {
    if !(1..=MAX_SUB_STEPS).contains(&sub_steps) {
        return Err(invalid!("`sub_steps` is {sub_steps}, but must be from 1 to {MAX_SUB_STEPS}"));
    }
    TIME_STEP.check("dt", dt).map(drop)
}
