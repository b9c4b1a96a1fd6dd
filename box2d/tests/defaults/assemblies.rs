//! Joined bodies move as one thing: joints add neither energy nor momentum, and a teleport takes all the parts.

use crate::*;

fn mean_velocity(world: &World, parts: &[BodyId]) -> Vec2 {
    let parts = || parts.iter().map(|&id| world.body(id).unwrap());
    let mass: f32 = parts().map(|part| part.mass()).sum();
    parts().fold(Vec2::ZERO, |sum, part| sum + part.linear_velocity() * (part.mass() / mass))
}

fn energy(world: &World) -> f32 {
    let twice = |body: &Body<&World>| {
        body.mass() * body.linear_velocity().length().powi(2) + body.inertia() * body.angular_velocity().powi(2)
    };
    world.bodies().map(|body| 0.5 * twice(&body)).sum()
}

/// Runs for ten seconds. The energy may reach what it was, plus that of the 400 m/s which torn joints may
/// give to the whole, and again to its parts.
fn assert_bounded(world: &mut World, rate: u32, sub_steps: u32) {
    let mass: f32 = world.bodies().map(|body| body.mass()).sum();
    let most = 1.01 * (energy(world) + mass * 400.0 * 400.0);
    for _ in 0..10 * rate {
        world.step(1.0 / rate as f32, sub_steps);
        assert!(energy(world) < most, "{} J of {most} at {rate} Hz", energy(world));
        assert!(world.events().out_of_range().is_empty());
    }
}

fn move_by(world: &mut World, body: BodyId, x: f32) {
    let pose = world.body(body).unwrap().transform();
    world.body_mut(body).unwrap().set_transform(pose.position + [x, 0.0], pose.rotation);
}

#[test]
fn a_car_whose_wheel_is_kicked_keeps_its_momentum_and_stays_in_bounds() {
    for rate in RATES {
        for speed in [300.0, 1000.0, 5000.0] {
            let mut world = space();
            let parts = car(&mut world, 0.0, 0.0);
            world.body_mut(parts[1]).unwrap().set_linear_velocity([0.6 * speed, -0.8 * speed]);
            let before = mean_velocity(&world, &parts);
            assert_bounded(&mut world, rate, 4);
            let after = mean_velocity(&world, &parts);
            assert!((after - before).length() < 0.01 * before.length(), "{before:?} to {after:?} at {rate} Hz");
        }
    }
}

#[test]
fn a_car_that_is_blasted_or_hits_a_kerb_stays_in_bounds() {
    for rate in RATES {
        for is_blasted in [true, false] {
            let mut world = earth();
            world.add(fixed(0.0, -0.5), plank(200.0, 0.5));
            world.add(fixed(20.0, 0.0), plank(1.0, 0.5));
            let parts = car(&mut world, 0.0, 0.0);
            if is_blasted {
                world.explode(&Explosion::new(at(-2.0, 0.3), 1.0, 1000.0));
            } else {
                parts.into_iter().for_each(|id| world.body_mut(id).unwrap().set_linear_velocity([350.0, 0.0]));
            }
            assert_bounded(&mut world, rate, 4);
        }
    }
}

#[test]
fn a_chassis_torn_from_pinned_wheels_stays_in_bounds() {
    for rate in RATES {
        let mut world = space();
        let level = world.create_body(&BodyDef::fixed()).unwrap();
        let [chassis, wheels @ ..] = car(&mut world, 0.0, 0.0);
        wheels.into_iter().for_each(|wheel| _ = world.create_joint(&RevoluteJointDef::new(level, wheel)).unwrap());
        move_by(&mut world, chassis, 50.0);
        assert_bounded(&mut world, rate, 4);
    }
}

#[test]
fn a_whipped_chain_keeps_its_momentum_and_stays_in_bounds() {
    for rate in RATES {
        for sub_steps in [1, 4] {
            let mut world = space();
            let links: Vec<_> = (0..8).map(|x| world.add(dynamic(x.into(), 0.0), disc(0.3))).collect();
            for (x, pair) in (0..).zip(links.windows(2)) {
                let hinge = RevoluteJointDef::new(pair[0], pair[1]).anchor(at(f64::from(x) + 0.5, 0.3));
                world.create_joint(&hinge).unwrap();
            }
            world.body_mut(links[7]).unwrap().set_linear_velocity([2400.0, 3200.0]);
            assert_bounded(&mut world, rate, sub_steps);
            assert_near((mean_velocity(&world, &links) - Vec2::new(300.0, 400.0)).length(), 0.0, 5.0);
        }
    }
}

