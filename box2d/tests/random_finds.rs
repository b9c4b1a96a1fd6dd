//! Faults that `random_calls` found. Those that only a sanitizer sees fail under `.ci/sanitize`, which runs this file.

use box2d::*;

#[test]
fn empty_arrays_of_a_restored_world_are_not_cleared() -> Result<()> {
    let world = World::new(&WorldDef::new())?;
    assert_eq!(World::from_snapshot(&world.snapshot())?.state_hash(), world.state_hash());
    Ok(())
}

#[test]
fn empty_arrays_of_a_restored_sensor_are_not_sorted() -> Result<()> {
    let mut world = World::new(&WorldDef::new())?;
    let body = world.create_body(&BodyDef::fixed())?;
    let sensor = world.create_shape(body, &ShapeDef::new().sensor(true), Circle::new(1.0)?)?;
    world.restore(&world.snapshot())?;
    world.step(1.0 / 60.0, 4);
    assert!(world.shape(sensor)?.visitors().is_empty());
    Ok(())
}

#[test]
fn a_change_of_kind_may_wake_two_islands() -> Result<()> {
    let mut world = World::new(&WorldDef::new().gravity([0.0, 0.0]))?;
    let post = world.create_body(&BodyDef::fixed())?;
    let ends = [world.create_body(&BodyDef::dynamic())?, world.create_body(&BodyDef::dynamic())?];
    for end in ends {
        world.create_joint(&RevoluteJointDef::new(post, end))?;
        world.body_mut(end)?.set_awake(false);
    }
    assert_eq!(world.awake_body_count(), 0);
    world.body_mut(post)?.set_kind(BodyKind::Dynamic);
    assert_eq!(world.awake_body_count(), 3);
    Ok(())
}

#[test]
fn a_step_with_nothing_awake_may_rebuild_a_tree_on_another_worker() -> Result<()> {
    let mut world = World::new(&WorldDef::new().workers(2))?;
    let ball = world.spawn(&BodyDef::dynamic(), &ShapeDef::new(), Circle::new(0.5)?)?;
    world.spawn(
        &BodyDef::dynamic().position(Position::new(5.0, 0.0)).awake(false),
        &ShapeDef::new(),
        Circle::new(0.5)?,
    )?;
    for _ in 0..50 {
        world.body_mut(ball)?.set_linear_velocity([0.0, -30.0]);
        world.step(1.0 / 60.0, 4);
        world.body_mut(ball)?.set_awake(false);
        world.step(1.0 / 60.0, 4);
        assert_eq!(world.awake_body_count(), 0);
    }
    Ok(())
}
