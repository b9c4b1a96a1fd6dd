//! Every kind of joint: a car, a bridge, and two rows of exhibits above them.

use super::{Scene, *};
use crate::canvas::{BLUE, GREEN, GREY, RED, WHITE};
use anyhow::{Result, ensure};
use box2d::*;

pub const ENTRY: Entry = Entry { name: "joints", help: "left and right drive; drag anything", width: 46.0, create };
const LABELS: [&str; 9] =
    ["distance", "revolute", "prismatic", "weld", "motor", "filter", "gear", "pulley", "friction"];

#[derive(Clone)]
struct Joints {
    car: BodyId,
    axles: [JointId<WheelJoint>; 2],
    piston: JointId<PrismaticJoint>,
}

fn exhibit(index: usize) -> Position {
    if index < 6 { at(-17.5 + 7.0 * index as f32, 13.0) } else { at(10.5 * (index as f32 - 7.0), 5.5) }
}

fn part(world: &mut World, place: Position, color: Color, geometry: impl Into<Geometry>) -> Result<BodyId> {
    spawn(world, BodyDef::dynamic().position(place), painted(color), geometry)
}

fn create(world: &mut World) -> Result<Box<dyn Scene>> {
    for side in [-1.0, 1.0] {
        spawn(world, BodyDef::fixed().position(at(side * 15.0, -3.0)), painted(GREY), rectangle(14.0, 6.0)?)?;
        spawn(world, BodyDef::fixed().position(at(side * 21.75, 1.5)), painted(GREY), rectangle(0.5, 3.0)?)?;
    }
    bridge(world)?;
    machine_parts(world)?;

    let outline = [[-1.9, -0.3], [1.9, -0.3], [1.9, 0.2], [0.3, 1.0], [-1.2, 1.0], [-1.9, 0.3]].map(Vec2::from);
    let car = part(world, at(-18.0, 1.3), RED, Polygon::new(&outline)?)?;
    let mut axle = |x: f32| -> Result<_> {
        let hub = at(-18.0 + x, 0.6);
        let wheel = spawn(world, BodyDef::dynamic().position(hub), painted(WHITE).friction(1.5), Circle::new(0.55)?)?;
        let def = WheelJointDef::new(car, wheel).anchor(hub).axis(Vec2::Y).spring(5.0, 0.7).limits(-0.25, 0.25);
        Ok(world.create_joint(&def.motor(0.0, 12.0))?)
    };
    let axles = [axle(-1.2)?, axle(1.2)?];
    Ok(Box::new(Joints { car, axles, piston: exhibits(world)? }))
}

fn bridge(world: &mut World) -> Result<()> {
    let (mut previous, far_end) = (pin(world, at(-8.0, -0.15))?, pin(world, at(8.0, -0.15))?);
    for x in (-8..8i8).map(f32::from) {
        let def = BodyDef::dynamic().position(at(x + 0.5, -0.15)).angular_damping(2.0);
        let plank = spawn(world, def, painted(GREEN).density(4.0), Capsule::new([-0.4, 0.0], [0.4, 0.0], 0.15)?)?;
        let hinge = RevoluteJointDef::new(previous, plank).anchor(at(x, -0.15));
        world.create_joint(&hinge.constraint_tuning(25.0, 2.0))?;
        previous = plank;
    }
    world.create_joint(&RevoluteJointDef::new(previous, far_end).anchor(at(8.0, -0.15)))?;
    Ok(())
}

