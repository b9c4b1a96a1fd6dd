//! The world as a resource, and which of its objects belongs to which entity.

use bevy_ecs::{entity::EntityHashMap, prelude::*};
use bevy_math::{Quat, Vec2};
use box2d::{Body, BodyId, ChainId, JointId, JointMarker, Position, ShapeId};
use std::ops::{Deref, DerefMut};

/// The physics world. It dereferences to [`box2d::World`], and maps entities to its objects.
#[derive(Resource, Debug)]
pub struct Physics {
    pub(crate) world: box2d::World,
    pub(crate) bodies: EntityHashMap<MadeBody>,
    pub(crate) colliders: EntityHashMap<MadeCollider>,
    pub(crate) joints: EntityHashMap<MadeJoint>,
    origin: Position,
    pixels_per_meter: f32,
}

#[derive(Debug)]
pub(crate) struct MadeBody {
    pub id: BodyId,
    /// The entity's `Transform` as the plugin last read or wrote it. A different value means that the game changed it.
    pub shown: (Vec2, Quat),
}

/// A collider's body and offset, and its id. If creation failed the id is `None`, so that the error is reported once.
#[derive(Debug)]
pub(crate) struct MadeCollider {
    pub on: (BodyId, box2d::Transform),
    pub id: Option<ColliderId>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum ColliderId {
    Shape(ShapeId),
    Chain(ChainId),
}

#[derive(Debug)]
pub(crate) struct MadeJoint {
    pub between: [BodyId; 2],
    pub id: Option<JointId>,
}

impl Physics {
    pub(crate) fn new(world: box2d::World, origin: Position, pixels_per_meter: f32) -> Self {
        let (bodies, colliders, joints) = Default::default();
        Self { world, bodies, colliders, joints, origin, pixels_per_meter }
    }

    /// The world position that corresponds to a `Transform` translation of zero.
    pub fn origin(&self) -> Position {
        self.origin
    }

    /// Moves the origin. This does not affect the simulation. Each body's `Transform` is updated before it is drawn.
    ///
    /// # Panics
    /// If `origin` is not finite.
    #[track_caller]
    pub fn set_origin(&mut self, origin: Position) {
        let Position { x, y } = origin;
        assert!(x.is_finite() && y.is_finite(), "`origin` is ({x:?}, {y:?}), but must be finite");
        self.origin = origin;
    }

    /// How many units of a `Transform` make a metre.
    pub fn pixels_per_meter(&self) -> f32 {
        self.pixels_per_meter
    }

    /// Converts a point in Bevy's global coordinates to a world position.
    pub fn to_position(&self, translation: Vec2) -> Position {
        let meters = translation.as_dvec2() / f64::from(self.pixels_per_meter);
        self.origin.translated(meters.x, meters.y)
    }

    /// Converts a world position to a point in Bevy's global coordinates.
    pub fn to_translation(&self, position: Position) -> Vec2 {
        let offset = [position.x - self.origin.x, position.y - self.origin.y];
        offset.map(|meters| (meters * f64::from(self.pixels_per_meter)) as f32).into()
    }

    /// A read-only view of the body of an entity's [`RigidBody`](crate::RigidBody), or `None` if there is no such body.
    pub fn body_of(&self, entity: Entity) -> Option<Body<&box2d::World>> {
        self.world.body(self.bodies.get(&entity)?.id).ok()
    }

    /// Like [`body_of`](Self::body_of), but the view can change the body.
    pub fn body_of_mut(&mut self, entity: Entity) -> Option<Body<&mut box2d::World>> {
        self.world.body_mut(self.bodies.get(&entity)?.id).ok()
    }

    /// The id of the shape of an entity's [`Collider::new`](crate::Collider::new), if that shape exists.
    pub fn shape_id(&self, entity: Entity) -> Option<ShapeId> {
        let ColliderId::Shape(id) = self.colliders.get(&entity)?.id? else { return None };
        self.world.shape(id).is_ok().then_some(id)
    }

    /// The id of the chain of an entity's [`Collider::chain`](crate::Collider::chain), if that chain exists.
    pub fn chain_id(&self, entity: Entity) -> Option<ChainId> {
        let ColliderId::Chain(id) = self.colliders.get(&entity)?.id? else { return None };
        self.world.chain(id).is_ok().then_some(id)
    }

    /// The id of an entity's [`Joint`](crate::Joint), if that joint exists and is of the kind `K`, which may be
    /// [`AnyJoint`](box2d::AnyJoint).
    pub fn joint_id<K: JointMarker>(&self, entity: Entity) -> Option<JointId<K>> {
        self.world.downcast_joint(self.joints.get(&entity)?.id?).ok()
    }

    // Destroying fails only for what is already gone: with its body, or by the game's own call.

    pub(crate) fn release_body(&mut self, entity: Entity) {
        if let Some(made) = self.bodies.remove(&entity) {
            self.world.destroy_body(made.id).ok();
        }
    }

    pub(crate) fn release_collider(&mut self, entity: Entity) {
        match self.colliders.remove(&entity).and_then(|made| made.id) {
            Some(ColliderId::Shape(id)) => self.world.destroy_shape(id).ok(),
            Some(ColliderId::Chain(id)) => self.world.destroy_chain(id).ok(),
            None => None,
        };
    }

    pub(crate) fn release_joint(&mut self, entity: Entity) {
        if let Some(id) = self.joints.remove(&entity).and_then(|made| made.id) {
            self.world.destroy_joint(id).ok();
        }
    }
}

impl Deref for Physics {
    type Target = box2d::World;

    fn deref(&self) -> &box2d::World {
        &self.world
    }
}

impl DerefMut for Physics {
    fn deref_mut(&mut self) -> &mut box2d::World {
        &mut self.world
    }
}
