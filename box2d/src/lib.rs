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

mod body;
mod callbacks;
mod chain;
mod changes;
mod character;
mod check;
pub mod collision;
mod contact;
mod drag;
mod draw;
mod driver;
mod drops;
mod engine;
mod error;
mod events;
mod explosion;
mod geometry;
mod gravity;
mod id;
mod interop;
mod joint;
pub mod level;
pub mod limits;
#[cfg(doctest)]
mod manual;
mod material;
mod math;
mod one_way;
mod options;
mod query;
mod rollback;
#[cfg(feature = "serde")]
mod scene;
mod shape;
mod state;
mod sweep;
mod table;
mod tree;
mod viewport;
mod world;

pub use body::{Body, BodyDef, BodyKind, MotionLocks};
pub use box2d_sys::{self as sys, DOUBLE_PRECISION, Simd};
pub use callbacks::{Callbacks, MaterialPair, PreSolve, ShapePair};
pub use chain::{Chain, ChainDef};
pub use character::{Character, CharacterDef, Movement, Touch};
pub use contact::{Contact, ContactPoint};
pub use drag::Drag;
pub use draw::*;
pub use driver::{Driver, Tick};
pub use error::{Error, FileError, Result};
pub use events::{ContactEvent, Events, HitEvent, JointEvent, MoveEvent, OutOfRangeEvent, SensorEvent};
pub use explosion::Explosion;
pub use geometry::{Capsule, ChainSegment, Circle, Geometry, LocalHit, MassData, Polygon, Segment};
pub use gravity::{FieldCenter, FieldLaw, GravityField};
pub use id::{AnyJoint, BodyId, ChainId, ContactId, GravityFieldId, JointId, ShapeId, TaggedShape};
pub use joint::*;
pub use material::{Filter, Material};
pub use math::{Aabb, Position, Rotation, Transform, Vec2, WorldTransform};
pub use query::{Cast, CastHit, CollisionPlane, MoverHit, QueryFilter, clip_velocity, solve_planes};
pub use rollback::{History, Preview, Recording, Replay, Snapshot};
#[cfg(feature = "serde")]
pub use scene::{Scene, SceneIds};
pub use shape::{Shape, ShapeDef};
pub use sweep::SweepHit;
pub use tree::*;
pub use viewport::Viewport;
pub use world::{Capacity, ContactTuning, Counters, Profile, World, WorldDef};
