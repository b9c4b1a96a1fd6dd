//! A sparse symmetric matrix of 3 × 3 blocks, factored in place as L D Lᵀ.

use super::body::Body;
use super::plan::Plan;
use crate::physics::vector::{Triple, add_scaled, dot};

type Block = [Triple; 3];

#[derive(Default)]
pub struct Matrix {
    pub plan: Plan,
    /// What the plan was made for.
    edges: Vec<[usize; 2]>,
    blocks: Vec<Block>,
    /// By body.
    pivots: Vec<Pivot>,
}

impl Matrix {
    /// Makes it a matrix for this many bodies, of which these pairs are coupled.
    pub fn shape(&mut self, count: usize, edges: &[[usize; 2]]) {
        if self.plan.order.len() != count || self.edges != edges {
            self.plan.make(count, edges, usize::MAX);
            edges.clone_into(&mut self.edges);
            self.blocks.resize(count + self.plan.neighbours.len(), Block::default());
            self.pivots.resize(count, Pivot::default());
        }
    }

    /// Leaves only the bodies' masses in it.
    pub fn reset(&mut self, bodies: &[Body]) {
        for (block, body) in self.blocks.iter_mut().zip(bodies) {
            *block = [[body.masses[0], 0.0, 0.0], [0.0, body.masses[1], 0.0], [0.0, 0.0, body.bracing.inertia]];
        }
        self.blocks[bodies.len()..].fill(Block::default());
    }

    /// Adds `weight` × `rows` × `columns`ᵀ to a block.
    #[inline(always)]
    pub fn add(&mut self, block: usize, weight: f64, rows: &Triple, columns: &Triple) {
        let [x, y, turn] = &mut self.blocks[block];
        add_scaled(x, weight * rows[0], columns);
        add_scaled(y, weight * rows[1], columns);
        add_scaled(turn, weight * rows[2], columns);
    }

    pub fn factor(&mut self, bodies: &[Body]) {
        let Plan { order, neighbours, updates, .. } = &self.plan;
        let (first, mut update) = (order.len(), 0);
        for (body, range) in order {
            let pivot = Pivot::new(&self.blocks[*body], &bodies[*body].masses);
            self.pivots[*body] = pivot;
            for entry in range.clone() {
                let [x, y, turn] = &self.blocks[first + entry];
                let reduced = [pivot.forward(x), pivot.forward(y), pivot.forward(turn)];
                let scaled = [pivot.divide(&reduced[0]), pivot.divide(&reduced[1]), pivot.divide(&reduced[2])];
                self.blocks[first + entry] = reduced;
                subtract_product(&mut self.blocks[neighbours[entry]], &scaled, &reduced);
                for earlier in range.start..entry {
                    let other = self.blocks[first + earlier];
                    subtract_product(&mut self.blocks[updates[update]], &scaled, &other);
                    update += 1;
                }
            }
        }
    }

    /// Turns an impulse on each body into the change of its velocities.
    pub fn solve(&self, values: &mut [Triple]) {
        let Plan { order, neighbours, .. } = &self.plan;
        let couplings = &self.blocks[order.len()..];
        for (body, range) in order {
            let pivot = &self.pivots[*body];
            values[*body] = pivot.forward(&values[*body]);
            let scaled = pivot.divide(&values[*body]);
            for entry in range.clone() {
                let ([x, y, turn], value) = (&couplings[entry], &mut values[neighbours[entry]]);
                *value = [value[0] - dot(x, &scaled), value[1] - dot(y, &scaled), value[2] - dot(turn, &scaled)];
            }
        }
        for (body, range) in order.iter().rev() {
            let (pivot, mut rest) = (&self.pivots[*body], values[*body]);
            for entry in range.clone() {
                let ([x, y, turn], known) = (&couplings[entry], &values[neighbours[entry]]);
                add_scaled(&mut rest, -known[0], x);
                add_scaled(&mut rest, -known[1], y);
                add_scaled(&mut rest, -known[2], turn);
            }
            values[*body] = pivot.backward(&pivot.divide(&rest));
        }
    }
}

/// Subtracts `a` × `b`ᵀ.
#[inline(always)]
fn subtract_product(block: &mut Block, a: &Block, b: &Block) {
    let row = |old: &Triple, a: &Triple| [old[0] - dot(a, &b[0]), old[1] - dot(a, &b[1]), old[2] - dot(a, &b[2])];
    *block = [row(&block[0], &a[0]), row(&block[1], &a[1]), row(&block[2], &a[2])];
}

/// The factors of one body's block. Its plain inverse would lose a light body's mass in the rounding of stiff springs.
#[derive(Clone, Copy, Default)]
struct Pivot {
    /// The entries of L below its diagonal.
    lower: Triple,
    inverse_diagonal: Triple,
}

impl Pivot {
    /// No entry of D is less than the mass, unless rounding has made it so. An infinite one gives zeros.
    #[inline(always)]
    fn new([x, y, turn]: &Block, masses: &Triple) -> Self {
        let first = 1.0 / x[0].max(masses[0]);
        let (y_by_x, turn_by_x) = (y[0] * first, turn[0] * first);
        let second = 1.0 / (y[1] - y_by_x * y[0]).max(masses[1]);
        let turn_and_y = turn[1] - turn_by_x * y[0];
        let turn_by_y = turn_and_y * second;
        let third = 1.0 / (turn[2] - turn_by_x * turn[0] - turn_by_y * turn_and_y).max(masses[2]);
        Self { lower: [y_by_x, turn_by_x, turn_by_y], inverse_diagonal: [first, second, third] }
    }

    #[inline(always)]
    fn forward(&self, value: &Triple) -> Triple {
        let y = value[1] - self.lower[0] * value[0];
        [value[0], y, value[2] - self.lower[1] * value[0] - self.lower[2] * y]
    }

    #[inline(always)]
    fn divide(&self, value: &Triple) -> Triple {
        let by = &self.inverse_diagonal;
        [value[0] * by[0], value[1] * by[1], value[2] * by[2]]
    }

    #[inline(always)]
    fn backward(&self, value: &Triple) -> Triple {
        let y = value[1] - self.lower[2] * value[2];
        [value[0] - self.lower[0] * y - self.lower[1] * value[2], y, value[2]]
    }
}
