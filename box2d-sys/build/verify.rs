//! Reads the engine's source and holds it against the pinned checksums.

use crate::Result;
use std::{collections::BTreeMap, fs, path::Path};

/// The text of each source file, by its path in the engine's tree.
pub type Files = BTreeMap<String, String>;

const REMEDY: &str = "The build needs Box2D at commit 56edae79, unchanged and with LF line endings. Point \
    BOX2D_SOURCE_DIR at such a checkout, or delete the damaged copy so that Cargo unpacks it again.";

pub fn read_checked(source: &Path, checksums: &Path) -> Result<Files> {
    let mut files = Files::new();
    for line in fs::read_to_string(checksums)?.lines() {
        let (expected, name) = line.split_once("  ").ok_or("malformed line in the list of checksums")?;
        let path = source.join(name);
        let bytes = fs::read(&path).map_err(|error| format!("cannot read {}: {error}\n{REMEDY}", path.display()))?;
        let found: String = hmac_sha256::Hash::hash(&bytes).iter().map(|byte| format!("{byte:02x}")).collect();
        if found != expected {
            return Err(format!("{} does not match its pinned SHA-256.\n{REMEDY}", path.display()).into());
        }
        files.insert(name.to_owned(), String::from_utf8_lossy(&bytes).into_owned());
    }
    Ok(files)
}
