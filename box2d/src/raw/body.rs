//! Calls on a body.

use super::handle::{Reader, Writer};
use super::{engine::Engine, geometry::RawGeometry};
use crate::base::{BodyKind, MassData, MotionLocks, Position, Rotation, Vec2, WorldTransform, limits::MAX_NAME_BYTES};
use box2d_sys::*;
use std::ffi::CStr;

reads!(Reader<'_, b2BodyId> {
    kind() -> BodyKind = b2Body_GetType;
    linear_velocity() -> Vec2 = b2Body_GetLinearVelocity;
    angular_velocity() -> f32 = b2Body_GetAngularVelocity;
    local_point_velocity(local_point: Vec2) -> Vec2 = b2Body_GetLocalPointVelocity;
    world_point_velocity(world_point: Position) -> Vec2 = b2Body_GetWorldPointVelocity;
    mass() -> f32 = b2Body_GetMass;
    rotational_inertia() -> f32 = b2Body_GetRotationalInertia;
    world_center() -> Position = b2Body_GetWorldCenter;
    mass_data() -> MassData = b2Body_GetMassData;
    linear_damping() -> f32 = b2Body_GetLinearDamping;
    angular_damping() -> f32 = b2Body_GetAngularDamping;
    gravity_scale() -> f32 = b2Body_GetGravityScale;
    is_awake() -> bool = b2Body_IsAwake;
    is_sleep_enabled() -> bool = b2Body_IsSleepEnabled;
    sleep_threshold() -> f32 = b2Body_GetSleepThreshold;
    is_enabled() -> bool = b2Body_IsEnabled;
    motion_locks() -> MotionLocks = b2Body_GetMotionLocks;
    is_bullet() -> bool = b2Body_IsBullet;
    is_contact_recycling_enabled() -> bool = b2Body_IsContactRecyclingEnabled;
    shape_count() -> i32 = b2Body_GetShapeCount;
    joint_count() -> i32 = b2Body_GetJointCount;
    reach() -> f32 = b2xGetReach;
    turning() -> b2xTurning = b2xGetTurning;
    allows_fast_rotation() -> bool = b2xAllowsFastRotation;
});

writes!(Writer<'_, b2BodyId> {
    destroy() = b2DestroyBody;
    set_kind(kind: BodyKind) = b2Body_SetType;
    set_transform(position: Position, rotation: Rotation) = b2Body_SetTransform;
    set_linear_velocity(linear_velocity: Vec2) = b2Body_SetLinearVelocity;
    set_angular_velocity(angular_velocity: f32) = b2Body_SetAngularVelocity;
    set_target_transform(target: WorldTransform, time_step: f32, wake: bool) = b2Body_SetTargetTransform;
    apply_force(force: Vec2, point: Position, wake: bool) = b2Body_ApplyForce;
    apply_force_to_center(force: Vec2, wake: bool) = b2Body_ApplyForceToCenter;
    apply_torque(torque: f32, wake: bool) = b2Body_ApplyTorque;
    clear_forces() = b2Body_ClearForces;
    apply_linear_impulse(impulse: Vec2, point: Position, wake: bool) = b2Body_ApplyLinearImpulse;
    apply_linear_impulse_to_center(impulse: Vec2, wake: bool) = b2Body_ApplyLinearImpulseToCenter;
    apply_angular_impulse(impulse: f32, wake: bool) = b2Body_ApplyAngularImpulse;
    widen_reach(reach: f32) = b2xWidenReach;
    set_mass_data(mass_data: MassData) = b2Body_SetMassData;
    apply_mass_from_shapes() = b2Body_ApplyMassFromShapes;
    set_linear_damping(linear_damping: f32) = b2Body_SetLinearDamping;
    set_angular_damping(angular_damping: f32) = b2Body_SetAngularDamping;
    set_gravity_scale(gravity_scale: f32) = b2Body_SetGravityScale;
    set_awake(awake: bool) = b2Body_SetAwake;
    wake_touching() = b2Body_WakeTouching;
    enable_sleep(enable_sleep: bool) = b2Body_EnableSleep;
    set_sleep_threshold(sleep_threshold: f32) = b2Body_SetSleepThreshold;
    disable() = b2Body_Disable;
    enable() = b2Body_Enable;
    set_motion_locks(locks: MotionLocks) = b2Body_SetMotionLocks;
    set_bullet(flag: bool) = b2Body_SetBullet;
    enable_contact_recycling(flag: bool) = b2Body_EnableContactRecycling;
    enable_contact_events(flag: bool) = b2Body_EnableContactEvents;
    enable_hit_events(flag: bool) = b2Body_EnableHitEvents;
    forget_joint_impulses() = b2xForgetJointImpulses;
    wake() = b2xWake;
    refresh_contacts(remeasure: bool) = b2xRefreshBodyContacts;
    drop_support_impulses(lost_mass: f32) = b2xDropSupportImpulses;
    override_pose(pose: WorldTransform) = b2xOverridePose;
});

