//! A shape grown by a character's capsule, so that the character is a point. Distances and casts are then exact.

use crate::limits::MAX_POLYGON_VERTICES;
use crate::{Aabb, Capsule, Geometry, Position, Vec2, WorldTransform};

/// One side of the grown shape, counter-clockwise. Its numbers are measured near the character, so they are as precise
/// on a floor of many kilometres as on a tile.
#[derive(Clone, Copy, Default)]
struct Side {
    start: Vec2,
    normal: Vec2,
    /// How far the side is along its normal, and where it begins and ends along itself.
    offset: f32,
    from: f32,
    to: f32,
    /// The corner of the shape that `start` comes from.
    corner: Vec2,
    /// The end of the capsule's axis that slides along this side, unless it is the axis that slides past `corner`.
    axis_end: Option<Vec2>,
}

/// The place on a shape that is nearest to a character.
#[derive(Clone, Copy)]
pub struct Nearest {
    /// Between the shape and the capsule, in metres. It is negative if they overlap.
    pub gap: f32,
    pub normal: Vec2,
    pub point: Vec2,
    /// Whether the normal turns as the character moves along.
    pub is_corner: bool,
}

/// All places are in metres from the origin that it was made with.
#[derive(Clone)]
pub struct Obstacle {
    sides: [Side; MAX_POLYGON_VERTICES + 2],
    count: usize,
    shape_radius: f32,
    capsule_radius: f32,
    /// Of the places at which the capsule would overlap the shape.
    pub bounds: Aabb,
}

impl Obstacle {
    /// `capsule` is turned as the character is.
    pub fn new(geometry: &Geometry, pose: WorldTransform, capsule: Capsule, origin: Position) -> Self {
        let (cos, sin) = (f64::from(pose.rotation.cos()), f64::from(pose.rotation.sin()));
        let place = |local: Vec2| {
            let (x, y) = (f64::from(local.x), f64::from(local.y));
            let (dx, dy) = (pose.position.x - origin.x, pose.position.y - origin.y);
            Position::new(dx + cos * x - sin * y, dy + sin * x + cos * y)
        };
        let corners: &[Vec2] = match geometry {
            Geometry::Circle(circle) => &[circle.center()],
            Geometry::Capsule(capsule) => &[capsule.a(), capsule.b()],
            Geometry::Segment(segment) => &[segment.a(), segment.b()],
            Geometry::ChainSegment(link) => &[link.segment().a(), link.segment().b()],
            Geometry::Polygon(polygon) => polygon.vertices(),
            #[allow(unreachable_patterns)]
            _ => unreachable!("a new kind of geometry needs its corners here"),
        };
        let (shape_radius, capsule_radius) = (geometry.radius(), capsule.radius());
        let mut grown =
            Self { sides: Default::default(), count: 0, shape_radius, capsule_radius, bounds: Aabb::default() };

        // Each edge is touched by one end of the axis. Where that changes, the axis itself makes a side.
        let axis = capsule.b() - capsule.a();
        let end_for = |edge: Vec2| {
            let facing = if edge.cross(axis) == 0.0 { edge.dot(axis) } else { edge.cross(axis) };
            if facing > 0.0 { capsule.b() } else { capsule.a() }
        };
        let edge = |i: usize| pose.rotation * (corners[(i + 1) % corners.len()] - corners[i]);
        let mut end = if corners.len() == 1 { capsule.b() } else { end_for(edge(corners.len() - 1)) };
        for (i, &corner) in corners.iter().enumerate() {
            let (here, next_end) = (place(corner), end_for(edge(i)));
            if next_end != end && grown.count + corners.len() - i < grown.sides.len() {
                grown.add_side(here, [here + -end, here + -next_end], None);
            }
            match corners.len() {
                1 => grown.add_side(here, [here + -next_end, here + -end], None),
                len => {
                    let next = place(corners[(i + 1) % len]);
                    grown.add_side(here, [here + -next_end, next + -next_end], Some(next_end));
                }
            }
            end = next_end;
        }
        let starts = grown.sides().iter().map(|side| Aabb::new(side.start, side.start));
        grown.bounds = starts.reduce(Aabb::union).unwrap_or_default().widened(shape_radius + capsule_radius);
        grown
    }

