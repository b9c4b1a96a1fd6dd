use crate::pending::{Serial, note, release};
use crate::physics::Physics;
use bevy_ecs::{lifecycle::HookContext, prelude::*, world::DeferredWorld};
use bevy_transform::components::Transform;
use box2d::{BodyDef, Position};

/// Gives its entity a body. The body starts at the entity's `Transform`, and then drives that `Transform`.
///
/// This component holds only the body's initial settings, which by default are those of a fixed body. Use
/// [`Physics::body_of`] to read the body. Inserting the component again replaces the body with a new one.
#[derive(Component, Clone, Debug, Default)]
#[component(immutable, on_insert = note, on_discard = release_body)]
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
    release(world, context, Physics::release_body);
}
