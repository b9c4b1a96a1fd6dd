//! The characters' part of a step.

use crate::components::{CharacterController, CharacterMovement, Velocity};
use crate::events::{Blow, Encounters};
use crate::{pending::Serial, physics::Physics, stale::names_entity, systems::report};
use bevy_ecs::{entity::EntityHashMap, prelude::*};
use bevy_math::Vec2;
use box2d::{BodyKind, Character, Movement, World};

pub(crate) struct Walk {
    entity: Entity,
    character: Character,
    /// In m/s, with gravity and knockback.
    velocity: Vec2,
    knockback: Vec2,
}

pub(crate) type Walked = (Walk, box2d::Result<Movement>);

/// Lists the walks in the order that decides the bits. `pushes` holds the step's impulses on characters, in N·s.
pub(crate) fn plan(
    physics: &Physics,
    characters: &Query<(Entity, &Serial, &CharacterController, &Velocity)>,
    pushes: &EntityHashMap<Vec2>,
    dt: f32,
) -> Vec<Walk> {
    let mut characters: Vec<_> = characters.iter().collect();
    characters.sort_unstable_by_key(|&(_, serial, ..)| serial);
    let walk = |(entity, _, controller, velocity): (_, _, &CharacterController, &Velocity)| {
        let (body, character) = (physics.body_of(entity).filter(|it| it.is_enabled())?, physics.character_of(entity)?);
        let gravity = Vec2::from(physics.gravity_at(body.position())) * controller.gravity_scale;
        let push = pushes.get(&entity).filter(|_| character.mass() > 0.0);
        let knockback = push.map_or(Vec2::ZERO, |&push| push / character.mass());
        Some(Walk { entity, character, velocity: velocity.linear + knockback + gravity * dt, knockback })
    };
    characters.into_iter().filter_map(walk).collect()
}

pub(crate) fn take(world: &mut World, walks: Vec<Walk>, dt: f32) -> Vec<Walked> {
    let take = |walk: Walk| {
        let movement = walk.character.move_and_slide(world, walk.velocity, dt);
        (walk, movement)
    };
    walks.into_iter().map(take).collect()
}

/// Writes the outcome to the characters' components.
pub(crate) fn publish(
    physics: &mut Physics,
    walked: Vec<Walked>,
    components: &mut Query<(&mut Velocity, Option<&mut CharacterMovement>)>,
    commands: &mut Commands,
) -> Encounters {
    let mut encounters = Encounters::default();
    for (walk, movement) in walked {
        let mut movement = report(commands, walk.entity, "Velocity", movement).unwrap_or_default();
        movement.knockback += box2d::Vec2::from(walk.knockback);
        let Ok((mut velocity, Some(mut last))) = components.get_mut(walk.entity) else { continue };
        note_encounters(physics, &walk, &movement, &last, &mut encounters);
        velocity.set_if_neq(Velocity::linear(movement.velocity.into()));
        physics.links.bodies.entry(walk.entity).and_modify(|made| made.shown_speeds = Some((velocity.linear, 0.0)));
        last.0 = movement;
    }
    encounters
}

fn note_encounters(world: &World, walk: &Walk, movement: &Movement, last: &Movement, encounters: &mut Encounters) {
    let Ok(own) = world.shape(walk.character.shape()) else { return };
    for touch in &movement.touches {
        let Ok(other) = world.shape(touch.shape.id) else { continue };
        let shapes = [own.tagged(), touch.shape];
        if own.has_contact_events() || other.has_contact_events() {
            encounters.touches.push(shapes);
        }
        let normal = -Vec2::from(touch.normal);
        let speed = (walk.velocity - Vec2::from(touch.velocity)).dot(normal);
        // A dynamic body has the engine's own hit, if it is the one that strikes.
        let is_dynamic = world.body(touch.shape.body).is_ok_and(|body| body.kind() == BodyKind::Dynamic);
        let is_striking = speed > world.hit_threshold() && (!is_dynamic || walk.velocity.dot(normal) > 0.0);
        let is_known = |known: &box2d::Touch| {
            known.shape.id == touch.shape.id || (names_entity(known.shape.tag) && known.shape.tag == touch.shape.tag)
        };
        if (own.has_hit_events() || other.has_hit_events()) && is_striking && !last.touches.iter().any(is_known) {
            encounters.blows.push(Blow { shapes, point: touch.point, normal, speed });
        }
    }
}
