//! [`World`], its tables and its step. Each concept has a module that adds its methods to `World`.

#[macro_use]
mod logging;
#[macro_use]
mod joint;

pub mod calls;

mod body;
mod callbacks;
mod chain;
mod changes;
mod checks;
mod contact;
mod def;
mod draw;
mod drops;
mod events;
mod explosion;
mod field_waking;
mod gravity;
mod hooks;
mod inputs;
mod mass;
mod one_way;
mod query;
mod section;
mod settings;
mod shape;
mod soft;
mod state;
mod stats;
mod step;
mod table;
mod tables;
mod teleport;
mod trimming;
mod water;
mod weighing;
mod wind;

pub use body::{Body, BodyDef, BodyRole, BodyState, CharacterState};
pub use callbacks::{Callbacks, MaterialPair, PreSolve, ShapePair};
pub use chain::{Chain, ChainDef};
pub use contact::{Contact, ContactPoint};
pub use def::{Capacity, ContactTuning, WorldDef};
pub use events::{ContactEvent, Events, HitEvent, JointEvent, MoveEvent, OutOfRangeEvent, SensorEvent, SoftBodyEvent};
pub use explosion::Explosion;
pub use explosion::ExplosionHit;
pub use gravity::{FieldCenter, FieldLaw, GravityField};
pub use inputs::HeldInputs;
pub use joint::*;
pub use query::NearestShape;
pub use query::{Cast, CastHit, CollisionPlane, MoverHit, QueryFilter, clip_velocity, solve_planes};
pub use shape::{Shape, ShapeDef};
#[cfg(any(feature = "serde", feature = "soft-bodies"))]
pub use soft::SoftPoint;
#[cfg(feature = "soft-bodies")]
pub use soft::{LEAST_SPACING, THICKNESS};
pub use soft::{SoftParts, SoftSettings};
pub use stats::{Counters, Profile};
pub use tables::{Rows, SavedState, State};
pub use water::Water;

use crate::base::check;
use crate::base::limits::{MAX_BODIES, MAX_JOINTS, MAX_SHAPES};
use crate::base::{Key, Result};
use crate::physics::{impacts::Impacts, linkages::Linkages, soft::SoftBodies};
use crate::raw::{Engine, c};
use crate::world::table::{Row, Table};
use calls::Recorder;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU16, Ordering};
use xxhash_rust::xxh64::Xxh64;

/// A physics simulation, which owns its bodies, shapes, chains and joints.
///
/// Creating an object returns its id. Pass the id to a method such as [`body`](Self::body) or
/// [`body_mut`](Self::body_mut) to borrow a view that reads or changes the object. Call [`step`](Self::step) to advance
/// time.
///
/// A world is `Send` and `Sync`, and any number of threads may query it at once.
///
/// Creation and look-up return errors. A setter, a step or a query that is handed NaN, or a number past its
/// [limit](crate::limits), panics before it changes anything. Either way the world stays usable.
///
/// With the feature `log`, the engine's warnings go to the `log` crate. Without it they are discarded.
///
/// # Examples
/// ```
/// # use box2d::*;
/// let mut world = World::new(&WorldDef::new())?;
/// let ball = world.create_body(&BodyDef::dynamic())?;
/// world.create_shape(ball, &ShapeDef::new(), Circle::new(0.5)?)?;
/// world.step(1.0 / 60.0, 4);
/// assert!(world.body(ball)?.position().y < 0.0);
/// # Ok::<(), Error>(())
/// ```
#[doc(alias = "b2DestroyWorld", alias = "b2SetLogFcn")]
pub struct World {
    pub(crate) engine: Engine,
    pub(crate) state: State,
    pub(crate) events: Events,
    pub(crate) callbacks: Callbacks,
    pub(crate) recorder: Option<Box<Recorder>>,
    pub(crate) pose_revision: u64,
    pub(crate) scratch: Scratch,
}

type Counter = fn(Counters) -> usize;

/// Buffers kept so that frequent calls do not allocate. They hold no state.
#[derive(Default)]
pub(crate) struct Scratch {
    pub shapes: Vec<c::b2ShapeId>,
    pub joints: Vec<c::b2JointId>,
    pub fields: Vec<c::b2xGravityField>,
    pub waters: Vec<c::b2xWater>,
    /// The bodies that have got a target since the last step.
    pub aims: std::collections::BTreeMap<crate::base::BodyId, inputs::Aim>,
    /// Of the large bodies that have had a density set since the last step.
    pub sums: std::collections::BTreeMap<crate::base::BodyId, weighing::Sums>,
    /// The keys of the bodies that carry gravity fields, in order, if they have been listed since those last changed.
    pub carriers: Option<Vec<u64>>,
    /// Only one thread at a time uses each of these, but the step's hooks are shared.
    pub impacts: Mutex<Impacts>,
    pub linkages: Mutex<Linkages>,
    pub soft: Mutex<SoftBodies>,
}

impl Scratch {
    /// For when the tables that these were worked out from may have changed.
    pub fn forget(&mut self) {
        self.sums.clear();
        self.carriers = None;
    }
}

