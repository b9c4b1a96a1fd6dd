use crate::*;

fn moving(def: BodyDef) -> (RigidBody, Collider) {
    (RigidBody::new(def), ball())
}

#[test]
fn transforms_move_evenly_between_steps() {
    let mut app = app_with(weightless().pixels_per_meter(100.0));
    let start = Transform::from_xyz(0.0, 0.0, 7.0).with_scale(Vec3::splat(2.0));
    let entity = spawn(&mut app, (moving(BodyDef::dynamic().linear_velocity([64.0, 0.0])), start));
    app.update();
    app.insert_resource(TimeUpdateStrategy::ManualDuration(STEP / 4));
    for quarter in 1..=12 {
        app.update();
        let drawn = app.world().get::<GlobalTransform>(entity).unwrap().compute_transform();
        assert!(drawn.translation.abs_diff_eq(Vec3::new(25.0 * quarter as f32, 0.0, 7.0), 1e-3), "{drawn:?}");
        assert_eq!(drawn.scale, start.scale);
    }
}

#[test]
fn the_origin_moves_transforms_and_keeps_them_exact_far_out() {
    let far = if box2d::DOUBLE_PRECISION { 1.0e8 } else { 1.0e4 };
    let mut app = app_with(Box2dPlugin::default().pixels_per_meter(64.0).origin(Position::new(far, 0.0)));
    let near = spawn(&mut app, (fixed(), at(1.0, 0.0)));
    let other_side = spawn(&mut app, fixed().at(Position::new(0.25 - far, 0.0)));
    app.update();
    assert_eq!(position(&mut app, near).x, far + 1.0 / 64.0);
    assert_eq!(transform(&mut app, near).translation.x, 1.0);

    app.add_systems(Update, move |mut physics: ResMut<Physics>| physics.set_origin(Position::new(-far, 1.0)));
    app.update();
    assert_eq!(app.world().get::<GlobalTransform>(other_side).unwrap().translation(), Vec3::new(16.0, -64.0, 0.0));
    app.update();
    assert_eq!(position(&mut app, near).x, far + 1.0 / 64.0);
}

#[test]
fn changing_a_transform_teleports_only_what_changed() {
    let mut app = app_with(weightless());
    let entity = spawn(&mut app, moving(BodyDef::dynamic().linear_velocity([64.0, 0.0])));
    run(&mut app, 3);
    transform(&mut app, entity).rotation = Quat::from_rotation_z(1.0);
    app.update();
    assert_eq!(position(&mut app, entity), Position::new(4.0, 0.0));
    assert!(transform(&mut app, entity).rotation.abs_diff_eq(Quat::from_rotation_z(1.0), 1e-5));
    transform(&mut app, entity).translation = Vec3::new(50.0, 5.0, 0.0);
    app.update();
    assert_eq!(position(&mut app, entity), Position::new(51.0, 5.0));
    assert_eq!(transform(&mut app, entity).translation, Vec3::new(50.0, 5.0, 0.0));
}

#[test]
fn a_sleeping_body_leaves_its_transform_unchanged_and_wakes_when_moved() {
    let mut app = app();
    spawn(&mut app, (fixed(), slab()));
    let entity = spawn(&mut app, (dynamic(), ball(), at(0.0, 1.0)));
    run(&mut app, 64);
    let written = transform(&mut app, entity).last_changed();
    run(&mut app, 3);
    assert_eq!(transform(&mut app, entity).last_changed(), written);
    transform(&mut app, entity).translation.y = 5.0;
    app.update();
    assert!(position(&mut app, entity).y < 5.0);
}

#[test]
fn moving_a_floor_away_wakes_what_slept_on_it() {
    let mut app = app();
    let floor = spawn(&mut app, (fixed(), slab()));
    let entity = spawn(&mut app, (dynamic(), ball(), at(0.0, 1.0)));
    run(&mut app, 64);
    transform(&mut app, floor).translation.x = 100.0;
    run(&mut app, 32);
    assert!(position(&mut app, entity).y < 0.5);
}

#[test]
fn nested_bodies_are_drawn_where_they_are() {
    let mut app = app_with(weightless());
    let turned = at(10.0, 0.0).with_rotation(Quat::from_rotation_z(FRAC_PI_2)).with_scale(Vec3::splat(2.0));
    let inner = spawn(&mut app, (dynamic(), at(1.0, 0.0)));
    let root = spawn(&mut app, turned);
    let spinning = BodyDef::kinematic().angular_velocity(3.0).linear_velocity([1.0, 2.0]);
    let outer = spawn(&mut app, (RigidBody::new(spinning), at(1.0, 0.0), ChildOf(root)));
    app.world_mut().entity_mut(inner).insert(ChildOf(outer));
    for _ in 0..20 {
        app.update();
        transform(&mut app, root).translation.x += 1.0;
        assert!(position(&mut app, inner).distance(Position::new(10.0, 4.0)) < 1e-5);
        let drawn = app.world().get::<GlobalTransform>(inner).unwrap();
        assert!(drawn.translation().abs_diff_eq(Vec3::new(10.0, 4.0, 0.0), 1e-4), "{drawn:?}");
        assert!(drawn.right().abs_diff_eq(Vec3::Y, 1e-4));
    }
}

