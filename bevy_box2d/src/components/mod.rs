//! The components that a game uses.

mod body;
mod character;
mod collider;
mod joint;
mod motion;

pub use body::RigidBody;
pub use character::{CharacterController, CharacterMovement};
pub(crate) use collider::Outline;
pub use collider::{Collider, FollowScale};
pub use joint::Joint;
pub use motion::{Force, Impulse, Touching, Velocity};
