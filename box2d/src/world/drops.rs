//! The set of bodies that are dropping through one-way platforms.

use std::collections::BTreeSet;

/// The keys of a body and of a platform.
pub type Pair = [u64; 2];

/// Files hold the pairs as one sorted list. New ones wait beside it, so that adding one does not shift the rest.
#[derive(Clone, Default)]
pub struct Drops {
    pub sorted: Vec<Pair>,
    recent: BTreeSet<Pair>,
}

impl Drops {
    pub fn contains(&self, pair: Pair) -> bool {
        self.sorted.binary_search(&pair).is_ok() || self.recent.contains(&pair)
    }

    pub fn platforms_of(&self, body: u64) -> impl Iterator<Item = u64> {
        let sorted = self.sorted[self.sorted.partition_point(|pair| pair[0] < body)..].iter();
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
            self.sorted.retain(|pair| pair[0] != body);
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
            self.sorted.extend(std::mem::take(&mut self.recent));
            self.sorted.sort_unstable();
        }
    }

    /// Makes this a settled copy of `source`, and keeps the buffer.
    pub fn copy_from(&mut self, source: &Self) {
        self.sorted.clone_from(&source.sorted);
        self.recent.clone_from(&source.recent);
        self.settle();
    }
}
