//! An [`Image`] taken apart into records, and put together again from records that may hold anything.
//!
//! This is what makes a file safe to load. [`Records::link`] trusts nothing: it checks each object's own fields and its
//! places in the engine's lists, and overwrites every other link, count and flag with what follows from those.

#[macro_use]
mod plain;

mod constraints;
mod joints;
mod link;
mod lists;
mod objects;
mod pool;
mod trees;

pub use joints::*;
pub use link::{AWAKE_SET, DISABLED_SET, Linked};
pub use lists::{fault, require};
pub use objects::*;
pub use plain::Plain;
pub use pool::Pool;

use super::image::{Image, page_length};
use crate::base::Pages;
use box2d_sys::*;

/// The most sets, islands or nodes of a tree, which can outnumber the bodies and shapes.
pub const MAX_SLOTS: usize = 1 << 24;

#[derive(Default)]
pub struct Records {
    pub settings: Settings,
    pub sets: Pool<Set>,
    pub islands: Pool<Island>,
    pub bodies: Pool<Body>,
    pub shapes: Pool<Shape>,
    pub contacts: Pool<Contact>,
    pub joints: Pool<Joint>,
    pub chains: Pool<Chain>,
    pub sensors: Vec<Sensor>,
    /// One for each kind of body.
    pub trees: [Vec<Node>; 3],
}

impl Image {
    /// For writing a file. Of the pools, only the islands are decoded: the rest can only be walked.
    pub fn records(&self) -> Records {
        Records {
            settings: self.table(B2X_WORLD).remove(0),
            sets: self.pool(B2X_SETS),
            islands: Pool::new(self.table(B2X_ISLANDS), self.table(free_ids_of(B2X_ISLANDS))),
            bodies: self.pool(B2X_BODIES),
            shapes: self.pool(B2X_SHAPES),
            contacts: self.pool(B2X_CONTACTS),
            joints: self.pool(B2X_JOINTS),
            chains: self.pool(B2X_CHAINS),
            sensors: self.table(B2X_SENSORS),
            trees: [0, 1, 2].map(|kind| self.table(B2X_NODES + kind)),
        }
    }

    fn pool<T: Plain + Default>(&self, table: u32) -> Pool<T> {
        Pool::paged(self.tables[table as usize].clone(), self.table(free_ids_of(table)))
    }

    fn table<T: Plain>(&self, table: u32) -> Vec<T> {
        let pages = &self.tables[table as usize];
        let mut records = Vec::with_capacity(pages.count());
        for mut page in pages.iter() {
            while !page.is_empty() {
                records.push(T::take(&mut page));
            }
        }
        assert_eq!(records.len(), pages.count(), "table {table} is laid out as its record says");
        records
    }

    fn set_pool<T: Plain>(&mut self, table: u32, pool: &Pool<T>) {
        self.set_records(table, &pool.items);
        self.set_records(free_ids_of(table), &pool.free);
    }

    fn set_records<T: Plain>(&mut self, table: u32, records: &[T]) {
        let (length, mut buffer) = (page_length(table as usize), Vec::new());
        self.tables[table as usize] = Pages::new(records.len(), length, &mut |page, bytes| {
            buffer.clear();
            records[page * length..].iter().take(length).for_each(|record| record.put(&mut buffer));
            buffer.clone_into(bytes);
        });
    }
}

fn free_ids_of(table: u32) -> u32 {
    B2X_FREE_IDS + table - B2X_SETS
}

impl Linked {
    pub fn image(&self) -> Image {
        let Records { settings, sets, islands, bodies, shapes, contacts, joints, chains, sensors, trees } = &**self;
        let mut image = Image::default();
        image.set_records(B2X_WORLD, std::slice::from_ref(settings));
        image.set_pool(B2X_SETS, sets);
        image.set_pool(B2X_ISLANDS, islands);
        image.set_pool(B2X_BODIES, bodies);
        image.set_pool(B2X_SHAPES, shapes);
        image.set_pool(B2X_CONTACTS, contacts);
        image.set_pool(B2X_JOINTS, joints);
        image.set_pool(B2X_CHAINS, chains);
        image.set_records(B2X_SENSORS, sensors);
        (B2X_NODES..).zip(trees).for_each(|(table, nodes)| image.set_records(table, nodes));
        image
    }
}
