//! Joints, ropes, knockback, room to stand, the view from above, and what marks a character.

use crate::*;

#[test]
fn a_joint_excuses_a_collision() {
    everywhere(|game| {
        game.floor();
        let door = game.block([1.0, 0.0, 1.2, 3.0]);
        let key = game.world.create_joint(&FilterJointDef::new(door, game.hero.body())).unwrap();
        let item = game.add(BodyDef::dynamic(), ShapeDef::new(), [0.0, 0.8, 0.6, 1.2]);
        game.world.create_joint(&WeldJointDef::new(game.hero.body(), item).anchor(game.origin + [0.0, 1.0])).unwrap();
        game.run_on_ground(0.0, 30);
        assert_near(game.feet(), [0.0, SKIN], 1e-3);
        game.world.destroy_body(item).unwrap();
        game.run_on_ground(3.0, 60);
        assert_near(game.feet(), [3.0, SKIN], 1e-3);
        game.world.destroy_joint(key).unwrap();
        game.run_on_ground(-3.0, 60);
        assert_near(game.feet(), [1.2 + RADIUS + SKIN, SKIN], 1e-3);
    });
}

#[test]
fn the_filter_callback_excuses_a_collision() {
    for (hero_asks, door_asks) in [(true, false), (false, true), (false, false)] {
        everywhere_as(person().custom_filter(hero_asks), |game| {
            game.floor();
            game.world.set_callbacks(Callbacks::new().filter(|pair| pair.a().tag + pair.b().tag != 7)).unwrap();
            game.add(BodyDef::fixed(), ShapeDef::new().tag(7).custom_filter(door_asks), [1.0, 0.0, 1.2, 3.0]);
            game.run_on_ground(3.0, 60);
            assert_near(game.feet(), [if hero_asks || door_asks { 3.0 } else { 1.0 - RADIUS - SKIN }, SKIN], 1e-3);
        });
    }
}

#[test]
fn seen_from_above_it_slides_alike_along_every_wall() {
    let ball = Capsule::new([0.0, -0.01], [0.0, 0.01], RADIUS).unwrap();
    for turn in (0..24).map(|i| Rotation::from_radians(i as f32 * 15f32.to_radians())) {
        everywhere_as(CharacterDef::new(ball).top_down(true), |game| {
            let wall = Polygon::from_half_extents(20.0, 0.5).unwrap().transformed(Transform::new(turn * Vec2::Y, turn));
            let body = game.fixed_body();
            game.world.create_shape(body, &ShapeDef::new(), wall.unwrap()).unwrap();
            game.put([0.0, 0.0]);
            for _ in 0..60 {
                game.last = game.hero.move_and_slide(&mut game.world, turn * Vec2::new(3.0, 3.0), DT).unwrap();
                game.world.step(DT, 4);
            }
            assert_near(game.feet() - turn * Vec2::new(3.0, 0.5 - RADIUS - SKIN), [0.0, 0.0], 0.012);
            assert_near(game.last.velocity - turn * Vec2::new(3.0, 0.0), [0.0, 0.0], 1e-3);
            assert_eq!(game.ground(), None);
        });
    }
}

#[test]
fn it_has_room_to_stand_except_under_something_solid() {
    let [crouched, standing] = [0.6, 1.5].map(|top| Capsule::new([0.0, RADIUS], [0.0, top], RADIUS).unwrap());
    everywhere_as(CharacterDef::new(crouched), |game| {
        game.floor();
        game.block([1.0, 1.0, 3.0, 1.2]);
        game.add(BodyDef::fixed(), ShapeDef::new().one_way(Vec2::Y), [3.0, 1.0, 5.0, 1.2]);
        game.add(BodyDef::fixed(), ShapeDef::new().sensor(true), [5.0, 1.0, 7.0, 1.2]);
        game.block([7.0, 1.85, 9.0, 2.0]);
        game.block([9.0, 1.75, 11.0, 2.0]);
        game.block([12.0, 0.0, 13.0, 3.0]);
        for has_room in [true, false, true, true, true, false, true] {
            assert_eq!(game.hero.has_room(&game.world, standing), Ok(has_room), "at {:?}", game.feet());
            game.run_on_ground(2.0, 60);
        }
    });
}

#[test]
fn knockback_shares_momentum() {
    for (restitution, density) in [(0.0, 100.0), (1.0, 100.0), (0.0, 2000.0)] {
        everywhere_as(person().knockback(true).mass(70.0).top_down(true), |game| {
            let thrown = BodyDef::dynamic().linear_velocity([-10.0, 0.0]).gravity_scale(0.0);
            let shape = ShapeDef::new().density(density).restitution(restitution);
            let thrown = game.add(thrown, shape, [2.0, 0.7, 2.4, 1.1]);
            for _ in 0..30 {
                game.last = game.hero.move_and_slide(&mut game.world, game.last.velocity, DT).unwrap();
                game.world.step(DT, 4);
            }
            let mass = 0.16 * density;
            let speed = -10.0 * (1.0 + restitution) * mass / (mass + 70.0);
            assert_near(game.last.velocity, [speed, 0.0], 0.05);
            assert_near(game.world.body(thrown).unwrap().linear_velocity(), [-10.0 - speed * 70.0 / mass, 0.0], 0.3);
        });
    }
}

