//! Limits on how much a world can hold, and on sizes and distances.
//!
//! Past a limit, a function that creates something returns an [`Error`](crate::Error), and a setter, a step or a query
//! panics before it changes anything.

/// The most worlds that can exist at once in one process.
pub const MAX_WORLDS: usize = 1024;
/// The most bodies in one world.
pub const MAX_BODIES: usize = 1 << 21;
/// The most shapes in one world. Each segment of a chain counts as a shape.
pub const MAX_SHAPES: usize = 1 << 21;
/// The most joints in one world.
pub const MAX_JOINTS: usize = 1 << 21;
/// The most contacts, or pairs of nearby shapes, in one world. Further pairs do not collide.
pub const MAX_CONTACTS: usize = box2d_sys::B2X_MAX_CONTACTS as usize;
/// The most gravity fields in one world.
pub const MAX_GRAVITY_FIELDS: usize = 4096;
/// The most regions of water in one world.
pub const MAX_WATERS: usize = 4096;
/// The most points in one chain.
pub const MAX_CHAIN_POINTS: usize = 1 << 20;
/// The most tiles in one grid for [`tile_chains`](crate::level::tile_chains), and in all the layers of one map.
pub const MAX_TILES: usize = 1 << 26;
/// The most bytes in all the files of one map.
pub const MAX_MAP_BYTES: usize = 1 << 27;
/// The most objects and layers in one map. Each kind of tile in each layer counts as one too.
pub const MAX_MAP_OBJECTS: usize = 1 << 19;
/// The most corners in one map's objects and colliding tiles. Tiles that make up a rectangle have only its four.
pub const MAX_MAP_CORNERS: usize = 1 << 21;
/// The most points in one outline for `level::decompose`, which needs the feature `decompose`.
pub const MAX_OUTLINE_POINTS: usize = 10_000;
/// The most points in one soft body.
pub const MAX_SOFT_POINTS: usize = 4096;
/// The most vertices in one polygon.
pub const MAX_POLYGON_VERTICES: usize = box2d_sys::B2_MAX_POLYGON_VERTICES as usize;
/// The greatest length of a body's name, in bytes.
pub const MAX_NAME_BYTES: usize = box2d_sys::B2_NAME_LENGTH as usize;
/// The most threads that can share a step, including the calling thread.
pub const MAX_WORKERS: usize = box2d_sys::B2_MAX_WORKERS as usize;
/// The most sub-steps in one step.
pub const MAX_SUB_STEPS: u32 = 1024;
/// How far from the origin a body may be along each axis, in metres: 1e5, or 1e12 with the feature `double-precision`.
pub const MAX_POSITION: f64 = if box2d_sys::DOUBLE_PRECISION { 1e12 } else { 1e5 };
/// The greatest length of a rod or a rope, in metres: 1e5, or 1e9 with the feature `double-precision`.
pub const MAX_LENGTH: f32 = box2d_sys::B2_HUGE;
/// How far from its body's origin a point of a shape or a joint's anchor may be along each axis, in metres.
pub const MAX_LOCAL: f32 = 5.0e4;
/// How far a ray cast or a shape cast may go along each axis, in metres.
pub const MAX_CAST: f32 = 4.0e9;
/// The smallest radius of a circle or a capsule, and the smallest half extent of a rectangle, in metres.
pub const MIN_SIZE: f32 = 5.0e-4;
/// The length, in metres, that a segment, a capsule's axis or an edge of a chain must exceed.
pub const MIN_EDGE: f32 = box2d_sys::B2_LINEAR_SLOP;
