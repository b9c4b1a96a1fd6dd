//! Joints that are given nothing but the obvious.

mod support;

use box2d::*;
use support::*;

/// A fixed hook at the origin, and a crate of 1 kg.
fn hook_and_crate(mut world: World, x: f64, y: f64) -> (World, BodyId, BodyId) {
    let (hook, load) = (world.create_body(&fixed(0.0, 0.0)).unwrap(), world.add(dynamic(x, y), square(0.5)));
    (world, hook, load)
}

fn upstream() -> World {
    World::new(&WorldDef::new().upstream_step(true)).unwrap()
}

#[test]
fn a_wheel_with_no_axis_is_sprung_along_the_height_of_its_car() -> Result<()> {
    for up in [Vec2::Y, Vec2::new(0.6, 0.8), -Vec2::X] {
        let mut world = World::new(&WorldDef::new().gravity(up * -10.0))?;
        let car = world.create_body(&fixed(0.0, 0.0).rotation(Rotation::from_direction(-up.perp()).unwrap()))?;
        let wheel = world.add(dynamic(2.0, 0.0).linear_velocity(up.perp()), disc(0.3));
        world.create_joint(&WheelJointDef::new(car, wheel).anchor(at(2.0, 0.0)))?;
        world.run(300);
        // A spring of 1 Hz sags by g / (2π)².
        assert_near(world.place(wheel).distance(at(2.0, 0.0) + up * -0.2533), 0.0, 0.01);
    }
    Ok(())
}

#[test]
fn a_wheel_that_is_given_a_frame_slides_along_its_x_axis_even_after_saving() -> Result<()> {
    let (mut world, car, wheel) = hook_and_crate(earth(), 0.0, 0.0);
    let def = WheelJointDef::new(car, wheel).local_frame_a(Transform::IDENTITY);
    world.create_joint(&serde_json::from_value::<WheelJointDef>(serde_json::json!(def)).unwrap())?;
    let (mut loaded, ids) = World::from_scene(&world.to_scene())?;
    loaded.run(60);
    assert_near(loaded.place(ids.bodies[1]).y, 0.0, 0.01);
    Ok(())
}

#[test]
fn limits_alone_make_a_rope() -> Result<()> {
    let (mut world, hook, load) = hook_and_crate(earth(), 0.0, -2.0);
    world.create_joint(&DistanceJointDef::new(hook, load).limits(0.0, 5.0))?;
    world.run(30);
    assert_near(world.place(load).y, -2.0 - 1.25, 0.03);
    world.run(120);
    assert_near(world.place(load).y, -5.0, 0.01);
    Ok(())
}

#[test]
fn equal_limits_make_a_rod_of_that_length() -> Result<()> {
    let (mut world, hook, load) = hook_and_crate(earth(), 0.0, -2.0);
    world.create_joint(&DistanceJointDef::new(hook, load).limits(2.5, 2.5))?;
    world.run(120);
    assert_near(world.place(load).y, -2.5, 0.01);
    Ok(())
}

#[test]
fn a_motor_alone_makes_a_winch() -> Result<()> {
    let (mut world, hook, load) = hook_and_crate(earth(), 0.0, -4.0);
    world.create_joint(&DistanceJointDef::new(hook, load).motor(-1.0, 100.0))?;
    world.run(120);
    assert_near(world.place(load).y, -2.0, 0.03);
    Ok(())
}

#[test]
fn limits_that_come_later_make_a_rope_or_another_rod() -> Result<()> {
    for (lower, is_enabled_first) in [(0.0, false), (0.0, true), (5.0, false), (5.0, true)] {
        let (mut world, hook, load) = hook_and_crate(earth(), 0.0, -2.0);
        let rod = world.create_joint(&DistanceJointDef::new(hook, load))?;
        world.run(60);
        world.joint_mut(rod)?.set_limits_enabled(is_enabled_first);
        world.joint_mut(rod)?.set_limits(lower, 5.0);
        world.joint_mut(rod)?.set_limits_enabled(true);
        world.run(150);
        assert_near(world.place(load).y, -5.0, 0.01);
    }
    Ok(())
}

