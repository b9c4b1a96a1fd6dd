use crate::{reference::*, support::*};
use box2d::*;

/// Each reaches 0.5 m down.
fn movers() -> [Geometry; 4] {
    let capsule = |end: Vec2, radius| Capsule::new(-end, end, radius).unwrap().into();
    [square(0.5).into(), disc(0.5).into(), capsule(Vec2::Y * 0.25, 0.25), capsule(Vec2::X, 0.5)]
}

/// Flush boxes, segments or a chain, with a seam at each metre from -8 to 8 along the turned x axis.
fn ground(kind: usize, site: Position, turn: Rotation) -> Result<World> {
    let mut world = space();
    let place = |x, y| BodyDef::fixed().position(site + turn * Vec2::new(x, y)).rotation(turn);
    if kind == 0 {
        let body = world.create_body(&place(0.0, 0.0))?;
        world.create_chain(body, &ChainDef::open(&Vec::from_iter((-9..=9).map(|x| Vec2::new(-x as f32, 0.0)))))?;
        return Ok(world);
    }
    for x in -8..8 {
        match kind {
            1 => world.add(place(x as f32, 0.0), Segment::new([0.0, 0.0], [1.0, 0.0])?),
            _ => world.add(place(x as f32 + 0.5, -0.5), square(0.5)),
        };
    }
    Ok(world)
}

#[test]
fn a_resting_body_is_stopped_only_downwards() -> Result<()> {
    for (kind, mover) in (0..3).flat_map(|kind| movers().map(|mover| (kind, mover))) {
        let mut world = ground(kind, Position::ORIGIN, Rotation::IDENTITY)?;
        world.set_gravity([0.0, -10.0]);
        let body = world.add(dynamic(0.3, 0.6), mover);
        world.run(90);
        let pose = world.body(body)?.transform();
        let outline = mover.transformed(Transform::new([0.0, 0.0], pose.rotation))?;
        world.destroy_body(body)?;
        for way in [[0.0, 1.0], [5.0, 0.0], [-5.0, 0.0]] {
            assert_eq!(world.cast_shape_all(pose.position, outline, way, all()), []);
        }
        let hit = world.cast_shape_closest(pose.position, outline, [0.0, -1.0], all()).expect("the ground");
        assert!(hit.fraction < 0.005 && (hit.normal - Vec2::Y).length() < 1e-4, "{hit:?}");
    }
    Ok(())
}

#[test]
fn a_sunken_shape_does_not_catch_on_seams() -> Result<()> {
    let rng = &mut fastrand::Rng::with_seed(5);
    for case in 0..1200 {
        let (site, turn) = (sites()[case % 2], any_turn(rng));
        let world = ground(case % 3, site, turn)?;
        let mover = movers()[rng.usize(..4)].transformed(Transform::new([0.0, 0.0], turn))?;
        let x = [0.0, 0.5, between(rng, -0.05, 0.05), between(rng, 0.495, 0.505), rng.f32()][rng.usize(..5)];
        let depth = if rng.u8(..4) == 0 { 0.0 } else { between(rng, 0.0, 0.008) };
        let from = site + turn * Vec2::new(x, 0.5 - depth);
        for way in [[0.0, 1.0], [5.0, 0.0], [-5.0, 0.0], [0.01, 0.0], [3.0, 0.1]] {
            assert_eq!(world.cast_shape_all(from, mover, turn * Vec2::from(way), all()), [], "{case}: {way:?}");
        }
        for way in [[0.0, -1.0], [1.0, -1.0], [-3.0, -0.5]] {
            let hit = world.cast_shape_closest(from, mover, turn * Vec2::from(way), all()).expect("the ground");
            assert!(hit.fraction < 1e-3 && (hit.normal - turn * Vec2::Y).length() < 0.01, "{case}: {hit:?}");
        }
    }
    Ok(())
}

#[test]
fn a_sunken_shape_meets_what_rises_from_the_ground() -> Result<()> {
    let sliver = Polygon::new(&[[0.0, -1.0], [1.0, -1.0], [1.0, 0.003], [0.0, 0.003]].map(Vec2::from))?;
    let ramp = Polygon::new(&[[0.0, 0.0], [4.0, 0.0], [4.0, 3.0]].map(Vec2::from))?;
    for (obstacle, normal) in [(sliver, [-1.0, 0.0]), (ramp, [-0.6, 0.8])] {
        let mut world = ground(2, Position::ORIGIN, Rotation::IDENTITY)?;
        world.add(fixed(3.0, 0.0), obstacle);
        let hit = world.cast_shape_closest(at(0.0, 0.498), square(0.5), [5.0, 0.0], all()).expect("a hit");
        assert_near(hit.fraction, 0.5, 1e-3);
        assert!((hit.normal - Vec2::from(normal)).length() < 1e-4, "{hit:?}");
    }
    Ok(())
}

