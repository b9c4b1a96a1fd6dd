use crate::*;
use box2d::{ChainDef, Filter};

#[test]
fn a_collider_that_moves_on_its_body_stays_the_same_shape() {
    at_each_rate(weightless(), |app, _| {
        let zone = Collider::new(ShapeDef::new().sensor(true), Circle::new(5.0).unwrap());
        spawn(app, (fixed(), zone));
        let body = spawn(app, dynamic());
        let hand = spawn(app, (ball(), ChildOf(body)));
        let (entered, exited) = (read::<SensorEntered>(app), read::<SensorExited>(app));
        run(app, 3);
        let (shape, filter) = (physics(app).shape_id(hand).unwrap(), Filter::new(3, 1));
        physics(app).shape_mut(shape).unwrap().set_filter(filter);
        for _ in 0..30 {
            transform(app, hand).translation.x += 0.1;
            app.update();
        }
        assert_eq!((entered(app).len(), exited(app).len()), (1, 0));
        assert_eq!(physics(app).shape(shape).unwrap().filter(), filter);
        assert!(covers(app, 3.4, 0.0) && !covers(app, 2.4, 0.0));
    });
}

#[test]
fn a_collider_covers_what_a_sprite_would() {
    let corners = [[0.0, 0.0], [2.0, 0.0], [0.0, 1.0]].map(box2d::Vec2::from);
    let random = &mut fastrand::Rng::with_seed(1);
    let mut any_transform = || {
        let [x, y, width, height, angle] = [(); 5].map(|()| 0.5 + 2.0 * random.f32());
        let flip = [Quat::IDENTITY, Quat::from_rotation_y(2.0 * FRAC_PI_2), Quat::from_rotation_x(2.0 * FRAC_PI_2)];
        let scale =
            Vec3::new(if random.bool() { width } else { -width }, if random.bool() { height } else { -height }, 1.0);
        at(10.0 * x, 10.0 * y)
            .with_rotation(Quat::from_rotation_z(3.0 * angle) * flip[random.usize(..3)])
            .with_scale(scale)
    };
    let mut app = app_with(weightless().pixels_per_meter(10.0));
    let triangle = Collider::new(ShapeDef::new(), Polygon::new(&corners).unwrap());
    let root = spawn(&mut app, Transform::IDENTITY);
    let body = spawn(&mut app, (dynamic(), ChildOf(root)));
    let arm = spawn(&mut app, (Transform::IDENTITY, ChildOf(body)));
    let hand = spawn(&mut app, (triangle.clone(), ChildOf(arm)));
    let lone = spawn(&mut app, (triangle, ChildOf(root)));
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO)).update();
    let shapes = [hand, lone].map(|entity| physics(&mut app).shape_id(entity).unwrap());
    for _ in 0..100 {
        [root, body, arm, hand, lone].into_iter().for_each(|entity| insert(&mut app, entity, any_transform()));
        app.update();
        for (entity, shape) in [hand, lone].into_iter().zip(shapes) {
            let (sprite, physics) = (get::<GlobalTransform>(&app, entity), physics(&mut app));
            for (x, y, is_inside) in
                [(1.0, 1.0, true), (17.0, 1.0, true), (1.0, 9.0, true), (11.0, 6.0, false), (-1.0, 1.0, false)]
            {
                let point = physics.to_position(sprite.transform_point(Vec3::new(x, y, 0.0)).truncate());
                assert_eq!(physics.shape(shape).unwrap().contains(point), is_inside);
            }
        }
    }
}

#[test]
fn the_short_forms_take_whole_sizes_and_report_bad_ones_by_entity() {
    let reach = |collider: Collider| {
        let mut app = app();
        spawn(&mut app, collider);
        app.update();
        Vec2::from(physics(&mut app).bounds(Position::ORIGIN).unwrap().upper)
    };
    assert_eq!(reach(Collider::circle(2.0)), Vec2::splat(2.0));
    assert_eq!(reach(Collider::rectangle(4.0, 1.0)), Vec2::new(2.0, 0.5));
    assert_eq!(reach(Collider::capsule(0.5, 2.0)), Vec2::new(0.5, 1.5));
    assert_eq!(reach(Collider::segment(Vec2::ZERO, Vec2::ONE)), Vec2::ONE);

    let chain = Collider::chain(ChainDef::open(&[[5.0, 0.0], [1.0, 0.0]].map(box2d::Vec2::from)));
    for (collider, cause) in [
        (Collider::circle(-1.0).with(ShapeDef::new()), "`radius`"),
        (Collider::rectangle(f32::NAN, 1.0), "NaN by 1.0"),
        (chain.with(ShapeDef::new()), "`ChainDef`"),
    ] {
        let mut app = app();
        let entity = spawn(&mut app, (dynamic(), collider));
        let errors = errors_in(&mut app, 3);
        assert!(errors.len() == 1 && errors[0].contains(&format!("of {entity} ")), "{errors:?}");
        assert!(errors[0].contains(cause), "{errors:?}");
    }
}

