//! What the contestants share. Each implements [`Engine`] and hands its arguments to [`run_job`].

pub mod accuracy;
mod data;
mod games;
mod host;
mod jobs;
mod joint;
mod jointed;
pub mod linkages;
pub mod quiet;
mod scenes;
pub mod soft;
pub mod walkers;

pub use data::{Body, Scene, Shape};
pub use host::arguments;
pub use jobs::{print, run_job, warmed_up};
pub use joint::{Joint, JointKind};

/// The length of a step, in seconds.
pub const DT: f32 = 1.0 / 60.0;
/// Sub-steps in a step.
pub const SUB_STEPS: u32 = 4;
/// The radius of the circle in [`Engine::cast_circle`], in metres.
pub const CAST_RADIUS: f32 = 0.25;
/// Half the side of the box in [`Engine::overlap_box`], in metres.
pub const HALF_QUERY_BOX: f32 = 1.0;

/// A physics world, as far as the benchmark uses one.
pub trait Engine {
    /// Names a body.
    type Id: Copy;
    /// Whether it can ask for only the closest hit of a shape.
    const CASTS_SHAPES: bool = true;

    /// An empty world with the scene's settings.
    fn new(scene: &Scene) -> Self;
    /// Creates a body with its shapes.
    fn add(&mut self, body: &Body) -> Self::Id;
    /// Destroys a body.
    fn remove(&mut self, id: Self::Id);
    /// Joins two bodies.
    fn join(&mut self, a: Self::Id, b: Self::Id, joint: &Joint);
    /// Advances by [`DT`].
    fn step(&mut self);
    /// Where a body is, in metres.
    fn position(&mut self, id: Self::Id) -> [f64; 2];
    /// Applies a force in newtons at a body's centre.
    fn push(&mut self, id: Self::Id, force: [f32; 2]);
    /// Sets a body's velocity, in metres a second.
    fn steer(&mut self, id: Self::Id, velocity: [f32; 2]);
    /// The fraction of its length at which a ray first hits.
    fn ray(&mut self, origin: [f64; 2], translation: [f32; 2]) -> Option<f32>;
    /// The fraction of its way at which a small circle first hits.
    fn cast_circle(&mut self, origin: [f64; 2], translation: [f32; 2]) -> Option<f32>;
    /// How many shapes overlap a box, by their outlines and not only their bounds.
    fn overlap_box(&mut self, centre: [f64; 2]) -> usize;

    /// Takes a snapshot and keeps it.
    fn save(&mut self) {
        panic!("this contestant has no snapshots");
    }
    /// Returns to the kept snapshot.
    fn restore(&mut self) {
        panic!("this contestant has no snapshots");
    }
    /// What the engine says about the last step, if it does.
    fn report(&self) -> Report {
        Report::default()
    }
}

/// An engine's own account of a step.
#[derive(Default)]
pub struct Report {
    /// Time spent inside the C engine.
    pub seconds: f64,
    /// Pairs of shapes whose padded bounds overlap.
    pub contacts: usize,
    /// Sensor overlaps that began or ended.
    pub sensor_events: usize,
}
