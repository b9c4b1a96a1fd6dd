use super::Body;
use crate::base::{Aabb, BodyId, ChainId, JointId, MassData, Position, Rotation, ShapeId, Vec2, WorldTransform};
use crate::base::{BodyKind, MotionLocks};
use crate::raw::{BodyRow, c};
use crate::world::World;
use crate::world::shape::Shape;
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
    /// Its id.
    pub fn id(&self) -> BodyId {
        self.id
    }

    /// The engine's id; see [`World::raw`].
    pub fn raw(&self) -> c::b2BodyId {
        self.reader().c_id()
    }

    /// Your number for it.
    #[doc(alias = "b2Body_GetUserData")]
    pub fn tag(&self) -> u64 {
        self.row().tag
    }

    /// Its label for debug drawing.
    #[doc(alias = "b2Body_GetName")]
    pub fn name(&self) -> &str {
        self.reader().name()
    }

    /// What moves it.
    #[doc(alias = "b2Body_GetType")]
    pub fn kind(&self) -> BodyKind {
        self.reader().kind()
    }

    /// Its pose.
    #[doc(alias = "b2Body_GetTransform")]
    #[inline]
    pub fn transform(&self) -> WorldTransform {
        self.row().pose()
    }

    /// Where its origin is.
    #[doc(alias = "b2Body_GetPosition")]
    #[inline]
    pub fn position(&self) -> Position {
        self.transform().position
    }

    /// How it is turned.
    #[doc(alias = "b2Body_GetRotation")]
    #[inline]
    pub fn rotation(&self) -> Rotation {
        self.transform().rotation
    }

    /// The pose to draw: `alpha` of the way, from 0 to 1, through the last step. A body that is new, asleep or just
    /// teleported is drawn where it is.
    pub fn interpolated(&self, alpha: f32) -> WorldTransform {
        let row = self.row();
        if row.moved_at == self.world.state.tick && alpha < 1.0 {
            row.previous().lerp(self.transform(), alpha.max(0.0))
        } else {
            self.transform()
        }
    }

    /// A point of the body, in metres, in the world.
    #[doc(alias = "b2Body_GetWorldPoint")]
    pub fn world_point(&self, local: impl Into<Vec2>) -> Position {
        self.transform().transform_point(local)
    }

    /// A place in the world, in metres from the body's origin along its axes.
    #[doc(alias = "b2Body_GetLocalPoint")]
    pub fn local_point(&self, position: Position) -> Vec2 {
        self.transform().inverse_transform_point(position)
    }

    /// A direction along the body's axes, along the world's.
    #[doc(alias = "b2Body_GetWorldVector")]
    pub fn world_vector(&self, local: impl Into<Vec2>) -> Vec2 {
        self.rotation() * local.into()
    }

    /// A direction along the world's axes, along the body's.
    #[doc(alias = "b2Body_GetLocalVector")]
    pub fn local_vector(&self, vector: impl Into<Vec2>) -> Vec2 {
        self.rotation().inverse() * vector.into()
    }

    /// The velocity of its centre of mass, in m/s.
    #[doc(alias = "b2Body_GetLinearVelocity")]
    #[inline]
    pub fn linear_velocity(&self) -> Vec2 {
        let velocity = self.reader().linear_velocity();
        Vec2::new(finite(velocity.x), finite(velocity.y))
    }

    /// Its spin, in radians a second.
    #[doc(alias = "b2Body_GetAngularVelocity")]
    #[inline]
    pub fn angular_velocity(&self) -> f32 {
        finite(self.reader().angular_velocity())
    }

    /// The velocity, in m/s, of the point of the body that is at `position`.
    #[doc(alias = "b2Body_GetWorldPointVelocity")]
    pub fn velocity_at(&self, position: Position) -> Vec2 {
        self.reader().world_point_velocity(position)
    }

    /// The velocity, in m/s, of a point given in metres on the body.
    #[doc(alias = "b2Body_GetLocalPointVelocity")]
    pub fn velocity_at_local(&self, local: impl Into<Vec2>) -> Vec2 {
        self.reader().local_point_velocity(local.into())
    }

    /// Its mass, in kilograms. Only a dynamic body has one.
    #[doc(alias = "b2Body_GetMass")]
    pub fn mass(&self) -> f32 {
        self.reader().mass()
    }

    /// Its rotational inertia about its centre of mass, in kg·m².
    #[doc(alias = "b2Body_GetRotationalInertia")]
    pub fn inertia(&self) -> f32 {
        self.reader().rotational_inertia()
    }

    /// Its mass, the centre of it on the body, and its inertia.
    #[doc(alias = "b2Body_GetMassData")]
    #[doc(alias = "b2Body_GetLocalCenter")]
    pub fn mass_data(&self) -> MassData {
        self.reader().mass_data()
    }

    /// Where its centre of mass is.
    #[doc(alias = "b2Body_GetWorldCenter")]
    pub fn center_of_mass(&self) -> Position {
        self.reader().world_center()
    }

    /// The ways in which it may not move.
    #[doc(alias = "b2Body_GetMotionLocks")]
    pub fn motion_locks(&self) -> MotionLocks {
        self.reader().motion_locks()
    }

    /// The rate at which it loses speed, in 1/s.
    #[doc(alias = "b2Body_GetLinearDamping")]
    pub fn linear_damping(&self) -> f32 {
        self.reader().linear_damping()
    }

    /// The rate at which it loses spin, in 1/s.
    #[doc(alias = "b2Body_GetAngularDamping")]
    pub fn angular_damping(&self) -> f32 {
        self.reader().angular_damping()
    }

    /// The factor on uniform gravity and on gravity fields.
    #[doc(alias = "b2Body_GetGravityScale")]
    pub fn gravity_scale(&self) -> f32 {
        self.reader().gravity_scale()
    }

    /// The speed below which it counts as at rest, in m/s.
    #[doc(alias = "b2Body_GetSleepThreshold")]
    pub fn sleep_threshold(&self) -> f32 {
        self.reader().sleep_threshold()
    }

    /// Whether the next step will simulate it. A fixed or disabled body is never awake.
    #[doc(alias = "b2Body_IsAwake")]
    pub fn is_awake(&self) -> bool {
        self.reader().is_awake()
    }

    /// Whether it may fall asleep.
    #[doc(alias = "b2Body_IsSleepEnabled")]
    pub fn is_sleep_enabled(&self) -> bool {
        self.reader().is_sleep_enabled()
    }

    /// Whether it is part of the simulation.
    #[doc(alias = "b2Body_IsEnabled")]
    pub fn is_enabled(&self) -> bool {
        self.reader().is_enabled()
    }

    /// Whether it is kept from passing through moving bodies.
    #[doc(alias = "b2Body_IsBullet")]
    pub fn is_bullet(&self) -> bool {
        self.reader().is_bullet()
    }

    /// Whether it may turn more than an eighth of a turn in a step.
    pub fn is_fast_rotation_enabled(&self) -> bool {
        self.reader().allows_fast_rotation()
    }

    /// Whether its contacts are reused while they barely move.
    #[doc(alias = "b2Body_IsContactRecyclingEnabled")]
    pub fn is_contact_recycling_enabled(&self) -> bool {
        self.reader().is_contact_recycling_enabled()
    }

    /// Its shapes, those of its chains included, oldest first.
    #[doc(alias = "b2Body_GetShapes", alias = "b2Body_GetShapeCount")]
    pub fn shapes(&self) -> Vec<ShapeId> {
        self.shape_ids().collect()
    }

    /// Its chains, oldest first.
    pub fn chains(&self) -> Vec<ChainId> {
        let mut chains: Vec<_> = self.shape_ids().filter_map(|id| Shape { world: &*self.world, id }.chain()).collect();
        chains.dedup();
        chains
    }

    /// The joints attached to it, oldest first.
    #[doc(alias("b2Body_GetJointCount", "b2Body_GetJoints"))]
    pub fn joints(&self) -> Vec<JointId> {
        self.reader().joints(Vec::new()).into_iter().rev().map(|joint| self.world.state.joint_id(joint)).collect()
    }

    /// The tight box around its shapes, in metres from `origin`, unless it has none.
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
