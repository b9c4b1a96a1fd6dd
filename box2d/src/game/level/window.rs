//! Changes a terrain's outline inside a box, and looks at nothing outside it.
//!
//! The edges that reach into the box are cut at its rim and closed along it, which gives ordinary rings to clip. The
//! result is then joined to the parts outside again. As many edges leave each corner as arrive there, before and after.
//!
//! Rounding can blur how the outline meets the rim. Nothing is guessed then: the edit is tried in a larger window.

use super::edges::paths;
use super::lattice::{self, Edge, ONE, Point, Ring};
use crate::limits::MAX_LOCAL;
use i_overlay::core::{fill_rule::FillRule, overlay_rule::OverlayRule};
use std::collections::BTreeMap;

/// A rim this far out lies beyond every terrain.
const FARTHEST: i32 = (MAX_LOCAL as i32 + 1) * ONE;
/// How far from a line, in steps, rounding may put a point that lies on it.
const BLUR: f64 = 4.0;

/// Corners of a terrain are even and the rim is odd, so an edge never lies along it or ends on it.
pub struct Window {
    pub lower: Point,
    pub upper: Point,
    /// The parts of the edges inside and outside.
    inner: Vec<Edge>,
    outer: Vec<Edge>,
    /// Whether an edge passes so near a corner that rounding decides its side.
    is_in_doubt: bool,
}

impl Window {
    pub fn around([lower, upper]: [Point; 2], margin: i32) -> Self {
        let moved = |from: i32, by: i32| from.saturating_add(by).clamp(-FARTHEST, FARTHEST) | 1;
        // As the margin grows, the corners take paths that no edge is likely to follow.
        let taller = margin.saturating_add(margin % 61);
        let lower = Point::new(moved(lower.x, -margin), moved(lower.y, -taller));
        let upper = Point::new(moved(upper.x, margin), moved(upper.y, taller));
        Self { lower, upper, inner: Vec::new(), outer: Vec::new(), is_in_doubt: false }
    }

    pub fn holds(&self, Point { x, y }: Point) -> bool {
        (self.lower.x..=self.upper.x).contains(&x) && (self.lower.y..=self.upper.y).contains(&y)
    }

    fn corners(&self) -> [Point; 4] {
        [self.lower, Point::new(self.upper.x, self.lower.y), self.upper, Point::new(self.lower.x, self.upper.y)]
    }

    /// Takes in an edge if it reaches into the window, and says whether it does.
    pub fn admit(&mut self, [a, b]: Edge) -> bool {
        self.is_in_doubt |= self.corners().iter().any(|&corner| lattice::distance_to_edge(corner, [a, b]) < BLUR);
        let (mut from, mut to) = ((0.0, a), (1.0, b));
        let [start, end, lower, upper] = [a, b, self.lower, self.upper].map(|point| [point.x, point.y]);
        for (axis, rim, inward) in [(0, lower, 1), (0, upper, -1), (1, lower, 1), (1, upper, -1)] {
            let [starts_out, ends_out] = [start, end].map(|point| (point[axis] - rim[axis]) * inward < 0);
            if starts_out && ends_out {
                return false;
            }
            if starts_out == ends_out {
                continue;
            }
            let (part, other) = (f64::from(rim[axis] - start[axis]) / f64::from(end[axis] - start[axis]), 1 - axis);
            let mut cut = rim;
            cut[other] = start[other] + (part * f64::from(end[other] - start[other])).round() as i32;
            let cut = Point::new(cut[0].clamp(lower[0], upper[0]), cut[1].clamp(lower[1], upper[1]));
            match starts_out {
                true if part > from.0 => from = (part, cut),
                false if part < to.0 => to = (part, cut),
                _ => {}
            }
        }
        let reaches = from.0 < to.0 && from.1 != to.1;
        if reaches {
            self.inner.push([from.1, to.1]);
            self.outer.extend([[a, from.1], [to.1, b]].into_iter().filter(|[a, b]| a != b));
        }
        reaches
    }