    fn add_side(&mut self, corner: Position, [start, end]: [Position; 2], axis_end: Option<Vec2>) {
        let (dx, dy) = (end.x - start.x, end.y - start.y);
        let length = (dx * dx + dy * dy).sqrt();
        let (x, y) = (dx / length, dy / length);
        self.sides[self.count] = Side {
            start: start - Position::ORIGIN,
            normal: Vec2::new(y as f32, -x as f32),
            offset: (y * start.x - x * start.y) as f32,
            from: (x * start.x + y * start.y) as f32,
            to: (x * end.x + y * end.y) as f32,
            corner: corner - Position::ORIGIN,
            axis_end,
        };
        self.count += 1;
    }

    fn sides(&self) -> &[Side] {
        &self.sides[..self.count]
    }

    pub fn nearest(&self, at: Vec2) -> Nearest {
        let mut outermost = (f32::MIN, &self.sides[0]);
        for side in self.sides() {
            let distance = side.normal.dot(at) - side.offset;
            if distance >= 0.0 && side.spans(at) {
                return self.on_side(side, at, distance);
            }
            outermost = if distance > outermost.0 { (distance, side) } else { outermost };
        }
        if outermost.0 < 0.0 {
            return self.on_side(outermost.1, at, outermost.0);
        }
        let by_distance =
            |a: &&Side, b: &&Side| (at - a.start).length_squared().total_cmp(&(at - b.start).length_squared());
        let side = self.sides().iter().min_by(by_distance).unwrap_or(outermost.1);
        let distance = (at - side.start).length();
        let normal = if distance > 1e-6 { (at - side.start) * (1.0 / distance) } else { side.normal };
        let gap = distance - self.shape_radius - self.capsule_radius;
        Nearest { gap, normal, point: side.corner + normal * self.shape_radius, is_corner: true }
    }

    /// Like [`nearest`](Self::nearest), but a character that is deep in it is told to leave along `direction`.
    pub fn nearest_towards(&self, at: Vec2, direction: Vec2) -> Nearest {
        let nearest = self.nearest(at);
        let is_deep = nearest.gap <= 1e-4 - self.shape_radius - self.capsule_radius;
        let facing = |a: &&Side, b: &&Side| a.normal.dot(direction).total_cmp(&b.normal.dot(direction));
        match self.sides().iter().max_by(facing).filter(|_| is_deep) {
            Some(side) => self.on_side(side, at, side.normal.dot(at) - side.offset),
            None => nearest,
        }
    }

    fn on_side(&self, side: &Side, at: Vec2, distance: f32) -> Nearest {
        let core = side.axis_end.map_or(side.corner, |end| at + end - side.normal * distance);
        let gap = distance - self.shape_radius - self.capsule_radius;
        Nearest { gap, normal: side.normal, point: core + side.normal * self.shape_radius, is_corner: false }
    }

    /// The fraction of `motion` after which a character that is farther off first comes within `gap` metres.
    pub fn cast(&self, at: Vec2, motion: Vec2, gap: f32) -> Option<f32> {
        let (radius, length) = (self.shape_radius + self.capsule_radius + gap, motion.length());
        let (heading, mut first) = (motion * (1.0 / length), f32::MAX);
        for side in self.sides() {
            let (room, approach) = (side.normal.dot(at) - side.offset - radius, -side.normal.dot(heading));
            // Rounding may put a start that is right at the gap a hair inside it.
            if approach > 0.0 && room > -1e-5 && side.spans(at + heading * (room.max(0.0) / approach)) {
                first = first.min(room.max(0.0) / approach);
            }
            let (ahead, aside) = (heading.dot(side.start - at), heading.cross(side.start - at));
            if ahead > 0.0 && aside.abs() < radius {
                first = first.min((ahead - (radius * radius - aside * aside).sqrt()).max(0.0));
            }
        }
        (first <= length).then(|| first / length)
    }
}

impl Side {
    fn spans(&self, at: Vec2) -> bool {
        (self.from..=self.to).contains(&self.normal.perp().dot(at))
    }
}
