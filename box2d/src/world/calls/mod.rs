//! Logs the calls that change a world, and makes them again.
//!
//! A call is logged as the game made it, and is played through the same method, so a forged log can do no more than a
//! game could. Each such method begins with `log!`, and has a line in `table.rs`.

mod arguments;
pub mod table;

use crate::base::wire::{Put, Take};
use crate::raw::Image;
use crate::world::{SavedState, World};
use std::sync::Arc;

/// The most bytes of calls between two steps.
const MAX_TICK_BYTES: usize = 1 << 29;

/// One tick of a log.
pub struct LoggedTick<'a> {
    pub calls: &'a [u8],
    pub dt: f32,
    pub sub_steps: u32,
    /// The motion hash after the step.
    pub hash: u64,
}

impl<'a> LoggedTick<'a> {
    pub fn take(input: &mut &'a [u8]) -> Option<Self> {
        let length = u32::take(input)?;
        let calls = input.split_off(..length as usize)?;
        Some(Self { calls, dt: Take::take(input)?, sub_steps: Take::take(input)?, hash: Take::take(input)? })
    }
}

pub struct Recorder {
    pub first_image: Image,
    pub first_state: SavedState,
    pub had_callbacks: bool,
    /// The ticks so far.
    pub ticks: Vec<u8>,
    /// How much of them has gone to a growing file, if that has been begun.
    pub written: Option<usize>,
    /// The calls since the last step, or `None` once they have passed their limit, which ends the recording.
    calls: Option<Vec<u8>>,
    /// A logged call holds a clone while it runs, which it gives up even if it panics.
    running: Arc<()>,
}

impl Recorder {
    pub fn new(first_image: Image, first_state: SavedState, had_callbacks: bool) -> Self {
        let (ticks, running) = Default::default();
        Self { first_image, first_state, had_callbacks, ticks, written: None, calls: Some(Vec::new()), running }
    }

    pub fn is_cut_short(&self) -> bool {
        self.calls.is_none()
    }

    /// No call is logged while the result lives.
    pub fn pause(&self) -> Arc<()> {
        self.running.clone()
    }

    #[cold]
    pub fn enter(&mut self, group: u8, id: &[u64], write: &dyn Fn(&mut Vec<u8>)) -> Option<Arc<()>> {
        let calls = self.calls.as_mut().filter(|_| Arc::strong_count(&self.running) == 1)?;
        group.put(calls);
        id.iter().for_each(|bits| bits.put(calls));
        write(calls);
        if calls.len() > MAX_TICK_BYTES {
            self.calls = None;
            #[cfg(feature = "log")]
            ::log::warn!(target: "box2d", "the recording has ended: the calls between two steps exceeded 512 MiB");
        }
        Some(self.pause())
    }
}

impl World {
    pub(super) fn log_step(&mut self, dt: f32, sub_steps: u32) {
        let Some(hash) = self.is_recording_now().then(|| self.motion_hash()) else { return };
        let Some(Recorder { calls: Some(calls), ticks, .. }) = self.recorder.as_deref_mut() else { return };
        (calls.len() as u32).put(ticks);
        ticks.append(calls);
        ((dt, sub_steps), hash).put(ticks);
    }

    pub(crate) fn is_recording_now(&self) -> bool {
        self.recorder.as_ref().is_some_and(|recorder| !recorder.is_cut_short())
    }

    /// Makes the calls of one tick. It stops and gives `None` at one that no game could have made.
    pub(crate) fn play_calls(&mut self, mut calls: &[u8]) -> Option<()> {
        while !calls.is_empty() {
            table::play_one(self, &mut calls)?;
        }
        Some(())
    }
}
