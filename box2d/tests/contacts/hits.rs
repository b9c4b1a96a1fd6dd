//! Each impact is one hit, however gentle. Shapes at rest have none.

use crate::*;

fn loud() -> ShapeDef {
    ShapeDef::new().hit_events(true)
}

fn hit_speeds(world: &mut World, seconds: u32, rate: u32) -> Vec<f32> {
    let step = |_| {
        world.step(1.0 / rate as f32, 4);
        Vec::from_iter(world.events().hits().iter().map(|hit| hit.speed))
    };
    (0..seconds * rate).flat_map(step).collect()
}

#[test]
fn a_gentle_impact_is_one_hit_at_its_speed() {
    for (rate, speed) in RATES.into_iter().flat_map(|rate| [0.02, 0.1, 0.5, 0.9, 5.0].map(|speed| (rate, speed))) {
        for (start, restitution) in (0..10).flat_map(|start| [(start, 0.0), (start, 0.5)]) {
            let mut world = space();
            world.floor();
            let body = dynamic(0.0, 0.5 + f64::from(speed) * (0.3 + 0.0137 * f64::from(start)));
            let outline = if start % 2 == 0 { Geometry::from(disc(0.5)) } else { square(0.5).into() };
            world.add_with(body.linear_velocity([0.0, -speed]), loud().restitution(restitution), outline);
            let speeds = hit_speeds(&mut world, 1, rate);
            let is_right = matches!(speeds[..], [found] if (found / speed - 1.0).abs() < 0.01);
            assert!(is_right, "{speeds:?} for {speed} m/s at {rate} Hz, start {start}, restitution {restitution}");
        }
    }
}

#[test]
fn a_ball_that_is_dropped_hits_once_at_the_speed_of_its_fall() {
    for (rate, height) in RATES.into_iter().flat_map(|rate| [0.02, 0.03, 0.04, 0.5, 3.0].map(|it| (rate, it))) {
        let mut world = earth();
        world.floor();
        world.add_with(dynamic(0.0, 0.5 + height), loud(), disc(0.5));
        let speeds = hit_speeds(&mut world, 2, rate);
        assert_eq!(speeds.len(), 1, "{speeds:?} from {height} m at {rate} Hz");
        assert_near(speeds[0], (20.0 * height).sqrt(), 10.0 / f64::from(rate) + 0.01);
    }
}

#[test]
fn a_threshold_leaves_out_slower_impacts() {
    for (threshold, count) in [(0.4, 1), (0.6, 0)] {
        let mut world = World::new(&WorldDef::new().gravity(Vec2::ZERO).hit_threshold(threshold)).unwrap();
        world.floor();
        world.add_with(dynamic(0.0, 0.6).linear_velocity([0.0, -0.5]), loud(), disc(0.5));
        assert_eq!(hit_speeds(&mut world, 1, 60).len(), count);
    }
}

#[test]
fn what_rests_rolls_or_slides_has_no_hits() {
    for rate in RATES {
        let mut world = World::new(&WorldDef::new().sleep(false)).unwrap();
        (-30..90).for_each(|x| _ = world.add(fixed(x.into(), -0.5), square(0.5)));
        for (row, column) in (0..8).flat_map(|row| (0..8 - row).map(move |column| (row, column))) {
            let place = dynamic(-25.0 + f64::from(column) + 0.5 * f64::from(row), 0.5 + f64::from(row));
            world.add_with(place, loud(), square(0.5));
        }
        world.add_with(dynamic(-10.0, 1.0), loud().restitution(0.5), disc(0.5));
        world.add_with(dynamic(0.0, 0.5).linear_velocity([3.0, 0.0]), loud(), disc(0.5));
        world.add_with(dynamic(10.0, 0.5).linear_velocity([5.0, 0.0]), loud().friction(0.0), square(0.5));
        run_for(&mut world, 4.0, rate);
        assert_eq!(hit_speeds(&mut world, 4, rate), [0.0f32; 0], "at {rate} Hz");
    }
}

#[test]
fn a_heap_that_has_settled_has_no_hits() {
    for (seed, mut random) in seeds(4) {
        let mut world = World::new(&WorldDef::new().sleep(false)).unwrap();
        world.floor();
        [-3.5, 3.5].into_iter().for_each(|x| _ = world.add(fixed(x, 10.0), plank(0.5, 10.0)));
        for i in 0..60 {
            let place = dynamic(f64::from(i % 5) - 2.0 + 0.1 * random.f64(), 1.0 + f64::from(i / 5));
            let outline = if random.bool() { Geometry::from(disc(0.4)) } else { square(0.3).into() };
            world.add_with(place, loud().rolling_resistance(0.1), outline);
        }
        run_for(&mut world, 15.0, 60);
        assert_eq!(hit_speeds(&mut world, 3, 60), [0.0f32; 0], "seed {seed}");
    }
}

#[test]
fn a_body_that_is_held_against_a_wall_hits_it_once() {
    for (speed, x) in [(0.5, false), (5.0, false), (0.5, true), (5.0, true)] {
        let mut world = space();
        world.floor();
        let id = world
            .add_with(dynamic(0.0, 0.6).motion_locks(MotionLocks { x, ..MotionLocks::default() }), loud(), disc(0.5))
            .0;
        let step = |_| {
            world.body_mut(id).unwrap().set_linear_velocity([0.0, -speed]);
            world.run(1);
            world.events().hits().len()
        };
        assert_eq!((0..60).map(step).sum::<usize>(), 1, "at {speed} m/s");
    }
}

#[test]
fn a_file_does_not_repeat_a_hit() {
    let mut world = space();
    world.floor();
    let id = world.add_with(dynamic(0.0, 0.6), loud(), disc(0.5)).0;
    let mut hits = 0;
    for _ in 0..30 {
        world = World::from_snapshot(&Snapshot::parse(&world.snapshot().to_bytes()).unwrap()).unwrap();
        world.body_mut(id).unwrap().set_linear_velocity([0.0, -0.5]);
        world.run(1);
        hits += world.events().hits().len();
    }
    assert_eq!(hits, 1);
}
