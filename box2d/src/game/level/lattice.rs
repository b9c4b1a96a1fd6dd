//! Outlines in whole numbers, on which clipping is exact and the same on every platform.

use crate::limits::MAX_LOCAL;
use crate::{Result, Vec2};
use i_overlay::core::overlay::{IntOverlayOptions, Overlay, ShapeType};
use i_overlay::core::{fill_rule::FillRule, overlay_rule::OverlayRule};

pub type Point = i_overlay::i_float::int::point::IntPoint<i32>;
/// A closed outline, with the solid on its left.
pub type Ring = Vec<Point>;
pub type Edge = [Point; 2];

/// Steps of the lattice in a metre, or in a tile.
pub const ONE: i32 = 1 << 14;
const FEW_SIDES: usize = 32_000;

/// The point nearest to these steps of the lattice.
pub fn nearest(x: f64, y: f64) -> Result<Point> {
    in_range(x.round(), y.round())
}

#[inline]
fn in_range(x: f64, y: f64) -> Result<Point> {
    let most = f64::from(MAX_LOCAL) * f64::from(ONE);
    if x.abs() <= most && y.abs() <= most {
        return Ok(Point::new(x as i32, y as i32));
    }
    let [x, y] = [x, y].map(|steps| (steps / f64::from(ONE)) as f32);
    Err(invalid!("an outline has a point at ({x:?}, {y:?}), but each coordinate must be within ±{MAX_LOCAL:?}"))
}

pub fn point(Vec2 { x, y }: Vec2) -> Result<Point> {
    nearest(f64::from(x) * f64::from(ONE), f64::from(y) * f64::from(ONE))
}

pub fn sum(a: Point, b: Point) -> Result<Point> {
    in_range(f64::from(a.x) + f64::from(b.x), f64::from(a.y) + f64::from(b.y))
}

pub fn rectangle(lower: Point, upper: Point) -> Ring {
    vec![lower, Point::new(upper.x, lower.y), upper, Point::new(lower.x, upper.y)]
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

pub fn distance_to_edge(point: Point, [a, b]: Edge) -> f64 {
    let is_past = |from: Point, end: Point| {
        i64::from(end.x - from.x) * i64::from(point.x - end.x) + i64::from(end.y - from.y) * i64::from(point.y - end.y)
            >= 0
    };
    if is_past(a, b) || is_past(b, a) {
        return distance(point, a).min(distance(point, b));
    }
    turn(a, b, point).abs() as f64 / distance(a, b)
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

/// The clipping library cuts more than [`FEW_SIDES`] into about √n strips along x, and its time and memory follow the
/// number of pieces. This is that number, and what it would be along y.
pub fn pieces_in_strips<'a>(rings: impl Iterator<Item = &'a Ring> + Clone) -> [usize; 2] {
    let count: usize = rings.clone().map(Vec::len).sum();
    let along = |axis: fn(&Point) -> i32| {
        let places = rings.clone().flatten().map(|point| i64::from(axis(point)));
        let span = places.clone().max()? - places.min()?;
        let lengths = rings.clone().flat_map(|ring| sides(ring)).map(|[a, b]| u64::from(axis(&a).abs_diff(axis(&b))));
        Some((lengths.sum::<u64>() / span.max(1) as u64) as usize * count.isqrt())
    };
    if count > FEW_SIDES { [along(|it| it.x), along(|it| it.y)].map(Option::unwrap_or_default) } else { [0; 2] }
}

/// Rings that do not cross. With `keeps_points`, a point stays even where the outline runs straight through it.
pub fn clip(subject: &[Ring], rule: OverlayRule, other: &[Ring], fill: FillRule, keeps_points: bool) -> Vec<Ring> {
    let [along_x, along_y] = pieces_in_strips(subject.iter().chain(other));
    if along_x / 2 > along_y {
        let turned = |rings: &[Ring], sign: i32| -> Vec<Ring> {
            rings.iter().map(|ring| ring.iter().map(|it| Point::new(-sign * it.y, sign * it.x)).collect()).collect()
        };
        return turned(&clip(&turned(subject, 1), rule, &turned(other, 1), fill, keeps_points), -1);
    }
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
