//! Calls on a shape or a chain.

use super::handle::{Reader, Writer};
use super::{engine::Engine, geometry::RawGeometry};
use crate::base::{Filter, MassData, Material, Position, Transform, Vec2};
use box2d_sys::*;

reads!(Reader<'_, b2ShapeId> {
    density() -> f32 = b2Shape_GetDensity;
    friction() -> f32 = b2Shape_GetFriction;
    restitution() -> f32 = b2Shape_GetRestitution;
    surface_material() -> Material = b2Shape_GetSurfaceMaterial;
    filter() -> Filter = b2Shape_GetFilter;
    are_sensor_events_enabled() -> bool = b2Shape_AreSensorEventsEnabled;
    are_contact_events_enabled() -> bool = b2Shape_AreContactEventsEnabled;
    are_pre_solve_events_enabled() -> bool = b2Shape_ArePreSolveEventsEnabled;
    are_hit_events_enabled() -> bool = b2Shape_AreHitEventsEnabled;
    ray_cast(origin: Position, translation: Vec2) -> b2WorldCastOutput = b2xCastRayAtShape;
    asked_shift() -> Transform = b2xGetAskedShift;
    parent_chain() -> b2ChainId = b2Shape_GetParentChain;
    compute_mass_data() -> MassData = b2Shape_ComputeMassData;
    shape_cast(origin: Position, input: &b2ShapeCastInput) -> b2WorldCastOutput = b2xCastAtShape;
});

writes!(Writer<'_, b2ShapeId> {
    cover() = b2xCoverShape;
    look_for_pairs() = b2xLookForPairs;
    destroy(update_body_mass: bool) = b2DestroyShape;
    set_density(density: f32, update_body_mass: bool) = b2Shape_SetDensity;
    set_surface_material(surface_material: &b2SurfaceMaterial) = b2Shape_SetSurfaceMaterial;
    set_filter(filter: Filter) = b2Shape_SetFilter;
    enable_sensor_events(flag: bool) = b2Shape_EnableSensorEvents;
    enable_contact_events(flag: bool) = b2Shape_EnableContactEvents;
    enable_pre_solve_events(flag: bool) = b2Shape_EnablePreSolveEvents;
    enable_hit_events(flag: bool) = b2Shape_EnableHitEvents;
    refresh_contacts(remeasure: bool) = b2xRefreshShapeContacts;
});

writes!(Writer<'_, b2ChainId> {
    destroy() = b2DestroyChain;
});

lists!(Reader<'_, b2ShapeId> {
    contacts -> b2ContactData = b2Shape_GetContactCapacity, b2Shape_GetContactData;
    visitors -> b2ShapeId = b2Shape_GetSensorCapacity, b2Shape_GetSensorData;
});

lists!(Reader<'_, b2ChainId> {
    segments -> b2ShapeId = b2Chain_GetSegmentCount, b2Chain_GetSegments;
});

impl Engine {
    /// Whether a shape that this engine named earlier still exists.
    pub fn has_shape(&self, shape: b2ShapeId) -> bool {
        // SAFETY: the check takes any id, and only reads this engine.
        unsafe { b2Shape_IsValid(b2ShapeId { world0: self.slot(), ..shape }) }
    }
}

impl Reader<'_, b2ShapeId> {
    #[inline]
    pub fn geometry(&self) -> RawGeometry {
        // SAFETY: each getter is used for its own type of shape.
        unsafe {
            match b2Shape_GetType(self.raw) {
                box2d_sys::b2_circleShape => RawGeometry::Circle(b2Shape_GetCircle(self.raw)),
                box2d_sys::b2_capsuleShape => RawGeometry::Capsule(b2Shape_GetCapsule(self.raw)),
                box2d_sys::b2_polygonShape => RawGeometry::Polygon(b2Shape_GetPolygon(self.raw)),
                box2d_sys::b2_segmentShape => RawGeometry::Segment(b2Shape_GetSegment(self.raw)),
                _ => RawGeometry::ChainSegment(b2Shape_GetChainSegment(self.raw)),
            }
        }
    }

    /// The dynamic bodies at the shape that are asleep or about to be. A body comes once for each of its shapes.
    pub fn resting_bodies(&self, query: b2xRestingQuery) -> Vec<b2BodyId> {
        // SAFETY: the call only reads, and fills no more items than there is room for.
        super::visitor::list_of(|found, room| unsafe { b2xFindResting(self.raw, query, found, room) })
    }
}

impl Writer<'_, b2ShapeId> {
    /// The shape must not be an edge of a chain.
    pub fn set_geometry(&mut self, geometry: &RawGeometry) {
        // SAFETY: the rules in `raw` hold.
        unsafe {
            match geometry {
                RawGeometry::Circle(circle) => b2Shape_SetCircle(self.raw, circle),
                RawGeometry::Capsule(capsule) => b2Shape_SetCapsule(self.raw, capsule),
                RawGeometry::Segment(segment) => b2Shape_SetSegment(self.raw, segment),
                RawGeometry::Polygon(polygon) => b2Shape_SetPolygon(self.raw, polygon),
                RawGeometry::ChainSegment(link) => b2Shape_SetChainSegment(self.raw, link),
            }
        }
    }

    /// Wakes the shape's body first.
    pub fn apply_wind(&mut self, wind: Vec2, drag: f32, lift: f32) {
        // SAFETY: the engine assumes that the body is awake, which is checked, and the rules in `raw` hold.
        unsafe {
            let body = b2Shape_GetBody(self.raw);
            b2Body_SetAwake(body, true);
            if b2Body_IsAwake(body) {
                b2Shape_ApplyWind(self.raw, wind.raw(), drag, lift, false);
            }
        }
    }
}
