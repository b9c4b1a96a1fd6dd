//! The impulses along one coordinate of a joint. Each falls in a straight line with the speed, between two bounds.

use super::bracing::Bracing;
use std::ops::Range;

/// The part of its error that a rigid joint closes in a sub-step.
pub const CLOSING: f64 = 0.3;
/// In metres or radians a second. A term stays at its bound unless the speed is clearly past the corner.
const MARGIN: f64 = 1e-7;

#[derive(Clone, Copy)]
pub struct Pass {
    /// The length of a sub-step.
    pub h: f64,
    /// Whether the bodies have moved already. The pass then takes back the speed with which errors were closed.
    pub is_relaxing: bool,
}

/// What the terms of one coordinate share.
#[derive(Clone, Default)]
pub struct Axis {
    pub terms: Range<usize>,
    pub value: f64,
    pub speed: f64,
    /// What the curvature adds to the mean speed over a sub-step.
    pub drift: f64,
    /// The speed that a unit of impulse gives it, if its bodies had no other joint.
    pub give: f64,
    /// The impulse for each unit of speed with which it is as good as rigid.
    pub rigid: f64,
    /// The same for closing an error, which is less if the joint was tuned to be soft.
    pub tuned: f64,
    /// The speed at which an error closes, for each unit of it.
    pub rate: f64,
    /// Errors close no faster, or the joint's arms would turn too far in a sub-step.
    pub top_speed: f64,
    pub limits: [f64; 2],
    /// The speed at which a winch lets rope out, or takes it in if negative.
    pub winch: f64,
    /// The weight that is in the factored matrix.
    pub factored: f64,
}

impl Axis {
    #[inline(always)]
    fn closing(&self, error: f64) -> f64 {
        (-self.rate * error).max(-self.top_speed).min(self.top_speed)
    }

    #[inline(always)]
    pub fn set_drift(&mut self, curvature: f64, h: f64) {
        self.drift = (0.5 * h * curvature).max(-self.top_speed).min(self.top_speed);
    }

    /// Moves the upper limit once the bodies have moved. A winch that cannot lift its load holds it.
    pub fn wind(&mut self, h: f64) {
        let wound = self.limits[1] + h * self.winch_speed(h);
        self.limits[1] = wound.max(self.limits[1].min(self.value));
    }

    fn winch_speed(&self, h: f64) -> f64 {
        // With equal limits the rope would turn into a rod.
        let shortest = (self.limits[0] * (1.0 + 1e-6)).min(self.limits[1]);
        let longest = f64::from(crate::raw::c::B2_HUGE).max(self.limits[1]);
        self.winch.max((shortest - self.limits[1]) / h).min((longest - self.limits[1]) / h)
    }
}

#[derive(Clone, Copy)]
pub enum Law {
    Hold {
        at: f64,
    },
    Lower,
    Upper,
    Motor {
        speed: f64,
    },
    /// A motor that heads for a target, and slows down in time if it can brake this hard.
    Servo {
        target: f64,
        speed: f64,
        braking: f64,
    },
    /// A motor that takes a rope in.
    Winch,
    /// `ahead` and `behind` weigh the speeds of this sub-step and the last in the stretch that the spring answers to.
    Spring {
        stiffness: f64,
        damping: f64,
        target: f64,
        ahead: f32,
        behind: f32,
    },
    /// Against the swing of a taut rod or rope.
    Brace(Bracing),
    /// With the impulse that it had when its joint gave way.
    Broken {
        load: f64,
    },
}

