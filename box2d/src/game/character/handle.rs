use super::def::Abilities;
use crate::{BodyId, ShapeId};

/// A character controller: a capsule on its own kinematic body that walks, climbs steps, rides platforms and pushes
/// dynamic bodies. Call [`move_and_slide`](Self::move_and_slide) before each step.
///
/// This value is a handle that never changes. All the changing state is in the world, so
/// [`World::restore`](crate::World::restore) rewinds the character too.
///
/// # Examples
/// ```
/// # use box2d::*;
/// # let mut world = World::new(&WorldDef::new())?;
/// # let floor = world.create_body(&BodyDef::fixed())?;
/// # world.create_shape(floor, &ShapeDef::new(), Polygon::from_half_extents(20.0, 0.5)?)?;
/// let capsule = Capsule::new([0.0, 0.3], [0.0, 1.3], 0.3)?;
/// let hero = Character::new(&mut world, &CharacterDef::new(capsule).position(Position::new(0.0, 2.0)))?;
///
/// let (dt, mut velocity) = (1.0 / 60.0, Vec2::ZERO);
/// for _ in 0..60 {
///     velocity = hero.move_and_slide(&mut world, [4.0, velocity.y - 10.0 * dt], dt)?.velocity;
///     world.step(dt, 4);
/// }
/// assert!(world.body(hero.body())?.position().distance(Position::new(4.0, 0.5)) < 0.02);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Character {
    pub(super) body: BodyId,
    pub(super) shape: ShapeId,
    pub(super) abilities: Abilities,
}

impl Character {
    /// The greatest speed, in m/s, at which a character is pushed out of another character or a moving body that it
    /// overlaps.
    pub const PARTING_SPEED: f32 = 2.0;
}
