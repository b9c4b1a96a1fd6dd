//! Situations without uniform gravity.

use crate::{stage::*, support::*};
use box2d::*;

pub fn def() -> WorldDef {
    let stored: WorldDef = serde_json::from_str(r#"{ "precise_velocities": true }"#).unwrap();
    stored.id_space(1).upstream_step(true).gravity(Vec2::ZERO)
}

pub const SITUATIONS: &[Situation] = &[
    ("caps", caps),
    ("drift_and_damping", drift_and_damping),
    ("glancing_blows", glancing_blows),
    ("row_of_balls", row_of_balls),
    ("thin_things", thin_things),
    ("blasts", blasts),
    ("wind", wind),
    ("welded_ship", welded_ship),
    ("flying_target", flying_target),
    ("fields", fields),
    ("far_base", far_base),
];

fn caps(s: &mut Stage) -> Result<()> {
    s.add(s.dynamic(50.0, 0.0).linear_velocity([900.0, 0.0]).bullet(true), disc(0.05));
    s.add(s.dynamic(0.0, 10.0).angular_velocity(100.0), disc(0.3));
    s.add(s.fixed(3.0, 20.0), slab(0.05, 5.0));
    s.add(s.dynamic(0.0, 20.0).linear_velocity([10.0, 0.0]).angular_velocity(300.0), slab(1.0, 0.05));
    s.add(s.dynamic(0.0, 40.0).angular_velocity(20.0), Circle::at([2.0, 0.0], 0.5)?);
    Ok(())
}

fn drift_and_damping(s: &mut Stage) -> Result<()> {
    s.add(s.dynamic(0.0, 0.0).linear_velocity([0.04, 0.0]), square(0.5));
    s.add(s.dynamic(0.0, 5.0).angular_velocity(5.0).angular_damping(20.0).sleep(false), square(0.5));
    let pushed = s.add(s.dynamic(0.0, 10.0).linear_damping(10.0), square(0.5));
    let ship = s.add(s.dynamic(0.0, 20.0).linear_velocity([300.0, 0.0]), square(0.5));
    for (body, force) in [(pushed, 50.0), (ship, 0.003)] {
        s.each_tick(move |world| world.body_mut(body).map(|mut body| body.apply_force([force, 0.0])));
    }
    Ok(())
}

fn glancing_blows(s: &mut Stage) -> Result<()> {
    s.add(s.fixed(0.0, -0.5), slab(20.0, 0.5));
    s.add_with(s.dynamic(0.0, 0.6).linear_velocity([5.0, -0.8]), bouncy(1.0), disc(0.25));
    s.add(s.fixed(2.0, 10.0), square(0.5));
    s.add_with(s.dynamic(0.03, 10.755).linear_velocity([5.0, 0.0]), bouncy(1.0), disc(0.25));
    s.add_with(s.dynamic(1.0, 20.0286), bouncy(0.95), disc(0.0286));
    s.add_with(s.dynamic(0.0, 20.0).linear_velocity([3.0, 0.0]), bouncy(0.95), disc(0.0286));
    s.add(s.fixed(3.0, 30.45), disc(0.05));
    let locked = s.dynamic(0.0, 30.0).linear_velocity([5.0, 0.0]).motion_locks(MotionLocks::ROTATION);
    s.add_with(locked, bouncy(1.0), square(0.5));
    Ok(())
}

fn row_of_balls(s: &mut Stage) -> Result<()> {
    s.add_with(s.dynamic(-1.0, 0.0).linear_velocity([2.0, 0.0]), bouncy(1.0), disc(0.25));
    for x in [0.5, 1.0, 1.5, 2.0] {
        s.add_with(s.dynamic(x, 0.0), bouncy(1.0), disc(0.25));
    }
    Ok(())
}

fn thin_things(s: &mut Stage) -> Result<()> {
    s.add(s.kinematic(3.0, 0.0), slab(0.1, 2.0));
    for (x, y) in [(0.0, -1.0), (0.11, 0.0), (0.22, 1.0)] {
        s.add_with(s.dynamic(x, y).linear_velocity([20.0, 0.0]), bouncy(1.0), disc(0.1));
    }
    for side in [-1.0, 1.0] {
        s.add(s.dynamic(12.0 * f64::from(side), 10.0).linear_velocity([-300.0 * side, 0.0]).bullet(true), disc(0.05));
    }
    Ok(())
}

fn blasts(s: &mut Stage) -> Result<()> {
    s.add_crate(2.0, 0.0);
    let quarters = [(-0.25, -0.25), (0.25, -0.25), (-0.25, 0.25), (0.25, 0.25)];
    let pieced = s.world.create_body(&s.dynamic(-2.0, 0.0))?;
    s.world.create_shapes(pieced, &ShapeDef::new(), quarters.map(|(x, y)| shifted(square(0.25), x, y)))?;
    s.add(s.fixed(1.0, 21.0), slab(0.1, 1.0));
    s.add_crate(2.0, 20.0);
    let walls = QueryFilter::new().only_kind(BodyKind::Fixed);
    let sheltered = Explosion::new(s.at(0.0, 20.0), 1.0, 10.0).falloff(3.0).blocked_by(walls);
    for blast in [Explosion::new(s.at(0.0, 0.0), 4.0, 10.0), sheltered] {
        s.at_tick(45, move |world| {
            world.explode(&blast);
            Ok(())
        });
    }
    Ok(())
}

fn wind(s: &mut Stage) -> Result<()> {
    for (y, geometry) in [(0.0, Geometry::from(disc(0.25))), (10.0, slab(0.1, 0.5).into())] {
        let (_, sail) = s.world.add_with(s.dynamic(0.0, y), ShapeDef::new(), geometry);
        s.each_tick(move |world| match world.tick() {
            0..60 => world.shape_mut(sail).map(|mut shape| shape.apply_wind([10.0, 1.0], 0.5, 0.2)),
            _ => Ok(()),
        });
    }
    Ok(())
}

fn welded_ship(s: &mut Stage) -> Result<()> {
    let hub = s.add(s.dynamic(0.0, 0.0), disc(5.0));
    for (x, y) in [(9.0, 0.0), (-9.0, 0.0), (0.0, 10.0), (0.0, -10.0)] {
        let part = s.add(s.dynamic(x, y).linear_velocity([0.0, if x > 0.0 { 1.0 } else { 0.0 }]), slab(4.0, 5.0));
        s.world.create_joint(&WeldJointDef::new(hub, part).anchor(s.at(x / 2.0, y / 2.0)))?;
    }
    Ok(())
}

fn flying_target(s: &mut Stage) -> Result<()> {
    s.add(s.dynamic(0.0, 10.0).linear_velocity([30.0, 0.0]), disc(0.3));
    s.add_with(s.kinematic(0.0, 5.0).linear_velocity([30.0, 0.0]), ShapeDef::new().sensor(true), disc(1.0));
    s.add(s.dynamic(0.0, 0.0).linear_velocity([30.0, 60.0]).linear_damping(0.5).bullet(true), disc(0.05));
    let moon = s.world.create_body(&s.kinematic(0.0, -30.0).linear_velocity([300.0, 0.0]))?;
    s.world.create_chain(moon, &ChainDef::closed(&[[-5.0, 0.0], [0.0, -5.0], [5.0, 0.0]].map(Vec2::from)))?;
    s.add(s.dynamic(0.0, -25.0).linear_velocity([300.0, -20.0]), square(0.25));
    Ok(())
}

fn fields(s: &mut Stage) -> Result<()> {
    let planet = s.add(s.fixed(0.0, 0.0), disc(10.0));
    s.world.add_gravity_field(GravityField::inverse_square(planet, 1000.0).range(50.0))?;
    s.add_crate(0.0, 10.6);
    let [a, b] = [-0.5, 0.5].map(|y| s.add(s.dynamic(40.0, y).linear_velocity([0.0, 5.0]), square(0.5)));
    s.world.create_joint(&WeldJointDef::new(a, b).anchor(s.at(40.0, 0.0)))?;
    Ok(())
}

fn far_base(s: &mut Stage) -> Result<()> {
    let x = if DOUBLE_PRECISION { 1e8 } else { 5e3 };
    s.add(s.fixed(x, -0.5), slab(5.0, 0.5));
    s.world.add_gravity_field(GravityField::constant(s.at(x, -40.0), 10.0).range(60.0))?;
    for (along, y) in [(0.0, 0.5), (0.1, 1.5), (2.0, 0.5)] {
        s.add_crate(x + along, y);
    }
    // The recording moves the focus here at tick 100.
    Ok(())
}
