//! Rays, casts and distances, against closed forms and a slow reference in `f64`.

mod casts;
mod distances;
mod rays;
mod reference;
#[path = "../support/mod.rs"]
mod support;
