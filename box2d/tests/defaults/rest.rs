//! A body sleeps when it would stay at rest, and only then.

use crate::*;

#[test]
fn a_slow_belt_carries_a_crate_or_a_heap() {
    for (speed, crates) in [(0.04, 1), (0.0005, 1), (-0.02, 60)] {
        let mut world = earth();
        world.add_with(fixed(0.0, -0.5), ShapeDef::new().tangent_speed(speed), plank(100.0, 0.5));
        let load: Vec<_> = (0..crates).map(|x| world.add(dynamic(x.into(), 0.5), square(0.5))).collect();
        world.run(600);
        assert_near(world.place(load[0]).x, 10.0 * f64::from(speed), 0.5 * f64::from(speed.abs()));
    }
}

#[test]
fn slow_things_drift_spin_slide_and_roll_on() {
    for rate in RATES {
        let mut world = space();
        let drifters = [0.04, 0.0002]
            .map(|speed| world.add(dynamic(0.0, 1e3 * f64::from(speed)).linear_velocity([speed, 0.0]), disc(0.1)));
        let spinner = world.add(dynamic(0.0, -5.0).angular_velocity(0.01), square(0.5));
        run_for(&mut world, 10.0, rate);
        assert_near(world.place(drifters[0]).x, 0.4, 1e-3);
        assert_near(world.place(drifters[1]).x, 0.002, 1e-5);
        assert_near(world.body(spinner).unwrap().rotation().radians(), 0.1, 1e-3);

        let mut world = earth();
        world.floor();
        let ball = world.add(dynamic(0.0, 0.5).linear_velocity([0.02, 0.0]).angular_velocity(-0.04), disc(0.5));
        let gliding = |y| dynamic(5.0, y).linear_velocity([0.01, 0.0]);
        let sledge = world.add_with(gliding(0.5), ShapeDef::new().friction(0.0), square(0.5)).0;
        world.add_with(gliding(1.5), ShapeDef::new().friction(0.0), square(0.5));
        run_for(&mut world, 10.0, rate);
        assert_near(world.place(ball).x, 0.2, 0.01);
        assert_near(world.place(sledge).x, 5.1, 0.02);
    }
}

#[test]
fn slow_motors_keep_going() {
    for speed in [0.02, 0.001] {
        let mut world = earth();
        let frame = world.create_body(&BodyDef::fixed()).unwrap();
        let [wheel, lift] = [0.0, 5.0].map(|x| world.add(dynamic(x, 0.0), disc(0.5)));
        world.create_joint(&RevoluteJointDef::new(frame, wheel).motor(speed, 100.0)).unwrap();
        let rail = PrismaticJointDef::new(frame, lift).anchor(at(5.0, 0.0)).axis([0.0, 1.0]);
        world.create_joint(&rail.motor(speed, 100.0)).unwrap();
        world.run(600);
        let right = 10.0 * f64::from(speed);
        assert_near(world.body(wheel).unwrap().rotation().radians(), right, 0.01 * right);
        assert_near(world.place(lift).y, right, 0.01 * right);
    }
}

#[test]
fn weak_gravity_brings_a_rock_down() {
    for (gravity, throw, damping) in [(0.05, 0.0, 0.0), (0.001, 0.0, 0.0), (0.05, 0.025, 0.0), (0.01, 0.04, 2.0)] {
        let mut world = World::new(&WorldDef::new().gravity([0.0, -gravity])).unwrap();
        let rock = world.add(dynamic(0.0, 0.0).linear_velocity([0.0, throw]).linear_damping(damping), disc(0.5));
        world.run(600);
        let right = match damping {
            0.0 => 10.0 * throw - 50.0 * gravity,
            _ => (throw + gravity / damping) / damping - 10.0 * gravity / damping,
        };
        assert_near(world.place(rock).y, right.into(), 0.01 * f64::from(right.abs()));
    }
}

