//! The force of moving air.

use crate::base::{Vec2, check::FINITE};
use crate::world::{World, shape::Shape};

impl Shape<&mut World> {
    /// Applies the force of a wind to the shape during the next step, and wakes its body.
    ///
    /// `wind` is the air's velocity, in m/s. `drag` scales the shape's own velocity against the air, and `lift` scales
    /// the force across the flow. Both are usually from 0 to 1.
    ///
    /// # Panics
    /// If `wind`, `drag` or `lift` is not finite.
    #[doc(alias = "b2Shape_ApplyWind")]
    #[track_caller]
    pub fn apply_wind(&mut self, wind: impl Into<Vec2>, drag: f32, lift: f32) {
        let (wind, drag, lift) =
            (FINITE.expect_vec("wind", wind), FINITE.expect("drag", drag), FINITE.expect("lift", lift));
        self.world.engine.write(self.id).apply_wind(wind, drag, lift);
    }
}
