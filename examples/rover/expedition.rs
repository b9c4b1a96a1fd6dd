//! A rover on a planet the size of the Earth, a ship in orbit and a base on a moon. The example and the testbed both
//! play this.

use super::outposts::{Outpost, STRENGTH};
use box2d::*;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

/// The planet's centre is the origin.
pub const RADIUS: f64 = 6.371e6;
/// In metres along the surface. A game would use longer chunks, and load them out of sight.
pub const CHUNK_LENGTH: i64 = 16;
/// How many chunks are loaded on each side of the rover's.
const REACH: i64 = 2;

#[derive(Clone)]
pub struct Expedition {
    pub rover: BodyId,
    pub ship: Outpost,
    pub base: Outpost,
    /// Of the stack at the base.
    pub top_crate: BodyId,
    axles: [JointId<WheelJoint>; 2],
    /// The ground and the rocks that are in the world. Each belongs to the chunk where it is now.
    scenery: Vec<BodyId>,
    pub loaded: BTreeSet<i64>,
    /// What has left the world, by chunk. `Rc` makes a copy for rewinding cheap.
    pub stored: BTreeMap<i64, Vec<Rc<Scene>>>,
    generated: BTreeSet<i64>,
}

/// The place `height` above the hills, `distance` clockwise from the top of the planet.
pub fn surface(distance: f64, height: f64) -> Position {
    let radius = RADIUS + 1.5 * (distance / 9.0).sin() + 0.3 * (distance / 3.7).sin() + height;
    let (sin, cos) = (distance / RADIUS).sin_cos();
    Position::new(radius * sin, radius * cos)
}

/// The `distance` that [`surface`] takes to get under `place`.
pub fn distance_along(place: Position) -> f64 {
    place.x.atan2(place.y) * RADIUS
}

fn chunk_at(place: Position) -> i64 {
    (distance_along(place) / CHUNK_LENGTH as f64).round() as i64
}

fn middle_of(chunk: i64) -> Position {
    surface((chunk * CHUNK_LENGTH) as f64, 0.0)
}

impl Expedition {
    pub fn new() -> Result<(World, Self)> {
        let mut world = World::new(&WorldDef::new().gravity(Vec2::ZERO))?;
        world.add_gravity_field(GravityField::inverse_square(Position::ORIGIN, STRENGTH))?;
        let (ship, (base, top_crate)) = (Outpost::ship(&mut world)?, Outpost::moon_base(&mut world)?);

        let start = surface(0.0, 1.6);
        let hull = [[-1.9, -0.2], [1.9, -0.2], [1.9, 0.2], [0.9, 0.8], [-1.6, 0.8], [-1.9, 0.2]].map(Vec2::from);
        let paint = ShapeDef::new().density(60.0).color(0xf0717a);
        let rover = world.spawn(&BodyDef::dynamic().position(start), &paint, Polygon::new(&hull)?)?;
        let mut axle = |x: f32| {
            let (hub, tyre) = (start + [x, -0.5], ShapeDef::new().density(40.0).friction(1.5).color(0xe6e9ef));
            let wheel = world.spawn(&BodyDef::dynamic().position(hub), &tyre, Circle::new(0.7)?)?;
            let def = WheelJointDef::new(rover, wheel).anchor(hub).axis(Vec2::Y).spring(4.0, 0.7).limits(-0.3, 0.3);
            world.create_joint(&def.motor(0.0, 900.0))
        };
        let axles = [axle(-1.7)?, axle(1.7)?];

        let (scenery, loaded, stored, generated) = Default::default();
        let mut expedition = Self { rover, ship, base, top_crate, axles, scenery, loaded, stored, generated };
        expedition.follow_rover(&mut world)?;
        Ok((world, expedition))
    }

    /// `throttle` is from -1 (left) to 1 (right). At 0 the motors brake.
    pub fn drive(&self, world: &mut World, throttle: f32) -> Result<()> {
        for axle in self.axles {
            let mut axle = world.joint_mut(axle)?;
            axle.set_motor_speed(-12.0 * throttle);
            if throttle != 0.0 {
                axle.wake_bodies();
            }
        }
        Ok(())
    }

    /// Keeps the ground near the rover. Call it after each step.
    pub fn follow_rover(&mut self, world: &mut World) -> Result<()> {
        let place = world.body(self.rover)?.position();
        let here = chunk_at(place);
        // A chunk stays a little past its reach, so that rocking on a border does not load and unload it.
        self.loaded.retain(|chunk| (chunk - here).abs() <= REACH + 1);
        self.store_unloaded(world)?;
        (here - REACH..=here + REACH).try_for_each(|chunk| self.load(world, chunk))
    }

    /// This also catches a rock that rolls off the end of the loaded ground.
    fn store_unloaded(&mut self, world: &mut World) -> Result<()> {
        let mut leaving = BTreeMap::<_, Vec<_>>::new();
        for body in std::mem::take(&mut self.scenery) {
            match chunk_at(world.body(body)?.position()) {
                chunk if self.loaded.contains(&chunk) => self.scenery.push(body),
                chunk => leaving.entry(chunk).or_default().push(body),
            }
        }
        for (chunk, bodies) in leaving {
            self.stored.entry(chunk).or_default().push(world.scene_of(&bodies, middle_of(chunk))?.into());
            bodies.into_iter().try_for_each(|body| world.destroy_body(body))?;
        }
        Ok(())
    }

    fn load(&mut self, world: &mut World, chunk: i64) -> Result<()> {
        if !self.loaded.insert(chunk) {
            return Ok(());
        }
        if self.generated.insert(chunk) {
            self.scenery.extend(generate(world, chunk)?);
        }
        for scene in self.stored.remove(&chunk).unwrap_or_default() {
            self.scenery.extend(world.add_scene_at(&scene, middle_of(chunk))?.bodies);
        }
        Ok(())
    }
}

/// The tag of the rock that starts in a chunk. A body comes back from a scene with a new id, but the same tag.
pub fn rock_tag(chunk: i64) -> u64 {
    1 << 32 | u64::from(chunk as u32)
}

/// Creates a chunk's ground and its rock.
fn generate(world: &mut World, chunk: i64) -> Result<[BodyId; 2]> {
    let (middle, half) = (middle_of(chunk), CHUNK_LENGTH / 2);
    let at = |meters: i64, height| surface((chunk * CHUNK_LENGTH + meters) as f64, height);
    let ground = world.create_body(&BodyDef::fixed().position(middle))?;
    let points: Vec<_> = (-half..=half).rev().map(|meters| at(meters, 0.0) - middle).collect();
    // The ghosts are the neighbours' next points, so wheels cross a seam without a bump.
    let chain = ChainDef::open(&points).ghosts(at(half + 1, 0.0) - middle, at(-half - 1, 0.0) - middle);
    world.create_chain(ground, &chain.friction(0.9))?;

    let outline = [[-0.4, -0.25], [0.4, -0.25], [0.45, 0.1], [0.0, 0.3], [-0.45, 0.1]].map(Vec2::from);
    let def = BodyDef::dynamic().position(at(5, 0.4)).tag(rock_tag(chunk));
    let stone = ShapeDef::new().density(60.0).friction(0.15).color(0xf2c55c);
    let rock = world.spawn(&def, &stone, Polygon::new(&outline)?)?;
    Ok([ground, rock])
}
