use super::*;

fn sync_test(distance: usize, seed: u64) -> App {
    let session = SessionBuilder::<Config>::new().with_input_delay(INPUT_DELAY).with_check_distance(distance);
    let mut app = new_app(Session::SyncTest(session.start_synctest_session().unwrap()), seed);
    app.add_observer(|mismatch: On<SyncTestMismatch>| panic!("out of sync in {:?}", mismatch.mismatched_frames));
    app
}

fn finish(mut app: App) -> Log {
    (0..FRAMES + 10).for_each(|_| app.update());
    take_log(app)
}

#[track_caller]
fn assert_same(found: &Log, expected: &Log) {
    assert_eq!(found.frames.len(), FRAMES as usize);
    found.frames.iter().zip(&expected.frames).for_each(|(found, expected)| assert_eq!(found, expected));
}

#[test]
fn peers_that_rewind_see_what_a_game_that_never_does_sees() -> Result {
    for seed in 1..=3 {
        let straight = finish(sync_test(0, seed));
        for kind in ["began", "ended", "entered", "exited"] {
            assert!(straight.frames.values().flat_map(|(_, events)| events).any(|event| event.starts_with(kind)));
        }
        for peer in play(seed)? {
            assert!(peer.plays > straight.plays + 100);
            assert_same(&peer, &straight);
        }
    }
    Ok(())
}

#[test]
fn the_sync_test_of_bevy_ggrs_passes() {
    let rewound = finish(sync_test(7, 4));
    assert!(rewound.plays > 7 * FRAMES as usize);
    assert_same(&rewound, &finish(sync_test(0, 4)));
}

#[test]
#[should_panic = "out of sync"]
fn the_sync_test_sees_physics_that_differs_after_a_rewind() {
    let mut app = sync_test(3, 1);
    let nudge = |log: Res<Log>, mut physics: ResMut<Physics>| physics.set_gravity([0.0, -(log.plays as f32)]);
    app.add_systems(GgrsSchedule, nudge.after(game::pop));
    finish(app);
}

#[test]
#[should_panic = "needs it to have `Rollback`"]
fn a_moving_body_without_the_marker_is_reported() {
    let mut app = sync_test(2, 1);
    app.world_mut().spawn(RigidBody::new(BodyDef::dynamic()));
    finish(app);
}
