//! The calls that only files of format 1 need.

use super::{Engine, Image, Trusted};
use box2d_sys::*;

impl Image {
    /// A hash of the sizes of the engine's structs, which files of format 1 depend on.
    pub fn layout() -> u32 {
        // SAFETY: the call takes nothing and touches no world.
        unsafe { b2xImageLayout() }
    }
}

impl Engine {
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
