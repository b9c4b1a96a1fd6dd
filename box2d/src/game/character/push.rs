//! What a character and dynamic bodies do to each other. They stop it like walls, it gives them impulses of a limited
//! size, and they may knock it back.

use super::blocker::{Kind, SKIN};
use super::{sense::Senses, travel::Journey};
use crate::{Body, BodyId, BodyKind, Position, Result, ShapeId, Vec2, World, collision};

/// A body that comes at a character slower than this, in m/s, only leans on it.
const LEAST_KNOCK: f32 = 0.5;

pub struct Push {
    pub body: BodyId,
    pub point: Position,
    pub impulse: Vec2,
    /// For what lasts. An impulse would be over before the end of the step, where joints and contacts are read.
    pub force: Vec2,
}

impl Push {
    /// What the feet do to a vessel, so that no push from inside drives it along.
    pub fn reaction(&self, senses: &Senses) -> Option<Self> {
        let vessel = senses.vessel.as_ref().filter(|it| it.body.kind() == BodyKind::Dynamic)?;
        Some(Self { body: vessel.body.id(), point: self.point, impulse: -self.impulse, force: -self.force })
    }

    pub fn apply(self, world: &mut World) -> Result<()> {
        let mut body = world.body_mut(self.body)?;
        if self.impulse != Vec2::ZERO && self.impulse.is_valid() {
            body.apply_impulse_at(self.impulse, self.point);
        }
        if self.force != Vec2::ZERO && self.force.is_valid() {
            body.apply_force_at(self.force, self.point);
        }
        Ok(())
    }
}

/// Lets the dynamic bodies that would hit the character in this step share their momentum with it. Returns the change
/// of its velocity, and their part.
pub fn knock(senses: &mut Senses, velocity: Vec2) -> (Vec2, Vec<Push>) {
    let (mut change, mut pushes) = (Vec2::ZERO, Vec::<Push>::new());
    let footing = senses.contacts(Vec2::ZERO).into_iter().find(|contact| contact.supports);
    let underfoot = footing.map_or(senses.drift, |ground| senses.velocity_at(ground.body, ground.point));
    for blocker in senses.blockers.iter().filter(|it| it.is_moving && matches!(it.kind, Kind::Dynamic | Kind::Debris)) {
        let (Ok(body), Some(near)) = (senses.world.body(blocker.body), blocker.nearest(Vec2::ZERO)) else { continue };
        let incoming = senses.velocity_at(blocker.body, near.point) - underfoot;
        let relative = incoming - velocity - change;
        let Some((_, normal)) = blocker.cast(Vec2::ZERO, relative * -senses.dt) else { continue };
        // What it walks into is pushed, and what it stands on carries it.
        let closing = relative.dot(normal).min(incoming.dot(normal));
        let is_underfoot = senses.is_walkable(normal) && blocker.kind == Kind::Dynamic;
        if closing < LEAST_KNOCK || is_underfoot || pushes.iter().any(|push| push.body == blocker.body) {
            continue;
        }
        let point =
            point_to_push(senses, Vec2::ZERO, (blocker.shape, senses.origin + near.point, normal, near.gap), &body);
        let bounce = 1.0 + senses.world.shape(blocker.shape).map_or(0.0, |shape| shape.restitution().min(1.0));
        let mass = senses.abilities.mass;
        let gain = bounce * closing / (1.0 + mass * mobility(&body, point, normal));
        if (gain * mass).is_finite() {
            change += normal * gain;
            pushes.push(Push { body: blocker.body, point, impulse: normal * (-gain * mass), force: Vec2::ZERO });
        }
    }
    (change, pushes)
}

/// Adds one push for each other body that the character ran into with the velocity `wanted`.
pub fn plan(journey: &mut Journey, wanted: Vec2, pushes: &mut Vec<Push>) {
    let Journey { senses, end, movement, .. } = journey;
    for touch in &movement.touches {
        let Ok(part) = senses.world.body(touch.shape.body) else { continue };
        let body = part.soft_core().and_then(|core| senses.world.body(core).ok()).unwrap_or(part);
        let is_ground = movement.ground.is_some_and(|ground| ground.shape.id == touch.shape.id);
        let is_underfoot = is_ground || senses.is_walkable(touch.normal);
        let is_loose = body.kind() == BodyKind::Dynamic && !senses.is_vessel(body.id());
        if !is_loose || is_underfoot || pushes.iter().any(|push| push.body == body.id()) {
            continue;
        }
        let point = point_to_push(senses, *end, (touch.shape.id, touch.point, touch.normal, SKIN), &body);
        let heading = senses.sideways(-touch.normal).normalize_or_zero();
        let is_walking = movement.ground.is_some() && touch.normal.dot(senses.up) > -0.7;
        let direction = if is_walking { heading } else { -touch.normal };
        let underfoot = movement.ground.map_or(Vec2::ZERO, |ground| ground.velocity);
        let yielding = (body.velocity_at(point) - movement.carried - underfoot).dot(direction);
        let to_match = (wanted.dot(direction) - yielding) / mobility(&body, point, direction);
        if wanted.dot(direction) > 0.0 && to_match > 0.0 {
            let most = senses.abilities.push_force;
            let (impulse, force) = if to_match < most * senses.dt { (to_match, 0.0) } else { (0.0, most) };
            if senses.dt > 0.0 {
                let push = Push { body: body.id(), point, impulse: direction * impulse, force: direction * force };
                pushes.extend(push.reaction(senses).filter(|_| is_walking || senses.is_enclosed()));
                pushes.push(push);
            }
        }
        // Something that gives way does not take all the character's speed.
        let kept = yielding.min(wanted.dot(direction)) - movement.velocity.dot(direction);
        if yielding > 0.0 && kept > 0.0 {
            movement.velocity += direction * kept;
        }
    }
}

/// The speed that a unit impulse along `direction` gives to `point`.
pub fn mobility(body: &Body<&World>, point: Position, direction: Vec2) -> f32 {
    let inverse = |amount: f32| if amount > 0.0 { 1.0 / amount } else { 0.0 };
    let lever = (point - body.center_of_mass()).cross(direction);
    inverse(body.mass()) + lever * lever * inverse(body.inertia())
}

/// Where the capsule's side lies flat on a body, the point level with the centre of mass, so that crates do not tip.
fn point_to_push(senses: &Senses, at: Vec2, near: (ShapeId, Position, Vec2, f32), body: &Body<&World>) -> Position {
    let (shape, point, normal, gap) = near;
    let (capsule, at) = (senses.capsule, senses.origin + at);
    let center = body.center_of_mass() - at;
    let on_axis = collision::segment_distance([capsule.a(), capsule.b()], [center, center]).point_a;
    let level = at + (on_axis - normal * (capsule.radius() + gap));
    let is_on_shape = senses.world.shape(shape).is_ok_and(|it| (it.closest_point(level) - level).length() < SKIN);
    if is_on_shape { level } else { point }
}
