//! Outlines in whole numbers, on which clipping is exact and the same on every platform.

use crate::limits::MAX_LOCAL;
use crate::{ChainSegment, Result, Segment, Vec2};
use i_overlay::core::overlay::{IntOverlayOptions, Overlay, ShapeType};
use i_overlay::core::{fill_rule::FillRule, overlay_rule::OverlayRule};
use std::collections::BTreeMap;

pub type Point = i_overlay::i_float::int::point::IntPoint<i32>;
/// A closed outline, with the solid on its left.
pub type Ring = Vec<Point>;
pub type Edge = [Point; 2];

/// Steps of the lattice in a metre, or in a tile.
pub const ONE: i32 = 1 << 14;
/// An edit replaces each edge that it touches, and wakes what rests on it. So edges are no longer than this, in metres.
const LONGEST_EDGE: f64 = 16.0;

/// The point nearest to these steps of the lattice.
pub fn nearest(x: f64, y: f64) -> Result<Point> {
    let most = f64::from(MAX_LOCAL) * f64::from(ONE);
    if x.abs() <= most && y.abs() <= most {
        return Ok(Point::new(x.round() as i32, y.round() as i32));
    }
    let [x, y] = [x, y].map(|steps| (steps / f64::from(ONE)) as f32);
    Err(invalid!("an outline has a point at ({x:?}, {y:?}), but each coordinate must be within ±{MAX_LOCAL:?}"))
}

pub fn point(Vec2 { x, y }: Vec2) -> Result<Point> {
    nearest(f64::from(x) * f64::from(ONE), f64::from(y) * f64::from(ONE))
}

pub fn metres(point: Point) -> Vec2 {
    Vec2::new(point.x as f32, point.y as f32) / ONE as f32
}

/// The nearest place for a corner of a terrain: one that a `Vec2` can hold, and whose coordinates are even.
pub fn corner(point: Point) -> Point {
    let [x, y] = [point.x, point.y].map(|steps| (steps & !1) as f32 as i32);
    Point::new(x, y)
}

/// Twice the triangle's area, positive if it runs counter-clockwise.
pub fn turn(a: Point, b: Point, c: Point) -> i64 {
    let [ax, ay, bx, by, cx, cy] = [a.x, a.y, b.x, b.y, c.x, c.y].map(i64::from);
    (bx - ax) * (cy - ay) - (by - ay) * (cx - ax)
}

pub fn distance(a: Point, b: Point) -> f64 {
    let (x, y) = (f64::from(b.x - a.x), f64::from(b.y - a.y));
    (x * x + y * y).sqrt()
}

pub fn sides(ring: &[Point]) -> impl Iterator<Item = [Point; 2]> {
    ring.iter().zip(ring.iter().cycle().skip(1)).map(|(&a, &b)| [a, b])
}

/// The lower and the upper corner.
pub fn bounds(rings: &[Ring]) -> Option<[Point; 2]> {
    rings.iter().flatten().map(|&point| [point; 2]).reduce(|[lower, upper], [it, _]| {
        [Point::new(lower.x.min(it.x), lower.y.min(it.y)), Point::new(upper.x.max(it.x), upper.y.max(it.y))]
    })
}

/// How often the edges wind round `point`. Only those straight above it count.
pub fn winding(edges: impl IntoIterator<Item = [Point; 2]>, point: Point) -> i32 {
    let crossing = |[a, b]: [Point; 2]| match (a.x <= point.x, b.x <= point.x) {
        (false, true) => i32::from(turn(a, b, point) > 0),
        (true, false) => -i32::from(turn(a, b, point) < 0),
        _ => 0,
    };
    edges.into_iter().map(crossing).sum()
}

/// Rings that do not cross. With `keeps_points`, a point stays even where the outline runs straight through it.
pub fn clip(subject: &[Ring], rule: OverlayRule, other: &[Ring], fill: FillRule, keeps_points: bool) -> Vec<Ring> {
    let options = if keeps_points { IntOverlayOptions::keep_all_points() } else { IntOverlayOptions::default() };
    let count = subject.iter().chain(other).map(Vec::len).sum();
    let mut overlay = Overlay::new_custom(count, options, Default::default());
    overlay.add_source(subject, ShapeType::Subject);
    overlay.add_source(other, ShapeType::Clip);
    overlay.overlay(rule, fill).into_iter().flatten().collect()
}

