use super::{Body, BodyDef};
use crate::base::{Aabb, BodyId, ChainId, JointId, MassData, Position, Rotation, ShapeId, Vec2, WorldTransform};
use crate::base::{BodyKind, MotionLocks};
use crate::raw::{BodyRow, c};
use crate::{world::World, world::shape::Shape};
use std::{fmt, ops::Deref};

/// An enormous impulse can overflow a velocity, which a setter would then refuse.
#[inline]
fn finite(value: f32) -> f32 {
    if value.is_finite() {
        value
    } else if value.is_nan() {
        0.0
    } else {
        f32::MAX.copysign(value)
    }
}

impl<W: Deref<Target = World>> Body<W> {
    /// The body's id.
    pub fn id(&self) -> BodyId {
        self.id
    }

    /// The engine's id for the body, for calling the C API directly. See [`World::raw`] for what is allowed.
    pub fn raw(&self) -> c::b2BodyId {
        self.reader().c_id()
    }

    /// The body's tag: a number of yours, such as an entity id, that events carry.
    #[doc(alias = "b2Body_GetUserData")]
    pub fn tag(&self) -> u64 {
        self.row().tag
    }

    /// The body's name in debug drawing.
    #[doc(alias = "b2Body_GetName")]
    pub fn name(&self) -> &str {
        self.reader().name()
    }

    /// Whether the body is fixed, kinematic or dynamic.
    #[doc(alias = "b2Body_GetType")]
    pub fn kind(&self) -> BodyKind {
        self.reader().kind()
    }

    /// The body's current position and rotation. For drawing between steps, see [`interpolated`](Self::interpolated).
    #[doc(alias = "b2Body_GetTransform")]
    #[inline]
    pub fn transform(&self) -> WorldTransform {
        self.row().pose()
    }

    /// The position of the body's origin in the world, in metres.
    #[doc(alias = "b2Body_GetPosition")]
    #[inline]
    pub fn position(&self) -> Position {
        self.transform().position
    }

    /// The body's rotation in the world.
    #[doc(alias = "b2Body_GetRotation")]
    #[inline]
    pub fn rotation(&self) -> Rotation {
        self.transform().rotation
    }

    /// The position and rotation at which to draw the body, blended between the start (`alpha` = 0) and the end
    /// (`alpha` = 1) of the last step. The centre of mass moves in a line, and the body turns about it. A body that is
    /// new, asleep or just teleported is drawn where it is.
    #[inline]
    pub fn interpolated(&self, alpha: f32) -> WorldTransform {
        let row = self.row();
        match row.moved_at == self.world.state.tick && alpha < 1.0 {
            true if alpha <= 0.0 => row.previous(),
            true => self.in_between(row.previous(), row.pose(), alpha),
            false => self.transform(),
        }
    }

    #[inline]
    fn in_between(&self, from: WorldTransform, to: WorldTransform, alpha: f32) -> WorldTransform {
        let position = from.position.lerp(to.position, alpha);
        if from.rotation == to.rotation {
            return WorldTransform::new(position, to.rotation);
        }
        let turning = self.reader().turning();
        let rotation = from.rotation.turned_towards(to.rotation, turning.angle, alpha);
        let center = Vec2::from_raw(turning.localCenter);
        if center == Vec2::ZERO {
            return WorldTransform::new(position, rotation);
        }
        let arm = (from.rotation * center).lerp(to.rotation * center, alpha);
        WorldTransform::new(position + (arm - rotation * center), rotation)
    }

    /// Converts a point in the body's local coordinates, in metres, to a world position.
    #[doc(alias = "b2Body_GetWorldPoint")]
    pub fn world_point(&self, local: impl Into<Vec2>) -> Position {
        self.transform().transform_point(local)
    }

    /// Converts a world position to a point in the body's local coordinates, in metres.
    #[doc(alias = "b2Body_GetLocalPoint")]
    pub fn local_point(&self, position: Position) -> Vec2 {
        self.transform().inverse_transform_point(position)
    }

    /// Rotates a vector from the body's local axes to the world's axes.
    #[doc(alias = "b2Body_GetWorldVector")]
    pub fn world_vector(&self, local: impl Into<Vec2>) -> Vec2 {
        self.rotation() * local.into()
    }

    /// Rotates a vector from the world's axes to the body's local axes.
    #[doc(alias = "b2Body_GetLocalVector")]
    pub fn local_vector(&self, vector: impl Into<Vec2>) -> Vec2 {
        self.rotation().inverse() * vector.into()
    }

