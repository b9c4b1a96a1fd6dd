//! What a character finds around it: which shapes block it, and which of those it can stand on.

use super::def::{Abilities, check_capsule};
use super::{Character, NAME, Touch};
use crate::body::{Body, BodyKind};
use crate::error::{Result, invalid};
use crate::geometry::{Capsule, Geometry};
use crate::id::{BodyId, ShapeId};
use crate::limits::MAX_CAST;
use crate::math::{Position, Transform, Vec2};
use crate::query::{Cast, MoverHit, QueryFilter};
use crate::{collision, material::Filter, shape::Shape, world::World};
use std::ops::ControlFlow;

/// The gap that a character keeps, in metres, so that the solver never has its body shove anything.
pub const SKIN: f32 = 0.01;
/// How deep the engine lets casts and planes sink in, in metres.
pub const SLOP: f32 = box2d_sys::B2_LINEAR_SLOP;
/// A shape within this gap is touched.
const TOUCHING: f32 = SKIN + 0.0025;
/// A character deeper than this in a one-way platform is on its way through.
const ONE_WAY_DEPTH: f32 = 0.02;
/// How far off, in metres, it sees a kinematic body coming.
const LOOKOUT: f32 = 1.0;

#[derive(Clone, Copy)]
pub struct Contact {
    pub touch: Touch,
    pub gap: f32,
    pub kind: BodyKind,
    pub is_ground: bool,
}

#[derive(Clone, Copy)]
pub struct Senses<'a> {
    pub world: &'a World,
    pub abilities: Abilities,
    pub up: Vec2,
    pub dt: f32,
    /// Turned as the body is.
    pub capsule: Capsule,
    /// A body to overlook.
    pub carrier: Option<BodyId>,
    probe: Capsule,
    /// A cast of this stops half a skin from a shape, so it passes over the seams of a floor a whole skin below.
    swept: Capsule,
    body: BodyId,
    filter: Filter,
    query: QueryFilter,
}

impl<'a> Senses<'a> {
    pub fn new(world: &'a World, character: &Character, dt: f32) -> Result<Self> {
        let (rotation, shape) = (world.body(character.body)?.rotation(), world.shape(character.shape)?);
        let Geometry::Capsule(capsule) = shape.geometry() else {
            return Err(invalid!("the character's shape is no longer a capsule"));
        };
        check_capsule(capsule)?;
        let widened = |by| Capsule::new(rotation * capsule.a(), rotation * capsule.b(), capsule.radius() + by);
        Ok(Self {
            world,
            abilities: character.abilities,
            up: rotation.y_axis(),
            dt,
            capsule: widened(0.0)?,
            carrier: None,
            probe: widened(TOUCHING)?,
            swept: widened(SKIN / 2.0 + SLOP)?,
            body: character.body,
            filter: shape.filter(),
            // Queries know nothing of groups, so filters are compared afterwards.
            query: QueryFilter::new().category(u64::MAX).exclude_body(character.body),
        })
    }

    /// The part of `vector` that leads neither up nor down.
    pub fn sideways(&self, vector: Vec2) -> Vec2 {
        self.up.perp() * self.up.perp().dot(vector)
    }

    pub fn is_walkable(&self, normal: Vec2) -> bool {
        normal.dot(self.up) >= self.abilities.min_ground_cos
    }

    /// What blocks a character at `at`, nearest first.
    pub fn contacts(&self, at: Position) -> Vec<Contact> {
        let mut hits = self.buried_in(at);
        self.world.collide_mover(at, self.probe, self.query, |hit| {
            hits.push(hit);
            ControlFlow::Continue(())
        });
        hits.sort_by(|a, b| b.depth.total_cmp(&a.depth).then(a.shape.cmp(&b.shape)));

        let mut contacts: Vec<Contact> = Vec::new();
        for MoverHit { shape, point, normal, depth } in hits {
            let gap = TOUCHING - depth;
            let Some((shape, body)) = self.blocker(shape, point, normal, gap) else { continue };
            // The corner of the next tile lies in the surface of this one, and is nothing to trip over.
            let hides = |nearer: &Contact| {
                nearer.kind != BodyKind::Dynamic && (point - nearer.touch.point).dot(nearer.touch.normal) < 5e-4
            };
            if contacts.iter().any(hides) {
                continue;
            }
            let velocity = body.velocity_at(point) - normal.perp() * shape.material().tangent_speed;
            let (touch, kind) = (Touch { shape: shape.tagged(), point, normal, velocity }, body.kind());
            let is_ground = self.is_walkable(normal) || (kind != BodyKind::Dynamic && self.is_edge_of_step(&touch));
            contacts.push(Contact { touch, gap, kind, is_ground });
        }
        contacts
    }

