//! Vectors, rotations, and positions in the world.

mod aabb;
mod position;
mod rotation;
mod transform;
mod trigonometry;
mod vec2;

pub use aabb::Aabb;
pub use position::Position;
pub use rotation::Rotation;
pub use transform::{Transform, WorldTransform};
pub use trigonometry::{exact_angle, nearest_turn};
pub use vec2::Vec2;
