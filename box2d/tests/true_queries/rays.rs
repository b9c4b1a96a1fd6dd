use crate::{reference::*, support::*};
use box2d::*;
use std::f32::consts::TAU;

/// Walls that run clockwise round `site`, and so face it.
fn room(kind: usize, site: Position, corners: &[Vec2]) -> Result<World> {
    let mut world = space();
    let body = world.create_body(&BodyDef::fixed().position(site))?;
    if kind == 0 {
        world.create_chain(body, &ChainDef::closed(corners))?;
        return Ok(world);
    }
    for (&a, &b) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        if kind == 1 {
            world.create_shape(body, &ShapeDef::new(), Segment::new(a, b)?)?;
        } else {
            let own = BodyDef::fixed().position(site + a).rotation(Rotation::from_direction(b - a).unwrap());
            world.add(own, Segment::new([0.0, 0.0], [(b - a).length(), 0.0])?);
        }
    }
    Ok(world)
}

#[test]
fn no_ray_slips_between_two_edges() -> Result<()> {
    let rng = &mut fastrand::Rng::with_seed(2);
    for site in sites().into_iter().chain([at(3000.0, -700.0)]) {
        for kind in 0..3 {
            let corner = |i| Rotation::from_radians(-TAU * i as f32 / 24.0).x_axis() * between(rng, 9.0, 10.0);
            let corners: Vec<_> = (0..24).map(corner).collect();
            let world = room(kind, site, &corners)?;
            for &corner in corners.iter().cycle().take(2400) {
                let from = site + [between(rng, -2.0, 2.0), between(rng, -2.0, 2.0)];
                let way = (corner - (from - site)) * 2.0;
                let hit = world.cast_ray_closest(from, way, all());
                assert_near(hit.unwrap_or_else(|| panic!("{kind} leaks at {site:?}")).fraction, 0.5, 2e-3);
            }
        }
    }
    Ok(())
}

#[test]
fn a_ray_at_a_seam_hits_the_surface() {
    let rng = &mut fastrand::Rng::with_seed(3);
    for case in 0..300 {
        let (mut world, turn, half) = (space(), any_turn(rng), between(rng, 0.1, 1.0));
        let site = sites()[case % 2] + [between(rng, -30.0, 30.0), between(rng, -30.0, 30.0)];
        for x in [-half, half] {
            world.add(BodyDef::fixed().position(site + turn * Vec2::new(x, -half)).rotation(turn), square(half));
        }
        for aside in [0.0, 0.3, -1.0, 4.0, -7.0] {
            let offset = turn * Vec2::new(aside, 3.0);
            let hit = world.cast_ray_closest(site + offset, offset * -2.0, all()).expect("a hit");
            assert_near(hit.fraction, 0.5, 1e-3);
            assert!((hit.normal - turn * Vec2::Y).length() < 1e-5, "{case}, {aside}: {hit:?}");
        }
    }
}

#[test]
fn a_ray_from_a_surface_hits_only_inwards() {
    let mut world = space();
    world.add(fixed(0.0, -1.0), square(1.0));
    let hit = world.cast_ray_closest(at(0.2, 0.0), [0.0, -1.0], all()).expect("a hit");
    assert!(hit.fraction < 1e-9 && hit.normal == Vec2::Y, "{hit:?}");
    assert_eq!(world.cast_ray_closest(at(0.2, 0.0), [0.0, 1.0], all()), None);
}

#[test]
fn rays_stop_where_brute_force_does() {
    let rng = &mut fastrand::Rng::with_seed(4);
    for case in 0..3000 {
        let geometry = any_geometry(rng);
        let from = Vec2::new(between(rng, -2.0, 2.0), between(rng, -2.0, 2.0));
        let way = Vec2::new(between(rng, -1.0, 1.0), between(rng, -0.3, 0.3)) - from * 1.2;
        let outline = Outline::new(geometry, Transform::IDENTITY);
        let gap_until = |fraction| outline.gap(&Outline::point(from).swept(way * fraction));
        match geometry.cast_ray(from, way) {
            None => assert!(gap_until(1.0) > 0.0, "{case}"),
            Some(hit) if hit.normal == Vec2::ZERO => assert!(gap_until(0.0) <= 0.0, "{case}"),
            Some(hit) => assert!(gap_until(hit.fraction).abs() < 2e-5, "{case}: {}", gap_until(hit.fraction)),
        }
    }
}
