//! What a character finds around it: which shapes block it, and which of those it can stand on.
//! Places are in metres from where it starts its move, and velocities are as seen from its vessel.

use super::blocker::{Blocker, Kind, SKIN, Sides};
use super::contact::{self, Contact, clip};
use super::def::{Abilities, check_capsule};
use super::obstacle::Obstacle;
use super::{handle::Character, movement::Touch, vessel::Vessel};
use crate::{
    Aabb, Body, BodyId, BodyKind, BodyRole, Capsule, Cast, Geometry, Position, QueryFilter, Result, Shape, ShapeId,
    Transform, Vec2, World, WorldTransform, collision,
};
use std::ops::ControlFlow;

/// A shape within this gap is touched.
const TOUCHING: f32 = SKIN + 0.001;
/// How far off, in metres, it sees a moving body coming.
pub const LOOKOUT: f32 = 1.0;
/// How far beyond its way, in metres, it takes in fixed shapes, so that small corrections need no second look.
const LEEWAY: f32 = 0.05;
/// In metres. With less, it is in a crowd.
const ELBOW_ROOM: f32 = 0.05;
/// A dynamic body that reaches less than this share of the character's radius from its centre is debris.
const DEBRIS: f32 = 0.6;
/// A body that is slower than this as seen from the vessel, in m/s, rests in it. At 10 km/s, rounding is 1 mm/s.
pub const RESTING: f32 = 5e-3;

/// Whether a blocker stops a move, from its kind, whether it is moving, and its body.
pub type BlockerFilter<'a> = &'a dyn Fn(Kind, bool, BodyId) -> bool;

pub struct Senses<'a> {
    pub world: &'a World,
    pub abilities: Abilities,
    pub origin: Position,
    pub up: Vec2,
    pub dt: f32,
    /// Turned as the body is.
    pub capsule: Capsule,
    /// The point that it stands with, in its body's coordinates.
    pub local_foot: Vec2,
    pub vessel: Option<Vessel<'a>>,
    /// By how much the vessel's velocity has changed since the last move, in m/s, if it was aboard then.
    pub vessel_change: Option<Vec2>,
    /// How far the vessel went beyond what the last move expected, in metres.
    pub slip: Vec2,
    /// The velocity that carries it within the vessel, in m/s: that of its ground, or of what it jumped off.
    pub drift: Vec2,
    /// In the order of their shapes' ids.
    pub blockers: Vec<Blocker>,
    /// While this is set, other characters are not sensed, except as ground.
    pub is_squeezing: bool,
    /// If this is set before it looks around, those who stand on its head are not sensed. They come along.
    pub carries_riders: bool,
    /// The blockers are all that there are for a character in the first box, and all but fixed ones in the second.
    covered: Option<(Aabb, Aabb)>,
    own: Shape<&'a World>,
    /// The bodies that a joint keeps it from colliding with.
    excused: Vec<BodyId>,
    /// The platforms that it is dropping through.
    dropping: Vec<ShapeId>,
}

impl<'a> Senses<'a> {
    pub fn capsule_of(world: &World, character: &Character) -> Result<Capsule> {
        let Geometry::Capsule(capsule) = world.shape(character.shape)?.geometry() else {
            return Err(invalid!("the character's shape is no longer a capsule"));
        };
        check_capsule(capsule).map(|()| capsule)
    }

    pub fn new(world: &'a World, character: &Character, capsule: Capsule, dt: f32) -> Result<Self> {
        check_capsule(capsule)?;
        let body = world.body(character.body)?;
        let mut excused = Vec::new();
        for id in body.joints() {
            let joint = world.joint(id)?;
            if !joint.collide_connected() {
                excused.extend_from_slice(&[joint.body_a(), joint.body_b()]);
            }
        }
        let rotation = body.rotation();
        let lower_end = if capsule.a().y < capsule.b().y { capsule.a() } else { capsule.b() };
        Ok(Self {
            world,
            abilities: character.abilities,
            origin: body.position(),
            up: rotation.y_axis(),
            dt,
            capsule: Capsule::new(rotation * capsule.a(), rotation * capsule.b(), capsule.radius())?,
            local_foot: if character.abilities.top_down { Vec2::ZERO } else { lower_end },
            vessel: None,
            vessel_change: None,
            slip: Vec2::ZERO,
            drift: Vec2::ZERO,
            blockers: Vec::new(),
            is_squeezing: false,
            carries_riders: false,
            dropping: body.dropping_through(),
            covered: None,
            own: world.shape(character.shape)?,
            excused,
        })
    }

