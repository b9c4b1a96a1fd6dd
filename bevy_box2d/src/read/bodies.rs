//! Creates bodies, and applies what the game has done to their components.

use crate::components::{CharacterController, RigidBody, Velocity};
use crate::hierarchy::{Parents, Transforms, compose, lineage, planar, rotation_of};
use crate::links::{MadeBody, Speeds};
use crate::pending::{Pending, Serial, put_in_order};
use crate::physics::Physics;
use crate::systems::{Any, check_finite, report};
use bevy_ecs::{entity_disabling::Disabled, prelude::*};
use bevy_math::{Vec2, Vec3};
use bevy_transform::components::Transform;
use box2d::{Body, Character, Error, Position, WorldTransform, limits::MAX_POSITION};

pub(super) fn create(
    (mut physics, mut pending): (ResMut<Physics>, ResMut<Pending>),
    bodies: Query<(AnyOf<(&RigidBody, &CharacterController)>, &Transform, Has<Velocity>), Any>,
    (parents, transforms): (Parents, Transforms),
    mut commands: Commands,
) {
    let Pending { entities, steered, new_bodies, .. } = &mut *pending;
    for &entity in &*entities {
        let Ok(((body, controller), transform, has_velocity)) = bodies.get(entity) else { continue };
        physics.stale.once.push(entity);
        match physics.links.bodies.get(&entity) {
            // A controller that joins a body takes its place.
            Some(made) if made.id.is_some() && made.character.is_none() && controller.is_some() => {
                physics.release_body(entity);
                physics.destroy_released();
            }
            Some(_) => continue,
            None => {}
        }
        let global = compose(lineage(entity, &parents), &transforms);
        let position =
            body.and_then(|body| body.position).unwrap_or(physics.to_position(global.translation.truncate()));
        let (world, tag) = (&mut physics.world, entity.to_bits());
        let created = rotation_of(&global).and_then(|rotation| match (controller, body) {
            (Some(controller), _) => {
                check_finite("gravity_scale", (Vec2::ZERO, controller.gravity_scale))?;
                let def = controller.def.clone().position(position).rotation(rotation).tag(tag);
                Character::new(world, &def).map(|character| (character.body(), Some(character)))
            }
            (None, body) => {
                let def = body.cloned().unwrap_or_default().def.position(position).rotation(rotation).tag(tag);
                world.create_body(&def).map(|id| (id, None))
            }
        });
        let name = if controller.is_some() { "CharacterController" } else { "RigidBody" };
        let (id, character) = report(&mut commands, entity, name, created).unzip();
        let (character, shown, shown_speeds) =
            (character.flatten(), planar(transform), has_velocity.then(Speeds::default));
        physics.links.bodies.insert(entity, MadeBody { id, character, shown, shown_speeds, parked: None });
        new_bodies.push(entity);
        steered.extend(has_velocity.then_some(entity));
    }
}

/// Takes the bodies of disabled entities out of the simulation, and puts them back as they were.
pub(super) fn park(mut physics: ResMut<Physics>, pending: Res<Pending>, disabled: Query<(), With<Disabled>>) {
    let Physics { world, links, .. } = &mut *physics;
    for entity in &pending.entities {
        let Some(made) = links.bodies.get_mut(entity) else { continue };
        let Some(mut body) = made.id.and_then(|id| world.body_mut(id).ok()) else { continue };
        if disabled.contains(*entity) {
            made.parked.get_or_insert((body.linear_velocity().into(), body.angular_velocity()));
            body.set_enabled(false);
        } else if let Some(speeds) = made.parked.take() {
            body.set_enabled(true);
            set_speeds(&mut body, speeds);
        }
    }
}

