//! Tiles are 10 pixels wide here, and a metre.

use super::support::*;
use box2d::level::{MapDef, TiledLevel, add_tiled_map, load_map_bytes, tiled};
use box2d::*;
use std::path::Path;

/// The tiles are: 1 full, 2 a slope that rises to the right, 3 full of ice, 4 bare, 5 a small corner at the upper
/// left, 6 one whose shape claims to be dynamic.
const TILESET: &str = r#"<tileset firstgid="1" name="set" tilewidth="10" tileheight="10" tilecount="6" columns="0">
    <tile id="0" type="Crate"><objectgroup><object id="1" x="0.1" y="0" width="9.8" height="10"/></objectgroup></tile>
    <tile id="1"><objectgroup><object id="1" x="0" y="10"><polygon points="0,0 10,-10 10,0"/></object></objectgroup></tile>
    <tile id="2"><properties><property name="solid" value="true"/><property name="Friction" value="0"/></properties></tile>
    <tile id="3"/>
    <tile id="4"><objectgroup><object id="1" x="0" y="0" width="4" height="2"/></objectgroup></tile>
    <tile id="5"><objectgroup><object id="1" width="9" height="9">
        <properties><property name="dynamic" value="true"/></properties></object></objectgroup></tile>
</tileset>"#;
const TEMPLATE: &str = r#"<template><object name="barrel" width="10" height="10">
    <properties><property name="dynamic" type="bool" value="true"/></properties><ellipse/></object></template>"#;
pub const ACROSS: u32 = 1 << 31;
pub const DOWN: u32 = 1 << 30;
pub const DIAGONAL: u32 = 1 << 29;

pub fn map_with(attributes: &str, layers: &str) -> String {
    format!(
        r#"<map version="1.10" {attributes} width="1" height="1" tilewidth="10" tileheight="10">{TILESET}{layers}</map>"#
    )
}

/// Whatever loads must come out the same by way of the crate `tiled`, which is a second reader.
pub fn load_at(world: &mut World, site: Position, attributes: &str, layers: &str) -> Result<TiledLevel> {
    let (map, mut twin) = (map_with(attributes, layers), earth());
    twin.restore(&world.snapshot())?;
    let level = load_map_bytes(world, map.as_bytes(), &MapDef::new().origin(site), |_| Ok(TEMPLATE.into()))?;
    let read = |path: &Path| {
        std::io::Result::Ok(std::io::Cursor::new(if path.ends_with("map") { map.clone() } else { TEMPLATE.into() }))
    };
    add_tiled_map(&mut twin, &tiled::Loader::with_reader(read).load_tmx_map("map").unwrap(), site, 0.1)?;
    assert_eq!(world.state_hash(), twin.state_hash());
    Ok(level)
}

