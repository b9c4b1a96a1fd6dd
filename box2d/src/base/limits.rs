//! How much a world can hold, and how far it reaches. Past a limit, creation returns an [`Error`](crate::Error),
//! and a setter, a step or a query panics before it changes anything.

/// Worlds alive in one process.
pub const MAX_WORLDS: usize = 1024;
/// Bodies in one world.
pub const MAX_BODIES: usize = 1 << 21;
/// Shapes in one world, each segment of a chain included.
pub const MAX_SHAPES: usize = 1 << 21;
/// Joints in one world.
pub const MAX_JOINTS: usize = 1 << 21;
/// Pairs of nearby shapes in one world. Further pairs do not collide.
pub const MAX_CONTACTS: usize = box2d_sys::B2X_MAX_CONTACTS as usize;
/// Gravity fields in one world.
pub const MAX_GRAVITY_FIELDS: usize = 4096;
/// Points in one chain.
pub const MAX_CHAIN_POINTS: usize = 1 << 20;
/// Tiles in one grid for [`tile_chains`](crate::level::tile_chains).
pub const MAX_TILES: usize = 1 << 26;
/// Points in one outline for `level::decompose`.
pub const MAX_OUTLINE_POINTS: usize = 10_000;
/// Corners of one polygon.
pub const MAX_POLYGON_VERTICES: usize = box2d_sys::B2_MAX_POLYGON_VERTICES as usize;
/// Bytes in a body's name.
pub const MAX_NAME_BYTES: usize = box2d_sys::B2_NAME_LENGTH as usize;
/// Threads that share a step, the caller's included.
pub const MAX_WORKERS: usize = box2d_sys::B2_MAX_WORKERS as usize;
/// Sub-steps in one step.
pub const MAX_SUB_STEPS: u32 = 1024;
/// How far from the origin a body may be along each axis, in metres: 1e5, or 1e9 with `double-precision`.
pub const MAX_POSITION: f64 = box2d_sys::B2_HUGE as f64;
/// How far from its body's origin a point of a shape or a joint's anchor may be along each axis, in metres.
pub const MAX_LOCAL: f32 = 5.0e4;
/// How far a cast may go along each axis, in metres.
pub const MAX_CAST: f32 = 4.0e9;
/// The smallest radius or half extent, in metres.
pub const MIN_SIZE: f32 = 5.0e-4;
/// The length, in metres, that a segment, a capsule's axis or an edge of a chain must exceed.
pub const MIN_EDGE: f32 = box2d_sys::B2_LINEAR_SLOP;
