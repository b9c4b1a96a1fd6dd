//! Water, held to what physics predicts.

#[path = "support/forgery.rs"]
mod forgery;
mod support;

use box2d::*;
use std::f64::consts::PI;
use support::*;

/// 200 m wide and 100 m deep, with its surface at `site`.
fn sea(site: Position) -> Water {
    Water::new(site + [0.0, -50.0], Polygon::from_half_extents(100.0, 50.0).unwrap())
}

fn flooded(water: Water) -> (World, WaterId) {
    let mut world = earth();
    let id = world.add_water(water).unwrap();
    (world, id)
}

fn float(world: &mut World, def: BodyDef, density: f32, geometry: impl Into<Geometry>) -> BodyId {
    world.add_with(def, ShapeDef::new().density(density), geometry).0
}

fn is_awake(world: &World, body: BodyId) -> bool {
    world.body(body).unwrap().is_awake()
}

#[track_caller]
fn settle(world: &mut World, body: BodyId, seconds: usize) {
    let start = world.tick();
    while is_awake(world, body) {
        assert!(world.tick() - start < 60 * seconds as u64, "still awake at {:?}", world.place(body));
        world.run(1);
    }
    println!("asleep after {:.1} s at {:?}", (world.tick() - start) as f32 * DT, world.place(body));
}

#[test]
fn a_box_of_half_the_density_settles_half_under_and_sleeps() {
    for half in [0.1, 0.5, 2.0] {
        for (height, angle) in [(0.0, 0.0), (1.0, 0.0), (3.0, 0.3), (10.0, 1.0)] {
            let (mut world, _) = flooded(sea(Position::ORIGIN));
            let def = dynamic(0.0, f64::from(half) + height).rotation(Rotation::from_radians(angle));
            let block = float(&mut world, def, 0.5, square(half));
            settle(&mut world, block, 15);
            // Any line through a square's centre halves it, and is at most a diagonal long.
            assert_near(world.place(block).y, 0.0, 0.01 * f64::from(half) / 2f64.sqrt());
        }
    }
}

#[test]
fn round_shapes_float_at_their_drafts() {
    // The area of a circle of radius 0.5 that lies more than 0.25 below its centre.
    let cap = 0.25 * (PI / 3.0 - 3f64.sqrt() / 4.0);
    let shapes: [(Geometry, f64); 3] = [
        (disc(0.5).into(), 0.0),
        (Capsule::new([-1.0, 0.0], [1.0, 0.0], 0.5).unwrap().into(), 2.0),
        (plank(1.5, 0.001).rounded(0.499).unwrap().into(), 3.0),
    ];
    for (geometry, length) in shapes {
        let (mut world, _) = flooded(sea(Position::ORIGIN));
        let body = float(&mut world, dynamic(0.0, 1.0), 1.0, geometry);
        let mut data = world.body(body).unwrap().mass_data();
        data.mass = (cap + 0.25 * length) as f32;
        data.inertia *= 0.25;
        world.body_mut(body).unwrap().set_mass_data(data);
        settle(&mut world, body, 10);
        assert_near(world.place(body).y, 0.25, 0.0025);
    }
}

#[test]
fn a_raft_displaces_its_load_too() {
    let (mut world, _) = flooded(sea(Position::ORIGIN));
    let raft = float(&mut world, dynamic(0.0, 0.25).sleep_threshold(0.005), 0.25, plank(2.0, 0.25));
    float(&mut world, dynamic(0.0, 0.75), 4.0, square(0.25));
    settle(&mut world, raft, 15);
    // 0.5 kg and 1 kg on a waterline of 4 m.
    assert_near(0.25 - world.place(raft).y, 0.375, 0.003);
}

#[test]
fn a_plank_on_end_comes_to_lie_flat() {
    let (mut world, _) = flooded(sea(Position::ORIGIN));
    let body = float(&mut world, dynamic(0.0, 0.0).rotation(Rotation::from_radians(1.5)), 0.5, plank(1.0, 0.1));
    settle(&mut world, body, 15);
    assert_near(world.body(body).unwrap().rotation().x_axis().y, 0.0, 0.005);
}

#[test]
fn bodies_sink_and_rise_at_their_terminal_speeds() {
    for density in [3.0, 1.01, 0.5, 0.005] {
        let (mut world, _) = flooded(sea(Position::ORIGIN).drag(4.0));
        let body = float(&mut world, dynamic(0.0, -40.0), density, disc(0.5));
        world.run(480);
        let right = 10.0 * (1.0 - f64::from(density)) / 4.0;
        assert_near(world.body(body).unwrap().linear_velocity().y, right, 0.001 * right.abs());
    }
}

