//! The components that a game uses.

mod body;
mod character;
mod collider;
mod joint;
mod motion;

pub use body::RigidBody;
pub use character::{CharacterController, CharacterMovement};
pub use collider::Collider;
pub(crate) use collider::{FollowScale, Outline};
pub use joint::Joint;
pub(crate) use joint::{Define, JointsByEnd};
pub use motion::{Force, Impulse, Touching, Velocity};
