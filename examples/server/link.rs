//! One direction of a bad network: it delays, reorders and loses messages.

use std::ops::RangeInclusive;

/// In ticks.
const DELAY: RangeInclusive<u64> = 3..=6;
const LOSS_PERCENT: u8 = 15;

pub struct Link<T> {
    random: fastrand::Rng,
    /// Each message with the tick at which it arrives.
    in_flight: Vec<(u64, T)>,
}

impl<T> Link<T> {
    pub fn new(seed: u64) -> Self {
        Self { random: fastrand::Rng::with_seed(seed), in_flight: Vec::new() }
    }

    pub fn send(&mut self, now: u64, message: T) {
        if self.random.u8(..100) >= LOSS_PERCENT {
            self.in_flight.push((now + self.random.u64(DELAY), message));
        }
    }

    pub fn receive(&mut self, now: u64) -> Vec<T> {
        self.in_flight.extract_if(.., |(due, _)| *due <= now).map(|(_, message)| message).collect()
    }
}
