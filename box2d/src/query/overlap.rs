use super::QueryFilter;
use crate::math::{Aabb, Position, Vec2};
use crate::{check, engine::Visitor, geometry::Geometry, id::ShapeId, shape::Shape, world::World};
use box2d_sys as sys;
use std::ffi::c_void;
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
        self.overlap(filter, visit, |callback, context| {
            // SAFETY: a read-only call with a checked box, and the callback with its own context.
            unsafe { sys::b2World_OverlapAABB(self.raw.0, sys::b2Pos_zero, aabb, filter.raw(), callback, context) }
        });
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
        self.overlap(filter, visit, |callback, context| {
            // SAFETY: a read-only call with valid geometry, and the callback with its own context.
            unsafe { sys::b2World_OverlapShape(self.raw.0, origin, &proxy, filter.raw(), callback, context) }
        });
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

    fn overlap<R>(
        &self,
        filter: QueryFilter,
        mut visit: impl FnMut(ShapeId) -> ControlFlow<()>,
        query: impl FnOnce(sys::b2OverlapResultFcn, *mut c_void) -> R,
    ) {
        type Target<'a> = &'a mut dyn FnMut(sys::b2ShapeId) -> Option<()>;
        unsafe extern "C" fn callback(shape: sys::b2ShapeId, context: *mut c_void) -> bool {
            // SAFETY: the engine passes back the context of the `run` below.
            unsafe { Visitor::<Target>::visit(context, |target| target(shape)) }.is_some()
        }
        let mut target = |shape| filter.admit(&self.state, shape).map_or(Some(()), |id| visit(id).continue_value());
        Visitor::<Target>::run(&mut target, |context| query(Some(callback), context));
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
        let origin = Position::from_raw(check::expect_point("origin", origin));
        let (geometry, pose) = (geometry.into(), self.world.state.pose_of(self.raw.0).relative_to(origin));
        if !geometry.bounds(Default::default()).widened(1.0).overlaps(self.bounds(origin)) {
            return false;
        }
        let input = sys::b2DistanceInput {
            proxyA: geometry.proxy(),
            proxyB: self.geometry().proxy(),
            transform: pose.raw(),
            useRadii: true,
        };
        // SAFETY: a pure function of valid geometry, with an empty cache and no room for a trace.
        let output = unsafe { sys::b2ShapeDistance(&input, &mut Default::default(), std::ptr::null_mut(), 0) };
        output.distance <= 0.1 * sys::B2_LINEAR_SLOP
    }
}
