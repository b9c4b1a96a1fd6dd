//! A surface acts along its true normal, over flush seams too.

use crate::*;

/// Tiles of 1 m from x = -2 to 30, as fixed bodies of their own or on one.
fn tiles(world: &mut World, is_one_body: bool) {
    let ground = world.create_body(&BodyDef::fixed()).unwrap();
    for x in -2..30 {
        let place = Vec2::new(x as f32 + 0.5, -0.5);
        match is_one_body {
            true => {
                _ = world.create_shape(
                    ground,
                    &ShapeDef::new(),
                    square(0.5).transformed(Transform::from_translation(place)).unwrap(),
                )
            }
            false => _ = world.add(BodyDef::fixed().position(Position::ORIGIN + place), square(0.5)),
        }
    }
}

#[test]
fn a_ball_dropped_near_a_seam_does_not_go_sideways() {
    for (x, height, restitution) in
        (-20..=20).flat_map(|x| [(x, 3.0, 0.8), (x, 0.7, 0.8), (x, 30.0, 0.5), (x, 3.0, 0.0)])
    {
        let mut world = earth();
        tiles(&mut world, x % 2 == 0);
        let ball = world
            .add_with(dynamic(0.005 * f64::from(x), height), ShapeDef::new().restitution(restitution), disc(0.25))
            .0;
        for _ in 0..240 {
            world.run(1);
            assert_near(velocity(&world, ball).x, 0.0, 0.005);
        }
    }
}

#[test]
fn nothing_catches_on_seams_sliding_or_rolling() {
    let capsule = Capsule::new([-0.3, 0.0], [0.3, 0.0], 0.25).unwrap();
    for rate in RATES {
        for (speed, gravity) in [(0.2, 10.0), (3.0, 10.0), (3.0, 60.0), (9.0, 10.0)] {
            for outline in [Geometry::from(square(0.25)), disc(0.25).into(), capsule.into()] {
                let mut world = World::new(&WorldDef::new().gravity([0.0, -gravity])).unwrap();
                tiles(&mut world, rate == 60);
                let rolls = matches!(outline, Geometry::Circle(_));
                let start = dynamic(-0.4, 0.25).linear_velocity([speed, 0.0]).angular_velocity(if rolls {
                    -4.0 * speed
                } else {
                    0.0
                });
                let body = world.add_with(start, ShapeDef::new().friction(if rolls { 0.6 } else { 0.0 }), outline).0;
                for tick in 0..3 * rate {
                    world.step(1.0 / rate as f32, 4);
                    let off = velocity(&world, body) - Vec2::new(speed, 0.0);
                    assert!(
                        off.x.abs() < 0.02 && (world.place(body).y - 0.25).abs() < 0.001 * f64::from(gravity),
                        "{off:?} in tick {tick} of {rate} at {speed}: {outline:?}"
                    );
                }
            }
        }
    }
}

#[test]
fn a_real_step_between_tiles_still_stops_a_crate() {
    let mut world = earth();
    tiles(&mut world, false);
    world.add(fixed(3.5, -0.47), square(0.5));
    let body = world.add_with(dynamic(0.0, 0.25).linear_velocity([1.0, 0.0]), slippery(0.0), plank(1.0, 0.25)).0;
    let places = (0..240).map(|_| {
        world.run(1);
        world.place(body).x
    });
    assert_near(places.fold(0.0, f64::max), 2.0, 0.02);
}

#[test]
fn a_ball_follows_a_slowly_tilting_table() {
    for rate in RATES {
        let mut world = earth();
        world.add(BodyDef::kinematic().position(at(0.0, -0.1)).angular_velocity(-0.01), plank(1.0, 0.1));
        let ball = world.add(dynamic(0.0, 0.5), disc(0.5));
        run_for(&mut world, 2.0, rate);
        // Two thirds of g times the angle, summed over two seconds.
        assert_near(velocity(&world, ball).x, 2.0 / 3.0 * 10.0 * 0.01 * 2.0, 0.005);
    }
}

#[test]
fn boxes_come_to_rest_on_a_round_planet() {
    for radius in [2.0, 5.0, 30.0, 300.0] {
        let mut world = space();
        world.add(BodyDef::fixed(), disc(radius));
        world.add_gravity_field(GravityField::constant(Position::ORIGIN, 10.0)).unwrap();
        for (i, level) in (0..6).flat_map(|i| (0..1 + i % 2).map(move |level| (i, level))) {
            let turn = Rotation::from_radians(i as f32);
            let place = Position::ORIGIN + turn.x_axis() * (radius + 0.6 + 0.7 * level as f32);
            world.add(BodyDef::dynamic().position(place).rotation(turn * Rotation::from_radians(0.1)), square(0.25));
        }
        world.run(900);
        assert_eq!(world.awake_body_count(), 0, "on a radius of {radius}");
    }
}

#[test]
fn a_box_sleeps_on_a_planet_so_large_that_its_position_is_coarse() {
    for (radius, half) in [(1000.0, 0.5), (3000.0, 0.25), (3000.0, 1.0), (10_000.0, 0.5)] {
        for angle in 0..24 {
            let mut world = space();
            world.add(BodyDef::fixed(), disc(radius));
            world.add_gravity_field(GravityField::constant(Position::ORIGIN, 10.0)).unwrap();
            let turn = Rotation::from_radians(angle as f32);
            let place = Position::ORIGIN + turn.x_axis() * (radius + half + 0.3);
            world.add(BodyDef::dynamic().position(place).rotation(turn * Rotation::from_radians(0.1)), square(half));
            world.run(600);
            assert_eq!(world.awake_body_count(), 0, "at {angle} on a radius of {radius}");
        }
    }
}

#[test]
fn a_tall_pyramid_spreads_no_more_than_on_upstreams_step() {
    let spread = |mut world: World| {
        world.add(fixed(0.0, -1.0), plank(100.0, 1.0));
        let places = (0..40).flat_map(|row| (row..40).map(move |column| (f64::from(column), f64::from(row))));
        let places = places.map(|(column, row)| at(column - 0.5 * row - 19.5, row + 0.5));
        let boxes: Vec<_> = places.map(|place| (place, world.add(dynamic(place.x, place.y), square(0.5)))).collect();
        world.run(120);
        boxes.into_iter().map(|(start, id)| (world.place(id).x - start.x).abs()).fold(0.0, f64::max)
    };
    let (ours, theirs) = (spread(earth()), spread(upstream(WorldDef::new())));
    assert!(ours < 1.1 * theirs, "{ours} m against {theirs} m");
}
