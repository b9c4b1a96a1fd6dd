//! A truss that bears a car, and breaks under a lorry.

use super::{Scene, *};
use crate::canvas::{BLUE, GOLD, GREEN, GREY, RED, WHITE};
use anyhow::{Result, ensure};
use box2d::*;

pub const ENTRY: Entry = Entry {
    name: "bridge",
    help: "left and right drive the lorry; a rod's dot reddens with its load",
    width: 50.0,
    create,
};
/// In newtons. By statics, the car at mid-span loads the chords with under 40 kN, and the lorry with over 120.
const STRENGTH: f32 = 100e3;
/// In metres.
const HALF_SPAN: f32 = 8.0;
const WHEEL_RADIUS: f32 = 0.5;

#[derive(Clone)]
struct Vehicle {
    body: BodyId,
    axles: Vec<JointId<WheelJoint>>,
}

#[derive(Clone)]
struct Bridge {
    car: Vehicle,
    lorry: Vehicle,
    rods: Vec<JointId<DistanceJoint>>,
    broken: usize,
    /// The lorry's x when the first joint broke.
    broke_at: Option<f64>,
}

fn create(world: &mut World) -> Result<Box<dyn Scene>> {
    for side in [-1.0, 1.0] {
        spawn(
            world,
            BodyDef::fixed().position(at(side * (HALF_SPAN + 8.1), -4.0)),
            painted(GREY),
            rectangle(16.0, 8.0)?,
        )?;
        spawn(world, BodyDef::fixed().position(at(side * 24.35, 1.0)), painted(GREY), rectangle(0.5, 2.0)?)?;
    }
    spawn(world, BodyDef::fixed().position(at(0.0, -8.5)), painted(GREY), rectangle(48.2, 1.0)?)?;
    let rods = truss(world)?;
    let car = [[-1.5, -0.3], [1.5, -0.3], [1.5, 0.2], [0.3, 0.8], [-1.0, 0.8], [-1.5, 0.3]];
    let lorry = [[-2.8, -0.3], [2.8, -0.3], [2.8, 1.0], [2.1, 2.0], [-2.8, 2.0]];
    Ok(Box::new(Bridge {
        car: Vehicle::new(world, at(-11.0, 1.0), &car, &[-1.0, 1.0], 800.0, BLUE)?,
        lorry: Vehicle::new(world, at(-20.5, 1.0), &lorry, &[-2.1, -0.9, 1.9], 6000.0, GOLD)?,
        rods,
        broken: 0,
        broke_at: None,
    }))
}

/// The planks of the deck are the upper chord. Rods hang a node 1.5 m below each, and tie it to the one before.
fn truss(world: &mut World) -> Result<Vec<JointId<DistanceJoint>>> {
    let deck = |x: f32| at(x, -0.15);
    let (mut previous, mut nodes, mut rods) = (pin(world, deck(-HALF_SPAN))?, Vec::new(), Vec::new());
    for x in (0..8u8).map(|bay| 2.0 * f32::from(bay) + 1.0 - HALF_SPAN) {
        let plank = weighing(world, deck(x), painted(GREY), Capsule::new([-0.95, 0.0], [0.95, 0.0], 0.15)?, 100.0)?;
        world
            .create_joint(&RevoluteJointDef::new(previous, plank).anchor(deck(x - 1.0)).break_force(1.5 * STRENGTH))?;
        let below = deck(x) - [0.0, 1.5];
        let node = weighing(world, below, painted(GREY), Circle::new(0.15)?, 20.0)?;
        for (other, end) in [(plank, deck(x - 1.0)), (plank, deck(x + 1.0))].into_iter().chain(nodes.last().copied()) {
            rods.push(
                world.create_joint(&DistanceJointDef::new(node, other).anchors(below, end).break_force(STRENGTH))?,
            );
        }
        nodes.push((node, below));
        previous = plank;
    }
    let far_end = pin(world, deck(HALF_SPAN))?;
    let roller = WheelJointDef::new(far_end, previous).anchor(deck(HALF_SPAN)).axis(Vec2::X).spring_enabled(false);
    world.create_joint(&roller.limits(-0.1, 0.1).break_force(STRENGTH))?;
    Ok(rods)
}

