//! One-way platforms: what they hold, and dropping through them.

use crate::base::{Aabb, BodyId, BodyKind, Key, Position, ShapeId, Transform, Vec2, check::REACH};
use crate::{world::World, world::body::Body, world::query::QueryFilter, world::shape::Shape};
use std::{collections::BTreeSet, ops::Deref};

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
        let id = self.world.state.whole_of(self.id);
        let (mut found, mut nearness) = (self.world.platforms_along(id, Vec2::ZERO), Nearness::default());
        found.retain(|&platform| nearness.is_near(self.world, id, platform));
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
        self.world.extend_drop(self.world.state.whole_of(self.id), REACH.expect_vec("motion", motion));
    }

    /// Makes the platforms that the body is dropping through solid again at once.
    pub fn end_drop(&mut self) {
        let _call = log!(self, body::end_drop());
        self.world.state.dropping.remove_body(self.world.state.whole_of(self.id).to_bits());
    }
}

impl<W: Deref<Target = World>> Body<W> {
    /// The one-way platforms that the body is [dropping through](Body::drop_through), in the order of their ids.
    pub fn dropping_through(&self) -> Vec<ShapeId> {
        let platforms = self
            .world
            .state
            .dropping
            .platforms_of(self.world.state.whole_of(self.id).to_bits())
            .map(|bits| ShapeId(Key::in_slot(bits)));
        let mut platforms: Vec<_> = platforms.filter(|&platform| self.world.shape(platform).is_ok()).collect();
        platforms.sort_unstable();
        platforms
    }
}

impl World {
    fn is_dropping(&self, body: BodyId, platform: ShapeId) -> bool {
        self.state.dropping.contains([body.to_bits(), platform.to_bits()])
    }

    /// The body, or all the parts of a soft body.
    fn parts_of<'a>(&'a self, body: Body<&'a World>) -> impl Iterator<Item = Body<&'a World>> {
        let parts = self.state.soft_row(body.id).map(|row| self.state.soft_parts_of(row));
        let whole = parts.is_none().then_some(body);
        parts.into_iter().flatten().map(move |id| Body { world: self, id }).chain(whole)
    }

    /// The one-way platforms in the box that a body sweeps on a way of `motion` metres.
    fn platforms_along(&self, id: BodyId, motion: Vec2) -> Vec<ShapeId> {
        let Ok(body) = self.body(id) else { return Vec::new() };
        let Some(bounds) = self.parts_of(body).filter_map(|part| part.bounds(body.position())).reduce(Aabb::union)
        else {
            return Vec::new();
        };
        self.platforms_near(id, body.position(), bounds.union(Aabb::new(bounds.lower + motion, bounds.upper + motion)))
    }

    fn platforms_near(&self, id: BodyId, origin: Position, bounds: Aabb) -> Vec<ShapeId> {
        let everything = QueryFilter::new().category(u64::MAX).exclude_body(id);
        let mut shapes = self.overlap_aabb_all(origin, bounds.widened(NEAR), everything);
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
        let (mut open, solid): (Vec<_>, Vec<_>) =
            self.platforms_along(id, motion).into_iter().partition(|&shape| self.is_dropping(id, shape));
        let mut solid = BTreeSet::from_iter(solid);
        while let Some(platform) = open.pop().filter(|_| !solid.is_empty()) {
            let bounds_of = |shape| Shape { world: &*self, id: shape }.bounds(origin);
            let bounds = bounds_of(platform);
            let mut next = self.platforms_near(id, origin, bounds);
            next.retain(|&other| bounds_of(other).overlaps(bounds.widened(NEAR)) && solid.remove(&other));
            next.iter().for_each(|other| self.state.dropping.insert([id.to_bits(), other.to_bits()]));
            open.extend(next);
        }
    }

    /// The bodies that are dropping, in order. Where there are more drops than awake bodies, only the awake ones.
    fn droppers(&self) -> Vec<BodyId> {
        let (dropping, awake) = (&self.state.dropping, self.awake_body_count());
        let mut bodies: Vec<_> = if awake < dropping.sorted.rows.len() && !self.is_upstream_step() {
            let awake = (0..awake).map(|index| self.state.body_id(self.engine.awake_body(index as i32)));
            awake.filter(|body| dropping.has_body(body.to_bits())).collect()
        } else {
            dropping.sorted.rows.iter().map(|pair| BodyId(Key::in_slot(pair[0]))).collect()
        };
        bodies.sort_unstable();
        bodies.dedup();
        bodies
    }

    /// For the dynamic bodies, before a step of `dt` seconds. A character does it for itself, before its move.
    pub(crate) fn extend_drops(&mut self, dt: f32) {
        self.state.dropping.settle();
        for id in self.droppers() {
            if let Some(body) = self.body(id).ok().filter(|body| body.kind() == BodyKind::Dynamic) {
                self.extend_drop(id, REACH.check_vec("motion", body.linear_velocity() * dt).unwrap_or_default());
            }
        }
    }

    pub(crate) fn finish_drops(&mut self) {
        let (mut nearness, mut ended) = (Nearness::default(), BTreeSet::new());
        for body in self.droppers() {
            let is_over = |&platform: &u64| !nearness.is_near(self, body, ShapeId(Key::in_slot(platform)));
            ended.extend(
                self.state.dropping.platforms_of(body.to_bits()).filter(is_over).map(|it| [body.to_bits(), it]),
            );
        }
        if !ended.is_empty() {
            self.state.dropping.sorted.rows.retain(|pair| !ended.contains(pair));
        }
    }

    /// Ends the drop of one body if it is clear of all its platforms.
    pub(super) fn finish_drop(&mut self, body: BodyId) {
        let mut nearness = Nearness::default();
        let is_near = |platform| nearness.is_near(self, body, ShapeId(Key::in_slot(platform)));
        if !self.state.dropping.platforms_of(body.to_bits()).any(is_near) {
            self.state.dropping.remove_body(body.to_bits());
        }
    }
}

/// Compares boxes along a platform's own axes, so that a sloping one is left as soon as a level one.
#[derive(Default)]
struct Nearness {
    /// The last body and the last platform's body, and the box of the first as the second sees it.
    last: Option<([BodyId; 2], Option<Aabb>)>,
}

impl Nearness {
    fn is_near(&mut self, world: &World, body: BodyId, platform: ShapeId) -> bool {
        let (Ok(body), Ok(platform)) = (world.body(body), world.shape(platform)) else { return false };
        let (pair, frame) = ([body.id, platform.body()], platform.pose());
        let seen = |part: Body<&World>| {
            let seen = Transform::new(
                frame.inverse_transform_point(part.position()),
                frame.rotation.inverse() * part.rotation(),
            );
            part.shape_ids().map(|shape| world.geometry_of(shape).bounds(seen)).reduce(Aabb::union)
        };
        self.last.take_if(|(last, _)| *last != pair);
        let (_, bounds) =
            self.last.get_or_insert_with(|| (pair, world.parts_of(body).filter_map(seen).reduce(Aabb::union)));
        bounds.is_some_and(|bounds| bounds.widened(NEAR).overlaps(platform.geometry().bounds(Transform::IDENTITY)))
    }
}
