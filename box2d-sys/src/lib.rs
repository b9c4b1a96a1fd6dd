//! The Box2D 3 physics engine, compiled from source, and its C interface.
//!
//! Games should use the safe `box2d` crate. Here everything has its C name and its C contract: the engine's headers
//! say what each call means, and it checks next to nothing.
//!
//! - [`b2World_Step`] runs the fastest copy of the step that the processor supports: see [`Simd`].
//! - Names that begin with `b2x` are additions that serve the `box2d` crate and may change with it.
//! - With the feature `double-precision`, [`b2Pos`] holds `f64`. Any crate in a build may turn that on, so convert
//!   with `as _` and `f64::from` rather than assuming either type.
#![allow(non_snake_case, non_camel_case_types, non_upper_case_globals)]

#[allow(missing_docs, clippy::all, clippy::undocumented_unsafe_blocks)]
mod bindings {
    #[cfg(feature = "bindgen")]
    include!(concat!(env!("OUT_DIR"), "/bindings.rs"));
    #[cfg(all(not(feature = "bindgen"), not(feature = "double-precision")))]
    include!("bindings_single.rs");
    #[cfg(all(not(feature = "bindgen"), feature = "double-precision"))]
    include!("bindings_double.rs");
}
mod inline;
mod simd;
#[cfg(any(all(target_arch = "wasm32", target_os = "unknown"), all(test, target_os = "linux")))]
mod wasm;

#[cfg(feature = "double-precision")]
pub use bindings::b2CreateWorldDoublePrecision as b2CreateWorld;
pub use bindings::*;
pub use inline::*;
pub use simd::Simd;

/// Whether world positions are `f64`.
pub const DOUBLE_PRECISION: bool = cfg!(feature = "double-precision");

/// Whether the engine's assertions are compiled in.
pub const ENGINE_ASSERTS: bool = cfg!(feature = "engine-asserts");
