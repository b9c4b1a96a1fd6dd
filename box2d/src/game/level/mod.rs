//! Turns level art into shapes: tile grids into chains and, with the feature `decompose`, outlines into polygons.

#[cfg(feature = "decompose")]
mod outline;
mod tiles;

#[cfg(feature = "decompose")]
pub use outline::decompose;
pub use tiles::tile_chains;
