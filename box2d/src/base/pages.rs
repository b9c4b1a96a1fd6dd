//! Copies of a table that share the pages in which they are equal, so that making one takes time by what has changed.

use std::{mem::ManuallyDrop, sync::Arc};

/// The children of a branch.
const FAN: usize = 16;
/// The pages under each of a copy's top nodes, which are two levels of branches above them.
const TOP: usize = FAN * FAN;

/// A set of pages.
#[derive(Default)]
pub struct Marks(Vec<u64>);

impl Marks {
    #[inline]
    pub fn set(&mut self, page: usize) {
        if page / 64 >= self.0.len() {
            self.0.resize(page / 64 + 1, 0);
        }
        self.0[page / 64] |= 1 << (page % 64);
    }

    /// Moves the bits of `words` into the set.
    pub fn take_from(&mut self, words: &mut [u64]) {
        self.0.resize(self.0.len().max(words.len()), 0);
        self.0.iter_mut().zip(words).for_each(|(ours, theirs)| *ours |= std::mem::take(theirs));
    }

    /// Whether any of `count` pages is marked. `count` is a power of two, and `first` a multiple of it.
    #[inline]
    fn any(&self, first: usize, count: usize) -> bool {
        if count < 64 {
            return self.0.get(first / 64).is_some_and(|word| (word >> (first % 64)) & ((1 << count) - 1) != 0);
        }
        self.0.iter().skip(first / 64).take(count / 64).any(|&word| word != 0)
    }

    fn below(&self, end: usize) -> impl Iterator<Item = usize> {
        let words = self.0.iter().enumerate().filter(|(_, word)| **word != 0);
        let pages = words.flat_map(|(index, &word)| {
            let rests = std::iter::successors(Some(word), |rest| Some(rest & (rest - 1)).filter(|&rest| rest != 0));
            rests.map(move |rest| 64 * index + rest.trailing_zeros() as usize)
        });
        pages.take_while(move |&page| page < end)
    }
}

/// A branch has only children, and a page only bytes.
#[derive(Default)]
struct Node {
    children: Vec<Arc<Node>>,
    bytes: Vec<u8>,
}

/// A copy of a table.
#[derive(Clone, Default)]
pub struct Pages {
    /// How many records the table has, and how many go on a page.
    count: usize,
    page_length: usize,
    top: ManuallyDrop<Vec<Arc<Node>>>,
}

/// Snapshots hold dozens of these, and the compiler would otherwise write out this loop for each.
impl Drop for Pages {
    #[inline(never)]
    fn drop(&mut self) {
        *self.top = Vec::new();
    }
}

impl Pages {
    /// A copy that shares nothing. `write` fills in a page.
    pub fn new(count: usize, page_length: usize, write: WritePage) -> Self {
        let mut pages = Self::default();
        Tracker::default().save_with(&mut pages, count, page_length, write);
        pages
    }

    pub fn count(&self) -> usize {
        self.count
    }

    pub fn page_length(&self) -> usize {
        self.page_length
    }

    fn page_count(&self) -> usize {
        self.count.div_ceil(self.page_length.max(1))
    }

    pub fn page(&self, page: usize) -> &[u8] {
        &self.top[page / TOP].children[page / FAN % FAN].children[page % FAN].bytes
    }

    pub fn iter(&self) -> impl Iterator<Item = &[u8]> {
        (0..self.page_count()).map(|page| self.page(page))
    }

    pub fn byte_count(&self) -> usize {
        self.iter().map(<[u8]>::len).sum()
    }

    /// The bytes of the pages that `other` does not share.
    pub fn bytes_beyond(&self, other: &Self) -> usize {
        let mut count = 0;
        self.unshared(other, |_, bytes| count += bytes.len());
        count
    }

    /// Fills `bytes`, of which there must be [`byte_count`](Self::byte_count), with one page after another.
    pub fn copy_to(&self, mut bytes: &mut [u8]) {
        for page in self.iter() {
            bytes.split_off_mut(..page.len()).expect("room for every page").copy_from_slice(page);
        }
    }

