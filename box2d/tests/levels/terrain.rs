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

/// A terrain, beside the region that clipping the whole gives.
struct Twins {
    world: World,
    terrain: Terrain,
    whole: Region,
}

impl Twins {
    fn new(whole: Region) -> Self {
        let mut world = space();
        let terrain = Terrain::new(&mut world, Position::ORIGIN, &ShapeDef::new(), &whole).unwrap();
        Self { world, terrain, whole }
    }

    #[track_caller]
    fn edit(&mut self, carves: bool, place: Vec2, tool: &Region, case: &str) {
        let clipped = |ground: &Region| {
            let placed = tool.transformed(Transform::from_translation(place)).unwrap();
            if carves { ground.difference(&placed) } else { Region::union([ground, &placed]) }
        };
        let from_last = clipped(&self.terrain.region(&self.world).unwrap());
        self.whole = clipped(&self.whole);
        let apply = if carves { Terrain::carve } else { Terrain::fill };
        apply(&self.terrain, &mut self.world, Position::ORIGIN + place, tool).expect(case);

        let (length, found) = (assert_seamless(&self.world, &self.terrain), self.terrain.region(&self.world).unwrap());
        let wrong = |right: &Region| found.difference(right).area() + right.difference(&found).area();
        assert!(wrong(&self.whole) < 0.002 * length, "{case}: {} m² differ in all", wrong(&self.whole));
        // Corners that merge move by 5 mm at most, so no thick piece may be wrong.
        for piece in [found.difference(&from_last), from_last.difference(&found)] {
            for outline in piece.outlines() {
                let ends = outline.iter().zip(outline.iter().cycle().skip(1));
                let around: f32 = ends.map(|(&a, &b)| (b - a).length()).sum();
                let area = Region::new(&outline).unwrap().area();
                assert!(area < 0.004 * f64::from(around), "{case}: {area} m² differ at {:?}", outline[0]);
            }
        }
    }
}

fn block() -> Twins {
    Twins::new(rectangle([-8.0, -8.0], [8.0, 8.0]))
}

#[test]
fn an_edge_beside_a_corner_of_the_window_does_not_fill_a_crater_in() -> Result<()> {
    for (place, area) in [([0.296, 0.423], 251.856), ([1.951, 1.517], 249.749)] {
        let mut block = block();
        block.edit(true, Vec2::ZERO, &crater(1.0), "first");
        block.edit(true, place.into(), &crater(1.0), "second");
        assert_near(block.terrain.region(&block.world)?.area(), area, 0.002);
    }
    Ok(())
}

#[test]
fn a_sliver_that_is_left_by_filling_can_be_carved_across() {
    for step in 0..200 {
        let (mut block, place) = (block(), Vec2::new(0.59916, 0.18999));
        block.edit(true, place, &crater(1.0), "carved");
        block.edit(false, place + Vec2::new(0.001, 0.0), &crater(1.0), "filled");
        let across = Rotation::from_radians(step as f32 * 0.7) * Vec2::new(0.01 * step as f32, 0.0);
        block.edit(true, place + across, &crater(1.0), &format!("across {across:?}"));
    }
}

fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("TERRAINS").map_or(12, |count| count.parse().unwrap())
}

/// Some terrains lie at the far end of the range, where corners are rounded to millimetres.
fn site_of(seed: u64) -> Vec2 {
    Vec2::new(if seed % 4 == 3 { 9000.0 } else { 0.0 }, 0.0)
}

fn random_tool(kind: u64, random: &mut fastrand::Rng) -> Region {
    let mut number = |most: f32| most * (2.0 * random.f32() - 1.0);
    match kind % 3 {
        0 => Region::unit_square(),
        1 => crater(1.05 + number(1.0)),
        _ => Region::new(&[(); 5].map(|()| Vec2::new(number(3.0), number(3.0)))).unwrap(),
    }
}

#[test]
fn random_edits_leave_what_clipping_the_whole_would() {
    for seed in seeds() {
        let (mut random, far) = (fastrand::Rng::with_seed(seed), site_of(seed));
        let mut twins = Twins::new(rectangle([far.x - 8.0, -8.0], [far.x + 8.0, 0.0]));
        for edit in 0..60 {
            let [x, y] = [(); 2].map(|()| 10.0 * random.f32() - 5.0);
            // Whole tiles share edges and corners with earlier edits.
            let place = if seed % 3 == 0 { Vec2::new(x.round(), y.round()) } else { Vec2::new(x, y) };
            let tool = random_tool(seed, &mut random);
            twins.edit(random.u8(..5) < 3, far + place, &tool, &format!("seed {seed}, edit {edit}"));
        }
        let Twins { world, terrain, whole } = twins;
        let probes = (0..300).map(|_| far + Vec2::new(20.0 * random.f32() - 10.0, 20.0 * random.f32() - 10.0));
        let wrong = probes.filter(|&it| terrain.is_solid(&world, Position::ORIGIN + it).unwrap() != whole.contains(it));
        assert!(wrong.count() <= 2, "seed {seed}");
    }
}

