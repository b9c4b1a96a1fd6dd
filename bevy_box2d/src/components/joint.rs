use crate::pending::{Serial, note, release};
use crate::physics::Physics;
use bevy_ecs::{lifecycle::HookContext, prelude::*, world::DeferredWorld};
use box2d::{BodyId, JointDef, JointTemplate};
use std::{fmt, sync::Arc};

/// Joins the bodies of two entities, whenever both have one. Put this component on either entity, or on any other.
///
/// ```
/// # use bevy_box2d::{Joint, box2d::RevoluteJointDef};
/// # use bevy_ecs::prelude::*;
/// fn hinge(mut commands: Commands, post: Entity, door: Entity) {
///     commands.spawn(Joint::new(post, door, |a, b| RevoluteJointDef::new(a, b).local_anchor_b([-1.0, 0.0])));
/// }
/// ```
#[derive(Component, Clone)]
#[component(immutable, on_insert = note, on_discard = release_joint)]
#[require(Serial)]
#[cfg_attr(
    feature = "reflect",
    derive(bevy_reflect::Reflect),
    reflect(opaque, no_auto_register, Clone, Debug),
    type_path = "bevy_box2d"
)]
pub struct Joint {
    #[entities]
    pub(crate) a: Entity,
    #[entities]
    pub(crate) b: Entity,
    pub(crate) define: Arc<dyn Fn([BodyId; 2]) -> (JointTemplate, [BodyId; 2]) + Send + Sync>,
}

impl Joint {
    /// A joint of any kind between the bodies of `a` and `b`. Once both exist, `def` is called with their ids to define
    /// the joint. The joint's tag comes from the entity that has this component.
    pub fn new<D: JointDef>(a: Entity, b: Entity, def: impl Fn(BodyId, BodyId) -> D + Send + Sync + 'static) -> Self {
        Self { a, b, define: Arc::new(move |[a, b]| JointTemplate::split(&def(a, b))) }
    }
}

impl fmt::Debug for Joint {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Joint").field("a", &self.a).field("b", &self.b).finish_non_exhaustive()
    }
}

fn release_joint(world: DeferredWorld, context: HookContext) {
    release(world, context, Physics::release_joint);
}
