//! The set of bodies that are dropping through one-way platforms.

use super::section::{Section, Untracked};
use crate::base::Pages;
use std::{borrow::Cow, collections::BTreeSet};

/// The keys of a body and of a platform.
pub type Pair = [u64; 2];

/// Files hold the pairs as one sorted list. New ones wait beside it, so that adding one does not shift the rest.
#[derive(Default)]
pub struct Drops {
    pub sorted: Untracked<Pair>,
    recent: BTreeSet<Pair>,
}

impl Drops {
    pub fn contains(&self, pair: Pair) -> bool {
        self.sorted.rows.binary_search(&pair).is_ok() || self.recent.contains(&pair)
    }

    pub fn platforms_of(&self, body: u64) -> impl Iterator<Item = u64> {
        let sorted = self.sorted.rows[self.sorted.rows.partition_point(|pair| pair[0] < body)..].iter();
        let pairs =
            sorted.take_while(move |pair| pair[0] == body).chain(self.recent.range([body, 0]..=[body, u64::MAX]));
        pairs.map(|pair| pair[1])
    }

    pub fn has_body(&self, body: u64) -> bool {
        self.platforms_of(body).next().is_some()
    }

    pub fn remove_body(&mut self, body: u64) {
        if self.has_body(body) {
            self.settle();
            self.sorted.rows.retain(|pair| pair[0] != body);
        }
    }

    pub fn insert(&mut self, pair: Pair) {
        if !self.contains(pair) {
            self.recent.insert(pair);
        }
    }

    /// Moves the new pairs into the sorted list.
    pub fn settle(&mut self) {
        if !self.recent.is_empty() {
            self.sorted.rows.extend(std::mem::take(&mut self.recent));
            self.sorted.rows.sort_unstable();
        }
    }

    /// All pairs, in order.
    pub fn pairs(&self) -> Cow<'_, [Pair]> {
        let mut pairs = Cow::from(&self.sorted.rows);
        if !self.recent.is_empty() {
            pairs.to_mut().extend(&self.recent);
            pairs.to_mut().sort_unstable();
        }
        pairs
    }
}

impl Section for Drops {
    fn save(&self, copy: &mut Pages) {
        self.sorted.save_rows(&self.pairs(), copy);
    }

    fn restore(&mut self, copy: &Pages) {
        self.recent.clear();
        self.sorted.restore(copy);
    }

    fn resize(&mut self, len: usize) {
        self.sorted.resize(len);
    }

    fn patch(&mut self, offset: usize, bytes: &[u8]) {
        self.sorted.patch(offset, bytes);
    }
}
