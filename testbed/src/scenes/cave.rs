//! A level from the Tiled editor, with slopes, water, and ground that explosions carve.

use super::*;
use crate::canvas::{BLUE, GREEN, RED};
use anyhow::ensure;
use box2d::level::{MapDef, Region, Terrain, load_map_bytes};
use box2d::{Capsule, Character, CharacterDef, Circle, Explosion, Movement};

pub const ENTRY: Entry =
    Entry { name: "cave", help: "left and right run, space jumps, a click blasts a crater", width: 41.0, create };
const MAP: &str = include_str!("../../../examples/cave.tmx");
const BLASTS: [(u64, [f32; 2]); 3] = [(40, [29.0, -10.0]), (80, [10.0, -7.0]), (120, [31.0, -11.0])];

#[derive(Clone)]
struct Cave {
    ground: Terrain,
    /// The ground, cut up to be painted.
    pieces: Vec<Polygon>,
    hero: Character,
    movement: Movement,
    raft: BodyId,
    sunken: BodyId,
}

fn create(world: &mut World) -> Result<Box<dyn Scene>> {
    let level = load_map_bytes(world, MAP.as_bytes(), &MapDef::new(), |path| std::fs::read(path))?;
    let named = |name| level.object_named(name).with_context(|| format!("the map has no {name}"));
    let body_of = |name| named(name)?.body.context("it has no body");
    let hero = CharacterDef::new(Capsule::new([0.0, 0.3], [0.0, 1.1], 0.3)?).position(named("start")?.position);
    let hero = Character::new(world, &hero)?;
    let shape = world.body(hero.body())?.shapes()[0];
    world.shape_mut(shape)?.set_material(paint(RED));
    let ground = level.layer("ground").and_then(|layer| layer.terrain.clone()).context("the map has no ground")?;
    let pieces = ground.region(world)?.pieces()?;
    let (raft, sunken) = (body_of("raft")?, body_of("crate")?);
    Ok(Box::new(Cave { ground, pieces, hero, movement: Movement::default(), raft, sunken }))
}

impl Scene for Cave {
    fn camera(&self, _: &World, _: f32) -> Result<Position> {
        Ok(at(20.0, -6.0))
    }

    fn before_step(&mut self, world: &mut World, controls: &Controls, dt: f32) -> Result<()> {
        if controls.click {
            self.ground.carve(world, controls.pointer, &Region::from_geometry(Circle::new(2.0)?)?)?;
            world.explode(&Explosion::new(controls.pointer, 2.5, 2.0).falloff(2.0));
            self.pieces = self.ground.region(world)?.pieces()?;
        }
        let jumps = controls.jump && self.movement.ground.is_some();
        let rise = if jumps { 9.0 } else { self.movement.velocity.y + world.gravity().y * dt };
        self.movement = self.hero.move_and_slide(world, [6.0 * controls.steer, rise], dt)?;
        Ok(())
    }

    fn draw_behind(&self, canvas: &mut Canvas) {
        let corners = [[17.0, -9.5], [17.0, -14.0], [25.0, -14.0], [25.0, -9.5]].map(|[x, y]| canvas.at(at(x, y)));
        canvas.fill(&corners, BLUE);
        for piece in &self.pieces {
            let corners: Vec<_> = piece.vertices().iter().map(|corner| canvas.at(at(corner.x, corner.y))).collect();
            canvas.fill(&corners, GREEN);
        }
    }

    fn allows_dragging(&self) -> bool {
        false
    }

    fn script(&self, world: &World) -> Result<Controls> {
        let blast = BLASTS.iter().find(|(tick, _)| *tick == world.tick());
        let pointer = blast.map_or(Position::ORIGIN, |&(_, [x, y])| at(x, y));
        Ok(Controls { steer: f32::from(world.tick() > 90), click: blast.is_some(), pointer, ..Controls::default() })
    }

    fn check(&self, world: &World) -> Result<String> {
        for (_, [x, y]) in BLASTS {
            ensure!(!self.ground.is_solid(world, at(x, y - 1.9))?, "the blast at ({x}, {y}) left no crater");
        }
        let (raft, sunken) = (world.body(self.raft)?.center_of_mass(), world.body(self.sunken)?.center_of_mass());
        ensure!((raft.y + 9.4).abs() < 0.5, "the raft is not afloat, but at {raft:?}");
        ensure!(sunken.y < -9.5 && sunken.y > -13.0, "the crate is not in the crater, but at {sunken:?}");
        ensure!(world.body(self.hero.body())?.position().x > 8.0, "the hero did not climb the slope");
        Ok("three blasts left craters, a crate fell into one, and the raft floats".into())
    }
}