#[test]
fn edits_aimed_at_each_others_edges_and_corners_leave_what_clipping_the_whole_would() {
    // These two cut hairs of ground at the rim of the window.
    for seed in seeds().chain([196, 420]) {
        let (mut random, far) = (fastrand::Rng::with_seed(seed), site_of(seed));
        let mut twins = Twins::new(rectangle([far.x - 8.0, -8.0], [far.x + 8.0, 8.0]));
        let (mut tool, mut place) = (crater(1.0), far);
        for edit in 0..40 {
            let all = edges(&twins.world, &twins.terrain);
            let edge = all[random.usize(..all.len())].segment();
            let target = if random.bool() { edge.a() } else { edge.a().lerp(edge.b(), random.f32()) };
            // Otherwise the last edit is made again, all but exactly.
            if random.u8(..4) > 0 {
                tool = random_tool(random.u64(..3), &mut random);
                let corners = tool.outlines().concat();
                // An edit looks at the ground up to 1/16 m beyond its bounds.
                let bounds = corners.iter().map(|&it| Aabb::new(it, it)).reduce(Aabb::union).unwrap().widened(0.0625);
                let [x, y] = [(); 2].map(|()| if random.bool() { bounds.lower } else { bounds.upper });
                place = target - if random.bool() { corners[random.usize(..corners.len())] } else { [x.x, y.y].into() };
            }
            let miss = [0.0, 0.0002, 0.002, 0.01][random.usize(..4)];
            place += Vec2::new(2.0 * random.f32() - 1.0, 2.0 * random.f32() - 1.0) * miss;
            twins.edit(random.u8(..5) < 3, place, &tool, &format!("seed {seed}, edit {edit}"));
        }
    }
}

#[test]
fn a_buried_crate_comes_out_at_the_nearest_surface() -> Result<()> {
    for site in sites() {
        for (heap, right) in [([[-5.0, 0.0], [5.0, 2.0]], [0.0, 2.5]), ([[-1.0, 0.0], [5.0, 4.0]], [-1.5, 0.5])] {
            let mut world = earth();
            let terrain = flat(&mut world, site);
            let [buried, beside] =
                [0.0, 7.0].map(|x| world.add(BodyDef::dynamic().position(site + [x, 0.5]), square(0.5)));
            world.run(90);
            let before = world.place(beside);
            terrain.fill(&mut world, site, &rectangle(heap[0], heap[1]))?;
            assert_eq!(world.place(beside), before);
            world.run(120);
            assert_near(world.place(buried).distance(site + right), 0.0, 0.03);
        }
    }
    Ok(())
}

#[test]
fn a_buried_body_does_not_leave_through_the_floor_that_it_stood_on() -> Result<()> {
    for floor_is_terrain in [true, false] {
        let mut world = earth();
        let floor = if floor_is_terrain { rectangle([-20.0, -0.2], [20.0, 0.0]) } else { Region::default() };
        let terrain = Terrain::new(&mut world, Position::ORIGIN, &ShapeDef::new(), &floor)?;
        if !floor_is_terrain {
            world.add(fixed(0.0, -0.1), plank(20.0, 0.1));
        }
        let buried = world.add(dynamic(0.0, 0.5), square(0.5));
        terrain.fill(&mut world, Position::ORIGIN, &rectangle([-9.0, -0.5], [9.0, 4.0]))?;
        world.run(120);
        assert_near(world.place(buried).y, 4.5, 0.03);
    }
    Ok(())
}

#[test]
fn a_buried_character_and_a_buried_cart_come_out_whole() -> Result<()> {
    let mut world = earth();
    let terrain = flat(&mut world, Position::ORIGIN);
    let def = CharacterDef::new(Capsule::new([0.0, 0.3], [0.0, 1.1], 0.3)?).position(at(-4.0, 0.01));
    let hero = Character::new(&mut world, &def)?;
    let [chassis, wheel] = [(0.0, 1.0), (1.0, 0.3)].map(|(x, y)| world.add(dynamic(x, y), disc(0.3)));
    world.create_joint(&WeldJointDef::new(chassis, wheel))?;
    let ghost = world.add_with(dynamic(4.0, 1.0), ShapeDef::new().filter(Filter::new(2, 2)), disc(0.3)).0;

    terrain.fill(&mut world, Position::ORIGIN, &rectangle([-20.0, 0.0], [20.0, 3.0]))?;
    assert_near(world.place(chassis).distance(at(0.0, 4.0)), 0.0, 0.03);
    assert_near(world.place(wheel).distance(at(1.0, 3.3)), 0.0, 0.03);
    assert_eq!(world.place(ghost), at(4.0, 1.0));
    for _ in 0..60 {
        assert!(hero.move_and_slide(&mut world, [0.0, -2.0], DT)?.ground.is_some());
        world.run(1);
    }
    assert_near(world.place(hero.body()).distance(at(-4.0, 3.0)), 0.0, 0.03);
    Ok(())
}

#[test]
fn nothing_falls_out_of_a_world_that_is_filled_at_random() -> Result<()> {
    for seed in seeds() {
        let (mut world, mut random) = (earth(), fastrand::Rng::with_seed(seed));
        let pit = rectangle([-30.0, -2.0], [30.0, 40.0]).difference(&rectangle([-29.0, 0.0], [29.0, 40.0]));
        let terrain = Terrain::new(&mut world, Position::ORIGIN, &ShapeDef::new(), &pit)?;
        let shapes = [Geometry::from(square(0.5)), disc(0.3).into(), plank(1.0, 0.1).into()];
        let bodies = [0, 1, 2, 3, 4, 5].map(|it| world.add(dynamic(2.5 * it as f64 - 7.0, 0.5), shapes[it % 3]));
        for edit in 0..12 {
            let aim = world.place(bodies[random.usize(..6)]) + [random.f32() - 0.5, 2.0 * random.f32() - 1.0];
            terrain.fill(&mut world, aim, &random_tool(random.u64(..3), &mut random))?;
            world.run(20);
            for place in bodies.map(|body| world.place(body)) {
                assert!(place.y > 0.0 && !terrain.is_solid(&world, place)?, "seed {seed}, edit {edit}: {place:?}");
            }
        }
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
