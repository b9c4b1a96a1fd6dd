//! A step's contacts and overlaps, as entity events and as messages.

use crate::meetings::{Meetings, Way, pair_of, touch_of};
use crate::{physics::Physics, query::Part, stale::entity_of};
use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use box2d::{ContactId, Position, TaggedShape};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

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
    /// The contact's id. Pass it to [`box2d::World::contact`] while the contact lasts. It is `None` if a
    /// character's move found the touch.
    pub contact: Option<ContactId>,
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

/// A [`Joint`](crate::Joint) was loaded past its [`break_force`](box2d::JointDefOf::break_force) or `break_torque`. It
/// is triggered on the joint's entity, which keeps its component.
#[derive(EntityEvent, Message, Clone, Copy, Debug)]
#[entity_event(propagate, auto_propagate)]
#[non_exhaustive]
pub struct JointBroke {
    /// The entity that the event has propagated to: the joint or one of its ancestors. In a message, the joint.
    pub entity: Entity,
    /// The entity with the `Joint`.
    pub joint: Entity,
}

pub(crate) fn install(app: &mut App) {
    app.add_message::<ContactBegan>().add_message::<ContactEnded>().add_message::<ContactHit>();
    app.add_message::<SensorEntered>().add_message::<SensorExited>().add_message::<JointBroke>();
}

/// An impact, by the engine's word or a character's.
#[derive(Clone, Copy)]
pub(crate) struct Blow {
    pub shapes: [TaggedShape; 2],
    pub point: Position,
    pub normal: Vec2,
    pub speed: f32,
}

/// What the characters' moves have met that has events turned on.
#[derive(Default)]
pub(crate) struct Encounters {
    pub touches: Vec<[TaggedShape; 2]>,
    pub blows: Vec<Blow>,
}

/// Sends the last step's events: the ends, the begins, and then the hits.
pub(crate) fn send_events(world: &mut World, encounters: Encounters) {
    let Physics { world: physics, links, .. } = world.resource_mut::<Physics>().into_inner();
    let events = physics.events();
    let changes = find_changes(&mut links.meetings, &events, &encounters.touches);
    let mut broken = Vec::new();
    for event in events.joints().iter().filter(|event| event.broke) {
        if let Some(made) = links.joints.get_mut(&entity_of(event.tag)) {
            made.has_snapped = true;
            broken.push(entity_of(event.tag));
        }
    }

    for (change, parts @ [sensor, visitor]) in changes {
        match change {
            Change::Ended => send(world, parts, |entity, own, other, _| ContactEnded { entity, own, other }),
            Change::Began(contact) => {
                send(world, parts, |entity, own, other, _| ContactBegan { entity, own, other, contact })
            }
            Change::Exited => send(world, parts, |entity, _, _, _| SensorExited { entity, sensor, visitor }),
            Change::Entered => send(world, parts, |entity, _, _, _| SensorEntered { entity, sensor, visitor }),
        }
    }
    let hits = events.hits().iter().map(|hit| Blow {
        shapes: [hit.a, hit.b],
        point: hit.point,
        normal: hit.normal.into(),
        speed: hit.speed,
    });
    for Blow { shapes, point, normal, speed } in hardest_of_each_pair(hits.chain(encounters.blows)) {
        send(world, shapes.map(Part::from), |entity, own, other, side| ContactHit {
            entity,
            own,
            other,
            point,
            normal: [normal, -normal][side],
            speed,
        });
    }
    for joint in broken {
        world.write_message(JointBroke { entity: joint, joint });
        if exists(world, joint) {
            world.trigger(JointBroke { entity: joint, joint });
            world.flush();
        }
    }
}

enum Change {
    Ended,
    Exited,
    Began(Option<ContactId>),
    Entered,
}

/// The pairs of colliders that have parted, and then those that have met.
fn find_changes(
    meetings: &mut Arc<Meetings>,
    events: &box2d::Events,
    walks: &[[TaggedShape; 2]],
) -> Vec<(Change, [Part; 2])> {
    let walks = walks.iter().map(|&shapes| touch_of(Way::Walk, shapes));
    let walked: BTreeSet<_> = walks.clone().map(|(touch, _)| touch).collect();
    let contact = |event: &box2d::ContactEvent| touch_of(Way::Contact, [event.a, event.b]);
    let sensing = |event: &box2d::SensorEvent| touch_of(Way::Sensor, [event.sensor, event.visitor]);

    let mut ends: Vec<_> = events.contact_ends().iter().map(contact).collect();
    ends.extend(meetings.walks().filter(|(touch, _)| !walked.contains(touch)));
    ends.extend(events.sensor_ends().iter().map(sensing));
    let mut begins: Vec<_> =
        events.contact_begins().iter().map(|event| (Change::Began(Some(event.contact)), contact(event))).collect();
    begins.extend(walks.filter(|(touch, _)| !meetings.touches.contains_key(touch)).map(|it| (Change::Began(None), it)));
    begins.extend(events.sensor_begins().iter().map(|event| (Change::Entered, sensing(event))));
    if ends.is_empty() && begins.is_empty() {
        return Vec::new();
    }

    let meetings = Arc::make_mut(meetings);
    let ends: Vec<_> = ends.into_iter().map(|(touch, parts)| meetings.end(touch, parts)).collect();
    begins.retain(|&(_, (touch, parts))| meetings.begin(touch, parts));
    let parted = ends.into_iter().filter(|&(pair, _)| meetings.settle(pair));
    let parted = parted.map(|((_, is_sensor), parts)| (if is_sensor { Change::Exited } else { Change::Ended }, parts));
    parted.chain(begins.into_iter().map(|(change, (_, parts))| (change, parts))).collect()
}

fn hardest_of_each_pair(blows: impl Iterator<Item = Blow>) -> Vec<Blow> {
    let (mut hardest, mut places) = (Vec::new(), BTreeMap::new());
    for blow in blows {
        let (touch, parts) = touch_of(Way::Contact, blow.shapes);
        let place = *places.entry(pair_of(touch, parts)).or_insert(hardest.len());
        match hardest.get_mut(place) {
            None => hardest.push(blow),
            Some(known) if known.speed < blow.speed => *known = blow,
            Some(_) => {}
        }
    }
    hardest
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
