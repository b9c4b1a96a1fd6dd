//! Brings out the bodies that new ground has buried. A terrain is hollow, so they would fall through it.

use super::lattice::{self, Edge};
use super::region::Region;
use super::terrain::Terrain;
use crate::limits::{MAX_LOCAL, MIN_EDGE};
use crate::{Aabb, BodyId, BodyKind, BodyRole, Filter, Geometry, Result, Rotation, Segment, ShapeId, Transform};
use crate::{Vec2, World, collision};
use std::collections::BTreeSet;

/// How deep a resting body may lie in the ground, in metres.
const SETTLING: f32 = 0.02;

/// `heap` and `old_ground` are in the terrain's frame, as is everything here.
pub fn dig_out(world: &mut World, terrain: &Terrain, heap: &Region, old_ground: &[Edge]) -> Result<()> {
    let Some([lower, upper]) = lattice::bounds(&heap.rings) else { return Ok(()) };
    let bounds = Aabb::new(lattice::metres(lower), lattice::metres(upper));
    let mut seen = BTreeSet::new();
    for id in terrain.shapes_near(world, bounds)? {
        let (site, body) = (Site { world, terrain, old_ground }, world.shape(id)?.body());
        if seen.contains(&body) || !site.is_loose(body)? {
            continue;
        }
        let Some(bodies) = site.joined_to(body, &mut seen)? else { continue };
        let Some(way) = site.way_out(&site.solids_of(&bodies)?, bounds)? else { continue };
        let way = world.body(terrain.body)?.world_vector(way);
        for body in bodies {
            let mut body = world.body_mut(body)?;
            let pose = body.transform();
            if (pose.position + way).is_valid() {
                body.set_transform(pose.position + way, pose.rotation);
                body.set_awake(true);
            }
        }
    }
    Ok(())
}

/// A shape that collides.
struct Solid {
    geometry: Geometry,
    pose: Transform,
    filter: Filter,
}

impl Solid {
    fn center(&self) -> Vec2 {
        self.pose.transform_point(self.geometry.mass_data(1.0).center)
    }

    fn moved(&self, way: Vec2) -> Transform {
        Transform::new(self.pose.translation + way, self.pose.rotation)
    }

    /// Whether it lies in a wall after a move. An edge is in the way from behind too.
    fn sinks_into(&self, wall: &Self, way: Vec2) -> bool {
        let outline = match wall.geometry {
            Geometry::ChainSegment(edge) => edge.segment().into(),
            other => other,
        };
        let contact = collision::manifold(outline, wall.pose, self.geometry, self.moved(way));
        contact.is_some_and(|contact| contact.points().iter().any(|point| point.separation < -SETTLING))
    }

    /// How far it reaches from `from` along a unit vector.
    fn reach(&self, from: Vec2, direction: Vec2) -> f32 {
        let to_x = |point: Vec2| Vec2::new(point.dot(direction), direction.cross(point));
        let rotation = Rotation::from_direction(to_x(self.pose.rotation.x_axis())).unwrap_or_default();
        self.geometry.bounds(Transform::new(to_x(self.pose.translation - from), rotation)).upper.x
    }
}

struct Site<'a> {
    world: &'a World,
    terrain: &'a Terrain,
    old_ground: &'a [Edge],
}

