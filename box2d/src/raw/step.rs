//! The step, and the questions that the engine asks during it, from any of its threads.

use super::{engine::Engine, geometry::RawGeometry, handle::Reader, visitor::Panic};
use crate::base::{Material, Position, Vec2};
use box2d_sys::*;
use std::ffi::c_void;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

pub struct Step<'a> {
    pub dt: f32,
    pub sub_steps: u32,
    pub fields: &'a [b2xGravityField],
    pub waters: &'a [b2xWater],
    /// By body.
    pub roles: &'a [u8],
    /// Which of the hooks to ask, besides `pre_solve`.
    pub asks_filter: bool,
    pub asks_friction: bool,
    pub asks_restitution: bool,
}

pub trait Hooks: Sync {
    fn filter(&self, shapes: [b2ShapeId; 2]) -> bool;
    fn pre_solve(&self, shapes: [SteppingShape; 2], point: Position, normal: Vec2) -> bool;
    fn friction(&self, materials: [Material; 2]) -> f32;
    fn restitution(&self, materials: [Material; 2]) -> f32;
}

/// A shape while a step is under way. It offers only what a step never writes.
#[derive(Clone, Copy)]
pub struct SteppingShape<'a>(Reader<'a, b2ShapeId>);

impl SteppingShape<'_> {
    pub fn c_id(self) -> b2ShapeId {
        self.0.c_id()
    }

    pub fn geometry(self) -> RawGeometry {
        self.0.geometry()
    }
}

struct Context<'a> {
    hooks: &'a dyn Hooks,
    panicked: AtomicBool,
    panic: Mutex<Option<Panic>>,
}

impl Engine {
    /// Returns the first panic of a hook.
    pub fn step(&mut self, step: &Step, hooks: &dyn Hooks) -> Option<Panic> {
        let context = Context { hooks, panicked: AtomicBool::new(false), panic: Mutex::new(None) };
        let hooks = b2xStepHooks {
            fields: step.fields.as_ptr(),
            fieldCount: step.fields.len() as i32,
            waters: step.waters.as_ptr(),
            waterCount: step.waters.len() as i32,
            roles: step.roles.as_ptr(),
            roleCount: step.roles.len() as i32,
            mixFriction: step.asks_friction.then_some(mix_friction),
            mixRestitution: step.asks_restitution.then_some(mix_restitution),
            filter: step.asks_filter.then_some(filter),
            preSolve: Some(pre_solve),
            context: (&raw const context).cast_mut().cast(),
        };
        // SAFETY: the engine has joined its workers, and forgotten the hooks, by the time this returns.
        unsafe { b2xStep(self.raw, step.dt, step.sub_steps as i32, &hooks) };
        context.panic.into_inner().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The pull of the fields at a place, in m/s².
pub fn sample_gravity(fields: &[b2xGravityField], Position { x, y }: Position) -> Vec2 {
    // SAFETY: a pure function of that many fields.
    Vec2::from_raw(unsafe { b2xSampleGravity(fields.as_ptr(), fields.len() as i32, x, y) })
}

/// Runs `body`, or gives `otherwise` if it or an earlier one panicked.
///
/// # Safety
/// `context` is the pointer that [`Engine::step`] gave the engine, in a step that is still under way.
unsafe fn ask<T>(context: *mut c_void, otherwise: T, body: impl FnOnce(&dyn Hooks) -> T) -> T {
    // SAFETY: the caller's promise. The context is `Sync` and is only ever shared.
    let context = unsafe { &*context.cast::<Context>() };
    if context.panicked.load(Relaxed) {
        return otherwise;
    }
    match catch_unwind(AssertUnwindSafe(|| body(context.hooks))) {
        Ok(answer) => return answer,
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
    // SAFETY: the engine passes back the context of this step.
    unsafe { ask(context, true, |hooks| hooks.filter([a, b])) }
}

unsafe extern "C" fn pre_solve(a: b2ShapeId, b: b2ShapeId, point: b2Pos, normal: b2Vec2, context: *mut c_void) -> bool {
    let shapes = [a, b].map(|shape| SteppingShape(Reader::new(shape)));
    // SAFETY: the engine passes back the context of this step.
    unsafe { ask(context, true, |hooks| hooks.pre_solve(shapes, Position::from_raw(point), Vec2::from_raw(normal))) }
}

type RawMaterial = *const b2SurfaceMaterial;

unsafe extern "C" fn mix_friction(a: RawMaterial, b: RawMaterial, context: *mut c_void) -> f32 {
    // SAFETY: the engine passes two shapes' materials, which a step never writes, and the context of this step.
    unsafe { ask(context, 0.0, |hooks| hooks.friction([*a, *b].map(Material::from_raw))) }
}

unsafe extern "C" fn mix_restitution(a: RawMaterial, b: RawMaterial, context: *mut c_void) -> f32 {
    // SAFETY: as for friction.
    unsafe { ask(context, 0.0, |hooks| hooks.restitution([*a, *b].map(Material::from_raw))) }
}
