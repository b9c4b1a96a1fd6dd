//! Soft bodies with other things.

use crate::*;

fn block(x: f64, y: f64) -> SoftBodyDef {
    SoftBodyDef::jelly(&rectangle(0.5, 0.5)).spacing(0.25).position(at(x, y))
}

fn contains(outline: &[Position], point: Position) -> bool {
    let sides = outline.iter().zip(outline.iter().cycle().skip(1));
    sides
        .filter(|(a, b)| {
            (a.y > point.y) != (b.y > point.y) && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x)
        })
        .count()
        % 2
        == 1
}

/// How far inside another the deepest point of any soft body is.
fn overlap(world: &World) -> f32 {
    let outlines: Vec<_> = SoftBody::all(world).map(|it| it.outline(world).unwrap()).collect();
    let depth = |outline: &[Position], point: Position| {
        let distance = |(&a, &b): (&Position, &Position)| {
            let along = ((point - a).dot(b - a) / (b - a).length_squared()).clamp(0.0, 1.0);
            (point - a.lerp(b, along)).length()
        };
        outline.iter().zip(outline.iter().cycle().skip(1)).map(distance).fold(f32::MAX, f32::min)
    };
    let pairs = outlines.iter().flat_map(|a| outlines.iter().filter(move |b| a != *b).flatten().map(move |&b| (a, b)));
    pairs.filter(|&(a, point)| contains(a, point)).map(|(a, point)| depth(a, point)).fold(0.0, f32::max)
}

#[test]
fn its_surface_holds_between_its_points() {
    let mut world = floored();
    let jelly = soft(&mut world, SoftBodyDef::jelly(&rectangle(2.0, 0.5)).position(at(0.0, 0.51)));
    let pea = world.add(dynamic(0.3, 3.0), disc(0.02));
    world.add(fixed(10.0, 1.0), disc(0.02));
    let speared = soft(&mut world, SoftBodyDef::jelly(&rectangle(2.0, 0.1)).position(at(10.0, 1.5)));
    world.run(90);
    assert_near(world.place(pea).y - heights(&world, jelly).1, 0.03, 0.01);
    assert!(heights(&world, speared).0 > 0.5);
}

#[test]
fn the_ground_feels_its_weight_and_a_blow_keeps_momentum() {
    let mut world = earth();
    let floor = world.floor();
    soft(&mut world, block(0.0, 0.51).density(3.0));
    world.run(300);
    let contacts = world.body(floor).unwrap().contacts();
    let pushes = contacts.iter().flat_map(|it| it.points().iter().map(|point| point.normal_impulse));
    assert_near(pushes.sum::<f32>() * 240.0, 30.0, 1.0);

    for speed in [2.0, 20.0, 60.0] {
        let mut world = space();
        soft(&mut world, block(0.0, 0.0));
        soft(&mut world, SoftBodyDef::balloon(&circle(0.5, 20)).position(at(2.0, 0.1)));
        let ball = load(&mut world, dynamic(-2.0, 0.0).linear_velocity([speed, 0.0]), disc(0.3), 2.0);
        world.run(120);
        assert_near(momentum(&world).x / speed, 2.0, 0.01);
        assert!(velocity(&world, ball).x < 0.7 * speed && overlap(&world) == 0.0);
    }
}

#[test]
fn a_heap_comes_to_rest_with_none_inside_another() {
    for rate in RATES {
        let mut world = floored();
        _ = [-2.7, 2.7].map(|x| world.add(fixed(x, 10.0), plank(0.5, 10.0)));
        for index in 0..18 {
            let (x, y) =
                (1.2 * f64::from(index % 3 - 1) + 0.1 * f64::from(index % 2), 1.0 + 1.3 * f64::from(index / 3));
            soft(
                &mut world,
                if index % 2 == 0 { block(x, y) } else { SoftBodyDef::balloon(&circle(0.5, 20)).position(at(x, y)) },
            );
        }
        run_for(&mut world, 40.0, rate);
        assert!(is_asleep(&world) && overlap(&world) < 0.02, "{} m at {rate} Hz", overlap(&world));
    }
}

