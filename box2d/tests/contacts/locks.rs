//! A locked axis is an infinite mass.

use crate::*;

const RAIL: MotionLocks = MotionLocks { y: true, ..MotionLocks::ROTATION };

#[test]
fn a_light_platform_on_a_rail_bears_any_crate() {
    for (density, is_locked_late) in [(1.0, false), (100.0, false), (1e4, false), (100.0, true)] {
        let mut world = earth();
        let platform = world.add(
            dynamic(0.0, 0.0).motion_locks(if is_locked_late { MotionLocks::ROTATION } else { RAIL }),
            square(0.5),
        );
        let load = world.add_with(dynamic(0.2, 1.0), ShapeDef::new().density(density), square(0.5)).0;
        world.run(1);
        world.body_mut(platform).unwrap().set_motion_locks(RAIL);
        world.run(300);
        assert_near(world.place(load).y - world.place(platform).y, 1.0, 0.003);
        assert_near(world.place(load).x, 0.2, 0.003);
    }
}

#[test]
fn a_wedge_on_a_rail_gives_way_as_momentum_and_energy_say() {
    for density in [1.0, 50.0] {
        let mut world = earth();
        let slope = Polygon::new(&[[-4.0, 0.0], [4.0, 0.0], [-4.0, 8.0]].map(Vec2::from)).unwrap();
        let wedge = world.add_with(dynamic(0.0, 0.0).motion_locks(RAIL), slippery(0.0).density(0.02), slope).0;
        let ball =
            world.add_with(dynamic(-3.0, 7.0 + 0.5 * 2.0_f64.sqrt()), slippery(0.0).density(density), disc(0.5)).0;
        let [light, heavy] = [wedge, ball].map(|id| world.body(id).unwrap().mass());
        world.run(30);
        // On a slope of 45 degrees the wedge gains m g / (2 M + m) in each second.
        assert_near(-velocity(&world, wedge).x, f64::from(0.5 * 10.0 * heavy / (2.0 * light + heavy)), 0.05);
        assert_near(velocity(&world, ball).x, f64::from(0.5 * 10.0 * light / (2.0 * light + heavy)), 0.05);
    }
}

#[test]
fn a_body_on_a_rail_is_held_from_the_first_step_of_a_touch() {
    let mut world = earth();
    world.floor();
    let lift = world.add(dynamic(0.0, 0.5).motion_locks(MotionLocks { x: true, ..MotionLocks::ROTATION }), square(0.5));
    world.run(1);
    // A free fall would have reached 0.167 m/s.
    assert_near(velocity(&world, lift).y, 0.0, 0.03);
}
