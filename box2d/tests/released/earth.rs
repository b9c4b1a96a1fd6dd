//! Situations under gravity.

use crate::{stage::*, support::*};
use box2d::*;

pub fn def() -> WorldDef {
    WorldDef::new().id_space(1).upstream_step(true)
}

pub const SITUATIONS: &[Situation] = &[
    ("car", car),
    ("slow_things", slow_things),
    ("teleports", teleports),
    ("split_stacks", split_stacks),
    ("forced_sleep", forced_sleep),
    ("sensors", sensors),
    ("masses", masses),
    ("bare_joints", bare_joints),
    ("water", water),
    ("bounces", bounces),
    ("seams", seams),
    ("heavy_chain", heavy_chain),
    ("welded_beam", welded_beam),
    ("hinges", hinges),
    ("drag", drag),
    ("reversed_gravity", reversed_gravity),
];

/// Only played again: a recording does not hold its callbacks.
pub const LATE_FILTER: Situation = ("late_filter", late_filter);

fn car(s: &mut Stage) -> Result<()> {
    s.floor();
    let chassis = s.add(s.dynamic(0.0, 0.7), slab(1.0, 0.2));
    for x in [-0.8, 0.8] {
        let wheel = s.add(s.dynamic(x, 0.3), disc(0.3));
        let axle = WheelJointDef::new(chassis, wheel).anchor(s.at(x, 0.3)).axis(Vec2::Y).spring(5.0, 0.7);
        s.world.create_joint(&axle.motor(-100.0, 1.5))?;
    }
    s.add(s.dynamic(-50.0, 0.1).linear_velocity([8.0, 0.0]).angular_velocity(-80.0), disc(0.1));
    s.at_tick(120, move |world| {
        let ahead = world.place(chassis) + [10.0, 0.0];
        world.body_mut(chassis).map(|mut body| body.set_transform(ahead, Rotation::IDENTITY))
    });
    Ok(())
}

fn slow_things(s: &mut Stage) -> Result<()> {
    let ground = s.add_with(s.fixed(0.0, -0.5), ShapeDef::new().tangent_speed(0.04), slab(3.0, 0.5));
    s.add_crate(0.0, 0.5);
    s.add(s.dynamic(10.0, 5.0).gravity_scale(0.005), disc(0.5));
    let dial = s.add(s.dynamic(20.0, 5.0), disc(0.5));
    s.world.create_joint(&RevoluteJointDef::new(ground, dial).anchor(s.at(20.0, 5.0)).motor(0.02, 100.0))?;
    s.add(s.kinematic(30.0, -0.1).angular_velocity(0.01), slab(3.0, 0.1));
    s.add(s.dynamic(30.0, 0.25), disc(0.25));
    Ok(())
}

fn teleports(s: &mut Stage) -> Result<()> {
    s.floor();
    let lifted = s.add_crate(0.0, 0.5);
    s.add_crate(5.0, 0.5);
    let block = s.add(s.fixed(10.0, 0.5), square(0.5));
    let moves = [(lifted, s.at(0.0, 5.5)), (block, s.at(5.8, 0.5))];
    for (body, to) in moves {
        s.at_tick(70, move |world| world.body_mut(body).map(|mut body| body.set_transform(to, Rotation::IDENTITY)));
    }
    Ok(())
}

fn split_stacks(s: &mut Stage) -> Result<()> {
    s.floor();
    for x in [0.0, 3.0, 6.0] {
        let [_, _, top] = [0.5, 1.5, 2.5].map(|y| s.add_crate(x, y));
        s.at_tick(80, move |world| world.destroy_body(top));
    }
    Ok(())
}

fn forced_sleep(s: &mut Stage) -> Result<()> {
    s.floor();
    let plank = s.add(s.dynamic(0.0, 0.1), slab(4.0, 0.1));
    s.add_with(s.dynamic(-3.0, 0.4).sleep(false).linear_velocity([2.0, 0.0]), bouncy(0.0), square(0.2));
    s.at_tick(40, move |world| world.body_mut(plank).map(|mut body| body.set_awake(false)));
    Ok(())
}

fn sensors(s: &mut Stage) -> Result<()> {
    s.floor();
    let sensor = ShapeDef::new().sensor(true);
    for x in [0.0, 6.0] {
        let body = s.add_crate(x, 1.0);
        s.world.create_shape(body, &sensor, disc(5.0))?;
    }
    s.add_with(s.fixed(20.0, 2.0), sensor.clone(), disc(1.0));
    s.add_with(s.dynamic(20.0, 6.0), sensor.clone(), disc(0.5));
    s.add_with(s.fixed(0.0, 3.0), ShapeDef::new().visible_to_sensors(true), square(0.2));
    s.add_with(s.kinematic(15.0, 2.0).linear_velocity([3.0, 0.0]), sensor.visible_to_sensors(true), disc(0.5));
    Ok(())
}

