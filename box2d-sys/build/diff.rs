//! Prints all edits of the engine as one diff, for review: `cargo run -q --example engine-diff`.

#[allow(dead_code)]
mod edit;
mod verify;

use std::{io::Write, path::Path};

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

fn pinned_and_edited(change: impl FnOnce(&mut verify::Files)) -> Result<[verify::Files; 2]> {
    let vendor = Path::new(env!("CARGO_MANIFEST_DIR")).join("vendor");
    let mut pinned = verify::read_checked(env!("BOX2D_PINNED_SOURCE").as_ref(), &vendor.join("engine.sha256"))?;
    change(&mut pinned);
    let mut edited = pinned.clone();
    edit::apply_all(&mut edited, &vendor)?;
    Ok([pinned, edited])
}

fn main() -> Result {
    let [pinned, edited] = pinned_and_edited(|_| {})?;
    for (name, text) in &pinned {
        let diff = similar::TextDiff::from_lines(text, &edited[name]);
        write!(std::io::stdout(), "{}", diff.unified_diff().header(&format!("a/{name}"), &format!("b/{name}")))?;
    }
    Ok(())
}

#[test]
fn when_the_engine_gains_a_line_every_hunk_below_it_fails_by_name() {
    let fault = pinned_and_edited(|files| files.values_mut().for_each(|text| text.insert(0, '\n'))).unwrap_err();
    for edit in edit::paths_in(concat!(env!("CARGO_MANIFEST_DIR"), "/vendor").as_ref()).unwrap() {
        for heading in std::fs::read_to_string(&edit).unwrap().lines().filter_map(|it| it.strip_prefix("@@ ")) {
            let expected = format!("{}: `{heading}`: its lines have moved by +1", edit.file_name().unwrap().display());
            assert!(fault.to_string().contains(&expected), "no {expected} in {fault}");
        }
    }
}

#[test]
fn a_hunk_whose_lines_changed_fails_by_name() {
    let rename = |files: &mut verify::Files| files.values_mut().for_each(|text| *text = text.replace("once", "first"));
    let fault = pinned_and_edited(rename).unwrap_err().to_string();
    assert!(fault.lines().any(|line| line.contains("log_once.edit") && line.contains("give it their hash")), "{fault}");
}
