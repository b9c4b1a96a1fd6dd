use crate::{reference::*, support::*};
use box2d::collision::{Sweep, TimeOfImpact};
use box2d::*;
use std::ops::ControlFlow;

/// It ends at x = 0.5.
fn blade(thickness: f32) -> Polygon {
    Polygon::from_half_extents(0.5, 0.5 * thickness).unwrap()
}

#[test]
fn a_short_edge_is_no_overlap() -> Result<()> {
    for (thickness, gap) in [(0.003, 0.005), (0.001, 0.04), (0.001, 0.002)] {
        let mut world = space();
        let (_, id) = world.add_with(fixed(0.0, 0.0), ShapeDef::new(), blade(thickness));
        let (shape, point) = (world.shape(id)?, at(0.5 + gap, 0.0));
        assert_near(world.nearest_shape(point, 1.0, all()).unwrap().distance, gap, 1e-6);
        assert_near(shape.closest_point(point).x, 0.5, 1e-6);
        assert!(!shape.contains(point) && !shape.overlaps(point, disc(0.001)));
        assert_eq!(world.overlap_point_all(point, all()), []);
        assert_eq!(world.overlap_shape_all(point, disc(0.001), all()), []);

        let mut depths = Vec::new();
        world.collide_mover(point, Capsule::new([0.0, 0.0], [1.0, 0.0], 0.1)?, all(), |hit| {
            assert_eq!(hit.normal, Vec2::X);
            depths.push(hit.depth);
            ControlFlow::Continue(())
        });
        assert_near(depths[0], 0.1 - gap, 1e-6);
    }
    Ok(())
}

#[test]
fn a_sensor_does_not_see_across_the_gap_to_a_short_edge() -> Result<()> {
    for (x, seen) in [(0.52, 0), (0.5, 1)] {
        let mut world = space();
        let (_, sensor) = world.add_with(fixed(0.0, 0.0), ShapeDef::new().sensor(true), blade(0.001));
        world.add(dynamic(x, 0.0), disc(0.005));
        world.run(2);
        assert_eq!(world.shape(sensor)?.visitors().len(), seen);
    }
    Ok(())
}

#[test]
fn a_short_edge_has_a_time_of_impact() {
    let still = Sweep::new(Transform::IDENTITY, Transform::IDENTITY);
    let [near, far, inside] = [0.54, 1.0, 0.44].map(|x| Transform::from_translation([x, 0.0]));
    let impact = |end| collision::time_of_impact(blade(0.001), still, disc(0.01), Sweep::new(near, end));
    assert_eq!(impact(far), TimeOfImpact::Separated);
    let TimeOfImpact::Hit(hit) = impact(inside) else { panic!("{:?}", impact(inside)) };
    assert_near(hit.fraction, 0.3, 0.05);
    assert_eq!(hit.normal, Vec2::X);
}

#[test]
fn distances_are_those_of_brute_force() {
    let rng = &mut fastrand::Rng::with_seed(1);
    for case in 0..3000 {
        let (a, b) = (any_geometry(rng), any_geometry(rng));
        let aside = if rng.bool() { 0.0 } else { between(rng, -1.0, 1.0) };
        let pose = Transform::new([between(rng, -1.5, 1.5), aside], any_turn(rng));
        let (outline_a, outline_b) = (Outline::new(a, Transform::IDENTITY), Outline::new(b, pose));
        let (found, right) = (collision::distance(a, Transform::IDENTITY, b, pose), outline_a.gap(&outline_b));
        assert!((f64::from(found.distance) - right.max(0.0)).abs() < 2e-6, "{case}: {found:?}, not {right}");
        assert!(outline_a.gap(&Outline::point(found.point_a)) < 2e-6, "{case}: {found:?}");
        assert!(outline_b.gap(&Outline::point(found.point_b)) < 2e-6, "{case}: {found:?}");
        if right > 0.0 {
            assert!((found.point_a + found.normal * found.distance - found.point_b).length() < 2e-6, "{case}");
        }
    }
}
