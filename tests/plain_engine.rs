//! The tuned engine, driven through the safe crate, ends with the very state that the plain one does.

#[path = "../box2d/tests/support/mod.rs"]
mod support;

use box2d::sys::{b2BodyId, b2Pos, b2Vec2, b2WorldId};
use box2d::*;
use plain_engine as plain;
use std::ffi::{c_int, c_void};
use support::*;

const STEPS: usize = 300;
const BOWL: [[f32; 2]; 6] = [[22.0, 60.0], [18.0, 30.0], [14.0, 0.0], [-14.0, 0.0], [-18.0, 30.0], [-22.0, 60.0]];
const WEDGE: [[f32; 2]; 3] = [[-0.4, -0.3], [0.5, -0.2], [0.0, 0.4]];

/// Where body `i` starts. The first 40 hang from each other, and every 25th is a bullet.
fn start(i: usize) -> (f32, f32, bool) {
    ((i % 20) as f32 * 1.125 - 11.0, 3.0 + (i / 20) as f32 * 1.125, i % 25 == 24)
}

fn site() -> f64 {
    if DOUBLE_PRECISION { 1.0e6 } else { 0.0 }
}

fn ours(workers: usize) -> World {
    let mut world = World::new(&WorldDef::new().upstream_step(true).workers(workers)).unwrap();
    let ground = world.create_body(&fixed(site(), 0.0)).unwrap();
    let bowl = BOWL.map(Vec2::from);
    world.create_chain(ground, &ChainDef::open(&bowl[1..5]).ghosts(bowl[0], bowl[5])).unwrap();
    world.create_shape(ground, &ShapeDef::new().sensor(true), disc(4.0)).unwrap();
    let mut bodies = vec![ground];
    for i in 0..400 {
        let (x, y, bullet) = start(i);
        let body = dynamic(site() + f64::from(x), y.into())
            .bullet(bullet)
            .linear_velocity([0.0, if bullet { -90.0 } else { 0.0 }]);
        let capsule = Capsule::new([-0.2, 0.0], [0.2, 0.0], 0.25).unwrap();
        let wedge = Polygon::new(&WEDGE.map(Vec2::from)).unwrap();
        let geometry = [Geometry::from(square(0.4)), disc(0.4).into(), capsule.into(), wedge.into()][i % 4];
        let shape = ShapeDef::new().restitution(0.3).rolling_resistance(0.05).contact_events(true);
        bodies.push(world.add_with(body, shape, geometry).0);
    }
    for (i, pair) in bodies[1..=40].windows(2).enumerate().filter(|(i, _)| *i != 19) {
        let (a, b) = (pair[0], pair[1]);
        match i % 8 {
            0 => _ = world.create_joint(&DistanceJointDef::new(a, b)).unwrap(),
            1 => _ = world.create_joint(&PrismaticJointDef::new(a, b)).unwrap(),
            2 => _ = world.create_joint(&WheelJointDef::new(a, b)).unwrap(),
            3 => _ = world.create_joint(&WeldJointDef::new(a, b).local_anchor_a([1.125, 0.0])).unwrap(),
            4 => _ = world.create_joint(&RevoluteJointDef::new(a, b).local_anchor_a([1.125, 0.0])).unwrap(),
            _ => {
                let hinge = RevoluteJointDef::new(a, b).local_anchor_a([1.125, 0.0]);
                world.create_joint(&hinge.limits(-1.0, 1.0).spring(2.0, 0.5).motor(1.0, 5.0)).unwrap();
            }
        }
    }
    for step in 0..STEPS {
        if step % 10 == 5 {
            world.destroy_body(bodies[100 + step]).unwrap();
            world.body_mut(bodies[50]).unwrap().apply_impulse([1.0, 4.0]);
        }
        world.step(DT, 4);
    }
    world
}