lists!(Reader<'_, b2BodyId> {
    shapes -> b2ShapeId = b2Body_GetShapeCount, b2Body_GetShapes;
    joints -> b2JointId = b2Body_GetJointCount, b2Body_GetJoints;
    contacts -> b2ContactData = b2Body_GetContactCapacity, b2Body_GetContactData;
});

/// As much of a name as the engine keeps, and a zero byte.
fn terminated(name: &str) -> [u8; MAX_NAME_BYTES + 1] {
    let mut text = [0; MAX_NAME_BYTES + 1];
    text[..MAX_NAME_BYTES].iter_mut().zip(name.bytes()).for_each(|(to, from)| *to = from);
    text
}

impl Engine {
    #[inline]
    pub fn create_body(&mut self, mut def: b2BodyDef, name: &str) -> b2BodyId {
        let text = terminated(name);
        def.name = if name.is_empty() { std::ptr::null() } else { text.as_ptr().cast() };
        // SAFETY: the name outlives the call, and the rules in `raw` hold.
        unsafe { b2CreateBody(self.raw, &def) }
    }
}

impl<'a> Reader<'a, b2BodyId> {
    pub fn name(self) -> &'a str {
        // SAFETY: the engine keeps a terminated string in the body, which cannot change while it is borrowed.
        unsafe { CStr::from_ptr(b2Body_GetName(self.raw)) }.to_str().unwrap_or_default()
    }
}

impl Writer<'_, b2BodyId> {
    pub fn set_name(&mut self, name: &str) {
        // SAFETY: the text is terminated, and the engine copies it.
        unsafe { b2Body_SetName(self.raw, terminated(name).as_ptr().cast()) }
    }

    #[inline]
    pub fn create_shape(&mut self, def: &b2ShapeDef, geometry: &RawGeometry) -> b2ShapeId {
        // SAFETY: the rules in `raw` hold.
        unsafe {
            match geometry {
                RawGeometry::Circle(circle) => b2CreateCircleShape(self.raw, def, circle),
                RawGeometry::Capsule(capsule) => b2CreateCapsuleShape(self.raw, def, capsule),
                RawGeometry::Segment(segment) => b2CreateSegmentShape(self.raw, def, segment),
                RawGeometry::Polygon(polygon) => b2CreatePolygonShape(self.raw, def, polygon),
                RawGeometry::ChainSegment(link) => b2CreateChainSegmentShape(self.raw, def, link),
            }
        }
    }

    /// Each edge gets the material, the filter and the sensor switch of `edge`. An open chain's points include its ghosts.
    pub fn create_chain(&mut self, points: &[b2Vec2], closed: bool, edge: &b2ShapeDef) -> b2ChainId {
        // The engine's own list of materials is indexed wrongly, so it gets one and each edge keeps its own.
        let def = b2ChainDef {
            points: points.as_ptr(),
            count: points.len() as i32,
            materials: &edge.material,
            materialCount: 1,
            filter: edge.filter,
            isLoop: closed,
            enableSensorEvents: edge.enableSensorEvents,
            ..super::defaults::chain()
        };
        // SAFETY: the engine copies the two arrays, whose lengths are given, and the rules in `raw` hold.
        unsafe { b2CreateChain(self.raw, &def) }
    }
}
