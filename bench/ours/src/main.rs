//! The benchmark's jobs on the safe crate, on the raw calls beneath it, and on the plain engine.

mod edits;
mod files;
mod quiet;
mod raw;
mod safe;
mod walkers;

fn main() {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let (engine, job) = arguments.split_first().expect("run `cargo run -p bench` instead");
    box2d_sys::Simd::force_baseline(engine == "baseline");
    match engine.as_str() {
        "edits" => edits::run(&job[1], job[2].parse().expect("a size")).expect("a valid edit"),
        _ if job[0] == "walk" => bench::walkers::run::<walkers::Ours>(job),
        _ if job[0] == "quiet" => quiet::run(&job[1]),
        _ if job[0] == "file" => files::run(&job[1], job[2].parse().expect("a size")),
        "raw" => bench::run_job::<raw::Raw>(job),
        "plain" => bench::run_job::<raw::Plain>(job),
        _ => bench::run_job::<safe::Safe>(job),
    }
}
