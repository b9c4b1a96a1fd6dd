//! All that ties the game to ggrs.

use crate::game::{Game, Rules, Saved};
use ggrs::{GgrsRequest, PredictRepeatLast};

pub struct Config;

impl ggrs::Config for Config {
    type Input = u8;
    type InputPredictor = PredictRepeatLast;
    type State = Saved;
    type Address = usize;
}

pub struct Peer {
    game: Game,
    /// The checksum and the rules' state after each frame, as last simulated.
    pub timeline: Vec<(u128, Rules)>,
    pub rollbacks: u32,
    pub frames_undone: usize,
}

impl Peer {
    pub fn new() -> box2d::Result<Self> {
        Ok(Self { game: Game::new()?, timeline: Vec::new(), rollbacks: 0, frames_undone: 0 })
    }

    pub fn handle(&mut self, requests: Vec<GgrsRequest<Config>>) -> box2d::Result<()> {
        for request in requests {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => {
                    cell.save(frame, Some(self.game.save()), Some(self.game.checksum()));
                }
                GgrsRequest::LoadGameState { cell, frame } => {
                    self.game.load(&cell.data().expect("ggrs loads only what it had saved"))?;
                    self.rollbacks += 1;
                    self.frames_undone += self.timeline.drain(frame as usize..).len();
                }
                GgrsRequest::AdvanceFrame { inputs } => self.advance([inputs[0].0, inputs[1].0])?,
            }
        }
        Ok(())
    }

    pub fn advance(&mut self, inputs: [u8; 2]) -> box2d::Result<()> {
        self.game.advance(inputs)?;
        self.timeline.push((self.game.checksum(), self.game.rules.clone()));
        Ok(())
    }
}