    /// The part of `vector` that leads neither up nor down.
    pub fn sideways(&self, vector: Vec2) -> Vec2 {
        self.up.perp() * self.up.perp().dot(vector)
    }

    pub fn is_walkable(&self, normal: Vec2) -> bool {
        !self.abilities.top_down && normal.dot(self.up) >= self.abilities.min_ground_cos
    }

    /// Queries know nothing of groups, so filters are compared afterwards.
    pub fn query(&self) -> QueryFilter {
        QueryFilter::new().category(u64::MAX).exclude_body(self.own.body())
    }

    /// Makes sure that the blockers include all that a character could touch on this way, and returns its box.
    pub fn look_along(&mut self, at: Vec2, motion: Vec2) -> Aabb {
        let way = Aabb::new(at, at).union(Aabb::new(at + motion, at + motion)).widened(TOUCHING);
        let holds_way = |area: &Aabb| area.contains(way.lower) && area.contains(way.upper);
        let grown = |area: Option<Aabb>, margin| {
            area.filter(holds_way).unwrap_or(way.union(area.unwrap_or(way)).widened(margin))
        };
        let (near, far) = self.covered.unzip();
        let covered = (grown(near, LEEWAY), grown(far, LOOKOUT));
        if self.covered == Some(covered) {
            return way;
        }
        let own = Geometry::from(self.capsule).bounds(Transform::IDENTITY);
        let fixed = self.query().exclude_kind(BodyKind::Kinematic).exclude_kind(BodyKind::Dynamic);
        let mut shapes = Vec::with_capacity(16);
        for (area, filter) in [(covered.0, fixed), (covered.1, self.query().exclude_kind(BodyKind::Fixed))] {
            let area = Aabb::new(area.lower + own.lower, area.upper + own.upper);
            self.world.overlap_aabb(self.origin, area, filter, |id| {
                shapes.push(id);
                ControlFlow::Continue(())
            });
        }
        shapes.sort_unstable();
        self.blockers.clear();
        self.blockers.reserve(shapes.len());
        shapes.into_iter().for_each(|id| _ = self.add_blocker(id));
        if self.carries_riders {
            self.overlook_riders();
        }
        self.covered = Some(covered);
        way
    }

    /// After a change of vessel, which decides what counts as moving.
    pub fn look_anew(&mut self) {
        self.covered = None;
    }

    fn add_blocker(&mut self, id: ShapeId) -> Option<()> {
        let shape = self.world.shape(id).ok().filter(|shape| self.meets(shape))?;
        let (body, geometry) = (self.world.body(shape.body()).ok()?, shape.geometry());
        let (mut pose, kind) = (body.transform(), self.kind_of(&body, &geometry));
        if self.slip != Vec2::ZERO && self.velocity_of_fellow(&body).is_some() {
            pose.position += self.slip;
        }
        let sides = match (shape.one_way(), geometry) {
            (Some(side), _) => Sides::OneWay { solid_side: pose.rotation * side },
            (None, Geometry::ChainSegment(link)) => {
                let (a, b) = (link.segment().a(), link.segment().b());
                let (front, center) = (pose.rotation * (a - b).perp().normalize_or_zero(), self.center());
                Sides::Chain { front, offset: front.dot(pose.transform_point(a) - self.origin - center) }
            }
            _ if kind == Kind::Character => {
                Sides::Character { tie_break: self.up.perp() * if self.own.body() < body.id() { 1.0 } else { -1.0 } }
            }
            _ => Sides::All,
        };
        let (velocity, is_moving) = self.motion_of(&body, kind);
        let obstacle = Obstacle::new(&geometry, pose, self.capsule, self.origin);
        if shape.has_pre_solve() || self.own.has_pre_solve() {
            let near = obstacle.nearest(Vec2::ZERO);
            if self.world.ask_pre_solve(id, self.own.id(), self.origin + near.point, near.normal) == Ok(false) {
                return None;
            }
        }
        let blocker = Blocker { shape: id, body: body.id(), kind, is_moving, sides, obstacle };
        if kind == Kind::Character && is_moving && blocker.obstacle.nearest(Vec2::ZERO).gap > SKIN / 2.0 {
            let ahead = WorldTransform::new(pose.position + velocity * self.dt, pose.rotation);
            let obstacle = Obstacle::new(&geometry, ahead, self.capsule, self.origin);
            self.blockers.push(Blocker { kind: Kind::Claim, obstacle, ..blocker });
        }
        self.blockers.push(blocker);
        Some(())
    }

