//! The other contestants list their sensors' events in every step, so rapier2d is asked for them too.

use rapier2d::prelude::{ColliderSet, CollisionEvent, ContactPair, EventHandler, RigidBodySet};
use rapier2d::prelude::{SoftBodySet, SoftBodyTearEvent};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// Counts the overlaps that began or ended.
#[derive(Default)]
pub struct SensorEvents(AtomicUsize);

impl SensorEvents {
    pub fn count(&self) -> usize {
        self.0.load(Relaxed)
    }
}

impl EventHandler for SensorEvents {
    fn handle_collision_event(&self, _: &RigidBodySet, _: &ColliderSet, _: CollisionEvent, _: Option<&ContactPair>) {
        self.0.fetch_add(1, Relaxed);
    }

    fn handle_contact_force_event(&self, _: f32, _: &RigidBodySet, _: &ColliderSet, _: &ContactPair, _: f32) {}

    fn handle_soft_body_tear_event(&self, _: &SoftBodySet, _: &SoftBodyTearEvent) {}
}
