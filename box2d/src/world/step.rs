use super::{World, events::EventLists, hooks::Answers};
use crate::base::{BodyId, JointId, OrPanic, Position, RawId, Vec2, WorldTransform, check, limits::MAX_POSITION};
use crate::physics::linkages::Overload;
use crate::raw::{BodyRow, EngineEvents, ShapeRow, c};
use crate::world::State;
use crate::world::events::{ContactEvent, HitEvent, JointEvent, MoveEvent, OutOfRangeEvent, SensorEvent};
use std::sync::PoisonError;

impl World {
    /// Advances the simulation by `dt` seconds, solved in `sub_steps` parts. A `dt` of 1/60 with 4 sub-steps suits most
    /// games.
    ///
    /// Afterwards, [`events`](Self::events) tells what happened. A step of zero seconds updates contacts and sensors
    /// and moves nothing.
    ///
    /// # Panics
    /// Before any change, if `dt` is neither zero nor from 1e-9 to 1,000, or `sub_steps` is not from 1 to
    /// [`MAX_SUB_STEPS`](crate::limits::MAX_SUB_STEPS). After the step is complete, if a callback panicked.
    #[doc(alias = "b2World_Step")]
    #[track_caller]
    pub fn step(&mut self, dt: f32, sub_steps: u32) {
        check::step(dt, sub_steps).or_panic();
        let _paused = self.recorder.as_ref().map(|recorder| recorder.pause());
        self.destroy_remains();
        self.bring_joined_parts();
        self.wake_near_moving_fields();
        self.carry_idle_characters(dt);
        self.apply_winds(dt);
        self.extend_drops(dt);
        self.step_as_prepared(dt, sub_steps);
    }

    /// The rest of a step. Recordings of formats 1 and 2 hold the outcome of what comes before.
    pub(crate) fn step_as_prepared(&mut self, dt: f32, sub_steps: u32) {
        self.state.dropping.settle();
        self.scratch.aims.clear();
        self.scratch.forget();

        let mut fields = std::mem::take(&mut self.scratch.fields);
        self.place_gravity_fields(&mut fields);
        let mut waters = std::mem::take(&mut self.scratch.waters);
        self.place_waters(&mut waters);
        let answers = Answers {
            state: &self.state,
            callbacks: &self.callbacks,
            impacts: &self.scratch.impacts,
            linkages: &self.scratch.linkages,
            soft: &self.scratch.soft,
            passengers: &self.passengers(),
        };
        let panic = self.engine.step(dt, sub_steps, &answers.surroundings(&fields, &waters), &answers);
        self.scratch.fields = fields;
        self.scratch.waters = waters;

        self.state.tick += 1;
        self.state.had_callbacks = !self.callbacks.is_empty();
        self.pose_revision += 1;
        let range = if self.is_upstream_step() { c::B2_HUGE.into() } else { MAX_POSITION };
        let (events, lists) = (self.engine.events(), self.events.reset());
        collect_moves(events.moves, range, &mut self.state, lists);
        collect_touches(&events, &mut self.state, lists);
        let linkages = self.scratch.linkages.get_mut().unwrap_or_else(PoisonError::into_inner);
        collect_overloads(&mut linkages.overloads, &self.state, lists);
        self.note_soft_outcomes();
        for event in self.events().joints().iter().filter(|event| event.broke) {
            // A gear may have gone with its joint.
            self.destroy_joint(event.joint).ok();
        }
        for event in self.events().out_of_range() {
            self.park(event.body);
        }
        self.finish_drops();
        self.note_character_velocities();
        self.trim();

        self.log_step(dt, sub_steps);
        if let Some(panic) = panic {
            std::panic::resume_unwind(panic);
        }
    }

    /// Disables a body that left the range, at its last good pose.
    fn park(&mut self, id: BodyId) {
        self.note_change(id);
        let mut body = self.engine.write(id);
        let pose = self.state.bodies[id.0.index()].pose();
        body.set_awake(true);
        body.disable();
        body.set_transform(pose.position, pose.rotation);
        body.forget_joint_impulses();
    }
}

