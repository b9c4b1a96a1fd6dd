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
