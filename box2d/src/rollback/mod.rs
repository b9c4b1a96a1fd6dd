//! Going back in time, and storing it: snapshots, histories, recordings and previews.
#![allow(unsafe_code)]

mod file;
mod history;
mod player;
mod preview;
mod recording;
mod snapshot;

pub use history::History;
pub use player::Player;
pub use preview::Preview;
pub use recording::Recording;
pub use snapshot::Snapshot;
