//! What a helper needs to know of a definition before it changes a world.

use super::{ShapeDef, Water};
use crate::base::{Filter, Result};

impl ShapeDef {
    /// Checks the values, without creating a shape.
    ///
    /// # Errors
    /// If [`World::create_shape`](crate::World::create_shape) would refuse one of them.
    pub fn check(&self) -> Result<()> {
        self.checked().map(drop)
    }

    /// Whether it defines a [`sensor`](Self::sensor).
    pub fn is_sensor(&self) -> bool {
        self.sensor
    }

    /// The [`filter`](Self::filter) that it was given, or the default.
    pub fn collision_filter(&self) -> Filter {
        self.filter
    }
}

impl Water {
    /// Checks the values, without adding the water.
    ///
    /// # Errors
    /// If [`World::add_water`](crate::World::add_water) would refuse one of them.
    pub fn check(&self) -> Result<()> {
        self.checked().map(drop)
    }
}
