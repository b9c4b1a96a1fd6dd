//! Creates bodies and characters, and keeps their settings.

use crate::components::{CharacterController, RigidBody, Velocity};
use crate::hierarchy::{Layer, Tree};
use crate::links::{MadeBody, Speeds};
use crate::systems::{Any, check_finite, report};
use crate::{pending::Pending, physics::Physics};
use bevy_ecs::{entity_disabling::Disabled, prelude::*};
use bevy_math::Vec2;
use box2d::{Body, BodyId, BodyRole, Character, Error};

pub(super) fn create(
    (mut physics, mut pending): (ResMut<Physics>, ResMut<Pending>),
    bodies: Query<(AnyOf<(&RigidBody, &CharacterController)>, Option<&Velocity>), Any>,
    #[cfg(feature = "soft-bodies")] softs: Query<&crate::Soft, Any>,
    tree: Tree,
    mut commands: Commands,
) {
    let (physics, Pending { entities, steered, redefined, .. }) = (&mut *physics, &mut *pending);
    for &entity in &*entities {
        let Ok(((body, controller), velocity)) = bodies.get(entity) else { continue };
        physics.stale.once.push(entity);
        let is_redefined = redefined.contains(&entity);
        let velocity = velocity.map(|it| (it.linear, it.angular));
        #[cfg(feature = "soft-bodies")]
        if let (Ok(soft), None) = (softs.get(entity), physics.soft_body_of(entity)) {
            let is_new = physics.body_of(entity).is_some() || !physics.links.bodies.contains_key(&entity);
            if is_new {
                steered.extend(velocity.map(|_| entity));
                let made = make_soft(physics, entity, tree.global(entity), body, soft, velocity);
                report(&mut commands, entity, "Soft", made);
            }
            continue;
        }
        let result = match (physics.links.bodies.contains_key(&entity), body, controller) {
            (true, _, Some(controller)) if has_character(physics, entity, controller) => Ok(()),
            (true, Some(_), None) if !is_redefined => Ok(()),
            (true, Some(body), None) if physics.body_of(entity).is_some() => redefine(physics, entity, body, velocity),
            _ => {
                physics.links.release_body(entity);
                physics.destroy_released();
                steered.extend(velocity.map(|_| entity));
                let created = tree.global(entity).and_then(|it| make(physics, entity, &it, body, controller, velocity));
                physics.links.bodies.insert(entity, created.as_ref().cloned().unwrap_or_default());
                created.map(drop)
            }
        };
        report(&mut commands, entity, if controller.is_some() { "CharacterController" } else { "RigidBody" }, result);
        if controller.is_some_and(|controller| !controller.ignores_scale) {
            let scaled = tree.global(entity).map_or(Ok(()), |global| scale_capsule(physics, entity, global.scale));
            report(&mut commands, entity, "CharacterController", scaled);
        }
    }
}

fn make(
    physics: &mut Physics,
    entity: Entity,
    global: &Layer,
    body: Option<&RigidBody>,
    controller: Option<&CharacterController>,
    velocity: Option<Speeds>,
) -> Result<MadeBody, Error> {
    let position = body.and_then(|body| body.position).unwrap_or(physics.position_at(global.translation));
    let (world, tag, mut made) = (&mut physics.world, entity.to_bits(), MadeBody::default());
    let id = if let Some(controller) = controller {
        check_finite("gravity_scale", (Vec2::ZERO, controller.gravity_scale))?;
        let def = controller.def.clone().position(position).rotation(global.turn).tag(tag);
        made.rare_mut().character.insert(Character::new(world, &def)?).body()
    } else {
        world.create_body(&body.cloned().unwrap_or_default().def.position(position).rotation(global.turn).tag(tag))?
    };
    let defined = speeds_of(&world.body(id)?);
    Ok(MadeBody { id: Some(id), shown_speeds: velocity.map(|wanted| to_replace(defined, wanted)), ..made })
}

/// It takes the place of any rigid body that the entity has.
#[cfg(feature = "soft-bodies")]
fn make_soft(
    physics: &mut Physics,
    entity: Entity,
    global: Result<Layer, Error>,
    body: Option<&RigidBody>,
    soft: &crate::Soft,
    velocity: Option<Speeds>,
) -> Result<(), Error> {
    physics.links.release_body(entity);
    physics.destroy_released();
    physics.links.bodies.insert(entity, MadeBody::default());
    let global = global?;
    let position = body.and_then(|body| body.position).unwrap_or(physics.position_at(global.translation));
    let id = soft.make(&mut physics.world, box2d::WorldTransform::new(position, global.turn), entity.to_bits())?;
    let defined = speeds_of(&physics.world.body(id)?);
    let shown_speeds = velocity.map(|wanted| to_replace(defined, wanted));
    physics.links.bodies.insert(entity, MadeBody { id: Some(id), shown_speeds, ..MadeBody::default() });
    Ok(())
}

/// What a new `Velocity` must seem to have been, so that its numbers replace those of a definition, and its zeros do not.
fn to_replace(defined: Speeds, wanted: Speeds) -> Speeds {
    let pick = |defined: f32, wanted: f32| if wanted == 0.0 { 0.0 } else { defined };
    (Vec2::new(pick(defined.0.x, wanted.0.x), pick(defined.0.y, wanted.0.y)), pick(defined.1, wanted.1))
}

