//! Links the search trees.

use super::link::DISABLED_SET;
use super::lists::{Item, Live, Result, fault, link_lists, require};
use super::*;

const NODES: [&str; 3] = ["fixed node", "kinematic node", "dynamic node"];
/// The engine rebuilds a tree that gets this high, because its walks have a stack of twice as many entries.
const MAX_HEIGHT: u16 = 512;
/// A tree grows by half its size, so it cannot grow from one node.
const SIZES: std::ops::RangeInclusive<usize> = 2..=MAX_SLOTS;

fn is_box([lower, upper]: Bounds) -> bool {
    (0..2).all(|axis| -1e13 <= lower[axis] && lower[axis] <= upper[axis] && upper[axis] <= 1e13)
}

fn contains([lower, upper]: Bounds, inner: Bounds) -> bool {
    (0..2).all(|axis| lower[axis] <= inner[0][axis] && inner[1][axis] <= upper[axis])
}

impl Records {
    pub(super) fn link_trees(&mut self, shapes: &Live) -> Result {
        for (kind, object) in NODES.into_iter().enumerate() {
            self.link_leaves(kind, shapes)?;
            self.settings.trees[kind] = link_nodes(&mut self.trees[kind], object)?;
        }
        for id in shapes.ids() {
            let shape = &self.shapes.items[id];
            let is_disabled = self.bodies.items[shape.body as usize].head.set == DISABLED_SET;
            require(is_disabled == (shape.proxy == NONE), "shape", id, "leaf")?;
            require(is_disabled || is_box(shape.fat_bounds), "shape", id, "fat_bounds")?;
        }

        let mut moved = vec![false; self.shapes.items.len()];
        for (index, &proxy) in self.settings.moved_proxies.iter().enumerate() {
            let node = self.trees.get(proxy as usize % 4).and_then(|nodes| nodes.get(proxy as usize / 4));
            let shape = node.filter(|node| node.flags & Node::LEAF != 0).map(|leaf| leaf.children[0] as usize);
            let is_new = shape.is_some_and(|shape| !std::mem::replace(&mut moved[shape], true));
            require(is_new, "moved shape", index, "leaf")?;
        }
        Ok(())
    }

    fn link_leaves(&mut self, kind: usize, shapes: &Live) -> Result {
        require(SIZES.contains(&self.trees[kind].len()), NODES[kind], self.trees[kind].len(), "index")?;
        for (id, leaf) in self.trees[kind].iter_mut().enumerate().filter(|(_, node)| node.flags & Node::LEAF != 0) {
            require(shapes.has(leaf.children[0]), NODES[kind], id, "shape")?;
            let shape = &mut self.shapes.items[leaf.children[0] as usize];
            let fits = self.bodies.items[shape.body as usize].head.kind as usize == kind;
            require(fits && shape.proxy == NONE, NODES[kind], id, "shape")?;
            shape.proxy = (4 * id + kind) as i32;
            leaf.children[1] = 0;
            leaf.categories = shape.category;
        }
        Ok(())
    }
}

fn link_nodes(nodes: &mut [Node], object: &'static str) -> Result<TreeTop> {
    const BRANCH: u16 = Node::IN_USE;
    const ENLARGED_BRANCH: u16 = Node::IN_USE | Node::ENLARGED;
    const LEAF: u16 = Node::IN_USE | Node::LEAF;

    let free: Vec<_> =
        nodes.iter().map(|node| (node.flags == 0).then_some(Item { list: 0, next: node.parent })).collect();
    let first_free = link_lists(1, &free, &|id| fault(object, id, "next"))?.firsts[0];
    let used: Vec<_> = (0..nodes.len()).filter(|&id| free[id].is_none()).collect();
    for &id in &used {
        require(matches!(nodes[id].flags, BRANCH | ENLARGED_BRANCH | LEAF), object, id, "flags")?;
        require(is_box(nodes[id].bounds), object, id, "bounds")?;
        nodes[id].parent = NONE;
        nodes[id].height = 0;
    }
    let children = |node: &Node| node.children.into_iter().take(if node.flags == LEAF { 0 } else { 2 });
    for &id in &used {
        for child in children(&nodes[id]) {
            let child = nodes.get_mut(child as usize).filter(|child| child.flags != 0 && child.parent == NONE);
            child.ok_or(fault(object, id, "children"))?.parent = id as i32;
        }
    }

    // No node has two parents, so this ends. It lists each parent before its children.
    let mut order: Vec<_> = used.iter().copied().find(|&id| nodes[id].parent == NONE).into_iter().collect();
    let mut visited = 0;
    while let Some(&id) = order.get(visited) {
        order.extend(children(&nodes[id]).map(|child| child as usize));
        visited += 1;
    }
    require(order.len() == used.len(), object, order.first().copied().unwrap_or(0), "children")?;
    for &id in order.iter().rev() {
        if nodes[id].flags != LEAF {
            let [a, b] = nodes[id].children.map(|child| nodes[child as usize].clone());
            let node = &mut nodes[id];
            node.height = 1 + a.height.max(b.height);
            node.categories = a.categories | b.categories;
            require((a.flags | b.flags) & !node.flags & Node::ENLARGED == 0, object, id, "flags")?;
            require(node.height < MAX_HEIGHT, object, id, "height")?;
            require(contains(node.bounds, a.bounds) && contains(node.bounds, b.bounds), object, id, "bounds")?;
        }
    }
    let root = order.first().map_or(NONE, |&root| root as i32);
    Ok(TreeTop { root, node_count: used.len() as i32, first_free, leaf_count: used.len().div_ceil(2) as i32 })
}
