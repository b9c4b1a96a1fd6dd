//! The entities that have changed since they were last read, and the order in which to read them.

use crate::{links::Links, physics::Physics, systems::Any};
use bevy_ecs::{
    change_detection::Tick, entity::EntityHashSet, lifecycle::HookContext, prelude::*, world::DeferredWorld,
};
use std::sync::atomic::{AtomicU64, Ordering};

/// An entity's place in the order in which the world hears of changes. That order decides the bits of the result, so it
/// must not come from archetypes or entity ids, which differ between peers.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[component(clone_behavior = Ignore, on_remove = crate::save::forget_mark)]
pub(crate) struct Serial(pub u64);

impl Default for Serial {
    fn default() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

pub(crate) type Release = fn(&mut Links, Entity);

#[derive(Resource, Default)]
pub(crate) struct Pending {
    /// Something on or below each of these may no longer match the world.
    pub entities: Vec<Entity>,
    /// Those among them that have got another parent, or lost theirs.
    pub reparented: EntityHashSet,
    /// Those whose `Velocity` may have changed.
    pub steered: Vec<Entity>,
    /// Those whose `RigidBody` has been replaced or removed.
    pub redefined: EntityHashSet,
    /// Those that have got a `Joint`.
    pub new_joints: EntityHashSet,
    /// Those among them that are gone, or have no physics. A joint may name one.
    pub joint_ends: Vec<Entity>,
    /// The masses that bodies are to have once their colliders are in place.
    pub masses: Vec<(Entity, box2d::MassData)>,
    /// What could not be released because a `resource_scope` held [`Physics`].
    pub releases: Vec<(Entity, Release)>,
    /// Changes up to this tick have been read, or are the plugin's own.
    pub seen: Tick,
}

/// A hook that has the entity read again.
pub(crate) fn note(mut world: DeferredWorld, context: HookContext) {
    if let Some(mut pending) = world.get_resource_mut::<Pending>() {
        pending.entities.push(context.entity);
    }
}

/// Acts at once, so that no query answers with an entity that is gone.
pub(crate) fn release(mut world: DeferredWorld, context: HookContext, release: Release) {
    if let Some(mut physics) = world.get_resource_mut::<Physics>() {
        physics.release(context.entity, release);
    } else if let Some(mut pending) = world.get_resource_mut::<Pending>() {
        pending.releases.push((context.entity, release));
    }
    note(world, context);
}

/// Leaves each entity that has physics, once.
pub(crate) fn put_in_order(entities: &mut Vec<Entity>, serials: &Query<&Serial, Any>) {
    let mut ranked: Vec<_> = entities.drain(..).filter_map(|it| Some((*serials.get(it).ok()?, it))).collect();
    ranked.sort_unstable();
    ranked.dedup();
    entities.extend(ranked.into_iter().map(|(_, entity)| entity));
}
