//! Balloons, jellies, ropes and cloth.

#[path = "../support/mod.rs"]
mod support;

mod blows;
mod company;
mod filled;
mod random;
mod refusals;
mod stored;
mod strips;

use box2d::*;
use std::f32::consts::{PI, TAU};
use support::*;

const RATES: [u32; 3] = [30, 60, 144];

fn circle(radius: f32, count: usize) -> Vec<Vec2> {
    (0..count).map(|index| Rotation::from_radians(TAU * index as f32 / count as f32).x_axis() * radius).collect()
}

fn rectangle(x: f32, y: f32) -> [Vec2; 4] {
    [[-x, -y], [x, -y], [x, y], [-x, y]].map(Vec2::from)
}

fn line(from: [f32; 2], to: [f32; 2]) -> [Vec2; 2] {
    [from, to].map(Vec2::from)
}

fn soft(world: &mut World, def: SoftBodyDef) -> SoftBody {
    SoftBody::new(world, &def).unwrap()
}

fn floored() -> World {
    let mut world = earth();
    world.floor();
    world
}

fn area(outline: &[Position]) -> f64 {
    let sides = outline.iter().zip(outline.iter().cycle().skip(1));
    sides.map(|(&a, &b)| 0.5 * f64::from((a - outline[0]).cross(b - outline[0]))).sum()
}

fn heights(world: &World, body: SoftBody) -> (f64, f64) {
    body.outline(world).unwrap().iter().fold((f64::MAX, f64::MIN), |(low, high), it| (low.min(it.y), high.max(it.y)))
}

fn is_asleep(world: &World) -> bool {
    world.bodies().all(|body| body.kind() != BodyKind::Dynamic || !body.is_awake())
}

/// The most by which the distance between any two points differs between the outlines.
fn distortion(a: &[Position], b: &[Position]) -> f64 {
    let pairs = (0..a.len()).flat_map(|i| (0..i).map(move |j| (i, j)));
    pairs.map(|(i, j)| (a[i].distance(a[j]) - b[i].distance(b[j])).abs()).fold(0.0, f64::max)
}

fn momentum(world: &World) -> Vec2 {
    world.bodies().map(|body| body.linear_velocity() * body.mass()).fold(Vec2::ZERO, |sum, it| sum + it)
}

fn load(world: &mut World, def: BodyDef, geometry: impl Into<Geometry>, mass: f32) -> BodyId {
    let geometry = geometry.into();
    world.add_with(def, ShapeDef::new().density(mass / geometry.mass_data(1.0).mass), geometry).0
}
