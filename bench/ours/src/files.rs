//! Writing and parsing snapshot files.

use crate::safe::Safe;
use bench::Scene;
use box2d::Snapshot;
use std::{hint::black_box, time::Instant};

fn fastest<T>(work: impl Fn() -> T) -> f64 {
    let seconds = |_| {
        let start = Instant::now();
        let _result = black_box(work());
        start.elapsed().as_secs_f64()
    };
    (0..7).map(seconds).fold(f64::INFINITY, f64::min)
}

pub fn run(scene: &str, size: usize) {
    let (Safe { world, .. }, _) = bench::warmed_up(&Scene::named(scene, size), 40);
    let snapshot = world.snapshot();
    let file = snapshot.to_bytes();
    println!("write {:e}", fastest(|| snapshot.to_bytes()));
    println!("parse {:e}", fastest(|| Snapshot::parse(&file).expect("its own file")));
    println!("bytes {}", file.len());
    println!("bodies {}", world.bodies().count());
    // SAFETY: the world is alive, and with no buffer the call only measures.
    println!("image {}", unsafe { box2d_sys::b2World_Snapshot(world.raw(), std::ptr::null_mut(), 0) });
}
