//! A stand-in for the network, which delays, reorders and loses packets.

use bevy_ggrs::ggrs::{Message, NonBlockingSocket};
use std::sync::{Arc, Mutex};

#[derive(Default)]
struct Wire {
    frame: u32,
    /// Each with the frame in which it arrives, and its receiver.
    packets: Vec<(u32, usize, Message)>,
}

#[derive(Clone, Default)]
pub struct Network(Arc<Mutex<Wire>>);

impl Network {
    pub fn socket(&self, player: usize, seed: u64) -> Socket {
        Socket { network: self.clone(), player, random: fastrand::Rng::with_seed(2 * seed + player as u64) }
    }

    pub fn pass_frame(&self) {
        self.0.lock().unwrap().frame += 1;
    }
}

pub struct Socket {
    network: Network,
    player: usize,
    random: fastrand::Rng,
}

impl NonBlockingSocket<usize> for Socket {
    fn send_to(&mut self, message: &Message, &to: &usize) {
        let mut wire = self.network.0.lock().unwrap();
        let arrival = wire.frame + self.random.u32(2..7);
        // ggrs repeats a lost greeting only after real time has passed, so the first frames lose nothing.
        if wire.frame < 80 || self.random.f32() > 0.15 {
            wire.packets.push((arrival, to, message.clone()));
        }
    }

    fn receive_all_messages(&mut self) -> Vec<(usize, Message)> {
        let Wire { frame, packets } = &mut *self.network.0.lock().unwrap();
        let arrived = packets.extract_if(.., |(arrival, to, _)| arrival <= frame && *to == self.player);
        arrived.map(|(.., message)| (1 - self.player, message)).collect()
    }
}
