use crate::*;

#[test]
fn queries_answer_with_entities() -> Result {
    let mut app = app_with(Box2dPlugin::default().pixels_per_meter(10.0).origin(Position::new(1000.0, 0.0)));
    let body = spawn(&mut app, (fixed(), slab()));
    let knob = spawn(&mut app, (ball(), at(0.0, 20.0), ChildOf(body)));
    app.update();
    let physics = physics(&mut app);
    let (above, down, all) = (physics.to_position(Vec2::new(0.0, 100.0)), Vec2::new(0.0, -10.0), QueryFilter::new());

    let hit = physics.ray_hit(above, down, all).unwrap();
    assert_eq!((hit.part.collider, hit.part.body, hit.normal, hit.fraction), (knob, body, Vec2::Y, 0.75));
    assert_eq!(physics.to_translation(hit.point), Vec2::new(0.0, 25.0));
    assert_eq!(physics.ray_hit(above, -down, all), None);

    let beside = above + [1.0, 0.0];
    assert_eq!(physics.ray_hit(beside, down, all).unwrap().part.collider, body);
    assert_eq!(physics.shape_hit(beside, Circle::new(1.0)?, down, all).unwrap().part, hit.part);
    assert_eq!(physics.parts_at(above + [0.0, -8.0], all), [hit.part]);
    assert_eq!(physics.parts_in(physics.origin(), Circle::new(3.0)?, all).len(), 2);
    Ok(())
}

#[test]
fn a_shape_made_without_components_has_no_entity() -> Result {
    let mut app = app();
    let wall = physics(&mut app).create_body(&BodyDef::fixed().tag(7))?;
    physics(&mut app).create_shape(wall, &ShapeDef::new().contact_events(true).tag(8), Circle::new(0.5)?)?;
    let entity = spawn(&mut app, (dynamic(), ball(), at(0.0, 1.2)));
    app.add_observer(|event: On<ContactBegan>, mut commands: Commands| {
        assert_eq!(event.other.body, Entity::PLACEHOLDER);
        commands.entity(event.entity).despawn();
    });
    run(&mut app, 32);
    assert!(app.world().get_entity(entity).is_err());
    assert_eq!(colliders_at(&mut app, 0.0, 0.0), [(Entity::PLACEHOLDER, Entity::PLACEHOLDER)]);
    Ok(())
}
