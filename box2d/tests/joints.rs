//! Each kind of joint does its job, near the origin and far from it.

mod support;

use box2d::*;
use std::f32::consts::{FRAC_PI_2, PI};
use support::{panic_of, run, sites};

/// A fixed body at `site`, and a 1 kg square `offset` from it.
fn pair(site: Position, offset: [f32; 2]) -> Result<(World, BodyId, BodyId)> {
    let mut world = World::new(&WorldDef::new().gravity([0.0, -10.0]))?;
    let post = world.create_body(&BodyDef::fixed().position(site).rotation(Rotation::from_radians(0.7)))?;
    let load = world.create_body(&BodyDef::dynamic().position(site + offset).rotation(Rotation::from_radians(-1.1)))?;
    world.create_shape(load, &ShapeDef::new().density(1.0), Polygon::from_half_extents(0.5, 0.5)?)?;
    Ok((world, post, load))
}

#[track_caller]
fn near(value: f32, expected: f32, tolerance: f32) {
    assert!((value - expected).abs() <= tolerance, "{value} is not within {tolerance} of {expected}");
}

#[test]
fn a_hinge_swings_about_its_world_anchor_and_stops_at_its_limit() -> Result<()> {
    for site in sites() {
        let (mut world, post, load) = pair(site, [2.0, 0.0])?;
        let pivot = site + [0.25, 0.0];
        let hinge = world.create_joint(&RevoluteJointDef::new(post, load).anchor(pivot).limits(-0.5, 0.5))?;
        near(world.joint(hinge)?.angle(), 0.0, 1e-5);
        run(&mut world, 120);
        let hinge = world.joint(hinge)?;
        near(hinge.angle(), -0.5, 0.01);
        near(hinge.angular_separation(), 0.0, 0.01);
        near(hinge.force().y, 10.0, 0.1);
        assert!(hinge.anchor_a().distance(pivot) < 1e-6 && hinge.anchor_b().distance(pivot) < 0.005);
        near((world.body(load)?.position() - pivot).length(), 1.75, 0.005);
    }
    Ok(())
}

#[test]
fn a_hinge_follows_its_motor_and_its_spring() -> Result<()> {
    let (mut world, post, load) = pair(Position::ORIGIN, [0.0, 0.0])?;
    let hinge = world.create_joint(&RevoluteJointDef::new(post, load).anchor(Position::ORIGIN).motor(2.0, 100.0))?;
    run(&mut world, 30);
    near(world.body(load)?.angular_velocity(), 2.0, 1e-3);
    let mut joint = world.joint_mut(hinge)?;
    joint.set_motor_enabled(false);
    joint.set_spring(3.0, 1.0);
    joint.set_spring_enabled(true);
    joint.set_target_angle(-1.0);
    run(&mut world, 120);
    near(world.joint(hinge)?.angle(), -1.0, 0.01);
    Ok(())
}

#[test]
fn a_slider_moves_along_its_world_axis() -> Result<()> {
    for site in sites() {
        let (mut world, post, load) = pair(site, [1.0, 0.0])?;
        let def = PrismaticJointDef::new(post, load).anchor(site + [1.0, 0.0]).axis([3.0, 4.0]);
        let slider = world.create_joint(&def.limits(0.0, 5.0).motor(4.0, 100.0))?;
        run(&mut world, 30);
        near(world.joint(slider)?.speed(), 4.0, 0.01);
        near(world.joint(slider)?.motor_force(), 8.0, 0.1);
        run(&mut world, 90);
        let (slider, load) = (world.joint(slider)?, world.body(load)?);
        near(slider.translation(), 5.0, 0.01);
        assert!(load.position().distance(site + [4.0, 4.0]) < 0.01);
        near(load.rotation().radians(), -1.1, 0.01);
        near(slider.linear_separation(), 0.0, 0.01);
        near(slider.angular_separation(), 0.0, 0.01);
    }
    Ok(())
}

