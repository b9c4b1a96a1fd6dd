//! Short ways to build the worlds that tests need.
#![allow(dead_code)]

use box2d::*;
use std::panic::{AssertUnwindSafe, catch_unwind};

pub const DT: f32 = 1.0 / 60.0;

pub fn earth() -> World {
    World::new(&WorldDef::new()).unwrap()
}

pub fn space() -> World {
    World::new(&WorldDef::new().gravity(Vec2::ZERO)).unwrap()
}

/// A world as `def` says, with upstream's step.
pub fn upstream(def: WorldDef) -> World {
    World::new(&def.upstream_step(true)).unwrap()
}

pub fn at(x: f64, y: f64) -> Position {
    Position::new(x, y)
}

pub fn square(half: f32) -> Polygon {
    Polygon::from_half_extents(half, half).unwrap()
}

pub fn disc(radius: f32) -> Circle {
    Circle::new(radius).unwrap()
}

/// The default material, with a surface that moves at `speed` m/s.
pub fn belt(speed: f32) -> Material {
    let mut material = Material::default();
    material.tangent_speed = speed;
    material
}

pub fn dynamic(x: f64, y: f64) -> BodyDef {
    BodyDef::dynamic().position(at(x, y))
}

pub fn fixed(x: f64, y: f64) -> BodyDef {
    BodyDef::fixed().position(at(x, y))
}

/// The origin, and a place as far out as this precision is accurate.
pub fn sites() -> [Position; 2] {
    [Position::ORIGIN, if DOUBLE_PRECISION { Position::new(1e7, -1e7) } else { Position::new(8.0, -8.0) }]
}

pub fn run(world: &mut World, steps: u32) {
    (0..steps).for_each(|_| world.step(1.0 / 60.0, 4));
}

pub fn ball(world: &mut World, def: BodyDef, radius: f32) -> Result<BodyId> {
    let body = world.create_body(&def)?;
    world.create_shape(body, &ShapeDef::new(), Circle::new(radius)?).map(|_| body)
}

pub fn all() -> QueryFilter {
    QueryFilter::new()
}

pub trait Build {
    fn add_with(&mut self, body: BodyDef, shape: ShapeDef, geometry: impl Into<Geometry>) -> (BodyId, ShapeId);
    fn add(&mut self, body: BodyDef, geometry: impl Into<Geometry>) -> BodyId {
        self.add_with(body, ShapeDef::new(), geometry).0
    }
    /// A floor whose top is at y = 0.
    fn floor(&mut self) -> BodyId {
        self.add(fixed(0.0, -0.5), Polygon::from_half_extents(50.0, 0.5).unwrap())
    }
    fn run(&mut self, ticks: usize);
    fn place(&self, body: BodyId) -> Position;
}

impl Build for World {
    fn add_with(&mut self, body: BodyDef, shape: ShapeDef, geometry: impl Into<Geometry>) -> (BodyId, ShapeId) {
        let body = self.create_body(&body).unwrap();
        (body, self.create_shape(body, &shape, geometry).unwrap())
    }

    fn run(&mut self, ticks: usize) {
        (0..ticks).for_each(|_| self.step(DT, 4));
    }

    fn place(&self, body: BodyId) -> Position {
        self.body(body).unwrap().position()
    }
}

/// The message of the panic that `call` must end in.
#[track_caller]
pub fn panic_of<T>(call: impl FnOnce() -> T) -> String {
    let Err(payload) = catch_unwind(AssertUnwindSafe(call)) else { panic!("the call did not panic") };
    payload.downcast_ref::<String>().cloned().unwrap_or_else(|| payload.downcast_ref::<&str>().unwrap().to_string())
}

#[track_caller]
pub fn assert_near(found: impl Into<f64>, right: f64, tolerance: f64) {
    let found = found.into();
    assert!((found - right).abs() <= tolerance, "{found} is not within {tolerance} of {right}");
}

/// A world with something of everything in motion, in a fixed id space.
pub fn busy(bodies: u64) -> World {
    busy_in(WorldDef::new(), bodies)
}

pub fn busy_in(def: WorldDef, bodies: u64) -> World {
    let mut world = World::new(&def.id_space(1)).unwrap();
    let ground = world.create_body(&BodyDef::fixed().name("ground")).unwrap();
    let bowl = [[12.0, 20.0], [8.0, 0.0], [-8.0, 0.0], [-12.0, 20.0]].map(Vec2::from);
    world.create_chain(ground, &ChainDef::open(&bowl).tag(100)).unwrap();
    world.add_with(fixed(0.0, 2.0), ShapeDef::new().sensor(true).tag(101), disc(1.5));
    world.add_with(fixed(4.0, 3.0), ShapeDef::new().one_way([0.0, 1.0]), Polygon::from_half_extents(1.5, 0.1).unwrap());
    world.add_gravity_field(GravityField::inverse_square(at(0.0, 6.0), 20.0).core_radius(2.0)).unwrap();
    let paddle = world.add(dynamic(-3.0, 1.5), Polygon::from_half_extents(1.2, 0.1).unwrap());
    world
        .create_joint(&RevoluteJointDef::new(ground, paddle).anchor(at(-3.0, 1.5)).motor(2.0, 500.0).tag(102))
        .unwrap();
    for i in 0..bodies {
        let body = dynamic((i % 10) as f64 * 1.1 - 5.0, 4.0 + (i / 10) as f64 * 1.1).tag(i);
        let shape = ShapeDef::new().contact_events(true).hit_events(true).restitution(0.2).tag(i);
        let capsule = Capsule::new([-0.2, 0.0], [0.2, 0.0], 0.25).unwrap();
        world.add_with(body, shape, [Geometry::from(square(0.4)), disc(0.4).into(), capsule.into()][i as usize % 3]);
    }
    world
}

/// One tick of a game on [`busy`], which spawns, destroys and changes things by the world's state alone.
pub fn play(world: &mut World) {
    let tick = world.tick();
    if tick.is_multiple_of(7) {
        let body = dynamic((tick % 9) as f64 - 4.0, 12.0).linear_velocity([0.0, -30.0]).bullet(true).tag(1000 + tick);
        world.add_with(body, ShapeDef::new().contact_events(true), disc(0.2));
    }
    let shots: Vec<_> = world.bodies().filter(|body| body.tag() >= 1000).map(|body| body.id()).collect();
    if let [oldest, _, _, _, newest] = shots[..] {
        world.destroy_body(oldest).unwrap();
        world.body_mut(newest).unwrap().set_tag(2000 + tick);
    }
    world.step(DT, 4);
}

pub fn run_for(world: &mut World, seconds: f32, rate: u32) {
    (0..(seconds * rate as f32).round() as u32).for_each(|_| world.step(1.0 / rate as f32, 4));
}

pub fn plank(half_width: f32, half_height: f32) -> Polygon {
    Polygon::from_half_extents(half_width, half_height).unwrap()
}

pub fn velocity(world: &World, body: BodyId) -> Vec2 {
    world.body(body).unwrap().linear_velocity()
}
