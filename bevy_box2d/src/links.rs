//! Which of the world's objects belongs to which entity.

use crate::{
    digest::Digest,
    mass::is_settable,
    meetings::Meetings,
    stale::{entity_of, names_entity},
};
use bevy_ecs::entity::{Entity, EntityHashMap};
use bevy_math::{DVec2, Quat, Vec2};
use box2d::{BodyId, ChainId, Character, JointId, MassData, Rotation, ShapeId, WaterId};
use std::{collections::BTreeSet, sync::Arc};

/// What is in an `Arc` is shared, since a rollback game copies the links in each tick, and most ticks leave it alone.
#[derive(Clone, Debug, Default)]
pub(crate) struct Links {
    pub bodies: EntityHashMap<MadeBody>,
    pub colliders: Arc<EntityHashMap<MadeCollider>>,
    pub joints: EntityHashMap<MadeJoint>,
    pub meetings: Arc<Meetings>,
    /// The objects whose components are gone, until they are destroyed.
    pub released: Vec<Object>,
    /// The bodies that have lost their last collider since the entities were read, with the mass that they keep so long.
    pub kept_masses: Vec<(BodyId, MassData)>,
}

/// A linear and an angular velocity.
pub(crate) type Speeds = (Vec2, f32);

// In each of these, the id is `None` if creation failed, so that the error is reported once.

#[derive(Clone, Debug, Default)]
pub(crate) struct MadeBody {
    pub id: Option<BodyId>,
    /// The entity's `Transform` as the plugin last read or wrote it. A different value means that the game changed it.
    pub shown: Option<(Vec2, Quat)>,
    /// The same for its `Velocity`, if it has one.
    pub shown_speeds: Option<Speeds>,
    /// Apart, since each frame goes through all the bodies that move.
    pub rare: Option<Box<Rare>>,
}

/// What few bodies need.
#[derive(Clone, Debug, Default)]
pub(crate) struct Rare {
    /// If the entity had a parent, the global pose that `shown` stood for.
    pub shown_globally: Option<(DVec2, Rotation)>,
    pub character: Option<Character>,
    /// The scale that a character's capsule has been given, if any.
    pub capsule_scale: Option<Vec2>,
    /// While the entity is `Disabled`: the velocity that it will go on with, and whether its body was enabled.
    pub parked: Option<(Speeds, bool)>,
}

impl MadeBody {
    pub fn rare_mut(&mut self) -> &mut Rare {
        self.rare.get_or_insert_default()
    }

    pub fn character(&self) -> Option<Character> {
        self.rare.as_ref()?.character
    }

    pub fn parked(&self) -> Option<(Speeds, bool)> {
        self.rare.as_ref()?.parked
    }

    pub fn shown_globally(&self) -> Option<(DVec2, Rotation)> {
        self.rare.as_ref()?.shown_globally
    }

