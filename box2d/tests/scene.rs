//! Scenes, and the stored form of the other types.

use box2d::*;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value, json};
use std::fmt::Debug;

const JSON: &str = include_str!("fixtures/level_v1.json");
const RON: &str = include_str!("fixtures/level_v1.ron");
const TOML: &str = include_str!("fixtures/level_v1.toml");

type Parse = fn(&str) -> Result<Scene, String>;
const FORMATS: [(&str, Parse); 3] = [
    (JSON, |text| serde_json::from_str(text).map_err(|error| error.to_string())),
    (RON, |text| ron::from_str(text).map_err(|error| error.to_string())),
    (TOML, |text| toml::from_str(text).map_err(|error| error.to_string())),
];

fn scene(value: Value) -> Scene {
    serde_json::from_value(value).unwrap()
}

fn run(world: &mut World, steps: usize) -> u64 {
    (0..steps).for_each(|_| world.step(1.0 / 60.0, 4));
    world.state_hash()
}

#[track_caller]
fn round_trips<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: T) {
    assert_eq!(serde_json::from_str::<T>(&serde_json::to_string(&value).unwrap()).unwrap(), value);
    assert_eq!(ron::from_str::<T>(&ron::to_string(&value).unwrap()).unwrap(), value);
    assert_eq!(postcard::from_bytes::<T>(&postcard::to_allocvec(&value).unwrap()).unwrap(), value);
    let table = std::collections::BTreeMap::from([("it".to_owned(), value)]);
    assert_eq!(table, toml::from_str(&toml::to_string(&table).unwrap()).unwrap());
}

fn material(friction: f32) -> Material {
    let mut it = Material::default();
    (it.friction, it.restitution, it.rolling_resistance, it.tangent_speed) = (friction, 0.1, 0.2, 0.3);
    (it.id, it.color) = (u64::MAX - 1, 0xff8000);
    it
}

