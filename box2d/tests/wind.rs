//! Wind, held to the drag equation.

mod support;

use box2d::*;
use support::*;

fn blow(world: &mut World, body: BodyId, wind: Vec2, drag: f32, lift: f32) {
    for shape in world.body(body).unwrap().shapes() {
        world.shape_mut(shape).unwrap().apply_wind(wind, drag, lift);
    }
}

#[test]
fn wind_drives_nothing_faster_than_itself() -> Result<()> {
    let (wind, rod) = (Vec2::new(8.0, -6.0), Capsule::new([-1.0, 0.0], [1.0, 0.3], 0.1)?);
    let bodies: [&[Geometry]; 4] = [
        &[disc(0.5).into()],
        &[square(0.5).into()],
        &[rod.into()],
        &[rod.into(), square(0.3).into(), disc(0.4).into()],
    ];
    for outlines in bodies {
        for (drag, lift, density) in [(0.5, 0.0, 1.0), (0.1, 0.0, 1e-3), (1.0, 1.0, 1e-6), (50.0, 0.0, 1.0)] {
            for hertz in [30, 240] {
                let mut world = space();
                let body = world.create_body(&BodyDef::dynamic())?;
                for &outline in outlines {
                    world.create_shape(body, &ShapeDef::new().density(density), outline)?;
                }
                let mut speed = 0.0;
                for _ in 0..5 * hertz {
                    blow(&mut world, body, wind, drag, lift);
                    world.step(1.0 / hertz as f32, 4);
                    speed = world.body(body)?.linear_velocity().length();
                    assert!(speed <= 10.001, "{speed} m/s with a drag of {drag} at {hertz} Hz");
                }
                assert!(speed > 7.0, "{speed} m/s with a drag of {drag} at {hertz} Hz");
            }
        }
    }
    Ok(())
}

#[test]
fn the_force_is_that_of_the_drag_equation() -> Result<()> {
    for (drag, speed) in [(0.5, 0.0), (2.0, 4.0), (1.0, 15.0)] {
        let mut world = space();
        let def = BodyDef::dynamic().linear_velocity([speed, 0.0]);
        let body = world.add_with(def, ShapeDef::new().density(100.0), square(0.5)).0;
        blow(&mut world, body, Vec2::new(10.0, 0.0), drag, 0.0);
        world.run(2);
        let force = 0.5 * 1.225 * drag * (10.0 - speed) * f32::abs(10.0 - speed);
        assert_near((world.body(body)?.linear_velocity().x - speed) * 100.0 / DT, force.into(), 0.05);
    }
    Ok(())
}

#[test]
fn a_wing_with_its_nose_up_is_lifted() -> Result<()> {
    let mut world = space();
    let def = BodyDef::dynamic().rotation(Rotation::from_radians(0.2)).linear_velocity([10.0, 0.0]);
    let wing = world.add_with(def, ShapeDef::new().density(100.0), Polygon::from_half_extents(1.0, 0.01)?).0;
    blow(&mut world, wing, Vec2::ZERO, 0.0, 1.0);
    world.run(1);
    assert!(world.body(wing)?.linear_velocity().y > 0.05);
    Ok(())
}

#[test]
fn wind_that_is_due_is_saved_replayed_and_cleared_as_a_force_is() -> Result<()> {
    let mut world = space();
    let [body, spared, gone] = [0.0, 3.0, 6.0].map(|y| world.add(dynamic(0.0, y), square(0.5)));
    [body, spared, gone].into_iter().for_each(|body| blow(&mut world, body, Vec2::new(10.0, 0.0), 1.0, 0.0));
    world.body_mut(spared)?.clear_forces();
    world.destroy_body(gone)?;
    let mut loaded = World::from_snapshot(&Snapshot::parse(&world.snapshot().to_bytes())?)?;
    world.start_recording()?;
    for world in [&mut world, &mut loaded] {
        world.step(0.0, 4);
        world.run(2);
        assert!(world.body(body)?.linear_velocity().x > 1.0 && world.body(spared)?.linear_velocity().x == 0.0);
    }
    let mut replay = Replay::new(&world.stop_recording()?)?;
    while replay.step() {}
    assert_eq!([loaded.state_hash(), replay.world().state_hash()], [world.state_hash(); 2]);
    Ok(())
}
