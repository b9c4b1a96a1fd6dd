//! The C calls, made directly: to our build of the engine, and to the plain one.

use bench::{Body, CAST_RADIUS, DT, Engine, HALF_QUERY_BOX, Joint, JointKind, Report, SUB_STEPS, Scene, Shape};
use box2d_sys::*;
use std::ffi::c_void;

fn vector([x, y]: [f32; 2]) -> b2Vec2 {
    b2Vec2 { x, y }
}

fn position([x, y]: [f64; 2]) -> b2Pos {
    b2Pos { x: x as _, y: y as _ }
}

fn proxy(corners: &[[f32; 2]], radius: f32) -> b2ShapeProxy {
    let points = std::array::from_fn(|index| corners.get(index).copied().map_or(b2Vec2_zero, vector));
    b2ShapeProxy { points, count: corners.len() as i32, radius }
}

unsafe extern "C" fn keep_closest(_: b2ShapeId, _: b2Pos, _: b2Vec2, fraction: f32, closest: *mut c_void) -> f32 {
    // SAFETY: `cast_circle` passes its own variable of this type.
    unsafe { *closest.cast() = Some(fraction) };
    fraction
}

unsafe extern "C" fn count_shape(_: b2ShapeId, count: *mut c_void) -> bool {
    // SAFETY: `overlap_box` passes its own variable of this type.
    unsafe { *count.cast::<usize>() += 1 };
    true
}

