//! Notes what changes a world between its steps. The engine logs the calls made to it; our own tables are compared
//! with a copy. Of a step itself, only its arguments and the hash that it led to are kept.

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
    after_last_step: State,
    pub first_image: Image,
    pub first_state: State,
    pub frames: Vec<Frame>,
    /// Whether every call fitted in the log.
    pub whole: bool,
}

impl Recorder {
    pub fn new(first_image: Image, first_state: State) -> Self {
        Self { after_last_step: first_state.clone(), first_image, first_state, frames: Vec::new(), whole: true }
    }

    pub fn before_step(&mut self, engine: &mut Engine, state: &State, dt: f32, sub_steps: u32) {
        let calls = engine.pause_log();
        self.whole &= calls.is_some();
        let mut frame = Frame { calls: calls.unwrap_or_default(), dt, sub_steps, ..Frame::default() };
        for (section, (now, then)) in state.sections().into_iter().zip(self.after_last_step.sections()).enumerate() {
            frame.section_sizes[section] = now.bytes().len();
            for (offset, piece) in (0..).step_by(PIECE).zip(now.bytes().chunks(PIECE)) {
                if then.bytes().get(offset..offset + piece.len()) == Some(piece) {
                    continue;
                }
                match frame.patches.last_mut() {
                    Some(last) if (last.section, last.offset + last.bytes.len()) == (section, offset) => {
                        last.bytes.extend_from_slice(piece);
                    }
                    _ => frame.patches.push(Patch { section, offset, bytes: piece.to_vec() }),
                }
            }
        }
        self.frames.push(frame);
    }

    pub fn after_step(&mut self, engine: &mut Engine, state: &State, hash: u64) {
        if let Some(frame) = self.frames.last_mut() {
            frame.hash = hash;
        }
        self.after_last_step.copy_from(state);
        engine.resume_log();
    }
}

impl Frame {
    /// Makes the changes that came before this tick's step. The world must be as it was after the step before, when
    /// this was recorded.
    pub fn apply(&self, engine: &mut Engine, state: &mut State) {
        engine.replay(&self.calls);
        for (index, section) in state.sections_mut().into_iter().enumerate() {
            let bytes = section.resize_bytes(self.section_sizes[index]);
            for patch in self.patches.iter().filter(|patch| patch.section == index) {
                bytes[patch.offset..][..patch.bytes.len()].copy_from_slice(&patch.bytes);
            }
        }
    }
}
