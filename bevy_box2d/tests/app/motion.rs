use crate::*;

#[test]
fn velocity_shows_the_body_and_sets_what_is_changed() {
    at_each_rate(Box2dPlugin::default().pixels_per_meter(50.0), |app, rate| {
        let thrown = RigidBody::new(BodyDef::dynamic().linear_velocity([1.0, 0.0]));
        let entity = spawn(app, (thrown, block(), Velocity { angular: 2.0, ..Default::default() }));
        run(app, rate);
        let shown = get::<Velocity>(app, entity);
        assert!(shown.linear.abs_diff_eq(Vec2::new(1.0, -10.0), 1e-3) && shown.angular == 2.0, "{shown:?}");

        physics(app).body_of_mut(entity).unwrap().apply_impulse([0.0, 40.0]);
        app.world_mut().get_mut::<Velocity>(entity).unwrap().linear.x = -3.0;
        run(app, rate);
        assert!(get::<Velocity>(app, entity).linear.abs_diff_eq(Vec2::new(-3.0, -10.0), 1e-3));
    });
}

#[test]
fn inserting_a_velocity_of_zero_stops_a_body() {
    let mut app = app_with(weightless());
    let entity = spawn(&mut app, (dynamic(), block(), Velocity::default()));
    app.update();
    app.world_mut().entity_mut(entity).remove::<Velocity>();
    physics(&mut app).body_of_mut(entity).unwrap().set_linear_velocity([5.0, 0.0]);
    app.update();
    insert(&mut app, entity, Velocity::default());
    app.update();
    assert_eq!(velocity(&mut app, entity), Vec2::ZERO);
}

#[test]
fn a_force_lasts_and_an_impulse_acts_once() {
    at_each_rate(weightless(), |app, rate| {
        let pushed = spawn(app, (dynamic(), block(), Force { linear: Vec2::X * 8.0, angular: 8.0 }));
        let kicked = spawn(app, (dynamic(), block(), at(0.0, 9.0), Impulse { linear: Vec2::Y * 12.0, angular: 16.0 }));
        run(app, rate);
        for (entity, linear, angular) in [(pushed, Vec2::X * 2.0, 3.0), (kicked, Vec2::Y * 3.0, 6.0)] {
            assert!(velocity(app, entity).abs_diff_eq(linear, 1e-4));
            assert!((physics(app).body_of(entity).unwrap().angular_velocity() - angular).abs() < 1e-3);
        }
        assert_eq!(get::<Impulse>(app, kicked), Impulse::default());
    });
}

#[test]
fn an_impulse_is_kept_when_the_collider_is_replaced_in_its_tick() {
    let replacements: [fn(&mut App, Entity); 3] = [
        |app, entity| insert(app, entity, block()),
        |app, entity| _ = app.world_mut().entity_mut(entity).remove::<Collider>().insert(block()),
        |app, entity| _ = app.world_mut().entity_mut(entity).remove::<Collider>().with_child(block()),
    ];
    for replace in replacements {
        at_each_rate(weightless(), |app, rate| {
            let entity = spawn(app, (dynamic(), block()));
            app.update();
            replace(app, entity);
            physics(app).body_of_mut(entity).unwrap().apply_impulse([8.0, 0.0]);
            run(app, rate);
            assert_eq!(velocity(app, entity), Vec2::X * 2.0);
        });
    }
    let mut app = app();
    let entity = spawn(&mut app, (dynamic(), block()));
    app.update();
    app.world_mut().entity_mut(entity).remove::<Collider>();
    app.update();
    assert_eq!(physics(&mut app).body_of(entity).unwrap().mass(), 0.0);
}

#[test]
fn a_body_goes_on_as_it_was_after_being_disabled() {
    at_each_rate(weightless(), |app, rate| {
        let def = BodyDef::dynamic().linear_velocity([3.0, 1.0]).angular_velocity(2.0);
        let entity = spawn(app, (RigidBody::new(def), block(), Velocity::default()));
        run(app, 5);
        insert(app, entity, Disabled);
        run(app, rate);
        app.world_mut().entity_mut(entity).remove::<Disabled>();
        run(app, 5);
        assert_eq!(get::<Velocity>(app, entity), Velocity { linear: Vec2::new(3.0, 1.0), angular: 2.0 });
        assert!(position(app, entity).x < 1.1);
    });
}

#[test]
fn numbers_that_are_not_finite_are_refused_by_name() {
    let mut app = app_with(weightless());
    let entity = spawn(&mut app, (dynamic(), block(), Velocity::linear(Vec2::NAN), Impulse::linear(Vec2::INFINITY)));
    let errors = errors_in(&mut app, 3);
    assert!(
        errors.len() == 2 && errors[0].contains("`velocity` holds NaN") && errors[1].contains("`impulse` holds inf")
    );
    assert_eq!(get::<Velocity>(&app, entity), Velocity::default());
}

#[test]
fn touching_lists_contacts_and_visitors() {
    let mut app = app();
    let floor = spawn(&mut app, (fixed(), slab(), Touching::default()));
    let zone = spawn(&mut app, (fixed(), disc(ShapeDef::new().sensor(true)), at(0.0, 1.5), Touching::default()));
    let body = spawn(&mut app, (dynamic(), at(0.0, 3.0), Touching::default()));
    let foot = spawn(&mut app, (ball(), ChildOf(body), Touching::default()));
    let touched = |app: &App| {
        [floor, zone, body, foot]
            .map(|it| get::<Touching>(app, it).iter().map(|part| part.collider).collect::<Vec<_>>())
    };
    app.update();
    assert!(touched(&app).iter().all(Vec::is_empty));
    run(&mut app, 200);
    assert!(!physics(&mut app).body_of(body).unwrap().is_awake());
    assert_eq!(touched(&app), [[foot], [foot], [floor], [floor]]);
    assert!(get::<Touching>(&app, floor).has(body) && !get::<Touching>(&app, floor).has(zone));
    app.world_mut().despawn(foot);
    app.update();
    assert!([floor, zone, body].iter().all(|&it| get::<Touching>(&app, it).is_empty()));
}
