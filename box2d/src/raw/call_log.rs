//! The engine's log of the calls that change a world between two steps.

use super::engine::{CallLog, Engine, lock};
use super::{image::Trusted, visitor::borrow};
use box2d_sys::*;

/// Logged calls. The engine makes them again unchecked.
#[derive(Default)]
pub struct Calls(Vec<u8>);

impl Calls {
    pub fn from_file(bytes: &[u8], _: Trusted) -> Self {
        Self(bytes.to_vec())
    }

    pub fn bytes(&self) -> &[u8] {
        &self.0
    }
}

impl Engine {
    /// Starts to log, or goes on after a pause.
    pub fn resume_log(&mut self) {
        // SAFETY: the log is kept until the engine has let go of it.
        unsafe { b2xAttachCallLog(self.raw, self.log.get_or_insert_with(|| CallLog(b2xCreateCallLog())).0) };
    }

    /// Takes the calls since the log was last resumed, or `None` if they did not all fit in it.
    pub fn pause_log(&mut self) -> Option<Calls> {
        let log = self.log.as_ref()?.0;
        // SAFETY: the log is alive, and its bytes are copied before it is cleared.
        unsafe {
            b2xAttachCallLog(self.raw, std::ptr::null_mut());
            let calls = Calls(borrow(b2Recording_GetData(log), b2Recording_GetSize(log)).to_vec());
            b2xClearCallLog(log).then_some(calls)
        }
    }

    pub fn end_log(&mut self) {
        self.pause_log();
        self.log = None;
    }

    /// The engine must be in the state in which the calls were logged, which is what makes their ids live.
    pub fn replay(&mut self, Calls(bytes): &Calls) {
        let _lock = lock();
        // SAFETY: the engine wrote the calls, the lock guards the replayer's buffers, and the rules in `raw` hold.
        let replayed = unsafe { b2xReplayCalls(self.raw, bytes.as_ptr(), bytes.len() as i32) };
        debug_assert!(replayed, "the engine issued other ids than it did in the recording");
    }
}
