//! What bodies do to each other while they all fly along together.

use crate::support::*;
use box2d::*;

const FLIGHTS: [[f32; 2]; 6] =
    [[0.0, 0.0], [30.0, 0.0], [300.0, 0.0], [-700.0, 700.0], [0.0, -3000.0], [6000.0, 8000.0]];

fn in_each_flight(check: impl Fn(World, Vec2)) {
    for flight in FLIGHTS {
        println!("at {flight:?} m/s");
        check(space(), flight.into());
    }
}

/// Has the world hold more fast bodies than it takes to make a crowd, in a fleet that goes another way.
fn add_other_fleet(world: &mut World) {
    for i in 0..100 {
        world.add(dynamic(3.0 * f64::from(i), 9e4).linear_velocity([-2000.0, 0.0]), square(0.3));
    }
}

#[test]
fn shots_across_the_flight_hit_a_target_that_flies_beside_the_gun() {
    for (kind, is_bullet) in [(BodyKind::Dynamic, true), (BodyKind::Kinematic, true), (BodyKind::Dynamic, false)] {
        in_each_flight(|mut world, flight| {
            add_other_fleet(&mut world);
            let target = BodyDef::new(kind).linear_velocity(flight);
            let target = world.add_with(target, ShapeDef::new().density(1e8), square(0.3)).0;
            for shot in 0..400 {
                let start = world.place(target) + [0.0, -5.0 - 0.013 * shot as f32];
                let def = BodyDef::dynamic().position(start).linear_velocity(flight + Vec2::new(0.0, 300.0));
                let bullet = world.add(def.bullet(is_bullet), disc(0.05));
                world.run(4);
                assert_near(((world.place(bullet) - world.place(target)) - Vec2::new(0.0, -0.35)).length(), 0.0, 0.02);
                world.destroy_body(bullet).unwrap();
            }
        });
    }
}

#[test]
fn a_flying_sensor_sees_the_shots_that_go_through_it_and_no_others() {
    for (kind, is_bullet) in [(BodyKind::Kinematic, true), (BodyKind::Kinematic, false), (BodyKind::Dynamic, true)] {
        in_each_flight(|mut world, flight| {
            let sensor = BodyDef::new(kind).linear_velocity(flight);
            let sensor = world.add_with(sensor, ShapeDef::new().sensor(true), disc(1.0)).0;
            let seen = [0.0, 4.0, -4.0].map(|aside| {
                let mut begins = 0;
                for shot in 0..50 {
                    let start = world.place(sensor) + [aside, -6.0 - 0.1 * shot as f32];
                    let def = BodyDef::dynamic().position(start).linear_velocity(flight + Vec2::new(0.0, 300.0));
                    let bullet = world.add(def.bullet(is_bullet), disc(0.05));
                    for _ in 0..5 {
                        world.run(1);
                        begins += world.events().sensor_begins().len();
                    }
                    world.destroy_body(bullet).unwrap();
                }
                begins
            });
            assert_eq!(seen, [50, 0, 0]);
        });
    }
}

#[test]
fn boxes_that_fall_on_a_flying_moon_stay_on_it() {
    in_each_flight(|mut world, flight| {
        add_other_fleet(&mut world);
        let moon = world.create_body(&BodyDef::kinematic().linear_velocity(flight)).unwrap();
        let around = |turns: f32| Rotation::from_radians(turns * std::f32::consts::TAU).x_axis();
        let surface: Vec<_> = (0..200).map(|i| around(i as f32 / 200.0) * 100.0).collect();
        world.create_chain(moon, &ChainDef::closed(&surface)).unwrap();
        world.add_gravity_field(GravityField::constant(moon, 2.0).range(200.0)).unwrap();
        let drop = |i| {
            let up = around(i as f32 / 50.0 + 0.001);
            let start = Position::ORIGIN + up * (105.0 + 0.07 * i as f32);
            world.add(BodyDef::dynamic().position(start).linear_velocity(flight - up * 20.0), square(0.25))
        };
        let boxes: Vec<_> = (0..50).map(drop).collect();
        world.run(600);
        boxes.iter().for_each(|&it| assert_near(world.place(it).distance(world.place(moon)), 100.25, 0.03));
    });
}

