//! Balloons and jellies by themselves, and on the ground.

use crate::*;

fn both(outline: &[Vec2]) -> [SoftBodyDef; 2] {
    [SoftBodyDef::balloon(outline), SoftBodyDef::jelly(outline)]
}

#[test]
fn it_starts_with_the_outline_the_mass_and_the_centre_of_its_definition() {
    let corner = [[0.0, 0.0], [3.0, 0.0], [3.0, 1.0], [1.0, 1.0], [1.0, 3.0], [0.0, 3.0]].map(Vec2::from);
    let mut world = space();
    let jelly = soft(&mut world, SoftBodyDef::jelly(&corner).density(2.0).position(at(5.0, 1.0)));
    assert_near(world.bodies().map(|body| body.mass()).sum::<f32>(), 10.0, 1e-4);
    assert_near(
        world.bodies().map(|body| f64::from(body.mass()) * body.center_of_mass().x).sum::<f64>() / 10.0,
        6.1,
        1e-4,
    );
    world.run(60);
    for (found, given) in jelly.outline(&world).unwrap().into_iter().zip(corner) {
        assert_near(found.distance(at(5.0, 1.0) + given), 0.0, 1e-4);
    }
    let triangles = jelly.triangles(&world).unwrap();
    let areas = triangles.iter().map(|corners| area(&corners.map(|index| at(0.0, 0.0) + corner[index as usize])));
    assert_eq!((triangles.len(), areas.sum::<f64>()), (4, 5.0));
}

#[test]
fn it_wobbles_with_its_frequency_and_its_damping_at_any_resolution_and_tick_rate() {
    for (count, rate) in [(16, 60), (64, 30), (256, 144)] {
        for def in both(&circle(1.0, count)) {
            let mut world = World::new(&WorldDef::new().gravity([0.0, 0.0]).sleep(false)).unwrap();
            let points = soft(&mut world, def.hertz(1.0).damping_ratio(0.1)).points(&world).unwrap();
            for &point in &points {
                let Position { x, y } = world.place(point);
                world.body_mut(point).unwrap().set_linear_velocity([0.3 * x as f32, -0.3 * y as f32]);
            }
            // A damped spring that is struck at its rest.
            for tick in 1..=2 * rate {
                world.step(1.0 / rate as f32, 4);
                let (time, swing) = (tick as f32 / rate as f32, TAU * 0.99_f32.sqrt());
                let right = 0.3 / swing * (-0.1 * TAU * time).exp() * (swing * time).sin();
                assert_near(world.place(points[0]).x - 1.0, right.into(), 0.003);
            }
        }
    }
}

#[test]
fn the_same_load_squeezes_it_alike_at_any_resolution_and_tick_rate() {
    for kind in 0..2 {
        let height = |(count, rate)| {
            let mut world = floored();
            soft(&mut world, both(&circle(0.5, count))[kind].clone().position(at(0.0, 0.52)));
            let locks = MotionLocks { x: true, y: false, rotation: true };
            let lid = load(&mut world, dynamic(0.0, 1.15).motion_locks(locks), plank(2.0, 0.1), 3.0);
            run_for(&mut world, 8.0, rate);
            assert!(is_asleep(&world));
            world.place(lid).y - 0.1
        };
        let heights = [(24, 60), (48, 30), (48, 144), (240, 60)].map(height);
        assert!(heights.iter().all(|height| (height - heights[0]).abs() < 0.015 && *height < 0.9), "{heights:?}");
    }
}

#[test]
fn a_balloon_keeps_its_area_under_any_load_and_is_round_again_without() {
    for mass in [1.0, 30.0, 1000.0] {
        let mut world = floored();
        let balloon = soft(&mut world, SoftBodyDef::balloon(&circle(0.5, 32)).position(at(0.0, 0.52)));
        let before = balloon.outline(&world).unwrap();
        let locks = MotionLocks { x: true, y: false, rotation: true };
        let lid = load(&mut world, dynamic(0.0, 1.5).motion_locks(locks), plank(20.0, 0.4), mass);
        world.run(400);
        assert_near(area(&balloon.outline(&world).unwrap()) / area(&before), 1.0, 0.03);
        assert!(heights(&world, balloon).0 > -0.01 && heights(&world, balloon).1 < world.place(lid).y - 0.39);
        world.destroy_body(lid).unwrap();
        world.set_gravity([0.0, 0.0]);
        world.run(200);
        assert_near(distortion(&balloon.outline(&world).unwrap(), &before), 0.0, 0.01);
    }
}

#[test]
fn a_jelly_of_any_outline_springs_back_after_a_fall() {
    let cup = [[0.0, 0.0], [3.0, 0.0], [3.0, 2.0], [2.5, 2.0], [2.5, 0.5], [0.5, 0.5], [0.5, 2.0], [0.0, 2.0]]
        .map(Vec2::from);
    let star: Vec<_> = circle(1.0, 10).iter().zip([1.0, 0.4].iter().cycle()).map(|(&it, &scale)| it * scale).collect();
    let clockwise: Vec<_> = star.iter().rev().copied().collect();
    for outline in [&cup[..], &star, &clockwise, &rectangle(2.0, 0.1)] {
        for speed in [0.0, 30.0, 300.0] {
            let mut world = floored();
            let def = SoftBodyDef::jelly(outline).spacing(0.25).position(at(0.0, 8.0)).linear_velocity([0.0, -speed]);
            let jelly = soft(&mut world, def.rotation(Rotation::from_radians(0.3)));
            let before = jelly.outline(&world).unwrap();
            for _ in 0..90 {
                world.run(1);
                assert!(heights(&world, jelly).1 > 0.0);
            }
            world.set_gravity([0.0, 0.0]);
            world.run(200);
            assert_near(distortion(&jelly.outline(&world).unwrap(), &before), 0.0, 0.02);
            assert_near(area(&jelly.outline(&world).unwrap()) / area(&before), 1.0, 0.01);
        }
    }
}

