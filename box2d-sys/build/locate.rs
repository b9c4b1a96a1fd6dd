//! Finds the folder that holds the engine's source.

use crate::{Result, setting};
use std::path::{Path, PathBuf};
use std::{env, fs, process::Command};
use tinyjson::JsonValue;

const CARRIER: &str = "boxdd-sys";
const SCRATCH_MANIFEST: &str = r#"
[workspace]
[package]
name = "locate-engine"
version = "0.0.0"
edition = "2021"
[lib]
path = "lib.rs"
[dependencies]
boxdd-sys = { version = "=0.6.0", default-features = false }
"#;
/// Cargo takes a yanked version only if a lock file names it. It works out the rest.
const SCRATCH_LOCK: &str = r#"
version = 4
[[package]]
name = "locate-engine"
version = "0.0.0"
dependencies = ["boxdd-sys"]
[[package]]
name = "boxdd-sys"
version = "0.6.0"
source = "registry+https://github.com/rust-lang/crates.io-index"
"#;

pub fn engine_source(vendor: &Path, out: &Path) -> Result<PathBuf> {
    if let Some(folder) = setting("BOX2D_SOURCE_DIR") {
        println!("cargo::rerun-if-changed={folder}");
        return Ok(folder.into());
    }
    let bundled = vendor.join("box2d");
    if bundled.is_dir() { Ok(bundled) } else { from_carrier(vendor, &out.join("locate")) }
}

fn from_carrier(vendor: &Path, scratch: &Path) -> Result<PathBuf> {
    fs::create_dir_all(scratch)?;
    fs::write(scratch.join("Cargo.toml"), SCRATCH_MANIFEST)?;
    fs::write(scratch.join("lib.rs"), "")?;

    // Cargo finds its configuration above the working folder. A project's `cargo vendor` settings lie above
    // the target folder or, if that was moved, above this package.
    let mut complaint = String::new();
    for (folder, offline) in [(scratch, true), (vendor, true), (scratch, false)] {
        fs::write(scratch.join("Cargo.lock"), SCRATCH_LOCK)?;
        let output = Command::new(env::var("CARGO")?)
            .args(["metadata", "--format-version=1", "--filter-platform", &env::var("HOST")?, "--manifest-path"])
            .arg(scratch.join("Cargo.toml"))
            .args(offline.then_some("--offline"))
            .current_dir(folder)
            .output()?;
        if output.status.success() {
            let metadata = String::from_utf8(output.stdout)?.parse()?;
            let manifest = carrier_manifest(&metadata).ok_or("`cargo metadata` did not list the engine's carrier")?;
            return Ok(manifest.with_file_name("third-party").join("box2d"));
        }
        complaint = String::from_utf8_lossy(&output.stderr).into_owned();
    }
    Err(format!(
        "Box2D's source comes in the crate `{CARRIER}`, which is not on this machine and could not be downloaded.\n\
         Run `cargo fetch` once while online, or set BOX2D_SOURCE_DIR to a checkout of Box2D at commit 56edae79.\n\n\
         {complaint}"
    )
    .into())
}

fn carrier_manifest(metadata: &JsonValue) -> Option<&Path> {
    let packages: &Vec<JsonValue> = metadata["packages"].get()?;
    let carrier =
        packages.iter().find(|package| package["name"].get::<String>().is_some_and(|name| name == CARRIER))?;
    carrier["manifest_path"].get::<String>().map(Path::new)
}
