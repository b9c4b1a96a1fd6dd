use super::{old_files, recording::Recording, recording::Ticks, snapshot::Snapshot};
use crate::base::{DebugDraw, DrawOptions, OrPanic, Position, Result};
use crate::world::{Callbacks, World};

/// How much memory the snapshots that speed up seeking may use, in bytes.
const KEYFRAME_BUDGET: usize = 256 << 20;

/// Plays a [`Recording`] back in a world that can be read but not changed.
///
/// A replay's ticks count from the start of the recording. It checks [`World::motion_hash`] after every step, and stops
/// at the first tick whose hash differs from the recorded one. A recording of format 1 is checked by
/// [`World::state_hash`] instead.
#[doc(alias = "b2RecPlayer")]
#[derive(Debug)]
pub struct Replay {
    recording: Recording,
    world: World,
    /// Whether the world's state is the recording's. Only then are the recorded calls valid.
    in_sync: bool,
    diverged_at: Option<u64>,
    keyframes: Vec<Snapshot>,
    keyframe_interval: u64,
    /// What the keyframes do not share, each with the one before it.
    keyframe_bytes: usize,
}

impl Replay {
    /// Creates a replay at tick 0.
    ///
    /// # Errors
    /// If the recorded world had callbacks, which a recording cannot hold: use [`with_callbacks`](Self::with_callbacks)
    /// then. Also if [`World::from_snapshot`] fails for the recording's first state.
    #[doc(alias = "b2RecPlayer_Create")]
    pub fn new(recording: &Recording) -> Result<Self> {
        if recording.0.had_callbacks {
            return Err(invalid!("the recorded world had callbacks: give the same to `Replay::with_callbacks`"));
        }
        Self::with_callbacks(recording, Callbacks::new())
    }

    /// Creates a replay at tick 0. Pass the same callbacks that the recorded world had.
    ///
    /// # Errors
    /// If [`MAX_WORLDS`](crate::limits::MAX_WORLDS) worlds are already alive.
    pub fn with_callbacks(recording: &Recording, callbacks: Callbacks) -> Result<Self> {
        let mut world = World::from_snapshot(&recording.0.start)?;
        world.callbacks = callbacks;
        if let Ticks::Old { version, .. } = recording.0.ticks {
            old_files::prepare_replay(&mut world, version);
        }
        Ok(Self {
            recording: recording.clone(),
            world,
            in_sync: true,
            diverged_at: None,
            keyframes: Vec::new(),
            keyframe_interval: 32,
            keyframe_bytes: 0,
        })
    }

    /// The world at the replay's current tick, with the ids, tags and events of the recorded one.
    #[doc(alias = "b2RecPlayer_GetWorldId")]
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The replay's current tick: the number of steps from the start of the recording.
    #[doc(alias = "b2RecPlayer_GetFrame")]
    pub fn ticks_played(&self) -> u64 {
        self.world.tick() - self.recording.0.start.tick()
    }

    /// The earliest tick found so far whose hash differs from the recorded one, or `None` if all have matched. The
    /// first step leads to tick 1.
    #[doc(alias("b2RecPlayer_GetDivergeFrame", "b2RecPlayer_HasDiverged", "b2ValidateReplay"))]
    pub fn diverged_at(&self) -> Option<u64> {
        self.diverged_at
    }

    /// Plays one tick. Returns `false`, and does nothing, at the end of the recording or at a tick that diverged.
    ///
    /// # Panics
    /// If a callback panics.
    #[doc(alias = "b2RecPlayer_StepFrame")]
    pub fn step(&mut self) -> bool {
        let index = self.ticks_played();
        if index == self.recording.tick_count() || !self.in_sync {
            return false;
        }
        // Cleared first, in case a callback panics.
        self.in_sync = false;
        self.in_sync = self.recording.0.ticks.play(index as usize, &mut self.world);
        if self.in_sync {
            self.keep_keyframe();
        } else {
            self.diverged_at =
                Some(self.diverged_at.map_or(self.ticks_played(), |first| first.min(self.ticks_played())));
        }
        true
    }

    /// Moves back or forward to `tick`. It stops early at the end of the recording or at a tick that diverged.
    ///
    /// # Panics
    /// If a callback panics.
    #[doc(alias = "b2RecPlayer_SeekFrame", alias = "b2RecPlayer_Restart")]
    pub fn seek(&mut self, tick: u64) {
        let start = &self.recording.0.start;
        let target = start.tick() + tick.min(self.recording.tick_count());
        // From strictly before, so that a step supplies the target's events.
        let nearest = self.keyframes.iter().rfind(|keyframe| keyframe.tick() < target).unwrap_or(start);
        if target < self.world.tick() || nearest.tick() > self.world.tick() {
            self.world.restore(nearest).or_panic();
            self.in_sync = true;
        }
        while self.world.tick() < target && self.step() {}
    }

    /// Sets the number of threads that share a step, as [`World::set_workers`] does.
    ///
    /// # Panics
    /// If `workers` is not from 1 to [`MAX_WORKERS`](crate::limits::MAX_WORKERS).
    #[track_caller]
    pub fn set_workers(&mut self, workers: usize) {
        self.world.set_workers(workers);
    }

    /// Draws the replay's world, as [`World::debug_draw`] does.
    ///
    /// # Panics
    /// In the same cases as [`World::debug_draw`].
    #[track_caller]
    pub fn debug_draw(&mut self, camera: Position, options: &DrawOptions, canvas: &mut impl DebugDraw) {
        self.world.debug_draw(camera, options, canvas);
    }

    fn keep_keyframe(&mut self) {
        let now = self.world.tick();
        let due =
            now.is_multiple_of(self.keyframe_interval) && self.keyframes.last().is_none_or(|last| last.tick() < now);
        if due {
            let keyframe = self.world.snapshot();
            self.keyframe_bytes += self.keyframes.last().map_or(0, |last| keyframe.bytes_beyond(last));
            self.keyframes.push(keyframe);
            if self.keyframe_bytes > KEYFRAME_BUDGET {
                self.keyframe_interval = self.keyframe_interval.saturating_mul(2);
                self.keyframes.retain(|keyframe| keyframe.tick().is_multiple_of(self.keyframe_interval));
                self.keyframe_bytes = self.keyframes.windows(2).map(|pair| pair[1].bytes_beyond(&pair[0])).sum();
            }
        }
    }
}
