//! Reads and adds to the force on an awake body without a call of the engine, which would cost more than the work.

use super::engine::Engine;
use crate::base::{BodyId, Vec2};
use box2d_sys::*;

impl Engine {
    #[inline]
    pub fn apply_force_to_center(&mut self, id: BodyId, force: Vec2) {
        match self.awake_sim(id) {
            // Only a dynamic body has an inverse mass. What is awake needs no mark.
            Some(sim) if sim.invMass.to_bits() != 0 => sim.force = (Vec2::from_raw(sim.force) + force).raw(),
            _ => self.call_to_apply_force(id, force.x, force.y),
        }
    }

    /// The force and the torque that the next step will apply, if the body is awake.
    pub fn pending_force(&self, id: BodyId) -> Option<(Vec2, f32)> {
        // SAFETY: the sim is live, and nothing writes to it while the engine is shared.
        let sim = unsafe { &*self.find_awake_sim(id)? };
        Some((Vec2::from_raw(sim.force), sim.torque))
    }

    #[cold]
    fn call_to_apply_force(&mut self, id: BodyId, x: f32, y: f32) {
        self.write(id).apply_force_to_center(Vec2::new(x, y), true);
    }

    #[inline]
    fn awake_sim(&mut self, id: BodyId) -> Option<&mut b2xSimView> {
        // SAFETY: the sim is live, and borrows the whole engine.
        self.find_awake_sim(id).map(|sim| unsafe { &mut *sim })
    }

    #[inline]
    fn find_awake_sim(&self, id: BodyId) -> Option<*mut b2xSimView> {
        let b2xWorldView { bodies, sets } = self.view.0;
        // SAFETY: `layout.h` holds the views to the engine's structs, and any bytes are valid in the fields that are
        // read. The id is live, and the awake set has a sim for each of its bodies.
        unsafe {
            let body = (*bodies).add(id.0.index());
            let sims = (*(*sets).add(B2X_AWAKE_SET as usize)).sims;
            ((*body).setIndex == B2X_AWAKE_SET as i32).then(|| sims.add((*body).localIndex as usize))
        }
    }
}
