//! Bodies, shapes, chains and settings do what they say, and refuse bad numbers.

use crate::support::*;
use box2d::*;

#[test]
fn upstreams_step_has_the_engines_defaults() {
    let mut world = upstream(WorldDef::new());
    let (body, shape) = world.add_with(BodyDef::default(), ShapeDef::default(), disc(1.0));
    let (body, shape) = (world.body(body).unwrap(), world.shape(shape).unwrap());
    // SAFETY: these only fill in structs.
    let (raw_body, raw_shape) = unsafe { (sys::b2DefaultBodyDef(), sys::b2DefaultShapeDef()) };
    assert_eq!((body.sleep_threshold(), body.gravity_scale()), (raw_body.sleepThreshold, raw_body.gravityScale));
    assert_eq!((shape.friction(), shape.density()), (raw_shape.material.friction, raw_shape.density));
    assert_eq!((world.gravity().y, world.max_linear_speed(), world.restitution_threshold()), (-10.0, 400.0, 1.0));
}

#[test]
fn a_bad_number_is_refused_by_name_and_changes_nothing() {
    let mut world = busy(6);
    let id = world.bodies().last().unwrap().id();
    let (shape, hash) = (world.body(id).unwrap().shapes()[0], world.state_hash());
    let errors = [
        (world.create_body(&dynamic(0.0, f64::NAN)).unwrap_err(), "`position`"),
        (world.create_body(&dynamic(0.0, 0.0).linear_damping(-1.0)).unwrap_err(), "`linear_damping` is -1.0"),
        (world.create_shape(id, &ShapeDef::new().friction(f32::INFINITY), disc(1.0)).unwrap_err(), "`friction` is inf"),
        (world.create_chain(id, &ChainDef::open(&[Vec2::X, Vec2::Y, Vec2::Y])).unwrap_err(), "`points` 1 and 2"),
        (world.create_joint(&RevoluteJointDef::new(id, id)).unwrap_err(), "bod"),
        (World::new(&WorldDef::new().workers(0)).unwrap_err(), "`workers` is 0"),
    ];
    let panics = [
        (panic_of(|| world.step(f32::NAN, 4)), "`dt` is NaN"),
        (panic_of(|| world.step(DT, 21_845)), "`sub_steps` is 21845, but must be from 1 to 1024"),
        (panic_of(|| world.body_mut(id).unwrap().apply_force([f32::NAN, 0.0])), "`force`"),
        (
            panic_of(|| world.body_mut(id).unwrap().set_transform(at(0.0, 0.0), Rotation::from_radians(f32::NAN))),
            "`rotation`",
        ),
        (panic_of(|| world.shape_mut(shape).unwrap().set_density(-1.0)), "`density`"),
        (panic_of(|| world.cast_ray_closest(at(f64::INFINITY, 0.0), Vec2::X, all())), "`origin`"),
    ];
    for (message, expected) in errors.map(|(error, expected)| (error.to_string(), expected)).into_iter().chain(panics) {
        assert!(message.contains(expected), "{message}");
    }
    assert_eq!(world.state_hash(), hash);
}

#[test]
fn forces_and_impulses_keep_their_lever_arm_far_out() {
    let site = if DOUBLE_PRECISION { at(1.0e8, -1.0e8) } else { at(0.0, 0.0) };
    let mut world = space();
    let [struck, pushed, blown] =
        [0.0, 100.0, 200.0].map(|x| world.add(BodyDef::dynamic().position(site + [x, 0.0]), square(0.5)));
    world.body_mut(struck).unwrap().apply_impulse_at([0.0, 1.0], site + [0.25, 0.0]);
    world.body_mut(pushed).unwrap().apply_force_at([0.0, 60.0], site + [100.25, 0.0]);
    world.explode(&Explosion::new(site + [198.75, 0.0], 1.0, 2.0));
    world.run(1);
    for id in [struck, pushed] {
        let body = world.body(id).unwrap();
        assert_near(body.angular_velocity(), 1.5, 1e-4);
        assert_near(body.velocity_at(body.center_of_mass() + [1.0, 0.0]).y, 2.5, 1e-4);
    }
    assert_near(world.body(blown).unwrap().linear_velocity().x, 2.0, 1e-4);
    assert_near(world.bounds(site).unwrap().upper.x, 200.5 + 2.0 / 60.0, 1e-3);
}

#[test]
fn a_force_moves_only_its_own_body_wherever_the_engine_keeps_it() {
    let mut world = space();
    let mut pushed = Vec::new();
    // The engine's arrays grow and move between the pushes. Each sleeper has a set of its own.
    for i in 0..300_u16 {
        let (def, moves) = match i % 5 {
            0 => (BodyDef::dynamic(), true),
            1 => (BodyDef::dynamic().awake(false), true),
            2 => (BodyDef::dynamic().enabled(false), false),
            3 => (BodyDef::kinematic(), false),
            _ => (BodyDef::fixed(), false),
        };
        let id = world.add(def.position(at(3.0 * f64::from(i), 0.0)), square(0.5));
        world.add(dynamic(3.0 * f64::from(i), 9.0).awake(false), square(0.5));
        world.body_mut(id).unwrap().apply_force([0.0, f32::from(i)]);
        pushed.push((id, f32::from(i), moves));
    }
    for &(id, force, moves) in &pushed {
        let before = (!moves).then(|| world.state_hash());
        world.body_mut(id).unwrap().apply_force([0.0, force]);
        assert!(before.is_none_or(|hash| hash == world.state_hash()), "a body that cannot move kept a force");
    }
    world.run(1);
    for (id, force, moves) in pushed {
        // It weighs 1 kg, and was pushed twice.
        let speed = if moves { 2.0 * force * DT } else { 0.0 };
        assert_near(world.body(id).unwrap().linear_velocity().y, speed.into(), 1e-4);
    }
}

