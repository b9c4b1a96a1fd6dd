//! A body that a soft body's solver reads and pushes.

use crate::base::Vec2;
use crate::physics::vector::{Triple, Vector};
use crate::raw::{States, c::b2xLinkBody};

#[derive(Clone, Copy, Default)]
pub struct Mover {
    /// Its place among the awake bodies.
    state: Option<u32>,
    is_dynamic: bool,
    pub inverse_masses: [f32; 3],
}

/// How a body moves now, and how far it has come in this step.
#[derive(Clone, Copy)]
pub struct Motion {
    pub velocity: Vector,
    pub spin: f64,
    pub offset: Vector,
    pub turn: Vector,
}

impl Mover {
    pub fn new(body: &b2xLinkBody) -> Self {
        Self { state: body.state.try_into().ok(), is_dynamic: body.isDynamic, inverse_masses: body.inverseMasses }
    }

    /// For a body that no contact leads to. Without a joint it could be another thread's, and so is left alone.
    pub fn jointed(body: &b2xLinkBody) -> Self {
        if body.firstJoint < 0 { Self::default() } else { Self::new(body) }
    }

    pub fn state(&self) -> Option<u32> {
        self.state.filter(|_| self.is_dynamic)
    }

    /// Along x, along y and against turning, each `most` at most.
    #[inline]
    pub fn masses(&self, most: f64) -> Triple {
        self.inverse_masses.map(|inverse| (1.0 / f64::from(inverse)).min(most))
    }

    /// The speed that a unit of impulse along `direction` gives the point at `arm`.
    #[inline]
    pub fn give(&self, arm: Vector, direction: Vector) -> f64 {
        let ([x, y, turning], lever) = (self.inverse_masses.map(f64::from), arm.cross(direction));
        x * direction.x * direction.x + y * direction.y * direction.y + turning * lever * lever
    }

    #[inline(always)]
    pub fn read(&self, states: &States) -> Motion {
        let Some(place) = self.state else {
            return Motion { velocity: Vector::default(), spin: 0.0, offset: Vector::default(), turn: Vector::X };
        };
        let state = states.get(place as usize);
        // The engine lets gravity act along a locked axis, and takes that back later.
        let free =
            |way: usize, speed: f32| if self.is_dynamic && self.inverse_masses[way] == 0.0 { 0.0 } else { speed };
        let velocity = Vector { x: free(0, state.velocity.x).into(), y: free(1, state.velocity.y).into() };
        Motion { velocity, spin: state.spin.into(), offset: state.offset.into(), turn: state.turn.into() }
    }

    #[inline(always)]
    pub fn write(&self, states: &mut States, velocity: Vector, spin: f64) {
        if let Some(place) = self.state() {
            states.set_velocities(place as usize, Vec2::new(velocity.x as f32, velocity.y as f32), spin as f32);
        }
    }

    /// The change of velocity that an impulse gives it.
    #[inline(always)]
    pub fn change_for(&self, impulse: Vector) -> Vector {
        Vector { x: f64::from(self.inverse_masses[0]) * impulse.x, y: f64::from(self.inverse_masses[1]) * impulse.y }
    }

    #[inline(always)]
    pub fn push(&self, states: &mut States, impulse: Vector, twist: f64) {
        if self.is_dynamic {
            let Motion { velocity, spin, .. } = self.read(states);
            self.write(states, velocity + self.change_for(impulse), spin + f64::from(self.inverse_masses[2]) * twist);
        }
    }
}
