//! One pass of a sub-step over all the joints of an assembly.

use super::Overload;
use super::body::{Body, Spin};
use super::bracing::Review;
use super::geometry::{Gear, Pair};
use super::link::{Health, Link};
use super::matrix::Matrix;
use super::term::{Law, Moves, Pass, Term};
use super::touch::{self, Touch};
use crate::physics::vector::{Triple, add_scaled};
use crate::raw::{LinkageStep, States};

/// Each round guesses which terms are at their bounds. After this many, joints may only take hold, and contacts may only
/// let go. A contact that held on would pull its bodies together, as hard as it can push.
const FREE_ROUNDS: usize = 8;
const MOST_ROUNDS: usize = 24;
const MOST_CORRECTIONS: usize = 3;
/// How far a guess at a drift may be off: in metres a second, and in metres for a sub-step.
const DRIFT_TOLERANCE: f64 = 0.003;
const DRIFT_GAP: f64 = 5e-5;
/// So many joints break one by one in a pass, the most overloaded first. The rest then break together.
const SINGLE_BREAKS: usize = 8;

#[derive(Default)]
pub struct Linkage {
    /// Whether it is one joint of a net, whose other joints are solved apart from it.
    pub is_alone: bool,
    /// Whether its joints cannot change its angular momentum.
    pub is_adrift: bool,
    /// The angular momentum that is kept from it while its bodies move.
    spared_momentum: f64,
    pub has_thresholds: bool,
    pub may_break: bool,
    pub bodies: Vec<Body>,
    pub pairs: Vec<Link<Pair, 2>>,
    pub gears: Vec<Link<Gear, 4>>,
    pub touches: Vec<Link<Touch, 2>>,
    pub terms: Vec<Term>,
    pub matrix: Matrix,
    /// Whether the bodies have moved, or their bracing has changed, since the matrix was factored.
    pub is_stale: bool,
    /// Whether this pass has had to end a cycle, and so has not found the true impulses.
    pub is_rough: bool,
    /// By body: impulses, and then the changes of velocity that they lead to.
    pub changes: Vec<Triple>,
}

/// Runs the code for each joint and each point of a contact.
macro_rules! each_link {
    ($link:ident in &mut $linkage:ident => $code:expr) => {
        each_link!($link in [&mut $linkage.pairs, &mut $linkage.gears, &mut $linkage.touches] => $code)
    };
    ($link:ident in &$linkage:ident => $code:expr) => {
        each_link!($link in [&$linkage.pairs, &$linkage.gears, &$linkage.touches] => $code)
    };
    ($link:ident in [$($links:expr),*] => $code:expr) => {$(
        for $link in $links {
            $code;
        }
    )*};
}
pub(super) use each_link;

impl Linkage {
    /// Applies the last sub-step's impulses, as the net's other joints have done.
    pub fn warm_neighbours(&mut self, states: &mut States) {
        self.bodies.iter_mut().for_each(|body| body.read(states, 0.0));
        self.warm_start();
        self.bodies.iter().for_each(|body| body.write(states));
    }

