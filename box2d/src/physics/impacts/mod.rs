//! Finds the impacts of a step before it is solved, in the order of their true times.
//!
//! The solver takes each contact for a plane that was measured at the start of the step. Here, shapes that will miss each
//! other have that plane taken away. Those that meet without a bounce get the plane of their meeting. Those that bounce
//! do so here: the solver moves them at their new velocities, and a shift afterwards puts them where the bounce leads.

mod approach;
mod bounce;
mod crush;
mod flight;

use crate::base::Vec2;
use crate::raw::{ImpactStep, c};
use approach::{MET, Meeting, closing_speed, first_meeting, points_of};
use bounce::Bounce;
use flight::{Flight, Flights, Motion};
use std::{cmp::Reverse, collections::BinaryHeap};

/// In one step. A ball that rattles more than this is left to the solver, which stops it.
const MOST_BOUNCES: u32 = 64;
/// After so many bounces in one step, gentle ones end.
const RATTLE: u32 = 3;
/// In metres for each step.
const CRASH: f32 = 0.15;
/// A body that is this much heavier than another is the level to it, as a ship is to its cargo.
const LEVEL_MASS_RATIO: f32 = 100.0;
const NONE: i32 = c::B2_NULL_INDEX;

/// A meeting that holds as long as neither body bounces first.
#[derive(Clone, Copy)]
struct Forecast {
    contact: i32,
    meeting: Meeting,
    /// Of the two flights.
    places: [usize; 2],
    bounces: [u32; 2],
}

/// Buffers kept from step to step. They hold no state.
#[derive(Default)]
pub struct Impacts {
    flights: Flights,
    forecasts: Vec<Forecast>,
    /// The bits of a time, which order as the times do, and a place in `forecasts`.
    due: BinaryHeap<Reverse<(u32, usize)>>,
    /// The meetings that the solver is to see to.
    landings: Vec<Forecast>,
    bounce: Bounce,
    obstacles: Vec<c::b2xObstacle>,
    contacts: Vec<i32>,
    places: Vec<usize>,
    spare_rounds: usize,
}

impl Impacts {
    pub fn find(&mut self, step: &mut ImpactStep) {
        self.flights.clear(step.body_slots);
        self.forecasts.clear();
        self.landings.clear();
        self.spare_rounds = approach::SPARE_ROUNDS;
        for &contact in step.contacts {
            self.foresee(step, contact, 0.0);
        }
        for sweeper in step.sweepers {
            let place = self.flights.place(step, sweeper.body);
            self.look_along(step, place, 0.0, sweeper.meetsDynamic);
        }

        while let Some(Reverse((_, index))) = self.due.pop() {
            let forecast = self.forecasts[index];
            if forecast.places.map(|place| self.flights.all[place].bounces) == forecast.bounces {
                self.meet(step, forecast);
            }
        }
        self.hand_over(step);
    }

    /// Works out whether and when a contact's shapes meet, from `time` on.
    fn foresee(&mut self, step: &mut ImpactStep, contact: i32, time: f32) {
        let pair = step.pair(contact);
        let places = pair.bodies.map(|body| self.flights.place(step, body));
        let is_made_here = self.is_made_here(step, &pair, places);
        // A skin does not fly as its points would, so a plane that it has is better than a forecast.
        if (pair.isLoaded && !is_made_here) || (pair.isTouching && pair.isSoft) {
            return;
        }
        if pair.isTouching && !pair.isLoaded {
            step.silence(contact);
        }
        let flights = places.map(|place| &self.flights.all[place]);
        if let Some(meeting) = first_meeting(step, pair.shapes, flights, time, is_made_here, &mut self.spare_rounds) {
            self.due.push(Reverse((meeting.time.to_bits(), self.forecasts.len())));
            self.forecasts.push(Forecast { contact, meeting, places, bounces: flights.map(|flight| flight.bounces) });
        }
    }