impl Vehicle {
    fn new(
        world: &mut World,
        place: Position,
        outline: &[[f32; 2]],
        hubs: &[f32],
        mass: f32,
        color: Color,
    ) -> Result<Self> {
        let outline: Vec<_> = outline.iter().copied().map(Vec2::from).collect();
        let body = weighing(world, place, painted(color), Polygon::new(&outline)?, mass)?;
        let mut axles = Vec::new();
        for &x in hubs {
            let hub = place + [x, -0.5];
            let wheel = weighing(world, hub, painted(WHITE).friction(1.5), Circle::new(WHEEL_RADIUS)?, mass / 40.0)?;
            let def =
                WheelJointDef::new(body, wheel).anchor(hub).stiffness(50.0 * mass, 5.0 * mass).limits(-0.25, 0.25);
            axles.push(world.create_joint(&def.motor(0.0, 1.5 * mass))?);
        }
        Ok(Self { body, axles })
    }

    /// `speed` is in metres a second.
    fn drive(&self, world: &mut World, speed: f32) -> Result<()> {
        for &axle in &self.axles {
            world.joint_mut(axle)?.set_motor_speed(-speed / WHEEL_RADIUS);
        }
        Ok(())
    }
}

impl Scene for Bridge {
    fn camera(&self, _: &World, _: f32) -> Result<Position> {
        Ok(at(0.0, 0.0))
    }

    fn before_step(&mut self, world: &mut World, controls: &Controls, _: f32) -> Result<()> {
        let has_crossed = world.body(self.car.body)?.position().x > 10.0;
        self.car.drive(world, if has_crossed { 0.0 } else { 10.0 })?;
        self.lorry.drive(world, 5.5 * controls.steer)
    }

    fn after_step(&mut self, world: &mut World) -> Result<()> {
        self.broken += world.events().joints().iter().filter(|event| event.broke).count();
        if self.broken > 0 {
            self.broke_at.get_or_insert(world.body(self.lorry.body)?.position().x);
        }
        Ok(())
    }

    fn draw(&self, world: &World, canvas: &mut Canvas) -> Result<()> {
        for rod in self.rods.iter().filter_map(|&rod| world.joint(rod).ok()) {
            let color = [GREEN, GOLD, RED][((3.0 * rod.force().length() / STRENGTH) as usize).min(2)];
            canvas.point(canvas.at(rod.anchor_a().lerp(rod.anchor_b(), 0.5)), 8.0, color);
        }
        Ok(())
    }

    fn status(&self, world: &World) -> Result<String> {
        let forces = self.rods.iter().filter_map(|&rod| Some(world.joint(rod).ok()?.force().length()));
        let [most, strength] = [forces.fold(0.0, f32::max), STRENGTH].map(|newtons| newtons / 1000.0);
        Ok(format!(
            "the most loaded rod bears {most:.0} kN, and breaks at {strength:.0}\njoints broken: {}",
            self.broken
        ))
    }

    fn script(&self, _: &World) -> Result<Controls> {
        Ok(Controls { steer: 1.0, ..Controls::default() })
    }

    fn check(&self, world: &World) -> Result<String> {
        let [car, lorry] = [world.body(self.car.body)?.position(), world.body(self.lorry.body)?.position()];
        let broke_at = self.broke_at.context("nothing broke")?;
        ensure!(car.x > HALF_SPAN.into() && car.y > 0.0, "the car has not crossed, but is at {car:?}");
        ensure!(broke_at.abs() < HALF_SPAN.into(), "the bridge broke with the lorry at x = {broke_at} m");
        ensure!(lorry.y < -2.0, "the lorry has not fallen, but is at {lorry:?}");
        Ok(format!("the car crossed, and the lorry broke {} joints, the first from x = {broke_at:.1} m", self.broken))
    }
}
