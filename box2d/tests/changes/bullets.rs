//! A bullet does not end up behind a moving body that it met.

use crate::support::*;
use box2d::*;

fn fire(world: &mut World, speed: f32, surface: ShapeDef) -> BodyId {
    world.add_with(dynamic(0.0, 0.0).bullet(true).sleep(false).linear_velocity([speed, 0.0]), surface, disc(0.05)).0
}

fn distances() -> impl Iterator<Item = f64> {
    (0..100).map(|i| 3.0 + 0.0253 * f64::from(i))
}

#[test]
fn a_bullet_stays_in_front_of_an_oncoming_body() {
    let plate = Geometry::from(Segment::new([0.0, -1.0], [0.0, 1.0]).unwrap());
    let targets = [(BodyKind::Dynamic, square(0.25).into()), (BodyKind::Kinematic, plate)];
    for (kind, geometry) in targets {
        for (bullet_speed, speed) in
            [(100.0, 5.0), (100.0, 10.0), (100.0, 20.0), (100.0, 50.0), (0.0, 50.0), (300.0, 300.0)]
        {
            for distance in distances() {
                let mut world = space();
                let bullet = fire(&mut world, bullet_speed, ShapeDef::new());
                let target = BodyDef::new(kind).position(at(distance, 0.0)).linear_velocity([-speed, 0.0]);
                let target = world.add(target, geometry);
                for tick in 0..20 {
                    world.run(1);
                    let lead = world.place(target).x - world.place(bullet).x;
                    assert!(lead > 0.0, "{kind:?} at {speed} m/s from {distance} m is {lead} m ahead in tick {tick}");
                }
                // They hit without bouncing, and share their momentum.
                let [light, heavy] = [bullet, target].map(|id| world.body(id).unwrap().mass());
                let shared =
                    if heavy == 0.0 { -speed } else { (light * bullet_speed - heavy * speed) / (light + heavy) };
                assert_near(world.body(bullet).unwrap().linear_velocity().x, shared.into(), 0.02 * f64::from(speed));
            }
        }
    }
}

#[test]
fn a_bullet_bounces_clear_of_an_oncoming_body() {
    for distance in distances() {
        let mut world = space();
        let bullet = fire(&mut world, 20.0, ShapeDef::new().restitution(0.2));
        let bat =
            world.add(BodyDef::kinematic().position(at(distance, 0.0)).linear_velocity([-50.0, 0.0]), square(0.25));
        world.run(10);
        let before = world.place(bat).x - world.place(bullet).x;
        world.run(6);
        // It leaves at a fifth of the 70 m/s at which they met.
        assert_near(world.place(bat).x - world.place(bullet).x - before, 1.4, 0.01);
    }
}

#[test]
fn a_bullet_is_stopped_by_a_body_that_crosses_its_path() {
    let mut world = space();
    let bullet = fire(&mut world, 240.0, ShapeDef::new());
    // Half way through the first step both are at (2, 0). At its end the door is clear of the bullet's line.
    let door = BodyDef::kinematic().position(at(2.0, 1.0)).linear_velocity([0.0, -120.0]);
    world.add(door, Polygon::from_half_extents(0.1, 0.5).unwrap());
    world.run(3);
    assert!(world.place(bullet).x < 2.0);
}

#[test]
fn an_oncoming_body_does_not_carry_a_bullet_through_a_wall_or_into_sensors_behind_it() {
    for distance in distances() {
        let mut world = space();
        let bullet = fire(&mut world, 100.0, ShapeDef::new());
        world.add(fixed(-0.3, 0.0), Polygon::from_half_extents(0.05, 5.0).unwrap());
        world.add_with(fixed(distance + 0.5, 0.0), ShapeDef::new().sensor(true), square(0.1));
        let ram = world.add(dynamic(distance, 0.0).linear_velocity([-50.0, 0.0]), square(0.25));
        // After that the bullet is crushed.
        while world.place(ram).x > 0.11 {
            world.run(1);
            assert!(world.place(bullet).x > -0.3 && world.events().sensor_begins().is_empty(), "from {distance} m");
        }
    }
}

#[test]
fn a_bullet_passes_an_oncoming_body_that_it_is_filtered_from() {
    for distance in distances() {
        let mut world = space();
        let bullet = fire(&mut world, 120.0, ShapeDef::new().filter(Filter::new(2, 2)));
        world.add(dynamic(distance, 0.0).linear_velocity([-50.0, 0.0]), square(0.25));
        world.run(10);
        assert_near(world.place(bullet).x, 20.0, 1e-4);
    }
}

#[test]
fn a_bullet_stays_on_its_side_of_a_turning_bat() {
    for spin in [3.0, 5.0, 8.0] {
        for reach in (0..20).map(|i| 0.8 + 0.07 * f64::from(i)) {
            let mut world = space();
            let bat = BodyDef::kinematic().rotation(Rotation::from_radians(-0.3)).angular_velocity(spin);
            let bat = world.add(bat, Polygon::from_half_extents(3.0, 0.05).unwrap());
            let ball = world.add(dynamic(reach, 0.3).bullet(true).linear_velocity([0.0, -40.0]), disc(0.05));
            for _ in 0..20 {
                world.run(1);
                let seen = world.body(bat).unwrap().local_point(world.place(ball));
                assert!(seen.y > 0.0 || seen.x > 2.9, "at {seen:?} from {reach} m, at {spin} rad/s");
            }
        }
    }
}

#[test]
fn a_wall_does_not_pass_a_sleeping_bullet_or_an_arrow() {
    let arrow = Geometry::from(Polygon::from_half_extents(0.3, 0.02).unwrap());
    let cases = [(disc(0.1).into(), 0.0, 10.0), (disc(0.1).into(), 0.0, 30.0), (arrow, 5.0, 100.0)];
    for (geometry, own_speed, speed) in cases {
        for distance in distances().chain([3.48]) {
            let mut world = space();
            let bullet = dynamic(0.0, 0.0).bullet(true).awake(own_speed > 0.0).linear_velocity([own_speed, 0.0]);
            let bullet = world.add(bullet, geometry);
            let wall = BodyDef::kinematic().position(at(distance, 0.0)).linear_velocity([-speed, 0.0]);
            let wall = world.add(wall, Capsule::new([0.0, -30.0], [0.0, 30.0], 0.05).unwrap());
            for _ in 0..40 {
                world.run(1);
                assert!(world.place(bullet).x < world.place(wall).x, "from {distance} m at {speed} m/s");
            }
        }
    }
}
