//! A character in a cabin that moves does all that it does at rest.

use crate::cabin::{Cabin, Flight, HALF_WIDTH, HULLS, Hull, TOP_SPEED, block};
use crate::*;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

/// In m/s: three roundings of the fastest flight's velocity.
const UNDISTURBED: f32 = 3e-3;

fn in_cabins(flights: impl Iterator<Item = Flight>, test: impl Fn(&mut Cabin)) {
    for flight in flights {
        println!("{flight:?}");
        test(&mut Cabin::new(flight));
    }
}

#[test]
fn a_jump_is_as_high_as_at_rest_and_lands_on_the_spot() {
    let open = Flight::steady().map(|flight| Flight { has_roof: false, ..flight });
    in_cabins(Flight::all().chain(open), |cabin| {
        cabin.add_player(person(), [1.0, SKIN]);
        cabin.run(0.0, 10);
        for adds_ground_velocity in [false, true] {
            let player = &mut cabin.players[0];
            let ground = player.last.ground.unwrap().velocity * f32::from(adds_ground_velocity);
            player.last.velocity = ground + Vec2::new(0.0, 5.0);
            for tick in 1..=80 {
                cabin.steer(0, (!adds_ground_velocity).then_some(0.0), None);
                cabin.step();
                let time = tick as f32 * DT;
                assert_near(cabin.feet(0), [1.0, SKIN + (5.0 * time - 5.0 * time * (time + DT)).max(0.0)], 0.005);
            }
        }
        cabin.assert_undisturbed(UNDISTURBED);
    });
}

#[test]
fn spawned_in_mid_air_it_falls_straight_to_the_floor() {
    let open = Flight::steady().map(|flight| Flight { has_roof: false, ..flight });
    in_cabins(Flight::all().chain(open), |cabin| {
        cabin.add_player(person().mass(70.0), [-2.0, 2.5]);
        cabin.run(0.0, 30);
        assert_near(cabin.feet(0), [-2.0, 2.5 - 5.0 * 0.5 * (0.5 + DT)], 0.005);
        cabin.run(0.0, 30);
        assert_near(cabin.feet(0), [-2.0, SKIN], 0.005);
        cabin.assert_undisturbed(UNDISTURBED);
    });
}

#[test]
fn it_climbs_steps_and_slopes_and_shoves_no_wall() {
    in_cabins(Flight::all(), |cabin| {
        cabin.fit(ShapeDef::new(), block([1.0, 0.0, HALF_WIDTH, 0.25]));
        cabin.fit(ShapeDef::new(), block([2.0, 0.25, HALF_WIDTH, 0.5]));
        let ramp = [[3.0, 0.5], [HALF_WIDTH, 0.5], [HALF_WIDTH, 1.5], [5.0, 1.5]].map(Vec2::from);
        cabin.fit(ShapeDef::new(), Polygon::new(&ramp).unwrap());
        cabin.add_player(person().mass(70.0).push_force(1e4), [0.0, SKIN]);
        for (speed, end) in
            [(6.0, [HALF_WIDTH - RADIUS - SKIN, 1.5 + SKIN]), (-9.0, [RADIUS + SKIN - HALF_WIDTH, SKIN])]
        {
            for _ in 0..130 {
                cabin.run(speed, 1);
                assert!(cabin.players[0].last.ground.is_some(), "in the air at {:?}", cabin.feet(0));
            }
            assert_near(cabin.feet(0), end, 0.005);
        }
        cabin.assert_undisturbed(UNDISTURBED);
    });
}

