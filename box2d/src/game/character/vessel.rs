//! The body that a character travels in or on: a cabin, a train, a lift or a moon. A move is worked out as seen from
//! it, so that it is the same at any speed.

use super::{blocker::Kind, sense::Senses, travel::TUMBLING};
use crate::{Aabb, Body, BodyId, BodyKind, BodyRole, Cast, Vec2, World};

/// How far off, in metres, it finds the walls and the floor of a vessel.
const SIGHT: f32 = 200.0;
/// A dynamic body is a vessel if it is this many times as long as the character is tall.
const ROOMY: f32 = 1.5;
/// With this many, or faster than `RACING` m/s, it is no ordinary platform, and carries one who appears above it.
const VAST: f32 = 5.0;
const RACING: f32 = 10.0;
/// A dynamic body that is slower than this, in m/s, only trembles. A character that followed it would keep it awake.
pub const TREMBLING: f32 = 1e-3;
/// A move does not go through all the shapes of a body that has more.
pub const FEW_SHAPES: usize = 64;

/// The ways in which it looks for walls. Those that are open over a platform come first.
const WAYS: [[f32; 2]; 8] =
    [[0.0, 1.0], [0.7, 0.7], [-0.7, 0.7], [1.0, 0.0], [-1.0, 0.0], [0.7, -0.7], [-0.7, -0.7], [0.0, -1.0]];
/// A vessel that is seen in this many ways is around the character, though it may have no roof.
pub const AROUND: usize = 5;
/// With this many, it is not just the arms of a revolving door.
pub const ALL_AROUND: usize = 6;

pub struct Vessel<'a> {
    pub body: Body<&'a World>,
    /// In the order of their ids.
    parts: Vec<BodyId>,
    pub is_still: bool,
    /// Whether it is around the character, and not only under it.
    pub encloses: bool,
}

impl<'a> Vessel<'a> {
    /// `None` for a body that is fixed, a character's, or one that spins away under its feet.
    pub fn of(senses: &Senses<'a>, body: BodyId) -> Option<Self> {
        let body = senses.world.body(body).ok()?;
        let speed = body.velocity_at(senses.origin + senses.foot()).length();
        // One that has blown up must not take the character with it.
        if body.kind() == BodyKind::Fixed || body.role() == BodyRole::Character || !(0.0..1e6).contains(&speed) {
            return None;
        }
        let is_still = speed == 0.0 || (body.kind() == BodyKind::Dynamic && speed < TREMBLING);
        let mut vessel = Self { parts: body.welded_parts(), body, is_still, encloses: false };
        vessel.encloses = vessel.is_seen(senses, AROUND);
        (vessel.encloses || vessel.spin().abs() <= TUMBLING).then_some(vessel)
    }

    pub fn has(&self, body: BodyId) -> bool {
        self.parts.binary_search(&body).is_ok()
    }

    fn bodies<'b>(&'b self, world: &'b World) -> impl Iterator<Item = Body<&'b World>> {
        self.parts.iter().flat_map(|&id| world.body(id))
    }

    /// Whether the character sees it in at least `count` of the eight ways.
    pub fn is_seen(&self, senses: &Senses, count: usize) -> bool {
        if self.parts.len() == 1 && self.body.shape_count() == 1 {
            return false;
        }
        let filter = senses.query().exclude_kind(BodyKind::Fixed);
        let is_open = |&[aside, up]: &[f32; 2]| {
            let (way, mut is_open) = (senses.up.perp() * aside + senses.up * up, true);
            senses.world.cast_ray(senses.origin + senses.center(), way * SIGHT, filter, |hit| {
                is_open &= !senses.world.shape(hit.shape).is_ok_and(|it| self.has(it.body()));
                if is_open { Cast::Continue } else { Cast::Stop }
            });
            is_open
        };
        WAYS.into_iter().filter(is_open).nth(WAYS.len() - count).is_none()
    }

    /// Whether it is more than a crate: something to walk about on.
    pub fn is_roomy(&self, senses: &Senses) -> bool {
        self.encloses || self.body.kind() == BodyKind::Kinematic || self.length(senses) > ROOMY
    }

    /// In the character's heights.
    fn length(&self, senses: &Senses) -> f32 {
        if self.body.shape_count() > FEW_SHAPES {
            return self.body.reach() / senses.height();
        }
        let bounds = self.bodies(senses.world).filter_map(|it| it.bounds(senses.origin)).reduce(Aabb::union);
        bounds.map_or(0.0, |it| (it.upper - it.lower).length() / senses.height())
    }

