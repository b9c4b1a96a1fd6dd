//! Notes what changes a world between its steps. The engine logs the calls made to it; our own tables are compared
//! with a copy. Of a step itself, only its arguments and the motion hash that it led to are kept.

use super::saved::SavedState;
use crate::raw::{Calls, Engine, Image};
use crate::world::state::State;

/// Tables are compared in pieces of this many bytes.
const PIECE: usize = 32;

/// New bytes for a place in one of the state's sections.
pub struct Patch {
    pub section: usize,
    pub offset: usize,
    pub bytes: Vec<u8>,
}

/// One tick: the changes before it, its step, and the outcome.
#[derive(Default)]
pub struct Frame {
    pub calls: Calls,
    pub section_sizes: [usize; State::SECTIONS],
    pub patches: Vec<Patch>,
    pub dt: f32,
    pub sub_steps: u32,
    pub hash: u64,
}

pub struct Recorder {
    after_last_step: SavedState,
    /// Only a buffer.
    before_this_step: SavedState,
    /// Only a buffer. Unlike the two above, it shares none of the pages that moved, so they are written in place.
    spare: SavedState,
    pub first_image: Image,
    pub first_state: SavedState,
    pub frames: Vec<Frame>,
    pub had_callbacks: bool,
    /// Whether the calls before a step did not fit in the log. The recording ended there.
    pub is_cut_short: bool,
}

impl Recorder {
    pub fn new(first_image: Image, first_state: SavedState, had_callbacks: bool) -> Self {
        Self {
            after_last_step: first_state.clone(),
            before_this_step: SavedState::default(),
            spare: SavedState::default(),
            first_image,
            first_state,
            frames: Vec::new(),
            had_callbacks,
            is_cut_short: false,
        }
    }

    pub fn before_step(&mut self, engine: &mut Engine, state: &State, dt: f32, sub_steps: u32) {
        if self.is_cut_short {
            return;
        }
        let Some(calls) = engine.pause_log() else {
            engine.end_log();
            self.is_cut_short = true;
            #[cfg(feature = "log")]
            log::warn!(target: "box2d", "the recording has ended: the calls between two steps exceeded 512 MiB");
            return;
        };
        let mut frame = Frame { calls, dt, sub_steps, ..Frame::default() };
        state.save(&mut self.before_this_step);
        for (section, (now, then)) in
            self.before_this_step.sections.iter().zip(&self.after_last_step.sections).enumerate()
        {
            frame.section_sizes[section] = now.count();
            now.unshared(then, |page, new, old| frame.add_patches(section, page * now.page_length(), new, old));
        }
        self.frames.push(frame);
    }

    pub fn after_step(&mut self, engine: &mut Engine, state: &State, hash: u64) {
        if let Some(frame) = self.frames.last_mut() {
            frame.hash = hash;
        }
        std::mem::swap(&mut self.after_last_step, &mut self.spare);
        state.save(&mut self.after_last_step);
        engine.resume_log();
    }
}

impl Frame {
    /// For a page that begins at `start` in its section.
    fn add_patches(&mut self, section: usize, start: usize, new: &[u8], old: &[u8]) {
        for (at, piece) in (0..).step_by(PIECE).zip(new.chunks(PIECE)) {
            if old.get(at..at + piece.len()) == Some(piece) {
                continue;
            }
            let offset = start + at;
            match self.patches.last_mut() {
                Some(last) if last.section == section && last.offset + last.bytes.len() == offset => {
                    last.bytes.extend_from_slice(piece)
                }
                _ => self.patches.push(Patch { section, offset, bytes: piece.to_vec() }),
            }
        }
    }

    /// Makes the changes that came before this tick's step. The world must be as it was after the step before, when
    /// this was recorded.
    pub fn apply(&self, engine: &mut Engine, state: &mut State) {
        engine.replay(&self.calls);
        for (index, section) in state.sections_mut().into_iter().enumerate() {
            section.resize(self.section_sizes[index]);
            for patch in self.patches.iter().filter(|patch| patch.section == index) {
                section.patch(patch.offset, &patch.bytes);
            }
        }
    }
}
