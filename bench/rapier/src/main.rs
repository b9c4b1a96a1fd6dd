//! The benchmark's jobs on rapier2d, at its default solver settings.

mod quiet;
mod walkers;

use bench::{Body, DT, Engine, Hinge, Scene, Shape};
use rapier2d::prelude::{ColliderBuilder, InteractionGroups, MotorModel, PhysicsWorld, QueryFilter, Ray};
use rapier2d::prelude::{RevoluteJointBuilder, RigidBodyBuilder, RigidBodyHandle, Vector};

/// Box2D's default.
const FRICTION: f32 = 0.6;

struct Rapier {
    world: PhysicsWorld,
    sleep: bool,
}

fn vector([x, y]: [f64; 2]) -> Vector {
    Vector::new(x as f32, y as f32)
}

impl Engine for Rapier {
    type Id = RigidBodyHandle;

    fn new(scene: &Scene) -> Self {
        let mut world = PhysicsWorld::new();
        world.gravity = Vector::new(0.0, -scene.gravity);
        world.integration_parameters.dt = DT;
        Self { world, sleep: scene.sleep }
    }

    fn add(&mut self, body: &Body) -> RigidBodyHandle {
        let builder = if body.dynamic { RigidBodyBuilder::dynamic() } else { RigidBodyBuilder::fixed() };
        let builder = builder.translation(vector(body.position)).linvel(body.velocity.into()).angvel(body.spin);
        let id = self.world.insert_body(builder.can_sleep(self.sleep && !body.restless).sleeping(!body.awake));
        let groups = if body.collides { InteractionGroups::all() } else { InteractionGroups::none() };
        for &shape in &body.shapes {
            let collider = match shape {
                Shape::Box([x, y], centre) => ColliderBuilder::cuboid(x, y).translation(centre.into()),
                Shape::Circle(radius) => ColliderBuilder::ball(radius),
                Shape::Capsule(x, radius) => ColliderBuilder::capsule_x(x, radius),
            };
            let collider = collider.density(body.density).friction(FRICTION).sensor(body.sensor);
            self.world.insert_collider(collider.collision_groups(groups), Some(id));
        }
        id
    }

    fn remove(&mut self, id: RigidBodyHandle) {
        self.world.remove_body(id);
    }

    fn join(&mut self, a: RigidBodyHandle, b: RigidBodyHandle, hinge: &Hinge) {
        let [on_a, on_b] = hinge.anchors;
        let mut joint = RevoluteJointBuilder::new().local_anchor1(on_a.into()).local_anchor2(on_b.into());
        if let Some((speed, torque)) = hinge.motor {
            joint = joint.motor_model(MotorModel::ForceBased).motor_velocity(speed, 1.0e10).motor_max_force(torque);
        }
        self.world.insert_impulse_joint(a, b, joint.contacts_enabled(false));
    }

    fn step(&mut self) {
        self.world.step();
    }

    fn position(&mut self, id: RigidBodyHandle) -> [f64; 2] {
        self.world.bodies[id].translation().to_array().map(f64::from)
    }

    fn push(&mut self, id: RigidBodyHandle, force: [f32; 2]) {
        self.world.bodies[id].add_force(force.into(), true);
    }

    fn ray(&mut self, origin: [f64; 2], translation: [f32; 2]) -> Option<f32> {
        let ray = Ray::new(vector(origin), translation.into());
        let hit = self.world.cast_ray_and_get_normal(&ray, 1.0, true, QueryFilter::default());
        hit.map(|(_, hit)| hit.time_of_impact)
    }
}

fn main() {
    let job: Vec<_> = std::env::args().skip(2).collect();
    match job[0].as_str() {
        "walk" => bench::walkers::run::<walkers::Rapier>(&job),
        "quiet" => quiet::run(),
        _ => bench::run_job::<Rapier>(&job),
    }
}
