use super::kind::{JointKind, JointMarker};
use super::ranges::check_spring;
use crate::check::{LOCAL, NON_NEGATIVE};
use crate::engine::Live;
use crate::error::OrPanic;
use crate::id::{AnyJoint, BodyId, JointId, RawId};
use crate::math::{Position, Transform, Vec2, WorldTransform};
use crate::world::World;
use box2d_sys::{self as sys, b2JointId};
use std::{fmt, ops::Deref};

pub type Raw = Live<b2JointId>;
pub type Getter<T> = unsafe extern "C" fn(b2JointId) -> T;
pub type Setter<T> = unsafe extern "C" fn(b2JointId, T);

/// A joint of the kind `K`, borrowed from its world: `Joint<&World, K>` reads, and `Joint<&mut World, K>` also changes.
///
/// A setter panics, before it changes anything, on a value that the joint's definition would refuse. One that really
/// changes anything but the tag wakes the two bodies.
#[derive(Clone, Copy)]
pub struct Joint<W, K = AnyJoint> {
    pub(super) world: W,
    pub(super) raw: Raw,
    pub(super) id: JointId<K>,
}

impl<W, K> fmt::Debug for Joint<W, K> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Joint").field("id", &self.id).finish_non_exhaustive()
    }
}

impl<W: Deref<Target = World>, K> Joint<W, K> {
    /// The joint's id.
    pub fn id(&self) -> JointId<K> {
        JointId::new(self.id.0)
    }

    /// The engine's id, for calls into `box2d-sys`.
    pub fn raw(&self) -> b2JointId {
        self.raw.0
    }

    /// The joint's kind.
    #[doc(alias = "b2Joint_GetType")]
    pub fn kind(&self) -> JointKind {
        JointKind::from_row(self.world.state.joints[self.id.0.index()].kind)
    }

    /// This view with the methods of the kind `T`, if the joint is of that kind.
    pub fn downcast<T: JointMarker>(self) -> Option<Joint<W, T>> {
        let matches = T::KIND.is_none_or(|kind| kind == self.kind());
        matches.then(|| Joint { id: JointId::new(self.id.0), raw: self.raw, world: self.world })
    }

    /// The number of your own that the joint carries.
    #[doc(alias = "b2Joint_GetUserData")]
    pub fn tag(&self) -> u64 {
        self.world.state.joints[self.id.0.index()].tag
    }

    /// The first body.
    #[doc(alias = "b2Joint_GetBodyA")]
    pub fn body_a(&self) -> BodyId {
        BodyId(self.world.state.bodies.key(self.raw.get(sys::b2Joint_GetBodyA).index()))
    }

    /// The second body.
    #[doc(alias = "b2Joint_GetBodyB")]
    pub fn body_b(&self) -> BodyId {
        BodyId(self.world.state.bodies.key(self.raw.get(sys::b2Joint_GetBodyB).index()))
    }

    /// The joint's frame on body A.
    #[doc(alias = "b2Joint_GetLocalFrameA")]
    pub fn local_frame_a(&self) -> Transform {
        Transform::from_raw(self.raw.get(sys::b2Joint_GetLocalFrameA))
    }

    /// The joint's frame on body B.
    #[doc(alias = "b2Joint_GetLocalFrameB")]
    pub fn local_frame_b(&self) -> Transform {
        Transform::from_raw(self.raw.get(sys::b2Joint_GetLocalFrameB))
    }

    /// Where body A's anchor is in the world.
    pub fn anchor_a(&self) -> Position {
        self.in_world(self.body_a(), self.local_frame_a()).position
    }

    /// Where body B's anchor is in the world.
    pub fn anchor_b(&self) -> Position {
        self.in_world(self.body_b(), self.local_frame_b()).position
    }

    /// Whether the two bodies collide with each other.
    #[doc(alias = "b2Joint_GetCollideConnected")]
    pub fn collide_connected(&self) -> bool {
        self.raw.get(sys::b2Joint_GetCollideConnected)
    }

