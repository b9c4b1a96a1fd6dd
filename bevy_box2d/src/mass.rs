//! Tells a mass that the game has set from one that comes of a body's shapes.

use box2d::{BodyId, MassData, Vec2, World};

pub(crate) fn is_settable(data: MassData) -> bool {
    let is_in_range = |number: f32| (1e-30..=f32::MAX).contains(&number);
    is_in_range(data.mass) && (data.inertia == 0.0 || is_in_range(data.inertia))
}

pub(crate) fn set_by_hand(world: &World, body: BodyId) -> Option<MassData> {
    let body = world.body(body).ok()?;
    let actual = Some(body.mass_data()).filter(|&data| is_settable(data))?;
    let (mut mass, mut moment, mut inertia) = (0.0, Vec2::ZERO, 0.0);
    for part in body.shapes().into_iter().flat_map(|id| world.shape(id)).map(|shape| shape.mass_data()) {
        let arm = part.center - actual.center;
        mass += part.mass;
        moment += arm * part.mass;
        inertia += part.inertia + part.mass * arm.length_squared();
    }
    // The engine lends 1 kg to a body whose shapes have none.
    if mass == 0.0 && actual.mass == 1.0 {
        return None;
    }
    let is_near = |a: f32, b: f32| (a - b).abs() <= 1e-3 * b;
    let is_from_shapes = is_near(actual.mass, mass)
        && moment.length() <= 1e-3 * mass
        && (actual.inertia == 0.0 || is_near(actual.inertia, inertia));
    (!is_from_shapes).then_some(actual)
}