fn masses(s: &mut Stage) -> Result<()> {
    let floor = s.floor();
    let heavy = s.add_crate(0.0, 0.5);
    s.world.body_mut(heavy)?.set_mass_data(MassData { mass: 70.0, center: Vec2::ZERO, inertia: 12.0 });
    s.at_tick(100, move |world| {
        let sensor = world.create_shape(heavy, &ShapeDef::new().sensor(true), disc(1.0))?;
        world.destroy_shape(sensor)?;
        world.body_mut(heavy).map(|mut body| body.apply_impulse([3.0, 3.0]))
    });
    s.add(s.dynamic(5.0, 2.0).angular_velocity(3.0), square(0.25).rounded(0.5)?);
    s.add_with(s.dynamic(10.0, 3.0), ShapeDef::new().density(0.0), square(0.5));
    let knot = s.world.create_body(&s.dynamic(15.0, 5.0))?;
    let lamp = s.add_crate(15.0, 3.0);
    s.world.create_joint(&RevoluteJointDef::new(knot, lamp).anchor(s.at(15.0, 5.0)))?;
    s.add_crate(20.0, 0.5);
    s.add_with(s.dynamic(20.15, 2.5), ShapeDef::new().density(100.0), square(0.5));
    s.world.create_shape(floor, &ShapeDef::new().filter(Filter::new(2, 4)), shifted(square(1.0), 30.0, 1.5))?;
    Ok(())
}

fn bare_joints(s: &mut Stage) -> Result<()> {
    let beam = s.world.create_body(&s.fixed(0.0, 10.0))?;
    let wheel = s.add(s.dynamic(5.0, 10.0).linear_velocity([1.0, 0.0]), disc(0.3));
    s.world.create_joint(&WheelJointDef::new(beam, wheel).anchor(s.at(5.0, 10.0)))?;
    let load = s.add(s.dynamic(1.0, 8.0), disc(0.3));
    s.world.create_joint(&DistanceJointDef::new(beam, load).limits(0.0, 5.0))?;
    let bob = s.add(s.dynamic(-5.0, 7.5), disc(0.3));
    let spring = DistanceJointDef::new(beam, bob).local_anchor_a([-5.0, 0.0]).length(2.0).spring(2.0, 0.0);
    s.world.create_joint(&spring)?;
    let winched = s.add(s.dynamic(-10.0, 8.0), disc(0.3));
    s.world.create_joint(&DistanceJointDef::new(beam, winched).local_anchor_a([-10.0, 0.0]).motor(0.5, 50.0))?;
    let follower = s.add(s.dynamic(10.0, 10.0), disc(0.3));
    s.world.create_joint(&MotorJointDef::new(beam, follower).anchor(s.at(10.0, 10.0)).linear_spring(2.0, 1.0))?;
    let slider = s.add(s.dynamic(15.0, 10.0).linear_velocity([1.0, 0.0]), square(0.3));
    s.world.create_joint(&PrismaticJointDef::new(beam, slider).anchor(s.at(15.0, 10.0)))?;
    Ok(())
}

fn water(s: &mut Stage) -> Result<()> {
    s.world.add_water(Water::new(s.at(0.0, -5.0), slab(10.0, 5.0)).density(50.0))?;
    s.add(s.dynamic(0.0, 0.2), slab(2.0, 0.25));
    s.add_with(s.dynamic(0.0, 1.0), ShapeDef::new().density(40.0), square(0.5));
    s.world.add_water(Water::new(s.at(30.0, 20.0), slab(0.5, 5.0)).density(1.0).drag(30.0))?;
    s.add(s.dynamic(20.3, 20.0).linear_velocity([100.0, 0.0]), disc(0.1));
    Ok(())
}

fn bounces(s: &mut Stage) -> Result<()> {
    s.floor();
    s.add_with(s.dynamic(0.0, 3.0), bouncy(1.0), disc(0.25));
    s.add_with(s.dynamic(3.0, 0.5), bouncy(0.6), disc(0.25));
    s.add(s.fixed(6.0, 0.5), slab(0.3, 0.5));
    s.add_with(s.dynamic(6.0, 6.5), bouncy(1.0), square(0.5));
    s.add_crate(9.0, 10.0);
    s.add_with(s.dynamic(12.0, 1.0).linear_velocity([20.0, -5.0]), bouncy(0.9), disc(0.25));
    Ok(())
}

