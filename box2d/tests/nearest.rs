//! The nearest shape, and filters by kind and by closure.

mod support;

use box2d::{limits::MAX_CAST, *};
use support::*;

const KINDS: [BodyKind; 3] = [BodyKind::Fixed, BodyKind::Kinematic, BodyKind::Dynamic];

fn offset(rng: &mut fastrand::Rng, most: f32) -> Vec2 {
    Vec2::new(2.0 * rng.f32() - 1.0, 2.0 * rng.f32() - 1.0) * most
}

fn scatter(site: Position, rng: &mut fastrand::Rng) -> Result<World> {
    let mut world = space();
    let outlines: [Geometry; 5] = [
        disc(0.6).into(),
        square(0.8).into(),
        square(0.3).rounded(0.2)?.into(),
        Capsule::new([-1.0, 0.0], [1.0, 0.5], 0.2)?.into(),
        Segment::new([-6.0, 0.0], [6.0, 0.0])?.into(),
    ];
    for tag in 0..150 {
        let def = BodyDef::new(KINDS[rng.usize(..3)]).position(site + offset(rng, 30.0));
        let def = def.rotation(Rotation::from_radians(6.0 * rng.f32()));
        world.spawn(&def, &ShapeDef::new().tag(tag), outlines[rng.usize(..5)])?;
    }
    Ok(world)
}

/// By plain geometry, edge by edge.
fn distance_to(world: &World, shape: Shape<&World>, point: Position) -> f32 {
    let point = world.body(shape.body()).unwrap().local_point(point);
    let corners = match shape.geometry() {
        Geometry::Circle(it) => vec![it.center()],
        Geometry::Capsule(it) => vec![it.a(), it.b()],
        Geometry::Segment(it) => vec![it.a(), it.b()],
        Geometry::Polygon(it) => it.vertices().to_vec(),
        _ => unreachable!(),
    };
    let edges = || (0..corners.len()).map(|i| (point - corners[i], corners[(i + 1) % corners.len()] - corners[i]));
    if corners.len() > 2 && edges().all(|(to, edge)| edge.cross(to) > 0.0) {
        return 0.0;
    }
    let gaps =
        edges().map(|(to, edge)| (to - edge * (to.dot(edge) / edge.dot(edge).max(1e-9)).clamp(0.0, 1.0)).length());
    (gaps.fold(f32::MAX, f32::min) - shape.geometry().radius()).max(0.0)
}

#[test]
fn the_nearest_shape_is_the_one_that_trying_all_finds() -> Result<()> {
    let mut rng = fastrand::Rng::with_seed(1);
    for site in sites() {
        let world = scatter(site, &mut rng)?;
        for round in 0..600 {
            let (spread, most) = [(35.0, 2.0), (35.0, 50.0), (500.0, MAX_CAST), (1e8, MAX_CAST)][round % 4];
            let (point, kind) = (site + offset(&mut rng, spread), KINDS[round % 3]);
            let accept = |shape: Shape<&World>| shape.tag() % 5 != 2;
            let found = world.nearest_shape_where(point, most, all().exclude_kind(kind), accept);
            let shapes = world.shapes().filter(|&it| accept(it) && world.body(it.body()).unwrap().kind() != kind);
            let least = shapes.map(|shape| distance_to(&world, shape, point)).fold(f32::MAX, f32::min);
            assert_eq!(found.is_some(), least <= most);
            if let Some(found) = found {
                let tolerance = 1e-4 + 1e-6 * f64::from(least);
                assert_near(found.distance, least.into(), tolerance);
                assert_near(found.point.distance(point), least.into(), tolerance);
                assert_near(distance_to(&world, world.shape(found.shape)?, found.point), 0.0, tolerance);
            }
        }
    }
    Ok(())
}

#[test]
fn a_tie_goes_to_the_lowest_id() -> Result<()> {
    for first in 0..4 {
        let mut world = space();
        for i in first..first + 4 {
            let (x, y) = [(3.0, 0.0), (0.0, 3.0), (-3.0, 0.0), (0.0, -3.0)][i % 4];
            ball(&mut world, BodyDef::new(KINDS[i % 3]).position(at(x, y)), 1.0)?;
        }
        let found = world.nearest_shape(Position::ORIGIN, 2.0, all()).map(|it| it.shape);
        assert_eq!(found, world.shapes().map(|shape| shape.id()).min());
    }
    Ok(())
}

#[test]
fn chains_count_from_both_sides() -> Result<()> {
    let mut world = space();
    let ground = world.create_body(&BodyDef::fixed())?;
    world.create_chain(ground, &ChainDef::open(&[Vec2::new(4.0, 0.0), Vec2::new(-4.0, 0.0)]))?;
    for y in [2.0, -2.0] {
        let found = world.nearest_shape(at(1.0, y), 5.0, all()).unwrap();
        assert_eq!((found.point, found.distance), (at(1.0, 0.0), 2.0));
    }
    assert!(panic_of(|| world.nearest_shape(Position::ORIGIN, -1.0, all())).contains("max_distance"));
    Ok(())
}

#[test]
fn only_the_neighbourhood_is_searched() -> Result<()> {
    let mut world = space();
    for i in 0..10_000 {
        ball(&mut world, fixed(f64::from(i % 100) * 2.0, f64::from(i / 100) * 2.0).tag(i as u64), 0.25)?;
    }
    // Shapes that are refused never shrink the search, so each one that it meets is counted.
    let mut asked = 0;
    let found = world.nearest_shape_where(at(100.9, 100.8), MAX_CAST, all(), |shape| {
        asked += 1;
        shape.tagged().body_tag == 5052
    });
    assert!(found.is_some() && asked < 50, "{asked}");
    Ok(())
}

#[test]
fn casts_choose_by_kind_and_by_closure() -> Result<()> {
    let mut rng = fastrand::Rng::with_seed(2);
    let (world, mut hits) = (scatter(Position::ORIGIN, &mut rng)?, 0);
    for kind in KINDS.into_iter().cycle().take(300) {
        let (from, way) = (Position::ORIGIN + offset(&mut rng, 30.0), offset(&mut rng, 40.0));
        let (filter, accept) = (all().only_kind(kind), |shape: Shape<&World>| shape.tag() % 2 == 1);
        let first = |hits: Vec<CastHit>| {
            let is_wanted = |it: Shape<&World>| accept(it) && world.body(it.body()).unwrap().kind() == kind;
            hits.iter()
                .find(|hit| hit.fraction > 0.0 && is_wanted(world.shape(hit.shape).unwrap()))
                .map(|hit| hit.shape)
        };
        let ray = world.cast_ray_closest_where(from, way, filter, accept).map(|hit| hit.shape);
        assert_eq!(ray, first(world.cast_ray_all(from, way, all())));
        let cast = world.cast_shape_closest_where(from, disc(0.3), way, filter, accept).map(|hit| hit.shape);
        assert_eq!(cast, first(world.cast_shape_all(from, disc(0.3), way, all())));
        hits += usize::from(ray.is_some());
    }
    assert!(hits > 30, "{hits}");
    assert_eq!(all().exclude_kind(KINDS[0]).exclude_kind(KINDS[1]), all().only_kind(KINDS[2]));
    Ok(())
}
