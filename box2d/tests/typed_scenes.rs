//! Scene files as people type them, and as tools and failed writes leave them.

mod support;

use box2d::*;
use serde_json::{Value, json};
use support::*;

fn load(file: Value) -> Result<(World, SceneIds), String> {
    let scene = serde_json::from_str(&file.to_string()).map_err(|error| error.to_string())?;
    World::from_scene(&scene).map_err(|error| error.to_string())
}

/// The friction, restitution, filter, tag and hit events of each edge of a chain with these options.
fn edges_with(options: Value) -> Vec<(f32, f32, Filter, u64, bool)> {
    let mut chain = json!({
        "points": [[2, 0], [1, 0], [0, 0]], "friction": 0.1, "category": 4, "tag": 7, "hit_events": true
    });
    chain.as_object_mut().unwrap().extend(options.as_object().unwrap().clone());
    let (world, _) = load(json!({ "version": 3, "bodies": [{ "chains": [chain] }] })).unwrap();
    let (again, _) = load(json!(world.to_scene())).unwrap();
    let [edges, saved] = [world, again].map(|world| {
        let edges =
            world.shapes().map(|it| (it.friction(), it.restitution(), it.filter(), it.tag(), it.has_hit_events()));
        edges.collect::<Vec<_>>()
    });
    assert_eq!(edges, saved);
    edges
}

#[test]
fn an_edge_inherits_what_it_leaves_out() {
    let (own, other) = (Filter::new(4, u64::MAX), Filter::new(4, 2));
    let materials = json!([{ "restitution": 0.5 }, { "friction": 0.6 }]);
    assert_eq!(edges_with(json!({ "materials": materials })), [(0.1, 0.5, own, 7, true), (0.6, 0.0, own, 7, true)]);
    let edges = json!([{ "mask": 2 }, { "friction": 0.6, "tag": 0, "hit_events": false }]);
    assert_eq!(edges_with(json!({ "edges": edges })), [(0.1, 0.0, other, 7, true), (0.6, 0.0, own, 0, false)]);
    let both = json!({ "materials": materials, "edges": [{ "friction": 0.3 }, {}] });
    assert_eq!(edges_with(both), [(0.3, 0.5, own, 7, true), (0.6, 0.0, own, 7, true)]);
}

#[test]
fn a_chains_definition_keeps_materials_that_differ_from_its_own() {
    let def = ChainDef::open(&[Vec2::X, Vec2::ZERO]).friction(0.1).materials(&[Material::default()]);
    assert_eq!(serde_json::from_value::<ChainDef>(json!(def)).unwrap(), def);
}

#[test]
fn a_saved_file_that_is_cut_anywhere_is_refused() {
    let old: Scene = toml::from_str(include_str!("fixtures/level_v1.toml")).unwrap();
    let mut lone = space();
    lone.add(dynamic(0.0, 0.0), disc(0.125));
    for scene in [busy(2).to_scene(), lone.to_scene(), old] {
        let text = toml::to_string(&scene).unwrap();
        assert_eq!(toml::from_str::<Scene>(&text).unwrap(), scene);
        for end in 0..text.trim_end().len() {
            assert!(toml::from_str::<Scene>(&text[..end]).is_err(), "{}", &text[..end]);
        }
        let error = toml::from_str::<Scene>(&text[..text.rfind("[[").unwrap()]).unwrap_err();
        assert!(error.to_string().contains("cut short"), "{error}");
    }
}

#[test]
fn a_saved_file_can_be_added_to() {
    let text = toml::to_string(&busy(0).to_scene()).unwrap() + "[[bodies]]\nlabel = \"mine\"\n";
    assert!(World::from_scene(&toml::from_str(&text).unwrap()).unwrap().1.body("mine").is_some());
}

#[test]
fn a_velocity_that_would_be_dropped_is_refused() {
    let bodies = [
        (json!({}), "`kind`"),
        (json!({ "kind": "fixed" }), "`kind`"),
        (json!({ "kind": "dynamic", "awake": false }), "`awake`"),
        (json!({ "kind": "kinematic", "enabled": false }), "`enabled`"),
    ];
    for (body, cause) in bodies {
        for (field, velocity) in [("linear_velocity", json!([1, 0])), ("angular_velocity", json!(2))] {
            let mut body = body.clone();
            body[field] = velocity;
            // The default step keeps the velocity of a disabled body.
            let settings = json!({ "upstream_step": cause == "`enabled`" });
            for file in [json!({ "bodies": [body] }), json!({ "version": 3, "settings": settings, "bodies": [body] })] {
                let error = load(file).unwrap_err();
                assert!(error.contains("bodies[0]") && error.contains(field) && error.contains(cause), "{error}");
            }
            assert!(load(json!({ "version": 2, "bodies": [body] })).is_ok(), "it loaded in its day");
        }
    }
}

