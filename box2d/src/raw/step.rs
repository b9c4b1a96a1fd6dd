//! The step, and the questions that the engine asks during it, from any of its threads.

use super::{ImpactStep, JointExtras, LinkageStep, States};
use super::{engine::Engine, geometry::RawGeometry, handle::Reader, visitor::Panic, visitor::borrow};
use crate::base::{JointKind, Material, Position, Transform, Vec2, WorldTransform};
use box2d_sys::*;
use std::ffi::{c_int, c_void};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

/// What a step needs besides the engine's own state.
pub struct Surroundings<'a> {
    pub fields: &'a [b2xGravityField],
    pub waters: &'a [b2xWater],
    /// By body.
    pub roles: &'a [u8],
    /// By joint.
    pub extras: &'a [JointExtras],
    /// Which of the hooks to ask, besides `pre_solve`.
    pub has_soft_bodies: bool,
    pub asks_filter: bool,
    pub asks_friction: bool,
    pub asks_restitution: bool,
}

pub trait Hooks: Sync {
    fn filter(&self, shapes: [b2ShapeId; 2]) -> bool;
    fn pre_solve(&self, shapes: [SteppingShape; 2], point: Position, normal: Vec2) -> bool;
    fn stays_at_rest(&self, island: &SlowIsland) -> bool;
    fn find_impacts(&self, step: &mut ImpactStep);
    fn is_lasting_load(&self, body: usize, force: Vec2) -> bool;
    fn calm(&self, assembly: Assembly) -> bool;
    fn is_seen_by_default(&self, shape: usize) -> bool;
    fn take_soft_bodies(&self, step: &mut LinkageStep, sub_step: f32) -> bool;
    /// For a part of a balloon or a jelly, a live point of it. From there the points go round in a ring.
    fn next_in_skin(&self, body: usize) -> Option<u32>;
    fn is_soft_point(&self, body: usize) -> bool;
    /// In m².
    fn area_of_point(&self, body: usize) -> f32;
    fn sort_assembly(&self, step: &mut LinkageStep, joint: i32);
    fn take_linkage(&self, step: &mut LinkageStep, joint: i32, is_alone: bool, sub_step: f32);
    fn solve_linkages(&self, states: &mut States, is_relaxing: bool);
    fn finish_linkages(&self, step: &mut LinkageStep);
    fn friction(&self, materials: [Material; 2]) -> f32;
    fn restitution(&self, materials: [Material; 2]) -> f32;
}

/// Bodies that touch or are joined, and have all been below their sleep thresholds for long enough.
pub struct SlowIsland<'a> {
    pub bodies: &'a [b2xSlowBody],
    pub dt: f32,
    /// The speed of its slowest belt or motor that runs, in m/s.
    pub drive: Option<f32>,
    /// Whether it meets water or a body that is not dynamic.
    pub is_held: bool,
}

/// Dynamic bodies that are joined to each other, one of which is very fast.
pub struct Assembly<'a> {
    pub parts: &'a mut [b2xPart],
    /// The speed of the fastest kinematic or loose body that it meets, in m/s.
    pub outside_speed: f32,
    pub dt: f32,
    /// Whether a contact, a locked axis or a joint to the level may change its momentum.
    pub is_held: bool,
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

    /// Its body's pose at the meeting that is being asked about, given that at the start of the step.
    pub fn pose_from(self, start: WorldTransform) -> WorldTransform {
        let shift = self.0.asked_shift();
        if shift == Transform::IDENTITY {
            return start;
        }
        WorldTransform::new(start.position + shift.translation, shift.rotation * start.rotation)
    }
}

struct Context<'a> {
    hooks: &'a dyn Hooks,
    extras: &'a [JointExtras],
    panicked: AtomicBool,
    panic: Mutex<Option<Panic>>,
}

impl Engine {
    /// Returns the first panic of a hook.
    pub fn step(&mut self, dt: f32, sub_steps: u32, surroundings: &Surroundings, hooks: &dyn Hooks) -> Option<Panic> {
        // SAFETY: the rules in `raw` hold, and the engine has joined its workers by the time this returns.
        self.with_hooks(surroundings, hooks, |world| unsafe { b2World_Step(world, dt, sub_steps as i32) })
    }

    /// Has the hooks decide again about each contact, and returns the first panic of one.
    pub fn ask_about_contacts(&mut self, surroundings: &Surroundings, hooks: &dyn Hooks) -> Option<Panic> {
        // SAFETY: the world has the hooks that the call needs.
        self.with_hooks(surroundings, hooks, |world| unsafe { b2xAskAboutContacts(world) })
    }

