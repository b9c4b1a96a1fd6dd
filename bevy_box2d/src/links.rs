//! Which of the world's objects belongs to which entity.

use bevy_ecs::entity::{Entity, EntityHashMap};
use bevy_math::{Quat, Vec2};
use box2d::{BodyId, ChainId, Character, JointId, MassData, ShapeId, WorldTransform};
use std::sync::Arc;

#[derive(Clone, Debug, Default)]
pub(crate) struct Links {
    pub bodies: EntityHashMap<MadeBody>,
    /// Shared, since a rollback game copies the links in each tick, and most ticks change no collider.
    pub colliders: Arc<EntityHashMap<MadeCollider>>,
    pub joints: EntityHashMap<MadeJoint>,
    /// The objects whose components are gone, until they are destroyed.
    pub released: Vec<Object>,
    /// The bodies that have lost their last collider since the entities were read, with the mass that they keep so long.
    pub kept_masses: Vec<(BodyId, MassData)>,
    /// The entities that a rewind has respawned, by the ids that the next step's end events may still hold.
    pub aliases: EntityHashMap<Entity>,
}

/// A linear and an angular velocity.
pub(crate) type Speeds = (Vec2, f32);

// In each of these, the id is `None` if creation failed, so that the error is reported once.

#[derive(Clone, Copy, Debug)]
pub(crate) struct MadeBody {
    pub id: Option<BodyId>,
    pub character: Option<Character>,
    /// The entity's `Transform` as the plugin last read or wrote it. A different value means that the game changed it.
    pub shown: (Vec2, Quat),
    /// The same for its `Velocity`, if it has one.
    pub shown_speeds: Option<Speeds>,
    /// While the entity is `Disabled`, the velocity that it will go on with.
    pub parked: Option<Speeds>,
}

#[derive(Clone, Debug)]
pub(crate) struct MadeCollider {
    pub site: Site,
    pub id: Option<Object>,
    /// The fixed body that was made for a collider with none.
    pub own_body: Option<BodyId>,
}

#[derive(Clone, Debug)]
pub(crate) struct MadeJoint {
    pub between: [BodyId; 2],
    pub id: Option<JointId>,
}

/// Where a collider is.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Site {
    pub host: Host,
    /// What takes its geometry to the body's frame: a scale and then a move, for each level.
    pub stages: Vec<(Vec2, box2d::Transform)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Host {
    Body(BodyId),
    Ground(WorldTransform),
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Object {
    Body(BodyId),
    Shapes(Vec<ShapeId>),
    Chain(ChainId),
    Joint(JointId),
}

impl Links {
    /// Destroys the released objects, in an order that does not depend on that in which a query met their entities.
    pub fn destroy_released(&mut self, world: &mut box2d::World) {
        self.released.sort_unstable();
        for object in self.released.drain(..) {
            // This fails only for what is already gone: with its body, or by the game's own call.
            let _ = match object {
                Object::Body(id) => world.destroy_body(id),
                Object::Shapes(ids) => destroy_shapes(world, ids).map(|kept| self.kept_masses.extend(kept)),
                Object::Chain(id) => world.destroy_chain(id),
                Object::Joint(id) => world.destroy_joint(id),
            };
        }
    }

    /// Takes their mass from the bodies that have got no new collider.
    pub fn drop_kept_masses(&mut self, world: &mut box2d::World) {
        for (id, kept) in self.kept_masses.drain(..) {
            if let Some(mut body) = world.body_mut(id).ok().filter(|body| body.mass_data() == kept) {
                body.reset_mass();
            }
        }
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
    let is_settable = before.mass >= 1e-30 && !(f32::MIN_POSITIVE..1e-30).contains(&before.inertia);
    if body.mass() > 0.0 || !is_settable || !before.inertia.is_finite() {
        return Ok(None);
    }
    body.set_mass_data(before);
    Ok(Some((id, body.mass_data())))
}
