use super::snapshot::Snapshot;
use crate::base::{Error, Result};
use crate::world::World;
use std::{collections::VecDeque, ops::RangeInclusive};

/// The last few snapshots of a world, stored by tick, for rollback and rewinding.
///
/// After a world's first snapshot, saving and rewinding copy only what is awake or has changed, and the snapshots share
/// the memory of the rest. Once the history is full, saving reuses the memory of the oldest.
///
/// A `History<T>` also keeps a value of yours beside each tick: see [`save_with`](Self::save_with).
///
/// # Examples
/// ```
/// # use box2d::*;
/// # let mut world = World::new(&WorldDef::new())?;
/// let mut history = History::new(8)?;
/// for _ in 0..20 {
///     history.save(&world);
///     world.step(1.0 / 60.0, 4);
/// }
/// assert!(history.rewind(&mut world, 5).is_err());
/// history.rewind(&mut world, 15)?;
/// assert_eq!(world.tick(), 15);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct History<T = ()> {
    /// Oldest first. There is one for each value, and the rest are only buffers.
    ring: VecDeque<Snapshot>,
    values: VecDeque<T>,
    capacity: usize,
}

impl History {
    /// Saves a snapshot of the world under its [`tick`](World::tick), in place of anything saved for that tick or a
    /// later one. A full history drops its oldest snapshot.
    pub fn save(&mut self, world: &World) {
        self.save_with(world, ());
    }
}

impl<T> History<T> {
    /// Creates an empty history that keeps up to `capacity` snapshots.
    ///
    /// # Errors
    /// If `capacity` is 0.
    pub fn new(capacity: usize) -> Result<Self> {
        if capacity == 0 {
            return Err(invalid!("`capacity` is 0, but must be at least 1"));
        }
        Ok(Self { ring: VecDeque::new(), values: VecDeque::new(), capacity })
    }

    /// Like [`save`](History::save), and keeps `value`, such as the rest of the game's state, for as long as the
    /// snapshot.
    ///
    /// # Examples
    /// ```
    /// # use box2d::*;
    /// # let mut world = World::new(&WorldDef::new())?;
    /// let (mut history, mut score) = (History::new(8)?, 0);
    /// for _ in 0..20 {
    ///     history.save_with(&world, score);
    ///     world.step(1.0 / 60.0, 4);
    ///     score += 10;
    /// }
    /// score = *history.rewind(&mut world, 15)?;
    /// assert_eq!((world.tick(), score), (15, 150));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn save_with(&mut self, world: &World, value: T) {
        self.values.truncate(self.count_before(world.tick()));
        if self.values.len() == self.capacity {
            self.ring.rotate_left(1);
            self.values.pop_front();
        } else if self.values.len() == self.ring.len() {
            self.ring.push_back(Snapshot::empty());
        }
        world.snapshot_into(&mut self.ring[self.values.len()]);
        self.values.push_back(value);
    }

    /// Restores the world as it was saved at `tick`, and returns the value that was saved with it. Later ticks stay in
    /// the history until the next save.
    ///
    /// # Errors
    /// If the history does not hold `tick`, or if [`World::restore`] fails, as it does during a recording.
    pub fn rewind(&self, world: &mut World, tick: u64) -> Result<&T> {
        world.restore(self.held(tick)?)?;
        self.value(tick).ok_or_else(|| self.lacks(tick))
    }

    pub(super) fn held(&self, tick: u64) -> Result<&Snapshot> {
        self.get(tick).ok_or_else(|| self.lacks(tick))
    }

    fn lacks(&self, tick: u64) -> Error {
        match self.ticks() {
            Some(held) => invalid!("tick {tick} is not in the history, which spans ticks {held:?}"),
            None => invalid!("tick {tick} is not in the history, which is empty"),
        }
    }

    /// The value saved at `tick`, or `None` if the history does not hold that tick.
    pub fn value(&self, tick: u64) -> Option<&T> {
        self.get(tick).and(self.values.get(self.count_before(tick)))
    }

    /// The snapshot saved at `tick`, or `None` if the history does not hold that tick.
    pub fn get(&self, tick: u64) -> Option<&Snapshot> {
        self.saved().nth(self.count_before(tick)).filter(|snapshot| snapshot.tick() == tick)
    }

    /// The range from the oldest to the newest saved tick, or `None` if the history is empty.
    pub fn ticks(&self) -> Option<RangeInclusive<u64>> {
        Some(self.saved().next()?.tick()..=self.saved().next_back()?.tick())
    }

    /// Removes every snapshot and value, and keeps the snapshots' memory for reuse.
    pub fn clear(&mut self) {
        self.values.clear();
    }

    /// How many of the saved ticks are earlier than `tick`. The ring may have spare snapshots after them.
    fn count_before(&self, tick: u64) -> usize {
        let (front, back) = self.ring.as_slices();
        let front = &front[..front.len().min(self.values.len())];
        let count = |saved: &[Snapshot]| saved.partition_point(|snapshot| snapshot.tick() < tick);
        count(front) + count(&back[..self.values.len() - front.len()])
    }

    fn saved(&self) -> impl DoubleEndedIterator<Item = &Snapshot> {
        self.ring.range(..self.values.len())
    }
}
