//! What lets a change between two steps take effect in the next. The engine leaves sleeping bodies asleep, and a
//! recycled contact keeps the material and the centres of mass that it had.
//!
//! A body that was made asleep is still being built until the next step, and only losing its support wakes it.

use crate::engine::Live;
use crate::id::RawId;
use crate::{math::Vec2, state::ShapeRow, world::World};
use box2d_sys as sys;

type RawBody = Live<sys::b2BodyId>;
type RawShape = Live<sys::b2ShapeId>;

/// As a gap in metres: any at which two shapes have contact points.
pub const TOUCHING: f32 = f32::MAX;
/// As a gap in metres: deeper than a body sinks in under its load.
pub const OVERLAPPING: f32 = -2.0 * sys::B2_LINEAR_SLOP;

impl World {
    /// Wakes a body, or gives one that was about to fall asleep time to start moving.
    pub(crate) fn rouse(&mut self, mut body: RawBody) {
        if !self.state.bodies[body.0.index()].is_being_built(self.state.tick) {
            body.set0(sys::b2xRouse);
        }
    }

    /// Rouses a solid shape's own body or, if that is fixed, the bodies within `gap` of the shape.
    pub(crate) fn rouse_at(&mut self, shape: RawShape, gap: f32) {
        let body = self.body_of(shape);
        if is_fixed(body) {
            self.resting_at(shape, gap, false).into_iter().for_each(|body| self.rouse(body));
        } else if !self.state.shapes[shape.0.index()].has(ShapeRow::SENSOR) {
            self.rouse(body);
        }
    }

    /// Rouses the bodies that have a joint with this one.
    pub(crate) fn rouse_jointed(&mut self, body: RawBody) {
        for joint in body.list(sys::b2Body_GetJointCount, sys::b2Body_GetJoints, Vec::new()) {
            self.rouse_ends(Live(joint));
        }
    }

    pub(crate) fn rouse_ends(&mut self, joint: Live<sys::b2JointId>) {
        ends_of(joint).into_iter().for_each(|body| self.rouse(body));
    }

    /// The bodies that these shapes of `body` may be holding up. Ask before the shapes change, and rouse the bodies
    /// afterwards, so that those which the engine wakes by itself keep their order.
    #[inline]
    pub(crate) fn held_by(&self, body: RawBody, shapes: impl IntoIterator<Item = RawShape>) -> Vec<RawBody> {
        // A body that moves is awake together with all that the engine knows it to touch.
        let only_loose = !is_fixed(body);
        if only_loose && !self.raw.get(sys::b2xHasSleepers) {
            return Vec::new();
        }
        shapes.into_iter().flat_map(|shape| self.resting_at(shape, TOUCHING, only_loose)).collect()
    }

    /// Runs a `change` that may give `body` another mass.
    pub(crate) fn change_mass<T>(&mut self, mut body: RawBody, change: impl FnOnce(&mut Self) -> T) -> T {
        let before = body.get(sys::b2Body_GetMassData);
        let result = change(self);
        let after = body.get(sys::b2Body_GetMassData);
        let center_moved = Vec2::from_raw(before.center) != Vec2::from_raw(after.center);
        if center_moved {
            body.set(sys::b2xRefreshBodyContacts, true);
        }
        if after.mass < before.mass {
            body.set(sys::b2xShedLoad, before.mass - after.mass);
        }
        if center_moved || before.mass != after.mass || before.rotationalInertia != after.rotationalInertia {
            self.rouse(body);
        }
        result
    }

    pub(crate) fn body_of(&self, shape: RawShape) -> RawBody {
        self.live(self.state.shapes[shape.0.index()].body().0)
    }

    fn resting_at(&self, shape: RawShape, gap: f32, only_loose: bool) -> Vec<RawBody> {
        let has_fields = only_loose && self.state.fields.live().next().is_some();
        let query = sys::b2xRestingQuery { gap, onlyLoose: only_loose, hasFields: has_fields };
        let mut found = Vec::new();
        loop {
            let count = shape.get3(sys::b2xFindResting, query, found.as_mut_ptr(), found.len() as i32) as usize;
            if count == found.len() {
                return found.into_iter().map(Live).collect();
            }
            found.resize(count, sys::b2BodyId::default());
        }
    }
}

/// The two bodies of a joint.
pub fn ends_of(joint: Live<sys::b2JointId>) -> [RawBody; 2] {
    [sys::b2Joint_GetBodyA, sys::b2Joint_GetBodyB].map(|end| Live(joint.get(end)))
}

/// How near a new shape with this surface must be to a body at rest to move it.
#[inline]
pub fn gap_that_disturbs(surface: &sys::b2SurfaceMaterial) -> f32 {
    if surface.tangentSpeed == 0.0 { OVERLAPPING } else { TOUCHING }
}

/// Rouses bodies whose support is gone, even those that are still being built.
#[inline]
pub fn let_fall(bodies: impl IntoIterator<Item = RawBody>) {
    bodies.into_iter().for_each(|mut body| body.set0(sys::b2xRouse));
}

#[inline]
fn is_fixed(body: RawBody) -> bool {
    body.get(sys::b2Body_GetType) == sys::b2_staticBody
}
