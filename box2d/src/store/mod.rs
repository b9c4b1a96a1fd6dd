//! Storing a world: snapshots, histories, previews, recordings and scenes, with their file formats.

mod file;
mod history;
mod old_files;
mod preview;
mod recording;
mod replay;
mod saved;
#[cfg(feature = "serde")]
mod scene;
mod snapshot;

pub use history::History;
pub use preview::Preview;
pub use recording::Recording;
pub use replay::Replay;
pub use saved::{Difference, DifferingObject};
#[cfg(feature = "serde")]
pub use scene::{Scene, SceneIds};
pub use snapshot::Snapshot;
