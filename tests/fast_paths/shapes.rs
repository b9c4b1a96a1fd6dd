//! A heap of every kind of shape, which is teleported, refiltered and searched as it settles.

use super::{SIMD_CHOICE, hash_of};
use box2d_sys::*;
use fastrand::Rng;
use std::ffi::c_void;

/// What the queries reported, in order: a shape, and the bits of where it was hit.
#[derive(Default)]
struct Finds {
    shapes: Vec<(i32, [u64; 5])>,
    clips: bool,
}

#[allow(clippy::useless_conversion)]
unsafe extern "C" fn on_hit(shape: b2ShapeId, at: b2Pos, normal: b2Vec2, fraction: f32, finds: *mut c_void) -> f32 {
    // SAFETY: the engine passes back the `Finds` that it was lent.
    let finds = unsafe { &mut *finds.cast::<Finds>() };
    let numbers: [f64; 5] = [at.x.into(), at.y.into(), normal.x.into(), normal.y.into(), fraction.into()];
    finds.shapes.push((shape.index1, numbers.map(f64::to_bits)));
    if finds.clips { fraction } else { -1.0 }
}

unsafe extern "C" fn on_overlap(shape: b2ShapeId, finds: *mut c_void) -> bool {
    // SAFETY: as in `on_hit`.
    unsafe { (*finds.cast::<Finds>()).shapes.push((shape.index1, [0; 5])) };
    true
}

fn place(random: &mut Rng) -> b2Pos {
    b2Pos { x: (30.0 * random.f32() - 15.0) as _, y: (15.0 * random.f32()) as _ }
}

/// From one to eight points, in any order or round a circle.
fn probe(random: &mut Rng) -> b2ShapeProxy {
    let (count, size, is_ordered) = (random.i32(1..=8), 2.0 * random.f32(), random.bool());
    let mut probe = b2ShapeProxy { count, radius: random.f32() * f32::from(random.bool()), ..Default::default() };
    for (index, point) in probe.points.iter_mut().enumerate() {
        let turns = if is_ordered { index as f32 / count as f32 } else { random.f32() };
        let (y, x) = (std::f32::consts::TAU * turns).sin_cos();
        *point = b2Vec2 { x: size * x, y: size * y };
    }
    probe
}

/// Gives the hash after each step, and what the queries found.
macro_rules! history {
    ($engine:ident, $seed:expr) => {{
        let (seed, random) = ($seed, &mut Rng::with_seed($seed));
        // SAFETY: every id is alive when it is used, and every definition starts from the engine's default.
        unsafe {
            let def = b2WorldDef { workerCount: 1 + seed as i32 % 2, enableSleep: false, ..b2DefaultWorldDef() };
            let world = $engine::b2CreateWorld(&def);
            let ground = $engine::b2CreateBody(world, &b2DefaultBodyDef());
            let points: Vec<_> = (-30..30).map(|x| b2Vec2 { x: -x as f32, y: 0.01 * (x * x) as f32 - 1.0 }).collect();
            $engine::b2CreateChain(ground, &b2ChainDef { points: points.as_ptr(), count: 60, ..b2DefaultChainDef() });

            let mut bodies = Vec::new();
            for index in 0..700 {
                let kind = [b2_staticBody, b2_kinematicBody].get(index % 20).copied().unwrap_or(b2_dynamicBody);
                let mut def = b2BodyDef { type_: kind, position: place(random), ..b2DefaultBodyDef() };
                (def.angularVelocity, def.enableContactRecycling) = (1.0 + random.f32(), random.u8(..9) > 0);
                let (body, mut shape) = ($engine::b2CreateBody(world, &def), b2DefaultShapeDef());
                // A shape with no category is never found, but by its group it can find others.
                shape.filter.categoryBits = [0, 1, 1, 1, 2, 3][random.usize(..6)];
                shape.filter.groupIndex = random.i32(-1..=1);
                shape.material.restitution = 0.1;
                let (size, corners) = (if index % 99 == 0 { 3.0 } else { 0.2 + 0.2 * random.f32() }, random.i32(1..=8));
                let corner = |index: i32| {
                    let (y, x) = (std::f32::consts::TAU * index as f32 / corners as f32).sin_cos();
                    b2Vec2 { x: size * x + 0.1, y: size * y }
                };
                let points: Vec<_> = (0..corners).map(corner).collect();
                match points[..] {
                    [center] => $engine::b2CreateCircleShape(body, &shape, &b2Circle { center, radius: size }),
                    [center1, center2] => {
                        $engine::b2CreateCapsuleShape(body, &shape, &b2Capsule { center1, center2, radius: 0.1 })
                    }
                    _ => {
                        let polygon =
                            b2MakePolygon(&b2ComputeHull(points.as_ptr(), corners), 0.05 * f32::from(random.bool()));
                        $engine::b2CreatePolygonShape(body, &shape, &polygon)
                    }
                };
                bodies.push(body);
            }

            let mut finds = Finds::default();
            let step = |_| {
                for _ in 0..3 {
                    $engine::b2Body_SetTransform(bodies[random.usize(..700)], place(random), b2Rot_identity);
                }
                $engine::b2World_Step(world, 1.0 / 60.0, 4);
                for _ in 0..60 {
                    finds.clips = random.bool();
                    let (from, finds) = (place(random), (&raw mut finds).cast());
                    let way = b2Vec2 { x: random.i32(-3..=3) as f32, y: random.i32(-9..=3) as f32 };
                    let filter = b2QueryFilter { categoryBits: 1, maskBits: random.u64(1..=3) };
                    let probe = probe(random);
                    $engine::b2World_CastRay(world, from, way, filter, Some(on_hit), finds);
                    // A probe with two points close together can trip the cast's assertion of a gap.
                    if !cfg!(feature = "engine-asserts") {
                        $engine::b2World_CastShape(world, from, &probe, way, filter, Some(on_hit), finds);
                    }
                    $engine::b2World_OverlapShape(world, from, &probe, filter, Some(on_overlap), finds);
                }
                hash_of($engine::b2xVisitState, world)
            };
            let hashes: Vec<_> = (0..90).map(step).collect();
            $engine::b2DestroyWorld(world);
            (hashes, finds.shapes)
        }
    }};
}

#[test]
fn a_heap_steps_and_answers_as_the_plain_engines() {
    let _lock = SIMD_CHOICE.lock();
    for seed in 0..4 {
        let (plain_hashes, plain_finds) = history!(plain_engine, seed);
        assert!(plain_finds.len() > 3000);
        for baseline in [true, false] {
            Simd::force_baseline(baseline);
            let (hashes, finds) = history!(box2d_sys, seed);
            let first_difference = hashes.iter().zip(&plain_hashes).position(|(ours, plain)| ours != plain);
            assert_eq!(first_difference, None, "seed {seed} on {:?}", Simd::current());
            assert!(finds == plain_finds, "the queries differ, with seed {seed}");
        }
    }
}
