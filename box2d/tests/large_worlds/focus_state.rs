//! The focus is part of the world's state.

use crate::{replayed, support::*, through_bytes, through_json};
use box2d::*;

const FOCUS: Position = Position::new(5.0e4, -3.0e4);

fn hashes(world: &mut World, ticks: usize) -> Vec<u64> {
    let play = |_| {
        play(world);
        world.state_hash()
    };
    (0..ticks).map(play).collect()
}

#[test]
fn setting_the_focus_to_where_it_is_changes_no_bit() {
    for (focus, again) in [(Position::ORIGIN, at(-0.0, 0.0)), (FOCUS, FOCUS)] {
        let [mut left_alone, mut world] = [busy(30), busy(30)];
        left_alone.set_focus(focus);
        world.set_focus(focus);
        for _ in 0..40 {
            world.set_focus(again);
            assert_eq!(hashes(&mut world, 1), hashes(&mut left_alone, 1));
        }
        assert!(world.snapshot().to_bytes() == left_alone.snapshot().to_bytes());
    }
}

#[test]
fn moving_the_focus_moves_and_wakes_nothing() {
    let mut world = earth();
    world.floor();
    let sleeper = world.add(dynamic(0.0, 0.5), square(0.5));
    world.run(60);
    let (place, hash) = (world.place(sleeper), world.state_hash());
    world.set_focus(FOCUS);
    assert_ne!(world.state_hash(), hash);
    world.run(1);
    assert_eq!((world.place(sleeper), world.awake_body_count()), (place, 0));
}

#[test]
fn a_restore_brings_back_the_focus_in_either_direction() {
    let mut world = busy(30);
    let runs = [Position::ORIGIN, FOCUS, at(1.0, 2.0)].map(|focus| {
        world.set_focus(focus);
        (focus, world.snapshot(), hashes(&mut world, 30))
    });
    for (focus, snapshot, expected) in [1, 0, 2, 1].map(|run| &runs[run]) {
        world.restore(snapshot).unwrap();
        for world in [&mut through_bytes(&world), &mut world] {
            assert_eq!((world.focus(), &hashes(world, 30)), (*focus, expected));
        }
    }
}

#[test]
fn a_replay_moves_the_focus_when_the_game_did() {
    let mut world = busy(30);
    world.set_focus(at(100.0, 0.0));
    world.start_recording().unwrap();
    hashes(&mut world, 20);
    world.set_focus(FOCUS);
    hashes(&mut world, 20);
    let mut replay = replayed(&mut world);
    assert_eq!((replay.world().focus(), replay.world().state_hash()), (FOCUS, world.state_hash()));
    replay.seek(10);
    assert_eq!(replay.world().focus(), at(100.0, 0.0));
}

#[test]
fn a_scene_gives_its_focus_only_to_a_new_world() {
    let (mut world, mut other) = (busy(3), earth());
    world.set_focus(FOCUS);
    let scene = through_json(&world.to_scene());
    assert_eq!(World::from_scene(&scene).unwrap().0.focus(), FOCUS);
    other.add_scene(&scene).unwrap();
    assert_eq!(other.focus(), Position::ORIGIN);
}

#[test]
fn a_focus_where_no_body_could_be_is_refused() {
    let mut world = busy(3);
    let hash = world.state_hash();
    for bad in [at(f64::NAN, 0.0), at(0.0, f64::INFINITY), at(-2.0 * limits::MAX_POSITION, 0.0)] {
        assert!(panic_of(|| world.set_focus(bad)).contains("`focus`"));
        assert_eq!(world.state_hash(), hash);
    }
    let mut json = serde_json::to_value(world.to_scene()).unwrap();
    json["settings"]["focus"] = serde_json::to_value(at(1e12, 0.0)).unwrap();
    let fault = World::from_scene(&serde_json::from_value(json).unwrap()).unwrap_err();
    assert!(fault.to_string().contains("`focus`"), "{fault}");
}
