//! Recording a run and playing it back.

use crate::support::*;
use box2d::*;

/// A recording that starts in mid-run, with the hash and events after each of its ticks.
fn record(world: &mut World, ticks: usize) -> (Recording, Vec<(u64, String)>) {
    world.run(10);
    world.start_recording().unwrap();
    let tick = |i| {
        let ball = world.bodies().find(|body| body.tag() == 3).unwrap().id();
        match i {
            20 => world.body_mut(ball).unwrap().set_transform(at(4.0, 3.6), Rotation::IDENTITY),
            30 => world.body_mut(ball).unwrap().set_name("ball").unwrap(),
            40 => _ = world.add_gravity_field(GravityField::constant(ball, 3.0)),
            50 => _ = world.create_chain(ball, &ChainDef::closed(&[Vec2::ZERO, Vec2::X, Vec2::Y])),
            _ => _ = world.cast_ray_closest(at(0.0, 9.0), [0.0, -20.0], all()),
        }
        play(world);
        (world.state_hash(), format!("{:?}", world.events()))
    };
    let seen = (0..ticks).map(tick).collect();
    (world.stop_recording().unwrap(), seen)
}

#[test]
fn a_replay_steps_and_seeks_through_the_same_states_and_events() {
    let (recording, seen) = record(&mut busy(12), 100);
    // SAFETY: the bytes were just written.
    let mut replay = Replay::new(&unsafe { Recording::from_bytes(&recording.to_bytes()) }.unwrap()).unwrap();
    replay.set_workers(2);
    let now = |replay: &Replay| (replay.world().state_hash(), format!("{:?}", replay.world().events()));
    for expected in &seen {
        assert!(replay.step());
        assert_eq!(&now(&replay), expected);
    }
    assert!(!replay.step());
    for tick in [54, 1, 99, 22, 23, u64::MAX] {
        replay.seek(tick);
        assert_eq!((replay.ticks_played(), &now(&replay)), (tick.min(100), &seen[tick.min(100) as usize - 1]));
    }
    replay.seek(0);
    assert_eq!((replay.world().tick(), replay.diverged_at()), (10, None));
}

#[test]
fn the_first_tick_that_diverges_is_reported_and_ends_the_playing() {
    let friction = |value: f32| Callbacks::new().friction(move |_| value);
    let mut world = earth();
    world.set_callbacks(friction(0.5)).unwrap();
    world.floor();
    world.start_recording().unwrap();
    world.run(9);
    world.add(dynamic(0.0, 0.5).linear_velocity([2.0, 0.0]), square(0.5));
    world.run(30);
    let recording = world.stop_recording().unwrap();
    assert!(Replay::new(&recording).unwrap_err().to_string().contains("callbacks"));
    for (value, end, diverged_at) in [(0.5, 39, None), (0.4, 10, Some(10))] {
        let mut replay = Replay::with_callbacks(&recording, friction(value)).unwrap();
        replay.seek(39);
        assert_eq!((replay.ticks_played(), replay.diverged_at(), replay.step()), (end, diverged_at, false));
    }

    let mut replay = Replay::with_callbacks(&recording, Callbacks::new().friction(|_| panic!("mine"))).unwrap();
    assert_eq!(panic_of(|| replay.seek(39)), "mine");
    assert!(!replay.step());
}

#[test]
fn what_a_replay_could_not_follow_is_refused() {
    let mut world = busy(3);
    let snapshot = world.snapshot();
    assert!(world.stop_recording().is_err());
    world.start_recording().unwrap();
    assert!(world.restore(&snapshot).unwrap_err().to_string().contains("being recorded"));
    assert!(world.set_callbacks(Callbacks::new()).is_err() && world.start_recording().is_err());
    play(&mut world);
    assert_eq!(world.stop_recording().unwrap().tick_count(), 1);
    world.restore(&snapshot).unwrap();
    world.start_recording().unwrap(); // and is dropped while recording
}

#[test]
fn queries_add_nothing_to_a_recording() {
    let size = |rays| {
        let mut world = busy(3);
        world.start_recording().unwrap();
        (0..rays).for_each(|_| drop(world.cast_ray_all(at(0.0, 9.0), [0.0, -20.0], all())));
        world.run(1);
        world.stop_recording().unwrap().to_bytes().len()
    };
    assert_eq!(size(0), size(100));
}
