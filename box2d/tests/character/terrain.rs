//! Floors, walls, slopes and steps.

use super::*;

#[test]
fn it_falls_lands_and_stands_still() {
    everywhere(|game| {
        let floor = game.floor();
        game.put([0.0, 3.0]);
        game.run(0.0, 10);
        assert!(game.ground().is_none() && game.last.touches.is_empty());
        game.run(0.0, 60);
        assert_eq!((game.ground(), game.last.velocity), (Some(floor), Vec2::ZERO));
        assert_near(game.last.ground.unwrap().normal, [0.0, 1.0], 1e-4);
        assert_near(game.feet(), [0.0, SKIN], 0.003);
        let rest = game.feet();
        game.run_on_ground(0.0, 60);
        assert_eq!(game.feet(), rest);
    });
}

#[test]
fn a_wall_stops_it_and_is_reported() {
    everywhere(|game| {
        let floor = game.floor();
        let wall = game.add(BodyDef::fixed(), ShapeDef::new().tag(7), [2.0, 0.0, 2.02, 9.0]);
        for speed in [2.0, 300.0] {
            game.put([0.0, SKIN]);
            game.run_on_ground(speed, 60);
            assert_near(game.feet(), [2.0 - RADIUS - SKIN, SKIN], 0.003);
            assert_eq!(game.last.velocity, Vec2::ZERO);
            assert_eq!((game.last.touches.len(), game.ground()), (2, Some(floor)));
            let touch = game.last.touches.iter().find(|touch| touch.shape.body == wall).unwrap();
            assert_near(touch.normal, [-1.0, 0.0], 1e-4);
            assert!(touch.shape.tag == 7 && ((touch.point - game.origin).x - 2.0).abs() < 1e-3);
        }
    });
}

#[test]
fn it_slides_along_a_wall_of_tiles_and_stops_at_a_ceiling() {
    everywhere(|game| {
        game.floor();
        for y in (0..12).map(|i| i as f32 * 0.5) {
            game.block([0.31, y, 1.0, y + 0.5]);
        }
        game.jump(6.0);
        game.run(4.0, 36);
        assert_near(game.feet(), [0.0, 1.76], 0.01);
        game.run(4.0, 37);
        assert_near(game.feet(), [0.0, SKIN], 0.003);

        game.block([-2.0, 2.3, 0.3, 3.0]);
        game.jump(8.0);
        game.run(0.0, 5);
        assert!(game.last.velocity.y <= 0.0 && (0.48..0.5).contains(&game.feet().y), "{:?}", game.feet());
    });
}

#[test]
fn seams_in_the_floor_do_not_slow_or_lift_it() {
    for chained in [false, true] {
        everywhere(|game| {
            let points: Vec<_> = (-4..80).rev().map(|i| Vec2::new(i as f32 * 0.25, 0.0)).collect();
            if chained {
                let body = game.fixed_body();
                game.world.create_chain(body, &ChainDef::open(&points)).unwrap();
            } else {
                points.iter().for_each(|point| _ = game.block([point.x, -0.25, point.x + 0.25, 0.0]));
            }
            for tick in 1..=150 {
                game.run_on_ground(7.0, 1);
                assert_near(game.feet(), [7.0 * DT * tick as f32, SKIN], 0.001);
                assert_near(game.last.ground.unwrap().normal, [0.0, 1.0], 0.01);
            }
        });
    }
}

#[test]
fn it_walks_up_and_down_a_slope_and_rests_on_it() {
    for degrees in [5.0f32, 30.0, 50.0] {
        everywhere(|game| {
            game.floor();
            game.ramp(degrees);
            game.run_on_ground(5.0, 120);
            let rest = game.feet();
            assert!((rest.y - 9.0 * degrees.to_radians().sin()).abs() < 0.35, "{rest:?} at {degrees}°");
            game.run_on_ground(0.0, 60);
            assert_near(game.feet(), rest.into(), 1e-3);
            game.run_on_ground(-5.0, 120);
            assert_near(game.feet(), [0.0, SKIN], 0.03);
        });
    }
}