#[test]
fn a_tick_with_no_move_leaves_it_where_it_is() {
    in_cabins(Flight::all(), |cabin| {
        let hero = cabin.add_player(person(), [0.0, 1.0]);
        let wait = |cabin: &mut Cabin| {
            let before = cabin.feet(0);
            (0..90).for_each(|_| cabin.step());
            assert_near(cabin.feet(0), before.into(), 0.005);
        };
        wait(cabin);
        cabin.run(2.0, 10);
        wait(cabin);
        cabin.run(2.0, 50);
        wait(cabin);
        assert_near(cabin.feet(0), [2.0, SKIN], 0.005);

        let place = cabin.point([-5.0, 1.0]);
        cabin.world.body_mut(hero.body()).unwrap().set_transform(place, Rotation::IDENTITY);
        cabin.step();
        cabin.run(0.0, 40);
        assert_near(cabin.feet(0), [-5.0, SKIN], 0.005);
        cabin.assert_undisturbed(UNDISTURBED);
    });
}

#[test]
fn it_jumps_onto_a_one_way_shelf_and_drops_through() {
    in_cabins(Flight::all(), |cabin| {
        cabin.fit(ShapeDef::new().one_way(Vec2::Y), block([-1.0, 1.0, 1.0, 1.1]));
        let hero = cabin.add_player(person(), [0.0, SKIN]);
        cabin.run(0.0, 5);
        cabin.jump(6.0);
        cabin.run(0.0, 70);
        assert_near(cabin.feet(0), [0.0, 1.1 + SKIN], 0.005);
        assert!(hero.drop_through(&mut cabin.world));
        cabin.run(0.0, 40);
        assert_near(cabin.feet(0), [0.0, SKIN], 0.005);
        cabin.assert_undisturbed(UNDISTURBED);
    });
}

#[test]
fn it_swings_on_a_rope_with_the_period_of_a_pendulum() {
    in_cabins(Flight::all(), |cabin| {
        let hero = cabin.add_player(person().mass(70.0), [-0.6, 1.0]);
        let (pivot, length) = (cabin.point([0.0, 4.9]), 0.6f32.hypot(3.0));
        let rope = hero.attach_rope(&mut cabin.world, cabin.floor, pivot, length).unwrap();
        for _ in 0..(std::f32::consts::PI * (length / 10.0).sqrt() / DT).round() as u32 {
            cabin.steer(0, None, None);
            cabin.step();
        }
        assert_near(cabin.feet(0), [0.6, 1.0], 0.01);
        cabin.world.joint_mut(rope).unwrap().set_limits(0.0, 2.0);
        cabin.run(0.0, 60);
        support::assert_near((cabin.feet(0) - Vec2::new(0.0, 4.0)).length(), 2.0, 0.005);
        cabin.assert_undisturbed(UNDISTURBED);
    });
}

#[test]
fn it_pushes_a_crate_to_the_wall_and_that_drives_no_cabin() {
    in_cabins(Flight::all(), |cabin| {
        let id = cabin.add_crate(5.0);
        cabin.add_player(person(), [3.0, SKIN]);
        cabin.run(3.0, 360);
        assert_near(cabin.place_of(id), [HALF_WIDTH - 0.5, 0.5], 0.02);
        assert_near(cabin.feet(0), [HALF_WIDTH - 1.0 - RADIUS - SKIN, SKIN], 0.02);
        cabin.assert_undisturbed(2.0 * UNDISTURBED);
    });
}

#[test]
fn it_jumps_on_a_crate_and_on_a_trolley_in_the_cabin() {
    in_cabins(Flight::all(), |cabin| {
        let id = cabin.add_crate(0.0);
        cabin.add_player(person(), [0.0, 1.0 + SKIN]);
        cabin.run(0.0, 20);
        cabin.jump(4.0);
        cabin.run(0.0, 23);
        assert_near(cabin.feet(0), [0.0, 1.0 + SKIN + 4.0 * 0.4 - 5.0 * 0.4 * (0.4 - DT)], 0.01);
        cabin.run(0.0, 40);
        assert_near(cabin.feet(0) - cabin.place_of(id), [0.0, 0.5 + SKIN], 0.01);
    });
    in_cabins(Flight::steady(), |cabin| {
        let trolley = cabin.add_body(BodyDef::kinematic(), [0.0, 1.0], [2.0, 0.0], support::plank(1.0, 0.1));
        cabin.add_player(person(), [0.0, 1.1 + SKIN]);
        cabin.run(0.0, 10);
        cabin.jump(4.0);
        cabin.run(0.0, 60);
        assert_near(cabin.feet(0) - cabin.place_of(trolley), [0.0, 0.1 + SKIN], 0.01);
        cabin.run(-4.0, 60);
        let landed = cabin.feet(0);
        cabin.run(0.0, 30);
        assert_near(cabin.feet(0), [landed.x, SKIN], 0.005);
    });
}