#[test]
fn on_a_rope_it_swings_with_the_period_of_a_pendulum() {
    everywhere(|game| {
        let (ceiling, pivot) = (game.fixed_body(), Vec2::new(0.8, 0.9 + SKIN + 4.0));
        let length = 0.8f32.hypot(4.0);
        let rope = game.hero.attach_rope(&mut game.world, ceiling, game.origin + pivot, length).unwrap();
        let mut crossings = Vec::new();
        for tick in 0..400 {
            let before = game.feet().x;
            game.tick(game.last.velocity.x);
            assert!(((game.feet() + Vec2::new(0.0, 0.9) - pivot).length() - length).abs() < 1e-3);
            assert_eq!(game.last.rope, Some(rope));
            crossings.extend((before < pivot.x && game.feet().x >= pivot.x).then_some(tick as f32 * DT));
        }
        let period = std::f32::consts::TAU * (length / 10.0).sqrt();
        assert!((crossings[1] - crossings[0] - period).abs() < 0.04, "{crossings:?}");
        game.world.destroy_joint(rope).unwrap();
        game.run(0.0, 60);
        assert!(game.feet().y < -4.0);
    });
}

#[test]
fn a_name_neither_makes_nor_unmakes_a_character() {
    everywhere(|game| {
        game.world.body_mut(game.hero.body()).unwrap().set_name("Ada").unwrap();
        let statue = game.add(BodyDef::kinematic().name("character"), ShapeDef::new(), [1.0, 0.0, 2.0, 1.0]);
        let loaded = World::from_snapshot(&game.world.snapshot()).unwrap();
        for world in [&game.world, &loaded] {
            assert_eq!(Character::from_body(world, game.hero.body(), &person()), Ok(game.hero));
            assert!(Character::from_body(world, statue, &person()).is_err());
        }
    });
}

#[test]
fn a_swing_keeps_its_height() {
    everywhere(|game| {
        let ceiling = game.fixed_body();
        game.hero.attach_rope(&mut game.world, ceiling, game.origin + [2.0, 0.9 + SKIN], 2.0).unwrap();
        let mut highest = f32::MIN;
        for tick in 0..600 {
            game.tick(game.last.velocity.x);
            highest = if tick > 400 { highest.max(game.feet().y) } else { highest };
        }
        assert!((highest - SKIN).abs() < 0.1, "it swings up to {highest} m");
    });
}

#[test]
fn held_into_a_blunt_corner_it_rests() {
    let ball = Capsule::new([0.0, -0.01], [0.0, 0.01], RADIUS).unwrap();
    for (degrees, speed, hertz) in [(135.0, 5.0, 60.0), (100.0, 20.0, 30.0), (150.0, 5.0, 240.0), (170.0, 9.0, 60.0)] {
        for (top_down, heading) in [(true, 0.0), (true, 2.0), (true, 4.4), (false, 0.0)] {
            everywhere_as(CharacterDef::new(ball).top_down(top_down), |game| {
                let (turn, body) = (Rotation::from_radians(heading), game.fixed_body());
                let half = Rotation::from_radians(f32::to_radians(degrees / 2.0));
                for side in [-9.0, 9.0] {
                    let end = Vec2::new(side * half.sin(), 1.0 - 9.0 * half.cos());
                    let wall = Segment::new(turn * Vec2::Y, turn * end).unwrap();
                    game.world.create_shape(body, &ShapeDef::new(), wall).unwrap();
                }
                game.put((turn * Vec2::new(0.15, 0.0)).into());
                for tick in 0..2 * hertz as u32 {
                    let (before, velocity) = (game.feet(), turn * Vec2::new(0.02 * speed, speed));
                    game.hero.move_and_slide(&mut game.world, velocity, 1.0 / hertz).unwrap();
                    game.world.step(1.0 / hertz, 4);
                    let moved = (game.feet() - before).length();
                    assert!(tick < hertz as u32 || moved < 1e-5, "{moved} m in {degrees}° at {hertz} Hz");
                }
            });
        }
    }
}

#[test]
fn a_blast_knocks_it_back_once() {
    for knockback in [true, false] {
        everywhere_as(person().knockback(knockback).mass(70.0).top_down(true), |game| {
            let hits = game.world.explode(&Explosion::new(game.origin + [-1.0, 1.0], 3.0, 140.0));
            assert_eq!(hits.iter().map(|hit| hit.shape).collect::<Vec<_>>(), [game.hero.shape()]);
            game.world = World::from_snapshot(&Snapshot::parse(&game.world.snapshot().to_bytes()).unwrap()).unwrap();
            // It is 1.8 m tall.
            for speed in [if knockback { 140.0 * 1.8 / 70.0 } else { 0.0 }, 0.0] {
                let movement = game.hero.move_and_slide(&mut game.world, Vec2::ZERO, DT).unwrap();
                assert_near(movement.knockback, [speed, 0.0], 1e-3);
                assert_near(movement.velocity, [speed, 0.0], 1e-3);
                game.world.step(DT, 4);
            }
        });
    }
}

#[test]
fn the_pre_solve_callback_excuses_a_collision() {
    everywhere(|game| {
        game.floor();
        let is_from_the_right = |it: &PreSolve| it.normal().x * if it.a().tag == 7 { 1.0 } else { -1.0 } > 0.9;
        game.world.set_callbacks(Callbacks::new().pre_solve(is_from_the_right)).unwrap();
        game.add(BodyDef::fixed(), ShapeDef::new().tag(7).pre_solve(true), [1.0, -1.0, 1.2, 3.0]);
        game.run_on_ground(3.0, 60);
        assert!(game.feet().x > 2.9);
        game.run_on_ground(-3.0, 60);
        assert_near(game.feet(), [1.2 + RADIUS + SKIN, SKIN], 1e-3);
    });
}
