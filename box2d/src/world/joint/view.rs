use super::settings::Spring;
use crate::base::check::{LOCAL, NON_NEGATIVE};
use crate::base::{
    AnyJoint, BodyId, GearJoint, JointId, JointKind, JointMarker, OrPanic, Position, PulleyJoint, RevoluteJoint,
    Transform, Vec2, WorldTransform,
};
use crate::raw::{Reader, Writer, c};
use crate::world::World;
use std::{fmt, ops::Deref};

/// A view of a joint of the kind `K`: `Joint<&World, K>` reads it, and `Joint<&mut World, K>` also changes it.
///
/// Get one from [`World::joint`] or [`World::joint_mut`]. A setter panics, before it changes anything, on a value that
/// [`World::create_joint`] would refuse. A setter that changes any value but the tag wakes the two bodies.
#[derive(Clone, Copy)]
pub struct Joint<W, K = AnyJoint> {
    pub(super) world: W,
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

    /// The engine's id for the joint, for calling the C API directly. See [`World::raw`] for what is allowed.
    pub fn raw(&self) -> c::b2JointId {
        self.reader().c_id()
    }

    /// The joint's kind.
    #[doc(alias = "b2Joint_GetType")]
    pub fn kind(&self) -> JointKind {
        JointKind::from_row(self.world.state.joints[self.id.0.index()].kind)
    }

    /// Converts this view to one with the methods of the kind `T`, or returns `None` if the joint is of another kind.
    pub fn downcast<T: JointMarker>(self) -> Option<Joint<W, T>> {
        let matches = T::KIND.is_none_or(|kind| kind == self.kind());
        matches.then(|| Joint { id: JointId::new(self.id.0), world: self.world })
    }

    /// The joint's tag: a number of yours, such as an entity id, that events carry.
    #[doc(alias = "b2Joint_GetUserData")]
    pub fn tag(&self) -> u64 {
        self.world.state.joints[self.id.0.index()].tag
    }

    /// The id of body A, the first of the joint's two bodies.
    #[doc(alias = "b2Joint_GetBodyA")]
    pub fn body_a(&self) -> BodyId {
        self.world.state.body_id(self.reader().body_a())
    }

    /// The id of body B, the second of the joint's two bodies.
    #[doc(alias = "b2Joint_GetBodyB")]
    pub fn body_b(&self) -> BodyId {
        self.world.state.body_id(self.reader().body_b())
    }

    /// The joint's frame (anchor and rotation) in body A's local coordinates.
    #[doc(alias = "b2Joint_GetLocalFrameA")]
    pub fn local_frame_a(&self) -> Transform {
        self.reader().local_frame_a()
    }

    /// The joint's frame (anchor and rotation) in body B's local coordinates.
    #[doc(alias = "b2Joint_GetLocalFrameB")]
    pub fn local_frame_b(&self) -> Transform {
        self.reader().local_frame_b()
    }

    /// The world position of the anchor on body A.
    pub fn anchor_a(&self) -> Position {
        self.in_world(self.body_a(), self.local_frame_a()).position
    }

    /// The world position of the anchor on body B.
    pub fn anchor_b(&self) -> Position {
        self.in_world(self.body_b(), self.local_frame_b()).position
    }

    /// Whether the two bodies collide with each other.
    #[doc(alias = "b2Joint_GetCollideConnected")]
    pub fn collide_connected(&self) -> bool {
        self.reader().collide_connected()
    }

    /// The force that the joint applied to body B in the last step, in newtons, including that of its spring, limits
    /// and motor.
    #[doc(alias = "b2Joint_GetConstraintForce")]
    pub fn force(&self) -> Vec2 {
        match self.kind() {
            JointKind::Gear => self.as_kind::<GearJoint>().loads().0,
            JointKind::Pulley => self.as_kind::<PulleyJoint>().pull(),
            JointKind::Friction if self.extras().is_tyre() => {
                self.in_world(self.body_b(), self.local_frame_b()).rotation * self.stored_force()
            }
            _ => self.stored_force(),
        }
    }

    /// The torque that the joint applied to body B about its anchor in the last step, in newton metres, including that
    /// of its spring, limits and motor.
    #[doc(alias = "b2Joint_GetConstraintTorque")]
    pub fn torque(&self) -> f32 {
        match self.kind() {
            JointKind::Gear => self.as_kind::<GearJoint>().loads().1,
            _ if self.reader().is_solved() => self.reader().constraint_torque(),
            _ => 0.0,
        }
    }

