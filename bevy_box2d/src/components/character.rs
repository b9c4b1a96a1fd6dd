use super::{body::release_body, motion::Velocity};
use crate::pending::{Serial, note};
use crate::{
    query::Part,
    stale::{entity_of, names_entity},
};
use bevy_ecs::{entity::MapEntities, prelude::*};
use bevy_transform::components::Transform;
use box2d::{CharacterDef, Movement};
use std::ops::Deref;

/// Makes its entity a [`Character`](box2d::Character): a capsule that walks, climbs steps and rides platforms. It takes
/// the place of a [`RigidBody`](crate::RigidBody), so children may add sensors, and joints may name it.
///
/// Set the entity's [`Velocity`] to where it should go. Each step adds gravity to that, moves the character, and leaves
/// there what remains after its collisions. [`CharacterMovement`] tells what it met.
///
/// ```
/// # use bevy_box2d::prelude::*;
/// # use bevy_ecs::prelude::*;
/// fn hop_right(mut heroes: Query<(&mut Velocity, &CharacterMovement)>) {
///     for (mut velocity, movement) in &mut heroes {
///         velocity.linear.x = 4.0;
///         if movement.is_grounded() {
///             velocity.linear.y = 6.0;
///         }
///     }
/// }
/// ```
#[derive(Component, Clone, Debug)]
#[component(immutable, on_insert = note, on_discard = release_body)]
#[require(Transform, Velocity, CharacterMovement, Serial)]
#[cfg_attr(
    feature = "reflect",
    derive(bevy_reflect::Reflect),
    reflect(opaque, no_auto_register, Clone, Debug),
    type_path = "bevy_box2d"
)]
pub struct CharacterController {
    pub(crate) def: CharacterDef,
    pub(crate) gravity_scale: f32,
    /// As in a scene of version 1.
    pub(crate) ignores_scale: bool,
}

impl CharacterController {
    /// A character defined by `def`. Its position, rotation and tag come from the entity instead.
    pub fn new(def: CharacterDef) -> Self {
        Self { def, gravity_scale: 1.0, ignores_scale: false }
    }

    /// Sets the factor on the gravity that each step adds: 1 by default. With 0, you add your own.
    pub fn gravity_scale(self, gravity_scale: f32) -> Self {
        Self { gravity_scale, ..self }
    }
}

/// What a [`CharacterController`] met in the last step. It dereferences to the whole [`Movement`], whose shapes convert
/// into [`Part`]s.
#[derive(Component, Clone, Debug, Default)]
#[component(map_entities)]
pub struct CharacterMovement(pub(crate) Movement);

impl CharacterMovement {
    /// Whether the character stands on something.
    pub fn is_grounded(&self) -> bool {
        self.0.ground.is_some()
    }

    /// The collider that the character stands on.
    pub fn standing_on(&self) -> Option<Part> {
        self.0.ground.map(|touch| touch.shape.into())
    }
}

impl Deref for CharacterMovement {
    type Target = Movement;

    fn deref(&self) -> &Movement {
        &self.0
    }
}

impl MapEntities for CharacterMovement {
    fn map_entities<M: EntityMapper>(&mut self, mapper: &mut M) {
        for shape in self.0.ground.iter_mut().chain(&mut self.0.touches).map(|touch| &mut touch.shape) {
            for tag in [&mut shape.tag, &mut shape.body_tag].into_iter().filter(|tag| names_entity(**tag)) {
                *tag = mapper.get_mapped(entity_of(*tag)).to_bits();
            }
        }
    }
}
