//! Changes a terrain's outline inside a box, and looks at nothing outside it.
//!
//! The edges that reach into the box are cut at its rim and closed along it, which gives ordinary rings to clip. The
//! result is then joined to the parts outside again. As many edges leave each corner as arrive there, before and after.

use super::edges::paths;
use super::lattice::{self, Edge, Point, Ring};
use i_overlay::core::{fill_rule::FillRule, overlay_rule::OverlayRule};
use std::collections::BTreeMap;

/// Corners of a terrain are even and the rim is odd, so an edge never lies along it or ends on it.
pub struct Window {
    pub lower: Point,
    pub upper: Point,
    /// The parts of the edges inside and outside.
    inner: Vec<Edge>,
    outer: Vec<Edge>,
}

impl Window {
    pub fn around([lower, upper]: [Point; 2], margin: i32) -> Self {
        // As the margin grows, the corner takes a path that no edge is likely to follow.
        let lower = Point::new((lower.x - margin) | 1, (lower.y - margin - margin * margin % 61) | 1);
        let upper = Point::new((upper.x + margin) | 1, (upper.y + margin) | 1);
        Self { lower, upper, inner: Vec::new(), outer: Vec::new() }
    }

    /// Takes in an edge if it reaches into the window, and says whether it does.
    pub fn admit(&mut self, [a, b]: Edge) -> bool {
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

    /// Whether the outline passes so near the lower corner that rounding decides its side.
    pub fn is_corner_in_doubt(&self) -> bool {
        self.inner.iter().flatten().any(|&end| lattice::distance(end, self.lower) < 3.0)
    }

    /// The paths that replace the admitted edges. `winding` is the terrain's at the lower corner.
    pub fn clip(&self, winding: i32, rule: OverlayRule, other: &[Ring]) -> Vec<Vec<Point>> {
        let closed = [self.inner.clone(), self.along_rim(&self.inner, winding)].concat();
        let rings: Vec<Ring> = paths(closed).into_iter().map(|path| path[1..].to_vec()).collect();
        let clipped = lattice::clip(&rings, rule, other, FillRule::NonZero, true);

        let is_rim = |[a, b]: &Edge| {
            (a.x == b.x && [self.lower.x, self.upper.x].contains(&a.x))
                || (a.y == b.y && [self.lower.y, self.upper.y].contains(&a.y))
        };
        let mut edges: Vec<_> =
            clipped.iter().flat_map(|ring| lattice::sides(ring)).filter(|edge| !is_rim(edge)).collect();
        edges.extend(&self.outer);
        // This adds nothing, unless a sliver that crossed the rim is gone.
        edges.extend(self.along_rim(&edges, 0));
        paths(edges).into_iter().map(|path| self.uncut(path)).collect()
    }

    /// How far round the rim a point is, counter-clockwise from the lower corner.
    fn place_on_rim(&self, Point { x, y }: Point) -> Option<i64> {
        let (Self { lower, upper, .. }, side) = (self, 1 << 32);
        match () {
            _ if x < lower.x || x > upper.x || y < lower.y || y > upper.y => None,
            _ if y == lower.y => Some(i64::from(x - lower.x)),
            _ if x == upper.x => Some(side + i64::from(y - lower.y)),
            _ if y == upper.y => Some(2 * side + i64::from(upper.x - x)),
            _ => (x == lower.x).then(|| 3 * side + i64::from(upper.y - y)),
        }
    }

    /// Edges along the rim that lead on from wherever `edges` end on it. `count` of them pass the lower corner.
    fn along_rim(&self, edges: &[Edge], mut count: i32) -> Vec<Edge> {
        let corners =
            [self.lower, Point::new(self.upper.x, self.lower.y), self.upper, Point::new(self.lower.x, self.upper.y)];
        let mut stops = BTreeMap::new();
        for (point, arrivals) in
            corners.map(|it| (it, 0)).into_iter().chain(edges.iter().flat_map(|&[a, b]| [(a, -1), (b, 1)]))
        {
            if let Some(place) = self.place_on_rim(point) {
                stops.entry(place).or_insert((point, 0)).1 += arrivals;
            }
        }
        let (points, arrivals): (Ring, Vec<_>) = stops.into_values().unzip();
        let runs = lattice::sides(&points).zip(arrivals).flat_map(|([a, b], arrivals)| {
            count += arrivals;
            std::iter::repeat_n(if count > 0 { [a, b] } else { [b, a] }, count.unsigned_abs() as usize)
        });
        runs.collect()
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
                && lattice::turn(last, cut, next).abs() as f64 <= 4.0 * lattice::distance(last, next)
            {
                kept.pop();
            }
            kept.push(next);
        }
        kept
    }
}
