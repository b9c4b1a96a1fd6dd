//! The limits hold, and what lies within them works. These tests use up process-wide resources, so they take turns.
//! CI also runs those that are ignored for their size.

mod support;

use box2d::limits::*;
use box2d::*;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use support::*;

fn alone() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    TURN.lock().unwrap_or_else(PoisonError::into_inner)
}

#[test]
fn eight_threads_each_make_step_and_drop_a_thousand_worlds() {
    let _turn = alone();
    let work = || {
        for _ in 0..1000 {
            let mut world = earth();
            let ball = world.add(dynamic(0.0, 0.0), disc(0.5));
            world.run(1);
            assert!(world.place(ball).y < 0.0);
        }
    };
    std::thread::scope(|scope| (0..8).for_each(|_| drop(scope.spawn(work))));
}

#[test]
fn one_world_too_many_is_an_error_that_gives_the_limit() {
    let _turn = alone();
    let mut worlds: Vec<_> = (0..MAX_WORLDS).map(|_| space()).collect();
    assert_eq!(World::new(&WorldDef::new()).unwrap_err().to_string(), "too many worlds: the limit is 1024");
    worlds.pop();
    assert!(World::new(&WorldDef::new()).is_ok());
}

#[test]
fn levels_need_no_spare_world() {
    let _turn = alone();
    let map = r#"<map version="1.10" orientation="orthogonal" width="1" height="1" tilewidth="16" tileheight="16">
        <objectgroup id="1"><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></map>"#;
    let mut worlds: Vec<_> = (0..MAX_WORLDS).map(|_| space()).collect();
    let (world, def) = (&mut worlds[0], ShapeDef::new());
    let region = level::Region::new(&[Vec2::ZERO, Vec2::X, Vec2::Y]).unwrap();
    let terrain = level::Terrain::new(world, Position::ORIGIN, &def, &region).unwrap();
    level::Terrain::from_body(world, terrain.body(), &def).unwrap();
    level::load_map_bytes(world, map.as_bytes(), &level::MapDef::new(), |_| unreachable!()).unwrap();
}

#[test]
fn a_huge_capacity_is_refused_and_the_most_sub_steps_work() {
    let _turn = alone();
    let mut capacity = Capacity::default();
    capacity.moving_bodies = 23_000_000;
    assert!(matches!(World::new(&WorldDef::new().capacity(capacity)), Err(Error::TooMany { limit: MAX_BODIES, .. })));
    let mut world = busy(20);
    world.step(DT, MAX_SUB_STEPS);
    assert_eq!(world.events().moves().len(), 21);
}

#[test]
#[ignore = "needs gigabytes"]
fn large_blocks_a_million_bodies_all_fall() {
    let _turn = alone();
    let mut world = earth();
    for i in 0..1_000_000u32 {
        // Scattered, which keeps the search tree shallow while it is built.
        let cell = i.wrapping_mul(7919) % (1 << 20);
        world.add(dynamic(f64::from(cell % 1024) * 2.0, f64::from(cell / 1024) * 2.0), disc(0.5));
    }
    world.step(DT, 1);
    assert_eq!(world.bodies().filter(|body| body.linear_velocity().y < 0.0).count(), 1_000_000);
}

#[test]
#[ignore = "needs gigabytes"]
fn one_body_shape_or_joint_too_many_is_an_error() {
    let _turn = alone();
    let too_many = |error: Error| matches!(error, Error::TooMany { .. });
    let (mut world, off) = (space(), BodyDef::fixed().enabled(false));
    let bodies: Vec<_> = (0..MAX_BODIES).map(|_| world.create_body(&off).unwrap()).collect();
    assert!(too_many(world.create_body(&off).unwrap_err()));
    world.destroy_body(bodies[MAX_BODIES - 1]).unwrap();
    assert!(world.create_body(&off).is_ok_and(|last| world.body(last).is_ok()));

    let (shape, ball) = (ShapeDef::new(), disc(1.0));
    (0..MAX_SHAPES - 1).for_each(|_| _ = world.create_shape(bodies[0], &shape, ball).unwrap());
    assert!(too_many(world.create_chain(bodies[0], &ChainDef::open(&[Vec2::ZERO, Vec2::X, Vec2::Y])).unwrap_err()));
    world.create_shape(bodies[0], &shape, ball).unwrap();
    assert!(too_many(world.create_shape(bodies[0], &shape, ball).unwrap_err()));

    let joint = FilterJointDef::new(bodies[1], bodies[2]);
    (0..MAX_JOINTS).for_each(|_| _ = world.create_joint(&joint).unwrap());
    assert!(too_many(world.create_joint(&joint).unwrap_err()));
}

