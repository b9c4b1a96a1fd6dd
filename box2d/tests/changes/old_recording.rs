//! A format 1 recording plays with the results that it was written with, cured since or not.

use crate::support::*;
use box2d::*;

const TICKS: u64 = 90;

fn fixture() -> String {
    let precision = if DOUBLE_PRECISION { "double" } else { "single" };
    format!("{}/tests/fixtures/recording_v1_uncured_{precision}.bin", env!("CARGO_MANIFEST_DIR"))
}

/// What the fixture holds. Gives the bodies whose way a cure has changed.
fn record() -> Result<(Recording, World, Vec<BodyId>)> {
    let mut world = World::new(&WorldDef::new().id_space(1))?;
    let floor = world.floor();
    let belt_shape = world.add_with(fixed(-20.0, 4.5), ShapeDef::new(), square(0.5)).1;
    let on_belt = world.add(dynamic(-20.0, 5.2).sleep(false), square(0.2));
    let on_floor = world.add(dynamic(-10.0, 0.5), square(0.5));
    let rolling = dynamic(0.0, 0.5).linear_velocity([1.0, 0.0]).angular_velocity(-2.0).contact_recycling(false);
    let (ball, tyre) = world.add_with(rolling, ShapeDef::new().rolling_resistance(0.05), disc(0.5));
    let lift = world.add(BodyDef::kinematic().position(at(10.0, 5.0)).linear_velocity([0.0, 0.04]), square(0.5));
    let spinner = world.add(dynamic(20.0, 9.0).gravity_scale(0.0).angular_velocity(4.0), square(0.5));
    let bullet =
        world.add(dynamic(0.0, 20.0).gravity_scale(0.0).bullet(true).linear_velocity([100.0, 0.0]), disc(0.05));
    world.add(dynamic(4.0, 20.0).gravity_scale(0.0).linear_velocity([-50.0, 0.0]), square(0.25));
    let load = world.add(dynamic(30.0, 5.0), square(0.5));
    let slider = PrismaticJointDef::new(floor, load).anchor(at(30.0, 5.0)).axis(Vec2::Y).spring(2.0, 1.0);
    let slider = world.create_joint(&slider.force_threshold(9.0))?;

    world.start_recording()?;
    world.run(45);
    world.shape_mut(belt_shape)?.set_material(belt(0.2));
    world.create_joint(&FilterJointDef::new(floor, on_floor))?;
    world.shape_mut(tyre)?.set_material(Material::default());
    world.body_mut(spinner)?.set_mass_data(MassData { mass: 1.0, center: [0.5, 0.0].into(), inertia: 1.0 });
    world.joint_mut(slider)?.set_spring(0.0, 0.0);
    world.run(45);
    Ok((world.stop_recording()?, world, vec![on_belt, on_floor, ball, lift, spinner, bullet, load]))
}

#[test]
#[cfg(target_pointer_width = "64")]
fn a_recording_of_format_1_plays_without_the_cures() -> Result<()> {
    let bytes = std::fs::read(fixture()).unwrap();
    // SAFETY: the first release wrote this file.
    let old = unsafe { Recording::from_bytes(&bytes) }?;
    assert!(old.to_bytes() == bytes, "written again, it is no longer the same file");
    let mut replay = Replay::new(&old)?;
    while replay.step() {
        assert!(replay.world().events().joints().is_empty());
    }
    replay.seek(40);
    replay.seek(TICKS);
    assert_eq!((replay.ticks_played(), replay.diverged_at()), (TICKS, None));

    let (new, today, cured) = record()?;
    for body in cured {
        assert!(today.place(body).distance(replay.world().place(body)) > 0.02, "{body:?} goes as it did");
    }
    let mut replay = Replay::new(&new)?;
    replay.seek(TICKS);
    assert_eq!((replay.diverged_at(), replay.world().state_hash()), (None, today.state_hash()));
    Ok(())
}
