//! What only loading a scene does to a body. These are calls of their own, so that a recording can hold them.

use super::Body;
use crate::base::{Result, ShapeId, Vec2};
use crate::raw::{BodyRow, CharacterRow};
use crate::{geometry::Geometry, world::ShapeDef, world::World};

/// Adding up a body's mass after each shape takes quadratic time. Up to this many it is done all the same, which
/// leaves the state hash of the same calls made by hand.
const FEW_SHAPES: usize = 16;

impl Body<&mut World> {
    /// Gives a new body its shapes. A sensor may come with whether it is sensing.
    pub(crate) fn build_shapes(&mut self, shapes: &[(ShapeDef, (Geometry, Option<bool>))]) -> Result<Vec<ShapeId>> {
        let _call = log!(self, body::build_shapes(*shapes));
        if !self.world.is_being_built(self.id) {
            return Err(invalid!("the body is not new"));
        }
        shapes.iter().try_for_each(|(def, _)| self.world.check_shapes(self.id, def, shapes.len()).map(drop))?;
        let (mut ids, weighs_each) = (Vec::new(), shapes.len() <= FEW_SHAPES);
        for (def, (geometry, sensing)) in shapes {
            let def = self.world.check_shapes(self.id, def, 1)?;
            let id = self.world.add_shape(self.id, def, geometry, weighs_each);
            if let Some(sensing) = *sensing {
                self.world.shape_mut(id)?.set_sensing(sensing);
            }
            ids.push(id);
        }
        if !weighs_each {
            self.reset_mass();
        }
        self.world.lend_mass(self.id);
        Ok(ids)
    }

    /// From here on, a change wakes it if it is asleep.
    pub(crate) fn finish_building(&mut self) {
        let _call = log!(self, body::finish_building());
        self.world.note_change(self.id);
        let row = &mut self.world.state.bodies[self.id.0.index()];
        *row = BodyRow::at_rest(row.tag, row.pose);
    }

    /// Keeps an impulse for a character's next move.
    pub(crate) fn strike(&mut self, impulse: Vec2) {
        let _call = log!(self, body::strike(impulse));
        self.world.strike_character(self.id, impulse);
    }

    /// Sets whether a step has made a character's last move.
    pub(crate) fn set_arrived(&mut self, has_arrived: bool) {
        let _call = log!(self, body::set_arrived(has_arrived));
        self.world.character_mut(self.id).set(CharacterRow::HAS_ARRIVED, has_arrived);
    }

    /// Lets it drop through one platform.
    pub(crate) fn open_platform(&mut self, platform: ShapeId) {
        let _call = log!(self, body::open_platform(platform));
        self.world.state.dropping.insert([self.id.to_bits(), platform.to_bits()]);
    }
}
