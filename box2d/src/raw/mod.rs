//! The boundary round the engine: every `unsafe` block and every C call of the crate, behind safe functions.
//!
//! An [`Engine`] owns one of the engine's worlds. `&Engine` gives a [`Reader`] of an object, which has only the calls
//! that read, and `&mut Engine` gives a [`Writer`].
//!
//! Two things are left to the layers above, because checking them twice would cost time in every call:
//! - An id names a live object of that engine, of the kind that the call is for. The world's tables know.
//! - Numbers have passed a check in `base::check`, and geometry comes from a constructor in `geometry`.

#[macro_use]
mod table;

mod body;
pub mod c;
pub mod defaults;
mod draw;
mod engine;
mod force;
pub mod geometry;
mod handle;
mod image;
mod impacts;
mod joint;
mod linkages;
mod old_files;
mod query;
pub mod records;
mod rows;
mod shape;
mod step;
mod tree;
mod visitor;

pub use engine::{Engine, EngineEvents};
pub use geometry::RawGeometry;
pub use handle::{Reader, Writer};
pub use image::{Image, Trusted};
pub use impacts::ImpactStep;
pub use joint::Actuator;
pub use linkages::{LinkageStep, States};
pub use old_files::Calls;
pub use query::{RawHit, clip_vector, solve_planes};
pub use rows::*;
pub use step::{Assembly, Hooks, SlowIsland, SteppingShape, Surroundings, sample_gravity};
pub use tree::Tree;
pub use visitor::Onward;
