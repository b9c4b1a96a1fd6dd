//! Platforms, dynamic bodies and other characters.

use super::*;

#[test]
fn it_rides_platforms_without_slipping() {
    for velocity in [[3.0, 0.0], [0.0, 6.0], [0.0, -6.0], [-2.0, 2.0]].map(Vec2::from) {
        for shape in [ShapeDef::new(), ShapeDef::new().one_way([0.0, 1.0])] {
            everywhere(|game| {
                let platform = game.add(BodyDef::kinematic(), shape.clone(), [-2.0, -0.2, 2.0, 0.0]);
                for (velocity, speed, x) in [(velocity, 0.0, 0.0), (-velocity, 1.0, 1.0)] {
                    game.world.body_mut(platform).unwrap().set_linear_velocity(velocity);
                    game.run_on_ground(speed, 60);
                    assert_near(game.feet() - game.place_of(platform), [x, 0.1 + SKIN], 0.003);
                    assert_eq!((game.last.carried, game.last.ground.unwrap().velocity), (velocity, Vec2::ZERO));
                }
            });
        }
    }
}

#[test]
fn it_lands_on_a_rising_one_way_platform() {
    for height in (0..12).map(|i| 2.0 + i as f32 * 0.03) {
        everywhere(|game| {
            let lift = BodyDef::kinematic().linear_velocity([0.0, 8.0]);
            let lift = game.add(lift, ShapeDef::new().one_way([0.0, 1.0]), [-2.0, -0.2, 2.0, 0.0]);
            game.put([0.0, height]);
            game.run(0.0, 30);
            assert_eq!(game.ground(), Some(lift));
        });
    }
}

#[test]
fn it_rides_a_turning_platform() {
    everywhere(|game| {
        let beam = game.add(BodyDef::kinematic().angular_velocity(0.3), ShapeDef::new(), [-9.0, -0.2, 1.0, 0.0]);
        game.run_on_ground(0.0, 120);
        let point = game.last.ground.unwrap().point;
        assert_near(game.world.body(beam).unwrap().local_point(point), [4.0, 0.1], 0.03);
    });
}

#[test]
fn a_belt_carries_it_the_way_it_carries_a_crate() {
    everywhere(|game| {
        game.add(BodyDef::fixed(), ShapeDef::new().tangent_speed(2.0), [-20.0, -1.0, 20.0, 0.0]);
        let parcel = game.add(BodyDef::dynamic(), ShapeDef::new(), [5.0, 0.0, 6.0, 1.0]);
        game.run_on_ground(0.0, 60);
        let carried = game.world.body(parcel).unwrap().linear_velocity();
        assert_near(game.feet(), [carried.x, SKIN], 0.02);
        assert_near(game.last.ground.unwrap().velocity, carried.into(), 0.02);
    });
}

#[test]
fn a_wall_sweeps_it_off_a_platform_and_a_moving_wall_pushes_it() {
    everywhere(|game| {
        game.add(BodyDef::kinematic().linear_velocity([3.0, 0.0]), ShapeDef::new(), [-9.0, -0.2, 9.0, 0.0]);
        game.block([1.0, 0.1, 1.1, 3.0]);
        game.run_on_ground(0.0, 60);
        assert_near(game.feet(), [1.0 - RADIUS - SKIN, SKIN], 0.003);
    });
    everywhere(|game| {
        game.floor();
        game.add(BodyDef::kinematic().linear_velocity([3.0, 0.0]), ShapeDef::new(), [-2.0, 0.0, -1.0, 3.0]);
        game.run_on_ground(0.0, 60);
        assert_near(game.feet(), [2.0 + RADIUS + SKIN, SKIN], 0.003);
    });
}

#[test]
fn it_pushes_a_light_crate_but_not_a_heavy_one() {
    for (density, force, moves) in [(1.0, 100.0, true), (50.0, 100.0, false), (50.0, 2e3, true), (1.0, 0.0, false)] {
        everywhere_as(person().push_force(force), |game| {
            game.floor();
            let id = game.add(BodyDef::dynamic(), ShapeDef::new().density(density), [1.0, 0.0, 2.0, 1.0]);
            for _ in 0..120 {
                game.run_on_ground(3.0, 1);
                let body = game.world.body(id).unwrap();
                assert!(body.linear_velocity().x < 3.05 && body.rotation().radians().abs() < 0.02);
                assert!(game.place_of(id).x - game.feet().x > 0.5 + RADIUS);
            }
            let moved = game.place_of(id).x - 1.5;
            assert!(if moves { moved > 4.5 } else { moved < 0.01 }, "{density} kg moved {moved} m under {force} N");
        });
    }
}