    fn with_hooks(&mut self, step: &Surroundings, hooks: &dyn Hooks, call: impl FnOnce(b2WorldId)) -> Option<Panic> {
        let context = Context { hooks, extras: step.extras, panicked: AtomicBool::new(false), panic: Mutex::new(None) };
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
            staysAtRest: Some(stays_at_rest),
            findImpacts: Some(find_impacts),
            isLastingLoad: Some(is_lasting_load),
            calm: Some(calm),
            isSeenByDefault: Some(is_seen_by_default),
            linkages: b2xLinkageHooks {
                sort: Some(sort_assembly),
                hasExtras: Some(has_extras),
                isPulley: Some(is_pulley),
                take: Some(take_linkage),
                solve: Some(solve_linkages),
                finish: Some(finish_linkages),
                takeSoftBodies: Some(take_soft_bodies),
                nextInSkin: Some(next_in_skin),
                isSoftPoint: Some(is_soft_point),
                areaOfPoint: Some(area_of_point),
                extrasCount: step.extras.len() as i32,
                hasSoftBodies: step.has_soft_bodies,
            },
            context: (&raw const context).cast_mut().cast(),
        };
        // SAFETY: the hooks are taken back below. `call` only calls the engine, and so does not unwind.
        unsafe { b2xLendHooks(self.raw, &hooks) };
        call(self.raw);
        // SAFETY: null is no hooks.
        unsafe { b2xLendHooks(self.raw, std::ptr::null()) };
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
/// `context` is the pointer that [`Engine::with_hooks`] gave the engine, in a call that is still under way.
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

/// For the hooks that run no code of the user's. They answer even after a panic, so that the step stays whole.
///
/// # Safety
/// As for [`ask`].
unsafe fn own_hooks<'a>(context: *mut c_void) -> &'a dyn Hooks {
    // SAFETY: the caller's promise.
    unsafe { (*context.cast::<Context>()).hooks }
}

/// # Safety
/// As for [`ask`].
unsafe fn extras<'a>(context: *mut c_void) -> &'a [JointExtras] {
    // SAFETY: the caller's promise.
    unsafe { (*context.cast::<Context>()).extras }
}

unsafe extern "C" fn stays_at_rest(island: *const b2xSlowIsland, context: *mut c_void) -> bool {
    // SAFETY: the engine lends an island with that many bodies, and passes back the context of this step.
    let (island, bodies, hooks) =
        unsafe { (&*island, borrow((*island).bodies, (*island).bodyCount), own_hooks(context)) };
    let drive = (island.drive != 0.0).then_some(island.drive);
    hooks.stays_at_rest(&SlowIsland { bodies, dt: island.timeStep, drive, is_held: island.isHeld })
}

unsafe extern "C" fn find_impacts(step: *const b2xImpactStep, context: *mut c_void) {
    // SAFETY: the engine lends the step for this call, and passes back its context.
    unsafe { own_hooks(context).find_impacts(&mut ImpactStep::new(&*step, extras(context))) }
}

unsafe extern "C" fn is_lasting_load(body: c_int, force: b2Vec2, context: *mut c_void) -> bool {
    // SAFETY: the engine passes back the context of this step.
    unsafe { own_hooks(context) }.is_lasting_load(body as usize, Vec2::from_raw(force))
}

unsafe extern "C" fn calm(assembly: *const b2xAssembly, context: *mut c_void) -> bool {
    // SAFETY: the engine lends an assembly, and passes back the context of this step.
    let (it, hooks) = unsafe { (&*assembly, own_hooks(context)) };
    // SAFETY: it has that many parts, at least one, in memory that only this call uses.
    let parts = unsafe { std::slice::from_raw_parts_mut(it.parts, it.partCount as usize) };
    hooks.calm(Assembly { parts, outside_speed: it.outsideSpeed, dt: it.timeStep, is_held: it.isHeld })
}

unsafe extern "C" fn is_seen_by_default(shape: c_int, context: *mut c_void) -> bool {
    // SAFETY: the engine passes back the context of this step.
    unsafe { own_hooks(context) }.is_seen_by_default(shape as usize)
}

unsafe extern "C" fn sort_assembly(world: b2WorldId, joint: c_int, context: *mut c_void) {
    // SAFETY: the engine asks before it starts its workers, and passes back the context of this step.
    unsafe { own_hooks(context).sort_assembly(&mut LinkageStep::new(world), joint) }
}

unsafe extern "C" fn take_soft_bodies(world: b2WorldId, sub_step: f32, context: *mut c_void) -> bool {
    // SAFETY: as for sorting.
    unsafe { own_hooks(context).take_soft_bodies(&mut LinkageStep::new(world), sub_step) }
}

unsafe extern "C" fn next_in_skin(body: c_int, context: *mut c_void) -> c_int {
    // SAFETY: the engine passes back the context of this step.
    unsafe { own_hooks(context) }.next_in_skin(body as usize).map_or(B2_NULL_INDEX, |next| next as c_int)
}

unsafe extern "C" fn is_soft_point(body: c_int, context: *mut c_void) -> bool {
    // SAFETY: the engine passes back the context of this step.
    unsafe { own_hooks(context) }.is_soft_point(body as usize)
}

unsafe extern "C" fn area_of_point(body: c_int, context: *mut c_void) -> f32 {
    // SAFETY: the engine passes back the context of this step.
    unsafe { own_hooks(context) }.area_of_point(body as usize)
}

unsafe extern "C" fn has_extras(joint: c_int, context: *mut c_void) -> bool {
    // SAFETY: the engine passes back the context of this step.
    unsafe { extras(context) }.get(joint as usize).is_some_and(JointExtras::needs_linkage)
}

unsafe extern "C" fn is_pulley(joint: c_int, context: *mut c_void) -> bool {
    // SAFETY: the engine passes back the context of this step.
    unsafe { extras(context) }.get(joint as usize).is_some_and(|it| it.kind == JointKind::Pulley as u32)
}

unsafe extern "C" fn take_linkage(world: b2WorldId, joint: c_int, is_alone: bool, sub_step: f32, context: *mut c_void) {
    // SAFETY: as for sorting.
    unsafe { own_hooks(context).take_linkage(&mut LinkageStep::new(world), joint, is_alone, sub_step) }
}

unsafe extern "C" fn solve_linkages(states: *mut b2xStateView, count: c_int, is_relaxing: bool, context: *mut c_void) {
    // SAFETY: the engine lends that many states, and passes back the context of this step.
    unsafe { own_hooks(context).solve_linkages(&mut States::new(states, count as usize), is_relaxing) }
}

unsafe extern "C" fn finish_linkages(world: b2WorldId, context: *mut c_void) {
    // SAFETY: the engine has joined its workers, and passes back the context of this step.
    unsafe { own_hooks(context).finish_linkages(&mut LinkageStep::new(world)) }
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
