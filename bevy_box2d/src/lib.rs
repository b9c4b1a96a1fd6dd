#![doc = include_str!(concat!("../", env!("CARGO_PKG_README")))]
#![forbid(unsafe_code)]
#![warn(clippy::missing_errors_doc, clippy::missing_panics_doc)]
#![allow(clippy::type_complexity, reason = "a system's queries are clearest where it takes them")]

mod components;
mod events;
#[cfg(feature = "gizmos")]
mod gizmos;
mod physics;
mod plugin;
mod query;
mod sync;
mod systems;
mod transforms;

pub use box2d;
pub use components::{Collider, Joint, RigidBody};
pub use events::{ContactBegan, ContactEnded, ContactHit, SensorEntered, SensorExited};
#[cfg(feature = "gizmos")]
pub use gizmos::DebugGizmos;
pub use physics::Physics;
pub use plugin::{Box2dPlugin, PhysicsSystems};
pub use query::{Hit, Part};
