//! Questions about what is where. Each takes an origin, and geometry in metres from it, so it is as exact far out
//! as at the world's origin.

mod cast;
mod filter;
mod mover;
mod nearest;
mod overlap;

pub use cast::{Cast, CastHit};
pub use filter::QueryFilter;
pub use mover::{CollisionPlane, MoverHit, clip_velocity, solve_planes};
pub use nearest::NearestShape;
pub(super) use nearest::{box_around, nearest_point};
