use rapier2d::prelude::{ColliderBuilder, PhysicsWorld, SoftBodyBuilder, Vector};

pub struct Rapier(PhysicsWorld);

impl bench::soft::Blobs for Rapier {
    fn new(boxes: &[[[f32; 2]; 2]], outlines: &[Vec<[f32; 2]>], is_jelly: bool) -> Self {
        let mut world = PhysicsWorld::new();
        world.gravity = Vector::new(0.0, -10.0);
        world.integration_parameters.dt = bench::DT;
        for &[centre, [width, height]] in boxes {
            world.insert_collider(
                ColliderBuilder::cuboid(width, height).translation(centre.into()).friction(super::FRICTION),
                None,
            );
        }
        for outline in outlines {
            let body = SoftBodyBuilder::polygon(outline.iter().copied().map(Vector::from).collect());
            world.insert_soft_body(body.mass(0.785).particle_radius(0.01).shape_matching(is_jelly).can_sleep(false));
        }
        Self(world)
    }

    fn step(&mut self) {
        self.0.step();
    }

    fn outlines(&self) -> Vec<Vec<[f32; 2]>> {
        self.0
            .soft_bodies()
            .map(|(_, body)| body.particle_positions().map(|point| point.to_array()).collect())
            .collect()
    }
}
