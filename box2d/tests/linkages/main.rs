//! Joints hold their bodies, keep their energy, and report the forces of statics.

#[path = "../support/mod.rs"]
mod support;

mod breaking;
mod crowds;
mod drives;
mod hinges;
mod holding;
mod loads;
mod parts;
mod random;
mod springs;
mod stored;

use box2d::*;
use support::*;

const RATES: [u32; 3] = [30, 60, 144];

/// A body of this mass, in kilograms.
fn weighing(world: &mut World, def: BodyDef, geometry: impl Into<Geometry>, mass: f32) -> BodyId {
    let geometry = geometry.into();
    let lone = Filter::new(1, 0);
    let density = mass / geometry.mass_data(1.0).mass;
    world.add_with(def, ShapeDef::new().density(density).filter(lone), geometry).0
}

fn ground(world: &mut World) -> BodyId {
    world.create_body(&BodyDef::fixed()).unwrap()
}

fn hinge(world: &mut World, a: BodyId, b: BodyId, anchor: Position) -> JointId<RevoluteJoint> {
    world.create_joint(&RevoluteJointDef::new(a, b).anchor(anchor)).unwrap()
}

fn weld(world: &mut World, a: BodyId, b: BodyId, anchor: Position) -> JointId<WeldJoint> {
    world.create_joint(&WeldJointDef::new(a, b).anchor(anchor)).unwrap()
}

fn rod(world: &mut World, a: BodyId, b: BodyId) -> JointId<DistanceJoint> {
    world.create_joint(&DistanceJointDef::new(a, b).anchors(world.place(a), world.place(b))).unwrap()
}

fn moving(world: &World) -> impl Iterator<Item = Body<&World>> {
    world.bodies().filter(|body| body.kind() == BodyKind::Dynamic)
}

fn kinetic_energy(world: &World) -> f64 {
    let of = |body: Body<&World>| {
        0.5 * (body.mass() * body.linear_velocity().length_squared() + body.inertia() * body.angular_velocity().powi(2))
    };
    moving(world).map(of).map(f64::from).sum()
}

fn energy(world: &World) -> f64 {
    let height = |body: Body<&World>| f64::from(body.mass()) * body.center_of_mass().y;
    kinetic_energy(world) - f64::from(world.gravity().y) * moving(world).map(height).sum::<f64>()
}

fn widest_gap(world: &World) -> f32 {
    world.joints().map(|joint| joint.linear_separation()).fold(0.0, f32::max)
}

/// The least and the greatest value that `read` has after each step of that many seconds.
fn range_over(world: &mut World, seconds: f32, rate: u32, read: impl Fn(&World) -> f64) -> (f64, f64) {
    let mut range = (f64::MAX, f64::MIN);
    for _ in 0..(seconds * rate as f32).round() as u32 {
        world.step(1.0 / rate as f32, 4);
        let value = read(world);
        assert!(value.is_finite());
        range = (range.0.min(value), range.1.max(value));
    }
    range
}
