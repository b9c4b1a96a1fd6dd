//! Snapshots and recordings on disk.

use crate::support::*;
use box2d::*;

use std::{env, fs, path::PathBuf, process::Command};

#[path = "../support/forgery.rs"]
mod forgery;

fn snapshot(bytes: &[u8]) -> Result<Snapshot> {
    // SAFETY: these tests damage files, and forge only headers, which are refused.
    unsafe { Snapshot::from_bytes(bytes) }
}

fn recording(bytes: &[u8]) -> Result<Recording> {
    // SAFETY: as above.
    unsafe { Recording::from_bytes(bytes) }
}

fn fixture(double: bool, format: &str) -> PathBuf {
    let precision = if double { "double" } else { "single" };
    format!("{}/tests/fixtures/{format}_{precision}.bin", env!("CARGO_MANIFEST_DIR")).into()
}

fn after(mut world: World, ticks: usize) -> World {
    (0..ticks).for_each(|_| play(&mut world));
    world
}

/// Run once for a new format version. The files of older versions stay as they are.
#[test]
#[ignore = "writes into the repository"]
fn write_fixtures() {
    let mut world = after(busy(4), 40);
    fs::write(fixture(DOUBLE_PRECISION, "snapshot_v3"), world.snapshot().to_bytes()).unwrap();
    world.start_recording().unwrap();
    let recording = after(world, 30).stop_recording().unwrap();
    fs::write(fixture(DOUBLE_PRECISION, "recording_v3"), recording.to_bytes()).unwrap();
}

#[test]
#[cfg(target_pointer_width = "64")]
fn files_of_every_version_resume_exactly() {
    let read = |format| fs::read(fixture(DOUBLE_PRECISION, format)).unwrap();
    let expected = after(busy_in(WorldDef::new().upstream_step(true), 4), 70).state_hash();
    let old = snapshot(&read("snapshot_v1")).unwrap();
    let [rewritten, new] = [old.to_bytes(), read("snapshot_v2")].map(|file| Snapshot::parse(&file).unwrap());
    for start in [old, rewritten, new] {
        let world = World::from_snapshot(&start).unwrap();
        assert!(!world.is_upstream_step());
        // SAFETY: the world is alive, and this only chooses its step.
        unsafe { sys::b2xSetCorrected(world.raw(), false) };
        assert_eq!(after(world, 30).state_hash(), expected);
    }
    for (format, version) in [("recording_v1", 1), ("recording_v2", 2)] {
        assert_eq!(Recording::parse(&read(format)).unwrap_err(), FileError::OlderVersion(version).into());
        let mut replay = Replay::new(&recording(&read(format)).unwrap()).unwrap();
        replay.seek(30);
        assert_eq!((replay.ticks_played(), replay.diverged_at(), replay.world().state_hash()), (30, None, expected));
    }
}

#[test]
#[cfg(target_pointer_width = "64")]
fn format_one_is_not_parsed_and_is_over_twice_as_large() {
    for name in ["snapshot_v1", "snapshot_v1_crew"] {
        let old = fs::read(fixture(DOUBLE_PRECISION, name)).unwrap();
        assert_eq!(Snapshot::parse(&old).unwrap_err(), FileError::OlderVersion(1).into());
        assert!(2 * snapshot(&old).unwrap().to_bytes().len() < old.len());
    }
}

#[test]
fn files_copies_and_replays_keep_the_choice_of_step() {
    for is_upstream in [false, true] {
        let mut world = busy_in(WorldDef::new().upstream_step(is_upstream), 4);
        let mut other = World::new(&WorldDef::new().upstream_step(!is_upstream)).unwrap();
        other.restore(&Snapshot::parse(&world.snapshot().to_bytes()).unwrap()).unwrap();
        world.start_recording().unwrap();
        let mut world = after(world, 30);
        let mut replay = Replay::new(&recording(&world.stop_recording().unwrap().to_bytes()).unwrap()).unwrap();
        replay.seek(30);
        for copy in [&after(other, 30), replay.world()] {
            assert_eq!((copy.is_upstream_step(), copy.state_hash()), (is_upstream, world.state_hash()));
        }
    }
}

