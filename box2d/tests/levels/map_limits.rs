//! Maps that are damaged, or ask for too much.

use super::map_files::{json, load_among, xml};
use super::maps::{map_with, objects, properties};
use super::support::*;
use box2d::level::MapDef;
use box2d::*;

fn grid(pairs: &str, side: usize, gid: impl Fn(usize, usize) -> &'static str) -> String {
    let cells: Vec<_> = (0..side * side).map(|cell| gid(cell % side, cell / side)).collect();
    let data = format!("{}<data encoding='csv'>{}</data>", properties(pairs), cells.join(","));
    map_with("", &format!("<layer width='{side}' height='{side}'>{data}</layer>"))
}

#[test]
fn each_refusal_names_its_cause_and_changes_nothing() {
    let checker = |x, y| ["0", "1"][(x + y) % 2];
    let outline = |kind: &str, points: Vec<String>| {
        xml(&objects(&format!("<object><{kind} points='{}'/></object>", points.join(" "))))
    };
    let star = (0..1001)
        .map(|at| Rotation::from_radians(3.1384 * at as f32).x_axis() * 1e4)
        .map(|it| format!("{},{}", it.x, it.y));
    let zigzag = (0..1000).map(|at| format!("{},{at}", at % 2 * 400_000));
    let layer = |rest| xml(&format!("<tileset firstgid='2'/><layer name='a' {rest}</data></layer>"));
    let classes = r#"{"propertyTypes": [{"name": "A", "members": [{"name": "a", "type": "class", "propertyType": "A", "value": {}}]}]}"#;
    let files = [
        ("a.tx", "<template><object template='b.tx'/></template>"),
        ("b.tx", "<template><object template='./a.tx'/></template>"),
        ("project", classes),
    ];
    let mut world = busy(3);
    let hash = world.state_hash();
    for (map, cause) in [
        (String::new(), "empty"),
        ("PNG".into(), "neither XML nor JSON"),
        ("<tileset/>".into(), "no map"),
        (xml("<layer>").replace("</map>", ""), "cut short"),
        (json(r#""layers": [{"id": "one"}]"#), "layers[0].id"),
        (layer("><data encoding='csv'>0,0,0"), "3 tiles, but its size calls for 6"),
        (layer("><data encoding='csv'>0,0,0,0,0,1"), "no tileset has the tile 1"),
        (layer("><data encoding='base64' compression='zlib'>AAAA"), "its data is damaged"),
        (layer("width='4000000000' height='4000000000'><data encoding='csv'>0"), "too many cells"),
        (xml(&"<group>".repeat(10_000)), "levels of nesting"),
        (json(&(r#""layers": [{"#.repeat(10_000) + &"}]".repeat(10_000))), "recursion limit"),
        (xml(&objects("<object template='a.tx'/>")), "cycle"),
        (xml(&objects("<object type='A'/>")), "holds itself"),
        (grid("", 1030, checker), "too many corners in a map's outlines"),
        (grid("water", 300, checker), "too many corners in a map's water"),
        (grid("water", 100, checker), "too many waters"),
        (outline("polygon", star.collect()), "outlines cross"),
        (outline("polyline", zigzag.collect()), "too many shapes"),
    ] {
        let message = load_among(&mut world, map, &MapDef::new().project("project"), &files).unwrap_err().to_string();
        assert!(message.contains(cause), "{cause}: {message}");
    }
    assert_eq!(world.state_hash(), hash);
}

#[test]
fn stripes_count_only_their_own_corners() -> Result<()> {
    let mut world = earth();
    let level = load_among(&mut world, grid("", 1030, |x, _| ["0", "1"][x % 2]), &MapDef::new(), &[])?;
    assert_eq!(level.layers[0].terrain.as_ref().unwrap().region(&world)?.outlines().len(), 515);
    Ok(())
}

/// Set `MAPS` for a longer run.
#[test]
fn a_mangled_map_loads_or_is_refused() {
    let cave = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/cave.tmx")).unwrap();
    let mixed = map_with(
        "orientation='orthogonal' hexsidelength='4' skewx='1'",
        "<layer width='2' height='1' x='0' offsetx='1'><data encoding='csv'><chunk x='1' y='1' width='3' height='1'>2,3,5</chunk></data></layer>
        <objectgroup><object gid='2' x='1' width='9' height='9' rotation='1'/><object width='9' height='5'><capsule/></object></objectgroup>",
    );
    let numbers = [
        "0",
        "-1",
        "1",
        "2",
        "0.001",
        "1e-30",
        "77",
        "499999",
        "1e9",
        "-1e38",
        "1e300",
        "2147483647",
        "-2147483648",
        "4294967295",
    ];
    let orientations = ["orthogonal", "isometric", "staggered", "hexagonal", "oblique"];
    let (sources, mut loaded) = ([cave, mixed, super::ldtk::project()], 0);
    let count = std::env::var("MAPS").map_or(1500, |count| count.parse().unwrap());
    for seed in 0..count {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut text = sources[random.usize(..3)].replace("orthogonal", orientations[random.usize(..5)]);
        for _ in 0..random.usize(1..5) {
            let at = random.usize(..text.len());
            let start = text[at..].find(char::is_numeric).map_or(at, |offset| at + offset);
            let end = text[start..].find(|it: char| !it.is_numeric()).map_or(start, |offset| start + offset);
            match random.usize(..10) {
                0 => text.replace_range(at..text.len().min(at + random.usize(..40)), " "),
                _ => text.replace_range(start..end, numbers[random.usize(..numbers.len())]),
            }
        }
        let outcome = std::panic::catch_unwind(|| {
            let mut world = earth();
            let is_loaded = load_among(&mut world, &text, &MapDef::new(), &[]).is_ok();
            assert!(is_loaded || world.counters().bodies + world.waters().count() == 0);
            world.run(1);
            is_loaded
        });
        loaded += u64::from(outcome.unwrap_or_else(|_| panic!("seed {seed}: {text}")));
    }
    assert!(loaded > count / 5);
}
