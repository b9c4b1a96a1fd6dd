//! Scenes whose time goes on what games do around the solver: sensors, sweeps, spawning, steering and plain motion.

use crate::data::{Body, Scene, Shape, dynamic, fixed, grid, rectangle};
use fastrand::Rng;

/// A velocity of this speed, in a random direction.
fn heading(random: &mut Rng, speed: f32) -> [f32; 2] {
    let [x, y] = [random.f32() - 0.5, random.f32() - 0.5];
    let scale = speed / (x * x + y * y).sqrt();
    [scale * x, scale * y]
}

fn top_down(ticks: usize, bodies: impl IntoIterator<Item = Body>) -> Scene {
    Scene { sleep: true, ..Scene::new(0.0, ticks, bodies) }
}

/// Solid bodies and sensors that all move their own ways.
pub fn hit_boxes() -> Scene {
    let mut random = Rng::with_seed(2);
    let pairs = grid(3000, 60).flat_map(|(column, row)| {
        let (x, y) = (4.0 * column, 4.0 * row);
        let fighter = Body { velocity: heading(&mut random, 3.0), ..dynamic(x, y, Shape::Circle(0.4)) };
        let blow = dynamic(x + 2.0, y + 2.0, rectangle(0.7, 0.5));
        [fighter, Body { velocity: heading(&mut random, 6.0), sensor: true, ..blow }]
    });
    top_down(120, pairs)
}

/// Bullets that pass through each other, and are fired again every half second.
pub fn bullets() -> Scene {
    const COUNT: usize = 1440;
    let mut random = Rng::with_seed(3);
    let kinds = [rectangle(0.6, 0.6), Shape::Circle(0.6)].into_iter().cycle();
    let obstacles = grid(2500, 50).zip(kinds).map(|((column, row), kind)| fixed(6.0 * column, 6.0 * row, kind));
    let bullets = grid(COUNT, 40).map(|(column, row)| Body {
        velocity: heading(&mut random, 80.0),
        bullet: true,
        group: 1,
        ..dynamic(33.0 + 6.0 * column, 45.0 + 6.0 * row, Shape::Circle(0.05))
    });
    Scene { respawning: COUNT, respawns: COUNT / 30, ..top_down(180, obstacles.chain(bullets)) }
}

/// Walkers that close in on the first body, between pillars.
pub fn horde() -> Scene {
    let goal = fixed(0.0, 0.0, Shape::Circle(0.5));
    let pillars = grid(64, 8).map(|(column, row)| fixed(12.0 * column - 42.0, 12.0 * row - 42.0, rectangle(0.3, 0.3)));
    let walkers =
        grid(4096, 64).map(|(column, row)| dynamic(1.5 * column - 47.25, 1.5 * row - 47.25, Shape::Circle(0.4)));
    Scene { steered: 4096, ..top_down(180, [goal].into_iter().chain(pillars).chain(walkers)) }
}

/// Ships in formation, each of which moves by more than its length in a tick.
pub fn fleet() -> Scene {
    let kinds = [rectangle(1.0, 0.5), Shape::Capsule([0.6, 0.0], 0.4)].into_iter().cycle();
    let ship = |((column, row), kind): ((f64, f64), Shape)| Body {
        velocity: [200.0, 50.0],
        ..dynamic(8.0 * column, 8.0 * row, kind)
    };
    top_down(120, grid(5000, 100).zip(kinds).map(ship))
}
