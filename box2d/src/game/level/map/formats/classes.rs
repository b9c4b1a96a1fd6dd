//! The classes of a Tiled project. A map stores only the members that differ from their class's.

use super::files::{Files, beside};
use super::{schema, values};
use crate::Result;
use crate::game::level::map::budget::{Budget, MAX_DEPTH};
use crate::game::level::map::{Properties, Property, property};
use std::{collections::BTreeMap, path::PathBuf};

#[derive(Default)]
pub struct Classes(BTreeMap<String, Properties>);

impl Classes {
    /// Where two projects have a class, the first one's counts.
    pub fn read(projects: &[PathBuf], files: &mut Files) -> Result<Self> {
        let mut classes = BTreeMap::new();
        for path in projects.iter().rev() {
            let project: schema::Project = files.parse(path)?;
            let older: Vec<schema::Class> = match project.object_types_file.as_str() {
                "" => Vec::new(),
                name => files.parse(&beside(path, name))?,
            };
            for class in older.into_iter().chain(project.property_types) {
                classes.insert(class.name, values::properties(values::parse(&class.members, files.budget)?));
            }
        }
        Ok(Self(classes))
    }

    /// Adds the members of `class` that `properties` lacks, and does the same for each value that has a class.
    pub fn fill(&self, class: &str, properties: &mut Properties, budget: &Budget) -> Result<()> {
        self.fill_below(class, properties, 0, budget)
    }

    fn fill_below(&self, class: &str, properties: &mut Properties, depth: usize, budget: &Budget) -> Result<()> {
        if depth > MAX_DEPTH {
            return Err(invalid!("the class {class:?} holds itself, or is nested more than {MAX_DEPTH} deep"));
        }
        if let Some(members) = self.0.get(class) {
            property::inherit(properties, members, budget)?;
        }
        properties.values_mut().try_for_each(|value| self.fill_value(value, depth + 1, budget))
    }

    fn fill_value(&self, value: &mut Property, depth: usize, budget: &Budget) -> Result<()> {
        match value {
            Property::Class { name, members } => self.fill_below(name, members, depth, budget),
            Property::List(items) => items.iter_mut().try_for_each(|item| self.fill_value(item, depth + 1, budget)),
            _ => Ok(()),
        }
    }
}
