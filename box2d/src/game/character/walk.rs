//! Works out a character's own way through the world as it stands before the step.
//!
//! Every change of place goes through [`Walker::advance`], which nothing fixed ever lets pass.

use super::blocker::{Kind, SKIN, leads_into};
use super::contact::{Contact, clip, clip_by};
use super::sense::{BlockerFilter, Senses};
use crate::{BodyId, Vec2};

/// How often one move may change direction. The rest of it is dropped.
pub const MAX_SLIDES: usize = 24;
/// Lengths below this, in metres, are rounding.
pub const TINY: f32 = 1e-6;
/// The least stride, in metres, that gets a foot onto the edge of a step.
const LEAST_STRIDE: f32 = 0.002;

pub struct Walker<'a> {
    pub senses: Senses<'a>,
    pub at: Vec2,
    /// What is touched at `at`.
    pub contacts: Vec<Contact>,
    /// What was touched on the way, with repeats.
    pub touched: Vec<Contact>,
    pub velocity: Vec2,
    /// Whether it is leaving the ground.
    pub rising: bool,
}

pub fn everything(_: Kind, _: bool, _: BodyId) -> bool {
    true
}

impl Walker<'_> {
    pub fn ground(&self) -> Option<Contact> {
        self.contacts.iter().find(|contact| contact.supports && !self.rising).copied()
    }

    pub fn note_touches(&mut self) {
        self.touched.extend(self.contacts.iter().filter(|contact| contact.kind != Kind::Claim));
    }

    /// Moves until a blocker that `counts` is in the way, and returns the fraction of `motion` that is left.
    pub fn advance(&mut self, motion: Vec2, counts: BlockerFilter) -> f32 {
        let free = self.senses.free_fraction(self.at, motion, counts);
        if free > 0.0 {
            self.at += motion * free;
            self.contacts = self.senses.contacts(self.at);
        }
        1.0 - free
    }

    /// Keeps what `attempt` did only if it says so.
    pub fn try_out(&mut self, attempt: impl FnOnce(&mut Self) -> bool) -> bool {
        let (at, contacts) = (self.at, self.contacts.clone());
        let keep = attempt(self);
        if !keep {
            (self.at, self.contacts) = (at, contacts);
        }
        keep
    }

    pub fn slide(&mut self, mut motion: Vec2) {
        for _ in 0..MAX_SLIDES {
            self.note_touches();
            let before = (self.at, motion);
            motion = if self.ground().is_some() { self.walk(self.senses.sideways(motion)) } else { self.fly(motion) };
            if motion.length() < TINY || (self.at, motion) == before {
                break;
            }
        }
    }

    /// One straight stretch along the ground. Returns the motion that is left.
    fn walk(&mut self, motion: Vec2) -> Vec2 {
        let (heading, up) = (motion.normalize_or_zero(), self.senses.up);
        if motion.length() < TINY {
            return Vec2::ZERO;
        }
        let slopes = self.contacts.iter().filter(|contact| contact.is_ground);
        let slope = slopes.min_by(|a, b| a.normal.dot(heading).total_cmp(&b.normal.dot(heading))).copied();
        let along = slope.map_or(motion, |slope| slope.normal.perp() * up.perp().dot(motion));
        if self.is_blocked(along) {
            if !self.step_up(motion) {
                self.velocity -= heading * self.velocity.dot(heading).max(0.0);
            }
            return Vec2::ZERO;
        }
        // A straight line would shoot up off a corner, so that is climbed in short stretches.
        if slope.is_some_and(|slope| slope.is_corner) && along.dot(up) > 0.0 {
            let share = (0.25 * self.senses.capsule.radius() / along.length()).min(1.0);
            let done = share * (1.0 - self.advance(along * share, &everything));
            self.snap_down(along.dot(up) * done, motion * done);
            return motion * (1.0 - done);
        }
        motion * self.advance(along, &everything)
    }

    fn is_blocked(&self, motion: Vec2) -> bool {
        self.contacts.iter().any(|contact| leads_into(motion, contact.normal))
    }

    /// One straight stretch through the air, or in a game seen from above. Returns what is left of `wanted`. What is
    /// left of the slide would carry it round a blunt corner, and the next move would bring it back.
    fn fly(&mut self, wanted: Vec2) -> Vec2 {
        let (contacts, mut motion) = (&self.contacts, wanted);
        if self.senses.abilities.top_down {
            self.velocity = clip(self.velocity, contacts);
        } else {
            let up = self.senses.up;
            let wall = |contact: &Contact| (!contact.is_ground).then_some(contact.normal);
            // To a sideways push a steep slope is an upright wall, or running at it would climb it.
            let upright = |contact: &Contact| {
                let slope = wall(contact).filter(|normal| normal.dot(up) > 0.0)?;
                Some(self.senses.sideways(slope).normalize_or_zero())
            };
            (motion, self.velocity) = (clip_by(motion, contacts, &upright), clip_by(self.velocity, contacts, &upright));
            let (fall, slid) = (self.velocity.dot(up), clip_by(self.velocity, contacts, &wall));
            // Games overwrite the sideways speed, so a slide that traded its fall for that would crawl.
            let is_sliding = fall < slid.dot(up) && slid.dot(up) < 0.0;
            self.velocity = if is_sliding { self.senses.sideways(slid) + up * fall } else { slid };
        }
        motion = clip(motion, contacts);
        if motion.length() < TINY { Vec2::ZERO } else { wanted * self.advance(motion, &everything) }
    }

    /// Tries going up, along and down again, and stays there if that is ground no more than a step higher.
    fn step_up(&mut self, motion: Vec2) -> bool {
        let (up, height, start) = (self.senses.up, self.senses.abilities.step_height, self.at);
        let Some(floor) = self.ground().filter(|_| height > 0.0) else { return false };
        let stride = motion.normalize_or_zero() * motion.length().max(LEAST_STRIDE);
        let is_step = |step: Contact| {
            let is_level = matches!(step.kind, Kind::Fixed | Kind::Kinematic);
            // From one wedge to the next, it could climb a crack.
            is_level && (step.is_ground || floor.is_ground) && (step.point - floor.point).dot(up) <= height + SKIN / 2.0
        };
        self.try_out(|walker| {
            walker.advance(up * height, &everything);
            if walker.is_blocked(stride) {
                return false;
            }
            walker.advance(stride, &everything);
            walker.snap_down(height, Vec2::ZERO);
            let gained = walker.at - start;
            walker.ground().is_some_and(is_step)
                && gained.dot(up) > -TINY
                && gained.dot(stride) > 0.5 * LEAST_STRIDE * stride.length()
        })
    }

    /// Goes down to the ground, if there is any within `reach` metres. On the way a steep slope may take back some of
    /// the `stride` that got it here.
    pub fn snap_down(&mut self, reach: f32, stride: Vec2) {
        if self.rising || self.senses.abilities.top_down || reach <= 0.0 || self.ground().is_some() {
            return;
        }
        let (up, start) = (self.senses.up, self.at);
        self.try_out(|walker| {
            for _ in 0..4 {
                let way = clip(-up, &walker.contacts);
                let left = reach + SKIN + (walker.at - start).dot(up);
                let slips = walker.senses.sideways(way).length() > 1e-4;
                if way.dot(up) > -0.01 || left < TINY || (slips && way.dot(stride) >= 0.0) {
                    break;
                }
                let room = (stride.length() - walker.senses.sideways(walker.at - start).length()).max(0.0);
                let most = if slips { room / walker.senses.sideways(way).length() } else { f32::MAX };
                walker.advance(way * (left / -way.dot(up)).min(most), &everything);
                if walker.ground().is_some() {
                    return true;
                }
            }
            false
        });
    }
}
