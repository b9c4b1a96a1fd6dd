use crate::game::check;
use crate::{Capsule, Filter, Position, Result, Rotation};
use std::f32::consts::FRAC_PI_2;

/// The settings for a new [`Character`](super::Character). They are checked by
/// [`Character::new`](super::Character::new).
///
/// # Examples
/// ```
/// # use box2d::*;
/// # let mut world = World::new(&WorldDef::new())?;
/// // A wall whose near face is at x = 2.
/// let wall = BodyDef::fixed().position(Position::new(2.5, 0.0));
/// world.spawn(&wall, &ShapeDef::new(), Polygon::from_half_extents(0.5, 5.0)?)?;
/// let def = CharacterDef::new(Capsule::new([0.0, -0.2], [0.0, 0.2], 0.3)?).top_down(true).tag(1);
/// let hero = Character::new(&mut world, &def)?;
/// for _ in 0..60 {
///     hero.move_and_slide(&mut world, [4.0, 0.0], 1.0 / 60.0)?;
///     world.step(1.0 / 60.0, 4);
/// }
/// // The character stops one radius short of the wall.
/// assert!((world.body(hero.body())?.position().x - 1.7).abs() < 0.02);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default = "CharacterDef::person", deny_unknown_fields))]
pub struct CharacterDef {
    pub(super) capsule: Capsule,
    pub(super) position: Position,
    pub(super) rotation: Rotation,
    pub(super) filter: Filter,
    pub(super) custom_filter: bool,
    pub(super) tag: u64,
    max_slope: f32,
    step_height: f32,
    snap_distance: f32,
    push_force: f32,
    mass: f32,
    top_down: bool,
    knockback: bool,
}

/// The checked settings that a body and a shape cannot hold.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Abilities {
    /// The least upward part that the normal of walkable ground has.
    pub min_ground_cos: f32,
    pub step_height: f32,
    pub snap_distance: f32,
    pub push_force: f32,
    pub mass: f32,
    pub top_down: bool,
    pub knockback: bool,
}

impl CharacterDef {
    /// Creates the default settings for a character with this capsule. The radius must be from 0.05 to 100 m, and both
    /// ends within 1,000 m of the body's origin along each axis.
    pub fn new(capsule: Capsule) -> Self {
        Self {
            capsule,
            position: Position::ORIGIN,
            rotation: Rotation::IDENTITY,
            filter: Filter::default(),
            custom_filter: false,
            tag: 0,
            max_slope: 50f32.to_radians(),
            step_height: 0.3,
            snap_distance: 0.3,
            push_force: 100.0,
            mass: 1.0,
            top_down: false,
            knockback: false,
        }
    }

    /// What a file's missing fields are taken from.
    #[cfg(feature = "serde")]
    fn person() -> Self {
        Self::new(Capsule::new([0.0, -0.6], [0.0, 0.6], 0.3).expect("a valid capsule"))
    }

    options! {
        /// The character's starting position: the world's origin by default.
        position(Position);
        /// The character's rotation: none by default. Its local y axis is its "up".
        rotation(Rotation);
        /// The collision filter, which decides what blocks the character and what senses it: everything by default.
        filter(Filter);
        /// Whether the [filter callback](crate::Callbacks::filter) is called for every shape that the character meets,
        /// and not only for shapes that ask for it: no by default.
        custom_filter(bool);
        /// The tag of the character's body and shape, a number of yours such as an entity id: 0 by default.
        tag(u64);
        /// The steepest slope that the character stands on and walks up, in radians from 0 to π/2: 50° by default.
        max_slope(f32);
        /// The highest step that the character walks up, in metres from 0 to 100: 0.3 by default.
        step_height(f32);
        /// How far the ground may drop away in one move with the character still following it, in metres from 0 to 100:
        /// 0.3 by default.
        snap_distance(f32);
        /// The greatest force with which the character pushes a dynamic body, in newtons: 100 by default. It must be
        /// finite and not negative.
        push_force(f32);
        /// The mass with which the character presses on a dynamic body under its feet and resists knockback, in
        /// kilograms: 1 by default. It must be zero, or finite and at least 1e-30.
        mass(f32);
        /// Whether the game is seen from above: no by default. If so, the character has no "up", and so no ground,
        /// slopes or steps, and slides along every wall in the same way.
        top_down(bool);
        /// Whether blasts, and dynamic bodies that hit the character, pass momentum to it: no by default. See
        /// [`Movement::knockback`](super::Movement::knockback).
        knockback(bool);
    }

    pub(super) fn checked(&self) -> Result<Abilities> {
        check::position("position", self.position)?;
        check_capsule(self.capsule)?;
        let slope = check::number("max_slope", self.max_slope, 0.0..=FRAC_PI_2)?;
        Ok(Abilities {
            // The allowance keeps a slope that was drawn right at the limit walkable.
            min_ground_cos: (Rotation::from_radians(slope).cos() - 0.002).max(0.02),
            step_height: check::number("step_height", self.step_height, 0.0..=100.0)?,
            snap_distance: check::number("snap_distance", self.snap_distance, 0.0..=100.0)?,
            push_force: check::number("push_force", self.push_force, 0.0..=f32::MAX)?,
            mass: check::number_or_zero("mass", self.mass, 1e-30..=f32::MAX)?,
            top_down: self.top_down,
            knockback: self.knockback,
        })
    }
}

pub(super) fn check_capsule(capsule: Capsule) -> Result<()> {
    check::number("radius", capsule.radius(), 0.05..=100.0)?;
    check::vector("capsule", capsule.a(), -1000.0..=1000.0)?;
    check::vector("capsule", capsule.b(), -1000.0..=1000.0).map(drop)
}