    /// Visits this copy's pages that `other` does not share, with `other`'s page or an empty one.
    pub fn unshared(&self, other: &Self, mut visit: impl FnMut(usize, &[u8])) {
        mark_unshared(&self.top, &other.top, 0, TOP, &mut |page| {
            if page < self.page_count() {
                visit(page, self.page(page));
            }
        });
    }
}

fn mark_unshared(ours: &[Arc<Node>], theirs: &[Arc<Node>], first: usize, span: usize, mark: &mut impl FnMut(usize)) {
    for (index, node) in ours.iter().enumerate() {
        match theirs.get(index) {
            Some(other) if Arc::ptr_eq(node, other) => {}
            _ if span == 1 => mark(first + index),
            other => {
                let theirs = other.map_or(&[][..], |other| &other.children);
                mark_unshared(&node.children, theirs, first + index * span, span / FAN, mark);
            }
        }
    }
}

/// Knows how a table differs from the copy that it was last saved to or restored from.
#[derive(Default)]
pub struct Tracker {
    last: Pages,
    /// The pages written since. Those that the table gained or lost need not be among them.
    pub marks: Marks,
    spare: Spare,
    /// Only a buffer.
    fresh: Vec<u8>,
}

impl Tracker {
    /// With the feature `engine-asserts`, holds the last save or restore against a whole save.
    pub fn verify(&mut self, name: impl std::fmt::Debug, mut write: impl FnMut(usize, &mut Vec<u8>)) {
        if cfg!(feature = "engine-asserts") {
            for (page, saved) in self.last.iter().enumerate() {
                write(page, &mut self.fresh);
                let byte = saved.iter().zip(&self.fresh).position(|(a, b)| a != b);
                assert!(saved == self.fresh, "a write was missed: table {name:?}, page {page}, byte {byte:?}");
            }
        }
    }

    /// Makes `copy` a copy of the table, reusing its memory. `write` fills in a page.
    pub fn save(
        &mut self,
        copy: &mut Pages,
        count: usize,
        page_length: usize,
        mut write: impl FnMut(usize, &mut Vec<u8>),
    ) {
        self.save_with(copy, count, page_length, &mut write);
    }

    /// Not generic, so that it is compiled once.
    fn save_with(&mut self, copy: &mut Pages, count: usize, page_length: usize, write: WritePage) {
        self.mark_between(self.last.count, count, page_length);
        let end = count.div_ceil(page_length);
        // Here the processor fetches many pages at once. Below, each atomic operation would wait for one.
        for page in self.marks.below(copy.page_count()).map(|page| copy.page(page)) {
            std::hint::black_box((page.first().copied(), page.last().copied()));
        }
        self.spare.limit = end + TOP;
        Saving { marks: &self.marks, spare: &mut self.spare, end, write }.update(&mut copy.top, &self.last.top, 0, TOP);
        self.spare.truncate(&mut self.last.top, copy.top.len());
        for (index, node) in copy.top.iter().enumerate() {
            self.spare.share(&mut self.last.top, index, node);
        }
        (copy.count, copy.page_length) = (count, page_length);
        (self.last.count, self.last.page_length) = (count, page_length);
        self.marks.0.fill(0);
    }

    /// Works out which pages of `copy` a table that now has `count` records must load.
    pub fn begin_restore(&mut self, copy: &Pages, count: usize) {
        self.mark_between(self.last.count, count, copy.page_length);
        self.mark_between(count, copy.count, copy.page_length);
        mark_unshared(&copy.top, &self.last.top, 0, TOP, &mut |page| self.marks.set(page));
    }

