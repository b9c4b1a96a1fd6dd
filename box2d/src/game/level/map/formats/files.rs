//! The files beside a map.

use super::Document;
use crate::Result;
use crate::game::level::map::{budget::Budget, within};
use crate::limits::MAX_MAP_BYTES;
use serde::de::DeserializeOwned;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

type ReadFile<'a> = &'a mut dyn FnMut(&Path) -> io::Result<Vec<u8>>;
type ProjectsOf<'a> = &'a dyn Fn(&Path) -> Vec<PathBuf>;

pub struct Files<'a> {
    read: ReadFile<'a>,
    /// The paths of the Tiled projects that define a map's classes.
    pub projects_of: ProjectsOf<'a>,
    pub budget: &'a Budget,
}

impl<'a> Files<'a> {
    pub fn new(read: ReadFile<'a>, projects_of: ProjectsOf<'a>, budget: &'a Budget) -> Self {
        Self { read, projects_of, budget }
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

/// The Tiled projects in the nearest folder that has any, with one that is named like the map first.
pub fn projects_near(map: &Path) -> Vec<PathBuf> {
    let is_project = |path: &PathBuf| {
        // macOS leaves hidden files such as `._game.tiled-project` on other systems' disks.
        let is_hidden = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
        !is_hidden && path.extension().is_some_and(|it| it == "tiled-project")
    };
    let in_folder = |folder: &Path| {
        let projects: Vec<_> = folder.read_dir().ok()?.flatten().map(|entry| entry.path()).filter(is_project).collect();
        Some(projects).filter(|projects| !projects.is_empty())
    };
    let mut projects =
        map.canonicalize().ok().and_then(|map| map.ancestors().skip(1).find_map(in_folder)).unwrap_or_default();
    projects.sort_by_key(|path| (path.file_stem() != map.file_stem(), path.clone()));
    projects
}
