//! Explosions that report what they strike, and that walls block.

mod support;

use box2d::*;
use support::*;

fn blocked(center: Position) -> Explosion {
    Explosion::new(center, 10.0, 1.0).blocked_by(all().only_kind(BodyKind::Fixed))
}

/// The tags of the bodies that are struck.
fn struck(world: &mut World, blast: &Explosion) -> Vec<u64> {
    world.explode(blast).iter().map(|hit| world.shape(hit.shape).unwrap().tagged().body_tag).collect()
}

fn crowd(site: Position, seed: u64) -> Result<World> {
    let (mut world, mut rng) = (space(), fastrand::Rng::with_seed(seed));
    let outlines: [Geometry; 4] = [
        Circle::at([0.3, 0.0], 0.6)?.into(),
        square(0.8).rounded(0.1)?.into(),
        Capsule::new([-1.0, 0.0], [1.0, 0.5], 0.2)?.into(),
        Segment::new([-1.0, 0.0], [1.0, 0.3])?.into(),
    ];
    for i in 0..60 {
        let def = BodyDef::new(if i % 9 == 0 { BodyKind::Kinematic } else { BodyKind::Dynamic });
        let def = def.position(site + [12.0 * rng.f32() - 6.0, 12.0 * rng.f32() - 6.0]).awake(rng.bool());
        let def = def.rotation(Rotation::from_radians(6.0 * rng.f32())).enabled(i % 11 != 0);
        let body = world.spawn(&def, &ShapeDef::new(), square(0.5))?;
        let def = ShapeDef::new().sensor(i % 7 == 0).filter(Filter::new(rng.u64(1..4), rng.u64(0..3)));
        world.create_shape(body, &def, outlines[i % 4])?;
    }
    Ok(world)
}

#[test]
fn in_the_open_the_hits_are_the_change_in_momentum() -> Result<()> {
    for (seed, site) in (0..40).zip(sites().into_iter().cycle()) {
        let blast = Explosion::new(site, 3.0, if seed % 3 == 0 { -2.0 } else { 2.0 }).falloff(2.0).mask(1);
        let [mut told, mut walled] = [crowd(site, seed)?, crowd(site, seed)?];
        let hits = told.explode(&blast);
        walled.explode(&blast.blocked_by(all().only_kind(BodyKind::Fixed)));
        assert!(hits.len() > 20 && hits.is_sorted_by_key(|hit| hit.shape));
        for (body, twin) in told.bodies().zip(walled.bodies()) {
            let own = || hits.iter().filter(|hit| told.shape(hit.shape).unwrap().body() == body.id());
            let push = own().fold(Vec2::ZERO, |sum, hit| sum + hit.impulse);
            let turn: f32 = own().map(|hit| (hit.point - body.center_of_mass()).cross(hit.impulse)).sum();
            for body in [body, twin] {
                assert_near((body.linear_velocity() * body.mass() - push).length(), 0.0, 1e-4);
                assert_near(body.angular_velocity() * body.inertia(), turn.into(), 1e-4);
            }
            assert_eq!(body.is_awake(), twin.is_awake());
        }
    }
    Ok(())
}

#[test]
fn a_body_half_behind_a_wall_takes_half_and_turns() -> Result<()> {
    for (site, outline) in sites().into_iter().zip([Geometry::from(square(0.5)), disc(0.5).into()]) {
        let mut world = space();
        world.spawn(&BodyDef::fixed().position(site), &ShapeDef::new(), Segment::new([3.0, 0.0], [3.0, -5.0])?)?;
        let half = world.spawn(&BodyDef::dynamic().position(site + [6.0, 0.0]), &ShapeDef::new(), outline)?;
        let hidden = ball(&mut world, BodyDef::dynamic().position(site + [6.0, -3.0]).awake(false), 0.5)?;
        let hits = world.explode(&blocked(site));
        assert_eq!(hits.len(), 1);
        assert_near(hits[0].impulse.length(), 0.5, 1e-4);
        assert_near((hits[0].point - site).y, 0.25, 0.03);
        assert!(world.body(half)?.angular_velocity() < 0.0 && !world.body(hidden)?.is_awake());
    }
    Ok(())
}

