use super::*;
use box2d::level::{MapDef, MapPlan, Region};

/// Tiles of a metre. The ground's top is at y = -3, with ice from x = 6 to 8. A pond lies from x = 1 to 3, on the ground.
const MAP: &str = r#"<map orientation="orthogonal" width="8" height="4" tilewidth="10" tileheight="10">
    <tileset firstgid="1" tilewidth="10" tileheight="10">
        <tile id="1"><properties><property name="friction" value="0"/></properties></tile>
    </tileset>
    <layer name="collision" width="8" height="1" offsety="30"><data encoding="csv">1,1,1,1,1,1,2,2</data></layer>
    <objectgroup name="things">
        <object id="1" name="crate" x="40" y="0" width="10" height="10">
            <properties><property name="dynamic" value="true"/></properties></object>
        <object id="2" name="pond" x="30" y="20" width="10" height="20" rotation="90">
            <properties><property name="water" value="true"/></properties></object>
        <object id="3" name="gate" type="Exit" x="70" y="10" width="10" height="10">
            <properties><property name="to" value="cellar"/></properties></object>
    </objectgroup>
</map>"#;

fn level() -> impl Bundle {
    Level::bundle(MapPlan::from_bytes(MAP.as_bytes(), &MapDef::new(), |_| unreachable!()).unwrap())
}

fn named(app: &mut App, name: &str) -> Entity {
    let mut names = app.world_mut().query::<(Entity, &Name)>();
    names.iter(app.world()).find(|(_, it)| it.as_str() == name).unwrap().0
}

fn is_wet(app: &mut App, x: f64, y: f64) -> bool {
    physics(app).water_at(Position::new(x, y)).is_some()
}

fn ground_below(app: &mut App, x: f64) -> Part {
    physics(app).ray_hit(Position::new(x, -2.5), Vec2::NEG_Y * 5.0, QueryFilter::new()).unwrap().part
}

#[test]
fn a_levels_bodies_terrain_and_water_are_entities_that_go_with_it() {
    at_each_rate(Box2dPlugin::default().pixels_per_meter(50.0), |app, _| {
        let root = spawn(app, (level(), at(5000.0, 0.0)));
        run_for(app, 2.0);
        let [ground, dropped, pond, gate] = ["collision", "crate", "pond", "gate"].map(|name| named(app, name));
        assert_near(position(app, dropped).y, -2.0, 0.02);
        assert_near(transform(app, dropped).translation.y, -100.0, 1.0);
        assert_eq!(colliders_at(app, 104.5, -2.5), [(dropped, dropped)]);
        assert_eq!([100.5, 107.5].map(|x| ground_below(app, x).body), [ground; 2]);
        assert_eq!([100.9, 101.1, 102.9, 103.1].map(|x| is_wet(app, x, -2.5)), [false, true, true, false]);
        assert_eq!(physics(app).water_ids(pond).count(), 1);
        assert_eq!(get::<LevelObject>(app, gate).0.properties["to"].as_text(), Some("cellar"));
        assert!(physics(app).body_of(gate).is_none());
        assert_eq!(transform(app, gate).translation, Vec3::new(350.0, -50.0, 0.0));

        app.world_mut().despawn(root);
        assert_eq!([physics(app).counters().bodies, physics(app).waters().count()], [0; 2]);
    });
}

#[test]
fn water_follows_its_transform_and_is_gone_while_disabled() {
    let app = &mut app();
    let root = spawn(app, level());
    run(app, 1);
    let pond = named(app, "pond");
    *transform(app, root) = at(100.0, 0.0).with_scale(Vec3::new(-2.0, 1.0, 1.0));
    run(app, 1);
    assert_eq!([2.0, 93.9, 94.1, 97.9, 98.1].map(|x| is_wet(app, x, -2.5)), [false, false, true, true, false]);
    insert(app, pond, Disabled);
    run(app, 1);
    assert_eq!(physics(app).waters().count(), 0);
    app.world_mut().entity_mut(pond).remove::<Disabled>();
    run(app, 1);
    assert!(is_wet(app, 96.0, -2.5));
}

#[test]
fn a_carved_level_comes_back_from_a_saved_game_with_its_new_entities() -> Result {
    let app = &mut app();
    let root = spawn(app, level());
    run(app, 1);
    let (ground, crater) = (named(app, "collision"), Region::from_geometry(Circle::new(0.5)?)?);
    let terrain = physics(app).terrain_of(ground).unwrap();
    terrain.carve(&mut physics(app), Position::new(7.0, -3.0), &crater)?;
    let saved = box2d::Snapshot::parse(&physics(app).snapshot().to_bytes())?;

    app.world_mut().despawn(root);
    let root = spawn(app, level());
    physics(app).restore(&saved)?;
    run(app, 1);
    let ground = named(app, "collision");
    let ice = app.world().get::<Children>(ground).unwrap()[0];
    assert_eq!([6.2, 7.0, 7.8].map(|x| ground_below(app, x).collider), [ice, ground, ice]);
    assert!(!physics(app).terrain_of(ground).unwrap().is_solid(&physics(app), Position::new(7.0, -3.3))?);
    assert_eq!(physics(app).waters().count(), 1);
    app.world_mut().despawn(root);
    assert_eq!([physics(app).counters().shapes, physics(app).waters().count()], [0; 2]);
    Ok(())
}

#[test]
fn a_restore_brings_back_water_and_walls_that_have_been_moved() -> Result {
    let app = &mut app();
    let (root, wall) = (spawn(app, level()), spawn(app, (block(), at(50.0, 0.0))));
    run(app, 1);
    let pond = named(app, "pond");
    let id = physics(app).water_ids(pond).next().unwrap();
    let brine = physics(app).water(id)?.density(3.0);
    physics(app).set_water(id, brine)?;
    let saved = physics(app).snapshot();
    (*transform(app, root), *transform(app, wall)) = (at(100.0, 0.0), at(70.0, 0.0));
    run(app, 1);
    assert!(is_wet(app, 102.0, -2.5) && physics(app).water(id)?.density == 3.0);

    physics(app).restore(&saved)?;
    run(app, 2);
    assert!(is_wet(app, 2.0, -2.5) && covers(app, 50.0, 0.0) && transform(app, wall).translation.x == 50.0);
    Ok(())
}

#[test]
fn a_level_takes_the_place_of_another_and_leaves_the_games_children() {
    let app = &mut app();
    let root = spawn(app, (level(), children![Name::new("camera")]));
    run(app, 1);
    let bodies = physics(app).counters().bodies;
    insert(app, root, level());
    run(app, 1);
    let camera = named(app, "camera");
    assert_eq!((physics(app).counters().bodies, get::<ChildOf>(app, camera).parent()), (bodies, root));
    app.world_mut().despawn(root);
    assert_eq!(physics(app).counters().bodies, 0);
}