/// Has every kind of thing, and a value other than the default in every field that a scene keeps.
fn busy_world() -> Result<World> {
    let tuning = ContactTuning { hertz: 25.0, damping_ratio: 8.0, push_speed: 2.0 };
    let def = WorldDef::new().gravity([0.1, -9.0]).sleep(false).continuous(false).max_linear_speed(90.0);
    let mut world =
        World::new(&def.restitution_threshold(0.5).hit_threshold(2.0).contact_tuning(tuning).contact_softening(true))?;
    world.set_warm_starting_enabled(false);
    world.set_speculative_enabled(false);
    world.set_contact_recycle_distance(0.01);

    let ground = world.create_body(&BodyDef::fixed().name("ground"))?;
    let plank = Polygon::from_half_extents(2.0, 0.1)?;
    let turned = plank.transformed(Transform::new([3.3, 1.7], Rotation::from_radians(0.3)))?;
    world.create_shape(ground, &ShapeDef::new().one_way([0.0, 1.0]).visible_to_sensors(true), turned)?;
    let sensor = world.create_shape(ground, &ShapeDef::new().sensor(true).visible_to_sensors(true), plank)?;
    world.shape_mut(sensor)?.set_sensing(false);
    let line = Segment::new([-9.0, 1.0], [-7.0, 1.0])?;
    world.create_shape(ground, &ShapeDef::new().custom_filter(true).pre_solve(true), line)?;
    world.create_shape(ground, &ShapeDef::new().sensor(true), ChainSegment::new([-10.0, 0.0], line, [0.0, 0.0])?)?;
    let floor = [[40.0, 1.0], [0.0, 0.0], [-40.0, 1.0]].map(Vec2::from);
    let chain = ChainDef::open(&floor).ghosts([50.0, 9.0], [-50.0, 9.0]).materials(&[material(0.1), material(0.8)]);
    world.create_chain(ground, &chain.tag(3).contact_events(true).hit_events(true).visible_to_sensors(true))?;
    let ring = world.create_chain(ground, &ChainDef::closed(&floor.map(|point| point - Vec2::Y * 5.0)))?;
    let edge = world.chain(ring)?.segments()[1];
    world.shape_mut(edge)?.set_one_way(Some(Vec2::X));
    world.shape_mut(edge)?.set_tag(1 << 63);

    let mut bodies = Vec::new();
    for i in 0..8u8 {
        let def = BodyDef::dynamic().position(Position::new(f64::from(i) * 2.1, 4.0)).tag(u64::MAX - u64::from(i));
        let def = def.rotation(Rotation::from_radians(f32::from(i))).linear_damping(0.1).angular_damping(0.2);
        let def = def.gravity_scale(0.9).sleep_threshold(0.1).sleep(false).bullet(i == 1).fast_rotation(true);
        let body = world.create_body(&def.contact_recycling(false))?;
        let filter = Filter { category: 1 << 63 | 1, mask: !2, group: -i32::from(i) };
        let shape = ShapeDef::new().density(2.5).material(material(0.4)).filter(filter).tag(i.into());
        let wedge = Polygon::new(&[[0.0, 0.0], [0.7, 0.1], [0.2, 0.6]].map(Vec2::from))?.rounded(0.05)?;
        world.create_shape(body, &shape.contact_events(true).hit_events(true), wedge)?;
        world.create_shape(body, &ShapeDef::new().visible_to_sensors(false), Circle::at([0.1, -0.3], 0.3)?)?;
        world.create_shape(body, &ShapeDef::new(), Capsule::new([-0.5, 0.0], [0.0, 0.1], 0.2)?)?;
        world.body_mut(body)?.set_linear_velocity([1.0, 2.0]);
        world.body_mut(body)?.set_angular_velocity(3.0);
        bodies.push(body);
    }
    world.body_mut(bodies[2])?.set_mass_data(MassData { mass: 9.0, center: Vec2::new(0.1, 0.2), inertia: 2.0 });
    world.create_body(&BodyDef::kinematic().linear_velocity([1.0, 0.0]).motion_locks(MotionLocks::ROTATION))?;
    world.create_body(&BodyDef::dynamic().enabled(false))?;

    let [a, b, c, d, e, f, g, h] = bodies[..] else { unreachable!() };
    let at = |x| Position::new(x, 4.0);
    let rod = DistanceJointDef::new(a, b).length(2.2).spring(2.0, 0.5).limits(1.0, 3.0).motor(0.1, 5.0);
    world.create_joint(&rod.spring_force_range(-90.0, 80.0).tag(5).force_threshold(1e3).torque_threshold(2e3))?;
    world.create_joint(&FilterJointDef::new(b, c).draw_scale(2.0))?;
    let motor = MotorJointDef::new(c, d).linear_motor([1.0, 0.5], 3.0).angular_motor(1.0, 2.0).linear_spring(1.0, 0.3);
    world.create_joint(&motor.angular_spring(2.0, 0.4).max_spring_force(7.0).max_spring_torque(8.0))?;
    let slider = PrismaticJointDef::new(d, e).anchor(at(7.0)).axis([1.0, 1.0]).limits(-1.0, 1.0).spring(1.0, 0.2);
    world.create_joint(&slider.target_translation(0.3).motor(1.0, 2.0).motor_enabled(false))?;
    let hinge = RevoluteJointDef::new(e, f).anchor(at(9.0)).spring(1.0, 0.1).target_angle(0.4).limits_enabled(true);
    world.create_joint(&hinge.collide_connected(true).constraint_tuning(40.0, 1.0))?;
    world.create_joint(&WeldJointDef::new(f, g).anchor(at(11.0)).linear_spring(5.0, 0.6).angular_spring(6.0, 0.7))?;
    world.create_joint(&WheelJointDef::new(g, h).anchor(at(14.0)).spring_enabled(false).motor(2.0, 3.0))?;

    world.add_gravity_field(GravityField::inverse_square(Position::new(1.0, 20.0), 100.0).range(30.0))?;
    world.add_gravity_field(GravityField::constant(FieldCenter::Carried(c, Vec2::X), 0.5).core_radius(1.0))?;
    Ok(world)
}