#[test]
fn a_blast_on_or_in_a_wall_comes_out_at_the_nearer_side() -> Result<()> {
    for site in sites() {
        let mut world = space();
        for x in -12..12 {
            world.spawn(&BodyDef::fixed().position(site + [x as f32 + 0.5, -0.5]), &ShapeDef::new(), square(0.5))?;
        }
        for (tag, place) in [(1, [3.0, 0.5]), (2, [0.0, -3.0])] {
            world.spawn(&BodyDef::dynamic().position(site + place).tag(tag), &ShapeDef::new(), square(0.5))?;
        }
        // At x = 0 two tiles meet.
        for x in [0.0, 0.4] {
            for (y, side) in [(1e-4, 1), (0.0, 1), (-1e-4, 1), (-0.3, 1), (-0.7, 2), (-1.0, 2)] {
                assert_eq!(struck(&mut world, &blocked(site + [x, y])), [side], "{x} {y}");
            }
        }
        // The floor takes nothing from a box that stands on it.
        assert_near(world.explode(&blocked(site))[0].impulse.length(), 1.0, 0.01);
    }
    Ok(())
}

#[test]
fn a_buried_blast_strikes_only_what_holds_it() -> Result<()> {
    let mut world = space();
    world.spawn(&BodyDef::fixed(), &ShapeDef::new(), square(50.0))?;
    ball(&mut world, dynamic(0.1, 0.0).tag(1), 0.5)?;
    ball(&mut world, dynamic(3.0, 0.0).tag(2), 0.5)?;
    assert_eq!(struck(&mut world, &blocked(Position::ORIGIN)), [1]);
    Ok(())
}

#[test]
fn terrain_shelters_what_is_under_it_or_behind_a_hill() -> Result<()> {
    let mut world = space();
    let ground = world.create_body(&BodyDef::fixed())?;
    let points = [[9.0, 0.0], [4.0, 0.0], [3.0, 3.0], [2.0, 0.0], [0.0, 0.0], [-9.0, 0.0]].map(Vec2::from);
    world.create_chain(ground, &ChainDef::open(&points))?;
    for (tag, x, y) in [(1, -3.0, 0.5), (2, 6.0, 0.5), (3, -1.0, -4.0)] {
        ball(&mut world, dynamic(x, y).tag(tag), 0.5)?;
    }
    for (x, y) in [(0.0, 1.0), (0.0, 0.0), (1.0, 0.0), (1.0, -1e-3), (2.0, 0.0), (2.5, 1.5)] {
        assert_eq!(struck(&mut world, &blocked(at(x, y))), [1], "{x} {y}");
    }
    assert_eq!(struck(&mut world, &blocked(at(0.0, -2.0))), [1, 2, 3]);
    Ok(())
}

#[test]
fn a_blast_inside_a_closed_outline_comes_out_at_the_nearest_side() -> Result<()> {
    let mut world = space();
    let ground = world.create_body(&BodyDef::fixed())?;
    // A slab that ends in a spike at the right.
    world.create_chain(
        ground,
        &ChainDef::closed(&[[-20.0, -2.0], [2.0, -2.0], [8.0, 0.0], [-20.0, 0.0]].map(Vec2::from)),
    )?;
    for (tag, x, y) in [(1, 0.0, 1.0), (2, 0.0, -3.0)] {
        ball(&mut world, dynamic(x, y).tag(tag), 0.5)?;
    }
    for (y, tag) in [(-0.01, 1), (-0.5, 1), (-1.5, 2)] {
        assert_eq!(struck(&mut world, &blocked(at(-1.0, y))), [tag], "{y}");
    }
    // Beyond the tip is open air with a view of both, though it lies behind one of the two edges.
    assert_eq!(struck(&mut world, &blocked(at(8.2, 0.02))), [1, 2]);
    Ok(())
}

