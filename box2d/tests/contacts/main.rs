//! Shapes affect each other only where they meet, and then at the true time, point and normal.

#[path = "../support/mod.rs"]
mod support;

mod bounces;
mod hits;
mod locks;
mod misses;
mod overlaps;
mod surfaces;
mod textbook;
mod tunnels;

use box2d::*;
use support::*;

const RATES: [u32; 4] = [30, 60, 144, 240];

fn slippery(restitution: f32) -> ShapeDef {
    ShapeDef::new().restitution(restitution).friction(0.0)
}

/// In joules, with the height counted in a gravity of `gravity`.
fn energy(world: &World, gravity: f64) -> f64 {
    let of = |body: Body<&World>| {
        let motion =
            body.mass() * body.linear_velocity().length_squared() + body.inertia() * body.angular_velocity().powi(2);
        0.5 * f64::from(motion) + f64::from(body.mass()) * gravity * body.center_of_mass().y
    };
    world.bodies().map(of).sum()
}

fn seeds(default: u64) -> impl Iterator<Item = (u64, fastrand::Rng)> {
    let count = std::env::var("SEEDS").map_or(default, |seeds| seeds.parse().unwrap());
    (0..count).map(|seed| (seed, fastrand::Rng::with_seed(seed)))
}
