use crate::links::Links;
use crate::pending::{Pending, Serial, note, release};
use bevy_ecs::{lifecycle::HookContext, prelude::*, world::DeferredWorld};
use box2d::{BodyId, GearJointDef, JointDef, JointId, JointTemplate};
use std::{collections::BTreeSet, fmt, sync::Arc};

/// Joins the bodies of two entities, whenever both have one. Put this component on either entity, or on any other. An
/// entity with a [`Collider`](crate::Collider) stands for the body that the collider is on.
///
/// A joint that has broken stays so until this component is inserted again.
///
/// ```
/// # use bevy_box2d::{Joint, box2d::RevoluteJointDef};
/// # use bevy_ecs::prelude::*;
/// fn hinge(mut commands: Commands, post: Entity, door: Entity) {
///     commands.spawn(Joint::new(post, door, |a, b| RevoluteJointDef::new(a, b).local_anchor_b([-1.0, 0.0])));
/// }
/// ```
#[derive(Component, Clone)]
#[component(immutable, on_insert = note_joint, on_discard = release_joint)]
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
    pub(crate) define: Define,
}

#[derive(Clone)]
pub(crate) enum Define {
    Bodies(Arc<dyn Fn([BodyId; 2]) -> (JointTemplate, [BodyId; 2]) + Send + Sync>),
    Gear(Arc<dyn Fn([JointId; 2]) -> (JointTemplate, [BodyId; 2]) + Send + Sync>),
}

/// Each entity that a [`Joint`] names, and then the joint's.
#[derive(Resource, Default)]
pub(crate) struct JointsByEnd(BTreeSet<(u64, u64)>);

impl JointsByEnd {
    pub fn add(&mut self, entity: Entity, ends: [Entity; 2]) {
        self.0.extend(ends.map(|end| (end.to_bits(), entity.to_bits())));
    }

    pub fn at(&self, end: Entity) -> impl Iterator<Item = Entity> {
        self.0.range((end.to_bits(), 0)..=(end.to_bits(), u64::MAX)).map(|&(_, joint)| Entity::from_bits(joint))
    }
}

impl Joint {
    /// A joint of any kind between the bodies of `a` and `b`. Once both exist, `def` is called with their ids to define
    /// the joint. The joint's tag comes from the entity that has this component.
    pub fn new<D: JointDef>(a: Entity, b: Entity, def: impl Fn(BodyId, BodyId) -> D + Send + Sync + 'static) -> Self {
        Self { a, b, define: Define::Bodies(Arc::new(move |[a, b]| JointTemplate::split(&def(a, b)))) }
    }

    /// A gear between the hinges or sliders of the entities `a` and `b`, each of which has a `Joint`. Once both exist,
    /// `def` is called with their ids.
    ///
    /// ```
    /// # use bevy_box2d::prelude::*;
    /// # use bevy_ecs::prelude::*;
    /// fn mesh(mut commands: Commands, small_axle: Entity, large_axle: Entity) {
    ///     commands.spawn(Joint::gear(small_axle, large_axle, |a, b| GearJointDef::new(a, b, 3.0)));
    /// }
    /// ```
    pub fn gear(a: Entity, b: Entity, def: impl Fn(JointId, JointId) -> GearJointDef + Send + Sync + 'static) -> Self {
        Self { a, b, define: Define::Gear(Arc::new(move |[a, b]| JointTemplate::split(&def(a, b)))) }
    }
}

impl fmt::Debug for Joint {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Joint").field("a", &self.a).field("b", &self.b).finish_non_exhaustive()
    }
}

fn ends_of(world: &DeferredWorld, entity: Entity) -> [Entity; 2] {
    world.get::<Joint>(entity).map(|joint| [joint.a, joint.b]).expect("a hook runs while its component is there")
}

fn note_joint(mut world: DeferredWorld, context: HookContext) {
    let ends = ends_of(&world, context.entity);
    if let Some(mut index) = world.get_resource_mut::<JointsByEnd>() {
        index.add(context.entity, ends);
        world.resource_mut::<Pending>().new_joints.insert(context.entity);
    }
    note(world, context);
}

fn release_joint(mut world: DeferredWorld, context: HookContext) {
    let ends = ends_of(&world, context.entity);
    if let Some(mut index) = world.get_resource_mut::<JointsByEnd>() {
        ends.iter().for_each(|end| _ = index.0.remove(&(end.to_bits(), context.entity.to_bits())));
    }
    release(world, context, Links::release_joint);
}
