//! What happened in a step.

use crate::base::{BodyId, ContactId, JointId, Position, TaggedShape, Vec2, WorldTransform};
use std::sync::Arc;

/// The events of one step, from [`World::events`](crate::World::events), in an order that is the same on every run.
///
/// This value borrows nothing, so you can change the world while you read it. Its memory is reused unless you still
/// hold it at the next step.
///
/// A shape that is destroyed or disabled between two steps has its end events in the second.
///
/// # Examples
/// ```
/// # use box2d::*;
/// # let mut world = World::new(&WorldDef::new())?;
/// world.spawn(&BodyDef::fixed(), &ShapeDef::new(), Polygon::from_half_extents(20.0, 0.5)?)?;
/// let above = BodyDef::dynamic().position(Position::new(0.0, 6.0));
/// world.spawn(&above, &ShapeDef::new().hit_events(true), Circle::new(0.5)?)?;
///
/// let mut speeds = Vec::new();
/// for _ in 0..90 {
///     world.step(1.0 / 60.0, 4);
///     speeds.extend(world.events().hits().iter().map(|hit| hit.speed));
/// }
/// // A fall of 5 m at 10 m/s² ends at 10 m/s.
/// assert!((speeds[0] - 10.0).abs() < 0.3);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Events(Arc<EventLists>);

#[derive(Clone, Debug, Default)]
pub(crate) struct EventLists {
    pub sensor_begins: Vec<SensorEvent>,
    pub sensor_ends: Vec<SensorEvent>,
    pub contact_begins: Vec<ContactEvent>,
    pub contact_ends: Vec<ContactEvent>,
    pub hits: Vec<HitEvent>,
    pub moves: Vec<MoveEvent>,
    pub joints: Vec<JointEvent>,
    pub out_of_range: Vec<OutOfRangeEvent>,
    pub tears: Vec<SoftBodyEvent>,
    pub dents: Vec<SoftBodyEvent>,
}

impl Events {
    /// The shapes that began to overlap a sensor.
    pub fn sensor_begins(&self) -> &[SensorEvent] {
        &self.0.sensor_begins
    }

    /// The shapes that stopped overlapping a sensor. The sensor or the shape may have been destroyed.
    pub fn sensor_ends(&self) -> &[SensorEvent] {
        &self.0.sensor_ends
    }

    /// The pairs of shapes that began to touch, where at least one has
    /// [`contact_events`](crate::ShapeDef::contact_events).
    pub fn contact_begins(&self) -> &[ContactEvent] {
        &self.0.contact_begins
    }

    /// The pairs of shapes that stopped touching, where at least one has
    /// [`contact_events`](crate::ShapeDef::contact_events). Either shape may have been destroyed. Handle these before
    /// the begins, since a pair can part and meet again in one step.
    pub fn contact_ends(&self) -> &[ContactEvent] {
        &self.0.contact_ends
    }

    /// The impacts faster than the world's [`hit_threshold`](crate::WorldDef::hit_threshold), where at least one shape
    /// has [`hit_events`](crate::ShapeDef::hit_events). Shapes that go on pressing on each other have no more.
    pub fn hits(&self) -> &[HitEvent] {
        &self.0.hits
    }

    /// One event for each body that the step simulated, with its new position and rotation. Teleporting a sleeping or
    /// fixed body makes no event.
    pub fn moves(&self) -> &[MoveEvent] {
        &self.0.moves
    }

    /// The joints that [broke](crate::JointDefOf::break_force), or were loaded past their force or torque threshold.
    pub fn joints(&self) -> &[JointEvent] {
        &self.0.joints
    }

    /// The bodies that went beyond [`MAX_POSITION`](crate::limits::MAX_POSITION), or whose position or rotation stopped
    /// being finite. Each is now disabled.
    pub fn out_of_range(&self) -> &[OutOfRangeEvent] {
        &self.0.out_of_range
    }

    /// The edges of soft bodies that tore, each by the point at which it begins.
    pub fn tears(&self) -> &[SoftBodyEvent] {
        &self.0.tears
    }

    /// The soft bodies that were dented, each with the point that gave most.
    pub fn dents(&self) -> &[SoftBodyEvent] {
        &self.0.dents
    }

    /// Adds the events of a `later` step to the end of each list, for a tick that takes several steps.
    pub fn append(&mut self, later: &Self) {
        let (lists, later) = (Arc::make_mut(&mut self.0), &*later.0);
        lists.sensor_begins.extend(&later.sensor_begins);
        lists.sensor_ends.extend(&later.sensor_ends);
        lists.contact_begins.extend(&later.contact_begins);
        lists.contact_ends.extend(&later.contact_ends);
        lists.hits.extend(&later.hits);
        lists.moves.extend(&later.moves);
        lists.joints.extend(&later.joints);
        lists.out_of_range.extend(&later.out_of_range);
        lists.tears.extend(&later.tears);
        lists.dents.extend(&later.dents);
    }

    pub(crate) fn lists(&mut self) -> &mut EventLists {
        Arc::make_mut(&mut self.0)
    }

    pub(crate) fn release_spare_memory(&mut self) {
        self.0 = Arc::new(EventLists::clone(&self.0));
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
        lists.tears.clear();
        lists.dents.clear();
        lists
    }
}

/// A shape began or stopped overlapping a sensor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SensorEvent {
    /// The sensor shape.
    pub sensor: TaggedShape,
    /// The shape that entered or left the sensor.
    pub visitor: TaggedShape,
}

/// Two shapes began or stopped touching.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ContactEvent {
    /// The first of the two shapes.
    pub a: TaggedShape,
    /// The second of the two shapes.
    pub b: TaggedShape,
    /// The contact's id, which [`World::contact`](crate::World::contact) accepts while the contact lasts.
    pub contact: ContactId,
}

/// Two shapes collided faster than the world's [`hit_threshold`](crate::WorldDef::hit_threshold).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct HitEvent {
    /// The first of the two shapes.
    pub a: TaggedShape,
    /// The second of the two shapes.
    pub b: TaggedShape,
    /// The contact's id, which [`World::contact`](crate::World::contact) accepts while the contact lasts.
    pub contact: ContactId,
    /// The world position of the impact. On something fast, such as a ship, it is where that spot is after the step.
    pub point: Position,
    /// The unit contact normal, pointing from `a` to `b`.
    pub normal: Vec2,
    /// The speed at which the shapes approached each other along the normal, in m/s.
    pub speed: f32,
}

/// A body was simulated in a step. Use this to update whatever draws the body.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MoveEvent {
    /// The body's id.
    pub body: BodyId,
    /// The body's tag.
    pub tag: u64,
    /// The body's position and rotation after the step.
    pub transform: WorldTransform,
    /// Whether the body fell asleep in this step. If so, this is its last move event until it wakes.
    pub fell_asleep: bool,
}

/// A joint broke, or was loaded past its force or torque threshold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct JointEvent {
    /// The joint's id.
    pub joint: JointId,
    /// The joint's tag.
    pub tag: u64,
    /// Whether it broke. If so, it has been destroyed.
    pub broke: bool,
}

/// A body went beyond [`MAX_POSITION`](crate::limits::MAX_POSITION), or its position or rotation stopped being finite.
/// It was put back at its last valid position and rotation, and disabled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OutOfRangeEvent {
    /// The body's id.
    pub body: BodyId,
    /// The body's tag.
    pub tag: u64,
}

/// A soft body tore or was dented.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SoftBodyEvent {
    pub(crate) first: BodyId,
    /// The soft body's tag.
    pub tag: u64,
    /// Where it happened, as an index into the soft body's outline.
    pub point: usize,
}
