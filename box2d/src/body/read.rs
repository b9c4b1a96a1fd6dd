use super::{Body, BodyKind, MotionLocks};
use crate::geometry::{Geometry, MassData};
use crate::id::{BodyId, ChainId, JointId, RawId, ShapeId};
use crate::math::{Aabb, Position, Rotation, Vec2, WorldTransform};
use crate::state::{BodyRow, ShapeRow};
use crate::{engine::Live, world::World};
use box2d_sys as sys;
use std::{ffi::CStr, fmt, ops::Deref};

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
        BodyId(self.world.state.bodies.key(self.raw.0.index()))
    }

    /// The engine's id; see [`World::raw`].
    pub fn raw(&self) -> sys::b2BodyId {
        self.raw.0
    }

    /// Your number for it.
    #[doc(alias = "b2Body_GetUserData")]
    pub fn tag(&self) -> u64 {
        self.row().tag
    }

    /// Its label for debug drawing.
    #[doc(alias = "b2Body_GetName")]
    #[allow(unsafe_code)]
    pub fn name(&self) -> &str {
        // SAFETY: the engine keeps a terminated string in the body, which cannot change while the view is borrowed.
        unsafe { CStr::from_ptr(self.raw.get(sys::b2Body_GetName)) }.to_str().unwrap_or_default()
    }

    /// What moves it.
    #[doc(alias = "b2Body_GetType")]
    pub fn kind(&self) -> BodyKind {
        BodyKind::from_raw(self.raw.get(sys::b2Body_GetType))
    }

    /// Its pose.
    #[doc(alias = "b2Body_GetTransform")]
    #[inline]
    pub fn transform(&self) -> WorldTransform {
        WorldTransform::from_raw(self.row().pose)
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
            WorldTransform::from_raw(row.previous).lerp(self.transform(), alpha.max(0.0))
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
        let velocity = self.raw.get(sys::b2Body_GetLinearVelocity);
        Vec2::new(finite(velocity.x), finite(velocity.y))
    }

    /// Its spin, in radians a second.
    #[doc(alias = "b2Body_GetAngularVelocity")]
    #[inline]
    pub fn angular_velocity(&self) -> f32 {
        finite(self.raw.get(sys::b2Body_GetAngularVelocity))
    }

    /// The velocity, in m/s, of the point of the body that is at `position`.
    #[doc(alias = "b2Body_GetWorldPointVelocity")]
    pub fn velocity_at(&self, position: Position) -> Vec2 {
        Vec2::from_raw(self.raw.get1(sys::b2Body_GetWorldPointVelocity, position.raw()))
    }

    /// The velocity, in m/s, of a point given in metres on the body.
    #[doc(alias = "b2Body_GetLocalPointVelocity")]
    pub fn velocity_at_local(&self, local: impl Into<Vec2>) -> Vec2 {
        Vec2::from_raw(self.raw.get1(sys::b2Body_GetLocalPointVelocity, local.into().raw()))
    }

    /// Its mass, in kilograms. Only a dynamic body has one.
    #[doc(alias = "b2Body_GetMass")]
    pub fn mass(&self) -> f32 {
        self.raw.get(sys::b2Body_GetMass)
    }

    /// Its rotational inertia about its centre of mass, in kg·m².
    #[doc(alias = "b2Body_GetRotationalInertia")]
    pub fn inertia(&self) -> f32 {
        self.raw.get(sys::b2Body_GetRotationalInertia)
    }

    /// Its mass, the centre of it on the body, and its inertia.
    #[doc(alias = "b2Body_GetMassData")]
    #[doc(alias = "b2Body_GetLocalCenter")]
    pub fn mass_data(&self) -> MassData {
        MassData::from_raw(self.raw.get(sys::b2Body_GetMassData))
    }

    /// Where its centre of mass is.
    #[doc(alias = "b2Body_GetWorldCenter")]
    pub fn center_of_mass(&self) -> Position {
        Position::from_raw(self.raw.get(sys::b2Body_GetWorldCenter))
    }

    /// The ways in which it may not move.
    #[doc(alias = "b2Body_GetMotionLocks")]
    pub fn motion_locks(&self) -> MotionLocks {
        let raw = self.raw.get(sys::b2Body_GetMotionLocks);
        MotionLocks { x: raw.linearX, y: raw.linearY, rotation: raw.angularZ }
    }

    /// The rate at which it loses speed, in 1/s.
    #[doc(alias = "b2Body_GetLinearDamping")]
    pub fn linear_damping(&self) -> f32 {
        self.raw.get(sys::b2Body_GetLinearDamping)
    }

    /// The rate at which it loses spin, in 1/s.
    #[doc(alias = "b2Body_GetAngularDamping")]
    pub fn angular_damping(&self) -> f32 {
        self.raw.get(sys::b2Body_GetAngularDamping)
    }

    /// The factor on uniform gravity and on gravity fields.
    #[doc(alias = "b2Body_GetGravityScale")]
    pub fn gravity_scale(&self) -> f32 {
        self.raw.get(sys::b2Body_GetGravityScale)
    }

    /// The speed below which it counts as at rest, in m/s.
    #[doc(alias = "b2Body_GetSleepThreshold")]
    pub fn sleep_threshold(&self) -> f32 {
        self.raw.get(sys::b2Body_GetSleepThreshold)
    }

    /// Whether the next step will simulate it. A fixed or disabled body is never awake.
    #[doc(alias = "b2Body_IsAwake")]
    pub fn is_awake(&self) -> bool {
        self.raw.get(sys::b2Body_IsAwake)
    }

    /// Whether it may fall asleep.
    #[doc(alias = "b2Body_IsSleepEnabled")]
    pub fn is_sleep_enabled(&self) -> bool {
        self.raw.get(sys::b2Body_IsSleepEnabled)
    }

    /// Whether it is part of the simulation.
    #[doc(alias = "b2Body_IsEnabled")]
    pub fn is_enabled(&self) -> bool {
        self.raw.get(sys::b2Body_IsEnabled)
    }

    /// Whether it is kept from passing through moving bodies.
    #[doc(alias = "b2Body_IsBullet")]
    pub fn is_bullet(&self) -> bool {
        self.raw.get(sys::b2Body_IsBullet)
    }

    /// Whether it may turn more than an eighth of a turn in a step.
    pub fn is_fast_rotation_enabled(&self) -> bool {
        self.raw.get(sys::b2xAllowsFastRotation)
    }

    /// Whether its contacts are reused while they barely move.
    #[doc(alias = "b2Body_IsContactRecyclingEnabled")]
    pub fn is_contact_recycling_enabled(&self) -> bool {
        self.raw.get(sys::b2Body_IsContactRecyclingEnabled)
    }

    /// Its shapes, those of its chains included, oldest first.
    #[doc(alias = "b2Body_GetShapes", alias = "b2Body_GetShapeCount")]
    pub fn shapes(&self) -> Vec<ShapeId> {
        self.raw_shapes().map(|shape| self.world.state.shape_id(shape.0)).collect()
    }

    /// Its chains, oldest first.
    pub fn chains(&self) -> Vec<ChainId> {
        let state = &self.world.state;
        let links = self.raw_shapes().filter(|shape| state.shapes[shape.0.index()].has(ShapeRow::IN_CHAIN));
        let mut chains: Vec<_> =
            links.map(|link| ChainId(state.chains.key(link.get(sys::b2Shape_GetParentChain).index()))).collect();
        chains.dedup();
        chains
    }

    /// The joints attached to it, oldest first.
    #[doc(alias("b2Body_GetJointCount", "b2Body_GetJoints"))]
    pub fn joints(&self) -> Vec<JointId> {
        let joints = self.raw.list(sys::b2Body_GetJointCount, sys::b2Body_GetJoints, Vec::new());
        joints.iter().rev().map(|joint| JointId::new(self.world.state.joints.key(joint.index()))).collect()
    }

    /// The tight box around its shapes, in metres from `origin`, unless it has none.
    #[doc(alias = "b2Body_ComputeAABB")]
    pub fn bounds(&self, origin: Position) -> Option<Aabb> {
        let pose = self.transform().relative_to(origin);
        self.raw_shapes().map(|shape| Geometry::of(shape).bounds(pose)).reduce(Aabb::union)
    }

    pub(crate) fn raw_shapes(&self) -> impl Iterator<Item = Live<sys::b2ShapeId>> + use<W> {
        self.raw.list(sys::b2Body_GetShapeCount, sys::b2Body_GetShapes, Vec::new()).into_iter().rev().map(Live)
    }

    #[inline]
    fn row(&self) -> &BodyRow {
        &self.world.state.bodies[self.raw.0.index()]
    }
}

impl<W: Deref<Target = World>> fmt::Debug for Body<W> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Body").field("id", &self.id()).field("position", &self.position()).finish_non_exhaustive()
    }
}
