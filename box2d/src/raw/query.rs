//! Searches of a world, and the solver for movers.

use super::engine::Engine;
use super::visitor::{Onward, Visitor};
use crate::base::{Aabb, Position, Vec2};
use box2d_sys::*;
use std::{ffi::c_void, ops::ControlFlow};

#[derive(Clone, Copy)]
pub struct RawHit {
    pub shape: b2ShapeId,
    pub point: Position,
    pub normal: Vec2,
    pub fraction: f32,
}

type OnOverlap<'a> = &'a mut dyn FnMut(b2ShapeId) -> ControlFlow<()>;
type OnPlane<'a> = &'a mut dyn FnMut(b2ShapeId, b2PlaneResult) -> ControlFlow<()>;

impl Engine {
    #[inline]
    pub fn cast_ray<F: FnMut(RawHit) -> Onward>(&self, origin: Position, way: Vec2, filter: b2QueryFilter, visit: F) {
        // SAFETY: the call only reads, and the callback gets the context that it expects.
        Visitor::run(visit, |context| unsafe {
            b2xCastRay(self.raw, origin.raw(), way.raw(), filter, Some(on_hit::<F>), context)
        });
    }

    #[inline]
    pub fn cast_shape<F>(&self, origin: Position, input: &b2ShapeCastInput, filter: b2QueryFilter, visit: F)
    where
        F: FnMut(RawHit) -> Onward,
    {
        // SAFETY: as in `cast_ray`.
        Visitor::run(visit, |context| unsafe {
            b2xCastShape(self.raw, origin.raw(), input, filter, Some(on_hit::<F>), context)
        });
    }

    /// `skipped` has a bit for each kind of body to leave out.
    pub fn overlap_aabb(&self, origin: Position, aabb: Aabb, filter: b2QueryFilter, skipped: u8, visit: OnOverlap) {
        // SAFETY: as in `cast_ray`.
        Visitor::run(visit, |context| unsafe {
            b2xOverlapBox(self.raw, origin.raw(), aabb.raw(), filter, skipped.into(), Some(on_overlap), context)
        });
    }

    /// Visits the shapes of these categories on bodies that are not fixed, even those that meet nothing.
    pub fn overlap_movable(&self, origin: Position, aabb: Aabb, categories: u64, visit: OnOverlap) {
        // SAFETY: as in `cast_ray`.
        Visitor::run(visit, |context| unsafe {
            b2xOverlapMovable(self.raw, origin.raw(), aabb.raw(), categories, Some(on_overlap), context)
        });
    }

    pub fn overlap_shape(&self, origin: Position, proxy: &b2ShapeProxy, filter: b2QueryFilter, visit: OnOverlap) {
        // SAFETY: as in `cast_ray`.
        Visitor::run(visit, |context| unsafe {
            b2xOverlapShape(self.raw, origin.raw(), proxy, filter, Some(on_overlap), context)
        });
    }

    /// The bodies asleep or about to be that the water acts on, once for each wet shape.
    pub fn wet_bodies(&self, water: &b2xWater) -> Vec<b2BodyId> {
        // SAFETY: the call only reads the world, and writes no more ids than there is room for.
        let find =
            |found: &mut [b2BodyId]| unsafe { b2xFindWet(self.raw, water, found.as_mut_ptr(), found.len() as i32) };
        let mut found = vec![b2BodyId::default(); find(&mut []) as usize];
        find(&mut found);
        found
    }

    pub fn collide_mover(&self, origin: Position, mover: &b2ShapeProxy, filter: b2QueryFilter, visit: OnPlane) {
        // SAFETY: as in `cast_ray`.
        Visitor::run(visit, |context| unsafe {
            b2xCollideMover(self.raw, origin.raw(), mover, filter, Some(on_plane), context)
        });
    }
}

unsafe extern "C" fn on_hit<F: FnMut(RawHit) -> Onward>(
    shape: b2ShapeId,
    point: b2Pos,
    normal: b2Vec2,
    fraction: f32,
    context: *mut c_void,
) -> f32 {
    let hit = RawHit { shape, point: Position::from_raw(point), normal: Vec2::from_raw(normal), fraction };
    // SAFETY: the engine passes back the context of a `run` with this `F`.
    unsafe { Visitor::<F>::visit(context, |visit| visit(hit).fraction()) }.unwrap_or(0.0)
}

unsafe extern "C" fn on_overlap(shape: b2ShapeId, context: *mut c_void) -> bool {
    // SAFETY: the engine passes back the context of a `run` with this type.
    unsafe { Visitor::<OnOverlap>::visit(context, |visit| visit(shape).continue_value()) }.is_some()
}

unsafe extern "C" fn on_plane(shape: b2ShapeId, found: *const b2PlaneResult, context: *mut c_void) -> bool {
    // SAFETY: the engine lends the result for this call, and passes back the context of a `run` with this type.
    unsafe { Visitor::<OnPlane>::visit(context, |visit| visit(shape, *found).continue_value()) }.is_some()
}

pub fn solve_planes(translation: Vec2, planes: &mut [b2CollisionPlane]) -> Vec2 {
    // SAFETY: a function of that many planes and of nothing else.
    Vec2::from_raw(unsafe { b2SolvePlanes(translation.raw(), planes.as_mut_ptr(), planes.len() as i32) }.translation)
}

pub fn clip_vector(vector: Vec2, planes: &[b2CollisionPlane]) -> Vec2 {
    // SAFETY: a pure function of that many planes.
    Vec2::from_raw(unsafe { b2ClipVector(vector.raw(), planes.as_ptr(), planes.len() as i32) })
}
