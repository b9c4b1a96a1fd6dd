//! What is solid in a map, and what is left to the game.

use super::map_files::{load_among, xml};
use super::maps::{load, map_with, objects, properties, tiles};
use super::support::*;
use box2d::level::{MapDef, Property, Role, TiledLevel};
use box2d::*;

fn thing(attributes: &str, inside: &str) -> String {
    format!(r#"<object id="1" x="0" y="0" width="10" height="10" {attributes}>{inside}</object>"#)
}

fn solid_area(world: &World, level: &TiledLevel) -> f64 {
    level.layers[0].terrain.as_ref().map_or(0.0, |terrain| terrain.region(world).unwrap().area().round())
}

#[test]
fn a_layers_name_or_a_common_property_makes_bare_tiles_solid() -> Result<()> {
    for (name, pairs, row, area) in [
        ("Collision", "", [4, 4], 2.0),
        ("collision_layer 2", "", [1, 4], 2.0),
        ("Walls", "", [4, 4], 2.0),
        ("Walls", "", [1, 4], 1.0),
        ("Wall shadows", "", [4, 4], 0.0),
        ("Ground", "", [4, 4], 0.0),
        ("Ladders", "", [1, 1], 0.0),
        ("art", "Collides", [4, 99], 2.0),
        ("Collision", "solid=false", [1, 4], 0.0),
    ] {
        let (mut world, layer) = (earth(), tiles(pairs, &[&row]).replace("tiles", name));
        let level = load(&mut world, &layer)?;
        assert_eq!(solid_area(&world, &level), area, "{name}");
        assert_eq!(level.notes.iter().any(|note| note.contains("nothing in the map is solid")), area == 0.0);
    }
    Ok(())
}

#[test]
fn zones_routes_and_the_games_own_classes_are_data() -> Result<()> {
    let class = |name| format!(r#"<properties><property name="it" type="class" propertytype="{name}"/></properties>"#);
    for (layer, object, is_solid) in [
        ("things", thing("", ""), true),
        ("things", thing("type='Chest'", ""), false),
        ("things", thing("type='Chest'", &properties("solid")), true),
        ("things", thing("type='Wall'", ""), true),
        ("things", thing("gid='1'", ""), false),
        ("things", thing("name='KillZone'", ""), false),
        ("things", thing("name='Platform path 2'", r#"<polyline points="0,0 9,0"/>"#), false),
        ("things", thing("name='spawn platform'", ""), true),
        ("things", thing("", &class("game::TriggerArea")), false),
        ("things", thing("", &class("Light")), true),
        ("things", thing("name='killzone'", ""), false),
        ("Collision", thing("type='Slope'", ""), true),
        ("Water", thing("", ""), false),
        ("Water", thing("", r#"<polyline points="0,0 9,0"/>"#), false),
        ("Death Zones", thing("", &properties("isSensor")), true),
        ("Death Zones", thing("", ""), false),
        ("Death Zones", thing("", &properties("sensor")), true),
    ] {
        let level = load(&mut earth(), &objects(&object).replace("things", layer))?;
        assert_eq!(level.object(1).unwrap().body.is_some(), is_solid, "{layer}: {object}");
    }
    let level = load(&mut earth(), &objects(&thing("name='patrol'", r#"<polyline points="0,0 40,10"/>"#)))?;
    assert_eq!(level.object(1).unwrap().outline, [Vec2::ZERO, Vec2::new(4.0, -1.0)]);
    Ok(())
}

#[test]
fn the_games_own_properties_are_left_alone() -> Result<()> {
    let members = |name| {
        format!(
            r#"<properties><property name="{name}" type="class" propertytype="A">{}</property></properties>"#,
            properties("dynamic")
        )
    };
    for (inside, kind, note) in [
        (properties("drag=true friction=slippery"), Some(BodyKind::Fixed), "`friction`"),
        (properties("solid=false tag=enemy density=-1 dynamic kinematic"), None, "`tag`"),
        (properties("friction=-1 dynamic water") + "<point/>", None, "nothing"),
        (r#"<polygon points="0,0 5,5 10,10"/>"#.into(), None, "too thin"),
        (members("light"), Some(BodyKind::Fixed), ""),
        (members("physics"), Some(BodyKind::Dynamic), ""),
    ] {
        let mut world = earth();
        let level = load(&mut world, &objects(&thing("", &inside)))?;
        assert_eq!(level.object(1).unwrap().body.map(|id| world.body(id).unwrap().kind()), kind, "{inside}");
        assert!(level.notes.concat().contains(note) && level.notes.is_empty() == note.is_empty(), "{:?}", level.notes);
    }
    Ok(())
}

#[test]
fn a_layer_collides_only_if_its_parallax_comes_to_one() -> Result<()> {
    for (factor, area) in [(1, 0.0), (2, 1.0)] {
        let layer = tiles("", &[&[1]]).replace("<layer", &format!("<layer parallaxx='{factor}'"));
        let mut world = earth();
        let level = load(&mut world, &format!("<group id='3' parallaxx='0.5'>{layer}</group>"))?;
        assert_eq!((solid_area(&world, &level), level.notes.concat().contains("parallax")), (area, area == 0.0));
    }
    Ok(())
}

#[test]
fn the_properties_of_a_tiles_collision_group_apply() -> Result<()> {
    let tile = format!("<tile id='0'><objectgroup>{}{}</objectgroup></tile>", properties("sensor"), thing("", ""));
    let map =
        xml(&format!("<tileset firstgid='1' tilewidth='10' tileheight='10'>{tile}</tileset>{}", tiles("", &[&[1]])));
    let mut world = earth();
    let level = load_among(&mut world, map, &MapDef::new(), &[])?;
    assert!(world.shape(world.body(level.layers[0].body.unwrap())?.shapes()[0])?.is_sensor());
    Ok(())
}

#[test]
fn the_games_rule_has_the_last_word() -> Result<()> {
    let def = MapDef::new().rule(|it| match (it.layer, it.tile, it.class) {
        ("lift", ..) => Role::Kinematic,
        (_, Some(("set", 3)), _) => Role::Solid,
        (.., "Crate") => Role::Nothing,
        _ if it.properties.get("gold").and_then(Property::as_number) == Some(5.0) => Role::Sensor,
        _ => Role::Usual,
    });
    let coin = objects(&thing("type='Coin'", &properties("gold=5 dynamic")));
    let layers = [tiles("", &[&[1, 4, 4, 3]]), tiles("", &[&[4]]).replace("tiles", "lift"), coin].concat();
    let mut world = earth();
    let level = load_among(&mut world, map_with("", &layers), &def, &[])?;
    assert_eq!(solid_area(&world, &level), 3.0);
    assert_eq!(world.body(level.layers[1].body.unwrap())?.kind(), BodyKind::Kinematic);
    let coin = world.body(level.object(1).unwrap().body.unwrap())?;
    assert!(coin.kind() == BodyKind::Fixed && world.shape(coin.shapes()[0])?.is_sensor());
    let crates = &level.layers[0].tiles[0];
    assert!(
        crates.class == "Crate" && crates.positions.len() == 1 && crates.positions[0].distance(at(0.5, -0.5)) < 1e-6
    );
    Ok(())
}

#[test]
fn the_class_of_a_tile_and_the_name_of_a_group_count_too() -> Result<()> {
    let shape = format!("<objectgroup>{}</objectgroup>", thing("", ""));
    for (group, class, shape, area, has_ledge) in [
        ("art", "Solid", "", 1.0, false),
        ("art", "Floor", "", 0.0, false),
        ("art", "Grass", &shape[..], 1.0, false),
        ("art", "Ladder", &shape, 0.0, false),
        ("art", "OneWay", &shape, 0.0, true),
        ("Collision", "", "", 1.0, false),
        ("Triggers", "", &shape, 0.0, false),
    ] {
        let set = format!(
            "<tileset firstgid='1' tilewidth='10' tileheight='10'><tile type='{class}'>{shape}</tile></tileset>"
        );
        let (mut world, map) = (earth(), xml(&format!("{set}<group name='{group}'>{}</group>", tiles("", &[&[1]]))));
        let level = load_among(&mut world, map, &MapDef::new(), &[])?;
        assert_eq!((solid_area(&world, &level), level.layers[0].body.is_some()), (area, has_ledge), "{group}, {class}");
    }
    Ok(())
}
