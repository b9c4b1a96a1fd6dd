//! The `fast_` edits against the plain engine, on a world made to enter and to leave each of their paths.

mod joints;
mod shapes;
mod tiles;

use box2d_sys::*;
use std::ffi::c_void;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Mutex;

unsafe extern "C" fn absorb(words: *const u32, count: i32, hasher: *mut c_void) {
    // SAFETY: the engine passes `count` words, and the hasher that `hash_of` lent it.
    unsafe { std::slice::from_raw_parts(words, count as usize).hash(&mut *hasher.cast::<DefaultHasher>()) }
}

/// The hash of a world's whole state. `world` must be alive in the engine whose `b2xVisitState` is given.
unsafe fn hash_of(visit: unsafe extern "C" fn(b2WorldId, b2xWordsFcn, *mut c_void), world: b2WorldId) -> u64 {
    let mut hasher = DefaultHasher::new();
    // SAFETY: the caller vouches for the world, and `absorb` gets the hasher that it expects.
    unsafe { visit(world, Some(absorb), (&raw mut hasher).cast()) };
    hasher.finish()
}

/// Runs a seeded world on one engine, and gives its hash, hit count and joint event count after each step.
macro_rules! history {
    ($engine:ident, $seed:expr) => {{
        let (seed, mut random) = ($seed, fastrand::Rng::with_seed($seed));
        let mut history = Vec::new();
        // SAFETY: every id is alive when it is used, and every definition starts from the engine's default.
        unsafe {
            let mut def = b2DefaultWorldDef();
            def.maximumLinearSpeed = 12.0;
            def.enableContactSoftening = seed == 1;
            def.workerCount = 1 + (seed == 2) as i32;
            let world = $engine::b2CreateWorld(&def);
            let spawn = |random: &mut fastrand::Rng, kind, x: f32, y: f32| {
                let mut def = b2DefaultBodyDef();
                (def.type_, def.position) = (kind, b2Pos { x: x as _, y: y as _ });
                def.linearVelocity = b2Vec2 { x: random.f32() - 0.5, y: -random.f32() };
                def.angularVelocity = if random.u8(..40) == 0 { 90.0 } else { random.f32() };
                (def.linearDamping, def.angularDamping) = (random.f32() * 0.1, random.f32());
                def.gravityScale = 0.5 + random.f32();
                let mut rarely = || random.u8(..40) == 0;
                def.motionLocks = b2MotionLocks { linearX: rarely(), linearY: rarely(), angularZ: rarely() };
                let mut shape = b2DefaultShapeDef();
                shape.enableHitEvents = rarely();
                shape.filter.categoryBits = u64::from(!rarely());
                shape.density = 0.5 + random.f32();
                shape.material.friction = random.f32();
                shape.material.restitution = random.f32() * 0.3;
                shape.material.rollingResistance = 0.01 + random.f32() * 0.1;
                shape.material.tangentSpeed = random.f32() * 0.1;
                let body = $engine::b2CreateBody(world, &def);
                if kind == b2_dynamicBody && random.bool() {
                    $engine::b2CreateCircleShape(body, &shape, &b2Circle { center: b2Vec2_zero, radius: 0.45 });
                } else {
                    $engine::b2CreatePolygonShape(body, &shape, &b2MakeBox(0.45, 0.45));
                }
                body
            };

            let mut loose = Vec::new();
            for index in 0..1500 {
                let kind = match (index / 100, index % 37) {
                    (0, _) => b2_staticBody,
                    (_, 0) => b2_kinematicBody,
                    _ => b2_dynamicBody,
                };
                loose.push(spawn(&mut random, kind, (index % 100 - 50) as f32, (index / 100) as f32 * 0.92));
            }
            let mut last = spawn(&mut random, b2_kinematicBody, -150.0, 16.0);
            for link in 1..300 {
                let kind = if link % 60 == 0 { b2_staticBody } else { b2_dynamicBody };
                let next = spawn(&mut random, kind, link as f32 - 150.0, 16.0);
                let mut def = b2DefaultRevoluteJointDef();
                (def.base.bodyIdA, def.base.bodyIdB) = (last, next);
                (def.base.localFrameA.p.x, def.base.localFrameB.p.x) = (0.5, -0.5);
                def.base.constraintHertz = 30.0 + 30.0 * random.f32();
                (def.hertz, def.maxMotorTorque, def.lowerAngle, def.upperAngle) = (2.0, 5.0, -0.01, 0.01);
                match random.u8(..100) {
                    0 => def.enableSpring = true,
                    1 => def.enableMotor = true,
                    2 => def.enableLimit = true,
                    3 => def.base.forceThreshold = 0.0,
                    4 => def.base.torqueThreshold = 0.0,
                    _ => {}
                }
                if random.u8(..100) == 0 {
                    $engine::b2CreateWeldJoint(world, &b2WeldJointDef { base: def.base, ..b2DefaultWeldJointDef() });
                } else {
                    $engine::b2CreateRevoluteJoint(world, &def);
                }
                last = next;
            }

            for tick in 0..50 {
                for _ in 0..random.u8(..8) {
                    let x = random.f32() * 80.0 - 40.0;
                    loose.push(spawn(&mut random, b2_dynamicBody, x, 14.0));
                    $engine::b2DestroyBody(loose.swap_remove(random.usize(100..loose.len())));
                }
                let push = b2Vec2 { x: 300.0, y: 900.0 };
                $engine::b2Body_ApplyForce(loose[random.usize(100..loose.len())], push, b2Pos_zero, true);
                $engine::b2World_EnableWarmStarting(world, tick != 40);
                $engine::b2World_Step(world, 1.0 / 60.0, 4);
                let hits = $engine::b2World_GetContactEvents(world).hitCount;
                history.push((
                    hash_of($engine::b2xVisitState, world),
                    hits,
                    $engine::b2World_GetJointEvents(world).count,
                ));
            }
            $engine::b2DestroyWorld(world);
        }
        history
    }};
}

