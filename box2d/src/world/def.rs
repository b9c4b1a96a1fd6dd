use crate::base::check::{self, FINITE, NON_NEGATIVE, POSITIVE};
use crate::base::limits::{MAX_BODIES, MAX_CONTACTS, MAX_SHAPES, MAX_WORKERS, MAX_WORLDS};
use crate::base::{Error, Result, Vec2};
use crate::raw::{Engine, c, defaults};

/// The settings that a [`World`](crate::World) starts with.
///
/// [`World::new`](crate::World::new) checks the values. Every number must be finite, and only gravity may be negative.
///
/// # Examples
/// ```
/// # use box2d::*;
/// let mut moon = World::new(&WorldDef::new().gravity([0.0, -1.6]))?;
/// let rock = moon.spawn(&BodyDef::dynamic(), &ShapeDef::new(), Circle::new(0.5)?)?;
/// (0..60).for_each(|_| moon.step(1.0 / 60.0, 4));
/// // After falling for 1 s at 1.6 m/s², the rock moves at 1.6 m/s.
/// assert!((moon.body(rock)?.linear_velocity().y + 1.6).abs() < 1e-3);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct WorldDef {
    pub(crate) gravity: Vec2,
    pub(crate) workers: usize,
    pub(crate) sleep: bool,
    pub(crate) continuous: bool,
    pub(crate) max_linear_speed: Option<f32>,
    pub(crate) restitution_threshold: Option<f32>,
    pub(crate) hit_threshold: Option<f32>,
    pub(crate) contact_tuning: ContactTuning,
    pub(crate) contact_softening: bool,
    /// Only a definition that an earlier release stored has this, and only upstream's step needs it.
    pub(crate) precise_velocities: bool,
    pub(crate) upstream_step: bool,
    pub(crate) capacity: Capacity,
    pub(crate) id_space: Option<u16>,
}

impl Default for WorldDef {
    fn default() -> Self {
        Self::new()
    }
}

impl WorldDef {
    /// Creates a definition with the default settings.
    #[doc(alias = "b2DefaultWorldDef")]
    pub fn new() -> Self {
        let raw = defaults::world();
        let (hertz, damping_ratio, push_speed) = (raw.contactHertz, raw.contactDampingRatio, raw.contactSpeed);
        Self {
            gravity: Vec2::from_raw(raw.gravity),
            workers: 1,
            sleep: raw.enableSleep,
            continuous: raw.enableContinuous,
            max_linear_speed: None,
            restitution_threshold: None,
            hit_threshold: None,
            contact_tuning: ContactTuning { hertz, damping_ratio, push_speed },
            contact_softening: raw.enableContactSoftening,
            precise_velocities: false,
            upstream_step: false,
            capacity: Capacity::default(),
            id_space: None,
        }
    }

    options! {
        /// The uniform gravity that accelerates every dynamic body, in m/s²: (0, -10) by default.
        gravity(impl Into<Vec2>);
        /// The number of threads that share a step, the caller's included, from 1 (the default) to [`MAX_WORKERS`].
        /// WebAssembly always uses 1. More workers than idle cores is slower.
        ///
        /// Results do not depend on it, unless the world has more than [`MAX_CONTACTS`] pairs of nearby shapes. The
        /// extra pairs do not collide, and which pairs those are can depend on the workers.
        workers(usize);
        /// Whether bodies at rest fall asleep, and are not simulated until something wakes them: on by default.
        sleep(bool);
        /// Whether continuous collision keeps fast bodies from passing through others: on by default.
        continuous(bool);
        /// The speed limit for all bodies, in m/s, at least 1e-9. By default it is 3e8, the speed of light.
        max_linear_speed(speed: f32) => max_linear_speed = Some(speed);
        /// The impact speed below which shapes do not bounce, in m/s: 0 by default.
        restitution_threshold(speed: f32) => restitution_threshold = Some(speed);
        /// The impact speed above which a collision can report a [hit event](crate::Events::hits), in m/s: 0 by
        /// default.
        hit_threshold(speed: f32) => hit_threshold = Some(speed);
        /// How stiffly and how fast overlapping shapes are pushed apart.
        contact_tuning(ContactTuning);
        /// Whether to use the engine's experimental softening of contacts between very unequal masses: off by default.
        contact_softening(bool);
        /// Whether the world has upstream Box2D's step and default settings in place of this crate's: off by default.
        ///
        /// Turn it on for a game that was tuned on upstream's engine. Speeds are then limited to 400 m/s, impacts under
        /// 1 m/s do not bounce, and anything slow falls asleep. The manual's page on upstream's step lists every
        /// difference. Snapshots, recordings and scenes keep the choice.
        upstream_step(bool);
        /// The numbers of objects to reserve memory for up front: none by default.
        capacity(Capacity);
        /// The number that tells this world's ids from those of other worlds. Give worlds in separate processes the
        /// same number to have them issue the same ids. By default each world has a space of its own.
        id_space(space: u16) => id_space = Some(space);
    }

    /// The `max_linear_speed` that was given, or the default for its step.
    pub(crate) fn speed_limit(&self) -> f32 {
        self.max_linear_speed.unwrap_or(if self.upstream_step {
            defaults::world().maximumLinearSpeed
        } else {
            c::B2X_LIGHT_SPEED as f32
        })
    }

