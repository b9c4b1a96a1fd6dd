//! A crane with a servo, a winch, and two tonnes on a light chain. Below it is a lift, on a pulley.

use super::{Scene, *};
use crate::canvas::{BLUE, GOLD, GREEN, GREY, RED, WHITE};
use anyhow::{Result, ensure};
use box2d::*;

pub const ENTRY: Entry = Entry {
    name: "crane",
    help: "left and right tilt the jib; down lowers the load; up starts and stops hoisting",
    width: 36.0,
    create,
};
/// In kilograms.
const LOAD: f32 = 2000.0;
/// In metres a second.
const WINCH_SPEED: f32 = 1.5;
/// In radians a second.
const JIB_SPEED: f32 = 0.1;
/// How far the jib can tilt either way, in radians.
const TILT: f32 = 0.5;
/// The counterweight's height when the lift is up, in metres.
const REST_HEIGHT: f32 = 1.5;

#[derive(Clone)]
struct Crane {
    jib: JointId<RevoluteJoint>,
    winch: JointId<DistanceJoint>,
    chain: Vec<JointId<RevoluteJoint>>,
    lift: JointId<PrismaticJoint>,
    counterweight: BodyId,
    is_hoisting: bool,
    /// The winch's pull in newtons, as a running mean, since a jerk leaves the chain humming.
    pull: f32,
    /// The most that the chain has stretched, in metres.
    stretch: f32,
    /// How far the lift has sunk at most, and how far the counterweight had then risen, in metres.
    travels: [f32; 2],
}

fn create(world: &mut World) -> Result<Box<dyn Scene>> {
    for (x, y, width, height) in [(-10.0, -1.5, 14.0, 3.0), (10.0, -1.5, 14.0, 3.0), (0.0, -3.25, 34.0, 0.5)] {
        spawn(world, BodyDef::fixed().position(at(x, y)), painted(GREY), rectangle(width, height)?)?;
    }
    let (foot, arm) = (at(-9.0, 2.0), Vec2::new(7.7, 9.2));
    let tower = spawn(world, BodyDef::fixed().position(foot - [0.0, 1.0]), painted(GREY), rectangle(2.0, 2.0)?)?;
    let beam = weighing(world, foot, painted(GOLD), Capsule::new(Vec2::ZERO, arm, 0.25)?, 500.0)?;
    let jib = world.create_joint(&RevoluteJointDef::new(tower, beam).anchor(foot).servo(0.0, JIB_SPEED, 1e6))?;

    let (tip, top) = (foot + arm, foot + arm - [0.0, 5.5]);
    let mut previous = weighing(world, top, painted(WHITE), Circle::new(0.15)?, 10.0)?;
    let winch = world.create_joint(&DistanceJointDef::new(beam, previous).anchors(tip, top).winch(0.0, 30.0 * LOAD))?;
    let mut chain = Vec::new();
    for index in 0..=10u8 {
        let anchor = top - [0.0, 0.3 * f32::from(index)];
        let body = match index {
            10 => weighing(world, anchor - [0.0, 0.6], painted(RED), rectangle(1.6, 1.2)?, LOAD)?,
            _ => weighing(
                world,
                anchor - [0.0, 0.15],
                painted(WHITE),
                Capsule::new([0.0, -0.1], [0.0, 0.1], 0.05)?,
                2.0,
            )?,
        };
        chain.push(world.create_joint(&RevoluteJointDef::new(previous, body).anchor(anchor))?);
        previous = body;
    }

    let (shaft, platform) =
        (pin(world, at(0.0, -0.15))?, weighing(world, at(0.0, -0.15), painted(GREEN), rectangle(5.8, 0.3)?, 200.0)?);
    let lift = world.create_joint(&PrismaticJointDef::new(shaft, platform).axis(Vec2::Y).limits(-2.0, 0.0))?;
    // The rope runs twice to the lift, so 400 kg hold up 800.
    let counterweight = weighing(world, at(6.0, REST_HEIGHT), painted(BLUE), rectangle(1.0, 1.4)?, 400.0)?;
    let rope = PulleyJointDef::new(counterweight, platform).anchors(at(6.0, REST_HEIGHT + 0.7), at(2.7, 0.0));
    world.create_joint(&rope.over(at(6.0, 8.0), at(2.7, 8.0)).ratio(2.0))?;
    Ok(Box::new(Crane {
        jib,
        winch,
        chain,
        lift,
        counterweight,
        is_hoisting: false,
        pull: 0.0,
        stretch: 0.0,
        travels: [0.0; 2],
    }))
}

impl Scene for Crane {
    fn camera(&self, _: &World, _: f32) -> Result<Position> {
        Ok(at(0.0, 5.5))
    }

    fn before_step(&mut self, world: &mut World, controls: &Controls, dt: f32) -> Result<()> {
        let mut jib = world.joint_mut(self.jib)?;
        jib.set_target_angle((jib.target_angle() - JIB_SPEED * controls.steer * dt).clamp(-TILT, TILT));
        let mut winch = world.joint_mut(self.winch)?;
        let (_, rope) = winch.limits();
        self.is_hoisting = self.is_hoisting != controls.jump && !controls.down && rope > 1.0;
        winch.set_motor_speed(WINCH_SPEED * (f32::from(controls.down && rope < 15.0) - f32::from(self.is_hoisting)));
        Ok(())
    }

    fn after_step(&mut self, world: &mut World) -> Result<()> {
        self.pull += (world.joint(self.winch)?.force().length() - self.pull) * 0.05;
        let gaps = self.chain.iter().map(|&hinge| Ok(world.joint(hinge)?.linear_separation()));
        self.stretch = self.stretch.max(gaps.sum::<Result<f32>>()?);
        let sunk = -world.joint(self.lift)?.translation();
        if sunk > self.travels[0] {
            self.travels = [sunk, world.body(self.counterweight)?.position().y as f32 - REST_HEIGHT];
        }
        Ok(())
    }

    fn status(&self, world: &World) -> Result<String> {
        let (winch, torque) = (world.joint(self.winch)?, world.joint(self.jib)?.motor_torque() / 1000.0);
        let (rope, pull, stretch) = (winch.limits().1, self.pull / 1000.0, 1000.0 * self.stretch);
        Ok(format!(
            "servo: {torque:.0} kN m\nwinch: {pull:.1} kN on {rope:.1} m of rope\nchain: stretched by {stretch:.1} mm at most"
        ))
    }

    /// Sets the load down on the lift, and picks it up again.
    fn script(&self, world: &World) -> Result<Controls> {
        let tick = world.tick();
        Ok(Controls { steer: f32::from(tick < 60), down: tick < 100, jump: tick == 160, ..Controls::default() })
    }

    fn check(&self, world: &World) -> Result<String> {
        let (stretch, [sunk, risen], jib) = (self.stretch, self.travels, world.joint(self.jib)?);
        ensure!((jib.angle() + JIB_SPEED).abs() < 0.005, "after a second's tilt, the jib is at {} rad", jib.angle());
        ensure!(
            sunk > 1.0 && (risen - 2.0 * sunk).abs() < 0.1,
            "the lift sank {sunk} m, and its weight rose {risen} m"
        );
        ensure!(stretch < 0.09, "the chain of 3 m stretched by {stretch} m");
        ensure!((self.pull / (10.0 * LOAD) - 1.0).abs() < 0.1, "the winch pulls with {} N", self.pull);
        Ok(format!(
            "the load sank the lift by {sunk:.1} m, and hangs again on a chain that gave {:.0} mm",
            1000.0 * stretch
        ))
    }
}
