//! Dropping through one-way platforms. The rule that makes them one-way runs inside the step, in `world::hooks`.

use crate::id::{BodyId, Key, ShapeId};
use crate::math::{Aabb, Transform};
use crate::{body::Body, geometry::Geometry, query::QueryFilter, world::World};
use std::ops::ControlFlow;

/// A platform this near a body, in metres, may be holding it.
const NEAR: f32 = 0.05;

impl Body<&mut World> {
    /// Lets it fall through the [one-way platforms](crate::ShapeDef::one_way) that it is on. Each is solid again once
    /// the body is clear of it. Returns whether there were any.
    ///
    /// ```
    /// # use box2d::*;
    /// # let mut world = World::new(&WorldDef::new())?;
    /// let ledge = world.create_body(&BodyDef::fixed())?;
    /// world.create_shape(ledge, &ShapeDef::new().one_way([0.0, 1.0]), Polygon::from_half_extents(2.0, 0.1)?)?;
    /// let ball = world.create_body(&BodyDef::dynamic().position(Position::new(0.0, 0.6)))?;
    /// world.create_shape(ball, &ShapeDef::new(), Circle::new(0.5)?)?;
    ///
    /// assert!(world.body_mut(ball)?.drop_through());
    /// (0..60).for_each(|_| world.step(1.0 / 60.0, 4));
    /// assert!(world.body(ball)?.position().y < -1.0);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn drop_through(&mut self) -> bool {
        let (id, origin) = (self.id(), self.position());
        let Some(bounds) = self.bounds(origin) else { return false };
        let mut found = Vec::new();
        let everything = QueryFilter::new().category(u64::MAX).exclude_body(id);
        self.world.overlap_aabb(origin, bounds.widened(NEAR), everything, |shape| {
            if self.world.shape(shape).is_ok_and(|shape| shape.one_way().is_some()) && self.world.is_near(id, shape) {
                found.push([id.to_bits(), shape.to_bits()]);
            }
            ControlFlow::Continue(())
        });
        if found.is_empty() {
            return false;
        }
        found.into_iter().for_each(|pair| self.world.state.dropping.insert(pair));
        self.set_awake(true);
        true
    }
}

impl World {
    pub(crate) fn is_dropping(&self, body: BodyId, platform: ShapeId) -> bool {
        self.state.dropping.contains([body.to_bits(), platform.to_bits()])
    }

    pub(crate) fn finish_drops(&mut self) {
        let mut dropping = std::mem::take(&mut self.state.dropping.sorted);
        dropping.retain(|&[body, platform]| self.is_near(BodyId(Key::in_slot(body)), ShapeId(Key::in_slot(platform))));
        self.state.dropping.sorted = dropping;
    }

    /// Compares boxes along the platform's own axes, so that a sloping one is left as soon as a level one.
    fn is_near(&self, body: BodyId, platform: ShapeId) -> bool {
        let (Ok(body), Ok(platform)) = (self.body(body), self.shape(platform)) else { return false };
        let frame = self.state.pose_of(platform.raw());
        let seen =
            Transform::new(frame.inverse_transform_point(body.position()), frame.rotation.inverse() * body.rotation());
        let bounds = body.raw_shapes().map(|shape| Geometry::of(shape).bounds(seen)).reduce(Aabb::union);
        bounds.is_some_and(|bounds| bounds.widened(NEAR).overlaps(platform.geometry().bounds(Transform::IDENTITY)))
    }
}
