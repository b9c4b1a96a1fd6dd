//! A soft body is one entity.

use crate::*;
use box2d::{SoftBody, SoftBodyDef};

fn block() -> SoftBodyDef {
    SoftBodyDef::jelly(&[[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]].map(box2d::Vec2::from)).spacing(0.25)
}

fn drawn(app: &mut App, entity: Entity) -> Vec<Vec2> {
    let global = get::<GlobalTransform>(app, entity);
    let outline = &app.world().get::<SoftOutline>(entity).unwrap().0;
    outline.iter().map(|point| global.transform_point(point.extend(0.0)).truncate()).collect()
}

#[test]
fn it_lands_once_is_drawn_where_it_lies_and_goes_with_its_entity() {
    at_each_rate(Box2dPlugin::default().pixels_per_meter(100.0), |app, _| {
        let floor = spawn(app, (Collider::rectangle(20.0, 1.0), at(0.0, -50.0)));
        let def = block().damping_ratio(3.0).surface(ShapeDef::new().contact_events(true));
        let (jelly, began) = (spawn(app, (Soft::new(def), at(300.0, 10.0))), read::<ContactBegan>(app));
        run_for(app, 3.0);
        assert_eq!(began(app).len(), 1);
        assert!(drawn(app, jelly)[0].distance(Vec2::new(300.0, 1.0)) < 2.0);
        app.world_mut().despawn(jelly);
        app.world_mut().despawn(floor);
        assert_eq!(physics(app).counters().bodies, 0);
    });
}

#[test]
fn its_velocity_and_its_transform_move_all_of_it() {
    let app = &mut app_with(weightless());
    let jelly = spawn(app, (Soft::new(block()), Velocity::linear(Vec2::X * 2.0)));
    run_for(app, 1.0);
    assert_near(position(app, jelly).x, 2.0, 0.01);
    transform(app, jelly).translation.y = 50.0;
    run(app, 3);
    assert!(drawn(app, jelly).iter().all(|point| (49.99..51.01).contains(&point.y)));
}

#[test]
fn one_that_has_burst_still_belongs_to_its_entity() {
    let app = &mut app();
    spawn(app, (Collider::rectangle(20.0, 1.0), at(0.0, -0.5)));
    let jelly = spawn(app, (Soft::new(block().tear_force(20.0)), at(0.0, 5.0)));
    run_for(app, 4.0);
    let (soft, drawn) = (physics(app).soft_body_of(jelly).unwrap(), drawn(app, jelly));
    assert_eq!(soft.core(&physics(app)), Ok(None));
    for (point, drawn) in soft.outline(&physics(app)).unwrap().into_iter().zip(drawn) {
        assert_near(physics(app).to_translation(point).distance(drawn), 0.0, 0.05);
    }
    app.world_mut().despawn(jelly);
    assert_eq!(SoftBody::all(&physics(app)).count(), 0);
}

#[cfg(feature = "reflect")]
#[test]
fn its_component_is_stored_whole() {
    let soft = Soft::new(block().hertz(3.0).tear_force(9.0).surface(ShapeDef::new().friction(0.1)));
    let copy: Soft = ron::from_str(&ron::to_string(&soft).unwrap()).unwrap();
    assert_eq!(format!("{copy:?}"), format!("{soft:?}"));
}
