//! A motor drives a rack against friction, through three gears. The teeth touch nothing: joints keep them in mesh.

use super::{Scene, *};
use crate::canvas::{BLUE, GOLD, GREEN, RED};
use anyhow::{Result, ensure};
use box2d::*;
use std::f32::consts::TAU;

pub const ENTRY: Entry = Entry { name: "gearbox", help: "left and right run the motor", width: 22.0, create };
/// The gears' radii, in metres.
const PINION: f32 = 0.6;
const IDLER: f32 = 1.4;
const WHEEL: f32 = 2.4;
/// From one tooth to the next, in metres.
const PITCH: f32 = TAU / 10.0;
/// Against the rack, in newtons.
const FRICTION: f32 = 300.0;

#[derive(Clone)]
struct Gearbox {
    motor: JointId<RevoluteJoint>,
    rack: JointId<PrismaticJoint>,
}

fn create(world: &mut World) -> Result<Box<dyn Scene>> {
    let first = at(-5.0, 1.0);
    let second = first + [PINION + IDLER, 0.0];
    let third = second + [IDLER + WHEEL, 0.0];
    let input = gear(world, first, PINION, 0.0, RED)?;
    let between = gear(world, second, IDLER, 0.5, BLUE)?;
    let output = gear(world, third, WHEEL, 0.0, GREEN)?;
    let motor = world.create_joint(&input.motor(0.0, 500.0))?;
    let [between, output] = [world.create_joint(&between)?, world.create_joint(&output)?];

    let below = third - [0.0, WHEEL];
    let (frame, bar) = (pin(world, below)?, world.create_body(&BodyDef::dynamic().position(below))?);
    let back = rectangle(16.0 * PITCH, 0.3)?.transformed(Transform::from_translation([0.0, -0.3]))?;
    world.create_shape(bar, &untouchable(GOLD), back)?;
    for index in -8..8i8 {
        let place = Transform::new([PITCH * (f32::from(index) + 0.5), 0.0], Rotation::from_radians(TAU / 4.0));
        world.create_shape(bar, &untouchable(GOLD), tooth(place)?)?;
    }
    let rack = world.create_joint(&PrismaticJointDef::new(frame, bar).limits(-4.0, 4.0))?;
    world.create_joint(&FrictionJointDef::new(frame, bar).max_force(FRICTION))?;

    world.create_joint(&GearJointDef::new(motor, between, IDLER / PINION))?;
    world.create_joint(&GearJointDef::new(between, output, WHEEL / IDLER))?;
    world.create_joint(&GearJointDef::new(output, rack, -1.0 / WHEEL))?;
    Ok(Box::new(Gearbox { motor, rack }))
}

fn untouchable(color: Color) -> ShapeDef {
    painted(color).filter(Filter::new(1, 0))
}

/// It points along the x axis of `place`.
fn tooth(place: Transform) -> Result<Polygon> {
    let corners = [[-0.15, -0.18], [0.13, -0.08], [0.13, 0.08], [-0.15, 0.18]];
    Ok(Polygon::new(&corners.map(|corner| place.transform_point(corner)))?)
}

/// A gear that is turned by some share of a tooth, and the hinge for it.
fn gear(world: &mut World, place: Position, radius: f32, share: f32, color: Color) -> Result<RevoluteJointDef> {
    let body = spawn(world, BodyDef::dynamic().position(place), untouchable(color), Circle::new(radius - 0.15)?)?;
    for index in 0..(TAU * radius / PITCH).round() as u8 {
        let turn = Rotation::from_radians((f32::from(index) + share) * PITCH / radius);
        world.create_shape(body, &untouchable(color), tooth(Transform::new(turn.x_axis() * radius, turn))?)?;
    }
    Ok(RevoluteJointDef::new(pin(world, place)?, body))
}

impl Gearbox {
    /// The motor's angle and torque, and the rack's travel.
    fn readings(&self, world: &World) -> Result<[f32; 3]> {
        let motor = world.joint(self.motor)?;
        Ok([motor.angle(), motor.motor_torque(), world.joint(self.rack)?.translation()])
    }
}

impl Scene for Gearbox {
    fn camera(&self, _: &World, _: f32) -> Result<Position> {
        Ok(at(1.5, 1.0))
    }

    fn before_step(&mut self, world: &mut World, controls: &Controls, _: f32) -> Result<()> {
        world.joint_mut(self.motor)?.set_motor_speed(3.0 * controls.steer);
        Ok(())
    }

    fn status(&self, world: &World) -> Result<String> {
        let [angle, torque, travel] = self.readings(world)?;
        Ok(format!("motor: {:.2} turns, {torque:.0} N m\nrack: {travel:.3} m, against {FRICTION} N", angle / TAU))
    }

    fn script(&self, _: &World) -> Result<Controls> {
        Ok(Controls { steer: 0.4, ..Controls::default() })
    }

    fn check(&self, world: &World) -> Result<String> {
        let [angle, torque, travel] = self.readings(world)?;
        // Every rim moves as far as the pinion's.
        ensure!(angle > 5.5 && (travel - PINION * angle).abs() < 0.005, "{angle} rad moved the rack by {travel} m");
        // The motor does the work that the friction takes.
        ensure!((torque / (FRICTION * PINION) - 1.0).abs() < 0.02, "the motor needs {torque} N m");
        Ok(format!("{:.1} turns at {torque:.0} N m moved the rack by {travel:.2} m", angle / TAU))
    }
}
