//! Calls on water.

use crate::dice::Dice;
use box2d::*;

fn id(world: &World, d: &mut Dice) -> WaterId {
    d.id(world.waters().map(|(id, _)| id.to_bits()), WaterId::from_bits)
}

fn water(d: &mut Dice) -> Result<Water> {
    let outline = match d.below(8) {
        0..4 => Polygon::from_half_extents(d.number(1.0, 8.0), d.number(1.0, 4.0))?,
        4..7 => Polygon::new(&d.outline(6.0, 8))?.transformed(d.frame())?,
        _ => Polygon::hull(&d.outline(6.0, 8))?.rounded(d.amount(0.2))?,
    };
    Ok(some_of!(d, 2, Water::new(d.position(), outline);
        density(d.amount(4.0)), drag(d.amount(8.0)), current(d.vector(2.0)), mask(d.bits()),
    ))
}

pub fn call(world: &mut World, d: &mut Dice) -> Result<()> {
    one_of!(d;
        world.add_water(water(d)?)?,
        world.add_water(water(d)?)?,
        world.set_water(id(world, d), water(d)?)?,
        world.remove_water(id(world, d))?,
        (world.water_at(d.position()), world.water(id(world, d))?),
    );
    Ok(())
}
