//! Every query finds what a check of all shapes finds, and the same far out as at the origin.

use crate::support::*;
use box2d::*;

use fastrand::Rng;
use std::ops::ControlFlow;

/// On a grid that every site can hold exactly, so that the worlds compared are the same.
fn offset(random: &mut Rng, size: f32) -> Vec2 {
    [(); 2].map(|()| ((random.f32() * 2.0 - 1.0) * size * 128.0).round() / 128.0).into()
}

fn geometry(random: &mut Rng, size: f32) -> Geometry {
    let [a, b] = [(); 2].map(|()| size * (0.1 + random.f32()));
    match random.u8(..5) {
        0 => disc(a).into(),
        1 => Capsule::new([-a, 0.0], [a, b], b).unwrap().into(),
        2 => Segment::new([-a, 0.0], [a, b]).unwrap().into(),
        3 => Polygon::from_half_extents(a, b).unwrap().rounded(a / 4.0).unwrap().into(),
        _ => Polygon::from_half_extents(a, b).unwrap().into(),
    }
}

/// What random queries found, with points relative to `site`. Each is held against all shapes on the way.
fn survey(seed: u64, site: Position) -> Vec<(ShapeId, Vec2)> {
    let random = &mut Rng::with_seed(seed);
    let size = [0.05, 0.5, 5.0][seed as usize % 3];
    let mut world = World::new(&WorldDef::new().id_space(1)).unwrap();
    for i in 0..30 {
        let body = BodyDef::new([BodyKind::Fixed, BodyKind::Kinematic, BodyKind::Dynamic][i % 3]);
        let body =
            body.position(site + offset(random, size * 8.0)).rotation(Rotation::from_radians(random.f32() * 7.0));
        world.add(body, geometry(random, size));
    }
    let ids = |test: &dyn Fn(Shape<&World>) -> bool| {
        world.shapes().filter(|shape| test(*shape)).map(|shape| shape.id()).collect::<Vec<_>>()
    };
    let mut found = Vec::new();
    for _ in 0..20 {
        let (target, probe) = (site + offset(random, size * 8.0), geometry(random, size));
        let path = offset(random, size * [2.0, 20.0, 200.0][found.len() % 3]);
        let origin = target - path;

        let (inside, touched) = (world.overlap_point_all(target, all()), world.overlap_shape_all(target, probe, all()));
        assert_eq!(inside, ids(&|shape| shape.contains(target)));
        assert_eq!(touched, ids(&|shape| shape.overlaps(target, probe)));
        let bounds = probe.bounds(Transform::IDENTITY);
        let candidates = world.overlap_aabb_all(target, bounds, all());
        assert!(ids(&|shape| shape.bounds(target).overlaps(bounds)).iter().all(|id| candidates.contains(id)));
        for kind in [BodyKind::Fixed, BodyKind::Kinematic, BodyKind::Dynamic] {
            let of_kind = |shape: Shape<&World>| world.body(shape.body()).unwrap().kind() == kind;
            let others = ids(&|shape| candidates.contains(&shape.id()) && !of_kind(shape));
            assert_eq!(world.overlap_aabb_all(target, bounds, all().exclude_kind(kind)), others);
        }
        found.extend(
            inside.into_iter().chain(touched).map(|id| (id, world.shape(id).unwrap().closest_point(origin) - site)),
        );

        let (rays, sweeps) =
            (world.cast_ray_all(origin, path, all()), world.cast_shape_all(origin, probe, path, all()));
        let sorted = |hits: &[CastHit]| hits.iter().map(|hit| hit.shape).collect::<std::collections::BTreeSet<_>>();
        assert!(sorted(&rays).into_iter().eq(ids(&|shape| shape.cast_ray(origin, path).is_some())));
        assert!(sorted(&sweeps).into_iter().eq(ids(&|shape| shape.cast_shape(origin, probe, path).is_some())));
        let first = |hits: &[CastHit]| hits.iter().map(|hit| hit.fraction).find(|&fraction| fraction > 0.0);
        assert_eq!(world.cast_ray_closest(origin, path, all()).map(|hit| hit.fraction), first(&rays));
        assert_eq!(world.cast_shape_closest(origin, probe, path, all()).map(|hit| hit.fraction), first(&sweeps));

        let mover = Capsule::new([0.0, 0.0], [0.0, size], size / 2.0).unwrap();
        let (stop, met) =
            (world.cast_mover(origin, mover, path, all()), world.cast_shape_all(origin, mover, path, all()));
        if met.first().is_none_or(|hit| hit.fraction > 0.0) {
            assert_eq!(stop.map(|hit| hit.fraction), first(&met));
        }
        let mut planes = Vec::new();
        world.collide_mover(target, mover, all(), |hit| {
            planes.push((hit.shape, hit.point - site));
            ControlFlow::Continue(())
        });
        planes.sort_by_key(|plane| plane.0);
        let grazed = |shape: Shape<&World>| {
            let pose = world.body(shape.body()).unwrap().transform().relative_to(target);
            let gap = collision::distance(shape.geometry(), pose, mover, Transform::IDENTITY).distance;
            let thin = Capsule::new(mover.a(), mover.b(), size / 4.0).unwrap();
            gap == 0.0 && !shape.overlaps(target, thin)
        };
        assert!(ids(&grazed).iter().all(|id| planes.iter().any(|plane| plane.0 == *id)));
        assert!(planes.iter().all(|plane| world.shape(plane.0).unwrap().overlaps(target, mover)));
        found.extend(rays.into_iter().chain(sweeps).chain(stop).map(|hit| (hit.shape, hit.point - site)).chain(planes));
    }
    found
}

