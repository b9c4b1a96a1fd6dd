//! The benchmark's jobs on boxdd.

use bench::{Body, DT, Engine, Hinge, SUB_STEPS, Scene, Shape};
use boxdd::{BodyBuilder, BodyId, BodyType, Filter, Foundation, Position, QueryFilter, RevoluteJointDef, ShapeDef};
use boxdd::{Snapshot, Transform, WorkerCount, World, WorldBuilder, shapes};

struct Boxdd {
    foundation: &'static Foundation,
    world: World,
    snapshot: Option<Snapshot>,
}

fn position([x, y]: [f64; 2]) -> Position {
    Position::new(x as f32, y as f32)
}

impl Engine for Boxdd {
    type Id = BodyId;

    fn new(scene: &Scene) -> Self {
        let foundation = Foundation::initialize_default().unwrap();
        let def = WorldBuilder::from(foundation.world_def())
            .gravity([0.0, -scene.gravity])
            .enable_sleep(scene.sleep)
            .worker_count(WorkerCount::new(scene.workers as _).unwrap());
        Self { foundation, world: foundation.create_world(def.build().unwrap()).unwrap(), snapshot: None }
    }

    fn add(&mut self, body: &Body) -> BodyId {
        let def = BodyBuilder::from(self.foundation.body_def())
            .body_type(if body.dynamic { BodyType::Dynamic } else { BodyType::Static })
            .position(position(body.position))
            .linear_velocity(body.velocity)
            .angular_velocity(body.spin)
            .awake(body.awake);
        let id = self.world.create_body(def.build().unwrap()).unwrap();
        let def = ShapeDef::builder()
            .density(body.density)
            .sensor(body.sensor)
            .enable_sensor_events(body.sensor || body.dynamic)
            .filter(Filter { mask_bits: if body.collides { u64::MAX } else { 0 }, ..Filter::default() })
            .build()
            .unwrap();
        let mut owner = self.world.body(id).unwrap();
        for &shape in &body.shapes {
            let created = match shape {
                Shape::Box([x, y], centre) => {
                    let place = Transform::from_pos_angle(centre, 0.0).unwrap();
                    owner.create_polygon(&def, &shapes::offset_box_polygon(x, y, place).unwrap())
                }
                Shape::Circle(radius) => owner.create_circle(&def, &shapes::circle([0.0, 0.0], radius).unwrap()),
                Shape::Capsule(x, radius) => {
                    owner.create_capsule(&def, &shapes::capsule([-x, 0.0], [x, 0.0], radius).unwrap())
                }
            };
            created.unwrap();
        }
        id
    }

    fn remove(&mut self, id: BodyId) {
        self.world.body(id).unwrap().destroy().unwrap();
    }

    fn join(&mut self, a: BodyId, b: BodyId, hinge: &Hinge) {
        let [on_a, on_b] = hinge.anchors;
        let base = self.world.joint_base(a, b).unwrap().with_local_frame_components(on_a, 0.0, on_b, 0.0).unwrap();
        let mut def = RevoluteJointDef::new(base);
        if let Some((speed, torque)) = hinge.motor {
            def = def.enable_motor(true).motor_speed(speed).max_motor_torque(torque);
        }
        self.world.create_revolute_joint(&def).unwrap();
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

    fn ray(&mut self, origin: [f64; 2], translation: [f32; 2]) -> Option<f32> {
        let hit = self.world.query().unwrap().cast_ray_closest(position(origin), translation, QueryFilter::default());
        hit.unwrap().map(|hit| hit.fraction)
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