#[test]
fn it_jumps_on_a_bare_board_and_on_a_moon() {
    let grounds: [Geometry; 2] =
        [block([-1.0, -0.2, 1.0, 0.0]).into(), Circle::at([0.0, -500.0], 500.0).unwrap().into()];
    for Flight { hull, velocity, .. } in Flight::steady().filter(|flight| flight.hull != Hull::Welded) {
        for ground in grounds {
            println!("{hull:?} {velocity:?} {ground:?}");
            let mut world = support::space();
            let def = if hull == Hull::Kinematic { BodyDef::kinematic() } else { BodyDef::dynamic() };
            let id = world.spawn(&def.linear_velocity(velocity), &ShapeDef::new().density(1e5), ground).unwrap();
            let hero = Character::new(&mut world, &person().position(Position::new(0.0, SKIN.into()))).unwrap();
            let mut rise = 0.0;
            for tick in 1..=90 {
                let wanted = if tick == 11 { 5.0 } else { rise } - 10.0 * DT;
                rise = hero.move_and_slide(&mut world, [0.5, wanted], DT).unwrap().velocity.y;
                world.step(DT, 4);
                let (feet, time) = (world.body(hero.body()).unwrap().position(), (tick - 10).max(0) as f32 * DT);
                let right = [0.5 * tick as f32 * DT, SKIN + (5.0 * time - 5.0 * time * (time + DT)).max(0.0)];
                assert_near(world.body(id).unwrap().local_point(feet), right, 0.02);
            }
        }
    }
}

#[test]
fn a_move_meets_no_more_shapes_for_going_faster() {
    let shapes_met = |speed: f32| {
        let mut cabin = Cabin::new(Flight { velocity: Vec2::new(0.6, 0.8) * speed, ..Flight::at_rest(Hull::Dynamic) });
        // These lie in the box around its way, but not on it.
        for x in 20..100 {
            let def = BodyDef::fixed().position(Position::new(x.into(), 1.0));
            cabin.world.spawn(&def, &ShapeDef::new(), support::disc(0.3)).unwrap();
        }
        cabin.add_player(person().custom_filter(true), [0.0, SKIN]);
        let count = Arc::new(AtomicU32::new(0));
        let counter = count.clone();
        cabin.world.set_callbacks(Callbacks::new().filter(move |_| counter.fetch_add(1, Relaxed) < u32::MAX)).unwrap();
        count.store(0, Relaxed);
        cabin.steer(0, Some(1.0), None);
        count.load(Relaxed)
    };
    assert!((1..=shapes_met(1.0)).contains(&shapes_met(10_000.0)));
}

#[test]
fn a_thrown_box_shares_its_momentum_with_it() {
    in_cabins(Flight::all(), |cabin| {
        let hero = cabin.add_player(person().top_down(true).knockback(true).mass(15.0), [0.0, 1.0]);
        cabin.add_body(BodyDef::dynamic(), [3.0, 1.9], [-8.0, 0.0], support::square(0.5));
        let mut velocity = Vec2::ZERO;
        for _ in 0..40 {
            velocity = hero.move_and_slide(&mut cabin.world, velocity, DT).unwrap().velocity;
            cabin.step();
        }
        assert_near(velocity, [-8.0 * 5.0 / 20.0, 0.0], 0.03);
        support::assert_near(cabin.feet(0).y, 1.0, 0.01);
    });
}

