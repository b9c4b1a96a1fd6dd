use super::snapshot::Snapshot;
use crate::base::check::{self, FINITE};
use crate::base::{BodyId, Result, Vec2, WorldTransform};
use crate::world::{World, WorldDef};

/// Over four hours at 60 Hz.
const MAX_TICKS: usize = 1 << 20;

/// A spare world in which to try things out. It copies and steps the whole of the real one, so its answers are exact
/// and cost as much as the real steps would. Keep one, to reuse its memory.
///
/// ```
/// # use box2d::*;
/// # let mut world = World::new(&WorldDef::new())?;
/// # let ball = world.create_body(&BodyDef::dynamic())?;
/// # world.create_shape(ball, &ShapeDef::new(), Circle::new(0.5)?)?;
/// let path = Preview::new()?.trajectory(&world, ball, [4.0, 4.0], 30, 1.0 / 60.0, 4)?;
///
/// world.body_mut(ball)?.apply_impulse([4.0, 4.0]);
/// (0..30).for_each(|_| world.step(1.0 / 60.0, 4));
/// assert_eq!(path[29], world.body(ball)?.transform());
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug)]
pub struct Preview {
    copy: World,
    snapshot: Snapshot,
}

impl Preview {
    /// A preview. It counts as a world.
    pub fn new() -> Result<Self> {
        Ok(Self { copy: World::new(&WorldDef::new())?, snapshot: Snapshot::empty() })
    }

    /// A copy of `world`, with its ids and callbacks, to change and step at will.
    pub fn fork(&mut self, world: &World) -> Result<&mut World> {
        world.try_snapshot_into(&mut self.snapshot)?;
        self.copy.restore(&self.snapshot)?;
        self.copy.set_callbacks(world.callbacks.clone())?;
        Ok(&mut self.copy)
    }

    /// The poses that `body` would have after each of the next `ticks` steps of `dt` seconds, if it were struck at
    /// its centre with `impulse` N·s now and nothing else were done. At most 1,048,576 ticks.
    pub fn trajectory(
        &mut self,
        world: &World,
        body: BodyId,
        impulse: impl Into<Vec2>,
        ticks: usize,
        dt: f32,
        sub_steps: u32,
    ) -> Result<Vec<WorldTransform>> {
        let impulse = FINITE.check_vec("impulse", impulse)?;
        check::step(dt, sub_steps)?;
        check::count("ticks in a preview", ticks, MAX_TICKS)?;
        let copy = self.fork(world)?;
        copy.body_mut(body)?.apply_impulse(impulse);
        let step = |_| {
            copy.step(dt, sub_steps);
            Ok(copy.body(body)?.transform())
        };
        (0..ticks).map(step).collect()
    }
}
