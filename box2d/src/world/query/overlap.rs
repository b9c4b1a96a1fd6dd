use super::QueryFilter;
use crate::base::check;
use crate::base::{Aabb, Position, ShapeId, Vec2};
use crate::geometry::Geometry;
use crate::raw::{self, c};
use crate::world::World;
use crate::world::shape::Shape;
use std::ops::{ControlFlow, Deref};

/// # Queries
/// Each takes an origin, which may be any finite position, and geometry in metres from it. A panic in a visitor ends
/// the query and continues from it.
impl World {
    /// Visits the shapes that may overlap a box: it goes by their padded bounds.
    #[doc(alias = "b2World_OverlapAABB")]
    #[track_caller]
    pub fn overlap_aabb(
        &self,
        origin: Position,
        aabb: Aabb,
        filter: QueryFilter,
        visit: impl FnMut(ShapeId) -> ControlFlow<()>,
    ) {
        let aabb = check::expect_world_box("aabb", origin, aabb);
        self.engine.overlap_aabb(aabb, filter.raw(), &mut self.admitted(filter, visit));
    }

    /// Visits the shapes that overlap `geometry`.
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

    /// Visits the shapes that contain `point`.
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

    /// The shapes that [`overlap_aabb`](Self::overlap_aabb) visits, in the order of the ids.
    #[track_caller]
    pub fn overlap_aabb_all(&self, origin: Position, aabb: Aabb, filter: QueryFilter) -> Vec<ShapeId> {
        let mut found = Vec::new();
        self.overlap_aabb(origin, aabb, filter, collect(&mut found));
        sorted(found)
    }

    /// The shapes that overlap `geometry`, in the order of the ids.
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

    /// The shapes that contain `point`, such as the pointer's, in the order of the ids.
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
        move |shape| filter.admit(&self.state, shape).map_or(ControlFlow::Continue(()), &mut visit)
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
    /// Whether it overlaps `geometry`, given in metres from `origin`, by the rule of [`World::overlap_shape`].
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
