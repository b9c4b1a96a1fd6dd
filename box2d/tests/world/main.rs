//! The safe crate, used as a game would use it.

mod bodies;
mod callbacks;
mod corrections;
mod crowds;
mod differences;
mod engine_faults;
mod files;
mod geometry;
mod gravity;
mod ids;
mod queries;
mod range;
mod recordings;
mod roles;
mod sensors;
mod snapshots;
#[path = "../support/mod.rs"]
mod support;
mod time;
