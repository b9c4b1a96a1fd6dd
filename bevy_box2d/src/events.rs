//! A step's contacts and overlaps, as entity events.

use crate::{physics::Physics, query::Part};
use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use box2d::{ContactId, Position, TaggedShape};

/// Two colliders began to touch, and at least one has [`contact_events`](box2d::ShapeDef::contact_events).
/// It is triggered on both.
#[derive(EntityEvent, Clone, Copy, Debug)]
#[entity_event(propagate, auto_propagate)]
#[non_exhaustive]
pub struct ContactBegan {
    /// The entity that the event has propagated to: the collider or one of its ancestors.
    pub entity: Entity,
    /// The collider that the event was triggered on, and its body.
    pub own: Part,
    /// The other collider, and its body.
    pub other: Part,
    /// The contact's id. Pass it to [`box2d::World::contact`] while the contact lasts.
    pub contact: ContactId,
}

/// Two colliders that had a [`ContactBegan`] stopped touching. It is triggered on both.
#[derive(EntityEvent, Clone, Copy, Debug)]
#[entity_event(propagate, auto_propagate)]
#[non_exhaustive]
pub struct ContactEnded {
    /// The entity that the event has propagated to: the collider or one of its ancestors.
    pub entity: Entity,
    /// The collider that the event was triggered on, and its body.
    pub own: Part,
    /// The other collider, and its body.
    pub other: Part,
}

/// Two colliders struck each other, and at least one has [`hit_events`](box2d::ShapeDef::hit_events).
/// It is triggered on both.
#[derive(EntityEvent, Clone, Copy, Debug)]
#[entity_event(propagate, auto_propagate)]
#[non_exhaustive]
pub struct ContactHit {
    /// The entity that the event has propagated to: the collider or one of its ancestors.
    pub entity: Entity,
    /// The collider that the event was triggered on, and its body.
    pub own: Part,
    /// The other collider, and its body.
    pub other: Part,
    /// The point of impact, in the world.
    pub point: Position,
    /// The unit normal from `own` to `other`.
    pub normal: Vec2,
    /// The colliders' approach speed along the normal, in m/s.
    pub speed: f32,
}

/// A collider entered a sensor. It is triggered on the sensor, and then on the visitor.
#[derive(EntityEvent, Clone, Copy, Debug)]
#[entity_event(propagate, auto_propagate)]
#[non_exhaustive]
pub struct SensorEntered {
    /// The entity that the event has propagated to: the collider or one of its ancestors.
    pub entity: Entity,
    /// The sensor's collider, and its body.
    pub sensor: Part,
    /// The collider that entered the sensor, and its body.
    pub visitor: Part,
}

/// A collider left a sensor. It is triggered on the sensor, and then on the visitor.
#[derive(EntityEvent, Clone, Copy, Debug)]
#[entity_event(propagate, auto_propagate)]
#[non_exhaustive]
pub struct SensorExited {
    /// The entity that the event has propagated to: the collider or one of its ancestors.
    pub entity: Entity,
    /// The sensor's collider, and its body.
    pub sensor: Part,
    /// The collider that left the sensor, and its body.
    pub visitor: Part,
}

/// Triggers the last step's events. End events come first, so that a recreated collider still counts as touching.
pub(crate) fn trigger_events(world: &mut World) {
    let events = world.resource::<Physics>().events();
    for event in events.contact_ends() {
        for (own, other) in both_ways(event.a, event.b) {
            raise(world, own, |entity| ContactEnded { entity, own, other });
        }
    }
    for event in events.contact_begins() {
        for (own, other) in both_ways(event.a, event.b) {
            raise(world, own, |entity| ContactBegan { entity, own, other, contact: event.contact });
        }
    }
    for event in events.hits() {
        let (point, normal, speed) = (event.point, Vec2::from(event.normal), event.speed);
        for ((own, other), normal) in both_ways(event.a, event.b).into_iter().zip([normal, -normal]) {
            raise(world, own, |entity| ContactHit { entity, own, other, point, normal, speed });
        }
    }
    for event in events.sensor_ends() {
        let (sensor, visitor) = (event.sensor.into(), event.visitor.into());
        for side in [sensor, visitor] {
            raise(world, side, |entity| SensorExited { entity, sensor, visitor });
        }
    }
    for event in events.sensor_begins() {
        let (sensor, visitor) = (event.sensor.into(), event.visitor.into());
        for side in [sensor, visitor] {
            raise(world, side, |entity| SensorEntered { entity, sensor, visitor });
        }
    }
}

fn both_ways(a: TaggedShape, b: TaggedShape) -> [(Part, Part); 2] {
    [(a.into(), b.into()), (b.into(), a.into())]
}

/// Triggers an event on a collider, or on its body if the collider has been despawned.
fn raise<E: for<'a> Event<Trigger<'a>: Default>>(world: &mut World, from: Part, event: impl FnOnce(Entity) -> E) {
    if let Some(entity) = [from.collider, from.body].into_iter().find(|&entity| world.get_entity(entity).is_ok()) {
        world.trigger(event(entity));
        // What an observer despawns hears no more.
        world.flush();
    }
}
