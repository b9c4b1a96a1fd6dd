use crate::{DistanceJoint, JointId, Position, TaggedShape, Vec2};

/// The result of one [`Character::move_and_slide`](super::Character::move_and_slide).
///
/// With the feature `serde` it can be saved beside a snapshot.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
#[non_exhaustive]
pub struct Movement {
    /// The character's velocity after collisions, in m/s, measured from [`carried`](Self::carried). Base the next
    /// move's velocity on it. On the ground it has no upward part.
    pub velocity: Vec2,
    /// The velocity, in m/s, of what carries the character: its ground, or in the air what it jumped off. Add it to the
    /// other velocities here for those in the world.
    pub carried: Vec2,
    /// The ground that the character stands on at the end of the move. It is `None` in the air, and while the
    /// character's velocity points up.
    pub ground: Option<Touch>,
    /// The shapes that the character touched during the move, including the ground. Each is listed once.
    pub touches: Vec<Touch>,
    /// The velocity, in m/s, that blasts and dynamic bodies gave the character in this move, if it has
    /// [`knockback`](super::CharacterDef::knockback). It is already part of [`velocity`](Self::velocity).
    pub knockback: Vec2,
    /// The [rope](super::Character::attach_rope) that held the character back in this move, if any.
    pub rope: Option<JointId<DistanceJoint>>,
}

/// A shape that a character touched.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Touch {
    /// The ids and tags of the touched shape and its body.
    pub shape: TaggedShape,
    /// The contact point on the shape, in world coordinates.
    pub point: Position,
    /// The unit normal from the shape to the character.
    pub normal: Vec2,
    /// The velocity of the shape's surface at the contact point, in m/s, measured from [`Movement::carried`].
    pub velocity: Vec2,
}