#[test]
fn separation_measures_how_far_a_joint_is_torn() -> Result<()> {
    let (mut world, post, load) = pair(Position::ORIGIN, [0.0, 0.0])?;
    let def = PrismaticJointDef::new(post, load).anchor(Position::ORIGIN).axis([0.0, 1.0]).limits(0.0, 1.0);
    let slider = world.create_joint(&def)?;
    world.body_mut(load)?.set_transform(Position::new(3.0, 5.0), Rotation::from_radians(-0.6));
    near(world.joint(slider)?.linear_separation(), 5.0, 1e-4);
    near(world.joint(slider)?.angular_separation(), 0.5, 0.01);
    Ok(())
}

#[test]
fn a_rod_keeps_its_length_and_a_rope_goes_slack() -> Result<()> {
    for site in sites() {
        let (mut world, post, load) = pair(site, [3.0, 4.0])?;
        let def = DistanceJointDef::new(post, load).anchors(site, site + [3.0, 4.0]);
        let rod = world.create_joint(&def)?;
        near(world.joint(rod)?.length(), 5.0, 1e-5);
        run(&mut world, 40);
        near(world.joint(rod)?.current_length(), 5.0, 0.01);
        assert!((world.body(load)?.position() - site).y < 3.5);

        let (mut world, post, load) = pair(site, [0.0, -1.0])?;
        let rope = world.create_joint(&DistanceJointDef::new(post, load).spring(0.0, 0.0).limits(0.0, 3.0))?;
        run(&mut world, 10);
        near(world.joint(rope)?.force().length(), 0.0, 0.0);
        run(&mut world, 120);
        assert!(world.body(load)?.position().distance(site + [0.0, -3.0]) < 0.01);
    }
    Ok(())
}

#[test]
fn a_weld_holds_the_pose_it_was_made_in() -> Result<()> {
    for site in sites() {
        let (mut world, post, load) = pair(site, [0.5, 0.0])?;
        let weld = world.create_joint(&WeldJointDef::new(post, load).anchor(site))?;
        run(&mut world, 60);
        assert!(world.body(load)?.position().distance(site + [0.5, 0.0]) < 0.005);
        near(world.joint(weld)?.angular_separation(), 0.0, 0.005);
        near(world.joint(weld)?.torque(), 5.0, 0.05);
        world.joint_mut(weld)?.set_angular_spring(1.0, 1.0);
        run(&mut world, 60);
        assert!(world.body(load)?.rotation().radians() < -1.3);
    }
    Ok(())
}

#[test]
fn a_wheel_spins_and_sags_on_its_spring() -> Result<()> {
    for site in sites() {
        let (mut world, post, load) = pair(site, [0.0, -1.0])?;
        let def = WheelJointDef::new(post, load).anchor(site + [0.0, -1.0]).axis([0.0, 1.0]);
        let wheel = world.create_joint(&def.spring(2.0, 1.0).motor(-3.0, 50.0))?;
        run(&mut world, 120);
        near(world.joint(wheel)?.translation(), -10.0 / (4.0 * PI).powi(2), 0.002);
        near(world.body(load)?.angular_velocity(), -3.0, 1e-3);
        near((world.body(load)?.position() - site).x, 0.0, 1e-3);
    }
    Ok(())
}

#[test]
fn a_motor_joint_drives_with_limited_force() -> Result<()> {
    for (max_force, rises) in [(20.0, true), (5.0, false)] {
        let (mut world, post, load) = pair(Position::ORIGIN, [0.0, 0.0])?;
        world.create_joint(
            &MotorJointDef::new(post, load).linear_motor([0.0, 1.0], max_force).angular_motor(2.0, 9.0),
        )?;
        run(&mut world, 60);
        near(world.body(load)?.linear_velocity().y, if rises { 1.0 } else { -5.0 }, 0.01);
        near(world.body(load)?.angular_velocity(), 2.0, 0.01);
    }
    Ok(())
}

#[test]
fn a_filter_joint_only_stops_the_collision() -> Result<()> {
    for collide in [false, true] {
        let (mut world, post, load) = pair(Position::ORIGIN, [0.0, 101.0])?;
        world.create_shape(post, &ShapeDef::new(), Circle::new(100.0)?)?;
        world.create_joint(&FilterJointDef::new(post, load).collide_connected(collide))?;
        run(&mut world, 60);
        assert_eq!(world.body(load)?.position().y > 100.0, collide);
    }
    Ok(())
}

