//! The solver passes a blow through a light body only bit by bit. If that body cannot give way, the heavy one sinks in and
//! springs back, so such a meeting is solved at once, as a bounce is.

use super::{NONE, flight::Flight};
use crate::raw::{ImpactStep, c};

const MASS_RATIO: f32 = 2.0;
/// For a body that is joined only to dynamic ones, as a limb is.
const LIMB_MASS_RATIO: f32 = 8.0;
/// In m/s.
const LEAST_SPEED: f32 = 1.0;

/// Whether one body runs into a much lighter one that something else may hold.
pub fn is_crush(step: &ImpactStep, pair: &c::b2xPair, [a, b]: [&Flight; 2]) -> bool {
    let (light, heavy) = if a.start.inverseMass.x > b.start.inverseMass.x { (a, b) } else { (b, a) };
    !pair.isLoaded
        && heavy.start.isDynamic
        && light.start.inverseMass.x > MASS_RATIO * heavy.start.inverseMass.x
        && (a.motion(0.0).velocity - b.motion(0.0).velocity).length() > LEAST_SPEED
        && match light.start.firstJoint {
            NONE => touches_another(step, light.body, heavy.body),
            _ => light.start.inverseMass.x > LIMB_MASS_RATIO * heavy.start.inverseMass.x || is_pinned(step, light),
        }
}

fn is_pinned(step: &ImpactStep, flight: &Flight) -> bool {
    let mut key = flight.start.firstJoint;
    while key != NONE {
        let (joint, side) = (step.joint_rows(key >> 1), key as usize & 1);
        if joint.rowCount > 0 && !step.flight(joint.bodies[1 - side], step.dt).isDynamic {
            return true;
        }
        key = joint.nextJoints[side];
    }
    false
}

fn touches_another(step: &ImpactStep, body: i32, besides: i32) -> bool {
    let mut key = step.first_contact(body);
    while key != NONE {
        let pair = step.pair(key >> 1);
        if pair.isTouching && !pair.bodies.contains(&besides) {
            return true;
        }
        key = pair.nextContacts[key as usize & 1];
    }
    false
}
