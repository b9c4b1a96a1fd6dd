//! The benchmark's jobs on rapier2d, at its default solver settings.

mod accuracy;
mod events;
mod joints;
mod quiet;
mod soft;
mod walkers;

use bench::{Body, CAST_RADIUS, DT, Engine, HALF_QUERY_BOX, Joint, Report, Scene, Shape};
use events::SensorEvents;
use rapier2d::parry::query::ShapeCastOptions;
use rapier2d::prelude::{ActiveEvents, Ball, Cuboid, Pose, RigidBodyBuilder, RigidBodyHandle, Vector};
use rapier2d::prelude::{ColliderBuilder, Group, InteractionGroups, PhysicsWorld, QueryFilter, Ray};

/// Box2D's default.
const FRICTION: f32 = 0.6;

struct Rapier {
    world: PhysicsWorld,
    sleep: bool,
    multibody: bool,
    events: SensorEvents,
}

/// Whether to use rapier's joints in reduced coordinates, which cannot close a loop.
fn is_multibody() -> bool {
    bench::arguments()[0] == "rapier2d multibody"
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
        Self { world, sleep: scene.sleep, multibody: is_multibody(), events: SensorEvents::default() }
    }

    fn add(&mut self, body: &Body) -> RigidBodyHandle {
        let builder = if body.dynamic { RigidBodyBuilder::dynamic() } else { RigidBodyBuilder::fixed() };
        let builder = builder.translation(vector(body.position)).linvel(body.velocity.into()).angvel(body.spin);
        let builder = builder.ccd_enabled(body.bullet);
        let id = self.world.insert_body(builder.can_sleep(self.sleep && !body.restless).sleeping(!body.awake));
        let groups = match (body.collides, body.group) {
            (false, _) => InteractionGroups::none(),
            (true, 0) => InteractionGroups::all(),
            (true, group) => {
                let own = Group::from_bits_retain(1 << (group - 1));
                InteractionGroups::all().with_memberships(own).with_filter(!own)
            }
        };
        for shape in &body.shapes {
            let collider = match *shape {
                Shape::Box([x, y], centre) => ColliderBuilder::cuboid(x, y).translation(centre.into()),
                Shape::Circle(radius) => ColliderBuilder::ball(radius),
                Shape::Capsule(end, radius) => {
                    ColliderBuilder::capsule_from_endpoints(-Vector::from(end), end.into(), radius)
                }
                Shape::Chain(ref points) => {
                    let ground = points[1..points.len() - 1].iter().map(|&point| point.into());
                    ColliderBuilder::oriented_polyline(ground.collect(), None)
                }
            };
            let collider = collider.density(body.density).friction(FRICTION).sensor(body.sensor);
            let events = if body.sensor { ActiveEvents::COLLISION_EVENTS } else { ActiveEvents::empty() };
            self.world.insert_collider(collider.collision_groups(groups).active_events(events), Some(id));
        }
        id
    }

    fn remove(&mut self, id: RigidBodyHandle) {
        self.world.remove_body(id);
    }

    fn join(&mut self, a: RigidBodyHandle, b: RigidBodyHandle, joint: &Joint) {
        if self.multibody {
            self.world.insert_multibody_joint(a, b, joints::nearest(joint)).expect("no loop");
        } else {
            self.world.insert_impulse_joint(a, b, joints::nearest(joint));
        }
    }

    fn step(&mut self) {
        self.events = SensorEvents::default();
        self.world.step_with_events(&(), &self.events);
    }

    fn position(&mut self, id: RigidBodyHandle) -> [f64; 2] {
        self.world.bodies[id].translation().to_array().map(f64::from)
    }

    fn push(&mut self, id: RigidBodyHandle, force: [f32; 2]) {
        self.world.bodies[id].add_force(force.into(), true);
    }

    fn steer(&mut self, id: RigidBodyHandle, velocity: [f32; 2]) {
        self.world.bodies[id].set_linvel(velocity.into(), true);
    }

    fn ray(&mut self, origin: [f64; 2], translation: [f32; 2]) -> Option<f32> {
        let ray = Ray::new(vector(origin), translation.into());
        let hit = self.world.cast_ray_and_get_normal(&ray, 1.0, true, QueryFilter::default());
        hit.map(|(_, hit)| hit.time_of_impact)
    }

    fn cast_circle(&mut self, origin: [f64; 2], translation: [f32; 2]) -> Option<f32> {
        let (start, circle) = (Pose::from_translation(vector(origin)), Ball::new(CAST_RADIUS));
        let options = ShapeCastOptions::with_max_time_of_impact(1.0);
        let hit = self.world.cast_shape(&start, translation.into(), &circle, options, QueryFilter::default());
        hit.map(|(_, hit)| hit.time_of_impact)
    }

    fn overlap_box(&mut self, centre: [f64; 2]) -> usize {
        let square = Cuboid::new(Vector::splat(HALF_QUERY_BOX));
        self.world.intersect_shape(Pose::from_translation(vector(centre)), &square, QueryFilter::default()).count()
    }

    fn report(&self) -> Report {
        Report { sensor_events: self.events.count(), ..Report::default() }
    }
}

fn main() {
    let job = bench::arguments().split_off(1);
    match job[0].as_str() {
        "accuracy" => bench::accuracy::run::<accuracy::Rapier>(),
        "linkages" => bench::linkages::run::<Rapier>(!is_multibody()),
        "walk" => bench::walkers::run::<walkers::Rapier>(&job),
        "soft" => bench::soft::run::<soft::Rapier>(&job),
        "quiet" => quiet::run(),
        _ => bench::run_job::<Rapier>(&job),
    }
}