pub fn unite(rings: &[Ring], keeps_points: bool) -> Vec<Ring> {
    clip(rings, OverlayRule::Subject, &[], FillRule::NonZero, keeps_points)
}

/// A path as a terrain can hold it: through corners, with no edge too short or too long. Its ends stay where they are.
fn tidied(path: impl IntoIterator<Item = Point>) -> Vec<Point> {
    let is_edge = |a, b| Segment::new(metres(a), metres(b)).is_ok();
    let (mut kept, mut end) = (Vec::<Point>::new(), None);
    for next in path.into_iter().map(corner) {
        if kept.last().is_none_or(|&last| is_edge(last, next)) {
            kept.push(next);
        }
        end = Some(next);
    }
    let Some(end) = end else { return kept };
    while kept.len() > 1 && kept.last().is_some_and(|&last| !is_edge(last, end)) {
        kept.pop();
    }
    kept.extend(Some(end).filter(|end| kept != [*end]));

    let parts = kept.windows(2).flat_map(|edge| {
        let count = (distance(edge[0], edge[1]) / (LONGEST_EDGE * f64::from(ONE))).ceil() as i64;
        let along = move |from: i32, to: i32, part| from + (i64::from(to - from) * part / count) as i32;
        (1..=count)
            .map(move |part| corner(Point::new(along(edge[0].x, edge[1].x, part), along(edge[0].y, edge[1].y, part))))
    });
    kept.iter().copied().take(1).chain(parts).collect()
}

/// The edges along a path. It is closed if it ends where it began, and otherwise goes on through `ghosts`.
pub fn edges_along(path: impl IntoIterator<Item = Point>, ghosts: Option<[Vec2; 2]>) -> Result<Vec<ChainSegment>> {
    let points: Vec<_> = tidied(path).into_iter().map(metres).collect();
    let [before, after] = match points[..] {
        [first, second, .., last_but_one, last] if first == last => [last_but_one, second],
        [first, .., last] if first != last => {
            ghosts.unwrap_or([first * 2.0 - points[1], last * 2.0 - points[points.len() - 2]])
        }
        _ => return Ok(Vec::new()),
    };
    let points = [&[before], &points[..], &[after]].concat();
    points.windows(4).map(|it| ChainSegment::new(it[0], Segment::new(it[1], it[2])?, it[3])).collect()
}

/// The edges of each loop that the rings make. Rings that touch are joined, so that the place is no seam.
pub fn edges_round(rings: &[Ring]) -> impl Iterator<Item = Result<Vec<ChainSegment>>> {
    paths(rings.iter().flat_map(|ring| sides(ring)).collect()).into_iter().map(|path| edges_along(path, None))
}

/// Joins edges end to end. A closed path lists its first point again at its end.
pub fn paths(edges: Vec<Edge>) -> Vec<Vec<Point>> {
    let mut corners: BTreeMap<Point, (Vec<Point>, usize)> = BTreeMap::new();
    for [a, b] in edges {
        corners.entry(a).or_default().0.push(b);
        corners.entry(b).or_default().1 += 1;
    }
    // The open paths go first, so that what is left over is closed.
    let open = corners
        .iter()
        .flat_map(|(&at, (onward, arrivals))| std::iter::repeat_n(at, onward.len().saturating_sub(*arrivals)));
    let starts: Vec<_> = open.chain(corners.keys().copied()).collect();
    let walk = |start| {
        let mut path = vec![start];
        while let Some((onward, _)) = corners.get_mut(&path[path.len() - 1]) {
            // Where outlines touch, the sharpest turn to the right is the one that a body on the surface meets.
            let leftness = |index: usize| match path[..] {
                [.., last, here] => leftness(last, here, onward[index]),
                _ => 0.0,
            };
            let Some(best) = (0..onward.len()).min_by(|&a, &b| leftness(a).total_cmp(&leftness(b))) else { break };
            path.push(onward.swap_remove(best));
        }
        path
    };
    starts.into_iter().map(walk).filter(|path| path.len() > 1).collect()
}

/// Grows with the angle of the turn at `b`, from -2 to 2.
fn leftness(a: Point, b: Point, c: Point) -> f64 {
    let across = turn(a, b, c) as f64;
    let ahead = f64::from(b.x - a.x) * f64::from(c.x - b.x) + f64::from(b.y - a.y) * f64::from(c.y - b.y);
    (1.0 - ahead / (ahead.abs() + across.abs())).copysign(across)
}
