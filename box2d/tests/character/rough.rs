//! Ground that is not clean: pebbles, creases, tiled ledges and ships.

use crate::*;

fn slope(degrees: f32) -> Vec2 {
    Rotation::from_radians(degrees.to_radians()).x_axis()
}

impl Game {
    /// A chain to stand on, through these points from left to right.
    fn terrain(&mut self, points: &[Vec2]) {
        let (body, points) = (self.fixed_body(), points.iter().rev().copied().collect::<Vec<_>>());
        self.world.create_chain(body, &ChainDef::open(&points)).unwrap();
    }
}

#[test]
fn pebbles_do_not_fling_it() {
    everywhere(|game| {
        game.floor();
        for i in 2..30 {
            let pebble = BodyDef::dynamic().position(game.origin + [0.5 * i as f32, 0.02]);
            let pebble = game.world.create_body(&pebble).unwrap();
            game.world.create_shape(pebble, &ShapeDef::new(), Circle::new(0.02).unwrap()).unwrap();
        }
        for _ in 0..240 {
            let before = game.feet();
            game.tick(5.0);
            assert!((game.feet() - before).length() < 5.5 * DT, "from {before:?} to {:?}", game.feet());
        }
        assert!(game.feet().x > 15.0, "held up at {:?}", game.feet());
    });
}

#[test]
fn it_stands_still_where_a_slope_gets_too_steep() {
    everywhere(|game| {
        let crease = Vec2::X + slope(49.0) * 2.0;
        game.terrain(&[Vec2::new(-5.0, 0.0), Vec2::X, crease, crease + slope(51.0) * 5.0]);
        game.run_on_ground(4.0, 90);
        let rest = game.feet();
        assert!((rest - crease).length() < 0.4);
        for _ in 0..120 {
            game.run_on_ground(4.0, 1);
            assert_near(game.feet() - rest, [0.0, 0.0], 1e-4);
        }
    });
}

#[test]
fn wedged_in_a_steep_v_it_stands_and_can_jump() {
    everywhere(|game| {
        let half = 0.8 / slope(58.0).y * slope(58.0).x;
        game.terrain(&[[-5.0, 0.0], [-half, 0.0], [0.0, -0.8], [half, 0.0], [5.0, 0.0]].map(Vec2::from));
        game.put([0.1, 0.5]);
        game.run(0.0, 60);
        game.run_on_ground(0.0, 60);
        assert_near(game.feet(), [0.0, -0.8 + (RADIUS + SKIN) / slope(58.0).x - RADIUS], 0.003);
        game.jump(5.0);
        game.run(2.0, 90);
        assert!(game.feet().x > 2.0 && game.ground().is_some());
    });
}

#[test]
fn it_drops_through_a_tiled_ledge_at_a_run() {
    for (ticks, speed) in (20..40).flat_map(|ticks| [(ticks, 5.0), (ticks, -15.0)]) {
        everywhere(|game| {
            let (floor, ledge) = (game.floor(), game.fixed_body());
            for left in (-70..70).map(|i| 0.5 * i as f32) {
                let tile = Segment::new([left, 3.0], [left + 0.5, 3.0]).unwrap();
                game.world.create_shape(ledge, &ShapeDef::new().one_way(Vec2::Y), tile).unwrap();
            }
            game.put([0.0, 3.0 + SKIN]);
            game.run_on_ground(speed, ticks);
            assert!(game.hero.drop_through(&mut game.world));
            game.run(speed, 60);
            assert_eq!(game.ground(), Some(floor));
            game.jump(9.0);
            game.run(0.0, 120);
            assert_eq!(game.ground(), Some(ledge));
        });
    }
}

#[test]
fn a_thin_sensor_reports_a_dash_once() {
    for start in 0..10 {
        everywhere(|game| {
            game.floor();
            game.put([0.1 * start as f32, SKIN]);
            game.add(BodyDef::fixed(), ShapeDef::new().sensor(true), [5.0, 0.0, 5.1, 2.0]);
            let (mut begins, mut ends) = (0, 0);
            for _ in 0..10 {
                game.tick(60.0);
                begins +=
                    game.world.events().sensor_begins().iter().filter(|it| it.visitor.body == game.hero.body()).count();
                ends +=
                    game.world.events().sensor_ends().iter().filter(|it| it.visitor.body == game.hero.body()).count();
            }
            assert_eq!((begins, ends), (1, 1));
        });
    }
}

#[test]
fn a_descending_dynamic_ship_carries_it() {
    for speed in [1.0, 5.0, 30.0] {
        everywhere(|game| {
            let ship = BodyDef::dynamic().gravity_scale(0.0);
            let ship = game.add(ship, ShapeDef::new().density(1000.0), [-5.0, -1.0, 5.0, 0.0]);
            game.run_on_ground(0.0, 2);
            for tick in 0..120 {
                game.world.body_mut(ship).unwrap().set_linear_velocity([1.0, -speed * (tick as f32 / 30.0).min(1.0)]);
                game.run_on_ground(0.0, 1);
            }
            assert_near(game.feet() - game.place_of(ship), [0.0, 0.5 + SKIN], 0.03);
        });
    }
}