#[test]
fn steering_a_falling_body_by_its_transform_does_not_slow_its_fall() {
    for turned in [false, true] {
        at_each_rate(Box2dPlugin::default(), |app, rate| {
            let entity = spawn(app, (dynamic(), ball()));
            if turned {
                let parent = spawn(app, Transform::from_rotation(Quat::from_rotation_z(FRAC_PI_2)));
                insert(app, entity, ChildOf(parent));
            }
            let way = if turned { Vec3::NEG_Y } else { Vec3::X };
            app.add_systems(Update, move |mut body: Single<&mut Transform, With<RigidBody>>| {
                body.translation += way / rate as f32
            });
            run(app, 2 * rate);
            let end = position(app, entity);
            assert!((end.y + 20.0).abs() < 0.1 && (end.x - 2.0).abs() < 0.01, "{end:?}");
        });
    }
}

#[test]
fn a_body_at_rest_is_redrawn_however_the_game_moves_it() -> Result {
    let mut app = app();
    let entity = spawn(&mut app, (fixed(), ball()));
    run(&mut app, 3);
    let (id, before) = (physics(&mut app).body_of(entity).unwrap().id(), physics(&mut app).snapshot());
    let upright = box2d::Rotation::IDENTITY;
    physics(&mut app).body_of_mut(entity).unwrap().set_transform(Position::new(1.0, 0.0), upright);
    app.update();
    assert_eq!(transform(&mut app, entity).translation.x, 1.0);
    physics(&mut app).body_mut(id)?.set_transform(Position::new(2.0, 0.0), upright);
    physics(&mut app).body_of_mut(Entity::PLACEHOLDER);
    app.update();
    assert_eq!(transform(&mut app, entity).translation.x, 2.0);
    physics(&mut app).restore(&before)?;
    app.update();
    assert_eq!(transform(&mut app, entity).translation.x, 0.0);
    Ok(())
}

#[test]
fn a_body_that_stops_is_drawn_where_it_stopped() {
    at_each_rate(Box2dPlugin::default(), |app, rate| {
        spawn(app, (fixed(), slab()));
        let lands = spawn(app, (dynamic(), ball(), at(-3.0, 2.0)));
        let frozen = spawn(app, (dynamic(), ball(), at(3.0, 50.0), Velocity::default()));
        run(app, rate / 2);
        physics(app).body_of_mut(frozen).unwrap().set_awake(false);
        run(app, 2 * rate);
        for entity in [lands, frozen] {
            assert_eq!(get::<Transform>(app, entity).translation.y, position(app, entity).y as f32);
        }
        assert_eq!(get::<Velocity>(app, frozen), Velocity::default());
    });
}

#[test]
fn every_angle_is_drawn_also_when_flipped_or_under_a_mirror() {
    let mut app = app_with(weightless());
    let spinner = || RigidBody::new(BodyDef::kinematic().angular_velocity(7.0));
    let mirror = spawn(&mut app, Transform::from_scale(Vec3::new(-1.0, 1.0, 1.0)));
    let plain = spawn(&mut app, spinner());
    let flipped = spawn(&mut app, (spinner(), Transform::from_rotation(Quat::from_rotation_y(2.0 * FRAC_PI_2))));
    let mirrored = spawn(&mut app, (spinner(), ChildOf(mirror)));
    app.update();
    for _ in 0..70 {
        let up = Vec2::from(physics(&mut app).body_of(plain).unwrap().rotation().y_axis());
        app.update();
        for (entity, right) in [(plain, -up.perp()), (flipped, up.perp()), (mirrored, up.perp())] {
            let drawn = get::<GlobalTransform>(&app, entity).affine().matrix3;
            assert!(drawn.y_axis.truncate().abs_diff_eq(up, 1e-5) && drawn.x_axis.truncate().abs_diff_eq(right, 1e-5));
        }
    }
}

#[test]
fn a_sparse_disabling_component_hides_no_teleport() {
    #[derive(Component)]
    #[component(storage = "SparseSet")]
    struct Hidden;
    let mut app = App::new();
    app.register_disabling_component::<Hidden>();
    app.add_plugins((TimePlugin, weightless()));
    let entity = spawn(&mut app, fixed());
    app.update();
    transform(&mut app, entity).translation.x = 3.0;
    app.update();
    assert_eq!(position(&mut app, entity).x, 3.0);
}

#[test]
fn a_transform_that_comes_with_a_new_parent_counts_whole() {
    at_each_rate(weightless(), |app, _| {
        let hand = spawn(app, at(5.0, 5.0).with_rotation(Quat::from_rotation_z(FRAC_PI_2)));
        let entity = spawn(app, (dynamic(), ball(), at(3.0, 0.0)));
        run(app, 5);
        // Its y and its rotation are the same numbers as before.
        insert(app, entity, (ChildOf(hand), at(1.0, 0.0)));
        run(app, 5);
        let pose = physics(app).body_of(entity).unwrap().transform();
        assert!((pose.position - Position::new(5.0, 6.0)).length() < 1e-5, "{pose:?}");
        assert!((pose.rotation.radians() - FRAC_PI_2).abs() < 1e-3);
    });
}
