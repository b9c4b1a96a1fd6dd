//! Tells bodies that have come to rest from those that are only slow.

use crate::base::Vec2;
use crate::raw::{SlowIsland, c::b2xSlowBody};
use std::ops::Range;

/// In m/s. A game that raises a body's threshold above this has asked for it to be stopped.
pub const SLEEP_THRESHOLD: f32 = 0.05;
/// A heap of this many bodies never stops trembling, and may sleep right below the threshold. Fewer must be as much stiller.
const HEAP: f32 = 50.0;
/// The share of a belt's or a motor's speed under which what it drives counts as stalled.
const STALLED: f32 = 0.1;
/// The share of the threshold at which a heap may still be sinking together.
const SETTLING: f32 = 0.1;
/// In m/s: the noise of rounding. Nothing else will ever stop what drifts freely.
const ADRIFT: f32 = 1e-6;
/// In seconds. A motion is at a turning point, and not at rest, if it would pass its tolerance again this soon.
const TURNING_TIME: f32 = 0.2;
/// In seconds. A damped motion may be cut short once it has no farther to go than this long at the threshold.
const COASTING_TIME: f32 = 1.0;
/// In m/s. Under this, a gain of speed may be rounding.
const STIRRING: f32 = 1e-5;
/// In seconds: how long a steady pull takes to double the speed of what is setting off. That is as long as it has acted,
/// and an island is judged only after half a second. What gains speed faster is swaying.
const DOUBLING_TIME: Range<f32> = 0.4..100.0;

/// A velocity, in m/s, at the end of a step and at its start.
#[derive(Clone, Copy, Default)]
struct Motion {
    now: Vec2,
    earlier: Vec2,
}

/// What a motion is measured against.
#[derive(Clone, Copy)]
struct Standard {
    /// In m/s.
    tolerance: f32,
    /// The body's sleep threshold, in m/s.
    threshold: f32,
    /// In 1/s.
    damping: f32,
    dt: f32,
}

impl Motion {
    /// A body's travel, and its spin as the speed of its farthest point.
    fn both_of(body: &b2xSlowBody) -> [Self; 2] {
        let rim = |spin: f32| Vec2::new(spin * body.reach, 0.0);
        [
            Self { now: Vec2::from_raw(body.velocity), earlier: Vec2::from_raw(body.earlierVelocity) },
            Self { now: rim(body.spin), earlier: rim(body.earlierSpin) },
        ]
    }

    fn is_over(self, standard: Standard) -> bool {
        self.is_still(standard) || self.is_dying_away(standard)
    }

    fn is_still(self, Standard { tolerance, dt, .. }: Standard) -> bool {
        self.now.length() <= tolerance && (self.now - self.earlier).length() * TURNING_TIME <= tolerance * dt
    }

    /// Whether it is slowing down so fast that it will soon be over, or turn round.
    fn is_unsteady(self, dt: f32) -> bool {
        (self.earlier.length() - self.now.length()) * COASTING_TIME >= self.now.length() * dt
    }

    /// Whether damping, and no force that would outlast the motion, is about to end it.
    fn is_dying_away(self, Standard { threshold, damping, dt, .. }: Standard) -> bool {
        let speed = self.now.length();
        let (lost, change) = (self.earlier.length() - speed, (self.now - self.earlier).length());
        // The rate at which it slows is `lost / (speed * dt)`, and it has `speed / rate` still to go.
        let is_from_damping = change <= 1.25 * self.earlier.length() * damping * dt;
        is_from_damping && speed * speed * dt <= lost * threshold * COASTING_TIME
    }
}

/// Whether sleep would leave the bodies where they are going to stay anyway.
pub fn stays_at_rest(island: &SlowIsland) -> bool {
    let standard = |body: &b2xSlowBody, tolerance| Standard {
        tolerance,
        threshold: body.threshold,
        damping: body.damping,
        dt: island.dt,
    };
    // Far from the origin, what lies flat trembles between two positions, and cannot move as slowly as that.
    let is_lost_in_rounding = |body: &b2xSlowBody| {
        let is_lost = |motion: &Motion| motion.now.length() * island.dt <= 0.5 * body.grain;
        island.is_held && island.drive.is_none() && Motion::both_of(body).iter().all(is_lost)
    };
    let is_at_rest = |body: &b2xSlowBody| {
        if body.isKinematic {
            return Vec2::from_raw(body.velocity) == Vec2::ZERO && (body.spin * island.dt).abs() < f32::EPSILON;
        }
        let tolerance = match island.drive {
            Some(drive) => (body.threshold / HEAP).min(STALLED * drive),
            None if island.bodies.len() as f32 >= HEAP => return true,
            None => body.threshold * island.bodies.len() as f32 / HEAP,
        };
        is_told_to_stop(body)
            || is_lost_in_rounding(body)
            || Motion::both_of(body).iter().all(|it| it.is_over(standard(body, tolerance)))
    };
    if !island.bodies.iter().all(is_at_rest) || is_setting_off(island) {
        return false;
    }

    // However much its parts may tremble, the whole must not be going anywhere.
    let Some(whole) = mean_of(island.bodies) else { return true };
    let [travel, spin] = Motion::both_of(&whole);
    if island.is_held {
        return travel.now.length() <= SETTLING * whole.threshold
            || island.bodies.iter().all(is_lost_in_rounding)
            || travel.is_unsteady(island.dt)
            || travel.is_dying_away(standard(&whole, ADRIFT));
    }
    [travel, spin].iter().all(|it| it.now.length() <= ADRIFT || it.is_dying_away(standard(&whole, ADRIFT)))
}

/// Whether the bodies are gaining energy as they would under a weak but steady pull.
fn is_setting_off(island: &SlowIsland) -> bool {
    // A heap's trembling would drown such a pull.
    if island.bodies.len() as f32 >= HEAP {
        return false;
    }
    let (mut mass, mut now, mut earlier) = (0.0, 0.0, 0.0);
    for body in island.bodies.iter().filter(|body| !is_told_to_stop(body)) {
        mass += body.mass;
        for motion in Motion::both_of(body) {
            now += body.mass * motion.now.length_squared();
            earlier += body.mass * motion.earlier.length_squared();
        }
    }
    now > mass * STIRRING * STIRRING && DOUBLING_TIME.contains(&(2.0 * now * island.dt / (now - earlier)))
}

/// Whether the force on a body is just the `load` of the characters that stand on it, which sleep with it.
pub fn is_only_weight(force: Vec2, load: f32) -> bool {
    (force.length() - load).abs() < 1e-4 * load
}

fn is_told_to_stop(body: &b2xSlowBody) -> bool {
    body.threshold > SLEEP_THRESHOLD
}

/// One body that moves as these do on average, by mass.
fn mean_of(bodies: &[b2xSlowBody]) -> Option<b2xSlowBody> {
    let counted = || bodies.iter().filter(|body| body.mass > 0.0 && !is_told_to_stop(body));
    let mass: f32 = counted().map(|body| body.mass).sum();
    let mut mean = b2xSlowBody { mass, threshold: counted().next()?.threshold, ..Default::default() };
    for body in counted() {
        let share = body.mass / mass;
        let add = |sum, part| (Vec2::from_raw(sum) + Vec2::from_raw(part) * share).raw();
        mean.velocity = add(mean.velocity, body.velocity);
        mean.earlierVelocity = add(mean.earlierVelocity, body.earlierVelocity);
        mean.spin += share * body.spin;
        mean.earlierSpin += share * body.earlierSpin;
        mean.reach += share * body.reach;
        if body.damping > mean.damping {
            mean.damping = body.damping;
        }
    }
    Some(mean)
}
