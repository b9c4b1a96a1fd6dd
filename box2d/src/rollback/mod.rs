//! Going back in time, and storing it: snapshots, histories, recordings and previews.
#![allow(unsafe_code)]

mod file;
mod history;
mod preview;
mod recording;
mod replay;
mod snapshot;

pub use history::History;
pub use preview::Preview;
pub use recording::Recording;
pub use replay::Replay;
pub use snapshot::Snapshot;
