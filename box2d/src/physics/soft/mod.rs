//! Solves each soft body as a whole, with its pins and its contacts. `docs/contributing/engine.md` has the model.

mod blows;
mod contacts;
mod filled;
mod guards;
mod joins;
mod mover;
mod nooses;
mod skin;
mod strip;
mod system;
mod take;
mod touch;

use crate::raw::{JointRow, LinkageStep, Slot, SoftBodyRow, SoftPointRow, States};
use skin::{Skin, Workshop};

/// In m/s. No spring closes faster, which is why no stiffness and no blow can make one explode.
const TOP_SPEED: f64 = 20.0;

/// The world's tables.
#[derive(Clone, Copy)]
pub struct SoftTables<'a> {
    pub bodies: &'a [SoftBodyRow],
    pub points: &'a [SoftPointRow],
    pub joints: &'a [Slot<JointRow>],
}

impl<'a> SoftTables<'a> {
    /// The place of the soft body that this body is a point or the core of.
    #[inline]
    pub fn owner_of(self, body: usize) -> Option<usize> {
        let first = self.points.get(body).map(|point| point.first).filter(|&first| first != 0)?;
        self.bodies.binary_search_by_key(&first, |row| row.first).ok()
    }

    /// The indices of a soft body's points, in order.
    pub fn points_of(self, row: &SoftBodyRow) -> impl Iterator<Item = usize> + use<'a> {
        let next = move |&point: &usize| Some(self.points[point].next as usize);
        std::iter::successors(Some(row.first_index()), next).take(row.count as usize)
    }
}

/// What a step has done to one soft body.
pub struct Outcome<'a> {
    pub place: usize,
    pub row: &'a SoftBodyRow,
    /// The points whose edges have torn.
    pub tears: &'a [usize],
    /// The point that was dented most.
    pub dent: Option<usize>,
}

/// Between steps this holds only buffers.
#[derive(Default)]
pub struct SoftBodies {
    /// The lightest first.
    skins: Vec<Skin>,
    /// How many of them this step has taken.
    count: usize,
    awake: Vec<usize>,
    blows: blows::Blows,
    workshop: Workshop,
}

impl SoftBodies {
    /// Takes the awake soft bodies and their contacts for this step, and tells whether there are any.
    pub fn take(&mut self, step: &mut LinkageStep, tables: SoftTables, sub_step: f32) -> bool {
        self.awake.clear();
        self.awake.extend((0..tables.bodies.len()).filter(|&place| take::is_awake(step, tables, place)));
        // A contact goes to the lighter of two, which can take the other's points for free masses.
        self.awake.sort_unstable_by_key(|&place| (tables.bodies[place].mass.to_bits(), place));
        self.count = self.awake.len();
        self.skins.resize_with(self.count.max(self.skins.len().min(2 * self.count + 16)), Skin::default);
        for (skin, &place) in self.skins.iter_mut().zip(&self.awake) {
            skin.take(step, tables, place, sub_step.into());
        }
        self.count > 0
    }

    /// Gives the bodies round them the last sub-step's impulses, so that other solvers see those loads.
    pub fn warm_start(&mut self, states: &mut States) {
        let skins = &mut self.skins[..self.count];
        self.blows.take(skins, states);
        skins.iter_mut().for_each(|skin| skin.warm_start(states));
    }

    pub fn solve(&mut self, states: &mut States) {
        for skin in self.skins[..self.count].iter_mut().rev() {
            skin.solve(states, &mut self.workshop);
        }
    }

    pub fn finish(&mut self, step: &mut LinkageStep) {
        self.skins[..self.count].iter_mut().for_each(|skin| skin.give_back(step));
    }

    /// Hands out the last step's outcomes, once. Each comes with the indices and new rows of its points.
    pub fn outcomes(&mut self) -> impl Iterator<Item = (Outcome<'_>, impl Iterator<Item = (usize, &SoftPointRow)>)> {
        self.skins[..std::mem::take(&mut self.count)].iter().map(|skin| {
            let dent = skin.deepest_dent.map(|(point, _)| point);
            let outcome = Outcome { place: skin.place, row: &skin.row, tears: &skin.tears, dent };
            (outcome, skin.points.iter().map(|point| (point.body, &point.row)))
        })
    }
}
