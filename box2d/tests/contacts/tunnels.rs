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

#[test]
fn a_bullet_that_is_stopped_meets_what_it_had_passed_by() {
    for start in 0..40 {
        let mut world = space();
        world.add(fixed(10.0, 10.6), disc(0.2));
        let place = 0.03 * f64::from(start);
        let bullet = world.add(dynamic(place, place).linear_velocity([120.0, 120.0]).bullet(true), disc(0.05));
        world.run(5);
        let towards = (at(10.0, 10.6) - world.place(bullet)).normalize_or_zero();
        world.body_mut(bullet).unwrap().set_linear_velocity(towards);
        world.run(120);
        assert_near(world.place(bullet).distance(at(10.0, 10.6)), 0.25, 0.01);
    }
}

#[test]
fn a_ball_does_not_sink_into_a_flipper() {
    for (seed, mut random) in seeds(200) {
        let mut world = earth();
        let turn = Rotation::from_radians(-0.5);
        let blade = Capsule::new([0.0, 0.0], [2.0, 0.0], 0.15).unwrap();
        let flipper = world.add(BodyDef::kinematic().rotation(turn), blade);
        let place = Position::ORIGIN + turn * Vec2::new(0.3 + 1.5 * random.f32(), 0.3 + 0.5 * random.f32());
        let shape = ShapeDef::new().restitution([0.0, 0.5][seed as usize % 2]);
        let ball = world.add_with(BodyDef::dynamic().position(place), shape, disc(0.15)).0;
        world.run(random.usize(..25));
        world.body_mut(flipper).unwrap().set_angular_velocity(20.0);
        for _ in 0..6 {
            world.run(1);
            let local = world.body(flipper).unwrap().local_point(world.place(ball));
            let gap = (local - Vec2::new(local.x.clamp(0.0, 2.0), 0.0)).length() - 0.3;
            assert!(gap > -0.015, "seed {seed}: {gap}");
        }
    }
}

#[test]
fn a_turning_one_way_platform_holds_what_falls_on_it() {
    for (seed, mut random) in seeds(100) {
        let mut world = space();
        let seesaw = BodyDef::kinematic().angular_velocity(6.0 * random.f32() - 3.0);
        let seesaw = world.add_with(seesaw, ShapeDef::new().one_way([0.0, 1.0]), plank(10.0, 0.05)).0;
        let ball =
            world.add(dynamic(random.f64() - 0.5, 0.2 + 0.5 * random.f64()).linear_velocity([0.0, -10.0]), disc(0.05));
        world.run(8);
        let height = world.body(seesaw).unwrap().local_point(world.place(ball)).y;
        assert!(height > 0.09, "seed {seed}: {height}");
    }
}
