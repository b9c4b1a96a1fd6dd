use crate::*;
use box2d::{AnyJoint, ChainDef, RevoluteJoint, RevoluteJointDef, WeldJoint};
use std::sync::Mutex;

/// Bodies, shapes and joints.
fn counts(app: &mut App) -> [usize; 3] {
    let physics = physics(app);
    [physics.bodies().count(), physics.shapes().count(), physics.joints().count()]
}

fn hinge(a: Entity, b: Entity) -> Joint {
    Joint::new(a, b, |a, b| RevoluteJointDef::new(a, b).anchor(Position::ORIGIN))
}

#[test]
fn the_simulation_is_that_of_a_bare_world() -> Result {
    let mut app = app_with(Box2dPlugin::default().pixels_per_meter(32.0).sub_steps(3));
    let mut bare = box2d::World::new(&WorldDef::new())?;
    let floor = bare.create_body(&BodyDef::fixed())?;
    bare.create_shape(floor, &ShapeDef::new(), Polygon::from_half_extents(10.0, 0.5)?)?;
    let def = BodyDef::dynamic().linear_velocity([1.0, 0.0]);
    let twin = bare.create_body(&def.clone().position(Position::new(1.0, 3.0)))?;
    bare.create_shape(twin, &ShapeDef::new(), Circle::new(0.5)?)?;
    spawn(&mut app, (fixed(), slab()));
    let entity = spawn(&mut app, (RigidBody::new(def), ball(), at(32.0, 96.0)));

    app.insert_resource(TimeUpdateStrategy::ManualDuration(STEP * 7 / 10));
    for frame in 0..200 {
        physics(&mut app).set_origin(Position::new(f64::from(frame), 0.0));
        app.update();
    }
    assert_eq!(physics(&mut app).tick(), 140);
    (0..140).for_each(|_| bare.step(STEP.as_secs_f32(), 3));
    assert_eq!(physics(&mut app).body_of(entity).unwrap().transform(), bare.body(twin)?.transform());
    Ok(())
}

#[test]
fn despawning_cleans_up_at_once() {
    let mut app = app();
    let post = spawn(&mut app, (fixed(), ball()));
    let arm = spawn(&mut app, (dynamic(), at(2.0, 0.0), children![ball(), (ball(), at(1.0, 0.0))]));
    let joint = spawn(&mut app, hinge(post, arm));
    app.update();
    assert_eq!(counts(&mut app), [2, 3, 1]);
    app.world_mut().despawn(arm);
    assert_eq!(counts(&mut app), [1, 1, 0]);
    assert_eq!(physics(&mut app).joint_id::<AnyJoint>(joint), None);
    app.world_mut().entity_mut(post).remove::<Collider>();
    app.world_mut().despawn(joint);
    app.update();
    assert_eq!(counts(&mut app), [1, 0, 0]);
}

#[test]
fn despawning_while_the_resource_is_taken_cleans_up_later() {
    let mut app = app();
    let entity = spawn(&mut app, (dynamic(), ball()));
    app.update();
    app.world_mut().resource_scope(|world, _: Mut<Physics>| world.despawn(entity));
    app.update();
    assert_eq!(counts(&mut app), [0, 0, 0]);
}

#[test]
fn joints_wait_for_their_bodies_and_return_with_them() {
    let mut app = app();
    let post = spawn(&mut app, fixed());
    let arm = spawn(&mut app, (at(2.0, 0.0), children![ball()]));
    let joint = spawn(&mut app, hinge(post, arm));
    app.update();
    assert_eq!(counts(&mut app), [2, 1, 0]);
    for _ in 0..2 {
        app.world_mut().entity_mut(arm).remove::<RigidBody>().insert(dynamic());
        run(&mut app, 20);
        assert_eq!(counts(&mut app), [2, 1, 1]);
        let held = position(&mut app, arm);
        assert!(held.y < -0.3 && (held.distance(Position::ORIGIN) - 2.0).abs() < 0.01, "{held:?}");
    }
    assert!(physics(&mut app).joint_id::<RevoluteJoint>(joint).is_some());
    assert!(physics(&mut app).joint_id::<WeldJoint>(joint).is_none());
    app.world_mut().entity_mut(joint).remove::<Joint>();
    assert_eq!(counts(&mut app), [2, 1, 0]);
}

#[test]
fn a_broken_joint_stays_broken_until_it_is_inserted_again() -> Result {
    let mut app = app();
    let (a, b) = (spawn(&mut app, fixed()), spawn(&mut app, (dynamic(), ball())));
    let joint = spawn(&mut app, hinge(a, b));
    app.update();
    let id = physics(&mut app).joint_id::<AnyJoint>(joint).unwrap();
    assert_eq!(physics(&mut app).joint(id)?.tag(), joint.to_bits());
    physics(&mut app).destroy_joint(id)?;
    spawn(&mut app, fixed());
    app.update();
    assert_eq!(counts(&mut app), [3, 1, 0]);
    app.world_mut().entity_mut(joint).insert(hinge(a, b));
    app.update();
    assert_eq!(counts(&mut app), [3, 1, 1]);
    Ok(())
}