#[test]
#[ignore = "needs gigabytes"]
fn contact_limit_holds_for_a_heap_on_one_spot() {
    let _turn = alone();
    let mut world = space();
    (0..5000).for_each(|_| _ = world.add(dynamic(0.0, 0.0).awake(false), disc(0.5)));
    world.run(1);
    assert_eq!(world.counters().contacts, MAX_CONTACTS);
}

#[test]
fn log_once_for_any_number_of_overlaps() {
    static LINES: AtomicUsize = AtomicUsize::new(0);
    unsafe extern "C" fn count(_: *const std::ffi::c_char) {
        LINES.fetch_add(1, Relaxed);
    }
    let _turn = alone();
    let mut world = space();
    // SAFETY: no other thread is in the engine.
    unsafe { sys::b2SetLogFcn(Some(count)) };
    (0..400).for_each(|_| _ = world.add(dynamic(0.0, 0.0), square(0.25)));
    world.step(0.0, 1);
    assert!(LINES.load(Relaxed) <= 1);
}

#[test]
#[ignore = "needs gigabytes"]
fn large_arrays_hold_over_two_gigabytes_of_sensor_events() {
    const SENSORS: i32 = 8200;
    let _turn = alone();
    let mut world = space();
    (0..SENSORS).for_each(|_| _ = world.add_with(fixed(0.0, 0.0), ShapeDef::new().sensor(true), disc(0.5)));
    // SAFETY: the world is alive, and is only dropped afterwards. Its own step would spend long on dropping these.
    let events = unsafe {
        sys::b2World_Step(world.raw(), DT, 1);
        sys::b2World_GetSensorEvents(world.raw())
    };
    assert_eq!(events.beginCount, SENSORS * (SENSORS - 1));
}

#[test]
#[ignore = "needs gigabytes"]
fn a_recording_past_its_limit_ends_and_keeps_its_good_ticks() {
    let _turn = alone();
    let mut world = earth();
    let ground = world.create_body(&BodyDef::fixed()).unwrap();
    world.add(dynamic(0.0, 0.0), disc(0.5));
    world.start_recording().unwrap();
    world.run(1000);
    let (hash, snapshot) = (world.state_hash(), world.snapshot());
    let mut body = world.body_mut(ground).unwrap();
    (0..30_000_000).for_each(|_| body.apply_force_at(Vec2::X, Position::ORIGIN));
    world.run(10);

    assert!(!world.is_recording());
    world.restore(&snapshot).unwrap();
    world.set_callbacks(Callbacks::new().filter(|_| true)).unwrap();
    assert!(world.start_recording().unwrap_err().to_string().contains("cut short"));
    let file = world.stop_recording().unwrap().to_bytes();
    let recording = Recording::parse(&file).unwrap();
    assert_eq!((recording.tick_count(), recording.is_cut_short()), (1000, true));
    let mut replay = Replay::new(&recording).unwrap();
    replay.seek(1000);
    assert_eq!((replay.diverged_at(), replay.world().state_hash()), (None, hash));

    world.start_recording().unwrap();
    world.run(1);
    assert!(!world.stop_recording().unwrap().is_cut_short());
}

/// The engine's threads take their stack size from the shell's limit, and no system grants one of 100 TB.
#[test]
#[cfg(all(target_os = "linux", target_pointer_width = "64"))]
fn refused_thread_leaves_its_work_to_the_others() {
    let _turn = alone();
    if std::env::var_os("BOX2D_TEST_NO_THREADS").is_none() {
        let script = "ulimit -s 100000000000 && BOX2D_TEST_NO_THREADS=1 exec \"$0\" refused_thread";
        let child =
            std::process::Command::new("sh").args(["-c", script]).arg(std::env::current_exe().unwrap()).output();
        return assert!(child.as_ref().is_ok_and(|child| child.status.success()), "{child:?}");
    }
    let hashes = [1, 4].map(|workers| {
        let mut world = busy(100);
        world.set_workers(workers);
        world.run(30);
        world.state_hash()
    });
    assert_eq!(hashes[0], hashes[1]);
}
