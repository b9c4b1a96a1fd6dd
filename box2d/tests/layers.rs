//! Holds the source to the layers that `docs/contributing/architecture.md` describes.

use std::{fs, path::Path};

const LAYERS: [&str; 9] = ["base", "raw", "geometry", "physics", "world", "store", "game", "soft", "interop"];

/// Each line of a layer that is not a comment, with its file.
fn code_of(layer: &str) -> Vec<(String, String)> {
    fn read(path: &Path) -> Vec<(String, String)> {
        if path.is_dir() {
            return fs::read_dir(path).unwrap().flat_map(|entry| read(&entry.unwrap().path())).collect();
        }
        let text = fs::read_to_string(path).unwrap();
        let code = text.lines().map(str::trim).filter(|line| !line.starts_with("//"));
        code.map(|line| (path.display().to_string(), line.to_owned())).collect()
    }
    read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(layer))
}

#[track_caller]
fn assert_none(layer: &str, is_wrong: impl Fn(&str) -> bool) {
    let wrong: Vec<_> = code_of(layer).into_iter().filter(|(_, line)| is_wrong(line)).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

/// The paths of a list such as `{a::B, c::{D, E}}`, or the one path that the text begins with.
fn paths_in(text: &str) -> Vec<&str> {
    let Some(list) = text.strip_prefix('{') else { return vec![text] };
    let mut depth = 0;
    let is_between = |letter| {
        depth += i32::from(letter == '{') - i32::from(letter == '}');
        letter == ',' && depth == 0
    };
    list.split(is_between).map(str::trim).collect()
}

#[test]
fn no_layer_uses_one_that_it_may_not() {
    for (index, layer) in LAYERS.into_iter().enumerate() {
        let allowed = match layer {
            "game" => vec!["game"],
            "interop" => vec!["base", "geometry"],
            _ => LAYERS[..=index].to_vec(),
        };
        // Only `game` may go through the crate's root, which has the names of all layers.
        let is_wrong = |path: &str| match LAYERS.iter().find(|other| path.starts_with(&format!("{other}::"))) {
            Some(other) => !allowed.contains(other),
            None => layer != "game" && !path.starts_with([')', '$']) && !allowed.iter().any(|it| path.starts_with(it)),
        };
        // Macros and the tests in `interop` are expanded or read as a user's code would be.
        let is_exempt = |line: &str| line.contains("$crate::Error") || line == "use crate::{Position, Vec2};";
        assert_none(layer, |line| !is_exempt(line) && line.split("crate::").skip(1).flat_map(paths_in).any(is_wrong));
    }
}

#[test]
fn only_raw_has_unsafe_blocks_and_only_it_and_base_name_the_engine() {
    for layer in LAYERS.into_iter().filter(|&layer| layer != "raw") {
        let is_loader = |line: &str| line.starts_with("pub unsafe fn from_bytes") || line.starts_with("#[expect(");
        assert_none(layer, |line| line.contains("unsafe") && !(layer == "store" && is_loader(line)));
        // `box2d_sys` has safe functions too, which no lint on `unsafe` would notice.
        let calls = |path: &str| path.split_once('(').is_some_and(|(name, _)| name.chars().all(char::is_alphanumeric));
        assert_none(layer, |line| line.split("sys::").skip(1).any(|path| layer != "base" || calls(path)));
    }
}

#[test]
fn a_shared_handle_has_no_call_that_writes() {
    const READING: [&str; 9] = ["Get", "Is", "Are", "Has", "Allows", "Hides", "Compute", "Test", "Cast"];
    let (mut in_reads, mut count) = (false, 0);
    for (file, line) in code_of("raw") {
        in_reads = line.starts_with("reads!(") || (in_reads && line != "});");
        if let Some((_, call)) = line.split_once(" = b2").filter(|_| in_reads) {
            assert!(READING.iter().any(|verb| call.contains(verb)), "{file}: {line}");
            count += 1;
        }
    }
    assert!(count > 50, "only {count} calls were found");
}

#[test]
fn each_public_method_that_changes_a_world_logs_its_call() {
    // These only lend a view, call a method that logs, or change nothing that a replay needs.
    let exempt = "body_mut shape_mut chain_mut joint_mut destroy_shape set_friction set_restitution hold_inputs step \
        debug_draw set_callbacks set_workers";
    let code: String = code_of("world").into_iter().map(|(_, line)| line + "\n").collect();
    let is_of_world = |head: &str| head.contains("<&mut World") || head.starts_with(" World {");
    let blocks = code.split("\nimpl").filter(|block| is_of_world(block.lines().next().unwrap_or_default()));
    let methods = blocks.flat_map(|block| block.split("pub fn ").skip(1));
    let changing: Vec<_> =
        methods.filter(|it| it.split('{').next().is_some_and(|head| head.contains("&mut self"))).collect();
    assert!(changing.len() > 120);
    for method in changing {
        let name = method.split(['(', '<']).next().unwrap_or_default();
        let is_logged = method.split("log!(self, ").nth(1).is_some_and(|call| call.contains(&format!("::{name}(")));
        assert!(is_logged || exempt.split_whitespace().any(|it| it == name), "`{name}` is not logged");
    }
}