#[test]
fn two_characters_stop_and_carry_each_other() {
    in_cabins(Flight::all(), |cabin| {
        for place in [[-1.0, SKIN], [1.0, SKIN], [-1.0, 1.8 + 2.0 * SKIN]] {
            cabin.add_player(person(), place);
        }
        for _ in 0..120 {
            [2.0, 0.0, 0.0].into_iter().enumerate().for_each(|(player, speed)| cabin.steer(player, Some(speed), None));
            cabin.step();
        }
        assert_near(cabin.feet(1), [1.0, SKIN], 0.005);
        assert_near(cabin.feet(0), [1.0 - 2.0 * RADIUS - SKIN, SKIN], 0.005);
        assert_near(cabin.feet(2) - cabin.feet(0), [0.0, 1.8 + SKIN], 0.03);
    });
}

#[test]
fn it_keeps_its_place_when_every_body_is_given_a_velocity() {
    in_cabins(HULLS.map(Flight::at_rest).into_iter(), |cabin| {
        let hero = cabin.add_player(person(), [0.0, SKIN]);
        for (velocity, skipped) in [(Vec2::X * TOP_SPEED, None), (Vec2::Y * -TOP_SPEED, Some(hero.body()))] {
            cabin.run(0.0, 5);
            cabin.jump(5.0);
            cabin.run(0.0, 20);
            let bodies: Vec<_> = cabin.world.bodies().map(|body| body.id()).filter(|&id| Some(id) != skipped).collect();
            bodies.into_iter().for_each(|id| cabin.world.body_mut(id).unwrap().set_linear_velocity(velocity));
            cabin.run(0.0, 9);
            assert_near(cabin.feet(0), [0.0, SKIN + 5.0 * 0.5 - 5.0 * 0.5 * (0.5 - DT)], 0.005);
            cabin.run(0.0, 40);
        }
    });
}

#[test]
fn kept_upright_on_a_spinning_ring_it_stays_on_its_spot() {
    const INSIDE: f32 = 50.0;
    let hanging = CharacterDef::new(Capsule::new([0.0, -0.6], [0.0, 0.6], RADIUS).unwrap());
    for (def, feet) in [(person(), 0.0), (hanging, 0.9)] {
        for (kind, speed) in [(BodyDef::kinematic(), 0.0), (BodyDef::dynamic(), 0.3 * TOP_SPEED)] {
            let mut world = support::space();
            let ring = world.create_body(&kind).unwrap();
            for turn in (0..64).map(|i| Rotation::from_radians(i as f32 * std::f32::consts::TAU / 64.0)) {
                let plate = block([-2.5, -INSIDE - 1.0, 2.5, -INSIDE]).transformed(Transform::new(Vec2::ZERO, turn));
                world.create_shape(ring, &ShapeDef::new().density(100.0), plate.unwrap()).unwrap();
            }
            world.body_mut(ring).unwrap().set_linear_velocity([speed, 0.0]);
            world.body_mut(ring).unwrap().set_angular_velocity((10.0 / INSIDE).sqrt());
            let start = [0.0, feet + SKIN - INSIDE];
            let hero = Character::new(&mut world, &def.clone().position(Position::ORIGIN + start)).unwrap();
            for _ in 0..1200 {
                let [hub, place] = [ring, hero.body()].map(|id| world.body(id).unwrap().position());
                let upright = Rotation::from_direction(-(hub - place).perp()).unwrap();
                world.body_mut(hero.body()).unwrap().set_transform(place, upright);
                assert!(hero.move_and_slide(&mut world, upright.y_axis() * -0.2, DT).unwrap().ground.is_some());
                world.step(DT, 4);
            }
            let place = world.body(hero.body()).unwrap().position();
            assert_near(world.body(ring).unwrap().local_point(place), start, 0.02);
        }
    }
}