    pub fn pages_to_load<'a>(&self, copy: &'a Pages) -> impl Iterator<Item = (usize, &'a [u8])> {
        self.marks.below(copy.page_count()).map(|page| (page, copy.page(page)))
    }

    pub fn end_restore(&mut self, copy: &Pages) {
        Vec::clone_from(&mut self.last.top, &copy.top);
        (self.last.count, self.last.page_length) = (copy.count, copy.page_length);
        self.marks.0.fill(0);
    }

    /// Lets go of the last copy, so that the next one shares nothing.
    pub fn release_spare_memory(&mut self) {
        *self = Self::default();
    }

    /// Marks the pages that change when the table goes from one number of records to another.
    // Inlined, it would be compiled again for every kind of row.
    #[inline(never)]
    pub fn mark_between(&mut self, from: usize, to: usize, page_length: usize) {
        if from != to {
            let pages = from.min(to) / page_length..from.max(to).div_ceil(page_length);
            pages.for_each(|page| self.marks.set(page));
        }
    }
}

/// Nodes that no copy uses any more, kept so that saving need not allocate.
#[derive(Default)]
struct Spare {
    branches: Vec<Arc<Node>>,
    pages: Vec<Arc<Node>>,
    limit: usize,
}

impl Spare {
    fn keep(&mut self, mut node: Arc<Node>) {
        let Some(Node { children, bytes }) = Arc::get_mut(&mut node) else { return };
        children.drain(..).for_each(|child| self.keep(child));
        let list = if bytes.is_empty() { &mut self.branches } else { &mut self.pages };
        if list.len() < self.limit {
            list.push(node);
        }
    }

    #[inline]
    fn truncate(&mut self, nodes: &mut Vec<Arc<Node>>, len: usize) {
        if len < nodes.len() {
            nodes.drain(len..).for_each(|node| self.keep(node));
        }
    }

    /// Puts `node` at `index`, which may be just past the end. Kept out of line so that `share` is only a comparison.
    #[inline(never)]
    fn put(&mut self, nodes: &mut Vec<Arc<Node>>, index: usize, node: Arc<Node>) {
        match nodes.get_mut(index) {
            Some(old) => self.keep(std::mem::replace(old, node)),
            None => nodes.push(node),
        }
    }

    #[inline]
    fn share(&mut self, nodes: &mut Vec<Arc<Node>>, index: usize, node: &Arc<Node>) {
        if nodes.get(index).is_none_or(|old| !Arc::ptr_eq(old, node)) {
            self.put(nodes, index, node.clone());
        }
    }
}

type WritePage<'a> = &'a mut dyn FnMut(usize, &mut Vec<u8>);

struct Saving<'a> {
    marks: &'a Marks,
    spare: &'a mut Spare,
    /// The number of pages.
    end: usize,
    write: WritePage<'a>,
}

impl Saving<'_> {
    /// Brings `nodes`, which each hold `span` pages from `first` on, up to date. Where nothing is marked they share
    /// `last`. The rest is written in place if it is theirs alone, as it is in a ring of copies.
    fn update(&mut self, nodes: &mut Vec<Arc<Node>>, last: &[Arc<Node>], first: usize, span: usize) {
        let end = if span == TOP { self.end } else { self.end.min(first + FAN * span) };
        self.spare.truncate(nodes, (end - first).div_ceil(span));
        for (index, page) in (first..end).step_by(span).enumerate() {
            if !self.marks.any(page, span) {
                self.spare.share(nodes, index, &last[index]);
                continue;
            }
            if nodes.get(index).is_none_or(|node| Arc::strong_count(node) > 1) {
                let node = if span == 1 { self.spare.pages.pop() } else { self.spare.branches.pop() };
                self.spare.put(nodes, index, node.unwrap_or_default());
            }
            let node = Arc::get_mut(&mut nodes[index]).expect("nothing else holds it");
            if span == 1 {
                (self.write)(page, &mut node.bytes);
            } else {
                self.update(&mut node.children, last.get(index).map_or(&[], |node| &node.children), page, span / FAN);
            }
        }
    }
}
