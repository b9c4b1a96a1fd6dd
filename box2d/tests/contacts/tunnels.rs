//! Nothing fast passes through or sinks deep into anything, and no step is cut short.

use crate::*;

#[test]
fn a_skip_off_the_floor_steals_no_part_of_a_step() {
    for (start, restitution) in (0..10).flat_map(|start| [(start, 0.0), (start, 1.0)]) {
        for outline in [Geometry::from(disc(0.25)), square(0.25).into()] {
            let mut world = earth();
            world.floor();
            let place = dynamic(-20.0, 1.0 + 0.01 * f64::from(start)).linear_velocity([20.0, -5.0]);
            let body = world.add_with(place, slippery(restitution), outline).0;
            for _ in 0..30 {
                let before = world.place(body).x;
                world.run(1);
                assert_near(world.place(body).x - before, 1.0 / 3.0, 1e-3);
            }
        }
    }
}

#[test]
fn a_dropped_crate_does_not_sink_in() {
    for (seed, mut random) in seeds(200) {
        let mut world = earth();
        world.floor();
        if seed % 4 == 3 {
            world.add(dynamic(0.0, 0.25), plank(3.0, 0.25));
        }
        let (top, tilt) = (if seed % 4 == 3 { 0.5 } else { 0.0 }, if seed % 2 == 0 { 0.0 } else { random.f32() });
        let body =
            world.add(dynamic(0.0, 1.5 + 9.0 * random.f64()).rotation(Rotation::from_radians(tilt)), square(0.5));
        for _ in 0..150 {
            world.run(1);
            let lowest = world.body(body).unwrap().bounds(Position::ORIGIN).unwrap().lower.y;
            assert!(lowest > top - 0.02, "seed {seed}: {lowest}");
        }
    }
}

#[test]
fn nothing_passes_a_paddle_whichever_of_them_moves() {
    for (ball_speed, paddle_speed) in [(20.0, 0.0), (20.0, -20.0), (0.0, -40.0), (300.0, -5.0)] {
        for (start, restitution) in (0..50).flat_map(|start| [(start, 0.0), (start, 1.0)]) {
            let mut world = space();
            let paddle = BodyDef::kinematic().position(at(30.0, 0.0)).linear_velocity([paddle_speed, 0.0]);
            let paddle = world.add(paddle, plank(0.1, 1.0));
            let place = dynamic(0.013 * f64::from(start), 0.0).linear_velocity([ball_speed, 0.0]);
            let ball = world.add_with(place, slippery(restitution), disc(0.1)).0;
            for _ in 0..120 {
                world.run(1);
                assert!(
                    world.place(ball).x < world.place(paddle).x - 0.18,
                    "at {ball_speed} and {paddle_speed} from {start}"
                );
            }
        }
    }
}

#[test]
fn two_bullets_meet_head_on_or_across() {
    for (start, direction) in (0..50).flat_map(|start| [(start, -Vec2::X), (start, Vec2::Y)]) {
        let mut world = space();
        let distance = 20.0 + 0.1 * start as f32;
        let [a, b] = [Vec2::X, direction].map(|way| {
            let def = BodyDef::dynamic().position(Position::ORIGIN + way * -distance).linear_velocity(way * 300.0);
            world.add(def.bullet(true), disc(0.05))
        });
        world.run(20);
        let normal = (Vec2::X - direction).normalize_or_zero();
        assert!((velocity(&world, a) - velocity(&world, b)).dot(normal) < 1.0, "from start {start}");
    }
}
