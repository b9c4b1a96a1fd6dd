#![doc = include_str!(concat!("../", env!("CARGO_PKG_README")))]
#![forbid(unsafe_code)]
#![warn(clippy::missing_errors_doc, clippy::missing_panics_doc)]
#![allow(clippy::type_complexity, reason = "a system's queries are clearest where it takes them")]

mod components;
mod digest;
mod events;
#[cfg(feature = "gizmos")]
mod gizmos;
mod hierarchy;
mod hooks;
#[cfg(feature = "maps")]
mod level;
mod links;
mod mass;
mod meetings;
mod origin;
mod pause;
mod pending;
mod physics;
mod plugin;
mod query;
mod read;
#[cfg(feature = "reflect")]
mod reflect;
#[cfg(feature = "ggrs")]
mod rollback;
mod save;
#[cfg(feature = "soft-bodies")]
mod soft;
mod stale;
mod step;
mod systems;
mod time;
mod touching;
mod trail;
mod transforms;
mod walks;

pub use box2d;
pub use components::{
    CharacterController, CharacterMovement, Collider, Force, Impulse, Joint, RigidBody, Touching, Velocity,
};
pub use events::{ContactBegan, ContactEnded, ContactHit, JointBroke, SensorEntered, SensorExited};
#[cfg(feature = "gizmos")]
pub use gizmos::DebugGizmos;
#[cfg(feature = "maps")]
pub use level::{Level, LevelLayer, LevelObject, LevelTerrain};
pub use origin::{FloatingOrigin, IgnoreOriginShift, OriginShifted};
pub use physics::Physics;
pub use plugin::{Box2dPlugin, PhysicsSystems};
pub use query::{Hit, Part};
#[cfg(feature = "soft-bodies")]
pub use soft::{Soft, SoftOutline};
pub use time::PhysicsTime;

/// What most games need, with no name that `bevy::prelude` has too. Bevy has its own `Circle` and `Polygon`, so
/// ours are `box2d::Circle` and `box2d::Polygon`.
pub mod prelude {
    #[cfg(feature = "gizmos")]
    pub use crate::DebugGizmos;
    pub use crate::{
        Box2dPlugin, CharacterController, CharacterMovement, Collider, ContactBegan, ContactEnded, ContactHit,
        FloatingOrigin, Force, IgnoreOriginShift, Impulse, Joint, JointBroke, OriginShifted, Part, Physics,
        PhysicsSystems, PhysicsTime, RigidBody, SensorEntered, SensorExited, Touching, Velocity, box2d,
    };
    #[cfg(feature = "maps")]
    pub use crate::{Level, LevelLayer, LevelObject, LevelTerrain};
    pub use box2d::{
        BodyDef, BodyKind, Capsule, ChainDef, CharacterDef, DistanceJointDef, Filter, FilterJointDef, FrictionJointDef,
        GearJointDef, MotionLocks, MotorJointDef, Position, PrismaticJointDef, PulleyJointDef, QueryFilter,
        RevoluteJointDef, Segment, ShapeDef, WeldJointDef, WheelJointDef, WorldDef,
    };
    #[cfg(feature = "soft-bodies")]
    pub use {
        crate::{Soft, SoftOutline},
        box2d::SoftBodyDef,
    };
}
