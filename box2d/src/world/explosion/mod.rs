//! Explosions, and what they strike.

mod cover;
mod front;

use crate::base::check::{self, DISTANCE, FINITE};
use crate::base::{BodyId, BodyKind, OrPanic, Position, RawId, Result, ShapeId, Vec2};
use crate::raw::{ShapeRow, c};
use crate::world::query::{QueryFilter, box_around};
use crate::world::{BodyRole, World, body::Body, shape::Shape};
use cover::Cover;
use front::{Blast, Target};
use std::{collections::BTreeMap, ops::ControlFlow};

/// Of a body with more shapes than this, only those near the blast are measured.
const MOST_SHAPES: i32 = 256;

/// A blast that pushes dynamic bodies and characters away from a point. Set it off with [`World::explode`].
///
/// # Examples
/// ```
/// # use box2d::*;
/// # let mut world = World::new(&WorldDef::new())?;
/// let beside = BodyDef::dynamic().position(Position::new(2.0, 0.0));
/// let block = world.spawn(&beside, &ShapeDef::new().density(2.0), Polygon::from_half_extents(0.5, 0.5)?)?;
/// world.explode(&Explosion::new(Position::ORIGIN, 5.0, 6.0));
/// // The block's 1 m face takes 6 N·s, and its mass is 2 kg.
/// assert!((world.body(block)?.linear_velocity().x - 3.0).abs() < 1e-3);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Explosion {
    center: Position,
    radius: f32,
    impulse_per_length: f32,
    falloff: f32,
    mask: u64,
    blockers: Option<QueryFilter>,
}

impl Explosion {
    /// Defines a blast that strikes every dynamic body and character within `radius` metres of `center`.
    ///
    /// Each body gets an impulse of `impulse_per_length` N·s for each metre of its width as seen from the centre, up to
    /// the width of the blast itself. Sensors do not count. A negative impulse pulls inwards.
    ///
    /// With [upstream's step](crate::WorldDef::upstream_step), each shape of a dynamic body is struck as if it were
    /// alone, sensors too, and characters are not struck.
    #[doc(alias = "b2DefaultExplosionDef")]
    pub fn new(center: Position, radius: f32, impulse_per_length: f32) -> Self {
        Self { center, radius, impulse_per_length, falloff: 0.0, mask: c::B2_DEFAULT_MASK_BITS, blockers: None }
    }

    options! {
        /// The distance past the radius over which the impulse fades to nothing, in metres: 0 by default.
        falloff(f32);
        /// The categories of shapes that the blast strikes: all by default.
        mask(u64);
        /// The shapes that shelter others from the blast: none by default.
        ///
        /// Eight rays are spread across each body, and it takes an eighth of its impulse for each one that arrives,
        /// in the middle of the part that they reach. Chains and one-way platforms block from their solid side only.
        /// A blast on or inside a blocker comes out at the nearest open side, if one is within its reach. So if dynamic
        /// bodies block, [leave out](QueryFilter::exclude_body) the bomb itself.
        blocked_by(blockers: QueryFilter) => blockers = Some(blockers);
    }

    pub(crate) fn checked(&self) -> Result<c::b2ExplosionDef> {
        Ok(c::b2ExplosionDef {
            maskBits: self.mask,
            position: check::point("center", self.center)?.raw(),
            radius: DISTANCE.check("radius", self.radius)?,
            falloff: DISTANCE.check("falloff", self.falloff)?,
            impulsePerLength: FINITE.check("impulse_per_length", self.impulse_per_length)?,
        })
    }
}

wire!(Explosion { center, radius, impulse_per_length, falloff, mask, blockers });

/// A shape that an explosion struck, from [`World::explode`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ExplosionHit {
    /// The shape that was struck.
    pub shape: ShapeId,
    /// The world position at which the impulse acted on the shape's body.
    pub point: Position,
    /// The shape's share of its body's impulse, in N·s.
    pub impulse: Vec2,
}

