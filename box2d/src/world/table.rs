//! Slots that mirror the engine's, index for index.

use super::section::Tracked;
use crate::base::{Error, Key, Result};
use crate::raw::Slot;

pub trait Row: Copy {
    /// What errors call it.
    const NAME: &'static str;
}

pub struct Table<T> {
    pub slots: Tracked<Slot<T>>,
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self { slots: Tracked::default() }
    }
}

impl<T: Row> Table<T> {
    /// The index of what `key` names, in a world with this id space.
    #[inline]
    pub fn find(&self, key: Key, space: u16) -> Result<usize> {
        match self.slots.get(key.index()) {
            Some(slot) if slot.key == key.bits() => Ok(key.index()),
            _ if key.space() == space => Err(Error::StaleId(T::NAME)),
            _ => Err(Error::ForeignId(T::NAME)),
        }
    }

    /// Fills the slot that the engine chose: an empty one, or the next new one, which begins with `first_generation`.
    pub fn insert(&mut self, index: usize, space: u16, first_generation: u32, data: T) -> Key {
        if index == self.slots.len() {
            self.slots.push(Slot { key: Key::new(index, first_generation, space).bits(), data });
        }
        let key = Key::new(index, self.key(index).generation() + 1, space);
        *self.slots.write(index) = Slot { key: key.bits(), data };
        key
    }

    pub fn remove(&mut self, index: usize) {
        self.slots.write(index).key |= Key::EMPTY;
    }

    /// Cuts off empty slots, and gives the latest of their generations.
    pub fn truncate(&mut self, length: usize) -> u32 {
        let latest = self.slots[length..].iter().map(|slot| slot.key().generation()).max();
        self.slots.truncate(length);
        latest.unwrap_or(0)
    }

    /// The size of the table, which the state hash digests.
    pub fn bytes(&self) -> u64 {
        size_of_val(&self.slots[..]) as u64
    }

    pub fn live(&self) -> impl Iterator<Item = &Slot<T>> {
        self.slots.iter().filter(|slot| slot.is_live())
    }

    #[inline]
    pub fn key(&self, index: usize) -> Key {
        self.slots[index].key()
    }
}

impl<T> std::ops::Index<usize> for Table<T> {
    type Output = T;
    fn index(&self, index: usize) -> &T {
        &self.slots[index].data
    }
}

impl<T> std::ops::IndexMut<usize> for Table<T> {
    fn index_mut(&mut self, index: usize) -> &mut T {
        &mut self.slots.write(index).data
    }
}
