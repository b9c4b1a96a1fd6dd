//! A recycled contact takes up what has changed.

use crate::support::*;
use box2d::*;

/// A floor and a body at rest on it that never sleeps, with their shapes.
fn resting(geometry: impl Into<Geometry>) -> (World, ShapeId, BodyId, ShapeId) {
    let mut world = earth();
    let floor = world.floor();
    let (body, shape) = world.add_with(dynamic(0.0, 0.5).sleep(false), ShapeDef::new(), geometry);
    world.run(60);
    let floor = world.body(floor).unwrap().shapes()[0];
    (world, floor, body, shape)
}

#[test]
fn a_recycled_contact_takes_up_a_new_material() {
    let (mut world, floor, body, _) = resting(square(0.5));
    world.shape_mut(floor).unwrap().set_material(belt(2.0));
    world.run(1);
    // Friction of 0.6 under gravity of 10.
    assert_near(world.body(body).unwrap().linear_velocity().x, 0.1, 0.01);
    world.run(60);
    assert_near(world.body(body).unwrap().linear_velocity().x, 2.0, 0.01);
}

#[test]
fn a_recycled_contact_takes_up_a_new_centre_of_mass() {
    let edits: [fn(&mut World, BodyId); 2] = [
        |world, body| _ = world.create_shape(body, &ShapeDef::new(), Circle::at([0.0, 0.9], 0.4).unwrap()).unwrap(),
        |world, body| {
            world.body_mut(body).unwrap().set_mass_data(MassData {
                mass: 1.0,
                center: [0.2, -0.3].into(),
                inertia: 0.2,
            })
        },
    ];
    for edit in edits {
        let (mut world, _, body, _) = resting(square(0.5));
        let start = world.place(body);
        edit(&mut world, body);
        for _ in 0..60 {
            world.run(1);
            assert_near(world.place(body).distance(start), 0.0, 0.005);
        }
    }
}

#[test]
fn a_body_made_lighter_throws_nothing() {
    for heavy in 0..3 {
        let mut world = World::new(&WorldDef::new().sleep(false)).unwrap();
        world.floor();
        let density =
            |level| ShapeDef::new().density(if level == heavy { 20.0 + 980.0 * f32::from(heavy == 0) } else { 1.0 });
        let stack =
            [0, 1, 2].map(|level| world.add_with(dynamic(0.0, 0.5 + level as f64), density(level), square(0.5)));
        world.run(120);
        world.shape_mut(stack[heavy].1).unwrap().set_density(1.0);
        for _ in 0..30 {
            world.run(1);
            assert!(world.place(stack[2].0).y < 2.505, "{:?} with crate {heavy} made lighter", world.place(stack[2].0));
        }
    }
}

#[test]
fn a_recycled_contact_takes_up_a_slight_tilt_of_the_floor() {
    let (mut world, floor, ball, _) = resting(disc(0.5));
    let floor = world.shape(floor).unwrap().body();
    world.body_mut(floor).unwrap().set_transform(at(0.0, -0.5), Rotation::from_direction([1.0, -0.02]).unwrap());
    world.run(60);
    // A disc rolls down with two thirds of the pull along the slope.
    assert_near(world.body(ball).unwrap().linear_velocity().x, 10.0 * 0.02 * 2.0 / 3.0, 0.01);
}

#[test]
fn a_recycled_contact_reports_hits_once_they_are_turned_on() {
    let (mut world, _, body, shape) = resting(square(0.5));
    world.shape_mut(shape).unwrap().set_hit_events(true);
    world.body_mut(body).unwrap().set_linear_velocity([0.0, -5.0]);
    world.run(1);
    assert_eq!(world.events().hits().len(), 1);
}

#[test]
fn shapes_that_are_already_near_report_their_touch_once_events_are_turned_on() {
    let mut world = space();
    world.floor();
    let (body, shape) = world.add_with(dynamic(0.0, 0.55).sleep(false), ShapeDef::new(), square(0.5));
    world.run(2);
    assert_eq!(world.counters().contacts, 1);
    world.shape_mut(shape).unwrap().set_contact_events(true);
    world.body_mut(body).unwrap().set_linear_velocity([0.0, -0.2]);
    let begins = (0..30).map(|_| (world.run(1), world.events().contact_begins().len()).1);
    assert_eq!(begins.sum::<usize>(), 1);
}

#[test]
fn rolling_resistance_ends_when_it_is_set_to_zero() {
    let mut world = earth();
    world.add(fixed(0.0, -0.5), Polygon::from_half_extents(200.0, 0.5).unwrap());
    let roll = |i| {
        let body = dynamic(3.0 * f64::from(i), 0.5).linear_velocity([1.0, 0.0]).angular_velocity(-2.0);
        world.add_with(body, ShapeDef::new().rolling_resistance(0.05), disc(0.5))
    };
    let balls: Vec<_> = (0..8).map(roll).collect();
    world.run(30);
    // They are ahead, so that the others do not stop them. On four lanes they fill a group of their own.
    balls[4..].iter().for_each(|&(_, shape)| world.shape_mut(shape).unwrap().set_material(Material::default()));
    let start = world.snapshot();
    for baseline in [false, true] {
        world.restore(&start).unwrap();
        Simd::force_baseline(baseline);
        world.run(600);
        Simd::force_baseline(false);
        for &(ball, _) in &balls[4..] {
            // Half a second at two thirds of 0.05 g took a sixth of their speed.
            assert_near(world.body(ball).unwrap().linear_velocity().x, 5.0 / 6.0, 0.01);
        }
    }
}

#[test]
fn every_ball_that_lands_on_a_raft_is_a_hit() {
    let mut world = World::new(&WorldDef::new().gravity([0.0, 0.0])).unwrap();
    world.add_with(dynamic(0.0, 0.0), ShapeDef::new().density(1e6), Polygon::from_half_extents(50.0, 0.5).unwrap());
    for i in -20..20 {
        let ball = dynamic(2.0 * f64::from(i), 1.2).linear_velocity([0.0, -5.0]);
        world.add_with(ball, ShapeDef::new().hit_events(true), disc(0.5));
    }
    let mut speeds = Vec::new();
    for _ in 0..30 {
        world.run(1);
        speeds.extend(world.events().hits().iter().map(|hit| hit.speed));
    }
    assert_eq!(speeds.len(), 40);
    speeds.into_iter().for_each(|speed| assert_near(speed, 5.0, 0.01));
}
