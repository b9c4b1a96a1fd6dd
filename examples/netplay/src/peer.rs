//! All that ties the game to ggrs.

use crate::game::{Game, Rules, Saved, Welcome};
use ggrs::{GgrsRequest, PredictRepeatLast};
use std::collections::BTreeMap;

/// News of a desync comes late, so confirmed frames are kept for this long.
const KEPT_FRAMES: usize = 120;

pub struct Config;

impl ggrs::Config for Config {
    type Input = u8;
    type InputPredictor = PredictRepeatLast;
    type State = Saved;
    type Address = usize;
}

pub struct Peer {
    pub game: Game,
    /// The checksum and the rules' state after each frame, as last simulated.
    pub timeline: Vec<(u128, Rules)>,
    /// The inputs of each frame, as last simulated. Those from `confirmed_frames` on may be guesses.
    inputs: Vec<[u8; 2]>,
    /// The state before each recent frame.
    pub saves: BTreeMap<usize, Saved>,
    /// How many frames no rollback can undo.
    pub confirmed_frames: usize,
    pub rollbacks: u32,
    pub frames_undone: usize,
}

impl Peer {
    pub fn new() -> box2d::Result<Self> {
        Ok(Self {
            game: Game::new()?,
            timeline: Vec::new(),
            inputs: Vec::new(),
            saves: BTreeMap::new(),
            confirmed_frames: 0,
            rollbacks: 0,
            frames_undone: 0,
        })
    }

    pub fn handle(&mut self, requests: Vec<GgrsRequest<Config>>) -> box2d::Result<()> {
        for request in requests {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => {
                    let saved = self.game.save();
                    self.saves.insert(frame as usize, saved.clone());
                    cell.save(frame, Some(saved), Some(self.game.checksum()));
                }
                GgrsRequest::LoadGameState { cell, frame } => {
                    self.game.load(&cell.data().expect("ggrs loads only what it had saved"))?;
                    self.rollbacks += 1;
                    self.frames_undone += self.timeline.drain(frame as usize..).len();
                    self.inputs.truncate(frame as usize);
                }
                GgrsRequest::AdvanceFrame { inputs } => self.advance([inputs[0].0, inputs[1].0])?,
            }
        }
        Ok(())
    }

    pub fn advance(&mut self, inputs: [u8; 2]) -> box2d::Result<()> {
        self.game.advance(inputs)?;
        self.timeline.push((self.game.checksum(), self.game.rules.clone()));
        self.inputs.push(inputs);
        Ok(())
    }

    /// Call it right after `handle`, when every input that has arrived has been simulated.
    pub fn confirm(&mut self, last_confirmed: ggrs::Frame) {
        let newest_save = self.saves.last_key_value().map_or(0, |(&frame, _)| frame);
        self.confirmed_frames = newest_save.min((last_confirmed + 1) as usize);
        self.saves.retain(|&frame, _| frame + KEPT_FRAMES >= self.confirmed_frames);
    }

    /// The newest state that rests on no guess.
    pub fn welcome(&self) -> Welcome {
        self.saves[&self.confirmed_frames].welcome()
    }

    pub fn confirmed_inputs(&self) -> &[[u8; 2]] {
        &self.inputs[..self.confirmed_frames]
    }
}