    /// Besides bounces, the solver is not trusted with a mass that is infinite along one axis alone, nor with a crash
    /// into the level, which would send a flat box tumbling.
    fn is_made_here(&self, step: &ImpactStep, pair: &c::b2xPair, places: [usize; 2]) -> bool {
        let [a, b] = places.map(|place| &self.flights.all[place]);
        let is_crash = !pair.isLoaded
            && (is_level_for(a, b) || is_level_for(b, a))
            && (a.motion(0.0).velocity - b.motion(0.0).velocity).length() * step.dt > CRASH;
        let is_within_heap =
            (a.start.isInHeap && b.start.isInHeap) || (pair.isLoaded && (a.start.isInHeap || b.start.isInHeap));
        let is_locked = a.is_locked_on_one_axis() || b.is_locked_on_one_axis();
        // A point of a skin that bounced by itself would leave the rest behind.
        !is_within_heap
            && !pair.isSoft
            && (pair.restitution > 0.0 || is_crash || is_locked || crush::is_crush(step, pair, [a, b]))
    }

    /// Looks for shapes on a body's way that it has no contact with.
    fn look_along(&mut self, step: &mut ImpactStep, place: usize, time: f32, meets_dynamic: bool) {
        let flight = &self.flights.all[place];
        let count = step.find_obstacles(flight.body, &flight.way(time, step.dt), meets_dynamic);
        self.obstacles.extend((0..count).map(|index| step.obstacle(index)));
        // The form of a tree must decide nothing.
        self.obstacles.sort_unstable_by_key(|obstacle| obstacle.shapes);
        // All contacts are made first, because a seam is known by the contact with the shape beside it.
        let mut contacts = std::mem::take(&mut self.contacts);
        for obstacle in self.obstacles.drain(..) {
            let other = self.flights.place(step, obstacle.body);
            let flights = [place, other].map(|place| &self.flights.all[place]);
            if first_meeting(step, obstacle.shapes, flights, time, false, &mut self.spare_rounds).is_some() {
                contacts.push(step.contact_between(obstacle.shapes[0], obstacle.shapes[1]));
            }
        }
        for contact in contacts.drain(..).filter(|&contact| contact != NONE) {
            self.foresee(step, contact, time);
        }
        self.contacts = contacts;
    }

    fn meet(&mut self, step: &mut ImpactStep, forecast: Forecast) {
        let Forecast { contact, meeting: Meeting { time, gap }, places, .. } = forecast;
        let (pair, [a, b]) = (step.pair(contact), places.map(|place| &self.flights.all[place]));
        let travels = [a.travel(time), b.travel(time)];
        if !step.may_touch(contact, &gap, &travels[0], &travels[1]) {
            return;
        }
        let motions = [a.motion(time), b.motion(time)];
        let speed_of = |point| closing_speed(&gap, point, motions);
        let speed = points_of(&gap).iter().filter(|point| point.separation < MET).map(speed_of).fold(0.0, f32::max);

        let fastest = points_of(&gap).iter().map(speed_of).fold(0.0, f32::max);
        let least = least_bounce(step, &pair, [a, b], Vec2::from_raw(gap.normal), fastest);
        let is_free = [a, b].iter().all(|flight| !flight.is_settled && flight.bounces < MOST_BOUNCES);
        if speed > least && is_free && self.is_made_here(step, &pair, places) {
            let carried = (shared_velocity([a, b], time, step.dt) * (step.dt - time)).raw();
            let impulse = self.bounce.solve(step, &mut self.flights, contact, &forecast.meeting, speed);
            if impulse > 0.0 && impulse.is_finite() {
                step.report_bounce(contact, &c::b2xBounce { gap, travels, speed, impulse, carried });
                // A joint may press the shapes together again, which no flight foresees.
                if places
                    .iter()
                    .map(|&place| &self.flights.all[place].start)
                    .any(|it| it.isDynamic && it.firstJoint != NONE)
                {
                    self.landings.push(forecast);
                }
                return self.follow_bounce(step, time);
            }
        }
        if !pair.isLoaded {
            self.land(step, forecast);
        }
    }

