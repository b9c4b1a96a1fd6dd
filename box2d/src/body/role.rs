//! Which bodies belong to a helper.

use super::{Body, BodyKind};
use crate::id::{BodyId, RawId};
use crate::world::World;
use std::ops::Deref;

/// What a body is for, beyond what the engine knows. The numbers are part of the file formats.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub enum Role {
    #[default]
    Plain = 0,
    Character = box2d_sys::B2X_CHARACTER as isize,
    DragHand = 2,
}

impl Role {
    /// The names that these bodies start with, for debug drawing.
    pub const CHARACTER_NAME: &str = "character";
    pub const DRAG_HAND_NAME: &str = "drag hand";

    /// Files of format 1 tell a body's role only by its name.
    pub fn by_name(name: &str, kind: BodyKind) -> Self {
        match (name, kind) {
            (Self::CHARACTER_NAME, BodyKind::Kinematic) => Self::Character,
            (Self::DRAG_HAND_NAME, BodyKind::Fixed) => Self::DragHand,
            _ => Self::Plain,
        }
    }
}

impl<W: Deref<Target = World>> Body<W> {
    pub(crate) fn role(&self) -> Role {
        let stored = self.world.state.roles.get(self.raw.0.index());
        [Role::Character, Role::DragHand].into_iter().find(|&role| stored == Some(&(role as u8))).unwrap_or_default()
    }
}

impl World {
    #[inline]
    pub(crate) fn set_role(&mut self, body: BodyId, role: Role) {
        let (roles, index) = (&mut self.state.roles, body.0.index());
        if role != Role::Plain && roles.len() <= index {
            roles.resize(index + 1, Role::Plain as u8);
        }
        if let Some(stored) = roles.get_mut(index) {
            *stored = role as u8;
        }
    }

    pub(crate) fn take_roles_from_names(&mut self) {
        let roles: Vec<_> = self.bodies().map(|body| (body.id(), Role::by_name(body.name(), body.kind()))).collect();
        roles.into_iter().for_each(|(body, role)| self.set_role(body, role));
    }
}
