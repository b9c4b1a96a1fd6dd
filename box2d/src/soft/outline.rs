//! Measures and forms of a soft body's outline.

use crate::base::{Result, Rotation, Vec2, check, limits::MAX_SOFT_POINTS};
use std::f32::consts::TAU;

/// Each point with the next, and the last with the first.
pub fn sides(points: &[Vec2]) -> impl Iterator<Item = (Vec2, Vec2)> {
    points.iter().copied().zip(points.iter().copied().cycle().skip(1))
}

/// With points added, so that no edge is longer than `spacing`.
pub fn divided(points: &[Vec2], is_closed: bool, spacing: f32) -> Result<Vec<Vec2>> {
    // An edge that is a whole number of spacings long, but for rounding, gets that number.
    let parts = |(a, b): (Vec2, Vec2)| ((b - a).length() / spacing - 1e-3).ceil().clamp(1.0, 1e9) as usize;
    let edges = || sides(points).take(points.len().saturating_sub(usize::from(!is_closed)));
    let count = edges().map(parts).fold(usize::from(!is_closed), usize::saturating_add);
    check::count("points in a soft body", count, MAX_SOFT_POINTS)?;
    let along =
        edges().flat_map(|(a, b)| (0..parts((a, b))).map(move |part| a.lerp(b, part as f32 / parts((a, b)) as f32)));
    Ok(along.chain(points.last().copied().filter(|_| !is_closed)).collect())
}

/// What an outline encloses.
pub struct Solid {
    /// Negative if the outline runs clockwise.
    pub area: f32,
    pub center: Vec2,
    /// The mean of the squared distance from the centre.
    pub spread: f32,
}

impl Solid {
    pub fn of(points: &[Vec2]) -> Self {
        let (mut area, mut moment, mut inertia) = (0.0, [0.0; 2], 0.0);
        for (a, b) in sides(points) {
            let [[ax, ay], [bx, by]] = [a, b].map(|it| [it.x, it.y].map(f64::from));
            let [ax, ay, bx, by] = [
                ax - f64::from(points[0].x),
                ay - f64::from(points[0].y),
                bx - f64::from(points[0].x),
                by - f64::from(points[0].y),
            ];
            let part = 0.5 * (ax * by - ay * bx);
            area += part;
            moment = [moment[0] + part * (ax + bx) / 3.0, moment[1] + part * (ay + by) / 3.0];
            inertia += part * (ax * ax + ax * bx + bx * bx + ay * ay + ay * by + by * by) / 6.0;
        }
        let [x, y] = moment.map(|moment| moment / area);
        let center = points[0] + Vec2::new(x as f32, y as f32);
        Self { area: area as f32, center, spread: (inertia / area - x * x - y * y) as f32 }
    }
}

/// The points moved onto a circle, as near to where they were as their order allows. The area and its centre stay.
pub fn rounded(points: &[Vec2]) -> Vec<Vec2> {
    let solid = Solid::of(points);
    let perimeter: f32 = sides(points).map(|(a, b)| (b - a).length()).sum();
    let (mut walked, mut circle, mut fit) = (0.0, Vec::new(), Vec2::ZERO);
    for (point, next) in sides(points) {
        let direction = Rotation::from_radians(TAU * solid.area.signum() * walked / perimeter).x_axis();
        fit += Vec2::new(direction.dot(point - solid.center), direction.cross(point - solid.center));
        circle.push(direction);
        walked += (next - point).length();
    }
    let (unit, turn) = (Solid::of(&circle), Rotation::from_direction(fit).unwrap_or(Rotation::IDENTITY));
    let radius = (solid.area / unit.area).abs().sqrt();
    circle.into_iter().map(|direction| solid.center + turn * (direction - unit.center) * radius).collect()
}