#[test]
fn a_motor_that_comes_later_makes_a_winch_but_starts_no_spring() -> Result<()> {
    for (world, hertz, height) in [(earth(), 0.0, -2.0), (earth(), 3.0, -4.0), (upstream(), 0.0, -4.0)] {
        let (mut world, hook, load) = hook_and_crate(world, 0.0, -4.0);
        let rod = world.create_joint(&DistanceJointDef::new(hook, load).length(4.0))?;
        world.joint_mut(rod)?.set_spring(hertz, 0.0);
        world.joint_mut(rod)?.set_motor(-1.0, 100.0);
        world.joint_mut(rod)?.set_motor_enabled(true);
        world.run(120);
        assert_near(world.place(load).y, height, 0.03);
    }
    Ok(())
}

#[test]
fn a_rod_is_as_long_as_its_anchors_are_apart() -> Result<()> {
    let (mut world, hook, load) = hook_and_crate(earth(), 0.0, -3.5);
    let rod = world.create_joint(&DistanceJointDef::new(hook, load).local_anchor_b([0.0, 0.5]))?;
    assert_eq!(world.joint(rod)?.length(), 3.0);
    Ok(())
}

#[test]
fn a_joint_with_no_anchor_holds_its_body_where_it_stands() -> Result<()> {
    type Join = fn(&mut World, BodyId, BodyId) -> Result<()>;
    let joins: [Join; 5] = [
        |world, a, b| world.create_joint(&WeldJointDef::new(a, b)).map(drop),
        |world, a, b| world.create_joint(&RevoluteJointDef::new(a, b)).map(drop),
        |world, a, b| world.create_joint(&PrismaticJointDef::new(a, b)).map(drop),
        |world, a, b| world.create_joint(&WheelJointDef::new(a, b)).map(drop),
        |world, a, b| {
            world.create_joint(&MotorJointDef::new(a, b).linear_spring(2.0, 1.0).angular_spring(2.0, 1.0)).map(drop)
        },
    ];
    for join in joins {
        let (mut world, hook, load) = hook_and_crate(space(), 3.0, 2.0);
        let turn = Rotation::from_direction([0.6, 0.8]).unwrap();
        world.body_mut(load)?.set_transform(at(3.0, 2.0), turn);
        join(&mut world, hook, load)?;
        world.run(60);
        assert_near(world.place(load).distance(at(3.0, 2.0)), 0.0, 1e-3);
        assert_near(world.body(load)?.rotation().sin(), 0.8, 1e-3);
    }
    Ok(())
}

#[test]
fn the_springs_of_a_motor_joint_need_no_greatest_force() -> Result<()> {
    let (mut world, hook, load) = hook_and_crate(space(), 3.0, 2.0);
    world.body_mut(load)?.set_transform(at(3.0, 2.0), Rotation::from_radians(1.0));
    let def = MotorJointDef::new(hook, load).local_anchor_a(Vec2::ZERO);
    world.create_joint(&def.linear_spring(2.0, 1.0).angular_spring(2.0, 1.0))?;
    world.run(180);
    assert_near(world.place(load).distance(Position::ORIGIN), 0.0, 0.01);
    assert_near(world.body(load)?.rotation().radians(), 0.0, 0.01);
    Ok(())
}

#[test]
fn upstreams_step_has_upstreams_defaults() -> Result<()> {
    let (mut world, a, b) = hook_and_crate(upstream(), 3.0, 2.0);
    let wheel = world.create_joint(&WheelJointDef::new(a, b))?;
    let rod = world.create_joint(&DistanceJointDef::new(a, b).limits(0.0, 5.0))?;
    let motor = world.create_joint(&MotorJointDef::new(a, b).linear_spring(2.0, 1.0))?;
    assert_eq!(world.joint(wheel)?.local_frame_a(), Transform::IDENTITY);
    assert_eq!((world.joint(rod)?.length(), world.joint(rod)?.is_spring_enabled()), (1.0, false));
    assert_eq!(world.joint(motor)?.local_frame_a(), Transform::IDENTITY);
    assert_eq!(world.joint(motor)?.max_spring_force(), 0.0);
    Ok(())
}
