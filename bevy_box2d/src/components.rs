//! The components that give an entity a body, a shape or a joint.

use crate::physics::Physics;
use bevy_ecs::{lifecycle::HookContext, prelude::*, world::DeferredWorld};
use bevy_transform::components::Transform;
use box2d::{BodyDef, BodyId, ChainDef, Geometry, JointDef, JointId, Position, ShapeDef};
use std::{fmt, sync::Arc};

/// Gives its entity a body. The body starts at the entity's `Transform`, and then drives that `Transform`.
///
/// This component holds only the body's initial settings. Use [`Physics::body_of`] to read the body. Inserting the
/// component again replaces the body with a new one.
#[derive(Component, Clone, Debug)]
#[component(immutable, on_discard = release_body)]
#[require(Transform)]
pub struct RigidBody {
    pub(crate) def: BodyDef,
    pub(crate) position: Option<Position>,
}

impl RigidBody {
    /// A body defined by `def`. Its position, rotation and tag come from the entity instead.
    pub fn new(def: BodyDef) -> Self {
        Self { def, position: None }
    }

    /// Starts the body at this world position instead of at its `Transform`, which is imprecise far from the origin.
    pub fn at(self, position: Position) -> Self {
        Self { position: Some(position), ..self }
    }
}

/// Adds a shape to the [`RigidBody`] on the same entity, or else to that of the nearest ancestor that has one.
///
/// On a descendant, the shape is moved and rotated by the `Transform`s in between, but never scaled. If there is no
/// body yet, the shape is created once there is one.
#[derive(Component, Clone, Debug)]
#[component(immutable, on_discard = release_collider)]
#[require(Transform)]
pub struct Collider(pub(crate) Outline);

#[derive(Clone, Debug)]
pub(crate) enum Outline {
    Shape(ShapeDef, Geometry),
    Chain(ChainDef),
}

impl Collider {
    /// One shape, in metres. Its tag comes from the entity.
    pub fn new(def: ShapeDef, geometry: impl Into<Geometry>) -> Self {
        Self(Outline::Shape(def, geometry.into()))
    }

    /// A chain of edges, in metres. Its tag comes from the entity.
    pub fn chain(def: ChainDef) -> Self {
        Self(Outline::Chain(def))
    }
}

/// Joins the bodies of two entities, whenever both have one. Put this component on either entity, or on any other.
///
/// ```
/// # use bevy_box2d::{Joint, box2d::RevoluteJointDef};
/// # use bevy_ecs::prelude::*;
/// fn hinge(mut commands: Commands, post: Entity, door: Entity) {
///     commands.spawn(Joint::new(post, door, |a, b| RevoluteJointDef::new(a, b).local_anchor_b([-1.0, 0.0])));
/// }
/// ```
#[derive(Component, Clone)]
#[component(immutable, on_discard = release_joint)]
pub struct Joint {
    #[entities]
    pub(crate) a: Entity,
    #[entities]
    pub(crate) b: Entity,
    pub(crate) create: Arc<dyn Fn(&mut box2d::World, [BodyId; 2]) -> box2d::Result<JointId> + Send + Sync>,
}

impl Joint {
    /// A joint of any kind between the bodies of `a` and `b`. Once both exist, `def` is called with their ids to define
    /// the joint. The joint's tag comes from the entity that has this component.
    pub fn new<D: JointDef>(a: Entity, b: Entity, def: impl Fn(BodyId, BodyId) -> D + Send + Sync + 'static) -> Self {
        Self { a, b, create: Arc::new(move |world, [a, b]| world.create_joint(&def(a, b)).map(JointId::untyped)) }
    }
}

impl fmt::Debug for Joint {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Joint").field("a", &self.a).field("b", &self.b).finish_non_exhaustive()
    }
}

// These act at once, so that no query answers with an entity that is gone.

fn release_body(world: DeferredWorld, context: HookContext) {
    release(world, context, Physics::release_body);
}

fn release_collider(world: DeferredWorld, context: HookContext) {
    release(world, context, Physics::release_collider);
}

fn release_joint(world: DeferredWorld, context: HookContext) {
    release(world, context, Physics::release_joint);
}

fn release(mut world: DeferredWorld, context: HookContext, release: fn(&mut Physics, Entity)) {
    if let Some(mut physics) = world.get_resource_mut::<Physics>() {
        release(&mut physics, context.entity);
    }
}
