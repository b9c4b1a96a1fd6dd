//! The masses that springs and servos work against.

use super::geometry::{Form, Pair};
use super::survey::{Member, Survey};
use crate::base::Rotation;
use crate::physics::vector::Vector;

/// Some bodies taken as one. Places are measured from the first member's centre.
#[derive(Clone, Copy, Default)]
pub struct Lump {
    pub mass: f64,
    moment: Vector,
    /// About the first member's centre.
    inertia: f64,
    /// How many of them cannot move, and how many cannot turn.
    fixed: i32,
    upright: i32,
}

pub fn center(members: &[Member], place: usize) -> Vector {
    let (body, first) = (&members[place].body, &members[0].body);
    Vector { x: body.x - first.x, y: body.y - first.y }
}

impl Lump {
    pub fn of(members: &[Member], place: usize) -> Self {
        let ([x, y, turning], center) = (members[place].body.inverseMasses, center(members, place));
        let finite = |inverse: f32| if inverse > 0.0 { 1.0 / f64::from(inverse) } else { 0.0 };
        let mass = finite(x.max(y));
        let inertia = finite(turning) + mass * center.dot(center);
        Self { mass, moment: center * mass, inertia, fixed: (mass == 0.0).into(), upright: (turning == 0.0).into() }
    }

    pub fn of_all(members: &[Member]) -> Self {
        (0..members.len()).fold(Self::default(), |sum, place| sum.plus(1, Self::of(members, place)))
    }

    fn plus(self, times: i32, other: Self) -> Self {
        let scale = f64::from(times);
        Self {
            mass: self.mass + scale * other.mass,
            moment: self.moment + other.moment * scale,
            inertia: self.inertia + scale * other.inertia,
            fixed: self.fixed + times * other.fixed,
            upright: self.upright + times * other.upright,
        }
    }

    pub fn center(&self) -> Vector {
        if self.mass > 0.0 { self.moment * (1.0 / self.mass) } else { Vector::default() }
    }

    pub fn inertia_about(&self, point: Vector) -> f64 {
        (self.inertia - 2.0 * self.moment.dot(point) + self.mass * point.dot(point)).max(0.0)
    }
}

/// What is on one side of a spring.
#[derive(Clone, Copy)]
pub struct Side {
    inverse_mass: f64,
    inverse_inertia: f64,
    /// From its centre to the anchor.
    arm: Vector,
}

/// The bodies that rigid welds make one of.
#[derive(Default)]
pub struct Welded {
    /// By member, one that it is welded to, or itself.
    leaders: Vec<usize>,
    /// By the last leader: the lump, if it is of several bodies.
    lumps: Vec<Option<Lump>>,
}

impl Welded {
    pub fn find(&mut self, members: &[Member], welds: impl Iterator<Item = [usize; 2]>) {
        self.leaders.clear();
        self.leaders.extend(0..members.len());
        self.lumps.clear();
        self.lumps.resize(members.len(), None);
        for ends in welds {
            let [a, b] = ends.map(|end| self.leader(end));
            if a != b {
                let [first, second] = [a, b].map(|end| self.lumps[end].unwrap_or_else(|| Lump::of(members, end)));
                self.leaders[b] = a;
                self.lumps[a] = Some(first.plus(1, second));
            }
        }
    }

    fn leader(&mut self, mut place: usize) -> usize {
        while self.leaders[place] != place {
            self.leaders[place] = self.leaders[self.leaders[place]];
            place = self.leaders[place];
        }
        place
    }

    pub fn sides(&mut self, members: &[Member], pair: &Pair) -> [Side; 2] {
        let leaders = pair.ends.map(|end| self.leader(end));
        [0, 1].map(|side| {
            let (end, arm) = (pair.ends[side], pair.arms[side]);
            let Some(lump) = self.lumps[leaders[side]].filter(|_| leaders[0] != leaders[1]) else {
                let [x, y, turning] = members[end].body.inverseMasses;
                return Side { inverse_mass: x.max(y).into(), inverse_inertia: turning.into(), arm };
            };
            let inverse = |mass: f64, held: i32| if held > 0 || mass == 0.0 { 0.0 } else { 1.0 / mass };
            Side {
                inverse_mass: inverse(lump.mass, lump.fixed),
                inverse_inertia: inverse(lump.inertia_about(lump.center()), lump.upright),
                arm: arm + center(members, end) - lump.center(),
            }
        })
    }
}

