//! A body weighs what one would expect.

use crate::*;
use std::f64::consts::PI;

#[test]
fn a_sensor_weighs_nothing_unless_it_is_given_a_density() {
    let mut world = earth();
    let body = world.add(dynamic(0.0, 0.0), square(0.5));
    world.create_shape(body, &ShapeDef::new().sensor(true), disc(5.0)).unwrap();
    assert_eq!(world.body(body).unwrap().mass(), 1.0);
    world.create_shape(body, &ShapeDef::new().density(1.0).sensor(true), square(1.0)).unwrap();
    assert_eq!(world.body(body).unwrap().mass(), 5.0);
}

#[test]
fn a_body_whose_shapes_have_no_mass_falls_as_one_kilogram() {
    let mut world = earth();
    let edge = Segment::new([0.0, 0.0], [2.0, 0.0]).unwrap();
    let [changed, kinematic] = [dynamic(30.0, 0.0), BodyDef::kinematic().position(at(40.0, 0.0))]
        .map(|def| world.add_with(def, ShapeDef::new(), square(1.0)));
    [changed.1, kinematic.1].into_iter().for_each(|shape| world.shape_mut(shape).unwrap().set_density(0.0));
    world.body_mut(kinematic.0).unwrap().set_kind(BodyKind::Dynamic);
    let bodies = [
        world.spawn(&dynamic(0.0, 0.0), &ShapeDef::new().sensor(true), disc(1.0)).unwrap(),
        world.add(dynamic(10.0, 0.0), edge),
        changed.0,
        kinematic.0,
    ];
    world.run(60);
    for id in bodies {
        assert_eq!(world.body(id).unwrap().mass(), 1.0);
        assert_near(world.place(id).y, -5.0, 0.03);
    }
    let [rod, block] = [bodies[1], bodies[2]].map(|id| world.body(id).unwrap().mass_data());
    assert_near(rod.center.x, 1.0, 1e-6);
    assert_near(rod.inertia, 4.0 / 12.0, 1e-5);
    assert_near(block.inertia, 8.0 / 12.0, 1e-5);
    world.create_shape(bodies[0], &ShapeDef::new(), square(2.0)).unwrap();
    assert_eq!(world.body(bodies[0]).unwrap().mass(), 16.0);
}

#[test]
fn a_body_with_only_a_joint_does_not_hold_its_partner_up() {
    let mut world = earth();
    let (knot, load) = (world.create_body(&dynamic(0.0, 1.0)).unwrap(), world.add(dynamic(0.0, 0.0), square(0.5)));
    world.create_joint(&WeldJointDef::new(knot, load).anchor(at(0.0, 1.0))).unwrap();
    world.run(60);
    assert_near(world.place(load).y, -5.0, 0.03);
}

#[test]
fn a_mass_set_by_hand_outlasts_massless_shapes() {
    let mut world = earth();
    let body = world.add(dynamic(0.0, 0.0).angular_velocity(2.0), square(0.5));
    let by_hand = MassData { mass: 70.0, center: Vec2::new(0.0, -0.3), inertia: 9.0 };
    world.body_mut(body).unwrap().set_mass_data(by_hand);
    let before = velocity(&world, body);
    let check = |world: &World| {
        assert_eq!(world.body(body).unwrap().mass_data(), by_hand);
        assert!((velocity(world, body) - before).length() < 1e-5);
    };
    let sensor = world.create_shape(body, &ShapeDef::new().sensor(true), disc(5.0)).unwrap();
    check(&world);
    world.shape_mut(sensor).unwrap().set_geometry(disc(2.0)).unwrap();
    check(&world);
    world.destroy_shape(sensor).unwrap();
    check(&world);
    world.body_mut(body).unwrap().reset_mass();
    assert_eq!(world.body(body).unwrap().mass(), 1.0);
}

