use crate::base::check::{self, DISTANCE, FINITE};
use crate::{base::Position, raw::c, world::World};

/// A blast that pushes dynamic bodies away from a point. Set it off with [`World::explode`].
///
/// # Examples
/// ```
/// # use box2d::*;
/// # let mut world = World::new(&WorldDef::new())?;
/// let beside = BodyDef::dynamic().position(Position::new(2.0, 0.0));
/// let block = world.spawn(&beside, &ShapeDef::new().density(2.0), Polygon::from_half_extents(0.5, 0.5)?)?;
/// world.explode(&Explosion::new(Position::ORIGIN, 5.0, 6.0));
/// // The block's 1 m face takes 6 N·s, and its mass is 2 kg.
/// assert!((world.body(block)?.linear_velocity().x - 3.0).abs() < 1e-3);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Explosion {
    center: Position,
    radius: f32,
    impulse_per_length: f32,
    falloff: f32,
    mask: u64,
}

impl Explosion {
    /// Defines a blast that strikes every shape of a dynamic body within `radius` metres of `center`.
    ///
    /// Each shape gets an impulse of `impulse_per_length` N·s for each metre of its width as seen from the centre. A
    /// negative impulse pulls inwards.
    #[doc(alias = "b2DefaultExplosionDef")]
    pub fn new(center: Position, radius: f32, impulse_per_length: f32) -> Self {
        Self { center, radius, impulse_per_length, falloff: 0.0, mask: c::B2_DEFAULT_MASK_BITS }
    }

    options! {
        /// The distance past the radius over which the impulse fades to nothing, in metres: 0 by default.
        falloff(f32);
        /// The categories of shapes that the blast strikes: all by default.
        mask(u64);
    }
}

impl World {
    /// Applies an explosion's impulses at once, and wakes the bodies that it strikes.
    ///
    /// # Panics
    /// If the explosion's centre or impulse is not finite, or its radius or falloff is not from 0 to
    /// [`MAX_CAST`](crate::limits::MAX_CAST).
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
