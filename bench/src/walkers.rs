//! The job for character controllers: people who walk and jump on a floor of tiles, or all stand on one spot.

use crate::{host::seconds, jobs::print};

/// Half the side of a tile, in metres.
pub const HALF_TILE: f32 = 0.25;

/// What each of a crowd looks along, from its middle: ahead, behind, at the floor ahead, and up.
const GLANCES: [[f32; 2]; 4] = [[6.0, 0.0], [-3.0, 0.0], [1.0, -1.5], [0.0, 2.5]];

/// A world of characters 1.8 m tall and 0.6 m wide, who climb steps and snap to the ground by up to 0.3 m.
pub trait Walkers {
    /// Takes the centres of the tiles, and the places of the characters' feet.
    fn new(tiles: &[[f32; 2]], feet: &[[f32; 2]]) -> Self;
    /// Moves one character at a velocity in m/s, and tells whether it then has ground.
    fn walk(&mut self, index: usize, velocity: [f32; 2]) -> bool;
    /// Whether a ray from the middle of a character hits anything else.
    fn sees(&self, index: usize, translation: [f32; 2]) -> bool;
    /// One step of the world.
    fn step(&mut self);
    /// Where a character is.
    fn x(&self, index: usize) -> f32;
}

/// Runs the job that the arguments describe: `walk`, then the scene, then the number of characters. The scene is
/// `tiles`, `crowd` (in which they also cast rays) or `spot`.
pub fn run<W: Walkers>(arguments: &[String]) {
    let (is_spread, count) = (arguments[1] != "spot", arguments[2].parse::<usize>().expect("a count"));
    // Storeys of 25 rooms, each room 8 m wide with a step in its floor and a wall at its end.
    let corner = |room: usize| [8.0 * (room % 25) as f32, 5.0 * (room / 25) as f32];
    let mut tiles = Vec::new();
    for [x, y] in (0..count).map(corner) {
        let rise = |column| if (9..12).contains(&column) { 0.2 } else { 0.0 };
        tiles.extend((0..16).map(|column| [x + 0.5 * column as f32, y - HALF_TILE + rise(column)]));
        tiles.extend((0..6).flat_map(|row| [x, x + 7.5].map(|x| [x, y + HALF_TILE + 0.5 * row as f32])));
    }
    let start = |index| corner(if is_spread { index } else { 0 });
    let mut world = W::new(&tiles, &(0..count).map(start).map(|[x, y]| [x + 2.5, y + 0.02]).collect::<Vec<_>>());
    world.step();

    let (ticks, speed) = if is_spread { (240, 4.0) } else { (5, 0.0) };
    let (mut states, mut moves, mut steps, mut walked) = (vec![(0.0, false); count], Vec::new(), Vec::new(), 0.0);
    let (glances, mut rays, mut hits) = (if arguments[1] == "crowd" { &GLANCES[..] } else { &[] }, Vec::new(), 0);
    for tick in 0..ticks {
        let facing = |index: usize| if (tick + 7 * index) % 200 < 100 { 1.0 } else { -1.0 };
        let before: Vec<_> = (0..count).map(|index| world.x(index)).collect();
        moves.push(seconds(|| {
            for (index, (rise, has_ground)) in states.iter_mut().enumerate() {
                let (phase, fall) = (tick + 7 * index, if *has_ground && *rise <= 0.0 { 0.0 } else { *rise });
                *rise = if is_spread && *has_ground && phase % 150 == 0 { 4.0 } else { fall - 10.0 * crate::DT };
                *has_ground = world.walk(index, [facing(index) * speed, *rise]);
            }
        }));
        steps.push(seconds(|| world.step()));
        rays.push(seconds(|| {
            for index in 0..count {
                hits += glances.iter().filter(|&&[x, y]| world.sees(index, [facing(index) * x, y])).count();
            }
        }));
        walked += before.iter().enumerate().map(|(index, x)| f64::from((world.x(index) - x).abs())).sum::<f64>();
    }
    print("time", (0..ticks).map(|tick| moves[tick] + steps[tick] + rays[tick]));
    print("rays", rays);
    print("hits", [hits as f64]);
    print("moves", moves);
    print("steps", steps);
    print("ticks", [ticks as f64]);
    print("walked", [walked / count as f64]);
}
