//! Applies the edits in `vendor` to the verified source. `vendor/README.md` gives the format.

use crate::{Result, verify::Files};
use std::{collections::BTreeMap, fs, ops::Range, path::Path, path::PathBuf};

/// Headers whose functions are shared between translation units.
const SHARED_HEADERS: [&str; 5] =
    ["src/core.h", "src/scheduler.h", "src/recording.h", "src/recording_replay.h", "src/world_snapshot.h"];

/// How many lines on each side of a hunk its hash covers.
const CONTEXT: usize = 3;

/// Replaces a range of the pinned file's lines, counted from zero. An empty range inserts.
struct Hunk {
    /// Its edit and its heading, for messages.
    name: String,
    lines: Range<usize>,
    hash: String,
    text: String,
}

/// Applies every hunk, or names all those that do not fit.
pub fn apply_all(files: &mut Files, vendor: &Path) -> Result {
    let mut faults = Vec::new();
    for (name, mut hunks) in read_hunks(vendor)? {
        let text = files.get_mut(&name).ok_or_else(|| format!("{}: the engine has no such file", hunks[0].name))?;
        let lines: Vec<&str> = text.lines().collect();
        hunks.sort_by_key(|hunk| (hunk.lines.start, hunk.lines.end));
        faults.extend(hunks.iter().filter_map(|hunk| misfit(hunk, &lines)));
        let overlapping = hunks.windows(2).filter(|pair| pair[0].lines.end > pair[1].lines.start);
        faults.extend(overlapping.map(|pair| format!("{} overlaps {}", pair[0].name, pair[1].name)));
        if faults.is_empty() {
            *text = apply(&lines, &hunks);
        }
    }
    if faults.is_empty() { Ok(()) } else { Err(faults.join("\n").into()) }
}

/// Every edit below a folder, in an order that is the same on all platforms.
pub fn paths_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut entries = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    entries.sort();
    let mut paths = Vec::new();
    for entry in entries {
        if entry.is_dir() {
            paths.append(&mut paths_in(&entry)?);
        } else if entry.extension().is_some_and(|extension| extension == "edit") {
            paths.push(entry);
        }
    }
    Ok(paths)
}

/// By the file that they change.
fn read_hunks(vendor: &Path) -> Result<BTreeMap<String, Vec<Hunk>>> {
    let mut hunks: BTreeMap<String, Vec<Hunk>> = BTreeMap::new();
    for path in paths_in(vendor)? {
        for section in fs::read_to_string(&path)?.split("\n@@ ").skip(1) {
            let (heading, text) = section.split_once('\n').unwrap_or((section, ""));
            let name = format!("{}: `{heading}`", path.strip_prefix(vendor)?.display());
            let (file, lines, hash) = parse(heading).ok_or_else(|| format!("{name} is not a heading"))?;
            let hunk = Hunk { name, lines, hash: hash.to_owned(), text: text.trim_end().to_owned() };
            hunks.entry(file.to_owned()).or_default().push(hunk);
        }
    }
    Ok(hunks)
}

fn parse(heading: &str) -> Option<(&str, Range<usize>, &str)> {
    let mut words = heading.split_whitespace();
    let (file, action, place) = (words.next()?, words.next()?, words.next()?);
    let (first, last) = place.split_once('-').unwrap_or((place, place));
    let (start, end) = (first.parse::<usize>().ok()?.checked_sub(1)?, last.parse().ok()?);
    let lines = match action {
        "before" => start..start,
        "after" => end..end,
        "replace" if start < end => start..end,
        _ => return None,
    };
    Some((file, lines, words.next().unwrap_or_default()))
}

fn hash(lines: &[&str], range: Range<usize>) -> Option<String> {
    lines.get(range.clone())?;
    let covered = &lines[range.start.saturating_sub(CONTEXT)..lines.len().min(range.end + CONTEXT)];
    Some(hmac_sha256::Hash::hash(covered.join("\n").as_bytes())[..4].iter().map(|byte| format!("{byte:02x}")).collect())
}

/// Why a hunk must not be applied, with what would mend it.
fn misfit(hunk: &Hunk, lines: &[&str]) -> Option<String> {
    let found = hash(lines, hunk.lines.clone());
    if found.as_ref() == Some(&hunk.hash) {
        return None;
    }
    let fits = |&start: &usize| hash(lines, start..start + hunk.lines.len()).as_ref() == Some(&hunk.hash);
    let nearest = (0..=lines.len()).filter(fits).min_by_key(|start| start.abs_diff(hunk.lines.start));
    Some(match (nearest, found) {
        (Some(start), _) => {
            format!("{}: its lines have moved by {:+}", hunk.name, start as i64 - hunk.lines.start as i64)
        }
        (None, Some(found)) => {
            format!("{}: if it is right for the lines there, give it their hash, {found}", hunk.name)
        }
        (None, None) => format!("{}: the file is not that long", hunk.name),
    })
}

fn apply(lines: &[&str], hunks: &[Hunk]) -> String {
    let mut edited = Vec::new();
    let mut next = 0;
    for hunk in hunks {
        edited.extend_from_slice(&lines[next..hunk.lines.start]);
        edited.push(&hunk.text);
        next = hunk.lines.end;
    }
    edited.extend_from_slice(&lines[next..]);
    edited.join("\n") + "\n"
}

/// With internal linkage two copies of the step fit in one binary, and the compiler drops what a copy never calls.
pub fn hide_private_functions(files: &mut Files) {
    for (name, text) in files {
        if name.starts_with("src/") && name.ends_with(".h") && !SHARED_HEADERS.contains(&name.as_str()) {
            *text = make_functions_static(text);
        }
    }
}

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