#[test]
fn queries_match_brute_force_and_the_origin_at_every_distance() {
    let distances: &[f64] = if DOUBLE_PRECISION { &[1e3, 1e5, 1e6, 1e7, 1e8, 0.999e9, 0.999e12] } else { &[1e2, 1e3] };
    let mut compared = 0;
    for seed in 0..36 {
        let (here, [x, y]) =
            (survey(seed, at(0.0, 0.0)), [[1.0, 1.0], [-1.0, 0.5], [0.0, -1.0], [-0.75, -1.0]][seed as usize % 4]);
        for far in distances {
            let there = survey(seed, at(x * far, y * far));
            assert_eq!(here.len(), there.len());
            for (a, b) in here.iter().zip(there) {
                assert!(a.0 == b.0 && (a.1 - b.1).length() < 1e-3, "seed {seed} at {far}: {a:?} and {b:?}");
            }
            compared += here.len();
        }
    }
    assert!(compared > 5000, "only {compared} hits");
}

#[test]
fn stop_ends_a_query_across_all_three_trees() {
    let mut world = space();
    for kind in [BodyKind::Fixed, BodyKind::Kinematic, BodyKind::Dynamic] {
        world.add(BodyDef::new(kind), square(0.5));
    }
    let calls = std::cell::Cell::new(0);
    let stop = || {
        calls.set(calls.get() + 1);
        ControlFlow::Break(())
    };
    world.overlap_aabb(at(0.0, 0.0), Aabb::new([-1.0, -1.0], [1.0, 1.0]), all(), |_| stop());
    world.overlap_shape(at(0.0, 0.0), disc(1.0), all(), |_| stop());
    world.collide_mover(at(0.7, 0.0), Capsule::new([0.0, 0.0], [0.0, 1.0], 0.3).unwrap(), all(), |_| stop());
    world.cast_ray(at(-2.0, 0.0), [4.0, 0.0], all(), |_| (stop(), Cast::Stop).1);
    assert_eq!(calls.get(), 4);
    assert_eq!(panic_of(|| world.cast_ray(at(-2.0, 0.0), [4.0, 0.0], all(), |_| panic!("mine"))), "mine");
    assert_eq!(panic_of(|| world.overlap_point(at(0.0, 0.0), all(), |_| panic!("mine"))), "mine");
    world.run(1);
}

