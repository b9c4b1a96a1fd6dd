//! Unloading a chunk, and bringing it back.

use crate::{replayed, support::*, through_json};
use box2d::*;

const HOME: Position = Position::new(64.0, 32.0);
const GROUND: [Vec2; 3] = [Vec2::new(8.0, 0.0), Vec2::new(0.0, 0.0), Vec2::new(-8.0, 1.0)];

/// Ground with a chain, a pendulum that hangs from it, and a spinning box that carries a weak field.
fn chunk(world: &mut World, site: Position) -> [BodyId; 3] {
    let ground = world.create_body(&BodyDef::fixed().position(site).tag(1)).unwrap();
    world.create_chain(ground, &ChainDef::open(&GROUND).tag(10)).unwrap();
    let bob = world.add(BodyDef::dynamic().position(site + [-2.0, 6.0]).tag(2), disc(0.5));
    world.create_joint(&RevoluteJointDef::new(ground, bob).anchor(site + [0.0, 6.0]).tag(20)).unwrap();
    let def = BodyDef::dynamic().position(site + [4.0, 5.0]).linear_velocity([1.0, 2.0]).angular_velocity(3.0).tag(3);
    let (spinner, _) = world.add_with(def, ShapeDef::new().tag(30), square(0.5));
    world.add_gravity_field(GravityField::constant(spinner, 0.5).range(20.0)).unwrap();
    [ground, bob, spinner]
}

fn unload(world: &mut World, bodies: &[BodyId], origin: Position) -> Scene {
    let scene = world.scene_of(bodies, origin).unwrap();
    bodies.iter().for_each(|&body| world.destroy_body(body).unwrap());
    scene
}

#[test]
fn a_chunk_comes_back_elsewhere_and_moves_as_if_built_there() {
    for site in sites() {
        let (mut world, mut reference) = (earth(), earth());
        world.add(fixed(-500.0, 0.0), disc(1.0));
        world.add_gravity_field(GravityField::constant(at(-500.0, 0.0), 1.0).range(5.0)).unwrap();
        chunk(&mut world, HOME);
        let bodies = world.bodies_in(HOME + [-16.0, -16.0], HOME + [16.0, 16.0]).unwrap();
        let scene = through_json(&unload(&mut world, &bodies, HOME));
        let ids = world.add_scene_at(&scene, site).unwrap();

        assert_eq!(ids.bodies.iter().map(|&id| world.body(id).unwrap().tag()).collect::<Vec<_>>(), [1, 2, 3]);
        assert_eq!(world.shape(ids.shapes[2][0]).unwrap().tag(), 30);
        let (joint, chain) = (world.joint(ids.joints[0]).unwrap(), world.chain(ids.chains[0][0]).unwrap());
        assert_eq!((joint.tag(), joint.body_a(), joint.body_b()), (20, ids.bodies[0], ids.bodies[1]));
        assert_eq!((chain.points(), world.shape(chain.segments()[0]).unwrap().tag()), (GROUND.to_vec(), 10));
        assert_eq!((ids.gravity_fields.len(), world.gravity_fields().count()), (1, 2));

        let built = chunk(&mut reference, site);
        for _ in 0..120 {
            for (&loaded, built) in ids.bodies.iter().zip(built) {
                let (loaded, built) = (world.body(loaded).unwrap(), reference.body(built).unwrap());
                assert_near(loaded.position().distance(built.position()), 0.0, 1e-3);
                assert_near((loaded.linear_velocity() - built.linear_velocity()).length(), 0.0, 1e-3);
                assert_near(loaded.angular_velocity() - built.angular_velocity(), 0.0, 1e-3);
            }
            world.run(1);
            reference.run(1);
        }
    }
}

/// Bodies of every kind: some on the borders of the grid, some with shapes far from their origins, some joined.
fn litter(world: &mut World, site: Position, random: &mut fastrand::Rng) -> Vec<BodyId> {
    let mut bodies = Vec::new();
    for _ in 0..60 {
        let place = site + [(); 2].map(|()| f32::from(random.i8(-24..24)) / 2.0);
        let def = [BodyDef::fixed(), BodyDef::kinematic(), BodyDef::dynamic()][random.usize(..3)].clone();
        let outline = Circle::at([[0.0, 0.0], [7.0, -5.0]][random.usize(..2)], 0.1 + 6.0 * random.f32()).unwrap();
        let body = world.add_with(def.position(place), ShapeDef::new().sensor(random.u8(..5) == 0), outline).0;
        let partner = match random.u8(..6) {
            0 => random.choice(&bodies).copied(),
            1 => Some(world.create_body(&BodyDef::fixed()).unwrap()).inspect(|&anchor| bodies.push(anchor)),
            _ => None,
        };
        partner.inspect(|&partner| _ = world.create_joint(&FilterJointDef::new(partner, body)).unwrap());
        bodies.push(body);
    }
    bodies
}