/// False if the controller has just joined a plain body. After a restore, this finds the handle again.
fn has_character(physics: &mut Physics, entity: Entity, controller: &CharacterController) -> bool {
    let Some(made) = physics.links.bodies.get_mut(&entity) else { return false };
    let Some(id) = made.id.filter(|_| made.character().is_none()) else { return true };
    if physics.world.body(id).is_ok_and(|body| body.role() == BodyRole::Character) {
        made.rare_mut().character = Character::from_body(&physics.world, id, &controller.def).ok();
    }
    made.character().is_some()
}

/// Scales the capsule as it is, since the game may have made the character crouch.
fn scale_capsule(physics: &mut Physics, entity: Entity, scale: Vec2) -> Result<(), Error> {
    let (Some(character), Some(made)) = (physics.character_of(entity), physics.links.bodies.get_mut(&entity)) else {
        return Ok(());
    };
    let (mut shape, before) = (physics.world.shape_mut(character.shape())?, &mut made.rare_mut().capsule_scale);
    let capsule = shape.geometry().scaled(scale / before.unwrap_or(Vec2::ONE));
    // One that shrinks to nothing keeps its last size.
    let is_large_enough = |capsule: &box2d::Geometry| capsule.radius() >= SMALLEST_CAPSULE;
    if scale.abs().min_element() < 1.0 && !capsule.as_ref().is_ok_and(is_large_enough) {
        return Ok(());
    }
    if capsule.as_ref().ok() != Some(&shape.geometry()) {
        shape.set_geometry(capsule?)?;
    }
    *before = Some(scale);
    Ok(())
}

/// The least radius, in metres, that a character can walk with.
const SMALLEST_CAPSULE: f32 = 0.05;

/// Gives a body the settings of a new component. It keeps its shapes, joints and mass, and its velocity and place unless
/// the component has its own.
fn redefine(physics: &mut Physics, entity: Entity, new: &RigidBody, velocity: Option<Speeds>) -> Result<(), Error> {
    let Some(pose) = physics.body_of(entity).map(|body| body.transform()) else { return Ok(()) };
    let position = new.position.unwrap_or(pose.position);
    // A definition cannot be read, but a body that is made from it can.
    let model = physics.world.create_body(&new.def.clone().position(position).rotation(pose.rotation))?;
    let copied = copy_settings(physics, entity, model, velocity);
    physics.world.destroy_body(model)?;
    if let Some(mut body) = physics.body_of_mut(entity).filter(|_| position != pose.position) {
        body.set_transform(position, pose.rotation);
    }
    copied
}

fn copy_settings(physics: &mut Physics, entity: Entity, model: BodyId, velocity: Option<Speeds>) -> Result<(), Error> {
    let Physics { world, links, .. } = physics;
    let Some((Some(id), made)) = links.bodies.get_mut(&entity).map(|made| (made.id, made)) else { return Ok(()) };
    macro_rules! copy {
        ($($get:ident $set:ident),*) => {$(
            let value = world.body(model)?.$get();
            if world.body(id)?.$get() != value {
                world.body_mut(id)?.$set(value);
            }
        )*};
    }
    copy!(kind set_kind, motion_locks set_motion_locks, gravity_scale set_gravity_scale, is_bullet set_bullet);
    copy!(linear_damping set_linear_damping, angular_damping set_angular_damping);
    copy!(is_sleep_enabled set_sleep_enabled, sleep_threshold set_sleep_threshold);
    copy!(is_contact_recycling_enabled set_contact_recycling_enabled);
    let model = world.body(model)?;
    let (name, defined, is_enabled) = (model.name().to_owned(), speeds_of(&model), model.is_enabled());
    let mut body = world.body_mut(id)?;
    let is_thrown = defined != Speeds::default();
    match made.parked() {
        Some((speeds, _)) => made.rare_mut().parked = Some((if is_thrown { defined } else { speeds }, is_enabled)),
        None => body.set_enabled(is_enabled),
    }
    if is_thrown {
        set_speeds(&mut body, defined);
        if velocity != made.shown_speeds {
            made.shown_speeds = velocity.map(|wanted| to_replace(defined, wanted));
        }
    }
    body.set_name(&name)
}

/// Takes the bodies of disabled entities out of the simulation, and puts them back as they were.
pub(super) fn park(mut physics: ResMut<Physics>, pending: Res<Pending>, disabled: Query<(), With<Disabled>>) {
    let Physics { world, links, .. } = &mut *physics;
    for entity in &pending.entities {
        let Some(made) = links.bodies.get_mut(entity) else { continue };
        let Some(mut body) = made.id.and_then(|id| world.body_mut(id).ok()) else { continue };
        if disabled.contains(*entity) {
            made.rare_mut().parked.get_or_insert((speeds_of(&body), body.is_enabled()));
            body.set_enabled(false);
        } else if let Some((speeds, was_enabled)) = made.rare.as_mut().and_then(|rare| rare.parked.take()) {
            body.set_enabled(was_enabled);
            set_speeds(&mut body, speeds);
        }
    }
}

pub(crate) fn speeds_of(body: &Body<impl std::ops::Deref<Target = box2d::World>>) -> Speeds {
    (body.linear_velocity().into(), body.angular_velocity())
}

pub(super) fn set_speeds(body: &mut Body<&mut box2d::World>, (linear, angular): Speeds) {
    if linear.is_finite() && angular.is_finite() {
        body.set_linear_velocity(linear);
        body.set_angular_velocity(angular);
    }
}
