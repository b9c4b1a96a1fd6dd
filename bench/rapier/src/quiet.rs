//! The quiet level's step and rollback frame. A snapshot is a clone of the parts that hold state.

use crate::Rapier;
use bench::quiet::{REWOUND_TICKS, compare, level_and_bin};
use rapier2d::prelude::PhysicsWorld;

/// The level has no joints.
fn copy(from: &PhysicsWorld, to: &mut PhysicsWorld) {
    to.islands.clone_from(&from.islands);
    to.broad_phase.clone_from(&from.broad_phase);
    to.narrow_phase.clone_from(&from.narrow_phase);
    to.bodies.clone_from(&from.bodies);
    to.colliders.clone_from(&from.colliders);
}

fn save_and_step(world: &mut PhysicsWorld, history: &mut [PhysicsWorld]) {
    for snapshot in history {
        copy(world, snapshot);
        world.step();
    }
}

pub fn run() {
    let mut worlds = level_and_bin::<Rapier>().map(|rapier| rapier.world);
    assert!(
        worlds
            .iter()
            .all(|world| world.bodies.iter().filter(|(_, it)| it.is_dynamic() && !it.is_sleeping()).count() == 200)
    );
    compare("step", &mut worlds, 20, PhysicsWorld::step);

    let mut games = worlds.map(|world| (world, [(); REWOUND_TICKS + 1].map(|()| PhysicsWorld::new())));
    games.iter_mut().for_each(|(world, history)| save_and_step(world, history));
    compare("rollback", &mut games, 1, |(world, history)| {
        copy(&history[1], world);
        save_and_step(world, history);
    });
}
