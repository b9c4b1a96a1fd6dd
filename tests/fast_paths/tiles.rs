//! Hundreds of separate heaps, with enough contacts that the step solves them a tile at a time.

use super::{SIMD_CHOICE, hash_of};
use box2d_sys::*;
use fastrand::Rng;

/// `B2X_CONTACTS_TO_TILE` in `vendor/speed/solver/tiles.h`.
const CONTACTS_TO_TILE: i32 = 32768;
const HEAPS: usize = 450;
/// The bodies along each side of a heap.
const SIDE: usize = 6;
const HEAP_SPACING: f32 = 40.0;

#[derive(Clone, Copy, Debug, PartialEq)]
struct Step {
    hash: u64,
    hits: i32,
    joint_events: i32,
    colored: i32,
    uncolored: i32,
}

fn place(heap: usize, x: f32, y: f32) -> b2Pos {
    b2Pos { x: ((heap % 20) as f32 * HEAP_SPACING + x) as _, y: ((heap / 20) as f32 * HEAP_SPACING + y) as _ }
}

macro_rules! history {
    ($engine:ident, $workers:expr, $is_shuffled:expr) => {{
        let random = &mut Rng::with_seed($workers as u64);
        // SAFETY: every id is alive when it is used, and every definition starts from the engine's default.
        unsafe {
            let def = b2WorldDef { workerCount: $workers, maximumLinearSpeed: 12.0, ..b2DefaultWorldDef() };
            let world = $engine::b2CreateWorld(&def);
            let spawn = |random: &mut Rng, kind, position, half_width: f32| {
                let mut def = b2BodyDef { type_: kind, position, ..b2DefaultBodyDef() };
                def.linearVelocity =
                    b2Vec2 { x: 0.1 * random.f32(), y: if random.u8(..200) == 0 { -20.0 } else { 0.0 } };
                (def.linearDamping, def.gravityScale) = (0.1 * random.f32(), 0.5 + random.f32());
                def.motionLocks.angularZ = random.u8(..40) == 0;
                // Not for planks and their loads, some of whose hits the plain engine loses.
                let reports_hits = random.bool() && half_width == 0.5;
                let mut shape = b2ShapeDef { enableHitEvents: reports_hits, ..b2DefaultShapeDef() };
                shape.material.restitution = 0.3 * random.f32();
                shape.material.rollingResistance = 0.01 + 0.1 * random.f32();
                let body = $engine::b2CreateBody(world, &def);
                $engine::b2CreatePolygonShape(body, &shape, &b2MakeBox(half_width, 0.5));
                body
            };

            // A row that has rested but cannot sleep. Each box that it loses has it split during the next step.
            spawn(random, b2_staticBody, place(HEAPS, 0.0, -1.0), 15.0);
            let mut row: Vec<_> =
                (-14..15).map(|x| spawn(random, b2_dynamicBody, place(HEAPS, x as f32, 0.0), 0.5)).collect();
            row.iter().step_by(2).for_each(|&body| $engine::b2Body_EnableSleep(body, false));
            (0..60).for_each(|_| $engine::b2World_Step(world, 1.0 / 60.0, 4));

            for heap in 0..HEAPS {
                let kind = if heap % 7 == 0 { b2_kinematicBody } else { b2_staticBody };
                spawn(random, kind, place(heap, 0.0, -1.0), 15.0);
                spawn(random, b2_dynamicBody, place(heap, 0.0, 20.0), 0.5);
            }
            // Shuffled, the bodies of a heap lie all over the engine's tables.
            let mut cells: Vec<_> = (0..HEAPS * SIDE * SIDE).collect();
            if $is_shuffled {
                random.shuffle(&mut cells);
            }
            let mut bodies = vec![b2BodyId { index1: 0, world0: 0, generation: 0 }; cells.len()];
            for cell in cells {
                let (heap, row, column) = (cell / (SIDE * SIDE), cell / SIDE % SIDE, cell % SIDE);
                let position = place(heap, 0.99 * column as f32 + 0.5 * (row % 2) as f32, 0.99 * row as f32);
                bodies[cell] = spawn(random, b2_dynamicBody, position, 0.5);
            }
            for heap in (0..HEAPS - 1).step_by(30) {
                // A rod to the next heap, and a plank that carries more boxes than there are colours.
                let mut def = b2DistanceJointDef { length: HEAP_SPACING, ..b2DefaultDistanceJointDef() };
                (def.base.bodyIdA, def.base.bodyIdB) = (bodies[heap * SIDE * SIDE], bodies[(heap + 1) * SIDE * SIDE]);
                def.base.forceThreshold = 1.0;
                $engine::b2CreateDistanceJoint(world, &def);
                let plank = spawn(random, b2_dynamicBody, place(heap, 0.0, 10.0), 15.0);
                for x in -14..15 {
                    let load = spawn(random, b2_dynamicBody, place(heap, x as f32, 10.99), 0.4);
                    if heap % 60 == 0 {
                        let mut def = b2DistanceJointDef { length: 1.0, ..b2DefaultDistanceJointDef() };
                        (def.base.bodyIdA, def.base.bodyIdB, def.base.localFrameA.p.x) = (plank, load, x as f32);
                        $engine::b2CreateDistanceJoint(world, &def);
                    }
                }
            }

            let step = |_| {
                $engine::b2DestroyBody(row.swap_remove(random.usize(..row.len())));
                for _ in 0..10 {
                    $engine::b2DestroyBody(bodies.swap_remove(random.usize(..bodies.len())));
                    let position = place(random.usize(..HEAPS), 2.0, 6.0);
                    bodies.push(spawn(random, b2_dynamicBody, position, 0.5));
                }
                $engine::b2World_Step(world, 1.0 / 60.0, 4);
                let [ref colors @ .., uncolored] = $engine::b2World_GetCounters(world).colorCounts;
                Step {
                    hash: hash_of($engine::b2xVisitState, world),
                    hits: $engine::b2World_GetContactEvents(world).hitCount,
                    joint_events: $engine::b2World_GetJointEvents(world).count,
                    colored: colors.iter().sum(),
                    uncolored,
                }
            };
            let history: Vec<_> = (0..6).map(step).collect();
            $engine::b2DestroyWorld(world);
            history
        }
    }};
}

#[test]
fn many_heaps_step_as_the_plain_engines() {
    let _lock = SIMD_CHOICE.lock();
    for (workers, is_shuffled) in [(1, false), (1, true), (3, true)] {
        let plain = history!(plain_engine, workers, is_shuffled);
        assert!(plain.iter().all(|step| step.colored > CONTACTS_TO_TILE + 1000 && step.uncolored > 0), "{plain:?}");
        assert!(plain.iter().any(|step| step.hits > 0 && step.joint_events > 0), "{plain:?}");
        for baseline in [true, false] {
            Simd::force_baseline(baseline);
            assert_eq!(history!(box2d_sys, workers, is_shuffled), plain, "{workers} workers on {:?}", Simd::current());
        }
    }
}
