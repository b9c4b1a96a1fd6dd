//! A bad network inside the process: it delays, reorders and loses messages.

use ggrs::{Message, NonBlockingSocket};
use std::{cell::RefCell, ops::RangeInclusive, rc::Rc};

/// In frames.
const DELAY: RangeInclusive<u32> = 2..=6;
const LOSS_PERCENT: u8 = 15;

struct Packet {
    to: usize,
    due: u32,
    message: Message,
}

pub struct Link {
    rng: fastrand::Rng,
    in_flight: Vec<Packet>,
    pub now: u32,
    pub sent: u32,
    pub lost: u32,
}

impl Link {
    pub fn new(seed: u64) -> Rc<RefCell<Self>> {
        let rng = fastrand::Rng::with_seed(seed);
        Rc::new(RefCell::new(Self { rng, in_flight: Vec::new(), now: 0, sent: 0, lost: 0 }))
    }
}

/// One of a link's two ends. Its address is its player's number.
pub struct End {
    pub link: Rc<RefCell<Link>>,
    pub address: usize,
}

impl NonBlockingSocket<usize> for End {
    fn send_to(&mut self, message: &Message, &to: &usize) {
        let link = &mut *self.link.borrow_mut();
        link.sent += 1;
        if link.rng.u8(..100) < LOSS_PERCENT {
            link.lost += 1;
        } else {
            link.in_flight.push(Packet { to, due: link.now + link.rng.u32(DELAY), message: message.clone() });
        }
    }

    fn receive_all_messages(&mut self) -> Vec<(usize, Message)> {
        let Link { in_flight, now, .. } = &mut *self.link.borrow_mut();
        let arrived = in_flight.extract_if(.., |packet| packet.to == self.address && packet.due <= *now);
        arrived.map(|packet| (1 - self.address, packet.message)).collect()
    }
}
