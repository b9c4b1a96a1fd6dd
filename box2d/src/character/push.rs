//! What a character does to dynamic bodies. They stop it like walls, and it gives them impulses of a limited size.

use super::sense::{SKIN, Senses};
use super::{Movement, Touch};
use crate::body::{Body, BodyKind};
use crate::math::{Position, Vec2};
use crate::{collision, error::Result, id::BodyId, world::World};

pub struct Push {
    body: BodyId,
    point: Position,
    impulse: Vec2,
}

impl Push {
    pub fn apply(self, world: &mut World) -> Result<()> {
        world.body_mut(self.body).map(|mut body| body.apply_impulse_at(self.impulse, self.point))
    }
}

/// One push for each body that a character, now at `at`, ran into with the velocity `wanted`.
pub fn plan(senses: &Senses, at: Position, wanted: Vec2, was_standing: bool, movement: &mut Movement) -> Vec<Push> {
    let mut pushes: Vec<Push> = Vec::new();
    for touch in movement.ground.iter().chain(&movement.touches) {
        let Ok(body) = senses.world.body(touch.shape.body) else { continue };
        let is_ground = movement.ground.is_some_and(|ground| ground.shape.id == touch.shape.id);
        let is_spared = !is_ground && senses.is_walkable(touch.normal);
        if body.kind() != BodyKind::Dynamic || is_spared || pushes.iter().any(|push| push.body == body.id()) {
            continue;
        }
        let (point, direction, size);
        if is_ground {
            (point, direction) = (touch.point, -senses.up);
            // A standing character's velocity is already relative to the ground.
            let closing = if was_standing { wanted } else { wanted - touch.velocity }.dot(direction);
            size = closing / (mobility(&body, point, direction) + 1.0 / senses.abilities.mass);
        } else {
            point = point_to_push(senses, at, touch, &body);
            let heading = senses.sideways(-touch.normal).normalize_or_zero();
            let is_walking = movement.ground.is_some() && touch.normal.dot(senses.up) > -0.7;
            direction = if is_walking { heading } else { -touch.normal };
            let underfoot = movement.ground.map_or(Vec2::ZERO, |ground| ground.velocity);
            let yielding = (body.velocity_at(point) - underfoot).dot(direction);
            let to_match = (wanted.dot(direction) - yielding) / mobility(&body, point, direction);
            let limit = senses.abilities.push_force * senses.dt;
            size = if wanted.dot(direction) > 0.0 && to_match > 0.0 { to_match.min(limit) } else { 0.0 };
            // Something that gives way does not take all the character's speed.
            let kept = yielding.min(wanted.dot(direction)) - movement.velocity.dot(direction);
            if yielding > 0.0 && kept > 0.0 {
                movement.velocity += direction * kept;
            }
        }
        if size > 0.0 && size.is_finite() {
            pushes.push(Push { body: body.id(), point, impulse: direction * size });
        }
    }
    pushes
}

/// The speed that a unit impulse along `direction` gives to `point`.
fn mobility(body: &Body<&World>, point: Position, direction: Vec2) -> f32 {
    let inverse = |amount: f32| if amount > 0.0 { 1.0 / amount } else { 0.0 };
    let lever = (point - body.center_of_mass()).cross(direction);
    inverse(body.mass()) + lever * lever * inverse(body.inertia())
}

/// Where the capsule's side lies flat on a body, the point level with the centre of mass, so that crates do not tip.
fn point_to_push(senses: &Senses, at: Position, touch: &Touch, body: &Body<&World>) -> Position {
    let (capsule, center) = (senses.capsule, body.center_of_mass() - at);
    let on_axis = collision::segment_distance([capsule.a(), capsule.b()], [center, center]).point_a;
    let level = at + (on_axis - touch.normal * (capsule.radius() + SKIN));
    let is_on_shape =
        senses.world.shape(touch.shape.id).is_ok_and(|it| (it.closest_point(level) - level).length() < SKIN);
    if is_on_shape { level } else { touch.point }
}
