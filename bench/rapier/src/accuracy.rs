//! The cases of accuracy.

use bench::DT;
use bench::accuracy::{Lab, Motion, Outline, Piece};
use rapier2d::prelude::{ActiveEvents, ChannelEventCollector, ColliderBuilder, PhysicsWorld};
use rapier2d::prelude::{RigidBodyBuilder, RigidBodyHandle, Vector};
use std::sync::mpsc::channel;

pub struct Rapier(PhysicsWorld);

impl Lab for Rapier {
    type Id = RigidBodyHandle;

    fn new(gravity: f32) -> Self {
        let mut world = PhysicsWorld::new();
        world.gravity = Vector::new(0.0, -gravity);
        world.integration_parameters.dt = DT;
        Self(world)
    }

    fn add(&mut self, piece: Piece) -> RigidBodyHandle {
        let body = match piece.motion {
            Motion::Fixed => RigidBodyBuilder::fixed(),
            Motion::Kinematic => RigidBodyBuilder::kinematic_velocity_based(),
            Motion::Dynamic => RigidBodyBuilder::dynamic(),
        };
        let body = body.translation(piece.position.into()).linvel(piece.velocity.into()).ccd_enabled(piece.bullet);
        let collider = match piece.outline {
            Outline::Ball(radius) => ColliderBuilder::ball(radius),
            Outline::Box(x, y) => ColliderBuilder::cuboid(x, y),
        };
        let collider = collider.restitution(piece.restitution).friction(piece.friction);
        let body = if piece.locked { body.lock_rotations() } else { body };
        self.0.insert(body, collider.active_events(ActiveEvents::COLLISION_EVENTS)).0
    }

    fn step(&mut self) -> bool {
        let (sender, events) = channel();
        self.0.step_with_events(&(), &ChannelEventCollector::new(sender, channel().0, channel().0));
        events.try_iter().any(|event| event.started())
    }

    fn position(&self, id: RigidBodyHandle) -> [f32; 2] {
        self.0.bodies[id].translation().to_array()
    }

    fn velocity(&self, id: RigidBodyHandle) -> [f32; 2] {
        self.0.bodies[id].linvel().to_array()
    }
}
