//! Applies `vendor/edits` to the verified source. `vendor/README.md` gives the format.

use crate::{Result, verify::Files};
use std::{collections::BTreeMap, fs, ops::Range, path::Path};

/// Headers whose functions are shared between translation units.
const SHARED_HEADERS: [&str; 5] =
    ["src/core.h", "src/scheduler.h", "src/recording.h", "src/recording_replay.h", "src/world_snapshot.h"];

/// Replaces a range of the pinned file's lines, counted from zero. An empty range inserts.
struct Hunk {
    lines: Range<usize>,
    text: String,
}

pub fn apply_all(files: &mut Files, edits: &Path) -> Result {
    let mut paths = fs::read_dir(edits)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.sort();
    let mut hunks: BTreeMap<String, Vec<Hunk>> = BTreeMap::new();
    for path in paths.iter().filter(|path| path.extension().is_some_and(|extension| extension == "edit")) {
        for section in fs::read_to_string(path)?.split("\n@@ ").skip(1) {
            let (file, hunk) = parse(section).ok_or_else(|| format!("{}: bad heading in {section}", path.display()))?;
            hunks.entry(file.to_owned()).or_default().push(hunk);
        }
    }
    for (name, hunks) in hunks {
        let text = files.get_mut(&name).ok_or_else(|| format!("an edit names {name}, which is not in the engine"))?;
        *text = apply(text, hunks).ok_or_else(|| format!("edits to {name} overlap or lie past its end"))?;
    }
    for (name, text) in files {
        if name.starts_with("src/") && name.ends_with(".h") && !SHARED_HEADERS.contains(&name.as_str()) {
            *text = make_functions_static(text);
        }
    }
    Ok(())
}

fn parse(section: &str) -> Option<(&str, Hunk)> {
    let (heading, text) = section.split_once('\n').unwrap_or((section, ""));
    let [file, action, place] = heading.split_whitespace().collect::<Vec<_>>()[..] else { return None };
    let (first, last) = place.split_once('-').unwrap_or((place, place));
    let (start, end) = (first.parse::<usize>().ok()?.checked_sub(1)?, last.parse().ok()?);
    let lines = match action {
        "before" => start..start,
        "after" => end..end,
        "replace" => start..end,
        _ => return None,
    };
    Some((file, Hunk { lines, text: text.trim_end().to_owned() }))
}

fn apply(text: &str, mut hunks: Vec<Hunk>) -> Option<String> {
    hunks.sort_by_key(|hunk| (hunk.lines.start, hunk.lines.end));
    let lines: Vec<&str> = text.lines().collect();
    let mut edited = Vec::new();
    let mut next = 0;
    for hunk in &hunks {
        edited.extend_from_slice(lines.get(next..hunk.lines.start)?);
        edited.push(&hunk.text);
        next = hunk.lines.end;
    }
    edited.extend_from_slice(lines.get(next..)?);
    Some(edited.join("\n") + "\n")
}

/// With internal linkage two copies of the step fit in one binary, and the compiler drops what a copy never calls.
fn make_functions_static(header: &str) -> String {
    let mut edited = String::new();
    for line in header.lines() {
        let declares_function = line.starts_with(|c: char| c.is_ascii_lowercase())
            && !["static", "typedef", "b2DeclareArray"].iter().any(|start| line.starts_with(start))
            && line.split("//").next().is_some_and(|code| code.contains('('));
        edited.extend([if declares_function { "static " } else { "" }, line, "\n"]);
    }
    edited
}

pub fn write(files: &Files, folder: &Path) -> Result {
    for (name, text) in files {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        fs::write(path, text)?;
    }
    Ok(())
}
