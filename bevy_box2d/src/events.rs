//! A step's contacts and overlaps, as entity events and as messages.

use crate::{physics::Physics, query::Part};
use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use box2d::{ContactEvent, ContactId, HitEvent, Position, TaggedShape};

/// Two colliders began to touch, and at least one has [`contact_events`](box2d::ShapeDef::contact_events).
/// It is triggered on both.
#[derive(EntityEvent, Message, Clone, Copy, Debug)]
#[entity_event(propagate, auto_propagate)]
#[non_exhaustive]
pub struct ContactBegan {
    /// The entity that the event has propagated to: the collider or one of its ancestors. In a message, the collider.
    pub entity: Entity,
    /// The collider that the event was triggered on, and its body.
    pub own: Part,
    /// The other collider, and its body.
    pub other: Part,
    /// The contact's id. Pass it to [`box2d::World::contact`] while the contact lasts.
    pub contact: ContactId,
}

/// Two colliders that had a [`ContactBegan`] stopped touching. It is triggered on both.
#[derive(EntityEvent, Message, Clone, Copy, Debug)]
#[entity_event(propagate, auto_propagate)]
#[non_exhaustive]
pub struct ContactEnded {
    /// The entity that the event has propagated to: the collider or one of its ancestors. In a message, the collider.
    pub entity: Entity,
    /// The collider that the event was triggered on, and its body.
    pub own: Part,
    /// The other collider, and its body.
    pub other: Part,
}

/// Two colliders struck each other, and at least one has [`hit_events`](box2d::ShapeDef::hit_events).
/// It is triggered on both.
#[derive(EntityEvent, Message, Clone, Copy, Debug)]
#[entity_event(propagate, auto_propagate)]
#[non_exhaustive]
pub struct ContactHit {
    /// The entity that the event has propagated to: the collider or one of its ancestors. In a message, the collider.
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
#[derive(EntityEvent, Message, Clone, Copy, Debug)]
#[entity_event(propagate, auto_propagate)]
#[non_exhaustive]
pub struct SensorEntered {
    /// The entity that the event has propagated to: the collider or one of its ancestors. In a message, the collider.
    pub entity: Entity,
    /// The sensor's collider, and its body.
    pub sensor: Part,
    /// The collider that entered the sensor, and its body.
    pub visitor: Part,
}

/// A collider left a sensor. It is triggered on the sensor, and then on the visitor.
#[derive(EntityEvent, Message, Clone, Copy, Debug)]
#[entity_event(propagate, auto_propagate)]
#[non_exhaustive]
pub struct SensorExited {
    /// The entity that the event has propagated to: the collider or one of its ancestors. In a message, the collider.
    pub entity: Entity,
    /// The sensor's collider, and its body.
    pub sensor: Part,
    /// The collider that left the sensor, and its body.
    pub visitor: Part,
}

pub(crate) fn install(app: &mut App) {
    app.add_message::<ContactBegan>().add_message::<ContactEnded>().add_message::<ContactHit>();
    app.add_message::<SensorEntered>().add_message::<SensorExited>();
}

/// Sends the last step's events. End events come first, so that a recreated collider still counts as touching.
pub(crate) fn send_events(world: &mut World) {
    let mut physics = world.resource_mut::<Physics>();
    let (events, aliases) = (physics.events(), std::mem::take(&mut physics.links.aliases));
    let part = |shape: TaggedShape| {
        let (Part { collider, body }, current) = (shape.into(), |entity| *aliases.get(&entity).unwrap_or(&entity));
        Part { collider: current(collider), body: current(body) }
    };
    for event in events.contact_ends() {
        send(world, [event.a, event.b].map(part), |entity, own, other, _| ContactEnded { entity, own, other });
    }
    for &ContactEvent { a, b, contact, .. } in events.contact_begins() {
        send(world, [a, b].map(part), |entity, own, other, _| ContactBegan { entity, own, other, contact });
    }
    for &HitEvent { a, b, point, normal, speed, .. } in events.hits() {
        send(world, [a, b].map(part), |entity, own, other, side| ContactHit {
            entity,
            own,
            other,
            point,
            normal: [normal, -normal][side].into(),
            speed,
        });
    }
    for event in events.sensor_ends() {
        let both @ [sensor, visitor] = [event.sensor, event.visitor].map(part);
        send(world, both, |entity, _, _, _| SensorExited { entity, sensor, visitor });
    }
    for event in events.sensor_begins() {
        let both @ [sensor, visitor] = [event.sensor, event.visitor].map(part);
        send(world, both, |entity, _, _, _| SensorEntered { entity, sensor, visitor });
    }
}

/// Writes one message, and triggers an event on each collider, or on its body if the collider has been despawned. `event`
/// is given the target, that side's part, the other part, and the side's number.
fn send<E>(world: &mut World, [a, b]: [Part; 2], event: impl Fn(Entity, Part, Part, usize) -> E)
where
    E: Message + for<'a> Event<Trigger<'a>: Default>,
{
    world.write_message(event(a.collider, a, b, 0));
    for (side, (own, other)) in [(a, b), (b, a)].into_iter().enumerate() {
        if let Some(entity) = [own.collider, own.body].into_iter().find(|&entity| exists(world, entity)) {
            world.trigger(event(entity, own, other, side));
            // What an observer despawns hears no more.
            world.flush();
        }
    }
}

fn exists(world: &World, entity: Entity) -> bool {
    #[cfg(feature = "ggrs")]
    if world.get::<bevy_ggrs::RollbackDespawned>(entity).is_some() {
        return false;
    }
    world.get_entity(entity).is_ok()
}