    /// The `restitution_threshold` that was given, or the default for its step.
    pub(crate) fn least_bounce(&self) -> f32 {
        let default = if self.upstream_step { defaults::world().restitutionThreshold } else { 0.0 };
        self.restitution_threshold.unwrap_or(default)
    }

    /// The `hit_threshold` that was given, or the default for its step.
    pub(crate) fn least_hit(&self) -> f32 {
        self.hit_threshold.unwrap_or(if self.upstream_step { defaults::world().hitEventThreshold } else { 0.0 })
    }

    pub(super) fn start_engine(&self) -> Result<Engine> {
        let ContactTuning { hertz, damping_ratio, push_speed } = self.contact_tuning.checked()?;
        let gravity = FINITE.check_vec("gravity", self.gravity)?;
        let workers = checked_workers(self.workers)?;
        let max_linear_speed = POSITIVE.check("max_linear_speed", self.speed_limit())?;
        let restitution_threshold = NON_NEGATIVE.check("restitution_threshold", self.least_bounce())?;
        let hit_threshold = NON_NEGATIVE.check("hit_threshold", self.least_hit())?;
        let mut engine = Engine::new(workers, self.contact_softening, self.capacity.checked()?)
            .ok_or(Error::too_many("worlds", MAX_WORLDS))?;
        engine.set_corrected(!self.upstream_step);
        engine.set_gravity(gravity);
        engine.enable_sleeping(self.sleep);
        engine.enable_continuous(self.continuous);
        engine.set_maximum_linear_speed(max_linear_speed);
        engine.set_restitution_threshold(restitution_threshold);
        engine.set_hit_event_threshold(hit_threshold);
        engine.set_contact_tuning(hertz, damping_ratio, push_speed);
        if self.precise_velocities && self.upstream_step {
            engine.enable_precise_velocities();
        }
        Ok(engine)
    }
}

pub(crate) fn checked_workers(workers: usize) -> Result<i32> {
    if !(1..=MAX_WORKERS).contains(&workers) {
        return Err(invalid!("`workers` is {workers}, but must be from 1 to {MAX_WORKERS}"));
    }
    Ok(if cfg!(target_family = "wasm") { 1 } else { workers as i32 })
}

/// The settings of the spring that pushes overlapping shapes apart. Each must be finite and not negative.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ContactTuning {
    /// The spring's stiffness, as a frequency in hertz: 30 by default.
    pub hertz: f32,
    /// The spring's damping ratio, where 1 is critical damping: 10 by default.
    pub damping_ratio: f32,
    /// The greatest speed at which shapes are pushed apart, in m/s: 3 by default.
    pub push_speed: f32,
}

impl Default for ContactTuning {
    fn default() -> Self {
        WorldDef::new().contact_tuning
    }
}

impl ContactTuning {
    pub(crate) fn checked(self) -> Result<Self> {
        NON_NEGATIVE.check("hertz", self.hertz)?;
        NON_NEGATIVE.check("damping_ratio", self.damping_ratio)?;
        NON_NEGATIVE.check("push_speed", self.push_speed)?;
        Ok(self)
    }
}

/// The numbers of objects that a new world reserves memory for. They do not affect results.
///
/// The totals may not exceed [`MAX_BODIES`], [`MAX_SHAPES`] and [`MAX_CONTACTS`].
/// [`World::peak_capacity`](crate::World::peak_capacity) measures what a world has needed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Capacity {
    /// The number of fixed bodies.
    pub fixed_bodies: usize,
    /// The number of kinematic and dynamic bodies.
    pub moving_bodies: usize,
    /// The number of shapes on fixed bodies.
    pub fixed_shapes: usize,
    /// The number of shapes on kinematic and dynamic bodies.
    pub moving_shapes: usize,
    /// The number of contacts: pairs of nearby shapes, touching or not.
    pub contacts: usize,
}

impl Capacity {
    fn checked(self) -> Result<c::b2Capacity> {
        check::count("bodies in `capacity`", self.fixed_bodies.saturating_add(self.moving_bodies), MAX_BODIES)?;
        check::count("shapes in `capacity`", self.fixed_shapes.saturating_add(self.moving_shapes), MAX_SHAPES)?;
        check::count("contacts in `capacity`", self.contacts, MAX_CONTACTS)?;
        Ok(c::b2Capacity {
            staticBodyCount: self.fixed_bodies as i32,
            dynamicBodyCount: self.moving_bodies as i32,
            staticShapeCount: self.fixed_shapes as i32,
            dynamicShapeCount: self.moving_shapes as i32,
            contactCount: self.contacts as i32,
        })
    }

    pub(crate) fn from_raw(raw: c::b2Capacity) -> Self {
        Self {
            fixed_bodies: raw.staticBodyCount as usize,
            moving_bodies: raw.dynamicBodyCount as usize,
            fixed_shapes: raw.staticShapeCount as usize,
            moving_shapes: raw.dynamicShapeCount as usize,
            contacts: raw.contactCount as usize,
        }
    }
}