#[test]
fn a_rounded_polygon_weighs_what_a_fine_grid_says() {
    let wedge = [[0.2, 0.1], [1.4, 0.3], [0.3, 0.6]].map(Vec2::from);
    let rounded_box = square(0.25).rounded(0.5).unwrap();
    assert_near(Geometry::from(rounded_box).mass_data(1.0).mass, 1.25 + PI / 4.0, 1e-5);
    for polygon in [rounded_box, Polygon::new(&wedge).unwrap().rounded(0.3).unwrap()] {
        let cell = 0.005;
        let grid = (-200..400).flat_map(|x| (-200..200).map(move |y| Vec2::new(x as f32 + 0.5, y as f32 + 0.5) * cell));
        let inside: Vec<_> = grid.filter(|&point| Geometry::from(polygon).contains(point)).collect();
        let mean =
            |of: &dyn Fn(Vec2) -> f32| inside.iter().map(|&it| f64::from(of(it))).sum::<f64>() / inside.len() as f64;
        let mut world = earth();
        let body = world.add_with(dynamic(0.0, 0.0), ShapeDef::new().density(2.0), polygon).0;
        let MassData { mass, center, inertia } = world.body(body).unwrap().mass_data();
        assert_near(mass, 2.0 * inside.len() as f64 * f64::from(cell * cell), 2e-3);
        assert_near(center.x, mean(&|it| it.x), 1e-3);
        assert_near(center.y, mean(&|it| it.y), 1e-3);
        assert_near(inertia / mass, mean(&|it| (it - center).length_squared()), 1e-3);
    }
}

const BY_HAND: MassData = MassData { mass: 80.0, center: Vec2::new(0.0, -0.3), inertia: 9.0 };

/// A crate of 1 kg that was given 80 kg, and is now kinematic.
fn lifted_crate(world: &mut World) -> (BodyId, ShapeId) {
    let (body, shape) = world.add_with(dynamic(0.0, 0.0), ShapeDef::new(), square(0.5));
    world.body_mut(body).unwrap().set_mass_data(BY_HAND);
    world.body_mut(body).unwrap().set_kind(BodyKind::Kinematic);
    (body, shape)
}

fn mass_when_dropped(world: &mut World, body: BodyId) -> MassData {
    world.body_mut(body).unwrap().set_kind(BodyKind::Dynamic);
    world.body(body).unwrap().mass_data()
}

#[test]
fn a_mass_set_by_hand_outlasts_changes_of_kind() {
    let mut world = earth();
    let body = lifted_crate(&mut world).0;
    assert_eq!(world.body(body).unwrap().mass(), 0.0);
    world.body_mut(body).unwrap().set_kind(BodyKind::Fixed);
    let sensor = world.create_shape(body, &ShapeDef::new().sensor(true), disc(5.0)).unwrap();
    world.destroy_shapes(&[sensor]).unwrap();
    world.run(1);
    let saved = world.snapshot();
    assert_eq!(mass_when_dropped(&mut world, body), BY_HAND);
    world.restore(&Snapshot::parse(&saved.to_bytes()).unwrap()).unwrap();
    assert_eq!(mass_when_dropped(&mut world, body), BY_HAND);

    let mut world = World::new(&WorldDef::new().upstream_step(true)).unwrap();
    let body = lifted_crate(&mut world).0;
    assert_eq!(mass_when_dropped(&mut world, body).mass, 1.0);
}

#[test]
fn what_undoes_a_mass_set_by_hand_does_so_on_a_kinematic_body_too() {
    let mut world = earth();
    let [reset, denser, emptied] = [(); 3].map(|()| lifted_crate(&mut world));
    world.body_mut(reset.0).unwrap().reset_mass();
    world.shape_mut(denser.1).unwrap().set_density(3.0);
    world.destroy_shapes(&[emptied.1]).unwrap();
    assert_eq!([reset, denser, emptied].map(|it| mass_when_dropped(&mut world, it.0).mass), [1.0, 3.0, 0.0]);
}
