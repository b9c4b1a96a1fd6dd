//! Times one job in two worlds, which take turns so that a slow spell of the machine falls on both alike.

use crate::jobs::{print, warmed_up};
use crate::{Engine, Scene};
use std::time::Instant;

/// A rollback frame goes back this many ticks, then saves and steps once more often than that.
pub const REWOUND_TICKS: usize = 7;

/// A world runs this often in its turn, so that it has the cache to itself for most of it.
const RUNS_IN_A_TURN: usize = 10;

/// Builds a scene, and steps until all that may sleep does.
pub fn settled<E: Engine>(scene: &Scene) -> E {
    warmed_up::<E>(scene, 180).0
}

/// The quiet level, and its bin alone.
pub fn level_and_bin<E: Engine>() -> [E; 2] {
    ["quiet level", "bin"].map(|name| settled(&Scene::named(name, 0)))
}

/// Prints the times of `work` for the case in question and for its base, scaled to add up to the time of one run.
pub fn compare<W>(name: &str, sides: &mut [W; 2], turns: usize, mut work: impl FnMut(&mut W)) {
    compare_stages([name], sides, turns, |side| {
        let start = Instant::now();
        work(side);
        [start.elapsed().as_secs_f64()]
    });
}

/// Like [`compare`], for work that times its own stages, and returns the seconds for each name.
pub fn compare_stages<W, const N: usize>(
    names: [&str; N],
    sides: &mut [W; 2],
    turns: usize,
    mut work: impl FnMut(&mut W) -> [f64; N],
) {
    let mut times = [Vec::new(), Vec::new()];
    // Buffers grow in these runs, and a world's first snapshot copies all of it.
    for side in sides.iter_mut() {
        (0..2).for_each(|_| _ = work(side));
    }
    for _ in 0..turns {
        for (side, times) in sides.iter_mut().zip(&mut times) {
            times.extend((0..RUNS_IN_A_TURN).map(|_| work(side)));
        }
    }
    for (side, times) in ["case", "base"].into_iter().zip(times) {
        for (stage, name) in names.into_iter().enumerate() {
            print(&format!("{name}-{side}"), times.iter().map(|run| run[stage] / times.len() as f64));
        }
    }
}