impl World {
    /// Applies an explosion's impulses at once, wakes the bodies that it strikes, and returns the shapes that were
    /// struck, in the order of their ids. A character takes its impulse in its next move.
    ///
    /// # Panics
    /// If the explosion's centre or impulse is not finite, or its radius or falloff is not from 0 to
    /// [`MAX_CAST`](crate::limits::MAX_CAST).
    ///
    /// # Examples
    /// ```
    /// # use box2d::*;
    /// # let mut world = World::new(&WorldDef::new())?;
    /// world.spawn(&BodyDef::fixed(), &ShapeDef::new(), Segment::new([1.0, -5.0], [1.0, 5.0])?)?;
    /// world.spawn(&BodyDef::dynamic(), &ShapeDef::new(), Circle::at([2.0, 0.0], 0.5)?)?;
    /// let exposed = world.spawn(&BodyDef::dynamic(), &ShapeDef::new(), Circle::at([-2.0, 0.0], 0.5)?)?;
    ///
    /// let walls = QueryFilter::new().only_kind(BodyKind::Fixed);
    /// let hits = world.explode(&Explosion::new(Position::ORIGIN, 5.0, 6.0).blocked_by(walls));
    /// assert_eq!((hits.len(), world.shape(hits[0].shape)?.body()), (1, exposed));
    /// assert!((hits[0].impulse.x + 6.0).abs() < 1e-4);
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias = "b2World_Explode")]
    #[track_caller]
    pub fn explode(&mut self, explosion: &Explosion) -> Vec<ExplosionHit> {
        let _call = log!(self, world::explode(*explosion));
        let checked = explosion.checked().or_panic();
        self.bring_joined_parts();
        let (center, reach) = (Position::from_raw(checked.position), checked.radius + checked.falloff);
        let cover = explosion.blockers.map(|blockers| Cover::new(self, blockers, center, reach));
        let is_upstream = self.is_upstream_step();
        let half_width = if is_upstream { f32::INFINITY } else { reach };
        let mut blast = Blast { explosion, center, half_width, cover, hits: Vec::new() };
        let near = self.shapes_near(center, reach, explosion.mask);
        if is_upstream {
            self.strike_shapes(&mut blast, &near);
        } else {
            self.strike_bodies(&mut blast, &near);
        }
        let mut hits = blast.hits;
        self.weigh_soft_hits(&mut hits, center);
        hits.sort_unstable_by_key(|hit| hit.shape);
        if is_upstream && explosion.blockers.is_none() {
            // Only the engine's own order and rounding give its bits.
            self.engine.explode(&checked);
        } else {
            hits.iter().for_each(|hit| self.apply_hit(hit));
        }
        hits
    }

    /// The shapes that a blast may reach, body by body.
    fn shapes_near(&self, center: Position, reach: f32, mask: u64) -> Vec<(BodyId, ShapeId)> {
        let mut near = Vec::new();
        self.engine.overlap_movable(center, box_around(reach), mask, &mut |shape| {
            near.push((self.state.shapes[shape.index()].body(), self.state.shape_id(shape)));
            ControlFlow::Continue(())
        });
        near.sort_unstable();
        near
    }

    /// Upstream's rule.
    fn strike_shapes(&self, blast: &mut Blast, near: &[(BodyId, ShapeId)]) {
        for &(body, shape) in near {
            let body = Body { world: self, id: body };
            if body.kind() == BodyKind::Dynamic {
                blast.strike(&body, &mut [Target::new(Shape { world: self, id: shape }, blast.center)]);
            }
        }
    }

    fn strike_bodies(&self, blast: &mut Blast, near: &[(BodyId, ShapeId)]) {
        let (center, &Explosion { radius, falloff, mask, .. }) = (blast.center, blast.explosion);
        let target = |id: ShapeId| {
            let is_solid = !self.state.shapes[id.0.index()].has(ShapeRow::SENSOR);
            is_solid.then(|| Target::new(Shape { world: self, id }, center))
        };
        let mut targets = Vec::new();
        for shapes in near.chunk_by(|a, b| a.0 == b.0) {
            let body = Body { world: self, id: shapes[0].0 };
            if body.kind() != BodyKind::Dynamic && body.role() != BodyRole::Character {
                continue;
            }
            targets.clear();
            if (2..=MOST_SHAPES).contains(&body.reader().shape_count()) {
                let counts = |&id: &ShapeId| self.engine.read(id).filter().category & mask != 0;
                targets.extend(body.shape_ids().filter(counts).filter_map(target));
            } else {
                // What else the search found depends on the place.
                let found = shapes.iter().filter_map(|&(_, id)| target(id));
                targets.extend(found.filter(|it| it.distance <= radius + falloff));
            }
            blast.strike(&body, &mut targets);
        }
    }

    /// Each edge of a soft body was struck by itself. Its round ends lie within its neighbours, and the far side of a skin
    /// is sheltered by the near side.
    fn weigh_soft_hits(&self, hits: &mut Vec<ExplosionHit>, center: Position) {
        let (state, mut holds_blast) = (&self.state, BTreeMap::new());
        let ends = |point: usize| {
            [point, state.soft_points[point].next as usize].map(|end| state.bodies[end].pose().position - center)
        };
        hits.retain_mut(|hit| {
            let body = state.shapes[hit.shape.0.index()].body();
            let Some(row) = state.soft_row(body).filter(|_| state.soft_points[body.0.index()].is_point()) else {
                return true;
            };
            let [a, b] = ends(body.0.index());
            let facing = hit.impulse.normalize_or_zero().cross(a - b) * row.area.signum();
            let width = if state.soft_points[body.0.index()].is_open() { 0.0 } else { facing.abs() };
            hit.impulse *= width / (width + row.thickness);
            let crosses = |[a, b]: &[Vec2; 2]| (a.y > 0.0) != (b.y > 0.0) && a.cross(*b) * (b.y - a.y) > 0.0;
            let is_inside = || state.soft_tables().points_of(row).map(ends).filter(crosses).count() % 2 == 1;
            width > 0.0 && (row.core == 0 || facing > 0.0 || *holds_blast.entry(row.first).or_insert_with(is_inside))
        });
    }

    fn apply_hit(&mut self, hit: &ExplosionHit) {
        let body = self.state.shapes[hit.shape.0.index()].body();
        if self.engine.read(body).kind() == BodyKind::Dynamic {
            self.engine.write(body).apply_linear_impulse(hit.impulse, hit.point, true);
        } else {
            self.strike_character(body, hit.impulse);
        }
    }
}