#[test]
fn a_saved_world_runs_as_the_original_does() -> Result<()> {
    let mut original = busy_world()?;
    let saved = original.to_scene();
    round_trips(saved.clone());
    let (mut loaded, _) = World::from_scene(&saved)?;
    assert_eq!(loaded.to_scene(), saved);
    assert_eq!(loaded.state_hash(), original.state_hash());
    assert_eq!(run(&mut loaded, 120), run(&mut original, 120));
    Ok(())
}

#[test]
fn a_world_in_mid_run_comes_back_as_it_stood() -> Result<()> {
    let mut world = busy_world()?;
    run(&mut world, 45);
    let second = world.bodies().nth(1).unwrap().id();
    world.destroy_body(second)?;
    let saved = world.to_scene();
    round_trips(saved.clone());
    let (loaded, ids) = World::from_scene(&saved)?;
    assert_eq!(loaded.to_scene(), saved);
    let state = |body: Body<&World>| (body.tag(), body.transform(), body.linear_velocity(), body.mass_data());
    for (old, &new) in world.bodies().zip(&ids.bodies) {
        assert_eq!(state(old), state(loaded.body(new)?));
    }
    let ends = |world: &World| -> Vec<_> { world.joints().map(|it| (it.anchor_a(), it.anchor_b())).collect() };
    assert_eq!(ends(&loaded), ends(&world));
    Ok(())
}

#[test]
fn defaults_are_not_written() -> Result<()> {
    let mut world = World::new(&WorldDef::new())?;
    assert_eq!(json!(world.to_scene()), json!({ "has_end": true, "version": 3, "end": {} }));
    let [a, b] = [world.create_body(&BodyDef::fixed())?, world.create_body(&BodyDef::dynamic().awake(false))?];
    world.create_shape(b, &ShapeDef::new(), Polygon::from_half_extents(1.0, 2.0)?)?;
    world.create_joint(&DistanceJointDef::new(a, b))?;
    let expected = json!({
        "has_end": true,
        "version": 3,
        "end": {},
        "bodies": [
            {},
            { "kind": "dynamic", "awake": false, "shapes": [{ "kind": "box", "half_extents": [1.0, 2.0] }] },
        ],
        "joints": [{ "body_a": 0, "body_b": 1, "kind": "distance", "length": 1.0 }],
    });
    assert_eq!(json!(world.to_scene()), expected);
    let masses = json!(busy_world()?.to_scene()).to_string().matches("\"mass\"").count();
    assert_eq!(masses, 1, "only the mass that was set by hand");
    Ok(())
}

#[test]
fn the_version_1_files_hold_one_level() -> Result<()> {
    let level = FORMATS[0].1(JSON).unwrap();
    for (text, parse) in FORMATS {
        assert_eq!(parse(text).unwrap(), level);
        assert_eq!(parse(&text.replace('\n', "\r\n")).unwrap(), level);
    }
    round_trips(level.clone());
    let (mut world, ids) = World::from_scene(&level)?;
    let cart = ids.body("cart").unwrap();
    assert_eq!((world.gravity().y, world.body(cart)?.mass(), world.body(cart)?.tag()), (-9.8, 4.0, 7));
    assert_eq!(world.body(ids.bodies[3])?.rotation(), Rotation::from_radians(0.5));
    assert_eq!(world.shape(ids.shapes[0][0])?.one_way(), Some(Vec2::Y));
    assert_eq!(world.shape(ids.shapes[0][1])?.tag(), u64::MAX);
    assert_eq!(world.shape(ids.shapes[2][0])?.filter(), Filter::new(2, !2));
    assert_eq!(world.chain(ids.chains[0][0])?.points().len(), 3);
    assert_eq!(world.gravity_field(ids.gravity_fields[0])?.range, Some(15.0));
    let axle = world.joint(world.downcast_joint::<WheelJoint>(ids.joint("axle").unwrap())?)?;
    assert_eq!((axle.body_a(), axle.is_motor_enabled(), axle.are_limits_enabled()), (cart, true, false));
    run(&mut world, 60);
    assert!(world.body(ids.bodies[2])?.position().x > 0.1, "the motor drives the wheel");
    Ok(())
}

