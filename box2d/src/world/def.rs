use crate::base::check::{self, FINITE, NON_NEGATIVE, POSITIVE};
use crate::base::limits::{MAX_BODIES, MAX_CONTACTS, MAX_SHAPES, MAX_WORKERS, MAX_WORLDS};
use crate::base::{Error, Result, Vec2};
use crate::raw::{Engine, c, defaults};

/// The settings that a [`World`](crate::World) starts with.
#[derive(Clone, Debug, PartialEq)]
pub struct WorldDef {
    pub(crate) gravity: Vec2,
    pub(crate) workers: usize,
    pub(crate) sleep: bool,
    pub(crate) continuous: bool,
    pub(crate) max_linear_speed: f32,
    pub(crate) restitution_threshold: f32,
    pub(crate) hit_threshold: f32,
    pub(crate) contact_tuning: ContactTuning,
    pub(crate) contact_softening: bool,
    pub(crate) capacity: Capacity,
    pub(crate) id_space: Option<u16>,
}

impl Default for WorldDef {
    fn default() -> Self {
        Self::new()
    }
}

impl WorldDef {
    /// The engine's defaults.
    #[doc(alias = "b2DefaultWorldDef")]
    pub fn new() -> Self {
        let raw = defaults::world();
        let (hertz, damping_ratio, push_speed) = (raw.contactHertz, raw.contactDampingRatio, raw.contactSpeed);
        Self {
            gravity: Vec2::from_raw(raw.gravity),
            workers: 1,
            sleep: raw.enableSleep,
            continuous: raw.enableContinuous,
            max_linear_speed: raw.maximumLinearSpeed,
            restitution_threshold: raw.restitutionThreshold,
            hit_threshold: raw.hitEventThreshold,
            contact_tuning: ContactTuning { hertz, damping_ratio, push_speed },
            contact_softening: raw.enableContactSoftening,
            capacity: Capacity::default(),
            id_space: None,
        }
    }

    options! {
        /// The acceleration of every dynamic body, in m/s²: (0, -10) by default.
        gravity(impl Into<Vec2>);
        /// The threads that share a step, the caller's included: 1 by default, and always on WebAssembly. The result
        /// does not depend on it. More than there are idle cores is slower.
        workers(usize);
        /// Whether bodies at rest stop being simulated: on by default.
        sleep(bool);
        /// Whether fast bodies are kept from passing through fixed ones: on by default.
        continuous(bool);
        /// The speed that no body exceeds, in m/s: 400 by default.
        max_linear_speed(f32);
        /// The speed of impact below which nothing bounces, in m/s: 1 by default.
        restitution_threshold(f32);
        /// The speed of impact above which there is a hit event, in m/s: 1 by default.
        hit_threshold(f32);
        /// How overlap is pushed apart.
        contact_tuning(ContactTuning);
        /// The engine's experimental softening of contacts between very unequal masses: off by default.
        contact_softening(bool);
        /// Room to reserve up front.
        capacity(Capacity);
        /// Lets worlds in separate processes issue the same ids. By default each world has a space of its own.
        id_space(space: u16) => id_space = Some(space);
    }

    pub(super) fn start_engine(&self) -> Result<Engine> {
        let ContactTuning { hertz, damping_ratio, push_speed } = self.contact_tuning.checked()?;
        let gravity = FINITE.check_vec("gravity", self.gravity)?;
        let workers = checked_workers(self.workers)?;
        let max_linear_speed = POSITIVE.check("max_linear_speed", self.max_linear_speed)?;
        let restitution_threshold = NON_NEGATIVE.check("restitution_threshold", self.restitution_threshold)?;
        let hit_threshold = NON_NEGATIVE.check("hit_threshold", self.hit_threshold)?;
        let mut engine = Engine::new(workers, self.contact_softening, self.capacity.checked()?)
            .ok_or(Error::too_many("worlds", MAX_WORLDS))?;
        engine.set_gravity(gravity);
        engine.enable_sleeping(self.sleep);
        engine.enable_continuous(self.continuous);
        engine.set_maximum_linear_speed(max_linear_speed);
        engine.set_restitution_threshold(restitution_threshold);
        engine.set_hit_event_threshold(hit_threshold);
        engine.set_contact_tuning(hertz, damping_ratio, push_speed);
        Ok(engine)
    }
}

pub(crate) fn checked_workers(workers: usize) -> Result<i32> {
    if !(1..=MAX_WORKERS).contains(&workers) {
        return Err(invalid!("`workers` is {workers}, but must be from 1 to {MAX_WORKERS}"));
    }
    Ok(if cfg!(target_family = "wasm") { 1 } else { workers as i32 })
}

/// The spring that pushes overlapping shapes apart.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ContactTuning {
    /// Its stiffness, in cycles a second: 30 by default.
    pub hertz: f32,
    /// Its damping, where 1 is critical: 10 by default.
    pub damping_ratio: f32,
    /// The most speed that it gives, in m/s: 3 by default.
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

/// Numbers of objects to reserve room for. They change no result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Capacity {
    /// Fixed bodies.
    pub fixed_bodies: usize,
    /// Kinematic and dynamic bodies.
    pub moving_bodies: usize,
    /// Shapes on fixed bodies.
    pub fixed_shapes: usize,
    /// Shapes on moving bodies.
    pub moving_shapes: usize,
    /// Pairs of nearby shapes.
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
