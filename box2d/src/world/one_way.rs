//! One-way platforms: what they hold, and dropping through them.

use crate::base::{Aabb, BodyId, BodyKind, Key, ShapeId, Transform, Vec2, check::REACH};
use crate::{world::World, world::body::Body, world::query::QueryFilter};
use std::ops::Deref;

/// A platform this near a body, in metres, may be holding it.
const NEAR: f32 = 0.05;

impl Body<&mut World> {
    /// Lets the body fall through the [one-way platforms](crate::ShapeDef::one_way) that it is on, and through
    /// adjoining ones on its way. Each platform is solid again once the body is clear of it. Returns whether the body
    /// was on any.
    ///
    /// # Examples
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
        let _call = log!(self, body::drop_through());
        let id = self.id();
        let mut found = self.world.platforms_along(id, Vec2::ZERO);
        found.retain(|&platform| self.world.is_near(id, platform));
        if found.is_empty() {
            return false;
        }
        found.into_iter().for_each(|platform| self.world.state.dropping.insert([id.to_bits(), platform.to_bits()]));
        self.set_awake(true);
        true
    }

    /// Extends a drop that is under way to the adjoining platforms on the body's next `motion`, in metres. The step
    /// does this for dynamic bodies. A controller that moves a kinematic body calls it before each move.
    ///
    /// # Panics
    /// If `motion` is not finite, or is longer than [`MAX_CAST`](crate::limits::MAX_CAST) along an axis.
    #[track_caller]
    pub fn extend_drop(&mut self, motion: impl Into<Vec2>) {
        let motion = motion.into();
        let _call = log!(self, body::extend_drop(motion));
        self.world.extend_drop(self.id, REACH.expect_vec("motion", motion));
    }

    /// Makes the platforms that the body is dropping through solid again at once.
    pub fn end_drop(&mut self) {
        let _call = log!(self, body::end_drop());
        self.world.state.dropping.remove_body(self.id.to_bits());
    }
}

impl<W: Deref<Target = World>> Body<W> {
    /// The one-way platforms that the body is [dropping through](Body::drop_through), in the order of their ids.
    pub fn dropping_through(&self) -> Vec<ShapeId> {
        let platforms =
            self.world.state.dropping.platforms_of(self.id.to_bits()).map(|bits| ShapeId(Key::in_slot(bits)));
        let mut platforms: Vec<_> = platforms.filter(|&platform| self.world.shape(platform).is_ok()).collect();
        platforms.sort_unstable();
        platforms
    }
}

impl World {
    fn is_dropping(&self, body: BodyId, platform: ShapeId) -> bool {
        self.state.dropping.contains([body.to_bits(), platform.to_bits()])
    }

    /// The one-way platforms in the box that a body sweeps on a way of `motion` metres.
    fn platforms_along(&self, id: BodyId, motion: Vec2) -> Vec<ShapeId> {
        let Some((body, bounds)) = self.body(id).ok().and_then(|it| Some((it, it.bounds(it.position())?))) else {
            return Vec::new();
        };
        let swept = bounds.union(Aabb::new(bounds.lower + motion, bounds.upper + motion)).widened(NEAR);
        let everything = QueryFilter::new().category(u64::MAX).exclude_body(id);
        let mut shapes = self.overlap_aabb_all(body.position(), swept, everything);
        shapes.retain(|&shape| self.shape(shape).is_ok_and(|shape| shape.one_way().is_some()));
        shapes
    }

    /// A ledge may be made of tiles. A body that is dropping through one also drops through the next on its way.
    fn extend_drop(&mut self, id: BodyId, motion: Vec2) {
        let Some(origin) =
            self.body(id).ok().filter(|_| self.state.dropping.has_body(id.to_bits())).map(|it| it.position())
        else {
            return;
        };
        let with_bounds = |shape| Some((shape, self.shape(shape).ok()?.bounds(origin)));
        let platforms = self.platforms_along(id, motion).into_iter().filter_map(with_bounds);
        let (mut open, mut solid): (Vec<_>, Vec<_>) = platforms.partition(|&(shape, _)| self.is_dropping(id, shape));
        while let Some((platform, bounds)) = open.pop() {
            self.state.dropping.insert([id.to_bits(), platform.to_bits()]);
            open.extend(solid.extract_if(.., |(_, other)| other.overlaps(bounds.widened(NEAR))));
        }
    }

    /// For the dynamic bodies, before a step of `dt` seconds. A character does it for itself, before its move.
    pub(crate) fn extend_drops(&mut self, dt: f32) {
        self.state.dropping.settle();
        let mut bodies: Vec<_> =
            self.state.dropping.sorted.rows.iter().map(|pair| BodyId(Key::in_slot(pair[0]))).collect();
        bodies.dedup();
        for id in bodies {
            if let Some(body) = self.body(id).ok().filter(|body| body.kind() == BodyKind::Dynamic) {
                self.extend_drop(id, REACH.check_vec("motion", body.linear_velocity() * dt).unwrap_or_default());
            }
        }
    }

    pub(crate) fn finish_drops(&mut self) {
        let mut dropping = std::mem::take(&mut self.state.dropping.sorted.rows);
        dropping.retain(|&[body, platform]| self.is_near(BodyId(Key::in_slot(body)), ShapeId(Key::in_slot(platform))));
        self.state.dropping.sorted.rows = dropping;
    }

    /// Ends the drop of one body if it is clear of all its platforms.
    pub(super) fn finish_drop(&mut self, body: BodyId) {
        let is_near = |platform| self.is_near(body, ShapeId(Key::in_slot(platform)));
        if !self.state.dropping.platforms_of(body.to_bits()).any(is_near) {
            self.state.dropping.remove_body(body.to_bits());
        }
    }

    /// Compares boxes along the platform's own axes, so that a sloping one is left as soon as a level one.
    fn is_near(&self, body: BodyId, platform: ShapeId) -> bool {
        let (Ok(body), Ok(platform)) = (self.body(body), self.shape(platform)) else { return false };
        let frame = platform.pose();
        let seen =
            Transform::new(frame.inverse_transform_point(body.position()), frame.rotation.inverse() * body.rotation());
        let bounds = body.shape_ids().map(|shape| self.geometry_of(shape).bounds(seen)).reduce(Aabb::union);
        bounds.is_some_and(|bounds| bounds.widened(NEAR).overlaps(platform.geometry().bounds(Transform::IDENTITY)))
    }
}
