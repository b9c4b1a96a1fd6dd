//! Notices a tick with no step, whatever kept it from one, so that forces do not pile up and events do not repeat.

use crate::physics::Physics;
use bevy_ecs::prelude::*;
use bevy_time::{Time, Virtual};
use std::sync::atomic::Ordering;

/// A run condition that always holds. Bevy asks it just before the step, even if one of the game's then skips that.
pub(crate) fn expect_step(physics: Res<Physics>) -> bool {
    physics.is_idle.store(true, Ordering::Relaxed);
    true
}

/// It takes the whole world so that Bevy runs it in place. To wake a thread for it would cost as much as a small step.
pub(crate) fn drop_forces(world: &mut World) {
    drop_idle_forces(world.resource_mut());
}

fn drop_idle_forces(mut physics: Mut<Physics>) {
    if physics.is_idle.load(Ordering::Relaxed) && physics.stale.was_borrowed {
        physics.stale.was_borrowed = false;
        let awake: Vec<_> = physics.bodies().filter(|body| body.is_awake()).map(|body| body.id()).collect();
        awake.into_iter().for_each(|id| _ = physics.world.body_mut(id).map(|mut body| body.clear_forces()));
    }
}

/// While the game's own time stands still, the fixed loop has no ticks at all.
pub(crate) fn follow_virtual_time(physics: ResMut<Physics>, time: Res<Time<Virtual>>) {
    if time.effective_speed() == 0.0 {
        physics.is_idle.store(true, Ordering::Relaxed);
        drop_idle_forces(physics.into());
    }
}
