use crate::base::Position;
use crate::base::check::{self, DISTANCE, FINITE};
use crate::raw::c;
use crate::world::World;

/// A blast, set off with [`World::explode`].
#[derive(Clone, Debug, PartialEq)]
pub struct Explosion {
    center: Position,
    radius: f32,
    impulse_per_length: f32,
    falloff: f32,
    mask: u64,
}

impl Explosion {
    /// Strikes each dynamic shape within `radius` metres with so many N·s for each metre of it that faces the
    /// centre. A negative impulse pulls.
    #[doc(alias = "b2DefaultExplosionDef")]
    pub fn new(center: Position, radius: f32, impulse_per_length: f32) -> Self {
        Self { center, radius, impulse_per_length, falloff: 0.0, mask: c::B2_DEFAULT_MASK_BITS }
    }

    options! {
        /// The distance past the radius over which the impulse fades to nothing, in metres: 0 by default.
        falloff(f32);
        /// The categories of shapes that it strikes: all by default.
        mask(u64);
    }
}

impl World {
    /// Sets off a blast, which wakes what it strikes.
    #[doc(alias = "b2World_Explode")]
    #[track_caller]
    pub fn explode(&mut self, explosion: &Explosion) {
        let checked = c::b2ExplosionDef {
            maskBits: explosion.mask,
            position: check::expect_point("center", explosion.center).raw(),
            radius: DISTANCE.expect("radius", explosion.radius),
            falloff: DISTANCE.expect("falloff", explosion.falloff),
            impulsePerLength: FINITE.expect("impulse_per_length", explosion.impulse_per_length),
        };
        self.engine.explode(&checked);
    }
}
