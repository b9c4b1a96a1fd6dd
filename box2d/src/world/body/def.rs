use crate::base::check::{self, FINITE, NON_NEGATIVE};
use crate::base::limits::MAX_NAME_BYTES;
use crate::base::{BodyKind, MotionLocks, Position, Result, Rotation, Vec2};
use crate::physics::rest::SLEEP_THRESHOLD;
use crate::raw::{c, defaults};

/// The settings for a new body. One definition can create any number of bodies.
///
/// [`World::create_body`](crate::World::create_body) checks the values. Every number must be finite, and the dampings
/// and the sleep threshold must not be negative.
///
/// # Examples
/// ```
/// # use box2d::*;
/// # let mut world = World::new(&WorldDef::new())?;
/// let def = BodyDef::kinematic().position(Position::new(1.0, 0.0)).linear_velocity([2.0, 0.0]);
/// let platform = world.create_body(&def)?;
/// world.step(0.5, 4);
/// // Half a second at 2 m/s takes the platform from x = 1 to x = 2.
/// assert!((world.body(platform)?.position().x - 2.0).abs() < 1e-4);
/// # Ok::<(), Error>(())
/// ```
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
    /// Defines a body of the given kind, at rest at the world's origin.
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
            sleep_threshold: SLEEP_THRESHOLD,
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

    /// Defines a fixed (static) body, which stays where it is put, such as the ground or a wall.
    #[inline]
    pub fn fixed() -> Self {
        Self::new(BodyKind::Fixed)
    }

    /// Defines a kinematic body, which moves at the velocity that you give it, such as a moving platform.
    #[inline]
    pub fn kinematic() -> Self {
        Self::new(BodyKind::Kinematic)
    }

    /// Defines a dynamic body, which forces and collisions move. It gets its mass from its shapes, or has 1 kg if they
    /// give it none. It has no mass, and does not fall, until it has a shape or a joint.
    #[inline]
    pub fn dynamic() -> Self {
        Self::new(BodyKind::Dynamic)
    }

    options! {
        /// The initial position of the body's origin, within [`MAX_POSITION`](crate::limits::MAX_POSITION) of the
        /// world's origin along each axis.
        position(Position);
        /// The body's initial rotation.
        rotation(Rotation);
        /// The body's initial linear velocity, in m/s.
        linear_velocity(impl Into<Vec2>);
        /// The body's initial angular velocity, in radians a second, counter-clockwise.
        angular_velocity(f32);
        /// The rate at which the body loses linear velocity, in 1/s: 0 by default.
        linear_damping(f32);
        /// The rate at which the body loses angular velocity, in 1/s: 0 by default.
        angular_damping(f32);
        /// The factor by which uniform gravity and gravity fields are multiplied for this body: 1 by default.
        gravity_scale(f32);
        /// The speed below which the body may fall asleep, in m/s: 0.05 by default. It does so only if it would stay at
        /// rest, unless you raise this to have it stopped sooner.
        sleep_threshold(f32);
        /// The axes along which the body may not move, and whether it may not rotate: no locks by default.
        motion_locks(MotionLocks);
        /// Whether the body may fall asleep: yes by default.
        sleep(bool);
        /// Whether the body starts awake: yes by default.
        awake(bool);
        /// Whether the body is a bullet: no by default. Continuous collision keeps a bullet from passing through
        /// dynamic bodies even in a crowd of fast ones, where other bodies are only kept from passing through the level.
        bullet(bool);
        /// Whether the body starts as part of the simulation: yes by default.
        enabled(bool);
        /// Whether the body may make over an eighth of a turn in a step in which a corner of it touches something: no by
        /// default, as it could turn through a thin wall. Its angular velocity is not limited either way.
        fast_rotation(bool);
        /// Whether the body's contacts are reused while its shapes barely move, which is faster: yes by default.
        contact_recycling(bool);
        /// The body's name in debug drawing, with at most [`MAX_NAME_BYTES`] bytes and no NUL character.
        name(impl Into<String>);
        /// The body's tag: a number of yours, such as an entity id, that events carry. It is 0 by default.
        tag(u64);
    }

    /// Checks the values, without creating a body.
    ///
    /// # Errors
    /// If [`World::create_body`](crate::World::create_body) would refuse one of them.
    #[inline]
    pub fn check(&self) -> Result<()> {
        check_name(&self.name)?;
        check::position("position", self.position)?;
        check::rotation("rotation", self.rotation)?;
        FINITE.check_vec("linear_velocity", self.linear_velocity)?;
        FINITE.check("angular_velocity", self.angular_velocity)?;
        NON_NEGATIVE.check("linear_damping", self.linear_damping)?;
        NON_NEGATIVE.check("angular_damping", self.angular_damping)?;
        FINITE.check("gravity_scale", self.gravity_scale)?;
        NON_NEGATIVE.check("sleep_threshold", self.sleep_threshold).map(drop)
    }

    /// The body's pose as the engine will hold it.
    #[inline]
    pub(crate) fn pose(&self) -> c::b2WorldTransform {
        c::b2WorldTransform { p: self.position.raw(), q: self.rotation.raw() }
    }

    /// The engine's definition, but for the name. It is made apart from the check, because passing it through a
    /// `Result` costs more than both.
    #[inline]
    pub(super) fn raw(&self) -> c::b2BodyDef {
        c::b2BodyDef {
            type_: self.kind.raw(),
            position: self.position.raw(),
            rotation: self.rotation.raw(),
            linearVelocity: self.linear_velocity.raw(),
            angularVelocity: self.angular_velocity,
            linearDamping: self.linear_damping,
            angularDamping: self.angular_damping,
            gravityScale: self.gravity_scale,
            sleepThreshold: self.sleep_threshold,
            motionLocks: self.motion_locks.raw(),
            enableSleep: self.sleep,
            isAwake: self.awake,
            isBullet: self.bullet,
            isEnabled: self.enabled,
            allowFastRotation: self.fast_rotation,
            enableContactRecycling: self.contact_recycling,
            ..defaults::body()
        }
    }
}

/// The engine would cut a longer name, even inside a character.
#[inline]
pub(super) fn check_name(name: &str) -> Result<()> {
    if !name.is_empty() && (name.len() > MAX_NAME_BYTES || name.contains('\0')) {
        return Err(invalid!("`name` is {name:?}, but must have at most {MAX_NAME_BYTES} bytes and no NUL"));
    }
    Ok(())
}
