//! The engine between its narrow phase and its solver, as the stage that finds impacts sees it.
//!
//! Bodies, shapes, contacts and joints are named by the engine's indices, which must come from these calls.

use super::{JointExtras, visitor::borrow};
use crate::base::Vec2;
use box2d_sys::*;

pub struct ImpactStep<'a> {
    raw: b2WorldId,
    /// In seconds.
    pub dt: f32,
    /// In m/s: nothing slower bounces.
    pub bounce_threshold: f32,
    /// In m/s: likewise, for shapes that bear on each other.
    pub rest_speed: f32,
    /// In m/s.
    pub speed_limit: f32,
    pub is_continuous: bool,
    pub body_slots: usize,
    /// Those whose shapes may meet in this step.
    pub contacts: &'a [i32],
    pub sweepers: &'a [b2xSweeper],
    /// In seconds.
    sub_step: f32,
    extras: &'a [JointExtras],
}

impl<'a> ImpactStep<'a> {
    /// # Safety
    /// The engine has lent `step` to its hook, and waits for it.
    pub(super) unsafe fn new(step: &'a b2xImpactStep, extras: &'a [JointExtras]) -> Self {
        // SAFETY: the lists have these lengths, and none of the calls below changes them.
        let (contacts, sweepers) =
            unsafe { (borrow(step.contacts, step.contactCount), borrow(step.sweepers, step.sweeperCount)) };
        Self {
            raw: step.world,
            dt: step.timeStep,
            bounce_threshold: step.bounceThreshold,
            rest_speed: step.restSpeed,
            speed_limit: step.speedLimit,
            is_continuous: step.isContinuous,
            body_slots: step.bodyCount as usize,
            contacts,
            sweepers,
            sub_step: step.subStep,
            extras,
        }
    }

    /// The linear and the angular impulse that a joint can pass on at once without breaking.
    pub fn bearable_impulses(&self, joint: i32) -> [f32; 2] {
        let limits = self.extras.get(joint as usize).map_or([f32::MAX; 2], JointExtras::breaks_at);
        limits.map(|limit| if limit < f32::MAX { limit * self.sub_step } else { f32::INFINITY })
    }
}

reads!(ImpactStep<'_> {
    flight(body: i32, dt: f32) -> b2xFlight = b2xGetFlight;
    first_contact(body: i32) -> i32 = b2xGetFirstContact;
    pair(contact: i32) -> b2xPair = b2xGetPair;
    joint_rows(joint: i32) -> b2xJointRows = b2xGetJointRows;
    present_gap(contact: i32) -> b2xGap = b2xGetGap;
    gap(shape_a: i32, shape_b: i32, travel_a: &b2xTravel, travel_b: &b2xTravel) -> b2xGap = b2xComputeGap;
    obstacle(index: i32) -> b2xObstacle = b2xGetObstacle;
});

writes!(ImpactStep<'_> {
    find_obstacles(body: i32, way: &b2xWay, meets_dynamic: bool) -> i32 = b2xFindObstacles;
    contact_between(shape_a: i32, shape_b: i32) -> i32 = b2xContactBetween;
    may_touch(contact: i32, gap: &b2xGap, travel_a: &b2xTravel, travel_b: &b2xTravel) -> bool = b2xMayTouch;
    silence(contact: i32) = b2xSilenceContact;
    expect_gap(contact: i32, gap: &b2xGap, travel_a: &b2xTravel, travel_b: &b2xTravel, time_left: f32) = b2xExpectGap;
    report_bounce(contact: i32, bounce: &b2xBounce) = b2xReportBounce;
    change_course(body: i32, travel: &b2xTravel) = b2xChangeCourse;
    wake(body: i32) = b2xWakeForImpact;
    kick(body: i32, velocity: Vec2, spin: f32, shift: &b2xTravel) = b2xKickBody;
});