#[test]
fn a_shape_that_starts_inside_hits_at_once() -> Result<()> {
    let world = ground(2, Position::ORIGIN, Rotation::IDENTITY)?;
    for (mover, y) in movers().map(|it| (it, 0.48)).into_iter().chain([(disc(0.002).into(), -0.003)]) {
        for way in [[0.0, 1.0], [1.0, 0.0], [0.0, -1.0], [0.0, 0.0]] {
            let hit = world.cast_shape_all(at(0.5, y), mover, way, all())[0];
            assert_eq!((hit.fraction, hit.normal), (0.0, Vec2::ZERO));
        }
    }
    Ok(())
}

#[test]
fn a_mover_slides_over_seams_at_any_depth() -> Result<()> {
    let (world, mover) = (ground(2, Position::ORIGIN, Rotation::IDENTITY)?, Capsule::new([0.0, 0.5], [0.0, 1.5], 0.5)?);
    for depth in [0.0, 0.004, 0.005, 0.006, 0.05] {
        assert_eq!(world.cast_mover(at(0.3, -depth), mover, [5.0, 0.0], all()), None, "{depth}");
        let hit = world.cast_mover(at(0.3, -depth), mover, [0.0, -1.0], all()).expect("the ground");
        assert!(hit.fraction < 0.006 && hit.normal == Vec2::Y, "{hit:?}");
    }
    Ok(())
}

#[test]
fn a_mover_that_lands_and_presses_down_keeps_its_pace() -> Result<()> {
    let (world, mover) = (ground(2, Position::ORIGIN, Rotation::IDENTITY)?, Capsule::new([0.0, 0.5], [0.0, 1.5], 0.5)?);
    let mut place = at(-5.0, 0.33);
    for _ in 0..100 {
        let target = place + [0.1, -0.1];
        for _ in 0..3 {
            let mut planes = Vec::new();
            world.collide_mover(place, mover, all(), |hit| {
                planes.push(CollisionPlane::from(hit));
                std::ops::ControlFlow::Continue(())
            });
            let way = solve_planes(target - place, &mut planes);
            place += way * world.cast_mover(place, mover, way, all()).map_or(1.0, |hit| hit.fraction);
        }
    }
    assert_near(place.x, 5.0, 0.01);
    assert_near(place.y, 0.0, 0.006);
    Ok(())
}

#[test]
fn casts_stop_where_brute_force_does() {
    let rng = &mut fastrand::Rng::with_seed(6);
    for case in 0..2000 {
        let (a, b) = (any_geometry(rng), any_geometry(rng));
        let aside = if rng.bool() { 0.0 } else { between(rng, -2.0, 2.0) };
        let pose = Transform::new([between(rng, -3.0, 3.0), aside], any_turn(rng));
        let way = Vec2::new(between(rng, -1.0, 1.0), aside * rng.f32()) - pose.translation;
        let (outline_a, outline_b) = (Outline::new(a, Transform::IDENTITY), Outline::new(b, pose));
        let (gap, hit) = (outline_a.gap(&outline_b), collision::cast_shape(a, Transform::IDENTITY, b, pose, way));
        let gap_until = |fraction| outline_a.gap(&outline_b.swept(way * fraction));
        match hit {
            _ if gap < -0.0101 => {
                assert!(hit.is_some_and(|it| it.fraction == 0.0 && it.normal == Vec2::ZERO), "{case}")
            }
            _ if gap <= 0.0 => {}
            None => assert!(gap_until(1.0) > -1e-6, "{case}"),
            Some(hit) => {
                assert!(gap_until(hit.fraction).abs() < 1e-5, "{case}: {}", gap_until(hit.fraction));
                assert!(outline_a.gap(&Outline::point(hit.point)).abs() < 1e-5, "{case}: {hit:?}");
                assert!(outline_a.gap(&Outline::point(hit.point + hit.normal)) > 0.9999, "{case}: {hit:?}");
                assert!(hit.normal.dot(way) <= 0.0, "{case}: {hit:?}");
            }
        }
    }
}
