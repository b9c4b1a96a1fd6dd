//! One of the engine's worlds: its life, its settings and its events.

use super::visitor::{borrow, list_of};
use crate::base::{Position, Tracker, Vec2};
use box2d_sys::*;
use std::ffi::{c_char, c_int, c_void};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};
use xxhash_rust::xxh64::Xxh64;

pub(super) const TABLES: usize = B2X_TABLE_COUNT as usize;

pub(super) struct WorldView(pub(super) b2xWorldView);

// SAFETY: it points into the world that its engine owns, and is followed only through `&mut Engine`.
unsafe impl Send for WorldView {}
// SAFETY: as above.
unsafe impl Sync for WorldView {}

pub struct Engine {
    pub(super) raw: b2WorldId,
    pub(super) view: WorldView,
    pub(super) trackers: Mutex<Box<[Tracker; TABLES]>>,
}

impl Engine {
    /// `None` if the engine has no room for another world.
    pub fn new(workers: i32, contact_softening: bool, capacity: b2Capacity) -> Option<Self> {
        let def = b2WorldDef {
            workerCount: workers,
            enableContactSoftening: contact_softening,
            capacity,
            ..super::defaults::world()
        };
        let _lock = lock();
        // SAFETY: the definition has no callbacks, and the lock guards the engine's table of worlds.
        let raw = unsafe { b2CreateWorld(&def) };
        // SAFETY: the call only reads, and the world exists.
        let view = (raw.index1 != 0).then(|| WorldView(unsafe { b2xGetWorldView(raw) }))?;
        Some(Self { raw, view, trackers: Mutex::default() })
    }

    pub fn c_id(&self) -> b2WorldId {
        self.raw
    }

    /// Its place in the engine's table of worlds.
    #[inline]
    pub(super) fn slot(&self) -> u16 {
        self.raw.index1.wrapping_sub(1)
    }

    /// Feeds the hasher all that decides the engine's future.
    pub fn hash_state(&self, hasher: &mut Xxh64) {
        // SAFETY: the world is only read, and `hasher` outlives the call.
        unsafe { b2xVisitState(self.raw, Some(absorb), std::ptr::from_mut(hasher).cast()) };
    }

    /// Feeds it the numbers of objects, and how each awake body moves.
    pub fn hash_motion(&self, hasher: &mut Xxh64) {
        // SAFETY: as in `hash_state`.
        unsafe { b2xVisitMotion(self.raw, Some(absorb), std::ptr::from_mut(hasher).cast()) };
    }

    /// The contact with this index and generation, if it has not ended.
    pub fn contact(&self, index1: i32, generation: u32) -> Option<b2ContactData> {
        let id = b2ContactId { index1, world0: self.slot(), padding: 0, generation };
        // SAFETY: the check takes any id, and only one that passes it is read.
        unsafe { b2Contact_IsValid(id).then(|| b2Contact_GetData(id)) }
    }

    pub fn sleeping_bodies(&self) -> Vec<b2BodyId> {
        // SAFETY: the call only reads, and fills no more items than there is room for.
        list_of(|found, room| unsafe { b2xFindSleepers(self.raw, found, room) })
    }

    pub fn events(&self) -> EngineEvents<'_> {
        // SAFETY: the calls only read, and the engine's arrays stay as they are while it is borrowed.
        unsafe {
            let (bodies, joints) = (b2World_GetBodyEvents(self.raw), b2World_GetJointEvents(self.raw));
            let (sensors, contacts) = (b2World_GetSensorEvents(self.raw), b2World_GetContactEvents(self.raw));
            EngineEvents {
                moves: borrow(bodies.moveEvents, bodies.moveCount),
                sensor_begins: borrow(sensors.beginEvents, sensors.beginCount),
                sensor_ends: borrow(sensors.endEvents, sensors.endCount),
                contact_begins: borrow(contacts.beginEvents, contacts.beginCount),
                contact_ends: borrow(contacts.endEvents, contacts.endCount),
                hits: borrow(contacts.hitEvents, contacts.hitCount),
                joints: borrow(joints.jointEvents, joints.count),
            }
        }
    }
}

unsafe extern "C" fn absorb(words: *const u32, count: c_int, hasher: *mut c_void) {
    // SAFETY: the glue lends `count` words for this call, with the pointer to a hasher that it was given.
    let (words, hasher) = unsafe { (borrow(words, count), &mut *hasher.cast::<Xxh64>()) };
    hasher.update(bytemuck::cast_slice(words));
}

