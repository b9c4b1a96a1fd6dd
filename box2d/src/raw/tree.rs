//! One of the engine's trees of boxes. A box is named by the index of its node.

use super::visitor::{Onward, Visitor};
use crate::base::{Aabb, Vec2};
use box2d_sys::*;
use std::ffi::{c_int, c_void};
use std::ops::ControlFlow;

pub struct Tree {
    raw: *mut b2DynamicTree,
}

// SAFETY: the tree owns all that its pointers lead to, and the engine's allocator serves any thread.
unsafe impl Send for Tree {}
// SAFETY: no `&self` method writes through them.
unsafe impl Sync for Tree {}

reads!(Tree {
    category_bits(node: c_int) -> u64 = b2DynamicTree_GetCategoryBits;
    bounds(node: c_int) -> Aabb = b2DynamicTree_GetAABB;
    tag(node: c_int) -> u64 = b2DynamicTree_GetUserData;
    proxy_count() -> c_int = b2DynamicTree_GetProxyCount;
    height() -> c_int = b2DynamicTree_GetHeight;
    area_ratio() -> f32 = b2DynamicTree_GetAreaRatio;
    root_bounds() -> Aabb = b2DynamicTree_GetRootBounds;
    byte_count() -> c_int = b2DynamicTree_GetByteCount;
});

writes!(Tree {
    create_proxy(bounds: Aabb, category_bits: u64, tag: u64) -> c_int = b2DynamicTree_CreateProxy;
    destroy_proxy(node: c_int) = b2DynamicTree_DestroyProxy;
    move_proxy(node: c_int, bounds: Aabb) = b2DynamicTree_MoveProxy;
    enlarge_proxy(node: c_int, bounds: Aabb) = b2DynamicTree_EnlargeProxy;
    set_category_bits(node: c_int, category_bits: u64) = b2DynamicTree_SetCategoryBits;
    rebuild(whole: bool) -> c_int = b2DynamicTree_Rebuild;
});

impl Tree {
    pub fn new() -> Self {
        // SAFETY: any capacity will do, and `drop` frees the result.
        Self { raw: Box::into_raw(Box::new(unsafe { b2DynamicTree_Create(0) })) }
    }

    pub fn node_capacity(&self) -> usize {
        // SAFETY: the pointer is from a box that lives as long as the tree.
        unsafe { (*self.raw).nodeCapacity as usize }
    }

    /// Without a mask, it also finds boxes that are in no category.
    pub fn overlap<F: FnMut(c_int, u64) -> ControlFlow<()>>(
        &self,
        bounds: Aabb,
        mask: Option<u64>,
        visit: F,
    ) -> b2TreeStats {
        // SAFETY: the calls only read, and the callback gets the context that it expects.
        Visitor::run(visit, |context| unsafe {
            match mask {
                Some(mask) => b2DynamicTree_Query(self.raw, bounds.raw(), mask, Some(on_overlap::<F>), context),
                None => b2DynamicTree_QueryAll(self.raw, bounds.raw(), Some(on_overlap::<F>), context),
            }
        })
    }

    pub fn cast_ray<F: FnMut(c_int, u64) -> Onward>(
        &self,
        origin: Vec2,
        way: Vec2,
        mask: u64,
        visit: F,
    ) -> b2TreeStats {
        let input = b2RayCastInput { origin: origin.raw(), translation: way.raw(), maxFraction: 1.0 };
        // SAFETY: as in `overlap`.
        Visitor::run(visit, |context| unsafe {
            b2DynamicTree_RayCast(self.raw, &input, mask, Some(on_cast::<_, F>), context)
        })
    }

    pub fn cast_box<F: FnMut(c_int, u64) -> Onward>(
        &self,
        bounds: Aabb,
        way: Vec2,
        mask: u64,
        visit: F,
    ) -> b2TreeStats {
        let input = b2BoxCastInput { box_: bounds.raw(), translation: way.raw(), maxFraction: 1.0 };
        // SAFETY: as in `overlap`.
        Visitor::run(visit, |context| unsafe {
            b2DynamicTree_BoxCast(self.raw, &input, mask, Some(on_cast::<_, F>), context)
        })
    }
}

impl Drop for Tree {
    fn drop(&mut self) {
        // SAFETY: the pointer is the one from `new`, and is not used again.
        unsafe { b2DynamicTree_Destroy(&mut *Box::from_raw(self.raw)) };
    }
}

unsafe extern "C" fn on_overlap<F: FnMut(c_int, u64) -> ControlFlow<()>>(
    node: c_int,
    tag: u64,
    context: *mut c_void,
) -> bool {
    // SAFETY: the engine passes back the context of a `run` with this `F`.
    unsafe { Visitor::<F>::visit(context, |visit| visit(node, tag).continue_value()) }.is_some()
}

unsafe extern "C" fn on_cast<I, F: FnMut(c_int, u64) -> Onward>(
    _: *const I,
    node: c_int,
    tag: u64,
    context: *mut c_void,
) -> f32 {
    // SAFETY: the engine passes back the context of a `run` with this `F`.
    unsafe { Visitor::<F>::visit(context, |visit| visit(node, tag).fraction()) }.unwrap_or(0.0)
}
