//! Work that should take time by what moves or changes, and not by the size of what is there.

use crate::edits::{Edit, ball_at, each};
use box2d::level::{Region, Terrain};
use box2d::*;

fn run(world: &mut World, steps: usize) {
    (0..steps).for_each(|_| world.step(bench::DT, bench::SUB_STEPS));
}

fn steps(count: usize) -> Edit {
    Box::new(move |world| {
        run(world, count);
        Ok(())
    })
}

fn at(x: f32, y: f32) -> Position {
    Position::ORIGIN + [x, y]
}

/// Blocks of 1 m in rows of 100, whose top is at y = 0.
fn blocks(count: usize) -> Result<Vec<Polygon>> {
    let place = |index: usize| Transform::from_translation([(index % 100) as f32, -0.5 - (index / 100) as f32]);
    (0..count).map(|index| Polygon::from_half_extents(0.5, 0.5)?.transformed(place(index))).collect()
}

fn body_of(world: &mut World, def: BodyDef, shapes: &ShapeDef, count: usize) -> Result<BodyId> {
    let body = world.create_body(&def)?;
    world.create_shapes(body, shapes, blocks(count)?)?;
    Ok(body)
}

/// Ground whose top has `count` edges, and is at about y = 0 from x = 0 on.
fn hills(world: &mut World, place: Position, count: usize) -> Result<Terrain> {
    let mut outline: Vec<_> = (0..=count).rev().map(|x| Vec2::new(0.25 * x as f32, 0.1 * (x % 2) as f32)).collect();
    outline.extend([Vec2::new(0.0, -5.0), Vec2::new(0.25 * count as f32, -5.0)]);
    Terrain::new(world, place, &ShapeDef::new(), &Region::new(&outline)?)
}

fn spot(index: usize) -> Position {
    at(20.0 * (index % 50) as f32, 20.0 * (index / 50) as f32)
}

fn floaters(world: &mut World, count: usize) -> Result<Vec<BodyId>> {
    let def =
        |index: usize| BodyDef::dynamic().position(spot(index / 10) + [(index % 10) as f32 - 4.5, 2.0]).sleep(false);
    (0..count).map(|index| world.spawn(&def(index), &ShapeDef::new(), Circle::new(0.3)?)).collect()
}

