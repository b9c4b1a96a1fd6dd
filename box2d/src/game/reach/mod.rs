//! Inverse kinematics: the pose in which an arm of hinges and sliders reaches a point.

mod arm;
mod descent;
mod search;

use super::check;
use crate::limits::MAX_LOCAL;
use crate::{BodyId, JointId, Position, PrismaticJoint, Result, RevoluteJoint, Vec2, World};
use arm::Arm;

/// A pose for an arm, as [`World::reach`](crate::World::reach) finds it.
#[derive(Clone, Debug, PartialEq)]
#[must_use = "nothing moves until the joints are given these values"]
pub struct Reach {
    joints: Vec<JointId>,
    values: Vec<f32>,
    miss: f32,
}

impl Reach {
    /// For each joint in the order given, a hinge's angle in radians or a slider's translation in metres.
    pub fn values(&self) -> &[f32] {
        &self.values
    }

    /// How far the tip is from the target in this pose, in metres. If it can get there, this is under about 1e-5 of the
    /// arm's length.
    pub fn miss(&self) -> f32 {
        self.miss
    }

    /// Makes the values the targets of the joints' servos or springs. This turns neither of those on.
    ///
    /// # Errors
    /// If a joint was destroyed or belongs to another world. Nothing changes then.
    pub fn set_targets(&self, world: &mut World) -> Result<()> {
        self.joints.iter().try_for_each(|&id| world.joint(id).map(drop))?;
        for (&id, &value) in self.joints.iter().zip(&self.values) {
            if let Some(mut hinge) = world.joint_mut(id)?.downcast::<RevoluteJoint>() {
                hinge.set_target_angle(value);
            } else if let Some(mut slider) = world.joint_mut(id)?.downcast::<PrismaticJoint>() {
                slider.set_target_translation(value);
            }
        }
        Ok(())
    }
}

pub fn reach(world: &World, joints: Vec<JointId>, tip: BodyId, local_point: Vec2, target: Position) -> Result<Reach> {
    check::vector("local_point", local_point, -MAX_LOCAL..=MAX_LOCAL)?;
    check::position("target", target)?;
    let pose = search::best_pose(&Arm::read(world, &joints, tip, local_point, target)?);
    Ok(Reach { joints, values: pose.values, miss: pose.miss as f32 })
}