    /// The force that the joint put on body B in the last step, in newtons, with its spring, limits and motor.
    #[doc(alias = "b2Joint_GetConstraintForce")]
    pub fn force(&self) -> Vec2 {
        let is_solved = self.raw.get(sys::b2xIsJointSolved);
        if is_solved { Vec2::from_raw(self.raw.get(sys::b2Joint_GetConstraintForce)) } else { Vec2::ZERO }
    }

    /// The torque that the joint put on body B about its anchor in the last step, in newton metres, with its spring,
    /// limits and motor.
    #[doc(alias = "b2Joint_GetConstraintTorque")]
    pub fn torque(&self) -> f32 {
        if self.raw.get(sys::b2xIsJointSolved) { self.raw.get(sys::b2Joint_GetConstraintTorque) } else { 0.0 }
    }

    /// How far the anchors are from where the joint allows, in metres.
    #[doc(alias = "b2Joint_GetLinearSeparation")]
    pub fn linear_separation(&self) -> f32 {
        // The engine's measures of separation overlook the rotations of the frames.
        let limits = match self.kind() {
            JointKind::Prismatic => self.limits_if_enabled::<super::PrismaticJoint>(),
            JointKind::Wheel => self.limits_if_enabled::<super::WheelJoint>(),
            _ => return self.raw.get(sys::b2Joint_GetLinearSeparation),
        };
        let offset = self.b_in_a().translation;
        Vec2::new(beyond(limits, offset.x), offset.y).length()
    }

    /// How far the frames are turned from what the joint allows, in radians.
    #[doc(alias = "b2WeldJoint_GetAngularHertz")]
    #[doc(alias = "b2Joint_GetAngularSeparation")]
    pub fn angular_separation(&self) -> f32 {
        let angle = self.b_in_a().rotation.radians();
        match self.kind() {
            JointKind::Revolute => beyond(self.limits_if_enabled::<super::RevoluteJoint>(), angle),
            JointKind::Prismatic => angle,
            JointKind::Weld if self.raw.get(sys::b2WeldJoint_GetAngularHertz) == 0.0 => angle,
            _ => 0.0,
        }
    }

    /// How stiffly the joint closes a gap: a frequency in hertz, and a damping ratio.
    #[doc(alias = "b2Joint_GetConstraintTuning")]
    pub fn constraint_tuning(&self) -> (f32, f32) {
        self.raw.get_pair(sys::b2Joint_GetConstraintTuning)
    }

    /// The force, in newtons, from which the joint shows in a step's events. `f32::MAX` is never.
    #[doc(alias = "b2Joint_GetForceThreshold")]
    pub fn force_threshold(&self) -> f32 {
        self.raw.get(sys::b2Joint_GetForceThreshold)
    }

    /// The torque, in newton metres, from which the joint shows in a step's events. `f32::MAX` is never.
    #[doc(alias = "b2Joint_GetTorqueThreshold")]
    pub fn torque_threshold(&self) -> f32 {
        self.raw.get(sys::b2Joint_GetTorqueThreshold)
    }

    /// How large debug drawing shows the joint.
    pub fn draw_scale(&self) -> f32 {
        self.raw.get(sys::b2xGetJointDrawScale)
    }

    fn in_world(&self, body: BodyId, frame: Transform) -> WorldTransform {
        let pose = WorldTransform::from_raw(self.world.state.bodies[body.0.index()].pose);
        WorldTransform::new(pose.transform_point(frame.translation), pose.rotation * frame.rotation)
    }

    pub(super) fn b_in_a(&self) -> Transform {
        let a = self.in_world(self.body_a(), self.local_frame_a());
        let b = self.in_world(self.body_b(), self.local_frame_b());
        Transform::new(a.inverse_transform_point(b.position), a.rotation.inverse() * b.rotation)
    }

    fn limits_if_enabled<T: super::ActuatedJoint>(&self) -> Option<(f32, f32)> {
        let joint = Joint { world: &*self.world, raw: self.raw, id: self.id() }.downcast::<T>()?;
        joint.are_limits_enabled().then(|| joint.limits())
    }
}