/// Moves each body whose `Transform` the game has changed.
pub(super) fn teleport(
    (mut physics, pending): (ResMut<Physics>, Res<Pending>),
    (parents, transforms): (Parents, Transforms),
    mut commands: Commands,
) {
    for &entity in &pending.entities {
        let (Some(made), Ok(transform)) = (physics.links.bodies.get_mut(&entity), transforms.get(entity)) else {
            continue;
        };
        let (before, now) = (std::mem::replace(&mut made.shown, planar(transform)), planar(transform));
        let Some(pose) = physics.body_of(entity).filter(|_| before != now).map(|body| body.transform()) else {
            continue;
        };
        let global = compose(lineage(entity, &parents), &transforms);
        let target = physics.to_position(global.translation.truncate());

        // The transform lags the body by part of a step, so what the game has left alone must come from the body.
        let along = |axis: Vec3| {
            let axis = (compose(parents.iter_ancestors(entity), &transforms).rotation * axis).truncate().as_dvec2();
            let way = axis * (axis.x * (target.x - pose.position.x) + axis.y * (target.y - pose.position.y));
            pose.position.translated(way.x, way.y)
        };
        // Under another parent, the same number means another place.
        let is_kept = |is_same: bool| is_same && !pending.reparented.contains(&entity);
        let position = match [before.0.x == now.0.x, before.0.y == now.0.y].map(is_kept) {
            [true, true] => pose.position,
            [false, true] => along(Vec3::X),
            [true, false] => along(Vec3::Y),
            [false, false] => target,
        };
        let rotation = if is_kept(before.1 == now.1) { Ok(pose.rotation) } else { rotation_of(&global) };
        let pose = check_range(position).and(rotation).map(|rotation| WorldTransform::new(position, rotation));
        if let (Some(pose), Some(mut body)) =
            (report(&mut commands, entity, "Transform", pose), physics.body_of_mut(entity))
        {
            body.wake_touching();
            body.set_transform(pose.position, pose.rotation);
            body.set_awake(true);
        }
    }
}

pub(super) fn check_range(position: Position) -> Result<(), Error> {
    let Position { x, y } = position;
    let refusal = || Error::Invalid(format!("it leads to ({x:?}, {y:?}), but the world ends at {MAX_POSITION:e} m"));
    position.is_valid().then_some(()).ok_or_else(refusal)
}

/// Applies the numbers that the game has changed in each `Velocity`.
pub(super) fn steer(
    (mut physics, mut pending): (ResMut<Physics>, ResMut<Pending>),
    (velocities, serials): (Query<&Velocity, Any>, Query<&Serial, Any>),
    mut commands: Commands,
) {
    let Physics { world, links, stale, .. } = &mut *physics;
    put_in_order(&mut pending.steered, &serials);
    for entity in pending.steered.drain(..) {
        let (Some(made), Ok(velocity)) = (links.bodies.get_mut(&entity), velocities.get(entity)) else { continue };
        let Some(mut body) = made.id.and_then(|id| world.body_mut(id).ok()) else { continue };
        let wanted = (velocity.linear, velocity.angular);
        let shown = made.shown_speeds.replace(wanted);
        if shown == Some(wanted) || made.character.is_some() {
            continue;
        }
        // The body may refuse it, as a fixed one does, and the component must then say so.
        stale.once.push(entity);
        if report(&mut commands, entity, "Velocity", check_finite("velocity", wanted)).is_none() {
            continue;
        }
        let actual = made.parked.unwrap_or((body.linear_velocity().into(), body.angular_velocity()));
        let merged = shown.map_or(wanted, |shown| {
            (
                Vec2::select(shown.0.cmpeq(wanted.0), actual.0, wanted.0),
                if shown.1 == wanted.1 { actual.1 } else { wanted.1 },
            )
        });
        match &mut made.parked {
            Some(parked) => *parked = merged,
            None => set_speeds(&mut body, merged),
        }
    }
}

fn set_speeds(body: &mut Body<&mut box2d::World>, (linear, angular): Speeds) {
    if linear.is_finite() && angular.is_finite() {
        body.set_linear_velocity(linear);
        body.set_angular_velocity(angular);
    }
}
