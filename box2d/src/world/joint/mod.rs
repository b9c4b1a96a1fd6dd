//! Joints: what holds two bodies together.

mod actuated;
mod create;
mod def;
mod settings;
mod specific;
mod view;

pub use actuated::ActuatedJoint;
pub use def::{
    DistanceJointDef, FilterJointDef, JointDef, JointDefOf, MotorJointDef, PrismaticJointDef, RevoluteJointDef,
    WeldJointDef, WheelJointDef,
};
pub use view::Joint;
#[cfg(feature = "serde")]
pub use {def::HasSettings, settings::*};

use crate::base::{JointId, JointKind, JointMarker, Result};
use crate::world::World;

impl World {
    /// A joint, to read. The id's kind decides which methods it has.
    #[doc(alias = "b2Joint_IsValid")]
    pub fn joint<K: JointMarker>(&self, id: JointId<K>) -> Result<Joint<&World, K>> {
        self.find_joint(id).map(|()| Joint { world: self, id })
    }

    /// A joint, to change.
    pub fn joint_mut<K: JointMarker>(&mut self, id: JointId<K>) -> Result<Joint<&mut World, K>> {
        self.find_joint(id).map(|()| Joint { world: self, id })
    }

    /// Every joint, in a deterministic order.
    pub fn joints(&self) -> impl Iterator<Item = Joint<&World>> {
        let keys = self.state.joints.live().map(|slot| slot.key());
        keys.map(move |key| Joint { world: self, id: JointId::new(key) })
    }

    /// The id with its kind, or an error if the joint is gone or is of another kind.
    pub fn downcast_joint<K: JointMarker>(&self, id: JointId) -> Result<JointId<K>> {
        let id = JointId::new(id.0);
        self.find_joint(id).map(|()| id)
    }

    /// Destroys a joint and wakes its bodies.
    #[doc(alias = "b2DestroyJoint")]
    pub fn destroy_joint<K: JointMarker>(&mut self, id: JointId<K>) -> Result<()> {
        self.find_joint(id)?;
        let ends = self.ends_of(id.untyped());
        if self.engine.read(id.untyped()).hides_pair() {
            // This has the engine look for the bodies' contacts, which it would not until one had moved some way.
            self.engine.write(id.untyped()).set_collide_connected(true);
        }
        self.engine.write(id.untyped()).destroy(true);
        self.let_fall(ends);
        self.state.joints.remove(id.0.index());
        Ok(())
    }

    /// A typed id proves nothing: it can come from bits, or from a future that a restore has undone.
    fn find_joint<K: JointMarker>(&self, id: JointId<K>) -> Result<()> {
        let kind = self.state.joints[self.find(&self.state.joints, id.0)?].kind;
        match K::KIND {
            Some(wanted) if wanted as u64 != kind => {
                Err(invalid!("the joint is of the kind {:?}, not {wanted:?}", JointKind::from_row(kind)))
            }
            _ => Ok(()),
        }
    }
}
