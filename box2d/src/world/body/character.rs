//! What a world keeps for a character between its moves, so that a snapshot rewinds it too.

use super::Body;
use super::vessel::{from_local, to_local};
use crate::base::check::{self, FINITE};
use crate::base::{BodyId, OrPanic, Position, Result, Vec2};
use crate::{raw::CharacterRow, world::World};
use std::ops::Deref;

/// What a [`Character`](crate::Character), or a controller of your own, carries from one move to the next. Snapshots
/// and recordings hold it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
#[non_exhaustive]
pub struct CharacterState {
    /// The impulse of the blasts that have struck it since its last move, in N·s.
    pub impulse: Vec2,
    /// The dynamic body that it stood on in its last move.
    pub ground: Option<BodyId>,
    /// Where it stood, in metres in that body's local coordinates.
    pub ground_point: Vec2,
    /// The velocity that this point had, in m/s.
    pub ground_velocity: Vec2,
    /// The force with which it pressed on that body, in newtons.
    pub load: f32,
    /// The velocity, in m/s, that carries it, and from which its own is measured. If the game has given the body a
    /// velocity since its last move, it is that one.
    pub carried: Vec2,
    /// Whether `carried` and `vessel` still hold. They do not before its first move, after a teleport of over a metre,
    /// or after the game has set the body's velocity.
    pub is_settled: bool,
    /// Whether it ended its last move on its feet.
    pub is_standing: bool,
    /// The body that it travels in or on. The step makes no contact between it and this body's
    /// [welded parts](Body::welded_parts).
    pub vessel: Option<BodyId>,
    /// The velocity that the vessel had in its last move, in m/s.
    pub vessel_velocity: Vec2,
    /// The velocity of its last move as seen from the vessel, in m/s, or zero after a step with no move.
    pub own_velocity: Vec2,
    /// The point that it stands with, in metres in its own body's local coordinates.
    pub foot: Vec2,
    /// Where its foot belongs, with the vessel where that is now. The point moves with the vessel, and a step with no
    /// move keeps the foot on it.
    pub berth: Option<Position>,
}

impl CharacterState {
    pub(crate) fn check(&self) -> Result<()> {
        let vectors = [
            ("impulse", self.impulse),
            ("ground_point", self.ground_point),
            ("ground_velocity", self.ground_velocity),
            ("carried", self.carried),
            ("vessel_velocity", self.vessel_velocity),
            ("own_velocity", self.own_velocity),
            ("foot", self.foot),
        ];
        vectors.into_iter().try_for_each(|(name, vector)| FINITE.check_vec(name, vector).map(drop))?;
        FINITE.check("load", self.load)?;
        self.berth.map_or(Ok(()), |berth| check::point("berth", berth).map(drop))
    }
}

impl<W: Deref<Target = World>> Body<W> {
    /// What the last [`finish_move`](Body::finish_move) left, with the impulse of any blasts since.
    pub fn character_state(&self) -> CharacterState {
        let Ok(index) = self.world.find_character(self.id) else { return CharacterState::default() };
        let row = &self.world.state.characters.rows[index];
        let vessel = self.world.vessel_of(row);
        let is_redirected = row.has(CharacterRow::HAS_MOVED) && self.linear_velocity() != row.velocity.into();
        // A second move before the step starts from where the first one did.
        let has_berth = row.has(CharacterRow::HAS_BERTH) && row.has(CharacterRow::HAS_ARRIVED);
        CharacterState {
            impulse: row.impulse.into(),
            ground: if row.ground == 0 { None } else { BodyId::from_bits(row.ground) },
            ground_point: row.ground_point.into(),
            ground_velocity: row.ground_velocity.into(),
            load: row.load,
            carried: if is_redirected { self.linear_velocity() } else { row.carried.into() },
            is_settled: row.has(CharacterRow::IS_SETTLED) && !is_redirected,
            is_standing: row.has(CharacterRow::IS_STANDING),
            vessel: vessel.as_ref().map(Body::id),
            vessel_velocity: row.vessel_velocity.into(),
            own_velocity: row.own_velocity.into(),
            foot: row.foot.into(),
            berth: vessel.filter(|_| has_berth).map(|vessel| from_local(vessel.transform(), row.berth)),
        }
    }
}

impl Body<&mut World> {
    /// Ends a controller's move: gives the body `velocity`, in m/s, for the next step only, and keeps `state` for the
    /// next move.
    ///
    /// # Panics
    /// If `velocity` or a number in `state` is not finite.
    #[track_caller]
    pub fn finish_move(&mut self, velocity: impl Into<Vec2>, state: CharacterState) {
        let velocity = velocity.into();
        let _call = log!(self, body::finish_move(velocity, state));
        let velocity = FINITE.expect_vec("velocity", velocity);
        state.check().or_panic();
        let vessel = state.vessel.and_then(|id| self.world.body(id).ok());
        let berth = state.berth.map(|berth| check::expect_point("berth", berth));
        let berth = berth.zip(vessel.as_ref()).map(|(berth, vessel)| to_local(vessel.transform(), berth));
        let berth = berth.filter(|berth| berth.iter().all(|&it| (it as f32).is_finite()));
        let mut row = CharacterRow {
            body: self.id.to_bits(),
            ground: state.ground.map_or(0, BodyId::to_bits),
            ground_point: state.ground_point.into(),
            ground_velocity: state.ground_velocity.into(),
            impulse: state.impulse.into(),
            velocity: velocity.into(),
            load: state.load,
            flags: CharacterRow::HAS_MOVED,
            vessel: vessel.map_or(0, |vessel| vessel.id().to_bits()),
            berth: berth.unwrap_or_default(),
            foot: state.foot.into(),
            carried: state.carried.into(),
            vessel_velocity: state.vessel_velocity.into(),
            own_velocity: state.own_velocity.into(),
        };
        row.set(CharacterRow::HAS_BERTH, berth.is_some());
        row.set(CharacterRow::IS_STANDING, state.is_standing);
        row.set(CharacterRow::IS_SETTLED, state.is_settled);
        // One that has only been placed is carried from the first step.
        row.set(CharacterRow::HAS_ARRIVED, !state.is_settled && velocity == Vec2::ZERO);
        *self.world.character_mut(self.id) = row;
        self.world.excuse_from_vessel(&row);
        self.set_linear_velocity(velocity);
    }
}

impl World {
    pub(crate) fn find_character(&self, body: BodyId) -> Result<usize, usize> {
        self.state.characters.rows.binary_search_by_key(&body.to_bits(), |row| row.body)
    }

    pub(crate) fn character_mut(&mut self, body: BodyId) -> &mut CharacterRow {
        let index = self.find_character(body).unwrap_or_else(|index| {
            self.state.characters.rows.insert(index, CharacterRow { body: body.to_bits(), ..Default::default() });
            index
        });
        &mut self.state.characters.rows[index]
    }

    /// Keeps an impulse, in N·s, for a character's next move.
    pub(crate) fn strike_character(&mut self, body: BodyId, impulse: Vec2) {
        let row = self.character_mut(body);
        let sum = Vec2::from(row.impulse) + impulse;
        if sum.is_valid() {
            row.impulse = sum.into();
        }
    }
}