#[test]
fn it_does_not_crush_a_crate_into_a_wall() {
    everywhere(|game| {
        game.floor();
        game.block([4.0, 0.0, 4.1, 3.0]);
        let id = game.add(BodyDef::dynamic(), ShapeDef::new(), [1.0, 0.0, 2.0, 1.0]);
        game.run_on_ground(6.0, 180);
        assert_near(game.place_of(id), [3.5, 0.5], 0.02);
        assert_near(game.feet(), [3.0 - RADIUS - SKIN, SKIN], 0.02);
    });
}

#[test]
fn bodies_bounce_off_it_and_do_not_move_it() {
    everywhere(|game| {
        game.floor();
        let thrown = BodyDef::dynamic().linear_velocity([-5.0, 0.0]).gravity_scale(0.0);
        let thrown = game.add(thrown, ShapeDef::new().restitution(1.0), [2.0, 0.8, 2.4, 1.2]);
        game.run_on_ground(0.0, 60);
        assert!(game.world.body(thrown).unwrap().linear_velocity().x > 4.0);
        assert_near(game.feet(), [0.0, SKIN], 1e-3);
    });
}

#[test]
fn its_weight_tips_a_seesaw() {
    for (mass, tips) in [(5.0, true), (0.0, false)] {
        everywhere_as(person().mass(mass), |game| {
            game.block([-9.0, -2.0, 9.0, -1.0]);
            game.block([-2.1, -1.0, -1.9, -0.2]);
            let plank = game.add(BodyDef::dynamic(), ShapeDef::new().density(5.0), [-5.0, -0.2, 1.0, 0.0]);
            game.run(0.0, 180);
            assert_eq!(game.ground(), Some(plank));
            let angle = game.world.body(plank).unwrap().rotation().radians();
            assert!(if tips { (-0.35..-0.2).contains(&angle) } else { angle.abs() < 0.01 }, "{angle}");
        });
    }
}

#[test]
fn two_characters_stop_each_other() {
    for speed in [1.0, 5.0, 12.0] {
        everywhere(|game| {
            game.floor();
            let other = Character::new(&mut game.world, &person().position(game.origin + [3.05, SKIN])).unwrap();
            for tick in 0..120 {
                other.move_and_slide(&mut game.world, [-speed, -1.0], DT).unwrap();
                game.tick(speed);
                let gap = game.place_of(other.body()).x - game.feet().x - 2.0 * RADIUS;
                assert!(gap > 0.0 && (tick < 90 || gap < 0.03), "{gap} m apart after {tick} ticks at {speed} m/s");
            }
            assert_near(game.feet(), [1.22, SKIN], 0.25);
        });
    }
}

#[test]
fn a_character_does_not_shove_another() {
    for hero_first in [false, true] {
        everywhere(|game| {
            game.floor();
            let other = Character::new(&mut game.world, &person().position(game.origin + [3.05, SKIN])).unwrap();
            let mut turns = [(other, -5.0), (game.hero, 0.0)];
            turns.rotate_left(hero_first.into());
            for _ in 0..90 {
                for (character, speed) in turns {
                    character.move_and_slide(&mut game.world, [speed, -1.0], DT).unwrap();
                }
                game.world.step(DT, 4);
            }
            assert_near(game.feet(), [0.0, SKIN], 0.003);
            assert_near(game.place_of(other.body()), [2.0 * RADIUS + SKIN, SKIN], 0.003);
        });
    }
}

#[test]
fn a_crusher_does_not_press_it_through_the_floor() {
    everywhere(|game| {
        game.block([-9.0, -0.1, 9.0, 0.0]);
        game.add(BodyDef::kinematic().linear_velocity([0.0, -2.0]), ShapeDef::new(), [-3.0, 2.0, 3.0, 5.0]);
        for _ in 0..50 {
            game.tick(0.0);
            assert!(game.feet().y > 0.0, "{:?}", game.feet());
        }
        assert!(game.last.touches.iter().any(|touch| touch.normal.y < -0.9));
    });
}

#[test]
fn a_wheel_that_is_heavy_or_driven_carries_it_however_fast_it_turns() {
    for (density, torque) in [(100.0, 0.0), (0.01, 1e4)] {
        everywhere(|game| {
            let hub = game.origin + [0.0, -3.0];
            let (wheel, level) = (BodyDef::dynamic().position(hub).angular_velocity(-3.0), game.fixed_body());
            let wheel = game.world.spawn(&wheel, &ShapeDef::new().density(density), support::disc(3.0)).unwrap();
            game.world.create_joint(&RevoluteJointDef::new(level, wheel).anchor(hub).motor(-3.0, torque)).unwrap();
            game.run_on_ground(0.0, 6);
            // Its rim has gone 0.9 m.
            support::assert_near(game.feet().x, 0.9, 0.05);
        });
    }
}
