//! Saves and rewinds the world, its links and the plugin's components for `bevy_ggrs`.

use crate::components::*;
use crate::links::{Links, Object};
use crate::pending::{Pending, Serial};
use crate::read::{Apply, Finish, ReadEntities};
use crate::{physics::Physics, stale::Stale, step::show, systems::report, time::PhysicsTime};
use bevy_app::App;
use bevy_ecs::{entity::EntityHashMap, prelude::*};
use bevy_ggrs::{
    AdvanceWorld, AdvanceWorldSystems, ChecksumFlag, ChecksumPart, GgrsSnapshots, LoadWorld, LoadWorldSystems,
    RollbackDespawned, RollbackFrameCount, RollbackId, RollbackOrdered, SaveWorld, SaveWorldSystems,
};
use bevy_transform::components::Transform;
use box2d::{BodyKind, Error, Position, Snapshot};
use std::{collections::HashMap, sync::Arc};

type Frames = GgrsSnapshots<Physics, Arc<Frame>>;

struct Frame {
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

pub(crate) fn install(app: &mut App) {
    // Queries meet entities in another order after a rewind, and so despawn them in another.
    app.world_mut().resource_mut::<Physics>().destroys_late = true;
    app.world_mut().spawn((ChecksumPart::default(), ChecksumFlag::<Physics>::default()));
    // Entities are read only at these places and in the step, so that no frame is saved with a change half made.
    app.init_resource::<Frames>()
        .add_systems(AdvanceWorld, show.after(AdvanceWorldSystems::DespawnConfirmed).before(AdvanceWorldSystems::Main))
        .add_systems(AdvanceWorld, show.in_set(AdvanceWorldSystems::Last))
        .add_systems(SaveWorld, (show.before(SaveWorldSystems::Checksum), checksum.in_set(SaveWorldSystems::Checksum)))
        .add_systems(
            SaveWorld,
            (Frames::sync_depth, Frames::discard_old_snapshots, save).chain().in_set(SaveWorldSystems::Snapshot),
        )
        .add_systems(LoadWorld, load.after(LoadWorldSystems::Mapping))
        .add_systems(ReadEntities, refuse_unmarked.after(Apply).before(Finish))
        .add_observer(take_shared_order)
        .add_observer(release_despawned);
}

/// The order of `Rollback` entities is the one that peers share, and that survives a respawn.
fn take_shared_order(
    event: On<Add, (Serial, RollbackId)>,
    mut entities: Query<(&mut Serial, &RollbackId)>,
    ordered: Option<Res<RollbackOrdered>>,
) {
    if let (Ok((mut serial, &id)), Some(ordered)) = (entities.get_mut(event.entity), ordered) {
        *serial = Serial(1 << 63 | ordered.order(id));
    }
}

/// `despawn_rollback` only hides an entity, until its frame is confirmed.
fn release_despawned(event: On<Add, RollbackDespawned>, mut physics: ResMut<Physics>, mut pending: ResMut<Pending>) {
    physics.release_joint(event.entity);
    physics.release_collider(event.entity);
    physics.release_body(event.entity);
    pending.entities.push(event.entity);
}

fn refuse_unmarked(
    (physics, pending, frame): (Res<Physics>, Res<Pending>, Res<RollbackFrameCount>),
    unmarked: Query<Entity, Without<RollbackId>>,
    mut commands: Commands,
) {
    for entity in unmarked.iter_many(&pending.entities) {
        if frame.0 > 1 || physics.body_of(entity).is_some_and(|body| body.kind() != BodyKind::Fixed) {
            let cause = "it moves, or changes during the match, so a rewind needs it to have `Rollback`";
            report::<()>(&mut commands, entity, "physics", Err(Error::Invalid(cause.into())));
        }
    }
}

fn checksum(physics: Res<Physics>, mut part: Single<&mut ChecksumPart, With<ChecksumFlag<Physics>>>) {
    part.0 = physics.motion_hash().into();
}

fn save(world: &mut World, marked: &mut QueryState<(&RollbackId, Entity)>) {
    let entities: Vec<_> = marked.iter(world).map(|(&id, entity)| (id, entity)).collect();
    // A component comes before those that it requires, which inserting it may add.
    let kinds = [
        column::<RigidBody>,
        column::<CharacterController>,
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
    let frame = Frame { world: physics.snapshot(), links, stale, origin, time, entities, columns };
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

fn load(world: &mut World, marked: &mut QueryState<(&RollbackId, Entity)>) -> Result {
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
    let physics = &mut *world.resource_mut::<Physics>();
    physics.world.restore(&frame.world)?;
    physics.set_origin(frame.origin);
    (physics.links, physics.stale) = (frame.links.clone(), frame.stale.clone());
    physics.stale.accept(&physics.world);
    physics.stale.moving.iter_mut().for_each(|entity| *entity = respawned.get_mapped(*entity));
    physics.links.aliases.values_mut().for_each(|entity| *entity = respawned.get_mapped(*entity));
    respawned.iter().for_each(|(&old, &new)| rename(physics, old, new));
    Ok(())
}

/// Gives the objects of a respawned entity to its new id.
fn rename(Physics { world, links, .. }: &mut Physics, old: Entity, new: Entity) {
    let mut objects = Vec::new();
    links.aliases.insert(old, new);
    if let Some(made) = links.bodies.remove(&old) {
        objects.extend(made.id.map(Object::Body));
        objects.extend(made.character.map(|it| Object::Shapes(vec![it.shape()])));
        links.bodies.insert(new, made);
    }
    if let Some(made) = Arc::make_mut(&mut links.colliders).remove(&old) {
        objects.extend(made.own_body.map(Object::Body).into_iter().chain(made.id.clone()));
        Arc::make_mut(&mut links.colliders).insert(new, made);
    }
    if let Some(made) = links.joints.remove(&old) {
        objects.extend(made.id.map(Object::Joint));
        links.joints.insert(new, made);
    }
    let tag = new.to_bits();
    for object in objects {
        // The game may have destroyed it by its own call.
        match object {
            Object::Body(id) => _ = world.body_mut(id).map(|mut it| it.set_tag(tag)),
            Object::Shapes(ids) => ids.into_iter().for_each(|id| _ = world.shape_mut(id).map(|mut it| it.set_tag(tag))),
            Object::Chain(id) => _ = world.chain_mut(id).map(|mut it| it.set_tag(tag)),
            Object::Joint(id) => _ = world.joint_mut(id).map(|mut it| it.set_tag(tag)),
        }
    }
}
