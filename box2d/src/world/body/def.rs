use crate::base::check::{self, FINITE, NON_NEGATIVE};
use crate::base::limits::MAX_NAME_BYTES;
use crate::base::{BodyKind, MotionLocks, Position, Result, Rotation, Vec2};
use crate::raw::{c, defaults};

/// How to make a body. It can be used any number of times.
#[derive(Clone, Debug, PartialEq)]
#[doc(alias = "b2DefaultBodyDef")]
pub struct BodyDef {
    pub(crate) kind: BodyKind,
    pub(crate) position: Position,
    pub(crate) rotation: Rotation,
    pub(crate) linear_velocity: Vec2,
    pub(crate) angular_velocity: f32,
    pub(crate) linear_damping: f32,
    pub(crate) angular_damping: f32,
    pub(crate) gravity_scale: f32,
    pub(crate) sleep_threshold: f32,
    pub(crate) motion_locks: MotionLocks,
    pub(crate) sleep: bool,
    pub(crate) awake: bool,
    pub(crate) bullet: bool,
    pub(crate) enabled: bool,
    pub(crate) fast_rotation: bool,
    pub(crate) contact_recycling: bool,
    pub(crate) name: String,
    pub(crate) tag: u64,
}

impl Default for BodyDef {
    fn default() -> Self {
        Self::fixed()
    }
}

impl BodyDef {
    /// A body of this kind, at rest at the origin.
    #[inline]
    pub fn new(kind: BodyKind) -> Self {
        Self {
            kind,
            position: Position::ORIGIN,
            rotation: Rotation::IDENTITY,
            linear_velocity: Vec2::ZERO,
            angular_velocity: 0.0,
            linear_damping: 0.0,
            angular_damping: 0.0,
            gravity_scale: 1.0,
            sleep_threshold: 0.05,
            motion_locks: MotionLocks::default(),
            sleep: true,
            awake: true,
            bullet: false,
            enabled: true,
            fast_rotation: false,
            contact_recycling: true,
            name: String::new(),
            tag: 0,
        }
    }

    /// A body that stays where it is put.
    #[inline]
    pub fn fixed() -> Self {
        Self::new(BodyKind::Fixed)
    }

    /// A body that moves at the velocity it is given.
    #[inline]
    pub fn kinematic() -> Self {
        Self::new(BodyKind::Kinematic)
    }

    /// A body that forces move. It gets its mass from its shapes, and does not fall without any.
    #[inline]
    pub fn dynamic() -> Self {
        Self::new(BodyKind::Dynamic)
    }

    options! {
        /// Where its origin starts.
        position(Position);
        /// How it starts turned.
        rotation(Rotation);
        /// Its first velocity, in m/s.
        linear_velocity(impl Into<Vec2>);
        /// Its first spin, in radians a second.
        angular_velocity(f32);
        /// The rate at which it loses speed, in 1/s: 0 by default.
        linear_damping(f32);
        /// The rate at which it loses spin, in 1/s: 0 by default.
        angular_damping(f32);
        /// A factor on uniform gravity and on gravity fields: 1 by default.
        gravity_scale(f32);
        /// The speed below which it counts as at rest, in m/s: 0.05 by default.
        sleep_threshold(f32);
        /// The ways in which it may not move: none by default.
        motion_locks(MotionLocks);
        /// Whether it may fall asleep: yes by default.
        sleep(bool);
        /// Whether it starts awake: yes by default.
        awake(bool);
        /// Whether it is also kept from passing through moving bodies, other bullets apart: no by default.
        bullet(bool);
        /// Whether it starts as part of the simulation: yes by default.
        enabled(bool);
        /// Whether it may turn more than an eighth of a turn in a step, as wheels need to: no by default.
        fast_rotation(bool);
        /// Whether its contacts are reused while they barely move, which is faster: yes by default.
        contact_recycling(bool);
        /// A label for debug drawing, of at most [`MAX_NAME_BYTES`].
        name(impl Into<String>);
        /// A number of yours, which comes back in events: 0 by default.
        tag(u64);
    }

    /// The engine's definition, but for the name.
    #[inline]
    pub(crate) fn checked(&self) -> Result<c::b2BodyDef> {
        Ok(c::b2BodyDef {
            type_: self.kind.raw(),
            position: check::position("position", self.position)?.raw(),
            rotation: check::rotation("rotation", self.rotation)?.raw(),
            linearVelocity: FINITE.check_vec("linear_velocity", self.linear_velocity)?.raw(),
            angularVelocity: FINITE.check("angular_velocity", self.angular_velocity)?,
            linearDamping: NON_NEGATIVE.check("linear_damping", self.linear_damping)?,
            angularDamping: NON_NEGATIVE.check("angular_damping", self.angular_damping)?,
            gravityScale: FINITE.check("gravity_scale", self.gravity_scale)?,
            sleepThreshold: NON_NEGATIVE.check("sleep_threshold", self.sleep_threshold)?,
            motionLocks: self.motion_locks.raw(),
            enableSleep: self.sleep,
            isAwake: self.awake,
            isBullet: self.bullet,
            isEnabled: self.enabled,
            allowFastRotation: self.fast_rotation,
            enableContactRecycling: self.contact_recycling,
            ..defaults::body()
        })
    }
}

/// A name as the engine takes it. The engine would cut a longer one, even inside a character.
#[inline]
pub(crate) fn checked_name(name: &str) -> Result<[u8; MAX_NAME_BYTES]> {
    let mut bytes = [0; MAX_NAME_BYTES];
    if name.is_empty() {
        return Ok(bytes);
    }
    if name.len() > MAX_NAME_BYTES || name.contains('\0') {
        return Err(invalid!("`name` is {name:?}, but must have at most {MAX_NAME_BYTES} bytes and no NUL"));
    }
    bytes[..name.len()].copy_from_slice(name.as_bytes());
    Ok(bytes)
}
