//! The safe crate, used as a game would use it.

use bench::{Body, DT, Engine, Hinge, Report, SUB_STEPS, Scene, Shape};
use box2d::{BodyDef, BodyId, BodyKind, Capsule, Circle, Filter, GravityField, Polygon, Position, QueryFilter};
use box2d::{RevoluteJointDef, Rotation, ShapeDef, Snapshot, Transform, World, WorldDef};

pub struct Safe {
    pub world: World,
    snapshot: Snapshot,
}

impl Engine for Safe {
    type Id = BodyId;

    fn new(scene: &Scene) -> Self {
        let def = WorldDef::new().gravity([0.0, -scene.gravity]).sleep(scene.sleep).workers(scene.workers);
        let mut world = World::new(&def.precise_velocities(scene.precise)).unwrap();
        if scene.field {
            world.add_gravity_field(GravityField::inverse_square(Position::new(-100.0, -100.0), 1.0)).unwrap();
        }
        Self { snapshot: world.snapshot(), world }
    }

    fn add(&mut self, body: &Body) -> BodyId {
        let def = BodyDef::new(if body.dynamic { BodyKind::Dynamic } else { BodyKind::Fixed })
            .position(Position::new(body.position[0], body.position[1]))
            .linear_velocity(body.velocity)
            .angular_velocity(body.spin)
            .sleep(!body.restless)
            .awake(body.awake);
        let world = &mut self.world;
        let id = world.create_body(&def).unwrap();
        let filter = Filter::new(1, if body.collides { u64::MAX } else { 0 });
        let def = ShapeDef::new().density(body.density).sensor(body.sensor).filter(filter);
        for &shape in &body.shapes {
            let created = match shape {
                Shape::Box([x, y], [0.0, 0.0]) => {
                    world.create_shape(id, &def, Polygon::from_half_extents(x, y).unwrap())
                }
                Shape::Box([x, y], centre) => {
                    let place = Transform::new(centre, Rotation::IDENTITY);
                    world.create_shape(id, &def, Polygon::from_half_extents(x, y).unwrap().transformed(place).unwrap())
                }
                Shape::Circle(radius) => world.create_shape(id, &def, Circle::new(radius).unwrap()),
                Shape::Capsule(x, radius) => {
                    world.create_shape(id, &def, Capsule::new([-x, 0.0], [x, 0.0], radius).unwrap())
                }
            };
            created.unwrap();
        }
        id
    }

    fn remove(&mut self, id: BodyId) {
        self.world.destroy_body(id).unwrap();
    }

    fn join(&mut self, a: BodyId, b: BodyId, hinge: &Hinge) {
        let mut def = RevoluteJointDef::new(a, b).local_anchor_a(hinge.anchors[0]).local_anchor_b(hinge.anchors[1]);
        if let Some((speed, torque)) = hinge.motor {
            def = def.motor(speed, torque);
        }
        self.world.create_joint(&def).unwrap();
    }

    fn step(&mut self) {
        self.world.step(DT, SUB_STEPS);
    }

    #[inline(always)]
    fn position(&mut self, id: BodyId) -> [f64; 2] {
        let Position { x, y } = self.world.body(id).unwrap().position();
        [x, y]
    }

    #[inline(always)]
    fn push(&mut self, id: BodyId, force: [f32; 2]) {
        self.world.body_mut(id).unwrap().apply_force(force);
    }

    fn ray(&mut self, [x, y]: [f64; 2], translation: [f32; 2]) -> Option<f32> {
        // The raw call sees sensors too.
        let filter = QueryFilter::new().sensors(true);
        self.world.cast_ray_closest(Position::new(x, y), translation, filter).map(|hit| hit.fraction)
    }

    fn save(&mut self) {
        self.world.snapshot_into(&mut self.snapshot);
    }

    fn restore(&mut self) {
        self.world.restore(&self.snapshot).unwrap();
    }

    fn report(&self) -> Report {
        let events = self.world.events();
        Report {
            seconds: f64::from(self.world.profile().step) / 1000.0,
            contacts: self.world.counters().contacts,
            sensor_events: events.sensor_begins().len() + events.sensor_ends().len(),
        }
    }
}
