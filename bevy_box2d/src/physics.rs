//! The world as a resource, and which of its objects belongs to which entity.

use bevy_ecs::{entity::EntityHashMap, prelude::*};
use bevy_math::{Quat, Vec2};
use box2d::{Body, BodyId, ChainId, JointId, JointMarker, Position, ShapeId};
use std::ops::{Deref, DerefMut};

/// The physics world. It dereferences to [`box2d::World`], and adds the ways between that and entities.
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
    /// What its `Transform` held when last seen. Anything else there is the game's doing.
    pub shown: (Vec2, Quat),
}

/// What a collider was made from, and what came of it. A refusal is kept too, so that it is reported once.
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

    /// The place in the world where a `Transform` is zero.
    pub fn origin(&self) -> Position {
        self.origin
    }

    /// Moves the origin. The simulation is untouched, and the `Transform` of each body follows before it is drawn.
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

    /// The place in the world of a point in Bevy's global coordinates.
    pub fn to_position(&self, translation: Vec2) -> Position {
        let meters = translation.as_dvec2() / f64::from(self.pixels_per_meter);
        self.origin.translated(meters.x, meters.y)
    }

    /// The point in Bevy's global coordinates of a place in the world.
    pub fn to_translation(&self, position: Position) -> Vec2 {
        let offset = [position.x - self.origin.x, position.y - self.origin.y];
        offset.map(|meters| (meters * f64::from(self.pixels_per_meter)) as f32).into()
    }

    /// The body of an entity's [`RigidBody`](crate::RigidBody), to read, if it has been made.
    pub fn body_of(&self, entity: Entity) -> Option<Body<&box2d::World>> {
        self.world.body(self.bodies.get(&entity)?.id).ok()
    }

    /// The same body, to change.
    pub fn body_of_mut(&mut self, entity: Entity) -> Option<Body<&mut box2d::World>> {
        self.world.body_mut(self.bodies.get(&entity)?.id).ok()
    }

    /// The shape of an entity's [`Collider::new`](crate::Collider::new), if it has been made.
    pub fn shape_id(&self, entity: Entity) -> Option<ShapeId> {
        let ColliderId::Shape(id) = self.colliders.get(&entity)?.id? else { return None };
        self.world.shape(id).is_ok().then_some(id)
    }

    /// The chain of an entity's [`Collider::chain`](crate::Collider::chain), if it has been made.
    pub fn chain_id(&self, entity: Entity) -> Option<ChainId> {
        let ColliderId::Chain(id) = self.colliders.get(&entity)?.id? else { return None };
        self.world.chain(id).is_ok().then_some(id)
    }

    /// The joint of an entity's [`Joint`](crate::Joint), if it has been made and is of the kind `K`, which may be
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