#[test]
fn two_that_start_inside_each_other_part() {
    for gap in [0.9, 0.6] {
        let mut world = space();
        _ = [0.0, gap].map(|x| soft(&mut world, SoftBodyDef::balloon(&circle(0.5, 24)).position(at(x, 0.01 * x))));
        world.run(300);
        assert!(overlap(&world) == 0.0, "{gap}");
    }
}

#[test]
fn a_character_stands_on_it_and_does_not_walk_through_it() {
    for (start, speed) in [(at(0.0, 2.0), 0.0), (at(-3.0, 0.0), 3.0)] {
        let mut world = floored();
        let jelly = soft(&mut world, SoftBodyDef::jelly(&rectangle(1.0, 0.5)).spacing(0.25).position(at(0.0, 0.51)));
        let capsule = Capsule::new([0.0, 0.3], [0.0, 1.3], 0.3).unwrap();
        let hero = Character::new(&mut world, &CharacterDef::new(capsule).position(start)).unwrap();
        let mut velocity = Vec2::ZERO;
        for _ in 0..240 {
            velocity = hero.move_and_slide(&mut world, [speed, velocity.y - 10.0 * DT], DT).unwrap().velocity;
            world.run(1);
            assert!(!contains(&jelly.outline(&world).unwrap(), world.place(hero.body()) + [0.0, 0.3]));
        }
        assert!(speed > 0.0 || world.place(hero.body()).y > 0.75);
    }
}

#[test]
fn wheels_joined_to_its_core_drive_a_car() {
    let mut world = floored();
    let chassis = load(&mut world, dynamic(-30.0, 1.4), plank(1.5, 0.2), 3.0);
    for x in [-31.2, -28.8] {
        let tyre = soft(&mut world, SoftBodyDef::balloon(&circle(0.5, 20)).hertz(15.0).position(at(x, 0.52)));
        let core = tyre.core(&world).unwrap().unwrap();
        world.create_joint(&RevoluteJointDef::new(chassis, core).anchor(at(x, 0.52)).motor(-6.0, 4.0)).unwrap();
    }
    world.run(300);
    assert_near(velocity(&world, chassis).x, 3.0, 0.2);
}

#[test]
fn its_parts_are_teleported_disabled_and_destroyed_as_one() {
    let mut world = floored();
    let jelly = soft(&mut world, block(0.0, 0.51));
    world.run(200);
    let (core, point) = (jelly.core(&world).unwrap().unwrap(), jelly.points(&world).unwrap()[5]);
    assert_eq!([core, point].map(|part| SoftBody::of(&world, part)), [Some(jelly); 2]);
    world.body_mut(core).unwrap().set_transform(at(20.0, 10.0), Rotation::IDENTITY);
    world.run(1);
    assert_near(heights(&world, jelly).0, 9.5, 0.05);
    world.body_mut(point).unwrap().set_enabled(false);
    world.run(100);
    assert_near(heights(&world, jelly).0, 9.5, 0.05);
    world.destroy_body(point).unwrap();
    assert_eq!(jelly.outline(&world), Err(Error::StaleId("soft body")));
    // A game may be going through a list of bodies.
    world.destroy_body(core).unwrap();
    world.run(1);
    assert_eq!((world.counters().bodies, world.counters().joints, SoftBody::all(&world).count()), (1, 0, 0));
}

#[test]
fn it_is_drawn_between_two_steps() {
    let mut world = space();
    let jelly = soft(&mut world, block(0.0, 0.0).linear_velocity([6.0, 0.0]));
    world.run(1);
    assert_near(jelly.interpolated(&world, 0.25).unwrap()[0].x, -0.475, 1e-4);
}

