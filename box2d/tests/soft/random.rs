//! No stiffness and no blow makes one explode, stay inside out or pass through the ground, and all come to rest.

use crate::*;

fn between(rng: &mut fastrand::Rng, low: f32, high: f32) -> f32 {
    low * (high / low).powf(rng.f32())
}

fn energy(world: &World) -> f32 {
    let of =
        |it: Body<&World>| it.mass() * (0.5 * it.linear_velocity().length_squared() + 10.0 * it.position().y as f32);
    world.bodies().map(of).sum()
}

fn check(seed: u64) -> std::result::Result<(), String> {
    let rng = &mut fastrand::Rng::with_seed(seed);
    let (mut world, rate, size) = (earth(), RATES[rng.usize(..3)], between(rng, 0.2, 2.0));
    let room = [[-6.0, 0.0], [-6.0, 12.0], [6.0, 12.0], [6.0, 0.0]].map(Vec2::from);
    let level = world.create_body(&BodyDef::fixed()).unwrap();
    match rng.bool() {
        true => _ = world.create_chain(level, &ChainDef::closed(&room)).unwrap(),
        false => {
            _ = [(0.0, -6.0), (0.0, 18.0), (-12.0, 6.0), (12.0, 6.0)].map(|(x, y)| world.add(fixed(x, y), square(6.0)))
        }
    }
    let (kind, count) = (rng.usize(..5) / 2, rng.usize(5..40));
    let bumpy: Vec<_> = circle(size, count).into_iter().map(|point| point * (1.0 - 0.5 * rng.f32())).collect();
    let def = match kind {
        0 => SoftBodyDef::balloon(&circle(size, count)).hertz(between(rng, 3.0, 3000.0)),
        1 => SoftBodyDef::jelly(&bumpy).hertz(between(rng, 3.0, 3000.0)),
        _ => SoftBodyDef::rope(&circle(size, count)).hertz(between(rng, 10.0, 3000.0)),
    };
    let (speed, way) = (between(rng, 1.0, 200.0), Rotation::from_radians(TAU * rng.f32()).x_axis());
    let def = def.density(between(rng, 0.01, 100.0)).position(at(0.0, 5.0)).linear_velocity(way * speed);
    let body = soft(&mut world, def);
    let (before, start) = (area(&body.outline(&world).unwrap()), energy(&world));
    let what = format!("seed {seed}: kind {kind}, {count} points, {size} m, {speed} m/s, {rate} Hz");
    for tick in 0..90 * rate {
        world.step(1.0 / rate as f32, 4);
        let is_in = |it: &Position| it.x.abs() < 6.0 && it.y > 0.0 && it.y < 12.0;
        let outline = body.outline(&world).unwrap();
        if energy(&world) > 1.1 * start {
            return Err(format!("{what}: {} times the energy at tick {tick}", energy(&world) / start));
        }
        if is_asleep(&world) {
            let is_sound = outline.iter().all(is_in) && (kind == 2 || area(&outline) > 0.6 * before);
            return if is_sound {
                Ok(())
            } else {
                Err(format!(
                    "{what}: it sleeps with {} of its area, {:?}",
                    area(&outline) / before,
                    heights(&world, body)
                ))
            };
        }
    }
    Err(format!("{what}: it is awake at {:?}, with {:?}", heights(&world, body), momentum(&world) * (50.0 / start)))
}

#[test]
fn whatever_is_thrown_into_a_room_comes_to_rest_in_it() {
    let seeds = std::env::var("SEEDS").map_or(30, |seeds| seeds.parse().unwrap());
    // These once rocked for ever, or flew apart.
    let known = [536, 950, 1196, 1310, 2070, 2533, 4471, 5979];
    let faults: Vec<_> = (0..seeds).chain(known).filter_map(|seed| check(seed).err()).collect();
    assert!(faults.is_empty(), "{faults:#?}");
}