pub fn load(world: &mut World, layers: &str) -> Result<TiledLevel> {
    load_at(world, Position::ORIGIN, r#"orientation="orthogonal""#, layers)
}

pub fn properties(pairs: &str) -> String {
    let pairs = pairs.split_whitespace().map(|pair| pair.split_once('=').unwrap_or((pair, "true")));
    format!(
        "<properties>{}</properties>",
        pairs.map(|(name, value)| format!(r#"<property name="{name}" value="{value}"/>"#)).collect::<String>()
    )
}

pub fn tiles(pairs: &str, rows: &[&[u32]]) -> String {
    let (width, height) = (rows[0].len(), rows.len());
    let data = rows.concat().iter().map(u32::to_string).collect::<Vec<_>>().join(",");
    format!(
        r#"<layer id="1" name="tiles" width="{width}" height="{height}">{}<data encoding="csv">{data}</data></layer>"#,
        properties(pairs)
    )
}

pub fn objects(objects: &str) -> String {
    format!(r#"<objectgroup id="2" name="things">{objects}</objectgroup>"#)
}

/// Left, bottom, right and top.
#[track_caller]
pub fn assert_bounds(world: &World, body: Option<BodyId>, right: [f64; 4]) {
    let shapes = world.body(body.unwrap()).unwrap().shapes().into_iter();
    let Aabb { lower, upper } =
        shapes.map(|id| world.shape(id).unwrap().bounds(Position::ORIGIN)).reduce(Aabb::union).unwrap();
    let found = [lower.x, lower.y, upper.x, upper.y];
    assert!(
        found.iter().zip(right).all(|(&found, right)| (f64::from(found) - right).abs() < 0.011),
        "{found:?} is not {right:?}"
    );
}

#[test]
fn a_ball_rolls_and_a_character_walks_over_flat_sloped_and_flipped_tiles() -> Result<()> {
    // A slope upside down and mirrored completes the square below another.
    let layer = tiles(
        "",
        &[
            &[0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 1, 2 | ACROSS, 0, 0, 0, 0],
            &[1, 1, 3, 1 | DOWN, 2 | ACROSS | DOWN, 1 | DIAGONAL, 3, 3, 1, 1, 1, 1, 1, 1, 1, 1, 1],
        ],
    );
    for site in sites() {
        let mut world = earth();
        let level = load_at(&mut world, site, r#"orientation="orthogonal""#, &layer)?;
        assert!((level.layers[0].terrain.as_ref().unwrap().region(&world)?.area() - 18.5).abs() < 0.001);
        let slider = ShapeDef::new().friction(0.0);
        let start = |y| BodyDef::dynamic().position(site + [0.5, y]).linear_velocity([4.0, 0.0]);
        for geometry in [Geometry::from(disc(0.25)), square(0.25).into()] {
            let (body, _) = world.add_with(start(-0.75), slider.clone(), geometry);
            for _ in 0..120 {
                world.run(1);
                let velocity = world.body(body)?.linear_velocity();
                assert!(velocity.y.abs() < 0.05 && (velocity.x - 4.0).abs() < 0.01, "a bump: {velocity:?}");
            }
            world.destroy_body(body)?;
        }
        let def = CharacterDef::new(Capsule::new([0.0, 0.3], [0.0, 1.0], 0.3)?).position(site + [0.5, -0.99]);
        let hero = Character::new(&mut world, &def)?;
        for tick in 0..300 {
            assert!(hero.move_and_slide(&mut world, [3.0, -0.2], 1.0 / 60.0)?.ground.is_some(), "tick {tick}");
            world.run(1);
        }
        assert!(world.place(hero.body()).x - site.x > 14.0);
    }
    Ok(())
}

#[test]
fn slopes_that_touch_only_at_their_corners_are_one_smooth_slope() -> Result<()> {
    let rows: Vec<Vec<_>> =
        (0..12).map(|row| (0..12).map(|column| 2 * u32::from(row + column == 11)).collect()).collect();
    let layer = tiles("friction=0", &rows.iter().map(Vec::as_slice).collect::<Vec<_>>());
    let (up, out) = (Vec2::new(1.0, 1.0) / 2f32.sqrt(), Vec2::new(-1.0, 1.0) / 2f32.sqrt());
    for geometry in [Geometry::from(disc(0.25)), square(0.25).into()] {
        let mut world = earth();
        load(&mut world, &layer)?;
        let start = BodyDef::dynamic()
            .position(at(1.0, -11.0) + out * 0.25)
            .rotation(Rotation::from_radians(45f32.to_radians()));
        let (body, _) = world.add_with(start.linear_velocity(up * 12.0), ShapeDef::new(), geometry);
        // Up and down again, slowed only by the part of gravity along the slope.
        for tick in 1..200 {
            world.run(1);
            let right = up * (12.0 + world.gravity().dot(up) * tick as f32 / 60.0);
            let velocity = world.body(body)?.linear_velocity();
            assert!((velocity - right).length() < 0.05, "a bump at tick {tick}: {velocity:?}");
        }
    }
    Ok(())
}

#[test]
fn each_tile_keeps_its_material_and_the_inside_is_solid() -> Result<()> {
    let mut world = earth();
    let level = load(&mut world, &tiles("", &[&[1, 1, 3, 1, 4], &[1, 1, 1, 1, 4]]))?;
    let friction_at = |x| {
        world.cast_ray_closest(at(x, 1.0), [0.0, -5.0], all()).map(|hit| world.shape(hit.shape).unwrap().friction())
    };
    assert_eq!([1.9, 2.1, 2.9, 3.1, 4.5].map(friction_at), [Some(0.6), Some(0.0), Some(0.0), Some(0.6), None]);
    let terrain = level.layer("tiles").unwrap().terrain.as_ref().unwrap();
    assert_eq!([terrain.is_solid(&world, at(2.0, -1.0))?, terrain.is_solid(&world, at(4.5, -1.0))?], [true, false]);
    Ok(())
}

#[test]
fn flips_and_turns_move_a_tiles_shape_as_tiled_draws_it() -> Result<()> {
    for (flips, bounds) in [
        (0, [0.0, -0.2, 0.4, 0.0]),
        (ACROSS, [0.6, -0.2, 1.0, 0.0]),
        (DOWN, [0.0, -1.0, 0.4, -0.8]),
        (DIAGONAL, [0.0, -0.4, 0.2, 0.0]),
        // A quarter turn clockwise, and one the other way.
        (DIAGONAL | ACROSS, [0.8, -0.4, 1.0, 0.0]),
        (DIAGONAL | DOWN, [0.0, -1.0, 0.2, -0.6]),
    ] {
        let mut world = earth();
        let level = load(&mut world, &tiles("", &[&[5 | flips]]))?;
        assert_bounds(&world, level.layers[0].terrain.as_ref().map(|it| it.body()), bounds);
    }
    Ok(())
}

#[test]
fn every_kind_of_object_lies_where_it_is_drawn() -> Result<()> {
    let mut world = earth();
    let things = objects(&format!(
        r#"<object id="1" x="10" y="20" width="30" height="10" rotation="90"/>
        <object id="2" x="10" y="20" width="40" height="20"><ellipse/></object>
        <object id="3" x="10" y="20" width="10" height="30"><capsule/></object>
        <object id="4" x="10" y="20" rotation="180"><polygon points="0,0 20,0 10,5 20,10 0,10"/></object>
        <object id="5" gid="{}" x="10" y="20" width="20" height="50"/>
        <object id="6" template="barrel.tx" x="10" y="20"/>
        <object id="7" name="start" type="spawn" x="10" y="20"><point/></object>
        <object id="8" x="10" y="20" width="30" height="10"><text>hello</text></object>
        <object id="9" gid="4" x="10" y="20" width="10" height="10"/>"#,
        5 | ACROSS
    ));
    let level =
        load(&mut world, &format!(r#"<group id="3" name="outer" offsetx="-10" offsety="-20">{things}</group>"#))?;
    let bounds = [
        [-1.0, -3.0, 0.0, 0.0],
        [0.0, -2.0, 4.0, 0.0],
        [0.0, -3.0, 1.0, 0.0],
        [-2.0, 0.0, 0.0, 1.0],
        [1.2, 4.0, 2.0, 5.0],
        [0.0, -1.0, 1.0, 0.0],
    ];
    (1..).zip(bounds).for_each(|(id, bounds)| assert_bounds(&world, level.object(id).unwrap().body, bounds));
    assert!((7..=9).all(|id| level.object(id).unwrap().body.is_none()));
    let start = level.object_named("start").unwrap();
    assert!(start.position.distance(Position::ORIGIN) < 1e-6 && start.class == "spawn");
    let barrel = world.body(level.object_named("barrel").unwrap().body.unwrap())?;
    assert_eq!((barrel.kind(), barrel.tag()), (BodyKind::Dynamic, 6));
    assert_near(barrel.mass(), std::f64::consts::FRAC_PI_4, 1e-4);
    Ok(())
}

#[test]
fn polylines_hold_a_box_whichever_way_they_were_drawn() -> Result<()> {
    for points in ["-30,0 0,2 0,2 30,0", "30,0 0,2 -30,0", "-30,0 30,0 0,20 -30,0", "30,0 -30,0 0,20 30,0"] {
        let mut world = earth();
        load(&mut world, &objects(&format!(r#"<object id="1" x="0" y="0"><polyline points="{points}"/></object>"#)))?;
        let dropped = world.add(dynamic(0.0, 5.0), square(0.5));
        world.run(180);
        assert_near(world.place(dropped).y, 0.42, 0.1);
    }
    Ok(())
}

#[test]
fn a_one_way_object_holds_from_above_however_it_is_turned() -> Result<()> {
    for (x, y, rotation) in [(-10, 0, 0), (10, 0, 90), (10, 20, 180), (-10, 20, 270)] {
        let mut world = earth();
        let size = r#"width="20" height="20""#;
        let one_way = properties("one_way");
        load(
            &mut world,
            &objects(&format!(r#"<object id="1" x="{x}" y="{y}" rotation="{rotation}" {size}>{one_way}</object>"#)),
        )?;
        let dropped = world.add(dynamic(0.0, 1.0), square(0.5));
        world.run(120);
        assert_near(world.place(dropped).y, 0.5, 0.02);
    }
    Ok(())
}

#[test]
fn a_crater_is_lined_with_the_commonest_material() -> Result<()> {
    let mut world = earth();
    let mut top = [0; 30];
    (top[1], top[3], top[5]) = (3, 3, 3);
    let level = load(&mut world, &tiles("", &[&top, &[1; 30], &[1; 30]]))?;
    let terrain = level.layers[0].terrain.as_ref().unwrap();
    terrain.carve(&mut world, at(20.0, -1.0), &level::Region::from_geometry(disc(1.0))?)?;
    let floor = world.cast_ray_closest(at(20.1, 0.0), [0.0, -5.0], all()).unwrap();
    assert_eq!(world.shape(floor.shape)?.friction(), 0.6);
    Ok(())
}

#[test]
fn a_tile_object_has_its_tiles_class() -> Result<()> {
    let placed = r#"<object id="1" gid="1" x="0" y="0"/><object id="2" gid="1" type="Lid" x="20" y="0"/>"#;
    let level = load(&mut earth(), &objects(placed))?;
    assert_eq!(level.layers[0].objects.iter().map(|it| &it.class).collect::<Vec<_>>(), ["Crate", "Lid"]);
    Ok(())
}

#[test]
fn an_infinite_map_is_joined_across_its_chunks() -> Result<()> {
    let full = vec!["1"; 256].join(",");
    let chunk = |x, y| format!(r#"<chunk x="{x}" y="{y}" width="16" height="16">{full}</chunk>"#);
    let chunks = [chunk(-16, -16), chunk(0, -16), chunk(16_000, 320)].concat();
    let layer =
        format!(r#"<layer id="1" name="tiles" width="1" height="1"><data encoding="csv">{chunks}</data></layer>"#);
    let mut world = earth();
    let level = load_at(&mut world, Position::ORIGIN, r#"orientation="orthogonal" infinite="1""#, &layer)?;
    let terrain = level.layers[0].terrain.as_ref().unwrap();
    assert_eq!(terrain.region(&world)?.outlines().len(), 2);
    assert!(terrain.is_solid(&world, at(-15.5, 15.5))? && terrain.is_solid(&world, at(16_001.0, -321.0))?);
    Ok(())
}

#[test]
fn properties_choose_what_is_made() -> Result<()> {
    let mut world = earth();
    let thing = |id, x, pairs| {
        format!(r#"<object id="{id}" x="{x}" y="0" width="20" height="20">{}</object>"#, properties(pairs))
    };
    let things = [
        thing(1, 100, "sensor tag=9 category=4"),
        thing(2, 200, "water density=2 current_x=3"),
        thing(3, 300, "solid=false"),
    ];
    let level = load(
        &mut world,
        &[
            tiles("one-way", &[&[4, 4, 4]]),
            tiles("dynamic density=3", &[&[0, 0, 0, 0, 0, 1, 2]]),
            objects(&things.concat()),
        ]
        .concat(),
    )?;

    let jumper = world.add(dynamic(1.5, -2.0).linear_velocity([0.0, 9.0]), square(0.25));
    assert_near(world.body(level.layers[1].body.unwrap())?.mass(), 4.5, 1e-4);
    world.run(180);
    assert_near(world.place(jumper).y, 0.25, 0.02);
    let sensor = world.shape(world.body(level.object(1).unwrap().body.unwrap())?.shapes()[0])?;
    assert_eq!((sensor.is_sensor(), sensor.tag(), sensor.filter().category), (true, 9, 4));
    let water = world.water(world.water_at(at(21.0, -1.0)).unwrap())?;
    assert_eq!((water.density, water.current), (2.0, Vec2::new(3.0, 0.0)));
    assert_eq!([2, 3].map(|id| level.object(id).unwrap().body), [None; 2]);
    Ok(())
}

#[test]
fn a_refusal_names_the_layer_and_the_object_and_changes_nothing() {
    let thing = |pairs, shape| {
        objects(&format!(
            r#"<object id="7" name="it" x="0" y="0" width="9" height="9">{}{shape}</object>"#,
            properties(pairs)
        ))
    };
    let named = r#"layer "things": object 7 "it": "#;
    let mut world = busy(3);
    let hash = world.state_hash();
    for (layers, place, cause) in [
        (thing("friction=-1", ""), named, "`friction` is -1"),
        (thing("dynamic water", ""), named, "only one of"),
        (thing("water drag=-1", ""), named, "`drag`"),
        (thing("dynamic", r#"<polyline points="0,0 5,5"/>"#), named, "polyline has no area"),
        (thing("", r#"<polygon points="0,0 5,5 1e9,10"/>"#), named, "within ±50000"),
        (objects(r#"<object id="7" name="it" gid="6" x="0" y="0"/>"#), named, "not on a collision shape"),
        (objects(r#"<object id="7" name="it" x="nan" y="0"><point/></object>"#), "line 9", "finite"),
        (tiles("", &[&[1, 6]]), r#"layer "tiles": tile 5 of "set": "#, "place it as an object"),
    ] {
        let message = load(&mut world, &(tiles("", &[&[1]]) + &layers)).unwrap_err().to_string();
        assert!(message.contains(place) && message.contains(cause), "{message}");
    }
    let message = load_at(&mut world, Position::ORIGIN, r#"orientation="spiral""#, "").unwrap_err().to_string();
    assert!(message.contains("spiral"), "{message}");
    assert_eq!(world.state_hash(), hash);
}