#[test]
#[cfg(feature = "double-precision")]
fn it_jumps_about_in_orbit_and_leaves_the_orbit_alone() {
    let (strength, radius) = (3.986e14_f64, 6.771e6);
    let (start, velocity) = (Position::new(0.6 * radius, 0.8 * radius), Vec2::new(0.8, -0.6));
    let flight =
        Flight { start, velocity: velocity * (strength / radius).sqrt() as f32, ..Flight::at_rest(Hull::Dynamic) };
    let [mut cabin, mut empty] = [flight; 2].map(Cabin::new);
    for world in [&mut cabin.world, &mut empty.world] {
        world.add_gravity_field(GravityField::inverse_square(Position::ORIGIN, strength)).unwrap();
    }
    cabin.add_player(person().mass(70.0), [3.0, SKIN]);
    for _ in 0..20 {
        cabin.run(0.0, 9);
        cabin.jump(5.0);
        cabin.run(0.0, 29);
        assert_near(cabin.feet(0), [3.0, SKIN + 5.0 * 0.5 - 5.0 * 0.5 * (0.5 - DT)], 0.01);
        cabin.run(0.0, 41);
    }
    support::run(&mut empty.world, 20 * 80);
    assert!(cabin.point([0.0, 0.0]).distance(empty.point([0.0, 0.0])) < 0.001);
}

#[test]
fn rewinds_files_and_recordings_keep_what_carries_it() {
    let flight = Flight { velocity: Vec2::X * TOP_SPEED, gravity: Vec2::Y, ..Flight::at_rest(Hull::Welded) };
    let mut cabin = Cabin::new(flight);
    cabin.fit(ShapeDef::new(), block([1.0, 0.0, HALF_WIDTH, 0.25]));
    cabin.add_player(person(), [0.0, SKIN]);
    cabin.run(0.0, 5);
    cabin.jump(3.0);
    let (snapshot, players) = (cabin.world.snapshot(), cabin.players.clone());
    let play = |cabin: &mut Cabin| {
        cabin.players = players.clone();
        (0..3).for_each(|_| cabin.step());
        cabin.run(1.0, 100);
        cabin.world.state_hash()
    };
    let hash = play(&mut cabin);
    cabin.world.restore(&snapshot).unwrap();
    assert_eq!(play(&mut cabin), hash);

    cabin.world = World::from_snapshot(&Snapshot::parse(&snapshot.to_bytes()).unwrap()).unwrap();
    cabin.world.start_recording().unwrap();
    assert_eq!(play(&mut cabin), hash);
    let mut replay = Replay::new(&cabin.world.stop_recording().unwrap()).unwrap();
    while replay.step() {}
    assert_eq!((replay.diverged_at(), replay.world().state_hash()), (None, hash));
}

#[test]
fn a_scene_keeps_what_carries_it_over_a_gap() {
    let mut world = support::space();
    let velocity = Vec2::new(0.6, -0.8) * TOP_SPEED;
    let train = world.create_body(&BodyDef::dynamic().linear_velocity(velocity)).unwrap();
    for deck in [[-9.0, -0.5, 0.5, 0.0], [3.0, -0.5, 9.0, 0.0]] {
        world.create_shape(train, &ShapeDef::new().density(1e3), block(deck)).unwrap();
    }
    let hero = Character::new(&mut world, &person().position(Position::new(0.0, SKIN.into()))).unwrap();
    let fly = |world: &mut World, hero: Character, ticks: std::ops::Range<u8>| {
        for tick in ticks {
            hero.move_and_slide(world, [4.0, 5.0 - 10.0 * DT * f32::from(tick)], DT).unwrap();
            world.step(DT, 4);
        }
    };
    fly(&mut world, hero, 0..30);
    let text = serde_json::to_string(&world.to_scene()).unwrap();
    let (mut world, ids) = World::from_scene(&serde_json::from_str(&text).unwrap()).unwrap();
    let hero = Character::from_body(&world, ids.bodies[1], &person()).unwrap();
    world.step(DT, 4);
    fly(&mut world, hero, 30..90);
    let [train, place] = [0, 1].map(|index| world.body(ids.bodies[index]).unwrap());
    assert_near(train.local_point(place.position()), [6.0, SKIN], 0.005);
}