#[test]
fn a_joint_past_its_threshold_is_reported_with_its_tag() -> Result<()> {
    for (force, torque, reported) in [(9.0, 1e3, true), (1e3, 4.0, true), (30.0, 15.0, false)] {
        let (mut world, post, load) = pair(Position::ORIGIN, [0.5, 0.0])?;
        let def = WeldJointDef::new(post, load).anchor(Position::ORIGIN).tag(7);
        let weld = world.create_joint(&def.force_threshold(force).torque_threshold(torque))?;
        run(&mut world, 10);
        let events: Vec<_> = world.events().joints().iter().map(|event| (event.joint, event.tag)).collect();
        assert_eq!(events, if reported { vec![(weld.into(), 7)] } else { vec![] });
    }
    Ok(())
}

#[test]
fn only_a_real_change_wakes_the_bodies() -> Result<()> {
    let (mut world, post, load) = pair(Position::ORIGIN, [0.0, 0.0])?;
    let hinge = world.create_joint(&RevoluteJointDef::new(post, load).motor(0.0, 10.0))?;
    type Change = fn(&mut Joint<&mut World, RevoluteJoint>);
    let changes: [Change; 6] = [
        |joint| joint.set_motor_speed(1.0),
        |joint| joint.set_limits(-1.0, 1.0),
        |joint| joint.set_spring(1.0, 1.0),
        |joint| joint.set_spring_enabled(true),
        |joint| joint.set_target_angle(1.0),
        |joint| joint.set_local_frame_a(Transform::from_translation([1.0, 0.0])),
    ];
    for change in changes {
        for wakes in [true, false] {
            world.body_mut(load)?.set_awake(false);
            change(&mut world.joint_mut(hinge)?);
            assert_eq!(world.body(load)?.is_awake(), wakes);
        }
    }
    world.destroy_joint(hinge)?;
    assert!(world.body(load)?.is_awake());
    Ok(())
}

#[test]
fn ids_are_checked_for_life_and_for_kind() -> Result<()> {
    let (mut world, post, load) = pair(Position::ORIGIN, [0.0, 0.0])?;
    let hinge = world.create_joint(&RevoluteJointDef::new(post, load))?;
    let weld = world.create_joint(&WeldJointDef::new(post, load))?;
    let listed: Vec<_> = world.joints().map(|joint| (joint.id(), joint.kind())).collect();
    assert_eq!(listed, [(hinge.into(), JointKind::Revolute), (weld.into(), JointKind::Weld)]);
    assert_eq!(world.downcast_joint(hinge.untyped()), Ok(hinge));
    let error = world.downcast_joint::<WheelJoint>(hinge.into()).unwrap_err();
    assert_eq!(error.to_string(), "the joint is of the kind Revolute, not Wheel");
    assert!(world.joint_mut(JointId::<WheelJoint>::from_bits(hinge.to_bits()).unwrap()).is_err());
    assert!(world.joint(weld.untyped())?.downcast::<WeldJoint>().is_some());
    assert!(world.joint(weld.untyped())?.downcast::<MotorJoint>().is_none());

    world.destroy_joint(hinge)?;
    world.create_joint(&RevoluteJointDef::new(post, load))?;
    assert_eq!(world.destroy_joint(hinge), Err(Error::StaleId("joint")));
    world.destroy_body(load)?;
    assert_eq!(world.joint(weld).err(), Some(Error::StaleId("joint")));
    assert_eq!(world.joints().count(), 0);
    Ok(())
}

fn actuation_round_trips<K: ActuatedJoint>(world: &mut World, def: JointDefOf<K>) -> Result<()>
where
    JointDefOf<K>: JointDef<Kind = K>,
{
    let id = world.create_joint(&def.spring(1.0, 2.0).limits(0.25, 0.5).motor(3.0, 4.0).limits_enabled(false))?;
    let mut joint = world.joint_mut(id)?;
    let flags = |joint: &Joint<&mut World, K>| {
        [joint.is_spring_enabled(), joint.are_limits_enabled(), joint.is_motor_enabled()]
    };
    assert_eq!([joint.spring(), joint.limits(), joint.motor()], [(1.0, 2.0), (0.25, 0.5), (3.0, 4.0)]);
    assert_eq!(flags(&joint), [true, false, true]);
    joint.set_spring(5.0, 6.0);
    joint.set_limits(1.0, 1.5);
    joint.set_motor(-7.0, 8.0);
    assert_eq!([joint.spring(), joint.limits(), joint.motor()], [(5.0, 6.0), (1.0, 1.5), (-7.0, 8.0)]);
    joint.set_spring_enabled(false);
    assert_eq!(flags(&joint), [false, false, true]);
    joint.set_limits_enabled(true);
    joint.set_motor_enabled(false);
    assert_eq!(flags(&joint), [false, true, false]);
    Ok(())
}

