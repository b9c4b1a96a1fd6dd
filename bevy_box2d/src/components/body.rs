use super::motion::Velocity;
use crate::pending::{Pending, Serial, note, release};
use crate::{links::Links, mass, physics::Physics};
use bevy_ecs::entity::{ComponentCloneCtx, SourceComponent};
use bevy_ecs::{lifecycle::HookContext, prelude::*, world::DeferredWorld};
use bevy_transform::components::Transform;
use box2d::{BodyDef, Position};

/// Gives its entity a body. The body starts at the entity's `Transform`, and then drives that `Transform`.
///
/// This component holds only the body's initial settings, which by default are those of a fixed body. Use
/// [`Physics::body_of`] to read the body. Inserting the component again gives the new settings to the same body. A
/// clone of the entity starts as the body is now.
#[derive(Component, Clone, Debug, Default)]
#[component(immutable, on_insert = note, on_discard = note_redefined, on_remove = release_body)]
#[component(clone_behavior = Custom(clone_as_it_is))]
#[require(Transform, Serial)]
#[cfg_attr(
    feature = "reflect",
    derive(bevy_reflect::Reflect),
    reflect(opaque, no_auto_register, Clone, Debug),
    type_path = "bevy_box2d"
)]
pub struct RigidBody {
    pub(crate) def: BodyDef,
    pub(crate) position: Option<Position>,
}

impl RigidBody {
    /// A body that forces and contacts move.
    pub fn dynamic() -> Self {
        Self::new(BodyDef::dynamic())
    }

    /// A body that moves at the velocity that you give it, whatever it meets.
    pub fn kinematic() -> Self {
        Self::new(BodyDef::kinematic())
    }

    /// A body that stays where it is put.
    pub fn fixed() -> Self {
        Self::new(BodyDef::fixed())
    }

    /// A body defined by `def`. Its position, rotation and tag come from the entity instead.
    pub fn new(def: BodyDef) -> Self {
        Self { def, position: None }
    }

    /// Starts the body at this world position instead of at its `Transform`, which is imprecise far from the origin.
    pub fn at(self, position: Position) -> Self {
        Self { position: Some(position), ..self }
    }
}

pub(super) fn release_body(world: DeferredWorld, context: HookContext) {
    release(world, context, Links::release_body);
}

fn note_redefined(mut world: DeferredWorld, context: HookContext) {
    if let Some(mut pending) = world.get_resource_mut::<Pending>() {
        pending.redefined.insert(context.entity);
    }
}

fn clone_as_it_is(component: &SourceComponent, context: &mut ComponentCloneCtx) {
    let Some(component) = component.read::<RigidBody>() else { return };
    context.write_target_component(component.clone());
    let (source, target) = (context.source(), context.target());
    // What is deferred still runs before the clone has its components. A command runs after.
    let command = move |world: &mut World| _ = take_after(world, source, target);
    context.queue_deferred(move |world, _| world.commands().queue(command));
}

/// The definition tells how the original began, perhaps with a throw, and not how it is.
fn take_after(world: &mut World, original: Entity, clone: Entity) -> Option<()> {
    let (physics, pending) = (world.get_resource::<Physics>()?, world.get_resource::<Pending>()?);
    let made = physics.links.bodies.get(&original).filter(|_| !pending.redefined.contains(&original))?;
    let body = physics.body_of(original).filter(|_| made.character().is_none())?;
    let (mut def, mass) = (body.def().awake(true), mass::set_by_hand(physics, body.id()));
    if let Some(((linear, angular), was_enabled)) = made.parked() {
        def = def.linear_velocity(linear).angular_velocity(angular).enabled(was_enabled);
    }
    let mut entity = world.get_entity_mut(clone).ok()?;
    if entity.contains::<Velocity>() {
        def = def.linear_velocity(box2d::Vec2::ZERO).angular_velocity(0.0);
    }
    entity.insert(RigidBody::new(def));
    world.resource_mut::<Pending>().masses.extend(mass.map(|mass| (clone, mass)));
    Some(())
}
