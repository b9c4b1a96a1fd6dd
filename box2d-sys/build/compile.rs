//! Compiles the edited engine with CMake or `cc`, from one list of units and flags.

use crate::{Result, compiler, setting, target};
use std::path::{Path, PathBuf};
use std::{env, fs, process::Command, thread};

const LIBRARY: &str = "box2d3";

/// These passes would take a quarter of gcc's time. On x86-64 the step is under 1% slower without them.
const SKIPPED_PASSES: [&str; 8] = [
    "-fno-code-hoisting",
    "-fno-gcse",
    "-fno-rerun-cse-after-loop",
    "-fno-schedule-insns2",
    "-fno-tree-dominator-opts",
    "-fno-tree-pre",
    "-fno-tree-pta",
    "-fno-tree-vrp",
];

struct Unit {
    file: PathBuf,
    extra_flags: Vec<&'static str>,
}

struct Plan {
    units: Vec<Unit>,
    includes: Vec<PathBuf>,
    flags: Vec<String>,
}

pub fn engine(vendor: &Path, engine: &Path, out: &Path) -> Result {
    let builder = setting("BOX2D_BUILD");
    // For Microsoft's targets CMake writes a Visual Studio project by default, which brings its own compiler.
    let compiler_is_given =
        builder.as_deref() == Some("cmake") && setting("CMAKE_GENERATOR").is_none_or(|it| !it.contains("Ninja"));
    if target::is_msvc() && !compiler_is_given {
        compiler::prefer_clang_cl(out)?;
    }
    let compiler = compiler::working()?;
    compiler::keep_arithmetic_exact(&compiler)?;
    let plan = plan(vendor, engine, &compiler)?;
    // Cross builds stay with `cc`, which knows Rust's targets; CMake would need a toolchain file.
    // So does Windows, where an installed CMake may not know the user's Visual Studio, compiler or shell.
    let suits_cmake = env::var("HOST")? == env::var("TARGET")? && !cfg!(windows);
    match builder.as_deref() {
        Some("cmake") => match missing_for_cmake() {
            Some(tool) => {
                return Err(format!("BOX2D_BUILD=cmake, but {tool} does not run. Install it, or unset that.").into());
            }
            None => with_cmake(&plan, &compiler, vendor, out)?,
        },
        None if suits_cmake && missing_for_cmake().is_none() => with_cmake(&plan, &compiler, vendor, out)?,
        Some("cc") | None => with_cc(&plan)?,
        Some(other) => return Err(format!("BOX2D_BUILD is `{other}`; it takes `cmake` or `cc`").into()),
    }
    Ok(())
}

fn missing_for_cmake() -> Option<&'static str> {
    let runs = |tool: &str| Command::new(tool).arg("--version").output().is_ok_and(|output| output.status.success());
    // CMake only writes the rules, which another program follows. Visual Studio brings its own.
    let builder = match setting("CMAKE_GENERATOR") {
        Some(generator) => generator.contains("Ninja").then_some("ninja"),
        None => (!target::is_msvc()).then_some("make"),
    };
    if runs(&setting("CMAKE").unwrap_or("cmake".into())) { builder.filter(|tool| !runs(tool)) } else { Some("CMake") }
}

/// The preprocessor definitions that the headers depend on.
pub fn definitions() -> Vec<&'static str> {
    let mut definitions = vec!["-DNDEBUG", "-DB2_MAX_WORLDS=1024"];
    definitions.extend(cfg!(feature = "double-precision").then_some("-DBOX2D_DOUBLE_PRECISION"));
    definitions
}

