//! The calls that only files of formats 1 and 2 need.

use super::{Engine, Image, Trusted, engine::lock};
use box2d_sys::*;

/// The engine's own log of the calls between two steps. It makes them again unchecked.
pub struct Calls(Vec<u8>);

impl Calls {
    pub fn from_file(bytes: &[u8], _: Trusted) -> Self {
        Self(bytes.to_vec())
    }
}

impl Image {
    /// A hash of the sizes of the engine's structs, which files of format 1 depend on.
    pub fn layout() -> u32 {
        // SAFETY: the call takes nothing and touches no world.
        unsafe { b2xImageLayout() }
    }
}

impl Engine {
    /// The engine must be in the state in which the calls were logged, which is what makes their ids live.
    pub fn replay(&mut self, Calls(bytes): &Calls) {
        let _lock = lock();
        // SAFETY: the engine wrote the calls, the lock guards the replayer's buffers, and the rules in `raw` hold.
        let replayed = unsafe { b2xReplayCalls(self.raw, bytes.as_ptr(), bytes.len() as i32) };
        debug_assert!(replayed, "the engine issued other ids than it did in the recording");
    }

    /// Loads the image in a file of format 1. Returns false, before it changes anything, if that is not this build's.
    #[must_use]
    pub fn load_version_one(&mut self, bytes: &[u8], _: Trusted) -> bool {
        // Nothing is marked by this, so the next save must be whole.
        self.trackers = Default::default();
        // SAFETY: the caller vouches for the image.
        unsafe { b2xRestoreImage(self.raw, bytes.as_ptr(), bytes.len() as i32) }
    }
}

writes!(Engine {
    leave_uncured() = b2xLeaveUncured;
});