#[test]
fn a_pendulum_that_barely_swings_goes_on() {
    let mut world = earth();
    let (ceiling, bob) = (world.create_body(&BodyDef::fixed()).unwrap(), world.add(dynamic(0.02, -2.5), disc(0.1)));
    world.create_joint(&RevoluteJointDef::new(ceiling, bob).anchor(Position::ORIGIN)).unwrap();
    // Three and a half periods of π seconds.
    world.run(660);
    assert_near(world.place(bob).x, -0.02, 0.002);
}

/// The tick at which the whole world sleeps.
fn bedtime(def: WorldDef, build: fn(&mut World)) -> u64 {
    let mut world = World::new(&def).unwrap();
    build(&mut world);
    while world.tick() == 0 || (world.awake_body_count() > 0 && world.tick() < 6000) {
        world.run(1);
    }
    world.tick()
}

fn pour(world: &mut World, count: u32, shape: ShapeDef, outline: impl Into<Geometry> + Copy) {
    world.floor();
    [-3.5, 3.5].into_iter().for_each(|x| _ = world.add(fixed(x, 20.0), plank(0.5, 20.0)));
    for i in 0..count {
        let place = dynamic(f64::from(i % 5) * 1.1 - 2.3 + 0.07 * f64::from(i / 5 % 3), 1.0 + 1.1 * f64::from(i / 5));
        world.add_with(place, shape.clone(), outline);
    }
}

fn pyramid(world: &mut World, rows: u32) {
    world.floor();
    for (row, i) in (0..rows).flat_map(|row| (row..rows).map(move |i| (row, i))) {
        world.add(dynamic(f64::from(i) - 0.5 * f64::from(row), 0.5 + f64::from(row)), square(0.5));
    }
}

#[test]
fn what_comes_to_rest_sleeps_about_as_soon_as_in_upstreams_step() {
    type Build = fn(&mut World);
    fn top_down(world: &mut World, damping: f32, count: u32) {
        world.set_gravity(Vec2::ZERO);
        for i in 0..count {
            let place =
                dynamic(f64::from(i % 6) * 1.2, f64::from(i / 6) * 1.2).linear_velocity([3.0 - (i % 6) as f32, 0.5]);
            world.add(place.linear_damping(damping).angular_damping(damping).angular_velocity(1.0), square(0.5));
        }
    }
    fn bouncer(world: &mut World, restitution: f32, outline: impl Into<Geometry>) {
        world.floor();
        world.add_with(dynamic(0.0, 3.0), ShapeDef::new().restitution(restitution), outline);
    }
    let scenes: [(&str, Build); _] = [
        ("damped by 0.5", |world| top_down(world, 0.5, 1)),
        ("damped by 5", |world| top_down(world, 5.0, 1)),
        ("a damped crowd", |world| top_down(world, 2.0, 30)),
        ("a small pyramid", |world| pyramid(world, 4)),
        ("a large pyramid", |world| pyramid(world, 20)),
        ("a tower", |world| {
            world.floor();
            (0..10).for_each(|i| _ = world.add(dynamic(0.01 * f64::from(i % 2), 0.5 + f64::from(i)), square(0.5)));
        }),
        ("a few crates", |world| pour(world, 15, ShapeDef::new(), square(0.45))),
        ("many crates", |world| pour(world, 100, ShapeDef::new(), square(0.45))),
        ("a few balls", |world| pour(world, 20, ShapeDef::new(), disc(0.45))),
        ("many balls", |world| pour(world, 100, ShapeDef::new(), disc(0.45))),
        ("bouncy crates", |world| pour(world, 30, ShapeDef::new().restitution(0.6), square(0.45))),
        ("bouncy balls", |world| pour(world, 60, ShapeDef::new().restitution(0.8), disc(0.45))),
        ("a ball", |world| bouncer(world, 0.5, disc(0.5))),
        ("a lively ball", |world| bouncer(world, 0.9, disc(0.5))),
        ("a lively crate", |world| bouncer(world, 0.8, square(0.5))),
        ("a braked car", |world| {
            world.floor();
            car(world, 0.0, 50.0)
                .into_iter()
                .for_each(|id| world.body_mut(id).unwrap().set_linear_velocity([5.0, 0.0]));
        }),
        ("a stalled motor", |world| {
            let (frame, arm) =
                (world.create_body(&BodyDef::fixed()).unwrap(), world.add(dynamic(1.0, 0.0), plank(1.0, 0.1)));
            let hinge = RevoluteJointDef::new(frame, arm).anchor(Position::ORIGIN);
            world.create_joint(&hinge.limits(0.0, 1.0).motor(1.0, 100.0)).unwrap();
        }),
        ("a crate that a belt holds against a wall", |world| {
            world.add_with(fixed(0.0, -0.5), ShapeDef::new().tangent_speed(1.0), plank(10.0, 0.5));
            world.add(fixed(2.0, 1.0), square(1.0));
            world.add(dynamic(0.0, 0.25), plank(0.5, 0.25));
        }),
    ];
    let mut totals = (0, 0);
    for (name, build) in scenes {
        let [ours, upstreams] = [false, true].map(|switch| bedtime(WorldDef::new().upstream_step(switch), build));
        // A heap falls another way in each step.
        assert!(upstreams < 1000 && ours <= 2 * upstreams, "{name}: {ours} ticks against {upstreams}");
        totals = (totals.0 + ours, totals.1 + upstreams);
    }
    assert!(totals.0 * 100 <= totals.1 * 115, "{totals:?}");
}