/// No flag may change a result: `tests/plain_engine.rs` holds every build against the plain engine's hash.
fn plan(vendor: &Path, engine: &Path, compiler: &cc::Tool) -> Result<Plan> {
    let msvc = compiler.is_like_msvc();
    // The engine is unusably slow without optimisation, so debug builds get the level that compiles fastest.
    let debug = env::var("OPT_LEVEL")? == "0";
    let mut flags = definitions();
    flags.extend(cfg!(feature = "engine-asserts").then_some("-DB2_ENABLE_ASSERT"));
    if msvc {
        flags.extend(["/std:c17", "/O2", "/w"]);
    } else {
        flags.extend(["-std=gnu17", "-fno-math-errno", "-w", if debug { "-O1" } else { "-O2" }]);
    }
    if compiler.is_like_gnu() {
        // gcc packs two-float structs into vectors at a loss.
        flags.push("-fno-tree-slp-vectorize");
        // By default it never inlines a public function.
        flags.extend((!debug).then_some("-fno-semantic-interposition"));
    }
    // gcc's limits leave small functions as calls. Wider ones take a fifth longer to compile, so only one unit gets
    // them: that with the copy of the step which most processors run.
    let inlining = Vec::from_iter((compiler.is_like_gnu() && !debug).then_some("-finline-limit=1000"));

    let unit = |name, extra_flags| Unit { file: vendor.join("units").join(name), extra_flags };
    let mut units = if env::var("CARGO_CFG_TARGET_ARCH")? == "x86_64" {
        flags.push("-DB2X_HAS_AVX2_UNIT");
        if compiler.is_like_gnu() && !debug {
            flags.extend(SKIPPED_PASSES);
        }
        vec![unit("engine.c", vec![]), unit("avx2.c", [inlining, target::avx2_flags(compiler)].concat())]
    } else {
        vec![unit("engine.c", inlining)]
    };
    units.push(unit("recorder.c", if msvc { vec![] } else { vec!["-Og"] }));
    units.push(unit("platform.c", vec![]));
    flags.extend(target::flags(compiler)?);
    let mut includes = vec![engine.join("include"), engine.join("src"), vendor.into()];
    includes.extend(target::is_bare_wasm().then(|| vendor.join("wasm")));
    Ok(Plan { units, includes, flags: flags.into_iter().map(String::from).collect() })
}

fn with_cc(plan: &Plan) -> Result {
    let mut common = cc::Build::new();
    // Debug information doubles the engine's compile time; `CFLAGS=-g` brings it back.
    common.includes(&plan.includes).flags(&plan.flags).warnings(false).debug(false);
    let objects = thread::scope(|scope| {
        let start = |unit: &Unit| {
            let mut build = common.clone();
            build.file(&unit.file).flags(&unit.extra_flags);
            scope.spawn(move || build.try_compile_intermediates())
        };
        let jobs: Vec<_> = plan.units.iter().map(start).collect();
        jobs.into_iter().map(|job| Ok(job.join().map_err(|_| "`cc` panicked")??)).collect::<Result<Vec<_>>>()
    })?;
    Ok(common.objects(objects.concat()).try_compile(LIBRARY)?)
}

fn with_cmake(plan: &Plan, compiler: &cc::Tool, vendor: &Path, out: &Path) -> Result {
    let path = |path: &PathBuf| path.display().to_string().replace('\\', "/");
    let list = |items: Vec<String>| items.join(";");
    // When its compiler changes, CMake forgets all that it was told. The edited source is new anyway.
    let build = out.join("build");
    if build.exists() {
        fs::remove_dir_all(&build)?;
    }
    let mut config = cmake::Config::new(vendor);
    // The crate `cmake` passes on the compiler's path, but not the words round it in CC, nor AR.
    let (wrapper, arguments) = compiler::wrapper_and_arguments(compiler);
    if let Some(wrapper) = wrapper {
        config.define("CMAKE_C_COMPILER_LAUNCHER", wrapper);
    }
    config.define("CMAKE_C_COMPILER_ARG1", arguments);
    if !target::is_msvc() {
        config.define("CMAKE_AR:STRING", cc::Build::new().try_get_archiver()?.get_program());
    }
    // Build type `None` adds no flags of CMake's own; MSVC's generators insist on a real one.
    config.profile(if target::is_msvc() { "Release" } else { "None" });
    config.define("UNITS", list(plan.units.iter().map(|unit| path(&unit.file)).collect()));
    config.define("INCLUDES", list(plan.includes.iter().map(path).collect()));
    // The crate `cmake` leaves these out of CFLAGS.
    let users = cc::Build::new().no_default_flags(true).warnings(false).try_get_compiler()?;
    let users = users.args().iter().map(|flag| flag.display().to_string());
    let dropped = users.filter(|flag| ["-g", "-O", "/O"].iter().any(|start| flag.starts_with(start)));
    config.define("FLAGS", list(plan.flags.iter().cloned().chain(dropped).collect()));
    if target::is_msvc() {
        let runtime = if target::has_feature("crt-static") { "MultiThreaded" } else { "MultiThreadedDLL" };
        config.define("CMAKE_MSVC_RUNTIME_LIBRARY", runtime);
    }
    for unit in &plan.units {
        let stem = unit.file.file_stem().unwrap_or_default().display();
        config.define(format!("FLAGS_{stem}"), unit.extra_flags.join(";"));
    }
    // Installing would obey DESTDIR, so the library stays where it is built.
    config.out_dir(out).build_target(LIBRARY).build();
    println!("cargo::rustc-link-search=native={}", build.display());
    println!("cargo::rustc-link-lib=static={LIBRARY}");
    Ok(())
}
