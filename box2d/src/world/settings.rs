use super::{ContactTuning, World, def::checked_workers};
use crate::base::check::{FINITE, NON_NEGATIVE, POSITIVE};
use crate::base::{OrPanic, Vec2};

/// # Settings
/// [`WorldDef`](crate::WorldDef) gives the defaults.
impl World {
    /// The world's uniform gravity, in m/s².
    #[doc(alias = "b2World_GetGravity")]
    pub fn gravity(&self) -> Vec2 {
        self.engine.gravity()
    }

    /// Sets the world's uniform gravity, in m/s². A change wakes the bodies that it pulls.
    ///
    /// # Panics
    /// If `gravity` is not finite.
    #[doc(alias = "b2World_SetGravity")]
    #[track_caller]
    pub fn set_gravity(&mut self, gravity: impl Into<Vec2>) {
        let gravity = gravity.into();
        let _call = log!(self, world::set_gravity(gravity));
        let gravity = FINITE.expect_vec("gravity", gravity);
        if gravity != self.gravity() && !self.is_upstream_step() {
            self.wake_weights(self.sleeping_bodies(), |_| true);
        }
        self.engine.set_gravity(gravity);
    }

    /// The number of threads that share a step, the caller's included.
    #[doc(alias = "b2World_GetWorkerCount")]
    pub fn workers(&self) -> usize {
        self.engine.worker_count() as usize
    }

    /// Sets the number of threads that share a step, the caller's included.
    ///
    /// # Panics
    /// If `workers` is not from 1 to [`MAX_WORKERS`](crate::limits::MAX_WORKERS).
    #[doc(alias = "b2World_SetWorkerCount")]
    #[track_caller]
    pub fn set_workers(&mut self, workers: usize) {
        self.engine.set_worker_count(checked_workers(workers).or_panic());
    }

    /// Whether the world was made with [`contact_softening`](crate::WorldDef::contact_softening).
    pub fn is_contact_softening_enabled(&self) -> bool {
        self.engine.settings().contactSoftening
    }

    /// The settings of the spring that pushes overlapping shapes apart.
    pub fn contact_tuning(&self) -> ContactTuning {
        let raw = self.engine.settings();
        ContactTuning { hertz: raw.contactHertz, damping_ratio: raw.contactDampingRatio, push_speed: raw.contactSpeed }
    }

    /// Sets how stiffly and how fast overlapping shapes are pushed apart.
    ///
    /// # Panics
    /// If a field of `tuning` is negative or not finite.
    #[doc(alias = "b2World_SetContactTuning")]
    #[track_caller]
    pub fn set_contact_tuning(&mut self, tuning: ContactTuning) {
        let _call = log!(self, world::set_contact_tuning(tuning));
        let ContactTuning { hertz, damping_ratio, push_speed } = tuning.checked().or_panic();
        self.engine.set_contact_tuning(hertz, damping_ratio, push_speed);
    }

    /// Whether bodies at rest fall asleep, and are not simulated until something wakes them.
    #[doc(alias = "b2World_IsSleepingEnabled")]
    pub fn is_sleep_enabled(&self) -> bool {
        self.engine.is_sleeping_enabled()
    }

    /// Sets whether bodies at rest fall asleep. Turning sleep off wakes every body.
    #[doc(alias = "b2World_EnableSleeping")]
    pub fn set_sleep_enabled(&mut self, enabled: bool) {
        let _call = log!(self, world::set_sleep_enabled(enabled));
        self.engine.enable_sleeping(enabled);
    }

    /// Whether continuous collision keeps fast bodies from passing through others.
    #[doc(alias = "b2World_IsContinuousEnabled")]
    pub fn is_continuous_enabled(&self) -> bool {
        self.engine.is_continuous_enabled()
    }

    /// Turns continuous collision on or off.
    #[doc(alias = "b2World_EnableContinuous")]
    pub fn set_continuous_enabled(&mut self, enabled: bool) {
        let _call = log!(self, world::set_continuous_enabled(enabled));
        self.engine.enable_continuous(enabled);
    }

    /// Whether warm starting is on: the solver then starts from the last step's impulses. It is on by default, and
    /// stacks need it.
    #[doc(alias = "b2World_IsWarmStartingEnabled")]
    pub fn is_warm_starting_enabled(&self) -> bool {
        self.engine.is_warm_starting_enabled()
    }

