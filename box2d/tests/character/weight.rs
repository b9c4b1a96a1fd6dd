//! What a character does to the bodies under its feet and before it.

use crate::support::{Build, at, disc, dynamic, earth, fixed, square};
use crate::*;

const RATES: [f32; 3] = [30.0, 60.0, 240.0];

fn hero_at(world: &mut World, x: f64, y: f64, mass: f32) -> Character {
    Character::new(world, &person().mass(mass).position(at(x, y + f64::from(SKIN)))).unwrap()
}

/// Walks at `speed`, and returns the highest speed that a dynamic body had.
fn walk(world: &mut World, hero: Character, speed: f32, seconds: f32, hertz: f32) -> f32 {
    let (mut fall, mut fastest) = (0.0, 0.0f32);
    for _ in 0..(seconds * hertz) as u32 {
        fall = hero.move_and_slide(world, [speed, fall - 10.0 / hertz], 1.0 / hertz).unwrap().velocity.y;
        world.step(1.0 / hertz, 4);
        let loose = world.bodies().filter(|body| body.kind() == BodyKind::Dynamic);
        fastest = loose.map(|body| body.linear_velocity().length()).fold(fastest, f32::max);
    }
    fastest
}

/// A plank of 2 by 0.2 m whose top is at y = 0.
fn welded_plank(world: &mut World, mass: f32) -> (BodyId, JointId<WeldJoint>) {
    let outline = Polygon::from_half_extents(1.0, 0.1).unwrap();
    let plank = world.add_with(dynamic(0.0, -0.1), ShapeDef::new().density(mass / 0.4), outline).0;
    let wall = world.create_body(&BodyDef::fixed()).unwrap();
    (plank, world.create_joint(&WeldJointDef::new(wall, plank).anchor(at(0.0, -0.1))).unwrap())
}

fn pyramid(world: &mut World, density: f32) {
    world.floor();
    for row in 0..4 {
        for column in 0..4 - row {
            let place = dynamic(f64::from(column) - 0.5 * f64::from(3 - row), 0.5 + f64::from(row));
            world.add_with(place, ShapeDef::new().density(density), square(0.5));
        }
    }
}

#[test]
fn standing_still_lets_a_pile_sleep() {
    for (mass, density) in [(1.0, 1.0), (70.0, 20.0), (70.0, 1.0)] {
        for hertz in RATES {
            let mut world = earth();
            pyramid(&mut world, density);
            let hero = hero_at(&mut world, 0.1, 4.2, mass);
            walk(&mut world, hero, 0.0, 5.0, hertz);
            assert!(world.bodies().all(|body| !body.is_awake()), "{mass} kg on {density} at {hertz} Hz");
            assert!(world.place(hero.body()).y > 3.7);
            // A light pile gives a little when it wakes, and takes the walker along.
            let top = world.bodies().filter(|body| body.kind() == BodyKind::Dynamic).last().unwrap().id();
            let across = |world: &World| world.body(top).unwrap().local_point(world.place(hero.body())).x;
            let start = across(&world);
            walk(&mut world, hero, 0.01, 1.0, hertz);
            support::assert_near(across(&world) - start, 0.01, 0.003);
        }
    }
}

#[test]
fn its_whole_weight_bears_on_a_lighter_body() {
    for (mass, plank, x) in [(70.0, 10.0, 0.0), (70.0, 10.0, 0.8), (70.0, 1.0, 0.0), (5.0, 100.0, 0.0)] {
        for hertz in RATES {
            let mut world = earth();
            let (weld, hero) = (welded_plank(&mut world, plank).1, hero_at(&mut world, x, 0.0, mass));
            walk(&mut world, hero, 0.0, 2.0, hertz);
            let (found, right) = (world.joint(weld).unwrap().force().length(), 10.0 * (mass + plank));
            assert!((found / right - 1.0).abs() < 0.01, "{found} N for {mass} kg on {plank} kg at {hertz} Hz");
        }
    }
}

