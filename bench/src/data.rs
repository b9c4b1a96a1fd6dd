//! What a scene is made of. Lengths are in metres.

use crate::Joint;

/// A world to build, and what happens in each tick.
#[derive(Default)]
pub struct Scene {
    /// Downward acceleration.
    pub gravity: f32,
    /// Whether bodies may fall asleep.
    pub sleep: bool,
    /// Whether to add a gravity field, too weak to change what happens.
    pub field: bool,
    /// Threads that share a step.
    pub workers: usize,
    /// In the order of their creation.
    pub bodies: Vec<Body>,
    pub(crate) joints: Vec<([usize; 2], Joint)>,
    pub(crate) ticks: usize,
    pub(crate) rays: usize,
    /// This many bodies, the last in the list, take turns to be replaced with new ones.
    pub(crate) respawning: usize,
    /// How many are replaced in each tick.
    pub(crate) respawns: usize,
    /// In each tick this many bodies, the last in the list, are read and sent towards the first.
    pub(crate) steered: usize,
}

impl Scene {
    pub(crate) fn new(gravity: f32, ticks: usize, bodies: impl IntoIterator<Item = Body>) -> Self {
        Self { gravity, ticks, workers: 1, bodies: bodies.into_iter().collect(), ..Self::default() }
    }
}

/// A body and its shapes.
#[derive(Clone)]
pub struct Body {
    /// Where it starts.
    pub position: [f64; 2],
    /// Whether it moves.
    pub dynamic: bool,
    /// Whether it starts awake.
    pub awake: bool,
    /// Whether it stays awake where others may sleep. Only the contestants of the quiet level heed this.
    pub restless: bool,
    /// Whether it is swept against moving bodies too.
    pub bullet: bool,
    /// In metres a second.
    pub velocity: [f32; 2],
    /// In radians a second.
    pub spin: f32,
    /// Of every shape, in kilograms a square metre.
    pub density: f32,
    /// Whether its shapes are sensors.
    pub sensor: bool,
    /// Whether its shapes collide with anything.
    pub collides: bool,
    /// Bodies in the same group pass through each other. Zero is no group, and rapier has room for 32.
    pub group: u8,
    /// Its shapes.
    pub shapes: Vec<Shape>,
}

/// A shape in its body's frame.
#[derive(Clone)]
pub enum Shape {
    /// Half extents, then the centre.
    Box([f32; 2], [f32; 2]),
    /// The radius.
    Circle(f32),
    /// One centre, opposite the other, then the radius.
    Capsule([f32; 2], f32),
    /// Ground, from right to left. The first and the last point only say how it goes on.
    Chain(Vec<[f32; 2]>),
}

pub(crate) fn rectangle(half_width: f32, half_height: f32) -> Shape {
    Shape::Box([half_width, half_height], [0.0; 2])
}

pub(crate) fn dynamic(x: f64, y: f64, shape: Shape) -> Body {
    let (velocity, shapes) = ([0.0; 2], vec![shape]);
    let position = [x, y];
    Body {
        position,
        dynamic: true,
        awake: true,
        restless: false,
        bullet: false,
        velocity,
        spin: 0.0,
        density: 1.0,
        sensor: false,
        collides: true,
        group: 0,
        shapes,
    }
}

pub(crate) fn fixed(x: f64, y: f64, shape: Shape) -> Body {
    Body { dynamic: false, ..dynamic(x, y, shape) }
}

/// Column and row of the first `count` cells of a grid.
pub(crate) fn grid(count: usize, columns: usize) -> impl Iterator<Item = (f64, f64)> {
    (0..count).map(move |cell| ((cell % columns) as f64, (cell / columns) as f64))
}
