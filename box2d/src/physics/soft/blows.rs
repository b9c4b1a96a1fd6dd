//! A skin has contacts for where it is at the start of a step, and one that is struck too fast would fold round what struck it.
//! So the speed above a limit goes to the soft body as a whole, as if it had bottomed out.

use super::mover::Mover;
use super::skin::Skin;
use super::touch::Touch;
use crate::physics::vector::Vector;
use crate::raw::States;

/// How fast anything may sink into a skin: in m/s, and in a sub-step as a part of its size.
const SINKING_SPEED: f64 = 10.0;
const DEEPEST_STRIDE: f64 = 0.04;
/// A skin cannot fold round the level, and may hit it this many times as fast.
pub const LEVEL_ALLOWANCE: f64 = 4.0;
/// In metres: what counts as the size of a rope.
const ROPE_SIZE: f64 = 1.0;

/// A blow at one corner of a box mostly turns it.
const ROUNDS: usize = 4;

#[derive(Clone, Copy)]
pub enum Striker {
    Rigid {
        mover: Mover,
        arm: Vector,
    },
    /// The place of a soft body, and the way from its core to where it strikes.
    Soft {
        place: usize,
        arm: Vector,
    },
}

/// A point of a contact that closes too fast.
#[derive(Clone, Copy)]
pub struct Blow {
    pub striker: Striker,
    /// The place of its touch in the skin.
    pub touch: usize,
    /// From the skin's core.
    pub arm: Vector,
}

/// A body, or all the parts of a soft body, as one thing that cannot bend.
#[derive(Clone, Copy, Default)]
struct Whole {
    /// Along x, along y and against turning.
    inverse_masses: [f64; 3],
    /// From where its core began the step.
    center: Vector,
    /// How far it has come in this step.
    offset: Vector,
    velocity: Vector,
    spin: f64,
}

impl Whole {
    fn of_body(mover: Mover, states: &States) -> Self {
        let motion = mover.read(states);
        let inverse_masses = mover.inverse_masses.map(f64::from);
        Self {
            inverse_masses,
            center: motion.offset,
            offset: motion.offset,
            velocity: motion.velocity,
            spin: motion.spin,
        }
    }

    fn of_skin(skin: &Skin, states: &States) -> Self {
        let (mut mass, mut start, mut whole) = (0.0, Vector::default(), Self::default());
        for (mover, part_mass, place) in skin.parts() {
            let motion = mover.read(states);
            (mass, start) = (mass + part_mass, start + place * part_mass);
            whole.offset = whole.offset + motion.offset * part_mass;
            whole.velocity = whole.velocity + motion.velocity * part_mass;
        }
        (whole.offset, whole.velocity) = (whole.offset * (1.0 / mass), whole.velocity * (1.0 / mass));
        whole.center = start * (1.0 / mass) + whole.offset;
        let (mut inertia, mut momentum) = skin
            .core
            .as_ref()
            .map_or((0.0, 0.0), |core| (core.masses[2], core.masses[2] * core.mover.read(states).spin));
        for (mover, part_mass, place) in skin.parts() {
            let motion = mover.read(states);
            let arm = place + motion.offset - whole.center;
            inertia += part_mass * arm.dot(arm);
            momentum += part_mass * arm.cross(motion.velocity - whole.velocity);
        }
        Self { inverse_masses: [1.0 / mass, 1.0 / mass, 1.0 / inertia], spin: momentum / inertia, ..whole }
    }
}

impl Skin {
    /// In m/s: the most at which anything sinks into it.
    fn sinking_speed(&self) -> f64 {
        let size = if self.core.is_some() { f64::from(self.row.area.abs()).sqrt() } else { ROPE_SIZE };
        (DEEPEST_STRIDE * size / self.h).min(SINKING_SPEED)
    }

    /// Each with its mass, and where it began the step.
    fn parts(&self) -> impl Iterator<Item = (Mover, f64, Vector)> {
        let core = self.core.iter().map(|core| (core.mover, core.masses[0].min(core.masses[1]), Vector::default()));
        self.points.iter().map(|point| (point.mover, point.masses.xx.min(point.masses.yy), point.start)).chain(core)
    }

    /// Events count it, and it bursts a balloon as a squeeze would.
    fn note_blow(&mut self, touch: usize, impulse: Vector) {
        let touch = &mut self.touches[touch];
        let push = impulse.dot(touch.normal);
        touch.take_blow(push);
        if self.core.is_some() && self.tears.is_empty() && 0.5 * push > self.h * f64::from(self.row.tear_force) {
            self.tears.push(touch.ends[0]);
        }
    }

    /// Gives all its parts what the whole has gained.
    fn follow(&self, states: &mut States, [before, after]: [Whole; 2]) {
        let (velocity, spin) = (after.velocity - before.velocity, after.spin - before.spin);
        for (mover, mass, place) in self.parts() {
            let arm = place + mover.read(states).offset - before.center;
            mover.push(states, (velocity + arm.perp() * spin) * mass, 0.0);
        }
        if let Some(core) = &self.core {
            core.mover.push(states, Vector::default(), core.masses[2] * spin);
        }
    }
}