#[test]
fn a_line_that_is_solid_from_both_sides_has_no_inside() -> Result<()> {
    let mut world = space();
    let ground = world.create_body(&BodyDef::fixed())?;
    for x in [9.0, -9.0] {
        let edge = ChainSegment::new([2.0 * x, 0.0], Segment::new([x, 0.0], [-x, 0.0])?, [-2.0 * x, 0.0])?;
        world.create_shape(ground, &ShapeDef::new(), edge)?;
    }
    for (tag, y) in [(1, 2.0), (2, -2.0)] {
        ball(&mut world, dynamic(0.0, y).tag(tag), 0.5)?;
    }
    for (y, tag) in [(0.002, 1), (0.5, 1), (-0.002, 2), (-0.5, 2)] {
        assert_eq!(struck(&mut world, &blocked(at(0.0, y))), [tag], "{y}");
    }
    Ok(())
}

#[test]
fn a_blast_at_the_bottom_of_a_crevice_goes_up() -> Result<()> {
    let mut world = space();
    let ground = world.create_body(&BodyDef::fixed())?;
    world.create_chain(ground, &ChainDef::open(&[[1.0, 3.0], [0.0, 0.0], [-1.0, 3.0]].map(Vec2::from)))?;
    for (tag, x, y) in [(1, 0.0, 4.0), (2, 3.0, 0.0), (3, -3.0, 0.0)] {
        ball(&mut world, dynamic(x, y).tag(tag), 0.5)?;
    }
    assert_eq!(struck(&mut world, &blocked(Position::ORIGIN)), [1]);
    Ok(())
}

#[test]
fn dynamic_bodies_can_shelter_others() -> Result<()> {
    let mut world = space();
    let bomb = ball(&mut world, dynamic(0.0, 0.0), 0.2)?;
    ball(&mut world, dynamic(2.0, 0.0).tag(1), 1.0)?;
    ball(&mut world, dynamic(5.0, 0.0).tag(2), 0.5)?;
    assert_eq!(struck(&mut world, &blocked(Position::ORIGIN).blocked_by(all().exclude_body(bomb))), [0, 1]);
    Ok(())
}

#[test]
fn a_blocked_blast_replays() -> Result<()> {
    let mut world = crowd(Position::ORIGIN, 1)?;
    world.start_recording()?;
    for x in [0.0, 2.0, -3.0] {
        assert!(!world.explode(&blocked(at(x, 0.0)).blocked_by(all())).is_empty());
        run(&mut world, 3);
    }
    let mut replay = Replay::new(&world.stop_recording()?)?;
    while replay.step() {}
    assert_eq!((replay.diverged_at(), replay.world().state_hash()), (None, world.state_hash()));
    Ok(())
}

/// A box of `cuts` by `cuts` shapes.
fn diced(world: &mut World, def: BodyDef, half: Vec2, cuts: u8) -> Result<BodyId> {
    let (body, piece) = (world.create_body(&def)?, half * (1.0 / f32::from(cuts)));
    for index in 0..cuts * cuts {
        let [x, y] = [index % cuts, index / cuts].map(|it| f32::from(2 * it + 1));
        let place = Transform::from_translation(Vec2::new(x * piece.x, y * piece.y) - half);
        let outline = Polygon::from_half_extents(piece.x, piece.y)?.transformed(place)?;
        world.create_shape(body, &ShapeDef::new(), outline)?;
    }
    Ok(body)
}

