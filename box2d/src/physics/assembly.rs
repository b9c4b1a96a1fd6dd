//! Keeps joints that are coming apart from making energy, and the cap on their bodies' speed from eating momentum.

use crate::base::Vec2;
use crate::raw::Assembly;
use crate::raw::c::{B2X_SANE_SPEED, b2Vec2, b2xPart};
use std::f32::consts::FRAC_PI_4;

/// Energy that grows by this factor in a step is a blow-up's, and none of it is worth keeping.
const BLOW_UP: f64 = 1.5;

/// Corrects the velocities that a step has left the parts with, and tells whether the joints' impulses are void.
pub fn calm(assembly: Assembly) -> bool {
    let Assembly { parts, outside_speed, dt, is_held } = assembly;
    let size = parts.iter().map(|part| part.reach).fold(0.0, f32::max);
    // The joints of a fast rotor stretch, but by less than this.
    let is_torn = parts.iter().any(|part| part.gap > size);
    let mass: f32 = parts.iter().map(|part| part.mass).sum();
    let mean = |of: fn(&b2xPart) -> b2Vec2| {
        parts.iter().fold(Vec2::ZERO, |sum, part| sum + Vec2::from_raw(of(part)) * (part.mass / mass))
    };
    let (now, earlier) = (mean(|part| part.velocity), mean(|part| part.earlierVelocity));
    let sane = B2X_SANE_SPEED as f32;

    let mut common = now + mean(|part| part.cutOff);
    if is_held {
        // A blow-up that pushes against something makes momentum too.
        let most = earlier.length().max(sane).max(outside_speed).max(if is_torn { 0.0 } else { now.length() });
        common = common * (most / common.length()).min(1.0);
    }

    let mut kept = 1.0;
    if is_torn {
        let had: f64 = parts.iter().map(|part| energy(part, part.earlierVelocity, part.earlierSpin, earlier)).sum();
        let has: f64 = parts.iter().map(|part| energy(part, part.velocity, part.spin, now)).sum();
        let most = had.max(0.5 * f64::from(mass) * f64::from(sane * sane));
        kept = if has > BLOW_UP * most { 0.0 } else { (most / has).sqrt().min(1.0) as f32 };
        // The solver's last pass comes after its cap, and would raise the next step's.
        for part in parts.iter_mut() {
            let most = part.earlierSpin.abs().max(FRAC_PI_4 / dt);
            part.spin = part.spin.max(-most).min(most);
        }
    }

    if (common != now || kept < 1.0) && common.length().is_finite() {
        for part in parts.iter_mut() {
            part.velocity = (common + (Vec2::from_raw(part.velocity) - now) * kept).raw();
            part.spin *= kept;
        }
    }
    // Joints wind up against the cap.
    kept < 1.0 || (is_torn && parts.iter().any(|part| Vec2::from_raw(part.cutOff) != Vec2::ZERO))
}

/// The kinetic energy of a part, as seen from a frame that moves.
fn energy(part: &b2xPart, velocity: b2Vec2, spin: f32, frame: Vec2) -> f64 {
    let Vec2 { x, y } = Vec2::from_raw(velocity) - frame;
    let [x, y, spin, mass, inertia] = [x, y, spin, part.mass, part.inertia].map(f64::from);
    0.5 * (mass * (x * x + y * y) + inertia * spin * spin)
}
