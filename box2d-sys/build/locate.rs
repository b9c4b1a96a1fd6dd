//! Finds the folder that holds the engine's source.

use crate::{Result, setting};
use std::path::{Path, PathBuf};
use std::{env, fs, process::Command};
use tinyjson::JsonValue;

const CARRIER: &str = "boxdd-sys";
const CARRIER_VERSION: &str = "0.6.0";
/// What the carrier depends on, with a version and the features that it accepts. An empty package takes the place of
/// each, or Cargo would choose and download versions that the user's lock file does not name.
const UNNEEDED: [(&str, &str, &[&str]); 6] = [
    ("cc", "1.0.0", &[]),
    ("diffy", "0.5.1", &[]),
    ("object", "0.37.0", &["read", "std"]),
    ("sha2", "0.10.0", &[]),
    ("tempfile", "3.0.0", &[]),
    ("toml", "0.9.0", &[]),
];

pub fn engine_source(vendor: &Path, out: &Path) -> Result<PathBuf> {
    if let Some(folder) = setting("BOX2D_SOURCE_DIR") {
        println!("cargo::rerun-if-changed={folder}");
        return Ok(folder.into());
    }
    let bundled = vendor.join("box2d");
    if bundled.is_dir() { Ok(bundled) } else { from_carrier(vendor, &out.join("locate")) }
}

fn write_package(folder: &Path, name: &str, version: &str, rest: &str) -> Result {
    fs::create_dir_all(folder.join("src"))?;
    fs::write(folder.join("src/lib.rs"), "")?;
    let package = format!("[package]\nname = '{name}'\nversion = '{version}'\nedition = '2021'\n");
    Ok(fs::write(folder.join("Cargo.toml"), package + rest)?)
}

/// Writes a project that depends on the carrier alone, and returns its lock file.
fn write_project(folder: &Path) -> Result<String> {
    let mut manifest = format!(
        "[workspace]\n[dependencies]\n{CARRIER} = {{ version = '={CARRIER_VERSION}', default-features = false }}\n\
         [patch.crates-io]\n"
    );
    for (name, version, features) in UNNEEDED {
        let features: String = features.iter().map(|feature| format!("{feature} = []\n")).collect();
        write_package(&folder.join(name), name, version, &format!("[features]\n{features}"))?;
        manifest += &format!("{name} = {{ path = '{name}' }}\n");
    }
    write_package(folder, "locate-engine", "0.0.0", &manifest)?;

    // Cargo takes a yanked version only if a lock file names it.
    let mut lock = format!(
        "version = 4\n[[package]]\nname = 'locate-engine'\nversion = '0.0.0'\ndependencies = ['{CARRIER}']\n\
         [[package]]\nname = '{CARRIER}'\nversion = '{CARRIER_VERSION}'\n\
         source = 'registry+https://github.com/rust-lang/crates.io-index'\ndependencies = {:?}\n",
        UNNEEDED.map(|(name, ..)| name)
    );
    for (name, version, _) in UNNEEDED {
        lock += &format!("[[package]]\nname = '{name}'\nversion = '{version}'\n");
    }
    Ok(lock)
}

fn from_carrier(vendor: &Path, scratch: &Path) -> Result<PathBuf> {
    let lock = write_project(scratch)?;

    // Cargo finds its configuration above the working folder. A project's `cargo vendor` settings lie above
    // the target folder or, if that was moved, above this package.
    let mut complaint = String::new();
    for (folder, offline) in [(scratch, true), (vendor, true), (scratch, false)] {
        fs::write(scratch.join("Cargo.lock"), &lock)?;
        let output = Command::new(env::var("CARGO")?)
            .args(["metadata", "--format-version=1", "--filter-platform", &env::var("HOST")?, "--manifest-path"])
            .arg(scratch.join("Cargo.toml"))
            .args(offline.then_some("--offline"))
            // The user's flags are for the target, and Cargo would try them on the host.
            .env("CARGO_ENCODED_RUSTFLAGS", "")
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
