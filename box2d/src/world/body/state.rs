//! What a server tells its clients about a body.

use super::vessel::{from_local, to_local};
use super::{Body, BodyRole, CharacterState};
use crate::base::check::{self, FINITE};
use crate::base::{BodyId, BodyKind, OrPanic, Position, Result, Rotation, Vec2, WorldTransform};
use crate::raw::{BodyRow, CharacterRow};
use crate::world::World;
use std::ops::Deref;

/// All about a body that a step changes. Get it from [`Body::state`], and give it to [`Body::set_state`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct BodyState {
    /// The world position of its origin.
    pub position: Position,
    /// How it is turned.
    pub rotation: Rotation,
    /// The velocity of its centre of mass, in m/s.
    pub linear_velocity: Vec2,
    /// In radians per second.
    pub angular_velocity: f32,
    /// Whether it is awake.
    pub is_awake: bool,
    /// Whether it is enabled.
    pub is_enabled: bool,
    /// Whether it is [dropping through](Body::drop_through) a one-way platform.
    pub is_dropping: bool,
    /// What a character keeps between its moves. It holds ids, so give both worlds the same
    /// [id space](crate::WorldDef::id_space).
    pub character: Option<CharacterState>,
    /// The pose of the body that carries a character. In a world where that is elsewhere, the character is put at the
    /// same spot on it.
    pub carrier: Option<WorldTransform>,
}

impl BodyState {
    /// Checks a state that has come over the network, so that [`Body::set_state`] will not panic.
    ///
    /// # Errors
    /// If the position is out of range, or a number is not finite.
    pub fn check(&self) -> Result<()> {
        check::position("position", self.position)?;
        check::rotation("rotation", self.rotation)?;
        FINITE.check_vec("linear_velocity", self.linear_velocity)?;
        FINITE.check("angular_velocity", self.angular_velocity)?;
        if let Some(carrier) = self.carrier {
            check::position("carrier", carrier.position)?;
            check::rotation("carrier", carrier.rotation)?;
        }
        self.character.as_ref().map_or(Ok(()), CharacterState::check)
    }

    /// The same state aboard a carrier that has this pose instead, unless that would be out of range.
    fn aboard(self, now: WorldTransform) -> Self {
        let Some(then) = self.carrier.filter(|&then| then != now) else { return self };
        let moved = |point| from_local(now, to_local(then, point));
        let character = self.character.map(|it| CharacterState { berth: it.berth.map(moved), ..it });
        let state = Self { position: moved(self.position), character, carrier: Some(now), ..self };
        if state.check().is_ok() { state } else { self }
    }
}

impl<W: Deref<Target = World>> Body<W> {
    /// Its pose, its velocity, and whether it is awake and enabled. Take a character's after a step, before its next move.
    pub fn state(&self) -> BodyState {
        let character = self.world.find_character(self.id).is_ok().then(|| self.character_state());
        BodyState {
            position: self.position(),
            rotation: self.rotation(),
            linear_velocity: self.linear_velocity(),
            angular_velocity: self.angular_velocity(),
            is_awake: self.is_awake(),
            is_enabled: self.is_enabled(),
            is_dropping: self.world.state.dropping.has_body(self.id.to_bits()),
            character,
            carrier: self.world.carrier_pose(character),
        }
    }
}

impl Body<&mut World> {
    /// Corrects the body to a state from another world, such as a server's.
    ///
    /// This is no teleport. What is drawn moves only by the correction, contacts stay, and joined bodies wait for their
    /// own states. A sleeping body that is told to sleep on wakes nothing. One that is told to wake or to sleep takes
    /// those that it touches along. Characters stay at their spots on what carries them.
    ///
    /// # Panics
    /// If [`BodyState::check`] fails.
    #[track_caller]
    pub fn set_state(&mut self, state: BodyState) {
        let _call = log!(self, body::set_state(state));
        state.check().or_panic();
        let state = self.world.carrier_pose(state.character).map_or(state, |pose| state.aboard(pose));
        if state == self.state() {
            return;
        }
        self.world.note_change(self.id);
        if !state.is_enabled {
            self.set_enabled(false);
        }
        let (from, to) = (self.transform(), WorldTransform::new(state.position, state.rotation));
        match self.kind() {
            _ if from == WorldTransform::from_raw(to.raw()) => {}
            // It keeps no body awake, so those that it holds up must be told.
            BodyKind::Fixed => self.world.teleport(self.id, to),
            _ => {
                self.world.correct_pose(self.id, to);
                self.world.bring_passengers(self.id, from);
            }
        }
        self.set_enabled(state.is_enabled);
        self.world.finish_drop(self.id);
        match (state.is_dropping, self.world.state.dropping.has_body(self.id.to_bits())) {
            (true, false) => _ = self.drop_through(),
            (false, true) => self.end_drop(),
            _ => {}
        }
        if state.is_awake {
            self.set_awake(true);
        }
        if let Some(character) = state.character {
            self.finish_move(state.linear_velocity, character);
            self.set_arrived(true);
        } else if let Some(index) =
            self.world.find_character(self.id).ok().filter(|_| self.role() != BodyRole::Character)
        {
            self.world.state.characters.rows.remove(index);
        }
        // Setting the same velocity again would drop what is kept of its rounding.
        if state.linear_velocity != self.linear_velocity() {
            self.set_linear_velocity(state.linear_velocity);
        }
        self.set_angular_velocity(state.angular_velocity);
        if !state.is_awake {
            self.set_awake(false);
        }
    }

