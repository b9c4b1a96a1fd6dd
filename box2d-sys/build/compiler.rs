//! Chooses the C compiler, and holds it to exact arithmetic.

use crate::{Result, setting, target};
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::{env, fs};

/// Sets the form of `CC` or `CFLAGS` that outranks all others, for `cc` and CMake alike.
fn set_for_target(name: &str, value: impl AsRef<OsStr>) -> Result {
    let name = format!("{name}_{}", env::var("TARGET")?);
    // SAFETY: the build has no other thread until it compiles the units.
    unsafe { env::set_var(name, value) };
    Ok(())
}

/// Takes clang-cl if one works and the user has named no compiler. Microsoft's own cannot compile the lanes.
pub fn prefer_clang_cl(out: &Path) -> Result {
    let target = env::var("TARGET")?;
    let for_target = [format!("CC_{target}"), format!("CC_{}", target.replace('-', "_"))];
    let for_kind = if target == env::var("HOST")? { "HOST_CC" } else { "TARGET_CC" };
    let choices = [&for_target[0], &for_target[1], for_kind, "CC", "CC_PREFER_CLANG_CL_OVER_MSVC"];
    if choices.iter().any(|name| setting(name).is_some()) {
        return Ok(());
    }

    // One that is too old for Visual Studio's headers, or cannot find them, is of no use.
    let probe = out.join("probe.c");
    fs::write(&probe, "#include <intrin.h>\n#include <stdio.h>\n")?;
    let works = |path: &PathBuf| {
        cc::Build::new().compiler(path).file(&probe).cargo_warnings(false).try_compile_intermediates().is_ok()
    };
    let of_visual_studio = cc::windows_registry::find_tool(&target, "clang-cl.exe").map(|tool| tool.path().to_owned());
    let of_llvm = env::var_os("ProgramFiles").map(|folder| Path::new(&folder).join(r"LLVM\bin\clang-cl.exe"));
    match [of_visual_studio, Some("clang-cl".into()), of_llvm].into_iter().flatten().find(works) {
        Some(path) => set_for_target("CC", path),
        None => Ok(()),
    }
}

pub fn working() -> Result<cc::Tool> {
    let remedy = target::compiler_remedy();
    let compiler = cc::Build::new().try_get_compiler().map_err(|error| format!("no C compiler: {error}\n{remedy}"))?;
    if let Err(error) = compiler.to_command().output() {
        return Err(format!("cannot run the C compiler {}: {error}\n{remedy}", compiler.path().display()).into());
    }
    if compiler.is_like_msvc() && !compiler.is_like_clang_cl() {
        println!(
            "cargo::warning=With Microsoft's C compiler, Box2D's steps take up to 4 times as long as with clang-cl. \
             Install LLVM or Visual Studio's Clang tools, then run `cargo clean -p box2d-sys`."
        );
    }
    Ok(compiler)
}

/// Puts the flags that decide results after the user's, since the last flag wins.
pub fn keep_arithmetic_exact(compiler: &cc::Tool) -> Result {
    let ours = if compiler.is_like_clang_cl() {
        // Its /fp:precise still fuses a multiplication with an addition.
        "/fp:precise /clang:-ffp-contract=off"
    } else if compiler.is_like_msvc() {
        "/fp:precise"
    } else if compiler.is_like_clang() {
        // Its -fno-unsafe-math-optimizations would also make floating-point exceptions strict, which is slow.
        "-ffp-contract=off -fno-associative-math -fno-reciprocal-math -fsigned-zeros"
    } else {
        "-ffp-contract=off -fno-unsafe-math-optimizations -fno-single-precision-constant"
    };
    let users = setting(&format!("CFLAGS_{}", env::var("TARGET")?)).unwrap_or_default();
    set_for_target("CFLAGS", format!("{users} {ours}"))
}

/// What stands before and after the compiler's path, as in `CC="sccache zig cc"`.
pub fn wrapper_and_arguments(compiler: &cc::Tool) -> (Option<OsString>, OsString) {
    let command = compiler.to_command();
    let wrapper = (command.get_program() != compiler.path()).then(|| command.get_program().to_owned());
    let words: Vec<_> = command.get_args().skip(wrapper.is_some().into()).collect();
    (wrapper, words[..words.len() - compiler.args().len()].join(OsStr::new(" ")))
}
