//! What a world keeps for a character between its moves, so that a snapshot rewinds it too.

use super::Body;
use crate::base::{BodyId, Vec2, check::FINITE};
use crate::{raw::CharacterRow, world::World};
use std::ops::Deref;

/// What a [`Character`](crate::Character), or a controller of your own, carries from one move to the next. Snapshots
/// and recordings hold it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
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
}

impl<W: Deref<Target = World>> Body<W> {
    /// What the last [`finish_move`](Body::finish_move) left, with the impulse of any blasts since.
    pub fn character_state(&self) -> CharacterState {
        let Ok(index) = self.world.find_character(self.id) else { return CharacterState::default() };
        let row = &self.world.state.characters.rows[index];
        CharacterState {
            impulse: row.impulse.into(),
            ground: if row.ground == 0 { None } else { BodyId::from_bits(row.ground) },
            ground_point: row.ground_point.into(),
            ground_velocity: row.ground_velocity.into(),
            load: row.load,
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
        let velocity = FINITE.expect_vec("velocity", velocity);
        let row = CharacterRow {
            body: self.id.to_bits(),
            ground: state.ground.map_or(0, BodyId::to_bits),
            ground_point: FINITE.expect_vec("ground_point", state.ground_point).into(),
            ground_velocity: FINITE.expect_vec("ground_velocity", state.ground_velocity).into(),
            impulse: FINITE.expect_vec("impulse", state.impulse).into(),
            velocity: velocity.into(),
            load: FINITE.expect("load", state.load),
            has_arrived: 0,
        };
        *self.world.character_mut(self.id) = row;
        self.set_linear_velocity(velocity);
    }
}

impl World {
    fn find_character(&self, body: BodyId) -> Result<usize, usize> {
        self.state.characters.rows.binary_search_by_key(&body.to_bits(), |row| row.body)
    }

    fn character_mut(&mut self, body: BodyId) -> &mut CharacterRow {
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

    /// Before a step of `dt` seconds. A character that kept the velocity of its last move would pass through walls.
    pub(in crate::world) fn stop_idle_characters(&mut self, dt: f32) {
        let mut rows = std::mem::take(&mut self.state.characters.rows);
        rows.retain_mut(|row| {
            let Some(mut body) = BodyId::from_bits(row.body).and_then(|id| self.body_mut(id).ok()) else {
                return false;
            };
            if dt > 0.0 && std::mem::replace(&mut row.has_arrived, 1) != 0 {
                // Any other velocity is one that the game has set since.
                let velocity = Vec2::from(std::mem::take(&mut row.velocity));
                if velocity != Vec2::ZERO && body.linear_velocity() == velocity {
                    body.set_linear_velocity(Vec2::ZERO);
                }
            }
            true
        });
        self.state.characters.rows = rows;
    }
}
