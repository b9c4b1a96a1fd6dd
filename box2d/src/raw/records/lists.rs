//! Checks the three ways in which the engine lists objects: free ids, arrays and linked lists.

use super::NONE;
use crate::base::FileError;

pub type Result<T = ()> = std::result::Result<T, FileError>;

pub fn fault(object: &'static str, index: usize, field: &'static str) -> FileError {
    FileError::Impossible { object, index, field }
}

#[inline]
pub fn require(holds: bool, object: &'static str, index: usize, field: &'static str) -> Result {
    if holds { Ok(()) } else { Err(fault(object, index, field)) }
}

/// Which ids of a pool are in use.
pub struct Live(Vec<bool>);

impl Live {
    /// Checks that each free id is below `count`, and is listed once.
    pub fn all_but(free: &[i32], count: usize, object: &'static str) -> Result<Self> {
        let mut live = Self(vec![true; count]);
        for &id in free {
            require(live.has(id), object, id as usize, "free id")?;
            live.0[id as usize] = false;
        }
        Ok(live)
    }

    #[inline]
    pub fn has(&self, id: i32) -> bool {
        self.0.get(id as usize) == Some(&true)
    }

    pub fn ids(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.0.len()).filter(|&id| self.0[id])
    }
}

/// An object's place in one of several arrays.
pub struct Placed {
    pub id: usize,
    pub array: usize,
    pub place: i32,
}

/// Checks that the objects fill each array from its start, one to a place. Returns the arrays' lengths.
pub fn fill_arrays(arrays: usize, objects: Vec<Placed>, object: &'static str, field: &'static str) -> Result<Vec<i32>> {
    let mut lengths = vec![0; arrays];
    objects.iter().for_each(|placed| lengths[placed.array] += 1);
    let (mut starts, mut total) = (Vec::with_capacity(arrays), 0);
    for length in &lengths {
        starts.push(total);
        total += length;
    }
    let mut taken = vec![false; objects.len()];
    for Placed { id, array, place } in objects {
        require((0..lengths[array]).contains(&place), object, id, field)?;
        require(!std::mem::replace(&mut taken[(starts[array] + place) as usize], true), object, id, field)?;
    }
    Ok(lengths)
}

/// An item of a linked list.
#[derive(Clone, Copy)]
pub struct Item {
    pub list: i32,
    pub next: i32,
}

/// What follows from the items' `next` links.
pub struct Lists {
    /// By list.
    pub firsts: Vec<i32>,
    pub lengths: Vec<i32>,
    /// By item.
    pub previous: Vec<i32>,
}

/// Checks that the items of each list form one line. `fault` is given the item that does not fit.
pub fn link_lists(lists: usize, items: &[Option<Item>], fault: &dyn Fn(usize) -> FileError) -> Result<Lists> {
    let mut found = Lists { firsts: vec![NONE; lists], lengths: vec![0; lists], previous: vec![NONE; items.len()] };
    let listed = || items.iter().enumerate().filter_map(|(index, item)| Some((index, (*item)?)));
    for (index, Item { list, next }) in listed().filter(|(_, item)| item.next != NONE) {
        let follower = items.get(next as usize).copied().flatten();
        if follower.is_none_or(|follower| follower.list != list) || found.previous[next as usize] != NONE {
            return Err(fault(index));
        }
        found.previous[next as usize] = index as i32;
    }
    // No item has two before it, so a walk from a first item ends. What no walk reaches is in a ring.
    let mut reached = vec![false; items.len()];
    for (first, Item { list, .. }) in listed().filter(|&(index, _)| found.previous[index] == NONE) {
        if std::mem::replace(&mut found.firsts[list as usize], first as i32) != NONE {
            return Err(fault(first));
        }
        let mut index = first;
        while let Some(Some(item)) = items.get(index) {
            reached[index] = true;
            found.lengths[list as usize] += 1;
            index = item.next as usize;
        }
    }
    listed().find(|&(index, _)| !reached[index]).map_or(Ok(found), |(index, _)| Err(fault(index)))
}