#[test]
fn a_mass_alone_scales_the_inertia() -> Result<()> {
    let ball = json!({ "kind": "dynamic", "mass": 8, "shapes": [{ "kind": "circle", "radius": 2, "center": [1, 0] }] });
    let (world, ids) = World::from_scene(&scene(json!({ "bodies": [ball] })))?;
    let MassData { mass, center, inertia } = world.body(ids.bodies[0])?.mass_data();
    assert!(mass == 8.0 && (center - Vec2::X).length() < 1e-6 && (inertia - 16.0).abs() < 1e-4);
    Ok(())
}

#[test]
fn a_body_of_many_shapes_has_their_mass() -> Result<()> {
    let tile = |i| json!({ "kind": "box", "half_extents": [0.5, 0.5], "center": [i % 100, i / 100] });
    let raft = json!({ "kind": "dynamic", "angular_velocity": 1, "shapes": Vec::from_iter((0..5000).map(tile)) });
    let (world, ids) = World::from_scene(&scene(json!({ "bodies": [raft] })))?;
    let body = world.body(ids.bodies[0])?;
    assert_eq!((body.mass(), body.linear_velocity()), (5000.0, Vec2::ZERO));
    assert_eq!(json!(world.to_scene())["bodies"][0].get("mass"), None);
    Ok(())
}

#[test]
fn a_far_body_needs_double_precision() {
    let loaded = World::from_scene(&scene(json!({ "bodies": [{ "position": [1_000_000.001, 0] }] })));
    match loaded {
        Ok((world, _)) => assert!(DOUBLE_PRECISION && world.bodies().all(|it| it.position().x == 1_000_000.001)),
        Err(error) => assert!(!DOUBLE_PRECISION && error.to_string().contains("double-precision"), "{error}"),
    }
}

#[test]
fn a_scene_is_added_whole_or_not_at_all() -> Result<()> {
    let mut world = busy_world()?;
    let (before, bodies) = (world.state_hash(), world.bodies().count());
    let faulty = FORMATS[0].1(&JSON.replace("\"range\": 15", "\"range\": -15")).unwrap();
    assert!(world.add_scene(&faulty).unwrap_err().to_string().starts_with("gravity_fields[0]: `range`"));
    assert_eq!(world.state_hash(), before);

    let level = FORMATS[0].1(JSON).unwrap();
    let [first, second] = [world.add_scene(&level)?, world.add_scene(&level)?];
    assert_ne!(first.body("cart"), second.body("cart"));
    assert_eq!(world.joint(second.joints[1])?.body_a(), second.bodies[0]);
    assert_eq!((world.bodies().count(), world.gravity().y), (bodies + 8, -9.0));
    Ok(())
}

