//! A descent can end short of the target, against a limit or with the arm straight. This starts more of them, ever
//! farther from the present pose.

use super::arm::{Arm, Link, Pose};
use super::descent::descend;
use crate::limits::MAX_LOCAL;
use Start::{Near, Zero};
use std::f32::consts::{PI, TAU};

/// Where a round of descents starts.
#[derive(Clone, Copy)]
enum Start {
    /// Within so many radians of the present pose.
    Near(f32),
    /// With each joint at zero. That is usually straight, so it undoes a loop that pulling would only tighten.
    Zero,
}

/// Each round, with its number of descents. The search ends after the first that cannot be bettered.
const ROUNDS: [(Start, usize); 7] =
    [(Near(0.0), 1), (Near(0.05), 2), (Near(1.0), 4), (Zero, 1), (Near(TAU), 8), (Near(TAU), 16), (Near(TAU), 32)];

pub fn best_pose(arm: &Arm) -> Pose {
    let present = arm.pose(arm.links.iter().map(|link| link.within_limits(link.present)).collect());
    // A slide of this many metres weighs as much as a turn of one radian.
    let metres = (present.radius + present.miss as f32).min(MAX_LOCAL);
    let unit = |link: &Link| if link.is_hinge { 1.0 } else { metres };
    let (mut dice, mut poses, possible) = (Dice(0), Vec::new(), arm.least_miss());
    for (round, count) in ROUNDS {
        for _ in 0..count {
            let start = |(link, &value): (&Link, &f32)| {
                let Near(spread) = round else { return link.within_limits(0.0) };
                // Half of the rolls give an end of the range, since the hardest places to reach need joints at their limits.
                let (reach, share) = (spread * unit(link), dice.roll());
                let (low, high) = (link.within_limits(value - reach), link.within_limits(value + reach));
                link.within_limits(low + (high - low) * (2.0 * share - 0.5))
            };
            poses.push(descend(arm, arm.pose(arm.links.iter().zip(&present.values).map(start).collect())));
        }
        if poses.iter().any(|pose| pose.miss < possible + pose.tolerance()) {
            break;
        }
    }

    let least = poses.iter().map(|pose| pose.miss).fold(f64::INFINITY, f64::min);
    let unwound = |pose: &Pose| arm.links.iter().zip(&pose.values).map(|(link, &value)| unwind(link, value)).collect();
    let distance = |values: &Vec<f32>| -> f32 {
        let changes = arm.links.iter().zip(values).map(|(link, value)| (value - link.present) / unit(link));
        changes.map(|change| change * change).sum()
    };
    let best = poses.iter().filter(|pose| pose.miss < least + pose.tolerance()).map(unwound);
    best.min_by(|a, b| distance(a).total_cmp(&distance(b))).map_or(present, |values| arm.pose(values))
}

/// Takes off the whole turns that a hinge need not make.
fn unwind(link: &Link, value: f32) -> f32 {
    let goal = link.within_limits(link.present);
    if !link.is_hinge || (value - goal).abs() <= PI {
        return value;
    }
    let nearest = value + TAU * ((goal - value) / TAU).round();
    let allowed = |other: &f32| (link.lower..=link.upper).contains(other);
    [nearest, nearest + TAU.copysign(value - goal)].into_iter().find(allowed).unwrap_or(value)
}

/// A linear congruential generator, so that the same question always gets the same answer.
struct Dice(u32);

impl Dice {
    /// From 0 to 1.
    fn roll(&mut self) -> f32 {
        self.0 = self.0.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        self.0 as f32 / u32::MAX as f32
    }
}
