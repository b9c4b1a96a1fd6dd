//! Turns level art into shapes.
//!
//! | To | Use | Feature |
//! | --- | --- | --- |
//! | load a map from the editor Tiled or LDtk | `load_map` | `maps` |
//! | join outlines, holes and tiles of any shape | `Region` | `terrain` |
//! | carve and fill ground during play | `Terrain` | `terrain` |
//! | cut one concave outline into convex polygons | `decompose` | `decompose` |
//! | trace a grid of square tiles | [`tile_chains`] | |

#[cfg(feature = "terrain")]
mod burial;
#[cfg(feature = "terrain")]
mod edges;
#[cfg(feature = "terrain")]
mod lattice;
#[cfg(any(feature = "maps", feature = "tiled"))]
mod map;
#[cfg(feature = "decompose")]
mod outline;
#[cfg(feature = "terrain")]
mod region;
#[cfg(feature = "terrain")]
mod terrain;
mod tiles;
#[cfg(feature = "terrain")]
mod tiling;
#[cfg(feature = "terrain")]
mod window;

#[cfg(feature = "tiled")]
pub use map::add_tiled_map;
#[cfg(feature = "maps")]
pub use map::{MapDef, MapPart, MapPlan, PartOrigin, Role, Subject, load_map, load_map_bytes};
#[cfg(any(feature = "maps", feature = "tiled"))]
pub use map::{Properties, Property, TiledLayer, TiledLevel, TiledObject, TiledRoom, TiledTile};
#[cfg(feature = "decompose")]
pub use outline::{decompose, triangulate};
/// The crate that reads Tiled's files, in the version that [`add_tiled_map`] takes.
#[cfg(feature = "tiled")]
pub use tiled;
pub use tiles::tile_chains;
#[cfg(feature = "terrain")]
pub use {region::FillRule, region::Region, terrain::Terrain};
