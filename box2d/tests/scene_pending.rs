//! A scene keeps what was set up for later steps.

mod support;

use box2d::*;
use serde_json::json;
use support::*;

/// The world as each format gives it back, with its bodies.
fn reloaded(world: &World) -> [(World, Vec<BodyId>); 3] {
    let scene = world.to_scene();
    let scenes: [Scene; 3] = [
        serde_json::from_str(&serde_json::to_string(&scene).unwrap()).unwrap(),
        toml::from_str(&toml::to_string(&scene).unwrap()).unwrap(),
        postcard::from_bytes(&postcard::to_allocvec(&scene).unwrap()).unwrap(),
    ];
    scenes.map(|scene| World::from_scene(&scene).map(|(world, ids)| (world, ids.bodies)).unwrap())
}

#[test]
fn a_force_acts_in_the_first_step_after_loading() {
    let mut world = space();
    let id = world.add(dynamic(0.0, 0.0), square(0.5));
    world.body_mut(id).unwrap().apply_force_at([60.0, 0.0], at(0.0, -0.5));
    for (mut world, ids) in reloaded(&world) {
        world.run(2);
        assert_near(velocity(&world, ids[0]).x, 1.0, 1e-5);
        assert_near(world.body(ids[0]).unwrap().angular_velocity(), 3.0, 1e-4);
    }
}

#[test]
fn a_wind_blows_on_its_own_shape() {
    let mut world = space();
    let id = world.create_body(&BodyDef::dynamic()).unwrap();
    world.create_chain(id, &ChainDef::open(&[Vec2::X, Vec2::Y])).unwrap();
    let [_, sail] = [0.1, 0.5].map(|half| world.create_shape(id, &ShapeDef::new(), square(half)).unwrap());
    world.shape_mut(sail).unwrap().apply_wind([4.0, 0.0], 1.0, 0.0);
    for (mut world, ids) in reloaded(&world) {
        world.run(2);
        assert_near(velocity(&world, ids[0]).x, 0.5 * 1.225 * 16.0 / 1.04 / 60.0, 1e-4);
    }
}

#[test]
fn a_drop_goes_on_through_its_own_platform_only() {
    let mut world = earth();
    let ball = world.add(dynamic(0.0, 0.6), disc(0.5));
    let level = world.create_body(&BodyDef::fixed()).unwrap();
    let ledge = world.create_chain(level, &ChainDef::open(&[Vec2::new(2.0, 0.1), Vec2::new(-2.0, 0.1)])).unwrap();
    let edge = world.chain(ledge).unwrap().segments()[0];
    world.shape_mut(edge).unwrap().set_one_way(Some(Vec2::Y));
    let lower = Segment::new([-2.0, -3.0], [2.0, -3.0]).unwrap();
    world.create_shape(level, &ShapeDef::new().one_way(Vec2::Y), lower).unwrap();
    assert!(world.body_mut(ball).unwrap().drop_through());
    for (mut world, ids) in reloaded(&world) {
        world.run(120);
        assert_near(world.place(ids[0]).y, -2.5, 0.01);
    }
    // A platform that is left out takes its drop with it.
    assert!(earth().add_scene(&world.scene_of(&[ball], Position::ORIGIN).unwrap()).is_ok());
}

#[test]
fn a_blast_knocks_a_character_back_after_loading() {
    let mut world = space();
    let def = CharacterDef::new(Capsule::new([0.0, -0.5], [0.0, 0.5], 0.5).unwrap()).knockback(true).mass(10.0);
    Character::new(&mut world, &def).unwrap();
    world.explode(&Explosion::new(at(-2.0, 0.0), 5.0, 15.0));
    for (mut world, ids) in reloaded(&world) {
        let hero = Character::from_body(&world, ids[0], &def).unwrap();
        assert_near(hero.move_and_slide(&mut world, Vec2::ZERO, DT).unwrap().knockback.x, 3.0, 1e-3);
    }
}

#[test]
fn a_mass_set_by_hand_waits_for_its_body_to_be_dynamic() {
    let mass = MassData { mass: 70.0, center: Vec2::new(0.1, 0.0), inertia: 5.0 };
    for (before, after) in [(BodyKind::Dynamic, BodyKind::Fixed), (BodyKind::Kinematic, BodyKind::Kinematic)] {
        let mut world = space();
        let id = world.add(BodyDef::new(before), square(0.5));
        world.body_mut(id).unwrap().set_mass_data(mass);
        world.body_mut(id).unwrap().set_kind(after);
        for (mut world, ids) in reloaded(&world) {
            let mut body = world.body_mut(ids[0]).unwrap();
            assert_eq!(body.mass(), 0.0);
            body.set_kind(BodyKind::Dynamic);
            assert_eq!(body.mass_data(), mass);
        }
    }
}

#[test]
fn what_could_not_take_effect_is_refused() {
    let shapes = json!([{ "kind": "circle", "radius": 1 }]);
    let drop = |body, shape| json!({ "shapes": shapes, "dropping_through": [{ "body": body, "shape": shape }] });
    for (body, cause) in [
        (json!({ "force": [1, 0] }), "`force`"),
        (json!({ "kind": "dynamic", "awake": false, "torque": 1 }), "`torque`"),
        (json!({ "kind": "dynamic", "force": [1e39, 0] }), "`force`"),
        (json!({ "kind": "dynamic", "winds": [{ "shape": 0, "velocity": [1, 0] }] }), "winds[0]: `shape` is 0"),
        (json!({ "kind": "dynamic", "shapes": shapes, "winds": [{ "drag": -1 }] }), "winds[0]: `drag`"),
        (json!({ "kind": "dynamic", "blast_impulse": [1, 0] }), "`blast_impulse`"),
        (json!({ "kind": "dynamic", "mass_when_dynamic": { "mass": 1 } }), "`mass_when_dynamic`"),
        (json!({ "mass_when_dynamic": { "mass": -1 } }), "`mass`"),
        (drop(1, 0), "dropping_through[0]: `body` is 1"),
        (drop(0, 1), "dropping_through[0]: `shape` is 1"),
    ] {
        let scene = serde_json::from_value(json!({ "version": 3, "bodies": [body] })).unwrap();
        let mut world = earth();
        let fault = world.add_scene(&scene).unwrap_err().to_string();
        assert!(fault.starts_with("bodies[0]") && fault.contains(cause), "{fault}");
        assert_eq!(world.bodies().count(), 0);
    }
}
