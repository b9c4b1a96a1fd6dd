//! A taut chain flutters sideways faster than the sub-steps can follow, and would shake itself apart. So for one pass
//! each taut link is given enough inertia to slow that down.

/// The inertia with which a body, or the swing of a rod, answers its joints.
#[derive(Clone, Copy)]
pub struct Bracing {
    own: f64,
    pub inertia: f64,
    /// That of the last pass. The last step's is taken to be the first that this one fits.
    earlier: Option<f64>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Review {
    /// Fit it to the tension.
    Fresh,
    /// Raise it only if the tension has leapt, and then far enough that one more round is likely to do.
    AfterRound,
}

const LEAP: f64 = 1.5;

impl Bracing {
    pub fn new(own: f64) -> Self {
        Self { own, inertia: own, earlier: None }
    }

    /// `needed` is the stiffness that the tension gives, times the sub-step squared. Tells whether it had leapt.
    #[inline(always)]
    pub fn review(&mut self, needed: f64, review: Review) -> bool {
        let has_leapt = review == Review::AfterRound && needed > LEAP * self.inertia;
        if has_leapt {
            self.inertia = LEAP * needed;
        } else if review == Review::Fresh {
            self.inertia = needed.max(self.own);
            self.earlier.get_or_insert(self.inertia);
        }
        has_leapt
    }

    #[inline(always)]
    pub fn added(&self) -> f64 {
        if self.inertia > self.own { self.inertia - self.own } else { 0.0 }
    }

    /// The part of the last pass's speed that the added inertia has. What is new starts at rest, or it would bring energy.
    #[inline(always)]
    pub fn kept(&self) -> f64 {
        match self.earlier {
            Some(earlier) if self.inertia > earlier => (earlier - self.own) / (self.inertia - self.own),
            _ => 1.0,
        }
    }

    #[inline(always)]
    pub fn end_pass(&mut self) {
        self.earlier = Some(self.inertia);
    }
}
