//! What several test files share.
#![allow(dead_code)]

use box2d::*;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// The origin, and a place as far out as this precision is accurate.
pub fn sites() -> [Position; 2] {
    [Position::ORIGIN, if DOUBLE_PRECISION { Position::new(1e7, -1e7) } else { Position::new(8.0, -8.0) }]
}

pub fn run(world: &mut World, steps: u32) {
    (0..steps).for_each(|_| world.step(1.0 / 60.0, 4));
}

pub fn ball(world: &mut World, def: BodyDef, radius: f32) -> Result<BodyId> {
    let body = world.create_body(&def)?;
    world.create_shape(body, &ShapeDef::new(), Circle::new(radius)?).map(|_| body)
}

#[track_caller]
pub fn panic_message<T>(call: impl FnOnce() -> T) -> String {
    let panic = catch_unwind(AssertUnwindSafe(call)).err().expect("the call should panic");
    panic.downcast_ref::<&str>().map(|text| text.to_string()).or_else(|| panic.downcast_ref().cloned()).unwrap()
}