#[test]
fn it_cannot_climb_a_steep_slope_and_slides_off_one() {
    for (limit, degrees) in [(50.0f32, 53.0), (50.0, 75.0), (20.0, 30.0)] {
        everywhere_as(person().max_slope(limit.to_radians()), |game| {
            let floor = game.floor();
            game.ramp(degrees);
            game.run_on_ground(8.0, 90);
            assert!(game.feet().y < 0.02, "{:?}", game.feet());
            game.jump(8.0);
            for _ in 0..170 {
                game.tick(8.0);
                assert!(game.feet().y < 3.3 && game.ground().is_none_or(|ground| ground == floor));
            }
            assert_eq!(game.ground(), Some(floor));
        });
    }
}

#[test]
fn a_running_jump_up_a_slope_comes_down_again() {
    everywhere(|game| {
        game.floor();
        game.ramp(45.0);
        game.run(8.0, 20);
        game.jump(4.0);
        game.run(8.0, 30);
        game.run_on_ground(8.0, 30);
    });
}

#[test]
fn it_steps_up_as_high_as_it_may_and_no_higher() {
    let cases = [(0.3, 0.05), (0.3, 0.2), (0.3, 0.3), (0.3, 0.33), (0.6, 0.55), (0.6, 0.65), (0.1, 0.2), (0.0, 0.2)];
    for ((limit, height), speed) in cases.into_iter().flat_map(|case| [0.3, 3.0, 12.0].map(|speed| (case, speed))) {
        everywhere_as(person().step_height(limit), |game| {
            game.floor();
            game.block([0.5, 0.0, 20.0, height]);
            game.run_on_ground(speed, (120.0 / speed) as usize);
            let (feet, climbs) = (game.feet(), height <= limit);
            let level = if climbs { height } else { 0.0 } + SKIN;
            assert!((feet.x > 1.0) == climbs && (feet.y - level).abs() < 0.003, "{feet:?}: {height} m at {speed} m/s");
        });
    }
}

#[test]
fn it_does_not_step_up_under_a_low_ceiling() {
    everywhere_as(person().step_height(0.6), |game| {
        game.floor();
        game.block([1.0, 0.0, 9.0, 0.5]);
        game.block([-9.0, 2.0, 9.0, 3.0]);
        game.run_on_ground(3.0, 60);
        assert_near(game.feet(), [1.0 - RADIUS - SKIN, SKIN], 0.003);
    });
}

#[test]
fn it_keeps_to_the_ground_up_and_down_stairs() {
    for (tread, speed) in [(0.5, 1.0), (0.5, 6.0), (0.25, 1.0), (0.25, 6.0)] {
        everywhere(|game| {
            game.floor();
            for i in (0..6).map(|i| i as f32) {
                game.block([1.0 + tread * i, 0.25 * i, 20.0, 0.25 * (i + 1.0)]);
            }
            game.run_on_ground(speed, (400.0 / speed) as usize);
            assert!((game.feet().y - 1.5 - SKIN).abs() < 0.003, "{:?}", game.feet());
            game.run_on_ground(-speed, (400.0 / speed) as usize);
            assert!((game.feet().y - SKIN).abs() < 0.003, "{:?}", game.feet());
        });
    }
}

#[test]
fn it_snaps_down_only_as_far_as_it_may() {
    for (reach, drop, leaves) in [(0.3, 0.25, false), (0.0, 0.25, true), (0.3, 1.0, true), (1.2, 1.0, false)] {
        everywhere_as(person().snap_distance(reach), |game| {
            game.block([-1.0, -3.0, 1.0, 0.0]);
            game.block([1.0, -3.0, 30.0, -drop]);
            let airborne = (0..60).filter(|_| (game.tick(10.0), game.ground()).1.is_none()).count();
            assert_eq!(airborne > 0, leaves, "{drop} m with a reach of {reach} m");
            assert!((game.feet().y + drop - SKIN).abs() < 0.003);
        });
    }
}
