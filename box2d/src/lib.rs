//! Safe, fast and deterministic 2D physics for games, on the Box2D 3 engine.
//!
//! Start at [`World`], which owns the simulation. A [`Body`] has a position and a velocity, its [`Shape`]s give it an
//! outline and mass, and a [`Joint`] connects two bodies. Each is created from a definition, such as [`BodyDef`], and
//! then referred to by an id, such as [`BodyId`]. Static bodies are called [fixed](BodyKind::Fixed) here. Units are
//! metres, kilograms, seconds and radians. To find the counterpart of a C function, search these pages for its name.
//!
//! No safe call corrupts memory, aborts or hangs, and results are bit-identical on every platform. With no option set
//! they are what physics expects. [`WorldDef::upstream_step`] gives upstream Box2D's instead.
//!
//! # Features
//! None is on by default.
//!
//! | Feature | Effect |
//! | --- | --- |
//! | `double-precision` | Simulates positions in `f64`, so bodies may be 1e12 m from the origin instead of 1e5 m. |
//! | `serde` | Adds `Scene`, and serialisation of the math types, ids, geometry and definitions. |
//! | `decompose` | Adds `level::decompose`, which cuts a concave outline into convex polygons. |
//! | `soft-bodies` | Adds `SoftBody`: balloons, jellies, ropes and cloth. |
//! | `terrain` | Adds `level::Region` and `level::Terrain`: outlines with holes, and ground that can be carved. |
//! | `maps` | Adds `level::load_map`, which puts a file of the editor Tiled or LDtk into a world. |
//! | `tiled` | Adds `level::add_tiled_map`, for a map that the game has read with the crate `tiled`. |
//! | `glam-0-27`, `glam-0-32`, `glam-0-33`, `glam-0-34` | Converts [`Vec2`] and [`Position`] to and from that version of `glam`. |
//! | `mint` | Converts [`Vec2`] and [`Position`] to and from the types of `mint`. |
//! | `log` | Sends the engine's messages to the `log` crate, as warnings. |
//! | `engine-asserts` | Turns on the engine's own assertions, which abort. Valid but harsh scenes can trip them. It also makes snapshots slow, by checking each against a whole copy. |
//!
//! # Examples
//! ```
//! use box2d::*;
//! # let frame_time = std::time::Duration::from_millis(20);
//! let mut world = World::new(&WorldDef::new())?;
//! let ball = world.create_body(&BodyDef::dynamic().position(Position::new(0.0, 4.0)))?;
//! world.create_shape(ball, &ShapeDef::new().restitution(0.4), Circle::new(0.5)?)?;
//! let mut driver = Driver::new(60)?;
//!
//! // Each frame:
//! driver.advance(frame_time);
//! while let Some(tick) = driver.next_tick() {
//!     world.step(tick.dt(), 4);
//! }
//! let pose = world.body(ball)?.interpolated(driver.alpha());
//! assert!(pose.position.y < 4.0);
//! # Ok::<(), Error>(())
//! ```
#![deny(unsafe_code)]
#![warn(clippy::missing_errors_doc, clippy::missing_panics_doc)]
#![cfg_attr(docsrs, feature(doc_cfg))]

// Each layer uses only those above it. `docs/contributing/architecture.md` has the map.
#[forbid(unsafe_code)]
#[macro_use]
mod base;

#[allow(unsafe_code)]
mod raw;

#[forbid(unsafe_code)]
mod geometry;

#[forbid(unsafe_code)]
mod physics;

#[macro_use]
#[forbid(unsafe_code)]
mod world;

// Not `forbid`, because two of its functions are declared `unsafe`.
mod store;

#[forbid(unsafe_code)]
mod game;

#[cfg(feature = "soft-bodies")]
#[forbid(unsafe_code)]
mod soft;

#[forbid(unsafe_code)]
mod interop;

#[cfg(doctest)]
mod manual;

pub use base::{
    Aabb, AnyJoint, BodyId, BodyKind, ChainId, Color, ContactId, DebugDraw, DistanceJoint, DrawOptions, Error,
    FileError, Filter, FilterJoint, FrictionJoint, GearJoint, GravityFieldId, JointId, JointKind, JointMarker,
    MassData, Material, MotionLocks, MotorJoint, Position, PrismaticJoint, PulleyJoint, Result, RevoluteJoint,
    Rotation, ShapeId, TaggedShape, Transform, Vec2, WaterId, WeldJoint, WheelJoint, WorldTransform, limits,
};
pub use box2d_sys::{self as sys, DOUBLE_PRECISION, Simd};
pub use game::{Character, CharacterDef, Drag, Driver, Movement, Reach, SweepHit, Tick, Touch, Viewport, level};
pub use geometry::{
    Capsule, ChainSegment, Circle, DynamicTree, Geometry, LocalHit, Polygon, ProxyId, Segment, TreeCast, TreeStats,
    collision,
};
#[cfg(feature = "soft-bodies")]
pub use soft::{SoftBody, SoftBodyDef};
pub use store::{Difference, DifferingObject, History, Preview, Recording, Replay, Snapshot};
#[cfg(feature = "serde")]
pub use store::{Scene, SceneIds};
pub use world::{
    ActuatedJoint, Body, BodyDef, BodyRole, BodyState, Callbacks, Capacity, Cast, CastHit, Chain, ChainDef,
    CharacterState, CollisionPlane, Contact, ContactEvent, ContactPoint, ContactTuning, Counters, DistanceJointDef,
    Events, Explosion, ExplosionHit, FieldCenter, FieldLaw, FilterJointDef, FrictionJointDef, GearJointDef,
    GravityField, HeldInputs, HitEvent, Joint, JointDef, JointDefOf, JointEvent, JointTemplate, MaterialPair,
    MotorJointDef, MoveEvent, MoverHit, NearestShape, OutOfRangeEvent, PreSolve, PrismaticJointDef, Profile,
    PulleyJointDef, QueryFilter, RevoluteJointDef, SensorEvent, Shape, ShapeDef, ShapePair, SoftBodyEvent, Water,
    WeldJointDef, WheelJointDef, World, WorldDef, clip_velocity, solve_planes,
};
