//! Where two fast bodies met.

mod support;

use box2d::*;
use support::{ball, run, sites};

/// Two bullets 13 m apart that fly head on at 300 m/s each, the second `miss_by` metres higher.
/// Upstream's step lets them pass through each other.
fn duel(site: Position, miss_by: f32) -> Result<(World, BodyId, BodyId)> {
    duel_in(WorldDef::new().upstream_step(true), site, miss_by)
}

fn duel_in(def: WorldDef, site: Position, miss_by: f32) -> Result<(World, BodyId, BodyId)> {
    let mut world = World::new(&def.gravity([0.0, 0.0]))?;
    let bullet = BodyDef::dynamic().bullet(true);
    let a = ball(&mut world, bullet.clone().position(site).linear_velocity([300.0, 0.0]), 0.05)?;
    let b = ball(&mut world, bullet.position(site + [13.0, miss_by]).linear_velocity([-300.0, 0.0]), 0.05)?;
    Ok((world, a, b))
}

#[test]
fn two_bullets_pass_in_the_engine_and_the_sweep_says_where_they_met() -> Result<()> {
    for site in sites() {
        let (mut world, a, b) = duel(site, 0.0)?;
        run(&mut world, 1);
        assert_eq!(world.sweep_bodies(a, b)?, None);
        run(&mut world, 1);
        assert_eq!(world.body(a)?.linear_velocity().x, 300.0);
        let hit = world.sweep_bodies(a, b)?.unwrap();
        assert!(hit.point.distance(site + [6.5, 0.0]) < 0.002, "{hit:?}");
        assert!((hit.fraction - 0.29).abs() < 0.001 && hit.normal.x > 0.999, "{hit:?}");
        assert_eq!([hit.shape_a, hit.shape_b], [world.body(a)?.shapes()[0], world.body(b)?.shapes()[0]]);

        let snapshot = world.snapshot();
        run(&mut world, 1);
        assert_eq!(world.sweep_bodies(a, b)?, None);
        world.restore(&snapshot)?;
        assert_eq!(world.sweep_bodies(a, b)?, Some(hit));
    }
    Ok(())
}

#[test]
fn two_bullets_that_collide_are_reported_in_that_step_alone() -> Result<()> {
    for (miss_by, restitution) in [(0.0, 0.0), (0.0, 1.0), (0.08, 0.0), (0.08, 0.5), (0.11, 1.0)] {
        let (mut world, a, b) = duel_in(WorldDef::new(), Position::ORIGIN, miss_by)?;
        let shapes = [world.body(a)?.shapes()[0], world.body(b)?.shapes()[0]];
        world.shape_mut(shapes[0])?.set_restitution(restitution);
        run(&mut world, 1);
        assert_eq!(world.sweep_bodies(a, b)?, None);
        run(&mut world, 1);
        let [there, back] = [world.sweep_bodies(a, b)?, world.sweep_bodies(b, a)?];
        assert_eq!(there.map(|hit| [hit.shape_a, hit.shape_b]), (miss_by < 0.1).then_some(shapes));
        assert!(there.zip(back).is_none_or(|(there, back)| there.normal.x > 0.5 && back.normal.x < -0.5));
        run(&mut world, 2);
        assert!(restitution == 0.0 || world.sweep_bodies(a, b)?.is_none());
    }
    Ok(())
}

#[test]
fn a_graze_hits_and_a_near_miss_does_not() -> Result<()> {
    for site in sites() {
        for (miss_by, hits) in [(0.08, true), (0.11, false)] {
            let (mut world, a, b) = duel(site, miss_by)?;
            run(&mut world, 2);
            assert_eq!(world.sweep_bodies(a, b)?.is_some(), hits);
        }
    }
    Ok(())
}

#[test]
fn the_first_solid_pair_whose_filters_meet_is_reported() -> Result<()> {
    let (mut world, a, b) = duel(Position::ORIGIN, 0.0)?;
    let ghost = Filter { mask: 0, ..Filter::default() };
    let nose = world.create_shape(a, &ShapeDef::new(), Circle::at([0.2, 0.0], 0.05)?)?;
    world.create_shape(a, &ShapeDef::new(), Circle::at([-0.2, 0.0], 0.05)?)?;
    world.create_shape(a, &ShapeDef::new().sensor(true), Circle::at([0.4, 0.0], 0.05)?)?;
    world.create_shape(a, &ShapeDef::new().filter(ghost), Circle::at([0.6, 0.0], 0.05)?)?;
    run(&mut world, 2);
    assert_eq!(world.sweep_bodies(a, b)?.map(|hit| hit.shape_a), Some(nose));
    assert!(world.sweep_bodies(a, a).is_err());
    world.body_mut(b)?.set_enabled(false);
    assert_eq!(world.sweep_bodies(a, b)?, None);
    world.destroy_body(b)?;
    assert_eq!(world.sweep_bodies(a, b), Err(Error::StaleId("body")));
    Ok(())
}

#[test]
fn bodies_that_overlap_from_the_start_meet_at_once() -> Result<()> {
    let (mut world, a, b) = duel(Position::ORIGIN, 0.0)?;
    world.body_mut(b)?.set_transform(Position::ORIGIN, Rotation::IDENTITY);
    let hit = world.sweep_bodies(a, b)?.unwrap();
    assert_eq!((hit.fraction, hit.point, hit.normal), (0.0, Position::ORIGIN, Vec2::ZERO));
    Ok(())
}

#[test]
fn shapes_that_may_not_collide_do_not_meet() -> Result<()> {
    type Excuse = fn(&mut World, [BodyId; 2], ShapeId) -> Result<()>;
    let excuses: [(Excuse, bool); 5] = [
        (|world, [a, b], _| world.create_joint(&FilterJointDef::new(a, b)).map(drop), false),
        (|world, _, shape| world.shape_mut(shape).map(|mut it| it.set_one_way(Some(-Vec2::X))), false),
        (|world, _, shape| world.shape_mut(shape).map(|mut it| it.set_one_way(Some(Vec2::X))), true),
        (
            |world, _, shape| {
                world.shape_mut(shape)?.set_pre_solve(true);
                world.set_callbacks(Callbacks::new().pre_solve(|_| false))
            },
            false,
        ),
        (
            |world, [a, _], shape| {
                world.destroy_shape(shape)?;
                world.create_shape(a, &ShapeDef::new().custom_filter(true), Circle::new(0.05)?)?;
                world.set_callbacks(Callbacks::new().filter(|_| false))
            },
            false,
        ),
    ];
    for (index, (excuse, meets)) in excuses.into_iter().enumerate() {
        let (mut world, a, b) = duel(Position::ORIGIN, 0.0)?;
        let shape = world.body(a)?.shapes()[0];
        excuse(&mut world, [a, b], shape)?;
        run(&mut world, 2);
        assert_eq!([world.sweep_bodies(a, b)?.is_some(), world.sweep_bodies(b, a)?.is_some()], [meets; 2], "{index}");
    }
    Ok(())
}
