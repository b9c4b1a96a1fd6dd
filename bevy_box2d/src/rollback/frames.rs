//! Saves and rewinds the world, its links and the plugin's components for `bevy_ggrs`.

use super::matches::Match;
use crate::components::*;
use crate::{links::Links, pending::Pending, physics::Physics, stale::Stale, time::PhysicsTime};
use bevy_ecs::entity::{EntityHashMap, EntityHashSet};
use bevy_ecs::prelude::*;
use bevy_ggrs::{GgrsSnapshots, RollbackFrameCount, RollbackId};
use bevy_transform::components::Transform;
use box2d::{Position, Snapshot};
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

pub(super) type Frames = GgrsSnapshots<Physics, Arc<Frame>>;

pub(super) struct Frame {
    world: Snapshot,
    links: Links,
    stale: Stale,
    origin: Position,
    time: PhysicsTime,
    entities: Vec<(RollbackId, Entity)>,
    columns: Vec<Column>,
}

/// Puts one kind of component back as it was, given the new ids of respawned entities.
type Column = Box<dyn Fn(&mut World, &[(RollbackId, Entity)], &mut EntityHashMap<Entity>) + Send + Sync>;

pub(super) fn save(world: &mut World, marked: &mut QueryState<(&RollbackId, Entity)>) {
    let entities: Vec<_> = marked.iter(world).map(|(&id, entity)| (id, entity)).collect();
    // A component comes before those that it requires, which inserting it may add.
    let kinds = [
        column::<RigidBody>,
        column::<CharacterController>,
        #[cfg(feature = "soft-bodies")]
        column::<crate::Soft>,
        column::<Collider>,
        column::<Joint>,
        column::<FollowScale>,
        column::<ChildOf>,
        column::<Transform>,
        column::<Velocity>,
        column::<Force>,
        column::<Impulse>,
        column::<Touching>,
        column::<CharacterMovement>,
    ];
    let columns = kinds.map(|column| column(world, &entities)).into();
    let (physics, &time, &RollbackFrameCount(number)) =
        (world.resource::<Physics>(), world.resource(), world.resource());
    let (links, stale, origin) = (physics.links.clone(), physics.stale.clone(), physics.origin());
    let frame = Frame { world: physics.world.snapshot(), links, stale, origin, time, entities, columns };
    world.resource_mut::<Frames>().push(number, Arc::new(frame));
}

fn column<C: Component + Clone>(world: &World, entities: &[(RollbackId, Entity)]) -> Column {
    let saved: Vec<_> =
        entities.iter().enumerate().filter_map(|(index, it)| Some((index, world.get::<C>(it.1)?.clone()))).collect();
    Box::new(move |world, entities, respawned| {
        let mut saved = saved.iter().peekable();
        for (index, &(_, entity)) in entities.iter().enumerate() {
            let component = saved.next_if(|(place, _)| *place == index).map(|(_, it)| it.clone());
            let Ok(mut entity) = world.get_entity_mut(respawned.get_mapped(entity)) else { continue };
            if let Some(mut component) = component {
                C::map_entities(&mut component, respawned);
                entity.insert(component);
            } else if entity.contains::<C>() {
                entity.remove::<C>();
            }
        }
    })
}

/// `bevy_ggrs` despawns the entities that are younger than the frame, and Bevy their children with them. So those are
/// set free first. [`load`] gives them back their old parents.
pub(super) fn spare_children(
    (frames, number): (Res<Frames>, Res<RollbackFrameCount>),
    parents: Query<(Entity, &RollbackId), With<Children>>,
    (children, marked): (Query<&Children>, Query<(), With<RollbackId>>),
    mut commands: Commands,
) {
    let Some(frame) = frames.peek(number.0).filter(|_| !parents.is_empty()) else { return };
    let old: HashSet<_> = frame.entities.iter().map(|(id, _)| id).collect();
    let young = parents.iter().filter(|(_, id)| !old.contains(id));
    let below: EntityHashSet = young.flat_map(|(parent, _)| children.iter_descendants(parent)).collect();
    for child in below.into_iter().filter(|&child| marked.contains(child)) {
        commands.entity(child).remove::<ChildOf>();
    }
}

pub(super) fn load(world: &mut World, marked: &mut QueryState<(&RollbackId, Entity)>) -> Result {
    let &RollbackFrameCount(number) = world.resource();
    let frame = world.resource_mut::<Frames>().rollback(number).get().clone();
    // The map of `bevy_ggrs` forgets an entity's old id when it rewinds to one frame twice.
    let current: HashMap<_, _> = marked.iter(world).map(|(&id, entity)| (id, entity)).collect();
    let pairs = frame.entities.iter().filter_map(|(id, old)| Some((*old, *current.get(id)?)));
    let mut respawned: EntityHashMap<_> = pairs.filter(|(old, new)| old != new).collect();
    frame.columns.iter().for_each(|restore| restore(world, &frame.entities, &mut respawned));
    world.flush();

    // That has set off the components' hooks, whose work is undone here.
    let seen = world.increment_change_tick();
    *world.resource_mut() = Pending { seen, ..Pending::default() };
    *world.resource_mut() = frame.time;
    world.resource_mut::<Match>().frame = number;
    let physics = &mut *world.resource_mut::<Physics>();
    physics.world.restore(&frame.world)?;
    physics.set_origin(frame.origin);
    (physics.links, physics.stale) = (frame.links.clone(), frame.stale.clone());
    (physics.gathered, physics.saving.restored) = (None, None);
    physics.stale.accept(&physics.world);
    physics.stale.moving.iter_mut().for_each(|entity| *entity = respawned.get_mapped(*entity));
    physics.links.rename(&mut physics.world, &respawned);
    Ok(())
}
