//! The runner's events, and the nodes that rule on them. None of them touches the world.

use super::tree::{Flow, Node};

const JUMP_SPEED: f32 = 11.0;
const STUN_SECONDS: f32 = 1.0;

/// What physics reports. It is raised.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Report {
    Landed,
    LeftGround,
    Crashed,
    Coin { points: u32 },
}

/// What the player or the game asks for. It is handed down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Order {
    Jump { speed: f32 },
    Elapse { seconds: f32 },
    EndStreak,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Part {
    /// Ignores jumps for some seconds after a crash.
    Game { stunned: f32 },
    /// Absorbs crashes while it has charges.
    Shield { charges: u32 },
    /// Gives a jump its speed, if there is ground to push on.
    Legs { contacts: u32 },
    /// Makes each coin in a row worth more.
    Streak { coins: u32 },
}

impl Node for Part {
    type Up = Report;
    type Down = Order;

    fn up(&mut self, report: &mut Report) -> Flow {
        match (self, report) {
            (Self::Legs { contacts }, report @ (Report::Landed | Report::LeftGround)) => {
                *contacts = if *report == Report::Landed { *contacts + 1 } else { contacts.saturating_sub(1) };
                return Flow::Stop;
            }
            (Self::Shield { charges: charges @ 1.. }, Report::Crashed) => {
                *charges -= 1;
                return Flow::Stop;
            }
            (Self::Streak { coins }, Report::Coin { points }) => {
                *coins += 1;
                *points *= (*coins).min(5);
            }
            (Self::Game { stunned }, Report::Crashed) => *stunned = STUN_SECONDS,
            _ => {}
        }
        Flow::Pass
    }

    fn down(&mut self, order: &mut Order) -> Flow {
        match (self, order) {
            (Self::Game { stunned }, Order::Elapse { seconds }) => *stunned = (*stunned - *seconds).max(0.0),
            (Self::Game { stunned }, Order::Jump { .. }) if *stunned > 0.0 => return Flow::Stop,
            (Self::Legs { contacts: 1.. }, Order::Jump { speed }) => *speed = JUMP_SPEED,
            (Self::Legs { .. } | Self::Streak { .. }, Order::Jump { .. }) => return Flow::Stop,
            (Self::Streak { coins }, Order::EndStreak) => *coins = 0,
            _ => {}
        }
        Flow::Pass
    }
}

#[cfg(test)]
mod tests {
    use super::super::tree::{ROOT, Tree};
    use super::*;

    #[test]
    fn a_jump_needs_ground_and_a_clear_head() {
        let mut tree = Tree::new(Part::Game { stunned: 0.0 });
        let legs = tree.add(ROOT, Part::Legs { contacts: 0 });
        let jump = |tree: &mut Tree<Part>| tree.hand_down(ROOT, Order::Jump { speed: 0.0 });
        assert_eq!(jump(&mut tree), []);
        assert_eq!(tree.raise(legs, Report::Landed), None);
        assert_eq!(jump(&mut tree), [Order::Jump { speed: JUMP_SPEED }]);
        assert_eq!(tree.raise(legs, Report::Crashed), Some(Report::Crashed));
        assert_eq!(jump(&mut tree), []);
        tree.hand_down(ROOT, Order::Elapse { seconds: STUN_SECONDS });
        assert_eq!(jump(&mut tree).len(), 1);
    }

    #[test]
    fn the_shield_wears_out() {
        let mut tree = Tree::new(Part::Shield { charges: 1 });
        assert_eq!([(); 2].map(|()| tree.raise(ROOT, Report::Crashed)), [None, Some(Report::Crashed)]);
    }

    #[test]
    fn a_streak_raises_the_worth_of_coins_until_it_ends() {
        let mut tree = Tree::new(Part::Streak { coins: 0 });
        let coin = Report::Coin { points: 10 };
        tree.raise(ROOT, coin);
        assert_eq!(tree.raise(ROOT, coin), Some(Report::Coin { points: 20 }));
        tree.hand_down(ROOT, Order::EndStreak);
        assert_eq!(tree.raise(ROOT, coin), Some(coin));
    }
}
