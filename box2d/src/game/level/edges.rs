//! Turns outlines into the one-sided edges that bodies slide along.

use super::lattice::{Edge, ONE, Point, Ring, corner, distance, metres, sides, turn};
use crate::{ChainSegment, Result, Segment, Vec2};
use std::collections::BTreeMap;

/// An edit replaces each edge that it touches, and wakes what rests on it. So edges are no longer than this, in metres.
const LONGEST_EDGE: f64 = 16.0;
/// In metres: a little more than the distance at which the engine starts a contact.
const BLUNTING: f64 = 0.03;

/// About how many edges these sides make.
pub fn count(sides: impl IntoIterator<Item = Edge>) -> usize {
    let parts = sides.into_iter().map(|[a, b]| (distance(a, b) / (LONGEST_EDGE * f64::from(ONE))).ceil());
    parts.sum::<f64>() as usize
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
        let count = count([[edge[0], edge[1]]]) as i64;
        let along = move |from: i32, to: i32, part| from + (i64::from(to - from) * part / count) as i32;
        (1..=count)
            .map(move |part| corner(Point::new(along(edge[0].x, edge[1].x, part), along(edge[0].y, edge[1].y, part))))
    });
    kept.iter().copied().take(1).chain(parts).collect()
}

/// Whether an open path still begins and ends with the same edges, more or less, once near corners are one.
pub fn keeps_its_ends(path: &[Point]) -> bool {
    let tidy = tidied(path.iter().copied());
    let way = |edge: &[Point]| (metres(edge[1]) - metres(edge[0])).normalize_or_zero();
    let is_same =
        |a: &[Point], b: &[Point]| Segment::new(metres(a[0]), metres(a[1])).is_ok() && way(a).dot(way(b)) > 0.999;
    tidy.len() > 1 && is_same(&tidy, path) && is_same(&tidy[tidy.len() - 2..], &path[path.len() - 2..])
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
    let loops = paths(rings.iter().flat_map(|ring| sides(ring)).collect());
    let is_crevice = |&[a, b, c]: &[Point; 3]| leftness(a, b, c) <= -1.0;
    let mut open: Vec<_> =
        loops.iter().flat_map(|path| bends(path)).filter(|it| !is_crevice(it)).map(|it| it[1]).collect();
    open.sort_unstable();

    // A body that slides along a surface would catch on the tip of a crevice that reaches it from behind.
    let blunted = move |bend @ [a, tip, c]: [Point; 3]| match is_crevice(&bend) && open.binary_search(&tip).is_ok() {
        true => [a, c].map(|to| between(tip, to, (BLUNTING * f64::from(ONE) / distance(tip, to)).min(0.3))),
        false => [tip; 2],
    };
    loops.into_iter().map(move |path| {
        let ring: Ring = bends(&path).flat_map(&blunted).collect();
        edges_along(ring.iter().chain(ring.first()).copied(), None)
    })
}

/// Each corner of a closed path, between its neighbours.
fn bends(path: &[Point]) -> impl Iterator<Item = [Point; 3]> {
    let count = path.len() - 1;
    (0..count).map(move |index| [path[(index + count - 1) % count], path[index], path[index + 1]])
}

fn between(a: Point, b: Point, part: f64) -> Point {
    let along = |from: i32, to: i32| from + (f64::from(to - from) * part) as i32;
    Point::new(along(a.x, b.x), along(a.y, b.y))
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