/// A body that is over `range` metres from the origin along an axis is lost.
fn collect_moves(moves: &[c::b2BodyMoveEvent], range: f64, state: &mut State, lists: &mut EventLists) {
    let (tick, slots, changes) = (state.tick, &mut state.bodies.slots, &mut state.changes);
    lists.moves.extend(moves.iter().map(|event| {
        let slot = slots.write(event.bodyId.index());
        let (body, BodyRow { tag, pose: previous, .. }) = (BodyId(slot.key()), slot.data);
        let mut transform = WorldTransform::from_raw(event.transform);
        let Position { x, y } = transform.position;
        if (x.abs() <= range) & (y.abs() <= range) & transform.rotation.is_valid() {
            // A body that fell asleep is drawn where it lies from now on.
            let moved_at = if event.fellAsleep { u64::MAX } else { tick };
            slot.data = BodyRow { tag, pose: event.transform, previous, moved_at };
            if event.fellAsleep {
                *changes.write_or_add(body.0.index()) = tick;
            }
        } else {
            transform = WorldTransform::from_raw(previous);
            lists.out_of_range.push(OutOfRangeEvent { body, tag });
        }
        MoveEvent { body, tag, transform, fell_asleep: event.fellAsleep }
    }));
}

fn collect_touches(events: &EngineEvents, state: &mut State, lists: &mut EventLists) {
    state.retired.rows.sort_unstable_by_key(|retired| retired.shape.key);
    let record =
        |raw: c::b2ShapeId| match state.retired.rows.binary_search_by_key(&raw.index(), |r| r.shape.key().index()) {
            Ok(i) if state.retired.rows[i].shape.key().generation() as u16 == raw.generation => state.retired.rows[i],
            _ => state.record_of(raw.index()),
        };
    let sensing = |sensor, visitor| {
        let (sensor, visitor) = (record(sensor), record(visitor));
        let event = SensorEvent { sensor: sensor.tagged(), visitor: visitor.tagged() };
        (!visitor.shape.data.has(ShapeRow::UNSEEN_SENSOR)).then_some(event)
    };
    let touch = |a, b, id| ContactEvent { a: record(a).tagged(), b: record(b).tagged(), contact: state.contact_id(id) };

    lists.sensor_begins.extend(events.sensor_begins.iter().filter_map(|e| sensing(e.sensorShapeId, e.visitorShapeId)));
    lists.sensor_ends.extend(events.sensor_ends.iter().filter_map(|e| sensing(e.sensorShapeId, e.visitorShapeId)));
    lists.contact_begins.extend(events.contact_begins.iter().map(|e| touch(e.shapeIdA, e.shapeIdB, e.contactId)));
    lists.contact_ends.extend(events.contact_ends.iter().map(|e| touch(e.shapeIdA, e.shapeIdB, e.contactId)));
    lists.hits.extend(events.hits.iter().map(|e| {
        let ContactEvent { a, b, contact } = touch(e.shapeIdA, e.shapeIdB, e.contactId);
        let (point, normal) = (Position::from_raw(e.point), Vec2::from_raw(e.normal));
        HitEvent { a, b, contact, point, normal, speed: e.approachSpeed }
    }));
    lists.joints.extend(events.joints.iter().map(|e| {
        let slot = &state.joints.slots[e.jointId.index()];
        JointEvent { joint: JointId::new(slot.key()), tag: slot.data.tag, broke: false }
    }));
    state.retired.rows.clear();
}

fn collect_overloads(overloads: &mut Vec<Overload>, state: &State, lists: &mut EventLists) {
    if overloads.is_empty() {
        return;
    }
    lists.joints.extend(overloads.drain(..).map(|Overload { joint, has_broken }| {
        let slot = &state.joints.slots[joint];
        JointEvent { joint: JointId::new(slot.key()), tag: slot.data.tag, broke: has_broken }
    }));
    // To the engine, a joint that it does not solve has no load, which is enough for a threshold of zero.
    lists.joints.sort_unstable_by_key(|event| (event.joint.0.index(), !event.broke));
    lists.joints.dedup_by_key(|event| event.joint);
}