#[test]
fn a_grid_has_each_body_in_one_chunk_and_cuts_no_joint() {
    for (seed, site) in (0..20).zip(sites().into_iter().cycle()) {
        let mut world = earth();
        let bodies = litter(&mut world, site, &mut fastrand::Rng::with_seed(seed));
        let corner = |x: i32, y: i32| site.translated(4.0 * f64::from(x), 4.0 * f64::from(y));
        let grid = || (-6..6).flat_map(|x| (-6..6).map(move |y| (corner(x, y), corner(x + 1, y + 1))));
        let chunks: Vec<_> = grid().map(|(lower, upper)| world.bodies_in(lower, upper).unwrap()).collect();
        let found = chunks.concat();
        assert!(found.len() == bodies.len() && bodies.iter().all(|id| found.contains(id)));
        assert!(chunks.iter().all(|chunk| chunk.is_sorted()));

        // With new ids, each is in the same chunk again.
        let scenes: Vec<_> = chunks.iter().map(|chunk| unload(&mut world, chunk, site)).collect();
        assert_eq!(world.bodies().count(), 0);
        for (scene, (lower, upper)) in scenes.iter().zip(grid()) {
            let mut added = world.add_scene_at(scene, site).unwrap().bodies;
            added.sort();
            assert_eq!(world.bodies_in(lower, upper).unwrap(), added);
        }
    }
}

#[test]
fn what_hangs_from_the_ground_goes_with_the_ground_and_a_drag_ties_nothing() {
    let mut world = earth();
    let [ground, bob, spinner] = chunk(&mut world, HOME);
    let _drag = Drag::grab(&mut world, bob, HOME + [-2.0, 6.0]).unwrap();
    assert_eq!(world.bodies_joined_to(bob).unwrap(), [ground, bob]);
    assert_eq!(world.bodies_joined_to(spinner).unwrap(), [spinner]);
    let between = |low: f32, high: f32| world.bodies_in(HOME + [-16.0, low], HOME + [16.0, high]).unwrap();
    assert_eq!([between(-2.0, 2.0), between(2.0, 9.0)], [vec![ground, bob], vec![spinner]]);
    assert_eq!(world.bodies_in(at(-1e300, -1e300), at(1e300, 1e300)).unwrap(), [ground, bob, spinner]);

    for (upper, name) in [(at(f64::NAN, 0.0), "upper"), (HOME + [1.0, -1.0], "lower")] {
        assert!(world.bodies_in(HOME, upper).unwrap_err().to_string().contains(name));
    }
    world.destroy_body(spinner).unwrap();
    assert_eq!(world.bodies_joined_to(spinner), Err(Error::StaleId("body")));
}

#[test]
fn a_sleeping_chunk_comes_back_asleep_and_wakes_when_its_ground_goes() {
    let mut world = earth();
    let bodies = [world.floor(), world.add(dynamic(0.0, 0.5), square(0.5))];
    world.run(60);
    let scene = unload(&mut world, &bodies, Position::ORIGIN);
    let ids = world.add_scene_at(&scene, HOME).unwrap();
    world.run(5);
    assert_eq!(world.awake_body_count(), 0);
    world.destroy_body(ids.bodies[0]).unwrap();
    world.run(60);
    assert_near((world.place(ids.bodies[1]) - HOME).y, 0.5 - 5.0, 0.1);
}

#[test]
fn anchors_and_fields_in_a_written_scene_move_with_it() {
    let text = r#"{"version": 1,
        "bodies": [{}, {"kind": "dynamic", "position": [2, 0], "shapes": [{"kind": "circle", "radius": 0.5}]}],
        "joints": [{"kind": "revolute", "body_a": 0, "body_b": 1, "anchor": [1, 0]}],
        "gravity_fields": [{"law": "constant", "center": [0, 9], "strength": 4}]}"#;
    let mut world = space();
    let ids = world.add_scene_at(&serde_json::from_str(text).unwrap(), HOME).unwrap();
    assert_eq!(world.gravity_at(HOME), Vec2::new(0.0, 4.0));
    world.run(60);
    assert!((world.place(ids.bodies[1]) - HOME).y > 0.5);
    assert_near(world.place(ids.bodies[1]).distance(HOME + [1.0, 0.0]), 1.0, 0.01);
}

#[test]
fn a_joint_across_the_cut_is_named() {
    let mut world = earth();
    let [ground, bob, spinner] = chunk(&mut world, HOME);
    let joint = world.joints().next().unwrap().id();
    for (inside, outside) in [(ground, bob), (bob, ground)] {
        let fault = world.scene_of(&[spinner, inside], HOME).unwrap_err().to_string();
        assert!([format!("{joint:?}"), format!("{outside:?}"), "tag 20".into()].iter().all(|it| fault.contains(it)));
    }
}

