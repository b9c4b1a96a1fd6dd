//! The bindings agree with the C compiler and with the library that was linked.

use box2d_sys as sys;

#[test]
fn sizes_offsets_and_constants_match_the_c_compiler() {
    let facts: Vec<_> = plain_engine::layout().collect();
    assert!(facts.len() > 700, "only {} facts were found in the bindings", facts.len());
    for (what, in_c, in_rust) in facts {
        assert_eq!(in_c, in_rust, "{what}");
    }
}

/// A linker passes over what nothing calls, so without this a missing symbol could show first in a user's program.
#[test]
fn every_declared_function_links() {
    let functions = std::hint::black_box(plain_engine::our_functions());
    assert!(functions.len() > 450, "only {} functions were found in the bindings", functions.len());
}

#[test]
fn the_library_has_the_precision_of_the_feature() {
    // SAFETY: returns a constant.
    assert_eq!(unsafe { sys::b2IsDoublePrecision() }, cfg!(feature = "double-precision"));
    assert_eq!(size_of::<sys::b2Pos>(), if sys::DOUBLE_PRECISION { 16 } else { 8 });
}

/// With `BOX2D_BLESS=1` this writes the checked-in file instead.
#[cfg(feature = "bindgen")]
#[test]
fn checked_in_bindings_are_current() {
    let fresh = include_str!(concat!(env!("OUT_DIR"), "/bindings.rs"));
    let precision = if sys::DOUBLE_PRECISION { "double" } else { "single" };
    let path = format!("{}/box2d-sys/src/bindings_{precision}.rs", env!("CARGO_MANIFEST_DIR"));
    if std::env::var_os("BOX2D_BLESS").is_some() {
        std::fs::write(&path, fresh).unwrap();
    }
    assert!(std::fs::read_to_string(&path).unwrap() == fresh, "{path} is stale: run this again with BOX2D_BLESS=1");
}
