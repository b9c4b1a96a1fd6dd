//! The helpers that are methods of [`World`].

use super::sweep::{SweepHit, sweep_bodies};
use crate::{BodyId, Result, World};

impl World {
    /// Finds where two bodies first touched as they moved during the last step, or returns `None` if they did not.
    ///
    /// The engine's continuous collision stops a bullet at other bodies, but lets two bullets, or two fast bodies that
    /// are not bullets, pass through each other. Call this after a step to detect that; the response is up to you.
    ///
    /// Each body is taken to have moved in a straight line. Sensors, disabled bodies and pairs of shapes whose
    /// [`Filter`](crate::Filter)s rule out a collision are skipped. Joints, callbacks and one-way sides are ignored.
    ///
    /// # Errors
    /// If either body is destroyed or from another world, or if `a` and `b` are the same body.
    ///
    /// # Examples
    /// ```
    /// # use box2d::*;
    /// let mut world = World::new(&WorldDef::new().gravity([0.0, 0.0]))?;
    /// let mut fire = |x: f64, speed: f32| {
    ///     let def = BodyDef::dynamic().position(Position::new(x, 0.0)).linear_velocity([speed, 0.0]).bullet(true);
    ///     let bullet = world.create_body(&def)?;
    ///     world.create_shape(bullet, &ShapeDef::new(), Circle::new(0.05)?).map(|_| bullet)
    /// };
    /// let (a, b) = (fire(-2.0, 300.0)?, fire(2.0, -300.0)?);
    /// world.step(1.0 / 60.0, 4);
    /// let hit = world.sweep_bodies(a, b)?.expect("they crossed");
    /// assert!(hit.point.distance(Position::ORIGIN) < 0.01);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn sweep_bodies(&self, a: BodyId, b: BodyId) -> Result<Option<SweepHit>> {
        sweep_bodies(self, a, b)
    }
}