#[test]
fn what_is_set_is_read_back() -> Result<()> {
    let (mut world, a, b) = pair(Position::ORIGIN, [0.0, 0.0])?;
    actuation_round_trips(&mut world, RevoluteJointDef::new(a, b))?;
    actuation_round_trips(&mut world, PrismaticJointDef::new(a, b))?;
    actuation_round_trips(&mut world, WheelJointDef::new(a, b))?;
    actuation_round_trips(&mut world, DistanceJointDef::new(a, b))?;

    let frames = [1.0, 2.0].map(|x| Transform::new([x, 3.0], Rotation::from_radians(x)));
    let def = RevoluteJointDef::new(a, b).local_frame_a(frames[0]).local_frame_b(frames[1]).target_angle(4.0).tag(9);
    let def = def.collide_connected(true).force_threshold(1.0).torque_threshold(2.0).constraint_tuning(3.0, 4.0);
    let id = world.create_joint(&def.draw_scale(5.0))?;
    let mut joint = world.joint_mut(id)?;
    assert_eq!((joint.body_a(), joint.body_b(), joint.tag(), joint.collide_connected()), (a, b, 9, true));
    assert_eq!([joint.local_frame_a(), joint.local_frame_b()], frames);
    assert_eq!((joint.force_threshold(), joint.torque_threshold(), joint.constraint_tuning()), (1.0, 2.0, (3.0, 4.0)));
    assert_eq!((joint.draw_scale(), joint.target_angle()), (5.0, 4.0));
    joint.set_tag(10);
    joint.set_collide_connected(false);
    joint.set_local_frame_b(frames[0]);
    joint.set_force_threshold(6.0);
    joint.set_torque_threshold(7.0);
    joint.set_constraint_tuning(8.0, 9.0);
    assert_eq!((joint.tag(), joint.collide_connected(), joint.local_frame_b()), (10, false, frames[0]));
    assert_eq!((joint.force_threshold(), joint.torque_threshold(), joint.constraint_tuning()), (6.0, 7.0, (8.0, 9.0)));

    let id = world.create_joint(&PrismaticJointDef::new(a, b).target_translation(2.0))?;
    let mut joint = world.joint_mut(id)?;
    joint.set_target_translation(joint.target_translation() + 1.0);
    assert_eq!(joint.target_translation(), 3.0);

    let id =
        world.create_joint(&DistanceJointDef::new(a, b).length(2.0).spring_force_range(-1.0, 3.0).limits(0.0, 0.0))?;
    let mut joint = world.joint_mut(id)?;
    assert_eq!((joint.length(), joint.spring_force_range(), joint.limits()), (2.0, (-1.0, 3.0), (0.005, 0.005)));
    joint.set_length(4.0);
    joint.set_spring_force_range(5.0, 6.0);
    assert_eq!((joint.length(), joint.spring_force_range()), (4.0, (5.0, 6.0)));

    let id = world.create_joint(&WeldJointDef::new(a, b).linear_spring(1.0, 2.0).angular_spring(3.0, 4.0))?;
    let mut joint = world.joint_mut(id)?;
    assert_eq!([joint.linear_spring(), joint.angular_spring()], [(1.0, 2.0), (3.0, 4.0)]);
    joint.set_linear_spring(5.0, 6.0);
    joint.set_angular_spring(7.0, 8.0);
    assert_eq!([joint.linear_spring(), joint.angular_spring()], [(5.0, 6.0), (7.0, 8.0)]);

    let def = MotorJointDef::new(a, b).linear_spring(1.0, 2.0).angular_spring(3.0, 4.0).angular_motor(5.0, 6.0);
    let id = world.create_joint(&def.max_spring_force(7.0).max_spring_torque(8.0).linear_motor(Vec2::X, 9.0))?;
    let mut joint = world.joint_mut(id)?;
    assert_eq!(
        [joint.linear_spring(), joint.angular_spring(), joint.angular_motor()],
        [(1.0, 2.0), (3.0, 4.0), (5.0, 6.0)]
    );
    assert_eq!((joint.max_spring_force(), joint.max_spring_torque(), joint.linear_motor()), (7.0, 8.0, (Vec2::X, 9.0)));
    joint.set_linear_spring(9.0, 8.0);
    joint.set_angular_spring(7.0, 6.0);
    joint.set_angular_motor(4.0, 5.0);
    joint.set_max_spring_force(3.0);
    joint.set_max_spring_torque(2.0);
    joint.set_linear_motor(Vec2::Y, 1.0);
    assert_eq!(
        [joint.linear_spring(), joint.angular_spring(), joint.angular_motor()],
        [(9.0, 8.0), (7.0, 6.0), (4.0, 5.0)]
    );
    assert_eq!((joint.max_spring_force(), joint.max_spring_torque(), joint.linear_motor()), (3.0, 2.0, (Vec2::Y, 1.0)));
    Ok(())
}

