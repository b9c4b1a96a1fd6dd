//! Queries that return entities.

use crate::{physics::Physics, stale::entity_of};
use bevy_ecs::entity::{Entity, MapEntities};
use bevy_math::Vec2;
use box2d::{CastHit, Geometry, Position, QueryFilter, ShapeId, TaggedShape};
use std::collections::BTreeSet;

/// The entities that a shape belongs to. A shape or body created without a component has `Entity::PLACEHOLDER`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, MapEntities)]
#[cfg_attr(
    feature = "reflect",
    derive(bevy_reflect::Reflect),
    reflect(no_auto_register, Clone, Debug),
    type_path = "bevy_box2d"
)]
#[non_exhaustive]
pub struct Part {
    /// The entity with the [`Collider`](crate::Collider).
    #[entities]
    pub collider: Entity,
    /// The entity with the [`RigidBody`](crate::RigidBody): the same one, or an ancestor. A lone collider is its
    /// own body.
    #[entities]
    pub body: Entity,
}

impl From<TaggedShape> for Part {
    fn from(shape: TaggedShape) -> Self {
        Self { collider: entity_of(shape.tag), body: entity_of(shape.body_tag) }
    }
}

/// Where a ray cast or a shape cast hit a collider.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The collider that was hit, and its body.
    pub part: Part,
    /// The point that was hit, in the world.
    pub point: Position,
    /// The collider's unit surface normal at that point.
    pub normal: Vec2,
    /// The fraction of the cast's translation at which it hit, from 0 to 1.
    pub fraction: f32,
}

/// # Queries
/// Lengths are in metres, not pixels.
impl Physics {
    /// The entities that a shape belongs to, or `None` if it has been destroyed. Use it with any query of the world.
    pub fn part(&self, shape: ShapeId) -> Option<Part> {
        self.shape(shape).ok().map(|shape| shape.tagged().into())
    }

    /// The first collider that a ray from `start` along `translation` hits.
    ///
    /// # Panics
    /// If `start` or `translation` is not finite, or `translation` exceeds [`MAX_CAST`](box2d::limits::MAX_CAST) along
    /// an axis.
    #[track_caller]
    pub fn ray_hit(&self, start: Position, translation: Vec2, filter: QueryFilter) -> Option<Hit> {
        self.hit(self.cast_ray_closest(start, translation, filter)?)
    }

    /// The first collider that `geometry` hits as it moves from `start` along `translation`.
    ///
    /// # Panics
    /// If `start` or `translation` is not finite, or `translation` exceeds [`MAX_CAST`](box2d::limits::MAX_CAST) along
    /// an axis.
    #[track_caller]
    pub fn shape_hit(
        &self,
        start: Position,
        geometry: impl Into<Geometry>,
        translation: Vec2,
        filter: QueryFilter,
    ) -> Option<Hit> {
        self.hit(self.cast_shape_closest(start, geometry, translation, filter)?)
    }

    /// The colliders that contain `point`. Each is listed once.
    ///
    /// # Panics
    /// If `point` is not finite.
    #[track_caller]
    pub fn parts_at(&self, point: Position, filter: QueryFilter) -> Vec<Part> {
        self.parts(self.overlap_point_all(point, filter))
    }

    /// The colliders that overlap `geometry` placed at `position`. Each is listed once.
    ///
    /// # Panics
    /// If `position` is not finite.
    #[track_caller]
    pub fn parts_in(&self, position: Position, geometry: impl Into<Geometry>, filter: QueryFilter) -> Vec<Part> {
        self.parts(self.overlap_shape_all(position, geometry, filter))
    }

    fn hit(&self, CastHit { shape, point, normal, fraction, .. }: CastHit) -> Option<Hit> {
        Some(Hit { part: self.part(shape)?, point, normal: normal.into(), fraction })
    }

    /// In the order of the shapes' ids, which unlike that of entities is the same for all peers.
    pub(crate) fn parts(&self, mut shapes: Vec<ShapeId>) -> Vec<Part> {
        shapes.sort_unstable();
        let mut seen = BTreeSet::new();
        shapes.into_iter().filter_map(|shape| self.part(shape)).filter(|&part| seen.insert(part)).collect()
    }
}
