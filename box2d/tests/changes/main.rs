//! What a game changes in mid-play has the result that physics gives.

mod bullets;
mod contacts;
mod equals_built;
mod joints;
mod motion;
mod old_recording;
mod physics;
mod sleep;
#[path = "../support/mod.rs"]
mod support;
mod surprises;
mod yard;