macro_rules! contestant {
    ($name:ident, $c:ident) => {
        pub struct $name {
            world: b2WorldId,
            filter: b2QueryFilter,
            image: Vec<u8>,
        }

        impl Engine for $name {
            type Id = b2BodyId;

            fn new(scene: &Scene) -> Self {
                // SAFETY: the definition starts from the default. The world lasts as long as the process.
                unsafe {
                    let mut def = $c::b2DefaultWorldDef();
                    def.gravity = vector([0.0, -scene.gravity]);
                    (def.enableSleep, def.workerCount) = (scene.sleep, scene.workers as i32);
                    Self { world: $c::b2CreateWorld(&def), filter: $c::b2DefaultQueryFilter(), image: Vec::new() }
                }
            }

            fn add(&mut self, body: &Body) -> b2BodyId {
                // SAFETY: the definitions start from the defaults, and the scenes hold valid geometry.
                unsafe {
                    let mut def = $c::b2DefaultBodyDef();
                    def.type_ = if body.dynamic { b2_dynamicBody } else { b2_staticBody };
                    (def.position, def.isAwake) = (position(body.position), body.awake);
                    (def.linearVelocity, def.angularVelocity) = (vector(body.velocity), body.spin);
                    def.isBullet = body.bullet;
                    let id = $c::b2CreateBody(self.world, &def);
                    let mut def = $c::b2DefaultShapeDef();
                    (def.density, def.isSensor) = (body.density, body.sensor);
                    def.enableSensorEvents = body.sensor || body.dynamic;
                    def.filter.maskBits = if body.collides { u64::MAX } else { 0 };
                    def.filter.groupIndex = -i32::from(body.group);
                    for shape in &body.shapes {
                        match *shape {
                            Shape::Box([x, y], [0.0, 0.0]) => $c::b2CreatePolygonShape(id, &def, &$c::b2MakeBox(x, y)),
                            Shape::Box([x, y], centre) => {
                                let polygon = $c::b2MakeOffsetBox(x, y, vector(centre), b2Rot_identity);
                                $c::b2CreatePolygonShape(id, &def, &polygon)
                            }
                            Shape::Circle(radius) => {
                                $c::b2CreateCircleShape(id, &def, &b2Circle { center: b2Vec2_zero, radius })
                            }
                            Shape::Capsule([x, y], radius) => {
                                let (center1, center2) = (vector([-x, -y]), vector([x, y]));
                                $c::b2CreateCapsuleShape(id, &def, &b2Capsule { center1, center2, radius })
                            }
                            Shape::Chain(ref points) => {
                                let mut def = $c::b2DefaultChainDef();
                                (def.points, def.count) = (points.as_ptr().cast(), points.len() as i32);
                                $c::b2CreateChain(id, &def);
                                continue;
                            }
                        };
                    }
                    id
                }
            }

            fn remove(&mut self, id: b2BodyId) {
                // SAFETY: the jobs use only live ids.
                unsafe { $c::b2DestroyBody(id) }
            }

            fn join(&mut self, a: b2BodyId, b: b2BodyId, joint: &Joint) {
                let [c, s] = joint.axis();
                let [on_a, on_b] = joint.anchors.map(|at| b2Transform { p: vector(at), q: b2Rot { c, s } });
                let base = |base| b2JointDef { bodyIdA: a, bodyIdB: b, localFrameA: on_a, localFrameB: on_b, ..base };
                let options = [joint.spring, joint.limits, joint.motor];
                let [spring, limits, motor] = options.map(Option::unwrap_or_default);
                // These definitions differ only in the names of three fields.
                macro_rules! actuated {
                    ($def:expr, $lower:ident, $upper:ident, $effort:ident) => {{
                        let mut def = $def;
                        def.base = base(def.base);
                        [def.enableSpring, def.enableLimit, def.enableMotor] = options.map(|option| option.is_some());
                        (def.hertz, def.dampingRatio) = spring;
                        (def.$lower, def.$upper) = limits;
                        (def.motorSpeed, def.$effort) = motor;
                        def
                    }};
                }
                // SAFETY: the definitions start from the defaults, and the jobs use only live ids.
                unsafe {
                    match joint.kind {
                        JointKind::Revolute => {
                            let def = $c::b2DefaultRevoluteJointDef();
                            let def = actuated!(def, lowerAngle, upperAngle, maxMotorTorque);
                            $c::b2CreateRevoluteJoint(self.world, &def)
                        }
                        JointKind::Wheel => {
                            let def = $c::b2DefaultWheelJointDef();
                            let def = actuated!(def, lowerTranslation, upperTranslation, maxMotorTorque);
                            $c::b2CreateWheelJoint(self.world, &def)
                        }
                        JointKind::Prismatic(_) => {
                            let def = $c::b2DefaultPrismaticJointDef();
                            let def = actuated!(def, lowerTranslation, upperTranslation, maxMotorForce);
                            $c::b2CreatePrismaticJoint(self.world, &def)
                        }
                        JointKind::Distance(length) => {
                            let def = actuated!($c::b2DefaultDistanceJointDef(), minLength, maxLength, maxMotorForce);
                            $c::b2CreateDistanceJoint(self.world, &b2DistanceJointDef { length, ..def })
                        }
                        JointKind::Weld => {
                            let mut def = $c::b2DefaultWeldJointDef();
                            (def.base, (def.angularHertz, def.angularDampingRatio)) = (base(def.base), spring);
                            $c::b2CreateWeldJoint(self.world, &def)
                        }
                        JointKind::Motor(force) => {
                            let mut def = $c::b2DefaultMotorJointDef();
                            (def.base, def.maxSpringForce) = (base(def.base), force);
                            (def.linearHertz, def.linearDampingRatio) = spring;
                            (def.angularVelocity, def.maxVelocityTorque) = motor;
                            $c::b2CreateMotorJoint(self.world, &def)
                        }
                    };
                }
            }

            fn step(&mut self) {
                // SAFETY: the world is alive.
                unsafe { $c::b2World_Step(self.world, DT, SUB_STEPS as i32) }
            }

            #[inline(always)]
            fn position(&mut self, id: b2BodyId) -> [f64; 2] {
                // SAFETY: the jobs use only live ids.
                let position = unsafe { $c::b2Body_GetPosition(id) };
                [position.x, position.y].map(f64::from)
            }

            #[inline(always)]
            fn push(&mut self, id: b2BodyId, force: [f32; 2]) {
                // SAFETY: the jobs use only live ids.
                unsafe { $c::b2Body_ApplyForceToCenter(id, vector(force), true) }
            }

            fn steer(&mut self, id: b2BodyId, velocity: [f32; 2]) {
                // SAFETY: the jobs use only live ids.
                unsafe { $c::b2Body_SetLinearVelocity(id, vector(velocity)) }
            }

            fn ray(&mut self, origin: [f64; 2], translation: [f32; 2]) -> Option<f32> {
                let (origin, translation) = (position(origin), vector(translation));
                // SAFETY: the world is alive.
                let result = unsafe { $c::b2World_CastRayClosest(self.world, origin, translation, self.filter) };
                result.hit.then_some(result.fraction)
            }

            fn cast_circle(&mut self, origin: [f64; 2], translation: [f32; 2]) -> Option<f32> {
                let (origin, way, circle) = (position(origin), vector(translation), proxy(&[[0.0; 2]], CAST_RADIUS));
                let mut closest: Option<f32> = None;
                let context = (&raw mut closest).cast();
                // SAFETY: the world is alive, and the callback gets the context that it expects.
                unsafe {
                    $c::b2World_CastShape(self.world, origin, &circle, way, self.filter, Some(keep_closest), context)
                };
                closest
            }

            fn overlap_box(&mut self, centre: [f64; 2]) -> usize {
                let (half, centre, mut count) = (HALF_QUERY_BOX, position(centre), 0_usize);
                let square = proxy(&[[-half, -half], [half, -half], [half, half], [-half, half]], 0.0);
                let context = (&raw mut count).cast();
                // SAFETY: the world is alive, and the callback gets the context that it expects.
                unsafe {
                    $c::b2World_OverlapShape(self.world, centre, &square, self.filter, Some(count_shape), context)
                };
                count
            }

            fn save(&mut self) {
                // SAFETY: the engine writes no more than the size that it is given.
                unsafe {
                    self.image.resize($c::b2World_Snapshot(self.world, std::ptr::null_mut(), 0) as usize, 0);
                    $c::b2World_Snapshot(self.world, self.image.as_mut_ptr(), self.image.len() as i32);
                }
            }

            fn restore(&mut self) {
                // SAFETY: the image is the engine's own.
                assert!(unsafe { $c::b2World_Restore(self.world, self.image.as_ptr(), self.image.len() as i32) });
            }

            fn report(&self) -> Report {
                // SAFETY: the world is alive.
                unsafe {
                    let events = $c::b2World_GetSensorEvents(self.world);
                    Report {
                        seconds: f64::from($c::b2World_GetProfile(self.world).step) / 1000.0,
                        contacts: $c::b2World_GetCounters(self.world).contactCount as usize,
                        sensor_events: (events.beginCount + events.endCount) as usize,
                    }
                }
            }
        }
    };
}

contestant!(Raw, box2d_sys);
contestant!(Plain, plain_engine);