#[test]
fn limbs_torn_from_a_doll_do_not_spin_it_up() {
    for rate in RATES {
        let mut world = space();
        let bone = Capsule::new([0.0, -0.15], [0.0, 0.15], 0.08).unwrap();
        let bones: Vec<_> = (0..6).map(|y| world.add(dynamic(0.0, 0.45 * f64::from(y)), bone)).collect();
        for (y, pair) in (0..).zip(bones.windows(2)) {
            let hinge = RevoluteJointDef::new(pair[0], pair[1]).anchor(at(0.0, 0.45 * (f64::from(y) + 0.5)));
            world.create_joint(&hinge.limits(-1.0, 1.0)).unwrap();
        }
        move_by(&mut world, bones[0], -30.0);
        move_by(&mut world, bones[5], 30.0);
        // With its joints this far apart, no bone may pass an eighth of a turn in a step.
        world.step(1.0 / rate as f32, 4);
        let spin = world.bodies().map(|bone| bone.angular_velocity().abs()).fold(0.0, f32::max);
        assert!(spin < 0.8 * rate as f32, "{spin} rad/s at {rate} Hz");
    }
}

#[test]
fn a_rotor_that_stretches_its_weld_still_reaches_its_speed() {
    for rate in RATES {
        let mut world = space();
        let level = world.create_body(&BodyDef::fixed()).unwrap();
        let (blade, tip) = (world.add(dynamic(0.0, 0.0), plank(10.0, 1.0)), world.add(dynamic(10.0, 0.0), disc(0.2)));
        world.create_joint(&WeldJointDef::new(blade, tip)).unwrap();
        world.create_joint(&RevoluteJointDef::new(level, blade).motor(60.0, 1e7)).unwrap();
        run_for(&mut world, 5.0, rate);
        assert_near(world.body(tip).unwrap().angular_velocity(), 60.0, 0.1);
        assert_near(velocity(&world, tip).length(), 600.0, 30.0);
    }
}

#[test]
fn welded_boxes_share_all_of_an_impulse() {
    for rate in RATES {
        let mut world = space();
        let boxes: Vec<_> = (0..10).map(|y| world.add(dynamic(0.0, y.into()), square(0.5))).collect();
        boxes.windows(2).for_each(|pair| _ = world.create_joint(&WeldJointDef::new(pair[0], pair[1])).unwrap());
        world.body_mut(boxes[0]).unwrap().apply_impulse([0.0, 10_000.0]);
        run_for(&mut world, 3.0, rate);
        assert_near(mean_velocity(&world, &boxes).y, 1000.0, 0.1);
    }
}

#[test]
fn a_roped_wheel_follows_a_teleport_as_far_as_its_rope_allows() {
    for (way, followed) in [(30.0, 30.0), (60.0, 0.0)] {
        let mut world = space();
        let level = world.create_body(&BodyDef::fixed()).unwrap();
        let [chassis, back, _] = car(&mut world, 0.0, 0.0);
        world.create_joint(&DistanceJointDef::new(level, back).limits(0.0, 50.0)).unwrap();
        move_by(&mut world, chassis, way);
        world.step(0.0, 4);
        assert_near(world.place(back).x, followed - 1.2, 1e-3);
    }
}

#[test]
fn a_new_joint_finds_a_wheel_where_its_car_was_teleported() {
    let mut world = space();
    let [chassis, _, front] = car(&mut world, 0.0, 0.0);
    move_by(&mut world, chassis, 50.0);
    let hubcap = world.add(dynamic(51.2, 0.3), disc(0.1));
    assert!(world.create_joint(&WeldJointDef::new(front, front)).is_err());
    assert_near(world.place(front).x, 1.2, 1e-3);
    world.create_joint(&WeldJointDef::new(front, hubcap).anchor(at(51.2, 0.3))).unwrap();
    world.run(10);
    [front, hubcap].into_iter().for_each(|id| assert_near(world.place(id).x, 51.2, 1e-3));
}

#[test]
fn a_blast_finds_the_wheels_where_their_car_was_teleported() {
    for (x, hits) in [(0.0, 0), (50.0, 3)] {
        let mut world = space();
        let [chassis, ..] = car(&mut world, 0.0, 0.0);
        move_by(&mut world, chassis, 50.0);
        assert_eq!(world.explode(&Explosion::new(at(x, -1.0), 4.0, 10.0)).len(), hits);
    }
}

#[test]
fn a_teleported_car_can_be_kept_asleep() {
    // By its chassis, or part by part.
    for moved in [1, 3] {
        let mut world = earth();
        world.add(fixed(0.0, -0.5), plank(200.0, 0.5));
        let parts = car(&mut world, 0.0, 1.0);
        world.run(300);
        for &part in &parts[..moved] {
            move_by(&mut world, part, 50.0);
            world.body_mut(part).unwrap().set_awake(false);
        }
        world.run(5);
        assert_eq!(world.awake_body_count(), 0);
        assert_near(world.place(parts[2]).x, 51.2, 0.01);
    }
}
