//! Solves all the joints of an assembly at once, where the engine would solve them one by one.
//!
//! Each joint adds stiff springs to its bodies' matrix of masses, and that is factored exactly. A tree takes linear
//! time, and a truss nearly so. `docs/contributing/engine.md` has the steps.

mod body;
mod bracing;
mod builder;
mod geometry;
mod inertia;
mod link;
mod matrix;
mod plan;
mod solve;
mod survey;
mod take;
mod term;
mod touch;

use crate::raw::{JointExtras, LinkageStep, States};
use solve::Linkage;
use take::Workshop;
use term::Pass;

/// A joint that has passed one of its thresholds, or has broken.
#[derive(Clone, Copy)]
pub struct Overload {
    pub joint: usize,
    pub has_broken: bool,
}

/// Between steps this holds only buffers and plans, which decide no result.
#[derive(Default)]
pub struct Linkages {
    workshop: Workshop,
    linkages: Vec<Linkage>,
    /// How many of them this step has taken.
    count: usize,
    sub_step: f64,
    pub overloads: Vec<Overload>,
}

impl Linkages {
    /// Tells the engine what kind of assembly the joint is part of.
    pub fn sort(&mut self, step: &mut LinkageStep, joint: i32) {
        self.workshop.survey.sort(step, joint);
    }

    /// Takes the joint's assembly from the engine for this step, or the joint alone.
    pub fn take(&mut self, step: &mut LinkageStep, extras: &[JointExtras], joint: i32, is_alone: bool, sub_step: f32) {
        self.sub_step = sub_step.into();
        let has_extras = |joint: i32| extras.get(joint as usize).is_some_and(JointExtras::needs_linkage);
        match is_alone {
            true => self.workshop.survey.find_one(step, joint),
            false => self.workshop.survey.find_all(step, joint, sub_step, has_extras),
        }
        if self.count == self.linkages.len() {
            self.linkages.push(Linkage::default());
        }
        self.linkages[self.count].build(step, &mut self.workshop, extras, is_alone, self.sub_step);
        self.count += 1;
    }

    /// Solves one of the two passes of a sub-step: before the bodies move, or after.
    pub fn solve(&mut self, states: &mut States, is_relaxing: bool) {
        let (pass, linkages) = (Pass { h: self.sub_step, is_relaxing }, &mut self.linkages[..self.count]);
        if !is_relaxing {
            for linkage in linkages.iter_mut().filter(|linkage| linkage.is_alone) {
                linkage.warm_neighbours(states);
            }
        }
        for linkage in linkages {
            linkage.solve(states, pass);
        }
    }

    pub fn finish(&mut self, step: &mut LinkageStep) {
        for linkage in &mut self.linkages[..self.count] {
            linkage.give_back(step, &mut self.overloads);
        }
        // Those that were not needed for long would hold on to their memory.
        self.linkages.truncate(2 * self.count + 16);
        self.count = 0;
    }
}
