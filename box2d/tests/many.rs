//! Large numbers of things take shorter ways, which give what the plain ways do.

mod support;

use box2d::*;
use support::*;

fn blocks(count: usize) -> impl Iterator<Item = Polygon> {
    let place = |index: usize| Transform::from_translation([(index % 20) as f32, (index / 20) as f32]);
    (0..count).map(move |index| square(0.5).transformed(place(index)).unwrap())
}

fn slab(world: &mut World, def: BodyDef) -> (BodyId, Vec<ShapeId>) {
    let body = world.create_body(&def).unwrap();
    (body, world.create_shapes(body, &ShapeDef::new(), blocks(200)).unwrap())
}

#[test]
fn densities_that_are_set_one_by_one_give_the_whole_mass_whatever_is_rewound() {
    let mut world = space();
    let (body, shapes) = slab(&mut world, dynamic(0.0, 0.0));
    let set = |world: &mut World, range: std::ops::Range<usize>| {
        range.for_each(|index| world.shape_mut(shapes[index]).unwrap().set_density((index % 7) as f32));
    };
    set(&mut world, 0..90);
    let saved = world.snapshot();
    set(&mut world, 90..200);
    let hash = world.state_hash();
    world.restore(&saved).unwrap();
    set(&mut world, 90..200);
    assert_eq!(world.state_hash(), hash);

    world.destroy_shape(shapes[3]).unwrap();
    world.shape_mut(shapes[4]).unwrap().set_density(50.0);
    let found = world.body(body).unwrap().mass_data();
    world.body_mut(body).unwrap().reset_mass();
    let right = world.body(body).unwrap().mass_data();
    assert_near(found.mass, 594.0 - 3.0 + 46.0, 1e-3);
    assert_near(found.inertia / right.inertia + (found.center - right.center).length(), 1.0, 1e-4);
}

#[test]
fn each_body_feels_its_own_field_and_pool_among_hundreds() {
    let play = |count: usize| {
        let mut world = space();
        for site in (0..count).map(|index| at(30.0 * index as f64, 0.0)) {
            world.add_gravity_field(GravityField::constant(site + [0.0, -6.0], 5.0).range(9.0)).unwrap();
            world.add_water(Water::new(site + [0.0, -2.0], plank(5.0, 2.0)).current([1.0, 0.0])).unwrap();
            for (x, speed) in [(-3.0, 0.0), (0.0, -90.0), (3.0, 5.0)] {
                let def = BodyDef::dynamic().position(site + [x, 2.0]).linear_velocity([0.0, speed]);
                world.add(def, disc(0.3));
            }
        }
        world.run(60);
        world.bodies().take(3).map(|body| body.position()).collect::<Vec<_>>()
    };
    assert_eq!(play(200), play(1));
}

#[test]
fn a_sweep_finds_the_first_pair_of_two_large_bodies() {
    let mut world = World::new(&WorldDef::new().gravity([0.0, 0.0]).continuous(false)).unwrap();
    let (a, own) = slab(&mut world, BodyDef::kinematic().linear_velocity([6000.0, 0.0]));
    let (b, others) = slab(&mut world, BodyDef::kinematic().position(at(70.0, 9.5)));
    let (far, _) = slab(&mut world, fixed(0.0, 500.0));
    world.run(1);
    let hit = world.sweep_bodies(a, b).unwrap().unwrap();
    assert_eq!((hit.shape_a, hit.shape_b), (own[199], others[0]));
    assert_near(hit.fraction, 0.5, 1e-3);
    assert_eq!(world.sweep_bodies(a, far), Ok(None));
}

#[test]
fn a_sensor_with_a_moving_visitor_notices_changes_to_the_level() {
    let mut world = space();
    let (_, sensor) = world.add_with(fixed(0.0, 0.0), ShapeDef::new().sensor(true), square(50.0));
    world.add(dynamic(0.0, 9.0).linear_velocity([1.0, 0.0]), disc(0.5));
    let seen = |world: &mut World| (world.run(3), world.shape(sensor).unwrap().visitors().len()).1;
    assert_eq!(seen(&mut world), 1);
    let (wall, shape) = world.add_with(fixed(0.0, 0.0), ShapeDef::new().visible_to_sensors(true), square(1.0));
    assert_eq!(seen(&mut world), 2);
    world.shape_mut(shape).unwrap().set_visible_to_sensors(false);
    assert_eq!(seen(&mut world), 1);
    world.shape_mut(shape).unwrap().set_visible_to_sensors(true);
    assert_eq!(seen(&mut world), 2);
    world.body_mut(wall).unwrap().set_transform(at(90.0, 0.0), Rotation::IDENTITY);
    assert_eq!(seen(&mut world), 1);
}