    /// A body's velocity, in m/s, and whether it moves or turns at all.
    fn motion_of(&self, body: &Body<&World>, kind: Kind) -> (Vec2, bool) {
        let Some(vessel) = &self.vessel else {
            let velocity = if kind == Kind::Fixed { Vec2::ZERO } else { body.linear_velocity() };
            return (velocity, kind != Kind::Fixed && (velocity != Vec2::ZERO || body.angular_velocity() != 0.0));
        };
        if kind == Kind::Fixed || body.id() == vessel.body.id() {
            return (Vec2::ZERO, kind == Kind::Fixed && !vessel.is_still);
        }
        if let Some(velocity) = self.velocity_of_fellow(body) {
            return (velocity, velocity.length() > RESTING);
        }
        let velocity = body.linear_velocity() - vessel.velocity_at(self, body.center_of_mass() - self.origin);
        (velocity, velocity.length() + (body.angular_velocity() - vessel.spin()).abs() * self.height() > RESTING)
    }

    /// The velocity of another character in the same vessel. Its body's may be from before the vessel's last change.
    fn velocity_of_fellow(&self, body: &Body<&World>) -> Option<Vec2> {
        let vessel = self.vessel.as_ref().filter(|_| body.role() == BodyRole::Character)?;
        let state = body.character_state();
        match state.is_settled {
            true => state.vessel.is_some_and(|id| vessel.has(id)).then_some(state.own_velocity),
            false => (state.carried == Vec2::ZERO).then_some(Vec2::ZERO),
        }
    }

    fn overlook_riders(&mut self) {
        let is_rider = |it: &&Blocker| {
            let near = it.obstacle.nearest(Vec2::ZERO);
            near.gap < TOUCHING && self.is_walkable(-near.normal)
        };
        let riders: Vec<_> = self.characters().filter(is_rider).map(|it| it.shape).collect();
        if !riders.is_empty() && !self.is_in_crowd(Vec2::ZERO) {
            self.blockers.retain(|it| !riders.contains(&it.shape));
        }
    }

    /// Whether another character is right beside it. A crowd does not move as one, and would shake if it were carried.
    pub fn is_in_crowd(&self, at: Vec2) -> bool {
        let mut others = self.characters().map(|it| it.obstacle.nearest(at));
        others.any(|near| near.gap < ELBOW_ROOM && !self.is_walkable(near.normal) && !self.is_walkable(-near.normal))
    }

    fn characters(&self) -> impl Iterator<Item = &Blocker> {
        self.blockers.iter().filter(|it| it.kind == Kind::Character)
    }

    /// The middle of the capsule, from the character's origin.
    pub fn center(&self) -> Vec2 {
        self.capsule.a().lerp(self.capsule.b(), 0.5)
    }

    /// The point that it stands with, from the character's origin.
    pub fn foot(&self) -> Vec2 {
        self.up * self.local_foot.y - self.up.perp() * self.local_foot.x
    }

    /// In metres.
    pub fn height(&self) -> f32 {
        (self.capsule.b() - self.capsule.a()).length() + 2.0 * self.capsule.radius()
    }

    /// The same tests that the engine makes of two bodies' shapes.
    pub fn meets(&self, shape: &Shape<&World>) -> bool {
        self.own.filter().meets(shape.filter())
            && !self.excused.contains(&shape.body())
            && self.dropping.binary_search(&shape.id()).is_err()
            && self.world.ask_filter(self.own.id(), shape.id()) == Ok(true)
    }

    pub fn kind_of(&self, body: &Body<&World>, geometry: &Geometry) -> Kind {
        match body.kind() {
            BodyKind::Fixed => Kind::Fixed,
            BodyKind::Kinematic if body.role() == BodyRole::Character => Kind::Character,
            BodyKind::Kinematic => Kind::Kinematic,
            BodyKind::Dynamic if self.is_vessel(body.id()) => Kind::Kinematic,
            BodyKind::Dynamic => {
                let (bounds, small) = (geometry.bounds(Transform::IDENTITY), DEBRIS * self.capsule.radius());
                let size = bounds.upper - bounds.lower;
                // The inertia tells whether a small shape is part of something large.
                let is_small = size.x.max(size.y) < 2.0 * small && body.inertia() <= body.mass() * small * small;
                if is_small && body.soft_core().is_none() { Kind::Debris } else { Kind::Dynamic }
            }
        }
    }

