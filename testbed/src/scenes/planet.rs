//! Radial gravity, ten thousand kilometres from the origin.

use super::*;
use crate::canvas::{BLUE, GOLD, GREEN, WHITE};
use anyhow::ensure;
use box2d::{Circle, DebugDraw, GravityField, Rotation, Vec2};

pub const ENTRY: Entry = Entry {
    name: "planet",
    help: "space puts a satellite in orbit at the pointer; drag anything",
    width: 118.0,
    create,
};
const CENTER: Position = Position::new(1.0e7, 0.0);
const RADIUS: f32 = 11.0;
/// For 15 m/s² at the surface.
const STRENGTH: f32 = 15.0 * RADIUS * RADIUS;

#[derive(Clone)]
struct Planet {
    /// With the radius at which each was launched.
    satellites: Vec<(BodyId, f32)>,
    crates: Vec<BodyId>,
}

fn create(world: &mut World) -> Result<Box<dyn Scene>> {
    world.set_gravity(Vec2::ZERO);
    world.add_gravity_field(GravityField::inverse_square(CENTER, STRENGTH.into()))?;
    spawn(world, BodyDef::fixed().position(CENTER), painted(GREEN), Circle::new(RADIUS)?)?;
    let mut planet = Planet { satellites: Vec::new(), crates: Vec::new() };
    for tower in 0..14u8 {
        let rotation = Rotation::from_radians(f32::from(tower) * std::f32::consts::TAU / 14.0);
        for level in 0..=tower % 3 {
            let place = CENTER + rotation.x_axis() * (RADIUS + 0.6 + 1.1 * f32::from(level));
            let def = BodyDef::dynamic().position(place).rotation(rotation);
            planet.crates.push(spawn(world, def, painted(GOLD), rectangle(1.0, 1.6)?)?);
        }
    }
    for (radius, count) in [(18.0, 3u8), (21.0, 5), (24.0, 7)] {
        for index in 0..count {
            let angle = std::f32::consts::TAU * f32::from(index) / f32::from(count);
            planet.launch(world, Rotation::from_radians(angle).x_axis() * radius)?;
        }
    }
    Ok(Box::new(planet))
}

impl Planet {
    fn launch(&mut self, world: &mut World, offset: Vec2) -> Result<()> {
        let radius = offset.length();
        let velocity = offset.normalize_or_zero().perp() * (STRENGTH / radius).sqrt();
        let def = BodyDef::dynamic().position(CENTER + offset).linear_velocity(velocity).angular_velocity(1.0);
        let body = spawn(world, def, painted(BLUE), rectangle(2.2, 0.4)?)?;
        world.create_shape(body, &painted(WHITE), Circle::new(0.45)?)?;
        self.satellites.push((body, radius));
        Ok(())
    }
}

impl Scene for Planet {
    fn camera(&self, _: &World, _: f32) -> Result<Position> {
        Ok(CENTER + [0.0, 1.0])
    }

    fn before_step(&mut self, world: &mut World, controls: &Controls, _: f32) -> Result<()> {
        let offset = controls.pointer - CENTER;
        if controls.jump && offset.length() > RADIUS + 1.0 {
            self.launch(world, offset)?;
        }
        Ok(())
    }

    fn draw_behind(&self, canvas: &mut Canvas) {
        for &(_, radius) in &self.satellites {
            canvas.circle(canvas.at(CENTER), radius, Color::from_hex(0x303a4c));
        }
    }

    fn status(&self, _: &World) -> Result<String> {
        Ok(format!("centre at x = {} m\nsatellites {}", CENTER.x, self.satellites.len()))
    }

    fn script(&self, world: &World) -> Result<Controls> {
        Ok(Controls { pointer: CENTER + [27.0, 0.0], jump: world.tick() == 20, ..Controls::default() })
    }

    fn check(&self, world: &World) -> Result<String> {
        ensure!(self.satellites.len() == 16, "there are {} satellites", self.satellites.len());
        let mut drift = 0.0f64;
        for &(body, radius) in &self.satellites {
            drift = drift.max((world.body(body)?.position().distance(CENTER) - f64::from(radius)).abs());
        }
        ensure!(drift < 0.05, "an orbit drifted by {drift} m");
        for &body in &self.crates {
            ensure!(world.body(body)?.linear_velocity().length() < 0.1, "a crate has not come to rest");
        }
        Ok(format!("16 orbits hold within {:.1} mm, and {} crates rest", drift * 1000.0, self.crates.len()))
    }
}
