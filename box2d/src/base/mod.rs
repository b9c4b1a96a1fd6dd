//! Plain values: math, ids, errors, limits and checks. Nothing here calls the engine.

#[macro_use]
mod macros;
#[macro_use]
pub mod wire;

pub mod check;
mod draw;
mod error;
mod id;
mod joint_kind;
pub mod limits;
mod material;
mod math;
mod motion;
mod pages;
#[cfg(feature = "serde")]
pub mod stored;

pub use box2d_sys::DOUBLE_PRECISION;
pub use draw::*;
pub use error::*;
pub use id::*;
pub use joint_kind::*;
pub use material::*;
pub use math::*;
pub use motion::*;
pub use pages::*;