#[test]
fn a_collider_follows_the_hierarchy() {
    let mut app = app_with(Box2dPlugin::default().pixels_per_meter(10.0));
    let (first, second) = (spawn(&mut app, fixed()), spawn(&mut app, (fixed(), at(100.0, 0.0))));
    let arm = spawn(&mut app, (Transform::from_rotation(Quat::from_rotation_z(FRAC_PI_2)), ChildOf(first)));
    let hand = spawn(&mut app, (ball(), at(30.0, 0.0), ChildOf(arm)));
    app.update();
    assert_eq!(colliders_at(&mut app, 0.0, 3.0), [(hand, first)]);

    let shape = physics(&mut app).shape_id(hand).unwrap();
    transform(&mut app, first).translation.y = 10.0;
    transform(&mut app, hand).translation.z = 1.0;
    app.update();
    assert_eq!(physics(&mut app).shape_id(hand), Some(shape));

    transform(&mut app, arm).rotation = Quat::IDENTITY;
    app.update();
    assert_eq!(colliders_at(&mut app, 3.0, 1.0), [(hand, first)]);
    app.world_mut().entity_mut(arm).insert(ChildOf(second));
    app.update();
    assert_eq!(colliders_at(&mut app, 13.0, 0.0), [(hand, second)]);
    app.world_mut().entity_mut(arm).insert(fixed());
    app.update();
    assert_eq!(colliders_at(&mut app, 13.0, 0.0), [(hand, arm)]);
    app.world_mut().entity_mut(arm).remove::<RigidBody>();
    app.update();
    assert_eq!(colliders_at(&mut app, 13.0, 0.0), [(hand, second)]);
    assert_eq!(counts(&mut app), [2, 1, 0]);
    app.world_mut().entity_mut(arm).remove::<ChildOf>();
    app.update();
    assert_eq!((colliders_at(&mut app, 3.0, 0.0), counts(&mut app)), (vec![(hand, hand)], [3, 1, 0]));
}

#[test]
fn a_chain_on_a_child_carries_a_ball() {
    let mut app = app();
    let level = spawn(&mut app, fixed());
    let points = [[5.0, 0.0], [0.0, 0.0], [-5.0, 0.0]].map(box2d::Vec2::from);
    let floor = spawn(&mut app, (Collider::chain(ChainDef::open(&points)), at(0.0, -2.0), ChildOf(level)));
    let entity = spawn(&mut app, (dynamic(), ball()));
    run(&mut app, 100);
    assert!((position(&mut app, entity).y + 1.5).abs() < 0.01);
    assert!(physics(&mut app).chain_id(floor).is_some());
    let around = Circle::new(0.2).unwrap();
    assert_eq!(physics(&mut app).parts_in(Position::new(0.0, -2.1), around, QueryFilter::new()).len(), 2);
    app.world_mut().despawn(floor);
    assert_eq!(counts(&mut app), [2, 1, 0]);
}

#[test]
fn a_disabled_entity_is_out_of_the_simulation() {
    let mut app = app();
    let entity = spawn(&mut app, (dynamic(), ball(), Disabled));
    run(&mut app, 5);
    assert_eq!(position(&mut app, entity), Position::ORIGIN);
    app.world_mut().entity_mut(entity).remove::<Disabled>();
    run(&mut app, 5);
    let fallen = position(&mut app, entity);
    assert!(fallen.y < 0.0);
    app.world_mut().entity_mut(entity).insert(Disabled);
    run(&mut app, 5);
    assert_eq!(position(&mut app, entity), fallen);
}

#[test]
fn each_refusal_is_reported_once_and_the_app_goes_on() {
    static ERRORS: Mutex<Vec<String>> = Mutex::new(Vec::new());
    let mut app = app();
    app.insert_resource(bevy_ecs::error::FallbackErrorHandler(|error, _| {
        ERRORS.lock().unwrap().push(error.to_string())
    }));
    let good = spawn(&mut app, (dynamic(), ball()));
    app.update();
    transform(&mut app, good).translation.x = f32::NAN;
    let body = spawn(&mut app, (dynamic(), ball(), at(1.0e15, 0.0)));
    let collider = spawn(&mut app, (disc(ShapeDef::new().density(-1.0)), ChildOf(good)));
    let joint = spawn(&mut app, hinge(good, good));
    run(&mut app, 5);

    let errors = ERRORS.lock().unwrap();
    let expected = [(body, "`position`"), (collider, "`density`"), (good, "NaN"), (joint, "two different bodies")];
    assert_eq!(errors.len(), expected.len(), "{errors:#?}");
    for (error, (entity, cause)) in errors.iter().zip(expected) {
        assert!(error.contains(&format!("of {entity} ")) && error.contains(cause), "{error}");
    }
    assert_eq!(counts(&mut app), [1, 1, 0]);
    assert_eq!(transform(&mut app, good).translation.x, 0.0);
}

#[test]
#[should_panic = "`pixels_per_meter` is 0.0"]
fn a_scale_of_zero_is_refused() {
    app_with(Box2dPlugin::default().pixels_per_meter(0.0)).update();
}
