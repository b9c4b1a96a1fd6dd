//! Safe, fast and deterministic 2D physics for games, on the Box2D 3 engine.
//!
//! No safe call corrupts memory, aborts or hangs, and the result has the same bits on every platform. They are the plain
//! engine's bits, except where that gives a wrong result: the manual's page on safety lists those cures. Units are
//! metres, kilograms, seconds and radians.
//!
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
//!
//! Start at [`World`]. Searching these pages for a C function's name leads to its counterpart.
#![deny(unsafe_code)]
#![cfg_attr(docsrs, feature(doc_cfg))]

// Each layer uses only those above it. `docs/architecture.md` has the map.
#[forbid(unsafe_code)]
#[macro_use]
mod base;

#[allow(unsafe_code)]
mod raw;

#[forbid(unsafe_code)]
mod geometry;

#[forbid(unsafe_code)]
mod world;

// Not `forbid`, because two of its functions are declared `unsafe`.
mod store;

#[forbid(unsafe_code)]
mod game;

#[forbid(unsafe_code)]
mod interop;

#[cfg(doctest)]
mod manual;

pub use base::{
    Aabb, AnyJoint, BodyId, BodyKind, ChainId, Color, ContactId, DebugDraw, DistanceJoint, DrawOptions, Error,
    FileError, Filter, FilterJoint, GravityFieldId, JointId, JointKind, JointMarker, MassData, Material, MotionLocks,
    MotorJoint, Position, PrismaticJoint, Result, RevoluteJoint, Rotation, ShapeId, TaggedShape, Transform, Vec2,
    WeldJoint, WheelJoint, WorldTransform, limits,
};
pub use box2d_sys::{self as sys, DOUBLE_PRECISION, Simd};
pub use game::{Character, CharacterDef, Drag, Driver, Movement, SweepHit, Tick, Touch, Viewport, level};
pub use geometry::{
    Capsule, ChainSegment, Circle, DynamicTree, Geometry, LocalHit, Polygon, ProxyId, Segment, TreeCast, TreeStats,
    collision,
};
pub use store::{History, Preview, Recording, Replay, Snapshot};
#[cfg(feature = "serde")]
pub use store::{Scene, SceneIds};
pub use world::{
    ActuatedJoint, Body, BodyDef, BodyRole, Callbacks, Capacity, Cast, CastHit, Chain, ChainDef, CollisionPlane,
    Contact, ContactEvent, ContactPoint, ContactTuning, Counters, DistanceJointDef, Events, Explosion, FieldCenter,
    FieldLaw, FilterJointDef, GravityField, HitEvent, Joint, JointDef, JointDefOf, JointEvent, MaterialPair,
    MotorJointDef, MoveEvent, MoverHit, OutOfRangeEvent, PreSolve, PrismaticJointDef, Profile, QueryFilter,
    RevoluteJointDef, SensorEvent, Shape, ShapeDef, ShapePair, WeldJointDef, WheelJointDef, World, WorldDef,
    clip_velocity, solve_planes,
};
