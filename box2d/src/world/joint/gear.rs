//! Gears. To the engine, one joins a body of each of its two joints, so that they wake and sleep together.

use super::def::JointDefOf;
use super::settings::Settings;
use super::view::Joint;
use crate::base::{
    BodyId, BodyKind, GearJoint, JointId, JointKind, Key, PrismaticJoint, RawId, Result, RevoluteJoint, Vec2,
};
use crate::{raw::JointExtras, world::World};
use std::ops::Deref;

/// The settings for a new [`GearJoint`]. It is destroyed with either of its joints, or any of their bodies.
pub type GearJointDef = JointDefOf<GearJoint>;

impl GearJointDef {
    /// Defines a gear between two different hinges or sliders. It keeps `a + ratio × b` as it is when the gear is
    /// created, where a hinge counts in radians and a slider in metres.
    ///
    /// For two wheels that mesh, `ratio` is the radius of b's over that of a's. For a belt it is the negative of that.
    /// Its size must be from 1e-6 to 1e6.
    pub fn new<A, B>(a: JointId<A>, b: JointId<B>, ratio: f32) -> Self {
        let [joint_a, joint_b] = [a.untyped(), b.untyped()].map(Some);
        Self::without_bodies(Settings { joint_a, joint_b, ratio, ..Settings::new(JointKind::Gear) })
    }

    pub(crate) fn without_bodies(settings: Settings) -> Self {
        Self::of([BodyId(Key::in_slot(0)); 2], settings)
    }
}

impl World {
    /// Checks a gear's joints, and chooses a body of each, on which the gear gets that joint's anchor.
    pub(super) fn place_gear(&self, settings: &mut Settings) -> Result<[BodyId; 2]> {
        let Some((a, b)) = settings.joint_a.zip(settings.joint_b) else {
            return Err(invalid!("a gear needs `joint_a` and `joint_b`"));
        };
        let joints = [self.joint(a)?, self.joint(b)?];
        check_geared(joints.map(|joint| joint.kind()), a == b)?;
        let [ends_a, ends_b] =
            joints.map(|joint| [(joint.body_b(), joint.local_frame_b()), (joint.body_a(), joint.local_frame_a())]);
        let choices = ends_a.into_iter().flat_map(|a| ends_b.map(|b| [a, b])).filter(|[a, b]| a.0 != b.0);
        let stillness = |body: BodyId| match self.body(body).map(|body| body.kind()) {
            Ok(BodyKind::Dynamic) => 0,
            Ok(BodyKind::Kinematic) => 1,
            _ => 3,
        };
        let [a, b] = choices.min_by_key(|[a, b]| stillness(a.0) + stillness(b.0)).expect("a joint has two bodies");
        (settings.local_anchor_a, settings.local_anchor_b) = (Some(a.1.translation), Some(b.1.translation));
        (settings.anchor_a, settings.anchor_b) = (None, None);
        Ok([a.0, b.0])
    }

    /// Ties a new gear to its joints as they stand.
    pub(super) fn engage_gear(&mut self, gear: JointId, joints: [JointId; 2]) {
        for (joint, body) in joints.into_iter().zip(self.ends_of(gear)) {
            let mut extras = self.extras_of(joint.0.index());
            extras.set(JointExtras::GEARED_AT[usize::from(self.ends_of(joint)[1] == body)], true);
            self.set_extras(joint.0.index(), extras);
        }
        let [a, b] = joints.map(|id| {
            let joint = Joint { world: &*self, id };
            match joint.kind() {
                JointKind::Revolute => joint.as_kind::<RevoluteJoint>().exact_angle(),
                _ => joint.as_kind::<PrismaticJoint>().translation().into(),
            }
        });
        let extras = self.extras_of(gear.0.index());
        let (geared, sum) = (joints.map(|joint| joint.to_bits()), a + f64::from(extras.ratio) * b);
        self.set_extras(gear.0.index(), JointExtras { geared, sum, ..extras });
    }

    pub(super) fn destroy_gears_of(&mut self, joint: JointId) {
        let extras = self.extras_of(joint.0.index());
        for end in (0..2).filter(|&end| extras.has(JointExtras::GEARED_AT[end])) {
            for other in self.engine.read(self.ends_of(joint)[end]).joints(Vec::new()) {
                let extras = self.extras_of(other.index());
                if extras.kind == JointKind::Gear as u32 && extras.geared.contains(&joint.to_bits()) {
                    self.destroy_joint(self.state.joint_id(other)).expect("the engine has just listed it");
                }
            }
        }
    }

    /// Destroys the gears of all the body's joints.
    pub(crate) fn destroy_gears_at(&mut self, body: BodyId) {
        if !self.state.extras.is_empty() {
            for joint in self.engine.read(body).joints(Vec::new()) {
                self.destroy_gears_of(self.state.joint_id(joint));
            }
        }
    }
}

pub fn check_geared(kinds: [JointKind; 2], are_one: bool) -> Result<()> {
    for (name, kind) in ["joint_a", "joint_b"].into_iter().zip(kinds) {
        if !matches!(kind, JointKind::Revolute | JointKind::Prismatic) {
            return Err(invalid!("a gear's `{name}` is of the kind {kind:?}, but must be Revolute or Prismatic"));
        }
    }
    if are_one { Err(invalid!("a gear's `joint_a` and `joint_b` must be different joints")) } else { Ok(()) }
}

impl<W: Deref<Target = World>> Joint<W, GearJoint> {
    /// The two hinges or sliders.
    pub fn joints(&self) -> [JointId; 2] {
        self.extras().geared.map(|key| JointId::new(Key::in_slot(key)))
    }

    /// How many units the first joint moves back for each that the second moves on.
    pub fn ratio(&self) -> f32 {
        self.extras().ratio
    }

    /// The force and the torque on its body B, which is one of the second joint's.
    pub(super) fn loads(&self) -> (Vec2, f32) {
        let second = Joint { world: &*self.world, id: self.joints()[1] };
        let load = self.ratio() * self.stored_force().x * if second.body_b() == self.body_b() { 1.0 } else { -1.0 };
        match second.kind() {
            JointKind::Revolute => (Vec2::ZERO, load),
            _ => (second.in_world(second.body_a(), second.local_frame_a()).rotation * Vec2::X * load, 0.0),
        }
    }
}

impl Joint<&mut World, GearJoint> {
    /// Changes gear: from now on, the joints move in this ratio from where they stand.
    ///
    /// # Panics
    /// If the size of `ratio` is not from 1e-6 to 1e6.
    #[track_caller]
    pub fn set_ratio(&mut self, ratio: f32) {
        let _call = log!(self, gear::set_ratio(ratio));
        super::settings::RATIO.expect("the size of ratio", ratio.abs());
        if ratio != self.ratio() {
            self.change_extras("`ratio`", |extras| extras.ratio = ratio);
            self.world.engage_gear(self.id.untyped(), self.joints());
        }
    }
}
