use super::snapshot::Snapshot;
use crate::{base::Result, world::World};
use std::{collections::VecDeque, ops::RangeInclusive};

/// The last few snapshots of a world, stored by tick, for rollback and rewinding.
///
/// Once the history is full, saving allocates nothing unless the world grows.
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
pub struct History {
    /// Oldest first. Those from `len` on are only buffers.
    ring: VecDeque<Snapshot>,
    len: usize,
    capacity: usize,
}

impl History {
    /// Creates an empty history that keeps up to `capacity` snapshots.
    ///
    /// # Errors
    /// If `capacity` is 0.
    pub fn new(capacity: usize) -> Result<Self> {
        if capacity == 0 {
            return Err(invalid!("`capacity` is 0, but must be at least 1"));
        }
        Ok(Self { ring: VecDeque::new(), len: 0, capacity })
    }

    /// Saves a snapshot of the world under its [`tick`](World::tick), in place of anything saved for that tick or a
    /// later one. A full history drops its oldest snapshot.
    ///
    /// # Panics
    /// If the snapshot would take 2 GiB or more.
    #[track_caller]
    pub fn save(&mut self, world: &World) {
        self.len = self.saved().take_while(|snapshot| snapshot.tick() < world.tick()).count();
        if self.len == self.capacity {
            self.ring.rotate_left(1);
            self.len -= 1;
        } else if self.len == self.ring.len() {
            self.ring.push_back(Snapshot::empty());
        }
        world.snapshot_into(&mut self.ring[self.len]);
        self.len += 1;
    }

    /// Restores the world as it was saved at `tick`. Later ticks stay in the history until the next save.
    ///
    /// # Errors
    /// If the history does not hold `tick`, or if [`World::restore`] fails, as it does during a recording.
    pub fn rewind(&self, world: &mut World, tick: u64) -> Result<()> {
        match (self.get(tick), self.ticks()) {
            (Some(snapshot), _) => world.restore(snapshot),
            (None, Some(held)) => Err(invalid!("tick {tick} is not in the history, which spans ticks {held:?}")),
            (None, None) => Err(invalid!("tick {tick} is not in the history, which is empty")),
        }
    }

    /// The snapshot saved at `tick`, or `None` if the history does not hold that tick.
    pub fn get(&self, tick: u64) -> Option<&Snapshot> {
        self.saved().find(|snapshot| snapshot.tick() == tick)
    }

    /// The range from the oldest to the newest saved tick, or `None` if the history is empty.
    pub fn ticks(&self) -> Option<RangeInclusive<u64>> {
        Some(self.saved().next()?.tick()..=self.saved().next_back()?.tick())
    }

    /// Removes every snapshot, and keeps their memory for reuse.
    pub fn clear(&mut self) {
        self.len = 0;
    }

    fn saved(&self) -> impl DoubleEndedIterator<Item = &Snapshot> {
        self.ring.range(..self.len)
    }
}
