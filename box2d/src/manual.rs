//! Compiles and runs the code in the README and the manual.

macro_rules! pages {
    ($($(#[$condition:meta])* $name:ident $path:literal)*) => {$(
        $(#[$condition])*
        #[doc = include_str!(concat!("../../", $path))]
        mod $name {}
    )*};
}

pages! {
    #[cfg(feature = "double-precision")]
    readme "README.md"
    guide "docs/guide.md"
    joints "docs/joints.md"
    upstream_step "docs/upstream-step.md"
    fixed_step "docs/fixed-step.md"
    large_worlds "docs/large-worlds.md"
    determinism "docs/determinism.md"
    files "docs/files.md"
    characters "docs/characters.md"
    #[cfg(feature = "maps")]
    levels "docs/levels.md"
    water "docs/water.md"
    #[cfg(feature = "soft-bodies")]
    soft_bodies "docs/soft-bodies.md"
    #[cfg(feature = "decompose")]
    helpers "docs/helpers.md"
    testing "docs/contributing/testing.md"
}
