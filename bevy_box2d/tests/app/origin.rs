use crate::*;

#[test]
fn the_origin_follows_a_ship_and_the_picture_stays_whole() {
    let far = if box2d::DOUBLE_PRECISION { 1.0e8 } else { 1.0e4 };
    let start = Position::new(far, 0.0);
    at_each_rate(weightless().pixels_per_meter(10.0).origin(start), |app, rate| {
        let flight = RigidBody::new(BodyDef::dynamic().linear_velocity([128.0, 0.0]));
        let ship = spawn(app, (flight, ball(), FloatingOrigin::new(50.0)));
        let buoy = spawn(app, (fixed(), at(0.0, 70.0)));
        let reef = spawn(app, (ball(), at(0.0, 50.0)));
        let (sign, overlay) = (spawn(app, at(0.0, 30.0)), spawn(app, (at(1.0, 2.0), IgnoreOriginShift)));
        let letter = spawn(app, (at(0.0, 5.0), ChildOf(sign)));
        let shifts = read::<OriginShifted>(app);
        let drawn = |app: &App, entity| get::<GlobalTransform>(app, entity).translation().truncate();
        for _ in 0..2 * rate {
            app.update();
            assert!(drawn(app, ship).x.abs() < 550.0);
            let above_sign = [letter, reef, buoy].map(|entity| drawn(app, entity) - drawn(app, sign));
            assert!(above_sign.iter().zip([5.0, 20.0, 40.0]).all(|(it, y)| it.abs_diff_eq(Vec2::Y * y, 1e-3)));
        }
        assert_eq!((position(app, ship).x, position(app, buoy).x), (far + 256.0, far));
        assert_eq!(colliders_at(app, far, 5.0), [(reef, reef)]);
        assert_eq!(drawn(app, overlay), Vec2::new(1.0, 2.0));

        app.world_mut().despawn(ship);
        app.update();
        assert_eq!(shifts(app).iter().map(|shift| shift.by.x).sum::<f32>(), drawn(app, sign).x);
    });
}

#[test]
fn it_can_follow_a_camera_that_has_no_body() {
    let mut app = app();
    let rig = spawn(&mut app, at(2000.0, 0.0));
    let camera = spawn(&mut app, (FloatingOrigin::default(), at(0.0, 1000.0), ChildOf(rig)));
    let rock = spawn(&mut app, (fixed(), at(2001.0, 1000.0)));
    app.update();
    assert_eq!(physics(&mut app).origin(), Position::new(2000.0, 1000.0));
    assert_eq!([camera, rock].map(|it| get::<GlobalTransform>(&app, it).translation()), [Vec3::ZERO, Vec3::X]);
}
