//! A character on a tile map, with slopes, one-way ledges, a ferry, crates to push, coins and a crowd.

use super::*;
use crate::canvas::{BLUE, GOLD, GREEN, RED, WHITE};
use anyhow::ensure;
use box2d::{Capsule, Character, CharacterDef, Circle, Rotation, Vec2, WorldTransform, level};

pub const ENTRY: Entry = Entry {
    name: "platformer",
    help: "left and right run, space jumps, down drops through a white ledge",
    width: 33.0,
    create,
};
const MAP: [&[u8; 32]; 15] = [
    br"################################",
    br"#                              #",
    br"#   o o                  o o   #",
    br"#               o  o           #",
    br"#  #####       ------   #####  #",
    br"#                              #",
    br"#         ---         --       #",
    br"#      o                    o  #",
    br"#           o  ---         --- #",
    br"#      o                       #",
    br"#    o/#\  ---     o o o   c   #",
    br"#    /###\    o           cc o #",
    br"#   /###########         #######",
    br"################         #######",
    br"################################",
];
const SLOPE: u64 = 1;
const LEDGE: u64 = 2;
const FERRY: u64 = 4;
const CROWD: usize = 12;

#[derive(Clone)]
struct Platformer {
    hero: Character,
    velocity: Vec2,
    grounded: bool,
    /// Each with the velocity that its last move left it.
    crowd: Vec<(Character, Vec2)>,
    ferry: BodyId,
    coins: u32,
    /// The tags of all that the hero has stood on, as bits.
    trodden: u64,
}

fn tile(x: usize, y: usize) -> u8 {
    MAP[MAP.len() - 1 - y][x]
}

/// Each tile, with its lower left corner.
fn tiles() -> impl Iterator<Item = (u8, Position)> {
    (0..MAP.len()).flat_map(|y| (0..MAP[0].len()).map(move |x| (tile(x, y), at(x as f32, y as f32))))
}

fn ferry_at(seconds: f32) -> Position {
    at(20.5 - 3.0 * Rotation::from_radians(seconds - 3.6).cos(), 2.85)
}

fn create(world: &mut World) -> Result<Box<dyn Scene>> {
    world.set_gravity([0.0, -30.0]);
    let ground = world.create_body(&BodyDef::fixed())?;
    for chain in level::tile_chains(MAP[0].len(), MAP.len(), 1.0, |x, y| tile(x, y) == b'#')? {
        world.create_chain(ground, &chain.material(paint(GREEN)))?;
    }
    for (tile, corner) in tiles() {
        let fixed = |offset: [f32; 2]| BodyDef::fixed().position(corner + offset);
        let slope = |peak: f32| Polygon::new(&[Vec2::ZERO, Vec2::X, Vec2::new(peak, 1.0)]);
        let ledge = painted(WHITE).one_way(Vec2::Y).tag(LEDGE);
        match tile {
            b'/' => spawn(world, fixed([0.0, 0.0]), painted(GREEN).tag(SLOPE), slope(1.0)?)?,
            b'\\' => spawn(world, fixed([0.0, 0.0]), painted(GREEN).tag(SLOPE), slope(0.0)?)?,
            b'-' => spawn(world, fixed([0.5, 0.9]), ledge, rectangle(1.0, 0.2)?)?,
            b'o' => spawn(world, fixed([0.5, 0.5]), painted(GOLD).sensor(true), Circle::new(0.25)?)?,
            b'c' => spawn(world, BodyDef::dynamic().position(corner + [0.0, 0.5]), painted(RED), rectangle(0.9, 0.9)?)?,
            _ => continue,
        };
    }
    let ferry = BodyDef::kinematic().position(ferry_at(0.0));
    let ferry = spawn(world, ferry, painted(RED).tag(FERRY), rectangle(3.0, 0.3)?)?;
    let capsule = Capsule::new([0.0, 0.35], [0.0, 1.05], 0.35)?;
    let hero = Character::new(world, &CharacterDef::new(capsule).position(at(2.0, 2.1)))?;
    world.shape_mut(hero.shape())?.set_material(paint(BLUE));
    // They all start on one spot, in the pit.
    let child = CharacterDef::new(Capsule::new([0.0, 0.25], [0.0, 0.55], 0.25)?).position(at(21.5, 1.1));
    let mut crowd = Vec::new();
    for _ in 0..CROWD {
        let member = Character::new(world, &child)?;
        world.shape_mut(member.shape())?.set_material(paint(WHITE));
        crowd.push((member, Vec2::ZERO));
    }
    Ok(Box::new(Platformer { hero, velocity: Vec2::ZERO, grounded: false, crowd, ferry, coins: 0, trodden: 0 }))
}