#[test]
fn one_that_is_turned_inside_out_turns_back() {
    for def in both(&circle(0.5, 24)) {
        let mut world = space();
        let body = soft(&mut world, def);
        for point in body.points(&world).unwrap() {
            let Position { x, y } = world.place(point);
            world.body_mut(point).unwrap().set_transform(at(-x, y), Rotation::IDENTITY);
        }
        assert!(area(&body.outline(&world).unwrap()) < 0.0);
        world.run(120);
        assert_near(area(&body.outline(&world).unwrap()), 0.776, 0.01);
    }
}

#[test]
fn it_keeps_its_momentum_and_its_spin() {
    for hertz in [2.0, 8.0, 1000.0] {
        let mut world = space();
        let jelly = soft(&mut world, SoftBodyDef::jelly(&rectangle(1.0, 0.5)).spacing(0.25).hertz(hertz));
        let mut core = world.body_mut(jelly.core(&world).unwrap().unwrap()).unwrap();
        core.apply_impulse([2.0, 0.0]);
        core.apply_angular_impulse(3.0);
        world.run(300);
        let spin = |it: Body<&World>| {
            it.inertia() * it.angular_velocity()
                + it.mass() * (it.position() - at(0.0, 0.0)).cross(it.linear_velocity())
        };
        assert_near((momentum(&world) - Vec2::new(2.0, 0.0)).length(), 0.0, 1e-3);
        assert_near(world.bodies().map(spin).sum::<f32>(), 3.0, 0.01);
    }
}

#[test]
fn friction_holds_it_on_a_slope_or_lets_it_slide_and_a_belt_carries_it() {
    for (sideways, right) in [(5.0, 0.0), (8.0, 2.0)] {
        let mut world = floored();
        soft(&mut world, SoftBodyDef::jelly(&rectangle(1.0, 0.25)).spacing(0.25).position(at(-40.0, 0.26)));
        world.run(30);
        world.set_gravity([sideways, -10.0]);
        world.run(120);
        let before = momentum(&world).x;
        world.run(60);
        assert_near(momentum(&world).x - before, right, 0.1);
    }
    let mut world = earth();
    world.add_with(fixed(0.0, -0.5), ShapeDef::new().material(belt(1.0)), plank(50.0, 0.5));
    let block = world.add(dynamic(9.0, 0.5), square(0.5));
    soft(&mut world, SoftBodyDef::jelly(&rectangle(0.5, 0.5)).spacing(0.25).position(at(0.0, 0.51)));
    world.run(180);
    assert_near(momentum(&world).x, 2.0 * f64::from(velocity(&world, block).x), 0.05);
}

#[test]
fn it_floats_as_deep_as_its_density_says() {
    let clockwise: Vec<_> = rectangle(1.0, 0.5).into_iter().rev().collect();
    for (outline, density) in [(&rectangle(1.0, 0.5)[..], 0.5), (&clockwise, 0.2), (&rectangle(1.0, 0.5), 0.02)] {
        let mut world = earth();
        world.add_water(Water::new(at(0.0, -10.0), plank(50.0, 10.0))).unwrap();
        let raft = soft(&mut world, SoftBodyDef::jelly(outline).spacing(0.25).density(density).position(at(0.0, 1.0)));
        world.run(900);
        assert_near(heights(&world, raft).0, -f64::from(density), 0.01);
        assert!(is_asleep(&world));
    }
}

#[test]
fn it_dents_only_past_its_limit() {
    for (height, dents) in [(0.52, false), (10.0, true)] {
        let mut world = floored();
        let def = SoftBodyDef::jelly(&circle(0.5, 24)).elastic_limit(0.1).position(at(0.0, height)).tag(7);
        let jelly = soft(&mut world, def);
        let (before, mut events) = (jelly.outline(&world).unwrap(), Events::default());
        for _ in 0..200 {
            world.run(1);
            events.append(&world.events());
        }
        world.set_gravity([0.0, 0.0]);
        world.run(100);
        assert_eq!(distortion(&jelly.outline(&world).unwrap(), &before) > 0.03, dents);
        // Points 15 to 21 are its underside.
        let first =
            events.dents().first().map(|event| (event.soft_body(), event.tag, (15..=21).contains(&event.point)));
        assert_eq!(first, dents.then_some((jelly, 7, true)));
    }
}

#[test]
fn it_bursts_under_more_than_its_force_and_leaves_a_skin_that_comes_to_rest() {
    for (mass, bursts) in [(1.0, 0), (8.0, 1)] {
        let mut world = floored();
        let balloon = soft(&mut world, SoftBodyDef::balloon(&circle(0.5, 24)).tear_force(60.0).position(at(0.0, 0.51)));
        let locks = MotionLocks { x: true, y: false, rotation: true };
        load(&mut world, dynamic(0.0, 1.13).motion_locks(locks), plank(5.0, 0.1), mass);
        let tears: usize = (0..400).map(|_| (world.run(1), world.events().tears().len()).1).sum();
        assert_eq!((tears, balloon.edges(&world).unwrap().len()), (bursts, 24 - bursts));
        assert_eq!(balloon.core(&world).unwrap().is_none(), bursts == 1);
        assert_eq!(heights(&world, balloon).1 < 0.1, bursts == 1);
        assert!(is_asleep(&world) && heights(&world, balloon).0 > -0.01);
    }
}
