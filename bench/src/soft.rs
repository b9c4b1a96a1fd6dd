//! Soft bodies that fall into a heap.

use crate::{host::seconds, jobs::print};
use std::f32::consts::TAU;

/// Half the width of the bin, in metres. Its floor is at y = 0.
pub const HALF_BIN: f32 = 12.5;
const COUNT: usize = 100;
const TICKS: usize = 240;

/// A world of soft bodies, each of 1 kg/m².
pub trait Blobs {
    /// A world with these fixed boxes, each a centre and half extents, and a body for each outline.
    fn new(boxes: &[[[f32; 2]; 2]], outlines: &[Vec<[f32; 2]>], is_jelly: bool) -> Self;
    /// Advances by one tick.
    fn step(&mut self);
    /// Where the points of each body are.
    fn outlines(&self) -> Vec<Vec<[f32; 2]>>;
}

fn outline(index: usize, points: usize, is_jelly: bool) -> Vec<[f32; 2]> {
    let (column, row) = ((index % 20) as f32, (index / 20) as f32);
    let centre = [1.2 * (column - 9.5) + 0.2 * (row % 2.0), 1.0 + 1.3 * row];
    let point = |point: usize| {
        let (y, x) = (TAU * point as f32 / points as f32).sin_cos();
        // A jelly is a square with round corners.
        let radius = if is_jelly { 0.46 / (x.powi(4) + y.powi(4)).powf(0.25) } else { 0.5 };
        [centre[0] + radius * x, centre[1] + radius * y]
    };
    (0..points).map(point).collect()
}

/// Runs the job that the arguments describe: `soft`, then `balloons` or `jellies`, then the points of each.
pub fn run<B: Blobs>(arguments: &[String]) {
    let (is_jelly, points) = (arguments[1] == "jellies", arguments[2].parse().expect("a count"));
    let outlines: Vec<_> = (0..COUNT).map(|index| outline(index, points, is_jelly)).collect();
    let wall = |side: f32| [[side * (HALF_BIN + 1.0), 9.0], [1.0, 9.0]];
    let mut world = B::new(&[[[0.0, -1.0], [HALF_BIN + 2.0, 1.0]], wall(-1.0), wall(1.0)], &outlines, is_jelly);
    world.step();
    print("time", (0..TICKS).map(|_| seconds(|| world.step())).collect::<Vec<_>>());
    print("ticks", [TICKS as f64]);
    // How stiff they are shows in how high the heap stays.
    let heights: Vec<_> = world.outlines().concat().iter().map(|point| f64::from(point[1])).collect();
    print("height", [heights.iter().sum::<f64>() / heights.len() as f64]);
}
