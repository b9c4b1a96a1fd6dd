//! Nothing gets through a skin, however fast it comes.

use crate::*;

fn between(rng: &mut fastrand::Rng, low: f32, high: f32) -> f32 {
    low * (high / low).powf(rng.f32())
}

fn holds(outline: &[Position], point: Position) -> bool {
    let sides = outline.iter().zip(outline.iter().cycle().skip(1));
    let crosses = |(a, b): &(&Position, &Position)| {
        (a.y > point.y) != (b.y > point.y) && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x)
    };
    sides.filter(crosses).count() % 2 == 1
}

/// A round balloon or jelly of 1 kg/m², and its radius.
fn target(rng: &mut fastrand::Rng) -> (SoftBodyDef, f32) {
    let radius = between(rng, 0.3, 1.5);
    let outline = circle(radius, rng.usize(8..48));
    (if rng.bool() { SoftBodyDef::balloon(&outline) } else { SoftBodyDef::jelly(&outline) }, radius)
}

fn center(world: &World, body: SoftBody) -> Position {
    world.place(body.core(world).unwrap().unwrap())
}

fn each_seed(check: impl Fn(&mut fastrand::Rng) -> std::result::Result<(), String>) {
    let seeds = std::env::var("SEEDS").map_or(40, |seeds| seeds.parse().unwrap());
    let fault = |seed| check(&mut fastrand::Rng::with_seed(seed)).err().map(|what| format!("seed {seed}: {what}"));
    let faults: Vec<_> = (0..seeds).filter_map(fault).collect();
    assert!(faults.is_empty(), "{} faults: {:#?}", faults.len(), &faults[..faults.len().min(12)]);
}

#[test]
fn no_shot_gets_into_a_balloon_or_a_jelly() {
    each_seed(|rng| {
        let (mut world, rate, (def, radius)) = (space(), RATES[rng.usize(..3)], target(rng));
        let body = soft(&mut world, def);
        let (speed, mass, size) = (between(rng, 5.0, 400.0), between(rng, 0.005, 20.0), between(rng, 0.02, 0.2));
        let start = at(-3.0 - 3.0 * rng.f64(), f64::from(radius * 0.6 * (rng.f32() - 0.5)));
        let def = BodyDef::dynamic().position(start).linear_velocity([speed, 0.0]).bullet(rng.bool());
        let shot = if rng.bool() {
            load(&mut world, def, disc(size), mass)
        } else {
            load(&mut world, def, square(size), mass)
        };
        let shape = world.body(shot).unwrap().shapes()[0];
        world.shape_mut(shape).unwrap().set_restitution(if rng.bool() { 0.0 } else { rng.f32() });
        let what = format!(
            "{mass} kg of {size} m at {speed} m/s, against {radius} m of {} points at {rate} Hz",
            body.outline(&world).unwrap().len()
        );
        for tick in 0..2 * rate {
            world.step(1.0 / rate as f32, 4);
            if holds(&body.outline(&world).unwrap(), world.place(shot)) {
                return Err(format!("{what} is inside at tick {tick}"));
            }
        }
        // A blow this near the middle gives it most of what sticking together would.
        let own = PI * radius * radius;
        let gained = (momentum(&world).x - mass * world.body(shot).unwrap().linear_velocity().x) / own;
        if gained < 0.5 * speed * mass / (mass + own) || (momentum(&world).x / (mass * speed) - 1.0).abs() > 0.01 {
            return Err(format!(
                "{what} gives it {gained} m/s, and {} of the momentum is left",
                momentum(&world).x / (mass * speed)
            ));
        }
        Ok(())
    });
}

#[test]
fn two_that_meet_fast_stay_outside_each_other() {
    each_seed(|rng| {
        let (mut world, rate, speed) = (space(), RATES[rng.usize(..3)], between(rng, 3.0, 70.0));
        let mut radii = Vec::new();
        let [left, right] = [-1.0, 1.0].map(|side| {
            let (def, radius) = target(rng);
            radii.push(radius);
            let place = at(side * (3.0 + 2.0 * rng.f64()), f64::from(radius * 0.3 * (rng.f32() - 0.5)));
            soft(&mut world, def.position(place).linear_velocity([-side as f32 * speed, 0.0]))
        });
        let what = format!("{radii:?} m at {speed} m/s each and {rate} Hz");
        for tick in 0..2 * rate {
            world.step(1.0 / rate as f32, 4);
            for (one, other) in [(left, right), (right, left)] {
                let outline = one.outline(&world).unwrap();
                let depth = |point: Position| {
                    outline
                        .iter()
                        .zip(outline.iter().cycle().skip(1))
                        .map(|(&a, &b)| {
                            let along = ((point - a).dot(b - a) / (b - a).length_squared()).clamp(0.0, 1.0);
                            (point - a - (b - a) * along).length()
                        })
                        .fold(f32::MAX, f32::min)
                };
                let deepest = other
                    .outline(&world)
                    .unwrap()
                    .into_iter()
                    .filter(|&it| holds(&outline, it))
                    .map(depth)
                    .fold(0.0, f32::max);
                if deepest > 0.2 * radii[0].min(radii[1]) {
                    return Err(format!("{what}: one is {deepest} m inside at tick {tick}"));
                }
            }
        }
        let apart = center(&world, right) - center(&world, left);
        if apart.x < -apart.y.abs() { Err(format!("{what}: they have passed, to {apart:?}")) } else { Ok(()) }
    });
}

