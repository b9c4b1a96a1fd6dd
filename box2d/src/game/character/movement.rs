use crate::{DistanceJoint, JointId, Position, TaggedShape, Vec2};

/// What came of one [`Character::move_and_slide`](super::Character::move_and_slide). With the feature `serde` it can be
/// saved beside a snapshot.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
#[non_exhaustive]
pub struct Movement {
    /// What is left of the velocity, in m/s, to build the next one on. On the ground it has no upward part, and
    /// leaves out the ground's own.
    pub velocity: Vec2,
    /// What it stands on at the end of the move. It stands on nothing while its velocity leads up.
    pub ground: Option<Touch>,
    /// Each shape that it touched on the way, once, the ground included.
    pub touches: Vec<Touch>,
    /// The velocity, in m/s, that dynamic bodies gave it in this move, if it has
    /// [`knockback`](super::CharacterDef::knockback). It is already part of [`velocity`](Self::velocity).
    pub knockback: Vec2,
    /// The [rope](super::Character::attach_rope) that held it back in this move.
    pub rope: Option<JointId<DistanceJoint>>,
}

/// A shape that a character touched.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Touch {
    /// The shape.
    pub shape: TaggedShape,
    /// The point on it.
    pub point: Position,
    /// The unit normal from it to the character.
    pub normal: Vec2,
    /// The velocity of its surface there, in m/s.
    pub velocity: Vec2,
}
