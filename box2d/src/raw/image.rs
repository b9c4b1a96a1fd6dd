//! Saves and restores the engine's state, a page at a time.

use super::engine::{Engine, TABLES};
use crate::base::{Pages, Tracker};
use box2d_sys::*;
use std::sync::PoisonError;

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
pub struct Image {
    pub(super) tables: [Pages; TABLES],
}

impl Image {
    pub fn byte_count(&self) -> usize {
        self.tables.iter().map(Pages::byte_count).sum()
    }

    pub fn bytes_beyond(&self, other: &Self) -> usize {
        self.tables.iter().zip(&other.tables).map(|(ours, theirs)| ours.bytes_beyond(theirs)).sum()
    }
}

pub(super) fn page_length(table: usize) -> usize {
    // SAFETY: the call is arithmetic.
    unsafe { b2xGetPageLength(table as i32) as usize }
}

impl Engine {
    /// Moves the engine's marks into the trackers, and gives the number of records in each table.
    fn take_marks(&self, trackers: &mut [Tracker; TABLES]) -> [usize; TABLES] {
        // SAFETY: while the engine is shared, only this touches the marks and the flag that turns them on, and the caller
        // holds the trackers' lock.
        unsafe {
            b2xMarkAwake(self.raw);
            std::array::from_fn(|table| {
                let mut count = 0;
                let words = b2xGetMarks(self.raw, table as i32, &mut count);
                if count > 0 {
                    trackers[table].marks.take_from(std::slice::from_raw_parts_mut(words, count as usize));
                }
                b2xGetRecordCount(self.raw, table as i32) as usize
            })
        }
    }

    /// For the end of a step. Tells whether a table has become shorter, and then `set_first_generation` must follow.
    pub fn trim_tables(&mut self) -> bool {
        // SAFETY: the call keeps every index that the engine holds right, and cuts off only records that are free.
        unsafe { b2xTrimTables(self.raw) }
    }

    /// Those of the bodies, shapes, chains and joints.
    pub fn table_lengths(&self) -> [usize; 4] {
        // SAFETY: the tables exist, and the call only reads.
        [B2X_BODIES, B2X_SHAPES, B2X_CHAINS, B2X_JOINTS]
            .map(|it| unsafe { b2xGetRecordCount(self.raw, it as i32) as usize })
    }

    /// The engine keeps its low bits.
    pub fn set_first_generation(&mut self, generation: u32) {
        // SAFETY: the call stores a number.
        unsafe { b2xSetFirstGeneration(self.raw, generation as u16) }
    }

    /// Drops the last step's events too, if it tells that there was much to give back.
    pub fn release_spare_memory(&mut self) -> bool {
        // SAFETY: nothing borrows the engine's arrays while it is borrowed mutably.
        let has_released = unsafe { b2xReleaseSpareMemory(self.raw) };
        if has_released {
            let mut trackers = self.trackers.lock().unwrap_or_else(PoisonError::into_inner);
            trackers.iter_mut().for_each(Tracker::release_spare_memory);
        }
        has_released
    }

    pub fn save(&self, image: &mut Image) {
        let mut trackers = self.trackers.lock().unwrap_or_else(PoisonError::into_inner);
        for (table, count) in self.take_marks(&mut trackers).into_iter().enumerate() {
            let write = |page, bytes: &mut Vec<u8>| self.save_page(table, page, bytes);
            trackers[table].save(&mut image.tables[table], count, page_length(table), write);
            trackers[table].verify(table, write);
        }
    }

    fn save_page(&self, table: usize, page: usize, bytes: &mut Vec<u8>) {
        bytes.clear();
        loop {
            let room = bytes.capacity().min(i32::MAX as usize) as i32;
            // SAFETY: the page exists, and the call only reads the world and writes no more than there is room for.
            let size = unsafe { b2xSavePage(self.raw, table as i32, page as i32, bytes.as_mut_ptr(), room) };
            assert!(size < i32::MAX, "a few sensors hold too many shapes for a snapshot");
            if size <= room {
                // SAFETY: the engine has initialised that many bytes.
                return unsafe { bytes.set_len(size as usize) };
            }
            bytes.reserve(size as usize);
        }
    }

    pub fn restore(&mut self, Image { tables }: &Image) {
        assert!(tables[B2X_WORLD as usize].count() == 1, "an image is saved before it is restored");
        let mut trackers = self.trackers.lock().unwrap_or_else(PoisonError::into_inner);
        for (table, count) in self.take_marks(&mut trackers).into_iter().enumerate() {
            trackers[table].begin_restore(&tables[table], count);
        }
        let (counts, contacts) = (tables.each_ref().map(|pages| pages.count() as i32), B2X_CONTACTS as usize);
        // SAFETY: the image is of a whole engine, and every page in which this one differs from it is loaded.
        unsafe {
            b2xBeginRestore(self.raw, counts.as_ptr());
            for (page, bytes) in trackers[contacts].pages_to_load(&tables[contacts]) {
                b2xForgetContactPage(self.raw, page as i32, bytes.as_ptr(), bytes.len() as i32);
            }
            for (table, (tracker, pages)) in trackers.iter_mut().zip(tables).enumerate() {
                for (page, bytes) in tracker.pages_to_load(pages) {
                    b2xLoadPage(self.raw, table as i32, page as i32, bytes.as_ptr());
                }
                tracker.end_restore(pages);
            }
            b2xEndRestore(self.raw);
        }
        for (table, tracker) in trackers.iter_mut().enumerate() {
            tracker.verify(table, |page, bytes| self.save_page(table, page, bytes));
        }
    }
}
