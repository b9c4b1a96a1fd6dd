use crate::base::id::{AnyJoint, JointId};
use box2d_sys as sys;
use std::{fmt::Debug, hash::Hash};

pub trait Sealed {
    /// `None` stands for any.
    const KIND: Option<JointKind>;
}

/// A marker type for a kind of joint, such as [`RevoluteJoint`], or [`AnyJoint`]. It is the `K` in [`JointId<K>`]. The
/// trait is sealed, so other crates cannot implement it.
pub trait JointMarker: Sealed + Copy + Debug + Ord + Hash + Send + Sync + 'static {}

impl Sealed for AnyJoint {
    const KIND: Option<JointKind> = None;
}
impl JointMarker for AnyJoint {}

impl JointKind {
    /// Whether the engine lacks it, and holds it as a motor joint that does nothing.
    pub(crate) fn is_machine_part(self) -> bool {
        matches!(self, Self::Gear | Self::Pulley | Self::Friction)
    }

    /// Whether it keeps its bodies near each other.
    pub(crate) fn holds_together(self) -> bool {
        self != Self::Filter && !self.is_machine_part()
    }
}

/// The docs before a kind go on its variant and its marker. Those before the marker go on the marker only.
macro_rules! kinds {
    ($($(#[$doc:meta])* $kind:ident $(#[$example:meta])* $marker:ident = $number:expr;)*) => {
        /// The kind of a joint, as a value.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
        pub enum JointKind {
            $($(#[$doc])* $kind = $number as isize,)*
        }

        impl JointKind {
            pub(crate) fn from_row(kind: u64) -> Self {
                Self::numbered(kind).expect("a row holds the kind that its joint was made with")
            }

            pub(crate) fn numbered(kind: u64) -> Option<Self> {
                [$(Self::$kind),*].into_iter().find(|known| *known as u64 == kind)
            }
        }

        $(
            $(#[$doc])*
            $(#[$example])*
            #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
            pub enum $marker {}

            impl Sealed for $marker {
                const KIND: Option<JointKind> = Some(JointKind::$kind);
            }
            impl JointMarker for $marker {}

            impl From<JointId<$marker>> for JointId {
                fn from(id: JointId<$marker>) -> Self {
                    id.untyped()
                }
            }
        )*
    };
}
kinds! {
    /// A rod, a spring or a rope between an anchor point on each body. Create one with
    /// [`DistanceJointDef`](crate::DistanceJointDef).
    Distance
    ///
    /// # Examples
    /// ```
    /// # use box2d::*;
    /// # let mut world = World::new(&WorldDef::new())?;
    /// let (pivot, start) = (Position::ORIGIN, Position::new(2.0, 0.0));
    /// let ceiling = world.create_body(&BodyDef::fixed())?;
    /// let bob = world.spawn(&BodyDef::dynamic().position(start), &ShapeDef::new(), Circle::new(0.2)?)?;
    /// world.create_joint(&DistanceJointDef::new(ceiling, bob).anchors(pivot, start))?;
    /// for _ in 0..60 {
    ///     world.step(1.0 / 60.0, 4);
    /// }
    /// // The pendulum has swung down, and is still 2 m from its pivot.
    /// let end = world.body(bob)?.position();
    /// assert!(end.y < -1.0 && (end.distance(pivot) - 2.0).abs() < 0.01);
    /// # Ok::<(), Error>(())
    /// ```
    DistanceJoint = sys::b2_distanceJoint;
    /// Keeps two bodies from colliding with each other, without constraining their motion. Create one with
    /// [`FilterJointDef`](crate::FilterJointDef).
    Filter
    ///
    /// # Examples
    /// ```
    /// # use box2d::*;
    /// # let mut world = World::new(&WorldDef::new())?;
    /// let floor = world.spawn(&BodyDef::fixed(), &ShapeDef::new(), Polygon::from_half_extents(5.0, 0.5)?)?;
    /// let above = BodyDef::dynamic().position(Position::new(0.0, 2.0));
    /// let ball = world.spawn(&above, &ShapeDef::new(), Circle::new(0.5)?)?;
    /// world.create_joint(&FilterJointDef::new(floor, ball))?;
    /// for _ in 0..60 {
    ///     world.step(1.0 / 60.0, 4);
    /// }
    /// // The ball falls freely through the floor: 5 m in a second, at 10 m/s².
    /// assert!((world.body(ball)?.position().y + 3.0).abs() < 0.05);
    /// # Ok::<(), Error>(())
    /// ```
    FilterJoint = sys::b2_filterJoint;
    /// Drives the velocity or the pose of one body relative to another, with limited force and torque. Create one with
    /// [`MotorJointDef`](crate::MotorJointDef).
    Motor
    ///
    /// # Examples
    /// ```
    /// # use box2d::*;
    /// # let mut world = World::new(&WorldDef::new())?;
    /// let ground = world.create_body(&BodyDef::fixed())?;
    /// let drone = world.spawn(&BodyDef::dynamic(), &ShapeDef::new(), Circle::new(0.5)?)?;
    /// world.create_joint(&MotorJointDef::new(ground, drone).linear_motor([2.0, 0.0], 1000.0))?;
    /// for _ in 0..60 {
    ///     world.step(1.0 / 60.0, 4);
    /// }
    /// // The motor carries the drone's weight, and has moved it at 2 m/s for a second.
    /// assert!(world.body(drone)?.position().distance(Position::new(2.0, 0.0)) < 0.02);
    /// # Ok::<(), Error>(())
    /// ```
    MotorJoint = sys::b2_motorJoint;
    /// A slider: body B moves along one axis of body A, and cannot rotate relative to it. Create one with
    /// [`PrismaticJointDef`](crate::PrismaticJointDef).
    Prismatic
    ///
    /// # Examples
    /// ```
    /// # use box2d::*;
    /// # let mut world = World::new(&WorldDef::new())?;
    /// let shaft = world.create_body(&BodyDef::fixed())?;
    /// let lift = world.spawn(&BodyDef::dynamic(), &ShapeDef::new(), Polygon::from_half_extents(1.0, 0.1)?)?;
    /// let slider = world.create_joint(&PrismaticJointDef::new(shaft, lift).axis([0.0, 1.0]).motor(0.5, 1000.0))?;
    /// for _ in 0..60 {
    ///     world.step(1.0 / 60.0, 4);
    /// }
    /// // The lift has risen at 0.5 m/s for a second.
    /// assert!((world.joint(slider)?.translation() - 0.5).abs() < 0.01);
    /// # Ok::<(), Error>(())
    /// ```
    PrismaticJoint = sys::b2_prismaticJoint;
    /// A hinge: the two anchor points stay together, and the bodies rotate about them. Create one with
    /// [`RevoluteJointDef`](crate::RevoluteJointDef).
    Revolute
    ///
    /// # Examples
    /// ```
    /// # use box2d::*;
    /// # let mut world = World::new(&WorldDef::new())?;
    /// let post = world.create_body(&BodyDef::fixed())?;
    /// let sail = world.spawn(&BodyDef::dynamic(), &ShapeDef::new(), Polygon::from_half_extents(2.0, 0.1)?)?;
    /// let hinge = world.create_joint(&RevoluteJointDef::new(post, sail).anchor(Position::ORIGIN).motor(1.0, 500.0))?;
    /// for _ in 0..60 {
    ///     world.step(1.0 / 60.0, 4);
    /// }
    /// // The motor has turned the sail at 1 rad/s for a second.
    /// assert!((world.joint(hinge)?.angle() - 1.0).abs() < 0.01);
    /// # Ok::<(), Error>(())
    /// ```
    RevoluteJoint = sys::b2_revoluteJoint;
    /// Holds two bodies together, rigidly or with springs. Create one with [`WeldJointDef`](crate::WeldJointDef).
    Weld
    ///
    /// # Examples
    /// ```
    /// # use box2d::*;
    /// # let mut world = World::new(&WorldDef::new())?;
    /// let wall = world.create_body(&BodyDef::fixed())?;
    /// let beside = BodyDef::dynamic().position(Position::new(0.5, 0.0));
    /// let block = world.spawn(&beside, &ShapeDef::new(), Polygon::from_half_extents(0.5, 0.5)?)?;
    /// let weld = world.create_joint(&WeldJointDef::new(wall, block).anchor(Position::ORIGIN))?;
    /// for _ in 0..60 {
    ///     world.step(1.0 / 60.0, 4);
    /// }
    /// // The weld carries the weight of the 1 kg block: 10 N.
    /// assert!((world.joint(weld)?.force().length() - 10.0).abs() < 0.1);
    /// # Ok::<(), Error>(())
    /// ```
    WeldJoint = sys::b2_weldJoint;
    /// A wheel with suspension: body B rotates freely, and slides on a spring along an axis of body A. Create one with
    /// [`WheelJointDef`](crate::WheelJointDef).
    Wheel
    ///
    /// # Examples
    /// ```
    /// # use box2d::*;
    /// # let mut world = World::new(&WorldDef::new())?;
    /// let chassis = world.create_body(&BodyDef::fixed())?;
    /// let wheel = world.spawn(&BodyDef::dynamic(), &ShapeDef::new(), Circle::new(0.4)?)?;
    /// let suspension = world.create_joint(&WheelJointDef::new(chassis, wheel).axis([0.0, 1.0]).spring(2.0, 0.7))?;
    /// for _ in 0..60 {
    ///     world.step(1.0 / 60.0, 4);
    /// }
    /// // The wheel hangs on a 2 Hz spring, which gravity stretches by g / ω².
    /// let sag = 10.0 / (2.0 * std::f32::consts::TAU).powi(2);
    /// assert!((world.joint(suspension)?.translation() + sag).abs() < 0.005);
    /// # Ok::<(), Error>(())
    /// ```
    WheelJoint = sys::b2_wheelJoint;
    /// Makes two hinges or sliders move together, as gears or a rack and pinion do. Create one with
    /// [`GearJointDef`](crate::GearJointDef).
    Gear
    ///
    /// # Examples
    /// ```
    /// # use box2d::*;
    /// # let mut world = World::new(&WorldDef::new())?;
    /// let frame = world.create_body(&BodyDef::fixed())?;
    /// let small = world.spawn(&BodyDef::dynamic(), &ShapeDef::new(), Circle::new(0.5)?)?;
    /// let large = world.spawn(&BodyDef::dynamic().position(Position::new(2.0, 0.0)), &ShapeDef::new(), Circle::new(1.5)?)?;
    /// let input = world.create_joint(&RevoluteJointDef::new(frame, small).motor(9.0, 1000.0))?;
    /// let output = world.create_joint(&RevoluteJointDef::new(frame, large))?;
    /// world.create_joint(&GearJointDef::new(input, output, 3.0))?;
    /// for _ in 0..60 {
    ///     world.step(1.0 / 60.0, 4);
    /// }
    /// // The large wheel has turned the other way, a third as far.
    /// assert!((world.joint(output)?.angle() + 3.0).abs() < 0.02);
    /// # Ok::<(), Error>(())
    /// ```
    GearJoint = 7;
    /// A rope from one body, over two wheels that are fixed in the world, to another. Create one with
    /// [`PulleyJointDef`](crate::PulleyJointDef).
    Pulley
    ///
    /// # Examples
    /// ```
    /// # use box2d::*;
    /// # let mut world = World::new(&WorldDef::new())?;
    /// let (left, right, cube) = (Position::new(-1.0, 0.0), Position::new(1.0, 0.0), Polygon::from_half_extents(0.5, 0.5)?);
    /// let light = world.spawn(&BodyDef::dynamic().position(left), &ShapeDef::new(), cube)?;
    /// let heavy = world.spawn(&BodyDef::dynamic().position(right), &ShapeDef::new().density(3.0), cube)?;
    /// let rope = PulleyJointDef::new(light, heavy).anchors(left, right);
    /// world.create_joint(&rope.over(Position::new(-1.0, 9.0), Position::new(1.0, 9.0)))?;
    /// for _ in 0..60 {
    ///     world.step(1.0 / 60.0, 4);
    /// }
    /// // 20 N move 4 kg, so the light one has risen by 2.5 m in a second.
    /// assert!((world.body(light)?.position().y - 2.5).abs() < 0.02);
    /// # Ok::<(), Error>(())
    /// ```
    PulleyJoint = 8;
    /// Friction between a body and the ground, for games that are seen from above. Create one with
    /// [`FrictionJointDef`](crate::FrictionJointDef).
    Friction
    ///
    /// # Examples
    /// ```
    /// # use box2d::*;
    /// # let mut world = World::new(&WorldDef::new().gravity(Vec2::ZERO))?;
    /// let ground = world.create_body(&BodyDef::fixed())?;
    /// let skidding = BodyDef::dynamic().linear_velocity([10.0, 2.0]);
    /// let tyre = world.spawn(&skidding, &ShapeDef::new(), Polygon::from_half_extents(0.5, 0.5)?)?;
    /// world.create_joint(&FrictionJointDef::new(ground, tyre).max_force(1.0).max_side_force(50.0))?;
    /// for _ in 0..60 {
    ///     world.step(1.0 / 60.0, 4);
    /// }
    /// // It has stopped sliding sideways, and 1 N has slowed its 1 kg a little.
    /// assert!((world.body(tyre)?.linear_velocity() - Vec2::new(9.0, 0.0)).length() < 0.1);
    /// # Ok::<(), Error>(())
    /// ```
    FrictionJoint = 9;
}
