use crate::game::check;
use crate::{Capsule, Filter, Position, Result, Rotation};
use std::f32::consts::FRAC_PI_2;

/// How to make a [`Character`](super::Character).
#[derive(Clone, Debug, PartialEq)]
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
    /// A character of this outline, with a radius from 0.05 to 100 m and ends within 1,000 m of its origin.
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

    options! {
        /// Where it starts: at the origin by default.
        position(Position);
        /// How it is turned. Its own y axis is its "up".
        rotation(Rotation);
        /// What blocks it and what senses it: everything by default.
        filter(Filter);
        /// Whether the [filter callback](crate::Callbacks::filter) is asked about all that it meets, and not only about
        /// shapes that ask for it: no by default.
        custom_filter(bool);
        /// The tag of its body and of its shape: 0 by default.
        tag(u64);
        /// The steepest ground that it stands on and walks up, in radians up to a quarter turn: 50° by default.
        max_slope(f32);
        /// The highest step that it walks up, in metres: 0.3 by default.
        step_height(f32);
        /// How far the ground may drop away in one move and still be followed, in metres: 0.3 by default.
        snap_distance(f32);
        /// The most force with which it pushes a dynamic body, in newtons: 100 by default.
        push_force(f32);
        /// The mass with which it presses on a dynamic body under its feet and resists being knocked back, in
        /// kilograms: 1 by default.
        mass(f32);
        /// Whether the game is seen from above: no by default. If so it has no "up", and so no ground, slopes or steps,
        /// and slides alike along every wall.
        top_down(bool);
        /// Whether dynamic bodies that run into it share their momentum with it: no by default. See
        /// [`Movement::knockback`](super::Movement::knockback).
        knockback(bool);
    }

    pub(super) fn checked(&self) -> Result<Abilities> {
        check::position("position", self.position)?;
        check_capsule(self.capsule)?;
        let slope = check::number("max_slope", self.max_slope, 0.0..=FRAC_PI_2)?;
        Ok(Abilities {
            // The allowance covers the engine's approximate cosine, so that a slope right at the limit is walkable.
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
