//! Ropes: distance joints with an upper limit, between a character and a body that it cannot move.
//! The solver passes over such a joint, so the character keeps to it by itself. On a dynamic vessel the limit is turned
//! off, or the solver would drag the vessel after the character.

use super::walk::{TINY, Walker};
use super::{handle::Character, sense::Senses};
use crate::{BodyKind, DistanceJoint, JointId, Vec2};

/// A standing character is pulled off its feet by a rope that is too short by this many metres.
const OVERSTRETCH: f32 = 0.02;

/// A rope with less slack than this, in metres, is taut.
const TAUT: f32 = 1e-3;

pub struct Rope {
    pub id: JointId<DistanceJoint>,
    /// The character's origin may go `length` metres from here once the step is over.
    center: Vec2,
    length: f32,
    /// That of the far end, in m/s.
    velocity: Vec2,
}

pub fn ropes_of(character: &Character, senses: &Senses) -> Vec<Rope> {
    let world = senses.world;
    let rope = |id| {
        let joint = world.joint(id).ok()?.downcast::<DistanceJoint>()?;
        let (other, far_end, own_end) = match joint.body_a() == character.body {
            true => (joint.body_b(), joint.anchor_b(), joint.anchor_a()),
            false => (joint.body_a(), joint.anchor_a(), joint.anchor_b()),
        };
        let is_idle = joint.is_spring_enabled() && joint.spring().0 == 0.0 && !joint.are_limits_enabled();
        let is_rope = |kind| if kind == BodyKind::Dynamic { is_idle } else { joint.are_limits_enabled() };
        world.body(other).ok().filter(|other| is_rope(other.kind()) && other.is_enabled())?;
        let velocity = senses.velocity_at(other, far_end - senses.origin) - senses.drift;
        Some(Rope {
            id: joint.id(),
            center: far_end - own_end + velocity * senses.dt,
            length: joint.limits().1,
            velocity,
        })
    };
    world.body(character.body).map_or(Vec::new(), |body| body.joints().into_iter().filter_map(rope).collect())
}

impl Rope {
    /// Cuts `motion` and the walker's velocity down to what the rope allows, and tells whether it is taut.
    pub fn restrain(&self, walker: &mut Walker, motion: &mut Vec2) -> bool {
        let (start, dt) = (walker.at - self.center, walker.senses.dt);
        if walker.ground().is_some() && start.length() < self.length + OVERSTRETCH {
            // On the ground it is a leash.
            let stride = walker.senses.sideways(*motion);
            let heading = stride.normalize_or_zero();
            let aside = heading.cross(start);
            let room = (self.length * self.length - aside * aside).max(0.0).sqrt() - heading.dot(start);
            let is_taut = stride.length() > TINY && room < stride.length();
            if is_taut {
                *motion = heading * room.max(0.0);
                walker.velocity -= heading * walker.velocity.dot(heading).max(0.0);
            }
            return is_taut;
        }

        // One that is too short draws the character in, no faster than its far end moves or an overlap would push.
        let reach = self.length.max(start.length() - (Character::PARTING_SPEED + self.velocity.length()) * dt);
        let end = start + *motion;
        if end.length() <= reach {
            return false;
        }
        let outward = end.normalize_or_zero();
        *motion = outward * reach - start;
        let (relative, arm) = (walker.velocity - self.velocity, start + self.velocity * dt);
        walker.velocity = match arm.length() > self.length - TAUT && arm.length() < self.length + OVERSTRETCH {
            // A taut rope turns the velocity. To cut off its outward part would damp the swing.
            true => self.velocity + outward.perp() * arm.normalize_or_zero().cross(relative),
            false => walker.velocity - outward * relative.dot(outward).max(0.0),
        };
        walker.rising |= motion.dot(walker.senses.up) > 0.0;
        true
    }
}