impl Platformer {
    /// They mill about for a while, and then follow the hero. Each hops now and then.
    fn move_crowd(&mut self, world: &mut World, dt: f32) -> Result<()> {
        let goal = world.body(self.hero.body())?.position();
        for (index, (member, velocity)) in self.crowd.iter_mut().enumerate() {
            let way = (goal - world.body(member.body())?.position()).x;
            let speed = if world.tick() < 150 { 0.0 } else { way.clamp(-2.0, 2.0) };
            let hops = velocity.y == 0.0 && (world.tick() + 37 * index as u64).is_multiple_of(120);
            let rise = if hops { 6.0 } else { velocity.y + world.gravity().y * dt };
            *velocity = member.move_and_slide(world, [speed, rise], dt)?.velocity;
        }
        Ok(())
    }
}

impl Scene for Platformer {
    fn camera(&self, _: &World, _: f32) -> Result<Position> {
        Ok(at(16.0, 8.1))
    }

    fn before_step(&mut self, world: &mut World, controls: &Controls, dt: f32) -> Result<()> {
        let target = WorldTransform::new(ferry_at((world.tick() + 1) as f32 * dt), Rotation::IDENTITY);
        world.body_mut(self.ferry)?.set_target_transform(target, dt);
        if controls.down {
            self.hero.drop_through(world);
        }
        let rise = if controls.jump && self.grounded { 12.5 } else { self.velocity.y + world.gravity().y * dt };
        let movement = self.hero.move_and_slide(world, [6.0 * controls.steer, rise], dt)?;
        (self.velocity, self.grounded) = (movement.velocity, movement.ground.is_some());
        self.trodden |= movement.ground.map_or(0, |ground| ground.shape.tag);
        self.move_crowd(world, dt)
    }

    fn after_step(&mut self, world: &mut World) -> Result<()> {
        for touch in world.events().sensor_begins().iter().filter(|touch| touch.visitor.body == self.hero.body()) {
            world.destroy_body(touch.sensor.body)?;
            self.coins += 1;
        }
        Ok(())
    }

    fn draw_behind(&self, canvas: &mut Canvas) {
        for (_, corner) in tiles().filter(|&(tile, _)| tile == b'#') {
            canvas.fill(&[[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]].map(|to| canvas.at(corner + to)), GREEN);
        }
    }

    fn status(&self, _: &World) -> Result<String> {
        Ok(format!("coins {} of {}", self.coins, tiles().filter(|&(tile, _)| tile == b'o').count()))
    }

    /// Over the hill, up through a ledge, down through it again, and onto the ferry.
    fn script(&self, world: &World) -> Result<Controls> {
        let (tick, x) = (world.tick(), world.body(self.hero.body())?.position().x);
        let steer = f32::from((tick < 125 && x < 12.4) || (185..237).contains(&tick));
        Ok(Controls { steer, jump: tick == 125, down: tick == 168, ..Controls::default() })
    }

    fn check(&self, world: &World) -> Result<String> {
        ensure!(self.trodden == SLOPE | LEDGE | FERRY, "the hero stood only on the tags {:#b}", self.trodden);
        let (hero, ferry) = (world.body(self.hero.body())?.position(), world.body(self.ferry)?.position());
        ensure!(
            self.grounded && hero.x > 19.0 && hero.distance(ferry) < 1.5,
            "the hero is not riding, but at {hero:?}"
        );
        ensure!(self.coins >= 3, "the hero has {} coins", self.coins);
        let mut places = Vec::new();
        for (member, _) in &self.crowd {
            places.push(world.body(member.body())?.position());
        }
        ensure!(places.iter().all(|place| place.y > 1.0), "the crowd sank into the floor: {places:?}");
        ensure!(places.iter().any(|place| place.distance(places[0]) > 2.0), "the crowd did not part: {places:?}");
        Ok(format!("the hero crossed slopes and a one-way ledge, took {} coins and rides the ferry", self.coins))
    }
}
