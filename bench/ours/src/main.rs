//! The benchmark's jobs on the safe crate, on the raw calls beneath it, and on the plain engine.

mod accuracy;
mod edits;
mod files;
#[cfg(not(target_arch = "wasm32"))]
mod levels;
mod loads;
mod quiet;
#[cfg(not(target_family = "wasm"))]
mod raw;
mod safe;
mod soft;
mod walkers;

fn main() {
    let arguments = bench::arguments();
    let (engine, job) = arguments.split_first().expect("run `cargo run -p bench` instead");
    box2d_sys::Simd::force_baseline(engine == "baseline");
    match engine.as_str() {
        "edits" => edits::run(&job[1], job[2].parse().expect("a size")).expect("a valid edit"),
        _ if job[0] == "accuracy" => bench::accuracy::run::<accuracy::Ours>(),
        _ if job[0] == "linkages" => bench::linkages::run::<safe::Safe>(true),
        _ if job[0] == "walk" => bench::walkers::run::<walkers::Ours>(job),
        _ if job[0] == "soft" => bench::soft::run::<soft::Ours>(job),
        _ if job[0] == "quiet" => quiet::run(&job[1]),
        #[cfg(not(target_arch = "wasm32"))]
        _ if job[0] == "level" => levels::run(&job[1], job[2].parse().expect("a size")).expect("a valid level"),
        _ if job[0] == "file" => files::run(&job[1], job[2].parse().expect("a size")),
        #[cfg(not(target_family = "wasm"))]
        "raw" => bench::run_job::<raw::Raw>(job),
        #[cfg(not(target_family = "wasm"))]
        "plain" => bench::run_job::<raw::Plain>(job),
        _ => bench::run_job::<safe::Safe>(job),
    }
}
