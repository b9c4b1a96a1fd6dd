//! Sines and arctangents from exactly rounded operations alone. Those of the standard library differ by platform.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

/// 1 / 2π as a sum, 28 bits at a time. An `f32` times a piece is exact, so whole turns drop out of any angle exactly.
const TURNS_IN_A_RADIAN: [f64; 6] = [
    0.15915494039654732,
    2.6953480142255515e-09,
    4.038449450981451e-18,
    1.9241762118391763e-26,
    4.1707168783816406e-35,
    3.8770419007437455e-43,
];

pub fn cos_sin(radians: f32) -> (f32, f32) {
    let without_whole = |turns: f64| turns - turns.round();
    let turns = TURNS_IN_A_RADIAN.iter().map(|piece| without_whole(f64::from(radians) * piece)).sum();
    let x = without_whole(turns) * TAU;
    // Taylor's series, from its far end.
    let (mut cos, mut sin) = (1.0, 1.0);
    for n in (1..=13).rev().map(|k| f64::from(2 * k)) {
        cos = 1.0 - cos * x * x / ((n - 1.0) * n);
        sin = 1.0 - sin * x * x / (n * (n + 1.0));
    }
    (cos as f32, (sin * x) as f32)
}

/// Bhaskara's approximations, rounded at each step as the engine's are.
pub fn rough_cos_sin(radians: f32) -> (f32, f32) {
    use std::f32::consts::PI;
    let cos_near_zero = |x: f32| (PI * PI - 4.0 * (x * x)) / (PI * PI + x * x);
    let sin_below_pi = |x: f32| 16.0 * x * (PI - x) / (5.0 * (PI * PI) - 4.0 * x * (PI - x));
    let x = remainder(radians, 2.0 * PI);
    let cos = if x.abs() > 0.5 * PI { -cos_near_zero(x - PI.copysign(x)) } else { cos_near_zero(x) };
    (cos, if x < 0.0 { -sin_below_pi(x + PI) } else { sin_below_pi(x) })
}

/// What is left of `x` after the nearest multiple of `period`. It is exact.
fn remainder(x: f32, period: f32) -> f32 {
    // Two periods at a time, so that a tie still goes to the even multiple.
    let (within_two, period) = (f64::from(x % (2.0 * period)), f64::from(period));
    let rest = (within_two - (within_two / period).round_ties_even() * period) as f32;
    if rest == 0.0 { rest.copysign(x) } else { rest }
}

/// The angle of the direction (x, y), from -π to π.
pub fn angle(x: f32, y: f32) -> f32 {
    let (along, across) = (f64::from(x.abs()), f64::from(y.abs()));
    let acute = if across <= along { arctangent(across / along) } else { FRAC_PI_2 - arctangent(along / across) };
    let unsigned = if x < 0.0 { PI - acute } else { acute } as f32;
    if y < 0.0 { -unsigned } else { unsigned }
}

/// For a slope from 0 to 1. The series converges quickly for half the angle.
fn arctangent(slope: f64) -> f64 {
    let half = slope / (1.0 + (1.0 + slope * slope).sqrt());
    2.0 * half * (0..13).rev().fold(0.0, |rest, k| 1.0 / f64::from(2 * k + 1) - half * half * rest)
}
