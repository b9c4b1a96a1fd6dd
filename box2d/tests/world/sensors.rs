//! Contacts and sensors.

use crate::support::*;
use box2d::*;

fn coin() -> ShapeDef {
    ShapeDef::new().sensor(true)
}

/// The numbers of sensor begins and ends in so many ticks.
fn sensed(world: &mut World, ticks: usize) -> (usize, usize) {
    (0..ticks).fold((0, 0), |(begins, ends), _| {
        world.run(1);
        (begins + world.events().sensor_begins().len(), ends + world.events().sensor_ends().len())
    })
}

#[test]
fn a_default_ball_enters_and_leaves_a_sensor() {
    let mut world = earth();
    world.add_with(fixed(0.0, 0.0), coin(), square(0.5));
    world.add(dynamic(0.0, 3.0), disc(0.25));
    assert_eq!(sensed(&mut world, 90), (1, 1));
}

#[test]
fn a_coin_reports_neither_the_floor_nor_other_coins() {
    let mut world = earth();
    world.floor();
    let (_, first) = world.add_with(fixed(0.0, 0.2), coin(), disc(0.3));
    let (second, _) = world.add_with(fixed(0.4, 0.2), coin(), disc(0.3));
    assert_eq!(sensed(&mut world, 10), (0, 0));
    assert_near(world.cast_ray_closest(at(0.0, 2.0), [0.0, -4.0], all()).unwrap().point.y, 0.0, 1e-6);
    assert_eq!(world.cast_ray_closest(at(0.0, 2.0), [0.0, -4.0], all().sensors(true)).unwrap().shape, first);
    world.destroy_body(second).unwrap();
    let ball = world.add(dynamic(0.0, 1.0), disc(0.25));
    assert_eq!(sensed(&mut world, 60), (1, 0));
    assert_eq!(world.shape(first).unwrap().visitors().iter().map(|shape| shape.body).collect::<Vec<_>>(), [ball]);
}

#[test]
fn fixed_shapes_and_sensors_can_opt_in_and_a_change_of_kind_is_followed() {
    let mut world = space();
    world.add_with(fixed(0.0, 0.0), coin(), disc(5.0));
    world.add_with(fixed(-3.0, 0.0), ShapeDef::new().visible_to_sensors(true), disc(0.3));
    world.add_with(fixed(3.0, 0.0), coin().visible_to_sensors(true), disc(0.3));
    let rock = world.add(fixed(0.0, 3.0), disc(0.3));
    assert_eq!(sensed(&mut world, 2), (2, 0));
    world.body_mut(rock).unwrap().set_kind(BodyKind::Dynamic);
    assert_eq!(sensed(&mut world, 2), (1, 0));
}

#[test]
fn an_end_event_keeps_the_tags_of_what_was_destroyed() {
    let mut world = earth();
    world.add_with(fixed(0.0, 0.0), coin(), square(0.5));
    let (ball, shape) = world.add_with(dynamic(0.0, 1.0).tag(7), ShapeDef::new().tag(8), disc(0.25));
    let mut ends = Vec::new();
    for _ in 0..60 {
        world.run(1);
        ends.extend_from_slice(world.events().sensor_ends());
        for touch in world.events().sensor_begins() {
            world.destroy_body(touch.visitor.body).unwrap();
            world.add_with(dynamic(9.0, 0.0).tag(1), ShapeDef::new().tag(2), disc(0.25)); // takes the same slots
        }
    }
    let [SensorEvent { visitor, .. }] = ends[..] else { panic!("{ends:?}") };
    assert_eq!((visitor.id, visitor.tag, visitor.body, visitor.body_tag), (shape, 8, ball, 7));
}

#[test]
fn contacts_and_hits_are_reported_with_their_data() {
    let mut world = earth();
    world.floor();
    let (ball, shape) =
        world.add_with(dynamic(2.0, 2.3), ShapeDef::new().contact_events(true).hit_events(true), disc(0.5));
    while world.events().hits().is_empty() {
        world.run(1);
    }
    let hit = world.events().hits()[0];
    assert_near(hit.speed, 6.0, 0.3);
    assert_near(hit.point.x, 2.0, 1e-4);
    assert_eq!(world.events().contact_begins()[0].contact, hit.contact);
    world.run(20);
    let contact = world.contact(hit.contact).unwrap();
    assert_near(
        contact.points()[0].normal_impulse,
        f64::from(world.body(ball).unwrap().mass() * 10.0 * DT / 4.0),
        1e-3,
    );
    assert_eq!(world.body(ball).unwrap().contacts(), [contact]);
    assert_eq!(world.shape(shape).unwrap().contacts(), [contact]);
    world.destroy_shape(shape).unwrap();
    assert_eq!(world.contact(hit.contact), Err(Error::StaleId("contact")));
    world.run(1);
    assert_eq!(world.events().contact_ends()[0].b.id, shape);
}

#[test]
fn the_first_and_last_edges_of_an_open_chain_collide() {
    let mut world = earth();
    let ground = world.create_body(&BodyDef::fixed()).unwrap();
    world.create_chain(ground, &ChainDef::open(&[3.0, 1.0, -1.0, -3.0].map(|x| Vec2::new(x, 0.0)))).unwrap();
    let balls = [2.5, -2.5].map(|x| world.add(dynamic(x, 2.0), disc(0.25)));
    world.run(90);
    balls.into_iter().for_each(|ball| assert_near(world.place(ball).y, 0.25, 0.01));
}

#[test]
fn a_box_with_a_mass_set_by_hand_does_not_tunnel() {
    let mut world = space();
    world.add(fixed(12.3, 0.0), Polygon::from_half_extents(0.05, 5.0).unwrap());
    let id = world.create_body(&dynamic(0.0, 0.0)).unwrap();
    world.create_shapes(id, &ShapeDef::new(), [square(0.1)]).unwrap();
    let mut body = world.body_mut(id).unwrap();
    body.set_mass_data(MassData { mass: 100.0, center: Vec2::ZERO, inertia: 1.0 });
    body.set_linear_velocity([120.0, 0.0]);
    world.run(30);
    assert_near(world.place(id).x, 12.15, 0.01);
    assert_eq!(world.body(id).unwrap().mass(), 100.0);
}

#[test]
fn a_bullet_hits_a_thin_dynamic_plate() {
    let mut world = space();
    let plate = world.add(dynamic(12.3, 0.0), Polygon::from_half_extents(0.02, 1.0).unwrap());
    let bullet = world.add(dynamic(0.0, 0.0).bullet(true).linear_velocity([300.0, 0.0]), disc(0.05));
    world.run(6);
    assert!(world.body(plate).unwrap().linear_velocity().x > 10.0);
    assert!(world.place(bullet).x < world.place(plate).x);
}
