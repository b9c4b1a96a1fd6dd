//! What is left once a crowd has gone. The count of the engine's memory is the whole process's, so this has one test.

mod support;

use box2d::*;
use std::collections::HashSet;
use support::*;

fn small_level() -> World {
    let mut world = earth();
    world.add(fixed(0.0, -0.5), plank(5000.0, 0.5));
    for index in 0..10 {
        world.add(dynamic(-20.0 - 2.0 * f64::from(index), 0.5).sleep(index < 5), square(0.5));
    }
    world
}

fn sizes(world: &World) -> [usize; 3] {
    let snapshot = world.snapshot();
    [world.counters().engine_bytes, snapshot.byte_count(), snapshot.to_bytes().len()]
}

#[test]
fn memory_and_files_follow_the_live_objects_and_old_ids_stay_stale() {
    let mut world = small_level();
    world.run(1);
    let (before, mut seen) = (sizes(&world), HashSet::new());
    for ticks in [2, 45] {
        // Stacks of two, which the second time fall asleep.
        let place = |index: u32| dynamic(0.3 * f64::from(index / 2), 0.1 + 0.2 * f64::from(index % 2));
        let crowd: Vec<_> =
            (0..20_000).map(|index| world.add_with(place(index), ShapeDef::new(), square(0.1))).collect();
        assert!(crowd.iter().all(|&(body, _)| seen.insert(body)), "an id was given out twice");
        world.run(ticks);
        let contact = world.body(crowd[19_999].0).unwrap().contacts()[0].id;
        let crowded = world.snapshot();
        let hashes = [0, 1].map(|_| {
            world.restore(&crowded).unwrap();
            crowd.iter().for_each(|&(body, _)| world.destroy_body(body).unwrap());
            world.run(1);
            world.state_hash()
        });
        assert_eq!(hashes[0], hashes[1]);

        let after = sizes(&world);
        assert!(
            after[0] < before[0] + 500_000 && after[1] < 2 * before[1] && after[2] < 2 * before[2],
            "{before:?} {after:?}"
        );
        assert!(crowd.iter().all(|&(body, shape)| world.body(body).is_err() && world.shape(shape).is_err()));
        assert!(world.contact(contact).is_err());
        let mut copy = World::from_snapshot(&Snapshot::parse(&world.snapshot().to_bytes()).unwrap()).unwrap();
        let newcomers = [&mut world, &mut copy].map(|world| {
            let body = world.add(dynamic(-20.0, 2.0), disc(0.3));
            world.run(60);
            assert_near(world.place(body).y, 1.3, 0.01);
            let hash = world.state_hash();
            world.destroy_body(body).unwrap();
            (body, hash)
        });
        assert!(newcomers[0] == newcomers[1] && seen.insert(newcomers[0].0));
    }
}
