//! Loads that reach a joint, or a light body, through a contact.

use crate::*;

#[test]
fn a_plank_bridge_bears_a_heavy_crate() {
    let mut world = earth();
    let land = ground(&mut world);
    let sag = |x: f64| at(x, -0.02 * x * (10.0 - x));
    let mut last = land;
    for x in (0..10).map(f64::from) {
        let (from, to) = (sag(x), sag(x + 1.0));
        let def =
            dynamic(x + 0.5, 0.5 * (from.y + to.y)).rotation(Rotation::from_radians((to.y - from.y).atan() as f32));
        let body = world.add_with(def, ShapeDef::new().density(25.0), plank(0.5, 0.1)).0;
        hinge(&mut world, last, body, from);
        last = body;
    }
    hinge(&mut world, last, land, sag(10.0));
    let load = world.add_with(dynamic(5.0, 0.3), ShapeDef::new().density(250.0), plank(1.0, 0.5)).0;
    let (_, gap) = range_over(&mut world, 20.0, 60, |world| widest_gap(world).into());
    assert!(gap < 0.03 && widest_gap(&world) < 0.001 && world.place(load).y > -0.3);
}

fn toppled(mass: f32) -> usize {
    let topples = |&start: &u32| {
        let mut world = earth();
        world.floor();
        world.add(dynamic(0.0, 0.5), square(0.5));
        let top = world.add_with(dynamic(0.01 * f64::from(start), 2.5), ShapeDef::new().density(mass), square(0.5)).0;
        world.run(300);
        world.place(top).y < 1.4
    };
    (0..20).filter(topples).count()
}

#[test]
fn a_heavy_cube_lands_on_a_light_one() {
    assert_eq!([10.0, 100.0].map(toppled), [0, 0]);
}

#[test]
fn a_sprung_wheel_that_lands_stays_on_the_ground() {
    for (restitution, start) in [0.0, 0.3].into_iter().flat_map(|it| (0..20).map(move |start| (it, f64::from(start)))) {
        let mut world = earth();
        world.floor();
        let part = |x: f64, y: f64| dynamic(x, y + 0.005 * start).linear_velocity([10.0, 0.0]);
        let chassis = world.add_with(part(0.0, 1.0), ShapeDef::new().density(444.0), plank(1.5, 0.3)).0;
        let wheels = [-1.0, 1.0].map(|x| {
            let rubber = ShapeDef::new().density(25.0).restitution(restitution);
            let wheel = world.add_with(part(x, 0.5).angular_velocity(-20.0), rubber, disc(0.5)).0;
            world.create_joint(&WheelJointDef::new(chassis, wheel).spring(7.0, 0.7).limits(-0.25, 0.25)).unwrap();
            wheel
        });
        let (lowest, _) = range_over(&mut world, 1.5, 60, |world| world.place(wheels[0]).y);
        assert!(lowest > 0.48, "{restitution}, {start}: {lowest}");
    }
}

#[test]
fn a_heavy_cart_on_light_wheels_parks() {
    for (mass, rate) in [(20.0, 60), (5.0, 30), (1.0, 60)] {
        let mut world = earth();
        world.floor();
        let chassis = world.add_with(dynamic(0.0, 1.05), ShapeDef::new().density(1000.0), plank(1.25, 0.2)).0;
        for x in [-1.0, 1.0] {
            let wheel = world.add_with(dynamic(x, 0.55), ShapeDef::new().density(mass / 0.785), disc(0.5)).0;
            hinge(&mut world, chassis, wheel, at(x, 0.55));
        }
        run_for(&mut world, 3.0, rate);
        assert_near(world.place(chassis).y, 1.0, 0.002);
        assert!(!world.body(chassis).unwrap().is_awake());
    }
}

/// Boxes of 0.5 m that are welded to their neighbours and fall at this speed, a corner first.
fn ship([columns, rows]: [usize; 2], speed: f32, break_force: f32) -> World {
    let (mut world, tilt) = (earth(), Rotation::from_radians(0.3));
    world.floor();
    let mut parts = Vec::new();
    for (x, y) in (0..rows).flat_map(|y| (0..columns).map(move |x| (x, y))) {
        let place = at(0.0, 1.0) + tilt * Vec2::new(x as f32, y as f32) * 0.5;
        let def = BodyDef::dynamic().position(place).rotation(tilt).linear_velocity([0.0, -speed]);
        let density = if (x + y) % 5 == 0 { 200.0 } else { 8.0 };
        let part = world.add_with(def, ShapeDef::new().density(density), square(0.25)).0;
        for back in [(x > 0).then_some(1), (y > 0).then_some(columns)].into_iter().flatten() {
            world.create_joint(&WeldJointDef::new(parts[parts.len() - back], part).break_force(break_force)).unwrap();
        }
        parts.push(part);
    }
    world
}

#[test]
fn a_welded_ship_lands_as_one_body() {
    let mut world = ship([8, 8], 3.0, f32::MAX);
    let (_, gap) = range_over(&mut world, 4.0, 60, |world| widest_gap(world).into());
    assert!(gap < 0.001 && moving(&world).all(|part| !part.is_awake()), "{gap}");
}

#[test]
fn a_ship_that_breaks_up_gains_no_energy() {
    for size in [[2, 6], [3, 12], [5, 5], [1, 15]] {
        for speed in (22..50).step_by(3) {
            let mut world = ship(size, speed as f32, 2e4);
            let (had, welds) = (energy(&world), world.counters().joints);
            let mut last = had;
            for _ in 0..15 {
                world.run(1);
                // Pushing apart what has sunk in takes a little.
                let now = energy(&world);
                assert!(now < 1.001 * had && now < last + 0.05 * had, "{size:?} at {speed}: {}", now / had);
                last = now;
            }
            assert!(world.counters().joints < welds);
        }
    }
}

#[test]
fn a_light_ram_does_not_sink_into_a_wall() {
    for force in [300.0, 1e4] {
        let mut world = space();
        let wall = world.add(fixed(1.0, 0.0), square(0.5));
        let ram = world.add_with(dynamic(0.0, 0.0), ShapeDef::new().density(4.0), square(0.25)).0;
        let drive = PrismaticJointDef::new(wall, ram).servo(2.0, 0.5, force).collide_connected(true);
        world.create_joint(&drive).unwrap();
        world.run(120);
        assert_near(world.place(ram).x, 0.25, 0.003);
    }
}

#[test]
fn a_linkage_has_friction_and_hit_events() {
    let mut world = earth();
    world.floor();
    let thrown = |x: f64| dynamic(x, 0.7).linear_velocity([6.0, 0.0]);
    let [a, b] = [0.0, 1.0].map(|x| world.add_with(thrown(x), ShapeDef::new().hit_events(true), square(0.5)).0);
    weld(&mut world, a, b, at(0.5, 0.7));
    let hits: Vec<_> = (0..120).flat_map(|_| (world.run(1), world.events().hits().to_vec()).1).collect();
    assert!(hits.len() == 2 && hits.iter().all(|hit| (hit.speed - 2.0).abs() < 0.2), "{hits:?}");
    // It flies for 0.2 s. A friction of 0.6 then takes 1.2 m/s in the landing, and slows it by 6 m/s².
    assert_near(world.place(a).x, 1.2 + 4.8 * 4.8 / 12.0, 0.06);
}