fn beyond(limits: Option<(f32, f32)>, value: f32) -> f32 {
    limits.map_or(0.0, |(lower, upper)| (value - value.clamp(lower, upper)).abs())
}

impl<K> Joint<&mut World, K> {
    /// Sets the number of your own that the joint carries.
    #[doc(alias = "b2Joint_SetUserData")]
    pub fn set_tag(&mut self, tag: u64) {
        self.world.state.joints[self.id.0.index()].tag = tag;
    }

    /// Moves the joint's frame on body A.
    #[doc(alias = "b2Joint_SetLocalFrameA")]
    #[track_caller]
    pub fn set_local_frame_a(&mut self, frame: Transform) {
        let frame = LOCAL.check_frame("local_frame_a", frame).or_panic().raw();
        self.change(Self::local_frame_a, |raw| raw.set(sys::b2Joint_SetLocalFrameA, frame));
    }

    /// Moves the joint's frame on body B.
    #[doc(alias = "b2Joint_SetLocalFrameB")]
    #[track_caller]
    pub fn set_local_frame_b(&mut self, frame: Transform) {
        let frame = LOCAL.check_frame("local_frame_b", frame).or_panic().raw();
        self.change(Self::local_frame_b, |raw| raw.set(sys::b2Joint_SetLocalFrameB, frame));
    }

    /// Sets whether the two bodies collide with each other.
    #[doc(alias = "b2Joint_SetCollideConnected")]
    pub fn set_collide_connected(&mut self, collide: bool) {
        self.change(Self::collide_connected, |raw| raw.set(sys::b2Joint_SetCollideConnected, collide));
    }

    /// Sets how stiffly the joint closes a gap.
    #[doc(alias = "b2Joint_SetConstraintTuning")]
    #[track_caller]
    pub fn set_constraint_tuning(&mut self, hertz: f32, damping_ratio: f32) {
        check_spring("constraint_tuning", (hertz, damping_ratio)).or_panic();
        self.change(Self::constraint_tuning, |raw| raw.set2(sys::b2Joint_SetConstraintTuning, hertz, damping_ratio));
    }

    /// Sets the force, in newtons, from which the joint shows in a step's events.
    #[doc(alias = "b2Joint_SetForceThreshold")]
    #[track_caller]
    pub fn set_force_threshold(&mut self, force: f32) {
        NON_NEGATIVE.expect("force_threshold", force);
        self.change(Self::force_threshold, |raw| raw.set(sys::b2Joint_SetForceThreshold, force));
    }

    /// Sets the torque, in newton metres, from which the joint shows in a step's events.
    #[doc(alias = "b2Joint_SetTorqueThreshold")]
    #[track_caller]
    pub fn set_torque_threshold(&mut self, torque: f32) {
        NON_NEGATIVE.expect("torque_threshold", torque);
        self.change(Self::torque_threshold, |raw| raw.set(sys::b2Joint_SetTorqueThreshold, torque));
    }

    /// Wakes both bodies.
    #[doc(alias = "b2Joint_WakeBodies")]
    pub fn wake_bodies(&mut self) {
        self.raw.set0(sys::b2Joint_WakeBodies);
    }

    /// Runs `write`, and wakes the bodies if `read` then tells of a difference.
    pub(super) fn change<T: PartialEq>(&mut self, read: impl Fn(&Self) -> T, write: impl FnOnce(&mut Raw)) {
        let before = read(self);
        write(&mut self.raw);
        if read(self) != before {
            self.raw.set0(sys::b2xDropIdleImpulses);
            self.wake_bodies();
            self.world.rouse_ends(self.raw);
        }
    }

    /// [`Self::change`], for two numbers with a setter each.
    pub(super) fn change_pair(&mut self, read: fn(&Self) -> (f32, f32), setters: [Setter<f32>; 2], values: (f32, f32)) {
        self.change(read, |raw| {
            raw.set(setters[0], values.0);
            raw.set(setters[1], values.1);
        });
    }
}
