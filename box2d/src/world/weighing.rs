//! Changes to one shape of a body that has many, which should not take time by all the others.

use crate::base::check::{DERIVED_LOCAL, MASS};
use crate::base::{BodyId, BodyKind, MassData, ShapeId, Transform, Vec2};
use crate::world::{Body, World};

/// A body with no more shapes is quick to go through.
const FEW_SHAPES: i32 = 64;

/// A mass, its moments about the body's origin, and its inertia about that.
type Moments = [f64; 4];

/// The mass of a body's shapes as a tree of sums. Changing one gives the bits of summing all afresh, so whether this is
/// kept decides no result.
pub struct Sums {
    /// In order.
    shapes: Vec<ShapeId>,
    /// Node `i` is the sum of `2 * i` and `2 * i + 1`, and the second half is the shapes.
    nodes: Vec<Moments>,
    /// No point of a shape is further from the body's origin.
    reach: f32,
}

impl Sums {
    fn new(world: &World, body: BodyId) -> Self {
        let mut shapes: Vec<_> = Body { world, id: body }.shape_ids().collect();
        shapes.sort_unstable();
        let mut nodes = vec![Moments::default(); shapes.len()];
        nodes.extend(shapes.iter().map(|&shape| moments(world, shape)));
        let reach = shapes.iter().map(|&shape| world.reach_of(shape, Vec2::ZERO)).fold(0.0, f32::max);
        let mut sums = Self { shapes, nodes, reach };
        (1..sums.shapes.len()).rev().for_each(|node| sums.add_up(node));
        sums
    }

    fn add_up(&mut self, node: usize) {
        self.nodes[node] = [0, 1, 2, 3].map(|part| self.nodes[2 * node][part] + self.nodes[2 * node + 1][part]);
    }

    fn set(&mut self, shape: ShapeId, moments: Moments) {
        let mut node = self.shapes.len() + self.shapes.partition_point(|&other| other < shape);
        self.nodes[node] = moments;
        while node > 1 {
            node /= 2;
            self.add_up(node);
        }
    }

    /// `None` if it is nothing, or more than the engine can hold.
    fn total(&self) -> Option<MassData> {
        let [mass, x, y, inertia] = self.nodes[1];
        let (center, inertia) = (Vec2::new((x / mass) as f32, (y / mass) as f32), inertia - (x * x + y * y) / mass);
        let total = MassData { mass: mass as f32, center, inertia: inertia.max(0.0) as f32 };
        (MASS.contains(total.mass) && MASS.contains(total.inertia) && DERIVED_LOCAL.check_vec("", center).is_ok())
            .then_some(total)
    }
}

fn moments(world: &World, shape: ShapeId) -> Moments {
    let MassData { mass, center, inertia } = world.engine.read(shape).compute_mass_data();
    let [mass, x, y, inertia] = [mass, center.x, center.y, inertia].map(f64::from);
    [mass, mass * x, mass * y, inertia + mass * (x * x + y * y)]
}

impl World {
    pub(super) fn is_large(&self, body: BodyId, kind: BodyKind) -> bool {
        let body = self.engine.read(body);
        body.shape_count() > FEW_SHAPES && body.kind() == kind && !self.is_upstream_step()
    }

    /// No point of the shape is further than this from `center`, in its body's coordinates.
    pub(super) fn reach_of(&self, shape: ShapeId, center: Vec2) -> f32 {
        let bounds = self.geometry_of(shape).bounds(Transform::from_translation(-center));
        Vec2::new(bounds.upper.x.max(-bounds.lower.x), bounds.upper.y.max(-bounds.lower.y)).length()
    }

    /// For a shape of a large dynamic body.
    pub(super) fn set_one_density(&mut self, shape: ShapeId, body: BodyId, density: f32) {
        let mut sums = self.scratch.sums.remove(&body).unwrap_or_else(|| Sums::new(self, body));
        self.change_mass(body, |world| {
            world.engine.write(shape).set_density(density, false);
            sums.set(shape, moments(world, shape));
            if let Some(total) = sums.total() {
                world.put_mass(body, total);
                world.engine.write(body).widen_reach(sums.reach + total.center.length());
            } else {
                world.engine.write(body).apply_mass_from_shapes();
                world.settle_mass(body, None);
            }
        });
        self.scratch.sums.insert(body, sums);
    }
}
