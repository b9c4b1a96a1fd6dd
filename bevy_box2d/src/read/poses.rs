//! Moves each body whose `Transform`, or whose parent's, the game has changed.
//!
//! A `Transform` lags its body by part of a tick. What the game has left alone or only nudged keeps that lag, so that
//! the body loses none of its own motion and is drawn as evenly as before. What it has set afresh does not.

use crate::hierarchy::{Layer, Tree, is_same_turn, planar, stack};
use crate::{pending::Pending, physics::Physics, systems::report, trail::Trail};
use bevy_ecs::prelude::*;
use bevy_math::{DVec2, Vec2};
use bevy_transform::components::Transform;
use box2d::{BodyKind, Error, Position, Rotation, WorldTransform, limits::MAX_POSITION};

/// The greatest nudge, in metres and in radians.
const NUDGE: (f32, f32) = (1.0, 0.5);
/// For a fast body, it is as far as that goes in so many seconds.
const NUDGE_TIME: f32 = 0.1;

/// What the game has done, in Bevy's global coordinates.
struct Edit {
    from: (DVec2, Rotation),
    to: Layer,
    parent: Layer,
    /// Along the parent's x, along its y, and in the angle.
    is_changed: [bool; 3],
    /// Whether it is a nudge, if that does not depend on its size.
    is_nudge: Option<bool>,
}

pub(super) fn teleport((mut physics, pending): (ResMut<Physics>, Res<Pending>), tree: Tree, mut commands: Commands) {
    for &entity in &pending.entities {
        let edit = find_edit(&mut physics, entity, &tree, pending.reparented.contains(&entity));
        let moved = edit.and_then(|edit| edit.map_or(Ok(()), |edit| apply(&mut physics, entity, &edit)));
        report(&mut commands, entity, "Transform", moved);
    }
}

fn find_edit(physics: &mut Physics, entity: Entity, tree: &Tree, is_reparented: bool) -> Result<Option<Edit>, Error> {
    let (origin, scale) = (DVec2::from(physics.origin()), f64::from(physics.pixels_per_meter()));
    let (Some(made), Ok(transform)) = (physics.links.bodies.get_mut(&entity), tree.transforms.get(entity)) else {
        return Ok(None);
    };
    let Some(kind) = made.id.and_then(|id| physics.world.body(id).ok()).map(|body| body.kind()) else {
        return Ok(None);
    };
    let (now, above) = (planar(transform), tree.layers(tree.parents.iter_ancestors(entity))?);
    let lift = |layer| above.iter().fold(layer, |it: Layer, outer| it.within(outer));
    let to = lift(Layer::of(transform)?);
    checked_pose(Position::from(to.translation / scale + origin), to.turn)?;
    let shown_globally = made.shown_globally();
    made.show_globally((!above.is_empty()).then_some(to.pose()));
    let Some(before) = made.shown.replace(now) else { return Ok(None) };

    let Ok(old) = Layer::of(&Transform { translation: before.0.extend(0.0), rotation: before.1, ..*transform }) else {
        return Ok(None);
    };
    let (was, would_be) = (shown_globally.unwrap_or(old.pose()), lift(old).pose());
    // A parent that is shifted along with the origin has not moved.
    let is_carried =
        was != would_be && kind != BodyKind::Dynamic && made.character().is_none() && !physics.stale.has_new_origin;
    // Under another parent, the same number means another place.
    let is_whole = is_carried || (is_reparented && before != now);
    let is_changed = [before.0.x != now.0.x, before.0.y != now.0.y, before.1 != now.1].map(|it| it || is_whole);
    let (from, parent) = (if is_whole { was } else { would_be }, stack(&above));
    // Under a parent that has moved without it, the old numbers mean nothing.
    let is_nudge = (was != would_be && (is_carried || !is_whole)).then_some(is_carried);
    Ok(is_changed.contains(&true).then_some(Edit { from, to, parent, is_changed, is_nudge }))
}

fn apply(physics: &mut Physics, entity: Entity, edit: &Edit) -> Result<(), Error> {
    let (Some(body), Some(made)) = (physics.body_of(entity), physics.links.bodies.get(&entity)) else { return Ok(()) };
    let (pose, mut trail) = (body.transform(), physics.stale.trail_of(entity, &body));
    let velocity = made.character().and(made.shown_speeds).map_or(body.linear_velocity().into(), |speeds| speeds.0);
    let position = new_position(physics, edit, velocity, &mut trail);
    let rotation = new_rotation(edit, body.angular_velocity(), &mut trail);
    let target = checked_pose(position, rotation)?;
    if let Some(mut body) = physics.body_of_mut(entity).filter(|_| target != pose) {
        body.wake_touching();
        body.set_transform(position, rotation);
        body.set_awake(true);
        trail.end = body.transform();
        physics.stale.trails.insert(entity, trail);
    }
    Ok(())
}

/// It also takes from `trail` what no longer leads there.
fn new_position(physics: &Physics, edit: &Edit, velocity: Vec2, trail: &mut Trail) -> Position {
    let actual = trail.end.position;
    if !(edit.is_changed[0] || edit.is_changed[1]) {
        return actual;
    }
    let [from, to] = [edit.from.0, edit.to.translation].map(|translation| physics.position_at(translation));
    let is_nudge = edit.is_nudge.unwrap_or(from.distance(to) <= NUDGE.0.max(NUDGE_TIME * velocity.length()).into());
    let (lag, rounding) =
        (DVec2::from(actual) - DVec2::from(from), physics.rounding_at(actual, edit.parent.translation));
    let (x_axis, mut kept) = (edit.parent.x_axis().normalize(), DVec2::ZERO);
    for (axis, is_changed) in [x_axis, x_axis.perp()].into_iter().zip(edit.is_changed) {
        let way = trail.way.dot(axis.as_vec2());
        let has_stopped = way != 0.0 && way * velocity.dot(axis.as_vec2()) <= 0.0;
        let keeps_going = is_nudge && !has_stopped;
        if !is_changed || (keeps_going && lag.dot(axis).abs() > rounding) {
            kept += axis * lag.dot(axis);
        }
        if is_changed && !keeps_going {
            trail.way -= axis.as_vec2() * way;
        }
    }
    to.translated(kept.x, kept.y)
}

fn new_rotation(edit: &Edit, spin: f32, trail: &mut Trail) -> Rotation {
    let actual = trail.end.rotation;
    if !edit.is_changed[2] || is_same_turn(edit.from.1, edit.to.turn) && is_same_turn(actual, edit.to.turn) {
        return actual;
    }
    let change = edit.to.turn * edit.from.1.inverse();
    let is_nudge = edit.is_nudge.unwrap_or(change.radians().abs() <= NUDGE.1.max(NUDGE_TIME * spin.abs()));
    let has_stopped = trail.turn != 0.0 && trail.turn * spin <= 0.0;
    if is_nudge && !has_stopped && !is_same_turn(actual, edit.from.1) {
        return Rotation::from_direction((change * actual).x_axis()).unwrap_or(actual);
    }
    trail.turn = 0.0;
    edit.to.turn
}

pub(super) fn checked_pose(position: Position, rotation: Rotation) -> Result<WorldTransform, Error> {
    let Position { x, y } = position;
    let refusal = || Error::Invalid(format!("it leads to ({x:?}, {y:?}), but the world ends at {MAX_POSITION:e} m"));
    Some(WorldTransform::new(position, rotation)).filter(|pose| pose.is_valid()).ok_or_else(refusal)
}