    /// Turns warm starting on or off.
    #[doc(alias = "b2World_EnableWarmStarting")]
    pub fn set_warm_starting_enabled(&mut self, enabled: bool) {
        let _call = log!(self, world::set_warm_starting_enabled(enabled));
        self.engine.enable_warm_starting(enabled);
    }

    /// Whether contacts keep a speculative second point, one that is not yet touching. They do by default.
    pub fn is_speculative_enabled(&self) -> bool {
        self.engine.settings().speculative
    }

    /// Turns speculative contact points on or off.
    #[doc(alias = "b2World_EnableSpeculative")]
    pub fn set_speculative_enabled(&mut self, enabled: bool) {
        let _call = log!(self, world::set_speculative_enabled(enabled));
        self.engine.enable_speculative(enabled);
    }

    /// The speed limit for all bodies, in m/s.
    #[doc(alias = "b2World_GetMaximumLinearSpeed")]
    pub fn max_linear_speed(&self) -> f32 {
        self.engine.maximum_linear_speed()
    }

    /// Sets the speed limit for all bodies, in m/s.
    ///
    /// # Panics
    /// If `speed` is below 1e-9 or not finite.
    #[doc(alias = "b2World_SetMaximumLinearSpeed")]
    #[track_caller]
    pub fn set_max_linear_speed(&mut self, speed: f32) {
        let _call = log!(self, world::set_max_linear_speed(speed));
        self.engine.set_maximum_linear_speed(POSITIVE.expect("speed", speed));
    }

    /// The impact speed below which shapes do not bounce, in m/s.
    #[doc(alias = "b2World_GetRestitutionThreshold")]
    pub fn restitution_threshold(&self) -> f32 {
        self.engine.restitution_threshold()
    }

    /// Sets the impact speed below which shapes do not bounce, in m/s.
    ///
    /// # Panics
    /// If `speed` is negative or not finite.
    #[doc(alias = "b2World_SetRestitutionThreshold")]
    #[track_caller]
    pub fn set_restitution_threshold(&mut self, speed: f32) {
        let _call = log!(self, world::set_restitution_threshold(speed));
        self.engine.set_restitution_threshold(NON_NEGATIVE.expect("speed", speed));
    }

    /// The impact speed above which a collision can report a [hit event](crate::Events::hits), in m/s.
    #[doc(alias = "b2World_GetHitEventThreshold")]
    pub fn hit_threshold(&self) -> f32 {
        self.engine.hit_event_threshold()
    }

    /// Sets the impact speed above which a collision can report a [hit event](crate::Events::hits), in m/s.
    ///
    /// # Panics
    /// If `speed` is negative or not finite.
    #[doc(alias = "b2World_SetHitEventThreshold")]
    #[track_caller]
    pub fn set_hit_threshold(&mut self, speed: f32) {
        let _call = log!(self, world::set_hit_threshold(speed));
        self.engine.set_hit_event_threshold(NON_NEGATIVE.expect("speed", speed));
    }

    /// How far two shapes may shift, in metres, before their contact is recomputed instead of reused: 0.05 by default.
    #[doc(alias = "b2World_GetContactRecycleDistance")]
    pub fn contact_recycle_distance(&self) -> f32 {
        self.engine.contact_recycle_distance()
    }

    /// Sets how far two shapes may shift, in metres, before their contact is recomputed instead of reused: 0.05 by
    /// default.
    ///
    /// # Panics
    /// If `distance` is negative or not finite.
    #[doc(alias = "b2World_SetContactRecycleDistance")]
    #[track_caller]
    pub fn set_contact_recycle_distance(&mut self, distance: f32) {
        let _call = log!(self, world::set_contact_recycle_distance(distance));
        self.engine.set_contact_recycle_distance(NON_NEGATIVE.expect("distance", distance));
    }

    /// Rebuilds the search tree of the fixed shapes, which can speed up queries once a level is loaded.
    #[doc(alias = "b2World_RebuildStaticTree")]
    pub fn rebuild_fixed_tree(&mut self) {
        let _call = log!(self, world::rebuild_fixed_tree());
        self.engine.rebuild_static_tree();
    }

    /// Whether the world takes [upstream's step](crate::WorldDef::upstream_step).
    #[inline]
    pub fn is_upstream_step(&self) -> bool {
        !self.engine.is_corrected()
    }
}