#[test]
fn many_stacks_that_lose_their_tops_all_sleep_again() {
    let mut world = earth();
    world.add(fixed(1000.0, -0.5), plank(1100.0, 0.5));
    let mut stack = |x: i32| [0.5, 1.5, 2.5].map(|y| world.add(dynamic((2 * x).into(), y), square(0.5)));
    let tops: Vec<_> = (0..1000).map(|x| stack(x)[2]).collect();
    world.run(90);
    for (i, &top) in tops.iter().enumerate() {
        match i % 2 {
            0 => world.destroy_body(top).unwrap(),
            _ => world.body_mut(top).unwrap().apply_impulse([0.0, 30.0]),
        }
    }
    world.run(90);
    assert_eq!(world.awake_body_count(), 500);
}

#[test]
fn forced_sleep_does_not_stop_what_may_not_sleep() {
    let mut world = earth();
    world.floor();
    let table = world.add(dynamic(0.0, 0.25), plank(10.0, 0.25));
    let sliding = dynamic(-5.0, 0.75).linear_velocity([2.0, 0.0]).sleep(false);
    let puck = world.add_with(sliding, ShapeDef::new().friction(0.0), square(0.25)).0;
    let lift = world.add(BodyDef::kinematic().position(at(30.0, 2.0)).linear_velocity([0.0, 1.0]), plank(2.0, 0.25));
    let rider = world.add(dynamic(30.0, 2.75), square(0.5));
    world.run(30);
    [table, rider].into_iter().for_each(|id| world.body_mut(id).unwrap().set_awake(false));
    world.run(30);
    assert_near(world.place(puck).x, -3.0, 1e-3);
    assert_near(world.place(lift).y, 3.0, 1e-3);
}

#[test]
fn a_crate_that_is_thrust_against_a_ceiling_falls_whenever_the_thrust_ends() {
    for (rate, ticks) in RATES.into_iter().flat_map(|rate| (rate - 3..rate + 5).map(move |ticks| (rate, ticks))) {
        let mut world = earth();
        world.add(fixed(0.0, 1.0), plank(5.0, 0.5));
        let rocket = world.add(dynamic(0.0, 0.0), square(0.5));
        for _ in 0..ticks {
            world.body_mut(rocket).unwrap().apply_force([0.0, 15.0]);
            world.step(1.0 / rate as f32, 4);
        }
        run_for(&mut world, 1.0, rate);
        assert_near(world.place(rocket).y, -5.0, 0.06);
    }
}

