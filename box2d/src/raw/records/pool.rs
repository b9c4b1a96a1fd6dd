//! The records of one kind of object, by id.

use super::lists::{Live, Result, fault, require};
use super::plain::Plain;
use crate::base::Pages;

type Visit<'a, T> = &'a mut dyn FnMut(usize, &mut T, Option<&T>) -> Result;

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

    /// Checks the free ids and the numbers of the other records. `vacant` gives the record of a free id.
    pub(super) fn open(&mut self, object: &'static str, limit: usize, vacant: impl Fn(&T) -> T) -> Result<Live> {
        require(self.items.len() <= limit, object, limit, "index")?;
        let live = Live::all_but(&self.free, self.items.len(), object)?;
        for (id, item) in self.items.iter_mut().enumerate() {
            match live.has(id as i32) {
                true => item.check().map_err(|field| fault(object, id, field))?,
                false => *item = vacant(item),
            }
        }
        Ok(live)
    }

    /// Visits each record with its id. One that is in use comes with the last such before it, and a free one with `None`.
    pub fn walk(&mut self, object: &'static str, visit: Visit<T>) -> Result {
        let live = Live::all_but(&self.free, self.count(), object)?;
        let Some(pages) = &self.pages else {
            let mut last = &T::default();
            for (id, item) in self.items.iter_mut().enumerate() {
                let is_live = live.has(id as i32);
                visit(id, item, is_live.then_some(last))?;
                last = if is_live { item } else { last };
            }
            return Ok(());
        };
        let (mut id, mut last) = (0, T::default());
        for mut page in pages.iter() {
            while !page.is_empty() {
                let (mut item, is_live) = (T::take(&mut page), live.has(id as i32));
                visit(id, &mut item, is_live.then_some(&last))?;
                last = if is_live { item } else { last };
                id += 1;
            }
        }
        Ok(())
    }
}