/// One side of a blow, and where it is struck.
struct Side {
    whole: Whole,
    lever: Vector,
}

impl Side {
    /// `arm` leads from where the body or its core began the step to the point as it was then.
    fn new(whole: Whole, arm: Vector) -> Self {
        Self { whole, lever: arm + whole.offset - whole.center }
    }

    fn velocity(&self) -> Vector {
        self.whole.velocity + self.lever.perp() * self.whole.spin
    }

    fn give(&self, way: Vector) -> f64 {
        let ([x, y, turning], lever) = (self.whole.inverse_masses, self.lever.cross(way));
        x * way.x * way.x + y * way.y * way.y + turning * lever * lever
    }

    fn push(&mut self, impulse: Vector) {
        let [x, y, turning] = self.whole.inverse_masses;
        self.whole.velocity = self.whole.velocity + Vector { x: x * impulse.x, y: y * impulse.y };
        self.whole.spin += turning * self.lever.cross(impulse);
    }
}

/// Slows two sides to closing at `limit`, or at what closes their gap in the time `h`. Gives the impulse on the first.
fn strike(own: &mut Side, other: &mut Side, touch: &Touch, limit: f64, h: f64) -> Option<Vector> {
    let (normal, across) = (touch.normal, touch.normal.perp());
    let gap = touch.gaps.x + normal.dot(own.whole.offset - other.whole.offset);
    let excess = normal.dot(other.velocity() - own.velocity()) - limit.max(gap / h);
    let push = Some(excess / (own.give(normal) + other.give(normal))).filter(|&it| it > 0.0 && it < f32::MAX.into())?;
    // Taken one after the other, neither impulse can add energy.
    own.push(normal * push);
    other.push(normal * -push);
    let stopping = across.dot(other.velocity() - own.velocity()) / (own.give(across) + other.give(across));
    let rub = across * stopping.max(-touch.friction * push).min(touch.friction * push);
    own.push(rub);
    other.push(-rub);
    Some(normal * push + rub)
}

/// Holds only buffers.
#[derive(Default)]
pub struct Blows {
    /// By the place of a soft body. An entry counts only if the skin there has that place.
    skin_of: Vec<usize>,
    /// By skin, for those that are struck: before this sub-step's blows, and after.
    wholes: Vec<Option<[Whole; 2]>>,
}

impl Blows {
    pub fn take(&mut self, skins: &mut [Skin], states: &mut States) {
        if skins.iter().all(|skin| skin.blows.is_empty()) {
            return;
        }
        self.skin_of.resize(skins.iter().map(|skin| skin.place + 1).max().unwrap_or(0), 0);
        skins.iter().enumerate().for_each(|(index, skin)| self.skin_of[skin.place] = index);
        self.wholes.clear();
        self.wholes.resize(skins.len(), None);
        for own in 0..skins.len() {
            for _ in 0..ROUNDS {
                let blows = 0..skins[own].blows.len();
                if blows.filter_map(|index| self.take_one(skins, states, own, index)).count() == 0 {
                    break;
                }
            }
        }
        for (skin, change) in skins.iter().zip(&self.wholes) {
            if let Some(change) = change {
                skin.follow(states, *change);
            }
        }
    }

    fn whole(&mut self, skins: &[Skin], states: &States, skin: usize) -> &mut Whole {
        &mut self.wholes[skin].get_or_insert_with(|| [Whole::of_skin(&skins[skin], states); 2])[1]
    }

    /// `None` if there was nothing to take.
    fn take_one(&mut self, skins: &mut [Skin], states: &mut States, own: usize, index: usize) -> Option<()> {
        let Blow { striker, touch, arm } = skins[own].blows[index];
        let (mut side, limit) = (Side::new(*self.whole(skins, states, own), arm), skins[own].sinking_speed());
        let (h, contact) = (skins[own].h, &skins[own].touches[touch]);
        let impulse = match striker {
            Striker::Rigid { mover, arm } => {
                let mut other = Side::new(Whole::of_body(mover, states), arm);
                let is_level = mover.state().is_none();
                if is_level {
                    // One that lands on a corner is flattened, and not set spinning.
                    side.lever = Vector::default();
                }
                let impulse =
                    strike(&mut side, &mut other, contact, if is_level { LEVEL_ALLOWANCE * limit } else { limit }, h)?;
                mover.push(states, -impulse, -arm.cross(impulse));
                impulse
            }
            Striker::Soft { place, arm } => {
                let far =
                    *self.skin_of.get(place).filter(|&&far| skins.get(far).is_some_and(|it| it.place == place))?;
                let mut other = Side::new(*self.whole(skins, states, far), arm);
                let impulse = strike(&mut side, &mut other, contact, limit.min(skins[far].sinking_speed()), h)?;
                *self.whole(skins, states, far) = other.whole;
                impulse
            }
        };
        *self.whole(skins, states, own) = side.whole;
        skins[own].note_blow(touch, impulse);
        Some(())
    }
}
