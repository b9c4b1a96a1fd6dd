//! Works out a character's way through the world as it stands before the step.

use super::sense::{Contact, SKIN, SLOP, Senses};
use super::{Movement, Touch};
use crate::body::BodyKind;
use crate::limits::MAX_CAST;
use crate::math::{Position, Vec2};
use crate::query::{CollisionPlane, solve_planes};

/// How often one move may change direction. The rest of it is dropped.
const MAX_SLIDES: usize = 8;
/// Ground this near, in metres, is still underfoot. It stands in for a memory of the last move.
const GRIP: f32 = 0.03;
/// Lengths below this, in metres, are rounding.
const TINY: f32 = 1e-6;

/// Where the character ends, what it met, and whether it began on the ground.
pub fn travel(senses: &Senses, start: Position, velocity: Vec2) -> (Position, Movement, bool) {
    let rising = velocity.dot(senses.up) > 1e-3;
    let mut walker = Walker { senses: *senses, at: start, contacts: Vec::new(), touches: Vec::new(), velocity, rising };
    walker.arrive(start);
    walker.snap_down(GRIP);

    let mut motion = velocity * senses.dt;
    let was_standing = walker.ground().is_some();
    if let Some(ground) = walker.ground() {
        let belt = senses.world.shape(ground.touch.shape.id).map_or(0.0, |shape| shape.material().tangent_speed);
        motion -= senses.up.perp() * (belt * senses.dt);
    }
    walker.slide(motion);
    if was_standing {
        walker.snap_down(senses.abilities.snap_distance);
    }
    walker.note_touches();

    let ground = walker.ground();
    if let Some(ground) = ground {
        walker.velocity = senses.sideways(walker.velocity);
        walker.ride(&ground);
    }
    walker.make_way(start);
    let Walker { at, velocity, touches, .. } = walker;
    (at, Movement { velocity, ground: ground.map(|ground| ground.touch), touches }, was_standing)
}

#[derive(Clone)]
struct Walker<'a> {
    senses: Senses<'a>,
    at: Position,
    /// What is touched at `at`.
    contacts: Vec<Contact>,
    touches: Vec<Touch>,
    velocity: Vec2,
    rising: bool,
}

