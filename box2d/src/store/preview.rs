use super::{History, Snapshot};
use crate::base::check::{self, FINITE, FRACTION};
use crate::base::{BodyId, Result, Vec2, WorldTransform};
use crate::world::{World, WorldDef};

/// Over four hours at 60 Hz.
const MAX_TICKS: usize = 1 << 20;

/// A spare world for predicting what will happen, such as the path of a throw, without changing the real world.
///
/// A preview steps a copy of the real world, so its answers are exact and cost as much as the real steps would. Keep
/// one preview and use it again: after its first use, it copies only what is awake or has changed.
///
/// # Examples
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
    /// Creates a preview, which counts as one world towards [`MAX_WORLDS`](crate::limits::MAX_WORLDS).
    ///
    /// # Errors
    /// If [`MAX_WORLDS`](crate::limits::MAX_WORLDS) worlds are already alive.
    pub fn new() -> Result<Self> {
        Ok(Self { copy: World::new(&WorldDef::new())?, snapshot: Snapshot::empty() })
    }

    /// Copies `world`, with its ids and callbacks, and returns the copy for you to change and step. It replaces the
    /// previous copy.
    ///
    /// # Errors
    /// None today.
    pub fn fork(&mut self, world: &World) -> Result<&mut World> {
        // The last copy may have been left recording.
        self.copy.stop_recording().ok();
        world.snapshot_into(&mut self.snapshot);
        self.copy.restore(&self.snapshot)?;
        self.copy.callbacks = world.callbacks.clone();
        Ok(&mut self.copy)
    }

    /// The world as a client drew it, `alpha` of the way from `tick` of a history to the next, for any query.
    ///
    /// A server uses it to judge a shot by what the shooter saw. The ids are those of the real world, and shapes that have
    /// since been changed or destroyed are there as they were. Between two ticks the objects are those of the later,
    /// so save each tick straight after its step, before kills and respawns. It replaces the previous copy.
    ///
    /// # Errors
    /// If `alpha` is not from 0 to 1, or the history lacks `tick`, or the next while `alpha` is above 0.
    ///
    /// # Examples
    /// ```
    /// # use box2d::*;
    /// # let mut world = World::new(&WorldDef::new().gravity(Vec2::ZERO))?;
    /// let runner = world.spawn(&BodyDef::dynamic().linear_velocity([60.0, 0.0]), &ShapeDef::new(), Circle::new(0.1)?)?;
    /// let (mut history, mut preview) = (History::new(30)?, Preview::new()?);
    /// for _ in 0..20 {
    ///     history.save(&world);
    ///     world.step(1.0 / 60.0, 4);
    /// }
    /// let seen = preview.look_back(&history, 12, 0.5)?;
    /// let hit = seen.cast_ray_closest(Position::new(12.5, 5.0), [0.0, -10.0], QueryFilter::new()).unwrap();
    /// assert_eq!(seen.shape(hit.shape)?.body(), runner);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn look_back<T>(&mut self, history: &History<T>, tick: u64, alpha: f32) -> Result<&World> {
        let is_between = FRACTION.check("alpha", alpha)? > 0.0;
        let (earlier, later) = (history.held(tick)?, history.held(tick.saturating_add(is_between.into()))?);
        self.copy.stop_recording().ok();
        self.copy.restore(later)?;
        for index in later.state.bodies_unlike(&earlier.state) {
            let id = BodyId(self.copy.state.bodies.key(index));
            let Ok(body) = self.copy.body(id) else { continue };
            let drawn = body.interpolated(alpha);
            if drawn != body.transform() {
                self.copy.correct_pose(id, drawn);
            }
        }
        Ok(&self.copy)
    }

    /// Predicts the position and rotation of `body` after each of the next `ticks` steps of `dt` seconds, if `impulse`
    /// (in N·s) were applied at its centre of mass now and nothing else were done.
    ///
    /// # Errors
    /// If `body` was destroyed or belongs to another world, `impulse` is not finite, `ticks` exceeds 1,048,576, `dt` or
    /// `sub_steps` is outside the range of [`World::step`], or [`fork`](Self::fork) fails.
    ///
    /// # Panics
    /// If one of the world's callbacks panics.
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
