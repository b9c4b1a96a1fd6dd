//! Outlines, and what is refused as one.

use crate::support::*;
use box2d::*;

fn points<const N: usize>(points: [[f32; 2]; N]) -> [Vec2; N] {
    points.map(Vec2::from)
}

#[test]
fn a_concave_outline_is_named_as_such() {
    let clockwise = points([[0.0, 0.0], [0.0, 2.0], [0.0, 2.0], [1.0, 1.0], [2.0, 2.0], [2.0, 0.0], [1.0, 0.0]]);
    assert!(Polygon::new(&clockwise).unwrap_err().to_string().contains("concave at (1.0, 1.0)"));
    let star = points([[0.0, 1.0], [0.6, -0.8], [-0.95, 0.3], [0.95, 0.3], [-0.6, -0.8]]);
    assert!(Polygon::new(&star).unwrap_err().to_string().contains("crosses itself"));
    assert_eq!(Polygon::hull(&star).unwrap().vertices().len(), 5);
}

#[test]
fn winding_repeats_and_points_in_line_do_not_matter() {
    let untidy = points([[1.0, 0.0], [0.0, 0.0], [0.0, 2.0], [0.0, 2.0], [2.0, 2.0], [2.0, 0.0], [1.0, 0.0]]);
    let polygon = Polygon::new(&untidy).unwrap();
    assert_eq!((polygon.vertices().len(), polygon.centroid()), (4, Vec2::new(1.0, 1.0)));
    assert_eq!(Geometry::from(polygon).mass_data(1.0).mass, 4.0);
}

#[test]
fn a_polygon_too_small_for_the_engines_hull_keeps_its_corners() {
    let tiny = square(0.004);
    assert_eq!(Polygon::new(tiny.vertices()).unwrap().normals(), tiny.normals());
    assert!(tiny.transformed(Transform::from_translation([4.9e4, 0.0])).is_ok());
    assert!(square(0.0005).transformed(Transform::from_translation([4.9e4, 0.0])).is_err());
}

#[test]
fn large_hulls_end() {
    let huge = points([[-56930.645, -85712.08], [-58043.266, -95510.59], [88127.54, 94067.305]]);
    assert!(Polygon::hull(&huge).unwrap_err().to_string().contains("50000"));
    assert_eq!(Polygon::hull(&huge.map(|point| point * 0.5)).unwrap().vertices().len(), 3);

    let mut random = fastrand::Rng::with_seed(2);
    let mut near_a_corner = |sign: f32| [(); 2].map(|()| sign * (5e4 - random.f32() * 5e3)).into();
    let hulls = (0..20_000).filter_map(|_| Polygon::hull(&[-1.0, -1.0, 1.0, 1.0].map(&mut near_a_corner)).ok());
    assert!(hulls.count() > 19_000);
}

#[test]
fn degenerate_geometry_is_an_error_that_gives_the_limit() {
    assert!(Capsule::new([0.0, 0.0], [0.004, 0.0], 0.5).unwrap_err().to_string().contains("0.005"));
    assert_eq!(Circle::new(-1.0).unwrap_err().to_string(), "`radius` is -1.0, but must be from 0.0005 to 50000.0");
    assert!(Segment::new([f32::NAN, 0.0], [1.0, 0.0]).is_err());
    for count in 0..=3 {
        assert!(Polygon::new(&points([[0.0, 0.0], [1.0, 1.0], [2.0, 2.0]])[..count]).is_err());
    }
    let round: Vec<_> = (0..9).map(|i| Rotation::from_radians(i as f32 * 0.69).x_axis()).collect();
    assert!(matches!(Polygon::new(&round), Err(Error::TooMany { limit: 8, .. })));
}

#[test]
fn scaling_multiplies_areas_and_keeps_solid_sides() -> Result<()> {
    let triangle = Geometry::from(Polygon::new(&[[0.0, 0.0], [2.0, 0.0], [0.0, 1.0]].map(Vec2::from))?);
    let circle = Geometry::from(Circle::at([1.0, 0.0], 1.0)?);
    let area = |geometry: Geometry| geometry.mass_data(1.0).mass;
    assert!((area(triangle.scaled([-3.0, 2.0])?) - 6.0).abs() < 1e-5);
    assert_eq!(circle.scaled([-2.0, 2.0])?, Circle::at([-2.0, 0.0], 2.0)?.into());
    assert_eq!(circle.scaled([1.0, 1.000_000_1])?, circle);
    // An octagon in the unit circle has an area of 2√2.
    assert!((area(circle.scaled([3.0, 1.0])?) - 3.0 * 8f32.sqrt()).abs() < 1e-4);
    for geometry in [triangle, circle, Capsule::new([0.0, 0.0], [1.0, 0.0], 0.5)?.into()] {
        assert!(geometry.scaled([0.0, 1.0]).is_err() && geometry.scaled([f32::NAN, 1.0]).is_err());
    }

    let corners = [[0.0, 0.0], [4.0, 0.0], [4.0, 1.0], [0.0, 1.0]].map(Vec2::from);
    let materials = [0.1, 0.2, 0.3, 0.4].map(|friction| {
        let mut material = Material::default();
        material.friction = friction;
        material
    });
    for chain in [ChainDef::closed(&corners).materials(&materials), ChainDef::open(&corners).materials(&materials[..3])]
    {
        let mut world = World::new(&WorldDef::new())?;
        let body = world.create_body(&BodyDef::fixed())?;
        world.create_chain(body, &chain.scaled([-2.0, 1.0]))?;
        for (from, way, friction) in
            [([-4.0, -1.0], [0.0, 1.5], 0.1), ([-9.0, 0.5], [2.0, 0.0], 0.2), ([-4.0, 2.0], [0.0, -1.5], 0.3)]
        {
            let hit = world.cast_ray_closest(Position::ORIGIN + from, way, QueryFilter::new()).unwrap();
            assert_eq!(world.shape(hit.shape)?.friction(), friction);
        }
    }
    Ok(())
}