    /// The solid shapes that the capsule's axis is in, which a mover's query leaves out.
    fn buried_in(&self, at: Position) -> Vec<MoverHit> {
        let Ok(axis) = Capsule::new(self.capsule.a(), self.capsule.b(), 0.001) else { return Vec::new() };
        let way_out = |id| {
            let shape = self.world.shape(id).ok().filter(|shape| shape.one_way().is_none())?;
            let geometry = Some(shape.geometry()).filter(|it| !matches!(it, Geometry::ChainSegment(_)))?;
            let pose = self.world.body(shape.body()).ok()?.transform().relative_to(at);
            let manifold = collision::manifold(geometry, pose, self.capsule, Transform::IDENTITY)?;
            let deepest = manifold.points().iter().min_by(|a, b| a.separation.total_cmp(&b.separation))?;
            // A round shape centred right on the axis gives no direction.
            let normal = if manifold.normal().length() > 0.5 { manifold.normal() } else { -self.up.perp() };
            let gap = deepest.separation;
            Some(MoverHit {
                shape: id,
                point: at + (deepest.point - normal * (gap / 2.0)),
                normal,
                depth: TOUCHING - gap,
            })
        };
        self.world.overlap_shape_all(at, axis, self.query).into_iter().filter_map(way_out).collect()
    }

    /// The nearby shapes on kinematic bodies that move: how far each goes in the step, and whether it is a character.
    pub fn moving_near(&self, at: Position) -> Vec<(ShapeId, Vec2, bool)> {
        let around = Geometry::from(self.capsule).bounds(Transform::IDENTITY).widened(LOOKOUT);
        let moving = |id| {
            let shape = self.world.shape(id).ok()?;
            let body = self.world.body(shape.body()).ok().filter(|body| body.kind() == BodyKind::Kinematic)?;
            let motion = body.velocity_at(shape.closest_point(at + around.center())) * self.dt;
            let counts = motion != Vec2::ZERO && motion.length() < MAX_CAST && self.carrier != Some(body.id());
            counts.then(|| (id, motion, body.name() == NAME))
        };
        let mut found: Vec<_> =
            self.world.overlap_aabb_all(at, around, self.query).into_iter().filter_map(moving).collect();
        found.sort_unstable_by_key(|&(id, ..)| id);
        found
    }

    /// The fraction of `motion` that is free. Shapes that it starts in are left to [`contacts`](Self::contacts).
    pub fn free_fraction(&self, at: Position, motion: Vec2) -> f32 {
        if motion.length() >= MAX_CAST {
            return 0.0;
        }
        let mut free = 1.0f32;
        self.world.cast_shape(at, self.swept, motion, self.query, |hit| {
            if hit.fraction == 0.0 || self.blocker(hit.shape, hit.point, hit.normal, 0.0).is_none() {
                return Cast::Continue;
            }
            free = free.min(hit.fraction);
            Cast::Clip
        });
        free
    }

    /// The shape and its body, if it blocks a character that is `gap` metres from `point` along `normal`.
    fn blocker(&self, id: ShapeId, point: Position, normal: Vec2, gap: f32) -> Option<(Shape<&World>, Body<&World>)> {
        let shape = self.world.shape(id).ok()?;
        let body = self.world.body(shape.body()).ok()?;
        if self.carrier == Some(body.id()) || !self.filter.meets(shape.filter()) {
            return None;
        }
        if let Geometry::ChainSegment(link) = shape.geometry() {
            let front = (link.segment().a() - link.segment().b()).perp();
            if body.world_vector(front).dot(normal) <= 0.0 {
                return None;
            }
        }
        if let Some(side) = shape.one_way() {
            let risen = body.velocity_at(point).dot(normal).max(0.0) * self.dt;
            let holds = body.world_vector(side).dot(normal) >= 0.5 && gap >= -(ONE_WAY_DEPTH + risen);
            if !holds || self.world.is_dropping(self.body, id) {
                return None;
            }
        }
        Some((shape, body))
    }

    /// A round foot meets the edge of a step at a steep angle. It is ground if there is ground on top and just below.
    fn is_edge_of_step(&self, touch: &Touch) -> bool {
        const ASIDE: f32 = 0.01;
        let height = self.abilities.step_height;
        if height == 0.0 || touch.normal.dot(self.up) < 0.05 {
            return false;
        }
        let outward = self.sideways(touch.normal);
        let aside = outward.normalize_or_zero() * ASIDE;
        let is_low = |offset: Vec2| self.finds_ground(touch.point + offset + self.up * ASIDE, height + 1.5 * ASIDE);
        self.finds_ground(touch.point - aside + self.up * (3.0 * ASIDE), 6.0 * ASIDE)
            && (is_low(aside) || is_low(outward * self.capsule.radius()))
    }

    fn finds_ground(&self, from: Position, depth: f32) -> bool {
        let mut first = (f32::MAX, false);
        self.world.cast_ray(from, self.up * -depth, self.query, |hit| {
            if self.blocker(hit.shape, hit.point, hit.normal, 0.0).is_some() {
                let walkable = self.is_walkable(hit.normal);
                if (hit.fraction, walkable) < first {
                    first = (hit.fraction, walkable);
                }
            }
            Cast::Continue
        });
        first.1
    }
}
