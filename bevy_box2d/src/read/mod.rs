//! Makes the world match the components.

mod bodies;
mod colliders;
mod joints;
mod poses;
mod sites;
mod velocities;

pub(crate) use bodies::speeds_of;

use crate::components::{Joint, JointsByEnd, Velocity};
use crate::pending::{Pending, Serial, put_in_order};
use crate::{physics::Physics, save, systems::Any};
use bevy_app::App;
use bevy_ecs::query::{ArchetypeFilter, QueryFilter};
use bevy_ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use bevy_ecs::{change_detection::Tick, entity_disabling::Disabled, prelude::*, system::SystemChangeTick};
use bevy_transform::components::Transform;

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ReadEntities;

/// The systems that apply the entities of [`Pending`], which by then all have a [`Serial`] and are in its order.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Apply;

#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Finish;

/// Calls `$note` when `$event` happens to a `$component` of an entity that is [`Concerned`].
macro_rules! watch {
    ($app:ident, $event:ident, $component:ty, $note:ident) => {
        #[cfg(bevy_0_19)]
        watch!(@on $app, On<$event, $component>, $note);
        #[cfg(not(bevy_0_19))]
        watch!(@on $app, On<$event<$component>>, $note);
    };
    (@on $app:ident, $on:ty, $note:ident) => {
        $app.add_observer(|event: $on, concerned: Query<(), (Concerned, Any)>, mut pending: ResMut<Pending>| {
            if concerned.contains(event.entity) {
                $note(event.entity, &mut pending);
            }
        });
    };
}

pub(crate) fn install(app: &mut App) {
    let world = app.world_mut();
    let entities = world.query_filtered::<Entity, (With<Serial>, Any)>().iter(world).collect();
    let mut index = JointsByEnd::default();
    for (entity, joint) in world.query_filtered::<(Entity, &Joint), Any>().iter(world) {
        index.add(entity, [joint.a, joint.b]);
    }
    let apply = (bodies::create, bodies::park, colliders::place, velocities::steer, poses::teleport, joints::create);
    app.insert_resource(Pending { entities, ..Pending::default() })
        .insert_resource(index)
        .add_systems(
            ReadEntities,
            (begin, save::mark, save::adopt, apply.chain().in_set(Apply), finish.in_set(Finish)).chain(),
        )
        .edit_schedule(ReadEntities, |schedule| _ = schedule.set_executor(SingleThreadedExecutor::new()));
    watch!(app, Insert, ChildOf, note_parent);
    watch!(app, Remove, ChildOf, note_parent);
    watch!(app, Add, Disabled, note_entity);
    watch!(app, Remove, Disabled, note_entity);
}

pub(crate) fn read_entities(world: &mut World) {
    if world.run_system_cached(scan).is_ok_and(|has_work| has_work) {
        world.run_schedule(ReadEntities);
    }
}

/// An entity that is, or may be above, one with physics.
type Concerned = Or<(With<Serial>, With<Children>)>;

fn note_parent(entity: Entity, pending: &mut Pending) {
    pending.entities.push(entity);
    pending.reparented.insert(entity);
}

fn note_entity(entity: Entity, pending: &mut Pending) {
    pending.entities.push(entity);
}

/// `Has` lets disabled entities in, as [`Any`] would, but works on whole tables.
type Watched<'w, 's, C, F> = Query<'w, 's, (Entity, Ref<'static, C>, Has<Disabled>), F>;

fn scan(
    (mut pending, physics): (ResMut<Pending>, Res<Physics>),
    transforms: Watched<Transform, Concerned>,
    velocities: Watched<Velocity, ()>,
    ticks: SystemChangeTick,
) -> bool {
    let span = [std::mem::replace(&mut pending.seen, ticks.this_run()), ticks.this_run()];
    find_changed(&transforms, span, &mut pending.entities);
    find_changed(&velocities, span, &mut pending.steered);
    !(pending.entities.is_empty() && pending.steered.is_empty() && physics.saving.restored.is_none())
}

/// This is all that a sleeping body costs, so it looks at many ticks at once, which the filter `Changed` does not.
fn find_changed<C: Component, F: QueryFilter + ArchetypeFilter>(
    query: &Watched<C, F>,
    [since, now]: [Tick; 2],
    found: &mut Vec<Entity>,
) {
    let is_new = |tick: &Tick| now.get().wrapping_sub(tick.get()) < now.get().wrapping_sub(since.get());
    let Ok(tables) = query.contiguous_iter() else {
        // The game has a disabling component in sparse storage.
        return found.extend(query.iter().filter(|(_, it, _)| is_new(&it.last_changed())).map(|(entity, ..)| entity));
    };
    for (entities, components, _) in tables {
        for (entities, ticks) in entities.chunks(256).zip(components.changed_ticks_slice().chunks(256)) {
            if ticks.iter().fold(0, |count, tick| count + u32::from(is_new(tick))) > 0 {
                found.extend(entities.iter().zip(ticks).filter(|(_, tick)| is_new(tick)).map(|(entity, _)| entity));
            }
        }
    }
}

fn begin(
    mut physics: ResMut<Physics>,
    mut pending: ResMut<Pending>,
    children: Query<&Children, Any>,
    (serials, everything): (Query<&Serial, Any>, Query<Entity, (With<Serial>, Any)>),
) {
    let pending = &mut *pending;
    pending.releases.drain(..).for_each(|(entity, release)| release(&mut physics.links, entity));
    if physics.saving.restored.is_some() {
        pending.entities.extend(everything);
    } else {
        physics.destroy_released();
    }
    pending.joint_ends.extend(pending.entities.iter().filter(|&&entity| !serials.contains(entity)));
    pending.entities.sort_unstable();
    pending.entities.dedup();
    let below: Vec<_> = pending.entities.iter().flat_map(|&root| children.iter_descendants(root)).collect();
    pending.entities.extend(below);
    put_in_order(&mut pending.entities, &serials);
}

fn finish(mut physics: ResMut<Physics>, mut pending: ResMut<Pending>) {
    let Physics { world, links, .. } = &mut *physics;
    links.drop_kept_masses(world);
    pending.entities.clear();
    pending.joint_ends.clear();
    // Clearing a set takes time by the most that it has ever held.
    (pending.reparented, pending.redefined, pending.new_joints) = Default::default();
}
