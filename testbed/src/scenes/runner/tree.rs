//! A tree of nodes that pass typed events. It knows nothing of physics, or of the game.

/// Whether an event goes on past a node.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Flow {
    Pass,
    Stop,
}

/// Sees the events that come by, and may change or stop them.
pub trait Node {
    /// What is raised towards the root.
    type Up;
    /// What is handed towards the leaves.
    type Down: Clone;

    fn up(&mut self, event: &mut Self::Up) -> Flow;
    fn down(&mut self, event: &mut Self::Down) -> Flow;
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NodeId(usize);

pub const ROOT: NodeId = NodeId(0);

#[derive(Clone)]
pub struct Tree<N> {
    /// With their parents.
    nodes: Vec<(N, Option<NodeId>)>,
}

impl<N: Node> Tree<N> {
    pub fn new(root: N) -> Self {
        Self { nodes: vec![(root, None)] }
    }

    pub fn add(&mut self, parent: NodeId, node: N) -> NodeId {
        self.nodes.push((node, Some(parent)));
        NodeId(self.nodes.len() - 1)
    }

    /// Shows an event to a node and then to each of its ancestors. What passes the root is for the handler outside.
    pub fn raise(&mut self, from: NodeId, mut event: N::Up) -> Option<N::Up> {
        let (node, parent) = &mut self.nodes[from.0];
        match (node.up(&mut event), *parent) {
            (Flow::Stop, _) => None,
            (Flow::Pass, Some(parent)) => self.raise(parent, event),
            (Flow::Pass, None) => Some(event),
        }
    }

    /// Shows an event to a node and then, depth first, to its descendants. Each child gets its own copy, so a change
    /// or a stop holds for one branch. What passes a leaf is for the handler outside.
    pub fn hand_down(&mut self, to: NodeId, mut event: N::Down) -> Vec<N::Down> {
        if self.nodes[to.0].0.down(&mut event) == Flow::Stop {
            return Vec::new();
        }
        let children = self.children(to);
        if children.is_empty() {
            return vec![event];
        }
        children.into_iter().flat_map(|child| self.hand_down(child, event.clone())).collect()
    }

    /// A node and its descendants, depth first, each with its depth below that node.
    pub fn walk(&self, from: NodeId) -> Vec<(usize, &N)> {
        let below = self.children(from).into_iter().flat_map(|child| self.walk(child));
        std::iter::once((0, &self.nodes[from.0].0)).chain(below.map(|(depth, node)| (depth + 1, node))).collect()
    }

    fn children(&self, parent: NodeId) -> Vec<NodeId> {
        (0..self.nodes.len()).filter(|&index| self.nodes[index].1 == Some(parent)).map(NodeId).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Signs each event with its letter, and stops those that hold its capital.
    struct Signer(char);

    impl Node for Signer {
        type Up = String;
        type Down = String;

        fn up(&mut self, event: &mut String) -> Flow {
            event.push(self.0);
            if event.contains(self.0.to_ascii_uppercase()) { Flow::Stop } else { Flow::Pass }
        }

        fn down(&mut self, event: &mut String) -> Flow {
            self.up(event)
        }
    }

    /// The root `r` has `a` and `b`, and `a` has `c` and `d`. The id is that of `d`.
    fn tree() -> (Tree<Signer>, NodeId) {
        let mut tree = Tree::new(Signer('r'));
        let a = tree.add(ROOT, Signer('a'));
        tree.add(ROOT, Signer('b'));
        tree.add(a, Signer('c'));
        let d = tree.add(a, Signer('d'));
        (tree, d)
    }

    #[test]
    fn a_raised_event_is_changed_by_its_ancestors_alone_and_then_leaves() {
        let (mut tree, d) = tree();
        assert_eq!(tree.raise(d, String::new()).as_deref(), Some("dar"));
    }

    #[test]
    fn any_node_on_the_way_up_can_stop_it() {
        let (mut tree, d) = tree();
        assert_eq!(
            ["D", "A", "R", "B"].map(|stop| tree.raise(d, stop.into())),
            [None, None, None, Some("Bdar".into())]
        );
    }

    #[test]
    fn a_change_on_the_way_down_holds_for_one_branch() {
        assert_eq!(tree().0.hand_down(ROOT, String::new()), ["rac", "rad", "rb"]);
    }

    #[test]
    fn a_stop_on_the_way_down_ends_one_branch() {
        assert_eq!(tree().0.hand_down(ROOT, "A".into()), ["Arb"]);
        assert!(tree().0.hand_down(ROOT, "R".into()).is_empty());
    }

    #[test]
    fn a_walk_is_depth_first() {
        let walk: Vec<_> = tree().0.walk(ROOT).into_iter().map(|(depth, node)| (depth, node.0)).collect();
        assert_eq!(walk, [(0, 'r'), (1, 'a'), (2, 'c'), (2, 'd'), (1, 'b')]);
    }
}