#[test]
fn it_plays_the_same_far_away_and_in_flight() {
    let play = |site: Position, speed: f32| {
        let mut world = space();
        let def = |x, own: f32| block(0.0, 0.0).position(site + [x, 0.0]).linear_velocity([own, speed]);
        let pair = [soft(&mut world, def(0.0, 3.0)), soft(&mut world, def(1.5, 0.0))];
        world.run(40);
        pair.map(|it| it.outline(&world).unwrap()).concat()
    };
    let speed = if DOUBLE_PRECISION { 5000.0 } else { 200.0 };
    assert_near(distortion(&play(sites()[1], speed), &play(at(0.0, 0.0), 0.0)), 0.0, 0.05);
}

#[test]
fn a_small_heavy_shot_does_not_get_through_its_skin() {
    for (mass, speed, height) in [(1.0, 10.0, 0.45), (1.0, 10.0, 0.55), (0.01, 100.0, 0.3), (0.01, 100.0, 0.7)] {
        let mut world = floored();
        let jelly = soft(&mut world, block(0.0, 0.51).spacing(0.2));
        world.run(90);
        let shot =
            load(&mut world, dynamic(-2.0, height).gravity_scale(0.0).linear_velocity([speed, 0.0]), disc(0.05), mass);
        for _ in 0..40 {
            world.run(1);
            assert!(!contains(&jelly.outline(&world).unwrap(), world.place(shot)), "{mass} kg at {height} m");
        }
    }
}

#[test]
fn a_one_way_platform_holds_all_of_it_or_none() {
    for (jump, lowest) in [(5.0, 0.0), (8.0, 2.0)] {
        let mut world = floored();
        world.add_with(fixed(0.0, 1.95), ShapeDef::new().one_way(Vec2::Y), plank(5.0, 0.05));
        let jelly = soft(&mut world, block(0.0, 0.52).linear_velocity([0.0, jump]));
        world.run(400);
        assert_near(heights(&world, jelly).0, lowest, 0.02);
        let core = jelly.core(&world).unwrap().unwrap();
        assert_eq!(world.body_mut(core).unwrap().drop_through(), lowest > 0.0);
        world.run(400);
        assert_near(heights(&world, jelly).0, 0.0, 0.02);
    }
}

#[test]
fn a_blast_strikes_it_by_its_width_at_any_resolution() {
    for spacing in [1.0, 0.2, 0.05] {
        let mut world = space();
        soft(&mut world, block(0.0, 0.0).spacing(spacing));
        world.explode(&Explosion::new(at(-20.0, 0.0), 40.0, 2.0));
        assert_near(momentum(&world).x, 2.0, 0.02);
    }
}

fn walk(world: &mut World, def: CharacterDef, speed: f32, ticks: usize) -> Position {
    let (hero, mut velocity) = (Character::new(world, &def).unwrap(), Vec2::ZERO);
    for _ in 0..ticks {
        velocity = hero.move_and_slide(world, [speed, velocity.y - 10.0 * DT], DT).unwrap().velocity;
        world.run(1);
    }
    world.place(hero.body())
}

#[test]
fn a_character_pushes_it_along_and_weighs_on_a_rope() {
    let hero = || CharacterDef::new(Capsule::new([0.0, 0.3], [0.0, 1.3], 0.3).unwrap());
    let mut world = floored();
    soft(&mut world, block(0.0, 0.51));
    assert!(walk(&mut world, hero().position(at(-2.0, 0.0)), 3.0, 300).x > 8.0);

    let sag = |is_character: bool| {
        let mut world = earth();
        let (post, bridge) =
            (world.add(fixed(0.0, -9.0), disc(0.1)), SoftBodyDef::rope(&line([-4.0, 0.0], [4.0, 0.0])));
        let bridge = soft(&mut world, bridge.spacing(0.2));
        [0, 40].into_iter().for_each(|end| _ = bridge.pin(&mut world, end, post).unwrap());
        match is_character {
            true => _ = walk(&mut world, hero().mass(70.0).position(at(0.1, 0.1)), 0.0, 600),
            false => (load(&mut world, dynamic(0.1, 0.4), disc(0.3), 70.0), world.run(600)).1,
        }
        heights(&world, bridge).0
    };
    assert_near(sag(true), sag(false), 0.1);
}
