//! Starts each match as a peer would that has played none, since a world's past decides the order of its work.

use crate::pending::{Pending, Serial};
use crate::{physics::Physics, systems::Any};
use bevy_ecs::{entity::EntityHashSet, prelude::*};
use bevy_ggrs::{Rollback, RollbackDespawned, RollbackFrameCount, RollbackId, RollbackOrdered};

#[derive(Resource, Default)]
pub(super) struct Match {
    /// The frame that was last played or loaded.
    pub frame: i32,
    /// The entities that lack `Rollback` and have been despawned since the last reading.
    pub despawned: Vec<Entity>,
    /// Those that have been reported for lacking it.
    pub refused: EntityHashSet,
}

/// Runs before a frame is saved or played. The count of frames is `AHEAD` of the state of the world then.
pub(super) fn open_frame<const AHEAD: i32>(world: &mut World) -> Result {
    let &RollbackFrameCount(number) = world.resource();
    if number - AHEAD < world.resource::<Match>().frame {
        *world.resource_mut() = Match::default();
        renumber(world);
        clear_world(&mut world.resource_mut())?;
        let entities = world.query_filtered::<Entity, (With<Serial>, Any)>().iter(world).collect();
        let mut pending = world.resource_mut::<Pending>();
        *pending = Pending { entities, seen: pending.seen, ..Pending::default() };
    }
    world.resource_mut::<Match>().frame = number;
    Ok(())
}

/// The checksum of `bevy_ggrs` counts every entity that ever had `Rollback`.
fn renumber(world: &mut World) {
    let hidden: Vec<_> = world.query_filtered::<Entity, With<RollbackDespawned>>().iter(world).collect();
    hidden.into_iter().for_each(|entity| _ = world.try_despawn(entity));
    let ordered = std::mem::take(&mut *world.resource_mut::<RollbackOrdered>());
    let mut marked = world.query_filtered::<(Entity, &RollbackId), Any>();
    let mut marked: Vec<_> = marked.iter(world).map(|(entity, &id)| (ordered.order(id), entity)).collect();
    marked.sort_unstable();
    for (_, entity) in marked {
        world.entity_mut(entity).remove::<(Rollback, RollbackId)>().insert(Rollback);
    }
}

/// Leaves a new world with the settings of the old one, and with what the game has made there by hand.
fn clear_world(physics: &mut Physics) -> box2d::Result<()> {
    for entity in physics.links.entities().collect::<Vec<_>>() {
        physics.links.release_unless(entity, [false; 3]);
    }
    physics.destroy_released();
    let (fresh, _) = box2d::World::from_scene(&physics.world.to_scene())?;
    physics.world.restore(&fresh.snapshot())?;
    (physics.links, physics.stale, physics.gathered) = Default::default();
    Ok(())
}