#[test]
fn a_body_takes_the_same_however_it_is_cut_into_shapes() -> Result<()> {
    let mut rng = fastrand::Rng::with_seed(1);
    for case in 0..300 {
        let half = if case % 4 == 0 { Vec2::new(3.0, 0.2) } else { Vec2::new(0.5, 0.5) };
        let def = dynamic(2.0 * rng.f64(), 2.0 * rng.f64()).rotation(Rotation::from_radians(6.0 * rng.f32()));
        let blast = Explosion::new(Position::ORIGIN, 1.0 + 2.0 * rng.f32(), 10.0).falloff(rng.f32());
        let blast = if case % 3 == 0 { blast.blocked_by(all().only_kind(BodyKind::Fixed)) } else { blast };
        let mut speeds = Vec::new();
        for cuts in [1, 4] {
            let mut world = space();
            let body = diced(&mut world, def.clone(), half, cuts)?;
            world.explode(&blast);
            speeds.push((world.body(body)?.linear_velocity(), world.body(body)?.angular_velocity()));
        }
        let [(whole, spin), (cut, cut_spin)] = speeds[..] else { unreachable!() };
        assert!((cut - whole).length() <= 0.05 * whole.length(), "case {case}: {speeds:?}");
        assert!((cut_spin - spin).abs() <= 0.05 * spin.abs() + 0.01, "case {case}: {speeds:?}");
    }
    Ok(())
}

#[test]
fn a_blast_in_the_middle_of_a_hollow_body_pushes_it_nowhere() -> Result<()> {
    let mut world = space();
    let body = world.create_body(&BodyDef::dynamic())?;
    for place in [[2.0, 0.0], [0.0, 2.0], [-2.0, 0.0], [0.0, -2.0]] {
        world.create_shape(body, &ShapeDef::new(), Circle::at(place, 0.5)?)?;
    }
    assert_eq!(world.explode(&Explosion::new(Position::ORIGIN, 5.0, 10.0)).len(), 4);
    assert_near(world.body(body)?.linear_velocity().length(), 0.0, 1e-4);
    Ok(())
}

#[test]
fn a_sensor_catches_no_blast() -> Result<()> {
    let mut world = space();
    let body = world.add(dynamic(8.0, 0.0), square(0.5));
    world.create_shape(body, &ShapeDef::new().sensor(true).density(0.0), disc(5.0))?;
    world.explode(&Explosion::new(Position::ORIGIN, 9.0, 10.0));
    assert_near(world.body(body)?.linear_velocity().x, 10.0, 1e-3);
    Ok(())
}

/// The tags that a blast at `center` strikes, of 1 above and 2 below a wall that lies along y = 0.
fn struck_across(site: Position, shape: ShapeDef, wall: impl Into<Geometry>, center: [f32; 2]) -> Vec<u64> {
    let mut world = space();
    world.add_with(BodyDef::fixed().position(site), shape, wall);
    for (tag, y) in [(1, 2.0), (2, -2.0)] {
        world.add(BodyDef::dynamic().position(site + [0.0, y]).tag(tag), disc(0.5));
    }
    struck(&mut world, &blocked(site + center))
}

#[test]
fn a_one_way_platform_blocks_only_from_its_solid_side() {
    let (ledge, line) = (ShapeDef::new().one_way([0.0, 1.0]), Segment::new([-9.0, 0.0], [9.0, 0.0]).unwrap());
    for (wall, top) in [(Geometry::from(plank(9.0, 0.1)), 0.1), (line.into(), 0.0)] {
        for (y, right) in [(1.0, &[1][..]), (top, &[1]), (-0.1, &[1, 2]), (-1.0, &[1, 2])] {
            sites().into_iter().for_each(|site| assert_eq!(struck_across(site, ledge.clone(), wall, [0.0, y]), right));
        }
    }
}

#[test]
fn a_blast_on_a_segment_strikes_both_sides_and_one_beside_it_only_that() {
    for (site, slope) in sites().into_iter().flat_map(|site| [0.0, 0.1, -0.3].map(|slope| (site, slope))) {
        let line = Segment::new([-9.0, -9.0 * slope], [9.0, 9.0 * slope]).unwrap();
        for (y, right) in [(0.0, &[1, 2][..]), (0.001, &[1]), (-0.001, &[2])] {
            assert_eq!(struck_across(site, ShapeDef::new(), line, [0.7, 0.7 * slope + y]), right, "{slope}, {y}");
        }
    }
}
