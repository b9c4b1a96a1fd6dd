//! The forms in which Tiled saves a map, and the files beside it.

use super::maps::assert_bounds;
use super::support::*;
use box2d::level::{MapDef, MapPlan, Property, TiledLevel, load_map, load_map_bytes};
use box2d::*;
use std::{io, path::Path};

pub fn load_among(
    world: &mut World,
    map: impl AsRef<[u8]>,
    def: &MapDef,
    files: &[(&str, &str)],
) -> Result<TiledLevel> {
    let read =
        |path: &Path| files.iter().find(|(name, _)| Path::new(name) == path).map(|(_, text)| text.as_bytes().into());
    load_map_bytes(world, map.as_ref(), def, |path| read(path).ok_or(io::ErrorKind::NotFound.into()))
}

pub fn xml(content: &str) -> String {
    format!(r#"<map orientation="orthogonal" width="3" height="2" tilewidth="10" tileheight="10">{content}</map>"#)
}

pub fn json(content: &str) -> String {
    format!(r#"{{"orientation": "orthogonal", "width": 3, "height": 2, "tilewidth": 10, "tileheight": 10, {content}}}"#)
}

const SET: &str = r#"<tileset firstgid="1" tilewidth="10" tileheight="10"><image source="a.png"/>
    <tile id="0"><properties><property name="solid" type="bool" value="true"/></properties></tile></tileset>"#;
const JSON_SET: &str = r#"{"firstgid": 1, "tilewidth": 10, "tileheight": 10,
    "tiles": [{"id": 0, "properties": [{"name": "solid", "type": "bool", "value": true}]}]}"#;
const CSV: &str = r#"<layer width="3" height="2"><data encoding="csv">0,0,1,
1,1,1</data></layer>"#;

/// The bottom row and the cell above its right end.
#[track_caller]
fn assert_step(map: impl AsRef<[u8]>, files: &[(&str, &str)]) {
    let mut world = earth();
    let level = load_among(&mut world, map, &MapDef::new(), files).unwrap();
    let region = level.layers[0].terrain.as_ref().unwrap().region(&world).unwrap();
    assert!((region.area() - 4.0).abs() < 1e-3 && region.contains([2.5, -0.5]) && region.contains([0.5, -1.5]));
}

#[test]
fn every_encoding_of_tiles_gives_the_same_ground() {
    for (compression, data) in [
        ("", "AAAAAAAAAAABAAAAAQAAAAEAAAABAACA"),
        ("zlib", "eJxjYIAARlTcAAAAwACF"),
        ("gzip", "H4sIAAAAAAACA2NggABGVNwAAAXzog8YAAAA"),
        ("zstd", "KLUv/SAYZQAAIAAAAYACADspMIAF"),
    ] {
        assert_step(
            xml(&format!("{SET}<layer><data encoding='base64' compression='{compression}'>\n {data}\n</data></layer>")),
            &[],
        );
        let layer = format!(
            r#"{{"type": "tilelayer", "encoding": "base64", "compression": "{compression}", "data": "{data}"}}"#
        );
        assert_step(json(&format!(r#""tilesets": [{JSON_SET}], "layers": [{layer}]"#)), &[]);
    }
    assert_step(xml(&format!("{SET}{CSV}")), &[]);
    assert_step(
        xml(&format!("{SET}<layer><data><tile/><tile gid='0'/>{}</data></layer>", "<tile gid='1'/>".repeat(4))),
        &[],
    );
    let chunks =
        r#"[{"x": 2, "width": 1, "height": 2, "data": [1, 1]}, {"y": 1, "width": 2, "height": 1, "data": [1, 1]}]"#;
    assert_step(
        json(&format!(r#""tilesets": [{JSON_SET}], "layers": [{{"type": "tilelayer", "chunks": {chunks}}}]"#)),
        &[],
    );
    let old = r#"{"firstgid": 1, "tilewidth": 10, "tileheight": 10, "tiles": {"1": {}}, "tileproperties": {"0": {"solid": "true"}}}"#;
    assert_step(
        json(&format!(r#""tilesets": [{old}], "layers": [{{"type": "tilelayer", "data": [0,0,1,1,1,1]}}]"#)),
        &[],
    );
}

#[test]
fn a_file_reads_the_same_as_any_editor_saves_it() -> Result<()> {
    let text = xml("<!-- é --><objectgroup>\r\n<object name='café &amp; bar'/></objectgroup>");
    let declared =
        |encoding| format!("<?xml version='1.0' encoding='{encoding}'?>\r\n<!DOCTYPE map SYSTEM 'map.dtd'>{text}");
    let as_json = json(r#""layers": [{"type": "objectgroup", "objects": [{"name": "café & bar"}]}]"#);
    for bytes in [
        format!("\u{feff}{text}").into_bytes(),
        format!("\u{feff}\n {as_json}").into_bytes(),
        format!("\u{feff}{}", declared("UTF-16")).encode_utf16().flat_map(u16::to_le_bytes).collect(),
        declared("ISO-8859-1").chars().map(|it| it as u8).collect(),
    ] {
        let level = load_among(&mut earth(), bytes, &MapDef::new(), &[])?;
        assert_eq!(level.object_named("café & bar").map(|object| object.id), Some(1));
    }
    Ok(())
}

#[test]
fn tilesets_are_found_beside_the_file_that_names_them_and_missed_only_if_used() {
    let named = |source| {
        xml(&format!("<tileset firstgid='1' source='{source}'/><tileset firstgid='9' source='gone.tsx'/>{CSV}"))
    };
    assert_step(named(r"..\art\.\set.tsx"), &[("../art/set.tsx", SET)]);
    assert_step(named("a/../set.tsj"), &[("set.tsj", JSON_SET)]);
    let message = load_among(&mut earth(), named("lost.tsx"), &MapDef::new(), &[]).unwrap_err().to_string();
    assert!(message.contains("lost.tsx: the file cannot be read"), "{message}");
}

#[test]
fn an_object_has_what_it_does_not_change_from_its_template() -> Result<()> {
    let template = r#"<template><tileset firstgid="5" source="set.tsx"/>
        <object name="box" class="Box" gid="5" width="20" height="10"><properties>
        <property name="dynamic" type="bool" value="true"/><property name="gold" type="int" value="3"/></properties></object></template>"#;
    let files = [
        ("kit/box.tx", template),
        ("kit/set.tsx", SET),
        ("ball.tj", r#"{"object": {"ellipse": true, "width": 10, "height": 10}}"#),
    ];
    let map = xml(r#"<objectgroup><object id="1" template="kit/box.tx" x="10"/>
        <object id="2" template="kit/box.tx" class="Gold" width="40" height="40">
            <properties><property name="gold" type="int" value="9"/></properties></object>
        <object id="3" template="ball.tj"/></objectgroup>"#);
    let mut world = earth();
    let level = load_among(&mut world, map, &MapDef::new(), &files)?;
    let [plain, gold, ball] = &level.layers[0].objects[..] else { panic!() };
    assert_eq!([&plain.class, &gold.class, &gold.name], ["Box", "Gold", "box"]);
    assert_eq!([&plain.properties["gold"], &gold.properties["gold"]], [&Property::Int(3), &Property::Int(9)]);
    assert_bounds(&world, plain.body, [1.0, 0.0, 3.0, 1.0]);
    assert_near(world.body(gold.body.unwrap())?.mass(), 16.0, 1e-4);
    assert!(matches!(world.shape(world.body(ball.body.unwrap())?.shapes()[0])?.geometry(), Geometry::Circle(_)));
    Ok(())
}

const PROJECT: &str = r#"{"objectTypesFile": "types.xml", "propertyTypes": [
    {"name": "Stuff", "type": "class", "members": [{"name": "density", "type": "float", "value": 2}, {"name": "dynamic", "type": "bool", "value": true}]},
    {"name": "Crate", "type": "class", "members": [{"name": "physics", "type": "class", "propertyType": "Stuff", "value": {"density": 3}}]},
    {"name": "Team", "type": "enum", "values": ["red"]}]}"#;
const TYPES: &str = r#"<objecttypes><objecttype name="Coin"><property name="sensor" type="bool" default="true"/></objecttype></objecttypes>"#;

#[test]
fn classes_take_their_members_from_the_nearest_project() -> Result<(), Box<dyn std::error::Error>> {
    let map = json(
        r#""layers": [{"type": "objectgroup", "objects": [
        {"width": 10, "height": 10, "type": "Crate"},
        {"width": 10, "height": 10, "class": "Crate", "properties": [{"name": "physics", "type": "class", "propertytype": "Stuff", "value": {"density": 5}}]},
        {"width": 10, "height": 10, "properties": [{"name": "body", "type": "class", "propertytype": "Stuff", "value": {}}]},
        {"width": 10, "height": 10, "type": "Coin"}]}]"#,
    );
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("project");
    std::fs::create_dir_all(folder.join("maps"))?;
    let files = [("game.tiled-project", PROJECT), ("types.xml", TYPES), ("maps/one.tmj", &map)];
    let others = [
        ("a.tiled-project", "{}"),
        ("._game.tiled-project", "\0"),
        ("../all.world", r#"{"maps": [{"fileName": "project/maps/one.tmj"}]}"#),
    ];
    files.iter().chain(&others).try_for_each(|(name, text)| std::fs::write(folder.join(name), text))?;
    let mut world = earth();
    let from_disk = load_map(&mut world, folder.join("maps/one.tmj"), &MapDef::new())?;
    let in_world = load_map(&mut world, folder.join("../all.world"), &MapDef::new())?;
    for level in
        [from_disk, in_world, load_among(&mut world, &map, &MapDef::new().project("game.tiled-project"), &files)?]
    {
        let masses: Vec<_> = level.objects().map(|it| world.body(it.body.unwrap()).unwrap().mass()).collect();
        assert_eq!(masses, [3.0, 5.0, 2.0, 0.0]);
    }
    let message = MapPlan::read(&folder, &MapDef::new()).unwrap_err().to_string();
    assert!(message.contains("not a plain file"), "{message}");
    Ok(())
}

#[test]
fn properties_of_every_type_come_back_alike_from_xml_and_json() -> Result<()> {
    let as_xml = xml(r#"<properties><property name="tint" type="color" value=""/><property name="story">one
two</property><property name="speed" type="float" value="2"/><property name="door" type="object" value="4"/>
        <property name="loot" type="list"><item type="int" value="1"/><item type="list"><item type="bool" value="true"/></item></property>
        <property name="light" type="class" propertytype="Light"><properties><property name="reach" type="int" value="7"/></properties></property>
        </properties>"#);
    let as_json = json(
        r#""layers": [], "properties": [{"name": "tint", "type": "color", "value": ""}, {"name": "story", "value": "one\ntwo"},
        {"name": "speed", "type": "float", "value": 2}, {"name": "door", "type": "object", "value": 4},
        {"name": "loot", "type": "list", "value": [{"type": "int", "value": 1}, {"type": "list", "value": [{"type": "bool", "value": true}]}]},
        {"name": "light", "type": "class", "propertytype": "Light", "value": {"reach": 7}}]"#,
    );
    let right = [
        ("tint", Property::Text(String::new())),
        ("story", Property::Text("one\ntwo".into())),
        ("speed", Property::Float(2.0)),
        ("door", Property::Object(4)),
        ("loot", Property::List(vec![Property::Int(1), Property::List(vec![Property::Bool(true)])])),
        ("light", Property::Class { name: "Light".into(), members: [("reach".into(), Property::Int(7))].into() }),
    ];
    for map in [as_xml, as_json] {
        let level = load_among(&mut earth(), map, &MapDef::new(), &[])?;
        assert_eq!(level.properties, right.clone().map(|(name, value)| (name.into(), value)).into());
    }
    Ok(())
}

#[test]
fn a_world_is_its_maps_side_by_side_or_one_of_them() -> Result<()> {
    let text = r#"{"maps": [{"fileName": "a.tmx"}, {"fileName": "b.tmx", "x": 100, "y": -20, "width": 30, "height": 20}], "type": "world"}"#;
    let map = xml(&format!("{SET}{CSV}"));
    let (mut world, files) = (earth(), [("a.tmx", &map[..]), ("b.tmx", &map)]);
    assert_eq!(load_among(&mut world, text, &MapDef::new(), &files)?.layers.len(), 2);
    let level = load_among(&mut world, text, &MapDef::new().room("b.tmx"), &files)?;
    assert_eq!(level.rooms.iter().map(|room| room.layers.clone()).collect::<Vec<_>>(), [0..0, 0..1]);
    assert_bounds(&world, level.layers[0].terrain.as_ref().map(|it| it.body()), [10.0, 0.0, 13.0, 2.0]);
    let message = load_among(&mut world, text, &MapDef::new().room("c.tmx"), &files).unwrap_err().to_string();
    assert!(message.contains("c.tmx") && message.contains("b.tmx"), "{message}");
    Ok(())
}