#[test]
fn spin_decays_at_the_rate_of_the_drag() {
    let (mut world, _) = flooded(sea(Position::ORIGIN).drag(0.5));
    let body = float(&mut world, dynamic(0.0, -9.0).angular_velocity(4.0), 1.0, plank(1.0, 0.2));
    world.run(120);
    assert_near(world.body(body).unwrap().angular_velocity(), 4.0 * (-1f64).exp(), 0.01);
}

#[test]
fn drift_reaches_the_speed_of_the_current() {
    for speed in [2.0, 0.04] {
        let (mut world, _) = flooded(sea(Position::ORIGIN).current([speed, 0.0]));
        let body = float(&mut world, dynamic(0.0, 0.0), 0.5, plank(1.0, 0.2));
        world.run(if speed > 1.0 { 300 } else { 20 });
        let share = if speed > 1.0 { 1.0 } else { 1.0 - (-1f64).exp() };
        assert_near(world.body(body).unwrap().linear_velocity().x / speed, share, 0.015);
    }
}

#[test]
fn a_very_light_body_floats_calmly() {
    for start in [2.0, -3.0] {
        for (geometry, height) in [(Geometry::from(square(0.5)), 0.495), (disc(0.5).into(), 0.4793)] {
            let (mut world, _) = flooded(sea(Position::ORIGIN));
            let def = dynamic(0.0, start).rotation(Rotation::from_radians(0.2));
            let body = float(&mut world, def, 0.005, geometry);
            settle(&mut world, body, 10);
            assert_near(world.place(body).y, height, 0.001);
        }
    }
}

#[test]
fn regions_add_up_and_spare_sensors_and_other_categories() {
    let half = sea(Position::ORIGIN).density(0.5).mask(1);
    let (mut world, _) = flooded(half);
    world.add_water(half).unwrap();
    let spared = world.add_with(dynamic(9.0, 0.0), ShapeDef::new().density(0.5).filter(Filter::new(2, 2)), disc(0.5)).0;
    let body = float(&mut world, dynamic(0.0, 1.0), 0.5, disc(0.5));
    world.create_shape(body, &ShapeDef::new().sensor(true).density(0.0), disc(2.0)).unwrap();
    world.create_shape(body, &ShapeDef::new(), Segment::new([-1.0, 0.0], [1.0, 0.0]).unwrap()).unwrap();
    world.run(60);
    assert_near(world.body(spared).unwrap().linear_velocity().y, -10.0, 1e-3);
    settle(&mut world, body, 10);
    assert_near(world.place(body).y, 0.0, 0.004);
}

#[test]
fn regions_that_touch_act_as_one() {
    let (mut world, _) = flooded(sea(at(-99.8, 0.0)));
    world.add_water(sea(at(100.2, 0.0))).unwrap();
    let body = float(&mut world, dynamic(0.0, 1.0), 0.25, plank(1.0, 0.2));
    settle(&mut world, body, 10);
    assert!(world.place(body).distance(at(0.0, 0.1)) < 0.001);
}

#[test]
fn filling_changing_and_draining_wake_a_sleeper() {
    let mut world = earth();
    // It collides with nothing, so no query would find it.
    let ghost = ShapeDef::new().density(0.5).filter(Filter::new(1, 0));
    let body = world.add_with(dynamic(0.0, 0.0).awake(false), ghost, disc(0.5)).0;
    let dry = world.add(dynamic(0.0, 9.0).awake(false), disc(0.5));
    let first = world.add_water(sea(Position::ORIGIN)).unwrap();
    world.remove_water(first).unwrap();
    world.run(1);
    assert!(!is_awake(&world, body));

    let id = world.add_water(sea(at(0.0, 1.0))).unwrap();
    for level in [1.0, -2.0] {
        world.set_water(id, sea(at(0.0, level))).unwrap();
        settle(&mut world, body, 10);
        assert_near(world.place(body).y, level, 0.004);
    }
    world.set_water(id, world.water(id).unwrap()).unwrap();
    assert!(!is_awake(&world, body));
    world.remove_water(id).unwrap();
    world.run(60);
    assert_near(world.body(body).unwrap().linear_velocity().y, -10.0, 1e-3);
    assert!(!is_awake(&world, dry));
}

