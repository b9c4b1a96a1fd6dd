//! Joints: what holds two bodies together.

#[macro_use]
mod options;

mod actuated;
mod create;
mod def;
mod extras;
mod friction;
mod gear;
mod pulley;
mod settings;
mod specific;
mod template;
mod view;

pub use actuated::ActuatedJoint;
pub use def::{
    DistanceJointDef, FilterJointDef, JointDef, JointDefOf, MotorJointDef, PrismaticJointDef, RevoluteJointDef,
    WeldJointDef, WheelJointDef,
};
#[cfg(feature = "serde")]
pub use gear::check_geared;
pub use settings::*;
pub use template::JointTemplate;
pub use view::Joint;
pub use {friction::FrictionJointDef, gear::GearJointDef, pulley::PulleyJointDef};

use crate::base::{JointId, JointKind, JointMarker, Result};
use crate::world::World;

impl World {
    /// Borrows a joint to read it. The kind `K` of the id decides which methods the view has.
    ///
    /// # Errors
    /// If the joint was destroyed, belongs to another world, or is not of the kind `K`.
    #[doc(alias = "b2Joint_IsValid")]
    pub fn joint<K: JointMarker>(&self, id: JointId<K>) -> Result<Joint<&World, K>> {
        self.find_joint(id).map(|()| Joint { world: self, id })
    }

    /// Borrows a joint to read and change it.
    ///
    /// # Errors
    /// If the joint was destroyed, belongs to another world, or is not of the kind `K`.
    pub fn joint_mut<K: JointMarker>(&mut self, id: JointId<K>) -> Result<Joint<&mut World, K>> {
        self.find_joint(id).map(|()| Joint { world: self, id })
    }

    /// Iterates over all joints, in a deterministic order. [`Joint::downcast`] gives a view the methods of its kind.
    pub fn joints(&self) -> impl Iterator<Item = Joint<&World>> {
        let keys = self.state.joints.live().map(|slot| slot.key());
        keys.map(move |key| Joint { world: self, id: JointId::new(key) })
    }

    /// Converts an untyped joint id, such as one from an event, to an id of the kind `K`.
    ///
    /// # Errors
    /// If the joint was destroyed, belongs to another world, or is not of the kind `K`.
    pub fn downcast_joint<K: JointMarker>(&self, id: JointId) -> Result<JointId<K>> {
        let id = JointId::new(id.0);
        self.find_joint(id).map(|()| id)
    }

    /// Destroys a joint with its gears, and wakes its bodies.
    ///
    /// # Errors
    /// If the joint was already destroyed, belongs to another world, or is not of the kind `K`.
    #[doc(alias = "b2DestroyJoint")]
    pub fn destroy_joint<K: JointMarker>(&mut self, id: JointId<K>) -> Result<()> {
        self.find_joint(id)?;
        let _call = log!(self, world::destroy_joint(id.untyped()));
        self.destroy_gears_of(id.untyped());
        let ends = self.ends_of(id.untyped());
        if self.engine.read(id.untyped()).hides_pair() {
            // This has the engine look for the bodies' contacts, which it would not until one had moved some way.
            self.engine.write(id.untyped()).set_collide_connected(true);
        }
        self.engine.write(id.untyped()).destroy(true);
        self.let_fall(ends);
        self.forget_joint(id.0.index());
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
