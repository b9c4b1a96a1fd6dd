//! A ship in low orbit and a base on a moon, each with someone who walks about. Neither needs to know how fast it goes.

use box2d::*;

/// Of the planet's field, whose centre is the origin.
pub const STRENGTH: f64 = 3.986e14;
/// The radii of the two orbits, in metres.
pub const SHIP_ORBIT: f64 = 6.771e6;
pub const MOON_ORBIT: f64 = 3.844e8;
const MOON_RADIUS: f32 = 300.0;
/// In m/s².
const MOON_GRAVITY: f32 = 1.6;

/// A body with a floor, and the character on it.
#[derive(Clone)]
pub struct Outpost {
    pub body: BodyId,
    pub walker: Character,
    pub last: Movement,
    /// The middle of the floor, in the body's coordinates.
    pub floor: Vec2,
    /// What pulls the walker to the floor, in m/s².
    gravity: f32,
}

/// A dynamic body at the top of a round orbit.
fn launch(radius: f64) -> BodyDef {
    let speed = (STRENGTH / radius).sqrt() as f32;
    BodyDef::dynamic().position(Position::new(0.0, radius)).linear_velocity([speed, 0.0])
}

fn block(floor: Vec2, [left, bottom, right, top]: [f32; 4]) -> Result<Polygon> {
    Polygon::new(&[[left, bottom], [right, bottom], [right, top], [left, top]].map(|it| floor + Vec2::from(it)))
}

impl Outpost {
    /// A cabin with stairs up to its bridge, and a loft to jump onto. Its walker has magnetic boots.
    pub fn ship(world: &mut World) -> Result<Self> {
        // Its centre of mass is what orbits, so the origin goes there: in the middle of the cabin.
        let (body, floor) = (world.create_body(&launch(SHIP_ORBIT))?, Vec2::new(0.0, -3.0));
        let metal = ShapeDef::new().density(500.0).color(0x9fb4d0);
        let hull =
            [[-15.0, -0.5, 15.0, 0.0], [-15.0, 6.0, 15.0, 6.5], [-15.5, -0.5, -15.0, 6.5], [15.0, -0.5, 15.5, 6.5]];
        for sides in hull {
            world.create_shape(body, &metal, block(floor, sides)?)?;
        }
        let fitting = ShapeDef::new().density(0.0).color(0xf2c55c);
        for step in 0..6u8 {
            let (left, bottom) = (5.0 + 0.8 * f32::from(step), 0.25 * f32::from(step));
            world.create_shape(body, &fitting, block(floor, [left, bottom, 15.0, bottom + 0.25])?)?;
        }
        world.create_shape(body, &fitting.one_way(Vec2::Y), block(floor, [-15.0, 1.3, -7.0, 1.5])?)?;
        Self::new(world, body, floor, 10.0)
    }

    /// A walled yard on top of a small moon, with a stack of crates that the moon's own field holds down.
    pub fn moon_base(world: &mut World) -> Result<(Self, BodyId)> {
        let (body, floor) = (world.create_body(&launch(MOON_ORBIT))?, Vec2::new(0.0, MOON_RADIUS + 0.5));
        world.create_shape(body, &ShapeDef::new().density(2000.0).color(0x8a8f98), Circle::new(MOON_RADIUS)?)?;
        world.add_gravity_field(GravityField::constant(body, MOON_GRAVITY.into()).range(1000.0))?;
        let concrete = ShapeDef::new().density(0.0).color(0x9fb4d0);
        for sides in [[-15.5, -1.0, 15.5, 0.0], [-15.5, 0.0, -15.0, 12.0], [15.0, 0.0, 15.5, 12.0]] {
            world.create_shape(body, &concrete, block(floor, sides)?)?;
        }
        let mut top = body;
        for height in [0.5, 1.5, 2.5] {
            let def = launch(MOON_ORBIT).position(world.body(body)?.world_point(floor + Vec2::new(-8.0, height)));
            let wood = ShapeDef::new().density(200.0).color(0xf2c55c);
            top = world.spawn(&def, &wood, Polygon::from_half_extents(0.5, 0.5)?)?;
        }
        Ok((Self::new(world, body, floor, MOON_GRAVITY)?, top))
    }

    fn new(world: &mut World, body: BodyId, floor: Vec2, gravity: f32) -> Result<Self> {
        let def = CharacterDef::new(Capsule::new([0.0, 0.3], [0.0, 1.5], 0.3)?).mass(70.0);
        let walker = Character::new(world, &def.position(world.body(body)?.world_point(floor + Vec2::Y * 0.5)))?;
        Ok(Self { body, walker, last: Movement::default(), floor, gravity })
    }

    /// `steer` is from -1 (left) to 1 (right). A jump is 1.8 m high.
    pub fn walk(&mut self, world: &mut World, steer: f32, jump: bool, dt: f32) -> Result<()> {
        let jumps = jump && self.last.ground.is_some();
        let rise = if jumps { (2.0 * self.gravity * 1.8).sqrt() } else { self.last.velocity.y - self.gravity * dt };
        self.last = self.walker.move_and_slide(world, [4.0 * steer, rise], dt)?;
        Ok(())
    }

    /// Where a body is, in metres from the middle of the floor.
    pub fn place_of(&self, world: &World, body: BodyId) -> Result<Vec2> {
        Ok(world.body(self.body)?.local_point(world.body(body)?.position()) - self.floor)
    }

    pub fn feet(&self, world: &World) -> Result<Vec2> {
        self.place_of(world, self.walker.body())
    }

    /// How far it is outside an orbit of this radius, in metres.
    pub fn off_orbit(&self, world: &World, radius: f64) -> Result<f64> {
        Ok(world.body(self.body)?.position().distance(Position::ORIGIN) - radius)
    }
}