#[test]
fn no_shot_passes_through_a_rope_that_is_held_at_both_ends() {
    each_seed(|rng| {
        let (mut world, rate) = (space(), RATES[rng.usize(..3)]);
        let (level, spacing) = (world.create_body(&BodyDef::fixed()).unwrap(), between(rng, 0.1, 0.5));
        let rope = soft(&mut world, SoftBodyDef::rope(&line([0.0, -2.0], [0.0, 2.0])).spacing(spacing));
        for end in [0, rope.outline(&world).unwrap().len() - 1] {
            rope.pin(&mut world, end, level).unwrap();
        }
        let (speed, mass, size) = (between(rng, 5.0, 40.0), between(rng, 0.005, 1.0), between(rng, 0.02, 0.2));
        let def =
            BodyDef::dynamic().position(at(-3.0 - 3.0 * rng.f64(), rng.f64() - 0.5)).linear_velocity([speed, 0.0]);
        let shot = load(&mut world, def, disc(size), mass);
        for tick in 0..rate {
            let before = world.place(shot);
            world.step(1.0 / rate as f32, 4);
            // It may slide off round an end.
            if before.y.abs().max(world.place(shot).y.abs()) > 1.8 {
                break;
            }
            let mut behind = rope.outline(&world).unwrap();
            behind.extend([at(1e3, 2.0), at(1e3, -2.0)]);
            if holds(&behind, world.place(shot)) {
                return Err(format!(
                    "{mass} kg of {size} m at {speed} m/s, {spacing} m apart at {rate} Hz, tick {tick}"
                ));
            }
        }
        Ok(())
    });
}

fn is_knotted(outline: &[Position]) -> bool {
    let side = |index: usize| (outline[index], outline[(index + 1) % outline.len()]);
    let parts =
        |(a, b): (Position, Position), (c, d): (Position, Position)| (b - a).cross(c - a) * (b - a).cross(d - a) < 0.0;
    (0..outline.len()).any(|i| (0..i).any(|j| parts(side(i), side(j)) && parts(side(j), side(i))))
}

#[test]
fn one_that_lies_on_the_ground_is_not_left_knotted_round_shots() {
    each_seed(|rng| {
        let mut world = earth();
        world.add(fixed(0.0, -0.5), plank(2000.0, 0.5));
        let is_jelly = rng.bool();
        let def =
            if is_jelly { SoftBodyDef::jelly(&rectangle(0.5, 0.5)) } else { SoftBodyDef::balloon(&circle(0.5, 8)) };
        let body = soft(&mut world, def.spacing(0.2).position(at(0.0, 0.55)));
        world.run(60);
        let (count, speed, angle) = (if rng.bool() { 1 } else { 12 }, between(rng, 10.0, 150.0), 0.1 + 1.5 * rng.f32());
        let mass = between(rng, 0.1, 2.0) / count as f32;
        let shoot = |index: usize| {
            let from = Rotation::from_radians(angle + 0.1 * index as f32).x_axis();
            let def =
                BodyDef::dynamic().bullet(true).position(at(0.03, 0.5) + from * 2.0).linear_velocity(from * -speed);
            load(&mut world, def, disc(0.04), mass)
        };
        let shots: Vec<_> = (0..count).map(shoot).collect();
        // It may slide far.
        for _ in 0..20 {
            world.run(60);
            if !world.body(body.core(&world).unwrap().unwrap()).unwrap().is_awake() {
                break;
            }
        }
        let outline = body.outline(&world).unwrap();
        let inside = shots.iter().filter(|&&shot| holds(&outline, world.place(shot))).count();
        if inside > 0 || is_knotted(&outline) {
            return Err(format!("{count} of {mass} kg at {speed} m/s from {angle}: {inside} inside, jelly {is_jelly}"));
        }
        Ok(())
    });
}
