//! Tells the shared source which Bevy it is built for.

fn main() {
    println!("cargo::rustc-cfg=bevy_0_19");
    println!("cargo::rerun-if-changed=build.rs");
}
