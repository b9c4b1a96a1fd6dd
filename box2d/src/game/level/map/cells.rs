//! The cells of a tile layer, as they are read.

use super::source::{Placed, Run, Tiles};
use super::{budget::Budget, grid::Grid};
use crate::Result;
use std::collections::BTreeMap;

/// Gathers cells into runs, and their tiles into a palette. `K` tells tiles apart.
pub struct Cells<K> {
    tiles: Tiles,
    known: BTreeMap<K, u32>,
    last: Option<(K, u32)>,
}

impl<K: Ord + Copy> Cells<K> {
    pub fn new(grid: Grid) -> Self {
        Self { tiles: Tiles { grid, palette: Vec::new(), runs: Vec::new() }, known: BTreeMap::new(), last: None }
    }

    /// `place` is called the first time that a key is met.
    pub fn add(
        &mut self,
        x: i32,
        y: i32,
        key: K,
        budget: &Budget,
        place: impl FnOnce() -> Result<Placed>,
    ) -> Result<()> {
        let Tiles { palette, runs, .. } = &mut self.tiles;
        let tile = match self.last {
            Some((last, tile)) if last == key => tile,
            _ => *self.known.entry(key).or_insert(palette.len() as u32),
        };
        if tile as usize == palette.len() {
            budget.objects.spend(1)?;
            palette.push(place()?);
        }
        self.last = Some((key, tile));
        match runs.last_mut() {
            Some(run) if run.tile == tile && run.y == y && run.end() == i64::from(x) => run.length += 1,
            _ => runs.push(Run { x, y, length: 1, tile }),
        }
        Ok(())
    }

    pub fn finish(mut self) -> Tiles {
        if !self.tiles.runs.is_sorted_by_key(|run| (run.y, run.x)) {
            self.tiles.runs.sort_unstable_by_key(|run| (run.y, run.x, run.tile, run.length));
        }
        self.tiles.runs.shrink_to_fit();
        self.tiles
    }
}
