//! The server, whose world is the truth.

use crate::game::{DT, GUN, Gait, Game, Input, Report, Shot, Update};
use box2d::{History, Preview, QueryFilter, Result, World};
use std::collections::BTreeMap;

/// A shot from further back than a second is refused.
const KEPT_TICKS: usize = 60;

#[derive(Default)]
struct Seat {
    waiting: BTreeMap<u64, Input>,
    confirmed: u64,
    heard: u64,
    gait: Gait,
}

pub struct Server {
    pub game: Game,
    seats: [Seat; 2],
    history: History,
    past: Preview,
    pub hits: u32,
    pub hits_without_lag: u32,
}

impl Server {
    pub fn new() -> Result<Self> {
        let (game, history, past) = (Game::new()?, History::new(KEPT_TICKS)?, Preview::new()?);
        Ok(Self { game, seats: Default::default(), history, past, hits: 0, hits_without_lag: 0 })
    }

    pub fn hear(&mut self, player: usize, report: Report) {
        let seat = &mut self.seats[player];
        seat.heard = seat.heard.max(report.heard);
        seat.waiting
            .extend(report.inputs.into_iter().filter(|it| it.number > seat.confirmed).map(|it| (it.number, it)));
    }

    /// Takes one input from each player who has one waiting.
    pub fn tick(&mut self) -> Result<[Update; 2]> {
        self.history.save(&self.game.world);
        for player in 0..2 {
            let seat = &mut self.seats[player];
            let Some(input) = seat.waiting.remove(&(seat.confirmed + 1)) else { continue };
            let movement =
                self.game.players[player].move_and_slide(&mut self.game.world, seat.gait.velocity(&input), DT)?;
            (seat.confirmed, seat.gait) = (input.number, Gait::after(movement));
            if let Some(shot) = input.shot {
                self.judge(shot, 1 - player);
            }
        }
        self.game.world.step(DT, 4);
        Ok([self.update_for(0)?, self.update_for(1)?])
    }

    fn judge(&mut self, shot: Shot, victim: usize) {
        let target = self.game.players[victim].body();
        let is_hit = |world: &World| {
            let hit = world.cast_ray_closest(GUN, shot.at - GUN, QueryFilter::new());
            hit.is_some_and(|hit| world.shape(hit.shape).is_ok_and(|shape| shape.body() == target))
        };
        if self.past.look_back(&self.history, shot.seen.0, shot.seen.1).is_ok_and(is_hit) {
            self.hits += 1;
            self.seats[victim].gait = Gait::STRUCK;
        }
        self.hits_without_lag += u32::from(is_hit(&self.game.world));
    }

    fn update_for(&self, player: usize) -> Result<Update> {
        let (world, seat) = (&self.game.world, &self.seats[player]);
        Ok(Update {
            tick: world.tick(),
            states: world.bodies_changed_since(seat.heard).map(|body| (body.id(), body.state())).collect(),
            confirmed: seat.confirmed,
            own_state: world.body(self.game.players[player].body())?.state(),
            own_gait: seat.gait,
        })
    }
}
