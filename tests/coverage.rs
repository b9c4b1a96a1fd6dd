//! Every function of the engine is called by the safe crate or listed in `not_called.txt` with the reason, and the
//! name of each that is called leads to ours in the documentation's search.

use std::{collections::BTreeSet, fs, path::Path};

fn source(folder: &Path) -> String {
    let read = |path: &Path| if path.is_dir() { source(path) } else { fs::read_to_string(path).unwrap() };
    fs::read_dir(folder).unwrap().map(|entry| read(&entry.unwrap().path())).collect()
}

fn words<'a>(lines: impl Iterator<Item = &'a str>) -> BTreeSet<&'a str> {
    lines.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_')).collect()
}

#[test]
fn the_whole_engine_is_covered() {
    let declarations = include_str!("../box2d-sys/src/bindings_single.rs").lines();
    let mut exported = words(declarations.filter_map(|line| Some(line.split_once("pub fn ")?.1.split_once('(')?.0)));
    exported.retain(|name| !name.starts_with("b2x"));
    assert!(exported.len() > 450);

    let ours = source(&Path::new(env!("CARGO_MANIFEST_DIR")).join("box2d/src"));
    let lines = ours.lines().map(str::trim_start).filter(|line| !line.starts_with("//"));
    let (aliases, code): (Vec<&str>, Vec<&str>) = lines.partition(|line| line.contains("\"b2"));
    let called = &words(code.into_iter()) & &exported;
    let mut excused = BTreeSet::new();
    for group in include_str!("not_called.txt").split("\n\n") {
        let (reason, names): (Vec<&str>, Vec<&str>) = group.lines().partition(|line| line.starts_with('#'));
        assert!(!reason.is_empty(), "no reason is given for {names:?}");
        excused.extend(names.into_iter().flat_map(str::split_whitespace));
    }
    let left_out = &exported - &called;
    assert_eq!(&left_out - &excused, BTreeSet::new(), "neither called nor listed");
    assert_eq!(&excused - &left_out, BTreeSet::new(), "listed, but called or not in the engine");
    assert_eq!(&called - &words(aliases.into_iter()), BTreeSet::new(), "called, but without a `doc(alias)`");
}