    pub fn show_globally(&mut self, pose: Option<(DVec2, Rotation)>) {
        if pose.is_some() || self.rare.is_some() {
            self.rare_mut().shown_globally = pose;
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct MadeCollider {
    pub body: BodyId,
    /// Whether that body was made for it, since it had none.
    pub is_lone: bool,
    /// Of what took its geometry to the body's frame.
    pub stages: Digest,
    pub id: Option<Object>,
}

#[derive(Clone, Debug)]
pub(crate) struct MadeJoint {
    /// The bits of the ids of its two bodies, or of a gear's two joints.
    pub between: [u64; 2],
    pub id: Option<JointId>,
    /// Whether it broke under its load.
    pub has_snapped: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Object {
    Body(BodyId),
    Shapes(Vec<ShapeId>),
    Chain(ChainId),
    Joint(JointId),
    Waters(Vec<WaterId>),
}

impl Links {
    /// Unlinks an entity's body, and notes it as released. The same goes for the next two.
    pub fn release_body(&mut self, entity: Entity) {
        self.released.extend(self.bodies.remove(&entity).and_then(|made| made.id).map(Object::Body));
    }

    pub fn release_collider(&mut self, entity: Entity) {
        if self.colliders.contains_key(&entity)
            && let Some(made) = Arc::make_mut(&mut self.colliders).remove(&entity)
        {
            self.released.extend(made.is_lone.then_some(Object::Body(made.body)));
            self.released.extend(made.id.filter(|object| !made.is_lone || matches!(object, Object::Waters(_))));
        }
    }

    pub fn release_joint(&mut self, entity: Entity) {
        self.released.extend(self.joints.remove(&entity).and_then(|made| made.id).map(Object::Joint));
    }

    /// Releases each of an entity's objects unless the entity has the component for it.
    pub fn release_unless(&mut self, entity: Entity, [has_body, has_collider, has_joint]: [bool; 3]) {
        if !has_joint {
            self.release_joint(entity);
        }
        if !has_collider {
            self.release_collider(entity);
        }
        if !has_body {
            self.release_body(entity);
        }
    }

    /// Each entity that has an object, some more than once.
    pub fn entities(&self) -> impl Iterator<Item = Entity> {
        self.bodies.keys().chain(self.colliders.keys()).chain(self.joints.keys()).copied()
    }

    /// Destroys the released objects, in an order that does not depend on that in which a query met their entities.
    pub fn destroy_released(&mut self, world: &mut box2d::World) {
        let mut released = std::mem::take(&mut self.released);
        released.sort_unstable();
        for object in released {
            // This fails only for what is already gone: with its body, or by the game's own call.
            let _ = match object {
                Object::Body(id) => self.destroy_body(world, id),
                Object::Shapes(ids) => destroy_shapes(world, ids).map(|kept| self.kept_masses.extend(kept)),
                Object::Chain(id) => world.destroy_chain(id),
                Object::Joint(id) => world.destroy_joint(id),
                Object::Waters(ids) => ids.into_iter().map(|id| world.remove_water(id)).fold(Ok(()), Result::and),
            };
        }
    }

    /// Its joints are unlinked, so that they are made again. One that is dead and still linked has broken.
    fn destroy_body(&mut self, world: &mut box2d::World, id: BodyId) -> box2d::Result<()> {
        for joint in world.body(id)?.joints() {
            let entity = entity_of(world.joint(joint)?.tag());
            if self.joints.get(&entity).is_some_and(|made| made.id == Some(joint)) {
                self.joints.remove(&entity);
            }
        }
        #[cfg(feature = "soft-bodies")]
        if let Some(soft) = box2d::SoftBody::of(world, id) {
            return soft.destroy(world);
        }
        world.destroy_body(id)
    }

    /// Takes their mass from the bodies that have got no new collider.
    pub fn drop_kept_masses(&mut self, world: &mut box2d::World) {
        for (id, kept) in self.kept_masses.drain(..) {
            if let Some(mut body) = world.body_mut(id).ok().filter(|body| body.mass_data() == kept) {
                body.reset_mass();
            }
        }
    }

    /// Gives objects to other entities. `names` has the new one for each that changes.
    pub fn rename(&mut self, world: &mut box2d::World, names: &EntityHashMap<Entity>) {
        if names.is_empty() {
            return;
        }
        let (mut objects, mut bodies) = (Vec::new(), BTreeSet::new());
        rekey(&mut self.bodies, names, |entity, made| {
            objects.extend(made.id.map(|id| (entity, Object::Body(id))));
            bodies.extend(made.id);
        });
        rekey(Arc::make_mut(&mut self.colliders), names, |entity, made| {
            objects.extend(made.is_lone.then_some((entity, Object::Body(made.body))));
            objects.extend(made.id.clone().map(|object| (entity, object)));
            bodies.insert(made.body);
        });
        // A character's capsule and the edges that carving adds have an entity's tag, but no link.
        for id in bodies.into_iter().filter_map(|id| world.body(id).ok()).flat_map(|body| body.shapes()) {
            let shape = world.shape(id).ok().filter(|shape| names_entity(shape.tag()) && shape.chain().is_none());
            let name = shape.and_then(|shape| names.get(&entity_of(shape.tag())));
            objects.extend(name.map(|&entity| (entity, Object::Shapes(vec![id]))));
        }
        rekey(&mut self.joints, names, |entity, made| objects.extend(made.id.map(|id| (entity, Object::Joint(id)))));
        objects.into_iter().for_each(|(entity, object)| set_tag(world, object, entity.to_bits()));
        Arc::make_mut(&mut self.meetings).rename(names);
    }
}

/// All are taken out first, since one entity's new name may be another's old one.
fn rekey<T>(map: &mut EntityHashMap<T>, names: &EntityHashMap<Entity>, mut visit: impl FnMut(Entity, &T)) {
    let taken: Vec<_> = names.iter().filter_map(|(old, &new)| Some((new, map.remove(old)?))).collect();
    taken.iter().for_each(|(entity, made)| visit(*entity, made));
    map.extend(taken);
}

/// The game may have destroyed the object by its own call.
fn set_tag(world: &mut box2d::World, object: Object, tag: u64) {
    match object {
        Object::Body(id) => {
            _ = world.body_mut(id).map(|mut it| it.set_tag(tag));
            #[cfg(feature = "soft-bodies")]
            crate::soft::set_tags(world, id, tag);
        }
        Object::Shapes(ids) => ids.into_iter().for_each(|id| _ = world.shape_mut(id).map(|mut it| it.set_tag(tag))),
        Object::Chain(id) => _ = world.chain_mut(id).map(|mut it| it.set_tag(tag)),
        Object::Joint(id) => _ = world.joint_mut(id).map(|mut it| it.set_tag(tag)),
        Object::Waters(_) => {}
    }
}

/// A body that would be left with no mass keeps it, or an impulse before the next collider comes would be lost.
fn destroy_shapes(world: &mut box2d::World, mut ids: Vec<ShapeId>) -> box2d::Result<Option<(BodyId, MassData)>> {
    ids.retain(|&id| world.shape(id).is_ok());
    let Some(&first) = ids.first() else { return Ok(None) };
    let id = world.shape(first)?.body();
    let before = world.body(id)?.mass_data();
    world.destroy_shapes(&ids)?;
    let mut body = world.body_mut(id)?;
    if body.mass() > 0.0 || !is_settable(before) {
        return Ok(None);
    }
    body.set_mass_data(before);
    Ok(Some((id, body.mass_data())))
}
