//! Projects of LDtk, with cells of 8 pixels.

use super::map_files::load_among;
use super::maps::assert_bounds;
use super::support::*;
use box2d::level::{MapDef, Property};
use box2d::*;

const DEFS: &str = r#""defs": {
    "layers": [
        {"uid": 1, "identifier": "Collisions", "gridSize": 8, "intGridValues": [{"value": 1, "identifier": null},
            {"value": 2, "identifier": "ladder"}, {"value": 3, "identifier": "Water"}, {"value": 4, "identifier": "one_way"}]},
        {"uid": 2, "identifier": "Art", "gridSize": 8}, {"uid": 3, "identifier": "Things", "gridSize": 8}],
    "tilesets": [{"uid": 9, "identifier": "Set", "tileGridSize": 8, "enumTags": [{"enumValueId": "Solid", "tileIds": [7]}],
        "customData": [{"tileId": 6, "data": "sign"}]}]}"#;
const LAYERS: &str = r#""layerInstances": [
    {"__identifier": "Things", "__type": "Entities", "__gridSize": 8, "layerDefUid": 3, "entityInstances": [
        {"__identifier": "Player", "__pivot": [0.5, 1], "px": [12, 8], "width": 8, "height": 8, "iid": "abc", "fieldInstances": [
            {"__identifier": "speed", "__type": "Float", "__value": 2}, {"__identifier": "key", "__type": "String", "__value": null}]},
        {"__identifier": "Crate", "__tags": ["dynamic"], "__pivot": [0.5, 1], "px": [24, 8], "width": 16, "height": 8}]},
    {"__identifier": "Art", "__type": "Tiles", "__gridSize": 8, "__tilesetDefUid": 9, "__pxTotalOffsetX": 4, "layerDefUid": 2,
        "gridTiles": [{"px": [8, 0], "t": 7, "f": 1}, {"px": [8, 0], "t": 5, "f": 0}, {"px": [0, 0], "t": 6, "f": 0}]},
    {"__identifier": "Collisions", "__type": "IntGrid", "__cWid": 4, "__cHei": 2, "__gridSize": 8, "layerDefUid": 1,
        "__tilesetDefUid": 9, "autoLayerTiles": [{"px": [0, 0], "t": 5, "f": 0}], "intGridCsv": [2,0,0,4, 1,1,3,1]}]"#;

fn level(name: &str, rest: &str) -> String {
    format!(r#"{{"identifier": "{name}", "pxWid": 32, "pxHei": 16, {rest}}}"#)
}

pub fn project() -> String {
    let fields = r#""fieldInstances": [{"__identifier": "water", "__type": "Bool", "__value": true}]"#;
    format!(r#"{{{DEFS}, "levels": [{}]}}"#, level("A", &format!(r#""worldX": 80, "worldY": -8, {fields}, {LAYERS}"#)))
}

#[test]
fn grids_tiles_and_entities_lie_where_their_level_is() -> Result<()> {
    let mut world = earth();
    let level = load_among(&mut world, project(), &MapDef::new(), &[])?;
    let [grid, art, things] = &level.layers[..] else { panic!() };
    let ground = grid.terrain.as_ref().unwrap();
    assert_eq!(ground.region(&world)?.area(), 3.0);
    assert_bounds(&world, Some(ground.body()), [10.0, -1.0, 14.0, 0.0]);
    assert_bounds(&world, grid.body, [13.0, 0.0, 14.0, 1.0]);
    assert!(world.water_at(at(12.5, -0.5)).is_some() && world.waters().count() == 1);
    assert_eq!((&grid.tiles[0].class[..], &grid.tiles[0].positions[..]), ("ladder", &[at(10.5, 0.5)][..]));

    assert_bounds(&world, art.terrain.as_ref().map(|it| it.body()), [11.5, 0.0, 12.5, 1.0]);
    assert_eq!(art.tiles[1].properties["data"].as_text(), Some("sign"));
    let [player, dropped] = &things.objects[..] else { panic!() };
    assert_eq!(
        (player.position, player.body, &player.properties["speed"]),
        (at(11.5, 0.0), None, &Property::Float(2.0))
    );
    assert_bounds(&world, dropped.body, [12.0, 0.0, 14.0, 1.0]);
    assert_eq!((level.rooms[0].size, level.rooms[0].properties["water"].as_bool()), (Vec2::new(4.0, 2.0), Some(true)));
    Ok(())
}

#[test]
fn levels_in_files_of_their_own_follow_each_other_in_a_linear_layout() -> Result<()> {
    let entry = |name: &str| {
        level(
            name,
            &format!(r#""worldX": -1, "worldY": -1, "layerInstances": null, "externalRelPath": "all/{name}.ldtkl""#),
        )
    };
    let worlds = format!(
        r#"{{"worldLayout": "LinearVertical", "levels": [{}, {}]}}, {{"levels": [{}]}}"#,
        entry("A"),
        entry("B"),
        entry("C")
    );
    let (text, file) =
        (format!(r#"{{{DEFS}, "worldLayout": null, "levels": [], "worlds": [{worlds}]}}"#), level("any", LAYERS));
    let files = [("all/A.ldtkl", &file[..]), ("all/B.ldtkl", &file)];
    let level = load_among(&mut earth(), &text, &MapDef::new(), &files)?;
    assert_eq!(level.rooms.iter().map(|room| room.layers.clone()).collect::<Vec<_>>(), [0..3, 3..6, 6..6]);

    let mut world = earth();
    let level = load_among(&mut world, &text, &MapDef::new().room("B"), &files[1..])?;
    assert_bounds(&world, level.layers[0].terrain.as_ref().map(|it| it.body()), [0.0, -4.0, 4.0, -3.0]);
    let message = load_among(&mut world, &text, &MapDef::new().room("C"), &files).unwrap_err().to_string();
    assert!(message.contains("C.ldtkl"), "{message}");
    Ok(())
}
