//! A third peer, who joins a running match and follows it.
//!
//! ggrs takes players and spectators only before a session starts, so a player sends the watcher what it needs. That
//! takes a reliable, ordered channel, for which plain calls stand in here.

use crate::game::{Game, Welcome};

pub struct Watcher {
    game: Game,
    pub first_frame: usize,
    /// The checksum after each frame since the first.
    pub checksums: Vec<u128>,
}

impl Watcher {
    pub fn join(welcome: Welcome) -> box2d::Result<Self> {
        let game = Game::join(welcome)?;
        Ok(Self { first_frame: game.frame(), game, checksums: Vec::new() })
    }

    pub fn next_frame(&self) -> usize {
        self.game.frame()
    }

    /// The inputs start at `next_frame`. They are confirmed, so a watcher never rolls back.
    pub fn follow(&mut self, confirmed_inputs: &[[u8; 2]]) -> box2d::Result<()> {
        for &inputs in confirmed_inputs {
            self.game.advance(inputs)?;
            self.checksums.push(self.game.checksum());
        }
        Ok(())
    }
}
