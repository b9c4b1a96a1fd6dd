//! The default step's own rules: functions of the numbers that `raw` hands out during a step.

pub mod assembly;
pub mod impacts;
pub mod linkages;
pub mod rest;
pub mod soft;

mod vector;