/// # Safety
/// Only one thread uses the plain engine.
unsafe fn the_plain_engines() -> b2WorldId {
    let v = |[x, y]: [f32; 2]| b2Vec2 { x, y };
    // SAFETY: the same valid calls as `ours` makes, on the caller's promise.
    unsafe {
        let world = plain::b2CreateWorld(&plain::b2DefaultWorldDef());
        let mut body = plain::b2DefaultBodyDef();
        body.position = b2Pos { x: site() as _, y: 0.0 };
        let ground = plain::b2CreateBody(world, &body);
        let bowl = BOWL.map(v);
        plain::b2CreateChain(
            ground,
            &sys::b2ChainDef { points: bowl.as_ptr(), count: 6, ..plain::b2DefaultChainDef() },
        );
        let mut shape = sys::b2ShapeDef { isSensor: true, enableSensorEvents: true, ..plain::b2DefaultShapeDef() };
        plain::b2CreateCircleShape(ground, &shape, &sys::b2Circle { center: sys::b2Vec2_zero, radius: 4.0 });
        (shape.isSensor, shape.enableContactEvents) = (false, true);
        (shape.material.restitution, shape.material.rollingResistance) = (0.3, 0.05);
        let mut bodies: Vec<b2BodyId> = vec![ground];
        for i in 0..400 {
            let (x, y, bullet) = start(i);
            (body.type_, body.isBullet, body.linearVelocity.y) =
                (sys::b2_dynamicBody, bullet, if bullet { -90.0 } else { 0.0 });
            body.position = b2Pos { x: (site() + f64::from(x)) as _, y: y as _ };
            let id = plain::b2CreateBody(world, &body);
            let capsule = sys::b2Capsule { center1: v([-0.2, 0.0]), center2: v([0.2, 0.0]), radius: 0.25 };
            let wedge = plain::b2MakePolygon(&plain::b2ComputeHull(WEDGE.map(v).as_ptr(), 3), 0.0);
            match i % 4 {
                0 => plain::b2CreatePolygonShape(id, &shape, &plain::b2MakeSquare(0.4)),
                1 => plain::b2CreateCircleShape(id, &shape, &sys::b2Circle { center: sys::b2Vec2_zero, radius: 0.4 }),
                2 => plain::b2CreateCapsuleShape(id, &shape, &capsule),
                _ => plain::b2CreatePolygonShape(id, &shape, &wedge),
            };
            bodies.push(id);
        }
        for (i, pair) in bodies[1..=40].windows(2).enumerate().filter(|(i, _)| *i != 19) {
            let mut hinge = plain::b2DefaultRevoluteJointDef();
            let base = sys::b2JointDef { bodyIdA: pair[0], bodyIdB: pair[1], ..hinge.base };
            hinge.base = base;
            hinge.base.localFrameA.p.x = 1.125;
            if i % 8 > 4 {
                (hinge.enableLimit, hinge.lowerAngle, hinge.upperAngle) = (true, -1.0, 1.0);
                (hinge.enableSpring, hinge.hertz, hinge.dampingRatio) = (true, 2.0, 0.5);
                (hinge.enableMotor, hinge.motorSpeed, hinge.maxMotorTorque) = (true, 1.0, 5.0);
            }
            match i % 8 {
                0 => plain::b2CreateDistanceJoint(
                    world,
                    &sys::b2DistanceJointDef { base, ..plain::b2DefaultDistanceJointDef() },
                ),
                1 => plain::b2CreatePrismaticJoint(
                    world,
                    &sys::b2PrismaticJointDef { base, ..plain::b2DefaultPrismaticJointDef() },
                ),
                2 => {
                    plain::b2CreateWheelJoint(world, &sys::b2WheelJointDef { base, ..plain::b2DefaultWheelJointDef() })
                }
                3 => plain::b2CreateWeldJoint(
                    world,
                    &sys::b2WeldJointDef { base: hinge.base, ..plain::b2DefaultWeldJointDef() },
                ),
                _ => plain::b2CreateRevoluteJoint(world, &hinge),
            };
        }
        for step in 0..STEPS {
            if step % 10 == 5 {
                plain::b2DestroyBody(bodies[100 + step]);
                plain::b2Body_ApplyLinearImpulseToCenter(bodies[50], v([1.0, 4.0]), true);
            }
            plain::b2World_Step(world, DT, 4);
        }
        world
    }
}

/// All of the engine's side of what `state_hash` digests.
fn state(visit: unsafe extern "C" fn(b2WorldId, sys::b2xWordsFcn, *mut c_void), world: b2WorldId) -> Vec<u32> {
    unsafe extern "C" fn keep(words: *const u32, count: c_int, state: *mut c_void) {
        // SAFETY: the glue lends that many words, with the pointer that it was given below.
        unsafe { (*state.cast::<Vec<u32>>()).extend_from_slice(std::slice::from_raw_parts(words, count as usize)) }
    }
    let mut state = Vec::new();
    // SAFETY: the world is alive and belongs to the engine that `visit` comes from.
    unsafe { visit(world, Some(keep), (&raw mut state).cast()) };
    state
}

#[test]
fn every_simd_path_and_worker_count_ends_with_the_plain_engines_state() {
    // SAFETY: this is the only test in its process.
    let expected = state(plain::b2xVisitState, unsafe { the_plain_engines() });
    assert!(expected.len() > 50_000);
    let mut hashes = Vec::new();
    for baseline in [false, true] {
        Simd::force_baseline(baseline);
        #[cfg(target_arch = "x86_64")]
        assert_eq!(
            Simd::current(),
            if !baseline && is_x86_feature_detected!("avx2") { Simd::Avx2 } else { Simd::Sse2 }
        );
        for workers in [1, 2, 4] {
            let world = ours(workers);
            assert!(state(sys::b2xVisitState, world.raw()) == expected, "{:?} with {workers} workers", Simd::current());
            hashes.push(world.state_hash());
        }
    }
    assert_eq!(hashes, [hashes[0]; 6]);
}
