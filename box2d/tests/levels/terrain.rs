use super::{rectangle, support::*};
use box2d::level::{Region, Terrain};
use box2d::*;
use std::collections::BTreeMap;

fn flat(world: &mut World, site: Position) -> Terrain {
    Terrain::new(world, site, &ShapeDef::new(), &rectangle([-50.0, -20.0], [50.0, 0.0])).unwrap()
}

fn crater(radius: f32) -> Region {
    Region::from_geometry(disc(radius)).unwrap()
}

fn edges(world: &World, terrain: &Terrain) -> Vec<ChainSegment> {
    let shapes = world.body(terrain.body()).unwrap().shapes().into_iter().map(|id| world.shape(id).unwrap().geometry());
    shapes.map(|it| if let Geometry::ChainSegment(edge) = it { edge } else { panic!("{it:?} is no edge") }).collect()
}

/// Each edge must go on into another, whose direction its ghost has. Returns the length of all.
#[track_caller]
fn assert_seamless(world: &World, terrain: &Terrain) -> f64 {
    let (edges, bits) = (edges(world, terrain), |point: Vec2| [point.x + 0.0, point.y + 0.0].map(f32::to_bits));
    let mut corners = BTreeMap::<_, (Vec<Vec2>, Vec<Vec2>)>::new();
    for edge in &edges {
        let (a, b) = (edge.segment().a(), edge.segment().b());
        corners.entry(bits(a)).or_default().0.push((b - a).normalize_or_zero());
        corners.entry(bits(b)).or_default().1.push((b - a).normalize_or_zero());
    }
    assert!(corners.values().all(|(leaving, arriving)| leaving.len() == arriving.len()), "the outline is open");
    for edge in &edges {
        let (a, b, [before, after]) = (edge.segment().a(), edge.segment().b(), edge.ghosts());
        let has = |ways: &[Vec2], way: Vec2| ways.iter().any(|it| it.dot(way.normalize_or_zero()) > 0.99);
        assert!(
            has(&corners[&bits(b)].0, after - b) && has(&corners[&bits(a)].1, a - before),
            "{edge:?} has a wrong ghost"
        );
    }
    edges.iter().map(|edge| f64::from((edge.segment().b() - edge.segment().a()).length())).sum()
}

#[test]
fn a_sleeping_crate_falls_into_a_crater_and_others_sleep_on() -> Result<()> {
    for site in sites() {
        let mut world = earth();
        let terrain = flat(&mut world, site);
        let [near, far] = [0.0, 40.0].map(|x| world.add(BodyDef::dynamic().position(site + [x, 0.5]), square(0.5)));
        world.run(90);
        assert!(!world.body(near)?.is_awake());
        terrain.carve(&mut world, site, &crater(2.0))?;
        assert!(!world.body(far)?.is_awake());
        world.run(180);
        // Its lower corners rest on the circle.
        assert_near(world.place(near).y - site.y, 0.5 - 3.75f64.sqrt(), 0.02);
        assert_near(assert_seamless(&world, &terrain), 236.0 + 2.0 * std::f64::consts::PI, 0.01);
    }
    Ok(())
}

#[test]
fn random_edits_leave_what_clipping_the_whole_would() -> Result<()> {
    let seeds = std::env::var("TERRAINS").map_or(12, |count| count.parse().unwrap());
    for seed in 0..seeds {
        let (mut world, mut random) = (space(), fastrand::Rng::with_seed(seed));
        // Some lie at the far end of the range, where corners are rounded to millimetres.
        let far = Vec2::new(if seed % 4 == 3 { 9000.0 } else { 0.0 }, 0.0);
        let mut whole = rectangle([-8.0, -8.0], [8.0, 0.0]).transformed(Transform::from_translation(far))?;
        let terrain = Terrain::new(&mut world, Position::ORIGIN, &ShapeDef::new(), &whole)?;
        for edit in 0..60 {
            let mut number = |most: f32| most * (2.0 * random.f32() - 1.0);
            // Whole tiles share edges and corners with earlier edits.
            let (place, tool) = match seed % 3 {
                0 => (Vec2::new(number(4.0).round(), number(4.0).round()), Region::unit_square()),
                1 => (Vec2::new(number(5.0), number(5.0)), crater(1.05 + number(1.0))),
                _ => (
                    Vec2::new(number(5.0), number(5.0)),
                    Region::new(&[(); 5].map(|()| Vec2::new(number(3.0), number(3.0))))?,
                ),
            };
            let (place, carves) = (place + far, random.u8(..5) < 3);
            let placed = tool.transformed(Transform::from_translation(place))?;
            whole = if carves { whole.difference(&placed) } else { Region::union([&whole, &placed]) };
            let apply = if carves { Terrain::carve } else { Terrain::fill };
            apply(&terrain, &mut world, Position::ORIGIN + place, &tool)?;

            let (length, found) = (assert_seamless(&world, &terrain), terrain.region(&world)?);
            let wrong = found.difference(&whole).area() + whole.difference(&found).area();
            assert!(wrong < 0.002 * length, "seed {seed}, edit {edit}: {wrong} m² differ");
        }
        let probes = (0..300).map(|_| far + Vec2::new(20.0 * random.f32() - 10.0, 20.0 * random.f32() - 10.0));
        let wrong = probes.filter(|&it| terrain.is_solid(&world, Position::ORIGIN + it).unwrap() != whole.contains(it));
        assert!(wrong.count() <= 2, "seed {seed}");
    }
    Ok(())
}

