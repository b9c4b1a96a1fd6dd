//! Builds the engine: locate its source, verify it, edit a copy, compile that.

#[cfg(feature = "bindgen")]
#[path = "box2d-sys/build/bindings.rs"]
mod bindings;
#[path = "box2d-sys/build/compile.rs"]
mod compile;
#[path = "box2d-sys/build/compiler.rs"]
mod compiler;
#[path = "box2d-sys/build/edit.rs"]
mod edit;
#[path = "box2d-sys/build/locate.rs"]
mod locate;
#[path = "box2d-sys/build/target.rs"]
mod target;
#[path = "box2d-sys/build/verify.rs"]
mod verify;

use std::{env, path::PathBuf, process::ExitCode};

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

fn build() -> Result {
    let vendor = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?).join("vendor");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    println!("cargo::rerun-if-changed=vendor");

    let source = locate::engine_source(&vendor, &out)?;
    let mut files = verify::read_checked(&source, &vendor.join("engine.sha256"))?;
    edit::apply_all(&mut files, &vendor)?;
    edit::hide_private_functions(&mut files);
    let edited = out.join("engine");
    edit::write(&files, &edited)?;
    compile::engine(&vendor, &edited, &out)?;
    #[cfg(feature = "bindgen")]
    bindings::generate(&vendor, &edited, &out)?;

    println!("cargo::rustc-env=BOX2D_PINNED_SOURCE={}", source.display());
    // For the build scripts of dependents, as `DEP_BOX2D3_*`.
    println!("cargo::metadata=source={}", source.display());
    println!("cargo::metadata=include={}", edited.join("include").display());
    println!("cargo::metadata=double_precision={}", cfg!(feature = "double-precision"));
    Ok(())
}

fn main() -> ExitCode {
    match build() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

/// Reads a setting from the environment, and has Cargo build again when it changes.
fn setting(name: &str) -> Option<String> {
    println!("cargo::rerun-if-env-changed={name}");
    env::var(name).ok().filter(|value| !value.is_empty())
}
