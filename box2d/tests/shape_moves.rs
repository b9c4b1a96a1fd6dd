//! Shapes that move between bodies, and definitions that are read back.

mod support;

use box2d::*;
use support::*;

/// Mass, momentum along x and y, and angular momentum about `site`, of all bodies.
fn totals(world: &World, site: Position) -> [f64; 4] {
    world.bodies().fold([0.0; 4], |sum, body| {
        let arm = body.world_point(body.mass_data().center) - site;
        let (mass, push) = (body.mass(), body.linear_velocity() * body.mass());
        let own = [mass, push.x, push.y, body.inertia() * body.angular_velocity() + arm.cross(push)];
        std::array::from_fn(|i| sum[i] + f64::from(own[i]))
    })
}

#[track_caller]
fn assert_kept(world: &World, site: Position, before: [f64; 4]) {
    let scale = before.iter().map(|total| total.abs()).sum::<f64>();
    totals(world, site).into_iter().zip(before).for_each(|(now, then)| assert_near(now, then, 1e-5 * scale));
}

fn ship(world: &mut World, site: Position, rng: &mut fastrand::Rng) -> Result<BodyId> {
    let mut signed = |most: f32| most * (2.0 * rng.f32() - 1.0);
    let def =
        BodyDef::dynamic().position(site + [signed(5.0), signed(5.0)]).rotation(Rotation::from_radians(signed(3.0)));
    let body = world.create_body(&def.linear_velocity([signed(9.0), signed(9.0)]).angular_velocity(signed(3.0)))?;
    let outlines: [Geometry; 3] =
        [square(0.7).into(), Circle::at([1.5, 0.2], 0.4)?.into(), Capsule::new([-1.0, 1.0], [0.0, 2.0], 0.3)?.into()];
    for outline in outlines {
        let def = ShapeDef::new().density(3.0 + signed(2.0)).friction(1.0 + signed(1.0));
        world.create_shape(body, &def.tag(world.shapes().count() as u64 + 1), outline)?;
    }
    Ok(body)
}

fn two_ships(site: Position, seed: u64) -> Result<(World, BodyId, BodyId)> {
    let (mut world, mut rng) = (space(), fastrand::Rng::with_seed(seed));
    let (a, b) = (ship(&mut world, site, &mut rng)?, ship(&mut world, site, &mut rng)?);
    Ok((world, a, b))
}

#[test]
fn two_ships_dock_and_split_with_their_tags_materials_and_momentum() -> Result<()> {
    let far = if DOUBLE_PRECISION { at(1e8, -1e8) } else { at(8.0, -8.0) };
    for (seed, site) in (0..200).zip([Position::ORIGIN, far].into_iter().cycle()) {
        let (mut world, a, b) = two_ships(site, seed)?;
        let look = |world: &World, ids: &[ShapeId]| -> Vec<_> {
            ids.iter().flat_map(|&id| world.shape(id)).map(|shape| (shape.def(), shape.bounds(site))).collect()
        };
        let shapes = world.body(b)?.shapes();
        let (before, looks) = (totals(&world, site), look(&world, &shapes));

        let docked = world.move_shapes(&shapes, a)?;
        world.destroy_body(b)?;
        assert_kept(&world, site, before);
        let velocity = world.body(a)?.velocity_at(site);

        let b = world.split_off(&docked)?;
        assert_kept(&world, site, before);
        for body in [a, b] {
            assert_near((world.body(body)?.velocity_at(site) - velocity).length(), 0.0, 1e-4);
        }
        let now = look(&world, &world.body(b)?.shapes());
        assert_eq!(now.len(), 3);
        for ((def, bounds), (old_def, old)) in now.into_iter().zip(looks) {
            assert_eq!(def, old_def);
            assert_near((bounds.lower - old.lower).length() + (bounds.upper - old.upper).length(), 0.0, 2e-5);
        }
    }
    Ok(())
}

#[test]
fn shapes_come_from_several_bodies_and_may_repeat_or_be_there_already() -> Result<()> {
    let (mut world, a, b) = two_ships(Position::ORIGIN, 1)?;
    let c = ship(&mut world, Position::ORIGIN, &mut fastrand::Rng::with_seed(2))?;
    let [own, first, second] = [a, b, c].map(|body| world.body(body).unwrap().shapes()[1]);
    let before = totals(&world, Position::ORIGIN);
    let ids = world.move_shapes(&[second, own, first, second], a)?;
    assert_eq!(ids.iter().map(|&id| world.shape(id).unwrap().tag()).collect::<Vec<_>>(), [8, 2, 5, 8]);
    assert_eq!((ids[0], ids[1], world.body(a)?.shapes().len()), (ids[3], own, 5));
    assert_kept(&world, Position::ORIGIN, before);
    Ok(())
}

