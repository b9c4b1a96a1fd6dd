//! Joints: what holds two bodies together.

mod actuated;
mod create;
mod def;
mod kind;
mod ranges;
mod specific;
mod view;

pub use actuated::ActuatedJoint;
pub use def::{
    DistanceJointDef, FilterJointDef, JointDef, JointDefOf, MotorJointDef, PrismaticJointDef, RevoluteJointDef,
    WeldJointDef, WheelJointDef,
};
#[cfg(feature = "serde")]
pub(crate) use def::{HasSettings, Settings};
pub use kind::{
    DistanceJoint, FilterJoint, JointKind, JointMarker, MotorJoint, PrismaticJoint, RevoluteJoint, WeldJoint,
    WheelJoint,
};
pub use view::Joint;

use crate::changes::{ends_of, let_fall};
use crate::error::{Result, invalid};
use crate::id::JointId;
use crate::world::World;
use box2d_sys as sys;

impl World {
    /// A joint, to read. The id's kind decides which methods it has.
    #[doc(alias = "b2Joint_IsValid")]
    pub fn joint<K: JointMarker>(&self, id: JointId<K>) -> Result<Joint<&World, K>> {
        Ok(Joint { raw: self.find_joint(id)?, world: self, id })
    }

    /// A joint, to change.
    pub fn joint_mut<K: JointMarker>(&mut self, id: JointId<K>) -> Result<Joint<&mut World, K>> {
        Ok(Joint { raw: self.find_joint(id)?, world: self, id })
    }

    /// Every joint, in a deterministic order.
    pub fn joints(&self) -> impl Iterator<Item = Joint<&World>> {
        let keys = self.state.joints.live().map(|slot| slot.key());
        keys.map(move |key| Joint { world: self, raw: self.live(key), id: JointId::new(key) })
    }

    /// The id with its kind, or an error if the joint is gone or is of another kind.
    pub fn downcast_joint<K: JointMarker>(&self, id: JointId) -> Result<JointId<K>> {
        let id = JointId::new(id.0);
        self.find_joint(id).map(|_| id)
    }

    /// Destroys a joint and wakes its bodies.
    #[doc(alias = "b2DestroyJoint")]
    pub fn destroy_joint<K: JointMarker>(&mut self, id: JointId<K>) -> Result<()> {
        let mut joint = self.find_joint(id)?;
        let ends = ends_of(joint);
        if joint.get(sys::b2xJointHidesPair) {
            // This has the engine look for the bodies' contacts, which it would not until one had moved some way.
            joint.set(sys::b2Joint_SetCollideConnected, true);
        }
        joint.set(sys::b2DestroyJoint, true);
        let_fall(ends);
        self.state.joints.remove(id.0.index());
        Ok(())
    }

    /// A typed id proves nothing: it can come from bits, or from a future that a restore has undone.
    fn find_joint<K: JointMarker>(&self, id: JointId<K>) -> Result<view::Raw> {
        let raw = self.find(&self.state.joints, id.0)?;
        let kind = self.state.joints[id.0.index()].kind;
        match K::KIND {
            Some(wanted) if wanted as u64 != kind => {
                Err(invalid!("the joint is of the kind {:?}, not {wanted:?}", JointKind::from_row(kind)))
            }
            _ => Ok(raw),
        }
    }
}
