//! Lets the tables and the memory shrink once a crowd has gone.

use super::{Scratch, State, World};
use crate::base::Key;

impl World {
    /// At the end of a step, when no event or sensor names a destroyed object any more.
    pub(super) fn trim(&mut self) {
        if self.engine.trim_tables() {
            self.state.truncate(self.engine.table_lengths());
            self.engine.set_first_generation(self.state.first_generation);
        }
        if self.engine.release_spare_memory() {
            self.state.sections_mut().into_iter().for_each(|section| section.release_spare_memory());
            self.events.release_spare_memory();
            self.scratch = Scratch::default();
        }
    }
}

impl State {
    fn truncate(&mut self, [bodies, shapes, chains, joints]: [usize; 4]) {
        let latest = [
            self.bodies.truncate(bodies),
            self.shapes.truncate(shapes),
            self.chains.truncate(chains),
            self.joints.truncate(joints),
        ];
        self.first_generation = latest.into_iter().fold(self.first_generation, u32::max);
        self.roles.truncate(bodies);
        self.velocities.truncate(bodies);
        self.changes.truncate(bodies);
        self.soft_points.truncate(bodies);
        self.extras.truncate(joints);
        // Even a shape that is gone names a slot of the bodies.
        for index in 0..shapes {
            if self.shapes[index].body().0.index() >= bodies {
                self.shapes[index].body = Key::new(0, 0, self.space).bits();
            }
        }
    }
}