impl Site<'_> {
    fn is_loose(&self, id: BodyId) -> Result<bool> {
        let body = self.world.body(id)?;
        Ok(id != self.terrain.body && (body.kind() == BodyKind::Dynamic || body.role() == BodyRole::Character))
    }

    /// The bodies that must move with this one, or `None` if a joint holds them where they are.
    fn joined_to(&self, body: BodyId, seen: &mut BTreeSet<BodyId>) -> Result<Option<Vec<BodyId>>> {
        let (mut bodies, mut pending, mut is_free) = (Vec::new(), vec![body], true);
        while let Some(next) = pending.pop() {
            if !self.is_loose(next)? {
                is_free = false;
            } else if seen.insert(next) {
                bodies.push(next);
                for id in self.world.body(next)?.joints() {
                    let joint = self.world.joint(id)?;
                    pending.extend([joint.body_a(), joint.body_b()]);
                }
            }
        }
        Ok(is_free.then_some(bodies))
    }

    fn solid(&self, id: ShapeId) -> Result<Option<Solid>> {
        let (shape, frame) = (self.world.shape(id)?, self.world.body(self.terrain.body)?.transform());
        let pose = self.world.body(shape.body())?.transform();
        let pose =
            Transform::new(frame.inverse_transform_point(pose.position), frame.rotation.inverse() * pose.rotation);
        let is_in_range = pose.translation.x.abs().max(pose.translation.y.abs()) <= 2.0 * MAX_LOCAL;
        Ok((is_in_range && !shape.is_sensor()).then(|| Solid {
            geometry: shape.geometry(),
            pose,
            filter: shape.filter(),
        }))
    }

    /// The shapes that the terrain stops.
    fn solids_of(&self, bodies: &[BodyId]) -> Result<Vec<Solid>> {
        let mut solids = Vec::new();
        for &body in bodies {
            for id in self.world.body(body)?.shapes() {
                solids.extend(self.solid(id)?.filter(|solid| solid.filter.meets(self.terrain.def.collision_filter())));
            }
        }
        Ok(solids)
    }

    fn is_ground(&self, point: Vec2) -> Result<bool> {
        self.terrain.is_solid(self.world, self.world.body(self.terrain.body)?.world_point(point))
    }

    /// The shortest move that frees the shapes, if one of them lies in the heap.
    fn way_out(&self, solids: &[Solid], heap: Aabb) -> Result<Option<Vec2>> {
        let mut buried = None;
        for solid in solids {
            if buried.is_none() && heap.overlaps(solid.geometry.bounds(solid.pose)) && self.is_buried(solid)? {
                buried = Some(solid);
            }
        }
        let Some(buried) = buried else { return Ok(None) };
        let (start, across_heap) = (buried.center(), 2.0 * heap.half_extents().length());

        // A body that is walled in goes up: below or beside the ground there may be nothing.
        let up = self.world.body(self.terrain.body)?.local_vector(-self.world.gravity());
        let (mut range, mut through_ground) = (1.0, None);
        while range < 4.0 * MAX_LOCAL && (range < 4.0 * across_heap || through_ground.is_none()) {
            let mut ways = self.ways_to_surfaces(solids, start, range)?;
            ways.sort_by(|a, b| a.length().total_cmp(&b.length()));
            for way in ways {
                let is_barred = self.is_barred(buried, way)?;
                let is_worth_it =
                    !is_barred || (through_ground.is_none() && way.dot(up) >= 0.5 * way.length() * up.length());
                if !is_worth_it || !self.has_room(solids, way)? {
                    continue;
                }
                if !is_barred {
                    return Ok(Some(way));
                }
                through_ground = Some(way);
            }
            range *= 2.0;
        }
        Ok(through_ground)
    }

    /// Moves of up to `range` that set the shapes down on one of the terrain's edges.
    fn ways_to_surfaces(&self, solids: &[Solid], start: Vec2, range: f32) -> Result<Vec<Vec2>> {
        let mut ways = Vec::new();
        for id in self.terrain.shapes_near(self.world, Aabb::new(start, start).widened(range))? {
            let shape = self.world.shape(id)?;
            let (true, Geometry::ChainSegment(edge)) = (shape.body() == self.terrain.body, shape.geometry()) else {
                continue;
            };
            let (a, b) = (edge.segment().a(), edge.segment().b());
            let inward = (b - a).normalize_or_zero().perp();
            let depth = solids.iter().map(|solid| solid.reach(start, inward)).fold(0.0, f32::max) + MIN_EDGE;
            let nearest = ((start - a).dot(b - a) / (b - a).dot(b - a)).clamp(0.0, 1.0);
            // Beside a corner there may be no room.
            ways.extend([nearest, 0.5].map(|part| a.lerp(b, part) - inward * depth - start));
        }
        ways.retain(|way| way.length() <= range);
        Ok(ways)
    }

    /// The shapes near a box that would stop `solid`, and that nothing pushes aside.
    fn walls_near(&self, solid: &Solid, bounds: Aabb) -> Result<Vec<(BodyId, Solid)>> {
        let mut walls = Vec::new();
        for id in self.terrain.shapes_near(self.world, bounds)? {
            let shape = self.world.shape(id)?;
            let body = shape.body();
            if !self.is_loose(body)? && (body == self.terrain.body || shape.one_way().is_none()) {
                walls.extend(self.solid(id)?.filter(|wall| wall.filter.meets(solid.filter)).map(|wall| (body, wall)));
            }
        }
        Ok(walls)
    }

    /// Whether the move leads through what was ground or a wall before.
    fn is_barred(&self, solid: &Solid, way: Vec2) -> Result<bool> {
        let (start, end) = (solid.center(), solid.center() + way);
        let Ok(path) = Segment::new(start, end) else { return Ok(false) };
        let enters = |[a, b]: [Vec2; 2]| {
            let is_between = (way.cross(a - start) >= 0.0) != (way.cross(b - start) >= 0.0);
            is_between && (b - a).cross(start - a) <= 0.0 && (b - a).cross(end - a) > 0.0
        };
        let bars = |wall: &Solid| match wall.geometry {
            Geometry::ChainSegment(edge) => {
                enters([edge.segment().a(), edge.segment().b()].map(|it| wall.pose.transform_point(it)))
            }
            other => collision::distance(other, wall.pose, path, Transform::IDENTITY).distance <= 0.0,
        };
        let walls = self.walls_near(solid, Geometry::from(path).bounds(Transform::IDENTITY))?;
        Ok(self.old_ground.iter().any(|edge| enters(edge.map(lattice::metres)))
            || walls.iter().any(|(_, wall)| bars(wall)))
    }

    fn is_buried(&self, solid: &Solid) -> Result<bool> {
        let walls = self.walls_near(solid, solid.geometry.bounds(solid.pose))?;
        let is_cut = walls.iter().any(|(body, wall)| *body == self.terrain.body && solid.sinks_into(wall, Vec2::ZERO));
        Ok(is_cut || self.is_ground(solid.center())?)
    }

    fn has_room(&self, solids: &[Solid], way: Vec2) -> Result<bool> {
        for solid in solids {
            let walls = self.walls_near(solid, solid.geometry.bounds(solid.moved(way)))?;
            if walls.iter().any(|(_, wall)| solid.sinks_into(wall, way)) || self.is_ground(solid.center() + way)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
