//! All that only the files of earlier releases need.

#[cfg(feature = "serde")]
pub mod scene;
mod ticks;

pub use ticks::OldTick;

use super::file::Reader;
use crate::base::BodyKind;
use crate::base::{FileError, Result};
use crate::raw::Trusted;
use crate::world::{BodyRole, World, WorldDef};

/// How many of the state's sections a file of this version holds.
fn sections_in(version: u32) -> usize {
    if version == 1 { 7 } else { 9 }
}

/// Has a world step as it did when recordings of this version were made.
pub fn prepare_replay(world: &mut World, version: u32) {
    if version == 1 {
        world.engine.leave_uncured();
    }
}

/// Reads what files of format 1 hold: a raw copy of the engine's memory and of our tables.
pub fn read_world(reader: &mut Reader, trusted: Trusted) -> Result<World> {
    let (tick, space) = (reader.number()?, reader.number()? as u16);
    let mut world = World::new(&WorldDef::new().id_space(space).upstream_step(true))?;
    world.state.tick = tick;
    world.state.had_callbacks = true;
    for section in world.state.sections_mut().into_iter().take(sections_in(1)) {
        let bytes = reader.bytes()?;
        section.resize(bytes.len());
        section.patch(0, bytes);
    }
    if world.engine.load_version_one(reader.bytes()?, trusted) { Ok(world) } else { Err(FileError::Layout.into()) }
}

/// Format 1 tells a body's role only by its name.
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

/// Earlier releases measured the boxes of the search trees from one place, and not from each body's cell.
pub fn give_up_focus(world: &mut World) {
    world.engine.set_focus(crate::base::Position::ORIGIN);
}