#[test]
fn an_edit_keeps_the_ids_and_materials_that_it_need_not_change() -> Result<()> {
    let mut world = earth();
    let terrain = flat(&mut world, Position::ORIGIN);
    let before = world.body(terrain.body())?.shapes();
    before.iter().for_each(|&id| world.shape_mut(id).unwrap().set_friction(0.1));
    let hash = world.state_hash();
    terrain.carve(&mut world, at(3.0, 1.01), &crater(1.0))?;
    terrain.fill(&mut world, at(3.0, -1.01), &crater(1.0))?;
    assert_eq!(world.state_hash(), hash);

    terrain.carve(&mut world, at(3.0, 0.0), &crater(1.0))?;
    assert_eq!(before.iter().filter(|&&id| world.shape(id).is_err()).count(), 1);
    let friction_at =
        |x| world.shape(world.cast_ray_closest(at(x, 1.0), [0.0, -5.0], all()).unwrap().shape).unwrap().friction();
    assert_eq!([1.9, 3.0, 4.1].map(friction_at), [0.1, 0.6, 0.1]);
    Ok(())
}

#[test]
fn a_cave_can_be_dug_inside_and_a_turned_terrain_is_cut_where_asked() -> Result<()> {
    let mut world = earth();
    let terrain = flat(&mut world, Position::ORIGIN);
    terrain.carve(&mut world, at(0.0, -10.0), &crater(2.0))?;
    let inside = world.add(dynamic(0.0, -10.0), disc(0.5));
    world.run(120);
    assert_near(world.place(inside).y, -11.5, 0.02);

    world.body_mut(terrain.body())?.set_transform(at(100.0, 0.0), Rotation::from_direction(Vec2::Y).unwrap());
    terrain.carve(&mut world, at(105.0, 20.0), &rectangle([0.0, 0.0], [3.0, 1.0]))?;
    let solid = [[107.5, 20.5], [105.5, 22.5], [110.0, 0.0], [99.0, 0.0]]
        .map(|[x, y]| terrain.is_solid(&world, at(x, y)).unwrap());
    assert_eq!(solid, [false, true, false, false]);
    Ok(())
}

#[test]
fn edits_are_rewound_replayed_and_saved() -> Result<()> {
    let mut world = earth();
    let terrain = flat(&mut world, Position::ORIGIN);
    (0..20).for_each(|x| _ = world.add(dynamic(f64::from(x) - 10.0, 0.5), square(0.4)));
    let play = |world: &mut World| {
        for blast in 0..6 {
            terrain.carve(world, at(3.0 * f64::from(blast) - 8.0, -0.3), &crater(1.7)).unwrap();
            world.run(15);
        }
        world.state_hash()
    };
    let start = world.snapshot();
    world.start_recording()?;
    let end = play(&mut world);
    let mut replay = Replay::new(&world.stop_recording()?)?;
    replay.seek(90);
    assert_eq!((replay.diverged_at(), replay.world().state_hash()), (None, end));

    let (loaded, ids) = World::from_scene(&world.to_scene())?;
    let same = Terrain::from_body(&loaded, ids.bodies[0], &ShapeDef::new())?;
    assert_eq!(same.region(&loaded)?, terrain.region(&world)?);

    world.restore(&Snapshot::parse(&start.to_bytes())?)?;
    assert!(terrain.is_solid(&world, at(1.0, -1.0))?);
    assert_eq!(play(&mut world), end);
    Ok(())
}

#[test]
fn bad_edits_are_refused_and_change_nothing() -> Result<()> {
    let mut world = earth();
    let terrain = flat(&mut world, Position::ORIGIN);
    let hash = world.state_hash();
    for place in [at(f64::NAN, 0.0), at(7e4, 0.0), at(1e12, 0.0)] {
        assert!(terrain.carve(&mut world, place, &crater(1.0)).is_err());
    }
    assert!(!terrain.is_solid(&world, at(1e12, 0.0))?);
    for def in [ShapeDef::new().sensor(true), ShapeDef::new().friction(-1.0), ShapeDef::new().filter(Filter::new(1, 0))]
    {
        assert!(Terrain::new(&mut world, Position::ORIGIN, &def, &crater(1.0)).is_err());
    }
    assert_eq!(world.state_hash(), hash);
    world.destroy_body(terrain.body())?;
    assert!(matches!(terrain.fill(&mut world, Position::ORIGIN, &crater(1.0)), Err(Error::StaleId(_))));
    Ok(())
}