/// The choice of instructions holds for the whole process.
static SIMD_CHOICE: Mutex<()> = Mutex::new(());

#[test]
fn gravity_fields_pull_alike_with_any_instructions() -> box2d::Result<()> {
    use box2d::{BodyDef, BodyKind, Circle, GravityField, Position, ShapeDef, World, WorldDef};
    let _lock = SIMD_CHOICE.lock();
    let mut hashes = Vec::new();
    for baseline in [true, false] {
        Simd::force_baseline(baseline);
        let mut world = World::new(&WorldDef::new().gravity([0.0, 0.0]))?;
        for index in 0..23 {
            let def = BodyDef::new(if index == 5 { BodyKind::Kinematic } else { BodyKind::Dynamic })
                .position(Position::new(f64::from(index) * 3.0, 0.5))
                .linear_velocity([0.3, index as f32])
                .gravity_scale((index % 3) as f32 * 0.7);
            let body = world.create_body(&def)?;
            world.create_shape(body, &ShapeDef::new(), Circle::new(0.5)?)?;
            if index == 10 {
                world.add_gravity_field(GravityField::constant(body, 3.0).range(12.0))?;
            }
        }
        world.add_gravity_field(GravityField::inverse_square(Position::new(3.0, 0.0), 90.0).core_radius(4.0))?;
        (0..30).for_each(|_| world.step(1.0 / 60.0, 4));
        hashes.push(world.state_hash());
    }
    assert_eq!(hashes[0], hashes[1]);
    Ok(())
}

#[test]
fn every_step_equals_the_plain_engines() {
    let _lock = SIMD_CHOICE.lock();
    for seed in 0..4 {
        let plain = history!(plain_engine, seed);
        assert!(plain.iter().any(|&(_, hits, joint_events)| hits > 0 && joint_events > 0));
        for baseline in [true, false] {
            Simd::force_baseline(baseline);
            let ours = history!(box2d_sys, seed);
            let first_difference = ours.iter().zip(&plain).position(|(ours, plain)| ours != plain);
            assert_eq!(first_difference, None, "seed {seed} on {:?}", Simd::current());
        }
    }
}

/// Edits a level whose one body has hundreds of contacts and chains, and gives the hash after each round.
macro_rules! edited_level {
    ($engine:ident) => {{
        let mut random = fastrand::Rng::with_seed(7);
        // SAFETY: an id leaves its list when it is destroyed, and every definition starts from the engine's default.
        unsafe {
            let world = $engine::b2CreateWorld(&b2DefaultWorldDef());
            let (ground, surface) = ($engine::b2CreateBody(world, &b2DefaultBodyDef()), b2DefaultShapeDef());
            let (mut tiles, mut chains) = (Vec::new(), Vec::new());
            let round = |round: u64| {
                for x in (0..40).map(|_| random.f32() * 100.0).collect::<Vec<_>>() {
                    let points = [2.0, 1.0, 0.0, -1.0, -2.0].map(|offset| b2Vec2 { x: x + offset, y: 0.0 });
                    let chain = b2ChainDef { points: points.as_ptr(), count: 5, ..b2DefaultChainDef() };
                    chains.push($engine::b2CreateChain(ground, &chain));
                    let tile = b2Circle { center: b2Vec2 { x, y: -0.5 }, radius: 0.5 };
                    tiles.push($engine::b2CreateCircleShape(ground, &surface, &tile));
                    let position = b2Pos { x: x as _, y: 0.3 };
                    let body = b2BodyDef { type_: b2_dynamicBody, position, ..b2DefaultBodyDef() };
                    $engine::b2CreatePolygonShape($engine::b2CreateBody(world, &body), &surface, &b2MakeSquare(0.3));
                }
                (0..4).for_each(|_| $engine::b2World_Step(world, 1.0 / 60.0, 4));
                for _ in 0..25 {
                    $engine::b2DestroyChain(chains.swap_remove(random.usize(..chains.len())));
                    $engine::b2DestroyShape(tiles.swap_remove(random.usize(..tiles.len())), true);
                    let filter = b2Filter { maskBits: 1 + 2 * round, ..b2DefaultFilter() };
                    $engine::b2Shape_SetFilter(tiles[random.usize(..tiles.len())], filter);
                }
                hash_of($engine::b2xVisitState, world)
            };
            let hashes: Vec<_> = (0..8).map(round).collect();
            $engine::b2DestroyWorld(world);
            hashes
        }
    }};
}

#[test]
fn edits_of_a_crowded_body_give_the_plain_engines_state() {
    let _lock = SIMD_CHOICE.lock();
    assert_eq!(edited_level!(box2d_sys), edited_level!(plain_engine));
}