#[test]
fn a_changed_byte_or_a_cut_anywhere_is_an_error_that_names_the_cause() {
    let mut world = space();
    world.start_recording().unwrap();
    world.add(dynamic(0.0, 0.0), disc(1.0));
    world.run(1);
    type Load = fn(&[u8]) -> Option<Error>;
    let files: [(_, Load); 2] = [
        (world.snapshot().to_bytes(), |bytes| snapshot(bytes).err()),
        (world.stop_recording().unwrap().to_bytes(), |bytes| recording(bytes).err()),
    ];
    assert_eq!(files[0].1(&files[1].0), Some(FileError::WrongFormat("snapshot").into()));
    for (mut bytes, load) in files {
        assert_eq!(load(&bytes), None);
        for i in 0..bytes.len() {
            assert_eq!(load(&bytes[..i]), Some(FileError::Truncated.into()));
            bytes[i] ^= 1 << (i % 8);
            let Some(Error::File(cause)) = load(&bytes) else { panic!("byte {i} went unnoticed") };
            assert!(i < 16 || cause == FileError::Damaged);
            bytes[i] ^= 1 << (i % 8);
        }
    }
}

#[test]
fn another_version_precision_engine_or_layout_is_named() {
    let other = |format| fs::read(fixture(!DOUBLE_PRECISION, format)).unwrap();
    assert_eq!(snapshot(&other("snapshot_v1")).unwrap_err(), FileError::Precision.into());
    assert_eq!(Snapshot::parse(&other("snapshot_v2")).unwrap_err(), FileError::Precision.into());
    assert_eq!(recording(&other("recording_v1")).unwrap_err(), FileError::Precision.into());
    for (offset, cause) in [(16, FileError::NewerVersion(7)), (32, FileError::Engine), (40, FileError::Layout)] {
        let mut bytes = space().snapshot().to_bytes();
        bytes[offset] ^= 4;
        forgery::seal(&mut bytes);
        assert_eq!(snapshot(&bytes).unwrap_err(), cause.into());
    }
}

#[test]
fn another_process_resumes_on_the_other_simd_path_with_other_workers() {
    if let Ok(job) = env::var("BOX2D_TEST_RESUME") {
        let (id, path) = job.split_once(' ').unwrap();
        Simd::force_baseline(true);
        let mut world = World::from_snapshot(&snapshot(&fs::read(path).unwrap()).unwrap()).unwrap();
        world.set_workers(2);
        let tag = world.body(BodyId::from_bits(id.parse().unwrap()).unwrap()).unwrap().tag();
        return println!("tag {tag}, hash {}.", after(world, 600).state_hash());
    }
    let world = after(busy(20), 50);
    let path = format!("{}/resume-{}.bin", env!("CARGO_TARGET_TMPDIR"), std::process::id());
    fs::write(&path, world.snapshot().to_bytes()).unwrap();
    let id = world.bodies().find(|body| body.tag() == 11).unwrap().id();
    let mut child = Command::new(env::current_exe().unwrap());
    child.args(["another_process_resumes", "--nocapture"]).env("BOX2D_TEST_RESUME", format!("{} {path}", id.to_bits()));
    let said = String::from_utf8(child.output().unwrap().stdout).unwrap();
    fs::remove_file(path).unwrap();
    assert!(said.contains(&format!("tag 11, hash {}.", after(world, 600).state_hash())), "{said}");
}

#[test]
fn the_thinnest_boxes_that_a_step_makes_are_parsed() {
    let mut world = space();
    let sliver = Segment::new([0.0, 0.0], [0.006, 0.0]).unwrap();
    world.add(dynamic(0.0, 0.0).linear_velocity([50.0, 0.0]), sliver);
    world.add(dynamic(70_000.0, 0.0).linear_velocity([50.0, 0.0]), disc(0.0005));
    world.run(3);
    let loaded = World::from_snapshot(&Snapshot::parse(&world.snapshot().to_bytes()).unwrap()).unwrap();
    assert_eq!(loaded.state_hash(), world.state_hash());
}

#[test]
fn no_forged_number_lets_a_force_move_a_kinematic_body() {
    let mut world = space();
    let id = world.add(BodyDef::kinematic(), square(0.5));
    let file = world.snapshot().to_bytes();
    let (numbers, mut opened) = (forgery::numbers_of(&file).unwrap(), 0);
    for index in 0..numbers.len() {
        let mut forged = numbers.clone();
        forged[index] = 1.0_f32.to_bits().into();
        let Ok(snapshot) = Snapshot::parse(&forgery::file_of(&file, &forged)) else { continue };
        let mut world = World::from_snapshot(&snapshot).unwrap();
        let before = world.state_hash();
        if let Ok(mut body) = world.body_mut(id) {
            body.apply_force([1.0, 0.0]);
            opened += 1;
        }
        assert_eq!(world.state_hash(), before, "number {index}");
    }
    assert!(opened > 20, "only {opened} files opened");
}