    pub fn is_debris(&self, shape: ShapeId) -> bool {
        self.blockers.binary_search_by_key(&shape, |it| it.shape).is_ok_and(|i| self.blockers[i].kind == Kind::Debris)
    }

    fn squeezes_into(&self, kind: Kind) -> bool {
        self.is_squeezing && matches!(kind, Kind::Character | Kind::Claim)
    }

    /// What a character at `at` touches, nearest first.
    pub fn contacts(&mut self, at: Vec2) -> Vec<Contact> {
        let near = self.look_along(at, Vec2::ZERO);
        let touched = |blocker: &Blocker| {
            let it = blocker.nearest(at).filter(|nearest| nearest.gap < TOUCHING)?;
            let Blocker { shape, body, kind, is_moving, .. } = *blocker;
            let is_ground = kind != Kind::Claim && self.is_walkable(it.normal);
            let (point, normal, gap, is_corner) = (it.point, it.normal, it.gap, it.is_corner);
            let contact =
                Contact { shape, body, kind, is_moving, point, normal, gap, is_corner, is_ground, supports: false };
            (is_ground || !self.squeezes_into(kind)).then_some(contact)
        };
        let mut contacts: Vec<_> =
            self.blockers.iter().filter(|it| it.obstacle.bounds.overlaps(near)).filter_map(touched).collect();
        contact::sort(&mut contacts, |a, b| a.gap.total_cmp(&b.gap));

        // The corner of the next tile lies in the surface of this one, and is nothing to trip over.
        let is_level = |contact: &Contact| matches!(contact.kind, Kind::Fixed | Kind::Kinematic);
        for index in (0..contacts.len()).rev() {
            let corner = contacts[index];
            let hides = |other: &Contact| {
                let lies_in = (corner.point - other.point).dot(other.normal) < 1e-4;
                // A platform that crushes it is no part of the same surface.
                let is_alike = other.kind == Kind::Fixed || other.body == corner.body || other.gap > 0.0;
                is_level(other) && is_alike && !other.is_corner && other.gap < corner.gap + 1e-4 && lies_in
            };
            if corner.is_corner && is_level(&corner) && contacts.iter().any(hides) {
                contacts.remove(index);
            }
        }
        let Abilities { step_height, snap_distance, .. } = self.abilities;
        for contact in &mut contacts {
            contact.is_ground |= contact.is_corner && is_level(contact) && self.is_edge_of_step(contact, step_height);
            contact.supports = contact.is_ground;
        }
        // On its way down a drop that is higher than a step, the edge holds it until it is clear.
        if snap_distance > step_height && !contacts.iter().any(|contact| contact.supports) {
            for contact in &mut contacts {
                contact.supports =
                    contact.is_corner && is_level(contact) && self.is_edge_of_step(contact, snap_distance);
            }
        }
        self.find_wedge(&mut contacts);
        contacts
    }

    fn find_wedge(&self, contacts: &mut [Contact]) {
        if self.abilities.top_down || contacts.iter().any(|contact| contact.supports) {
            return;
        }
        // Only a claim can be walkable here.
        if clip(-self.up, contacts) == Vec2::ZERO || contacts.iter().any(|it| self.is_walkable(it.normal)) {
            contacts.iter_mut().for_each(|it| it.supports = it.normal.dot(self.up) > 0.0);
        }
    }

    /// The fraction of `motion` that the blockers which `count` leave free.
    pub fn free_fraction(&mut self, at: Vec2, motion: Vec2, counts: BlockerFilter) -> f32 {
        let way = self.look_along(at, motion);
        let near = self.blockers.iter().filter(|it| {
            it.obstacle.bounds.overlaps(way) && !self.squeezes_into(it.kind) && counts(it.kind, it.is_moving, it.body)
        });
        near.filter_map(|blocker| blocker.cast(at, motion)).fold(1.0, |free, (fraction, _)| free.min(fraction))
    }

