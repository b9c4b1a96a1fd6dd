//! Carries the engine's questions during a step, from any of its threads, to the one-way rule and the callbacks.

use crate::callbacks::{Callbacks, MaterialPair, MixFn, PreSolve, ShapePair};
use crate::engine::{Live, Panic};
use crate::math::{Position, Vec2};
use crate::state::{ShapeRow, State};
use crate::{check::NON_NEGATIVE, geometry::Geometry, id::RawId, material::Material, one_way};
use box2d_sys::{self as sys, b2Pos, b2ShapeId, b2SurfaceMaterial, b2Vec2};
use std::ffi::c_void;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

struct Context<'a> {
    state: &'a State,
    callbacks: &'a Callbacks,
    panicked: AtomicBool,
    panic: Mutex<Option<Panic>>,
}

/// Steps the engine, and returns the first panic of a callback.
pub fn step(
    world: &mut Live<sys::b2WorldId>,
    (dt, sub_steps): (f32, u32),
    state: &State,
    callbacks: &Callbacks,
    fields: &[sys::b2xGravityField],
) -> Option<Panic> {
    let context = Context { state, callbacks, panicked: AtomicBool::new(false), panic: Mutex::new(None) };
    let shared: &(dyn Sync + '_) = &context;
    let hooks = sys::b2xStepHooks {
        fields: fields.as_ptr(),
        roles: state.roles.as_ptr(),
        roleCount: state.roles.len() as i32,
        fieldCount: fields.len() as i32,
        mixFriction: callbacks.friction.as_ref().map(|_| mix_friction as _),
        mixRestitution: callbacks.restitution.as_ref().map(|_| mix_restitution as _),
        filter: callbacks.filter.as_ref().map(|_| filter as _),
        preSolve: Some(pre_solve),
        context: std::ptr::from_ref(shared).cast_mut().cast(),
    };
    // The engine has joined its workers, and forgotten the hooks, by the time this returns.
    world.set3(sys::b2xStep, dt, sub_steps as i32, &raw const hooks);
    context.panic.into_inner().unwrap_or_else(PoisonError::into_inner)
}

/// Runs `body`, or gives `otherwise` if it has no answer, or if it or an earlier one panicked.
///
/// # Safety
/// `context` is the pointer that [`step`] gave the engine, in a step that is still under way.
unsafe fn ask<T>(context: *mut c_void, otherwise: T, body: impl FnOnce(&Context) -> Option<T>) -> T {
    // SAFETY: the caller's promise. The context is `Sync` and is only ever shared.
    let context = unsafe { &*context.cast::<Context>() };
    if context.panicked.load(Relaxed) {
        return otherwise;
    }
    match catch_unwind(AssertUnwindSafe(|| body(context))) {
        Ok(answer) => return answer.unwrap_or(otherwise),
        // Dropping a later payload that is not plain text could panic again, with nothing to catch it.
        Err(panic) if context.panicked.swap(true, Relaxed) => {
            if !(panic.is::<String>() || panic.is::<&str>()) {
                std::mem::forget(panic);
            }
        }
        Err(panic) => *context.panic.lock().unwrap_or_else(PoisonError::into_inner) = Some(panic),
    }
    otherwise
}

unsafe extern "C" fn filter(a: b2ShapeId, b: b2ShapeId, context: *mut c_void) -> bool {
    let body = |cx: &Context| Some(cx.callbacks.filter.as_ref()?(&ShapePair { state: cx.state, shapes: [a, b] }));
    // SAFETY: the engine passes back the context of this step.
    unsafe { ask(context, true, body) }
}

unsafe extern "C" fn pre_solve(a: b2ShapeId, b: b2ShapeId, point: b2Pos, normal: b2Vec2, context: *mut c_void) -> bool {
    let body = |&Context { state, callbacks, .. }: &Context| {
        let normal = Vec2::from_raw(normal);
        if !(is_solid(state, a, b, normal) && is_solid(state, b, a, -normal)) {
            return Some(false);
        }
        let wanted = [a, b].iter().any(|shape| state.shapes[shape.index()].has(ShapeRow::PRE_SOLVE));
        let contact = PreSolve { pair: ShapePair { state, shapes: [a, b] }, point: Position::from_raw(point), normal };
        Some(callbacks.pre_solve.as_ref().filter(|_| wanted)?(&contact))
    };
    // SAFETY: the engine passes back the context of this step.
    unsafe { ask(context, true, body) }
}

/// Whether `platform` holds `other`, which lies towards `normal`. Only a one-way platform may not.
fn is_solid(state: &State, platform: b2ShapeId, other: b2ShapeId, normal: Vec2) -> bool {
    let solid_side = state.shapes[platform.index()].one_way;
    if solid_side == Vec2::ZERO {
        return true;
    }
    let pose = state.pose_of(platform);
    let pair = [state.shapes[other.index()].body, state.shapes.key(platform.index()).bits()];
    let span = |shape| Geometry::of(Live(shape)).span(state.pose_of(shape).relative_to(pose.position), normal);
    let ((_, surface), (bottom, top)) = (span(platform), span(other));
    !state.dropping.contains(pair) && one_way::holds(pose.rotation * solid_side, normal, surface - bottom, top - bottom)
}

fn mix(callback: Option<&MixFn>, what: &str, materials: [b2SurfaceMaterial; 2]) -> Option<f32> {
    Some(NON_NEGATIVE.expect(what, callback?(&MaterialPair(materials.map(Material::from_raw)))))
}

type RawMaterial = *const b2SurfaceMaterial;

unsafe extern "C" fn mix_friction(a: RawMaterial, b: RawMaterial, context: *mut c_void) -> f32 {
    // SAFETY: the engine passes two shapes' materials, which a step never writes, and the context of this step.
    unsafe { ask(context, 0.0, |cx| mix(cx.callbacks.friction.as_deref(), "mixed friction", [*a, *b])) }
}

unsafe extern "C" fn mix_restitution(a: RawMaterial, b: RawMaterial, context: *mut c_void) -> f32 {
    // SAFETY: as for friction.
    unsafe { ask(context, 0.0, |cx| mix(cx.callbacks.restitution.as_deref(), "mixed restitution", [*a, *b])) }
}
