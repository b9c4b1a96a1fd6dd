//! Soft bodies as entities. The entity's body is the core, or else the first point.

use crate::components::RigidBody;
use crate::links::{Links, Speeds};
use crate::pending::{note, release};
use crate::{physics::Physics, stale::entity_of, time::Clock};
use bevy_ecs::{lifecycle::HookContext, prelude::*, world::DeferredWorld};
use bevy_math::Vec2;
use bevy_time::{Fixed, Time};
use box2d::{BodyId, Error, SoftBody, SoftBodyDef, WorldTransform};

/// Makes its entity a [`SoftBody`]. It needs the feature `soft-bodies`.
///
/// The entity's `Transform`, `Velocity`, `Force`, `Impulse` and joints are those of its core, or of a rope's first point.
/// Its size is that of the definition, whatever its scale. Draw it from its [`SoftOutline`].
///
/// ```
/// # use bevy_box2d::prelude::*;
/// # use bevy_ecs::prelude::*;
/// fn add_jelly(mut commands: Commands) {
///     let square = [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]].map(box2d::Vec2::from);
///     commands.spawn(Soft::new(SoftBodyDef::jelly(&square).spacing(0.2)));
/// }
/// ```
#[derive(Component, Clone, Debug)]
#[component(immutable, on_insert = note, on_discard = release_body)]
#[require(RigidBody::dynamic(), SoftOutline)]
#[cfg_attr(
    feature = "reflect",
    derive(bevy_reflect::Reflect),
    reflect(opaque, no_auto_register, Clone, Debug),
    type_path = "bevy_box2d"
)]
pub struct Soft(pub(crate) SoftBodyDef);

/// The points of a [`Soft`] entity as they are to be drawn in this frame, in the entity's own coordinates.
/// [`SoftBody::triangles`] and [`SoftBody::edges`] index them.
#[derive(Component, Clone, Debug, Default, PartialEq)]
pub struct SoftOutline(pub Vec<Vec2>);

fn release_body(world: DeferredWorld, context: HookContext) {
    release(world, context, Links::release_body);
}

impl Soft {
    /// A soft body defined by `def`. Its position, rotation and tags come from the entity instead.
    pub fn new(def: SoftBodyDef) -> Self {
        Self(def)
    }

    pub(crate) fn make(&self, world: &mut box2d::World, pose: WorldTransform, tag: u64) -> Result<BodyId, Error> {
        let soft = SoftBody::new(world, &self.0.clone().position(pose.position).rotation(pose.rotation))?;
        let body = body_for(world, soft)?;
        set_tags(world, body, tag);
        Ok(body)
    }
}

impl Physics {
    /// The handle of an entity's [`Soft`], if its body exists. It needs the feature `soft-bodies`.
    pub fn soft_body_of(&self, entity: Entity) -> Option<SoftBody> {
        SoftBody::of(self, self.body_of(entity)?.id())
    }
}

fn body_for(world: &box2d::World, soft: SoftBody) -> Result<BodyId, Error> {
    Ok(soft.core(world)?.unwrap_or(soft.points(world)?[0]))
}

/// None unless `body` is a part of a soft body.
fn points_with(world: &box2d::World, body: BodyId) -> Vec<BodyId> {
    SoftBody::of(world, body).and_then(|soft| soft.points(world).ok()).unwrap_or_default()
}

/// Tags all the parts of the soft body that `body` belongs to, if any.
pub(crate) fn set_tags(world: &mut box2d::World, body: BodyId, tag: u64) {
    let points = points_with(world, body);
    for &part in points.iter().chain(points.first().map(|_| &body)) {
        let Ok(mut part) = world.body_mut(part) else { continue };
        part.set_tag(tag);
        part.shapes().into_iter().for_each(|shape| _ = world.shape_mut(shape).map(|mut it| it.set_tag(tag)));
    }
}

/// Changes the velocities of the other parts as those of `body` have just changed.
pub(crate) fn steer_along(world: &mut box2d::World, body: BodyId, before: Speeds, after: Speeds) {
    let Ok(center) = world.body(body).map(|body| body.center_of_mass()) else { return };
    for point in points_with(world, body).into_iter().filter(|&point| point != body) {
        let Ok(mut point) = world.body_mut(point) else { continue };
        let swing = Vec2::from(point.position() - center).perp() * (after.1 - before.1);
        let velocity = Vec2::from(point.linear_velocity()) + after.0 - before.0 + swing;
        if velocity.is_finite() {
            point.set_linear_velocity(velocity);
        }
    }
}

/// One that has burst has lost its core, and its entity gets the first point instead.
pub(crate) fn follow_bursts(Physics { world, links, .. }: &mut Physics) {
    for event in world.events().tears() {
        let made = links.bodies.get_mut(&entity_of(event.tag));
        if let Some(made) = made.filter(|made| made.id.is_some_and(|id| SoftBody::of(world, id).is_none())) {
            made.id = body_for(world, event.soft_body()).ok();
        }
    }
}

pub(crate) fn write_outlines(
    (physics, clock, time): (Res<Physics>, Res<Clock>, Res<Time<Fixed>>),
    mut outlines: Query<(Entity, &mut SoftOutline)>,
) {
    let (alpha, scale) = (clock.alpha(&time), physics.pixels_per_meter());
    for (entity, mut outline) in &mut outlines {
        let (Some(body), Some(soft)) = (physics.body_of(entity), physics.soft_body_of(entity)) else { continue };
        let (pose, points) = (body.interpolated(alpha), soft.interpolated(&physics, alpha).unwrap_or_default());
        let local = points.into_iter().map(|point| Vec2::from(pose.inverse_transform_point(point)) * scale);
        outline.set_if_neq(SoftOutline(local.collect()));
    }
}