// The functions below give the acceleration for a unit of a spring's force. That must not change as the joint moves,
// or the spring would make energy.

/// For a hinge at its target. `vendor/corrections/joints/hinges.h` has the same formula.
pub fn hinge_give(pair: &Pair, [a, b]: [Side; 2], target: f32) -> f64 {
    let inverse_mass = a.inverse_mass + b.inverse_mass;
    let mass = if inverse_mass > 0.0 { 1.0 / inverse_mass } else { 0.0 };
    let arm_a = a.arm.turned_back(pair.axes[0]);
    let mut arm_b = b.arm.turned_back(pair.axes[1]);
    if target != 0.0 && a.inverse_inertia > 0.0 {
        arm_b = arm_b.turned(Rotation::from_radians(target).raw().into());
    }
    let (i_a, i_b, shared) = (a.inverse_inertia, b.inverse_inertia, mass * arm_a.dot(arm_b));
    let (swing_a, swing_b) = (1.0 + mass * i_a * arm_a.dot(arm_a), 1.0 + mass * i_b * arm_b.dot(arm_b));
    (swing_a * i_b + swing_b * i_a - 2.0 * shared * i_a * i_b) / (swing_a * swing_b - shared * i_a * shared * i_b)
}

pub fn turning_give([a, b]: [Side; 2]) -> f64 {
    a.inverse_inertia + b.inverse_inertia
}

/// `turn_together` is for a slider whose bodies cannot turn against each other.
pub fn linear_give(pair: &Pair, [a, b]: [Side; 2], turn_together: bool) -> f64 {
    let (i_a, i_b) = (a.inverse_inertia, b.inverse_inertia);
    let (lever, inverse_inertia) = match pair.form {
        Form::Slider if turn_together && i_a > 0.0 => ((a.arm - b.arm).cross(pair.axes[0]), i_a * i_b / (i_a + i_b)),
        Form::Slider if !turn_together => (a.arm.cross(pair.axes[0]), i_a),
        _ => (0.0, 0.0),
    };
    a.inverse_mass + b.inverse_mass + lever * lever * inverse_inertia
}

/// By member, the lump of it and all that the survey found through it.
#[derive(Default)]
pub struct Branches {
    lumps: Vec<Lump>,
    /// The members that have no parent.
    roots: Vec<usize>,
}

impl Branches {
    pub fn clear(&mut self) {
        self.lumps.clear();
        self.roots.clear();
    }

    /// The most mass or inertia that a servo has to stop: that of the lighter side of its joint, taken as rigid.
    pub fn servo_load(&mut self, Survey { members, .. }: &Survey, pair: &Pair) -> f64 {
        if self.lumps.len() != members.len() {
            self.roots.extend((0..members.len()).filter(|&place| members[place].parent.is_none()));
            self.lumps.extend((0..members.len()).map(|place| Lump::of(members, place)));
            for (place, member) in members.iter().enumerate().skip(1).rev() {
                if let Some(parent) = member.parent {
                    self.lumps[parent] = self.lumps[parent].plus(1, self.lumps[place]);
                }
            }
        }
        let pivot = center(members, pair.ends[1]) + pair.arms[1];
        let load = |lump: &Lump| if matches!(pair.form, Form::Slider) { lump.mass } else { lump.inertia_about(pivot) };
        let [near, far] = [pair.ends[0].min(pair.ends[1]), pair.ends[0].max(pair.ends[1])];
        // An assembly's members follow its first, which has no parent.
        let whole = self.lumps[self.roots[self.roots.partition_point(|&root| root <= far) - 1]];
        let sides = (members[far].parent == Some(near)).then(|| [self.lumps[far], whole.plus(-1, self.lumps[far])]);
        sides.iter().flatten().filter(|side| side.fixed == 0).map(load).fold(load(&whole), f64::min)
    }
}
