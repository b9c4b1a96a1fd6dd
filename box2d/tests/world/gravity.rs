//! Gravity fields.

use crate::support::*;
use box2d::*;

fn site() -> Position {
    if DOUBLE_PRECISION { at(1.0e7, -1.0e7) } else { at(0.0, 0.0) }
}

#[test]
fn an_orbit_holds_for_ten_turns_around_a_fixed_or_a_moving_centre() {
    for (drift, sub_steps) in [(0.0, 4), (0.0, 8), (if DOUBLE_PRECISION { 30.0 } else { 0.0 }, 4)] {
        let mut world = space();
        let sun = world.add(BodyDef::dynamic().position(site()).linear_velocity([drift, 0.0]).sleep(false), disc(1.0));
        let center = if drift == 0.0 && sub_steps == 4 { FieldCenter::from(site()) } else { sun.into() };
        world.add_gravity_field(GravityField::inverse_square(center, 40_000.0)).unwrap();
        let satellite =
            world.add(BodyDef::dynamic().position(site() + [100.0, 0.0]).linear_velocity([drift, 20.0]), disc(0.5));
        for _ in 0..(10.0 * std::f32::consts::TAU * 5.0 * 60.0) as usize {
            world.step(DT, sub_steps);
            assert_near(world.place(satellite).distance(world.place(sun)), 100.0, 0.1);
        }
    }
}

#[test]
fn boxes_fall_asleep_on_a_small_planet_until_its_field_changes() {
    let mut world = space();
    world.add(BodyDef::fixed().position(site()), disc(1.0));
    let field = world.add_gravity_field(GravityField::inverse_square(site(), 250.0)).unwrap();
    for i in 0..5 {
        let turn = Rotation::from_radians(i as f32 * 1.25);
        let body =
            BodyDef::dynamic().position(site() + turn.x_axis() * 3.0).rotation(turn * Rotation::from_radians(0.2));
        world.add_with(body, ShapeDef::new().rolling_resistance(0.1), square(0.25));
    }
    world.run(600);
    assert_eq!(world.awake_body_count(), 0);
    world.set_gravity_field(field, GravityField::constant(site(), -50.0)).unwrap();
    world.run(1);
    assert_eq!(world.awake_body_count(), 5);
}

#[test]
fn fields_add_up_end_at_their_range_and_vanish_at_their_centre() {
    let mut world = earth();
    let near = world.add_gravity_field(GravityField::inverse_square(site(), 8.0).range(3.0)).unwrap();
    assert_eq!(world.gravity_at(site()), Vec2::new(0.0, -10.0));
    assert_near(world.gravity_at(site().translated(0.05, 0.0)).x, -400.0, 0.01);
    world.add_gravity_field(GravityField::constant(site(), 1.0)).unwrap();
    assert_eq!([2.0, 4.0].map(|x| world.gravity_at(site() + [x, 0.0]).x), [-3.0, -1.0]);
    assert_eq!(world.gravity_field(near).unwrap().range, Some(3.0));
    world.remove_gravity_field(near).unwrap();
    assert_eq!(world.gravity_at(site() + [2.0, 0.0]).x, -1.0);
    assert!(world.remove_gravity_field(near).is_err());
    assert!(world.add_gravity_field(GravityField::constant(site(), f64::NAN)).is_err());
}

#[test]
fn a_field_obeys_gravity_scale_and_spares_its_carrier() {
    let mut world = space();
    let carrier = world.add(dynamic(0.0, 0.0), disc(0.5));
    let field = GravityField::constant(FieldCenter::Carried(carrier, Vec2::X), 6.0);
    world.add_gravity_field(field).unwrap();
    let bodies = [(10.0, 1.0), (20.0, 0.5), (30.0, 0.0)]
        .map(|(x, scale)| world.add(dynamic(x, 0.0).gravity_scale(scale), disc(2.0)));
    world.run(10);
    for (id, speed) in bodies.into_iter().zip([-1.0, -0.5, 0.0]).chain([(carrier, 0.0)]) {
        assert_near(world.body(id).unwrap().linear_velocity().x, speed, 1e-4);
    }
}
