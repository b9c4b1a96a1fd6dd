//! Improves a pose by Newton's method, until no small change within the limits brings the tip nearer.
//!
//! All that a joint needs to know of those beyond it is how far they move the tip. So the joints can be eliminated one
//! by one, as in differential dynamic programming, and a step takes linear time.

use super::arm::{Arm, Pose};
use crate::{Rotation, Vec2};

const MAX_STEPS: usize = 100;
/// In radians. Longer steps could leap to the other elbow.
const MAX_TURN: f32 = 0.5;
/// Less would be lost in rounding.
const MIN_DAMPING: f32 = 1e-6;

/// A joint's best change is `alone`, plus `response` times the shift that the joints beyond it give the tip.
struct Plan {
    alone: f32,
    response: Vec2,
}

pub fn descend(arm: &Arm, mut pose: Pose) -> Pose {
    let mut damping = 0.01 + pose.miss as f32 / pose.radius;
    for _ in 0..MAX_STEPS {
        if pose.miss < 0.1 * pose.tolerance() {
            break;
        }
        let Some(plans) = plan(arm, &pose, damping) else {
            damping *= 4.0;
            continue;
        };
        let (values, greatest_change) = follow(arm, &pose, &plans);
        let next = arm.pose(values);
        if next.miss < pose.miss && greatest_change <= MAX_TURN {
            (pose, damping) = (next, (damping / 3.0).max(MIN_DAMPING));
        } else if greatest_change < 1e-6 {
            break;
        } else {
            damping *= 4.0;
        }
    }
    pose
}

/// Goes from the base to the tip. Returns `None` if the damping is too weak for there to be a best change.
fn plan(arm: &Arm, pose: &Pose, damping: f32) -> Option<Vec<Plan>> {
    // The derivatives of half the squared miss by a shift of the tip, when the joints so far respond as planned.
    let (mut gradient, mut hessian) = (pose.error, [Vec2::X, Vec2::Y]);
    let mut plans = Vec::with_capacity(arm.links.len());
    for ((link, &value), &rate) in arm.links.iter().zip(&pose.values).zip(&pose.rates) {
        let coupling = hessian[0] * rate.x + hessian[1] * rate.y - gradient.perp() * link.spin();
        let scale = if link.is_hinge { pose.radius } else { 1.0 };
        let (slope, curvature) = (gradient.dot(rate), coupling.dot(rate) + damping * scale * scale);
        let (down, up) = (link.lower - value, link.upper - value);
        let is_stopped = (down == 0.0 && slope >= 0.0) || (up == 0.0 && slope <= 0.0);
        let mut plan = Plan { alone: 0.0, response: Vec2::ZERO };
        if !is_stopped {
            let wanted = (curvature > 0.0).then(|| -slope / curvature)?;
            plan.alone = wanted.clamp(down, up);
            if plan.alone == wanted {
                plan.response = coupling * (-1.0 / curvature);
            }
        }
        gradient += coupling * plan.alone;
        hessian = [hessian[0] + coupling * plan.response.x, hessian[1] + coupling * plan.response.y];
        plans.push(plan);
    }
    Some(plans)
}

/// Goes from the tip to the base. Returns the new values and the greatest change, in radians. A slider's counts as a
/// share of the way that the tip might go.
fn follow(arm: &Arm, pose: &Pose, plans: &[Plan]) -> (Vec<f32>, f32) {
    let (mut values, mut shift, mut greatest) = (pose.values.clone(), Vec2::ZERO, 0.0_f32);
    for (((link, value), &rate), plan) in arm.links.iter().zip(&mut values).zip(&pose.rates).zip(plans).rev() {
        let new = link.within_limits(*value + plan.alone + plan.response.dot(shift));
        let change = new - std::mem::replace(value, new);
        if link.is_hinge {
            let lever = rate.perp() * -link.spin();
            shift = Rotation::from_radians(link.spin() * change) * (lever + shift) - lever;
            greatest = greatest.max(change.abs());
        } else {
            shift += rate * change;
            greatest = greatest.max(change.abs() / (pose.radius + pose.miss as f32));
        }
    }
    (values, greatest)
}
