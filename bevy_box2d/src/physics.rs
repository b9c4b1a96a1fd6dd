//! The world as a resource.

use crate::links::{Links, Object};
use crate::stale::Stale;
use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use box2d::{Body, ChainId, Character, JointId, JointMarker, Position, ShapeId};
use std::ops::{Deref, DerefMut};
use std::sync::Arc;

/// The physics world. It dereferences to [`box2d::World`], and maps entities to its objects.
#[derive(Resource, Debug)]
pub struct Physics {
    pub(crate) world: box2d::World,
    pub(crate) links: Links,
    pub(crate) stale: Stale,
    /// Whether a removed component's object lives until the entities are next read.
    pub(crate) destroys_late: bool,
    origin: Position,
    pixels_per_meter: f32,
}

impl Physics {
    pub(crate) fn new(world: box2d::World, origin: Position, pixels_per_meter: f32) -> Self {
        Self { world, links: Links::default(), stale: Stale::default(), destroys_late: false, origin, pixels_per_meter }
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
        self.stale.everything |= self.origin != origin;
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
        self.projection()(position)
    }

    /// [`to_translation`](Self::to_translation), without a borrow.
    pub(crate) fn projection(&self) -> impl Fn(Position) -> Vec2 + use<> {
        let (origin, scale) = (self.origin, f64::from(self.pixels_per_meter));
        move |it| Vec2::new(((it.x - origin.x) * scale) as f32, ((it.y - origin.y) * scale) as f32)
    }

    /// A read-only view of the body of an entity's [`RigidBody`](crate::RigidBody) or
    /// [`CharacterController`](crate::CharacterController), or `None` if there is no such body.
    pub fn body_of(&self, entity: Entity) -> Option<Body<&box2d::World>> {
        self.world.body(self.links.bodies.get(&entity)?.id?).ok()
    }

    /// Like [`body_of`](Self::body_of), but the view can change the body.
    pub fn body_of_mut(&mut self, entity: Entity) -> Option<Body<&mut box2d::World>> {
        self.stale.lend(&self.world, Some(entity));
        self.world.body_mut(self.links.bodies.get(&entity)?.id?).ok()
    }

    /// The handle of an entity's [`CharacterController`](crate::CharacterController), if its body exists. Use it to
    /// crouch, to drop through a platform or to hang from a rope.
    pub fn character_of(&self, entity: Entity) -> Option<Character> {
        self.body_of(entity).and(self.links.bodies.get(&entity)?.character)
    }

    /// The id of the shape of an entity's [`Collider::new`](crate::Collider::new), if that shape exists. Of a collider
    /// with several shapes, it is the first.
    pub fn shape_id(&self, entity: Entity) -> Option<ShapeId> {
        self.shape_ids(entity).next()
    }

    /// The ids of all the shapes of an entity's [`Collider`](crate::Collider), unless that is a chain.
    pub fn shape_ids(&self, entity: Entity) -> impl Iterator<Item = ShapeId> {
        let ids = match self.links.colliders.get(&entity).and_then(|made| made.id.as_ref()) {
            Some(Object::Shapes(ids)) => &ids[..],
            _ => &[],
        };
        ids.iter().copied().filter(|&id| self.world.shape(id).is_ok())
    }

    /// The id of the chain of an entity's [`Collider::chain`](crate::Collider::chain), if that chain exists.
    pub fn chain_id(&self, entity: Entity) -> Option<ChainId> {
        let Some(Object::Chain(id)) = self.links.colliders.get(&entity)?.id else { return None };
        self.world.chain(id).is_ok().then_some(id)
    }

    /// The id of an entity's [`Joint`](crate::Joint), if that joint exists and is of the kind `K`, which may be
    /// [`AnyJoint`](box2d::AnyJoint).
    pub fn joint_id<K: JointMarker>(&self, entity: Entity) -> Option<JointId<K>> {
        self.world.downcast_joint(self.links.joints.get(&entity)?.id?).ok()
    }

    pub(crate) fn release_body(&mut self, entity: Entity) {
        let id = self.links.bodies.remove(&entity).and_then(|made| made.id);
        self.release(id.map(Object::Body));
    }

    pub(crate) fn release_collider(&mut self, entity: Entity) {
        if self.links.colliders.contains_key(&entity) {
            let made = Arc::make_mut(&mut self.links.colliders).remove(&entity);
            self.release(made.and_then(|made| made.own_body.map(Object::Body).or(made.id)));
        }
    }

    pub(crate) fn release_joint(&mut self, entity: Entity) {
        let id = self.links.joints.remove(&entity).and_then(|made| made.id);
        self.release(id.map(Object::Joint));
    }

    fn release(&mut self, object: Option<Object>) {
        self.links.released.extend(object);
        if !self.destroys_late {
            self.destroy_released();
        }
    }

    pub(crate) fn destroy_released(&mut self) {
        self.links.destroy_released(&mut self.world);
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
        self.stale.lend(&self.world, None);
        &mut self.world
    }
}
