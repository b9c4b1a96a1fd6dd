//! Which bodies belong to a helper.

use super::Body;
use crate::{base::BodyId, raw::c, world::World};
use std::ops::Deref;

/// Marks a body as belonging to a character or to a drag. Snapshots, recordings and scenes keep the role.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
// The numbers are part of the file formats.
pub enum BodyRole {
    /// An ordinary body.
    #[default]
    Plain = 0,
    /// The body of a [`Character`](crate::Character), or of a controller of your own. Sensors detect it along its whole
    /// path through a step, however fast it moves, and characters treat it as another character.
    Character = c::B2X_CHARACTER as isize,
    /// The fixed body that a [`Drag`](crate::Drag) pulls with.
    DragHand = 2,
}

impl<W: Deref<Target = World>> Body<W> {
    /// The body's role, which tells whether it belongs to a character or to a drag.
    pub fn role(&self) -> BodyRole {
        let stored = self.world.state.roles.get(self.id.0.index());
        [BodyRole::Character, BodyRole::DragHand]
            .into_iter()
            .find(|&role| stored == Some(&(role as u8)))
            .unwrap_or_default()
    }
}

impl Body<&mut World> {
    /// Sets the body's role. Characters and drags do this for their own bodies.
    pub fn set_role(&mut self, role: BodyRole) {
        let _call = log!(self, body::set_role(role));
        self.world.set_role(self.id, role);
    }
}

impl World {
    #[inline]
    pub(crate) fn set_role(&mut self, body: BodyId, role: BodyRole) {
        let (roles, index) = (&mut self.state.roles, body.0.index());
        if role != BodyRole::Plain || index < roles.len() {
            *roles.write_or_add(index) = role as u8;
        }
    }
}