    fn land(&mut self, step: &ImpactStep, forecast: Forecast) {
        let Forecast { meeting: Meeting { time, gap }, places, .. } = forecast;
        let motions = places.map(|place| self.flights.all[place].motion(time));
        if points_of(&gap).iter().any(|point| closing_speed(&gap, point, motions) > 2.0 * step.rest_speed) {
            for [place, other] in [places, [places[1], places[0]]] {
                // What lands on a ship does not change the ship's way, so other things may still bounce off that.
                let is_level = is_level_for(&self.flights.all[place], &self.flights.all[other]);
                self.flights.all[place].is_settled |= !is_level;
            }
        }
        self.landings.push(forecast);
    }

    /// Gives the bodies of a bounce their new ways, and looks at what lies on those.
    fn follow_bounce(&mut self, step: &mut ImpactStep, time: f32) {
        let mut struck = std::mem::take(&mut self.places);
        struck.clear();
        for member in self.bounce.members.iter().filter(|member| member.change != Motion::default()) {
            let flight = &mut self.flights.all[member.place];
            flight.strike(member.change, if self.bounce.knows_way_of(member) { time } else { 0.0 });
            step.wake(flight.body);
            if step.is_continuous && flight.start.isDynamic {
                step.change_course(flight.body, &flight.solved_travel(step.dt));
            }
            struck.push(member.place);
        }
        for &place in &struck {
            let mut key = step.first_contact(self.flights.all[place].body);
            while key != NONE {
                self.foresee(step, key >> 1, time);
                key = step.pair(key >> 1).nextContacts[key as usize & 1];
            }
            if step.is_continuous {
                self.look_along(step, place, time, true);
            }
        }
        self.places = struck;
    }

    fn hand_over(&self, step: &mut ImpactStep) {
        for Forecast { contact, meeting, places, .. } in &self.landings {
            let flights = Flight::between(places.map(|place| &self.flights.all[place]));
            let [a, b] = flights.map(|flight| flight.solved_travel(meeting.time));
            step.expect_gap(*contact, &meeting.gap, &a, &b, step.dt - meeting.time);
        }
        for flight in self.flights.all.iter().filter(|flight| flight.bounces > 0) {
            step.kick(flight.body, flight.kick.velocity, flight.kick.spin, &flight.shift);
        }
    }
}

/// The velocity of what two bodies meet on, such as a ship: that of one which is much heavier, or else of the slower.
/// It is zero if that is slow, so that the point of an ordinary hit is where it happened.
fn shared_velocity([a, b]: [&Flight; 2], time: f32, dt: f32) -> Vec2 {
    let [of_a, of_b] = [a, b].map(|flight| flight.motion(time).velocity);
    let is_a = is_level_for(a, b) || (!is_level_for(b, a) && of_a.length() < of_b.length());
    Some(if is_a { of_a } else { of_b }).filter(|velocity| velocity.length() * dt > CRASH).unwrap_or_default()
}

fn is_level_for(level: &Flight, other: &Flight) -> bool {
    !level.start.isDynamic || level.start.inverseMass.x * LEVEL_MASS_RATIO < other.start.inverseMass.x
}

/// In m/s: the speed that a meeting needs to be a bounce. `fastest` is that of any of its points.
fn least_bounce(step: &ImpactStep, pair: &c::b2xPair, [a, b]: [&Flight; 2], normal: Vec2, fastest: f32) -> f32 {
    let least = if a.start.isInHeap || b.start.isInHeap {
        c::B2X_HEAP_BOUNCE as f32
    } else if fastest > 2.0 * step.rest_speed.max(step.bounce_threshold) {
        // The shapes are about to slam together at another point, which the solver would make dull.
        return 0.0;
    } else if pair.isLoaded || a.bounces.max(b.bounces) >= RATTLE {
        step.rest_speed
    } else {
        // A bounce that a force would undo within the step is none.
        1.5 * step.dt * (a.acceleration() - b.acceleration()).dot(normal)
    };
    least.max(step.bounce_threshold)
}
