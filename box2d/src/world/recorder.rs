//! Notes what changes a world between its steps. The engine logs the calls made to it; our own tables are compared
//! with a copy. Of a step itself, only its arguments and the hash that it led to are kept.

use crate::engine::{self, Live};
use crate::state::State;
use box2d_sys as sys;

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
    pub calls: Vec<u8>,
    pub section_sizes: [usize; State::SECTIONS],
    pub patches: Vec<Patch>,
    pub dt: f32,
    pub sub_steps: u32,
    pub hash: u64,
}

pub struct Recorder {
    log: *mut sys::b2Recording,
    after_last_step: State,
    /// The engine's image and our state, as they were at the start.
    pub start: (Vec<u8>, State),
    pub frames: Vec<Frame>,
    /// Whether every call fitted in the log.
    pub whole: bool,
}

// SAFETY: the log belongs to the recorder alone, and the engine writes to it only in calls that take `&mut World`.
unsafe impl Send for Recorder {}
// SAFETY: as above; a query reads one flag of it, which never changes.
unsafe impl Sync for Recorder {}

impl Recorder {
    /// Starts logging `world`, which must be detached, or end, before this is dropped.
    pub fn attach(world: &mut Live<sys::b2WorldId>, image: Vec<u8>, state: State) -> Self {
        let log = engine::defaults(sys::b2xCreateCallLog);
        world.set(sys::b2xAttachCallLog, log);
        Self { log, after_last_step: state.clone(), start: (image, state), frames: Vec::new(), whole: true }
    }

    pub fn detach(&self, world: &mut Live<sys::b2WorldId>) {
        world.set(sys::b2xAttachCallLog, std::ptr::null_mut());
    }

    pub fn before_step(&mut self, world: &mut Live<sys::b2WorldId>, state: &State) {
        self.detach(world);
        let mut frame = Frame::default();
        // SAFETY: the log is alive and detached, and its bytes are copied before it is cleared.
        unsafe {
            let calls = engine::borrow(sys::b2Recording_GetData(self.log), sys::b2Recording_GetSize(self.log));
            frame.calls = calls.to_vec();
            self.whole &= sys::b2xClearCallLog(self.log);
        }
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

    pub fn after_step(&mut self, world: &mut Live<sys::b2WorldId>, state: &State, step: (f32, u32), hash: u64) {
        if let Some(frame) = self.frames.last_mut() {
            ((frame.dt, frame.sub_steps), frame.hash) = (step, hash);
        }
        self.after_last_step.copy_from(state);
        world.set(sys::b2xAttachCallLog, self.log);
    }
}

impl Drop for Recorder {
    fn drop(&mut self) {
        // SAFETY: no world logs to it any more, as `attach` requires.
        unsafe { sys::b2DestroyRecording(self.log) };
    }
}

impl Frame {
    /// Makes the changes that came before this tick's step.
    ///
    /// # Safety
    /// The world and its state are as they were after the step before, when this was recorded.
    pub unsafe fn apply(&self, world: Live<sys::b2WorldId>, state: &mut State) {
        let _lock = engine::lock();
        // SAFETY: each call was valid in that state, and the lock guards the replayer's buffers.
        let replayed = unsafe { sys::b2xReplayCalls(world.0, self.calls.as_ptr(), self.calls.len() as i32) };
        debug_assert!(replayed, "the engine issued other ids than it did in the recording");
        for (index, section) in state.sections_mut().into_iter().enumerate() {
            let bytes = section.resize_bytes(self.section_sizes[index]);
            for patch in self.patches.iter().filter(|patch| patch.section == index) {
                bytes[patch.offset..][..patch.bytes.len()].copy_from_slice(&patch.bytes);
            }
        }
    }
}
