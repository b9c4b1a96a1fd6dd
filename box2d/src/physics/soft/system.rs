//! The equations of one soft body: a ring of points, each coupled to the next and to a few shared unknowns.
//!
//! The last point counts as shared, which leaves a chain. That is solved in one sweep each way.

use crate::physics::vector::Vector;

/// The columns of a [`Row`]. The first two are for the last point.
pub const CORE_X: usize = 2;
pub const CORE_Y: usize = 3;
pub const CORE_SPIN: usize = 4;
pub const PRESSURE: usize = 5;
/// The right-hand side.
pub const LOAD: usize = 6;
const SHARED: usize = 6;

/// An even length suits vector instructions.
pub type Row = [f64; 8];

/// A symmetric matrix of two rows.
#[derive(Clone, Copy, Default)]
pub struct Block {
    pub xx: f64,
    pub xy: f64,
    pub yy: f64,
}

impl Block {
    #[inline(always)]
    pub fn diagonal(xx: f64, yy: f64) -> Self {
        Self { xx, xy: 0.0, yy }
    }

    /// Has these weights along a unit vector and across it.
    #[inline(always)]
    pub fn oriented(Vector { x, y }: Vector, along: f64, across: f64) -> Self {
        let more = along - across;
        Self { xx: across + more * x * x, xy: more * x * y, yy: across + more * y * y }
    }

    #[inline(always)]
    pub fn add(&mut self, scale: f64, other: Self) {
        self.xx += scale * other.xx;
        self.xy += scale * other.xy;
        self.yy += scale * other.yy;
    }

    #[inline(always)]
    pub fn times(self, Vector { x, y }: Vector) -> Vector {
        Vector { x: self.xx * x + self.xy * y, y: self.xy * x + self.yy * y }
    }

    #[inline(always)]
    fn times_rows(self, [x, y]: &[Row; 2]) -> [Row; 2] {
        let mut product = [Row::default(); 2];
        for column in 0..x.len() {
            product[0][column] = self.xx * x[column] + self.xy * y[column];
            product[1][column] = self.xy * x[column] + self.yy * y[column];
        }
        product
    }

    #[inline(always)]
    fn columns(self) -> [Vector; 2] {
        [Vector { x: self.xx, y: self.xy }, Vector { x: self.xy, y: self.yy }]
    }

    #[inline(always)]
    fn inverse(self) -> Self {
        let scale = 1.0 / (self.xx * self.yy - self.xy * self.xy);
        Self { xx: scale * self.yy, xy: -scale * self.xy, yy: scale * self.xx }
    }
}

/// The two equations of a point.
#[derive(Clone, Copy, Default)]
pub struct Node {
    pub own: Block,
    pub next: Block,
    pub shared: [Row; 2],
}

impl Node {
    #[inline(always)]
    pub fn add(&mut self, column: usize, amount: Vector) {
        self.shared[0][column] += amount.x;
        self.shared[1][column] += amount.y;
    }

    fn couple_to_last(&mut self, block: Block) {
        let [x, y] = block.columns();
        self.add(0, x);
        self.add(1, y);
    }
}

#[derive(Default)]
pub struct System {
    /// At least two.
    pub nodes: Vec<Node>,
    /// The equations of the shared unknowns. Only what is on or right of the diagonal counts.
    pub corner: [Row; SHARED],
}

impl System {
    pub fn copy_from(&mut self, other: &Self) {
        self.nodes.clone_from(&other.nodes);
        self.corner = other.corner;
    }

    /// Uses the equations up. Fills `changes` with the points' unknowns, and returns the shared ones by column.
    pub fn solve(&mut self, changes: &mut Vec<Vector>) -> [f64; SHARED] {
        let (last, chain) = self.nodes.split_last_mut().expect("a soft body has two points");
        chain[0].couple_to_last(last.next);
        let end = &mut chain[chain.len() - 1];
        let link = std::mem::take(&mut end.next);
        end.couple_to_last(link);
        last.couple_to_last(last.own);
        let mut corner = self.corner;
        corner[..2].copy_from_slice(&last.shared);

        eliminate(chain, &mut corner);
        let shared = solve_corner(corner);
        changes.resize(chain.len() + 1, Vector::default());
        changes[chain.len()] = Vector { x: shared[0], y: shared[1] };
        let mut after = Vector::default();
        for (node, change) in chain.iter().zip(changes).rev() {
            let rest = |row: &Row| (0..SHARED).fold(row[LOAD], |sum, column| sum - row[column] * shared[column]);
            after =
                Vector { x: rest(&node.shared[0]), y: rest(&node.shared[1]) } - node.own.times(node.next.times(after));
            *change = after;
        }
        shared
    }
}

/// Leaves each node with the inverse of its own block, and its rows multiplied by that.
fn eliminate(chain: &mut [Node], corner: &mut [Row; SHARED]) {
    let mut before = Node::default();
    for node in chain {
        let ([x, y], passed) = (before.next.columns(), before.next.times_rows(&before.shared));
        let [yields_x, yields_y] = [before.own.times(x), before.own.times(y)];
        node.own.add(-1.0, Block { xx: x.dot(yields_x), xy: x.dot(yields_y), yy: y.dot(yields_y) });
        let mut rows = node.shared;
        for (value, passed) in rows.as_flattened_mut().iter_mut().zip(passed.as_flattened()) {
            *value -= passed;
        }
        node.own = node.own.inverse();
        node.shared = node.own.times_rows(&rows);
        for (index, row) in corner.iter_mut().enumerate() {
            for (column, value) in row.iter_mut().enumerate().skip(index / 2 * 2) {
                *value -= rows[0][index] * node.shared[0][column] + rows[1][index] * node.shared[1][column];
            }
        }
        before = *node;
    }
}

fn solve_corner(mut rows: [Row; SHARED]) -> [f64; SHARED] {
    for pivot in 0..SHARED {
        let source = rows[pivot];
        for below in pivot + 1..SHARED {
            let scale = source[below] / source[pivot];
            (below..=LOAD).for_each(|column| rows[below][column] -= scale * source[column]);
        }
    }
    let mut unknowns = [0.0; SHARED];
    for (index, row) in rows.iter().enumerate().rev() {
        let rest = (index + 1..SHARED).fold(row[LOAD], |sum, column| sum - row[column] * unknowns[column]);
        unknowns[index] = rest / row[index];
    }
    unknowns
}