    pub fn solve(&mut self, states: &mut States, pass: Pass) {
        let moved_for = if pass.is_relaxing { pass.h } else { 0.0 };
        self.bodies.iter_mut().for_each(|body| body.read(states, moved_for));
        let before = self.is_adrift.then(|| self.spare_momentum(pass));
        if pass.is_relaxing {
            each_link!(link in &mut self => link.measure(&self.bodies, pass.h));
            self.is_stale = true;
        } else if !self.is_alone {
            self.warm_start();
        }
        // The next sub-step begins where this one ends, so its first pass can use the same factors.
        if self.is_stale {
            self.brace(pass.h, Review::Fresh);
        }
        self.is_rough = false;
        self.aim(pass);
        self.grip();
        self.find_impulses(pass);
        if self.grip() {
            self.find_impulses(pass);
        }
        let has_broken = self.may_break && self.break_joints(pass);
        if !pass.is_relaxing {
            self.follow_curves(pass);
        }
        // The next pass finds a wreck in fewer pieces, and does better.
        if has_broken && self.is_rough && self.gained_energy() > 0.0 {
            self.changes.fill(Triple::default());
            self.terms.iter_mut().for_each(Term::forget);
        }
        self.apply();
        if pass.is_relaxing || has_broken {
            self.touches.iter_mut().for_each(|touch| touch.end_sub_step(&self.terms));
        }
        // The impulses of a crash are too great to take back once the bodies have turned.
        if has_broken && !pass.is_relaxing {
            self.terms.iter_mut().for_each(Term::forget);
        }
        // The inertia that bracing lends would keep some.
        if let Some(before) = before {
            before.restore(&mut self.bodies);
        }
        self.bodies.iter_mut().for_each(|body| body.end_pass(states));
        if pass.is_relaxing && self.has_thresholds {
            each_link!(link in &mut self => link.heed_thresholds(&self.terms));
        }
    }

    /// Takes the angular momentum that straight ways do not need before the bodies move, and gives it back afterwards.
    fn spare_momentum(&mut self, pass: Pass) -> Spin {
        let mut spin = Spin::of(&self.bodies);
        if !pass.is_relaxing {
            self.spared_momentum = spin.spared_by_chords(pass.h);
        }
        spin.add(&mut self.bodies, if pass.is_relaxing { self.spared_momentum } else { -self.spared_momentum });
        spin
    }

    fn grip(&mut self) -> bool {
        self.touches.iter().fold(false, |has_changed, touch| has_changed | touch.grip(&mut self.terms))
    }

    fn warm_start(&mut self) {
        if self.may_break {
            self.terms.iter_mut().filter(|term| matches!(term.law, Law::Broken { .. })).for_each(Term::forget);
        }
        each_link!(link in &self => link.warm_start(&mut self.bodies, &self.terms));
    }

    fn aim(&mut self, pass: Pass) {
        each_link!(link in &mut self => link.aim(&self.bodies, &mut self.terms, pass));
    }

    /// Tells whether any tension had leapt.
    fn brace(&mut self, h: f64, review: Review) -> bool {
        if self.is_alone {
            return false;
        }
        let mut has_leapt = false;
        for link in &self.pairs {
            link.add_tension(&mut self.bodies, &self.terms);
            has_leapt |= link.brace(&mut self.terms, h, review);
        }
        for body in &mut self.bodies {
            has_leapt |= body.bracing.review(h * std::mem::take(&mut body.tension), review);
        }
        self.is_stale |= has_leapt;
        has_leapt
    }

    fn find_impulses(&mut self, pass: Pass) {
        for round in 0..MOST_ROUNDS {
            for (impulse, body) in self.changes.iter_mut().zip(&self.bodies) {
                *impulse = [0.0, 0.0, body.bracing_impulse()];
            }
            each_link!(link in &mut self => {
                self.is_stale |= link.add_impulses(&self.terms, &mut self.changes)
            });
            if std::mem::take(&mut self.is_stale) {
                self.matrix.reset(&self.bodies);
                each_link!(link in &self => link.add_weights(&mut self.matrix));
                self.matrix.factor(&self.bodies);
            }
            self.matrix.solve(&mut self.changes);
            let mut is_changed = false;
            self.is_rough |= round >= FREE_ROUNDS;
            let late = |moves| if round < FREE_ROUNDS { Moves::Both } else { moves };
            each_link!(link in [&self.pairs, &self.gears] => {
                is_changed |= link.settle(&mut self.terms, &self.changes, late(Moves::OnlyHold))
            });
            for touch in &self.touches {
                is_changed |= touch.settle(&mut self.terms, &self.changes, late(Moves::OnlyLetGo));
            }
            if is_changed {
                continue;
            }
            if !self.brace(pass.h, Review::AfterRound) {
                return;
            }
            // The drifts came from spins that this jerk is about to stop.
            self.pairs.iter_mut().flat_map(|link| &mut link.rows).for_each(|row| row.axis.drift = 0.0);
            self.aim(pass);
        }
    }