    /// The joint's position error: how far the anchors are from where the joint allows, in metres.
    #[doc(alias = "b2Joint_GetLinearSeparation")]
    pub fn linear_separation(&self) -> f32 {
        self.reader().linear_separation()
    }

    /// The joint's angle error: how far the frames are rotated from what the joint allows, in radians. For prismatic
    /// and weld joints it can be negative.
    #[doc(alias = "b2WeldJoint_GetAngularHertz")]
    #[doc(alias = "b2Joint_GetAngularSeparation")]
    pub fn angular_separation(&self) -> f32 {
        let angle = self.b_in_a().rotation.radians();
        match self.kind() {
            JointKind::Revolute => {
                beyond(self.limits_if_enabled::<RevoluteJoint>(), self.as_kind::<RevoluteJoint>().angle())
            }
            JointKind::Prismatic => angle,
            JointKind::Weld if self.reader().weld_angular_hertz() == 0.0 => angle,
            _ => 0.0,
        }
    }

    /// How the joint [gives under a load](crate::JointDefOf::constraint_tuning): a frequency in hertz, and a damping
    /// ratio.
    #[doc(alias = "b2Joint_GetConstraintTuning")]
    pub fn constraint_tuning(&self) -> (f32, f32) {
        self.reader().constraint_tuning()
    }

    /// The force, in newtons, from which the joint reports a [`JointEvent`](crate::JointEvent). `f32::MAX` means never.
    #[doc(alias = "b2Joint_GetForceThreshold")]
    pub fn force_threshold(&self) -> f32 {
        self.reader().force_threshold()
    }

    /// The torque, in newton metres, from which the joint reports a [`JointEvent`](crate::JointEvent). `f32::MAX` means
    /// never.
    #[doc(alias = "b2Joint_GetTorqueThreshold")]
    pub fn torque_threshold(&self) -> f32 {
        self.reader().torque_threshold()
    }

    /// The scale of the joint in debug drawing.
    pub fn draw_scale(&self) -> f32 {
        self.reader().draw_scale()
    }

    #[inline]
    pub(super) fn reader(&self) -> Reader<'_, c::b2JointId> {
        self.world.engine.read(self.id().untyped())
    }

    /// For a joint of that kind.
    pub(super) fn as_kind<T>(&self) -> Joint<&World, T> {
        Joint { world: &*self.world, id: JointId::new(self.id.0) }
    }

    /// The force as the engine has it. A gear, a pulley or friction keeps its own coordinates' forces there.
    pub(super) fn stored_force(&self) -> Vec2 {
        if self.reader().is_solved() { self.reader().constraint_force() } else { Vec2::ZERO }
    }

    pub(super) fn in_world(&self, body: BodyId, frame: Transform) -> WorldTransform {
        let pose = self.world.state.bodies[body.0.index()].pose();
        WorldTransform::new(pose.transform_point(frame.translation), pose.rotation * frame.rotation)
    }

    pub(super) fn b_in_a(&self) -> Transform {
        let a = self.in_world(self.body_a(), self.local_frame_a());
        let b = self.in_world(self.body_b(), self.local_frame_b());
        Transform::new(a.inverse_transform_point(b.position), a.rotation.inverse() * b.rotation)
    }

    fn limits_if_enabled<T: super::ActuatedJoint>(&self) -> Option<(f32, f32)> {
        let joint = Joint { world: &*self.world, id: self.id() }.downcast::<T>()?;
        joint.are_limits_enabled().then(|| joint.limits())
    }
}

fn beyond(limits: Option<(f32, f32)>, value: f32) -> f32 {
    limits.map_or(0.0, |(lower, upper)| (value - value.clamp(lower, upper)).abs())
}

impl<K> Joint<&mut World, K> {
    /// Sets the joint's tag: a number of yours, such as an entity id, that events carry.
    #[doc(alias = "b2Joint_SetUserData")]
    pub fn set_tag(&mut self, tag: u64) {
        let _call = log!(self, joint::set_tag(tag));
        self.world.state.joints[self.id.0.index()].tag = tag;
    }