fn seams(s: &mut Stage) -> Result<()> {
    let tiles = s.world.create_body(&s.fixed(0.0, -0.5))?;
    s.world.create_shapes(tiles, &ShapeDef::new(), [-3.0, -1.0, 1.0, 3.0].map(|x| shifted(slab(1.0, 0.5), x, 0.0)))?;
    s.add_with(s.dynamic(2.05, 3.0), bouncy(0.8), disc(0.25));
    s.add_with(s.dynamic(-3.5, 0.25).linear_velocity([2.0, 0.0]), bouncy(0.0), square(0.25));
    let slope = [[20.0, 0.0], [14.0, 0.0], [10.0, 2.0]].map(Vec2::from);
    let belts = s.world.create_chain(tiles, &ChainDef::open(&slope).materials(&[belt(0.5), belt(0.0)]))?;
    let edge = s.world.chain(belts)?.segments()[1];
    s.world.shape_mut(edge)?.set_tag(5);
    s.world.create_chain(tiles, &ChainDef::open(&slope.map(|point| point - Vec2::Y)).friction(0.2))?;
    s.add(s.dynamic(11.0, 2.0), disc(0.3));
    Ok(())
}

fn heavy_chain(s: &mut Stage) -> Result<()> {
    let mut last = s.world.create_body(&s.fixed(0.0, 0.0))?;
    for i in 0..8 {
        let (x, density) = (f64::from(i) * 0.5, if i == 7 { 1000.0 } else { 1.0 });
        let link = s.add_with(s.dynamic(x + 0.25, 0.0), ShapeDef::new().density(density), slab(0.25, 0.05));
        s.world.create_joint(&RevoluteJointDef::new(last, link).anchor(s.at(x, 0.0)))?;
        last = link;
    }
    Ok(())
}

fn welded_beam(s: &mut Stage) -> Result<()> {
    let mut last = s.world.create_body(&s.fixed(0.0, 0.0))?;
    for x in [0.0, 1.0, 2.0, 3.0, 4.0] {
        let plank = s.add(s.dynamic(x + 0.5, 0.0), slab(0.5, 0.1));
        s.world.create_joint(&WeldJointDef::new(last, plank).anchor(s.at(x, 0.0)).force_threshold(100.0))?;
        last = plank;
    }
    s.add_with(s.dynamic(4.0, 5.0), ShapeDef::new().density(100.0), disc(0.5));
    Ok(())
}

fn hinges(s: &mut Stage) -> Result<()> {
    let wall = s.world.create_body(&s.fixed(0.0, 0.0))?;
    let [crank, lever, arm] = [0.0, 5.0, 10.0].map(|x| {
        let bar = s.add(s.dynamic(x + 1.0, 0.0), slab(1.0, 0.1));
        RevoluteJointDef::new(wall, bar).anchor(s.at(x, 0.0))
    });
    s.world.create_joint(&crank.limits(-3.1, 3.1).motor(20.0, 1e4))?;
    s.world.create_joint(&arm.spring(200.0, 1.0).constraint_tuning(1000.0, 2.0))?;
    let lever = s.world.create_joint(&lever.limits(-2.0, 2.0).spring(3.0, 0.5).target_angle(-1.6))?;
    s.at_tick(60, move |world| world.joint_mut(lever).map(|mut joint| joint.set_target_angle(1.6)));
    Ok(())
}

fn drag(s: &mut Stage) -> Result<()> {
    s.floor();
    let held = s.add_crate(0.0, 0.5);
    let (grip, pointer) = (s.at(0.2, 0.8), s.at(2.0, 4.0));
    let drag = Drag::grab(&mut s.world, held, grip)?;
    s.at_tick(50, move |world| {
        drag.move_to(world, pointer);
        Ok(())
    });
    Ok(())
}

fn reversed_gravity(s: &mut Stage) -> Result<()> {
    s.floor();
    s.add_crate(0.0, 0.5);
    s.at_tick(135, |world| {
        world.set_gravity([0.0, 10.0]);
        Ok(())
    });
    Ok(())
}

fn late_filter(s: &mut Stage) -> Result<()> {
    s.floor();
    s.add_with(s.dynamic(0.0, 0.5), ShapeDef::new().custom_filter(true), square(0.5));
    s.at_tick(60, |world| world.set_callbacks(Callbacks::new().filter(|_| false)));
    Ok(())
}
