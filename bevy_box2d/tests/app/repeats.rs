//! Inserting again, cloning and moving change nothing else.

use crate::*;
use box2d::{BodyKind, ChainDef, MassData};

const BY_HAND: MassData = MassData { mass: 70.0, center: box2d::Vec2::ZERO, inertia: 9.0 };

#[test]
fn inserting_a_body_again_changes_only_its_settings() {
    let mut app = app_with(weightless());
    let entity = spawn(&mut app, (flying(2.0, 0.0), block()));
    app.update();
    physics(&mut app).body_of_mut(entity).unwrap().set_mass_data(BY_HAND);
    let id = physics(&mut app).body_of(entity).unwrap().id();
    for (def, kind, gravity_scale, speed) in [
        (BodyDef::kinematic(), BodyKind::Kinematic, 1.0, 2.0),
        (BodyDef::dynamic().gravity_scale(3.0), BodyKind::Dynamic, 3.0, 2.0),
        (BodyDef::dynamic().linear_velocity([7.0, 0.0]), BodyKind::Dynamic, 1.0, 7.0),
    ] {
        insert(&mut app, entity, RigidBody::new(def));
        app.update();
        let physics = physics(&mut app);
        let body = physics.body_of(entity).unwrap();
        assert_eq!((body.id(), body.kind(), body.gravity_scale()), (id, kind, gravity_scale));
        assert_eq!(body.linear_velocity().x, speed);
    }
    assert_near(position(&mut app, entity).x, (2.0 * 3.0 + 7.0) / 64.0, 1e-6);
    assert_eq!(physics(&mut app).body_of(entity).unwrap().mass_data(), BY_HAND);
}

#[test]
fn a_mass_set_by_hand_outlasts_moved_and_mirrored_colliders() {
    let chain = Collider::chain(ChainDef::open(&[[1.0, 0.0], [0.0, 0.0]].map(box2d::Vec2::from)));
    for collider in [disc(ShapeDef::new().density(0.0)), disc(ShapeDef::new().sensor(true)), chain, ball()] {
        let mut app = app_with(weightless());
        let entity = spawn(&mut app, (dynamic(), block()));
        let child = spawn(&mut app, (collider, ChildOf(entity)));
        app.update();
        physics(&mut app).body_of_mut(entity).unwrap().set_mass_data(BY_HAND);
        transform(&mut app, child).translation.x = 3.0;
        app.update();
        transform(&mut app, entity).scale.x = -1.0;
        app.update();
        assert_eq!(physics(&mut app).body_of(entity).unwrap().mass_data(), BY_HAND);
    }
}

#[test]
fn a_clone_is_as_its_original_is_now() {
    for has_velocity in [false, true] {
        at_each_rate(Box2dPlugin::default(), |app, rate| {
            spawn(app, (fixed(), slab()));
            let thrown = spawn(app, (flying(4.0, 0.0).at(Position::new(-5.0, 1.5)), block()));
            if has_velocity {
                insert(app, thrown, Velocity::default());
            }
            app.update();
            physics(app).body_of_mut(thrown).unwrap().set_mass_data(BY_HAND);
            run(app, 2 * rate);
            let clone = app.world_mut().entity_mut(thrown).clone_and_spawn();
            transform(app, clone).translation.x = 5.0;
            run(app, rate);
            assert!(position(app, clone).distance(Position::new(5.0, 1.5)) < 0.01, "{:?}", position(app, clone));
            assert_eq!(physics(app).body_of(clone).unwrap().mass_data(), BY_HAND);

            physics(app).body_of_mut(thrown).unwrap().set_linear_velocity([0.0, 20.0]);
            run(app, 9);
            let twin = app.world_mut().entity_mut(thrown).clone_and_spawn();
            transform(app, twin).translation.x += 30.0;
            run(app, 9);
            assert!(velocity(app, twin).abs_diff_eq(velocity(app, thrown), 1e-3));
        });
    }
}
