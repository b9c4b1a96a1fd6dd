//! The safe crate, used as a game would use it.

use bench::{Body, CAST_RADIUS, DT, Engine, HALF_QUERY_BOX, Joint, JointKind, Report, SUB_STEPS, Scene, Shape};
use box2d::*;
use std::ops::ControlFlow;

pub struct Safe {
    pub world: World,
    snapshot: Option<Snapshot>,
    query_box: Polygon,
}

impl Engine for Safe {
    type Id = BodyId;

    fn new(scene: &Scene) -> Self {
        let def = WorldDef::new().gravity([0.0, -scene.gravity]).sleep(scene.sleep).workers(scene.workers);
        let def = def.upstream_step(bench::arguments()[0] == "upstream");
        let mut world = World::new(&def).unwrap();
        if scene.field {
            world.add_gravity_field(GravityField::inverse_square(Position::new(-100.0, -100.0), 1.0)).unwrap();
        }
        let query_box = Polygon::from_half_extents(HALF_QUERY_BOX, HALF_QUERY_BOX).unwrap();
        Self { snapshot: None, world, query_box }
    }

    fn add(&mut self, body: &Body) -> BodyId {
        let def = BodyDef::new(if body.dynamic { BodyKind::Dynamic } else { BodyKind::Fixed })
            .position(Position::new(body.position[0], body.position[1]))
            .linear_velocity(body.velocity)
            .angular_velocity(body.spin)
            .bullet(body.bullet)
            .sleep(!body.restless)
            .awake(body.awake);
        let world = &mut self.world;
        let id = world.create_body(&def).unwrap();
        let filter =
            Filter { category: 1, mask: if body.collides { u64::MAX } else { 0 }, group: -i32::from(body.group) };
        let def = ShapeDef::new().density(body.density).sensor(body.sensor).filter(filter);
        // Moving sensors see each other for every contestant, so they must on upstream's step too.
        let def = if body.sensor && body.dynamic { def.visible_to_sensors(true) } else { def };
        for shape in &body.shapes {
            let created = match *shape {
                Shape::Box([x, y], [0.0, 0.0]) => {
                    world.create_shape(id, &def, Polygon::from_half_extents(x, y).unwrap())
                }
                Shape::Box([x, y], centre) => {
                    let place = Transform::new(centre, Rotation::IDENTITY);
                    world.create_shape(id, &def, Polygon::from_half_extents(x, y).unwrap().transformed(place).unwrap())
                }
                Shape::Circle(radius) => world.create_shape(id, &def, Circle::new(radius).unwrap()),
                Shape::Capsule([x, y], radius) => {
                    world.create_shape(id, &def, Capsule::new([-x, -y], [x, y], radius).unwrap())
                }
                Shape::Chain(ref points) => {
                    let points: Vec<_> = points.iter().map(|&point| Vec2::from(point)).collect();
                    let [before, ref ground @ .., after] = points[..] else { panic!("too few points") };
                    world.create_chain(id, &ChainDef::open(ground).ghosts(before, after)).unwrap();
                    continue;
                }
            };
            created.unwrap();
        }
        id
    }

    fn remove(&mut self, id: BodyId) {
        self.world.destroy_body(id).unwrap();
    }

    fn join(&mut self, a: BodyId, b: BodyId, joint: &Joint) {
        let rotation = Rotation::from_direction(joint.axis()).unwrap();
        let [on_a, on_b] = joint.anchors.map(|at| Transform::new(at, rotation));
        let [spring, limits, motor] = [joint.spring, joint.limits, joint.motor].map(Option::unwrap_or_default);
        macro_rules! create {
            ($def:expr) => {
                _ = self.world.create_joint(&$def.local_frame_a(on_a).local_frame_b(on_b)).unwrap()
            };
        }
        macro_rules! actuated {
            ($def:expr) => {{
                let def = $def.spring(spring.0, spring.1).spring_enabled(joint.spring.is_some());
                let def = def.limits(limits.0, limits.1).limits_enabled(joint.limits.is_some());
                create!(def.motor(motor.0, motor.1).motor_enabled(joint.motor.is_some()))
            }};
        }
        match joint.kind {
            JointKind::Revolute => actuated!(RevoluteJointDef::new(a, b)),
            JointKind::Wheel => actuated!(WheelJointDef::new(a, b)),
            JointKind::Prismatic(_) => actuated!(PrismaticJointDef::new(a, b)),
            JointKind::Distance(length) => actuated!(DistanceJointDef::new(a, b).length(length)),
            JointKind::Weld => create!(WeldJointDef::new(a, b).angular_spring(spring.0, spring.1)),
            JointKind::Motor(force) => {
                let def = MotorJointDef::new(a, b).linear_spring(spring.0, spring.1).max_spring_force(force);
                create!(def.angular_motor(motor.0, motor.1))
            }
        }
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

    fn steer(&mut self, id: BodyId, velocity: [f32; 2]) {
        self.world.body_mut(id).unwrap().set_linear_velocity(velocity);
    }

    fn ray(&mut self, [x, y]: [f64; 2], translation: [f32; 2]) -> Option<f32> {
        // The raw call sees sensors too.
        let filter = QueryFilter::new().sensors(true);
        self.world.cast_ray_closest(Position::new(x, y), translation, filter).map(|hit| hit.fraction)
    }

    fn cast_circle(&mut self, [x, y]: [f64; 2], translation: [f32; 2]) -> Option<f32> {
        let (circle, filter) = (Circle::new(CAST_RADIUS).unwrap(), QueryFilter::new().sensors(true));
        self.world.cast_shape_closest(Position::new(x, y), circle, translation, filter).map(|hit| hit.fraction)
    }

    fn overlap_box(&mut self, [x, y]: [f64; 2]) -> usize {
        let mut count = 0;
        self.world.overlap_shape(Position::new(x, y), self.query_box, QueryFilter::new().sensors(true), |_| {
            count += 1;
            ControlFlow::Continue(())
        });
        count
    }

    fn save(&mut self) {
        match &mut self.snapshot {
            Some(snapshot) => self.world.snapshot_into(snapshot),
            None => self.snapshot = Some(self.world.snapshot()),
        }
    }

    fn restore(&mut self) {
        self.world.restore(self.snapshot.as_ref().expect("a snapshot")).unwrap();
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
