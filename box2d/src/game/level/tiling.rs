//! Gathers the outlines of tiles, row by row. Rectangles that make a larger one are joined as they come, which spares
//! the clipping most of its work.

use super::lattice::{self, Point, Ring};
use super::region::Region;
use crate::Result;
use std::collections::VecDeque;

#[derive(Default)]
pub struct Tiling {
    rings: Vec<Ring>,
    corners_of_rings: usize,
    /// Each by its lower and its upper corner.
    rectangles: Vec<[Point; 2]>,
    /// The rectangle that the next tile may lengthen.
    growing: Option<[Point; 2]>,
    /// The rectangles that a later row may heighten, in the order in which they were last met, each with the bottom of
    /// the row that met it.
    recent: VecDeque<(usize, i32)>,
}

impl Tiling {
    pub fn add(&mut self, at: Point, tile: &Region) -> Result<()> {
        if let Some([lower, upper]) = tile.as_rectangle() {
            self.add_rectangle(lattice::sum(at, lower)?, lattice::sum(at, upper)?);
            return Ok(());
        }
        for ring in &tile.rings {
            self.rings.push(ring.iter().map(|&point| lattice::sum(at, point)).collect::<Result<_>>()?);
            self.corners_of_rings += ring.len();
        }
        Ok(())
    }

    pub fn add_rectangle(&mut self, lower: Point, upper: Point) {
        match &mut self.growing {
            Some([first, last]) if (last.x, first.y, last.y) == (lower.x, lower.y, upper.y) => last.x = upper.x,
            _ => {
                self.end_rectangle();
                self.growing = Some([lower, upper]);
            }
        }
    }

    fn end_rectangle(&mut self) {
        let Some([lower, upper]) = self.growing.take() else { return };
        let mut joined = None;
        while let Some(&(index, row)) = self.recent.front() {
            let [first, last] = &mut self.rectangles[index];
            let touches = first.y == upper.y || last.y == lower.y;
            if row == lower.y || touches && first.x > lower.x {
                break;
            }
            self.recent.pop_front();
            if touches && (first.x, last.x) == (lower.x, upper.x) {
                (first.y, last.y) = (first.y.min(lower.y), last.y.max(upper.y));
                joined = Some(index);
                break;
            }
        }
        self.recent.push_back((joined.unwrap_or(self.rectangles.len()), lower.y));
        if joined.is_none() {
            self.rectangles.push([lower, upper]);
        }
    }

    /// How many corners there are to clip. It never falls.
    pub fn corners(&self) -> usize {
        self.corners_of_rings + 4 * self.rectangles.len()
    }

    pub fn into_rings(mut self) -> Vec<Ring> {
        self.end_rectangle();
        self.rings.extend(self.rectangles.into_iter().map(|[lower, upper]| lattice::rectangle(lower, upper)));
        self.rings
    }
}
