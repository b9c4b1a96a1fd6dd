//! The files beside a map.

use super::Document;
use crate::Result;
use crate::game::level::map::{budget::Budget, within};
use crate::limits::MAX_MAP_BYTES;
use serde::de::DeserializeOwned;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

type ReadFile<'a> = &'a mut dyn FnMut(&Path) -> io::Result<Vec<u8>>;

pub struct Files<'a> {
    read: ReadFile<'a>,
    pub budget: &'a Budget,
}

impl<'a> Files<'a> {
    pub fn new(read: ReadFile<'a>, budget: &'a Budget) -> Self {
        Self { read, budget }
    }

    pub fn bytes(&mut self, path: &Path) -> Result<Vec<u8>> {
        self.budget.files.spend(1)?;
        let bytes = (self.read)(path).map_err(|error| invalid!("the file cannot be read: {error}"))?;
        self.budget.bytes.spend(bytes.len())?;
        Ok(bytes)
    }

    /// An error names the file.
    pub fn parse<T: DeserializeOwned>(&mut self, path: &Path) -> Result<T> {
        let parsed = self.bytes(path).and_then(|bytes| Document::new(&bytes, self.budget)?.parse());
        parsed.map_err(within(|| path.display()))
    }
}

/// Reads no more than it takes to see that a file is too large. A pipe or a device might never end.
pub fn read_from_disk(path: &Path) -> io::Result<Vec<u8>> {
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("it is not a plain file"));
    }
    let mut bytes = Vec::new();
    std::fs::File::open(path)?.take(MAX_MAP_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The path that `file` means by `name`. As in the editors, `..` is taken literally, not through links.
pub fn beside(file: &Path, name: &str) -> PathBuf {
    let mut path = PathBuf::new();
    for part in file.parent().unwrap_or(file).join(name.replace('\\', "/")).components() {
        match (part, path.components().next_back()) {
            (Component::CurDir, _) => {}
            (Component::ParentDir, Some(Component::Normal(_))) => _ = path.pop(),
            _ => path.push(part),
        }
    }
    path
}

/// The Tiled project in the nearest folder that has one. Of several, it is the one named like the map, or the first.
pub fn project_near(map: &Path) -> Option<PathBuf> {
    map.canonicalize().ok()?.ancestors().skip(1).find_map(|folder| {
        let files = folder.read_dir().ok()?.flatten().map(|entry| entry.path());
        let projects = files.filter(|path| path.extension().is_some_and(|it| it == "tiled-project"));
        projects.min_by_key(|path| (path.file_stem() != map.file_stem(), path.clone()))
    })
}
