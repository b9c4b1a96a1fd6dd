//! The order in which to eliminate a linkage's bodies from its matrix: always one with the fewest neighbours.

use std::ops::Range;

/// The matrix is a list of blocks: one for each body, then one for each entry of `neighbours`.
#[derive(Default)]
pub struct Plan {
    /// The bodies in their order, each with its part of `neighbours`.
    pub order: Vec<(usize, Range<usize>)>,
    /// The later bodies that each is coupled to when its turn comes, in their order.
    pub neighbours: Vec<usize>,
    /// For each body, neighbour and earlier neighbour in turn, the block that couples those two.
    pub updates: Vec<usize>,
    /// By body, its place in the order.
    ranks: Vec<usize>,
    /// Only a buffer.
    graph: Graph,
}

impl Plan {
    /// Gives up, and returns false, once the squares of the numbers of neighbours add up to more than `most_work`.
    pub fn make(&mut self, count: usize, edges: &[[usize; 2]], most_work: usize) -> bool {
        let Self { order, neighbours, updates, ranks, graph } = self;
        graph.reset(count, edges);
        order.clear();
        neighbours.clear();
        updates.clear();
        ranks.resize(count, 0);
        let mut work = 0_usize;
        while let Some(body) = graph.pop_loneliest() {
            work = work.saturating_add(graph.degrees[body].saturating_pow(2));
            if work > most_work {
                return false;
            }
            let start = neighbours.len();
            neighbours.extend(graph.lists[body].iter().filter(|&&other| !graph.is_gone[other]));
            graph.eliminate(body, &neighbours[start..]);
            ranks[body] = order.len();
            order.push((body, start..neighbours.len()));
        }
        self.list_updates();
        true
    }

    fn list_updates(&mut self) {
        for (_, range) in &self.order {
            self.neighbours[range.clone()].sort_unstable_by_key(|&body| self.ranks[body]);
        }
        for (_, range) in &self.order {
            let neighbours = &self.neighbours[range.clone()];
            for (index, &later) in neighbours.iter().enumerate() {
                for &earlier in &neighbours[..index] {
                    self.updates.push(self.block(later, earlier).expect("elimination has coupled them"));
                }
            }
        }
    }

    /// The block with the rows of one body and the columns of another, if the matrix holds it this way round.
    #[inline]
    pub fn block(&self, rows: usize, columns: usize) -> Option<usize> {
        if rows == columns {
            return Some(rows);
        }
        let range = self.order[self.ranks[columns]].1.clone();
        let place = self.neighbours[range.clone()].iter().position(|&body| body == rows)?;
        Some(self.order.len() + range.start + place)
    }
}

/// Who is coupled to whom. Nothing is taken out of a list, since that would cost by the size of a hub.
#[derive(Default)]
struct Graph {
    lists: Vec<Vec<usize>>,
    degrees: Vec<usize>,
    is_gone: Vec<bool>,
    /// By degree, the bodies that have or once had it.
    buckets: Vec<Vec<usize>>,
    lowest: usize,
}

impl Graph {
    fn reset(&mut self, count: usize, edges: &[[usize; 2]]) {
        if self.lists.len() < count {
            self.lists.resize_with(count, || Vec::with_capacity(8));
        }
        self.lists[..count].iter_mut().chain(&mut self.buckets).for_each(Vec::clear);
        self.degrees.clear();
        self.degrees.resize(count, 0);
        self.is_gone.clear();
        self.is_gone.resize(count, false);
        edges.iter().for_each(|&[a, b]| self.couple(a, b));
        (0..count).for_each(|body| self.file(body));
    }

    fn couple(&mut self, a: usize, b: usize) {
        let (short, other) = if self.lists[a].len() < self.lists[b].len() { (a, b) } else { (b, a) };
        if a != b && !self.lists[short].contains(&other) {
            for (from, to) in [(a, b), (b, a)] {
                self.lists[from].push(to);
                self.degrees[from] += 1;
            }
        }
    }

    fn file(&mut self, body: usize) {
        let degree = self.degrees[body];
        if self.buckets.len() <= degree {
            self.buckets.resize(degree + 1, Vec::new());
        }
        self.buckets[degree].push(body);
        self.lowest = self.lowest.min(degree);
    }

    fn pop_loneliest(&mut self) -> Option<usize> {
        loop {
            match self.buckets.get_mut(self.lowest)?.pop() {
                Some(body) if !self.is_gone[body] && self.degrees[body] == self.lowest => return Some(body),
                Some(_) => {}
                None => self.lowest += 1,
            }
        }
    }

    fn eliminate(&mut self, body: usize, neighbours: &[usize]) {
        self.is_gone[body] = true;
        for (index, &a) in neighbours.iter().enumerate() {
            self.degrees[a] -= 1;
            neighbours[..index].iter().for_each(|&b| self.couple(a, b));
        }
        neighbours.iter().for_each(|&neighbour| self.file(neighbour));
    }
}
