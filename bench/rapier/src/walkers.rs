//! The characters' job on rapier's `KinematicCharacterController`, with the same abilities as ours.

use bench::walkers::{HALF_TILE, Walkers};
use rapier2d::control::{CharacterAutostep, CharacterLength::Absolute, KinematicCharacterController};
use rapier2d::prelude::{
    Capsule, ColliderBuilder, PhysicsWorld, QueryFilter, Ray, RigidBodyBuilder, RigidBodyHandle, Vector,
};

pub struct Rapier {
    world: PhysicsWorld,
    people: Vec<RigidBodyHandle>,
    controller: KinematicCharacterController,
}

impl Walkers for Rapier {
    fn new(tiles: &[[f32; 2]], feet: &[[f32; 2]]) -> Self {
        let mut world = PhysicsWorld::new();
        for &center in tiles {
            world.insert_collider(ColliderBuilder::cuboid(HALF_TILE, HALF_TILE).translation(center.into()), None);
        }
        let add = |&[x, y]: &[f32; 2]| {
            let id =
                world.insert_body(RigidBodyBuilder::kinematic_position_based().translation(Vector::new(x, y + 0.9)));
            world.insert_collider(ColliderBuilder::capsule_y(0.6, 0.3), Some(id));
            id
        };
        let people = feet.iter().map(add).collect();
        let step =
            CharacterAutostep { max_height: Absolute(0.3), min_width: Absolute(0.1), include_dynamic_bodies: false };
        let controller = KinematicCharacterController {
            offset: Absolute(0.01),
            autostep: Some(step),
            snap_to_ground: Some(Absolute(0.3)),
            ..Default::default()
        };
        Self { world, people, controller }
    }

    fn walk(&mut self, index: usize, velocity: [f32; 2]) -> bool {
        let (id, motion) = (self.people[index], Vector::from(velocity) * bench::DT);
        let pose = *self.world.bodies[id].position();
        let queries = self.world.query_pipeline_with_filter(QueryFilter::new().exclude_rigid_body(id));
        let moved = self.controller.move_shape(bench::DT, &queries, &Capsule::new_y(0.6, 0.3), &pose, motion, drop);
        self.world.bodies[id].set_next_kinematic_translation(pose.translation + moved.translation);
        moved.grounded
    }

    fn sees(&self, index: usize, translation: [f32; 2]) -> bool {
        let id = self.people[index];
        let ray = Ray::new(self.world.bodies[id].translation(), translation.into());
        self.world.cast_ray_and_get_normal(&ray, 1.0, true, QueryFilter::new().exclude_rigid_body(id)).is_some()
    }

    fn step(&mut self) {
        self.world.step();
    }

    fn x(&self, index: usize) -> f32 {
        self.world.bodies[self.people[index]].translation().x
    }
}
