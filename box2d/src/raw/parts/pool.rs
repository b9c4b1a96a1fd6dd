//! The records of one kind of object, by id.

use super::{lists::fault, plain::Plain};
use crate::base::{FileError, Pages};

type Visit<'a, T> = &'a mut dyn FnMut(usize, &mut T, Option<&T>) -> Result<(), FileError>;

#[derive(Default)]
pub struct Pool<T> {
    pub items: Vec<T>,
    /// The ids that are not in use. The last is the next to be given out.
    pub free: Vec<i32>,
    /// Stands in for `items` while a file is written, which would otherwise copy the whole world first.
    pages: Option<Pages>,
}

impl<T: Plain + Default> Pool<T> {
    pub(super) fn new(items: Vec<T>, free: Vec<i32>) -> Self {
        Self { items, free, pages: None }
    }

    pub(super) fn paged(pages: Pages, free: Vec<i32>) -> Self {
        Self { items: Vec::new(), free, pages: Some(pages) }
    }

    /// The number of ids, in use or free.
    pub fn count(&self) -> usize {
        self.pages.as_ref().map_or(self.items.len(), Pages::count)
    }

    /// Makes room for this many ids, unless it has them.
    pub fn grow(&mut self, count: usize) {
        if self.count() < count {
            self.items.resize_with(count, T::default);
        }
    }

    /// Visits each record with its id. One that is in use comes with the last such before it, and a free one with `None`.
    pub fn walk(&mut self, object: &'static str, visit: Visit<T>) -> Result<(), FileError> {
        let mut is_free = vec![false; self.count()];
        for &id in &self.free {
            *is_free.get_mut(id as usize).filter(|seen| !**seen).ok_or(fault(object, id as usize, "free id"))? = true;
        }
        let Some(pages) = &self.pages else {
            let mut last = &T::default();
            for (id, item) in self.items.iter_mut().enumerate() {
                visit(id, item, (!is_free[id]).then_some(last))?;
                last = if is_free[id] { last } else { item };
            }
            return Ok(());
        };
        let (mut id, mut last) = (0, T::default());
        for mut page in pages.iter() {
            while !page.is_empty() {
                let mut item = T::take(&mut page);
                visit(id, &mut item, (!is_free[id]).then_some(&last))?;
                last = if is_free[id] { last } else { item };
                id += 1;
            }
        }
        Ok(())
    }
}
