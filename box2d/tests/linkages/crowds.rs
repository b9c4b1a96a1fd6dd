//! Chains that run into each other.

use crate::support::*;
use box2d::*;

fn kinetic_energy(world: &World) -> f32 {
    let of = |it: Body<&World>| {
        it.mass() * it.linear_velocity().length_squared() + it.inertia() * it.angular_velocity().powi(2)
    };
    0.5 * world.bodies().map(of).sum::<f32>()
}

/// The most energy that a grid of chains of four links ever has, as a part of that with which they are thrown.
fn most_energy(seed: u64, [columns, rows]: [i32; 2], speed: f32, link: Geometry) -> f32 {
    let (mut world, rng) = (space(), &mut fastrand::Rng::with_seed(seed));
    let mut last = None;
    for index in 0..4 * columns * rows {
        let place = at(0.55 * f64::from(index % (4 * columns)), 0.55 * f64::from(index / (4 * columns)));
        let body = BodyDef::dynamic().position(place).linear_velocity([0; 2].map(|_| speed * (2.0 * rng.f32() - 1.0)));
        let shape = ShapeDef::new().filter(Filter { category: 1, mask: 1, group: -1 - index / 4 });
        let body = world.add_with(body, shape, link).0;
        if let Some(before) = last.replace(body).filter(|_| index % 4 > 0) {
            world.create_joint(&RevoluteJointDef::new(before, body).anchor(place + [-0.27, 0.0])).unwrap();
        }
    }
    let start = kinetic_energy(&world);
    let step = |_| {
        world.run(1);
        kinetic_energy(&world) / start
    };
    (0..40).map(step).fold(0.0, f32::max)
}

#[test]
fn chains_that_are_thrown_among_each_other_gain_no_energy() {
    let seeds = std::env::var("SEEDS").map_or(6, |seeds| seeds.parse().unwrap());
    let mut faults = Vec::new();
    for link in [disc(0.15).into(), Capsule::new([-0.18, 0.0], [0.18, 0.0], 0.08).unwrap().into()] {
        for (grid, speed) in [([1, 4], 30.0), ([4, 12], 10.0), ([4, 12], 30.0)] {
            let gains = (0..seeds).map(|seed| (seed, most_energy(seed, grid, speed, link)));
            faults.extend(gains.filter(|&(_, most)| most > 1.0).map(|it| (grid, speed, it)));
        }
    }
    assert!(faults.is_empty(), "{} faults: {faults:.1?}", faults.len());
}
