//! Generates the Rust declarations from the headers.

use crate::{Result, compile, target};
use std::path::Path;

pub fn generate(vendor: &Path, engine: &Path, out: &Path) -> Result {
    let bindings = bindgen::builder()
        .header(vendor.join("units/extensions.h").to_string_lossy())
        .clang_arg(format!("-I{}", engine.join("include").display()))
        .clang_args(compile::definitions())
        .clang_args(target::is_bare_wasm().then(|| format!("-I{}", vendor.join("wasm").display())))
        // On WebAssembly functions are hidden by default, and bindgen would skip them.
        .clang_arg("-fvisibility=default")
        .allowlist_item("(b2|B2).*")
        // These have no symbol, or get the wrong type; `inline.rs` has them.
        .blocklist_var("b2.*_(zero|identity)|b2_null.*|b2_emptySimplexCache")
        .blocklist_var("B2_(PI|MAX_ROTATION|CONTACT_RECYCLE_COS_ANGLE|AABB_MARGIN_FRACTION|TIME_TO_SLEEP)")
        .blocklist_var("B2_DEFAULT_.*|B2_ENABLE_VALIDATION")
        .prepend_enum_name(false)
        .derive_default(true)
        .generate_comments(false)
        .layout_tests(false)
        .merge_extern_blocks(true)
        .use_core()
        .rust_edition(bindgen::RustEdition::Edition2024)
        .disable_header_comment()
        .formatter(bindgen::Formatter::Prettyplease)
        .generate()?;
    Ok(bindings.write_to_file(out.join("bindings.rs"))?)
}