    /// The velocity, in m/s, of its point at `place`.
    pub fn velocity_at(&self, senses: &Senses, place: Vec2) -> Vec2 {
        if self.is_still { Vec2::ZERO } else { self.body.velocity_at(senses.origin + place) }
    }

    /// In radians a second.
    pub fn spin(&self) -> f32 {
        if self.is_still { 0.0 } else { self.body.angular_velocity() }
    }

    /// The velocity, in m/s, whose changes the character shares: that under its feet, or in the air that of the whole
    /// vessel. So a jump in a spinning ring flies straight.
    pub fn shared_velocity(&self, senses: &Senses, is_standing: bool) -> Vec2 {
        if is_standing || self.is_still {
            return self.velocity_at(senses, senses.foot());
        }
        let (own, mut momentum, mut mass) = (self.body.linear_velocity(), Vec2::ZERO, 0.0);
        for part in self.bodies(senses.world) {
            (momentum, mass) = (momentum + (part.linear_velocity() - own) * part.mass(), mass + part.mass());
        }
        Some(own + momentum * (1.0 / mass)).filter(|it| it.length() < 1e6).unwrap_or(own)
    }

    /// How far the step will take its point at `place`, in metres.
    pub fn motion_at(&self, senses: &Senses, place: Vec2) -> Vec2 {
        let turn = (self.spin() * senses.dt).clamp(-1.0, 1.0);
        let arm = senses.origin + place - self.body.center_of_mass();
        self.velocity_at(senses, place) * senses.dt - arm * (0.5 * turn * turn)
    }
}

impl<'a> Senses<'a> {
    pub fn is_vessel(&self, body: BodyId) -> bool {
        self.vessel.as_ref().is_some_and(|vessel| vessel.has(body))
    }

    pub fn is_enclosed(&self) -> bool {
        self.vessel.as_ref().is_some_and(|vessel| vessel.encloses)
    }

    /// The velocity, in m/s, of the vessel's point at `place`. Without a vessel it is zero.
    pub fn vessel_velocity(&self, place: Vec2) -> Vec2 {
        self.vessel.as_ref().map_or(Vec2::ZERO, |vessel| vessel.velocity_at(self, place))
    }

    /// The vessel of a character that has just been put here: the one around it, or else the one below it.
    pub fn find_vessel(&self) -> Option<Vessel<'a>> {
        let mut below = self.bodies_along(-self.up * SIGHT);
        if self.abilities.top_down {
            below.extend(self.bodies_along(self.up * SIGHT));
            return below.into_iter().filter_map(|id| Vessel::of(self, id)).find(|it| it.is_seen(self, ALL_AROUND));
        }
        let mut vessels: Vec<_> = below.into_iter().filter_map(|id| Vessel::of(self, id)).collect();
        let underfoot = self.bodies_along(-self.up * self.height());
        let is_ground = |it: &Vessel| underfoot.contains(&it.body.id()) && it.is_roomy(self);
        let best = vessels.iter().position(|it| it.encloses);
        let best = best.or_else(|| vessels.iter().position(|it| is_ground(it) || it.length(self) > VAST));
        let best = best.or_else(|| vessels.iter().position(|it| self.is_racing(it)))?;
        Some(vessels.swap_remove(best))
    }

    /// Whether a body is too fast to be taken for a loose part of what is around it.
    pub fn is_racing(&self, vessel: &Vessel) -> bool {
        (vessel.body.linear_velocity() - self.vessel_velocity(self.foot())).length() > RACING
    }

    /// The bodies that it would meet on a way from its centre, nearest first, as far as the first fixed one.
    pub fn bodies_along(&self, way: Vec2) -> Vec<BodyId> {
        let mut bodies = Vec::new();
        for hit in self.world.cast_ray_all(self.origin + self.center(), way, self.query()) {
            let Some(shape) = self.world.shape(hit.shape).ok().filter(|shape| self.meets(shape)) else { continue };
            match self.world.body(shape.body()).map(|body| self.kind_of(&body, &shape.geometry())) {
                Ok(Kind::Fixed) => break,
                Ok(Kind::Kinematic | Kind::Dynamic) if !bodies.contains(&shape.body()) => bodies.push(shape.body()),
                _ => {}
            }
        }
        bodies
    }
}
