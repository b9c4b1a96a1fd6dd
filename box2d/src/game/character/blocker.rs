//! A shape that can block a character, and from which sides it does.

use super::obstacle::{Nearest, Obstacle};
use crate::{BodyId, ShapeId, Vec2, collision};

/// The gap that a character keeps, in metres, so that the solver never has its body shove anything.
pub const SKIN: f32 = 0.01;
/// How far into the skin a move may graze, in metres, so that it passes over the seams of a floor.
const GRAZE: f32 = 5e-4;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Fixed,
    Kinematic,
    Dynamic,
    /// A dynamic body much smaller than the character. It neither carries nor pushes it.
    Debris,
    Character,
    /// Where another character's velocity takes it. That may be the last step's velocity, so this only blocks.
    Claim,
}

#[derive(Clone, Copy)]
pub enum Sides {
    All,
    /// An edge of a chain blocks a character that is beyond `offset` metres along its `front`.
    Chain {
        front: Vec2,
        offset: f32,
    },
    OneWay {
        solid_side: Vec2,
    },
    /// Two characters on one spot need to agree who goes which way.
    Character {
        tie_break: Vec2,
    },
}

#[derive(Clone)]
pub struct Blocker {
    pub shape: ShapeId,
    pub body: BodyId,
    pub kind: Kind,
    pub is_moving: bool,
    pub sides: Sides,
    pub obstacle: Obstacle,
}

impl Blocker {
    /// The nearest place, if the shape blocks a character at `at`.
    pub fn nearest(&self, at: Vec2) -> Option<Nearest> {
        match self.sides {
            Sides::All => Some(self.obstacle.nearest(at)),
            Sides::Character { tie_break } => Some(self.obstacle.nearest_towards(at, tie_break)),
            Sides::Chain { front, offset } => {
                (front.dot(at) > offset).then(|| self.obstacle.nearest_towards(at, front))
            }
            Sides::OneWay { solid_side } => {
                // A character's moves are swept, so unlike a body's they need no allowance for its thickness.
                Some(self.obstacle.nearest(at))
                    .filter(|it| collision::one_way_holds(solid_side, it.normal, -it.gap, 0.0))
            }
        }
    }

    /// The fraction of `motion` that it leaves free, and its normal there, if it is in the way.
    pub fn cast(&self, at: Vec2, motion: Vec2) -> Option<(f32, Vec2)> {
        let start = self.obstacle.nearest(at);
        if start.gap < SKIN - GRAZE {
            return self.nearest(at).filter(|it| leads_into(motion, it.normal)).map(|it| (0.0, it.normal));
        }
        if start.gap > motion.length() + SKIN || motion.dot(start.normal) >= 0.0 {
            return None;
        }
        let grazed = self.obstacle.cast(at, motion, SKIN - GRAZE)?;
        let free = if start.gap > SKIN { self.obstacle.cast(at, motion, SKIN).unwrap_or(grazed) } else { 0.0 };
        // A side that does not block at the skin may do so half a millimetre on.
        [free, grazed].into_iter().find_map(|free| Some((free, self.nearest(at + motion * free)?.normal)))
    }
}

pub fn leads_into(motion: Vec2, normal: Vec2) -> bool {
    motion.dot(normal) < -1e-5 * motion.length()
}
