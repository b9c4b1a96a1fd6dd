//! Helpers that any game could have written. They use only the public API.

mod character;
mod check;
#[cfg_attr(test, allow(dead_code))]
mod chunks;
mod drag;
mod driver;
pub mod level;
// `tests/game_from_outside.rs` builds this folder as another crate, which cannot add methods to `World`.
#[cfg(not(test))]
mod methods;
#[cfg_attr(test, allow(dead_code))]
mod reach;
#[cfg_attr(test, allow(dead_code))]
mod shape_moves;
#[cfg_attr(test, allow(dead_code))]
mod sweep;
mod viewport;

pub use character::{Character, CharacterDef, Movement, Touch};
pub use drag::Drag;
pub use driver::{Driver, Tick};
pub use reach::Reach;
pub use sweep::SweepHit;
pub use viewport::Viewport;