impl Walker<'_> {
    fn ground(&self) -> Option<Contact> {
        self.contacts.iter().find(|contact| contact.is_ground && !self.rising).copied()
    }

    fn note_touches(&mut self) {
        (0..self.contacts.len()).for_each(|i| self.note(self.contacts[i].touch));
    }

    fn note(&mut self, touch: Touch) {
        match self.touches.iter_mut().find(|known| known.shape.id == touch.shape.id) {
            Some(known) => *known = touch,
            None => self.touches.push(touch),
        }
    }

    /// Goes to `place`, and then out to a skin's width from all that is there.
    fn arrive(&mut self, place: Position) {
        self.at = place;
        self.contacts = self.senses.contacts(place);
        for _ in 0..4 {
            let push = self.way_out();
            if push.length() < 2e-4 {
                break;
            }
            self.at += push * self.senses.free_fraction(self.at, push);
            self.contacts = self.senses.contacts(self.at);
        }
    }

    fn way_out(&self) -> Vec2 {
        let plane = |&Contact { touch: Touch { normal, velocity, .. }, gap, kind, is_ground }: &Contact| {
            // What leans on the character is the solver's to hold off, unless it is wedged there.
            let is_wedged = gap < -SLOP && velocity.length() < 0.1;
            let depth = if kind == BodyKind::Dynamic && !is_ground && !is_wedged { 0.0 } else { SKIN - gap };
            // Out along a slope's normal, it would creep down a gentle one and be lifted off the floor by a steep one.
            let way = if self.senses.is_walkable(normal) {
                self.senses.up
            } else if !is_ground && normal.dot(self.senses.up) > 0.0 && self.ground().is_some() {
                self.senses.sideways(normal).normalize_or_zero()
            } else {
                normal
            };
            CollisionPlane::new(way, depth / normal.dot(way) + SLOP)
        };
        // The last plane wins a squeeze, so a moving wall does not press the character through a fixed one.
        let of_kind = |kind| self.contacts.iter().filter(move |contact| contact.kind == kind);
        let ordered = [BodyKind::Dynamic, BodyKind::Kinematic, BodyKind::Fixed].into_iter().flat_map(of_kind);
        solve_planes(Vec2::ZERO, &mut ordered.map(plane).collect::<Vec<_>>())
    }

    /// Moves until something is in the way, and returns the fraction of `motion` that is left.
    fn advance(&mut self, motion: Vec2) -> f32 {
        let free = self.senses.free_fraction(self.at, motion);
        self.arrive(self.at + motion * free);
        1.0 - free
    }

    fn slide(&mut self, mut motion: Vec2) {
        for _ in 0..MAX_SLIDES {
            self.note_touches();
            motion = if self.ground().is_some() { self.walk(self.senses.sideways(motion)) } else { self.fly(motion) };
            if motion.length() < TINY {
                break;
            }
        }
    }

    /// One straight stretch along the ground. Returns the motion that is left.
    fn walk(&mut self, motion: Vec2) -> Vec2 {
        let (heading, up) = (motion.normalize_or_zero(), self.senses.up);
        let slopes = self.contacts.iter().filter(|contact| contact.is_ground).map(|contact| contact.touch.normal);
        let Some(normal) = slopes.min_by(|a, b| a.dot(heading).total_cmp(&b.dot(heading))) else { return Vec2::ZERO };
        let along = normal.perp() * up.perp().dot(motion);
        if !self.is_blocked(along) {
            return if along.length() < TINY { Vec2::ZERO } else { motion * self.advance(along) };
        }
        if !self.step_up(motion) {
            self.velocity -= heading * self.velocity.dot(heading).max(0.0);
        }
        Vec2::ZERO
    }

    fn is_blocked(&self, motion: Vec2) -> bool {
        self.contacts.iter().any(|contact| !contact.is_ground && leads_into(motion, contact.touch.normal))
    }

    /// One straight stretch through the air. Returns the motion that is left.
    fn fly(&mut self, mut motion: Vec2) -> Vec2 {
        let Senses { up, .. } = self.senses;
        let walls = || self.contacts.iter().filter(|contact| !contact.is_ground).map(|contact| contact.touch.normal);
        // To a sideways push a steep slope is an upright wall, or running at it would climb it.
        for normal in walls().filter(|normal| normal.dot(up) > 0.0) {
            let upright = [self.senses.sideways(normal).normalize_or_zero()].into_iter();
            (motion, self.velocity) = (clip(motion, upright.clone()), clip(self.velocity, upright));
        }
        let (fall, slid) = (self.velocity.dot(up), clip(self.velocity, walls()));
        // Games overwrite the sideways speed, so a slide that traded its fall for that would crawl.
        let is_sliding = fall < slid.dot(up) && slid.dot(up) < 0.0;
        self.velocity = if is_sliding { self.senses.sideways(slid) + up * fall } else { slid };

        motion = clip(motion, self.contacts.iter().map(|contact| contact.touch.normal));
        if motion.length() < TINY { Vec2::ZERO } else { motion * self.advance(motion) }
    }

    /// Tries going up, along and down again, and stays there if that is ground no more than a step higher.
    fn step_up(&mut self, motion: Vec2) -> bool {
        let (up, height) = (self.senses.up, self.senses.abilities.step_height);
        let Some(floor) = self.ground().filter(|_| height > 0.0) else { return false };
        // A shorter stride would not get the foot over the edge.
        let stride = motion.normalize_or_zero() * motion.length().max(2.0 * SKIN);
        let mut trial = self.clone();
        trial.advance(up * height);
        if trial.is_blocked(stride) {
            return false;
        }
        trial.advance(stride);
        trial.snap_down(height);
        let is_step = |step: Contact| {
            step.kind != BodyKind::Dynamic && (step.touch.point - floor.touch.point).dot(up) <= height + SLOP
        };
        let climbed = trial.ground().is_some_and(is_step) && (trial.at - self.at).dot(up) > SLOP;
        if climbed {
            *self = trial;
        }
        climbed
    }

    /// Goes down to the ground, if there is any within `reach` metres.
    fn snap_down(&mut self, reach: f32) {
        if self.rising || reach == 0.0 || self.ground().is_some() {
            return;
        }
        let drop = self.senses.up * -(reach + SKIN);
        let free = self.senses.free_fraction(self.at, drop);
        if free < 1.0 {
            let mut trial = self.clone();
            trial.arrive(self.at + drop * free);
            if trial.ground().is_some() {
                *self = trial;
            }
        }
    }

    /// Follows the ground to where the step will take it.
    fn ride(&mut self, ground: &Contact) {
        let (Touch { shape, point, normal, .. }, dt) = (ground.touch, self.senses.dt);
        let Ok(body) = self.senses.world.body(shape.body) else { return };
        let turn = body.angular_velocity() * dt;
        let foot = point + normal * (self.senses.capsule.radius() + SKIN);
        let mut motion = body.velocity_at(foot) * dt - (foot - body.center_of_mass()) * (0.5 * turn * turn);
        if ground.kind == BodyKind::Dynamic {
            // It may be stopped in mid-step, and must not be stamped on then.
            let sinking = (motion.dot(self.senses.up)).min(0.0);
            motion -= self.senses.up * sinking.max(motion.dot(normal).min(0.0));
        }
        if motion == Vec2::ZERO {
            return;
        }
        self.senses.carrier = Some(shape.body);
        self.contacts.retain(|contact| contact.touch.shape.body != shape.body);
        self.be_moved(motion);
    }

    /// Gets out of the places that the step will take kinematic bodies to.
    fn make_way(&mut self, start: Position) {
        for (id, motion, is_character) in self.senses.moving_near(self.at) {
            let ahead = self.senses.contacts(self.at - motion);
            let Some(&Contact { touch, gap, .. }) = ahead.iter().find(|it| it.touch.shape.id == id) else { continue };
            // Another character's velocity may be that of the last step: enough to stop short for, but no more.
            let most = if is_character { (start - self.at).dot(touch.normal) } else { f32::MAX };
            if motion.dot(touch.normal) > 0.0 {
                self.be_moved(touch.normal * (SKIN - gap).min(most).max(0.0));
                self.note(touch);
            }
        }
    }

    /// A slide that is not of its own doing, and leaves its velocity alone.
    fn be_moved(&mut self, mut motion: Vec2) {
        for _ in 0..MAX_SLIDES {
            if !(TINY..MAX_CAST).contains(&motion.length()) {
                break;
            }
            motion = clip(motion, self.contacts.iter().map(|contact| contact.touch.normal));
            motion *= self.advance(motion);
            self.note_touches();
        }
    }
}

fn leads_into(motion: Vec2, normal: Vec2) -> bool {
    motion.dot(normal) < -1e-3 * motion.length()
}

/// The nearest vector that leads into none of the surfaces. Unlike `clip_velocity`, it comes to rest in a wedge.
fn clip(vector: Vec2, normals: impl Iterator<Item = Vec2> + Clone) -> Vec2 {
    let slides = normals.clone().filter(|&n| vector.dot(n) < 0.0).map(|n| n.perp() * n.perp().dot(vector));
    let is_free = |way: &Vec2| !normals.clone().any(|normal| leads_into(*way, normal));
    slides.chain([vector]).find(is_free).unwrap_or(Vec2::ZERO)
}
