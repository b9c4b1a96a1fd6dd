//! The pinned engine without our edits, built as upstream's Release builds it: separate files, `-O3`, baseline
//! SIMD. Its functions take the types of `box2d-sys`, and it has worlds of its own.
#![allow(non_snake_case)]

pub use functions::*;
use layout::IN_RUST;

#[allow(missing_docs)]
mod functions {
    use box2d_sys::*;
    include!(concat!(env!("OUT_DIR"), "/functions.rs"));
}

#[allow(clippy::large_const_arrays)]
mod layout {
    use box2d_sys::*;
    include!(concat!(env!("OUT_DIR"), "/layout.rs"));
}

unsafe extern "C" {
    safe static plain_layout: [i64; IN_RUST.len()];
}

/// Each size, alignment, offset and constant of the bindings: its C expression, its value in C and that in Rust.
pub fn layout() -> impl Iterator<Item = (&'static str, i64, i64)> {
    IN_RUST.into_iter().zip(plain_layout).map(|((what, in_rust), in_c)| (what, in_c, in_rust))
}

/// The address of each function that `box2d-sys` declares. A program that calls this links all of our engine.
#[inline]
pub fn our_functions() -> Vec<*const ()> {
    include!(concat!(env!("OUT_DIR"), "/addresses.rs")).to_vec()
}