#[test]
#[cfg(feature = "double-precision")]
fn far_from_the_origin_it_is_as_exact() {
    let drop_at = |site: Position| {
        let (mut world, id) = flooded(sea(site));
        let body = float(&mut world, BodyDef::dynamic().position(site + [0.0, 2.0]), 0.25, plank(1.0, 0.2));
        settle(&mut world, body, 10);
        assert_eq!([-1e-3, 1e-3].map(|y| world.water_at(site + [0.0, y])), [Some(id), None]);
        world.remove_water(id).unwrap();
        assert!(is_awake(&world, body));
        world.place(body) - site
    };
    assert_near((drop_at(at(1e8, -1e8)) - drop_at(Position::ORIGIN)).length(), 0.0, 1e-5);
}

#[test]
fn on_a_planet_buoyancy_opposes_the_field() {
    let mut world = space();
    world.add_gravity_field(GravityField::inverse_square(Position::ORIGIN, 1e5)).unwrap();
    world.add_water(Water::new(Position::ORIGIN, square(100.0))).unwrap();
    let body = float(&mut world, dynamic(-102.0, 0.0).gravity_scale(2.0), 0.25, plank(0.2, 1.0));
    settle(&mut world, body, 10);
    assert_near(world.place(body).x, -100.1, 0.001);
}

fn wedge() -> Water {
    let outline = Polygon::new(&[[-9.0, 5.0], [0.0, -4.0], [9.0, 5.0]].map(Vec2::from)).unwrap();
    let turned = outline.transformed(Transform::new([0.1, 0.0], Rotation::from_radians(0.1))).unwrap();
    Water::new(at(0.0, 1.0), turned).density(1.5).drag(2.0).current([0.5, 0.0]).mask(5)
}

/// A game in which water comes, rises and goes.
fn play_tides(world: &mut World, ticks: usize) -> u64 {
    for _ in 0..ticks {
        let first = world.waters().next();
        match (world.tick() % 20, first) {
            (0 | 5, _) => _ = world.add_water(wedge()).unwrap(),
            (10, Some((id, _))) => world.set_water(id, sea(at(0.0, 3.0))).unwrap(),
            (15, Some((id, _))) => world.remove_water(id).unwrap(),
            _ => {}
        }
        play(world);
    }
    world.state_hash()
}

#[test]
fn rollback_files_and_replays_repeat_a_run() {
    let mut world = busy(12);
    play_tides(&mut world, 57);
    let start = world.snapshot();
    world.start_recording().unwrap();
    let end = play_tides(&mut world, 60);
    let file = world.stop_recording().unwrap().to_bytes();

    world.restore(&start).unwrap();
    assert_eq!(play_tides(&mut world, 60), end);
    let mut loaded = World::from_snapshot(&Snapshot::parse(&start.to_bytes()).unwrap()).unwrap();
    loaded.set_workers(2);
    Simd::force_baseline(true);
    assert_eq!(play_tides(&mut loaded, 60), end);
    Simd::force_baseline(false);
    assert!(loaded.waters().eq(world.waters()));
    let mut replay = Replay::new(&Recording::parse(&file).unwrap()).unwrap();
    replay.seek(60);
    assert_eq!((replay.diverged_at(), replay.world().state_hash()), (None, end));

    let (id, water) = world.waters().next().unwrap();
    world.set_water(id, water.drag(1.0)).unwrap();
    assert_ne!(world.state_hash(), end);
}

