//! What carries a character.

use super::data::Reference;
use crate::base::check::{FINITE, LOCAL};
use crate::base::stored::record::record;
use crate::base::{BodyId, Result, Vec2};
use crate::raw::CharacterRow;
use crate::world::{Body, CharacterState, World};

record! {
    Travel {
        carried: Vec2, vessel: Option<Reference>, vessel_velocity: Vec2, own_velocity: Vec2, foot: Vec2, aboard: bool,
        standing: bool, settled: bool, moving: bool
    }
}

impl Travel {
    /// `None` if its first move would find all of it out. A vessel that `refer` has no name for is left out.
    pub fn of(world: &World, body: &Body<&World>, refer: impl Fn(BodyId) -> Option<Reference>) -> Option<Self> {
        let state = body.character_state();
        let CharacterState { carried, vessel_velocity, own_velocity, foot, is_settled, .. } = state;
        let row = &world.state.characters.rows[world.find_character(body.id()).ok()?];
        let travel = Self {
            carried,
            vessel: state.vessel.and_then(refer),
            vessel_velocity,
            own_velocity,
            foot,
            aboard: row.has(CharacterRow::HAS_BERTH),
            standing: state.is_standing,
            settled: is_settled,
            moving: !row.has(CharacterRow::HAS_ARRIVED),
        };
        (carried.is_valid() && (is_settled || travel.vessel.is_some() || carried != Vec2::ZERO)).then_some(travel)
    }

    pub fn check(&self) -> Result<()> {
        FINITE.check_vec("carried", self.carried)?;
        FINITE.check_vec("vessel_velocity", self.vessel_velocity)?;
        FINITE.check_vec("own_velocity", self.own_velocity)?;
        LOCAL.check_vec("foot", self.foot).map(drop)
    }

    pub fn load(&self, world: &mut World, id: BodyId, vessel: Option<BodyId>) -> Result<()> {
        let Self { carried, vessel_velocity, own_velocity, foot, .. } = *self;
        let mut body = world.body_mut(id)?;
        // A move that the next step will make has its berth only after that.
        let berth = (self.aboard && !self.moving).then(|| body.world_point(foot));
        let (is_settled, is_standing) = (self.settled, self.standing);
        let state = CharacterState { carried, vessel, vessel_velocity, own_velocity, foot, ..body.character_state() };
        body.finish_move(body.linear_velocity(), CharacterState { berth, is_settled, is_standing, ..state });
        body.set_arrived(!self.moving);
        Ok(())
    }
}
