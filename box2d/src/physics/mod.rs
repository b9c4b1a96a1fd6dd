//! The default step's own rules: pure functions of the numbers that `raw` hands out during a step.

pub mod assembly;
pub mod impacts;
pub mod rest;
