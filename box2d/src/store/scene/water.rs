//! Water as a scene holds it.

use crate::base::limits::MAX_WATERS;
use crate::base::stored::{expose, record::record, stored_as};
use crate::base::{Position, Result, Vec2};
use crate::geometry::{Geometry, stored::Outline};
use crate::world;

record! {
    /// A [`world::Water`], not yet checked.
    Water { position: Position, density: Option<f32>, drag: Option<f32>, current: Vec2, mask: Option<u64> }
    flatten { outline: Outline }
    const MOST: usize = MAX_WATERS;
}

impl Water {
    pub fn of(water: &world::Water) -> Self {
        let plain = world::Water::new(water.position, water.outline);
        Self {
            position: water.position,
            density: Some(water.density).filter(|density| *density != plain.density),
            drag: Some(water.drag).filter(|drag| *drag != plain.drag),
            current: water.current,
            mask: Some(water.mask).filter(|mask| *mask != plain.mask),
            outline: Outline::of(water.outline.into()),
        }
    }

    pub fn water(&self) -> Result<world::Water> {
        let Geometry::Polygon(outline) = self.outline.geometry()? else {
            return Err(invalid!("the `kind` of water must be `box` or `polygon`"));
        };
        let plain = world::Water::new(self.position, outline).current(self.current);
        let (density, drag) = (self.density.unwrap_or(plain.density), self.drag.unwrap_or(plain.drag));
        Ok(plain.density(density).drag(drag).mask(self.mask.unwrap_or(plain.mask)))
    }
}

stored_as!(world::Water, Water, |water| Water::of(water), |stored| stored.water());
expose!(world::Water);
