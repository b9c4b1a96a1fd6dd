//! A random walk through a random cabin is the same at rest and in flight. `SCENES=0..10000` runs more of them.

use crate::cabin::{Cabin, Flight, HALF_WIDTH, HULLS, Hull, TOP_SPEED, block};
use crate::level::between;
use crate::*;
use fastrand::Rng;

const TICKS: usize = 300;

fn furnish(cabin: &mut Cabin, random: &mut Rng) {
    for _ in 0..random.usize(2..8) {
        let (left, width) = (between(random, -HALF_WIDTH, HALF_WIDTH - 3.0), between(random, 0.8, 3.0));
        let (right, height) = (left + width, between(random, 0.1, 1.2));
        let (shape, outline) = match random.u8(..4) {
            0 => (ShapeDef::new(), block([left, 0.0, right, height / 4.5])),
            1 => (ShapeDef::new(), block([left, 0.0, right, height])),
            2 => (ShapeDef::new().one_way(Vec2::Y), block([left, height + 0.4, right, height + 0.5])),
            _ => {
                let peak = Vec2::new(between(random, left, right), height);
                (ShapeDef::new(), Polygon::new(&[Vec2::X * left, Vec2::X * right, peak]).unwrap())
            }
        };
        cabin.fit(shape, outline);
    }
}

/// Where each player is after each tick. All starts and speeds are changed by `nudge`, in metres and m/s.
fn walk(flight: Flight, mut random: Rng, nudge: f32) -> Vec<Vec2> {
    let (mut cabin, mut trail) = (Cabin::new(flight), Vec::new());
    furnish(&mut cabin, &mut random);
    let mut speeds = vec![0.0; random.usize(1..=2)];
    for side in [-1.0, 1.0].into_iter().take(speeds.len()) {
        cabin.add_player(person(), [side * between(&mut random, 0.5, 7.0) + nudge, between(&mut random, 1.8, 3.0)]);
    }
    for _ in 0..TICKS {
        for (player, speed) in speeds.iter_mut().enumerate() {
            let (choice, amount) = (random.u8(..60), between(&mut random, -7.0, 7.0));
            match choice {
                0..3 => *speed = amount + nudge,
                3 => _ = cabin.players[player].character.drop_through(&mut cabin.world),
                _ => {}
            }
            if choice != 4 {
                cabin.steer(player, Some(*speed), (choice > 56).then_some(amount.abs()));
            }
        }
        cabin.step();
        trail.extend((0..speeds.len()).map(|player| cabin.feet(player)));
    }
    cabin.assert_undisturbed(3e-3);
    trail
}

fn farthest_apart(a: &[Vec2], b: &[Vec2]) -> f32 {
    a.iter().zip(b).map(|(a, b)| (*a - *b).length()).fold(0.0, f32::max)
}

#[test]
fn a_walk_is_the_same_at_any_place_and_velocity() {
    let range = std::env::var("SCENES").unwrap_or("0..60".into());
    let (first, end) = range.split_once("..").unwrap();
    let (seeds, mut faults, mut chaotic) = (first.parse().unwrap()..end.parse::<u64>().unwrap(), String::new(), 0);
    for seed in seeds.clone() {
        let mut random = Rng::with_seed(seed);
        let rest = Flight { has_roof: random.u8(..4) > 0, ..Flight::at_rest(HULLS[random.usize(..3)]) };
        let mut vector =
            |most: f32| Rotation::from_radians(between(&mut random, -3.2, 3.2)).x_axis() * most * random.f32();
        let (place, velocity, gravity) =
            (vector(if DOUBLE_PRECISION { 1e8 } else { 10.0 }), vector(TOP_SPEED), vector(10.0));
        let falls = rest.has_roof && rest.hull != Hull::Kinematic && random.u8(..3) == 0;
        let gravity = if falls { gravity } else { Vec2::ZERO };
        let flight =
            Flight { start: Position::ORIGIN + place, velocity, gravity, launches_characters: random.bool(), ..rest };

        let right = walk(rest, random.clone(), 0.0);
        let error = farthest_apart(&right, &walk(flight, random.clone(), 0.0));
        if error < 0.03 {
            continue;
        }
        // A walk in which millimetres decide whether it clears an edge tells nothing.
        match [-3e-3, -1e-3, 1e-3, 3e-3]
            .into_iter()
            .any(|nudge| farthest_apart(&right, &walk(rest, random.clone(), nudge)) > 0.03)
        {
            true => chaotic += 1,
            false => faults += &format!("scene {seed} is {error} m off: {flight:?}\n"),
        }
    }
    assert!(faults.is_empty() && 20 * chaotic <= seeds.count(), "{chaotic} were chaotic\n{faults}");
}
