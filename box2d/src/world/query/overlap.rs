use super::QueryFilter;
use crate::base::{Aabb, OrPanic, Position, ShapeId, Vec2, check};
use crate::raw::{self, c};
use crate::{geometry::Geometry, world::World, world::shape::Shape};
use std::ops::{ControlFlow, Deref};

/// # Queries
/// Each query takes an origin, which may be any finite world position, and geometry in metres from that origin. A
/// visitor returns `ControlFlow::Break(())` to end the query early. If a visitor panics, the query ends and the panic
/// reaches its caller.
impl World {
    /// Calls `visit` for each shape that may overlap the box `aabb`, given in metres from `origin`.
    ///
    /// The test uses the shapes' padded bounding boxes, so it can also find shapes that are only near the box. For an
    /// exact test, use [`overlap_shape`](Self::overlap_shape).
    ///
    /// # Panics
    /// If `origin` or `aabb` is not finite, or the box's `lower` corner exceeds its `upper` corner on an axis.
    ///
    /// # Examples
    /// ```
    /// # use box2d::*;
    /// # let mut world = World::new(&WorldDef::new())?;
    /// # use std::ops::ControlFlow;
    /// for x in [0.0, 3.0, 20.0] {
    ///     world.spawn(&BodyDef::fixed().position(Position::new(x, 0.0)), &ShapeDef::new(), Circle::new(0.5)?)?;
    /// }
    /// let mut count = 0;
    /// world.overlap_aabb(Position::ORIGIN, Aabb::new([-5.0, -5.0], [5.0, 5.0]), QueryFilter::new(), |_shape| {
    ///     count += 1;
    ///     ControlFlow::Continue(())
    /// });
    /// assert_eq!(count, 2); // the circle at x = 20 is outside the box
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias = "b2World_OverlapAABB")]
    #[track_caller]
    pub fn overlap_aabb(
        &self,
        origin: Position,
        aabb: Aabb,
        filter: QueryFilter,
        visit: impl FnMut(ShapeId) -> ControlFlow<()>,
    ) {
        let near = check::box_origin(check::point("origin", origin).or_panic());
        let aabb = check::expect_box_in(near, "aabb", origin, aabb);
        let (skipped, filter) = filter.take_excluded_kinds();
        self.engine.overlap_aabb(near, aabb, filter.raw(), skipped, &mut self.admitted(filter, visit));
    }

    /// Calls `visit` for each shape that overlaps `geometry`, given in metres from `origin`.
    ///
    /// # Panics
    /// If `origin` is not finite.
    ///
    /// # Examples
    /// ```
    /// # use box2d::*;
    /// # let mut world = World::new(&WorldDef::new())?;
    /// # use std::ops::ControlFlow;
    /// for x in [2.4, 2.6] {
    ///     world.spawn(&BodyDef::fixed().position(Position::new(x, 0.0)), &ShapeDef::new(), Circle::new(0.5)?)?;
    /// }
    /// let mut count = 0;
    /// world.overlap_shape(Position::ORIGIN, Circle::new(2.0)?, QueryFilter::new(), |_shape| {
    ///     count += 1;
    ///     ControlFlow::Continue(())
    /// });
    /// assert_eq!(count, 1); // circles of radius 2 and 0.5 overlap if their centres are within 2.5 m
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias = "b2World_OverlapShape")]
    #[track_caller]
    pub fn overlap_shape(
        &self,
        origin: Position,
        geometry: impl Into<Geometry>,
        filter: QueryFilter,
        visit: impl FnMut(ShapeId) -> ControlFlow<()>,
    ) {
        let (origin, proxy) = (check::expect_point("origin", origin), geometry.into().proxy());
        self.engine.overlap_shape(origin, &proxy, filter.raw(), &mut self.admitted(filter, visit));
    }

    /// Calls `visit` for each shape that contains the world position `point`.
    ///
    /// # Panics
    /// If `point` is not finite.
    ///
    /// # Examples
    /// ```
    /// # use box2d::*;
    /// # let mut world = World::new(&WorldDef::new())?;
    /// # use std::ops::ControlFlow;
    /// let ball = world.create_body(&BodyDef::fixed())?;
    /// let circle = world.create_shape(ball, &ShapeDef::new(), Circle::new(1.0)?)?;
    /// let pick = |x, y| {
    ///     let mut picked = None;
    ///     world.overlap_point(Position::new(x, y), QueryFilter::new(), |shape| {
    ///         picked = Some(shape);
    ///         ControlFlow::Break(())
    ///     });
    ///     picked
    /// };
    /// assert_eq!(pick(0.6, 0.6), Some(circle)); // 0.85 m from the centre
    /// assert_eq!(pick(0.8, 0.8), None); // 1.13 m from the centre
    /// # Ok::<(), Error>(())
    /// ```
    #[track_caller]
    pub fn overlap_point(
        &self,
        point: Position,
        filter: QueryFilter,
        mut visit: impl FnMut(ShapeId) -> ControlFlow<()>,
    ) {
        self.overlap_aabb(point, Aabb::new(Vec2::ZERO, Vec2::ZERO), filter, |id| {
            if self.shape(id).is_ok_and(|shape| shape.contains(point)) { visit(id) } else { ControlFlow::Continue(()) }
        });
    }

    /// Returns the shapes that [`overlap_aabb`](Self::overlap_aabb) finds, in the order of their ids.
    ///
    /// # Panics
    /// If `origin` or `aabb` is not finite, or the box's `lower` corner exceeds its `upper` corner on an axis.
    #[track_caller]
    pub fn overlap_aabb_all(&self, origin: Position, aabb: Aabb, filter: QueryFilter) -> Vec<ShapeId> {
        let mut found = Vec::new();
        self.overlap_aabb(origin, aabb, filter, collect(&mut found));
        sorted(found)
    }

    /// Returns the shapes that overlap `geometry`, given in metres from `origin`, in the order of their ids.
    ///
    /// # Panics
    /// If `origin` is not finite.
    #[track_caller]
    pub fn overlap_shape_all(
        &self,
        origin: Position,
        geometry: impl Into<Geometry>,
        filter: QueryFilter,
    ) -> Vec<ShapeId> {
        let mut found = Vec::new();
        self.overlap_shape(origin, geometry, filter, collect(&mut found));
        sorted(found)
    }

    /// Returns the shapes that contain `point`, such as the mouse pointer's world position, in the order of their ids.
    ///
    /// # Panics
    /// If `point` is not finite.
    #[track_caller]
    pub fn overlap_point_all(&self, point: Position, filter: QueryFilter) -> Vec<ShapeId> {
        let mut found = Vec::new();
        self.overlap_point(point, filter, collect(&mut found));
        sorted(found)
    }

    /// Passes `visit` those of the engine's shapes that the filter admits.
    fn admitted(
        &self,
        filter: QueryFilter,
        mut visit: impl FnMut(ShapeId) -> ControlFlow<()>,
    ) -> impl FnMut(c::b2ShapeId) -> ControlFlow<()> {
        move |shape| filter.admit(self, shape).map_or(ControlFlow::Continue(()), &mut visit)
    }
}

fn collect(found: &mut Vec<ShapeId>) -> impl FnMut(ShapeId) -> ControlFlow<()> {
    |shape| {
        found.push(shape);
        ControlFlow::Continue(())
    }
}

fn sorted(mut shapes: Vec<ShapeId>) -> Vec<ShapeId> {
    shapes.sort_unstable();
    shapes
}

impl<W: Deref<Target = World>> Shape<W> {
    /// Whether this shape overlaps `geometry`, given in metres from `origin`, by the same test as
    /// [`World::overlap_shape`].
    ///
    /// # Panics
    /// If `origin` is not finite.
    #[track_caller]
    pub fn overlaps(&self, origin: Position, geometry: impl Into<Geometry>) -> bool {
        let origin = Position::from_raw(check::expect_point("origin", origin).raw());
        let (geometry, pose) = (geometry.into(), self.pose().relative_to(origin));
        if !geometry.bounds(Default::default()).widened(1.0).overlaps(self.bounds(origin)) {
            return false;
        }
        raw::geometry::distance(geometry.proxy(), self.geometry().proxy(), pose).distance <= 0.1 * c::B2_LINEAR_SLOP
    }
}
