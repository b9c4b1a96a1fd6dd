//! A body of a linkage during a step.

use super::bracing::Bracing;
use super::vector::{Triple, Vector};
use crate::base::Vec2;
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
    /// How far it has moved in this step.
    pub offset: Vector,
    /// How far it has turned in this step, as the engine's contacts see it.
    pub turn: Vector,
    /// The same as an angle, with whole turns, and with the turn that the engine puts off for a rolling wheel.
    pub angle: f64,
}

impl Body {
    pub fn new(body: &b2xLinkBody) -> Self {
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
            offset: Vector::default(),
            turn: Vector::X,
            angle: 0.0,
        };
        new.take_velocities(body.velocity.into(), body.spin);
        new.earlier = new.velocities;
        new
    }

    /// `moved_for` is the time for which the engine has moved it since the last pass.
    #[inline]
    pub fn read(&mut self, states: &States, moved_for: f64) {
        if let Some(place) = self.state {
            let state = states.get(place);
            self.take_velocities(state.velocity.into(), state.spin);
            (self.offset, self.turn) = (state.offset.into(), state.turn.into());
            self.angle += moved_for * self.velocities[2];
        }
    }

    #[inline]
    fn take_velocities(&mut self, velocity: Vector, spin: f32) {
        // The engine lets gravity act along a locked axis, and takes that back later.
        let free = |way: usize, speed: f64| if self.is_dynamic && self.inverse_masses[way] == 0.0 { 0.0 } else { speed };
        self.velocities = [free(0, velocity.x), free(1, velocity.y), spin as f64];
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