#[test]
fn filters_leave_out_bodies_categories_sensors_and_the_start() {
    let mut world = space();
    let (own, inside) = world.add_with(fixed(0.0, 0.0), ShapeDef::new(), square(0.5));
    world.add_with(fixed(2.0, 0.0), ShapeDef::new().sensor(true), square(0.5));
    let (_, glass) = world.add_with(fixed(4.0, 0.0), ShapeDef::new().filter(Filter::new(2, u64::MAX)), square(0.5));
    let (_, wall) = world.add_with(fixed(6.0, 0.0), ShapeDef::new(), square(0.5));
    let hits =
        |filter| world.cast_ray_all(at(0.0, 0.0), [9.0, 0.0], filter).iter().map(|hit| hit.shape).collect::<Vec<_>>();
    assert_eq!(hits(all()), [inside, glass, wall]);
    assert_eq!(hits(all().exclude_body(own).mask(1)), [wall]);
    assert_eq!(world.cast_ray_closest(at(0.0, 0.0), [9.0, 0.0], all()).unwrap().shape, glass);
    assert_eq!(world.cast_shape_closest(at(0.0, 0.0), disc(0.1), [9.0, 0.0], all()).unwrap().shape, glass);
    let mover = Capsule::new([0.0, 0.0], [0.0, 0.2], 0.3).unwrap();
    assert_eq!(world.cast_mover(at(1.0, 0.0), mover, [9.0, 0.0], all()).unwrap().shape, glass);
    assert_eq!(world.cast_ray_closest(at(1e300, 0.0), [-4e9, 0.0], all()), None);
    assert_eq!(world.overlap_aabb_all(at(1e30, 0.0), Aabb::new([f32::MIN; 2], [f32::MAX; 2]), all()).len(), 3);
}

#[test]
fn a_mover_slides_along_what_it_touches_and_gets_points_in_the_world() {
    let mut world = space();
    world.add(fixed(10.0, -0.5), Polygon::from_half_extents(5.0, 0.25).unwrap().rounded(0.25).unwrap());
    let (mover, start) = (Capsule::new([0.0, 0.0], [0.0, 1.0], 0.5).unwrap(), at(12.0, 0.49));
    assert_eq!(world.cast_mover(start, mover, [1.0, 0.0], all()), None);
    assert!(world.cast_mover(start, mover, [0.0, -1.0], all()).unwrap().fraction < 0.01);
    let mut planes = Vec::new();
    world.collide_mover(start, mover, all(), |hit| {
        assert!(hit.point.distance(at(12.0, 0.0)) < 1e-4);
        planes.push(CollisionPlane::from(hit));
        ControlFlow::Continue(())
    });
    assert!((solve_planes([1.0, -1.0], &mut planes) - Vec2::new(1.0, 0.005)).length() < 1e-3);
    assert!((clip_velocity([2.0, -3.0], &planes) - Vec2::new(2.0, 0.0)).length() < 1e-3);
}

/// The engine's distance test is wrong about these pairs. Builds without SIMD take its word, so all must.
#[test]
fn an_overlap_agrees_with_the_shape_where_the_distance_test_is_weak() {
    let line = |a: [f32; 2], b: [f32; 2]| Geometry::from(Segment::new(a, b).unwrap());
    let speck = (square(0.0005).into(), at(0.0, -0.015), disc(0.001).into());
    let twins = (line([1e-7, 0.01], [0.999, 0.00995]), at(0.0, 0.0), line([0.0, 0.0], [1.0, 0.0]));
    for (geometry, origin, probe) in [speck, twins] {
        let mut world = space();
        let (_, shape) = world.add_with(fixed(0.0, 0.0), ShapeDef::new(), geometry);
        let is_found = world.overlap_shape_all(origin, probe, all()) == [shape];
        assert_eq!(is_found, world.shape(shape).unwrap().overlaps(origin, probe));
    }
}
