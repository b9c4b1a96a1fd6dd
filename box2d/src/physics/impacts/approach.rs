//! When two shapes meet. Time is advanced by as much as they surely need to close the gap between them.

use super::flight::{Flight, Motion};
use crate::base::Vec2;
use crate::raw::{ImpactStep, c};

/// In metres: shapes that are this near have met.
pub const MET: f32 = 5e-5;
/// In metres. Shapes that will not bounce may be left to the solver once they have only this far to slide.
const LAST_SLIDE: f32 = 1e-3;
/// In radians: how far a body may turn before its nearest points are looked for again.
const MOST_TURN: f32 = 0.3;
/// Enough for a box that turns five times in a step.
const MOST_ROUNDS: usize = 512;
/// Enough for anything but a whirl. Further rounds come out of the step's spare ones.
const OWN_ROUNDS: usize = 48;
pub const SPARE_ROUNDS: usize = 16_384;

#[derive(Clone, Copy)]
pub struct Meeting {
    pub time: f32,
    pub gap: c::b2xGap,
}

pub fn points_of(gap: &c::b2xGap) -> &[c::b2xGapPoint] {
    &gap.points[..gap.pointCount as usize]
}

/// In m/s.
pub fn closing_speed(gap: &c::b2xGap, point: &c::b2xGapPoint, [a, b]: [Motion; 2]) -> f32 {
    (a.at(Vec2::from_raw(point.arms[0])) - b.at(Vec2::from_raw(point.arms[1]))).dot(Vec2::from_raw(gap.normal))
}

/// When a distance is used up at this speed and acceleration, if ever.
fn time_to_cover(distance: f32, speed: f32, acceleration: f32) -> f32 {
    let final_speed = (speed * speed + 2.0 * acceleration * distance).sqrt();
    match speed > 0.0 {
        true => 2.0 * distance / (speed + final_speed),
        false if acceleration > 0.0 => (final_speed - speed) / acceleration,
        false => f32::INFINITY,
    }
}

/// The first meeting from `time` to the end of the step. Unless it is to be exact, it may be a moment before.
pub fn first_meeting(
    step: &ImpactStep,
    shapes: [i32; 2],
    flights: [&Flight; 2],
    mut time: f32,
    is_exact: bool,
    spare_rounds: &mut usize,
) -> Option<Meeting> {
    let [a, b] = Flight::between(flights);
    let mut rounds = 0;
    loop {
        let gap = step.gap(shapes[0], shapes[1], &a.travel(time), &b.travel(time));
        let (normal, motions) = (Vec2::from_raw(gap.normal), [a.motion(time), b.motion(time)]);
        let velocity = motions[0].velocity - motions[1].velocity;
        let pressing = (a.acceleration() - b.acceleration()).dot(normal).max(0.0);
        // A round shape is the same however it turns.
        let spins = [0, 1].map(|side| if gap.swings[side] > MET { motions[side].spin.abs() } else { 0.0 });
        let swinging = spins[0] * gap.swings[0] + spins[1] * gap.swings[1];

        let mut wait = f32::INFINITY;
        if gap.isFar {
            wait = time_to_cover(gap.points[0].separation, velocity.dot(normal) + swinging, pressing);
        } else {
            let spin = spins[0].max(spins[1]);
            let bending = pressing + spin * (swinging + 2.0 * velocity.length());
            for point in points_of(&gap) {
                let closing = closing_speed(&gap, point, motions);
                if point.separation < MET && closing > 0.0 {
                    return Some(Meeting { time, gap });
                }
                wait = wait.min(time_to_cover(point.separation.max(0.0), closing, bending));
            }
            if !is_exact && time + wait <= step.dt && (velocity.cross(normal).abs() + swinging) * wait < LAST_SLIDE {
                return Some(Meeting { time, gap });
            }
            if gap.pointCount > 0 {
                wait = wait.min(MOST_TURN / spin);
            }
        }

        rounds += 1;
        let is_grazing = points_of(&gap).iter().any(|point| point.separation < MET);
        let next = time + if is_grazing { wait.max(step.dt / 32.0) } else { wait };
        if !(time..=step.dt).contains(&next) {
            return None;
        }
        if rounds == MOST_ROUNDS || (rounds > OWN_ROUNDS && *spare_rounds == 0) {
            return Some(Meeting { time, gap });
        }
        *spare_rounds -= usize::from(rounds > OWN_ROUNDS);
        time = next;
    }
}