#[test]
fn a_total_over_the_limit_is_refused_while_reading() {
    // The lists are each within the limit, and the text breaks off after the item that passes it.
    let chain = format!(r#"{{ "materials": [{}{{}}] }},"#, "{},".repeat(limits::MAX_SHAPES / 2 - 1));
    let text = format!(r#"{{ "bodies": [{{ "chains": [{chain}{chain}{{ "materials": [{{}},"#);
    let error = serde_json::from_str::<Scene>(&text).unwrap_err().to_string();
    assert!(error.starts_with("bodies[0].chains[2].materials: too many in all such lists together"), "{error}");
}

#[test]
fn limits_are_refused_before_anything_is_made() -> Result<()> {
    let fields = |count| json!({ "bodies": [{}], "gravity_fields": vec![json!({ "strength": 1 }); count] });
    let error = serde_json::from_value::<Scene>(fields(limits::MAX_GRAVITY_FIELDS + 1)).unwrap_err();
    assert_eq!(error.to_string(), "gravity_fields: too many items: the limit is 4096");
    let mut world = busy_world()?;
    let before = world.state_hash();
    let error = world.add_scene(&scene(fields(limits::MAX_GRAVITY_FIELDS))).unwrap_err();
    assert!(matches!(error, Error::TooMany { what: "gravity fields", .. }) && world.state_hash() == before);
    Ok(())
}

#[test]
fn an_error_names_the_object_and_the_field() {
    let cases = [
        ("density", "densty", "bodies[3].shapes[0]: unknown field `densty`"),
        ("settings", "setings", "unknown field `setings`"),
        ("0.9", "true", "bodies[0].chains[0].friction: "),
        ("[0, -2]", "[0, -2, 1]", "bodies[3].shapes[0].b: the list has more than two items"),
        ("[0, -2]", "[0]", "a list of two for bodies[3].shapes[0].b"),
        ("[0, -2]", "[0, 0]", "bodies[3] (\"gate\"): shapes[0]: `a` and `b`: the ends are 0.0 m apart"),
        ("capsule", "capsul", "bodies[3].shapes[0].kind: "),
        ("capsule", "segment", "shapes[0]: `radius` does not apply to a shape of the kind Segment"),
        ("polygon", "circle", "bodies[1] (\"cart\"): shapes[0]: `radius` is missing"),
        ("0.4", "-0.4", "bodies[0] (\"ground\"): shapes[1]: `radius` is -0.4"),
        ("[0.5, 0.5]", "[0, 0.1]", "bodies[1] (\"cart\"): shapes[0]: `points` is concave at (0.0, 0.1)"),
        ("0xfffffffffffffffd", "all", "for bodies[2].shapes[0].mask"),
        ("[-1, 1]", "[1, -1]", "joints[1]: `limits` is (1.0, -1.0)"),
        ("revolute", "weld", "joints[1]: `limits` does not apply to a joint of the kind Weld"),
        ("\"cart\"", "\"car\"", "joints[0] (\"axle\"): `body_a` is \"cart\", but no body has that `label`"),
        ("\"gate\"", "\"cart\"", "bodies[3] (\"cart\"): `label` is already in use"),
        ("[0, -9.8]", "0", "for settings.gravity"),
    ];
    for (text, parse) in FORMATS {
        for (from, to, expected) in cases {
            let loaded = parse(&text.replacen(from, to, 1));
            let error = loaded.and_then(|it| World::from_scene(&it).map_err(|error| error.to_string())).unwrap_err();
            assert!(error.contains(expected), "{to}: {error}");
        }
        let misspelt = text.replace("density", "densty");
        let line = misspelt.lines().position(|line| line.contains("densty")).unwrap() + 1;
        let error = parse(&misspelt).unwrap_err();
        assert!(error.contains(&format!("line {line}")) || error.starts_with(&format!("{line}:")), "{error}");
    }
    let error = World::from_scene(&scene(json!({ "settings": { "hit_threshold": -1 } }))).unwrap_err();
    assert!(error.to_string().starts_with("settings: `hit_threshold` is -1.0"));
    assert!(FORMATS[0].1(r#"{ "bodies": [{ "tag": 1, "tag": 2 }] }"#).unwrap_err().contains("`tag` is given twice"));
}

#[test]
fn an_empty_file_is_not_an_empty_level() {
    assert!(FORMATS[2].1("").unwrap_err().contains("the file is empty"));
    assert_eq!(FORMATS[2].1("version = 3"), Ok(World::new(&WorldDef::new()).unwrap().to_scene()));
}

#[test]
fn a_newer_version_is_refused_by_name() {
    for (text, parse) in FORMATS {
        let newer = text.replacen('1', "4", 1);
        for text in [newer.replace("density", "viscosity"), newer.replace("joints", "fluids"), newer] {
            assert!(parse(&text).unwrap_err().contains("format version 4, which is newer"));
        }
    }
}

#[test]
fn other_types_round_trip() -> Result<()> {
    let world = busy_world()?;
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..200 {
        let mut number = || random.f32() * 20.0 - 10.0;
        let frame = Transform::new([number(), number()], Rotation::from_radians(number()));
        round_trips(Polygon::from_half_extents(number().abs() + 0.1, 0.3)?.transformed(frame)?);
        round_trips(frame);
        round_trips(WorldTransform::new(Position::new(random.f64() * 1e9, 0.1), frame.rotation * frame.rotation));
    }
    round_trips((Aabb::new([0.0, 1.0], [2.0, f32::MAX]), Circle::new(0.5)?, MotionLocks::ROTATION));
    world.shapes().for_each(|shape| round_trips((shape.id(), shape.geometry(), shape.material(), shape.filter())));
    world.gravity_fields().for_each(round_trips);
    world.joints().for_each(|joint| round_trips(joint.id()));
    world.chains().for_each(|it| round_trips((it.id(), ChainDef::closed(&it.points()).friction(0.1).tag(2))));
    let ids: Vec<_> = world.bodies().map(|body| body.id()).collect();
    round_trips(WheelJointDef::new(ids[0], ids[1]).anchor(Position::new(1.0, 2.0)).axis(Vec2::Y).spring_enabled(false));
    round_trips(WorldDef::new().workers(2).id_space(9));
    round_trips(BodyDef::dynamic().name("ball").motion_locks(MotionLocks::ROTATION));
    round_trips(ShapeDef::new().material(material(0.2)).one_way(Vec2::Y).find_contacts(false));
    assert_eq!(json!((Vec2::X, Position::new(2.0, 3.0), ids[0])), json!([[1.0, 0.0], [2.0, 3.0], ids[0].to_bits()]));
    assert_eq!(serde_json::from_str::<Rotation>("-1").unwrap(), Rotation::from_radians(-1.0));
    Ok(())
}

#[test]
fn what_is_valid_by_construction_stays_so() {
    fn refuses<T: DeserializeOwned + Debug>(value: Value, cause: &str) {
        let error = serde_json::from_value::<T>(value).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    refuses::<BodyId>(json!(0), "no id");
    refuses::<Rotation>(json!([0, 0]), "not zero");
    refuses::<Circle>(json!({ "kind": "circle", "radius": 0 }), "`radius`");
    refuses::<Circle>(json!({ "kind": "box", "half_extents": [1, 1] }), "`kind`");
    refuses::<WeldJointDef>(json!({ "kind": "wheel", "body_a": 1u64 << 42, "body_b": 2u64 << 42 }), "`kind`");
    let points = [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0]];
    let stale = json!({ "kind": "polygon", "points": points, "normals": points, "centroid": [9, 9] });
    assert_eq!(serde_json::from_value(stale).ok(), Polygon::new(&points.map(Vec2::from)).ok());
}

/// Replaces, removes or repeats one part of a document.
fn mutate(value: &mut Value, random: &mut fastrand::Rng) {
    match value {
        Value::Object(map) if !map.is_empty() && random.u8(..30) > 0 => {
            let key = random.choice(map.keys()).unwrap().clone();
            match random.u8(..10) {
                0 => drop(map.remove(&key)),
                _ => mutate(&mut map[&key], random),
            }
        }
        Value::Array(list) if !list.is_empty() && random.u8(..30) > 0 => {
            let i = random.usize(..list.len());
            match random.u8(..12) {
                0 => drop(list.remove(i)),
                1 => list.push(list[i].clone()),
                _ => mutate(&mut list[i], random),
            }
        }
        Value::Bool(flag) => *flag = !*flag,
        Value::Number(_) if random.bool() => *value = json!(random.i8(-1..12)),
        Value::Number(_) => {
            let size = random.choice([0.0, 1e-45, 1e-30, 1e-9, 5e-4, 0.5, 5e4, 1e5, 1e9, 1e18, 3e38, 1e300]).unwrap();
            *value = json!(if random.u8(..4) == 0 { -size } else { size });
        }
        _ => {
            let kinds = ["fixed", "kinematic", "dynamic", "box", "circle", "segment", "weld", "motor", "wheel", ""];
            *value = json!(random.choice(kinds));
        }
    }
}

/// Loads a scene both ways, and returns whether it was accepted.
fn load_or_refuse(scene: &Scene) -> bool {
    let mut host = World::new(&WorldDef::new()).unwrap();
    let before = host.state_hash();
    assert!(host.add_scene(scene).is_ok() || host.state_hash() == before);
    let Ok((mut world, _)) = World::from_scene(scene) else { return false };
    run(&mut world, 3);
    let saved = serde_json::to_string(&world.to_scene()).unwrap();
    if let Err(error) = World::from_scene(&serde_json::from_str(&saved).unwrap()) {
        panic!("a saved world must load, but: {error}\n{}", json!(scene));
    }
    true
}

/// `SCENE_FUZZ_ROUNDS` asks for a longer run.
#[test]
fn mutated_files_are_loaded_or_refused() -> Result<()> {
    let rounds = std::env::var("SCENE_FUZZ_ROUNDS").map_or(1000, |rounds| rounds.parse().unwrap());
    let seeds = [json!(busy_world()?.to_scene()), serde_json::from_str(JSON).unwrap()];
    let mut accepted = 0;
    for round in 0..rounds {
        let mut random = fastrand::Rng::with_seed(round);
        let mut document = random.choice(&seeds).unwrap().clone();
        (0..random.usize(1..4)).for_each(|_| mutate(&mut document, &mut random));
        accepted += u64::from(serde_json::from_value(document).is_ok_and(|scene| load_or_refuse(&scene)));

        let (text, parse) = random.choice(FORMATS).unwrap();
        let mut bytes = text.as_bytes().to_vec();
        bytes[random.usize(..text.len())] = random.choice(*b"0129e-.,[]{}()\"x \n").unwrap();
        accepted += u64::from(parse(str::from_utf8(&bytes).unwrap()).is_ok_and(|scene| load_or_refuse(&scene)));
    }
    assert!((rounds / 4..rounds * 3 / 2).contains(&accepted), "{accepted} of {} were accepted", 2 * rounds);
    Ok(())
}

#[test]
fn a_characters_definition_takes_defaults_and_refuses_unknown_fields() {
    let person = CharacterDef::new(Capsule::new([0.0, -0.6], [0.0, 0.6], 0.3).unwrap());
    assert_eq!(serde_json::from_str::<CharacterDef>(r#"{"mass": 70}"#).unwrap(), person.mass(70.0));
    assert!(serde_json::from_str::<CharacterDef>(r#"{"mas": 70}"#).unwrap_err().to_string().contains("`mas`"));
}

/// A crate with a sensor, a body with no mass of its own, and one that was given none by hand.
fn light_world(def: WorldDef) -> Result<World> {
    let mut world = World::new(&def)?;
    let carrier = world.spawn(&BodyDef::dynamic(), &ShapeDef::new(), Polygon::from_half_extents(0.5, 0.5)?)?;
    world.create_shape(carrier, &ShapeDef::new().sensor(true), Polygon::from_half_extents(1.0, 1.0)?)?;
    world.spawn(&BodyDef::dynamic(), &ShapeDef::new().density(0.0), Circle::new(0.5)?)?;
    let pin = world.create_body(&BodyDef::dynamic())?;
    world.create_joint(&RevoluteJointDef::new(pin, carrier))?;
    world.body_mut(pin)?.set_mass_data(MassData::default());
    Ok(world)
}

fn masses(world: &World) -> Vec<f32> {
    world.bodies().map(|body| body.mass()).collect()
}

#[test]
fn a_scene_keeps_its_step_and_that_steps_defaults() -> Result<()> {
    for (upstream_step, speed, right) in [(false, 3e8, [1.0, 1.0, 0.0]), (true, 400.0, [5.0, 0.0, 0.0])] {
        let saved = light_world(WorldDef::new().upstream_step(upstream_step))?.to_scene();
        round_trips(saved.clone());
        let (loaded, _) = World::from_scene(&saved)?;
        assert_eq!((loaded.is_upstream_step(), loaded.max_linear_speed()), (upstream_step, speed));
        assert_eq!(masses(&loaded), right);
        let mut host = World::new(&WorldDef::new())?;
        host.add_scene(&saved)?;
        assert_eq!(masses(&host), right);
    }
    Ok(())
}

#[test]
fn a_typed_scene_has_the_defaults_of_its_version() -> Result<()> {
    let sensor = json!({ "kind": "box", "half_extents": [1, 1], "sensor": true });
    let bodies = json!([{ "kind": "dynamic", "shapes": [sensor] }, { "kind": "dynamic" }]);
    let joints = json!([{ "kind": "distance", "body_a": 0, "body_b": 1, "limits": [0, 5] }]);
    for (version, right, is_rope) in [(1, [4.0, 0.0], false), (2, [4.0, 0.0], false), (3, [1.0, 1.0], true)] {
        let (world, ids) =
            World::from_scene(&scene(json!({ "version": version, "bodies": bodies, "joints": joints })))?;
        assert_eq!(masses(&world), right);
        assert_eq!(world.joint(world.downcast_joint::<DistanceJoint>(ids.joints[0])?)?.is_spring_enabled(), is_rope);
    }
    Ok(())
}

#[test]
fn a_stored_definition_can_be_given_the_defaults_of_its_day() -> Result<()> {
    let sensor: ShapeDef = serde_json::from_value(json!({ "sensor": true })).unwrap();
    assert_eq!(sensor.clone().with_upstream_defaults(), sensor.density(1.0).visible_to_sensors(false));
    let rod: JointTemplate = serde_json::from_value(json!({ "kind": "distance", "limits": [0, 5] })).unwrap();
    let right = json!({ "kind": "distance", "limits": [0.0, 5.0], "length": 1.0, "spring_enabled": false });
    assert_eq!(json!(rod.with_upstream_defaults()), right);
    Ok(())
}

#[test]
fn parts_that_a_teleport_left_behind_are_saved_where_they_will_be() -> Result<()> {
    let mut world = World::new(&WorldDef::new())?;
    let ball = Circle::new(0.5)?;
    let car = world.spawn(&BodyDef::dynamic(), &ShapeDef::new(), ball)?;
    let trailer = world.spawn(&BodyDef::dynamic().position(Position::new(-2.0, 0.0)), &ShapeDef::new(), ball)?;
    world.create_joint(&WeldJointDef::new(car, trailer))?;
    world.body_mut(car)?.set_transform(Position::new(10.0, 0.0), Rotation::IDENTITY);
    for scene in [world.to_scene(), world.scene_of(&[car, trailer], Position::ORIGIN)?] {
        let (loaded, ids) = World::from_scene(&scene)?;
        assert_eq!(loaded.body(ids.bodies[1])?.position(), Position::new(8.0, 0.0));
    }
    Ok(())
}

fn version_3(extension: &str) -> String {
    format!("{}/tests/fixtures/scene_v3.{extension}", env!("CARGO_MANIFEST_DIR"))
}

/// Run once for a new format version. The files of older versions stay as they are.
#[test]
#[ignore = "writes into the repository"]
fn write_fixtures() -> Result<()> {
    let mut world = busy_world()?;
    world.add_scene_at(&light_world(WorldDef::new())?.to_scene(), Position::new(0.0, 50.0))?;
    let scene = world.to_scene();
    std::fs::write(version_3("json"), serde_json::to_string(&scene).unwrap()).unwrap();
    std::fs::write(version_3("ron"), ron::to_string(&scene).unwrap()).unwrap();
    std::fs::write(version_3("toml"), toml::to_string(&scene).unwrap()).unwrap();
    std::fs::write(version_3("postcard"), postcard::to_allocvec(&scene).unwrap()).unwrap();
    Ok(())
}

#[test]
fn the_version_3_files_hold_one_world() -> Result<()> {
    let scene: Scene = postcard::from_bytes(&std::fs::read(version_3("postcard")).unwrap()).unwrap();
    for (extension, (_, parse)) in ["json", "ron", "toml"].into_iter().zip(FORMATS) {
        assert_eq!(parse(&std::fs::read_to_string(version_3(extension)).unwrap()).unwrap(), scene);
    }
    let (world, ids) = World::from_scene(&scene)?;
    assert_eq!((ids.bodies.len(), ids.joints.len(), ids.gravity_fields.len()), (14, 8, 2));
    assert_eq!((world.is_upstream_step(), world.max_linear_speed()), (false, 90.0));
    assert_eq!((masses(&world)[3], &masses(&world)[11..]), (9.0, &[1.0, 1.0, 0.0][..]));
    let floor = world.chain(ids.chains[0][0])?.segments().into_iter().flat_map(|id| world.shape(id));
    assert_eq!(floor.map(|edge| edge.material()).collect::<Vec<_>>(), [material(0.1), material(0.8)]);
    assert_eq!(world.joint(ids.joints[6])?.local_frame_a().rotation.x_axis(), Vec2::Y);
    Ok(())
}