#[test]
fn a_mass_set_by_hand_is_kept() -> Result<()> {
    for heavy_one in 0..2 {
        let (mut world, a, b) = two_ships(Position::ORIGIN, 3)?;
        let laden = MassData { mass: 200.0, center: Vec2::new(0.3, -0.2), inertia: 900.0 };
        world.body_mut([a, b][heavy_one])?.set_mass_data(laden);
        let before = totals(&world, Position::ORIGIN);
        let docked = world.move_shapes(&world.body(b)?.shapes(), a)?;
        assert_eq!(world.body(b)?.mass(), 0.0);
        assert_kept(&world, Position::ORIGIN, before);
        world.split_off(&docked)?;
        assert_kept(&world, Position::ORIGIN, before);
    }
    // Lighter than the shape that leaves.
    let (mut world, a, _) = two_ships(Position::ORIGIN, 3)?;
    let whole = world.body(a)?.mass();
    world.body_mut(a)?.set_mass_data(MassData { mass: 0.01, center: Vec2::ZERO, inertia: 0.01 });
    let piece = world.split_off(&world.body(a)?.shapes()[..1])?;
    assert_near(world.body(a)?.mass() + world.body(piece)?.mass(), whole.into(), 1e-4);
    Ok(())
}

#[test]
fn every_option_goes_along() -> Result<()> {
    let mut world = space();
    let from = world.create_body(&dynamic(1.0, 0.0).angular_velocity(2.0))?;
    let to = world.create_body(&dynamic(0.0, 0.0).rotation(Rotation::from_direction(Vec2::Y).unwrap()))?;
    let solid = ShapeDef::new().filter(Filter::new(4, 6)).contact_events(true).hit_events(true).pre_solve(true);
    let solid = solid.custom_filter(true).visible_to_sensors(false).material(belt(2.0)).tag(5);
    let sensor = ShapeDef::new().sensor(true).visible_to_sensors(true);
    let defs = [solid.clone().one_way(Vec2::Y), sensor.clone(), sensor.clone()];
    let shapes = defs.map(|def| world.create_shape(from, &def, disc(0.5)).unwrap());
    world.shape_mut(shapes[1])?.set_sensing(false);

    let moved = world.move_shapes(&shapes, to)?;
    let now: Vec<_> = moved.iter().flat_map(|&id| world.shape(id)).map(|it| (it.def(), it.is_sensing())).collect();
    assert_eq!(now, [(solid.one_way(Vec2::X), false), (sensor.clone(), false), (sensor, true)]);

    // Shapes without mass keep their motion too.
    let piece = world.split_off(&moved[1..])?;
    let [old, new] = [to, piece].map(|body| world.body(body).unwrap().velocity_at(at(3.0, 3.0)));
    assert_near((old - new).length(), 0.0, 1e-5);
    Ok(())
}

#[test]
fn kinds_and_locks_decide_what_momentum_is_taken() -> Result<()> {
    let outcome = |from: BodyDef, to: BodyDef| -> Result<_> {
        let mut world = space();
        let from = world.spawn(&from.position(at(0.0, 1.0)), &ShapeDef::new(), square(0.5))?;
        let to = world.spawn(&to, &ShapeDef::new(), square(0.5))?;
        world.move_shapes(&world.body(from)?.shapes(), to)?;
        let body = world.body(to)?;
        Ok([body.linear_velocity().x, body.linear_velocity().y, body.angular_velocity()]
            .map(|it| (it * 1e3).round() / 1e3))
    };
    let moving = |kind| BodyDef::new(kind).linear_velocity([2.0, 4.0]);
    // Two 1 kg squares have 5/6 kg·m² about their middle, and the upper one brings -1 N·m·s.
    assert_eq!(outcome(moving(BodyKind::Dynamic), BodyDef::dynamic())?, [1.0, 2.0, -1.2]);
    assert_eq!(outcome(moving(BodyKind::Kinematic), BodyDef::dynamic())?, [1.0, 2.0, -1.2]);
    assert_eq!(outcome(BodyDef::fixed(), moving(BodyKind::Dynamic))?, [1.0, 2.0, 1.2]);
    assert_eq!(outcome(BodyDef::dynamic(), moving(BodyKind::Kinematic))?, [2.0, 4.0, 0.0]);
    assert_eq!(outcome(moving(BodyKind::Dynamic), BodyDef::fixed())?, [0.0; 3]);
    let locked = BodyDef::dynamic().motion_locks(MotionLocks { x: false, y: true, rotation: true });
    assert_eq!(outcome(moving(BodyKind::Dynamic), locked)?, [1.0, 0.0, 0.0]);
    Ok(())
}