    /// Sets the joint's frame (anchor and rotation) in body A's local coordinates.
    ///
    /// # Panics
    /// If the anchor is not within [`MAX_LOCAL`](crate::limits::MAX_LOCAL) along each axis, or the rotation was made
    /// from NaN or infinity.
    #[doc(alias = "b2Joint_SetLocalFrameA")]
    #[track_caller]
    pub fn set_local_frame_a(&mut self, frame: Transform) {
        let _call = log!(self, joint::set_local_frame_a(frame));
        let frame = LOCAL.check_frame("local_frame_a", frame).or_panic();
        self.change(Self::local_frame_a, |joint| joint.set_local_frame_a(frame));
    }

    /// Sets the joint's frame (anchor and rotation) in body B's local coordinates.
    ///
    /// # Panics
    /// If the anchor is not within [`MAX_LOCAL`](crate::limits::MAX_LOCAL) along each axis, or the rotation was made
    /// from NaN or infinity.
    #[doc(alias = "b2Joint_SetLocalFrameB")]
    #[track_caller]
    pub fn set_local_frame_b(&mut self, frame: Transform) {
        let _call = log!(self, joint::set_local_frame_b(frame));
        let frame = LOCAL.check_frame("local_frame_b", frame).or_panic();
        self.change(Self::local_frame_b, |joint| joint.set_local_frame_b(frame));
    }

    /// Sets whether the two bodies collide with each other.
    #[doc(alias = "b2Joint_SetCollideConnected")]
    pub fn set_collide_connected(&mut self, collide: bool) {
        let _call = log!(self, joint::set_collide_connected(collide));
        self.change(Self::collide_connected, |joint| joint.set_collide_connected(collide));
    }

    /// Sets how the joint [gives under a load](crate::JointDefOf::constraint_tuning).
    ///
    /// # Panics
    /// If `hertz` or `damping_ratio` is negative or not finite.
    #[doc(alias = "b2Joint_SetConstraintTuning")]
    #[track_caller]
    pub fn set_constraint_tuning(&mut self, hertz: f32, damping_ratio: f32) {
        let _call = log!(self, joint::set_constraint_tuning(hertz, damping_ratio));
        Spring { hertz, damping_ratio }.check("constraint_tuning").or_panic();
        self.change(Self::constraint_tuning, |joint| joint.set_constraint_tuning(hertz, damping_ratio));
    }

    /// Sets the force, in newtons, from which the joint reports a [`JointEvent`](crate::JointEvent).
    ///
    /// # Panics
    /// If `force` is negative or not finite.
    #[doc(alias = "b2Joint_SetForceThreshold")]
    #[track_caller]
    pub fn set_force_threshold(&mut self, force: f32) {
        let _call = log!(self, joint::set_force_threshold(force));
        NON_NEGATIVE.expect("force_threshold", force);
        self.change(Self::force_threshold, |joint| joint.set_force_threshold(force));
    }

    /// Sets the torque, in newton metres, from which the joint reports a [`JointEvent`](crate::JointEvent).
    ///
    /// # Panics
    /// If `torque` is negative or not finite.
    #[doc(alias = "b2Joint_SetTorqueThreshold")]
    #[track_caller]
    pub fn set_torque_threshold(&mut self, torque: f32) {
        let _call = log!(self, joint::set_torque_threshold(torque));
        NON_NEGATIVE.expect("torque_threshold", torque);
        self.change(Self::torque_threshold, |joint| joint.set_torque_threshold(torque));
    }

    /// Wakes both of the joint's bodies.
    #[doc(alias = "b2Joint_WakeBodies")]
    pub fn wake_bodies(&mut self) {
        let _call = log!(self, joint::wake_bodies());
        self.writer().wake_bodies();
    }

    /// Runs `write`, and wakes the bodies if `read` then tells of a difference.
    pub(super) fn change<T: PartialEq>(
        &mut self,
        read: impl Fn(&Self) -> T,
        write: impl FnOnce(&mut Writer<c::b2JointId>),
    ) {
        let before = read(self);
        write(&mut self.writer());
        if read(self) != before {
            self.take_effect();
        }
    }

    pub(super) fn take_effect(&mut self) {
        self.writer().drop_idle_impulses();
        self.wake_bodies();
        self.world.wake_ends(self.id().untyped());
    }

    fn writer(&mut self) -> Writer<'_, c::b2JointId> {
        let id = self.id().untyped();
        self.world.engine.write(id)
    }
}
