//! The cases of accuracy, in the default step or in upstream's.

use bench::accuracy::{Lab, Motion, Outline, Piece};
use bench::{DT, SUB_STEPS};
use box2d::*;

pub struct Ours(World);

impl Lab for Ours {
    type Id = BodyId;

    fn new(gravity: f32) -> Self {
        let def = WorldDef::new().gravity([0.0, -gravity]).upstream_step(bench::arguments()[0] == "upstream");
        Self(World::new(&def).unwrap())
    }

    fn add(&mut self, piece: Piece) -> BodyId {
        let body = match piece.motion {
            Motion::Fixed => BodyDef::fixed(),
            Motion::Kinematic => BodyDef::kinematic(),
            Motion::Dynamic => BodyDef::dynamic(),
        };
        let locks = if piece.locked { MotionLocks::ROTATION } else { MotionLocks::default() };
        let body = body.position(Position::ORIGIN + piece.position).linear_velocity(piece.velocity);
        let shape = ShapeDef::new().restitution(piece.restitution).friction(piece.friction).contact_events(true);
        let geometry: Geometry = match piece.outline {
            Outline::Ball(radius) => Circle::new(radius).unwrap().into(),
            Outline::Box(x, y) => Polygon::from_half_extents(x, y).unwrap().into(),
        };
        self.0.spawn(&body.motion_locks(locks).bullet(piece.bullet), &shape, geometry).unwrap()
    }

    fn step(&mut self) -> bool {
        self.0.step(DT, SUB_STEPS);
        !self.0.events().contact_begins().is_empty()
    }

    fn position(&self, id: BodyId) -> [f32; 2] {
        (self.0.body(id).unwrap().position() - Position::ORIGIN).into()
    }

    fn velocity(&self, id: BodyId) -> [f32; 2] {
        self.0.body(id).unwrap().linear_velocity().into()
    }
}
