//! Velocities that a change must keep, and slow ones that must be followed.

use crate::support::*;
use box2d::*;

#[test]
fn each_point_keeps_its_velocity_when_the_centre_of_mass_moves() {
    let mut world = space();
    let id = world.add(dynamic(0.0, 0.0).angular_velocity(4.0), square(0.5));
    let mut body = world.body_mut(id).unwrap();
    body.set_mass_data(MassData { mass: 1.0, center: [0.5, 0.0].into(), inertia: 1.0 });
    assert_eq!(body.velocity_at(Position::ORIGIN), Vec2::ZERO);
    body.set_kind(BodyKind::Kinematic);
    assert_eq!((body.velocity_at(Position::ORIGIN), body.angular_velocity()), (Vec2::ZERO, 4.0));
}

#[test]
fn a_slow_kinematic_body_keeps_going_and_sleeps_once_it_stops() {
    for speed in [0.04, 1e-3, 1e-6] {
        let mut world = earth();
        let lift = world.add(BodyDef::kinematic().linear_velocity([0.0, speed]), square(0.5));
        let rider = world.add(dynamic(0.0, 1.0), square(0.5));
        let dial = world.add(BodyDef::kinematic().position(at(9.0, 0.0)).angular_velocity(speed), square(0.5));
        world.run(600);
        let way = 10.0 * f64::from(speed);
        assert_near(world.place(lift).y, way, 1e-3 * way);
        assert_near(world.place(rider).y, 1.0 + way, 1e-3);
        assert_near(world.body(dial).unwrap().rotation().radians(), way, 1e-3 * way);

        world.body_mut(lift).unwrap().set_linear_velocity(Vec2::ZERO);
        world.body_mut(dial).unwrap().set_angular_velocity(0.0);
        world.run(40);
        assert_eq!(world.awake_body_count(), 0);
    }
}

#[test]
fn a_sleeping_kinematic_body_follows_a_slow_target() {
    let mut world = earth();
    let lift = world.add(BodyDef::kinematic().awake(false), square(0.5));
    for tick in 1..=120 {
        let target = WorldTransform::new(at(0.0, 1e-4 * f64::from(tick.min(60))), Rotation::IDENTITY);
        world.body_mut(lift).unwrap().set_target_transform(target, DT);
        world.run(1);
        assert_near(world.place(lift).y, target.position.y, 1e-7);
    }
    assert_eq!(world.awake_body_count(), 0);
}

#[test]
fn a_force_does_not_wait_out_a_spell_disabled_or_fixed() {
    let spells: [fn(&mut Body<&mut World>, bool); 2] = [
        |body, over| body.set_enabled(over),
        |body, over| body.set_kind(if over { BodyKind::Dynamic } else { BodyKind::Fixed }),
    ];
    for spell in spells {
        let mut world = space();
        let id = world.add(dynamic(0.0, 0.0), square(0.5));
        world.body_mut(id).unwrap().apply_force([100.0, 0.0]);
        for over in [false, true] {
            spell(&mut world.body_mut(id).unwrap(), over);
            world.run(1);
        }
        assert_eq!(world.place(id), Position::ORIGIN);
    }
}

#[test]
fn a_rotation_is_right_for_any_angle_and_does_not_drift() {
    let mut random = fastrand::Rng::with_seed(1);
    let edges = [0.0, 0.3, std::f32::consts::PI.next_down(), -std::f32::consts::FRAC_PI_2, 1e-40, f32::MAX];
    let any = (0..50_000).flat_map(|_| [f32::from_bits(random.u32(..)), 20.0 * random.f32() - 10.0]);
    for radians in any.chain(edges).filter(|radians| radians.is_finite()) {
        let (turn, (sin, cos)) = (Rotation::from_radians(radians), f64::from(radians).sin_cos());
        assert_near(turn.cos(), cos, 1e-7);
        assert_near(turn.sin(), sin, 1e-7);
        assert_near(turn.radians(), sin.atan2(cos), 3e-7);
    }
    assert!(!Rotation::from_radians(f32::INFINITY).is_valid() && !Rotation::from_radians(f32::NAN).is_valid());
    assert_eq!(Rotation::from_radians(0.0), Rotation::IDENTITY);
    for start in (-31..=31).map(|tenths| tenths as f32 / 10.0) {
        let end = (0..600).fold(Rotation::from_radians(start), |turn, _| Rotation::from_radians(turn.radians()));
        assert_near(end.radians(), start.into(), 1e-5);
    }
}
