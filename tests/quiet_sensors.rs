//! A step asks only the sensors that can have a new answer. The plain engine asks them all, and must agree.

use box2d_sys::*;
use fastrand::Rng;
use std::cell::Cell;

/// Whether an overlap begins, then the index and generation of the sensor and of the visitor.
type Event = (bool, [(i32, u16); 2]);

fn event(begins: bool, sensor: b2ShapeId, visitor: b2ShapeId) -> Event {
    (begins, [sensor, visitor].map(|shape| (shape.index1, shape.generation)))
}

fn vector(random: &mut Rng, reach: f32) -> b2Vec2 {
    b2Vec2 { x: reach * (2.0 * random.f32() - 1.0), y: reach * (2.0 * random.f32() - 1.0) }
}

fn place(random: &mut Rng) -> b2Pos {
    let b2Vec2 { x, y } = vector(random, 16.0);
    b2Pos { x: x as _, y: y as _ }
}

fn circle(random: &mut Rng) -> b2Circle {
    b2Circle { center: vector(random, 0.5), radius: 0.2 + random.f32() }
}

fn kind(random: &mut Rng) -> b2BodyType {
    [b2_staticBody, b2_staticBody, b2_kinematicBody, b2_dynamicBody][random.usize(..4)]
}

/// Solid shapes pass through each other, so that only sensors can make the two engines differ.
fn filter(random: &mut Rng, is_sensor: bool) -> b2Filter {
    b2Filter { categoryBits: random.u64(1..4), maskBits: random.u64(1..4), groupIndex: -i32::from(!is_sensor) }
}

/// Its answer changes with no call that the engine could see.
unsafe extern "C" fn fickle_filter(a: b2ShapeId, b: b2ShapeId, tick: *mut std::ffi::c_void) -> bool {
    // SAFETY: the context is the count of ticks, which outlives the world.
    (a.index1 + b.index1 + unsafe { *tick.cast::<i32>() } / 20) % 2 == 0
}

#[derive(Clone)]
struct Level {
    world: b2WorldId,
    random: Rng,
    bodies: Vec<b2BodyId>,
    shapes: Vec<b2ShapeId>,
}

