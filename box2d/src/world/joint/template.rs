//! A joint's definition apart from its bodies.

use super::def::{HasSettings, JointDef};
use super::settings::Settings;
use crate::base::{AnyJoint, BodyId, JointId, JointKind};

/// The settings for a joint of any kind, without its bodies. Use it to keep joints of several kinds in one list or file,
/// or to make the same joint between many pairs. An `anchor` in world coordinates is the same place for every pair, so
/// use local anchors for that.
///
/// # Examples
/// ```
/// # use box2d::*;
/// # let mut world = World::new(&WorldDef::new())?;
/// # let [a, b, c] = [(); 3].map(|()| world.create_body(&BodyDef::dynamic()).unwrap());
/// let (knee, _) = JointTemplate::split(&RevoluteJointDef::new(a, b).limits(-2.0, 0.0));
/// let joint = world.create_joint(&knee.between(b, c))?;
/// assert_eq!(world.joint(world.downcast_joint::<RevoluteJoint>(joint)?)?.limits(), (-2.0, 0.0));
/// assert_eq!(world.joint(joint)?.body_b(), c);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct JointTemplate {
    pub(crate) kind: JointKind,
    pub(crate) settings: Settings,
}

impl JointTemplate {
    /// Takes a definition apart into its settings and its two bodies.
    pub fn split(def: &impl JointDef) -> (Self, [BodyId; 2]) {
        let (kind, bodies, settings) = def.parts();
        (Self { kind, settings: settings.clone() }, bodies)
    }

    /// A gear's two joints, to read or to replace. Other kinds have none.
    pub fn geared_mut(&mut self) -> Option<[&mut JointId; 2]> {
        Some([self.settings.joint_a.as_mut()?, self.settings.joint_b.as_mut()?])
    }

    /// The definition of this joint between two bodies.
    pub fn between(&self, a: BodyId, b: BodyId) -> impl JointDef<Kind = AnyJoint> {
        Between { template: self, bodies: [a, b] }
    }
}

struct Between<'a> {
    template: &'a JointTemplate,
    bodies: [BodyId; 2],
}

impl HasSettings for Between<'_> {
    fn parts(&self) -> (JointKind, [BodyId; 2], &Settings) {
        (self.template.kind, self.bodies, &self.template.settings)
    }
}

impl JointDef for Between<'_> {
    type Kind = AnyJoint;
}
