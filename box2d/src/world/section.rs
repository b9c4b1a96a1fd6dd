//! The lists of a world's state, as plain bytes that snapshots and recordings copy.

use crate::base::{Pages, Tracker};
use bytemuck::Pod;
use std::any::type_name;
use std::sync::{Mutex, PoisonError};

pub trait Section {
    fn save(&self, copy: &mut Pages);
    fn restore(&mut self, copy: &Pages);
    /// Keeps as many whole rows as fit in `len` bytes, and adds zeroed ones.
    fn resize(&mut self, len: usize);
    fn patch(&mut self, offset: usize, bytes: &[u8]);
    fn release_spare_memory(&mut self) {}
}

/// A list that knows which of its pages were written since it was last saved or restored.
pub struct Tracked<T> {
    rows: Vec<T>,
    /// Saving shares the world, and so needs the lock. Writing does not.
    tracker: Mutex<Tracker>,
}

impl<T> Default for Tracked<T> {
    fn default() -> Self {
        Self { rows: Vec::new(), tracker: Mutex::default() }
    }
}

impl<T> Tracked<T> {
    const PAGE_ROWS: usize = (256 / size_of::<T>()).next_power_of_two();
    const PAGE_BYTES: usize = Self::PAGE_ROWS * size_of::<T>();

    #[inline]
    fn tracker(&mut self) -> &mut Tracker {
        self.tracker.get_mut().unwrap_or_else(PoisonError::into_inner)
    }

    #[inline]
    pub fn write(&mut self, index: usize) -> &mut T {
        self.tracker().marks.set(index / Self::PAGE_ROWS);
        &mut self.rows[index]
    }

    #[inline]
    pub fn push(&mut self, row: T) {
        self.rows.push(row);
    }

    pub fn truncate(&mut self, length: usize) {
        let old = size_of_val(&self.rows[..]);
        self.rows.truncate(length);
        // They may be added again as rows of zeros, which marks nothing.
        let new = size_of_val(&self.rows[..]);
        self.tracker().mark_between(old, new, Self::PAGE_BYTES);
    }
}

impl<T> std::ops::Deref for Tracked<T> {
    type Target = [T];
    #[inline]
    fn deref(&self) -> &[T] {
        &self.rows
    }
}

// These know only bytes, so that they are compiled once for all kinds of row.
fn writer(bytes: &[u8], page_bytes: usize) -> impl FnMut(usize, &mut Vec<u8>) {
    move |page, into| bytes[page * page_bytes..bytes.len().min((page + 1) * page_bytes)].clone_into(into)
}

fn pages_of_bytes(bytes: &[u8], page_bytes: usize) -> Pages {
    Pages::new(bytes.len(), page_bytes, &mut writer(bytes, page_bytes))
}

fn save_bytes(tracker: &Mutex<Tracker>, name: &str, bytes: &[u8], page_bytes: usize, copy: &mut Pages) {
    let mut tracker = tracker.lock().unwrap_or_else(PoisonError::into_inner);
    tracker.save(copy, bytes.len(), page_bytes, writer(bytes, page_bytes));
    tracker.verify(name, writer(bytes, page_bytes));
}

fn load_bytes(tracker: &mut Tracker, name: &str, bytes: &mut [u8], page_bytes: usize, copy: &Pages) {
    for (page, from) in tracker.pages_to_load(copy) {
        bytes[page * page_bytes..][..from.len()].copy_from_slice(from);
    }
    tracker.end_restore(copy);
    tracker.verify(name, writer(bytes, page_bytes));
}

impl<T: Pod> Tracked<T> {
    /// Like `write`, but first adds rows of zeros up to that one.
    #[inline]
    pub fn write_or_add(&mut self, index: usize) -> &mut T {
        while self.rows.len() <= index {
            self.push(T::zeroed());
        }
        self.write(index)
    }

    pub fn pages_of(rows: &[T]) -> Pages {
        pages_of_bytes(bytemuck::cast_slice(rows), Self::PAGE_BYTES)
    }
}

impl<T: Pod> Section for Tracked<T> {
    fn save(&self, copy: &mut Pages) {
        save_bytes(&self.tracker, type_name::<T>(), bytemuck::cast_slice(&self.rows), Self::PAGE_BYTES, copy);
    }

    fn restore(&mut self, copy: &Pages) {
        let tracker = self.tracker.get_mut().unwrap_or_else(PoisonError::into_inner);
        tracker.begin_restore(copy, size_of_val(&self.rows[..]));
        self.rows.resize(copy.count() / size_of::<T>(), T::zeroed());
        load_bytes(tracker, type_name::<T>(), bytemuck::cast_slice_mut(&mut self.rows), Self::PAGE_BYTES, copy);
    }

    fn resize(&mut self, len: usize) {
        let old = size_of_val(&self.rows[..]);
        self.tracker().mark_between(old, len, Self::PAGE_BYTES);
        self.rows.resize(len / size_of::<T>(), T::zeroed());
    }

    fn patch(&mut self, offset: usize, bytes: &[u8]) {
        self.tracker().mark_between(offset, offset + bytes.len(), Self::PAGE_BYTES);
        bytemuck::cast_slice_mut(&mut self.rows)[offset..][..bytes.len()].copy_from_slice(bytes);
    }

    fn release_spare_memory(&mut self) {
        self.rows.shrink_to_fit();
        self.tracker().release_spare_memory();
    }
}

/// A list that is short, or changes all over, and is copied whole.
pub struct Untracked<T> {
    pub rows: Vec<T>,
    tracker: Mutex<Tracker>,
}

impl<T> Default for Untracked<T> {
    fn default() -> Self {
        Self { rows: Vec::new(), tracker: Mutex::default() }
    }
}

impl<T: Pod> Untracked<T> {
    pub fn pages_of(rows: &[T]) -> Pages {
        pages_of_bytes(bytemuck::cast_slice(rows), usize::MAX)
    }

    /// Saves `rows` in place of its own.
    pub fn save_rows(&self, rows: &[T], copy: &mut Pages) {
        let mut tracker = self.tracker.lock().unwrap_or_else(PoisonError::into_inner);
        tracker.marks.set(0);
        tracker.save(copy, size_of_val(rows), usize::MAX, writer(bytemuck::cast_slice(rows), usize::MAX));
    }
}

impl<T: Pod> Section for Untracked<T> {
    fn save(&self, copy: &mut Pages) {
        self.save_rows(&self.rows, copy);
    }

    fn restore(&mut self, copy: &Pages) {
        self.resize(copy.count());
        copy.iter().for_each(|bytes| self.patch(0, bytes));
    }

    fn resize(&mut self, len: usize) {
        self.rows.resize(len / size_of::<T>(), T::zeroed());
    }

    fn patch(&mut self, offset: usize, bytes: &[u8]) {
        bytemuck::cast_slice_mut(&mut self.rows)[offset..][..bytes.len()].copy_from_slice(bytes);
    }

    fn release_spare_memory(&mut self) {
        self.rows.shrink_to_fit();
    }
}