/// The same calls, on either engine.
macro_rules! calls {
    ($name:ident, $c:ident) => {
        mod $name {
            use super::*;

            pub fn populate(world: b2WorldId, seed: u64, tick: &Cell<i32>) -> Level {
                // SAFETY: the world is alive, and is not stepped after `tick` has gone.
                unsafe {
                    $c::b2World_SetGravity(world, b2Vec2_zero);
                    $c::b2World_SetCustomFilterCallback(world, Some(fickle_filter), tick.as_ptr().cast());
                }
                let mut level = Level { world, random: Rng::with_seed(seed), bodies: Vec::new(), shapes: Vec::new() };
                (0..300).for_each(|_| add_body(&mut level));
                level
            }

            fn add_body(level: &mut Level) {
                let (type_, position) = (kind(&mut level.random), place(&mut level.random));
                // SAFETY: the world is alive, and the definition starts from the default.
                let body = unsafe {
                    let def = b2BodyDef {
                        type_,
                        position,
                        linearDamping: 8.0,
                        isAwake: level.random.bool(),
                        isBullet: level.random.u8(..4) == 0,
                        ..b2DefaultBodyDef()
                    };
                    $c::b2CreateBody(level.world, &def)
                };
                level.bodies.push(body);
                add_shape(level, body);
            }

            fn add_shape(Level { random, shapes, .. }: &mut Level, body: b2BodyId) {
                // SAFETY: the body is alive, and the definition starts from the default.
                unsafe {
                    let mut def = b2DefaultShapeDef();
                    def.isSensor = random.u8(..3) > 0;
                    def.filter = filter(random, def.isSensor);
                    def.enableSensorEvents = random.u8(..10) > 0;
                    def.enableCustomFiltering = random.u8(..50) == 0;
                    def.invokeContactCreation = random.bool();
                    shapes.push($c::b2CreateCircleShape(body, &def, &circle(random)));
                }
            }

            pub fn change(level: &mut Level) {
                let Level { random, bodies, shapes, .. } = level;
                let (body, shape) = (bodies[random.usize(..bodies.len())], shapes[random.usize(..shapes.len())]);
                // SAFETY: ids leave their lists as they are destroyed.
                unsafe {
                    match random.u8(..17) {
                        0 => $c::b2Body_SetTransform(body, place(random), b2Rot_identity),
                        1 => {
                            // So short that the shapes stay inside their padded boxes.
                            let (from, by) = ($c::b2Body_GetPosition(body), vector(random, 0.02));
                            let to = b2Pos { x: (f64::from(from.x) + f64::from(by.x)) as _, y: from.y };
                            $c::b2Body_SetTransform(body, to, b2Rot_identity);
                        }
                        2 => $c::b2Shape_SetFilter(shape, filter(random, $c::b2Shape_IsSensor(shape))),
                        3 => $c::b2Body_SetAwake(body, random.bool()),
                        4 => $c::b2Body_Disable(body),
                        5 => bodies
                            .iter()
                            .skip(random.usize(..bodies.len()))
                            .take(5)
                            .for_each(|&it| $c::b2Body_Enable(it)),
                        6 => $c::b2Body_SetType(body, kind(random)),
                        7 => $c::b2Shape_SetCircle(shape, &circle(random)),
                        8 => $c::b2Shape_SetPolygon(shape, &b2MakeBox(0.2 + random.f32(), 0.2 + random.f32())),
                        9 => $c::b2Shape_EnableSensorEvents(shape, random.u8(..3) > 0),
                        10 => $c::b2Body_SetLinearVelocity(body, vector(random, 0.3)),
                        11 => $c::b2Body_SetLinearVelocity(body, vector(random, 8.0)),
                        12 if $c::b2Body_GetType(body) == b2_dynamicBody => {
                            $c::b2Body_SetLinearVelocity(body, vector(random, 150.0))
                        }
                        13 => $c::b2DestroyShape(shape, true),
                        14 => $c::b2DestroyBody(body),
                        15 => add_shape(level, body),
                        _ => add_body(level),
                    }
                    level.bodies.retain(|&body| $c::b2Body_IsValid(body));
                    level.shapes.retain(|&shape| $c::b2Shape_IsValid(shape));
                }
            }

            pub fn events(world: b2WorldId) -> Vec<Event> {
                // SAFETY: the world is alive, and each array has its count of events.
                unsafe {
                    let all = $c::b2World_GetSensorEvents(world);
                    let begins = (0..all.beginCount as usize).map(|i| *all.beginEvents.add(i));
                    let ends = (0..all.endCount as usize).map(|i| *all.endEvents.add(i));
                    let begins = begins.map(|it| event(true, it.sensorShapeId, it.visitorShapeId));
                    begins.chain(ends.map(|it| event(false, it.sensorShapeId, it.visitorShapeId))).collect()
                }
            }

            pub fn play(level: &mut Level) -> Vec<Event> {
                (0..level.random.u8(..3)).for_each(|_| change(level));
                let dt = if level.random.u8(..20) == 0 { 0.0 } else { 1.0 / 30.0 };
                // SAFETY: the world is alive.
                unsafe { $c::b2World_Step(level.world, dt, 2) };
                events(level.world)
            }
        }
    };
}

calls!(ours, box2d_sys);
calls!(plain, plain_engine);

/// Saves the world with a change that no step has seen, goes on in another way, and comes back.
fn detour(world: &mut box2d::World, level: &Level, random: &mut Rng) {
    let (snapshot, mut other) = (world.snapshot(), Level { random: random.fork(), ..level.clone() });
    (0..random.u8(..20)).for_each(|_| _ = ours::play(&mut other));
    ours::change(&mut other);
    world.restore(&snapshot).unwrap();
}

#[test]
fn sensor_events_and_their_order_equal_the_plain_engines() {
    let mut event_count = 0;
    for seed in 0..40 {
        let (tick, mut random) = (Cell::new(0), Rng::with_seed(seed));
        // It is here for its snapshots, and sees none of the objects.
        let mut world =
            box2d::World::new(&box2d::WorldDef::new().upstream_step(true).workers(1 + usize::from(seed % 8 == 0)))
                .unwrap();
        // SAFETY: the definition is the default.
        let plain_world = unsafe { plain_engine::b2CreateWorld(&b2DefaultWorldDef()) };
        let (mut ours, mut plain) =
            (ours::populate(world.raw(), seed, &tick), plain::populate(plain_world, seed, &tick));
        while tick.get() < 400 {
            if random.u8(..20) == 0 {
                ours::change(&mut ours);
                plain::change(&mut plain);
                detour(&mut world, &ours, &mut random);
            }
            let expected = plain::play(&mut plain);
            assert_eq!(ours::play(&mut ours), expected, "seed {seed}, tick {}", tick.get());
            event_count += expected.len();
            tick.set(tick.get() + 1);
        }
        // SAFETY: the world is alive, and is not used again.
        unsafe { plain_engine::b2DestroyWorld(plain_world) };
    }
    println!("{event_count} events");
    assert!(event_count > 10_000);
}
