use crate::*;
use box2d::{BodyRole, Capsule, Character, CharacterDef};

fn capsule() -> Capsule {
    Capsule::new([0.0, 0.3], [0.0, 1.3], 0.3).unwrap()
}

pub fn hero() -> CharacterController {
    CharacterController::new(CharacterDef::new(capsule()))
}

#[test]
fn a_character_falls_walks_up_a_step_and_jumps() {
    at_each_rate(Box2dPlugin::default().pixels_per_meter(10.0), |app, rate| {
        spawn(app, (fixed(), slab()));
        let step = spawn(app, (fixed(), slab(), at(120.0, 2.0)));
        let entity = spawn(app, (hero(), at(0.0, 20.0)));
        app.add_systems(FixedUpdate, |mut velocity: Single<&mut Velocity>| velocity.linear.x = 2.0);
        run(app, 2 * rate);
        let drawn = transform(app, entity).translation;
        assert!((38.0..40.0).contains(&drawn.x) && (drawn.y - 7.1).abs() < 0.01, "{drawn}");
        assert_eq!(get::<CharacterMovement>(app, entity).standing_on().unwrap().body, step);

        app.world_mut().get_mut::<Velocity>(entity).unwrap().linear.y = 5.0;
        run(app, rate / 2);
        // v² / 2g
        assert!((position(app, entity).y - 0.71 - 1.25).abs() < 0.06);
        assert!(!get::<CharacterMovement>(app, entity).is_grounded());
    });
}

#[test]
fn a_character_may_carry_a_sensor() {
    at_each_rate(weightless(), |app, _| {
        let def = CharacterDef::new(capsule());
        let reach = || Collider::new(ShapeDef::new().sensor(true), Circle::new(2.0).unwrap());
        let coin = spawn(app, (dynamic(), ball(), at(1.5, 0.0)));
        let entered = read::<SensorEntered>(app);
        let entity = spawn(app, (hero(), children![reach()]));
        // This one is put together by hand, with its sensor first.
        let other = spawn(app, (RigidBody::new(BodyDef::kinematic()), at(50.0, 0.0), children![reach()]));
        app.update();
        insert(app, other, Collider::new(ShapeDef::new(), capsule()));
        run(app, 5);
        assert_eq!((entered(app)[0].sensor.body, entered(app)[0].visitor.body), (entity, coin));

        let mut physics = physics(app);
        physics.body_of_mut(other).unwrap().set_role(BodyRole::Character);
        let [first, second] =
            [entity, other].map(|it| Character::from_body(&physics, physics.body_of(it).unwrap().id(), &def));
        assert_eq!(first.ok(), physics.character_of(entity));
        assert_eq!(Some(second.unwrap().shape()), physics.shape_id(other));
    });
}

#[test]
fn a_controller_takes_the_place_of_a_body_and_gives_it_back() {
    let mut app = app();
    let entity = spawn(&mut app, dynamic());
    app.update();
    insert(&mut app, entity, hero().gravity_scale(0.0));
    app.update();
    assert!(physics(&mut app).character_of(entity).is_some() && physics(&mut app).bodies().count() == 1);
    assert_eq!(velocity(&mut app, entity), Vec2::ZERO);
    app.world_mut().entity_mut(entity).remove::<CharacterController>();
    app.update();
    assert_eq!(physics(&mut app).body_of(entity).unwrap().kind(), box2d::BodyKind::Dynamic);
    assert_eq!(physics(&mut app).shapes().count(), 0);
}

#[test]
fn a_character_and_a_wall_list_each_other_while_they_touch() {
    at_each_rate(Box2dPlugin::default(), |app, rate| {
        let floor = spawn(app, (fixed(), slab(), at(0.0, -0.5)));
        let wall = spawn(app, (slab(), at(11.0, 1.0), Touching::default(), ChildOf(floor)));
        let entity = spawn(app, (hero(), Touching::default()));
        let touched = |app: &App, it| get::<Touching>(app, it).iter().map(|part| part.collider).collect::<Vec<_>>();
        for (speed, by_hero, by_wall) in [(2.0, vec![floor, wall], vec![entity]), (-2.0, vec![floor], vec![])] {
            for _ in 0..rate {
                app.world_mut().get_mut::<Velocity>(entity).unwrap().linear.x = speed;
                app.update();
            }
            assert_eq!(touched(app, entity), by_hero);
            assert_eq!(touched(app, wall), by_wall);
        }
    });
}

#[test]
fn an_impulse_knocks_a_character_back_and_a_force_pushes_it() {
    at_each_pace(weightless(), |app, rate, speed| {
        let heavy = || CharacterController::new(CharacterDef::new(capsule()).mass(5.0));
        let kicked = spawn(app, (heavy(), Impulse::linear(Vec2::X * -10.0), Velocity::linear(Vec2::Y)));
        let pushed = spawn(app, (heavy(), Force::linear(Vec2::X * 10.0), at(9.0, 0.0)));
        run(app, rate);
        assert!(position(app, kicked).distance(Position::ORIGIN + Vec2::new(-2.0, 1.0) * speed) < 1e-3);
        assert_near(get::<Velocity>(app, pushed).linear.x, 2.0 * speed, 1e-3);
    });
}