impl World {
    /// Creates an empty world.
    ///
    /// # Errors
    /// If a value in `def` is outside the range that [`WorldDef`] gives, or if
    /// [`MAX_WORLDS`](crate::limits::MAX_WORLDS) worlds are already alive.
    #[doc(alias = "b2CreateWorld")]
    #[doc(alias = "b2CreateWorldDoublePrecision")]
    pub fn new(def: &WorldDef) -> Result<Self> {
        static WORLDS_MADE: AtomicU16 = AtomicU16::new(1);
        let engine = def.start_engine()?;
        // An odd multiplier visits every space, and keeps the first worlds clear of small hand-picked ones.
        let space = def.id_space.unwrap_or_else(|| WORLDS_MADE.fetch_add(1, Ordering::Relaxed).wrapping_mul(40_503));
        Ok(Self {
            engine,
            state: State { space, ..State::default() },
            events: Events::default(),
            callbacks: Callbacks::default(),
            recorder: None,
            pose_revision: 0,
            scratch: Scratch::default(),
        })
    }

    /// The number of steps that the world has taken. Restoring a snapshot restores this number too.
    pub fn tick(&self) -> u64 {
        self.state.tick
    }

    /// The number that tells this world's ids from those of other worlds. See [`WorldDef::id_space`].
    pub fn id_space(&self) -> u16 {
        self.state.space
    }

    /// The events of the last step. The result does not borrow the world, so you can change the world as you read it.
    #[doc(alias("b2World_GetBodyEvents", "b2World_GetSensorEvents", "b2World_GetContactEvents"))]
    #[doc(alias = "b2World_GetJointEvents")]
    pub fn events(&self) -> Events {
        self.events.clone()
    }

    /// A number that changes whenever a body may have moved: by a step, a teleport or a restore. Creating and destroying
    /// bodies need not change it. Snapshots and hashes leave it out.
    pub fn pose_revision(&self) -> u64 {
        self.pose_revision
    }

    /// A hash of the state that decides the world's future, tags and ids included. Compare hashes to check that two
    /// runs are still in sync. It reads the whole world, so for every tick prefer [`motion_hash`](Self::motion_hash).
    ///
    /// For one release and precision it is the same on every platform. It leaves out the id space, the tick, the
    /// workers, the callbacks, the choice of step and the bodies' roles.
    pub fn state_hash(&self) -> u64 {
        self.hash_state(u64::MAX)
    }

    /// Like [`state_hash`](Self::state_hash), but as if every tag were 0. Use it where tags hold numbers that differ
    /// between peers, such as entity ids.
    pub fn untagged_hash(&self) -> u64 {
        self.hash_state(0)
    }

    fn hash_state(&self, tag_mask: u64) -> u64 {
        let mut hasher = Xxh64::new(0);
        self.engine.hash_state(&mut hasher);
        self.state.visit(tag_mask, |words| hasher.update(bytemuck::cast_slice(words)));
        hasher.digest()
    }

    /// A quick digest for every tick of a networked game: the tick, the numbers of bodies, shapes, joints and contacts,
    /// and the pose and velocity of each awake body.
    ///
    /// It reads only the awake bodies, whereas [`state_hash`](Self::state_hash) reads the whole world. A difference
    /// that moves nothing, such as in a tag, goes unseen. For one release and precision it is the same on every
    /// platform.
    ///
    /// # Examples
    /// ```
    /// # use box2d::*;
    /// let [mut ours, mut theirs] = [World::new(&WorldDef::new())?, World::new(&WorldDef::new())?];
    /// assert_eq!(ours.motion_hash(), theirs.motion_hash());
    /// ours.create_body(&BodyDef::dynamic().linear_velocity([1.0, 0.0]))?;
    /// theirs.create_body(&BodyDef::dynamic().linear_velocity([1.000001, 0.0]))?;
    /// assert_ne!(ours.motion_hash(), theirs.motion_hash());
    /// # Ok::<(), Error>(())
    /// ```
    pub fn motion_hash(&self) -> u64 {
        let mut hasher = Xxh64::new(self.state.tick);
        self.engine.hash_motion(&mut hasher);
        hasher.digest()
    }

    /// The engine's id for this world, for calling the C API directly through [`sys`](crate::sys).
    ///
    /// With this id, and with the `raw` ids of the views, you may read anything, and set what has no counterpart in
    /// this crate. Do not create, destroy, teleport, step or restore: the world's tables would no longer match the
    /// engine's.
    pub fn raw(&self) -> c::b2WorldId {
        self.engine.c_id()
    }

    /// The one check that an id gets.
    #[inline]
    fn find(&self, table: &Table<impl Row>, key: Key) -> Result<usize> {
        table.find(key, self.state.space)
    }

    pub(crate) fn room_for_body(&self) -> Result<()> {
        self.room("bodies", self.state.bodies.slots.len(), 1, MAX_BODIES, |counters| counters.bodies)
    }

    pub(crate) fn room_for_shapes(&self, count: usize) -> Result<()> {
        self.room("shapes", self.state.shapes.slots.len(), count, MAX_SHAPES, |counters| counters.shapes)
    }

    pub(crate) fn room_for_joint(&self) -> Result<()> {
        self.room("joints", self.state.joints.slots.len(), 1, MAX_JOINTS, |counters| counters.joints)
    }

    /// Counting the live ones is slower, and matters only once the slots come near the limit.
    fn room(&self, what: &'static str, slots: usize, more: usize, limit: usize, live: Counter) -> Result<()> {
        if slots + more <= limit { Ok(()) } else { check::count(what, live(self.counters()) + more, limit) }
    }

    pub(crate) fn refuse_while_recording(&self, action: &str) -> Result<()> {
        if self.is_recording_now() {
            Err(invalid!("cannot {action} while the world is being recorded"))
        } else {
            Ok(())
        }
    }
}

impl std::fmt::Debug for World {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("World")
            .field("tick", &self.tick())
            .field("bodies", &self.counters().bodies)
            .finish_non_exhaustive()
    }
}
