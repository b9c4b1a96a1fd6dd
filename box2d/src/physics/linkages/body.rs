//! A body of a linkage during a step.

use super::bracing::Bracing;
use crate::base::Vec2;
use crate::physics::vector::{Triple, Vector, add_scaled};
use crate::raw::{States, c::b2xLinkBody};

pub struct Body {
    /// Its place among the awake bodies.
    state: Option<usize>,
    pub is_dynamic: bool,
    /// Infinite for each way in which it cannot be moved.
    pub masses: Triple,
    pub inverse_masses: Triple,
    pub bracing: Bracing,
    /// The impulses of its joints, times the arms that they pull outwards on.
    pub tension: f64,
    pub velocities: Triple,
    /// Those after the last pass.
    pub earlier: Triple,
    /// The best guess at those with which it will move next.
    pub expected: Triple,
    /// Where its centre was at the start of the step, seen from the first body's.
    start: Vector,
    /// How far it has moved in this step.
    pub offset: Vector,
    /// How far it has turned in this step, as the engine's contacts see it.
    pub turn: Vector,
    /// The same as an angle, with whole turns, and with the turn that the engine puts off for a rolling wheel.
    pub angle: f64,
}

impl Body {
    pub fn new(body: &b2xLinkBody, start: Vector) -> Self {
        let inverse_masses = body.inverseMasses.map(f64::from);
        let masses = inverse_masses.map(|inverse| 1.0 / inverse);
        let mut new = Self {
            state: usize::try_from(body.state).ok(),
            is_dynamic: body.isDynamic,
            masses,
            inverse_masses,
            bracing: Bracing::new(masses[2]),
            tension: 0.0,
            velocities: Triple::default(),
            earlier: Triple::default(),
            expected: Triple::default(),
            start,
            offset: Vector::default(),
            turn: Vector::X,
            angle: 0.0,
        };
        new.take_velocities(body.velocity.into(), body.spin);
        (new.earlier, new.expected) = (new.velocities, new.velocities);
        new
    }

    /// `moved_for` is the time for which the engine has moved it since the last pass.
    #[inline]
    pub fn read(&mut self, states: &States, moved_for: f64) {
        if let Some(place) = self.state {
            let state = states.get(place);
            self.take_velocities(state.velocity.into(), state.spin);
            (self.offset, self.turn) = (state.offset.into(), state.turn.into());
            self.expected = self.velocities;
            self.angle += moved_for * self.velocities[2];
        }
    }

    #[inline]
    fn take_velocities(&mut self, velocity: Vector, spin: f32) {
        // The engine lets gravity act along a locked axis, and takes that back later.
        let free =
            |way: usize, speed: f64| if self.is_dynamic && self.inverse_masses[way] == 0.0 { 0.0 } else { speed };
        self.velocities = [free(0, velocity.x), free(1, velocity.y), spin as f64];
    }

    #[inline]
    pub fn end_pass(&mut self, states: &mut States) {
        self.earlier = self.velocities;
        self.bracing.end_pass();
        self.write(states);
    }

    #[inline]
    pub fn write(&self, states: &mut States) {
        if let (Some(place), true) = (self.state, self.is_dynamic) {
            let [x, y, spin] = self.velocities;
            states.set_velocities(place, Vec2::new(x as f32, y as f32), spin as f32);
        }
    }

    #[inline(always)]
    pub fn push(&mut self, impulse: f64, way: &Triple) {
        self.velocities[0] += impulse * way[0] * self.inverse_masses[0];
        self.velocities[1] += impulse * way[1] * self.inverse_masses[1];
        self.velocities[2] += impulse * way[2] * self.inverse_masses[2];
    }

    /// The angular impulse with which the inertia that bracing has added holds it to its earlier spin.
    #[inline(always)]
    pub fn bracing_impulse(&self) -> f64 {
        let added = self.bracing.added();
        if added > 0.0 { added * (self.bracing.kept() * self.earlier[2] - self.velocities[2]) } else { 0.0 }
    }
}

/// The angular momentum of some bodies, all of which are free, about their centre of mass.
pub struct Spin {
    center: Vector,
    inertia: f64,
    /// The part of the inertia that comes from the bodies' distances from the centre.
    orbital_inertia: f64,
    momentum: f64,
}

impl Spin {
    pub fn of(bodies: &[Body]) -> Self {
        let (mut mass, mut moment) = (0.0, Vector::default());
        for body in bodies {
            mass += body.masses[0];
            moment = moment + (body.start + body.offset) * body.masses[0];
        }
        let mut spin = Self { center: moment * (1.0 / mass), inertia: 0.0, orbital_inertia: 0.0, momentum: 0.0 };
        for body in bodies {
            let arm = spin.arm_to(body);
            spin.inertia += body.masses[2];
            spin.orbital_inertia += body.masses[0] * arm.dot(arm);
            spin.momentum += spin.momentum_of(body);
        }
        spin.inertia += spin.orbital_inertia;
        spin
    }

    /// Bodies go round each other in straight lines. To turn as far in the time `h`, they need this much less momentum.
    pub fn spared_by_chords(&self, h: f64) -> f64 {
        let spin = self.momentum / self.inertia;
        let turn_squared = (h * spin * h * spin).min(1.0);
        // The series of 1 - sin(turn) / turn.
        self.orbital_inertia * spin * turn_squared * (1.0 / 6.0 - turn_squared * (1.0 / 120.0))
    }

    /// Gives the bodies this angular momentum again, by turning them as one. They must not have moved since.
    pub fn restore(&self, bodies: &mut [Body]) {
        self.turn(bodies, self.momentum - bodies.iter().map(|body| self.momentum_of(body)).sum::<f64>());
    }

    /// Gives the bodies more angular momentum, likewise.
    pub fn add(&mut self, bodies: &mut [Body], momentum: f64) {
        self.momentum += momentum;
        self.turn(bodies, momentum);
    }

    fn turn(&self, bodies: &mut [Body], momentum: f64) {
        let spin = momentum / self.inertia;
        for body in bodies {
            let arm = self.arm_to(body);
            add_scaled(&mut body.velocities, spin, &[-arm.y, arm.x, 1.0]);
        }
    }

    #[inline(always)]
    fn arm_to(&self, body: &Body) -> Vector {
        body.start + body.offset - self.center
    }

    #[inline(always)]
    fn momentum_of(&self, body: &Body) -> f64 {
        let [x, y, spin] = body.velocities;
        body.masses[2] * spin + body.masses[0] * self.arm_to(body).cross(Vector { x, y })
    }
}
