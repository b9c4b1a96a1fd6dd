//! What is drawn is what collides.

use crate::{characters::hero, *};

fn scaled(x: f32, y: f32) -> Transform {
    Transform::from_scale(Vec3::new(x, y, 1.0))
}

#[test]
fn a_scaled_wall_with_no_body_stops_a_ball_at_its_face() {
    at_each_pace(weightless(), |app, _, _| {
        spawn(app, (block(), scaled(3.0, 1.0).with_translation(Vec3::X * 6.0)));
        let entity = spawn(app, (flying(5.0, 0.0), ball()));
        run_for(app, 1.0);
        assert_near(position(app, entity).x, 2.5, 0.01);
    });
}

#[test]
fn a_sword_changes_sides_with_its_player() {
    for is_character in [false, true] {
        at_each_rate(weightless().pixels_per_meter(10.0), |app, _| {
            let player = if is_character { spawn(app, hero()) } else { spawn(app, (dynamic(), ball())) };
            spawn(app, (disc(ShapeDef::new().sensor(true)), at(20.0, 0.0), ChildOf(player)));
            let [right, left] = [20.0, -20.0].map(|x| spawn(app, (dynamic(), ball(), at(x, 0.0))));
            let entered = read::<SensorEntered>(app);
            run(app, 5);
            transform(app, player).scale.x = -1.0;
            run(app, 5);
            assert_eq!(entered(app).iter().map(|it| it.visitor.body).collect::<Vec<_>>(), [right, left]);
        });
    }
}

#[test]
fn a_characters_capsule_scales() {
    let mut app = app_with(weightless());
    let entity = spawn(&mut app, hero());
    for size in [2.0, 0.5] {
        insert(&mut app, entity, scaled(-size, size));
        app.update();
        let top = Vec2::from(physics(&mut app).bounds(Position::ORIGIN).unwrap().upper);
        assert!(top.abs_diff_eq(Vec2::new(0.3, 1.6) * size, 1e-5), "{top}");
    }
}

#[test]
fn a_sprite_grows_from_nothing_without_an_error() {
    let mut app = app_with(weightless());
    let root = spawn(&mut app, (dynamic(), block(), children![(ball(), at(3.0, 0.0))]));
    for size in [0.0, 1e-30, 1e-6, 1e-4, 1e-3, 0.01, 0.1, 1.0] {
        for scale in [scaled(size, 1.0), scaled(size, size)] {
            insert(&mut app, root, scale);
            app.update();
        }
    }
    assert_near(physics(&mut app).body_of(root).unwrap().mass(), 4.0 + PI / 4.0, 1e-4);
}

#[test]
fn a_disabled_collider_is_not_solid() {
    for has_body in [true, false] {
        at_each_rate(Box2dPlugin::default(), |app, rate| {
            let level = if has_body { spawn(app, fixed()) } else { spawn(app, at(0.0, 0.0)) };
            let trapdoor = spawn(app, (slab(), ChildOf(level)));
            let entity = spawn(app, (dynamic(), ball(), at(0.0, 1.0)));
            run(app, rate);
            assert_near(position(app, entity).y, 1.0, 0.01);
            insert(app, trapdoor, Disabled);
            run(app, rate);
            assert_near(position(app, entity).y, 1.0 - 5.0, 0.1);
            app.world_mut().entity_mut(trapdoor).remove::<Disabled>();
            app.update();
            assert!(covers(app, 5.0, 0.0));
        });
    }
}

#[test]
fn a_level_takes_its_walls_and_platforms_along() {
    at_each_pace(weightless().pixels_per_meter(10.0), |app, rate, speed| {
        let root = spawn(app, at(0.0, 0.0));
        let room = spawn(app, (at(10.0, 0.0), ChildOf(root)));
        let wall = spawn(app, (fixed(), ball(), at(20.1, 0.0), ChildOf(room)));
        let rising = RigidBody::new(BodyDef::kinematic().linear_velocity([0.0, 1.0]));
        let lift = spawn(app, (rising, ball(), at(50.0, 0.0), ChildOf(room)));
        let stone = spawn(app, (dynamic(), ball(), at(0.0, -50.0), ChildOf(room)));
        app.update();
        for _ in 1..rate {
            transform(app, root).translation.x += 70.0 / (rate - 1) as f32;
            app.update();
        }
        for (entity, x, y) in [(wall, 10.01, 0.0), (lift, 13.0, speed.into()), (stone, 1.0, -5.0)] {
            assert!(position(app, entity).distance(Position::new(x, y)) < 1e-3, "{:?}", position(app, entity));
        }
        insert(app, root, Transform::from_rotation(Quat::from_rotation_z(FRAC_PI_2)).with_scale(Vec3::splat(2.0)));
        app.update();
        assert_eq!((covers(app, 0.9, 6.02), get::<Transform>(app, wall)), (true, at(20.1, 0.0)));
    });
}

#[test]
fn moving_the_origin_by_hand_moves_no_wall_of_a_level() {
    for shifts_root in [false, true] {
        let mut app = app();
        let root = spawn(&mut app, at(0.0, 0.0));
        let wall = spawn(&mut app, (fixed(), ball(), at(0.1, 0.0), ChildOf(root)));
        app.update();
        let before = position(&mut app, wall);
        physics(&mut app).set_origin(Position::new(1000.3, 0.0));
        transform(&mut app, root).translation.x -= if shifts_root { 1000.3 } else { 0.0 };
        run(&mut app, 2);
        transform(&mut app, root).set_changed();
        app.update();
        assert_eq!(position(&mut app, wall), before);
    }
}
