//! What tells an entity from the others once its id is gone: as what, where and when it was spawned.

use crate::components::{CharacterController, Collider, Joint, Outline, RigidBody};
use crate::pending::{Pending, Serial};
use crate::{digest::Digest, hierarchy::Tree, physics::Physics, systems::Any};
use bevy_ecs::entity::{EntityHashMap, EntityHashSet};
use bevy_ecs::{lifecycle::HookContext, prelude::*, world::DeferredWorld};
use box2d::Transform;
use std::collections::{HashMap, VecDeque};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Mark {
    pub kind: Digest,
    pub place: Digest,
}

#[derive(Debug, Default)]
pub(super) struct Marks(EntityHashMap<(Serial, Mark)>);

impl Marks {
    pub fn in_order(&self) -> Vec<(Entity, Mark)> {
        let mut all: Vec<_> = self.0.iter().collect();
        all.sort_unstable_by_key(|(_, (serial, _))| *serial);
        all.into_iter().map(|(&entity, &(_, mark))| (entity, mark)).collect()
    }

    /// The present entity for each saved one that has any.
    pub fn find(&self, saved: &[(Entity, Mark)]) -> EntityHashMap<Entity> {
        let present = self.in_order();
        let is_same = |&(entity, mark): &(Entity, Mark)| self.0.get(&entity).is_some_and(|(_, now)| *now == mark);
        let mut found: EntityHashMap<_> = saved.iter().filter(|it| is_same(it)).map(|&(it, _)| (it, it)).collect();
        let mut taken: EntityHashSet = found.keys().copied().collect();
        for minds_place in [true, false] {
            let key = |mark: &Mark| (mark.kind, minds_place.then_some(mark.place));
            let mut free = HashMap::<_, VecDeque<_>>::new();
            for (entity, mark) in present.iter().filter(|(entity, _)| !taken.contains(entity)) {
                free.entry(key(mark)).or_default().push_back(*entity);
            }
            for (old, mark) in saved {
                if !found.contains_key(old)
                    && let Some(new) = free.get_mut(&key(mark)).and_then(VecDeque::pop_front)
                {
                    found.insert(*old, new);
                    taken.insert(new);
                }
            }
        }
        found
    }
}

/// Marks the entities that are read for the first time.
pub(crate) fn mark(
    (mut physics, pending): (ResMut<Physics>, Res<Pending>),
    entities: Query<
        (&Serial, Option<&Name>, Option<&RigidBody>, Has<CharacterController>, Option<&Collider>, Option<&Joint>),
        Any,
    >,
    tree: Tree,
) {
    // The hook cannot reach a resource that is taken out.
    pending
        .joint_ends
        .iter()
        .filter(|&&it| !entities.contains(it))
        .for_each(|it| _ = physics.saving.marks.0.remove(it));
    for &entity in &pending.entities {
        if physics.saving.marks.0.contains_key(&entity) {
            continue;
        }
        let Ok((&serial, name, body, is_character, collider, joint)) = entities.get(entity) else { continue };
        let name = name.map_or("", Name::as_str).bytes().map(u64::from);
        let components = [body.is_some(), is_character, collider.is_some(), joint.is_some()].map(u64::from);
        let mut kind = name.chain(components).fold(Digest::default(), Digest::number);
        if let Some(Outline::Shapes(_, parts)) = collider.map(|collider| &*collider.outline) {
            let bounds = parts.iter().map(|part| part.bounds(Transform::IDENTITY));
            kind = bounds.fold(kind, |kind, bounds| kind.vector(bounds.lower).vector(bounds.upper));
        }

        let mut place = Digest::default();
        for part in [entity].into_iter().chain(joint.into_iter().flat_map(|joint| [joint.a, joint.b])) {
            let drawn = || Some(physics.position_at(tree.global(part).ok()?.translation));
            let position = body.and_then(|body| body.position).or_else(drawn).unwrap_or_default();
            let centimeters = |meters: f64| (100.0 * meters).round() as i64 as u64;
            place = place.number(centimeters(position.x)).number(centimeters(position.y));
        }
        physics.saving.marks.0.insert(entity, (serial, Mark { kind, place }));
    }
}

pub(crate) fn forget_mark(mut world: DeferredWorld, context: HookContext) {
    if let Some(mut physics) = world.get_resource_mut::<Physics>() {
        physics.saving.marks.0.remove(&context.entity);
    }
}
