//! Refuses bad arguments, in the words that the rest of the crate uses.

use crate::{Error, Position, Result, Vec2, limits::MAX_POSITION};
use std::{fmt::Debug, ops::RangeInclusive};

pub fn number(field: &str, value: f32, range: RangeInclusive<f32>) -> Result<f32> {
    if range.contains(&value) { Ok(value) } else { Err(refuse(field, value, "", range)) }
}

pub fn number_or_zero(field: &str, value: f32, range: RangeInclusive<f32>) -> Result<f32> {
    if value == 0.0 || range.contains(&value) { Ok(value) } else { Err(refuse(field, value, "zero, or ", range)) }
}

pub fn vector(field: &str, value: impl Into<Vec2>, range: RangeInclusive<f32>) -> Result<Vec2> {
    let Vec2 { x, y } = value.into();
    if range.contains(&x) && range.contains(&y) { Ok(Vec2 { x, y }) } else { Err(refuse(field, (x, y), "", range)) }
}

pub fn finite(field: &str, Position { x, y }: Position) -> Result<()> {
    if x.is_finite() && y.is_finite() {
        Ok(())
    } else {
        Err(invalid!("`{field}` is ({x:?}, {y:?}), but must be finite"))
    }
}

/// A place where a body may be.
pub fn position(field: &str, position: Position) -> Result<()> {
    if position.is_valid() {
        return Ok(());
    }
    let wider = if crate::DOUBLE_PRECISION { "" } else { " (1e12 m with the feature `double-precision`)" };
    let Position { x, y } = position;
    Err(invalid!("`{field}` is ({x:?}, {y:?}), but must be within {MAX_POSITION:e} m of the origin{wider}"))
}

pub fn count(what: &'static str, count: usize, limit: usize) -> Result<()> {
    if count <= limit { Ok(()) } else { Err(Error::too_many(what, limit)) }
}

fn refuse(field: &str, value: impl Debug, prefix: &str, range: RangeInclusive<f32>) -> Error {
    match range.into_inner() {
        (min, f32::MAX) => invalid!("`{field}` is {value:?}, but must be {prefix}finite and at least {min:?}"),
        (min, max) => invalid!("`{field}` is {value:?}, but must be {prefix}from {min:?} to {max:?}"),
    }
}
