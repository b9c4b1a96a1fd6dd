//! The benchmark's jobs on boxdd.

use bench::{Body, DT, Engine, HALF_QUERY_BOX, Joint, JointKind, SUB_STEPS, Scene, Shape};
use boxdd::{BodyBuilder, BodyId, BodyType, Filter, Foundation, Position, QueryFilter, ShapeDef};
use boxdd::{
    ChainDef, DistanceJointDef, MotorJointDef, PrismaticJointDef, RevoluteJointDef, WeldJointDef, WheelJointDef,
};
use boxdd::{ShapeProxy, ShapeQueryBuffer, Snapshot, Transform, WorkerCount, World, WorldBuilder, shapes};

struct Boxdd {
    foundation: &'static Foundation,
    world: World,
    snapshot: Option<Snapshot>,
    found: ShapeQueryBuffer,
}

fn position([x, y]: [f64; 2]) -> Position {
    Position::new(x as f32, y as f32)
}

impl Engine for Boxdd {
    type Id = BodyId;
    const CASTS_SHAPES: bool = false;

    fn new(scene: &Scene) -> Self {
        let foundation = Foundation::initialize_default().unwrap();
        let def = WorldBuilder::from(foundation.world_def())
            .gravity([0.0, -scene.gravity])
            .enable_sleep(scene.sleep)
            .worker_count(WorkerCount::new(scene.workers as _).unwrap());
        let world = foundation.create_world(def.build().unwrap()).unwrap();
        Self { foundation, world, snapshot: None, found: ShapeQueryBuffer::new() }
    }

    fn add(&mut self, body: &Body) -> BodyId {
        let def = BodyBuilder::from(self.foundation.body_def())
            .body_type(if body.dynamic { BodyType::Dynamic } else { BodyType::Static })
            .position(position(body.position))
            .linear_velocity(body.velocity)
            .angular_velocity(body.spin)
            .bullet(body.bullet)
            .awake(body.awake);
        let id = self.world.create_body(def.build().unwrap()).unwrap();
        let def = ShapeDef::builder()
            .density(body.density)
            .sensor(body.sensor)
            .enable_sensor_events(body.sensor || body.dynamic)
            .filter(Filter {
                mask_bits: if body.collides { u64::MAX } else { 0 },
                group_index: -i32::from(body.group),
                ..Filter::default()
            })
            .build()
            .unwrap();
        let mut owner = self.world.body(id).unwrap();
        for shape in &body.shapes {
            let created = match *shape {
                Shape::Box([x, y], centre) => {
                    let place = Transform::from_pos_angle(centre, 0.0).unwrap();
                    owner.create_polygon(&def, &shapes::offset_box_polygon(x, y, place).unwrap())
                }
                Shape::Circle(radius) => owner.create_circle(&def, &shapes::circle([0.0, 0.0], radius).unwrap()),
                Shape::Capsule([x, y], radius) => {
                    owner.create_capsule(&def, &shapes::capsule([-x, -y], [x, y], radius).unwrap())
                }
                Shape::Chain(ref points) => {
                    owner.create_chain(&ChainDef::builder().points(points.iter().copied()).build().unwrap()).unwrap();
                    continue;
                }
            };
            created.unwrap();
        }
        id
    }

    fn remove(&mut self, id: BodyId) {
        self.world.body(id).unwrap().destroy().unwrap();
    }

    fn join(&mut self, a: BodyId, b: BodyId, joint: &Joint) {
        let ([on_a, on_b], [cos, sin]) = (joint.anchors, joint.axis());
        let (world, angle) = (&mut self.world, sin.atan2(cos));
        let base = world.joint_base(a, b).unwrap().with_local_frame_components(on_a, angle, on_b, angle).unwrap();
        let [spring, limits, motor] = [joint.spring, joint.limits, joint.motor].map(Option::unwrap_or_default);
        // These definitions differ only in the names of three settings.
        macro_rules! actuated {
            ($def:ident, $lower:ident, $upper:ident, $effort:ident) => {{
                let def = $def::new(base).enable_spring(joint.spring.is_some()).hertz(spring.0).damping_ratio(spring.1);
                let def = def.enable_limit(joint.limits.is_some()).$lower(limits.0).$upper(limits.1);
                def.enable_motor(joint.motor.is_some()).motor_speed(motor.0).$effort(motor.1)
            }};
        }
        let created = match joint.kind {
            JointKind::Revolute => {
                world.create_revolute_joint(&actuated!(RevoluteJointDef, lower_angle, upper_angle, max_motor_torque))
            }
            JointKind::Wheel => {
                let def = actuated!(WheelJointDef, lower_translation, upper_translation, max_motor_torque);
                world.create_wheel_joint(&def)
            }
            JointKind::Prismatic(_) => {
                let def = actuated!(PrismaticJointDef, lower_translation, upper_translation, max_motor_force);
                world.create_prismatic_joint(&def)
            }
            JointKind::Distance(length) => {
                let def = actuated!(DistanceJointDef, min_length, max_length, max_motor_force);
                world.create_distance_joint(&def.length(length))
            }
            JointKind::Weld => world
                .create_weld_joint(&WeldJointDef::new(base).angular_hertz(spring.0).angular_damping_ratio(spring.1)),
            JointKind::Motor(force) => {
                let def = MotorJointDef::new(base).linear_hertz(spring.0).linear_damping_ratio(spring.1);
                let def = def.max_spring_force(force).angular_velocity(motor.0).max_velocity_torque(motor.1);
                world.create_motor_joint(&def)
            }
        };
        created.unwrap();
    }

    fn step(&mut self) {
        let _ = self.world.step(DT, SUB_STEPS as _).unwrap();
    }

    fn position(&mut self, id: BodyId) -> [f64; 2] {
        let position = self.world.body(id).unwrap().position().unwrap();
        [position.x.into(), position.y.into()]
    }

    fn push(&mut self, id: BodyId, force: [f32; 2]) {
        self.world.body(id).unwrap().apply_force_to_center(force, true).unwrap();
    }

    fn steer(&mut self, id: BodyId, velocity: [f32; 2]) {
        self.world.body(id).unwrap().set_linear_velocity(velocity).unwrap();
    }

    fn ray(&mut self, origin: [f64; 2], translation: [f32; 2]) -> Option<f32> {
        let hit = self.world.query().unwrap().cast_ray_closest(position(origin), translation, QueryFilter::default());
        hit.unwrap().map(|hit| hit.fraction)
    }

    fn cast_circle(&mut self, _: [f64; 2], _: [f32; 2]) -> Option<f32> {
        panic!("boxdd's shape cast gathers every hit");
    }

    fn overlap_box(&mut self, centre: [f64; 2]) -> usize {
        let half = HALF_QUERY_BOX;
        let square = ShapeProxy::new([[-half, -half], [half, -half], [half, half], [-half, half]], 0.0).unwrap();
        let query = self.world.query().unwrap();
        query.overlap_shape_into(position(centre), square, QueryFilter::default(), &mut self.found).unwrap();
        self.found.len()
    }

    fn save(&mut self) {
        self.snapshot = Some(self.world.snapshot().unwrap());
    }

    fn restore(&mut self) {
        let _ = self.world.restore(self.snapshot.as_ref().unwrap()).unwrap();
    }
}

fn main() {
    bench::run_job::<Boxdd>(&std::env::args().skip(2).collect::<Vec<_>>());
}
