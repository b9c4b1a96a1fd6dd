//! Queries and sensors find what is there.

use crate::*;

#[test]
fn a_default_query_finds_a_shape_of_any_filter() {
    let mut world = space();
    let wall = world.add_with(fixed(5.0, 0.0), ShapeDef::new().filter(Filter::new(2, 4)), square(1.0)).1;
    assert_eq!(world.cast_ray_closest(Position::ORIGIN, [9.0, 0.0], all()).map(|hit| hit.shape), Some(wall));
    assert_eq!(world.overlap_point_all(at(5.0, 0.0), all()), [wall]);
}

#[test]
fn a_sensor_sees_any_shape_unless_both_are_fixed_or_it_is_told_otherwise() {
    let kinds = [BodyKind::Fixed, BodyKind::Kinematic, BodyKind::Dynamic];
    for (own, others) in kinds.into_iter().flat_map(|own| kinds.map(|others| (own, others))) {
        for (is_sensor, visible) in
            [false, true].into_iter().flat_map(|it| [None, Some(false), Some(true)].map(|to| (it, to)))
        {
            let mut world = space();
            let sensor = world.add_with(BodyDef::new(own), ShapeDef::new().sensor(true), disc(1.0)).1;
            let def = ShapeDef::new().sensor(is_sensor);
            let def = visible.map_or(def.clone(), |visible| def.visible_to_sensors(visible));
            let other = world.add_with(BodyDef::new(others), def.clone(), disc(0.5)).1;
            world.run(1);
            let is_seen = visible.unwrap_or(own != BodyKind::Fixed || others != BodyKind::Fixed);
            let events = world.events().sensor_begins().iter().filter(|event| event.sensor.id == sensor).count();
            assert_eq!(events, usize::from(is_seen), "{own:?} and {others:?}, {def:?}");
            assert_eq!(world.shape(other).unwrap().def(), def);
        }
    }
}

#[test]
fn a_sensor_sees_the_ground_from_when_its_body_can_move_until_it_cannot() {
    let mut world = space();
    let ground = world.create_body(&BodyDef::fixed()).unwrap();
    world.create_chain(ground, &ChainDef::open(&[Vec2::new(5.0, 0.0), Vec2::new(-5.0, 0.0)])).unwrap();
    let foot = world.add_with(fixed(0.0, 0.1), ShapeDef::new().sensor(true), disc(0.2)).0;
    for (kind, right) in [(BodyKind::Fixed, (0, 0)), (BodyKind::Kinematic, (1, 0)), (BodyKind::Fixed, (0, 1))] {
        world.body_mut(foot).unwrap().set_kind(kind);
        world.run(1);
        assert_eq!((world.events().sensor_begins().len(), world.events().sensor_ends().len()), right);
        world.run(60);
    }
}
