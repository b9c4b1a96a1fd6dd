//! What happened in a step.

use crate::base::{BodyId, ContactId, JointId, Position, TaggedShape, Vec2, WorldTransform};
use std::sync::Arc;

/// The events of one step, in an order that is the same on every run. It borrows nothing, so the world can be changed
/// while it is read. Its buffers are reused unless it is still held at the next step.
///
/// Something destroyed or disabled between two steps has its end events in the second.
#[derive(Clone, Debug, Default)]
pub struct Events(Arc<EventLists>);

#[derive(Debug, Default)]
pub(crate) struct EventLists {
    pub sensor_begins: Vec<SensorEvent>,
    pub sensor_ends: Vec<SensorEvent>,
    pub contact_begins: Vec<ContactEvent>,
    pub contact_ends: Vec<ContactEvent>,
    pub hits: Vec<HitEvent>,
    pub moves: Vec<MoveEvent>,
    pub joints: Vec<JointEvent>,
    pub out_of_range: Vec<OutOfRangeEvent>,
}

impl Events {
    /// Shapes that entered a sensor.
    pub fn sensor_begins(&self) -> &[SensorEvent] {
        &self.0.sensor_begins
    }

    /// Shapes that left a sensor. Either may have been destroyed.
    pub fn sensor_ends(&self) -> &[SensorEvent] {
        &self.0.sensor_ends
    }

    /// Shapes that began to touch, where one has [`contact_events`](crate::ShapeDef::contact_events).
    pub fn contact_begins(&self) -> &[ContactEvent] {
        &self.0.contact_begins
    }

    /// Such shapes that ceased to touch. Either may have been destroyed.
    pub fn contact_ends(&self) -> &[ContactEvent] {
        &self.0.contact_ends
    }

    /// Impacts above the world's threshold, where one shape has [`hit_events`](crate::ShapeDef::hit_events).
    pub fn hits(&self) -> &[HitEvent] {
        &self.0.hits
    }

    /// Every body that the step simulated. Teleporting a sleeping or fixed body makes no event.
    pub fn moves(&self) -> &[MoveEvent] {
        &self.0.moves
    }

    /// Joints that were loaded past a threshold of theirs. To break one, destroy it.
    pub fn joints(&self) -> &[JointEvent] {
        &self.0.joints
    }

    /// Bodies that left the world's range, or whose pose ceased to be finite. Each is now disabled.
    pub fn out_of_range(&self) -> &[OutOfRangeEvent] {
        &self.0.out_of_range
    }

    /// Empty lists that nobody else holds.
    pub(crate) fn reset(&mut self) -> &mut EventLists {
        if Arc::get_mut(&mut self.0).is_none() {
            *self = Self::default();
        }
        let lists = Arc::get_mut(&mut self.0).expect("these lists have one owner");
        lists.sensor_begins.clear();
        lists.sensor_ends.clear();
        lists.contact_begins.clear();
        lists.contact_ends.clear();
        lists.hits.clear();
        lists.moves.clear();
        lists.joints.clear();
        lists.out_of_range.clear();
        lists
    }
}

/// A shape entered or left a sensor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SensorEvent {
    /// The sensor.
    pub sensor: TaggedShape,
    /// The shape that came or went.
    pub visitor: TaggedShape,
}

/// Two shapes began or ceased to touch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ContactEvent {
    /// One shape.
    pub a: TaggedShape,
    /// The other.
    pub b: TaggedShape,
    /// The contact, for [`World::contact`](crate::World::contact) while it lasts.
    pub contact: ContactId,
}

/// Two shapes struck each other.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct HitEvent {
    /// One shape.
    pub a: TaggedShape,
    /// The other.
    pub b: TaggedShape,
    /// The contact, for [`World::contact`](crate::World::contact) while it lasts.
    pub contact: ContactId,
    /// Where they met.
    pub point: Position,
    /// The unit normal from `a` to `b`.
    pub normal: Vec2,
    /// How fast they closed along the normal, in m/s.
    pub speed: f32,
}

/// A body was simulated.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MoveEvent {
    /// The body.
    pub body: BodyId,
    /// Its tag.
    pub tag: u64,
    /// Its pose after the step.
    pub transform: WorldTransform,
    /// Whether this is its last event until it wakes.
    pub fell_asleep: bool,
}

/// A joint was loaded past its force or torque threshold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct JointEvent {
    /// The joint.
    pub joint: JointId,
    /// Its tag.
    pub tag: u64,
}

/// A body left the world's range, and was put back at its last good pose and disabled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OutOfRangeEvent {
    /// The body.
    pub body: BodyId,
    /// Its tag.
    pub tag: u64,
}