#[test]
fn a_block_floats_in_a_flying_pool() {
    in_each_flight(|mut world, flight| {
        let moon = world.create_body(&BodyDef::kinematic().position(at(0.0, -1e4)).linear_velocity(flight)).unwrap();
        world.add_gravity_field(GravityField::constant(moon, 10.0)).unwrap();
        let pool = |world: &World| Water::new(world.place(moon) + [0.0, 1e4 - 3.0], plank(3.0, 3.0)).current(flight);
        let water = world.add_water(pool(&world)).unwrap();
        let block =
            world.add_with(dynamic(0.0, 2.0).linear_velocity(flight), ShapeDef::new().density(0.5), plank(1.0, 0.25)).0;
        for _ in 0..600 {
            world.run(1);
            world.set_water(water, pool(&world)).unwrap();
        }
        assert_near(world.place(block).distance(world.place(moon) + [0.0, 1e4]), 0.0, 0.01);
    });
}

#[test]
fn a_fast_train_still_meets_the_level() {
    let mut world = space();
    world.add(fixed(500.0, 0.0), plank(0.1, 5.0));
    let cars = [0.0, -1.0].map(|x| world.add(dynamic(x, 0.0).linear_velocity([2000.0, 0.0]), square(0.5)));
    world.create_joint(&WeldJointDef::new(cars[0], cars[1])).unwrap();
    world.run(30);
    assert!(cars.iter().all(|&car| world.place(car).x < 499.5));
}

#[test]
fn a_volley_of_plain_shots_hits_the_front_row_of_a_fleet() {
    for (side, shots) in [(15, 15), (60, 4)] {
        in_each_flight(|mut world, flight| {
            for (x, y) in (0..side).flat_map(|x| (0..side).map(move |y| (f64::from(x), f64::from(y)))) {
                world.add_with(
                    dynamic(3.0 * x, 3.0 * y).linear_velocity(flight),
                    ShapeDef::new().density(1e4),
                    square(0.5),
                );
            }
            let fire = |row| dynamic(-20.0, 3.0 * f64::from(row)).linear_velocity(flight + Vec2::new(3000.0, 0.0));
            let volley: Vec<_> = (0..shots).map(|row| world.add(fire(row), disc(0.1))).collect();
            world.run(3);
            let front = Position::ORIGIN + flight * (3.0 * DT);
            volley.iter().for_each(|&shot| assert_near((world.place(shot) - front).x, -0.6, 0.02));
        });
    }
}

#[test]
fn the_point_of_a_bounce_is_on_the_hull_after_the_step() {
    in_each_flight(|mut world, flight| {
        let plating = ShapeDef::new().density(1e3).hit_events(true).restitution(0.8);
        let hull = world.add_with(dynamic(0.0, 0.0).linear_velocity(flight), plating, square(1.0)).0;
        world.add(dynamic(-2.03, 0.4).linear_velocity(flight + Vec2::new(5.0, 0.0)), disc(0.1));
        let mut marks = Vec::new();
        for _ in 0..30 {
            world.run(1);
            marks.extend(world.events().hits().iter().map(|hit| world.body(hull).unwrap().local_point(hit.point)));
        }
        assert!(marks.len() == 1 && (marks[0] - Vec2::new(-1.0, 0.4)).length() < 0.01, "{marks:?}");
    });
}

#[test]
fn a_ball_that_is_thrown_aft_feels_the_whole_pool() {
    for speed in [0.0, -25.0, -40.0, 1e4] {
        let (mut world, flight) = (space(), Vec2::new(speed, 0.0));
        let pool = |tick: u64| Water::new(Position::ORIGIN + flight * (tick as f32 * DT), square(4.0)).current(flight);
        let water = world.add_water(pool(0)).unwrap();
        let ball = world.add(dynamic(-6.0, 0.0).linear_velocity([speed + 30.0, 0.0]), disc(0.25));
        for _ in 0..120 {
            world.run(1);
            world.set_water(water, pool(world.tick())).unwrap();
        }
        // It loses 3 m/s for each metre.
        assert_near(velocity(&world, ball).x - speed, 6.0, 0.2);
    }
}

#[test]
fn a_fast_sensor_sees_every_kind_of_shape_on_its_way() {
    for kind in [BodyKind::Fixed, BodyKind::Kinematic, BodyKind::Dynamic] {
        for is_sensor in [false, true] {
            let mut world = space();
            let scoop = world
                .add_with(dynamic(0.0, 0.0).linear_velocity([1000.0, 0.0]), ShapeDef::new().sensor(true), disc(1.0))
                .1;
            for i in 1..=20 {
                let def = BodyDef::new(kind).position(at(21.0 * f64::from(i), 0.0));
                world.add_with(def, ShapeDef::new().sensor(is_sensor), disc(0.3));
            }
            let mut seen = 0;
            for _ in 0..30 {
                world.run(1);
                seen += world.events().sensor_begins().iter().filter(|event| event.sensor.id == scoop).count();
            }
            assert_eq!(seen, 20, "{kind:?} {is_sensor}");
        }
    }
}