    /// The velocity of the body's centre of mass, in m/s.
    #[doc(alias = "b2Body_GetLinearVelocity")]
    #[inline]
    pub fn linear_velocity(&self) -> Vec2 {
        let velocity = match self.kept_velocity() {
            Some(kept) => self.kept_velocity_at(kept, self.mass_data().center),
            None => self.reader().linear_velocity(),
        };
        Vec2::new(finite(velocity.x), finite(velocity.y))
    }

    /// The body's angular velocity, in radians a second, counter-clockwise.
    #[doc(alias = "b2Body_GetAngularVelocity")]
    #[inline]
    pub fn angular_velocity(&self) -> f32 {
        self.kept_velocity().map_or_else(|| finite(self.reader().angular_velocity()), |kept| kept.angular)
    }

    /// The velocity, in m/s, of the point of the body that is at the world position `position`.
    #[doc(alias = "b2Body_GetWorldPointVelocity")]
    pub fn velocity_at(&self, position: Position) -> Vec2 {
        match self.kept_velocity() {
            Some(kept) => self.kept_velocity_at(kept, self.local_point(position)),
            None => self.reader().world_point_velocity(position),
        }
    }

    /// The velocity in the world, in m/s, of a point given in the body's local coordinates.
    #[doc(alias = "b2Body_GetLocalPointVelocity")]
    pub fn velocity_at_local(&self, local: impl Into<Vec2>) -> Vec2 {
        match self.kept_velocity() {
            Some(kept) => self.kept_velocity_at(kept, local.into()),
            None => self.reader().local_point_velocity(local.into()),
        }
    }

    /// The body's mass, in kilograms. Only a dynamic body has mass.
    #[doc(alias = "b2Body_GetMass")]
    pub fn mass(&self) -> f32 {
        self.reader().mass()
    }

    /// The body's rotational inertia about its centre of mass, in kg·m².
    #[doc(alias = "b2Body_GetRotationalInertia")]
    pub fn inertia(&self) -> f32 {
        self.reader().rotational_inertia()
    }

    /// The body's mass, centre of mass in local coordinates, and rotational inertia.
    #[doc(alias = "b2Body_GetMassData")]
    #[doc(alias = "b2Body_GetLocalCenter")]
    pub fn mass_data(&self) -> MassData {
        self.reader().mass_data()
    }

    /// The position of the body's centre of mass in the world.
    #[doc(alias = "b2Body_GetWorldCenter")]
    pub fn center_of_mass(&self) -> Position {
        self.reader().world_center()
    }

    /// The axes along which the body may not move, and whether it may not rotate.
    #[doc(alias = "b2Body_GetMotionLocks")]
    pub fn motion_locks(&self) -> MotionLocks {
        self.reader().motion_locks()
    }

    /// The rate at which the body loses linear velocity, in 1/s.
    #[doc(alias = "b2Body_GetLinearDamping")]
    pub fn linear_damping(&self) -> f32 {
        self.reader().linear_damping()
    }

    /// The rate at which the body loses angular velocity, in 1/s.
    #[doc(alias = "b2Body_GetAngularDamping")]
    pub fn angular_damping(&self) -> f32 {
        self.reader().angular_damping()
    }

    /// The factor by which uniform gravity and gravity fields are multiplied for this body.
    #[doc(alias = "b2Body_GetGravityScale")]
    pub fn gravity_scale(&self) -> f32 {
        self.reader().gravity_scale()
    }

    /// The speed below which the body counts as at rest and may fall asleep, in m/s.
    #[doc(alias = "b2Body_GetSleepThreshold")]
    pub fn sleep_threshold(&self) -> f32 {
        self.reader().sleep_threshold()
    }

    /// Whether the body is awake, so that the next step will simulate it. A fixed or disabled body is never awake.
    #[doc(alias = "b2Body_IsAwake")]
    pub fn is_awake(&self) -> bool {
        self.reader().is_awake()
    }

    /// Whether the body may fall asleep.
    #[doc(alias = "b2Body_IsSleepEnabled")]
    pub fn is_sleep_enabled(&self) -> bool {
        self.reader().is_sleep_enabled()
    }

    /// Whether the body is part of the simulation.
    #[doc(alias = "b2Body_IsEnabled")]
    pub fn is_enabled(&self) -> bool {
        self.reader().is_enabled()
    }

    /// Whether the body is a [bullet](crate::BodyDef::bullet), which is kept from passing through moving bodies.
    #[doc(alias = "b2Body_IsBullet")]
    pub fn is_bullet(&self) -> bool {
        self.reader().is_bullet()
    }

    /// Whether the body may rotate more than an eighth of a turn in one step.
    pub fn is_fast_rotation_enabled(&self) -> bool {
        self.reader().allows_fast_rotation()
    }