#[test]
fn bad_bodies_and_origins_are_refused() {
    let mut world = earth();
    let [live, dead] = [world.floor(), world.floor()];
    world.destroy_body(dead).unwrap();
    for bodies in [[live, live], [live, dead], [live, earth().floor()]] {
        assert!(world.scene_of(&bodies, HOME).is_err(), "{bodies:?}");
    }
    assert!(world.scene_of(&[live], at(f64::NAN, 0.0)).is_err());
}

#[test]
fn a_refused_scene_changes_nothing_not_even_the_next_ids() {
    let mut source = earth();
    chunk(&mut source, Position::ORIGIN);
    let good = source.to_scene();
    let spoiled = |list: &str, index: usize, field: &str, value: serde_json::Value| {
        let mut json = serde_json::to_value(&good).unwrap();
        json[list][index][field] = value;
        (serde_json::from_value::<Scene>(json).unwrap(), HOME)
    };
    let refused = [
        spoiled("bodies", 2, "linear_damping", (-1).into()),
        spoiled("bodies", 2, "mass", (-1).into()),
        spoiled("joints", 0, "body_b", 9.into()),
        spoiled("gravity_fields", 0, "range", (-1).into()),
        // Only the last body is out of range.
        (good.clone(), at(limits::MAX_POSITION - 2.0, 0.0)),
        (good.clone(), at(f64::NAN, 0.0)),
    ];
    let (mut world, mut untouched) = (busy(5), busy(5));
    for (index, (scene, origin)) in refused.iter().enumerate() {
        assert!(world.add_scene_at(scene, *origin).is_err(), "scene {index}");
        assert!(world.snapshot().to_bytes() == untouched.snapshot().to_bytes(), "scene {index}");
    }
    assert_eq!(world.add_scene_at(&good, HOME).unwrap(), untouched.add_scene_at(&good, HOME).unwrap());
}

#[test]
fn streaming_is_rewound_and_replayed() {
    let mut world = busy(5);
    let bodies = chunk(&mut world, HOME);
    let stream = |world: &mut World| {
        let scene = unload(world, &bodies, HOME);
        world.run(5);
        let ids = world.add_scene_at(&scene, at(-64.0, 0.0)).unwrap();
        world.run(20);
        (ids, world.state_hash())
    };
    let (before, first) = (world.snapshot(), stream(&mut world));
    world.restore(&before).unwrap();
    world.start_recording().unwrap();
    assert_eq!(stream(&mut world), first);
    assert_eq!(replayed(&mut world).world().state_hash(), first.1);
}

#[test]
fn a_sleeper_that_is_stored_without_its_support_falls_if_that_is_gone() {
    let mut world = earth();
    let floor = world.floor();
    let stack = [0.5, 1.5, 2.5].map(|y| world.add(dynamic(0.0, y), square(0.5)));
    world.run(120);
    assert_eq!(world.awake_body_count(), 0);
    let scene = through_json(&unload(&mut world, &stack, Position::ORIGIN));

    let ids = world.add_scene(&scene).unwrap();
    world.run(120);
    assert_eq!(world.awake_body_count(), 0, "on its ground it goes back to sleep");
    ids.bodies.into_iter().chain([floor]).for_each(|body| world.destroy_body(body).unwrap());

    let ids = world.add_scene(&scene).unwrap();
    world.run(60);
    for (body, y) in ids.bodies.into_iter().zip([0.5, 1.5, 2.5]) {
        assert_near(world.place(body).y, y - 5.0, 0.4);
    }
}

#[test]
fn a_sleeper_that_is_stored_without_its_water_falls_if_that_is_gone() {
    let mut world = earth();
    let lake = world.add_water(Water::new(at(0.0, -5.0), square(5.0)).density(4.0)).unwrap();
    let raft = world.add(dynamic(0.0, 0.125).awake(false), Polygon::from_half_extents(1.0, 0.25).unwrap());
    let scene = unload(&mut world, &[raft], Position::ORIGIN);
    world.remove_water(lake).unwrap();
    let ids = world.add_scene(&scene).unwrap();
    world.run(60);
    assert_near(world.place(ids.bodies[0]).y, 0.125 - 5.0, 0.1);
}

#[test]
fn a_body_in_mid_drag_is_stored_without_the_drag() {
    let mut world = earth();
    let held = world.add(dynamic(0.0, 0.0), square(0.5));
    let _drag = Drag::grab(&mut world, held, Position::ORIGIN).unwrap();
    world.run(90);
    let (mut loaded, ids) = World::from_scene(&world.scene_of(&[held], Position::ORIGIN).unwrap()).unwrap();
    loaded.run(60);
    assert_near(loaded.place(ids.bodies[0]).y, -5.0, 0.1);
}