#[test]
fn a_spring_that_a_torque_has_wound_up_unwinds() {
    for ticks in 180..215 {
        let mut world = space();
        let (frame, wheel) = (world.create_body(&BodyDef::fixed()).unwrap(), world.add(dynamic(0.0, 0.0), square(0.5)));
        world.create_joint(&RevoluteJointDef::new(frame, wheel).spring(1.0, 1.0)).unwrap();
        for _ in 0..ticks {
            world.body_mut(wheel).unwrap().apply_torque(5.0);
            world.run(1);
        }
        world.run(180);
        assert_near(world.body(wheel).unwrap().rotation().radians(), 0.0, 0.01);
        assert!(!is_awake(&world, wheel));
    }
}

#[test]
fn a_weak_force_moves_a_barge() {
    let mut world = earth();
    world.floor();
    let barge = world.add_with(dynamic(0.0, 0.5), ShapeDef::new().density(1000.0).friction(0.0), square(0.5)).0;
    for _ in 0..3600 {
        world.body_mut(barge).unwrap().apply_force([1.9, 0.0]);
        world.run(1);
    }
    assert_near(world.place(barge).x, 0.5 * 0.0019 * 3600.0, 0.01);
}

#[test]
fn a_pebble_tips_a_heavy_seesaw() {
    for rate in RATES {
        let mut world = earth();
        let frame = world.create_body(&BodyDef::fixed()).unwrap();
        let beam = world.add_with(dynamic(0.0, 0.0), ShapeDef::new().density(100.0), plank(5.0, 0.2)).0;
        world.create_joint(&RevoluteJointDef::new(frame, beam)).unwrap();
        world.add(dynamic(1.0, 0.3), square(0.1));
        run_for(&mut world, 30.0, rate);
        // 0.4 N·m on 3,339 kg·m².
        assert_near(world.body(beam).unwrap().rotation().radians(), -0.5 * 0.4 / 3339.0 * 900.0, 0.003);
    }
}

#[test]
fn a_pole_that_is_almost_upright_topples() {
    for (rate, (gravity, lean)) in RATES.into_iter().flat_map(|rate| [(rate, (0.1, 0.05)), (rate, (1.6, 0.002))]) {
        let mut world = World::new(&WorldDef::new().gravity([0.0, -gravity])).unwrap();
        let (frame, top) = (world.create_body(&BodyDef::fixed()).unwrap(), world.add(dynamic(lean, 3.0), disc(0.2)));
        world.create_joint(&RevoluteJointDef::new(frame, top).anchor(Position::ORIGIN)).unwrap();
        run_for(&mut world, 6.0, rate);
        let right = lean * (6.0 * (f64::from(gravity) / 3.0).sqrt()).cosh();
        assert_near(world.place(top).x, right, 0.05 * right);
    }
}

#[test]
fn a_stack_sleeps_however_coarsely_its_height_is_rounded() {
    // A double is as coarse as a single at 2^29 times the distance.
    let scale = if cfg!(feature = "double-precision") { f64::from(1 << 29) } else { 1.0 };
    for rate in [30_u16, 60, 144] {
        for height in [520.0, 900.0, 1030.0, 1800.0, 2050.0, 3200.0, 4100.0].map(|it| it * scale) {
            if height > 1e12 {
                continue;
            }
            let mut world = earth();
            world.add(fixed(0.0, height - 0.5), plank(40.0, 0.5));
            (0..5).for_each(|level| _ = world.add(dynamic(-37.0, height + 0.5 + f64::from(level)), square(0.5)));
            (0..3 * rate).for_each(|_| world.step(1.0 / f32::from(rate), 4));
            assert_eq!(world.awake_body_count(), 0, "at {height} m and {rate} Hz");
        }
    }
}