#[test]
fn scenes_hold_water() {
    let (mut world, _) = flooded(wedge());
    world.add_water(sea(Position::ORIGIN).mask(1)).unwrap();
    let body = float(&mut world, dynamic(50.0, 0.0), 0.5, disc(0.5));
    settle(&mut world, body, 10);
    let scene: Scene = serde_json::from_str(&serde_json::to_string(&world.to_scene()).unwrap()).unwrap();
    assert_eq!(toml::from_str::<Scene>(&toml::to_string(&scene).unwrap()).unwrap(), scene);
    assert_eq!(ron::from_str::<Water>(&ron::to_string(&wedge()).unwrap()).unwrap(), wedge());

    let (mut loaded, ids) = World::from_scene(&scene).unwrap();
    assert_eq!(loaded.water(ids.waters[0]), Ok(wedge()));
    assert!(!is_awake(&loaded, ids.bodies[0]));
    let moved = loaded.add_scene_at(&scene, at(500.0, 7.0)).unwrap();
    assert_eq!(loaded.water(moved.waters[1]), Ok(sea(at(500.0, 7.0)).mask(1)));
    let piece = world.scene_of(&[body], Position::ORIGIN).unwrap();
    assert_eq!(World::from_scene(&piece).unwrap().1.waters, []);

    for (water, cause) in [
        (r#""kind": "circle", "radius": 1"#, "waters[0]: the `kind` of water"),
        (r#""kind": "box", "half_extents": [1, 1], "drag": -1"#, "waters[0]: `drag`"),
    ] {
        let scene = serde_json::from_str(&format!(r#"{{ "bodies": [{{}}], "waters": [{{ {water} }}] }}"#)).unwrap();
        let before = world.state_hash();
        assert!(world.add_scene(&scene).unwrap_err().to_string().starts_with(cause));
        assert_eq!(world.state_hash(), before);
    }
}

#[test]
fn bad_input_is_refused_and_changes_nothing() {
    let good = sea(Position::ORIGIN);
    let (mut world, id) = flooded(good);
    let body = float(&mut world, dynamic(0.0, 0.0), 0.5, disc(0.5));
    settle(&mut world, body, 10);
    let before = world.state_hash();
    for (bad, name) in [
        (sea(at(f64::NAN, 0.0)), "`position`"),
        (sea(at(2e12, 0.0)), "`position`"),
        (Water::new(Position::ORIGIN, square(1.0).rounded(0.1).unwrap()), "`outline`"),
        (good.density(-1.0), "`density`"),
        (good.drag(f32::INFINITY), "`drag`"),
        (good.current([0.0, f32::NAN]), "`current`"),
    ] {
        for error in [world.add_water(bad).unwrap_err(), world.set_water(id, bad).unwrap_err()] {
            assert!(error.to_string().starts_with(name), "{error}");
        }
    }
    assert!(panic_of(|| world.water_at(at(f64::NAN, 0.0))).starts_with("`position`"));
    assert_eq!(world.remove_water(flooded(good).1), Err(Error::ForeignId("water")));
    assert_eq!(world.state_hash(), before);

    world.remove_water(id).unwrap();
    assert_eq!(world.set_water(id, good), Err(Error::StaleId("water")));
    (0..limits::MAX_WATERS).for_each(|_| _ = world.add_water(good).unwrap());
    assert!(matches!(world.add_water(good), Err(Error::TooMany { .. })));
}

#[test]
fn a_file_holds_only_water_that_could_be_added() {
    let file = flooded(wedge()).0.snapshot().to_bytes();
    let (numbers, mut refused) = (forgery::numbers_of(&file).unwrap(), 0);
    // The water comes last.
    for index in numbers.len() - 50..numbers.len() {
        for change in [1, 9, -1 << 20, 0x7F << 24, i64::MAX] {
            let mut forged = numbers.clone();
            forged[index] = forged[index].wrapping_add(change);
            match Snapshot::parse(&forgery::file_of(&file, &forged)) {
                Ok(snapshot) => {
                    let mut world = World::from_snapshot(&snapshot).unwrap();
                    world.waters().for_each(|(_, water)| _ = flooded(water));
                    world.add(dynamic(0.0, 1.0), disc(0.5));
                    world.run(1);
                }
                Err(error) => refused += usize::from(error.to_string().contains("water")),
            }
        }
    }
    assert!(refused > 20, "{refused}");
}

#[test]
fn debug_drawing_shows_the_outline_in_view() {
    struct Starts(Vec<Vec2>);
    impl DebugDraw for Starts {
        fn line(&mut self, a: Vec2, _: Vec2, _: Color) {
            self.0.push(a);
        }
    }
    let (mut world, _) = flooded(Water::new(at(10.0, 0.0), square(1.0)));
    world.add_water(sea(at(500.0, 0.0))).unwrap();
    let (mut starts, options) = (Starts(Vec::new()), DrawOptions::new().view(Aabb::new([-2.0, -2.0], [2.0, 2.0])));
    world.debug_draw(at(10.0, 0.0), &options, &mut starts);
    world.debug_draw(at(10.0, 0.0), &options.shapes(false), &mut starts);
    assert_eq!(starts.0, square(1.0).vertices());
}

#[test]
fn a_fast_body_feels_all_the_water_on_its_way() {
    for (speed, drag, radius) in [(100.0, 30.0, 0.05), (100.0, 30.0, 0.4), (900.0, 300.0, 0.01), (20.0, 6.0, 0.1)] {
        for hertz in [30.0, 60.0, 240.0] {
            for phase in 0..20 {
                let mut world = space();
                world.add_water(Water::new(Position::ORIGIN, plank(0.5, 5.0)).drag(drag)).unwrap();
                let start = -1.0 - speed / hertz * phase as f32 / 20.0;
                let shell = world.add(dynamic(start.into(), 0.0).linear_velocity([speed, 0.0]), disc(radius));
                (0..hertz as u32 / 4).for_each(|_| world.step(1.0 / hertz, 4));
                // Linear drag takes the same speed for each metre.
                let left = world.body(shell).unwrap().linear_velocity().x;
                assert!((left / (speed - drag) - 1.0).abs() < 0.03, "{left} of {speed} m/s at {hertz} Hz");
            }
        }
    }
}

#[test]
fn a_very_light_raft_has_the_draft_of_its_load() {
    for (density, drag) in [(0.02, 3.0), (0.02, 30.0), (0.002, 3.0)] {
        for hertz in [30, 60, 240] {
            let (mut world, _) = flooded(sea(Position::ORIGIN).drag(drag));
            let raft = float(&mut world, dynamic(0.0, 0.25).sleep(false), density, plank(2.0, 0.25));
            float(&mut world, dynamic(0.0, 0.75), 4.0, square(0.25));
            (0..15 * hertz).for_each(|_| world.step(1.0 / hertz as f32, 4));
            assert_near(0.25 - world.place(raft).y, (1.0 + 2.0 * f64::from(density)) / 4.0, 0.003);
            assert_near(world.body(raft).unwrap().linear_velocity().length(), 0.0, 0.003);
        }
    }
}

#[test]
fn a_very_light_buoy_pulls_on_its_rope_with_all_its_buoyancy() {
    let (mut world, _) = flooded(sea(Position::ORIGIN));
    let bed = world.create_body(&fixed(0.0, -9.0)).unwrap();
    let buoy = float(&mut world, dynamic(0.0, -5.0), 0.01, square(0.5));
    let rope = world.create_joint(&DistanceJointDef::new(bed, buoy).anchors(at(0.0, -9.0), at(0.0, -5.0))).unwrap();
    world.run(20);
    assert_near(world.joint(rope).unwrap().force().length(), 9.9, 0.05);

    // Its true mass is back between steps.
    world.body_mut(buoy).unwrap().apply_impulse([0.01, 0.0]);
    assert_near(world.body(buoy).unwrap().linear_velocity().x, 1.0, 1e-3);
}

/// The velocity of a shell after it has met a wall at x = 0, with thick water from `left` to `right`.
fn after_wall(start: f64, velocity: [f32; 2], restitution: f32, [left, right]: [f32; 2], steps: usize) -> (Vec2, Vec2) {
    let mut world = space();
    let pool = Water::new(at(f64::from(left + right) / 2.0, 0.0), plank((right - left) / 2.0, 50.0));
    world.add_water(pool.drag(30.0)).unwrap();
    world.add(fixed(0.05, 0.0), plank(0.05, 50.0));
    let shape = ShapeDef::new().friction(0.0).restitution(restitution);
    let shell = world.add_with(dynamic(start, 0.0).linear_velocity(velocity), shape, disc(0.05)).0;
    world.run(steps);
    (support::velocity(&world, shell), world.place(shell) - Position::ORIGIN)
}

#[test]
fn water_that_a_wall_keeps_a_body_from_does_not_slow_it() {
    for start in (1..16).map(|tenths| -0.1 * f64::from(tenths)) {
        let (velocity, _) = after_wall(start, [100.0, 40.0], 0.0, [0.1, 5.0], 2);
        assert_near(velocity.y, 40.0, 0.01);
    }
    // It bounces from 1.2 m before the wall to 0.57 m before it, and never gets back to the water.
    let (velocity, place) = after_wall(-1.2, [100.0, 40.0], 1.0, [-5.0, -1.3], 1);
    assert_near((velocity - Vec2::new(-100.0, 40.0)).length(), 0.0, 0.01);
    assert_near(place.x, -0.567, 0.01);
}

#[test]
fn a_body_that_glances_off_a_wall_under_water_is_slowed_all_the_way() {
    for start in [-0.06, -0.3, -0.6] {
        let (velocity, _) = after_wall(start, [60.0, 100.0], 0.0, [-5.0, 0.0], 1);
        assert_near(velocity.y, 100.0 * (-0.5f64).exp(), 2.0);
    }
}