/// The events of the last step.
pub struct EngineEvents<'a> {
    pub moves: &'a [b2BodyMoveEvent],
    pub sensor_begins: &'a [b2SensorBeginTouchEvent],
    pub sensor_ends: &'a [b2SensorEndTouchEvent],
    pub contact_begins: &'a [b2ContactBeginTouchEvent],
    pub contact_ends: &'a [b2ContactEndTouchEvent],
    pub hits: &'a [b2ContactHitEvent],
    pub joints: &'a [b2JointEvent],
}

impl Drop for Engine {
    fn drop(&mut self) {
        let _lock = lock();
        // SAFETY: this is the world's one owner.
        unsafe { b2DestroyWorld(self.raw) };
    }
}

reads!(Engine {
    is_corrected() -> bool = b2xIsCorrected;
    is_sleeping_enabled() -> bool = b2World_IsSleepingEnabled;
    is_continuous_enabled() -> bool = b2World_IsContinuousEnabled;
    restitution_threshold() -> f32 = b2World_GetRestitutionThreshold;
    hit_event_threshold() -> f32 = b2World_GetHitEventThreshold;
    gravity() -> Vec2 = b2World_GetGravity;
    contact_recycle_distance() -> f32 = b2World_GetContactRecycleDistance;
    maximum_linear_speed() -> f32 = b2World_GetMaximumLinearSpeed;
    is_warm_starting_enabled() -> bool = b2World_IsWarmStartingEnabled;
    awake_body_count() -> i32 = b2World_GetAwakeBodyCount;
    awake_body(index: i32) -> b2BodyId = b2xGetAwakeBody;
    profile() -> b2Profile = b2World_GetProfile;
    counters() -> b2Counters = b2World_GetCounters;
    max_capacity() -> b2Capacity = b2World_GetMaxCapacity;
    worker_count() -> i32 = b2World_GetWorkerCount;
    settings() -> b2xSettings = b2xGetSettings;
    has_sleepers() -> bool = b2xHasSleepers;
});

writes!(Engine {
    set_focus(focus: Position) = b2xSetFocus;
    set_corrected(flag: bool) = b2xSetCorrected;
    enable_precise_velocities() = b2xEnablePreciseVelocities;
    enable_sleeping(flag: bool) = b2World_EnableSleeping;
    enable_continuous(flag: bool) = b2World_EnableContinuous;
    set_restitution_threshold(value: f32) = b2World_SetRestitutionThreshold;
    set_hit_event_threshold(value: f32) = b2World_SetHitEventThreshold;
    set_gravity(gravity: Vec2) = b2World_SetGravity;
    explode(explosion_def: &b2ExplosionDef) = b2World_Explode;
    set_contact_tuning(hertz: f32, damping_ratio: f32, push_speed: f32) = b2World_SetContactTuning;
    set_contact_recycle_distance(recycle_distance: f32) = b2World_SetContactRecycleDistance;
    set_maximum_linear_speed(maximum_linear_speed: f32) = b2World_SetMaximumLinearSpeed;
    enable_warm_starting(flag: bool) = b2World_EnableWarmStarting;
    rebuild_static_tree() = b2World_RebuildStaticTree;
    enable_speculative(flag: bool) = b2World_EnableSpeculative;
    set_worker_count(count: i32) = b2xSetWorkerCount;
});

/// Guards the engine's process-wide state: its table of worlds, and the buffers of its replayer.
pub(super) fn lock() -> MutexGuard<'static, ()> {
    static GLOBALS: Mutex<()> = Mutex::new(());
    static LOG: Once = Once::new();
    // SAFETY: this runs once, before the crate's first world exists, and `forward_log` takes any C string.
    LOG.call_once(|| unsafe { b2SetLogFcn(Some(forward_log)) });
    GLOBALS.lock().unwrap_or_else(PoisonError::into_inner)
}

unsafe extern "C" fn forward_log(_message: *const c_char) {
    #[cfg(feature = "log")]
    {
        // SAFETY: the engine passes a terminated string that outlives the call.
        let message = unsafe { std::ffi::CStr::from_ptr(_message) }.to_string_lossy();
        // A logger's panic has no caller to go to.
        std::panic::catch_unwind(|| log::warn!(target: "box2d", "{}", message.trim_end()))
            .map_err(std::mem::forget)
            .ok();
    }
}
