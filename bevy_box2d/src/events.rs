//! A step's contacts and overlaps, as entity events.

use crate::{physics::Physics, query::Part};
use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use box2d::{ContactId, Position, TaggedShape};

/// Two colliders began to touch, and one has [`contact_events`](box2d::ShapeDef::contact_events). Both get it.
#[derive(EntityEvent, Clone, Copy, Debug)]
#[entity_event(propagate, auto_propagate)]
#[non_exhaustive]
pub struct ContactBegan {
    /// The entity that the event has reached.
    pub entity: Entity,
    /// The side that it rose from.
    pub own: Part,
    /// The other side.
    pub other: Part,
    /// The contact, for [`box2d::World::contact`] while it lasts.
    pub contact: ContactId,
}

/// Two colliders that had a [`ContactBegan`] ceased to touch. Both get it.
#[derive(EntityEvent, Clone, Copy, Debug)]
#[entity_event(propagate, auto_propagate)]
#[non_exhaustive]
pub struct ContactEnded {
    /// The entity that the event has reached.
    pub entity: Entity,
    /// The side that it rose from.
    pub own: Part,
    /// The other side.
    pub other: Part,
}

/// Two colliders struck each other, and one has [`hit_events`](box2d::ShapeDef::hit_events). Both get it.
#[derive(EntityEvent, Clone, Copy, Debug)]
#[entity_event(propagate, auto_propagate)]
#[non_exhaustive]
pub struct ContactHit {
    /// The entity that the event has reached.
    pub entity: Entity,
    /// The side that it rose from.
    pub own: Part,
    /// The other side.
    pub other: Part,
    /// Where they met.
    pub point: Position,
    /// The unit normal from `own` to `other`.
    pub normal: Vec2,
    /// How fast they closed along the normal, in m/s.
    pub speed: f32,
}

/// A collider entered a sensor. The sensor gets it, and then the visitor.
#[derive(EntityEvent, Clone, Copy, Debug)]
#[entity_event(propagate, auto_propagate)]
#[non_exhaustive]
pub struct SensorEntered {
    /// The entity that the event has reached.
    pub entity: Entity,
    /// The sensor.
    pub sensor: Part,
    /// What came.
    pub visitor: Part,
}

/// A collider left a sensor. The sensor gets it, and then the visitor.
#[derive(EntityEvent, Clone, Copy, Debug)]
#[entity_event(propagate, auto_propagate)]
#[non_exhaustive]
pub struct SensorExited {
    /// The entity that the event has reached.
    pub entity: Entity,
    /// The sensor.
    pub sensor: Part,
    /// What went.
    pub visitor: Part,
}

/// Ends come before beginnings, so that a collider that was made anew is left counted as touching.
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

/// Triggers an event on a collider, or on its body if only that is left.
fn raise<E: for<'a> Event<Trigger<'a>: Default>>(world: &mut World, from: Part, event: impl FnOnce(Entity) -> E) {
    if let Some(entity) = [from.collider, from.body].into_iter().find(|&entity| world.get_entity(entity).is_ok()) {
        world.trigger(event(entity));
        // What an observer despawns hears no more.
        world.flush();
    }
}
