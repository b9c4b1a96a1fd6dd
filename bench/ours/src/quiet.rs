//! The jobs of a large world, each beside the same job in a small one.

use crate::safe::Safe;
use bench::quiet::{REWOUND_TICKS, compare, compare_stages, level_and_bin, settled};
use bench::{DT, SUB_STEPS, Scene};
use box2d::{BodyDef, History, Polygon, Position, Preview, QueryFilter, ShapeDef, World, WorldDef};
use std::{hint::black_box, time::Instant};

pub fn run(name: &str) {
    match name {
        "level" => level(),
        "places" => places(),
        "streaming" => streaming(),
        _ => panic!("no comparison is called `{name}`"),
    }
}

fn world_of(scene: &Scene) -> World {
    settled::<Safe>(scene).world
}

fn step(world: &mut World) {
    world.step(DT, SUB_STEPS);
}

fn level() {
    let mut worlds = level_and_bin::<Safe>().map(|safe| safe.world);
    assert!(worlds.iter().all(|world| world.awake_body_count() == 200));
    compare("step", &mut worlds, 20, step);
    compare("hash", &mut worlds, 20, |world| {
        step(world);
        black_box(world.motion_hash());
    });

    let mut games = worlds.each_mut().map(|world| (world, History::new(REWOUND_TICKS + 2).unwrap()));
    let advance = |(world, history): &mut (&mut World, History)| {
        for _ in 0..=REWOUND_TICKS {
            history.save(world);
            step(world);
        }
    };
    games.iter_mut().for_each(advance);
    compare("rollback", &mut games, 5, |game| {
        let tick = game.0.tick() - REWOUND_TICKS as u64;
        game.1.rewind(game.0, tick).unwrap();
        advance(game);
    });

    let mut pasts = games.map(|(_, history)| (history, Preview::new().unwrap()));
    compare("look_back", &mut pasts, 5, |(history, preview)| {
        let first = *history.ticks().unwrap().start();
        for tick in [first, first + 3] {
            let seen = preview.look_back(history, tick, 0.5).unwrap();
            black_box(seen.cast_ray_closest(Position::new(0.0, 50.0), [0.0, -100.0], QueryFilter::new()));
        }
    });

    let mut games = worlds.each_mut().map(|world| (world, Preview::new().unwrap()));
    compare("preview", &mut games, 3, |(world, preview)| {
        step(world);
        let copy = preview.fork(world).unwrap();
        (0..30).for_each(|_| step(copy));
    });

    worlds.iter_mut().for_each(|world| world.start_recording().unwrap());
    compare("recording", &mut worlds, 20, step);
}

/// Three pyramids of 1,275 crates that stay awake, this many metres apart, and the place of the last.
fn bases(apart: f64) -> (World, Position) {
    let mut world = World::new(&WorldDef::new().sleep(false)).unwrap();
    let sites = [0.0, apart, 2.0 * apart].map(|x| Position::new(x, 0.0));
    let (plain, [floor, block]) =
        (ShapeDef::new(), [40.0, 0.5].map(|half| Polygon::from_half_extents(half, 0.5).unwrap()));
    for site in sites {
        world.spawn(&BodyDef::fixed().position(site + [0.0, -0.5]), &plain, floor).unwrap();
        for (row, i) in (0..50_u8).flat_map(|row| (row..50).map(move |i| (f32::from(row), f32::from(i)))) {
            world.spawn(&BodyDef::dynamic().position(site + [i - 0.5 * row - 25.0, row + 0.5]), &plain, block).unwrap();
        }
    }
    (0..60).for_each(|_| step(&mut world));
    (world, sites[2])
}

fn places() {
    for (label, apart) in [("1e8", 1e8), ("1e11", 1e11)] {
        let mut worlds = [apart, 500.0].map(bases);
        compare(&format!("{label}-step"), &mut worlds, 20, |(world, _)| step(world));
        compare(&format!("{label}-snapshot"), &mut worlds, 5, |(world, _)| drop(black_box(world.snapshot())));
        compare_stages([&format!("{label}-ray")], &mut worlds, 10, |(world, site)| {
            const RAYS: u8 = 200;
            let start = Instant::now();
            for x in (0..RAYS).map(|ray| 50.0 * f32::from(ray) / f32::from(RAYS) - 25.0) {
                black_box(world.cast_ray_closest(*site + [x, 55.0], [0.3, -60.0], QueryFilter::new()));
            }
            [start.elapsed().as_secs_f64() / f64::from(RAYS)]
        });
    }
}

fn streaming() {
    let chunk = world_of(&Scene::named("scenery", 1000)).to_scene();
    let mut worlds = [1_000_000, 10_000].map(|count| world_of(&Scene::named("scenery", count)));
    let site = Position::new(0.0, -100.0);
    compare_stages(["load", "load-and-step", "unload", "unload-and-step"], &mut worlds, 3, |world| {
        let start = Instant::now();
        let bodies = world.add_scene_at(&chunk, site).unwrap().bodies;
        let load = start.elapsed();
        step(world);
        let load_and_step = start.elapsed();

        let start = Instant::now();
        black_box(world.scene_of(&bodies, site).unwrap());
        bodies.into_iter().for_each(|body| world.destroy_body(body).unwrap());
        let unload = start.elapsed();
        step(world);
        [load, load_and_step, unload, start.elapsed()].map(|time| time.as_secs_f64())
    });
}
