use crate::*;
use box2d::{AnyJoint, FrictionJointDef, GearJointDef, PulleyJointDef, RevoluteJointDef};

fn pin(a: Entity, b: Entity) -> Joint {
    Joint::new(a, b, RevoluteJointDef::new)
}

/// The entities of the two bodies that a joint holds.
fn ends(app: &mut App, joint: Entity) -> Option<[Entity; 2]> {
    app.update();
    let physics = physics(app);
    let joint = physics.joint(physics.joint_id::<AnyJoint>(joint)?).unwrap();
    Some([joint.body_a(), joint.body_b()].map(|id| Entity::from_bits(physics.body(id).unwrap().tag())))
}

#[test]
fn a_joint_that_names_a_collider_holds_that_colliders_body() {
    let mut app = app();
    let [first, second] = [0.0, 5.0].map(|x| spawn(&mut app, (dynamic(), block(), at(x, 0.0))));
    let (hand, hook) = (spawn(&mut app, (ball(), ChildOf(first))), spawn(&mut app, (ball(), at(0.0, 9.0))));
    let joint = spawn(&mut app, pin(hook, hand));
    assert_eq!(ends(&mut app, joint), Some([hook, first]));
    insert(&mut app, hand, ChildOf(second));
    assert_eq!(ends(&mut app, joint), Some([hook, second]));
    app.world_mut().despawn(hand);
    assert_eq!((ends(&mut app, joint), physics(&mut app).joints().count()), (None, 0));
}

#[test]
fn a_broken_joint_does_not_return_with_a_body() {
    let mut app = app();
    let (post, load) = (spawn(&mut app, fixed()), spawn(&mut app, (dynamic(), block())));
    let weak = spawn(&mut app, Joint::new(post, load, |a, b| RevoluteJointDef::new(a, b).break_force(1.0)));
    let (cut, sound) = (spawn(&mut app, pin(post, load)), spawn(&mut app, pin(post, load)));
    run(&mut app, 3);
    let id = physics(&mut app).joint_id::<AnyJoint>(cut).unwrap();
    physics(&mut app).destroy_joint(id).unwrap();
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO));
    insert(&mut app, load, dynamic());
    assert_eq!([weak, cut, sound].map(|it| ends(&mut app, it).is_some()), [false, false, true]);
    app.world_mut().entity_mut(load).remove::<RigidBody>().insert(dynamic());
    assert_eq!([weak, cut, sound].map(|it| ends(&mut app, it).is_some()), [false, false, true]);
}

#[test]
fn a_disabled_joint_lets_go_unless_its_bodies_are_disabled_with_it() {
    let mut app = app();
    let (post, load) = (spawn(&mut app, fixed()), spawn(&mut app, (dynamic(), block())));
    let joint = spawn(&mut app, (pin(post, load), ChildOf(load)));
    app.update();
    let id = physics(&mut app).joint_id::<AnyJoint>(joint);
    app.world_mut().entity_mut(load).insert_recursive::<Children>(Disabled);
    app.update();
    app.world_mut().entity_mut(load).remove::<Disabled>();
    app.world_mut().entity_mut(joint).remove::<Disabled>();
    app.update();
    assert_eq!(physics(&mut app).joint_id(joint), id);
    insert(&mut app, joint, Disabled);
    assert_eq!(ends(&mut app, joint), None);
    app.world_mut().entity_mut(joint).remove::<Disabled>();
    assert_eq!(ends(&mut app, joint), Some([post, load]));
}

#[test]
fn a_joint_to_an_entity_that_does_not_exist_is_reported() {
    let mut app = app();
    let (post, gone) = (spawn(&mut app, fixed()), spawn(&mut app, dynamic()));
    app.world_mut().despawn(gone);
    let joint = spawn(&mut app, pin(post, gone));
    let errors = errors_in(&mut app, 3);
    assert!(errors.len() == 1 && errors[0].contains(&format!("of {joint} ")), "{errors:?}");
    assert!(errors[0].contains(&format!("{gone} does not exist")), "{errors:?}");
}

/// A wheel that a motor turns at 3 rad/s, geared to one of twice its radius. Gives that, its axle, and all the entities.
pub fn gearbox(app: &mut App) -> (Entity, Entity, Vec<Entity>) {
    let [frame, small_axle, large_axle] = [(); 3].map(|()| spawn(app, ()));
    // The gear comes first, and waits.
    let gear = spawn(app, Joint::gear(large_axle, small_axle, |large, small| GearJointDef::new(small, large, 2.0)));
    let [small, large] = [0.0, 5.0].map(|x| spawn(app, (dynamic(), ball(), at(x, 0.0))));
    let axle = |a, b| RevoluteJointDef::new(a, b).local_anchor_b([0.0, 0.0]);
    insert(app, frame, fixed());
    insert(app, small_axle, Joint::new(frame, small, move |a, b| axle(a, b).motor(3.0, 1e3)));
    insert(app, large_axle, Joint::new(frame, large, move |a, b| axle(a, b).local_anchor_a([5.0, 0.0])));
    (large, large_axle, vec![frame, small_axle, large_axle, gear, small, large])
}

#[test]
fn a_gear_waits_for_its_joints_and_returns_with_them() {
    at_each_pace(weightless(), |app, _, _| {
        let (wheel, axle, _) = gearbox(app);
        for _ in 0..2 {
            run(app, 9);
            assert_near(physics(app).body_of(wheel).unwrap().angular_velocity(), -1.5, 1e-3);
            let hinge = app.world_mut().entity_mut(axle).take::<Joint>().unwrap();
            app.update();
            assert_eq!(physics(app).joints().count(), 1);
            physics(app).body_of_mut(wheel).unwrap().set_angular_velocity(0.0);
            insert(app, axle, hinge);
        }
    });
}

#[test]
fn a_pulley_and_friction_join_entities() {
    let mut app = app();
    let heavy = spawn(&mut app, (dynamic(), block()));
    let light = spawn(&mut app, (dynamic(), Collider::rectangle(1.0, 1.0), at(5.0, 0.0)));
    let wheels = [0.0, 5.0].map(|x| Position::new(x, 20.0));
    spawn(&mut app, Joint::new(heavy, light, move |a, b| PulleyJointDef::new(a, b).over(wheels[0], wheels[1])));
    let (wall, slider) = (spawn(&mut app, fixed()), spawn(&mut app, (dynamic(), block(), at(20.0, 0.0))));
    spawn(&mut app, Joint::new(wall, slider, |a, b| FrictionJointDef::new(a, b).max_force(30.0)));
    run(&mut app, 64);
    assert_near(velocity(&mut app, light).y, 10.0 * (4.0 - 1.0) / (4.0 + 1.0), 0.01);
    assert_near(velocity(&mut app, slider).y, -10.0 + 30.0 / 4.0, 0.01);
}

#[test]
fn a_joint_that_breaks_says_so_once() {
    at_each_pace(Box2dPlugin::default(), |app, _, _| {
        let (post, load) = (spawn(app, fixed()), spawn(app, (dynamic(), block())));
        let weak = Joint::new(post, load, |a, b| RevoluteJointDef::new(a, b).break_force(30.0));
        let (joint, broken) = (spawn(app, (weak, ChildOf(post))), read::<JointBroke>(app));
        let clear_away = |event: On<JointBroke>, mut commands: Commands| commands.entity(event.joint).despawn();
        app.world_mut().entity_mut(post).observe(clear_away);
        run(app, 9);
        assert_eq!(broken(app).iter().map(|event| event.joint).collect::<Vec<_>>(), [joint]);
        assert!(app.world().get_entity(joint).is_err());
    });
}
