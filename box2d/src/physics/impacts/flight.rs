//! The way of each body through a step, as impacts change it.

use crate::base::Vec2;
use crate::raw::{ImpactStep, c};

/// A body's velocities, or a change of them.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Motion {
    pub velocity: Vec2,
    pub spin: f32,
}

impl Motion {
    pub fn at(self, arm: Vec2) -> Vec2 {
        self.velocity + arm.perp() * self.spin
    }
}

/// A parabola with a steady spin. After a bounce it is the one that leads, from the start of the step, to the new way.
#[derive(Clone, Copy)]
pub struct Flight {
    pub body: i32,
    pub start: c::b2xFlight,
    /// What bounces have added.
    pub kick: Motion,
    /// What makes up for the kick's coming later than the start of the step.
    pub shift: c::b2xTravel,
    /// What was foreseen with another count no longer holds.
    pub bounces: u32,
    /// Whether the solver is to stop it at something, after which its way is not known.
    pub is_settled: bool,
}

impl Flight {
    /// The two as seen from the velocity that the first began with, which keeps their ways short and so precise.
    pub fn between([a, b]: [&Self; 2]) -> [Self; 2] {
        [*a, *b].map(|mut flight| {
            flight.start.velocity = (Vec2::from_raw(flight.start.velocity) - Vec2::from_raw(a.start.velocity)).raw();
            flight
        })
    }

    pub fn acceleration(&self) -> Vec2 {
        Vec2::from_raw(self.start.acceleration)
    }

    pub fn motion(&self, time: f32) -> Motion {
        let velocity = Vec2::from_raw(self.start.velocity) + self.kick.velocity + self.acceleration() * time;
        Motion { velocity, spin: self.start.spin + self.kick.spin }
    }

    /// How far the solver has moved it by then.
    pub fn solved_travel(&self, time: f32) -> c::b2xTravel {
        let Motion { velocity, spin } = self.motion(0.5 * time);
        c::b2xTravel { offset: (velocity * time).raw(), angle: spin * time }
    }

    pub fn travel(&self, time: f32) -> c::b2xTravel {
        let solved = self.solved_travel(time);
        let offset = Vec2::from_raw(solved.offset) + Vec2::from_raw(self.shift.offset);
        c::b2xTravel { offset: offset.raw(), angle: solved.angle + self.shift.angle }
    }

    /// What is left of its way from `time` on.
    pub fn way(&self, time: f32, dt: f32) -> c::b2xWay {
        let (start, end) = (self.travel(time), self.travel(dt));
        // Others are taken to go straight, but may be falling as it does.
        let bulge = 0.5 * self.acceleration().length() * dt * dt;
        let turn = start.angle.abs().max(end.angle.abs());
        c::b2xWay { start: start.offset, end: end.offset, share: time / dt, bulge, turn }
    }

    /// Changes its velocities from `time` on.
    pub fn strike(&mut self, change: Motion, time: f32) {
        self.kick.velocity += change.velocity;
        self.kick.spin += change.spin;
        self.shift.offset = (Vec2::from_raw(self.shift.offset) - change.velocity * time).raw();
        self.shift.angle -= change.spin * time;
        self.bounces += 1;
    }

    pub fn is_locked_on_one_axis(&self) -> bool {
        self.start.inverseMass.x != self.start.inverseMass.y
    }
}

/// The flights of the bodies that the stage has looked at.
#[derive(Default)]
pub struct Flights {
    pub all: Vec<Flight>,
    /// By body, where its flight may be. An entry holds only if the flight there names the body.
    places: Vec<u32>,
}

impl Flights {
    pub fn clear(&mut self, body_slots: usize) {
        self.all.clear();
        self.places.resize(body_slots, 0);
    }

    /// The place of a body's flight in `all`.
    pub fn place(&mut self, step: &ImpactStep, body: i32) -> usize {
        let place = &mut self.places[body as usize];
        if self.all.get(*place as usize).is_none_or(|flight| flight.body != body) {
            *place = self.all.len() as u32;
            let (kick, shift) = Default::default();
            self.all.push(Flight {
                body,
                start: step.flight(body, step.dt),
                kick,
                shift,
                bounces: 0,
                is_settled: false,
            });
        }
        *place as usize
    }
}
