//! Two ways to change one thing add up.

use crate::*;

#[test]
fn an_impulse_counts_beside_a_system_that_adds_to_velocity() {
    at_each_pace(weightless(), |app, rate, _| {
        let entity = spawn(app, (dynamic(), block(), Velocity::default()));
        app.add_systems(FixedUpdate, |mut velocity: Single<&mut Velocity>| velocity.linear.x += 1.0 / 64.0);
        run(app, rate / 2);
        physics(app).body_of_mut(entity).unwrap().apply_impulse([10.0, 0.0]);
        run(app, rate / 2);
        assert_near(velocity(app, entity).x, 1.0 + 10.0 / 4.0, 1e-4);
    });
}

#[test]
fn a_body_that_is_stopped_in_both_ways_stands_still() {
    let mut app = app_with(weightless());
    let entity = spawn(&mut app, (flying(5.0, 0.0), block(), Velocity::default()));
    run(&mut app, 3);
    physics(&mut app).body_of_mut(entity).unwrap().set_linear_velocity([0.0, 0.0]);
    insert(&mut app, entity, Velocity::default());
    app.update();
    assert_eq!(velocity(&mut app, entity), Vec2::ZERO);
}

#[test]
fn aiming_or_facing_left_leaves_the_drawn_motion_even() {
    let aims: [fn(f32) -> Quat; 2] = [|time| Quat::from_rotation_z(9.0 * time), |_| Quat::from_rotation_y(PI)];
    for aim in aims {
        at_each_pace(weightless(), |app, rate, speed| {
            let entity = spawn(app, (flying(5.0, 0.0), ball()));
            app.add_systems(Update, move |time: Res<Time>, mut it: Single<&mut Transform>| {
                it.rotation = aim(time.elapsed_secs())
            });
            run(app, 5);
            for _ in 0..rate {
                let before = get::<GlobalTransform>(app, entity).translation().x;
                app.update();
                let drawn = get::<GlobalTransform>(app, entity);
                assert_near(drawn.translation().x - before, 5.0 * speed / rate as f32, 1e-4);
                assert!(drawn.rotation().angle_between(aim(app.world().resource::<Time>().elapsed_secs())) < 2e-3);
            }
        });
    }
}

#[test]
fn what_a_system_adds_to_a_transform_adds_to_the_flight() {
    use bevy_ecs::schedule::ScheduleLabel;
    for (schedule, added) in [(Update.intern(), 1.0), (FixedUpdate.intern(), 1.0), (Update.intern(), -8.0)] {
        at_each_pace(weightless().pixels_per_meter(10.0), |app, rate, speed| {
            let def = BodyDef::dynamic().linear_velocity([5.0, 0.0]).angular_velocity(0.5);
            let entity = spawn(app, (RigidBody::new(def), ball()));
            app.add_systems(schedule, move |time: Res<Time>, mut it: Single<&mut Transform>| {
                it.translation.x += 10.0 * added * time.delta_secs();
                it.rotate_z(0.25 * time.delta_secs());
            });
            run(app, rate);
            assert_near(position(app, entity).x, 5.0 * speed + added, 1e-3);
            assert_near(physics(app).body_of(entity).unwrap().rotation().radians(), 0.5 * speed + 0.25, 1e-3);
        });
    }
}

#[test]
fn a_body_that_is_stopped_and_put_on_a_nearby_spot_is_exactly_there() {
    at_each_rate(weightless(), |app, rate| {
        let entity = spawn(app, (flying(5.0, 0.0), ball(), Velocity::default()));
        run(app, rate / 2 + 1);
        insert(app, entity, (at(2.25, 0.0), Velocity::default()));
        run(app, 5);
        assert_eq!(position(app, entity), Position::new(2.25, 0.0));
    });
}

#[test]
fn a_teleport_through_physics_counts_beside_a_nudge() {
    let mut app = app_with(weightless());
    let entity = spawn(&mut app, (dynamic(), ball()));
    app.update();
    physics(&mut app).body_of_mut(entity).unwrap().set_transform(Position::new(9.0, 0.0), box2d::Rotation::IDENTITY);
    transform(&mut app, entity).translation.x += 0.25;
    app.update();
    assert_eq!(position(&mut app, entity).x, 9.25);
}
