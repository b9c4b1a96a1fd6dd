//! The values that joints take, in definitions and setters alike.

use crate::check::{NON_NEGATIVE, Range};
use crate::error::Result;
use box2d_sys as sys;

const MAX_ANGLE: f32 = 0.99 * sys::B2_PI;
pub const ANGLE_LIMIT: Range = Range::new(-MAX_ANGLE, MAX_ANGLE);
pub const LENGTH: Range = Range::new(0.0, sys::B2_HUGE);

/// Checks a frequency and a damping ratio.
pub fn check_spring(field: &str, (hertz, damping_ratio): (f32, f32)) -> Result<(f32, f32)> {
    NON_NEGATIVE.check_vec(field, [hertz, damping_ratio]).map(|_| (hertz, damping_ratio))
}
