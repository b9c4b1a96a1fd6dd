//! One tick: from the components, through the world's steps, and back.

use crate::components::{CharacterController, CharacterMovement, Force, Impulse, Velocity};
use crate::events::{self, Encounters};
use crate::pending::{Pending, Serial};
use crate::read::{read_entities, speeds_of};
use crate::systems::{check_finite, report};
use crate::time::{Clock, Pace, PhysicsTime};
use crate::walks::{self, Walk, Walked};
use crate::{hooks::Window, physics::Physics, touching, transforms};
use bevy_ecs::{entity::EntityHashMap, prelude::*, system::SystemChangeTick};
use bevy_math::Vec2;
use bevy_time::{Fixed, Time};
use box2d::Events;

pub(crate) fn tick(world: &mut World) -> Result {
    let &Clock { sub_steps, pace, .. } = world.resource();
    let seconds = pace.seconds(world);
    let (count, dt) = world.resource_mut::<PhysicsTime>().bypass_change_detection().take_steps(seconds);
    read_entities(world);
    if count == 0 {
        return Ok(());
    }
    world.resource_mut::<Clock>().stepped_at = world.resource::<Time<Fixed>>().elapsed();
    let physics = world.resource_mut::<Physics>().into_inner();
    (*physics.is_idle.get_mut(), physics.gathered) = (false, None);
    physics.stale.forget_trails();
    if count == 1 {
        return take_step(world, dt, sub_steps, false);
    }

    let (held, mut gathered) = (physics.world.hold_inputs(count as f32 * dt), Events::default());
    for index in 0..count {
        if index > 0 {
            read_entities(world);
            held.apply(&mut world.resource_mut::<Physics>().world);
        }
        take_step(world, dt, sub_steps, true)?;
        gathered.append(&world.resource::<Physics>().world.events());
    }
    let physics = world.resource_mut::<Physics>().into_inner();
    physics.gathered = Some((gathered, physics.tick()));
    Ok(())
}

fn take_step(world: &mut World, dt: f32, sub_steps: u32, is_one_of_several: bool) -> Result {
    let walks = world.run_system_cached_with(prepare, dt)?;
    let window = world.get_resource::<Window>().cloned();
    let walked = world.resource_scope(|ecs, mut physics: Mut<Physics>| {
        let _showing = window.as_ref().map(|window| window.show(ecs));
        let Physics { world, stale, .. } = &mut *physics;
        stale.catch_up(world);
        let walked = walks::take(world, walks, dt);
        world.step(dt, sub_steps);
        #[cfg(feature = "soft-bodies")]
        crate::soft::follow_bursts(&mut physics);
        let Physics { world, stale, .. } = &mut *physics;
        stale.after_step(world);
        if is_one_of_several {
            stale.extend_trails(world);
        }
        walked
    });
    let encounters = world.run_system_cached_with(publish, walked)?;
    world.run_system_cached(touching::write)?;
    if world.resource::<Clock>().pace != Pace::Fixed {
        world.run_system_cached(transforms::write)?;
    }
    events::send_events(world, encounters);
    Ok(())
}

/// Makes the world and the components agree.
pub(crate) fn show(world: &mut World) -> Result {
    read_entities(world);
    Ok(world.run_system_cached(transforms::write)?)
}

/// Applies forces and impulses, and lists the characters' walks. The order in which bodies wake decides the bits.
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
    let mut on_characters = EntityHashMap::new();
    for (_, entity, force, impulse) in due {
        let Some(mut body) = physics.body_of_mut(entity) else { continue };
        let mut push = Vec2::ZERO;
        if report(&mut commands, entity, "Force", check_finite("force", (force.linear, force.angular))).is_some() {
            body.apply_force(force.linear);
            body.apply_torque(force.angular);
            push += force.linear * dt;
        }
        if let Some(Impulse { linear, angular }) = impulse
            && report(&mut commands, entity, "Impulse", check_finite("impulse", (linear, angular))).is_some()
        {
            body.apply_impulse(linear);
            body.apply_angular_impulse(angular);
            push += linear;
        }
        if characters.contains(entity) {
            on_characters.insert(entity, push);
        }
    }
    walks::plan(&physics, &characters, &on_characters, dt)
}

/// Brings the components that show the world up to date.
fn publish(
    In(walked): In<Vec<Walked>>,
    (mut physics, mut pending, ticks): (ResMut<Physics>, ResMut<Pending>, SystemChangeTick),
    mut velocities: Query<(&mut Velocity, Option<&mut CharacterMovement>)>,
    mut commands: Commands,
) -> Encounters {
    pending.seen = ticks.this_run();
    let encounters = walks::publish(&mut physics, walked, &mut velocities, &mut commands);

    let Physics { world, links, stale, .. } = &mut *physics;
    let is_wanted = !velocities.is_empty();
    let everything: Vec<_> =
        if is_wanted && stale.everything { links.bodies.keys().copied().collect() } else { Vec::new() };
    for &entity in stale.moving.iter().chain(&stale.once).chain(&everything).take_while(|_| is_wanted) {
        let (Ok((mut velocity, _)), Some(made)) = (velocities.get_mut(entity), links.bodies.get_mut(&entity)) else {
            continue;
        };
        if let Some(body) = made.id.filter(|_| made.character().is_none()).and_then(|id| world.body(id).ok()) {
            let (linear, angular) = *made.shown_speeds.insert(speeds_of(&body));
            velocity.set_if_neq(Velocity { linear, angular });
        }
    }
    // Where nothing writes the transforms, the list must not grow for ever.
    if stale.once.len() > 4 * links.bodies.len() {
        (stale.everything, stale.once) = (true, Vec::new());
    }
    encounters
}
