//! A hash that is the same in every run and on every platform, so that a saved game can hold it.

use bevy_math::Vec2;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Digest(pub u64);

impl Digest {
    pub fn number(self, number: u64) -> Self {
        let mixed = (self.0 ^ number).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        Self(mixed ^ (mixed >> 29))
    }

    pub fn vector(self, vector: impl Into<Vec2>) -> Self {
        // The sum makes 0 of -0.
        let [x, y] = (vector.into() + Vec2::ZERO).to_array().map(f32::to_bits);
        self.number(x.into()).number(y.into())
    }
}
