//! Builds contestants on first use, and runs each job in a process of its own.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

/// One way to build one of the packages beside this one.
#[derive(Clone, Copy, PartialEq)]
pub struct Build {
    package: &'static str,
    profile: &'static str,
    features: &'static str,
    /// Whether rapier2d solves eight constraints at once instead of four.
    wide: bool,
    wasm: bool,
}

impl Build {
    /// This build, and any other that may be faster for some jobs.
    fn candidates(self) -> Vec<Self> {
        let may_widen = self.package == RAPIER.package && (self.wasm || has_x86_64_v3());
        [self].into_iter().chain(may_widen.then_some(Self { wide: true, ..self })).collect()
    }
}

fn has_x86_64_v3() -> bool {
    #[cfg(target_arch = "x86_64")]
    {
        use std::is_x86_feature_detected as has;
        has!("avx2") && has!("fma") && has!("bmi1") && has!("bmi2") && has!("f16c") && has!("lzcnt") && has!("movbe")
    }
    #[cfg(not(target_arch = "x86_64"))]
    false
}

pub const SINGLE: Build = Build { package: "bench-ours", profile: "release", features: "", wide: false, wasm: false };
pub const DOUBLE: Build = Build { features: "double-precision", ..SINGLE };
pub const DEBUG: Build = Build { profile: "dev", ..SINGLE };
pub const BEVY: Build = Build { package: "bench-bevy", ..SINGLE };
pub const BOXDD: Build = Build { package: "bench-boxdd", ..SINGLE };
pub const RAPIER: Build = Build { package: "bench-rapier", profile: "lto", ..SINGLE };
pub const RAPIER_PARALLEL: Build = Build { features: "parallel", ..RAPIER };
/// Ours, for WebAssembly with `simd128`.
pub const WASM: Build = Build { wasm: true, ..SINGLE };
/// rapier2d, for WebAssembly with `simd128`.
pub const RAPIER_WASM: Build = Build { wasm: true, ..RAPIER };

const WASM_TARGET: &str = "wasm32-unknown-unknown";
const LTO_PROFILE: &str = "profile.lto.inherits='release' profile.lto.lto=true profile.lto.codegen-units=1";

/// A job for one contestant.
#[derive(Clone, Copy)]
pub struct Run {
    pub build: Build,
    pub engine: &'static str,
    pub job: &'static str,
    pub scene: &'static str,
    pub size: usize,
    pub workers: usize,
    pub offset: f64,
}

/// The series that a job printed, with the least value of each item over all rounds.
#[derive(Default)]
pub struct Figures(BTreeMap<String, Vec<f64>>);

impl Figures {
    pub fn sum(&self, name: &str) -> f64 {
        self.0[name].iter().sum()
    }

    /// The sum of a series, if the job printed it.
    pub fn get(&self, name: &str) -> Option<f64> {
        self.0.contains_key(name).then(|| self.sum(name))
    }

    pub fn per_tick(&self, name: &str) -> f64 {
        self.sum(name) / self.sum("ticks")
    }

    /// The faster build's figures: all of them for a scene, and one by one for separate calls.
    fn faster(mut self, other: Self) -> Self {
        if let Some(time) = self.get("time") {
            return if time <= other.sum("time") { self } else { other };
        }
        for (name, series) in other.0 {
            if series.iter().sum::<f64>() < self.sum(&name) {
                self.0.insert(name, series);
            }
        }
        self
    }

    fn keep_least(&mut self, output: &str) {
        // The engine logs to standard output too.
        let lines = output.lines().filter(|line| !line.starts_with("Box2D:"));
        for (name, series) in lines.filter_map(|line| line.split_once(' ')) {
            let series: Vec<f64> = series.split(' ').map(|value| value.parse().expect("a number")).collect();
            let least = self.0.entry(name.into()).or_insert_with(|| series.clone());
            least.iter_mut().zip(series).for_each(|(least, value)| *least = least.min(value));
        }
    }
}

