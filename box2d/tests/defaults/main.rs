//! A game that sets no option gets what physics, or plain sense, expects.

#[path = "../support/mod.rs"]
mod support;

mod assemblies;
mod callbacks;
mod disabled;
mod float_mode;
mod mass;
mod rest;
mod same_end;
mod senses;
mod speed;
mod waking;

use box2d::*;
use support::*;

const RATES: [u32; 4] = [30, 60, 144, 240];

fn is_awake(world: &World, body: BodyId) -> bool {
    world.body(body).unwrap().is_awake()
}

/// A chassis and two wheels of radius 0.3, with their joints, standing on y = 0.
fn car(world: &mut World, speed: f32, torque: f32) -> [BodyId; 3] {
    let chassis = world.add(dynamic(0.0, 0.7), plank(1.5, 0.2));
    let [back, front] = [-1.2, 1.2].map(|x| {
        let wheel = world.add_with(dynamic(x, 0.3), ShapeDef::new().friction(1.0), disc(0.3)).0;
        let axle = WheelJointDef::new(chassis, wheel).anchor(at(x, 0.3)).axis([0.0, 1.0]).spring(4.0, 0.7);
        world.create_joint(&axle.motor(speed, torque)).unwrap();
        wheel
    });
    [chassis, back, front]
}