#[test]
fn it_drops_through_a_lift_that_goes_down() {
    for speed in [1.0, 3.0, 10.0] {
        everywhere(|game| {
            let lift = game.add(BodyDef::kinematic(), ShapeDef::new().one_way(Vec2::Y), [-2.0, -0.2, 2.0, 0.0]);
            game.world.body_mut(lift).unwrap().set_linear_velocity([0.0, -speed]);
            game.run_on_ground(0.0, 10);
            assert!(game.hero.drop_through(&mut game.world));
            game.run(0.0, 120);
            assert!(game.feet().y < game.place_of(lift).y - 2.0);
        });
    }
}

#[test]
fn a_drop_lapses_if_other_ground_holds_it() {
    everywhere(|game| {
        game.block([-0.05, -1.0, 5.0, 0.0]);
        game.add(BodyDef::fixed(), ShapeDef::new().one_way(Vec2::Y), [-5.0, -0.2, -0.05, 0.0]);
        game.hero.drop_through(&mut game.world);
        game.run_on_ground(0.0, 10);
        game.run_on_ground(-2.0, 60);
    });
}

/// A thin upright sensor at `x`.
fn tripwire(game: &mut Game, body: BodyDef, shape: ShapeDef, x: f32) {
    game.add(body, shape.sensor(true), [x - 0.005, 0.1, x + 0.005, 2.0]);
}

fn entries_in_a_tick(game: &mut Game, speed: f32) -> usize {
    game.tick(speed);
    game.world.events().sensor_begins().len()
}

#[test]
fn a_sensor_that_comes_the_other_way_reports_it() {
    for (speed, sensor_speed) in [(120.0, -120.0), (0.0, -120.0)] {
        everywhere(|game| {
            game.floor();
            tripwire(game, BodyDef::kinematic().linear_velocity([sensor_speed, 0.0]), ShapeDef::new(), 1.0);
            assert_eq!(entries_in_a_tick(game, speed), 1, "at {speed} m/s");
        });
    }
}

#[test]
fn a_sensor_that_it_is_put_in_and_dashes_out_of_reports_it_once() {
    everywhere(|game| {
        game.floor();
        tripwire(game, BodyDef::fixed(), ShapeDef::new(), 0.0);
        assert_eq!([60.0; 2].map(|speed| entries_in_a_tick(game, speed)), [1, 0]);
        assert_eq!(game.world.events().sensor_ends().len(), 1);
    });
}

#[test]
fn a_sensor_whose_mask_leaves_it_out_ignores_it_even_in_one_group() {
    everywhere_as(person().filter(Filter { group: 1, ..Filter::default() }), |game| {
        game.floor();
        tripwire(game, BodyDef::fixed(), ShapeDef::new().filter(Filter { category: 1, mask: 2, group: 1 }), 0.5);
        assert_eq!(entries_in_a_tick(game, 60.0), 0);
    });
}

#[test]
fn a_sensor_that_passes_it_in_its_sleep_reports_it() {
    everywhere(|game| {
        game.floor();
        game.run(0.0, 60);
        assert!(!game.world.body(game.hero.body()).unwrap().is_awake());
        tripwire(game, BodyDef::kinematic().linear_velocity([-120.0, 0.0]), ShapeDef::new(), 1.0);
        game.tick(0.0);
        assert!(game.world.events().sensor_begins().iter().any(|event| event.visitor.id == game.hero.shape()));
    });
}

#[test]
fn it_comes_out_of_tiles_that_it_starts_in() {
    for (size, depth) in [0.5, 1.0, 3.0].into_iter().flat_map(|size| [0.4, 0.9, 2.5].map(|depth| (size, depth))) {
        for x in [0.0, 0.1, 0.4] {
            everywhere(|game| {
                for (column, row) in (-12..12).flat_map(|column| (0..12).map(move |row| (column, row))) {
                    let (left, top) = (size * column as f32, -size * row as f32);
                    game.block([left, top - size, left + size, top]);
                }
                game.put([x, -depth]);
                game.run(0.0, 30);
                assert!((game.feet().y - SKIN).abs() < 0.002, "{:?} from {x}, {depth} in {size} m tiles", game.feet());
            });
        }
    }
}

#[test]
fn it_does_not_leave_a_closed_room_to_get_out_of_a_block() {
    everywhere(|game| {
        let (room, walls) = (game.fixed_body(), [[-1.0, 0.0], [-1.0, 2.0], [1.0, 2.0], [1.0, 0.0]].map(Vec2::from));
        game.world.create_chain(room, &ChainDef::closed(&walls)).unwrap();
        game.block([-1.0, 0.0, 0.0, 1.9]);
        game.block([0.0, 0.0, 1.0, 1.9]);
        game.run(0.0, 30);
        assert!(game.feet().x.abs() < 1.0 && (0.0..0.3).contains(&game.feet().y), "{:?}", game.feet());
    });
}
