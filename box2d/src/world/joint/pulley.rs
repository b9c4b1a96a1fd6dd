//! A rope over two wheels.

use super::def::JointDefOf;
use super::settings::LENGTH;
use super::view::Joint;
use crate::base::{Position, PulleyJoint, Vec2};
use crate::world::World;
use std::ops::Deref;

/// The settings for a new [`PulleyJoint`]. It needs [`over`](Self::over). The rope only pulls, and starts taut.
pub type PulleyJointDef = JointDefOf<PulleyJoint>;

impl PulleyJointDef {
    options! {
        /// Where the rope is tied to body A and to body B, as world positions when the joint is created: at their
        /// origins by default.
        anchors(a: Position, b: Position) => settings.anchor_a = Some(a), settings.anchor_b = Some(b);
        /// The world positions of the wheels that the rope leads to from body A and from body B.
        over(a: Position, b: Position) => settings.over_a = Some(a), settings.over_b = Some(b);
        /// How many times the rope runs to body B, as in a block and tackle: 1 by default. Body B then gets that many
        /// times the force, and moves that many times less. It must be from 1e-6 to 1e6.
        ratio(ratio: f32) => settings.ratio = ratio;
        /// The rope's length in metres, less the part between the wheels.
        length(length: f32) => settings.length = Some(length);
    }
}

impl<W: Deref<Target = World>> Joint<W, PulleyJoint> {
    /// The world positions of the wheels over body A and body B.
    pub fn wheels(&self) -> [Position; 2] {
        self.extras().wheels.map(|[x, y]| Position::new(x, y))
    }

    /// How many times the rope runs to body B.
    pub fn ratio(&self) -> f32 {
        self.extras().ratio
    }

    /// The rope's length in metres, less the part between the wheels.
    pub fn length(&self) -> f32 {
        self.extras().sum as f32
    }

    /// The force on body B.
    pub(super) fn pull(&self) -> Vec2 {
        (self.anchor_b() - self.wheels()[1]).normalize_or_zero() * (self.ratio() * self.stored_force().x)
    }
}

impl Joint<&mut World, PulleyJoint> {
    /// Sets the rope's length in metres, less the part between the wheels.
    ///
    /// # Panics
    /// If `length` is not from 0 to [`MAX_LENGTH`](crate::limits::MAX_LENGTH).
    #[track_caller]
    pub fn set_length(&mut self, length: f32) {
        let _call = log!(self, pulley::set_length(length));
        LENGTH.expect("length", length);
        self.change_extras("`length`", |extras| extras.sum = length.into());
    }
}
