//! Snapshots that know their entities, so that a level that is spawned again can take over their objects.

mod format;
mod marks;

pub(crate) use marks::{forget_mark, mark};

use crate::components::{CharacterController, Collider, Joint, RigidBody, Velocity};
use crate::hierarchy::{Layer, Parents};
use crate::links::Links;
use crate::{
    pending::Pending,
    physics::Physics,
    read::speeds_of,
    stale::{entity_of, names_entity},
    systems::Any,
    transforms::show_with_care,
};
use bevy_ecs::prelude::*;
use bevy_transform::components::Transform;
use box2d::{Error, Snapshot};
use marks::{Mark, Marks};

#[derive(Debug, Default)]
pub(crate) struct Saving {
    marks: Marks,
    /// What the last restore brought, until the entities are next read. Those spawned by then may be its level.
    pub restored: Option<Saved>,
}

/// What a snapshot holds beside the world.
#[derive(Clone, Debug, Default)]
pub(crate) struct Saved {
    /// In the order of their spawning.
    marks: Vec<(Entity, Mark)>,
    links: Links,
}

/// # Saved games
impl Physics {
    /// A [snapshot](box2d::World::snapshot) of the world that also tells how each object's entity was spawned, for
    /// [`restore`](Self::restore). That takes time by the number of entities.
    pub fn snapshot(&self) -> Snapshot {
        let mut snapshot = self.world.snapshot();
        snapshot.attach(format::write(&self.saving.marks.in_order(), &self.links));
        snapshot
    }

    /// Like [`snapshot`](Self::snapshot), but overwrites an existing snapshot and reuses its memory.
    pub fn snapshot_into(&self, snapshot: &mut Snapshot) {
        self.world.snapshot_into(snapshot);
        snapshot.attach(format::write(&self.saving.marks.in_order(), &self.links));
    }

    /// Puts the world back as it was at `snapshot`, and gives its objects to the entities that there are now, or that
    /// are spawned before the plugin next creates objects.
    ///
    /// An object goes to the entity that had it, or else to one that was spawned with the same `Name`, kinds of
    /// component and collider: first to one that began in the same place, and then in the order of spawning. An object
    /// with no such entity is destroyed, and an entity that gets none starts afresh.
    ///
    /// # Errors
    /// As for [`box2d::World::restore`]. Also if the snapshot is not from [`Physics::snapshot`], and its bodies are not
    /// those of the present entities. Nothing has changed then.
    pub fn restore(&mut self, snapshot: &Snapshot) -> box2d::Result<()> {
        let saved = match format::read(snapshot.attachment())? {
            Some(saved) => self.world.restore(snapshot).map(|()| saved)?,
            None => self.restore_bare(snapshot)?,
        };
        self.relink(&saved);
        (self.saving.restored, self.gathered, self.stale.everything) = (Some(saved), None, true);
        self.stale.forget_trails();
        Ok(())
    }

    fn restore_bare(&mut self, snapshot: &Snapshot) -> box2d::Result<Saved> {
        let (before, had_bodies) = (self.world.snapshot(), self.bodies_of_entities());
        self.world.restore(snapshot)?;
        let has_bodies = self.bodies_of_entities();
        let lacking = |of: &[_], among: &[_]| of.iter().copied().find(|body| among.binary_search(body).is_err());
        let cause = match (lacking(&had_bodies, &has_bodies), lacking(&has_bodies, &had_bodies)) {
            (None, None) => return Ok(Saved { marks: self.saving.marks.in_order(), links: self.links.clone() }),
            (Some((_, entity)), _) => format!("has no body for {entity}"),
            (_, Some((_, entity))) => format!("has a body for {entity}, which has none now"),
        };
        self.world.restore(&before)?;
        Err(Error::Invalid(format!("the snapshot {cause}: only one from `Physics::snapshot` fits other entities")))
    }

    fn bodies_of_entities(&self) -> Vec<(box2d::BodyId, Entity)> {
        let tagged = self.world.bodies().filter(|body| names_entity(body.tag()));
        let mut bodies: Vec<_> = tagged.map(|body| (body.id(), entity_of(body.tag()))).collect();
        bodies.sort_unstable();
        bodies
    }

    /// Links the saved objects to the present entities, and notes the rest as released.
    fn relink(&mut self, saved: &Saved) {
        let (mut links, mut names) = (saved.links.clone(), self.saving.marks.find(&saved.marks));
        let named_in_meetings = links.meetings.touches.values().flatten().flat_map(|part| [part.collider, part.body]);
        let gone: Vec<_> = links.entities().chain(named_in_meetings).filter(|it| !names.contains_key(it)).collect();
        for entity in gone {
            links.release_unless(entity, [false; 3]);
            names.insert(entity, Entity::PLACEHOLDER);
        }
        links.rename(&mut self.world, &names);
        // So that what the game does to a `Transform` after the restore counts.
        for (entity, made) in &mut links.bodies {
            let Some(present) = self.links.bodies.get(entity) else { continue };
            made.shown = present.shown;
            made.show_globally(present.shown_globally());
            if let Some(character) = present.character().filter(|it| Some(it.body()) == made.id) {
                made.rare_mut().character = Some(character);
            }
        }
        self.links = links;
    }
}

/// Finishes a restore, now that the entities are known.
pub(crate) fn adopt(
    (mut physics, mut pending): (ResMut<Physics>, ResMut<Pending>),
    components: Query<(Has<RigidBody>, Has<CharacterController>, Has<Collider>, Has<Joint>), Any>,
    mut velocities: Query<&mut Velocity, Any>,
    (parents, mut transforms): (Parents, Query<&mut Transform, Any>),
) {
    let Some(saved) = physics.saving.restored.take() else { return };
    let physics = &mut *physics;
    physics.relink(&saved);
    pending.redefined.clear();
    for entity in physics.links.entities().collect::<Vec<_>>() {
        let (has_body, has_controller, has_collider, has_joint) = components.get(entity).unwrap_or_default();
        physics.links.release_unless(entity, [has_body || has_controller, has_collider, has_joint]);

        let Some(made) = physics.links.bodies.get_mut(&entity) else { continue };
        let Some(body) = made.id.and_then(|id| physics.world.body(id).ok()) else { continue };
        let speeds = if has_controller { made.shown_speeds } else { made.parked().map(|(speeds, _)| speeds) };
        let (linear, angular) = speeds.unwrap_or(speeds_of(&body));
        made.shown_speeds = velocities.get_mut(entity).ok().map(|mut velocity| {
            *velocity = Velocity { linear, angular };
            (linear, angular)
        });
    }
    physics.destroy_released();

    // A collider that is fixed by itself would otherwise be moved back to its `Transform`. Parents go first.
    let lone = physics.links.colliders.iter().filter(|(_, made)| made.is_lone);
    let mut lone: Vec<_> = lone.map(|(&entity, _)| (parents.iter_ancestors(entity).count(), entity)).collect();
    lone.sort_unstable();
    for (_, entity) in lone {
        let above = parents.iter_ancestors(entity).flat_map(|it| transforms.get(it)).map(Layer::of);
        if let (Ok(above), Ok(transform)) = (above.collect::<Result<Vec<_>, _>>(), transforms.get_mut(entity)) {
            show_with_care(physics, entity, transform, 1.0, &above);
        }
    }
}
