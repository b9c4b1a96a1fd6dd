//! Whatever would move a sleeping body wakes it, and joined parts follow a teleport.

use crate::*;

fn sleeping_crate() -> (World, BodyId) {
    let mut world = earth();
    world.floor();
    let body = world.add(dynamic(0.0, 0.5), square(0.5));
    world.run(60);
    assert!(!is_awake(&world, body));
    (world, body)
}

fn teleport(world: &mut World, body: BodyId, by: [f32; 2], angle: f32) {
    let mut body = world.body_mut(body).unwrap();
    body.set_transform(body.position() + by, Rotation::from_radians(angle) * body.rotation());
}

#[test]
fn reversed_gravity_lifts_a_sleeper_and_the_same_gravity_does_not_wake_it() {
    let (mut world, body) = sleeping_crate();
    world.set_gravity([0.0, -10.0]);
    assert!(!is_awake(&world, body));
    world.set_gravity([0.0, 10.0]);
    world.run(60);
    assert_near(world.place(body).y, 5.5, 0.05);
}

#[test]
fn a_field_wakes_the_sleepers_that_it_begins_or_ceases_to_pull() {
    let (mut world, body) = sleeping_crate();
    let lifting = GravityField::constant(at(0.0, 100.0), 20.0);
    let field = world.add_gravity_field(lifting.range(50.0)).unwrap();
    world.set_gravity_field(field, lifting.range(60.0)).unwrap();
    assert!(!is_awake(&world, body));
    world.set_gravity_field(field, lifting.range(200.0)).unwrap();
    world.run(60);
    assert_near(world.place(body).y, 5.5, 0.05);

    world.add(fixed(0.0, 8.0), plank(5.0, 0.5));
    world.run(120);
    world.set_gravity_field(field, lifting.range(200.0)).unwrap();
    assert!(!is_awake(&world, body));
    world.remove_gravity_field(field).unwrap();
    world.run(120);
    assert_near(world.place(body).y, 0.5, 0.01);
}

#[test]
fn a_magnet_that_comes_near_lifts_a_sleeper_and_a_far_moon_does_not_wake_it() {
    for is_teleported in [false, true] {
        let (mut world, body) = sleeping_crate();
        let flying = BodyDef::kinematic()
            .position(at(-60.0, 3.0))
            .linear_velocity([if is_teleported { 0.0 } else { 10.0 }, 0.0]);
        let magnet = world.create_body(&flying).unwrap();
        world.add_gravity_field(GravityField::inverse_square(magnet, 200.0)).unwrap();
        world.run(60);
        assert!(!is_awake(&world, body));
        if is_teleported {
            teleport(&mut world, magnet, [60.0, 0.0], 0.0);
        }
        assert!((0..320).any(|_| {
            world.run(1);
            world.place(body).y > 1.0
        }));
    }
}

#[test]
fn a_teleported_sleeper_falls_and_so_does_what_it_bore() {
    let (mut world, body) = sleeping_crate();
    let top = world.add(dynamic(0.0, 1.5), square(0.5));
    world.run(60);
    teleport(&mut world, body, [0.0, 0.0], 0.0);
    teleport(&mut world, body, [3.0, 5.0], 0.0);
    world.run(120);
    [body, top].into_iter().for_each(|id| assert_near(world.place(id).y, 0.5, 0.01));
}

#[test]
fn wheels_follow_a_teleported_chassis_through_files_and_replays() {
    for (by, angle) in [([10.0, 0.0], 0.0), ([0.0, 10.0], 0.0), ([0.0, 3.0], 3.0), ([-300.0, 20.0], 1.0)] {
        let mut world = space();
        let parts = car(&mut world, 0.0, 10.0);
        world.run(60);
        world.start_recording().unwrap();
        teleport(&mut world, parts[0], [1.0, 1.0], 0.0);
        teleport(&mut world, parts[0], [by[0] - 1.0, by[1] - 1.0], angle);
        let mut loaded = World::from_snapshot(&Snapshot::parse(&world.snapshot().to_bytes()).unwrap()).unwrap();
        [&mut world, &mut loaded].into_iter().for_each(|world| world.run(30));
        let chassis = world.body(parts[0]).unwrap();
        assert!(chassis.position().distance(at(0.0, 0.7) + by) < 1e-3);
        assert!((chassis.local_point(world.place(parts[2])) - Vec2::new(1.2, -0.4)).length() < 1e-3);
        let mut replay = Replay::new(&world.stop_recording().unwrap()).unwrap();
        replay.seek(30);
        assert_eq!([loaded.state_hash(), replay.world().state_hash()], [world.state_hash(); 2]);
    }
}

#[test]
fn parts_that_are_all_teleported_move_once() {
    let mut world = space();
    let parts = car(&mut world, 0.0, 10.0);
    let before = parts.map(|id| world.place(id));
    parts.into_iter().for_each(|id| teleport(&mut world, id, [10.0, 0.0], 0.0));
    world.run(30);
    parts.iter().zip(before).for_each(|(&id, was)| assert!(world.place(id).distance(was + [10.0, 0.0]) < 1e-3));
}

#[test]
fn a_turret_takes_its_tank_along_but_does_not_turn_it() {
    let mut world = space();
    let [tank, turret] = [(0.0, 2.0), (2.5, 0.5)].map(|(y, half)| world.add(dynamic(0.0, y), square(half)));
    world.create_joint(&RevoluteJointDef::new(tank, turret).anchor(at(0.0, 2.5))).unwrap();
    for x in [0.0, 20.0] {
        teleport(&mut world, turret, [x, 0.0], 2.0);
        world.run(30);
        assert!(world.place(tank).distance(at(x.into(), 0.0)) < 1e-3);
        assert_near(world.body(tank).unwrap().rotation().radians(), 0.0, 1e-3);
    }
}

#[test]
fn a_chain_follows_its_hook_but_not_its_loose_end() {
    let mut world = earth();
    let mut links = vec![world.create_body(&BodyDef::fixed()).unwrap()];
    for i in 0..10 {
        links.push(world.add(dynamic(0.0, -0.5 - f64::from(i)), plank(0.1, 0.5)));
        let hinge = RevoluteJointDef::new(links[i as usize], links[i as usize + 1]).anchor(at(0.0, -f64::from(i)));
        world.create_joint(&hinge).unwrap();
    }
    world.run(60);
    teleport(&mut world, links[0], [100.0, 0.0], 0.0);
    world.run(1);
    assert!(world.place(links[10]).distance(at(100.0, -9.5)) < 0.02);
    teleport(&mut world, links[10], [0.5, 0.0], 0.0);
    world.run(1);
    assert!(world.place(links[1]).distance(at(100.0, -0.5)) < 0.05);
}

#[test]
fn a_joints_separation_is_measured_in_its_own_frames() {
    let mut world = earth();
    world.floor();
    car(&mut world, 0.0, 10.0);
    let [a, b] =
        [0.0, 1.0].map(|angle| world.add(dynamic(9.0, 0.5).rotation(Rotation::from_radians(angle)), disc(0.5)));
    world.create_joint(&WeldJointDef::new(a, b).anchor(at(9.0, 0.5))).unwrap();
    world.run(60);
    assert!(world.joints().all(|joint| joint.linear_separation() < 1e-3 && joint.angular_separation().abs() < 1e-3));
}