    /// The drifts were guessed from the last velocities. Where that was far off, a whirling linkage would gain energy.
    fn follow_curves(&mut self, pass: Pass) {
        for _ in 0..MOST_CORRECTIONS {
            for (body, change) in self.bodies.iter_mut().zip(&self.changes) {
                body.expected = body.velocities;
                add_scaled(&mut body.expected, 1.0, change);
            }
            let mut error = 0.0_f64;
            each_link!(link in &mut self => {
                error = error.max(link.correct_drifts(&self.bodies, pass.h))
            });
            if error < DRIFT_TOLERANCE && error * pass.h < DRIFT_GAP {
                return;
            }
            self.aim(pass);
            self.find_impulses(pass);
        }
    }

    /// Tells whether any broke.
    fn break_joints(&mut self, pass: Pass) -> bool {
        if self.worst_overload().is_none() {
            return false;
        }
        // What only closes an error breaks nothing.
        let judging = Pass { is_relaxing: true, ..pass };
        self.aim(judging);
        self.find_impulses(judging);
        let has_broken = self.worst_overload().is_some();
        // Each is judged without those that have broken, or one break would run along a whole chain.
        for breaks in 0.. {
            let Some(worst) = self.worst_overload() else { break };
            each_link!(link in &mut self => {
                if let Some(excess) = link.excess(&self.terms).filter(|&excess| excess == worst || breaks >= SINGLE_BREAKS) {
                    link.begin_breaking(&mut self.terms, excess);
                }
            });
            self.find_impulses(judging);
        }
        each_link!(link in &mut self => link.end_breaking(&mut self.terms));
        // The bracing was for tensions that are gone.
        self.brace(pass.h, Review::Fresh);
        self.is_stale = true;
        self.aim(pass);
        self.find_impulses(pass);
        has_broken
    }

    fn worst_overload(&self) -> Option<f64> {
        let mut worst = None::<f64>;
        each_link!(link in &self => if let Some(excess) = link.excess(&self.terms) {
            worst = Some(worst.map_or(excess, |most| most.max(excess)));
        });
        worst
    }

    /// The kinetic energy that the changes would add.
    fn gained_energy(&self) -> f64 {
        let mut gain = 0.0;
        for (body, change) in self.bodies.iter().zip(&self.changes) {
            for way in (0..3).filter(|&way| body.inverse_masses[way] > 0.0) {
                gain += body.masses[way] * change[way] * (body.velocities[way] + 0.5 * change[way]);
            }
        }
        gain
    }

    fn apply(&mut self) {
        let is_sound = self.changes.as_flattened().iter().all(|change| change.abs() < f64::from(f32::MAX));
        for term in &mut self.terms {
            term.next = if is_sound { term.next } else { 0.0 };
            term.impulse = term.next;
            if let Law::Brace(bracing) = &mut term.law {
                bracing.end_pass();
            }
        }
        for (body, change) in self.bodies.iter_mut().zip(&self.changes).filter(|_| is_sound) {
            add_scaled(&mut body.velocities, 1.0, change);
        }
    }

    pub fn give_back(&mut self, step: &mut LinkageStep, overloads: &mut Vec<Overload>) {
        // The next step solves the pieces of a wreck apart. Impulses that balanced each other would throw them about.
        if !self.touches.is_empty() && self.pairs.iter().any(|link| link.health == Health::Broken) {
            self.terms.iter_mut().for_each(Term::forget);
        }
        for link in &self.pairs {
            link.give_back(step, &self.terms, link.geometry.angle(&self.bodies), overloads);
        }
        for link in &self.gears {
            link.give_back(step, &self.terms, 0.0, overloads);
        }
        touch::give_back(step, &self.touches, &self.terms);
    }
}