impl Law {
    /// `swing` is the angle of the spring's oscillation in one sub-step.
    pub fn spring(stiffness: f64, damping: f64, target: f64, swing: f64) -> Self {
        // Equal weights keep the energy. A spring too fast for the sub-steps settles instead.
        let haste = (swing - 1.0).clamp(0.0, 1.0) as f32;
        Self::Spring { stiffness, damping, target, ahead: 0.25 + 0.75 * haste, behind: 0.25 - 0.25 * haste }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Place {
    AtLeast,
    Between,
    AtMost,
}

/// The ways in which a term may change its piece. One way alone cannot go round in a cycle.
#[derive(Clone, Copy, PartialEq)]
pub enum Moves {
    Both,
    OnlyHold,
    OnlyLetGo,
}

pub struct Term {
    pub law: Law,
    /// Where the engine keeps its impulse.
    pub slot: u8,
    place: Place,
    /// The least and the greatest impulse.
    pub bounds: [f64; 2],
    /// What they are scaled by: the part that a term at right angles leaves it, or the push behind friction.
    pub share: f64,
    offset: f64,
    weight: f64,
    /// What the bodies have been given in this sub-step.
    pub impulse: f64,
    /// What they are to have been given.
    pub next: f64,
}

impl Term {
    pub const UNBOUNDED: [f64; 2] = [f64::NEG_INFINITY, f64::INFINITY];

    #[inline]
    pub fn new(law: Law, slot: u8, bounds: [f64; 2], impulse: f32) -> Self {
        let impulse = if impulse.is_finite() { f64::from(impulse).max(bounds[0]).min(bounds[1]) } else { 0.0 };
        // The impulse has been rounded since it was at its bound.
        let is_at = |bound: f64| (impulse - bound).abs() <= 1e-5 * impulse.abs();
        let place = match bounds.map(is_at) {
            [true, _] => Place::AtLeast,
            [_, true] => Place::AtMost,
            _ => Place::Between,
        };
        Self { law, slot, place, bounds, share: 1.0, offset: 0.0, weight: 0.0, impulse, next: impulse }
    }

    /// Sets the line for a pass. `earlier` gives the speed that the last pass left.
    #[inline(always)]
    pub fn aim(&mut self, axis: &Axis, Pass { h, is_relaxing }: Pass, earlier: impl FnOnce() -> f64) {
        let drift = if is_relaxing { 0.0 } else { axis.drift };
        // The speed at which the gap to a limit may change.
        let opening = |gap: f64| match (gap > 0.0, is_relaxing) {
            (true, _) => -gap / h,
            (false, true) => 0.0,
            (false, false) => axis.closing(gap),
        };
        match self.law {
            Law::Hold { .. } if is_relaxing => self.drive(axis.rigid, 0.0),
            Law::Hold { at } => self.pull(axis.tuned, axis.closing(axis.value - at) - drift),
            Law::Lower | Law::Upper => {
                let speed = match self.law {
                    Law::Lower => opening(axis.value - axis.limits[0]),
                    _ => axis.winch.max(0.0) - opening(axis.limits[1] - axis.value),
                };
                if is_relaxing { self.drive(axis.rigid, speed) } else { self.pull(axis.tuned, speed - drift) }
            }
            Law::Motor { speed } => self.drive(axis.rigid, speed - drift),
            Law::Servo { target, speed, braking } => {
                let way = target - axis.value;
                let speed = speed.min((2.0 * braking * way.abs()).sqrt()).min(CLOSING * way.abs() / h);
                self.drive(axis.rigid, speed.copysign(way) - drift);
            }
            Law::Winch => {
                let slack = (axis.limits[1] - axis.value).max(0.0);
                self.drive(axis.rigid, axis.winch_speed(h) + slack / h - drift);
            }
            Law::Spring { stiffness, damping, target, ahead, behind } => {
                let weight = h * (damping + f64::from(ahead) * stiffness * h);
                if is_relaxing {
                    return self.drive(weight.min(axis.rigid), axis.speed);
                }
                let stretch = axis.value - target - f64::from(behind) * h * (earlier() - drift);
                self.pull(weight.min(axis.rigid), -h * stiffness * stretch / weight - drift);
            }
            Law::Brace(bracing) if is_relaxing => self.drive(bracing.added(), bracing.kept() * earlier()),
            Law::Brace(bracing) => self.pull(bracing.added(), bracing.kept() * earlier()),
            Law::Broken { .. } => self.drive(axis.rigid, 0.0),
        }
    }

    /// Has the whole impulse grow with the distance from this speed, as a spring's does.
    #[inline(always)]
    fn pull(&mut self, weight: f64, speed: f64) {
        (self.weight, self.offset) = (weight, weight * speed);
    }

    /// Has only what is added to the impulse grow so, which leaves no lasting error.
    #[inline(always)]
    fn drive(&mut self, weight: f64, speed: f64) {
        (self.weight, self.offset) = (weight, self.impulse + weight * speed);
    }

    /// Has it take back what it has given, whatever the speed.
    pub fn switch_off(&mut self) {
        (self.bounds, self.share, self.place) = ([0.0; 2], 1.0, Place::AtLeast);
    }

    pub fn is_at_bound(&self) -> bool {
        self.place != Place::Between
    }

    /// Leaves what it has given with the bodies for good. A broken one gives no more.
    pub fn forget(&mut self) {
        if matches!(self.law, Law::Broken { .. }) {
            self.switch_off();
        }
        (self.impulse, self.next) = (0.0, 0.0);
    }

    /// The impulse at this speed, on the piece of its line that it is taken to be on, and that piece's weight.
    #[inline(always)]
    pub fn at(&self, speed: f64) -> (f64, f64) {
        match self.place {
            Place::Between => (self.offset - self.weight * speed, self.weight),
            Place::AtLeast => (self.share * self.bounds[0], 0.0),
            Place::AtMost => (self.share * self.bounds[1], 0.0),
        }
    }

    /// Takes the speed that a solve has led to, and tells whether that was on another piece.
    #[inline(always)]
    pub fn settle(&mut self, speed: f64, moves: Moves) -> bool {
        let (may_let_go, may_hold) = match (moves, self.law) {
            (Moves::Both, _) => (true, true),
            (Moves::OnlyLetGo, Law::Lower) => (true, false),
            _ => (false, true),
        };
        self.next = self.at(speed).0;
        let (wanted, margin) = (self.offset - self.weight * speed, self.weight * MARGIN);
        let (least, most) = (self.share * self.bounds[0], self.share * self.bounds[1]);
        self.place = match self.place {
            Place::Between if may_let_go && wanted < least => Place::AtLeast,
            Place::Between if may_let_go && wanted > most => Place::AtMost,
            Place::AtLeast if may_hold && wanted > least + margin && least < most => Place::Between,
            Place::AtMost if may_hold && wanted < most - margin && least < most => Place::Between,
            _ => return false,
        };
        true
    }

    /// What it would add to its impulse if it had no bounds, and the joint's bodies had this give.
    pub fn wish(&self, speed: f64, give: f64) -> f64 {
        (self.offset - self.weight * speed - self.impulse) / (1.0 + self.weight * give)
    }
}