#[test]
fn a_mirrored_chain_is_still_solid_from_above_and_keeps_its_filter() {
    let mut app = app();
    let floor = Collider::chain(ChainDef::open(&[[5.0, 0.0], [1.0, 0.0]].map(box2d::Vec2::from)));
    let floor = spawn(&mut app, (fixed(), floor));
    app.update();
    let (chain, filter) = (physics(&mut app).chain_id(floor).unwrap(), Filter::new(3, 1));
    physics(&mut app).chain_mut(chain).unwrap().set_filter(filter);
    transform(&mut app, floor).scale.x = -1.0;
    let [left, right] = [-3.0, 3.0].map(|x| spawn(&mut app, (dynamic(), ball(), at(x, 1.0))));
    run(&mut app, 64);
    assert!((position(&mut app, left).y - 0.5).abs() < 0.01 && position(&mut app, right).y < -3.0);
    assert_eq!(physics(&mut app).shapes().filter(|shape| shape.filter() == filter).count(), 1);
}

#[test]
fn a_lone_collider_is_fixed_until_it_gets_a_body() {
    let mut app = app_with(Box2dPlugin::default());
    let level = spawn(&mut app, at(0.0, -2.0));
    let floor = spawn(&mut app, (slab(), ChildOf(level)));
    let entity = spawn(&mut app, (dynamic(), ball()));
    run(&mut app, 128);
    assert!((position(&mut app, entity).y + 1.0).abs() < 0.01);
    assert_eq!(colliders_at(&mut app, 5.0, -2.0), [(floor, floor)]);

    transform(&mut app, level).translation.y = -4.0;
    run(&mut app, 128);
    assert!((position(&mut app, entity).y + 3.0).abs() < 0.01);
    insert(&mut app, level, fixed());
    app.update();
    assert_eq!((colliders_at(&mut app, 5.0, -4.0), physics(&mut app).bodies().count()), (vec![(floor, level)], 2));
    app.world_mut().entity_mut(level).remove::<RigidBody>();
    app.update();
    assert_eq!(colliders_at(&mut app, 5.0, -4.0), [(floor, floor)]);
    app.world_mut().despawn(level);
    assert_eq!(physics(&mut app).bodies().count(), 1);
}

#[test]
fn a_compound_is_one_collider() {
    let mut app = app();
    let parts = [-0.4, 0.4].map(|x| Circle::at([x, 0.0], 0.5).unwrap());
    let entity = spawn(&mut app, (fixed(), Collider::compound(ShapeDef::new(), parts)));
    app.update();
    assert_eq!((physics(&mut app).shape_ids(entity).count(), colliders_at(&mut app, 0.0, 0.0).len()), (2, 1));
    app.world_mut().entity_mut(entity).remove::<Collider>();
    assert_eq!(physics(&mut app).shapes().count(), 0);
}

#[cfg(feature = "decompose")]
#[test]
fn a_concave_cup_weighs_its_area_and_holds_a_ball() {
    let mut app = app();
    let outline = [[-2.0, 0.0], [2.0, 0.0], [2.0, 3.0], [1.0, 3.0], [1.0, 1.0], [-1.0, 1.0], [-1.0, 3.0], [-2.0, 3.0]];
    spawn(&mut app, (fixed(), slab(), at(0.0, -0.5)));
    let cup = spawn(&mut app, (dynamic(), Collider::concave(ShapeDef::new(), outline.map(Vec2::from)).unwrap()));
    let entity = spawn(&mut app, (dynamic(), ball(), at(0.0, 5.0)));
    run(&mut app, 128);
    assert!((physics(&mut app).body_of(cup).unwrap().mass() - 8.0).abs() < 1e-4);
    assert!((position(&mut app, entity).y - 1.5).abs() < 0.02);
}
