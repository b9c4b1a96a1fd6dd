//! The engine's memory as bytes.

use super::engine::Engine;
use box2d_sys::*;

/// A promise that a file was not forged, which only `unsafe` code can make.
#[derive(Clone, Copy)]
pub struct Trusted(());

impl Trusted {
    /// # Safety
    /// The bytes that it is used with were written by this crate, for this engine, precision and layout.
    pub unsafe fn new() -> Self {
        Self(())
    }
}

/// A copy of an engine's state. The engine follows every index in it unchecked.
#[derive(Clone, Default)]
pub struct Image(Vec<u8>);

impl Image {
    pub fn from_file(bytes: &[u8], _: Trusted) -> Self {
        Self(bytes.to_vec())
    }

    pub fn bytes(&self) -> &[u8] {
        &self.0
    }

    /// A hash of the sizes of the engine's structs.
    pub fn layout() -> u32 {
        // SAFETY: the call takes nothing and touches no world.
        unsafe { b2xImageLayout() }
    }
}

impl Engine {
    /// Returns false, and leaves `image` alone, if it would take 2 GiB or more.
    #[must_use]
    pub fn save(&self, Image(bytes): &mut Image) -> bool {
        // SAFETY: the call only reads.
        let size = unsafe { b2xImageSize(self.raw) };
        if size == i32::MAX {
            return false;
        }
        bytes.clear();
        bytes.reserve(size as usize);
        // SAFETY: the engine only reads the world, and initialises exactly `size` bytes, for which there is room.
        unsafe {
            b2xWriteImage(self.raw, bytes.as_mut_ptr(), size);
            bytes.set_len(size as usize);
        }
        true
    }

    /// Returns false, before it changes anything, if the image's header is not this build's.
    #[must_use]
    pub fn restore(&mut self, Image(bytes): &Image) -> bool {
        // SAFETY: the image is empty, or one that `save` wrote, or one that is trusted to be.
        unsafe { b2xRestoreImage(self.raw, bytes.as_ptr(), bytes.len() as i32) }
    }
}
