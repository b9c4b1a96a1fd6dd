//! One tick: from the components, through the world's steps, and back.

use crate::components::{CharacterController, CharacterMovement, Force, Impulse, Velocity};
use crate::pending::{Pending, Serial};
use crate::systems::{check_finite, report};
use crate::time::{Clock, PhysicsTime};
use crate::{events, hooks::Window, physics::Physics, read::read_entities, touching, transforms};
use bevy_ecs::{prelude::*, system::SystemChangeTick};
use bevy_math::Vec2;
use bevy_time::{Fixed, Time};
use box2d::{Character, Movement};

pub(crate) fn tick(world: &mut World) -> Result {
    let &Clock { sub_steps, is_fixed, .. } = world.resource();
    let fixed = *world.resource::<Time<Fixed>>();
    let seconds = if is_fixed { fixed.delta_secs() } else { world.resource::<Time>().delta_secs() };
    let (count, dt) = world.resource_mut::<PhysicsTime>().bypass_change_detection().take_steps(seconds);
    if count == 0 {
        read_entities(world);
        drop_forces(&mut world.resource_mut());
        return Ok(());
    }
    world.resource_mut::<Clock>().stepped_at = fixed.elapsed();
    for _ in 0..count {
        read_entities(world);
        let walks = world.run_system_cached_with(prepare, dt)?;
        let window = world.get_resource::<Window>().cloned();
        let movements = world.resource_scope(|ecs, mut physics: Mut<Physics>| {
            let _showing = window.as_ref().map(|window| window.show(ecs));
            step(&mut physics, walks, dt, sub_steps)
        });
        world.run_system_cached_with(publish, movements)?;
        world.run_system_cached(touching::write)?;
        if !is_fixed {
            world.run_system_cached(transforms::write)?;
        }
        events::send_events(world);
    }
    Ok(())
}

/// Makes the world and the components agree.
pub(crate) fn show(world: &mut World) -> Result {
    read_entities(world);
    Ok(world.run_system_cached(transforms::write)?)
}

fn drop_forces(physics: &mut Physics) {
    if std::mem::take(&mut physics.stale.was_borrowed) {
        let awake: Vec<_> = physics.bodies().filter(|body| body.is_awake()).map(|body| body.id()).collect();
        awake.into_iter().for_each(|id| _ = physics.world.body_mut(id).map(|mut body| body.clear_forces()));
    }
}

/// A character, and the velocity at which it is to move.
type Walk = (Entity, Character, Vec2);

/// Applies forces and impulses, and lists the characters' walks. The order in which bodies wake or walk decides the bits.
fn prepare(
    In(dt): In<f32>,
    mut physics: ResMut<Physics>,
    mut pushes: Query<(Entity, &Serial, AnyOf<(&Force, &mut Impulse)>)>,
    characters: Query<(Entity, &Serial, &CharacterController, &Velocity)>,
    mut commands: Commands,
) -> Vec<Walk> {
    let mut due = Vec::new();
    for (entity, &serial, (force, impulse)) in &mut pushes {
        let force = force.copied().unwrap_or_default();
        let impulse = impulse.filter(|it| **it != Impulse::default() && physics.body_of(entity).is_some());
        if force != Force::default() || impulse.is_some() {
            due.push((serial, entity, force, impulse.map(|mut it| std::mem::take(&mut *it))));
        }
    }
    due.sort_unstable_by_key(|&(serial, ..)| serial);
    for (_, entity, force, impulse) in due {
        let Some(mut body) = physics.body_of_mut(entity) else { continue };
        if report(&mut commands, entity, "Force", check_finite("force", (force.linear, force.angular))).is_some() {
            body.apply_force(force.linear);
            body.apply_torque(force.angular);
        }
        if let Some(Impulse { linear, angular }) = impulse
            && report(&mut commands, entity, "Impulse", check_finite("impulse", (linear, angular))).is_some()
        {
            body.apply_impulse(linear);
            body.apply_angular_impulse(angular);
        }
    }

    let mut characters: Vec<_> = characters.iter().collect();
    characters.sort_unstable_by_key(|&(_, serial, ..)| serial);
    let walk = |(entity, _, controller, velocity): (_, _, &CharacterController, &Velocity)| {
        let body = physics.body_of(entity).filter(|body| body.is_enabled())?;
        let gravity = Vec2::from(physics.gravity_at(body.position())) * controller.gravity_scale;
        Some((entity, physics.character_of(entity)?, velocity.linear + gravity * dt))
    };
    characters.into_iter().filter_map(walk).collect()
}

fn step(physics: &mut Physics, walks: Vec<Walk>, dt: f32, sub_steps: u32) -> Vec<(Entity, box2d::Result<Movement>)> {
    let Physics { world, stale, .. } = physics;
    stale.catch_up(world);
    let movements = walks.into_iter().map(|(entity, it, velocity)| (entity, it.move_and_slide(world, velocity, dt)));
    let movements = movements.collect();
    world.step(dt, sub_steps);
    stale.after_step(world);
    movements
}

/// Brings the components that show the world up to date.
fn publish(
    In(movements): In<Vec<(Entity, box2d::Result<Movement>)>>,
    (mut physics, mut pending, ticks): (ResMut<Physics>, ResMut<Pending>, SystemChangeTick),
    mut velocities: Query<(&mut Velocity, Option<&mut CharacterMovement>)>,
    mut commands: Commands,
) {
    pending.seen = ticks.this_run();
    for (entity, movement) in movements {
        let movement = report(&mut commands, entity, "Velocity", movement).unwrap_or_default();
        if let Ok((mut velocity, Some(mut last))) = velocities.get_mut(entity) {
            velocity.set_if_neq(Velocity::linear(movement.velocity.into()));
            last.0 = movement;
        }
    }

    let Physics { world, links, stale, .. } = &mut *physics;
    let is_wanted = !velocities.is_empty();
    let everything: Vec<_> =
        if is_wanted && stale.everything { links.bodies.keys().copied().collect() } else { Vec::new() };
    for &entity in stale.moving.iter().chain(&stale.once).chain(&everything).take_while(|_| is_wanted) {
        let (Ok((mut velocity, _)), Some(made)) = (velocities.get_mut(entity), links.bodies.get_mut(&entity)) else {
            continue;
        };
        if let Some(body) = made.id.filter(|_| made.character.is_none()).and_then(|id| world.body(id).ok()) {
            let (linear, angular) = *made.shown_speeds.insert((body.linear_velocity().into(), body.angular_velocity()));
            velocity.set_if_neq(Velocity { linear, angular });
        }
    }
    // Where nothing writes the transforms, the list must not grow for ever.
    if stale.once.len() > 4 * links.bodies.len() {
        (stale.everything, stale.once) = (true, Vec::new());
    }
}
