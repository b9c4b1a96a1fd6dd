//! What each target needs to get the same bits as every other, or the reason that it cannot.

use crate::Result;
use std::env;

fn cfg(name: &str) -> String {
    env::var(format!("CARGO_CFG_TARGET_{name}")).unwrap_or_default()
}

pub fn is_msvc() -> bool {
    cfg("ENV") == "msvc"
}

pub fn has_feature(name: &str) -> bool {
    cfg("FEATURE").split(',').any(|feature| feature == name)
}

/// Whether the target has no libc, so that the headers in `vendor/wasm` stand in for it.
pub fn is_bare_wasm() -> bool {
    cfg("ARCH") == "wasm32" && cfg("OS") == "unknown"
}

pub fn compiler_remedy() -> &'static str {
    if is_bare_wasm() {
        "Box2D is written in C, and only clang compiles that to WebAssembly. Install LLVM's clang (Apple's lacks the \
         target), or name it in CC_wasm32_unknown_unknown."
    } else {
        "Box2D is written in C. Install gcc, clang or the MSVC build tools, or name a compiler in CC."
    }
}

pub fn flags(compiler: &cc::Tool) -> Result<Vec<&'static str>> {
    let mut flags = match cfg("ARCH").as_str() {
        "x86_64" | "aarch64" => vec![],
        "x86" if !has_feature("sse2") => {
            return Err("Box2D needs SSE2, because the x87 rounds differently. Build for an i686 target.".into());
        }
        "x86" if compiler.is_like_msvc() => {
            return Err("Box2D uses intrinsics that 32-bit MSVC lacks. Build for x86_64-pc-windows-msvc.".into());
        }
        "x86" => vec!["-msse2", "-mfpmath=sse"],
        "wasm32" if is_bare_wasm() && has_feature("simd128") => vec!["-msimd128", "-DB2_CPU_WASM"],
        // This includes 32-bit ARM, whose vector unit flushes tiny numbers to zero. `Simd::current` has the same list.
        _ => vec!["-DBOX2D_DISABLE_SIMD"],
    };
    if is_bare_wasm() {
        if !compiles_wasm(compiler) {
            return Err(
                format!("{} has no WebAssembly target.\n{}", compiler.path().display(), compiler_remedy()).into()
            );
        }
        if has_feature("atomics") {
            return Err("Box2D has no locks on WebAssembly. Build without the target feature `atomics`.".into());
        }
        // Keeps the compiler's own headers, and no host's.
        flags.push("-nostdlibinc");
    }
    if compiler.is_like_gnu() && cfg("ARCH") == "x86_64" {
        // gcc would clear and copy small structs with string instructions, which are slow to start.
        flags.push("-mstringop-strategy=libcall");
    }
    Ok(flags)
}

pub fn avx2_flags(compiler: &cc::Tool) -> Vec<&'static str> {
    if compiler.is_like_msvc() {
        vec!["/arch:AVX2"]
    } else if compiler.is_like_gnu() && cfg("OS") == "windows" {
        // gcc cannot align the stack to 32 bytes on Windows, yet spills vectors as if it had.
        vec!["-mavx2", "-Wa,-muse-unaligned-vector-move"]
    } else {
        vec!["-mavx2"]
    }
}

fn compiles_wasm(compiler: &cc::Tool) -> bool {
    let targets = compiler.to_command().arg("--print-targets").output();
    targets.is_ok_and(|targets| String::from_utf8_lossy(&targets.stdout).contains("wasm32"))
}