#[test]
fn bad_values_are_refused_by_name_and_change_nothing() -> Result<()> {
    let (mut world, a, b) = pair(Position::ORIGIN, [0.0, 0.0])?;
    let hinge = world.create_joint(&RevoluteJointDef::new(a, b).limits(-0.99 * PI, 0.99 * PI))?;
    let hash = world.state_hash();
    let revolute = || RevoluteJointDef::new(a, b);
    let refusals = [
        ("two different bodies", world.create_joint(&FilterJointDef::new(b, b)).err()),
        ("`limits`", world.create_joint(&revolute().limits(f32::NEG_INFINITY, 0.0)).err()),
        ("`limits`", world.create_joint(&WheelJointDef::new(a, b).limits(1.0, 0.0)).err()),
        ("`limits`", world.create_joint(&DistanceJointDef::new(a, b).limits(-1.0, 1.0)).err()),
        ("`spring`", world.create_joint(&revolute().spring(-1.0, 0.0)).err()),
        ("`motor.speed`", world.create_joint(&revolute().motor(f32::NAN, 0.0)).err()),
        ("`motor.max_effort`", world.create_joint(&revolute().motor(0.0, -1.0)).err()),
        ("`anchor`", world.create_joint(&revolute().anchor(Position::new(9e4, 0.0))).err()),
        ("`anchor`", world.create_joint(&revolute().anchor(Position::new(f64::NAN, 0.0))).err()),
        ("`local_frame_b`", world.create_joint(&revolute().local_anchor_b([1e6, 0.0])).err()),
        ("`force_threshold`", world.create_joint(&revolute().force_threshold(f32::INFINITY)).err()),
        ("`axis`", world.create_joint(&PrismaticJointDef::new(a, b).axis([0.0, 0.0])).err()),
        ("`length`", world.create_joint(&DistanceJointDef::new(a, b).length(f32::NAN)).err()),
        ("`spring_force_range`", world.create_joint(&DistanceJointDef::new(a, b).spring_force_range(1.0, 0.0)).err()),
        ("`angular_spring`", world.create_joint(&WeldJointDef::new(a, b).angular_spring(1.0, -1.0)).err()),
        ("`max_spring_force`", world.create_joint(&MotorJointDef::new(a, b).max_spring_force(-1.0)).err()),
    ];
    for (cause, error) in refusals {
        let message = error.expect(cause).to_string();
        assert!(message.contains(cause), "{message}");
    }
    let mut joint = world.joint_mut(hinge)?;
    assert!(panic_of(|| joint.set_limits(PI, FRAC_PI_2)).contains("`limits`"));
    assert!(panic_of(|| joint.set_motor(1.0, -1.0)).contains("`max_effort`"));
    assert!(panic_of(|| joint.set_spring(1.0, f32::NAN)).contains("`spring`"));
    assert_eq!(world.state_hash(), hash);
    Ok(())
}