#[test]
fn a_piece_of_a_sleeping_body_falls() -> Result<()> {
    let mut world = earth();
    world.spawn(&fixed(0.0, -5.0), &ShapeDef::new(), square(5.0))?;
    let post = world.spawn(&dynamic(0.0, 1.0), &ShapeDef::new(), square(1.0))?;
    let lamp = world.create_shape(post, &ShapeDef::new(), Circle::at([2.0, 1.0], 0.1)?)?;
    run(&mut world, 120);
    assert!(!world.body(post)?.is_awake());
    let piece = world.split_off(&[lamp])?;
    run(&mut world, 120);
    assert_near(world.body(piece)?.center_of_mass().y, 0.1, 0.01);
    Ok(())
}

#[test]
fn an_error_changes_nothing() -> Result<()> {
    let (mut world, a, b) = two_ships(Position::ORIGIN, 4)?;
    let (of_a, of_b) = (world.body(a)?.shapes(), world.body(b)?.shapes());
    world.destroy_shape(of_b[2])?;
    let chain = world.create_chain(b, &ChainDef::open(&[Vec2::ZERO, Vec2::X]))?;
    let edge = world.chain(chain)?.segments()[0];
    let far = world.create_body(&dynamic(9e4, 0.0))?;
    let before = world.state_hash();
    for shapes in [[of_b[0], of_b[2]], [of_b[0], edge]] {
        assert!(world.move_shapes(&shapes, a).is_err() && world.split_off(&shapes).is_err());
    }
    assert!(world.move_shapes(&of_a, far).unwrap_err().to_string().contains("too far"));
    assert!(world.split_off(&[]).is_err() && world.split_off(&[of_a[0], of_b[0]]).is_err());
    assert_eq!(world.move_shapes(&[], a)?, []);
    assert_eq!(world.state_hash(), before);
    Ok(())
}

#[test]
fn docking_and_splitting_replay() -> Result<()> {
    let (mut world, a, b) = two_ships(Position::ORIGIN, 5)?;
    world.start_recording()?;
    let docked = world.move_shapes(&world.body(b)?.shapes(), a)?;
    run(&mut world, 5);
    world.split_off(&docked)?;
    run(&mut world, 5);
    let mut replay = Replay::new(&world.stop_recording()?)?;
    while replay.step() {}
    assert_eq!((replay.diverged_at(), replay.world().state_hash()), (None, world.state_hash()));
    Ok(())
}

#[test]
fn a_body_gives_its_definition_back() -> Result<()> {
    let def = dynamic(1.0, 2.0).linear_velocity([3.0, 4.0]).linear_damping(0.1).angular_damping(0.2).gravity_scale(0.3);
    let def = def.sleep_threshold(0.4).motion_locks(MotionLocks::ROTATION).sleep(false).bullet(true);
    let def = def.fast_rotation(true).contact_recycling(false).name("probe").tag(9);
    let mut world = space();
    for def in [def, BodyDef::fixed(), BodyDef::dynamic().awake(false), BodyDef::kinematic().enabled(false)] {
        let body = world.create_body(&def)?;
        assert_eq!(world.body(body)?.def(), def);
    }
    Ok(())
}

#[test]
fn a_lent_kilogram_takes_no_share_of_the_momentum() -> Result<()> {
    let mut world = space();
    let (frame, _) = world.add_with(dynamic(0.0, 0.0), ShapeDef::new().sensor(true), disc(2.0));
    let (_, hull) = world.add_with(dynamic(0.0, 0.0).linear_velocity([4.0, 0.0]), ShapeDef::new(), square(0.5));
    world.move_shapes(&[hull], frame)?;
    assert_eq!((world.body(frame)?.mass(), world.body(frame)?.linear_velocity()), (1.0, Vec2::new(4.0, 0.0)));
    Ok(())
}