#[test]
fn an_option_that_another_would_override_is_refused() {
    let joints = [
        (json!({ "kind": "weld", "anchor_a": [0, 1], "local_anchor_a": [1, 0] }), "`local_anchor_a`"),
        (json!({ "kind": "weld", "anchor_b": [0, 1], "local_anchor_b": [1, 0] }), "`local_anchor_b`"),
        (json!({ "kind": "weld", "anchor": [0, 1], "local_rotation_b": 1 }), "`local_rotation_b`"),
        (json!({ "kind": "wheel", "axis": [0, 1], "local_rotation_a": 1 }), "`local_rotation_a`"),
    ];
    for (mut joint, cause) in joints {
        (joint["body_a"], joint["body_b"]) = (json!(0), json!(1));
        let file = |version| json!({ "version": version, "bodies": [{}, { "kind": "dynamic" }], "joints": [joint] });
        assert!(load(file(3)).unwrap_err().contains(cause));
        assert!(load(file(2)).is_ok(), "it loaded in its day");
    }
    let ring = json!({ "points": [[0, 0], [1, 0], [0, 1]], "closed": true, "ghosts": [[0, 0], [1, 1]] });
    assert!(load(json!({ "version": 3, "bodies": [{ "chains": [ring] }] })).unwrap_err().contains("`ghosts`"));
}

#[test]
fn null_is_the_same_as_leaving_a_field_out() {
    let with_nulls = json!({
        "$schema": "./scene.schema.json",
        "version": 3,
        "settings": { "gravity": null, "contact_tuning": null, "max_linear_speed": null },
        "bodies": [
            { "label": null, "kind": null, "mass": null, "chains": null, "rotation": null, "tag": null },
            { "shapes": [{ "kind": "circle", "radius": 1, "one_way": null, "friction": null, "sensing": null }] },
        ],
        "joints": [{ "kind": "revolute", "body_a": 0, "body_b": 1, "limits": null, "anchor": null }],
        "gravity_fields": [{ "strength": 1, "law": null, "range": null, "body": null }],
    });
    let without = json!({
        "version": 3,
        "bodies": [{}, { "shapes": [{ "kind": "circle", "radius": 1 }] }],
        "joints": [{ "kind": "revolute", "body_a": 0, "body_b": 1 }],
        "gravity_fields": [{ "strength": 1 }],
    });
    let right: Scene = serde_json::from_value(without).unwrap();
    assert_eq!(serde_json::from_str::<Scene>(&with_nulls.to_string()).unwrap(), right);
    assert_eq!(serde_json::from_value::<Scene>(with_nulls).unwrap(), right);

    let no_radius = json!({ "bodies": [{ "shapes": [{ "kind": "circle", "radius": null }] }] });
    assert!(load(no_radius).unwrap_err().contains("`radius` is missing"));
    assert!(ron::from_str::<ShapeDef>("(sensor: yes)").is_err(), "a stray word is not a null");
}

#[test]
fn whole_numbers_may_have_a_point_and_masks_a_sign() {
    let shape =
        json!({ "kind": "circle", "radius": 1, "mask": -1, "category": -2, "group": -3.0, "tag": 7.0, "color": 255.0 });
    let joint = json!({ "kind": "weld", "body_a": 0.0, "body_b": 1.0 });
    let (world, ids) =
        load(json!({ "version": 1.0, "bodies": [{ "shapes": [shape] }, {}], "joints": [joint] })).unwrap();
    let shape = world.shape(ids.shapes[0][0]).unwrap();
    assert_eq!(shape.filter(), Filter { category: !1, mask: u64::MAX, group: -3 });
    assert_eq!((shape.tag(), shape.material().color), (7, 255));
    assert!(toml::from_str::<Scene>("version = 3.0").is_ok() && ron::from_str::<Scene>("(version: 3.0)").is_ok());

    // Past 2⁵³ a float has already lost bits.
    for (field, number) in [("tag", 0.5), ("mask", 1.8446744073709552e19), ("group", 3e9), ("color", -1.0)] {
        let error = serde_json::from_value::<ShapeDef>(json!({ field: number })).unwrap_err().to_string();
        assert!(error.contains(field), "{error}");
    }
    assert!(load(json!({ "version": 2.5 })).unwrap_err().contains("version"));
}
