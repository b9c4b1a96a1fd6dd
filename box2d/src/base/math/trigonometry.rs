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

/// 1 / n!, for Taylor's series.
const INVERSE_FACTORIALS: [f64; 28] = {
    let (mut table, mut n) = ([1.0; 28], 1);
    while n < table.len() {
        table[n] = table[n - 1] / n as f64;
        n += 1;
    }
    table
};

pub fn cos_sin(radians: f32) -> (f32, f32) {
    let x = within_half_a_turn(radians);
    let (mut cos, mut sin, square) = (0.0, 0.0, x * x);
    for terms in INVERSE_FACTORIALS.chunks_exact(2).rev() {
        cos = terms[0] - cos * square;
        sin = terms[1] - sin * square;
    }
    (cos as f32, (sin * x) as f32)
}

fn within_half_a_turn(radians: f32) -> f64 {
    // The `f32` nearest to π is a little more than π, and would read back as -π.
    const NEARLY_PI: f64 = PI - 1e-12;
    if radians.abs() <= std::f32::consts::PI {
        return f64::from(radians).clamp(-NEARLY_PI, NEARLY_PI);
    }
    let without_whole = |turns: f64| turns - turns.round();
    let turns = TURNS_IN_A_RADIAN.iter().map(|piece| without_whole(f64::from(radians) * piece)).sum();
    without_whole(turns) * TAU
}

/// The angle of the direction (x, y), from -π to π.
pub fn angle(x: f32, y: f32) -> f32 {
    exact_angle(x.into(), y.into()) as f32
}

/// The same, before it is rounded.
pub fn exact_angle(x: f64, y: f64) -> f64 {
    let (along, across) = (x.abs(), y.abs());
    let acute = if across <= along { arctangent(across / along) } else { FRAC_PI_2 - arctangent(along / across) };
    let unsigned = if x < 0.0 { PI - acute } else { acute };
    if y < 0.0 { -unsigned } else { unsigned }
}

/// The angle, with as many whole turns added as bring it nearest to `rough`.
pub fn nearest_turn(angle: f64, rough: f64) -> f64 {
    if (rough - angle).abs() <= PI { angle } else { angle + TAU * ((rough - angle) / TAU).round() }
}

/// For a slope from 0 to 1. The series converges quickly for half the angle.
fn arctangent(slope: f64) -> f64 {
    let half = slope / (1.0 + (1.0 + slope * slope).sqrt());
    2.0 * half * (0..13).rev().fold(0.0, |rest, k| 1.0 / f64::from(2 * k + 1) - half * half * rest)
}
