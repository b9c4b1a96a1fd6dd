//! What lets a change between two steps take effect in the next. The engine leaves sleeping bodies asleep, and a
//! recycled contact keeps the material and the centres of mass that it had.
//!
//! A body that was made asleep is still being built until the next step, and only losing its support wakes it.

use crate::base::{BodyId, BodyKind, JointId, Position, ShapeId};
use crate::raw::{ShapeRow, c};
use crate::world::World;

/// As a gap in metres: any at which two shapes have contact points.
pub const TOUCHING: f32 = f32::MAX;
/// As a gap in metres: deeper than a body sinks in under its load.
pub const OVERLAPPING: f32 = -2.0 * c::B2_LINEAR_SLOP;

impl World {
    /// Wakes a body, or gives one that was about to fall asleep time to start moving.
    pub(super) fn wake(&mut self, body: BodyId) {
        if !self.is_being_built(body) {
            self.engine.write(body).wake();
        }
    }

    /// Wakes a solid shape's own body or, if that is fixed, the bodies within `gap` of the shape.
    pub(super) fn wake_at(&mut self, shape: ShapeId, gap: f32) {
        let row = &self.state.shapes[shape.0.index()];
        if self.is_fixed(row.body()) {
            self.resting_at(shape, gap, false).into_iter().for_each(|body| self.wake(body));
        } else if !row.has(ShapeRow::SENSOR) {
            self.wake(row.body());
        }
    }

    /// Wakes the bodies that have a joint with this one.
    pub(super) fn wake_jointed(&mut self, body: BodyId) {
        for joint in self.engine.read(body).joints(Vec::new()) {
            self.wake_ends(self.state.joint_id(joint));
        }
    }

    /// Wakes a body, what it overlaps and what it is jointed to, once it has appeared somewhere.
    pub(super) fn wake_newly_met(&mut self, body: BodyId) {
        for shape in self.engine.read(body).shapes(Vec::new()) {
            self.wake_at(self.state.shape_id(shape), OVERLAPPING);
        }
        self.wake_jointed(body);
    }

    pub(super) fn wake_ends(&mut self, joint: JointId) {
        self.ends_of(joint).into_iter().for_each(|body| self.wake(body));
    }

    /// Wakes bodies whose support is gone, even those that are still being built.
    #[inline]
    pub(super) fn let_fall(&mut self, bodies: impl IntoIterator<Item = BodyId>) {
        bodies.into_iter().for_each(|body| self.engine.write(body).wake());
    }

    /// The bodies that these shapes of `body` may be holding up. Ask before the shapes change, and wake the bodies
    /// afterwards, so that those which the engine wakes by itself keep their order.
    #[inline]
    pub(super) fn held_by(&self, body: BodyId, shapes: impl IntoIterator<Item = ShapeId>) -> Vec<BodyId> {
        // A body that moves is awake together with all that the engine knows it to touch.
        let only_loose = !self.is_fixed(body);
        if only_loose && !self.engine.has_sleepers() {
            return Vec::new();
        }
        let mut held = Vec::new();
        for shape in shapes {
            held.append(&mut self.resting_at(shape, TOUCHING, only_loose));
        }
        held
    }

    /// Wakes each sleeping body that has weight, if `is_affected` holds for its centre of mass.
    pub(super) fn wake_weights(&mut self, bodies: Vec<BodyId>, is_affected: impl Fn(Position) -> bool) {
        for body in bodies {
            let it = self.engine.read(body);
            if !it.is_awake() && it.mass() > 0.0 && it.gravity_scale() != 0.0 && is_affected(it.world_center()) {
                self.wake(body);
            }
        }
    }

    pub(super) fn sleeping_bodies(&self) -> Vec<BodyId> {
        self.engine.sleeping_bodies().into_iter().map(|body| self.state.body_id(body)).collect()
    }

    /// The two bodies of a joint.
    pub(super) fn ends_of(&self, joint: JointId) -> [BodyId; 2] {
        let joint = self.engine.read(joint);
        [joint.body_a(), joint.body_b()].map(|body| self.state.body_id(body))
    }

    fn resting_at(&self, shape: ShapeId, gap: f32, only_loose: bool) -> Vec<BodyId> {
        let has_fields = only_loose && self.state.fields.live().next().is_some();
        let query = c::b2xRestingQuery { gap, onlyLoose: only_loose, hasFields: has_fields };
        self.engine.read(shape).resting_bodies(query).into_iter().map(|body| self.state.body_id(body)).collect()
    }

    #[inline]
    pub(super) fn is_being_built(&self, body: BodyId) -> bool {
        self.state.bodies[body.0.index()].is_being_built(self.state.tick)
    }

    #[inline]
    fn is_fixed(&self, body: BodyId) -> bool {
        self.engine.read(body).kind() == BodyKind::Fixed
    }
}

/// How near a new shape with this surface must be to a body at rest to move it.
#[inline]
pub fn gap_that_disturbs(surface: &c::b2SurfaceMaterial) -> f32 {
    if surface.tangentSpeed == 0.0 { OVERLAPPING } else { TOUCHING }
}
