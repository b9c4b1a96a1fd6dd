//! Each surprise that the guide lists is real, and its remedy works.

use crate::support::*;
use box2d::*;

#[test]
fn a_slow_far_kinematic_body_keeps_pace_with_a_target() {
    let lag = |remedy: bool| {
        let mut world = space();
        let start = at(20_000.0, 0.0);
        let lift = world.add(BodyDef::kinematic().position(start).linear_velocity([0.04, 0.0]), square(0.5));
        for tick in 1..=600 {
            if remedy {
                let target = WorldTransform::new(start + [0.04 * DT * tick as f32, 0.0], Rotation::IDENTITY);
                world.body_mut(lift).unwrap().set_target_transform(target, DT);
            }
            world.run(1);
        }
        0.4 - world.place(lift).distance(start)
    };
    assert_eq!(lag(false) > 0.1, !DOUBLE_PRECISION);
    assert_near(lag(true), 0.0, 0.002);
}