    /// The paths that replace the admitted edges, unless the rim is in the way. `winding` is the terrain's at the lower
    /// corner.
    pub fn clip(&self, winding: i32, rule: OverlayRule, other: &[Ring]) -> Option<Vec<Vec<Point>>> {
        if self.is_in_doubt {
            return None;
        }
        let closed = [self.inner.clone(), self.along_rim(winding)?].concat();
        let rings: Vec<Ring> = paths(closed).into_iter().map(|path| path[1..].to_vec()).collect();
        let clipped = lattice::clip(&rings, rule, other, FillRule::NonZero, true);

        let is_rim = |[a, b]: &Edge| {
            (a.x == b.x && [self.lower.x, self.upper.x].contains(&a.x))
                || (a.y == b.y && [self.lower.y, self.upper.y].contains(&a.y))
        };
        let mut edges: Vec<_> =
            clipped.iter().flat_map(|ring| lattice::sides(ring)).filter(|edge| !is_rim(edge)).collect();
        edges.extend(&self.outer);
        // A sliver that crossed the rim may be gone, or the rim bent to a corner beside it.
        let is_joined = self.stops(&edges).iter().all(|&(_, arrivals)| arrivals == 0);
        is_joined.then(|| paths(edges).into_iter().map(|path| self.uncut(path)).collect())
    }

    /// How far round the rim a point is, counter-clockwise from the lower corner.
    fn place_on_rim(&self, Point { x, y }: Point) -> Option<i64> {
        let (Self { lower, upper, .. }, side) = (self, 1 << 32);
        match () {
            _ if !self.holds(Point::new(x, y)) => None,
            _ if y == lower.y => Some(i64::from(x - lower.x)),
            _ if x == upper.x => Some(side + i64::from(y - lower.y)),
            _ if y == upper.y => Some(2 * side + i64::from(upper.x - x)),
            _ => (x == lower.x).then(|| 3 * side + i64::from(upper.y - y)),
        }
    }

    /// The rim's corners and the ends of edges on it, in order, each with how many more edges arrive than leave.
    fn stops(&self, edges: &[Edge]) -> Vec<(Point, i32)> {
        let ends = edges.iter().flat_map(|&[a, b]| [(a, -1), (b, 1)]);
        let mut stops = BTreeMap::new();
        for (point, arrivals) in self.corners().map(|corner| (corner, 0)).into_iter().chain(ends) {
            if let Some(place) = self.place_on_rim(point) {
                stops.entry(place).or_insert((point, 0)).1 += arrivals;
            }
        }
        stops.into_values().collect()
    }

    /// The parts of the rim that lie in the ground, unless it runs through a sliver whose sides have crossed.
    fn along_rim(&self, mut winding: i32) -> Option<Vec<Edge>> {
        let (points, arrivals): (Ring, Vec<_>) = self.stops(&self.inner).into_iter().unzip();
        let mut buried = Vec::new();
        for (side, arrivals) in lattice::sides(&points).zip(arrivals) {
            winding += arrivals;
            match winding {
                0 => {}
                1 => buried.push(side),
                _ => return None,
            }
        }
        Some(buried)
    }

    /// Takes out the points at which the rim cut an edge.
    fn uncut(&self, mut path: Vec<Point>) -> Vec<Point> {
        if path.first() == path.last() {
            path.pop();
            let first_corner = path.iter().position(|&point| self.place_on_rim(point).is_none());
            path.rotate_left(first_corner.unwrap_or(0));
            path.extend(path.first().copied());
        }
        let mut kept: Vec<Point> = Vec::new();
        for next in path {
            if let [.., last, cut] = kept[..]
                && self.place_on_rim(cut).is_some()
                && lattice::distance_to_edge(cut, [last, next]) <= BLUR
            {
                kept.pop();
            }
            kept.push(next);
        }
        kept
    }
}
