//! Reports the entities that need `Rollback` and lack it, and keeps a rewind from undoing them in the world alone.

use super::matches::Match;
use crate::components::{CharacterController, Collider, Joint, RigidBody};
use crate::pending::{Pending, Serial};
use crate::physics::Physics;
use crate::systems::{Any, report};
use bevy_ecs::prelude::*;
use bevy_ggrs::RollbackId;
use box2d::{BodyKind, Error};

pub(super) fn note_despawned(
    event: On<Remove, Serial>,
    unmarked: Query<(), (Without<RollbackId>, Any)>,
    mut state: ResMut<Match>,
) {
    state.despawned.extend(unmarked.contains(event.entity).then_some(event.entity));
}

pub(super) fn refuse(
    (physics, pending, mut state): (Res<Physics>, Res<Pending>, ResMut<Match>),
    unmarked: Query<Entity, (Without<RollbackId>, Any)>,
    mut commands: Commands,
) {
    let Match { frame, despawned, refused } = &mut *state;
    for entity in unmarked.iter_many(&pending.entities).chain(despawned.drain(..)) {
        let moves = physics.body_of(entity).is_some_and(|body| body.kind() != BodyKind::Fixed);
        if (*frame > 1 || moves) && refused.insert(entity) {
            let cause = "it moves, or comes, changes or goes during the match, so a rewind needs it to have `Rollback`";
            report::<()>(&mut commands, entity, "physics", Err(Error::Invalid(cause.into())));
        }
    }
}

pub(super) fn catch_up(
    (mut physics, mut pending, state): (ResMut<Physics>, ResMut<Pending>, Res<Match>),
    components: Query<(Has<RigidBody>, Has<CharacterController>, Has<Collider>, Has<Joint>), Any>,
) {
    for &entity in &state.refused {
        let (has_body, has_controller, has_collider, has_joint) = components.get(entity).unwrap_or_default();
        physics.links.release_unless(entity, [has_body || has_controller, has_collider, has_joint]);
        pending.entities.push(entity);
    }
}
