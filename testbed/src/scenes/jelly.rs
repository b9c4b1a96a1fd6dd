//! A car of jelly on two balloons.

use super::{Scene, *};
use crate::canvas::{BLUE, GOLD, GREEN, GREY, RED, WHITE};
use anyhow::{Result, ensure};
use box2d::*;

pub const ENTRY: Entry = Entry { name: "jelly", help: "left and right drive", width: 20.0, create };
/// In metres.
const WHEEL_RADIUS: f32 = 0.55;

#[derive(Clone)]
struct JellyCar {
    chassis: BodyId,
    axles: Vec<JointId<RevoluteJoint>>,
    /// Each with its triangles.
    filled: Vec<(SoftBody, Vec<[u32; 3]>, Color)>,
    alpha: f32,
}

fn circle(radius: f32) -> Vec<Vec2> {
    (0..20u8)
        .map(|index| Rotation::from_radians(f32::from(index) * std::f32::consts::TAU / 20.0).x_axis() * radius)
        .collect()
}

fn create(world: &mut World) -> Result<Box<dyn Scene>> {
    let level = pin(world, at(0.0, 0.0))?;
    let ground = [
        [40.0, 6.0],
        [40.0, -1.5],
        [9.0, -1.5],
        [9.0, 0.0],
        [6.0, 0.0],
        [4.0, 0.6],
        [1.0, 0.0],
        [-12.0, 0.0],
        [-12.0, 6.0],
    ];
    world.create_chain(level, &ChainDef::open(&ground.map(Vec2::from)).material(paint(GREY)))?;
    let cloth = SoftBodyDef::cloth(&[[20.0, 4.0], [20.0, -0.5]].map(Vec2::from)).spacing(0.15).surface(painted(WHITE));
    SoftBody::new(world, &cloth)?.pin(world, 0, level)?;

    let mut filled = Vec::new();
    let mut add = |def: SoftBodyDef, color: Color| -> Result<BodyId> {
        let body = SoftBody::new(world, &def.surface(painted(color).friction(1.0)))?;
        filled.push((body, body.triangles(world)?, color));
        body.core(world)?.context("it has no core")
    };
    let outline = [[-1.8, 0.0], [1.8, 0.0], [1.8, 0.5], [0.9, 0.6], [0.4, 1.2], [-1.0, 1.2], [-1.4, 0.6], [-1.8, 0.5]];
    let chassis =
        add(SoftBodyDef::jelly(&outline.map(Vec2::from)).spacing(0.3).hertz(5.0).position(at(-5.0, 1.25)), RED)?;
    let mut wheels = Vec::new();
    for hub in [at(-6.1, WHEEL_RADIUS + 0.02), at(-3.9, WHEEL_RADIUS + 0.02)] {
        wheels.push((hub, add(SoftBodyDef::balloon(&circle(WHEEL_RADIUS)).hertz(7.0).position(hub), BLUE)?));
    }
    for (x, color) in [(23.0, GOLD), (24.5, GREEN)] {
        add(SoftBodyDef::balloon(&circle(0.7)).density(0.2).hertz(5.0).position(at(x, -0.7)), color)?;
    }
    let axle = |(hub, wheel)| world.create_joint(&RevoluteJointDef::new(chassis, wheel).anchor(hub).motor(0.0, 10.0));
    let axles = wheels.into_iter().map(axle).collect::<Result<_, _>>()?;
    Ok(Box::new(JellyCar { chassis, axles, filled, alpha: 1.0 }))
}

impl Scene for JellyCar {
    fn camera(&self, world: &World, alpha: f32) -> Result<Position> {
        Ok(Position::new(world.body(self.chassis)?.interpolated(alpha).position.x, 1.0))
    }

    fn before_step(&mut self, world: &mut World, controls: &Controls, _: f32) -> Result<()> {
        for &axle in &self.axles {
            world.joint_mut(axle)?.set_motor_speed(-6.0 * controls.steer / WHEEL_RADIUS);
        }
        Ok(())
    }

    fn frame(&mut self, _: &World, _: &Controls, clock: Clock) -> Result<()> {
        self.alpha = clock.blend();
        Ok(())
    }

    fn draw(&self, world: &World, canvas: &mut Canvas) -> Result<()> {
        for (body, triangles, color) in &self.filled {
            let outline = body.interpolated(world, self.alpha)?;
            for triangle in triangles {
                canvas.fill(&triangle.map(|corner| canvas.at(outline[corner as usize])), *color);
            }
        }
        Ok(())
    }

    fn script(&self, _: &World) -> Result<Controls> {
        Ok(Controls { steer: 1.0, ..Controls::default() })
    }

    fn check(&self, world: &World) -> Result<String> {
        let chassis = world.body(self.chassis)?;
        let (x, tilt) = (chassis.position().x, chassis.rotation().radians());
        ensure!(x > 12.0 && tilt.abs() < 0.5, "the car is at x = {x} m, tilted by {tilt} rad");
        Ok(format!("the car took the hump and the drop, and is on its wheels at x = {x:.1} m"))
    }
}