fn exhibits(world: &mut World) -> Result<JointId<PrismaticJoint>> {
    let [distance, revolute, prismatic, weld, motor, filter] = std::array::from_fn(exhibit);
    let ground = pin(world, revolute)?;
    let (hook, end) = (distance + [0.0, 2.0], distance + [2.0, 0.0]);
    let bob = part(world, end, BLUE, Circle::new(0.6)?)?;
    world.create_joint(&DistanceJointDef::new(ground, bob).anchors(hook, end).spring(1.0, 0.05))?;

    let blade = part(world, revolute, BLUE, rectangle(4.0, 0.4)?)?;
    world.create_joint(&RevoluteJointDef::new(ground, blade).anchor(revolute).motor(1.5, 100.0))?;

    let slider = part(world, prismatic, BLUE, rectangle(2.0, 0.8)?)?;
    let rail = PrismaticJointDef::new(ground, slider).anchor(prismatic).axis([1.0, 1.0]).limits(-2.0, 2.0);
    let piston = world.create_joint(&rail.motor(2.0, 200.0))?;

    let mut previous = ground;
    for x in [-2.25, -0.75, 0.75] {
        let beam = part(world, weld + [x + 0.75, 0.0], BLUE, rectangle(1.5, 0.4)?)?;
        world.create_joint(&WeldJointDef::new(previous, beam).anchor(weld + [x, 0.0]).angular_spring(8.0, 0.5))?;
        previous = beam;
    }

    let hovering = part(world, motor, BLUE, rectangle(1.6, 1.6)?)?;
    let def = MotorJointDef::new(ground, hovering).anchor(motor).linear_spring(2.0, 0.5).max_spring_force(500.0);
    world.create_joint(&def.angular_motor(-1.0, 50.0))?;

    spawn(world, BodyDef::fixed().position(filter + [0.0, -1.7]), painted(GREY), rectangle(5.0, 0.4)?)?;
    let block = part(world, filter + [-0.5, -0.5], BLUE, rectangle(2.0, 2.0)?)?;
    let ghost = part(world, filter + [0.6, 2.0], GREEN, rectangle(1.4, 1.4)?)?;
    world.create_joint(&FilterJointDef::new(block, ghost))?;
    Ok(piston)
}

fn machine_parts(world: &mut World) -> Result<()> {
    let [gear, pulley, friction] = [6, 7, 8].map(exhibit);
    let mut hinge = |place: Position, radius: f32| -> Result<_> {
        Ok(RevoluteJointDef::new(pin(world, place)?, part(world, place, BLUE, Circle::new(radius)?)?))
    };
    let [small, large] = [hinge(gear - [1.5, 0.0], 0.75)?, hinge(gear + [0.75, 0.0], 1.5)?];
    let [small, large] = [world.create_joint(&small.motor(2.0, 100.0))?, world.create_joint(&large)?];
    world.create_joint(&GearJointDef::new(small, large, 2.0))?;

    let [left, right] = [pulley - [1.5, 0.0], pulley + [1.5, 0.0]];
    let weights = [part(world, left, BLUE, rectangle(1.0, 1.0)?)?, part(world, right, BLUE, rectangle(2.0, 1.0)?)?];
    let rope = PulleyJointDef::new(weights[0], weights[1]).over(left + [0.0, 2.5], right + [0.0, 2.5]);
    world.create_joint(&rope.ratio(2.0))?;

    let (wall, magnet) = (pin(world, friction)?, part(world, friction, BLUE, rectangle(1.6, 1.6)?)?);
    world.create_joint(&FrictionJointDef::new(wall, magnet).max_force(60.0).max_torque(10.0))?;
    Ok(())
}

impl Scene for Joints {
    fn camera(&self, _: &World, _: f32) -> Result<Position> {
        Ok(at(0.0, 6.0))
    }

    fn before_step(&mut self, world: &mut World, controls: &Controls, _: f32) -> Result<()> {
        for axle in self.axles {
            let mut axle = world.joint_mut(axle)?;
            axle.set_motor_speed(-14.0 * controls.steer);
            if controls.steer != 0.0 {
                axle.wake_bodies();
            }
        }
        let mut piston = world.joint_mut(self.piston)?;
        let translation = piston.translation();
        if translation.abs() > 1.9 {
            piston.set_motor_speed(-2.0 * translation.signum());
        }
        Ok(())
    }

    fn draw(&self, world: &World, canvas: &mut Canvas) -> Result<()> {
        for (index, label) in LABELS.into_iter().enumerate() {
            canvas.text(canvas.at(exhibit(index) + [0.0, 3.2]), label, WHITE);
        }
        canvas.text(canvas.at(world.body(self.car)?.position() + [0.0, 1.8]), "wheel", WHITE);
        Ok(())
    }

    fn script(&self, world: &World) -> Result<Controls> {
        Ok(Controls { steer: 0.55 * f32::from(world.tick() < 330), ..Controls::default() })
    }

    fn check(&self, world: &World) -> Result<String> {
        let kinds: std::collections::HashSet<_> = world.joints().map(|joint| joint.kind()).collect();
        ensure!(kinds.len() == 10, "there are only {kinds:?}");
        let car = world.body(self.car)?.position();
        ensure!(car.x.abs() < 6.0 && car.y > -2.0, "the car is not on the bridge, but at {car:?}");
        Ok(format!("{} kinds of joint, and the bridge bears the car at x = {:.1} m", kinds.len(), car.x))
    }
}
