//! A character's weight on a dynamic body.
//!
//! The right load is its mass times gravity less the ground's acceleration. The solver does not know of its inertia, so
//! that whole force at once would fling a light body. Each move instead corrects the last load by what the body could
//! take if it were free, and by more once the body has proved firm.

use super::push::{Push, mobility};
use super::{handle::Character, travel::Journey};
use crate::{BodyId, BodyKind, CharacterState, Vec2, World};

/// Ground that accelerates by less than this share of gravity is firm.
const FIRM: f32 = 0.25;
/// The share by which the load on firm ground may grow in one move.
const GROWTH: f32 = 0.5;
/// A load within this share of its weight is settled, and may sleep.
const SETTLED: f32 = 0.002;
/// An acceleration below this, in m/s², may be the rounding of a fast vessel's velocity.
const ROUNDING: f32 = 0.1;

/// Ground that gave way in the last step was driven by a load which a falling character would not have kept up. This
/// undoes that, before the character follows it.
pub fn take_back(world: &World, character: &Character, last: &mut CharacterState, dt: f32) -> Option<Push> {
    let body = world.body(last.ground?).ok()?;
    let (point, up) = (body.world_point(last.ground_point), world.body(character.body).ok()?.rotation().y_axis());
    let fall = world.gravity_at(body.position()).dot(-up).max(0.0) * dt;
    let excess = (last.ground_velocity - body.velocity_at(point)).dot(up) - fall;
    if !(excess > fall && body.kind() == BodyKind::Dynamic) {
        return None;
    }
    let impulse = (last.load * dt).min(excess / (mobility(&body, point, up) + 1.0 / character.abilities.mass));
    last.load -= if impulse > 0.0 { impulse / dt } else { 0.0 };
    Some(Push { body: body.id(), point, impulse: up * impulse, force: Vec2::ZERO })
}

/// Adds the push of the character `own` on its ground, and returns what the next move must know of it.
pub fn plan(
    journey: &Journey,
    own: BodyId,
    wanted: Vec2,
    last: &CharacterState,
    pushes: &mut Vec<Push>,
) -> CharacterState {
    let Journey { senses, motion, was_standing, lost_drift, movement, .. } = journey;
    let (world, down, mass, dt) = (senses.world, -senses.up, senses.abilities.mass, senses.dt);
    let mut state = CharacterState::default();
    // Its weight would squeeze debris out from under it.
    let Some(touch) = movement.ground.filter(|it| !senses.is_debris(it.shape.id)) else { return state };
    let Some(body) = world.body(touch.shape.body).ok().filter(|it| it.kind() == BodyKind::Dynamic) else {
        return state;
    };
    if mass == 0.0 || dt == 0.0 {
        return state;
    }
    // In free fall only the game holds it down, and a load would drive the vessel along.
    let pull = world.gravity_at(touch.point);
    let is_weightless = match senses.is_enclosed() {
        true => {
            senses.vessel_change.is_none_or(|it| (pull - it * (1.0 / dt)).dot(down) < FIRM * pull.length() + ROUNDING)
        }
        false => senses.is_vessel(body.id()) && pull == Vec2::ZERO,
    };
    if is_weightless {
        return state;
    }
    let (point, velocity) = (touch.point, body.velocity_at(touch.point));
    let (gravity, mobility) = (pull.dot(down).max(0.0), mobility(&body, point, down));
    let (weight, shared_mass) = (mass * gravity, 1.0 / (mobility + 1.0 / mass));

    let (mut load, mut impulse) = (shared_mass * gravity, 0.0);
    // Each edge of a soft body is a body of its own.
    let is_soft = |id| world.body(id).is_ok_and(|it| it.soft_core().is_some());
    if *was_standing && last.ground.is_some_and(|last| last == body.id() || (is_soft(last) && is_soft(body.id()))) {
        let acceleration = (velocity - last.ground_velocity) * (1.0 / dt);
        let sinking = acceleration.dot(down);
        load = (last.load + shared_mass * (gravity - sinking - last.load / mass)).max(0.0);
        let firmness = 1.0 - acceleration.length() / (FIRM * gravity);
        if firmness > 0.0 {
            load += GROWTH * firmness * (weight - load).min(load);
        }
    } else if !was_standing {
        impulse = shared_mass * (wanted + *lost_drift - touch.velocity).dot(down).max(0.0);
    }
    let ground_velocity = velocity + down * (impulse * mobility);
    if !(load.is_finite() && ground_velocity.is_valid()) {
        return state;
    }
    (state.ground, state.ground_point) = (Some(body.id()), body.local_point(point));
    (state.ground_velocity, state.load) = (ground_velocity, load);
    let stays_asleep = *motion == Vec2::ZERO && !body.is_awake() && world.body(own).is_ok_and(|it| !it.is_awake());
    if !stays_asleep || (last.load - weight).abs() > SETTLED * weight {
        pushes.push(Push { body: body.id(), point, impulse: down * impulse, force: down * load });
    }
    state
}