    /// Whether the body's contacts are reused while its shapes barely move.
    #[doc(alias = "b2Body_IsContactRecyclingEnabled")]
    pub fn is_contact_recycling_enabled(&self) -> bool {
        self.reader().is_contact_recycling_enabled()
    }

    /// A definition that creates a body like this one as it is now, with its pose, velocities, options, name and tag.
    ///
    /// A definition holds no shapes, joints, [role](Self::role) or [mass set by hand](Body::set_mass_data). Its linear
    /// velocity is that of the centre of mass, which a new body has at its origin until it gets shapes. To copy a body
    /// that spins, set the velocity again after adding them.
    ///
    /// # Examples
    /// ```
    /// # use box2d::*;
    /// # let mut world = World::new(&WorldDef::new())?;
    /// let shot = world.create_body(&BodyDef::dynamic().bullet(true).tag(7))?;
    /// let twin = world.create_body(&world.body(shot)?.def().tag(8))?;
    /// assert!(world.body(twin)?.is_bullet());
    /// # Ok::<(), Error>(())
    /// ```
    pub fn def(&self) -> BodyDef {
        BodyDef {
            kind: self.kind(),
            position: self.position(),
            rotation: self.rotation(),
            linear_velocity: self.linear_velocity(),
            angular_velocity: self.angular_velocity(),
            linear_damping: self.linear_damping(),
            angular_damping: self.angular_damping(),
            gravity_scale: self.gravity_scale(),
            sleep_threshold: self.sleep_threshold(),
            motion_locks: self.motion_locks(),
            sleep: self.is_sleep_enabled(),
            awake: self.is_awake() || self.kind() == BodyKind::Fixed || !self.is_enabled(),
            bullet: self.is_bullet(),
            enabled: self.is_enabled(),
            fast_rotation: self.is_fast_rotation_enabled(),
            contact_recycling: self.is_contact_recycling_enabled(),
            name: self.name().to_owned(),
            tag: self.tag(),
        }
    }

    /// The ids of the body's shapes, oldest first, including the edges of its chains.
    #[doc(alias = "b2Body_GetShapes", alias = "b2Body_GetShapeCount")]
    pub fn shapes(&self) -> Vec<ShapeId> {
        self.shape_ids().collect()
    }

    /// The ids of the body's chains, oldest first.
    pub fn chains(&self) -> Vec<ChainId> {
        let mut chains: Vec<_> = self.shape_ids().filter_map(|id| Shape { world: &*self.world, id }.chain()).collect();
        chains.dedup();
        chains
    }

    /// The ids of the joints attached to the body, oldest first.
    #[doc(alias("b2Body_GetJointCount", "b2Body_GetJoints"))]
    pub fn joints(&self) -> Vec<JointId> {
        self.reader().joints(Vec::new()).into_iter().rev().map(|joint| self.world.state.joint_id(joint)).collect()
    }

    /// The number of the body's shapes, with the edges of its chains.
    #[doc(alias = "b2Body_GetShapeCount")]
    pub fn shape_count(&self) -> usize {
        self.reader().shape_count() as usize
    }

    /// A distance from the centre of mass, in metres, within which all the body's shapes lie. It may be three times too
    /// great, but takes no time by their number unless the body is fixed or has a chain.
    pub fn reach(&self) -> f32 {
        match self.reader().reach() {
            0.0 => self.shape_ids().map(|it| self.world.reach_of(it, self.mass_data().center)).fold(0.0, f32::max),
            reach => reach,
        }
    }

    /// If it is a part of a soft body, the part to push in order to move all of that: its core, or else this one.
    pub fn soft_core(&self) -> Option<BodyId> {
        self.world.state.soft_row(self.id).map(|row| BodyId::from_bits(row.core).unwrap_or(self.id))
    }

    /// The tight bounding box of the body's shapes, in metres from `origin`, or `None` if the body has no shapes.
    #[doc(alias = "b2Body_ComputeAABB")]
    pub fn bounds(&self, origin: Position) -> Option<Aabb> {
        let pose = self.transform().relative_to(origin);
        self.shape_ids().map(|shape| self.world.geometry_of(shape).bounds(pose)).reduce(Aabb::union)
    }

    pub(in crate::world) fn shape_ids(&self) -> impl Iterator<Item = ShapeId> {
        self.reader().shapes(Vec::new()).into_iter().rev().map(|shape| self.world.state.shape_id(shape))
    }

    #[inline]
    fn row(&self) -> &BodyRow {
        &self.world.state.bodies[self.id.0.index()]
    }
}

impl<W: Deref<Target = World>> fmt::Debug for Body<W> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Body").field("id", &self.id()).field("position", &self.position()).finish_non_exhaustive()
    }
}
