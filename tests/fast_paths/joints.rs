//! Every kind of joint with every mix of options, between bodies that swing, spin and cannot turn.

use super::{SIMD_CHOICE, hash_of};
use box2d_sys::*;
use fastrand::Rng;

/// Often zero, which turns a spring or a motor off or makes a range empty.
fn up_to(random: &mut Rng, most: f32) -> f32 {
    if random.u8(..5) == 0 { 0.0 } else { most * random.f32() }
}

fn frame(random: &mut Rng) -> b2Transform {
    let (s, c) = (up_to(random, 6.0) - up_to(random, 3.0)).sin_cos();
    b2Transform { p: b2Vec2 { x: up_to(random, 0.6), y: -up_to(random, 0.6) }, q: b2Rot { c, s } }
}

/// Gives the hash and the number of joint events after each step.
macro_rules! history {
    ($engine:ident, $seed:expr) => {{
        let (seed, random) = ($seed, &mut Rng::with_seed($seed));
        // SAFETY: every id is alive when it is used, and every definition starts from the engine's default.
        unsafe {
            let workers = 1 + (seed % 3 == 2) as i32;
            let world = $engine::b2CreateWorld(&b2WorldDef { workerCount: workers, ..b2DefaultWorldDef() });
            // The smaller worlds leave most groups part empty, and the larger fill more than a block.
            let count = [12, 60, 2400][seed as usize % 3];
            let mut bodies = Vec::new();
            for index in 0..count {
                let mut def = b2DefaultBodyDef();
                def.type_ = [b2_staticBody, b2_kinematicBody].get(index % 12).copied().unwrap_or(b2_dynamicBody);
                def.position = b2Pos { x: (index % 12) as _, y: (index / 12 * 20) as _ };
                def.angularVelocity = 1.0 + up_to(random, 6.0);
                def.motionLocks.angularZ = random.u8(..4) == 0;
                def.enableSleep = false;
                let body = $engine::b2CreateBody(world, &def);
                let center = b2Vec2 { x: up_to(random, 0.2), y: 0.0 };
                $engine::b2CreateCircleShape(body, &b2DefaultShapeDef(), &b2Circle { center, radius: 0.4 });
                bodies.push(body);
            }
            for index in (0..count).filter(|index| index % 12 > 1) {
                let mut ends = [bodies[index], bodies[index - random.usize(1..=2)]];
                random.shuffle(&mut ends);
                let [spring, motor, limit] = [(); 3].map(|()| random.bool());
                let mut base = b2DefaultRevoluteJointDef().base;
                [base.bodyIdA, base.bodyIdB] = ends;
                (base.localFrameA, base.localFrameB) = (frame(random), frame(random));
                base.constraintHertz = 20.0 + up_to(random, 60.0);
                // The plain engine leaves springs out of a load.
                if !spring && random.u8(..8) == 0 {
                    base.forceThreshold = up_to(random, 40.0);
                }
                let (hertz, damping, speed) = (up_to(random, 8.0), up_to(random, 1.5), up_to(random, 4.0) - 1.0);
                let (force, lower, upper) = (up_to(random, 30.0), -up_to(random, 1.0), up_to(random, 3.0));
                macro_rules! actuated {
                    ($def:expr) => {{
                        let mut def = $def;
                        (def.base, def.hertz, def.dampingRatio, def.motorSpeed) = (base, hertz, damping, speed);
                        (def.enableSpring, def.enableMotor, def.enableLimit) = (spring, motor, limit);
                        def
                    }};
                }
                match random.u8(..7) {
                    0 => {
                        let mut def = actuated!(b2DefaultRevoluteJointDef());
                        (def.maxMotorTorque, def.lowerAngle, def.upperAngle) = (force, lower, upper);
                        def.targetAngle = up_to(random, 6.0) - 3.0;
                        $engine::b2CreateRevoluteJoint(world, &def)
                    }
                    1 => {
                        let mut def = actuated!(b2DefaultPrismaticJointDef());
                        (def.maxMotorForce, def.lowerTranslation, def.upperTranslation) = (force, lower, 3.0 * upper);
                        def.targetTranslation = up_to(random, 1.0);
                        $engine::b2CreatePrismaticJoint(world, &def)
                    }
                    2 => {
                        let mut def = actuated!(b2DefaultWheelJointDef());
                        (def.maxMotorTorque, def.lowerTranslation, def.upperTranslation) = (force, lower, upper);
                        $engine::b2CreateWheelJoint(world, &def)
                    }
                    3 => {
                        let mut def = actuated!(b2DefaultDistanceJointDef());
                        (def.length, def.minLength, def.maxLength) = (1.0, 1.0 + lower, 1.0 + up_to(random, 1.0));
                        (def.lowerSpringForce, def.upperSpringForce) = (-up_to(random, 50.0), up_to(random, 50.0));
                        def.maxMotorForce = force;
                        $engine::b2CreateDistanceJoint(world, &def)
                    }
                    4 => {
                        let mut def = b2WeldJointDef { base, ..b2DefaultWeldJointDef() };
                        (def.linearHertz, def.linearDampingRatio) = (hertz * f32::from(motor), damping);
                        (def.angularHertz, def.angularDampingRatio) = (hertz * f32::from(limit), damping);
                        $engine::b2CreateWeldJoint(world, &def)
                    }
                    5 => {
                        let mut def = b2MotorJointDef { base, ..b2DefaultMotorJointDef() };
                        (def.linearVelocity, def.angularVelocity) = (b2Vec2 { x: speed, y: lower }, speed);
                        (def.maxVelocityForce, def.maxVelocityTorque) = (force, up_to(random, 5.0));
                        (def.linearHertz, def.linearDampingRatio) = (hertz, damping);
                        (def.angularHertz, def.angularDampingRatio) = (up_to(random, 5.0), damping);
                        (def.maxSpringForce, def.maxSpringTorque) = (up_to(random, 90.0), up_to(random, 9.0));
                        $engine::b2CreateMotorJoint(world, &def)
                    }
                    _ => $engine::b2CreateFilterJoint(world, &b2FilterJointDef { base, ..b2DefaultFilterJointDef() }),
                };
            }

            let step = |tick: i32| {
                $engine::b2World_EnableWarmStarting(world, tick != 20);
                $engine::b2World_Step(world, 1.0 / 60.0, 3 + tick % 3);
                // Some mixes are unstable. They go before their numbers overflow, since NaN has no fixed bits.
                for wild in bodies.extract_if(.., |body| $engine::b2Body_GetAngularVelocity(*body).abs() > 1e3) {
                    $engine::b2DestroyBody(wild);
                }
                (hash_of($engine::b2xVisitState, world), $engine::b2World_GetJointEvents(world).count)
            };
            let history: Vec<_> = (0..60).map(step).collect();
            assert!(bodies.len() >= count * 9 / 10, "too much of seed {seed} blew up");
            $engine::b2DestroyWorld(world);
            history
        }
    }};
}

#[test]
fn every_mix_of_joints_steps_as_the_plain_engines() {
    let _lock = SIMD_CHOICE.lock();
    let mut events = 0;
    for seed in 0..12 {
        let plain = history!(plain_engine, seed);
        events += plain.iter().map(|&(_, events)| events).sum::<i32>();
        for baseline in [true, false] {
            Simd::force_baseline(baseline);
            let ours = history!(box2d_sys, seed);
            let first_difference = ours.iter().zip(&plain).position(|(ours, plain)| ours != plain);
            assert_eq!(first_difference, None, "seed {seed} on {:?}", Simd::current());
        }
    }
    assert!(events > 0);
}
