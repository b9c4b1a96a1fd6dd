//! One soft body during a step.

use super::blows::Blow;
use super::guards::Guard;
use super::mover::Mover;
use super::system::{Block, CORE_SPIN, CORE_X, CORE_Y, Node, PRESSURE, System};
use super::touch::{self, Touch};
use crate::physics::vector::{Triple, Vector, add_scaled, finite};
use crate::raw::{LinkageStep, SoftBodyRow, SoftPointRow, States};

const MOST_ROUNDS: usize = 20;

pub struct Point {
    pub body: usize,
    pub row: SoftPointRow,
    pub mover: Mover,
    pub masses: Block,
    /// Where it was at the start of the step, seen from the core or the first point.
    pub start: Vector,
    pub start_rotation: Vector,
    /// Its place in the form, with its dent.
    pub home: Vector,
    /// That of its edge, in the form.
    pub length: f64,
    pub position: Vector,
    pub velocity: Vector,
    pub rotation: Vector,
}

pub struct Core {
    pub mover: Mover,
    pub masses: Triple,
    pub start_rotation: Vector,
    /// What the skin has given it in this sub-step.
    pub impulses: Triple,
}

#[derive(Default)]
pub struct Skin {
    pub place: usize,
    pub row: SoftBodyRow,
    /// The length of a sub-step.
    pub h: f64,
    pub points: Vec<Point>,
    pub core: Option<Core>,
    pub touches: Vec<Touch>,
    pub blows: Vec<Blow>,
    pub guards: Vec<Guard>,
    /// That of its core or its first point, at the start of the step.
    pub velocity: Vector,
    /// That of all its edges, in the form.
    pub length: f64,
    /// A buffer for the bodies that the touches push.
    pub pushed: Vec<u32>,
    pub tears: Vec<usize>,
    /// A point, and how far it gave.
    pub deepest_dent: Option<(usize, f64)>,
}

#[derive(Default)]
pub struct Workshop {
    /// The masses and springs, to which each round adds the touches.
    springs: System,
    round: System,
    /// To the points' velocities.
    changes: Vec<Vector>,
}

impl Skin {
    #[inline(always)]
    pub fn after(&self, point: usize) -> usize {
        if point + 1 == self.points.len() { 0 } else { point + 1 }
    }

    #[inline(always)]
    pub fn before(&self, point: usize) -> usize {
        if point == 0 { self.points.len() - 1 } else { point - 1 }
    }

    pub fn warm_start(&mut self, states: &mut States) {
        self.touches.iter().for_each(|touch| touch.warm_start(states));
        if let Some(Core { mover, impulses: [x, y, twist], .. }) = self.core {
            mover.push(states, Vector { x, y }, twist);
        }
    }

    pub fn solve(&mut self, states: &mut States, Workshop { springs, round, changes }: &mut Workshop) {
        for point in &mut self.points {
            let motion = point.mover.read(states);
            (point.position, point.velocity) = (point.start + motion.offset, motion.velocity);
            point.rotation = point.start_rotation.turned(motion.turn);
        }
        let lasting = self.touches.len();
        self.add_guards_touches(states);
        for touch in &mut self.touches {
            touch.aim(&self.points, states, self.h);
        }
        self.put_springs(springs, states);
        let point_mass = f64::from(self.row.mass) / self.points.len() as f64;
        let mut shared = Default::default();
        for index in 0..MOST_ROUNDS {
            round.copy_from(springs);
            self.touches.iter().for_each(|touch| touch.add_to(&mut round.nodes));
            shared = round.solve(changes);
            let mut is_wrong = false;
            for touch in &mut self.touches {
                is_wrong |= touch.settle(changes, index, point_mass);
            }
            if self.core.is_none() && self.review_tensions(changes) {
                self.put_springs(springs, states);
            } else if !is_wrong {
                break;
            }
        }
        let size = changes.iter().fold(0.0, |sum, change| sum + change.dot(*change));
        if size + shared[CORE_SPIN].abs() < f64::from(f32::MAX) {
            self.apply(states, changes, [shared[CORE_X], shared[CORE_Y], shared[CORE_SPIN]]);
            self.row.pressure = finite(shared[PRESSURE] / self.h);
        }
        self.touches.truncate(lasting);
    }

    fn put_springs(&mut self, system: &mut System, states: &States) {
        system.nodes.clear();
        system.nodes.extend(self.points.iter().map(|point| Node { own: point.masses, ..Node::default() }));
        system.corner = Default::default();
        (CORE_X..=PRESSURE).for_each(|column| system.corner[column][column] = 1.0);
        match self.core {
            Some(_) => self.put_filling(system, states),
            None => self.put_strip(system),
        }
    }

    fn apply(&mut self, states: &mut States, changes: &[Vector], core_change: Triple) {
        for (point, &change) in self.points.iter_mut().zip(changes) {
            point.velocity = point.velocity + change;
        }
        self.touches.iter_mut().for_each(|touch| touch.apply(states));
        self.apply_guards(states);
        for (index, point) in self.points.iter().enumerate() {
            // A point's body carries the edge to the next, and is turned to follow it.
            let next = &self.points[self.after(index)];
            let edge = next.position - point.position + (next.velocity - point.velocity) * self.h;
            let (ahead, aside) = (point.rotation.dot(edge), point.rotation.cross(edge));
            let turn = if point.row.is_open() { 0.0 } else { aside / ahead.max(aside.abs()).max(f64::MIN_POSITIVE) };
            point.mover.write(states, point.velocity, turn / self.h);
        }
        if let Some(core) = &mut self.core {
            let [x, y, twist] = [0, 1, 2].map(|way| core.masses[way] * core_change[way]);
            core.mover.push(states, Vector { x, y }, twist);
            add_scaled(&mut core.impulses, 1.0, &[x, y, twist]);
            self.burst_if_overloaded();
        }
    }

    pub fn give_back(&mut self, step: &mut LinkageStep) {
        touch::give_back(step, &self.touches, &mut self.points, self.h);
        for point in self.points.iter().filter(|point| point.mover.state().is_some()) {
            step.stretch_edge(
                point.body as i32,
                if point.row.is_open() { point.body as i32 } else { point.row.next as i32 },
            );
        }
        if let Some(core) = &self.core {
            self.row.core_load = core.impulses.map(|impulse| finite(impulse / self.h));
        }
    }
}