    /// Takes the place of the step after a controller's [`finish_move`](Self::finish_move), to replay a move: puts the
    /// body at the world position where the move ends, as a correction does. A body that has made no move stays.
    ///
    /// # Panics
    /// If `position` is out of range.
    #[track_caller]
    pub fn arrive(&mut self, position: Position) {
        let _call = log!(self, body::arrive(position));
        let pose = WorldTransform::new(check::position("position", position).or_panic(), self.rotation());
        let Ok(index) = self.world.find_character(self.id) else { return };
        self.world.note_change(self.id);
        self.world.correct_pose(self.id, pose);
        self.world.finish_drop(self.id);
        let mut row = self.world.state.characters.rows[index];
        row.set(CharacterRow::HAS_ARRIVED, true);
        if let Some(vessel) = self.world.vessel_of(&row).filter(|_| row.has(CharacterRow::HAS_BERTH)) {
            row.berth = to_local(vessel.transform(), pose.transform_point(row.foot));
        }
        self.world.state.characters.rows[index] = row;
    }
}

impl World {
    /// Iterates over the bodies whose [state](Body::state) may differ from what it was when [`tick`](Self::tick) gave
    /// this number: those that are awake, or have since been created, moved, teleported, enabled or disabled.
    ///
    /// Destroyed bodies are not among them, nor is what a [`restore`](Self::restore) undid: send all states after one.
    /// It takes a look at each body.
    pub fn bodies_changed_since(&self, tick: u64) -> impl Iterator<Item = Body<&Self>> {
        self.bodies().filter(move |body| {
            let index = body.id.0.index();
            let stamp = self.state.changes.get(index).copied().unwrap_or(0);
            stamp > tick || self.state.bodies[index].has_moved_from(tick) || body.is_awake()
        })
    }

    fn carrier_pose(&self, character: Option<CharacterState>) -> Option<WorldTransform> {
        let character = character?;
        Some(self.body(character.vessel.or(character.ground)?).ok()?.transform())
    }

    /// Moves the characters that `carrier` carries as it has just been corrected, from the pose `from`.
    fn bring_passengers(&mut self, carrier: BodyId, from: WorldTransform) {
        let to = self.state.bodies[carrier.0.index()].pose();
        let rides = |row: &&CharacterRow| carrier.to_bits() == if row.vessel == 0 { row.ground } else { row.vessel };
        let riders: Vec<_> = self.state.characters.rows.iter().filter(rides).map(|row| row.body).collect();
        for id in riders.into_iter().filter_map(BodyId::from_bits) {
            let Ok(pose) = self.body(id).map(|body| body.transform()) else { continue };
            if let Ok(position) = check::position("position", from_local(to, to_local(from, pose.position))) {
                self.note_change(id);
                self.correct_pose(id, WorldTransform::new(position, pose.rotation));
            }
        }
    }

    /// Notes a change between two steps.
    pub(crate) fn note_change(&mut self, body: BodyId) {
        *self.state.changes.write_or_add(body.0.index()) = self.state.tick + 1;
    }

    /// Moves a body and the pose that it is drawn from alike, and wakes nothing.
    pub(crate) fn correct_pose(&mut self, id: BodyId, to: WorldTransform) {
        self.engine.write(id).set_transform(to.position, to.rotation);
        self.pose_revision += 1;
        let (row, to) = (&mut self.state.bodies[id.0.index()], WorldTransform::from_raw(to.raw()));
        let (from, previous) = (row.pose(), row.previous());
        let position =
            to.position.translated(previous.position.x - from.position.x, previous.position.y - from.position.y);
        let rotation = to.rotation * (from.rotation.inverse() * previous.rotation);
        let previous = Some(WorldTransform::new(position, rotation)).filter(|it| it.is_valid() && previous != from);
        *row = BodyRow { pose: to.raw(), previous: previous.unwrap_or(to).raw(), ..*row };
    }
}
