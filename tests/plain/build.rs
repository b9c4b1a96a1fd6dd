//! Compiles the unedited engine with its symbols prefixed, so that it links beside ours, and has the C compiler
//! describe the headers' layout.

use std::{collections::BTreeSet, env, error::Error, fmt::Write, fs, path::Path, path::PathBuf};

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result {
    let source = PathBuf::from(env::var("DEP_BOX2D3_SOURCE")?);
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let double = env::var("DEP_BOX2D3_DOUBLE_PRECISION")? == "true";
    let bindings = format!("../../box2d-sys/src/bindings_{}.rs", if double { "double" } else { "single" });
    for input in [&bindings, "../../vendor/snapshots/hashes.c", "../../vendor/units/extensions.h"] {
        println!("cargo::rerun-if-changed={input}");
    }
    let bindings = fs::read_to_string(bindings)?;

    let mut files: Vec<PathBuf> = fs::read_dir(source.join("src"))?.flatten().map(|entry| entry.path()).collect();
    files.retain(|file| file.extension().is_some_and(|extension| extension == "c"));
    files.push("../../vendor/snapshots/hashes.c".into());
    let compiler = |folder: &str| {
        let mut build = cc::Build::new();
        build.includes([source.join("include"), source.join("src"), "../../vendor".into()]);
        build.flags(["-std=gnu17", "-ffp-contract=off", "-DNDEBUG"]).opt_level(3).debug(false).warnings(false);
        build.flags(double.then_some("-DBOX2D_DOUBLE_PRECISION")).out_dir(out.join(folder));
        build
    };

    // A quick unoptimised pass tells which symbols the engine defines.
    let objects = compiler("symbols").opt_level(0).files(&files).try_compile_intermediates()?;
    let symbols = defined_symbols(&objects)?;
    let renames = symbols.iter().map(|name| format!("#define {name} plain_{name}\n")).collect::<String>();
    fs::write(out.join("renames.h"), renames)?;
    fs::write(out.join("functions.rs"), declarations(&bindings, &symbols)?)?;
    fs::write(out.join("addresses.rs"), addresses(&bindings))?;
    layout_tables(&bindings, &out)?;
    files.push(out.join("layout.c"));
    compiler("library").flag("-include").flag(out.join("renames.h")).files(files).try_compile("plain")?;
    Ok(())
}

fn defined_symbols(objects: &[PathBuf]) -> Result<BTreeSet<String>> {
    let nm = env::var("NM").unwrap_or("nm".into());
    let listing = std::process::Command::new(nm).args(["-g", "--defined-only"]).args(objects).output()?.stdout;
    let listing = String::from_utf8(listing)?;
    let names = listing.lines().filter_map(|line| line.split(' ').nth(2));
    Ok(names.map(|name| name.trim_start_matches('_').to_owned()).collect())
}

/// The bindings' functions that the plain engine has, linked to their prefixed symbols.
fn declarations(bindings: &str, symbols: &BTreeSet<String>) -> Result<String> {
    let block = bindings.split_once("unsafe extern \"C\" {\n").ok_or("no functions in the bindings")?.1;
    let mut text = String::from("unsafe extern \"C\" {\n");
    for function in block.split("pub fn ").skip(1) {
        let (name, rest) = function.split_once('(').ok_or("malformed function")?;
        let signature = rest.split_once(";\n").ok_or("malformed function")?.0;
        if symbols.contains(name) {
            let alias = name.replace("CreateWorldDoublePrecision", "CreateWorld");
            writeln!(text, "#[link_name = \"plain_{name}\"] pub fn {alias}({signature};")?;
        }
    }
    Ok(text + "}\n")
}

/// An array of pointers to all the bindings' functions.
fn addresses(bindings: &str) -> String {
    let names = bindings.split("pub fn ").skip(1).filter_map(|function| Some(function.split_once('(')?.0));
    format!("[{}]", names.map(|name| format!("box2d_sys::{name} as *const (),\n")).collect::<String>())
}

/// Writes every size, alignment, offset and constant of the bindings once as C and once as Rust.
fn layout_tables(bindings: &str, out: &Path) -> Result {
    let mut facts: Vec<(String, String)> = Vec::new();
    let mut record = None;
    for line in bindings.lines() {
        let words: Vec<&str> = line.split([' ', ':']).filter(|word| !word.is_empty()).collect();
        match (record, &words[..]) {
            (_, ["pub", "struct", name, "{"])
                if !name.contains("__") && !["b2Recording", "b2RecPlayer"].contains(name) =>
            {
                record = Some(*name);
                facts.push((format!("sizeof({name})"), format!("size_of::<{name}>()")));
                facts.push((format!("_Alignof({name})"), format!("align_of::<{name}>()")));
            }
            (Some(name), ["pub", field, ..]) if !field.starts_with("__") => {
                let in_c = field.trim_end_matches('_');
                facts.push((format!("offsetof({name}, {in_c})"), format!("core::mem::offset_of!({name}, {field})")));
            }
            (None, ["pub", "const", name, ..]) if *name != "B2_MAX_WORLDS" => {
                facts.push((name.to_string(), name.to_string()));
            }
            (_, ["}"]) => record = None,
            _ => {}
        }
    }
    let c: String = facts.iter().map(|(c, _)| format!("{c},\n")).collect();
    fs::write(
        out.join("layout.c"),
        format!("#include \"units/extensions.h\"\nconst int64_t plain_layout[] = {{\n{c}}};\n"),
    )?;
    let rust: String = facts.iter().map(|(c, rust)| format!("(\"{c}\", {rust} as i64),\n")).collect();
    Ok(fs::write(out.join("layout.rs"), format!("pub const IN_RUST: [(&str, i64); {}] = [\n{rust}];", facts.len()))?)
}
