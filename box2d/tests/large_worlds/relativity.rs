//! A scene plays the same at any place and any steady velocity.

use crate::support::*;
use box2d::*;
use fastrand::Rng;

struct Cabin {
    world: World,
    site: Position,
    flight: Vec2,
    random: Rng,
    hull: BodyId,
    parts: Vec<BodyId>,
    sensor_begins: usize,
}

impl Cabin {
    fn between(&mut self, least: f32, most: f32) -> f32 {
        least + (most - least) * self.random.f32()
    }

    fn add(&mut self, place: [f32; 2], velocity: [f32; 2], shape: ShapeDef, outline: impl Into<Geometry>) -> BodyId {
        let def = BodyDef::dynamic().position(self.site + place).linear_velocity(self.flight + Vec2::from(velocity));
        let (part, _) = self.world.add_with(def.sleep(false), shape, outline);
        self.parts.push(part);
        part
    }

    /// Something that ends in a way which small changes do not upset, within 4 m of `x`.
    fn add_situation(&mut self, x: f32) -> Result<()> {
        let (size, height, speed) = (self.between(0.1, 0.5), self.between(1.0, 4.0), self.between(0.0, 1.0));
        let (plain, hull) = (ShapeDef::new(), self.hull);
        match self.random.u8(..8) {
            0 => {
                (0..4).for_each(|i| _ = self.add([x, size * (2 * i + 1) as f32], [0.0; 2], plain.clone(), square(size)))
            }
            1 => _ = self.add([x, height], [0.0, -40.0 * speed], plain, square(size)),
            2 => _ = self.add([x, height], [0.5 * speed, -5.0], plain.restitution(0.6), disc(size)),
            3 => _ = self.add([x - 2.0, size], [5.0 * speed, 0.0], plain, plank(1.5 * size, size)),
            4 => {
                let bob = self.add([x, 6.0 - height], [2.0 * speed, 0.0], plain, disc(size));
                self.world.create_joint(&RevoluteJointDef::new(hull, bob).anchor(self.site + [x, 6.0]))?;
            }
            5 => {
                let mut above = hull;
                for link in 0..8 {
                    let y = 6.0 - 0.5 * link as f32;
                    let shape = plain.clone().density(if link == 7 { 200.0 } else { 1.0 });
                    let next = self.add([x, y - 0.25], [0.1 * speed * (6.25 - y), 0.0], shape, plank(0.05, 0.25));
                    self.world.create_joint(&RevoluteJointDef::new(above, next).anchor(self.site + [x, y]))?;
                    above = next;
                }
            }
            6 => {
                let gate = Segment::new([x - 1.0, 3.0], [x + 1.0, 3.0])?;
                self.world.create_shape(hull, &ShapeDef::new().sensor(true), gate)?;
                self.add([x, 4.0 + height], [0.0, -50.0 - 200.0 * speed], plain, disc(0.05));
            }
            _ => {
                let body = self.add([x - 2.0, 0.6], [0.0; 2], plain.clone(), plank(0.8, 0.1));
                for along in [x - 2.6, x - 1.4] {
                    let wheel = self.add([along, 0.25], [0.0; 2], plain.clone(), disc(0.25));
                    let axle = WheelJointDef::new(body, wheel).anchor(self.site + [along, 0.25]);
                    self.world.create_joint(&axle.motor(-4.0 * speed, 1.0))?;
                }
            }
        }
        Ok(())
    }

    /// Three seconds in a cabin with a thin floor, whose gravity flies along with it.
    fn play(seed: u64, site: Position, flight: Vec2) -> Result<Self> {
        let (mut world, mut random) = (space(), Rng::with_seed(seed));
        let hull = BodyDef::new(if random.bool() { BodyKind::Kinematic } else { BodyKind::Dynamic });
        let hull = hull.position(site).linear_velocity(flight).sleep(false);
        let floor = Polygon::hull(&[[-200.0, -0.1], [200.0, -0.1], [200.0, 0.0], [-200.0, 0.0]].map(Vec2::from))?;
        let (hull, _) = world.add_with(hull, ShapeDef::new().density(1e6), floor);
        world.add_gravity_field(GravityField::constant(FieldCenter::Carried(hull, Vec2::new(0.0, -4e4)), 10.0))?;
        let mut cabin = Self { world, site, flight, random, hull, parts: Vec::new(), sensor_begins: 0 };
        for lane in 0..cabin.random.i32(1..40) {
            cabin.add_situation(8.0 * (lane - 20) as f32)?;
        }
        for _ in 0..180 {
            cabin.world.run(1);
            cabin.sensor_begins += cabin.world.events().sensor_begins().len();
        }
        Ok(cabin)
    }

    fn places(&self) -> impl Iterator<Item = Vec2> {
        self.parts.iter().map(|&part| self.world.place(part) - self.world.place(self.hull))
    }
}

#[test]
fn a_random_scene_plays_the_same_at_any_place_and_velocity() -> Result<()> {
    // In the last two, things hit a dynamic hull in the same step.
    for seed in (0..40).chain([142, 224]) {
        let mut random = Rng::with_seed(!seed);
        let mut within = |most: f64| most * (2.0 * random.f64() - 1.0);
        let reach = [1e5, 1e8, 1e10, 9e11][seed as usize % 4];
        let speed = [20.0, 200.0, 2000.0, 7070.0, 7070.0][seed as usize % 5];
        let (site, flight) = (at(within(reach), within(reach)), Vec2::new(within(speed) as f32, within(speed) as f32));
        let (still, flying) = (Cabin::play(seed, Position::ORIGIN, Vec2::ZERO)?, Cabin::play(seed, site, flight)?);
        let worst = still.places().zip(flying.places()).map(|(a, b)| (a - b).length()).fold(0.0, f32::max);
        assert!(worst < 0.03, "seed {seed}: {worst} m");
        assert_eq!(still.sensor_begins, flying.sensor_begins, "seed {seed}");
    }
    Ok(())
}
