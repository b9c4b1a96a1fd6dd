//! The engine round its solver and within it, as the solver of linkages sees it.
//!
//! Bodies, joints and contacts are named by the engine's indices, which must come from its hooks, these calls or a gear's row.

use crate::base::Vec2;
use box2d_sys::*;
use std::marker::PhantomData;

/// The engine just before its solver, or just after.
pub struct LinkageStep<'a> {
    raw: b2WorldId,
    hook: PhantomData<&'a mut ()>,
}

impl LinkageStep<'_> {
    /// # Safety
    /// The engine waits for a hook, and has no other thread at work.
    pub(super) unsafe fn new(raw: b2WorldId) -> Self {
        Self { raw, hook: PhantomData }
    }
}

reads!(LinkageStep<'_> {
    body(body: i32) -> b2xLinkBody = b2xGetLinkBody;
    ends(joint: i32) -> b2xJointEnds = b2xGetJointEnds;
    joint(joint: i32) -> b2xLinkJoint = b2xGetLinkJoint;
    contact_ends(contact: i32) -> b2xContactEnds = b2xGetContactEnds;
    /// Only before the solver, for a contact that acts.
    contact(contact: i32) -> b2xLinkContact = b2xGetLinkContact;
});

writes!(LinkageStep<'_> {
    sort(body: i32, sort: i32) = b2xSortBody;
    /// Only before the solver, and only once for an awake joint.
    take(joint: i32) = b2xTakeJoint;
    /// Only after the solver, for each joint that was taken.
    give_back(joint: i32, outcome: &b2xJointOutcome) = b2xGiveJointBack;
    /// These two are like those for joints.
    take_contact(contact: i32) = b2xTakeContact;
    give_contact_back(contact: i32, impulses: &b2xContactImpulses) = b2xGiveContactBack;
    /// Only after the solver, for live bodies.
    stretch_edge(body: i32, next: i32) = b2xStretchEdge;
});

/// The awake bodies within a sub-step. Only those of joints, and those that they touch, may be named, since other threads may be moving the rest.
pub struct States<'a> {
    first: *mut b2xStateView,
    count: usize,
    hook: PhantomData<&'a mut ()>,
}

impl States<'_> {
    /// # Safety
    /// The engine has lent that many states to a hook, and waits for it.
    pub(super) unsafe fn new(first: *mut b2xStateView, count: usize) -> Self {
        Self { first, count, hook: PhantomData }
    }

    #[inline]
    pub fn get(&self, place: usize) -> b2xStateView {
        assert!(place < self.count);
        // SAFETY: it is within the list, and those bodies are all solved by the thread that called the hook.
        unsafe { self.first.add(place).read() }
    }

    #[inline]
    pub fn set_velocities(&mut self, place: usize, velocity: Vec2, spin: f32) {
        assert!(place < self.count);
        // SAFETY: as in `get`.
        let state = unsafe { &mut *self.first.add(place) };
        (state.velocity, state.spin) = (velocity.raw(), spin);
    }
}
