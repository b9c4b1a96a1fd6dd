//! Files of format 1 tell a body's role only by its name.

use crate::base::BodyKind;
use crate::world::{BodyRole, World};

pub fn role_by_name(name: &str, kind: BodyKind) -> BodyRole {
    match (name, kind) {
        ("character", BodyKind::Kinematic) => BodyRole::Character,
        ("drag hand", BodyKind::Fixed) => BodyRole::DragHand,
        _ => BodyRole::Plain,
    }
}

pub fn take_roles_from_names(world: &mut World) {
    let roles: Vec<_> = world.bodies().map(|body| (body.id(), role_by_name(body.name(), body.kind()))).collect();
    roles.into_iter().for_each(|(body, role)| world.set_role(body, role));
}