pub fn prepare(world: &mut World, name: &str, count: usize) -> Result<Edit> {
    let (plain, ledge) = (ShapeDef::new(), ShapeDef::new().one_way(Vec2::Y));
    Ok(match name {
        "walk on a floating ship" => {
            body_of(world, BodyDef::dynamic().gravity_scale(0.0), &plain, count)?;
            let capsule = Capsule::new([0.0, 0.3], [0.0, 1.3], 0.3)?;
            let hero = Character::new(world, &CharacterDef::new(capsule).position(at(50.0, 0.0)))?;
            for _ in 0..10 {
                hero.move_and_slide(world, [1.0, -1.0], bench::DT)?;
                run(world, 1);
            }
            Box::new(move |world| {
                (0..100).try_for_each(|_| hero.move_and_slide(world, [1.0, -1.0], bench::DT).map(drop))
            })
        }
        "sweep two far bodies" => {
            let a = body_of(world, BodyDef::dynamic(), &plain, count)?;
            let b = body_of(world, BodyDef::dynamic().position(at(1000.0, 0.0)), &plain, count)?;
            run(world, 1);
            Box::new(move |world| world.sweep_bodies(a, b).map(drop))
        }
        "fly a large body over terrain" => {
            hills(world, at(0.0, 0.0), count)?;
            let island = hills(world, at(0.0, 2.0), count)?.body();
            let mut body = world.body_mut(island)?;
            body.set_kind(BodyKind::Dynamic);
            body.set_gravity_scale(0.0);
            body.set_linear_velocity([100.0, 0.0]);
            run(world, 1);
            steps(3)
        }
        "drop a large body through ledges" => {
            body_of(world, BodyDef::fixed(), &ledge, count)?;
            let body = body_of(world, BodyDef::dynamic().position(at(0.0, (count / 100) as f32)), &plain, count)?;
            run(world, 1);
            world.body_mut(body)?.set_linear_velocity([0.0, -3.0]);
            assert!(world.body_mut(body)?.drop_through());
            steps(5)
        }
        "drop a long body through ledges" => {
            let row = |y: f32| (0..count).flat_map(move |x| Circle::at([x as f32, y], 0.5));
            let [ground, body] = [BodyDef::fixed(), BodyDef::dynamic()].map(|def| world.create_body(&def));
            world.create_shapes(ground?, &ledge, row(0.0))?;
            world.create_shapes(body.clone()?, &plain, row(1.0))?;
            assert!(world.body_mut(body?)?.drop_through());
            steps(5)
        }
        "set the density of each shape" => {
            let body = body_of(world, BodyDef::dynamic(), &plain, count)?;
            run(world, 1);
            each(world.body(body)?.shapes(), |world, id| world.shape_mut(id).map(|mut shape| shape.set_density(2.0)))
        }
        "step under a sensor over the level" => {
            body_of(world, BodyDef::fixed(), &plain, count)?;
            world.spawn(&BodyDef::fixed(), &plain.clone().sensor(true), Polygon::from_half_extents(500.0, 500.0)?)?;
            let ball = ball_at(world, 5)?;
            world.body_mut(ball)?.set_sleep_enabled(false);
            run(world, 5);
            steps(100)
        }
        "step with a field for ten bodies" | "destroy bodies among fields" => {
            let bodies = floaters(world, count)?;
            for index in 0..count / 10 {
                world.add_gravity_field(GravityField::inverse_square(spot(index), 1.0).range(9.0))?;
            }
            run(world, 1);
            if name.starts_with("step") { steps(10) } else { each(bodies, World::destroy_body) }
        }
        "step with a pool for ten bodies" => {
            floaters(world, count)?;
            for index in 0..count / 10 {
                world.add_water(Water::new(spot(index), Polygon::from_half_extents(6.0, 3.0)?))?;
            }
            run(world, 1);
            steps(10)
        }
        "carve kinematic terrain" | "carve fixed terrain" => {
            let terrain = hills(world, at(0.0, 0.0), count)?;
            if name.contains("kinematic") {
                world.body_mut(terrain.body())?.set_kind(BodyKind::Kinematic);
            }
            run(world, 1);
            let crater = Region::from_geometry(Circle::new(0.5)?)?;
            Box::new(move |world| (1..=20).try_for_each(|x| terrain.carve(world, at(2.0 * x as f32, 0.0), &crater)))
        }
        "save and rewind a long history" => {
            let mut history = History::new(count)?;
            (0..count).for_each(|_| (run(world, 1), history.save(world)).1);
            Box::new(move |world| {
                (0..100).try_for_each(|_| {
                    run(world, 1);
                    history.save(world);
                    history.rewind(world, world.tick()).map(drop)
                })
            })
        }
        "seek back in the replay of a large level" => {
            body_of(world, BodyDef::fixed(), &plain, 15 * count)?;
            world.spawn(&BodyDef::dynamic().position(at(5.0, 1.0)).sleep(false), &plain, Circle::new(0.5)?)?;
            world.start_recording()?;
            run(world, 18_000);
            let mut replay = Replay::new(&world.stop_recording()?)?;
            replay.seek(18_000);
            Box::new(move |_| {
                replay.seek(17_999);
                Ok(())
            })
        }
        "hash and save after a crowd has gone" => {
            ball_at(world, 0)?;
            let crowd = (1..=count).map(|x| ball_at(world, x)).collect::<Result<Vec<_>>>()?;
            run(world, 1);
            crowd.into_iter().try_for_each(|body| world.destroy_body(body))?;
            run(world, 2);
            Box::new(|world| {
                std::hint::black_box((world.state_hash(), world.snapshot().to_bytes()));
                Ok(())
            })
        }
        "step while sleepers are dropping" => {
            let ground = world.create_body(&BodyDef::fixed())?;
            world.create_shapes(ground, &ledge, (0..count).flat_map(|x| Circle::at([x as f32, -0.3], 0.3)))?;
            for x in 0..count {
                let ball = ball_at(world, x)?;
                world.body_mut(ball)?.set_gravity_scale(0.0);
                assert!(world.body_mut(ball)?.drop_through());
            }
            run(world, 60);
            steps(100)
        }
        "read a small terrain in a large level" => {
            body_of(world, BodyDef::fixed(), &plain, count)?;
            let terrain = hills(world, at(0.0, 0.0), 20)?;
            Box::new(move |world| terrain.region(world).map(drop))
        }
        _ => panic!("no edit is called `{name}`"),
    })
}
