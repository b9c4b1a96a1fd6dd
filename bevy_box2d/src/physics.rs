//! The world as a resource.

use crate::hierarchy::{Layer, is_same_turn};
use crate::links::{Links, Object};
use crate::{save::Saving, stale::Stale};
use bevy_ecs::prelude::*;
use bevy_math::{DVec2, Vec2};
use box2d::{Body, BodyId, ChainId, Character, Events, JointId, JointMarker, Position, ShapeId, WorldTransform};
use std::ops::{Deref, DerefMut};
use std::sync::atomic::{AtomicBool, Ordering};

/// The physics world. It dereferences to [`box2d::World`], and maps entities to its objects.
#[derive(Resource, Debug)]
pub struct Physics {
    pub(crate) world: box2d::World,
    pub(crate) links: Links,
    pub(crate) stale: Stale,
    /// Whether a removed component's object lives until the entities are next read.
    pub(crate) destroys_late: bool,
    pub(crate) saving: Saving,
    /// Whether the last tick took no step. It is set by a run condition, which cannot borrow this to change it.
    pub(crate) is_idle: AtomicBool,
    /// The events of the last tick if that took several steps, and the world's tick at its end.
    pub(crate) gathered: Option<(Events, u64)>,
    origin: Position,
    pixels_per_meter: f32,
}

impl Physics {
    pub(crate) fn new(world: box2d::World, origin: Position, pixels_per_meter: f32) -> Self {
        Self {
            world,
            links: Links::default(),
            stale: Stale::default(),
            destroys_late: false,
            saving: Saving::default(),
            is_idle: AtomicBool::new(false),
            gathered: None,
            origin,
            pixels_per_meter,
        }
    }

    /// The events of all the steps of the last tick. There are none while the physics is paused.
    pub fn events(&self) -> Events {
        match &self.gathered {
            _ if self.is_idle.load(Ordering::Relaxed) => Events::default(),
            Some((events, tick)) if *tick == self.world.tick() => events.clone(),
            _ => self.world.events(),
        }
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
        self.stale.has_new_origin |= self.origin != origin;
        self.origin = origin;
    }

    /// How many units of a `Transform` make a metre.
    pub fn pixels_per_meter(&self) -> f32 {
        self.pixels_per_meter
    }

    /// Converts a point in Bevy's global coordinates to a world position.
    pub fn to_position(&self, translation: Vec2) -> Position {
        self.position_at(translation.as_dvec2())
    }

    pub(crate) fn position_at(&self, translation: DVec2) -> Position {
        let meters = translation / f64::from(self.pixels_per_meter);
        self.origin.translated(meters.x, meters.y)
    }

    /// Converts a world position to a point in Bevy's global coordinates.
    pub fn to_translation(&self, position: Position) -> Vec2 {
        self.projection()(position).as_vec2()
    }

    /// [`to_translation`](Self::to_translation), without a borrow.
    pub(crate) fn projection(&self) -> impl Fn(Position) -> DVec2 + use<> {
        let (origin, scale) = (self.origin, f64::from(self.pixels_per_meter));
        move |it| DVec2::new(it.x - origin.x, it.y - origin.y) * scale
    }

    /// How far, in metres, rounding may part a body at `position` from its `Transform`, or from its parent's at `base`.
    pub(crate) fn rounding_at(&self, position: Position, base: DVec2) -> f64 {
        let drawn = position.distance(self.origin) + base.length() / f64::from(self.pixels_per_meter);
        let stored = if box2d::DOUBLE_PRECISION { 0.0 } else { position.distance(Position::ORIGIN) };
        f64::from(f32::EPSILON) * (2.0 * drawn + stored)
    }

    /// Whether `global` stands for `pose`, but for rounding.
    pub(crate) fn is_drawn_at(&self, pose: WorldTransform, global: &Layer, base: DVec2) -> bool {
        self.position_at(global.translation).distance(pose.position) <= self.rounding_at(pose.position, base)
            && is_same_turn(global.turn, pose.rotation)
    }

    /// Runs a change whose teleports are those of bodies that need no new `Transform`.
    pub(crate) fn unnoticed<T>(&mut self, change: impl FnOnce(&mut box2d::World) -> T) -> T {
        self.stale.catch_up(&self.world);
        let result = change(&mut self.world);
        self.stale.accept(&self.world);
        result
    }

    /// A read-only view of the body of an entity's [`RigidBody`](crate::RigidBody) or
    /// [`CharacterController`](crate::CharacterController), or of a collider that is fixed by itself. It is `None` if
    /// there is no such body.
    pub fn body_of(&self, entity: Entity) -> Option<Body<&box2d::World>> {
        self.world.body(self.body_id(entity)?).ok()
    }

    /// Like [`body_of`](Self::body_of), but the view can change the body.
    pub fn body_of_mut(&mut self, entity: Entity) -> Option<Body<&mut box2d::World>> {
        self.stale.lend(&self.world, Some(entity));
        self.world.body_mut(self.body_id(entity)?).ok()
    }

    #[inline]
    fn body_id(&self, entity: Entity) -> Option<BodyId> {
        match self.links.bodies.get(&entity) {
            Some(made) => made.id,
            None => self.links.colliders.get(&entity).filter(|made| made.is_lone).map(|made| made.body),
        }
    }

    /// The handle of an entity's [`CharacterController`](crate::CharacterController), if its body exists. Use it to
    /// crouch, to drop through a platform or to hang from a rope.
    pub fn character_of(&self, entity: Entity) -> Option<Character> {
        self.body_of(entity).and(self.links.bodies.get(&entity)?.character())
    }

    /// The id of the shape of an entity's [`Collider::new`](crate::Collider::new), if that shape exists. Of a collider
    /// with several shapes, it is the first.
    pub fn shape_id(&self, entity: Entity) -> Option<ShapeId> {
        self.shape_ids(entity).next()
    }

    /// The ids of all the shapes of an entity's [`Collider`](crate::Collider), unless that is a chain. The edges that
    /// carving adds to a terrain are not among them: ask its body for those.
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

    /// The ids of the pieces of an entity's [`Collider::water`](crate::Collider::water).
    pub fn water_ids(&self, entity: Entity) -> impl Iterator<Item = box2d::WaterId> {
        let ids = match self.links.colliders.get(&entity).and_then(|made| made.id.as_ref()) {
            Some(Object::Waters(ids)) => &ids[..],
            _ => &[],
        };
        ids.iter().copied().filter(|&id| self.world.water(id).is_ok())
    }

    /// The id of an entity's [`Joint`](crate::Joint), if that joint exists and is of the kind `K`, which may be
    /// [`AnyJoint`](box2d::AnyJoint).
    pub fn joint_id<K: JointMarker>(&self, entity: Entity) -> Option<JointId<K>> {
        self.world.downcast_joint(self.links.joints.get(&entity)?.id?).ok()
    }

    /// After a restore, an object that loses its entity may yet get another, so it is only unlinked.
    pub(crate) fn release(&mut self, entity: Entity, release: fn(&mut Links, Entity)) {
        release(&mut self.links, entity);
        if !self.destroys_late && self.saving.restored.is_none() {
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
