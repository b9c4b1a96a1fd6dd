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
    let mut replay = Replay::new(&Recording::parse(&recording.to_bytes()).unwrap()).unwrap();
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

#[test]
fn a_growing_file_plays_as_far_as_it_is_whole() -> Result<(), Box<dyn std::error::Error>> {
    let (mut world, mut file, mut ends) = (busy(4), Vec::new(), Vec::new());
    world.start_recording()?;
    for ticks in [0, 3, 0, 1, 5] {
        (0..ticks).for_each(|_| play(&mut world));
        world.write_recording(&mut file)?;
        ends.push((file.len(), world.tick(), world.state_hash()));
    }
    assert_eq!(Recording::parse(&file)?.to_bytes(), world.stop_recording()?.to_bytes());
    assert_eq!(Recording::parse(&file[..ends[0].0 - 1]).unwrap_err(), FileError::Truncated.into());
    for length in (ends[0].0..file.len()).step_by(37).chain(ends.iter().map(|end| end.0)) {
        let &(end, tick, hash) = ends.iter().rfind(|end| end.0 <= length).unwrap();
        // After a loss of power, a file may end in zeros.
        for zeros in [0, 100] {
            let recording = Recording::parse(&[&file[..length], &vec![0; zeros]].concat())?;
            let mut replay = Replay::new(&recording)?;
            replay.seek(u64::MAX);
            assert_eq!((replay.world().tick(), replay.world().state_hash()), (tick, hash));
            assert_eq!(recording.is_cut_short(), length + zeros > end);
        }
    }
    Ok(())
}

#[test]
fn a_call_that_was_refused_does_no_harm_to_the_replay() -> Result<()> {
    let mut world = earth();
    let ball = world.add(dynamic(0.0, 0.0), disc(0.5));
    world.start_recording()?;
    assert!(panic_of(|| world.body_mut(ball).unwrap().set_linear_damping(-1.0)).contains("damping"));
    assert!(world.create_body(&dynamic(f64::NAN, 0.0)).is_err());
    world.body_mut(ball)?.apply_impulse([1.0, 0.0]);
    world.run(2);
    let mut replay = Replay::new(&Recording::parse(&world.stop_recording()?.to_bytes())?)?;
    replay.seek(2);
    assert_eq!((replay.diverged_at(), replay.world().state_hash()), (None, world.state_hash()));
    Ok(())
}
