//! Random impacts against closed forms.

use crate::*;

fn between(random: &mut fastrand::Rng, low: f32, high: f32) -> f32 {
    low * (high / low).powf(random.f32())
}

#[test]
fn two_balls_keep_their_momentum_and_part_as_the_textbook_says() {
    for (seed, mut random) in seeds(1000) {
        let random = &mut random;
        let (rate, restitution) = (random.u32(30..=240), [0.0, 1.0, random.f32(), random.f32()][random.usize(..4)]);
        let radii = [(); 2].map(|()| between(random, 0.02, 2.0));
        let speed = between(random, 0.3, 200.0);
        let heading = Rotation::from_radians(6.3 * random.f32());
        let normal = (heading * Rotation::from_radians(2.4 * random.f32() - 1.2)).x_axis();
        let common = Vec2::new(random.f32() - 0.5, random.f32() - 0.5) * speed;
        let velocities = [common + heading.x_axis() * speed, common];

        // They touch at the origin at this time.
        let time = (2.0 + 3.0 * random.f32()) / rate as f32;
        let mut world = space();
        let balls = [0, 1].map(|i| {
            let place = Position::ORIGIN + normal * [-radii[0], radii[1]][i] + velocities[i] * -time;
            let shape = slippery(restitution).density(between(random, 0.3, 3.0));
            world.add_with(BodyDef::dynamic().position(place).linear_velocity(velocities[i]), shape, disc(radii[i])).0
        });
        let masses = balls.map(|ball| world.body(ball).unwrap().mass());
        (0..10).for_each(|_| world.step(1.0 / rate as f32, 4));

        let impulse = (1.0 + restitution) * speed * heading.x_axis().dot(normal) / (1.0 / masses[0] + 1.0 / masses[1]);
        let after = balls.map(|ball| velocity(&world, ball));
        for (i, sign) in [-1.0, 1.0].into_iter().enumerate() {
            let right = velocities[i] + normal * (sign * impulse / masses[i]);
            let tolerance = if restitution > 0.0 { 0.005 } else { 0.05 };
            assert!((after[i] - right).length() < tolerance * speed, "seed {seed}: {:?}, not {right:?}", after[i]);
            let place = Position::ORIGIN + normal * (sign * radii[i]) + right * (10.0 / rate as f32 - time);
            assert!(
                world.place(balls[i]).distance(place) < f64::from(0.002 + 10.0 * tolerance * speed / rate as f32),
                "seed {seed}"
            );
        }
        let gained = (after[0] - velocities[0]) * masses[0] + (after[1] - velocities[1]) * masses[1];
        assert!(gained.length() < 1e-5 * speed * (masses[0] + masses[1]), "seed {seed}");
    }
}

#[test]
fn a_closed_box_of_elastic_bodies_keeps_them_and_their_energy() {
    for (seed, mut random) in seeds(8) {
        let gravity = if seed % 4 == 3 { 10.0 } else { 0.0 };
        let mut world = World::new(&WorldDef::new().gravity([0.0, -gravity])).unwrap();
        for (x, y, wall) in
            [(0.0, -0.1, (5.2, 0.1)), (0.0, 10.1, (5.2, 0.1)), (-5.1, 5.0, (0.1, 5.2)), (5.1, 5.0, (0.1, 5.2))]
        {
            world.add_with(fixed(x, y), slippery(1.0), plank(wall.0, wall.1));
        }
        let speed = between(&mut random, 5.0, 60.0);
        for i in 0..25 {
            let size = between(&mut random, 0.1, 0.5);
            let capsule = Capsule::new([-size / 2.0, 0.0], [size / 2.0, 0.0], size / 2.0).unwrap();
            let outline = [Geometry::from(disc(size)), square(size).into(), capsule.into()]
                [if seed % 2 == 0 { 0 } else { i % 3 }];
            let place = dynamic(1.8 * (i % 5) as f64 - 3.6, 1.4 + 1.8 * (i / 5) as f64);
            world.add_with(
                place.linear_velocity(Vec2::new(random.f32() - 0.5, random.f32() - 0.5) * speed),
                slippery(1.0),
                outline,
            );
        }
        let (first, rate) = (energy(&world, gravity.into()), [60, 60, 30, 144, 60][seed as usize % 5]);
        run_for(&mut world, 60.0, rate);
        let share = energy(&world, gravity.into()) / first;
        assert!((share - 1.0).abs() < 0.02, "seed {seed}: {share}");
        let is_inside = |body: Body<&World>| body.position().x.abs() < 5.0 && (body.position().y - 5.0).abs() < 5.0;
        assert_eq!(world.bodies().filter(|&body| is_inside(body)).count(), 25, "seed {seed}");
    }
}