    /// The velocity, in m/s, of the point of a body that is at `place`.
    pub fn velocity_at(&self, body: BodyId, place: Vec2) -> Vec2 {
        let (Ok(body), point) = (self.world.body(body), self.origin + place) else { return Vec2::ZERO };
        let vessel = self.vessel.as_ref().filter(|it| !it.is_still).map(|it| &it.body);
        let velocity = if self.vessel.as_ref().is_some_and(|it| it.body.id() == body.id()) {
            Vec2::ZERO
        } else if self.is_pushed_by_others(&body) {
            // Its velocity holds their pushes, which come to nothing if it is jammed. Its last step tells more.
            let came = |it: &Body<&World>| point - it.interpolated(0.0).transform_point(it.local_point(point));
            (came(&body) - vessel.map_or(Vec2::ZERO, came)) * (1.0 / self.dt)
        } else {
            self.velocity_of_fellow(&body).unwrap_or_else(|| body.velocity_at(point) - self.vessel_velocity(place))
        };
        // One that has blown up must not take the character with it.
        if velocity.length() < 1e6 { velocity } else { Vec2::ZERO }
    }

    /// A body's spin, in radians a second, measured as [`Self::velocity_at`] measures.
    pub fn spin_of(&self, body: &Body<&World>) -> f32 {
        let spin = match self.is_pushed_by_others(body) {
            true => (body.interpolated(0.0).rotation.inverse() * body.rotation()).radians() / self.dt,
            false => body.angular_velocity(),
        };
        spin - self.vessel.as_ref().map_or(0.0, Vessel::spin)
    }

    fn is_pushed_by_others(&self, body: &Body<&World>) -> bool {
        let is_other =
            |id| id != self.own.body() && self.world.body(id).is_ok_and(|it| it.role() == BodyRole::Character);
        self.dt > 0.0
            && body.kind() == BodyKind::Dynamic
            && !self.is_vessel(body.id())
            && body.contacts().iter().any(|it| is_other(it.a.body) || is_other(it.b.body))
    }

    /// How fast, in m/s, the platforms that it is dropping through go down.
    pub fn sinking_of_drop(&self) -> f32 {
        let platforms = self.dropping.iter().filter_map(|&id| Some(self.world.shape(id).ok()?.body()));
        platforms.map(|body| (self.drift - self.velocity_at(body, Vec2::ZERO)).dot(self.up)).fold(0.0, f32::max)
    }

    pub fn touch(&self, contact: &Contact) -> Option<Touch> {
        let (shape, normal) = (self.world.shape(contact.shape).ok()?, contact.normal);
        let belt = normal.perp() * shape.material().tangent_speed;
        let velocity = self.velocity_at(contact.body, contact.point) - self.drift - belt;
        Some(Touch { shape: shape.tagged(), point: self.origin + contact.point, normal, velocity })
    }

    /// A round foot meets the edge of a step at a steep angle. It is ground if there is ground on top, and within
    /// `height` metres below.
    fn is_edge_of_step(&self, edge: &Contact, height: f32) -> bool {
        const ASIDE: f32 = 0.01;
        if edge.is_ground || self.abilities.top_down || height == 0.0 || edge.normal.dot(self.up) < 0.05 {
            return false;
        }
        // Nothing here depends on how far round the edge it is, or it could climb half-way and fall back for ever.
        let (outward, radius) = (self.sideways(edge.normal).normalize_or_zero(), self.capsule.radius());
        let is_low = |out: f32| self.finds_ground(edge.point + outward * out + self.up * ASIDE, height + 1.5 * ASIDE);
        self.finds_ground(edge.point - outward * ASIDE + self.up * (3.0 * ASIDE), 6.0 * ASIDE)
            && [ASIDE, radius / 2.0, radius].into_iter().any(is_low)
    }

    fn finds_ground(&self, from: Vec2, depth: f32) -> bool {
        let mut first = (f32::MAX, false);
        self.world.cast_ray(self.origin + from, self.up * -depth, self.query(), |hit| {
            let holds = |shape: Shape<&World>| {
                let solid_side = shape.one_way().zip(self.world.body(shape.body()).ok());
                self.meets(&shape)
                    && solid_side.is_none_or(|(side, body)| {
                        collision::one_way_holds(body.world_vector(side), hit.normal, 0.0, 0.0)
                    })
            };
            let found = (hit.fraction, self.is_walkable(hit.normal));
            if found < first && self.world.shape(hit.shape).is_ok_and(holds) {
                first = found;
            }
            Cast::Continue
        });
        first.1
    }
}