#[test]
fn a_raft_carries_it_only_up_to_what_it_displaces() {
    for hertz in RATES {
        for (mass, own) in [(70.0, 200.0), (1200.0, 200.0), (1200.0, 40.0), (2500.0, 200.0), (2500.0, 40.0)] {
            let mut world = earth();
            let sea = Water::new(at(0.0, -50.0), square(50.0)).density(1000.0);
            world.add_water(sea).unwrap();
            let outline = Polygon::from_half_extents(2.0, 0.25).unwrap();
            let raft = world.add_with(dynamic(0.0, 0.2), ShapeDef::new().density(own / 2.0), outline).0;
            let hero = hero_at(&mut world, 0.0, 0.45, mass);
            walk(&mut world, hero, 0.0, 10.0, hertz);
            let (draft, right) = (0.25 - world.place(raft).y as f32, (mass + own) / 4000.0);
            let holds = if right > 0.5 { draft > 2.0 } else { (draft - right).abs() < 0.01 };
            assert!(holds, "a draft of {draft} m under {mass} kg on {own} kg at {hertz} Hz");
        }
    }
}

#[test]
fn ground_that_gives_way_falls_no_faster_for_its_weight() {
    for mass in [1.0, 10.0] {
        let mut world = earth();
        let ((plank, weld), hero) = (welded_plank(&mut world, mass), hero_at(&mut world, 0.0, 0.0, 70.0));
        walk(&mut world, hero, 0.0, 2.0, 60.0);
        world.destroy_joint(weld).unwrap();
        walk(&mut world, hero, 0.0, 0.5, 60.0);
        support::assert_near(world.body(plank).unwrap().linear_velocity().y, -5.0, 0.5);
    }
}

#[test]
fn a_heavy_character_does_not_fling_light_crates() {
    for hertz in RATES {
        let mut world = earth();
        world.floor();
        (0..8).for_each(|x| _ = world.add(dynamic(x.into(), 0.5), square(0.5)));
        let hero = hero_at(&mut world, 0.0, 1.0, 70.0);
        let fastest = walk(&mut world, hero, 0.0, 1.0, hertz).max(walk(&mut world, hero, 2.0, 3.0, hertz));
        assert!(fastest < 2.0 && world.place(hero.body()).x > 5.5, "{fastest} m/s at {hertz} Hz");
    }
}

#[test]
fn a_steady_push_shows_in_a_joint() {
    let mut world = earth();
    let floor = world.floor();
    let door = world.add_with(dynamic(1.0, 1.0).gravity_scale(0.0), ShapeDef::new().density(10.0), square(0.5)).0;
    let weld = world.create_joint(&WeldJointDef::new(floor, door).anchor(at(1.0, 1.0))).unwrap();
    let hero = hero_at(&mut world, 0.0, 0.0, 70.0);
    walk(&mut world, hero, 3.0, 1.0, 60.0);
    support::assert_near(world.joint(weld).unwrap().force().length(), 100.0, 2.0);
}

#[test]
fn a_file_and_a_recording_keep_its_load() {
    let mut world = earth();
    pyramid(&mut world, 5.0);
    let hero = hero_at(&mut world, 0.1, 4.0, 70.0);
    walk(&mut world, hero, 0.0, 0.1, 60.0);
    let mut loaded = World::from_snapshot(&Snapshot::parse(&world.snapshot().to_bytes()).unwrap()).unwrap();
    world.start_recording().unwrap();
    for world in [&mut world, &mut loaded] {
        walk(world, hero, 0.5, 0.5, 60.0);
        world.run(3);
    }
    let mut replay = Replay::new(&world.stop_recording().unwrap()).unwrap();
    while replay.step() {}
    assert_eq!([loaded.state_hash(), replay.world().state_hash()], [world.state_hash(); 2]);
}

#[test]
fn a_step_without_a_move_leaves_it_standing() {
    let mut world = earth();
    world.floor();
    world.add(fixed(2.0, 1.0), disc(0.5));
    let hero = hero_at(&mut world, 0.0, 0.0, 70.0);
    walk(&mut world, hero, 6.0, 0.1, 60.0);
    world.run(60);
    support::assert_near(world.place(hero.body()).x, 0.6, 1e-3);
}
