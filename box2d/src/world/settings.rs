use super::{ContactTuning, World, def::checked_workers};
use crate::base::check::{FINITE, NON_NEGATIVE, POSITIVE};
use crate::base::{OrPanic, Vec2};

/// # Settings
/// [`WorldDef`](crate::WorldDef) gives the defaults.
impl World {
    /// The uniform gravity, in m/s².
    #[doc(alias = "b2World_GetGravity")]
    pub fn gravity(&self) -> Vec2 {
        self.engine.gravity()
    }

    /// Sets the uniform gravity, in m/s². Sleeping bodies sleep on.
    #[doc(alias = "b2World_SetGravity")]
    #[track_caller]
    pub fn set_gravity(&mut self, gravity: impl Into<Vec2>) {
        self.engine.set_gravity(FINITE.expect_vec("gravity", gravity));
    }

    /// The threads that share a step, the caller's included.
    #[doc(alias = "b2World_GetWorkerCount")]
    pub fn workers(&self) -> usize {
        self.engine.worker_count() as usize
    }

    /// Sets the threads that share a step, from 1 to [`MAX_WORKERS`](crate::limits::MAX_WORKERS).
    #[doc(alias = "b2World_SetWorkerCount")]
    #[track_caller]
    pub fn set_workers(&mut self, workers: usize) {
        self.engine.set_worker_count(checked_workers(workers).or_panic());
    }

    /// Whether the world was made with [`contact_softening`](crate::WorldDef::contact_softening).
    pub fn is_contact_softening_enabled(&self) -> bool {
        self.engine.settings().contactSoftening
    }

    /// How overlap is pushed apart.
    pub fn contact_tuning(&self) -> ContactTuning {
        let raw = self.engine.settings();
        ContactTuning { hertz: raw.contactHertz, damping_ratio: raw.contactDampingRatio, push_speed: raw.contactSpeed }
    }

    /// Sets how overlap is pushed apart.
    #[doc(alias = "b2World_SetContactTuning")]
    #[track_caller]
    pub fn set_contact_tuning(&mut self, tuning: ContactTuning) {
        let ContactTuning { hertz, damping_ratio, push_speed } = tuning.checked().or_panic();
        self.engine.set_contact_tuning(hertz, damping_ratio, push_speed);
    }

    /// Whether bodies at rest stop being simulated.
    #[doc(alias = "b2World_IsSleepingEnabled")]
    pub fn is_sleep_enabled(&self) -> bool {
        self.engine.is_sleeping_enabled()
    }

    /// Allows sleep, or wakes every body and forbids it.
    #[doc(alias = "b2World_EnableSleeping")]
    pub fn set_sleep_enabled(&mut self, enabled: bool) {
        self.engine.enable_sleeping(enabled);
    }

    /// Whether fast bodies are kept from passing through fixed ones.
    #[doc(alias = "b2World_IsContinuousEnabled")]
    pub fn is_continuous_enabled(&self) -> bool {
        self.engine.is_continuous_enabled()
    }

    /// Turns continuous collision on or off.
    #[doc(alias = "b2World_EnableContinuous")]
    pub fn set_continuous_enabled(&mut self, enabled: bool) {
        self.engine.enable_continuous(enabled);
    }

    /// Whether the solver starts from the last step's impulses. It does by default; stacks need it.
    #[doc(alias = "b2World_IsWarmStartingEnabled")]
    pub fn is_warm_starting_enabled(&self) -> bool {
        self.engine.is_warm_starting_enabled()
    }

    /// Turns warm starting on or off.
    #[doc(alias = "b2World_EnableWarmStarting")]
    pub fn set_warm_starting_enabled(&mut self, enabled: bool) {
        self.engine.enable_warm_starting(enabled);
    }

    /// Whether contacts keep a second point that is not yet touching. They do by default.
    pub fn is_speculative_enabled(&self) -> bool {
        self.engine.settings().speculative
    }

    /// Turns speculative contact points on or off.
    #[doc(alias = "b2World_EnableSpeculative")]
    pub fn set_speculative_enabled(&mut self, enabled: bool) {
        self.engine.enable_speculative(enabled);
    }

    /// The speed that no body exceeds, in m/s.
    #[doc(alias = "b2World_GetMaximumLinearSpeed")]
    pub fn max_linear_speed(&self) -> f32 {
        self.engine.maximum_linear_speed()
    }

    /// Sets the speed that no body exceeds, in m/s.
    #[doc(alias = "b2World_SetMaximumLinearSpeed")]
    #[track_caller]
    pub fn set_max_linear_speed(&mut self, speed: f32) {
        self.engine.set_maximum_linear_speed(POSITIVE.expect("speed", speed));
    }

    /// The speed of impact below which nothing bounces, in m/s.
    #[doc(alias = "b2World_GetRestitutionThreshold")]
    pub fn restitution_threshold(&self) -> f32 {
        self.engine.restitution_threshold()
    }

    /// Sets the speed of impact below which nothing bounces, in m/s.
    #[doc(alias = "b2World_SetRestitutionThreshold")]
    #[track_caller]
    pub fn set_restitution_threshold(&mut self, speed: f32) {
        self.engine.set_restitution_threshold(NON_NEGATIVE.expect("speed", speed));
    }

    /// The speed of impact above which there is a hit event, in m/s.
    #[doc(alias = "b2World_GetHitEventThreshold")]
    pub fn hit_threshold(&self) -> f32 {
        self.engine.hit_event_threshold()
    }

    /// Sets the speed of impact above which there is a hit event, in m/s.
    #[doc(alias = "b2World_SetHitEventThreshold")]
    #[track_caller]
    pub fn set_hit_threshold(&mut self, speed: f32) {
        self.engine.set_hit_event_threshold(NON_NEGATIVE.expect("speed", speed));
    }

    /// How far two shapes may shift, in metres, before their contact is worked out afresh: 0.05 at first.
    #[doc(alias = "b2World_GetContactRecycleDistance")]
    pub fn contact_recycle_distance(&self) -> f32 {
        self.engine.contact_recycle_distance()
    }

    /// Sets how far two shapes may shift, in metres, before their contact is worked out afresh: 0.05 at first.
    #[doc(alias = "b2World_SetContactRecycleDistance")]
    #[track_caller]
    pub fn set_contact_recycle_distance(&mut self, distance: f32) {
        self.engine.set_contact_recycle_distance(NON_NEGATIVE.expect("distance", distance));
    }

    /// Rebuilds the search tree of the fixed shapes, which can speed up queries once a level is loaded.
    #[doc(alias = "b2World_RebuildStaticTree")]
    pub fn rebuild_fixed_tree(&mut self) {
        self.engine.rebuild_static_tree();
    }
}
