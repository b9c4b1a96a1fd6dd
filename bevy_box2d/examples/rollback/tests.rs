use super::*;

fn sync_session(distance: usize) -> Session<Config> {
    let session = SessionBuilder::<Config>::new().with_input_delay(INPUT_DELAY).with_check_distance(distance);
    Session::SyncTest(session.start_synctest_session().unwrap())
}

fn sync_test(distance: usize, seed: u64) -> App {
    let mut app = new_app(sync_session(distance), seed);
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

#[test]
fn a_second_match_is_the_same_as_a_first() {
    // Each match has a crate that is made by hand.
    let add_crate = |app: &mut App| {
        let def = BodyDef::dynamic().position(Position::new(2.0, 3.0));
        app.world_mut()
            .resource_mut::<Physics>()
            .spawn(&def, &ShapeDef::new(), box2d::Circle::new(0.3).unwrap())
            .unwrap()
    };
    let mut veteran = sync_test(2, 5);
    let by_hand = add_crate(&mut veteran);
    (0..100).for_each(|_| veteran.update());
    let world = veteran.world_mut();
    world.remove_resource::<Session<Config>>();
    world.resource_mut::<Physics>().destroy_body(by_hand).unwrap();
    let marked: Vec<_> = world.query_filtered::<Entity, With<Rollback>>().iter(world).collect();
    marked.into_iter().for_each(|entity| _ = world.try_despawn(entity));
    (0..3).for_each(|_| veteran.update());

    // The floor has stayed.
    let mut fresh = sync_test(2, 5);
    veteran.world_mut().run_system_cached::<(), _, _>(game::spawn_movers).unwrap();
    veteran.insert_resource(Log::default()).insert_resource(sync_session(2));
    let [veteran, fresh] = [&mut veteran, &mut fresh].map(|app| {
        add_crate(app);
        while app.world().resource::<RollbackFrameCount>().0 < 100 {
            app.update();
        }
        (app.world().resource::<Log>().frames.clone(), app.world().resource::<Checksum>().0)
    });
    veteran.0.iter().zip(&fresh.0).for_each(|(veteran, fresh)| assert_eq!(veteran, fresh));
    assert_eq!(veteran.1, fresh.1);
}

#[test]
#[should_panic = "needs it to have `Rollback`"]
fn a_wall_without_the_marker_that_comes_between_frames_is_reported() {
    let mut app = sync_test(2, 1);
    (0..20).for_each(|_| app.update());
    app.world_mut().spawn((RigidBody::default(), Collider::default()));
    (0..5).for_each(|_| app.update());
}

#[test]
fn a_floor_without_the_marker_that_goes_is_reported_once_and_leaves_no_ghost() {
    static ERRORS: std::sync::Mutex<Vec<String>> = std::sync::Mutex::new(Vec::new());
    let mut app = sync_test(2, 1);
    (0..20).for_each(|_| app.update());
    app.insert_resource(bevy_ecs::error::FallbackErrorHandler(|error, _| {
        ERRORS.lock().unwrap().push(error.to_string())
    }));
    let under = |app: &App| app.world().resource::<Physics>().parts_at(Position::new(50.0, -0.5), QueryFilter::new());
    let floor = under(&app)[0].body;
    app.world_mut().despawn(floor);
    // The frames that are played again now have no floor, so they no longer match their checksums.
    app.update();
    let errors = ERRORS.lock().unwrap();
    assert!(errors.len() == 1 && errors[0].contains(&format!("of {floor} ")), "{errors:?}");
    assert_eq!(under(&app), []);
}

#[test]
fn a_body_survives_the_rewind_of_a_younger_parent() {
    let adopt = |frame: Res<RollbackFrameCount>, labels: Query<(Entity, &Label)>, mut commands: Commands| {
        for (entity, _) in labels.iter().filter(|(_, label)| frame.0 == 20 && label.0 == -12) {
            commands.spawn((Rollback, bevy_transform::components::Transform::IDENTITY)).add_child(entity);
        }
    };
    let [rewound, straight] = [4, 0].map(|distance| {
        let mut app = sync_test(distance, 1);
        app.add_systems(GgrsSchedule, adopt.after(game::pop));
        finish(app)
    });
    assert_same(&rewound, &straight);
}

#[test]
fn every_step_is_as_long_as_that_of_a_server_without_bevy() -> Result {
    for rate in [60, 144] {
        // A body that starts each step at rest gains a speed that tells the step's length.
        let def = BodyDef::dynamic();
        let mut server = box2d::World::new(&WorldDef::new())?;
        let theirs = server.create_body(&def)?;
        server.create_shape(theirs, &ShapeDef::new(), box2d::Circle::new(0.5)?)?;
        server.step(1.0 / rate as f32, 4);
        let expected = server.body(theirs)?.linear_velocity();

        let mut app = sync_test(2, 1);
        let ours = app
            .world_mut()
            .spawn((Rollback, RigidBody::new(def).at(Position::new(0.0, 90.0)), Collider::circle(0.5)))
            .id();
        let check = move |mut physics: ResMut<Physics>| {
            let mut body = physics.body_of_mut(ours).unwrap();
            assert_eq!(body.linear_velocity(), expected);
            body.set_linear_velocity([0.0, 0.0]);
        };
        app.insert_resource(RollbackFrameRate(rate)).add_systems(GgrsSchedule, check.after(game::pop));
        (0..20).for_each(|_| app.update());
        assert!(app.world().resource::<Physics>().tick() > 10);
    }
    Ok(())
}

#[derive(Resource, Default)]
struct Score(u32);

/// An app with only the plugins, and a system in no order with the step.
fn with_unordered<M>(system: impl IntoScheduleConfigs<bevy_ecs::system::ScheduleSystem, M>) -> App {
    let mut app = App::new();
    app.add_plugins((TimePlugin, GgrsPlugin::<Config>::default(), Box2dPlugin::default().rollback()));
    app.init_resource::<Score>().add_systems(GgrsSchedule, system).world_mut().run_schedule(GgrsSchedule);
    app
}

#[test]
fn a_system_that_leaves_physics_alone_needs_no_order() {
    assert_eq!(with_unordered(|mut score: ResMut<Score>| score.0 += 1).world().resource::<Score>().0, 1);
}

#[test]
#[should_panic = "conflicting data access"]
fn a_system_that_reads_what_the_step_writes_needs_one() {
    _ = with_unordered(|_: Query<&Velocity>| {});
}
