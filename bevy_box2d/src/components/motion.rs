use crate::{physics::Physics, query::Part};
use bevy_ecs::{lifecycle::HookContext, prelude::*, world::DeferredWorld};
use bevy_math::Vec2;
use std::ops::Deref;

/// The velocity of its entity's body. The plugin updates it after each step, and adds your changes to the body's.
///
/// Spawned with a body, its zeros leave the velocity of the body's definition alone.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[component(on_remove = forget_speeds)]
#[cfg_attr(
    feature = "reflect",
    derive(bevy_reflect::Reflect),
    reflect(no_auto_register, Clone, Debug),
    type_path = "bevy_box2d"
)]
pub struct Velocity {
    /// Of the centre of mass, in m/s.
    pub linear: Vec2,
    /// In radians a second, counter-clockwise.
    pub angular: f32,
}

/// Pushes its entity's dynamic body or character in every step, until you change it. Unless it is zero, it keeps the
/// body awake.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(
    feature = "reflect",
    derive(bevy_reflect::Reflect),
    reflect(no_auto_register, Clone, Debug),
    type_path = "bevy_box2d"
)]
pub struct Force {
    /// At the centre of mass, in newtons.
    pub linear: Vec2,
    /// The torque, in N·m.
    pub angular: f32,
}

/// Kicks its entity's dynamic body or character before the next step, and is then set to zero. Add to it, so that kicks
/// combine.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(
    feature = "reflect",
    derive(bevy_reflect::Reflect),
    reflect(no_auto_register, Clone, Debug),
    type_path = "bevy_box2d"
)]
pub struct Impulse {
    /// At the centre of mass, in N·s.
    pub linear: Vec2,
    /// In kg·m²/s.
    pub angular: f32,
}

macro_rules! constructors {
    ($($type:ident $unit:literal)*) => {$(
        impl $type {
            #[doc = concat!("One of so many ", $unit, ", with no angular part.")]
            pub fn linear(linear: Vec2) -> Self {
                Self { linear, angular: 0.0 }
            }
        }
    )*};
}
constructors!(Velocity "m/s" Force "newtons" Impulse "N·s");

/// Lists the colliders that its entity's body or collider touched in the last step, each once. On a sensor's entity, it
/// lists the visitors too. It needs no events turned on, and dereferences to a slice.
#[derive(Component, Clone, Debug, Default, PartialEq)]
#[cfg_attr(
    feature = "reflect",
    derive(bevy_reflect::Reflect),
    reflect(no_auto_register, Clone, Debug),
    type_path = "bevy_box2d"
)]
pub struct Touching(#[entities] pub(crate) Vec<Part>);

impl Touching {
    /// Whether `entity` is one of the colliders, or the body of one.
    pub fn has(&self, entity: Entity) -> bool {
        self.0.iter().any(|part| part.collider == entity || part.body == entity)
    }
}

impl Deref for Touching {
    type Target = [Part];

    fn deref(&self) -> &[Part] {
        &self.0
    }
}

fn forget_speeds(mut world: DeferredWorld, context: HookContext) {
    if let Some(mut physics) = world.get_resource_mut::<Physics>() {
        physics.links.bodies.entry(context.entity).and_modify(|made| made.shown_speeds = None);
    }
}
