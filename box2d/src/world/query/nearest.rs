use super::QueryFilter;
use crate::base::{Aabb, Position, ShapeId, Transform, Vec2, check};
use crate::raw::{self, c};
use crate::{geometry::Geometry, world::World, world::shape::Shape};
use std::ops::ControlFlow;

/// How far the first search looks, in metres.
const FIRST_REACH: f32 = 0.5;

/// The shape that is nearest to a point, from [`World::nearest_shape`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct NearestShape {
    /// The shape.
    pub shape: ShapeId,
    /// The world position of the shape's nearest point. If the point that was asked about is inside, it is that point.
    pub point: Position,
    /// The distance to the shape, in metres. It is zero inside the shape.
    pub distance: f32,
}

impl World {
    /// Returns the shape that is nearest to the world position `point`, if any is within `max_distance` metres.
    ///
    /// Of shapes that are equally near, the one with the lowest id wins. The edges of chains count from both sides. The
    /// time taken depends on how many shapes lie within a few times the distance found, not on `max_distance`.
    ///
    /// # Panics
    /// If `point` is not finite, or `max_distance` is not from 0 to [`MAX_CAST`](crate::limits::MAX_CAST).
    ///
    /// # Examples
    /// ```
    /// # use box2d::*;
    /// # let mut world = World::new(&WorldDef::new())?;
    /// world.spawn(&BodyDef::fixed().position(Position::new(4.0, 0.0)), &ShapeDef::new(), Circle::new(1.0)?)?;
    /// let near = world.nearest_shape(Position::ORIGIN, 10.0, QueryFilter::new()).unwrap();
    /// assert_eq!((near.point, near.distance), (Position::new(3.0, 0.0), 3.0));
    /// assert_eq!(world.nearest_shape(Position::ORIGIN, 2.0, QueryFilter::new()), None);
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias = "project_point")]
    #[track_caller]
    pub fn nearest_shape(&self, point: Position, max_distance: f32, filter: QueryFilter) -> Option<NearestShape> {
        self.nearest_shape_where(point, max_distance, filter, |_| true)
    }

    /// Like [`nearest_shape`](Self::nearest_shape), but finds only shapes for which `accept` returns `true`. It may ask
    /// about a shape more than once.
    ///
    /// # Panics
    /// If `point` is not finite, or `max_distance` is not from 0 to [`MAX_CAST`](crate::limits::MAX_CAST).
    #[track_caller]
    pub fn nearest_shape_where(
        &self,
        point: Position,
        max_distance: f32,
        filter: QueryFilter,
        mut accept: impl FnMut(Shape<&World>) -> bool,
    ) -> Option<NearestShape> {
        let point = check::expect_point("point", point);
        let mut limit = check::DISTANCE.expect("max_distance", max_distance);
        let (mut reach, mut best) = (FIRST_REACH.min(limit), None::<NearestShape>);
        loop {
            self.overlap_aabb(point, box_around(reach), filter, |id| {
                let shape = Shape { world: self, id };
                let pose = shape.pose();
                let (local, distance) = nearest_point(&shape.geometry(), pose.inverse_transform_point(point));
                let is_nearer = best.map_or(distance <= limit, |best| (distance, id) < (best.distance, best.shape));
                if is_nearer && accept(shape) {
                    let point = if distance == 0.0 { point } else { pose.transform_point(local) };
                    (best, limit) = (Some(NearestShape { shape: id, point, distance }), distance);
                }
                ControlFlow::Continue(())
            });
            if limit <= reach {
                return best;
            }
            reach = (2.0 * reach).min(limit);
        }
    }
}

/// A box that meets every shape whose distance from its middle, as rounded, is at most `reach`.
pub(in crate::world) fn box_around(reach: f32) -> Aabb {
    Aabb::default().widened(1.001 * reach)
}

/// The geometry's point that is nearest to `point`, and the distance. Inside, only the distance has a meaning.
pub(in crate::world) fn nearest_point(geometry: &Geometry, point: Vec2) -> (Vec2, f32) {
    let mut probe = c::b2ShapeProxy { count: 1, ..Default::default() };
    probe.points[0] = point.raw();
    let gap = raw::geometry::distance(geometry.proxy(), probe, Transform::IDENTITY);
    (Vec2::from_raw(gap.pointA), gap.distance)
}
