//! A client, whose world is a guess.

use crate::game::{DT, Gait, Game, Input, Report, Shot, Update};
use box2d::{Position, Result};

/// A smaller difference, in metres, is only rounding.
const NOTICEABLE: f64 = 0.001;

pub struct Client {
    pub game: Game,
    player: usize,
    gait: Gait,
    /// The inputs that the server has not confirmed.
    pending: Vec<Input>,
    last_input: Input,
    /// The other player's place in the last two updates, with their ticks. They are drawn between those.
    sightings: [(u64, Position); 2],
    /// Stands in for the keyboard and the mouse.
    hands: fastrand::Rng,
    pub shots: u32,
    pub updates: u32,
    pub corrections: u32,
}

impl Client {
    pub fn new(player: usize, seed: u64) -> Result<Self> {
        Ok(Self {
            game: Game::new()?,
            player,
            gait: Gait::default(),
            pending: Vec::new(),
            last_input: Input { number: 0, run: 0.0, jumps: false, shot: None },
            sightings: [(0, Position::ORIGIN); 2],
            hands: fastrand::Rng::with_seed(100 * seed + player as u64),
            shots: 0,
            updates: 0,
            corrections: 0,
        })
    }

    /// Takes the server's word for the past, and makes the moves since then again.
    pub fn hear(&mut self, update: Update) -> Result<()> {
        if update.tick <= self.sightings[1].0 {
            return Ok(());
        }
        let (world, [own, other]) =
            (&mut self.game.world, [self.player, 1 - self.player].map(|it| self.game.players[it]));
        let predicted = world.body(own.body())?.position();
        for (id, state) in update.states.into_iter().chain([(own.body(), update.own_state)]) {
            state.check()?;
            world.body_mut(id)?.set_state(state);
        }
        self.sightings = [self.sightings[1], (update.tick, world.body(other.body())?.position())];

        self.pending.retain(|input| input.number > update.confirmed);
        self.gait = update.own_gait;
        for input in &self.pending {
            self.gait = Gait::after(own.replay_move(world, self.gait.velocity(input), DT)?);
        }
        self.updates += 1;
        self.corrections += u32::from(world.body(own.body())?.position().distance(predicted) > NOTICEABLE);
        Ok(())
    }

    /// Moves at once, without waiting for the server.
    pub fn tick(&mut self, is_playing: bool) -> Result<Report> {
        let input = self.read_input(is_playing);
        let movement =
            self.game.players[self.player].move_and_slide(&mut self.game.world, self.gait.velocity(&input), DT)?;
        self.gait = Gait::after(movement);
        self.game.world.step(DT, 4);
        self.pending.push(input);
        Ok(Report { inputs: self.pending.clone(), heard: self.sightings[1].0 })
    }

    fn read_input(&mut self, is_playing: bool) -> Input {
        let turns = self.hands.u8(..30) == 0 || self.last_input.run == 0.0;
        let run = if turns { self.hands.choice([-6.0, 6.0]).unwrap_or_default() } else { self.last_input.run };
        let (jumps, fires) = (self.hands.u8(..40) == 0, self.hands.u8(..10) == 0);
        let (number, shot) = (self.last_input.number + 1, if is_playing && fires { self.aim() } else { None });
        self.last_input = Input { number, run: if is_playing { run } else { 0.0 }, jumps: is_playing && jumps, shot };
        self.last_input
    }

    /// At the other player's head, in a frame that falls somewhere between two ticks.
    fn aim(&mut self) -> Option<Shot> {
        let ([(tick, from), (next, to)], alpha) = (self.sightings, self.hands.f32());
        // Across a lost update the screen shows a straight line, which the server's path need not be.
        if tick == 0 || next != tick + 1 {
            return None;
        }
        self.shots += 1;
        Some(Shot { at: from.lerp(to, alpha) + [0.0, 1.3], seen: (tick, alpha) })
    }
}