#[test]
fn a_recording_holds_the_forces_on_awake_bodies() {
    let mut world = space();
    let id = world.add(BodyDef::dynamic(), square(0.5));
    world.start_recording().unwrap();
    world.body_mut(id).unwrap().apply_force([60.0, 0.0]);
    world.run(1);
    let mut replay = Replay::new(&world.stop_recording().unwrap()).unwrap();
    replay.step();
    assert_near(replay.world().body(id).unwrap().linear_velocity().x, 1.0, 1e-5);
}

#[test]
fn a_kinematic_target_is_reached_and_locks_hold() {
    let mut world = earth();
    let lift = world.add(BodyDef::kinematic(), square(0.5));
    let locked = world.add(dynamic(9.0, 0.0).angular_velocity(3.0), square(0.5));
    world.body_mut(locked).unwrap().set_motion_locks(MotionLocks { y: true, ..MotionLocks::ROTATION });
    world.body_mut(lift).unwrap().set_target_transform(WorldTransform::new(at(1.0, 2.0), Rotation::IDENTITY), DT);
    world.run(1);
    assert!(world.place(lift).distance(at(1.0, 2.0)) < 1e-5);
    assert_eq!(world.body(locked).unwrap().transform(), WorldTransform::new(at(9.0, 0.0), Rotation::IDENTITY));
}

#[test]
fn a_name_is_kept_whole_or_refused() {
    let mut world = space();
    assert!(world.create_body(&BodyDef::fixed().name("abcdefghié")).unwrap_err().to_string().contains("10 bytes"));
    let id = world.create_body(&BodyDef::fixed().name("abcdefghé")).unwrap();
    assert!(world.body_mut(id).unwrap().set_name("a\0b").is_err());
    assert_eq!(world.body(id).unwrap().name(), "abcdefghé");
}

#[test]
fn wind_wakes_a_sleeper_and_skips_a_disabled_body() {
    let mut world = space();
    let (sleeper, sail) = world.add_with(dynamic(0.0, 0.0).awake(false), ShapeDef::new(), square(0.5));
    let (disabled, stowed) = world.add_with(dynamic(5.0, 0.0).enabled(false), ShapeDef::new(), square(0.5));
    [sail, stowed].into_iter().for_each(|shape| world.shape_mut(shape).unwrap().apply_wind([10.0, 0.0], 1.0, 0.0));
    world.run(1);
    assert!(world.body(sleeper).unwrap().linear_velocity().x > 0.5);
    assert_eq!(world.place(disabled), at(5.0, 0.0));
}

#[test]
fn each_edge_of_a_chain_has_its_own_material_and_stays_an_edge() {
    let mut world = space();
    let ground = world.create_body(&BodyDef::fixed()).unwrap();
    let points: Vec<_> = (0..9).map(|i| Vec2::new(i as f32, 0.0)).collect();
    let mut materials = [Material::default(); 8];
    (materials[0].friction, materials[7].friction) = (0.1, 0.2);
    assert!(world.create_chain(ground, &ChainDef::open(&points).materials(&materials[1..])).is_err());
    let chain = world.create_chain(ground, &ChainDef::open(&points).materials(&materials)).unwrap();
    let edges = world.chain(chain).unwrap().segments();
    assert!(edges.iter().map(|&edge| world.shape(edge).unwrap().material()).eq(materials));
    assert_eq!(world.chain(chain).unwrap().points(), points);
    world.chain_mut(chain).unwrap().set_material(materials[7]);
    assert!(edges.iter().all(|&edge| world.shape(edge).unwrap().friction() == 0.2));

    assert!(world.shape_mut(edges[0]).unwrap().set_geometry(disc(1.0)).is_err());
    assert!(world.destroy_shape(edges[0]).is_err());
    world.destroy_chain(chain).unwrap();
    assert_eq!((world.counters().shapes, world.shapes().count()), (0, 0));
}

#[test]
fn queries_from_many_threads_agree() {
    let mut world = busy(30);
    world.run(60);
    let scan = || {
        (0..200)
            .map(|i| world.cast_ray_all(at(f64::from(i) * 0.1 - 10.0, 30.0), [0.0, -40.0], all()))
            .collect::<Vec<_>>()
    };
    std::thread::scope(|scope| {
        [(); 4].map(|()| scope.spawn(scan)).map(|thread| assert_eq!(thread.join().unwrap(), scan()))
    });
}
