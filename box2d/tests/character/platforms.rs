//! Leaving a platform that moves through a fixed level.

use crate::*;

/// The character stands on it, `half_width` from either end.
fn platform(game: &mut Game, half_width: f32, velocity: [f32; 2]) -> BodyId {
    let def = BodyDef::kinematic().linear_velocity(velocity);
    let id = game.add(def, ShapeDef::new(), [-half_width, -0.2, half_width, 0.0]);
    game.run_on_ground(0.0, 6);
    id
}

#[test]
fn a_jump_keeps_the_speed_of_the_platform_until_it_lands() {
    everywhere(|game| {
        let floor = game.block([-50.0, -2.0, 50.0, -1.0]);
        platform(game, 1.0, [3.0, 0.0]);
        game.jump(5.0);
        game.run(2.0, 60);
        assert_near(game.feet(), [0.3 + 5.0, SKIN - 5.0 * DT], 0.01);
        assert_near(game.last.carried, [3.0, 0.0], 1e-3);
        game.run(2.0, 15);
        let landed = game.feet();
        game.run(0.0, 10);
        assert_eq!((game.ground(), game.last.carried, game.feet()), (Some(floor), Vec2::ZERO, landed));
    });
}

#[test]
fn a_platform_that_turns_back_takes_no_jump_with_it() {
    everywhere(|game| {
        let id = platform(game, 9.0, [3.0, 0.0]);
        game.jump(5.0);
        game.run(0.0, 10);
        game.world.body_mut(id).unwrap().set_linear_velocity([-3.0, 0.0]);
        game.run(0.0, 40);
        support::assert_near(game.feet().x, 3.0 * 56.0 / 60.0, 0.01);
    });
}

#[test]
fn it_falls_no_faster_for_having_left_a_plank_that_falls() {
    everywhere(|game| {
        game.add(BodyDef::dynamic(), ShapeDef::new(), [-3.0, -0.2, 3.0, 0.0]);
        game.run_on_ground(0.0, 6);
        game.jump(5.0);
        game.run(0.0, 5);
        let speed = |game: &Game| game.world.body(game.hero.body()).unwrap().linear_velocity().y;
        let before = speed(game);
        game.run(0.0, 30);
        support::assert_near(speed(game) - before, -5.0, 0.01);
    });
}

#[test]
fn a_jump_from_a_lift_that_goes_down_lands_on_a_ledge() {
    everywhere(|game| {
        let ledge = game.block([1.2, -9.0, 9.0, -1.5]);
        platform(game, 0.5, [0.0, -8.0]);
        game.jump(6.0);
        game.run(8.0, 20);
        assert_eq!((game.ground(), game.last.carried), (Some(ledge), Vec2::ZERO));
    });
}

#[test]
fn a_wall_takes_the_speed_that_a_platform_gave() {
    everywhere(|game| {
        game.block([1.5, 0.5, 2.0, 2.0]);
        platform(game, 9.0, [6.0, 0.0]);
        game.jump(8.0);
        game.run(0.0, 45);
        assert!(game.feet().y > 2.0);
        support::assert_near(game.feet().x, f64::from(1.5 - RADIUS - SKIN), 0.003);
    });
}

#[test]
fn far_from_the_platform_or_in_water_the_game_has_the_whole_velocity() {
    for is_wet in [false, true] {
        everywhere(|game| {
            game.block([-50.0, -9.0, 50.0, -8.0]);
            platform(game, 0.5, [3.0, 0.0]);
            if is_wet {
                game.world.add_water(Water::new(game.origin, support::square(7.0))).unwrap();
            }
            let mut velocity = Vec2::new(if is_wet { -1.0 } else { -6.0 }, 0.5);
            for _ in 0..60 {
                game.last = game.hero.move_and_slide(&mut game.world, velocity, DT).unwrap();
                velocity = game.last.velocity;
                game.world.step(DT, 4);
            }
            assert_near(velocity, [if is_wet { 2.0 } else { -3.0 }, 0.5], 1e-3);
            assert_near(game.last.carried, [0.0, 0.0], 1e-3);
        });
    }
}

#[test]
fn a_teleport_leaves_the_platform_behind() {
    everywhere(|game| {
        game.block([-50.0, -1.0, -10.0, 0.0]);
        platform(game, 2.0, [30.0, 0.0]);
        game.put([-20.0, 1.0]);
        game.world.step(DT, 4);
        game.run(0.0, 40);
        assert_near(game.feet(), [-20.0, SKIN], 0.003);
    });
}

#[test]
fn a_speed_limit_is_not_taken_for_something_that_carries_it() {
    everywhere(|game| {
        game.world.set_max_linear_speed(6.0);
        platform(game, 1.0, [5.0, 0.0]);
        game.jump(5.0);
        for _ in 0..20 {
            game.tick(0.0);
            assert_near(game.last.carried, [5.0, 0.0], 1e-3);
        }
    });
}

#[test]
fn with_no_moves_it_goes_as_the_game_drives_its_body() {
    everywhere(|game| {
        game.floor();
        game.run(0.0, 5);
        game.world.body_mut(game.hero.body()).unwrap().set_linear_velocity([0.2, 0.0]);
        support::run(&mut game.world, 60);
        assert_near(game.feet(), [0.2, SKIN], 1e-3);
    });
}

#[test]
fn no_platform_carries_it_through_a_fixed_wall() {
    for (speed, is_idle) in [(3.0, true), (3000.0, true), (3000.0, false)] {
        everywhere(|game| {
            let x = 8.5 * speed * DT + 1.0;
            game.block([x, 0.1, x + 0.05, 3.0]);
            platform(game, 9.0, [speed, 0.0]);
            for _ in 0..40 {
                if is_idle { game.world.step(DT, 4) } else { game.tick(0.0) }
            }
            support::assert_near(game.feet().x, f64::from(x - RADIUS - SKIN), 0.003);
        });
    }
}

#[test]
fn seen_from_above_it_is_carried_by_a_room_that_it_enters_and_not_by_a_block_that_passes() {
    everywhere_as(CharacterDef::new(Capsule::new([0.0, 0.0], [0.0, 0.02], RADIUS).unwrap()).top_down(true), |game| {
        game.add(BodyDef::kinematic().linear_velocity([-1.0, 0.0]), ShapeDef::new(), [-2.0, -2.0, 1.0, -1.0]);
        let room = game.world.create_body(&BodyDef::kinematic().position(game.origin)).unwrap();
        for wall in [[2.0, 1.0, 8.0, 1.2], [2.0, -1.2, 8.0, -1.0], [8.0, -1.2, 8.2, 1.2]] {
            game.world.create_shape(room, &ShapeDef::new(), cabin::block(wall)).unwrap();
        }
        for (speed, velocity) in [(5.0, [0.0, 0.0]), (0.0, [20.0, 7.0])] {
            game.world.body_mut(room).unwrap().set_linear_velocity(velocity);
            for _ in 0..60 {
                game.hero.move_and_slide(&mut game.world, [speed, 0.0], DT).unwrap();
                game.world.step(DT, 4);
            }
            assert_near(game.feet() - game.place_of(room), [5.0, SKIN], 0.003);
        }
    });
}
