//! The scenes, and what they have in common.

mod bridge;
mod cave;
mod crane;
mod determinism;
mod gearbox;
mod jelly;
mod joints;
mod planet;
mod platformer;
mod pool;
mod pyramid;
mod queries;
mod ricochet;
mod rover;
mod runner;

use crate::{canvas::Canvas, input::Controls};
use anyhow::{Context, Result};
use box2d::{BodyDef, BodyId, Color, Geometry, Material, Polygon, Position, ShapeDef, World};

pub const SUB_STEPS: u32 = 4;

pub static ALL: [&Entry; 15] = [
    &pyramid::ENTRY,
    &joints::ENTRY,
    &ricochet::ENTRY,
    &planet::ENTRY,
    &platformer::ENTRY,
    &runner::ENTRY,
    &determinism::ENTRY,
    &queries::ENTRY,
    &rover::ENTRY,
    &cave::ENTRY,
    &pool::ENTRY,
    &bridge::ENTRY,
    &crane::ENTRY,
    &gearbox::ENTRY,
    &jelly::ENTRY,
];

pub struct Entry {
    pub name: &'static str,
    pub help: &'static str,
    /// Metres across the window, before any zoom.
    pub width: f32,
    pub create: fn(&mut World) -> Result<Box<dyn Scene>>,
}

/// The index of a scene in [`ALL`].
pub fn find(name: &str) -> Result<usize> {
    let names = ALL.map(|entry| entry.name);
    let index = names.iter().position(|&known| known == name);
    index.with_context(|| format!("no scene is named {name:?}; there are {}", names.join(", ")))
}

/// Where a frame falls between two ticks.
#[derive(Clone, Copy)]
pub struct Clock {
    pub hertz: u32,
    pub alpha: f32,
    pub interpolate: bool,
}

impl Clock {
    /// The alpha to draw with.
    pub fn blend(self) -> f32 {
        if self.interpolate { self.alpha } else { 1.0 }
    }
}

/// A game's state outside its world. It is cloned to be rewound.
pub trait Scene: dyn_clone::DynClone {
    fn camera(&self, world: &World, alpha: f32) -> Result<Position>;

    /// The input of a scripted run, at the world's tick.
    fn script(&self, world: &World) -> Result<Controls>;

    /// Checks what the script should have brought about, and says what it found.
    fn check(&self, world: &World) -> Result<String>;

    fn before_step(&mut self, _world: &mut World, _controls: &Controls, _dt: f32) -> Result<()> {
        Ok(())
    }

    fn after_step(&mut self, _world: &mut World) -> Result<()> {
        Ok(())
    }

    /// Runs once a frame, paused or not, and so may not change the world.
    fn frame(&mut self, _world: &World, _controls: &Controls, _clock: Clock) -> Result<()> {
        Ok(())
    }

    fn draw_behind(&self, _canvas: &mut Canvas) {}

    fn draw(&self, _world: &World, _canvas: &mut Canvas) -> Result<()> {
        Ok(())
    }

    /// Lines for the read-out.
    fn status(&self, _world: &World) -> Result<String> {
        Ok(String::new())
    }

    fn allows_dragging(&self) -> bool {
        true
    }
}

fn at(x: f32, y: f32) -> Position {
    Position::ORIGIN + [x, y]
}

fn painted(color: Color) -> ShapeDef {
    ShapeDef::new().color(color.to_hex())
}

fn paint(color: Color) -> Material {
    let mut material = Material::default();
    material.color = color.to_hex();
    material
}

fn rectangle(width: f32, height: f32) -> Result<Polygon> {
    Ok(Polygon::from_half_extents(width / 2.0, height / 2.0)?)
}

/// A body with one shape.
fn spawn(world: &mut World, body: BodyDef, shape: ShapeDef, geometry: impl Into<Geometry>) -> Result<BodyId> {
    Ok(world.spawn(&body, &shape, geometry)?)
}

/// A dynamic body with one shape, of `mass` kilograms.
fn weighing(
    world: &mut World,
    place: Position,
    shape: ShapeDef,
    geometry: impl Into<Geometry>,
    mass: f32,
) -> Result<BodyId> {
    let geometry = geometry.into();
    spawn(world, BodyDef::dynamic().position(place), shape.density(mass / geometry.mass_data(1.0).mass), geometry)
}

/// A fixed body to join things to. One for all would do, but joints are drawn with a line to each body's origin.
fn pin(world: &mut World, place: Position) -> Result<BodyId> {
    Ok(world.create_body(&BodyDef::fixed().position(place))?)
}