pub struct Runner {
    pub rounds: usize,
    pub peers: bool,
    built: Vec<Build>,
}

impl Runner {
    pub fn new() -> Self {
        Self { rounds: 4, peers: true, built: Vec::new() }
    }

    /// The figures of each run, from the fastest of its candidate builds.
    pub fn measure(&mut self, runs: &[Run]) -> Vec<Figures> {
        let candidates = |&run: &Run| run.build.candidates().into_iter().map(move |build| Run { build, ..run });
        let mut figures = self.take_turns(&runs.iter().flat_map(candidates).collect::<Vec<_>>()).into_iter();
        let fastest = |run| figures.by_ref().take(candidates(run).len()).reduce(Figures::faster).expect("a build");
        runs.iter().map(fastest).collect()
    }

    /// Takes the runs in turn, round after round, so that a slow spell of the machine falls on all alike.
    fn take_turns(&mut self, runs: &[Run]) -> Vec<Figures> {
        let programs: Vec<_> = runs.iter().map(|run| self.program(run.build)).collect();
        let mut figures: Vec<_> = runs.iter().map(|_| Figures::default()).collect();
        for _ in 0..self.rounds {
            for ((run, program), figures) in runs.iter().zip(&programs).zip(&mut figures) {
                let mut command = Command::new(if run.build.wasm { Path::new("node") } else { program });
                if run.build.wasm {
                    // Otherwise Node starts on unoptimised code, and a short run would mostly time that.
                    command.args(["--no-liftoff", concat!(env!("CARGO_MANIFEST_DIR"), "/run.mjs")]).arg(program);
                }
                command.args([run.engine, run.job, run.scene]).env("RAYON_NUM_THREADS", run.workers.to_string());
                command.args([run.size.to_string(), run.workers.to_string(), run.offset.to_string()]);
                figures.keep_least(&output_of(&mut command));
            }
        }
        figures
    }

    /// Cargo gives all builds of a package one file name, so each is copied to a name of its own.
    fn program(&mut self, build: Build) -> PathBuf {
        let Build { package, profile, features, wide, wasm } = build;
        let suffix = if wasm { ".wasm" } else { env::consts::EXE_SUFFIX };
        let features = [features, if wide { "simd8" } else { "" }].join(",");
        let features = features.trim_matches(',');
        let this_program = env::current_exe().expect("this program's path");
        let target = this_program.ancestors().nth(2).expect("Cargo's target folder");
        let copy = this_program.with_file_name(format!("{package}-{profile}-{features}{suffix}"));
        if !self.built.contains(&build) {
            let mut cargo = Command::new(env!("CARGO"));
            cargo.current_dir(env!("CARGO_MANIFEST_DIR")).arg("build").arg("--target-dir").arg(target);
            cargo.args(["--package", package, "--profile", profile, "--features", features]);
            if wasm {
                cargo.args(["--target", WASM_TARGET]).env("RUSTFLAGS", "-Ctarget-feature=+simd128");
            } else if wide {
                cargo.env("RUSTFLAGS", "-Ctarget-cpu=x86-64-v3");
            }
            output_of(cargo.args(LTO_PROFILE.split(' ').flat_map(|setting| ["--config", setting])));
            let folder =
                target.join(if wasm { WASM_TARGET } else { "" }).join(if profile == "dev" { "debug" } else { profile });
            fs::copy(folder.join(format!("{package}{suffix}")), &copy).expect("the built program");
            self.built.push(build);
        }
        copy
    }
}

fn output_of(command: &mut Command) -> String {
    match command.stderr(Stdio::inherit()).output() {
        Ok(output) if output.status.success() => String::from_utf8_lossy(&output.stdout).into(),
        Ok(output) => panic!("{command:?} ended with {}", output.status),
        Err(error) => panic!("cannot run {command:?}: {error}"),
    }
}
