//! Crowds, whose pairs and sensors are found without the trees.

use crate::support::*;
use box2d::*;
use std::collections::BTreeSet;

/// Circles and boxes of many sizes that mill about in 15 m by 15 m, each with its geometry. A few are far away or huge.
fn crowd(world: &mut World, shape: impl Fn(usize) -> ShapeDef) -> Vec<(ShapeId, Geometry)> {
    let rng = &mut fastrand::Rng::with_seed(7);
    let member = |index: usize| {
        let size = if index % 200 == 7 { 2.0 } else { 0.1 + 0.3 * rng.f32() };
        let x = 15.0 * rng.f64() + if index % 150 == 9 { 3000.0 } else { 0.0 };
        let body = dynamic(x, 15.0 * rng.f64() - 7.0).linear_velocity([6.0 * rng.f32() - 3.0, 6.0 * rng.f32() - 3.0]);
        let geometry: Geometry = if rng.bool() { disc(size).into() } else { plank(size, 0.1).into() };
        (world.add_with(body.angular_velocity(rng.f32()), shape(index), geometry).1, geometry)
    };
    (0..900).map(member).collect()
}

fn pose(world: &World, shape: ShapeId) -> WorldTransform {
    world.body(world.shape(shape).unwrap().body()).unwrap().transform()
}

/// The shapes that a query finds with this one's geometry, at this pose.
fn overlapping(world: &World, pose: WorldTransform, geometry: &Geometry) -> BTreeSet<ShapeId> {
    let turned = geometry.transformed(Transform::new(Vec2::ZERO, pose.rotation)).unwrap();
    world.overlap_shape_all(pose.position, turned, all()).into_iter().collect()
}

#[test]
fn each_of_many_moving_sensors_holds_what_a_query_finds() {
    let mut world = space();
    world.set_continuous_enabled(false);
    let members = crowd(&mut world, |index| ShapeDef::new().sensor(index % 2 == 1));
    let mut seen = 0;
    for _ in 0..20 {
        world.run(1);
        for (sensor, geometry) in members.iter().skip(1).step_by(2) {
            let right = overlapping(&world, pose(&world, *sensor), geometry);
            let visitors = world.shape(*sensor).unwrap().visitors().into_iter().map(|it| it.id);
            // Queries pass sensors by.
            let seen_now = BTreeSet::from_iter(visitors.filter(|&it| !world.shape(it).unwrap().is_sensor()));
            assert!(seen_now.is_subset(&right));
            // They also find what is half a millimetre away.
            for &missed in right.difference(&seen_now) {
                let [own, other] = [*sensor, missed].map(|shape| pose(&world, shape));
                let [own, other] = [own, other].map(|it| Transform::new(it.position - own.position, it.rotation));
                assert!(
                    collision::distance(*geometry, own, world.shape(missed).unwrap().geometry(), other).distance > 0.0
                );
            }
            seen += right.len();
        }
    }
    assert!(seen > 2000, "{seen}");
}

#[test]
fn a_copy_of_a_dense_crowd_goes_on_the_same_whichever_way_it_finds_its_pairs() {
    let mut world = space();
    crowd(&mut world, |_| ShapeDef::new());
    for _ in 0..20 {
        // A new world begins by walking its trees.
        let mut copy = World::from_snapshot(&world.snapshot()).unwrap();
        world.run(1);
        copy.run(1);
        assert_eq!(copy.state_hash(), world.state_hash());
    }
}
