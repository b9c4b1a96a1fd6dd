use super::{Capacity, World};

/// The time that each stage of the last step took, in milliseconds. On WebAssembly the engine has no clock, and all
/// times are zero.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Profile {
    /// The whole of the engine's step.
    pub step: f32,
    /// Finding new pairs of nearby shapes.
    pub pairs: f32,
    /// Updating contacts.
    pub collide: f32,
    /// The whole solver, which includes every stage below except `sensors`.
    pub solve: f32,
    /// Sharing out the solver's work.
    pub solver_setup: f32,
    /// All sub-steps, which includes the eight stages from `prepare_constraints` to `store_impulses`. With several
    /// workers, those may count only the first worker's share.
    pub constraints: f32,
    /// Preparing contacts and joints.
    pub prepare_constraints: f32,
    /// Applying forces and gravity.
    pub integrate_velocities: f32,
    /// Warm starting: applying the impulses that the solver found last time.
    pub warm_start: f32,
    /// Solving for new impulses.
    pub solve_impulses: f32,
    /// Moving bodies.
    pub integrate_positions: f32,
    /// Removing the velocity that was added to push overlapping shapes apart.
    pub relax_impulses: f32,
    /// Applying restitution, which makes shapes bounce.
    pub apply_restitution: f32,
    /// Keeping impulses for the next step.
    pub store_impulses: f32,
    /// Splitting an island (a group of connected bodies) that came apart.
    pub split_islands: f32,
    /// Updating the bodies' positions, rotations and bounding boxes.
    pub transforms: f32,
    /// Noting fast bodies that crossed sensors.
    pub sensor_hits: f32,
    /// Collecting joint events.
    pub joint_events: f32,
    /// Collecting hit events.
    pub hit_events: f32,
    /// Updating the search trees.
    pub refit: f32,
    /// Continuous collision for bullets.
    pub bullets: f32,
    /// Putting bodies to sleep.
    pub sleep_islands: f32,
    /// Updating sensors.
    pub sensors: f32,
}

/// Counts of a world's objects and memory, from [`World::counters`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counters {
    /// The number of bodies.
    pub bodies: usize,
    /// The number of shapes, including the edges of chains.
    pub shapes: usize,
    /// The number of joints.
    pub joints: usize,
    /// The number of contacts: pairs of nearby shapes, touching or not.
    pub contacts: usize,
    /// The number of contacts that are awake, which a step has to update.
    pub awake_contacts: usize,
    /// The number of contacts that the last step reused instead of recomputing.
    pub recycled_contacts: usize,
    /// The number of islands: groups of connected bodies that sleep and wake together.
    pub islands: usize,
    /// The number of levels in the search tree of fixed shapes.
    pub fixed_tree_height: usize,
    /// The number of levels in the taller of the search trees of kinematic and of dynamic shapes.
    pub moving_tree_height: usize,
    /// The number of tasks that the last step was split into.
    pub tasks: usize,
    /// The most temporary memory that a step has used, in bytes.
    pub scratch_bytes: usize,
    /// The engine's memory for all worlds of the process, in bytes.
    pub engine_bytes: usize,
    /// The number of contacts and joints in each of the solver's batches. The last batch runs on one thread.
    pub batches: [usize; 24],
}

/// # Statistics
impl World {
    /// The number of awake bodies, which the next step will simulate.
    #[doc(alias = "b2World_GetAwakeBodyCount")]
    pub fn awake_body_count(&self) -> usize {
        self.engine.awake_body_count() as usize
    }

    /// The greatest numbers of bodies, shapes and contacts that any step has seen, to pass to
    /// [`WorldDef::capacity`](crate::WorldDef::capacity).
    #[doc(alias = "b2World_GetMaxCapacity")]
    pub fn peak_capacity(&self) -> Capacity {
        Capacity::from_raw(self.engine.max_capacity())
    }

    /// Counts of the world's objects and memory.
    #[doc(alias = "b2World_GetCounters")]
    #[doc(alias = "b2GetByteCount")]
    pub fn counters(&self) -> Counters {
        let raw = self.engine.counters();
        Counters {
            bodies: raw.bodyCount as usize,
            shapes: raw.shapeCount as usize,
            joints: raw.jointCount as usize,
            contacts: raw.contactCount as usize,
            awake_contacts: raw.awakeContactCount as usize,
            recycled_contacts: raw.recycledContactCount as usize,
            islands: raw.islandCount as usize,
            fixed_tree_height: raw.staticTreeHeight as usize,
            moving_tree_height: raw.treeHeight as usize,
            tasks: raw.taskCount as usize,
            scratch_bytes: raw.stackUsed as usize,
            engine_bytes: raw.byteCount as usize,
            batches: raw.colorCounts.map(|count| count as usize),
        }
    }

    /// The time that each stage of the last step took.
    #[doc(alias = "b2World_GetProfile")]
    pub fn profile(&self) -> Profile {
        let raw = self.engine.profile();
        Profile {
            step: raw.step,
            pairs: raw.pairs,
            collide: raw.collide,
            solve: raw.solve,
            solver_setup: raw.solverSetup,
            constraints: raw.constraints,
            prepare_constraints: raw.prepareConstraints,
            integrate_velocities: raw.integrateVelocities,
            warm_start: raw.warmStart,
            solve_impulses: raw.solveImpulses,
            integrate_positions: raw.integratePositions,
            relax_impulses: raw.relaxImpulses,
            apply_restitution: raw.applyRestitution,
            store_impulses: raw.storeImpulses,
            split_islands: raw.splitIslands,
            transforms: raw.transforms,
            sensor_hits: raw.sensorHits,
            joint_events: raw.jointEvents,
            hit_events: raw.hitEvents,
            refit: raw.refit,
            bullets: raw.bullets,
            sleep_islands: raw.sleepIslands,
            sensors: raw.sensors,
        }
    }
}
